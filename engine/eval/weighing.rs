//! Weights made ready for counting: the themes folded in, and the stages blended.

use std::sync::Arc;

use lucena::{Board, Color};

use super::blend::{Blend, Blended, Staged};
use super::cache::{CachedSum, Caches};
use super::count_terms;
use super::custom::Program;
use super::sink::{Sink, Trace, Tracer};
use super::sum::{BySlot, Steps, Sum};
use crate::cpu::{self, at_full_speed};
use crate::weights::{Percents, Role, SLOT_COUNT, Slot, Stage, Term, Theme, Weights};

/// The weights by which one side's counts are multiplied.
struct SideWeights {
    staged: Box<BySlot<Staged>>,
    /// The same for each blend of the stages, so that a count costs one multiplication.
    blended: Box<[BySlot<i32>]>,
    /// For each blend, those of the file's own terms.
    custom: Box<[Vec<i32>]>,
    attack_percent: i32,
}

impl SideWeights {
    fn new(weights: &Weights, is_own: bool) -> Self {
        let percent = |term: Term| {
            let Percents { own, enemy } = weights.percents(term.theme());
            if is_own == term.is_about_the_enemy() { enemy } else { own }
        };
        let prepare = |slot: Slot| {
            let percent = if slot.term.role() == Role::Danger { 100 } else { percent(slot.term) };
            let [opening, middle, end] = Stage::ALL.map(|stage| in_hundredths(weights, slot, stage, percent));
            Staged([opening, middle, end, 0])
        };
        let mut staged = Box::new([Staged::default(); SLOT_COUNT]);
        Term::ALL.iter().flat_map(|term| term.slots()).for_each(|slot| staged[slot.offset()] = prepare(slot));
        let custom: Vec<Staged> = weights.custom_terms().map(|term| prepare(term.into())).collect();
        let weigh = |blend: Blend, weight| blend.weigh(weight).0 as i32;
        Self {
            blended: Blend::all().map(|blend| staged.map(|weight| weigh(blend, weight))).collect(),
            custom: Blend::all()
                .map(|blend| custom.iter().map(|&weight| weigh(blend, weight)).collect())
                .collect(),
            staged,
            attack_percent: percent(Term::DangerBase),
        }
    }
}

/// The limits keep every sum from overflowing. No weight reaches them unless its theme enlarges it.
fn in_hundredths(weights: &Weights, slot: Slot, stage: Stage, percent: i32) -> i32 {
    let (weight, limit) = match weights.get(slot, stage) {
        value if slot.term == Term::PieceValue => {
            (value * weights.get(Term::MaterialBalance, stage) / 100, 100_000_000)
        }
        weight => (weight, 5_000_000),
    };
    (weight * percent).clamp(-limit, limit)
}

/// A clone shares the weights.
#[derive(Clone)]
pub struct Evaluator {
    /// White's and Black's: the same, unless a theme tells the engine's own side from the enemy's.
    sides: [Arc<SideWeights>; 2],
    own: Color,
    program: Arc<Program>,
    earliest: Stage,
}

impl Evaluator {
    /// The game is never weighed as earlier than `earliest`. The engine's own side is White.
    pub fn new(weights: &Weights, earliest: Stage) -> Self {
        cpu::detect();
        let own = Arc::new(SideWeights::new(weights, true));
        let is_even = |theme| weights.percents(theme).own == weights.percents(theme).enemy;
        let enemy = if Theme::ALL.into_iter().all(is_even) {
            own.clone()
        } else {
            Arc::new(SideWeights::new(weights, false))
        };
        Self { sides: [own, enemy], own: Color::White, program: Arc::new(Program::new(weights)), earliest }
    }

    /// Makes this the engine's own side. Gives whether that changes scores, and so spoils all that is cached.
    pub fn play(&mut self, own: Color) -> bool {
        let changes = own != self.own && !Arc::ptr_eq(&self.sides[0], &self.sides[1]);
        if changes {
            self.sides.swap(0, 1);
        }
        self.own = own;
        changes
    }

    /// What one count of a side's adds at this blend, with its theme's percentage; a `danger_` term has none.
    /// For `piece_value` it is in centipawns, `material_balance` applied.
    pub fn weight(&self, side: Color, slot: Slot, blend: Blend) -> f64 {
        self.blended_weight(side, slot, blend).exact()
    }

    fn blended_weight(&self, side: Color, slot: Slot, blend: Blend) -> Blended {
        let weights = &self.sides[side as usize];
        match slot.offset().checked_sub(SLOT_COUNT) {
            None => weights.blended[blend.index()][slot.offset()].into(),
            Some(number) => weights.custom[blend.index()][number].into(),
        }
    }

    #[inline(always)]
    pub fn blend(&self, board: &Board) -> Blend {
        Blend::of(board, self.earliest)
    }

    #[inline(always)]
    pub(super) fn blended(&self, blend: Blend) -> [&BySlot<i32>; 2] {
        [&self.sides[0].blended[blend.index()], &self.sides[1].blended[blend.index()]]
    }

    #[inline(always)]
    pub(super) fn staged(&self) -> [&BySlot<Staged>; 2] {
        [&self.sides[0].staged, &self.sides[1].staged]
    }

    #[inline(always)]
    pub(super) fn custom_weights(&self, blend: Blend) -> [&[i32]; 2] {
        [&self.sides[0].custom[blend.index()], &self.sides[1].custom[blend.index()]]
    }

    #[inline(always)]
    pub(super) fn attack_percents(&self) -> [i32; 2] {
        [self.sides[0].attack_percent, self.sides[1].attack_percent]
    }

    #[inline(always)]
    pub(super) fn program(&self) -> &Program {
        &self.program
    }

    /// The score for the side to move, as the search uses it. The caches must be this evaluator's own.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board, caches: &mut Caches) -> i32 {
        at_full_speed!(evaluate, || {
            let mut sum = CachedSum::new(self, board, caches);
            count_terms(board, &mut sum);
            let for_white = sum.sums.steps(self.attack_percents()).total();
            if board.side_to_move() == Color::White { for_white } else { -for_white }
        })
    }

    pub fn trace(&self, board: &Board) -> Trace {
        let mut tracer = Tracer { trace: Trace(Vec::with_capacity(320)), program: &self.program };
        count_terms(board, &mut tracer);
        tracer.trace
    }

    /// The same score rebuilt from the board's trace, step by step and from White's side.
    pub fn steps(&self, board: &Board, trace: &Trace) -> Steps {
        let blend = self.blend(board);
        let (mut sum, mut custom) = (Sum::new(self.blended(blend), Color::White), Blended::default());
        for count in &trace.0 {
            if count.slot.term.is_custom() {
                let signed = if count.side == Color::White { count.count } else { -count.count };
                custom += self.blended_weight(count.side, count.slot, blend) * signed;
            } else {
                sum.add(count.side, count.slot, count.count, count.squares);
            }
        }
        let mut sums = sum.for_white();
        sums.linear += custom;
        sums.steps(self.attack_percents())
    }
}
