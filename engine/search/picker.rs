//! Hands out a position's moves, the likeliest first. It generates them in stages, since the first few
//! usually settle the matter.

use arrayvec::ArrayVec;
use lucena::Board;

use super::moves::{Candidate, Packed};
use super::ordering::{Context, Ranking};
use super::params::ordering;
use super::see::see_at_least;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    TtMove,
    FindNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct MovePicker {
    stage: Stage,
    tt_move: Packed,
    wants_quiets: bool,
    /// Whether noisy moves that lose material wait until after the quiet ones.
    defers_losses: bool,
    next_put_off: usize,
    promise: i32,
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

impl MovePicker {
    /// For every legal move. The table's move must be legal, or none.
    #[inline(always)]
    pub fn all(tt_move: Packed) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            wants_quiets: true,
            defers_losses: true,
            next_put_off: 0,
            promise: 0,
        }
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

    /// The score by which the last quiet move was ordered. No later one has more.
    #[inline(always)]
    pub fn promise(&self) -> i32 {
        self.promise
    }

    /// The quiet move that comes next and its promise, if they are being given.
    #[inline(always)]
    pub fn next_quiet(&self, batches: &Batches) -> Option<(Packed, i32)> {
        if self.stage == Stage::Quiet && self.wants_quiets { batches.ranking.peek() } else { None }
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
            if self.stage < Stage::FindNoisy && self.tt_move.is_some() {
                self.stage = Stage::FindNoisy;
                return Some(Candidate::new(board, self.tt_move));
            }
            ranking.fill_with_noisy(board, context().histories);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage < Stage::Quiet {
            while let Some((mv, score)) = ranking.next() {
                if mv == self.tt_move {
                    continue;
                }
                let mv = Candidate::noisy(board, mv);
                let loses =
                    self.defers_losses && !see_at_least(board, mv, -score / ordering::good_capture_divisor());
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
            && let Some((mv, promise)) = ranking.next()
        {
            if mv != self.tt_move {
                self.promise = promise;
                return Some(Candidate::quiet(board, mv));
            }
        }
        self.stage = Stage::BadNoisy;
        self.next_put_off += 1;
        put_off.get(self.next_put_off - 1).copied()
    }
}
