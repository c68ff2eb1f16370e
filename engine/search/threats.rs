//! The squares that the opponent attacks, for move ordering and pruning.

use cozy_chess::get_king_moves;
use lucena::{BitBoard, Board, Piece};

use crate::cpu::multiversion;
use crate::eval::geometry::{knight_attacks, pawn_attacks};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

#[derive(Clone, Copy, Debug, Default)]
pub struct Threats {
    /// Every square that the opponent attacks, x-raying our king.
    pub all: BitBoard,
    /// For each piece type, the squares that a less valuable piece attacks.
    by_lesser: [BitBoard; Piece::NUM],
}

impl Threats {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        multiversion!(find_threats, || Self::find(board))
    }

    #[inline(always)]
    fn find(board: &Board) -> Self {
        let them = !board.side_to_move();
        let occupied = board.occupied() - board.colored_pieces(!them, Piece::King);
        let pieces = |piece| board.colored_pieces(them, piece);
        let by_pawns = pawn_attacks(them, pieces(Piece::Pawn));
        let mut all = by_pawns;
        all |= knight_attacks(pieces(Piece::Knight));
        pieces(Piece::Bishop).into_iter().for_each(|square| all |= bishop_attacks(square, occupied));
        let by_minors = all;
        pieces(Piece::Rook).into_iter().for_each(|square| all |= rook_attacks(square, occupied));
        let by_lesser = [BitBoard::EMPTY, by_pawns, by_pawns, by_minors, all, BitBoard::EMPTY];
        for square in pieces(Piece::Queen) {
            all |= bishop_attacks(square, occupied) | rook_attacks(square, occupied);
        }
        Self { all: all | get_king_moves(board.king(them)), by_lesser }
    }

    /// The squares on which a less valuable piece would attack this one.
    #[inline(always)]
    pub fn against(&self, piece: Piece) -> BitBoard {
        self.by_lesser[piece as usize]
    }

    /// The pieces of the side to move that a less valuable one attacks.
    #[inline(always)]
    pub fn attacked_by_lesser(&self, board: &Board) -> BitBoard {
        let attacked = |piece| board.pieces(piece) & self.against(piece);
        let minors = attacked(Piece::Knight) | attacked(Piece::Bishop);
        (minors | attacked(Piece::Rook) | attacked(Piece::Queen)) & board.colors(board.side_to_move())
    }
}
