//! Hands out a position's moves, the likeliest first. It generates them in stages, since the first few
//! usually settle the matter.

use arrayvec::ArrayVec;
use lucena::Board;

use super::exchange::gains_at_least;
use super::moves::{Candidate, Packed};
use super::ordering::{Context, Ranking};
use super::params::ordering::GOOD_CAPTURE_DIVISOR;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    TableMove,
    FindNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    table_move: Packed,
    wants_quiets: bool,
    /// Whether noisy moves that lose material wait until after the quiet ones.
    defers_losses: bool,
    next_put_off: usize,
}

/// The picker's moves. They are kept apart from its state, so that making a picker copies nothing.
#[derive(Default)]
pub struct Batches {
    ranking: Ranking,
    put_off: ArrayVec<Candidate, 32>,
}

impl Batches {
    /// Of the quiet moves that are being given, only the checks will follow.
    #[inline(always)]
    pub fn keep_checks(&mut self) {
        self.ranking.keep_checks();
    }
}

impl Picker {
    /// For every legal move. The table's move must be legal, or none.
    #[inline(always)]
    pub fn all(table_move: Packed) -> Self {
        Self { stage: Stage::TableMove, table_move, wants_quiets: true, defers_losses: true, next_put_off: 0 }
    }

    /// For the table's move and the noisy moves alone, whether or not they lose material.
    #[inline(always)]
    pub fn only_noisy(&mut self) {
        (self.wants_quiets, self.defers_losses) = (false, false);
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move is known not to lose material.
    #[inline(always)]
    pub fn gave_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    #[inline(always)]
    pub fn gave_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// The stages are compared by their order, since a jump through a table is guessed wrong more often.
    #[inline(always)]
    pub fn next<'a>(
        &mut self,
        board: &Board,
        context: impl Fn() -> Context<'a>,
        batches: &mut Batches,
    ) -> Option<Candidate> {
        let Batches { ranking, put_off } = batches;
        if self.stage < Stage::GoodNoisy {
            if self.stage < Stage::FindNoisy && self.table_move.is_some() {
                self.stage = Stage::FindNoisy;
                return Some(Candidate::new(board, self.table_move));
            }
            ranking.fill_with_noisy(board, context().histories);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage < Stage::Quiet {
            while let Some((mv, score)) = ranking.next() {
                if mv == self.table_move {
                    continue;
                }
                let mv = Candidate::noisy(board, mv);
                let loses = self.defers_losses && !gains_at_least(board, mv, -score / GOOD_CAPTURE_DIVISOR);
                if !loses || put_off.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            if self.wants_quiets {
                ranking.fill_with_quiets(board, &context());
            }
            self.stage = Stage::Quiet;
        }
        while self.wants_quiets
            && let Some((mv, _)) = ranking.next()
        {
            if mv != self.table_move {
                return Some(Candidate::quiet(board, mv));
            }
        }
        self.stage = Stage::BadNoisy;
        self.next_put_off += 1;
        put_off.get(self.next_put_off - 1).copied()
    }
}
