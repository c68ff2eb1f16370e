//! From what the files store to the true WDL and DTZ. FORMAT.md says what the files leave out.

use cozy_chess::Move;

use super::file::{Metric, StoredDtz};
use super::{Syzygy, Wdl};
use crate::Position;

/// The DTZ where a zeroing move comes at once. A result that the fifty-move rule draws counts a hundred more.
fn shortest_distance(wdl: Wdl) -> i32 {
    if matches!(wdl, Wdl::CursedWin | Wdl::BlessedLoss) { 101 } else { 1 }
}

impl Syzygy {
    /// The better of the best capture and the file's value, which may understate a capture and has no en passant.
    pub(super) fn true_wdl(&self, position: &Position) -> Option<Wdl> {
        let board = position.board();
        if board.occupied().len() == 2 {
            return Some(Wdl::Draw);
        }
        let moves = position.legal_moves();
        let is_capture = |mv: &&Move| position.captured_by(**mv).is_some();
        let mut best = Wdl::Loss;
        for &capture in moves.iter().filter(is_capture) {
            best = best.max(-self.true_wdl(&position.after(capture))?);
            if best == Wdl::Win {
                return Some(best);
            }
        }
        // The file would take a forced en-passant capture for stalemate.
        if !moves.is_empty() && moves.iter().all(|mv| is_capture(&mv)) {
            return Some(best);
        }
        Some(best.max(self.read(Metric::Wdl, board, |file| file.wdl(board))?))
    }

    /// The DTZ without its sign, given the position's true WDL.
    pub(super) fn plies_to_zeroing(&self, position: &Position, wdl: Wdl) -> Option<i32> {
        if wdl == Wdl::Draw {
            return Some(0);
        }
        let (board, is_winning, shortest) = (position.board(), wdl > Wdl::Draw, shortest_distance(wdl));
        let (zeroing, reversible): (Vec<_>, Vec<_>) = (position.legal_moves().into_iter())
            .map(|mv| position.after(mv))
            .partition(|next| next.halfmove_clock() == 0 || next.is_checkmate());
        if reversible.is_empty() {
            return Some(shortest);
        }
        if is_winning {
            for next in &zeroing {
                if -self.true_wdl(next)? == wdl {
                    return Some(shortest);
                }
            }
        }

        // If en passant is what saves the loser, the file has the distance of a plain loss.
        let file_applies = wdl != Wdl::BlessedLoss || position.en_passant_square().is_none();
        if file_applies
            && let StoredDtz::Plies(stored) = self.read(Metric::Dtz, board, |file| file.dtz(board, wdl))?
        {
            return Some(shortest + stored);
        }

        // Otherwise look a ply ahead: the winner hurries, and the loser delays.
        let mut distances = Vec::new();
        for next in &reversible {
            let next_wdl = self.true_wdl(next)?;
            if !is_winning || next_wdl < Wdl::Draw {
                distances.push(shortest.max(1 + self.plies_to_zeroing(next, next_wdl)?));
            }
        }
        if is_winning { distances.into_iter().min() } else { distances.into_iter().max() }
    }
}
