//! The check of a forced line: a mate, or material won, with its motifs.

use lucena::measures::lead;
use lucena::tactics::{Finding, motifs};
use lucena::{Color, Game, Move};

use super::material;
use super::prover::{Prover, Study};
use crate::explain::claims::Forced;
use crate::explain::words::MaterialDiff;

/// Material that takes longer to win is not claimed.
pub const MAX_PLIES: usize = 6;

/// What `winner` forces in the line of a study, which may start with either side's move.
pub fn check(prover: &mut Prover, study: &Study, winner: Color, max_plies: usize) -> Option<Forced> {
    let sign = if winner == study.position().side_to_move() { 1 } else { -1 };
    if study.line.score.mate_in().is_none_or(|moves| sign * moves < 0) {
        return material(prover, study, winner, max_plies);
    }
    prover.forget();
    Some(with_motifs(study, &mate(prover, study, winner)?, winner))
}

/// The same for material alone.
pub fn material(prover: &mut Prover, study: &Study, winner: Color, max_plies: usize) -> Option<Forced> {
    prover.forget();
    let won = material::line(prover, study, winner, max_plies)?;
    Some(Forced { parries_mate: won.parries_mate, ..with_motifs(study, &won.moves, winner) })
}

fn with_motifs(study: &Study, moves: &[Move], winner: Color) -> Forced {
    let line = Game::of(study.position(), moves);
    let first = usize::from(winner != study.position().side_to_move());
    let found = motifs(&Game::of(&line.positions()[first], &moves[first..]));
    let motifs = found.into_iter().map(|it| Finding { ply: it.ply + first, ..it }).collect();
    Forced { line, winner, motifs, parries_mate: false, before_exchange: before_exchange(&study.game, winner) }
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
        if is_first && (2..=MAX_MOVES_SHORTENED).contains(&length) && is_whole(&rest)
            && let Some(shorter) = prover.mate_within(&game, length - 1).filter(|it| is_whole(&it.pv)) {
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
