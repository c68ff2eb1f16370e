//! The staged move picker: TT move, good captures, quiet moves, bad captures. Each stage is generated only when it
//! is reached, since an early move usually causes a cutoff.

use arrayvec::ArrayVec;
use lucena::Board;

use super::moves::{Candidate, PackedMove};
use super::ordering::{MoveList, OrderingContext};
use super::params::ordering;
use super::see::see_at_least;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum PickerStage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct MovePicker {
    stage: PickerStage,
    tt_move: PackedMove,
    wants_quiets: bool,
    /// Whether noisy moves that fail SEE wait until after the quiet ones.
    defers_bad_noisy: bool,
    bad_noisy_index: usize,
    quiet_score: i32,
}

/// The picker's storage. It is separate from the picker, so that constructing one copies nothing.
#[derive(Default)]
pub struct PickerLists {
    pub list: MoveList,
    bad_noisy: ArrayVec<Candidate, 32>,
}

impl MovePicker {
    /// Yields every legal move. The TT move must be legal or `NONE`.
    #[inline(always)]
    pub fn all(tt_move: PackedMove) -> Self {
        Self {
            stage: PickerStage::TtMove,
            tt_move,
            wants_quiets: true,
            defers_bad_noisy: true,
            bad_noisy_index: 0,
            quiet_score: 0,
        }
    }

    /// Yields only the TT move and the noisy moves, good or bad.
    #[inline(always)]
    pub fn only_noisy(&mut self) {
        (self.wants_quiets, self.defers_bad_noisy) = (false, false);
    }

    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Whether the last move has passed SEE.
    #[inline(always)]
    pub fn in_good_noisy_stage(&self) -> bool {
        self.stage == PickerStage::GoodNoisy
    }

    #[inline(always)]
    pub fn in_bad_noisy_stage(&self) -> bool {
        self.stage == PickerStage::BadNoisy
    }

    /// The move score of the last quiet move. No later one scores higher.
    #[inline(always)]
    pub fn quiet_score(&self) -> i32 {
        self.quiet_score
    }

    /// The next quiet move and its score, during that stage.
    #[inline(always)]
    pub fn next_quiet(&self, lists: &PickerLists) -> Option<(PackedMove, i32)> {
        if self.stage == PickerStage::Quiet && self.wants_quiets { lists.list.peek() } else { None }
    }

    /// The stages are tested by comparison, since a jump table is mispredicted more often.
    #[inline(always)]
    pub fn next<'a>(
        &mut self,
        board: &Board,
        context: impl Fn() -> OrderingContext<'a>,
        lists: &mut PickerLists,
    ) -> Option<Candidate> {
        let PickerLists { list, bad_noisy } = lists;
        if self.stage < PickerStage::GoodNoisy {
            if self.stage < PickerStage::GenerateNoisy && self.tt_move.is_some() {
                self.stage = PickerStage::GenerateNoisy;
                return Some(Candidate::new(board, self.tt_move));
            }
            list.fill_with_noisy(board, context().histories);
            self.stage = PickerStage::GoodNoisy;
        }
        if self.stage < PickerStage::Quiet {
            while let Some((mv, score)) = list.next() {
                if mv == self.tt_move {
                    continue;
                }
                let mv = Candidate::noisy(board, mv);
                let loses = self.defers_bad_noisy
                    && !see_at_least(board, mv, -score / ordering::good_capture_divisor());
                if !loses || bad_noisy.try_push(mv).is_err() {
                    return Some(mv);
                }
            }
            if self.wants_quiets {
                list.fill_with_quiets(board, &context());
            }
            self.stage = PickerStage::Quiet;
        }
        while self.wants_quiets
            && let Some((mv, score)) = list.next()
        {
            if mv != self.tt_move {
                self.quiet_score = score;
                return Some(Candidate::quiet(board, mv));
            }
        }
        self.stage = PickerStage::BadNoisy;
        self.bad_noisy_index += 1;
        bad_noisy.get(self.bad_noisy_index - 1).copied()
    }
}
