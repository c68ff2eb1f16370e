//! What is known of a move without a search, and outweighs one: the books, and endings whose result is known.

use lucena::book::TextBook;
use lucena::measures::pieces;
use lucena::{Color, Move, Piece, Position};

use super::judgement::{EvalSwing, Judgement};
use crate::analysis::Idea;

/// In centipawns. A known win that the search scores lower may hang a piece, or end in a draw by rule.
const MIN_KNOWN_WIN_SCORE: i32 = 300;
/// Against a king and pawns alone, this score is a forced win, though the mate is too far off to see.
const MIN_SCORE_AGAINST_PAWNS: i32 = 600;

#[derive(Clone, Copy)]
pub struct Theory {
    /// Whether the engine's book, which may be the user's, plays the move.
    pub is_in_book: bool,
    /// The worst judgement that a book excuses.
    excused: Option<Judgement>,
    /// The scores from which the position before the move is a known loss, and the one after it a known win.
    lost_from: Option<i32>,
    won_from: Option<i32>,
}

impl Theory {
    /// From the positions before and after a move, each with the ideas that hold in it.
    pub fn of(mv: Move, is_in_book: bool, before: (&Position, &[Idea]), after: (&Position, &[Idea])) -> Self {
        let shipped = TextBook::shipped().moves(before.0).into_iter().find(|entry| entry.mv == mv);
        let excused = match shipped {
            Some(entry) if entry.weight > 0 => Some(Judgement::Blunder),
            // Users want to know of a blunder in their repertoire.
            _ if is_in_book => Some(Judgement::Mistake),
            // The shipped book names gambits that it does not play, and bad moves that it answers.
            Some(_) => Some(Judgement::Inaccuracy),
            None => None,
        };
        let mover = before.0.side_to_move();
        Self {
            is_in_book,
            excused,
            lost_from: winning_score(before, !mover),
            won_from: winning_score(after, mover),
        }
    }

    /// Whether the move changes nothing but the length of a win.
    pub fn keeps_result(self, swing: EvalSwing) -> bool {
        self.won_from.is_some_and(|score| swing.after >= score)
            || self.lost_from.is_some_and(|score| -swing.before >= score)
    }

    /// Whether the move is no error, though the scores make it one.
    pub fn excuses(self, swing: EvalSwing) -> bool {
        self.keeps_result(swing) || (self.excused.is_some() && swing.judgement() <= self.excused)
    }
}

/// The score from which `side` is known to win, in an ending that has one.
fn winning_score((position, ideas): (&Position, &[Idea]), side: Color) -> Option<i32> {
    let board = position.board();
    let (defenders, majors) = (board.colors(!side), board.pieces(Piece::Rook) | board.pieces(Piece::Queen));
    if (defenders.len() == 1 && !majors.is_empty()) || ideas.iter().any(|idea| idea.winner() == Some(side)) {
        Some(MIN_KNOWN_WIN_SCORE)
    } else if pieces(board).is_disjoint(defenders) {
        Some(MIN_SCORE_AGAINST_PAWNS)
    } else {
        None
    }
}
