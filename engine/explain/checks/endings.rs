//! The checks on a draw, on a pawn that cannot be stopped, and on a trade into a pawn ending.

use lucena::endgame::{Verdict, probe};
use lucena::exchange::cheapest_capture;
use lucena::measures::lead;
use lucena::{Color, Game, Piece, Position, Termination};

use super::gains::lasting_lead;
use super::material::is_about_as_good;

use super::prover::{Prover, Study, capped};
use crate::explain::board::{force, is_pawn_ending, origin, passed_pawns, pawns, pin_by};
use crate::explain::claims::{Checked, Claim, Draw, Feature, MAX_PLIES, Race};
use crate::search::PvLine;

/// A drawn line scores no further from zero.
const DRAW_MARGIN: i32 = 12;
/// A new queen, or a pawn ending, must make the search this sure of a win.
const WINNING_SCORE: i32 = 300;

/// The draw that `side` forces in a study's line: the search holds it at every step, and a perpetual's checks are all
/// that side's.
pub fn draw(prover: &mut Prover, study: &Study, side: Color) -> Option<(Draw, Game)> {
    const MAX_PLIES_OF_CHECKS: usize = 14;
    if study.score().abs() > DRAW_MARGIN {
        return None;
    }
    prover.forget();
    let (mut game, mut line) = (study.played(), study.first_plies(1));
    let (mut only_checks, mut only_forcing) = (true, true);
    loop {
        let (position, plies) = (game.position(), line.moves().len());
        if position.side_to_move() != side {
            let is_capture = line.positions()[plies - 1].captured_by(line.moves()[plies - 1]).is_some();
            only_checks &= position.in_check();
            only_forcing &= position.in_check() || is_capture;
        }
        let found = match game.outcome().map(|outcome| outcome.termination) {
            Some(Termination::Stalemate) => Some(Draw::Stalemate),
            Some(Termination::InsufficientMaterial) => Some(Draw::DeadEnding),
            Some(Termination::ThreefoldRepetition) if plies <= 2 => Some(Draw::Repetition),
            Some(Termination::FiftyMoves) if plies <= 2 => Some(Draw::FiftyMoves),
            _ if only_checks && line.repetitions() > 1 => Some(Draw::PerpetualCheck),
            Some(_) => return None,
            None if probe(position.board()) == Some(Verdict::Draw) => Some(Draw::DeadEnding),
            None => None,
        };
        if let Some(draw) = found {
            return Some((draw, line));
        }
        let max_plies = if only_checks {
            MAX_PLIES_OF_CHECKS
        } else if only_forcing {
            MAX_PLIES
        } else {
            3
        };
        let next =
            prover.best(&game).filter(|next| capped(next).abs() <= DRAW_MARGIN && plies < max_plies)?;
        game.play(next.pv[0]);
        line.play(next.pv[0]);
    }
}

/// Whether a good move of the side to move keeps the other from a queen, as far as a search sees.
fn has_defence(prover: &mut Prover, game: &Game) -> bool {
    let lines = prover.best_few(game, 2);
    let holds = |line: &PvLine| {
        let promotes = line.pv.iter().skip(1).step_by(2).any(|mv| mv.promotion.is_some());
        !promotes && line.score.mate_in().is_none() && -capped(line) < 2 * WINNING_SCORE
    };
    lines.iter().any(|line| is_about_as_good(line, &lines[0]) && holds(line))
}

/// A trade of the last pieces, if a search of the pawn ending itself finds it won or lost.
pub fn pawn_ending(prover: &mut Prover, study: &Study) -> Option<Checked> {
    let (mv, played) = (study.mv(), study.played());
    // A check or a pin forces the trade on its square.
    let forces = played.position().in_check() || pin_by(played.position(), mv.to).is_some();
    let is_traded = study.line.pv.iter().take_while(|next| next.to == mv.to).count() == 3;
    let mut line = study.first_plies(if forces && is_traded { 3 } else { 1 });
    // Where all moves lose, the search may not bother to take back.
    if line.moves().len() == 1 && study.position().captured_by(mv).is_some() {
        while let Some(recapture) = cheapest_capture(line.position(), mv.to) {
            line.play(recapture);
        }
    }
    let (us, [before, after]) =
        (line.start().side_to_move(), [line.start(), line.position()].map(Position::board));
    let is_trade = (2..=3).contains(&line.moves().len()) && (lead(before, us) - lead(after, us)).abs() <= 1;
    if !is_trade || !is_pawn_ending(after) || is_pawn_ending(before) {
        return None;
    }
    let ending = prover.study(&Game::new(line.position().clone()), &[], &[])?;
    let score = if line.position().side_to_move() == us { ending.score() } else { -ending.score() };
    let claim = Claim::Feature(Feature::PawnEnding { is_won: score > 0 });
    if score.abs() >= WINNING_SCORE { Some(Checked { claim, line, worth: score.abs() }) } else { None }
}

/// The pawn that `side` queens in an ending, against the best defence at every step. The other side does not queen
/// too, and the queen is not lost.
pub fn race(prover: &mut Prover, study: &Study, side: Color) -> Option<(Race, Game)> {
    const MAX_PLIES_OF_RACE: usize = 13;
    const PLIES_OF_DEFENCES: usize = 4;
    /// More moves by the king or a piece make it a manoeuvre, which one line does not prove.
    const MAX_OTHER_MOVES: usize = 1;
    let sign = |mover| if mover == side { 1 } else { -1 };
    let start = study.position();
    let is_light = force(start.board(), !side) <= 5 && !pawns(start.board(), side).is_empty();
    if !is_light || sign(start.side_to_move()) * study.score() < WINNING_SCORE {
        return None;
    }
    let (mut game, mut line) = (study.played(), study.first_plies(1));
    prover.forget();
    let mut expected = study.line.pv.clone().into_iter().skip(1);
    while line.moves().last()?.promotion.is_none() {
        let mut mv = expected.next().or_else(|| Some(prover.best(&game)?.pv[0]))?;
        // A search that sees the queen is in no hurry, so it is asked whether a pawn can just run.
        if game.position().side_to_move() == side && !pawns(game.position().board(), side).has(mv.from) {
            let mut runs = game.position().legal_moves();
            runs.retain(|run| passed_pawns(game.position().board(), side).has(run.from));
            if let Some(run) = prover.best_of(&game, &runs).filter(|run| capped(run) >= WINNING_SCORE) {
                (mv, expected) = (run.pv[0], run.pv.into_iter().skip(1));
            }
        }
        let is_early_defence =
            game.position().side_to_move() != side && line.moves().len() <= PLIES_OF_DEFENCES;
        if line.moves().len() == MAX_PLIES_OF_RACE || (is_early_defence && has_defence(prover, &game)) {
            return None;
        }
        game.play(mv);
        line.play(mv);
    }
    let last = line.moves().len() - 1;
    let own = || line.positions().iter().zip(line.moves()).filter(|(it, _)| it.side_to_move() == side);
    let other_moves = own().filter(|(it, mv)| it.board().piece_on(mv.from) != Some(Piece::Pawn)).count();
    let after = prover.best(&game)?;
    let kept = lasting_lead(game.position(), &after.pv, 4, side) - lead(start.board(), side);
    let holds = game.position().side_to_move() != side && -capped(&after) >= WINNING_SCORE && kept >= 5;
    if !holds || other_moves > MAX_OTHER_MOVES || last == 0 {
        return None;
    }
    let given = pawns(start.board(), side).len() - pawns(line.positions()[last].board(), side).len();
    let pawn = origin(&line, last, line.moves()[last].from);
    let was_passed = passed_pawns(start.board(), side).has(pawn);
    let is_breakthrough = given > 0 && !was_passed && other_moves == 0 && is_pawn_ending(start.board());
    Some((Race { pawn, is_breakthrough }, line))
}
