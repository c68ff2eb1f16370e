//! What a solver has before them at one step of a puzzle: every legal move, and how each looks.

use lucena::{BitBoard, Board, Color, Move, Piece, Position};

use super::lookahead::{self, MATE, Sight};
use crate::tactics::material::{self, value};
use crate::tactics::puzzle::{Ply, Puzzle};

/// A legal move. Its figures are what it seems to gain, in pawns.
pub struct Candidate {
    pub mv: Move,
    pub after: Position,
    /// By the exchange on its own square.
    pub exchange: i32,
    /// Once all captures are played out.
    pub at_a_glance: i32,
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
            exchange: lookahead::exchange(position, mv),
            at_a_glance: gain(position, &after, Sight::GLANCE),
            after_reply: gain(position, &after, Sight::SHORT),
            threat: lookahead::threat(after.board(), Sight::CHECK),
            after,
        }
    }
}

/// What the move between two positions seems to gain, in pawns; `MATE` for a mate.
pub fn gain(before: &Position, after: &Position, sight: Sight) -> i32 {
    let outlook = -lookahead::outlook(after.board(), sight);
    if outlook.abs() == MATE {
        outlook
    } else {
        outlook - material::lead(before.board(), before.side_to_move())
    }
}

pub struct Step<'a> {
    pub puzzle: &'a Puzzle,
    /// From 0.
    pub number: usize,
    /// The right move first.
    pub candidates: Vec<Candidate>,
    /// The solver's men that can be taken with profit.
    pub endangered: BitBoard,
    /// What the opponent threatens to win, in pawns.
    pub danger: i32,
    pub best_at_a_glance: i32,
    pub best_after_reply: i32,
}

impl<'a> Step<'a> {
    pub fn all(puzzle: &'a Puzzle) -> Vec<Self> {
        (0..puzzle.length()).map(|number| Self::new(puzzle, number)).collect()
    }

    fn new(puzzle: &'a Puzzle, number: usize) -> Self {
        let Ply { before, mv: right, after } = puzzle.solver_move(number);
        let is_rival = |&mv: &Move| {
            let is_also_right = after.is_checkmate() && before.after(mv).is_checkmate();
            mv != right && !is_also_right && mv.promotion.is_none_or(|piece| piece == Piece::Queen)
        };
        let moves = std::iter::once(right).chain(before.legal_moves().into_iter().filter(is_rival));
        let candidates: Vec<_> = moves.map(|mv| Candidate::new(before, mv)).collect();
        let best = |gain: fn(&Candidate) -> i32| candidates.iter().map(gain).max().unwrap_or(0);
        Self {
            puzzle,
            number,
            endangered: endangered(before, puzzle.solver()),
            danger: lookahead::threat(before.board(), Sight::CHECK),
            best_at_a_glance: best(|candidate| candidate.at_a_glance),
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

    pub fn rivals(&self) -> &[Candidate] {
        &self.candidates[1..]
    }

    /// The opponent's move that led here.
    pub fn provocation(&self) -> Ply<'a> {
        self.puzzle.opponent_move(self.number)
    }

    /// The solver's move before this one.
    pub fn previous(&self) -> Option<Ply<'a>> {
        self.number.checked_sub(1).map(|step| self.puzzle.solver_move(step))
    }

    /// The reply to the right move, and the solver's move after that.
    pub fn sequel(&self) -> Option<(Ply<'a>, Ply<'a>)> {
        let next = self.number + 1;
        (next < self.puzzle.length())
            .then(|| (self.puzzle.opponent_move(next), self.puzzle.solver_move(next)))
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice<'_>> {
        self.candidates.iter().map(|candidate| Choice {
            step: self,
            candidate,
            ply: Ply { before: self.ply().before, mv: candidate.mv, after: &candidate.after },
        })
    }
}

/// A candidate in its setting.
pub struct Choice<'a> {
    pub step: &'a Step<'a>,
    pub candidate: &'a Candidate,
    pub ply: Ply<'a>,
}

/// The pawns and pieces of `color` that can be taken with profit.
pub fn endangered(position: &Position, color: Color) -> BitBoard {
    let men = position.board().colors(color) - position.board().pieces(Piece::King);
    men.into_iter().filter(|&square| material::is_en_prise(position, square)).collect()
}

/// In pawns; 0 for none.
pub fn worth(piece: Option<Piece>) -> i32 {
    piece.map_or(0, value)
}
