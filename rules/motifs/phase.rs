//! The phase of the game, and the kinds of ending.

use cozy_chess::get_king_moves;

use super::{Combination, material};
use crate::{BitBoard, Board, Color, Piece, Position, Rank, Square};

const MOST_PIECES_IN_AN_ENDGAME: u32 = 6;
const FEWEST_PIECES_IN_AN_OPENING: u32 = 11;
/// With fewer men on its home rank, a side has finished developing.
const FEWEST_MEN_AT_HOME: u32 = 4;
const MOST_ENGAGEMENT_IN_AN_OPENING: u32 = 56;
const LAST_MOVE_OF_AN_OPENING: u32 = 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        let pieces = material::pieces(board).len();
        let at_home = |color| (board.colors(color) & Rank::First.relative_to(color).bitboard()).len();
        if pieces <= MOST_PIECES_IN_AN_ENDGAME {
            Self::Endgame
        } else if pieces >= FEWEST_PIECES_IN_AN_OPENING
            && position.fullmove_number() <= LAST_MOVE_OF_AN_OPENING
            && Color::ALL.into_iter().all(|color| at_home(color) >= FEWEST_MEN_AT_HOME)
            && engagement(board) <= MOST_ENGAGEMENT_IN_AN_OPENING
        {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }
}

/// How far the armies have come out and met.
fn engagement(board: &Board) -> u32 {
    let of_side = |color: Color| -> u32 {
        let of_man = |square: Square| {
            square.rank().relative_to(color) as u32 + (get_king_moves(square) & board.colors(!color)).len()
        };
        board.colors(color).into_iter().map(of_man).sum()
    };
    of_side(Color::White) + of_side(Color::Black)
}

/// Whether, before and after the first move, the only pieces are of these kinds, and each kind is there.
pub fn is_ending_of(line: &Combination, kinds: &[Piece]) -> bool {
    let first = line.blow(0);
    [first.before.board(), first.after.board()].into_iter().all(|board| {
        let allowed = kinds.iter().fold(BitBoard::EMPTY, |all, &kind| all | board.pieces(kind));
        material::pieces(board) == allowed && kinds.iter().all(|&kind| !board.pieces(kind).is_empty())
    })
}
