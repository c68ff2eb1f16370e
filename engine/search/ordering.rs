//! Move ordering: scoring moves, and selecting the best one left.

use arrayvec::ArrayVec;
use lucena::{Board, Color, Piece};

use super::history::{Histories, QuietHistory, RecentMoves};
use super::movegen::{self, MoveSink};
use super::moves::{PackedMove, PieceTo};
use super::params::{ordering, see_value};
use super::quiet_bonuses::QuietBonuses;
use super::threats::Threats;
use crate::cpu::multiversion;
use crate::eval::geometry::piece_index_on;

/// A king and fifteen queens have fewer moves.
const MAX_MOVES: usize = 320;
/// How many keys one SIMD instruction compares.
const LANES: usize = 8;

/// What move scores depend on, besides the board.
pub struct OrderingContext<'a> {
    pub histories: &'a Histories,
    pub threats: &'a Threats,
    pub recent: RecentMoves,
    /// The quiet move that was last best at this ply.
    pub killer: PackedMove,
}

/// Scored moves, yielded best first by selection. Sorting would be wasted, since most nodes need few of them.
#[derive(Default)]
pub struct MoveList {
    /// The score in the high half and the move in the low half, so no two are equal; then zeros as padding.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The next key to yield, or zero. It is selected one move ahead, to hide the latency.
    upcoming: u32,
}

impl MoveList {
    /// Scores lose their three lowest bits to fit, and are shifted to be positive.
    const ZERO: i32 = 1 << 15;
    /// A spare bit of the move, which marks quiet checks.
    const CHECKS: u16 = 1 << 15;

    #[inline(always)]
    fn clear(&mut self) {
        self.keys.clear();
        self.upcoming = 0;
    }

    #[inline(always)]
    fn push(&mut self, mv: PackedMove, score: i32) {
        let key = (((score >> 3) + Self::ZERO) as u32) << 16 | u32::from(mv.0);
        self.upcoming = self.upcoming.max(key);
        let _ = self.keys.try_push(key);
    }

    #[inline(always)]
    fn pad(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[0; LANES]);
    }

    /// The best remaining move, and its score.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(PackedMove, i32)> {
        let best = self.peek()?;
        self.upcoming = self.key_below(self.upcoming);
        Some(best)
    }

    /// What `next` will give.
    #[inline(always)]
    pub fn peek(&self) -> Option<(PackedMove, i32)> {
        let key = self.upcoming;
        (key != 0).then_some((PackedMove(key as u16 & !Self::CHECKS), ((key >> 16) as i32 - Self::ZERO) << 3))
    }

    #[inline(always)]
    fn key_below(&self, limit: u32) -> u32 {
        // After subtracting the limit, the keys below it wrap around to be the greatest.
        let mut greatest = [0; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (greatest, key) in greatest.iter_mut().zip(keys) {
                *greatest = key.wrapping_sub(limit).max(*greatest);
            }
        }
        limit.wrapping_add(greatest.iter().fold(0, |max, &key| key.max(max)))
    }

    /// Drops every move but the checks.
    #[inline(always)]
    pub fn keep_checks(&mut self) {
        let highest = std::mem::take(&mut self.upcoming);
        for key in &mut self.keys {
            *key *= u32::from((*key & u32::from(Self::CHECKS) != 0) & (*key <= highest));
            self.upcoming = self.upcoming.max(*key);
        }
    }

    #[inline(always)]
    pub fn fill_with_noisy(&mut self, board: &Board, histories: &Histories) {
        multiversion!(score_noisy, || {
            self.clear();
            movegen::noisy(board, &mut NoisyScorer { list: self, board, histories });
            self.pad();
        });
    }

    #[inline(always)]
    pub fn fill_with_quiets(&mut self, board: &Board, context: &OrderingContext) {
        multiversion!(score_quiets, || {
            self.clear();
            let (side, threats) = (board.side_to_move(), context.threats);
            let history = context.histories.quiet_history(side, threats, context.recent);
            history.prefetch(side);
            let mut moves = QuietScorer {
                list: self,
                side,
                history,
                bonuses: QuietBonuses::of(board, threats),
                killer: context.killer,
            };
            movegen::quiet(board, threats.all, &mut moves);
            self.pad();
        });
    }
}

struct NoisyScorer<'a> {
    list: &'a mut MoveList,
    board: &'a Board,
    histories: &'a Histories,
}

impl MoveSink for NoisyScorer<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: PackedMove) {
        let piece_to = PieceTo::new(self.board.side_to_move(), piece as usize, mv.to());
        let victim = piece_index_on(self.board, mv.to());
        let promoted = if piece == Piece::Pawn { mv.promotion() } else { None };
        let promotion = match promoted {
            None => 0,
            Some(Piece::Queen) => see_value(Piece::Queen as usize),
            Some(_) => ordering::underpromotion(),
        };
        let history = self.histories.capture_history(piece_to, victim);
        self.list.push(mv, ordering::victim_factor() * (see_value(victim) + promotion) + history);
    }
}

struct QuietScorer<'a> {
    list: &'a mut MoveList,
    side: Color,
    history: QuietHistory<'a>,
    bonuses: QuietBonuses,
    killer: PackedMove,
}

impl MoveSink for QuietScorer<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: PackedMove) {
        let checks = self.bonuses.checks(piece, mv);
        let score = self.history.get(mv, PieceTo::new(self.side, piece as usize, mv.to()))
            + self.bonuses.score(piece, mv)
            + ordering::killer() * i32::from(mv == self.killer);
        self.list.push(PackedMove(mv.0 | (u16::from(checks) * MoveList::CHECKS)), score);
    }
}
