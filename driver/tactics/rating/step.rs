//! One step of a solution: the position, every legal move in it, and what each seems to win.

use lucena::exchange::{self, exchange_value};
use lucena::measures::value;
use lucena::tactics::Ply;
use lucena::{BitBoard, Board, Color, Move, Piece, Position};

use super::material_search::{self, Horizon, MATE, material_lead};
use crate::tactics::Puzzle;

/// A legal move, with what it seems to gain, in pawns.
pub struct Candidate {
    pub mv: Move,
    pub after: Position,
    /// By static exchange evaluation.
    pub exchange: i32,
    /// Once all captures are played out.
    pub after_captures: i32,
    /// Against the best reply.
    pub after_reply: i32,
    /// What it would add if the opponent passed.
    pub threat: i32,
}

impl Candidate {
    fn new(position: &Position, mv: Move) -> Self {
        let after = position.after(mv);
        Self {
            mv,
            exchange: exchange_value(position, mv),
            after_captures: gain(position, &after, Horizon::CAPTURES),
            after_reply: gain(position, &after, Horizon::ONE_PLY),
            threat: material_search::threat(after.board(), Horizon::ONE_CHECK),
            after,
        }
    }
}

/// What the move between two positions seems to gain, in pawns; `MATE` for a mate.
pub fn gain(before: &Position, after: &Position, horizon: Horizon) -> i32 {
    let lead = -material_search::forced_lead(after.board(), horizon);
    if lead.abs() == MATE { lead } else { lead - material_lead(before.board()) }
}

pub struct SolutionStep<'a> {
    pub puzzle: &'a Puzzle,
    /// From 0.
    pub number: usize,
    /// The right move first.
    pub candidates: Vec<Candidate>,
    /// The solver's pieces and pawns that can be taken with profit.
    pub en_prise: BitBoard,
    /// What the opponent threatens to win, in pawns.
    pub danger: i32,
    pub best_after_captures: i32,
    pub best_after_reply: i32,
}

impl<'a> SolutionStep<'a> {
    pub fn all(puzzle: &'a Puzzle) -> Vec<Self> {
        (0..puzzle.length()).map(|number| Self::new(puzzle, number)).collect()
    }

    fn new(puzzle: &'a Puzzle, number: usize) -> Self {
        let Ply { before, mv: right, after, .. } = puzzle.solver_move(number);
        let is_wrong = |&mv: &Move| {
            let is_also_right = after.is_checkmate() && before.after(mv).is_checkmate();
            mv != right && !is_also_right && mv.promotion.is_none_or(|piece| piece == Piece::Queen)
        };
        let moves = std::iter::once(right).chain(before.legal_moves().into_iter().filter(is_wrong));
        let candidates: Vec<_> = moves.map(|mv| Candidate::new(before, mv)).collect();
        let best = |gain: fn(&Candidate) -> i32| candidates.iter().map(gain).max().unwrap_or(0);
        Self {
            puzzle,
            number,
            en_prise: en_prise(before, puzzle.solver()),
            danger: material_search::threat(before.board(), Horizon::ONE_CHECK),
            best_after_captures: best(|candidate| candidate.after_captures),
            best_after_reply: best(|candidate| candidate.after_reply),
            candidates,
        }
    }

    pub fn board(&self) -> &'a Board {
        self.ply().before.board()
    }

    /// The right move.
    pub fn ply(&self) -> Ply<'a> {
        self.puzzle.solver_move(self.number)
    }

    pub fn right(&self) -> &Candidate {
        &self.candidates[0]
    }

    pub fn wrong_moves(&self) -> &[Candidate] {
        &self.candidates[1..]
    }

    /// The opponent's move that led here.
    pub fn last_move(&self) -> Ply<'a> {
        self.puzzle.opponent_move(self.number)
    }

    /// The solver's move before this one.
    pub fn previous(&self) -> Option<Ply<'a>> {
        self.number.checked_sub(1).map(|step| self.puzzle.solver_move(step))
    }

    /// The reply to the right move, and the solver's move after that.
    pub fn continuation(&self) -> Option<(Ply<'a>, Ply<'a>)> {
        let next = self.number + 1;
        if next == self.puzzle.length() {
            return None;
        }
        Some((self.puzzle.opponent_move(next), self.puzzle.solver_move(next)))
    }

    pub fn move_contexts(&self) -> impl Iterator<Item = MoveContext<'_>> {
        self.candidates.iter().map(|candidate| MoveContext {
            step: self,
            candidate,
            ply: Ply { mv: candidate.mv, after: &candidate.after, ..self.ply() },
        })
    }
}

/// A candidate move with its step, as the move features need it.
pub struct MoveContext<'a> {
    pub step: &'a SolutionStep<'a>,
    pub candidate: &'a Candidate,
    pub ply: Ply<'a>,
}

/// The pawns and pieces of `color` that can be taken with profit.
pub fn en_prise(position: &Position, color: Color) -> BitBoard {
    exchange::en_prise(position, position.board().colors(color))
}

/// In pawns; 0 for none.
pub fn value_of(piece: Option<Piece>) -> i32 {
    piece.map_or(0, value)
}
