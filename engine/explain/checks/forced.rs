//! The check of a forced line: a mate, or material won, with its motifs.

use lucena::measures::lead;
use lucena::tactics::{Finding, Motif, motifs};
use lucena::{Color, Game, Move};

use super::prover::{Prover, Study};
use super::{gains, material};
use crate::explain::board::{is_worth_attacking, those};
use crate::explain::claims::{Forced, MAX_PLIES};
use crate::explain::words::MaterialDiff;

/// In moves.
pub const MAX_NEAR_MATE: i32 = 5;

/// What `winner` forces in the line of a study, which may start with either side's move.
pub fn check(prover: &mut Prover, study: &Study, winner: Color) -> Option<Forced> {
    let sign = if winner == study.position().side_to_move() { 1 } else { -1 };
    if study.line.score.mate_in().is_none_or(|moves| sign * moves < 0) {
        return material(prover, study, winner, MAX_PLIES);
    }
    prover.forget();
    Some(with_motifs(study, &mate(prover, study, winner)?, winner))
}

/// The same, but with what it wins soon before a mate that is far off.
pub fn all(prover: &mut Prover, study: &Study, winner: Color) -> Vec<Forced> {
    // A pawn that falls by the way is not the point of a line that wins far more.
    let is_by_the_way = |it: &Forced| {
        it.worth() == 100 && it.line.moves().len() > 2 && gains::eventual_gain(study, winner) >= 4
    };
    let forced = check(prover, study, winner).filter(|it| !is_by_the_way(it));
    let is_far = forced.as_ref().and_then(Forced::mate).is_some_and(|moves| moves > MAX_NEAR_MATE);
    let sooner = if is_far { material(prover, study, winner, MAX_PLIES - 2) } else { None };
    sooner.filter(|it| it.material() > 1).into_iter().chain(forced).collect()
}

/// The same for material alone.
pub fn material(prover: &mut Prover, study: &Study, winner: Color, max_plies: usize) -> Option<Forced> {
    prover.forget();
    let won = material::line(prover, study, winner, max_plies)?;
    Some(Forced {
        parries_mate: won.parries_mate,
        is_exact: won.is_exact,
        ..with_motifs(study, &won.moves, winner)
    })
}

/// The search's own line, up to where the mover has won a piece's worth that it keeps. Nothing shows it to be forced,
/// so it serves only a threat that the score has proved.
pub fn in_the_end(study: &Study) -> Option<Forced> {
    const MAX_PLIES_FOLLOWED: usize = 13;
    let winner = study.position().side_to_move();
    let mut lines = (1..=study.line.pv.len().min(MAX_PLIES_FOLLOWED)).map(|plies| study.first_plies(plies));
    let line = lines.find(|line| {
        let (plies, gain) =
            (line.moves().len(), lead(line.position().board(), winner) - lead(line.start().board(), winner));
        gain >= 2
            && [plies, plies + 2].into_iter().all(|plies| gains::gain_after(study, winner, plies) >= gain)
    })?;
    Some(Forced {
        line,
        winner,
        motifs: Vec::new(),
        is_proved: false,
        is_exact: false,
        parries_mate: false,
        before_exchange: None,
    })
}

fn with_motifs(study: &Study, moves: &[Move], winner: Color) -> Forced {
    let line = Game::of(study.position(), moves);
    let first = usize::from(winner != study.position().side_to_move());
    let found = motifs(&Game::of(&line.positions()[first], &moves[first..]));
    let mut motifs: Vec<Finding> =
        found.into_iter().map(|it| Finding { ply: it.ply + first, ..it }).collect();
    // A student sees a fork only where each target is in danger as it stands, and none just trades itself off.
    motifs.retain(|&Finding { motif, ply }| match motif {
        Motif::Fork { targets } => {
            let (after, forker) = (&line.positions()[ply + 1], moves[ply].to);
            let is_taken =
                moves.get(ply + 1).is_some_and(|reply| reply.to == forker && targets.has(reply.from));
            !is_taken && those(targets, |target| is_worth_attacking(after, forker, target)).len() >= 2
        }
        _ => true,
    });
    Forced {
        line,
        winner,
        motifs,
        is_proved: true,
        is_exact: true,
        parries_mate: false,
        before_exchange: before_exchange(&study.game, winner),
    }
}

/// The line to checkmate. A short one is the shortest that there is, since its length is told.
fn mate(prover: &mut Prover, study: &Study, winner: Color) -> Option<Vec<Move>> {
    const MAX_MOVES_SHORTENED: i32 = 6;
    const MAX_PLIES_TO_MATE: usize = 200;
    let (mut game, mut moves) = (study.played(), vec![study.mv()]);
    let mut rest = study.line.pv[1..].to_vec();
    while game.position().has_legal_move() && moves.len() < MAX_PLIES_TO_MATE {
        let is_whole = |rest: &[Move]| Game::of(game.position(), rest).position().is_checkmate();
        if rest.is_empty() {
            rest = prover.best(&game).filter(|line| line.score.mate_in().is_some())?.pv;
        }
        let length = (rest.len() as i32 + 1) / 2;
        let is_first = game.position().side_to_move() == winner && moves.len() <= 2;
        if is_first
            && (2..=MAX_MOVES_SHORTENED).contains(&length)
            && is_whole(&rest)
            && let Some(shorter) = prover.mate_within(&game, length - 1).filter(|it| is_whole(&it.pv))
        {
            rest = shorter.pv;
            continue;
        }
        moves.push(rest.remove(0));
        game.play(moves[moves.len() - 1]);
    }
    let is_mated = game.position().is_checkmate() && game.position().side_to_move() != winner;
    if is_mated { Some(moves) } else { None }
}

/// The winner's material before the captures that the game has just seen, if they have left it behind.
fn before_exchange(game: &Game, winner: Color) -> Option<MaterialDiff> {
    let history = game.positions().iter().zip(game.moves()).rev();
    let (before, _) = history.take_while(|(position, mv)| position.captured_by(**mv).is_some()).last()?;
    let is_behind = lead(game.position().board(), winner) < lead(before.board(), winner);
    if is_behind { Some(MaterialDiff::of(before.board(), winner)) } else { None }
}
