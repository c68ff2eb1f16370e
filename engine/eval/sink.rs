//! Where the evaluation's counts go: into a sum for the search, or into a trace for people and the tuner.

use lucena::{BitBoard, Board, Color, Square};

use super::custom::TermProgram;
use super::geometry::count;
use super::info::EvalInfo;
use super::{material, pawns};
use crate::weights::Slot;

pub trait Sink: Sized {
    /// Counts a slot `count` times for a side. `squares` are those that `explain` shows for it.
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, squares: BitBoard);

    /// Counts a slot once, for the piece on a square.
    #[inline(always)]
    fn once(&mut self, side: Color, slot: impl Into<Slot>, square: Square) {
        self.add(side, slot, 1, square.bitboard());
    }

    /// Counts a slot once for each square.
    #[inline(always)]
    fn each(&mut self, side: Color, slot: impl Into<Slot>, squares: BitBoard) {
        self.add(side, slot, count(squares), squares);
    }

    /// Counts a slot once if the condition holds.
    #[inline(always)]
    fn when(&mut self, side: Color, slot: impl Into<Slot>, condition: bool, squares: BitBoard) {
        self.add(side, slot, i32::from(condition), squares);
    }
}

/// Collects a whole evaluation, part by part.
pub trait Accumulator {
    type Sink: Sink;

    /// Counts the terms that depend only on [`material::key`].
    fn material(&mut self, board: &Board);

    /// Counts the terms that depend only on pawns and kings, and returns the passed pawns.
    fn pawn_structure(&mut self, board: &Board) -> BitBoard;

    /// Calls `count` with a sink that is fastest for this side's counts.
    fn for_side(&mut self, side: Color, count: impl FnOnce(Color, &mut Self::Sink));

    /// Counts the terms that the weights file defines.
    fn custom_terms(&mut self, info: &EvalInfo);

    /// The sides that may be ahead, and so need their drawish terms counted.
    fn possible_leaders(&self) -> impl Iterator<Item = Color> + use<Self>;
}

#[derive(Clone, Copy, Debug)]
pub struct TermCount {
    pub side: Color,
    pub slot: Slot,
    pub count: i32,
    pub squares: BitBoard,
}

/// Every count that is not zero. It does not depend on the weights, so it has the drawish terms of both
/// sides. Material is counted under `piece_value`; `material_balance` scales those weights.
#[derive(Clone, Debug, Default)]
pub struct Trace(pub Vec<TermCount>);

impl Sink for Trace {
    #[inline(never)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, squares: BitBoard) {
        if count != 0 {
            self.0.push(TermCount { side, slot: slot.into(), count, squares });
        }
    }
}

/// The accumulator that `explain` and the tuner use.
pub struct Tracer<'a> {
    pub trace: Trace,
    pub program: &'a TermProgram,
}

impl<'a> Accumulator for Tracer<'a> {
    type Sink = Trace;

    fn material(&mut self, board: &Board) {
        material::balance(board, &mut self.trace);
    }

    fn pawn_structure(&mut self, board: &Board) -> BitBoard {
        let trace = &mut self.trace;
        pawns::structure(board, Color::White, trace) | pawns::structure(board, Color::Black, trace)
    }

    fn for_side(&mut self, side: Color, count: impl FnOnce(Color, &mut Trace)) {
        count(side, &mut self.trace);
    }

    fn custom_terms(&mut self, info: &EvalInfo) {
        for (term, squares) in self.program.squares(info) {
            Color::ALL.into_iter().for_each(|side| self.trace.each(side, term, squares[side as usize]));
        }
    }

    fn possible_leaders(&self) -> impl Iterator<Item = Color> + use<'a> {
        Color::ALL.into_iter()
    }
}
