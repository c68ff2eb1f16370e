//! What the opponent attacks, which tells good quiet moves from bad before they are searched.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};
use lucena::{BitBoard, Board, Piece};

use super::moves::Packed;
use crate::eval::geometry::{any, pawn_attacks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    /// Every square that the opponent attacks.
    pub all: BitBoard,
    /// For a minor piece, a rook and a queen, the squares that a lesser man attacks.
    by_lesser: [BitBoard; 3],
}

impl Threats {
    #[inline]
    pub fn of(board: &Board) -> Self {
        let (them, occupied) = (!board.side_to_move(), board.occupied());
        let men = |piece| board.colored_pieces(them, piece).into_iter();
        let diagonal = |all, square| all | get_bishop_moves(square, occupied);
        let straight = |all, square| all | get_rook_moves(square, occupied);
        let by_pawns = pawn_attacks(them, board.colored_pieces(them, Piece::Pawn));
        let by_knights = men(Piece::Knight).fold(by_pawns, |all, square| all | get_knight_moves(square));
        let by_minors = men(Piece::Bishop).fold(by_knights, diagonal);
        let by_rooks = men(Piece::Rook).fold(by_minors, straight);
        let by_queens =
            men(Piece::Queen).fold(by_rooks, |all, square| straight(diagonal(all, square), square));
        Self { all: by_queens | get_king_moves(board.king(them)), by_lesser: [by_pawns, by_minors, by_rooks] }
    }

    /// The squares on which a lesser man would attack this one.
    #[inline(always)]
    pub fn against(&self, piece: Piece) -> BitBoard {
        match piece {
            Piece::Knight | Piece::Bishop => self.by_lesser[0],
            Piece::Rook => self.by_lesser[1],
            Piece::Queen => self.by_lesser[2],
            Piece::Pawn | Piece::King => BitBoard::EMPTY,
        }
    }

    /// Whether a piece of the side to move is attacked by a lesser man.
    #[inline(always)]
    pub fn win_material(&self, board: &Board) -> bool {
        let attacked = |piece| board.pieces(piece) & self.against(piece);
        let pieces = attacked(Piece::Knight)
            | attacked(Piece::Bishop)
            | attacked(Piece::Rook)
            | attacked(Piece::Queen);
        any(pieces & board.colors(board.side_to_move()))
    }

    /// From 0 to 3: whether the move leaves an attacked square, and whether it enters one.
    #[inline(always)]
    pub fn exposure(&self, mv: Packed) -> usize {
        2 * usize::from(self.all.has(mv.from())) + usize::from(self.all.has(mv.to()))
    }
}
