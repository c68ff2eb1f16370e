//! The best moves of a position, with a second look at the quiet strokes that a short search prunes.

use lucena::exchange::exchange_value;
use lucena::{Game, Move, Piece, Position};

use super::board::is_pawn_ending;
use super::checks::{Prover, capped};
use super::claims::trapped_by;
use crate::search::PvLine;

const MAX_CANDIDATES: usize = 3;
/// A candidate must beat the best move by this much to replace it, since its search is not the same.
const MIN_GAIN: i32 = 40;

/// The best line of a search, or a candidate's if that proves better.
pub fn reconsider(prover: &mut Prover, game: &Game, best: PvLine) -> PvLine {
    let position = game.position();
    if best.score.mate_in().is_some() {
        return best;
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

/// A move that shuts a piece in, or a pawn that is offered in a pawn ending.
fn is_candidate(position: &Position, mv: Move) -> bool {
    let (board, after) = (position.board(), position.after(mv));
    if is_pawn_ending(board) {
        let pawns = board.pieces(Piece::Pawn);
        return pawns.has(mv.from) && !after.attackers(mv.to, after.side_to_move()).is_disjoint(pawns);
    }
    exchange_value(position, mv) == 0 && trapped_by(position, &after).is_some()
}
