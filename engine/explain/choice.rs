//! The best moves of a position, with a second look at what a short search misses: the quiet strokes that it
//! prunes, and the method of a known ending.

use lucena::exchange::exchange_value;
use lucena::{Game, GameResult, Move, Piece, Position};

use super::board::is_pawn_ending;
use super::checks::gains::gain_after;
use super::checks::ideas::result_after;
use super::checks::{Prover, Study, capped};
use super::claims::trapped_by;
use super::ideas::Ideas;
use crate::search::PvLine;

const MAX_CANDIDATES: usize = 3;
/// A candidate must beat the best move by this much to replace it, since its search is not the same.
const MIN_GAIN: i32 = 40;
/// A side that a search puts this far behind is glad of a draw, and one this far ahead needs no textbook.
const DEFENDING: i32 = -50;
const WINNING: i32 = 600;

/// The best line of a search, or a candidate's if that proves better.
pub fn reconsider(prover: &mut Prover, ideas: &Ideas, game: &Game, best: PvLine) -> PvLine {
    let position = game.position();
    if best.score.mate_in().is_some() {
        return best;
    }
    let by_the_book = textbook_moves(ideas, &Study::new(game, best.clone()));
    if by_the_book.contains(&best.pv[0]) {
        return best;
    }
    if let Some(found) = prover.best_of(game, &by_the_book).and_then(|it| prover.study_deeply(game, it.pv[0]))
    {
        return found.line;
    }
    let candidates =
        position.legal_moves().into_iter().filter(|&mv| mv != best.pv[0] && is_candidate(position, mv));
    let studies = candidates.take(MAX_CANDIDATES).filter_map(|mv| prover.study_deeply(game, mv));
    let Some(found) = studies.max_by_key(|study| study.line.score) else { return best };
    // Where the search only puts the same stroke off, it is better played at once.
    let is_put_off = best.pv.iter().step_by(2).take(3).any(|&mv| mv == found.mv());
    let needed =
        if is_put_off && capped(&best) >= 300 { capped(&best) - 100 } else { capped(&best) + MIN_GAIN };
    if found.score() >= needed {
        PvLine { score: found.line.score.max(best.score), ..found.line }
    } else {
        best
    }
}

/// Whether the side to move has no more to hope for than a draw.
pub fn is_defending(study: &Study) -> bool {
    study.score() <= DEFENDING || !study.position().has_mating_material(study.position().side_to_move())
}

/// The moves that keep or reach a known win, or a defender's known draw; of those, the ones that the ending has words
/// for. A search cannot tell them from moves that only mark time, or that lose beyond its horizon.
fn textbook_moves(ideas: &Ideas, best: &Study) -> Vec<Move> {
    let (position, us) = (best.position(), best.position().side_to_move());
    if gain_after(best, us, 4) >= 3 {
        return Vec::new();
    }
    let results: Vec<_> =
        position.legal_moves().into_iter().map(|mv| (mv, result_after(ideas, position, mv))).collect();
    let leading_to =
        |result| results.iter().filter(|it| it.1 == Some(result)).map(|it| it.0).collect::<Vec<_>>();
    let (wins, is_known) = (leading_to(GameResult::win_for(us)), ideas.known_ending(position).is_some());
    let is_thrown_away = results
        .iter()
        .any(|&(mv, result)| mv == best.mv() && result.is_some_and(|it| it != GameResult::win_for(us)));
    let (mut moves, needs_one) = match wins[..] {
        [] if is_defending(best) => (leading_to(GameResult::Draw), true),
        _ => (wins, is_thrown_away || (!is_known && best.score() < WINNING)),
    };
    let is_named = |&mv: &Move| ideas.textbook_move(position, mv).is_some();
    if !needs_one || moves.iter().any(is_named) {
        moves.retain(is_named);
    }
    moves
}

/// A move that shuts a piece in, or a pawn that is offered in a pawn ending.
fn is_candidate(position: &Position, mv: Move) -> bool {
    let (board, after) = (position.board(), position.after(mv));
    if is_pawn_ending(board) {
        let pawns = board.pieces(Piece::Pawn);
        return pawns.has(mv.from) && !after.attackers(mv.to, after.side_to_move()).is_disjoint(pawns);
    }
    exchange_value(position, mv) == 0 && trapped_by(position, &after).is_some()
}
