//! The evaluator: weights with the themes' percentages folded in, tapered in advance for every phase.

use std::sync::Arc;

use lucena::{BitBoard, Board, Color};

use super::cache::{CachedSum, Caches};
use super::count_terms;
use super::custom::TermProgram;
use super::phase::{GamePhase, Staged, Tapered};
use super::sink::{Sink, Trace, Tracer};
use super::sum::{BySlot, ScoreParts, SideSum, Sums};
use crate::cpu::{self, multiversion};
use crate::weights::{MAX_CUSTOM_SCORE, Percents, Role, SLOT_COUNT, Slot, Stage, Term, Weights};

/// The weights by which one side's counts are multiplied.
struct SideWeights {
    staged: Box<BySlot<Staged>>,
    /// The same tapered for each phase, so that a count costs one multiplication. A piece's value may not fit, so
    /// [`WideSum`] tapers that itself.
    tapered: Box<[BySlot<i32>]>,
    /// For each phase, the weights of the user-defined terms.
    custom: Box<[Vec<i32>]>,
    attack_percent: i32,
}

impl SideWeights {
    fn new(weights: &Weights, is_own: bool) -> Self {
        let percent = |term: Term| {
            let Percents { own, enemy } = weights.percents(term.theme());
            if is_own == term.is_king_attack() { enemy } else { own }
        };
        let prepare = |slot: Slot| {
            let percent = if slot.term.role() == Role::Danger { 100 } else { percent(slot.term) };
            let [opening, middle, end] = Stage::ALL.map(|stage| in_hundredths(weights, slot, stage, percent));
            Staged([opening, middle, end, 0])
        };
        let mut staged = Box::new([Staged::default(); SLOT_COUNT]);
        Term::ALL.iter().flat_map(|term| term.slots()).for_each(|slot| staged[slot.offset()] = prepare(slot));
        // A file whose own terms could overflow a score is refused, but UCI options can still raise them that far.
        let largest = weights.largest_custom_score().max(MAX_CUSTOM_SCORE);
        let shrink = |weight: i32| (i64::from(weight) * MAX_CUSTOM_SCORE / largest) as i32;
        let custom: Vec<Staged> =
            weights.custom_terms().map(|term| Staged(prepare(term.into()).0.map(shrink))).collect();
        let taper = |phase: GamePhase, weight| i32::try_from(phase.taper(weight).0).unwrap_or_default();
        Self {
            tapered: GamePhase::all().map(|phase| staged.map(|weight| taper(phase, weight))).collect(),
            custom: GamePhase::all()
                .map(|phase| custom.iter().map(|&weight| taper(phase, weight)).collect())
                .collect(),
            staged,
            attack_percent: percent(Term::DangerBase),
        }
    }
}

fn in_hundredths(weights: &Weights, slot: Slot, stage: Stage, percent: i32) -> i32 {
    match weights.get(slot, stage) {
        value if slot.term == Term::PieceValue => {
            value * weights.get(Term::MaterialBalance, stage) / 100 * percent
        }
        weight => weight * percent,
    }
}

/// A clone shares the weights.
#[derive(Clone)]
pub struct Evaluator {
    /// White's and Black's: the same, unless a theme tells the engine's own side from the enemy's.
    sides: [Arc<SideWeights>; 2],
    own: Color,
    pub(super) program: Arc<TermProgram>,
    earliest: Stage,
}

impl Evaluator {
    /// The phase is never earlier than `earliest`. The engine's own side is White.
    pub fn new(weights: &Weights, earliest: Stage) -> Self {
        cpu::detect();
        let own = Arc::new(SideWeights::new(weights, true));
        let enemy =
            if weights.is_biased() { Arc::new(SideWeights::new(weights, false)) } else { own.clone() };
        Self {
            sides: [own, enemy],
            own: Color::White,
            program: Arc::new(TermProgram::new(weights)),
            earliest,
        }
    }

    /// Sets the engine's own side. Returns whether that changes scores, and so invalidates the caches.
    pub fn set_own_side(&mut self, own: Color) -> bool {
        let changes = own != self.own && !Arc::ptr_eq(&self.sides[0], &self.sides[1]);
        if changes {
            self.sides.swap(0, 1);
        }
        self.own = own;
        changes
    }

    /// The tapered weight of a slot, times its theme's percentage unless it is a `danger_` term. For
    /// `piece_value` it is in centipawns, with `material_balance` applied.
    pub fn weight(&self, side: Color, slot: Slot, phase: GamePhase) -> f64 {
        self.tapered_weight(side, slot, phase).exact()
    }

    #[inline(always)]
    fn tapered_weight(&self, side: Color, slot: Slot, phase: GamePhase) -> Tapered {
        let weights = &self.sides[side as usize];
        match slot.offset().checked_sub(SLOT_COUNT) {
            None => phase.taper(weights.staged[slot.offset()]),
            Some(number) => weights.custom[phase.index()][number].into(),
        }
    }

    #[inline(always)]
    pub fn phase(&self, board: &Board) -> GamePhase {
        GamePhase::of(board, self.earliest)
    }

    #[inline(always)]
    pub(super) fn tapered(&self, phase: GamePhase) -> [&BySlot<i32>; 2] {
        [&self.sides[0].tapered[phase.index()], &self.sides[1].tapered[phase.index()]]
    }

    #[inline(always)]
    pub(super) fn staged(&self) -> [&BySlot<Staged>; 2] {
        [&self.sides[0].staged, &self.sides[1].staged]
    }

    #[inline(always)]
    pub(super) fn custom_weights(&self, phase: GamePhase) -> [&[i32]; 2] {
        [&self.sides[0].custom[phase.index()], &self.sides[1].custom[phase.index()]]
    }

    #[inline(always)]
    pub(super) fn attack_percents(&self) -> [i32; 2] {
        [self.sides[0].attack_percent, self.sides[1].attack_percent]
    }

    /// The score for the side to move, as the search uses it. The caches must be this evaluator's own.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board, caches: &mut Caches) -> i32 {
        multiversion!(evaluate, || {
            let mut sum = CachedSum::new(self, board, caches);
            count_terms(board, &mut sum);
            let for_white = sum.sums.score_parts(self.attack_percents()).total();
            if board.side_to_move() == Color::White { for_white } else { -for_white }
        })
    }

    pub fn trace(&self, board: &Board) -> Trace {
        let mut tracer = Tracer { trace: Trace(Vec::with_capacity(320)), program: &self.program };
        count_terms(board, &mut tracer);
        tracer.trace
    }

    /// The same score rebuilt from the board's trace, from White's side.
    pub fn score_parts(&self, board: &Board, trace: &Trace) -> ScoreParts {
        let mut sum = WideSum::new(self, self.phase(board));
        trace.0.iter().for_each(|count| sum.add(count.side, count.slot, count.count, count.squares));
        sum.into_sums().score_parts(self.attack_percents())
    }
}

/// A sum that also takes the weights which the tapered tables lack: the pieces' values, and users' terms.
pub(super) struct WideSum<'a> {
    evaluator: &'a Evaluator,
    phase: GamePhase,
    tables: SideSum<'a, i32>,
    /// White's less Black's.
    rest: Tapered,
}

impl<'a> WideSum<'a> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, phase: GamePhase) -> Self {
        let tables = SideSum::new(evaluator.tapered(phase), Color::White);
        Self { evaluator, phase, tables, rest: Tapered::default() }
    }

    pub fn into_sums(self) -> Sums<Tapered> {
        let mut sums = self.tables.into_sums();
        sums.linear += self.rest;
        sums
    }
}

impl Sink for WideSum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, squares: BitBoard) {
        let slot = slot.into();
        if matches!(slot.term, Term::PieceValue | Term::Custom(_)) {
            let signed = if side == Color::White { count } else { -count };
            self.rest += self.evaluator.tapered_weight(side, slot, self.phase) * signed;
        } else {
            self.tables.add(side, slot, count, squares);
        }
    }
}
