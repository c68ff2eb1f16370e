//! Guessing how good each move is, and handing moves out by that guess.

use arrayvec::ArrayVec;
use lucena::{Board, Color, Piece};

use super::generation::{self, Collector};
use super::history::{Histories, QuietHistory, Recent};
use super::moves::{Arrival, Packed};
use super::params::{ordering, see_value};
use super::prospects::Prospects;
use super::threats::Threats;
use crate::cpu::at_full_speed;
use crate::eval::geometry::kind_on;

/// A king and fifteen queens have fewer moves.
const MAX_MOVES: usize = 320;
/// So many keys are compared in one instruction.
const LANES: usize = 8;

/// What the order of moves depends on, beside the board.
pub struct Context<'a> {
    pub histories: &'a Histories,
    pub threats: &'a Threats,
    pub recent: Recent,
    /// The quiet move that last refuted a position at this ply.
    pub killer: Packed,
}

/// A batch of moves, given best first. It is never sorted, since few of them are asked for.
#[derive(Default)]
pub struct Ranking {
    /// Each move below its score, so that no two are equal; then zeros to fill the last lanes.
    keys: ArrayVec<u32, { MAX_MOVES + LANES }>,
    /// The key that is given next, or zero. It is found a move ahead, so that nothing waits for it.
    upcoming: u32,
}

impl Ranking {
    /// Scores lose their three lowest bits to fit, and are shifted to be positive.
    const ZERO: i32 = 1 << 15;
    /// A bit that no move uses marks the quiet moves that attack the king.
    const CHECKS: u16 = 1 << 15;

    #[inline(always)]
    fn clear(&mut self) {
        self.keys.clear();
        self.upcoming = 0;
    }

    #[inline(always)]
    fn push(&mut self, mv: Packed, score: i32) {
        let key = (((score >> 3) + Self::ZERO) as u32) << 16 | u32::from(mv.0);
        self.upcoming = self.upcoming.max(key);
        let _ = self.keys.try_push(key);
    }

    #[inline(always)]
    fn close(&mut self) {
        let _ = self.keys.try_extend_from_slice(&[0; LANES]);
    }

    /// The best move that was not given yet, and its score.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Packed, i32)> {
        let best = self.peek()?;
        self.upcoming = self.key_below(self.upcoming);
        Some(best)
    }

    /// What `next` will give.
    #[inline(always)]
    pub fn peek(&self) -> Option<(Packed, i32)> {
        let key = self.upcoming;
        (key != 0).then_some((Packed(key as u16 & !Self::CHECKS), ((key >> 16) as i32 - Self::ZERO) << 3))
    }

    #[inline(always)]
    fn key_below(&self, limit: u32) -> u32 {
        // Less the limit, the keys below it wrap around to be the greatest.
        let mut greatest = [0; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (greatest, key) in greatest.iter_mut().zip(keys) {
                *greatest = key.wrapping_sub(limit).max(*greatest);
            }
        }
        limit.wrapping_add(greatest.iter().fold(0, |most, &key| key.max(most)))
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
        at_full_speed!(rank_noisy, || {
            self.clear();
            generation::noisy(board, &mut NoisyMoves { ranking: self, board, histories });
            self.close();
        });
    }

    #[inline(always)]
    pub fn fill_with_quiets(&mut self, board: &Board, context: &Context) {
        at_full_speed!(rank_quiets, || {
            self.clear();
            let (side, threats) = (board.side_to_move(), context.threats);
            let mut moves = QuietMoves {
                ranking: self,
                side,
                history: context.histories.of_quiets(side, threats, context.recent),
                prospects: Prospects::of(board, threats),
                killer: context.killer,
            };
            generation::quiet(board, threats.all, &mut moves);
            self.close();
        });
    }
}

struct NoisyMoves<'a> {
    ranking: &'a mut Ranking,
    board: &'a Board,
    histories: &'a Histories,
}

impl Collector for NoisyMoves<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Packed) {
        let (arrival, victim) =
            (Arrival::new(self.board.side_to_move(), piece as usize, mv.to()), kind_on(self.board, mv.to()));
        let promotion = match mv.promotion().filter(|_| piece == Piece::Pawn) {
            None => 0,
            Some(Piece::Queen) => see_value(Piece::Queen as usize),
            Some(_) => ordering::underpromotion(),
        };
        let history = self.histories.of_noisy(arrival, victim);
        self.ranking.push(mv, ordering::victim_factor() * (see_value(victim) + promotion) + history);
    }
}

struct QuietMoves<'a> {
    ranking: &'a mut Ranking,
    side: Color,
    history: QuietHistory<'a>,
    prospects: Prospects,
    killer: Packed,
}

impl Collector for QuietMoves<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Packed) {
        let checks = self.prospects.checks(piece, mv);
        let score = self.history.get(mv, Arrival::new(self.side, piece as usize, mv.to()))
            + self.prospects.score(piece, mv)
            + ordering::killer() * i32::from(mv == self.killer);
        self.ranking.push(Packed(mv.0 | (u16::from(checks) * Ranking::CHECKS)), score);
    }
}
