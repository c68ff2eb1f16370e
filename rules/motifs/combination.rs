//! A line of play, seen as one side's attack and the other's replies.

use cozy_chess::get_between_rays;

use crate::{BitBoard, Color, Game, Move, Piece, Position, Square};

/// One move, with the positions around it.
#[derive(Clone, Copy)]
pub struct Ply<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

impl<'a> Ply<'a> {
    /// The line's move number `index`, from 0.
    pub fn of(line: &'a Game, index: usize) -> Self {
        let positions = line.positions();
        Self { before: &positions[index], mv: line.moves()[index], after: &positions[index + 1] }
    }

    pub fn mover(&self) -> Color {
        self.before.side_to_move()
    }

    pub fn piece(&self) -> Piece {
        self.before.board().piece_on(self.mv.from).unwrap_or(Piece::Pawn)
    }

    pub fn to(&self) -> Square {
        self.before.landing_square(self.mv)
    }

    pub fn captured(&self) -> Option<Piece> {
        self.before.captured_by(self.mv)
    }

    pub fn gives_check(&self) -> bool {
        self.after.in_check()
    }

    /// The squares that the move passes over.
    pub(super) fn path(&self) -> BitBoard {
        get_between_rays(self.mv.from, self.mv.to)
    }
}

/// Where a motif shows. The squares are as they stand after the attacker's move number `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub step: usize,
    /// The attacker's man that does the work.
    pub agent: Square,
    /// What it works on. Each detector says in which order.
    pub targets: Vec<Square>,
}

/// The attacker's moves in a line, from one of its plies on.
#[derive(Clone, Copy)]
pub struct Combination<'a> {
    line: &'a Game,
    first: usize,
}

/// A move of the attacker, the reply, and the attacker's next move.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub step: usize,
    pub first: Ply<'a>,
    pub reply: Ply<'a>,
    pub second: Ply<'a>,
}

impl Round<'_> {
    /// A motif that the round's first move brings about.
    pub fn sighting(&self, agent: Square, targets: impl IntoIterator<Item = Square>) -> Sighting {
        Sighting { step: self.step, agent, targets: targets.into_iter().collect() }
    }
}

impl<'a> Combination<'a> {
    /// The attacker plays the line's move number `first`, which must exist.
    pub fn new(line: &'a Game, first: usize) -> Self {
        Self { line, first }
    }

    pub fn start(&self) -> &'a Position {
        &self.line.positions()[self.first]
    }

    pub fn end(&self) -> &'a Position {
        self.line.position()
    }

    pub fn attacker(&self) -> Color {
        self.start().side_to_move()
    }

    /// How many moves the attacker makes.
    pub fn length(&self) -> usize {
        (self.line.moves().len() - self.first).div_ceil(2)
    }

    /// The attacker's move number `step`, from 0.
    pub fn blow(&self, step: usize) -> Ply<'a> {
        Ply::of(self.line, self.first + 2 * step)
    }

    pub fn blows(&self) -> impl Iterator<Item = Ply<'a>> + use<'a> {
        let this = *self;
        (0..this.length()).map(move |step| this.blow(step))
    }

    /// The move that the first blow answers, if the line has it.
    pub fn provocation(&self) -> Option<Ply<'a>> {
        self.first.checked_sub(1).map(|index| Ply::of(self.line, index))
    }

    pub(super) fn rounds(&self) -> impl Iterator<Item = Round<'a>> + use<'a> {
        let this = *self;
        (1..this.length()).map(move |next| Round {
            step: next - 1,
            first: this.blow(next - 1),
            reply: Ply::of(this.line, this.first + 2 * next - 1),
            second: this.blow(next),
        })
    }

    /// The first blow in which `detect` finds an agent and its targets.
    pub(super) fn find_blow(
        &self,
        detect: impl Fn(Ply) -> Option<(Square, Vec<Square>)>,
    ) -> Option<Sighting> {
        let sighting = |(step, ply)| detect(ply).map(|(agent, targets)| Sighting { step, agent, targets });
        self.blows().enumerate().find_map(sighting)
    }
}
