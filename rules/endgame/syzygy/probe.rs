//! From what the files store to what is true. To compress better they store anything where a capture is best,
//! and they know nothing of en passant, so those moves are searched.

use cozy_chess::{Board, Move, Piece};

use super::file::{Metric, StoredDtz};
use super::{Syzygy, Wdl};

/// Each legal move, with the board after it.
fn successors(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    let mut by_piece = arrayvec::ArrayVec::<_, 18>::new();
    board.generate_moves(|moves| by_piece.try_push(moves).is_err());
    by_piece.into_iter().flatten().map(|mv| {
        let mut next = board.clone();
        next.play_unchecked(mv);
        (mv, next)
    })
}

fn is_capture(board: &Board, next: &Board) -> bool {
    next.occupied().len() < board.occupied().len()
}

fn is_zeroing(board: &Board, mv: Move, next: &Board) -> bool {
    is_capture(board, next) || board.pieces(Piece::Pawn).has(mv.from)
}

impl Wdl {
    /// The DTZ of a position whose best move is a capture or a pawn move, and gives this result.
    pub fn dtz_of_zeroing_move(self) -> i32 {
        match self {
            Self::CursedWin | Self::BlessedLoss => 101 * self.sign(false),
            _ => self.sign(false),
        }
    }
}

impl Syzygy {
    pub(super) fn wdl_after_captures(&self, board: &Board) -> Option<Wdl> {
        Some(self.best_of(board, |_, next| is_capture(board, next))?.0)
    }

    /// The result, and whether it is one of the `searched` moves that gives it.
    fn best_of(&self, board: &Board, searched: impl Fn(Move, &Board) -> bool) -> Option<(Wdl, bool)> {
        if board.occupied().len() == 2 {
            return Some((Wdl::Draw, false));
        }
        let (mut best, mut has_other_moves) = (None, false);
        for (mv, next) in successors(board) {
            if !searched(mv, &next) {
                has_other_moves = true;
                continue;
            }
            best = best.max(Some(-self.wdl_after_captures(&next)?));
            if best == Some(Wdl::Win) {
                return Some((Wdl::Win, true));
            }
        }
        if let Some(best) = best.filter(|_| !has_other_moves) {
            return Some((best, true));
        }
        let stored = self.read(Metric::Wdl, board, |file| file.wdl(board))?;
        Some(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > Wdl::Draw)))
    }

    pub(super) fn distance_to_zeroing(&self, board: &Board) -> Option<i32> {
        let (wdl, stored) = self.stored_distance(board)?;
        if stored.is_some() {
            return stored;
        }
        // The winner takes the shortest way and the loser the longest: for both, the least number.
        let mut least = None;
        for (mv, next) in successors(board) {
            let dtz = if is_zeroing(board, mv, &next) {
                (-self.wdl_after_captures(&next)?).dtz_of_zeroing_move()
            } else if !next.checkers().is_empty() && !next.generate_moves(|_| true) {
                1
            } else {
                let later = -self.stored_distance(&next)?.1?;
                later + later.signum()
            };
            if dtz.signum() == wdl.sign(false) {
                least = Some(least.map_or(dtz, |least: i32| least.min(dtz)));
            }
        }
        // Without a move, it is mate.
        Some(least.unwrap_or(-1))
    }

    /// The result, with the DTZ unless the file has it only for the other side to move.
    fn stored_distance(&self, board: &Board) -> Option<(Wdl, Option<i32>)> {
        let (wdl, zeroes_now) = self.best_of(board, |mv, next| is_zeroing(board, mv, next))?;
        if zeroes_now || wdl == Wdl::Draw {
            return Some((wdl, Some(wdl.dtz_of_zeroing_move())));
        }
        Some(match self.read(Metric::Dtz, board, |file| file.dtz(board, wdl))? {
            StoredDtz::Plies(plies) => (wdl, Some(wdl.dtz_of_zeroing_move() + plies * wdl.sign(false))),
            StoredDtz::OtherSide => (wdl, None),
        })
    }
}
