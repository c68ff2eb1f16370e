//! What the themes share: each side's men and the squares that they attack, found once.

use cozy_chess::{get_between_rays, get_bishop_rays, get_king_moves, get_rook_rays};
use lucena::{BitBoard, Board, Color, Piece, Square};

use super::both_sides;
use super::geometry::*;
use crate::weights::{Slot, Term};

/// The four kinds of piece, each with its row in a table of pieces. Written out like `both_sides`.
macro_rules! each_piece {
    (($piece:ident, $row:ident) => $step:block) => {
        each_piece!(($piece, $row) in [Knight, Bishop, Rook, Queen] => $step)
    };
    (($piece:ident, $row:ident) in [$($kind:ident),*] => $step:block) => {
        $({
            let ($piece, $row) = (Piece::$kind, Piece::$kind as i32 - 1);
            $step
        })*
    };
}
pub(super) use each_piece;

pub struct Army {
    pub men: BitBoard,
    pub pawns: BitBoard,
    /// Knights, bishops, rooks and queens.
    pub pieces: BitBoard,
    pub king: Square,
    /// The nine squares around the king, shifted inward at the edge.
    pub king_zone: BitBoard,
    /// Men of either side that alone stand between this king and an enemy line piece.
    pub king_shields: BitBoard,
    attacks_by: [BitBoard; Piece::NUM],
    pub attacks: BitBoard,
    pub attacks_twice: BitBoard,
}

impl Army {
    #[inline(always)]
    fn new(board: &Board, side: Color) -> Self {
        let (men, king) = (board.colors(side), board.king(side));
        let pawns = men & board.pieces(Piece::Pawn);
        let inward = (king.rank() as usize).clamp(1, 6) * 8 + (king.file() as usize).clamp(1, 6);
        let queens = board.pieces(Piece::Queen);
        let mut army = Self {
            men,
            pawns,
            pieces: men - pawns - king.bitboard(),
            king,
            king_zone: BitBoard(0x07_07_07 << (inward - 9)),
            king_shields: shields(board, king, !side, queens),
            attacks_by: [BitBoard::EMPTY; Piece::NUM],
            attacks: BitBoard::EMPTY,
            attacks_twice: double_pawn_attacks(side, pawns),
        };
        army.add_attacks(Piece::Pawn, pawn_attacks(side, pawns));
        army.add_attacks(Piece::King, get_king_moves(king));
        army
    }

    #[inline(always)]
    pub fn add_attacks(&mut self, piece: Piece, squares: BitBoard) {
        self.attacks_by[piece as usize] |= squares;
        self.attacks_twice |= self.attacks & squares;
        self.attacks |= squares;
    }

    #[inline(always)]
    pub fn attacks_by(&self, piece: Piece) -> BitBoard {
        self.attacks_by[piece as usize]
    }
}

/// The men that alone stand between `target` and one of the attacker's rooks, bishops or `queens`.
#[inline(always)]
pub fn shields(board: &Board, target: Square, attacker: Color, queens: BitBoard) -> BitBoard {
    let in_line = (get_bishop_rays(target) & (board.pieces(Piece::Bishop) | queens))
        | (get_rook_rays(target) & (board.pieces(Piece::Rook) | queens));
    let mut shields = BitBoard::EMPTY;
    for sniper in in_line & board.colors(attacker) {
        let between = get_between_rays(sniper, target) & board.occupied();
        shields |= only_if(!several(between), between);
    }
    shields
}

pub struct Survey<'a> {
    pub board: &'a Board,
    pub occupied: BitBoard,
    /// The passed pawns of both sides.
    pub passed: BitBoard,
    pub armies: [Army; 2],
    /// What the piece on each square attacks.
    pub attacks_from: [BitBoard; Square::NUM],
}

impl<'a> Survey<'a> {
    /// The attacks of pawns and kings are known at once; `pieces::activity` adds the rest.
    #[inline(always)]
    pub fn new(board: &'a Board, passed: BitBoard) -> Self {
        let armies = both_sides!(side => Army::new(board, side));
        Self {
            board,
            occupied: board.occupied(),
            passed,
            armies,
            attacks_from: [BitBoard::EMPTY; Square::NUM],
        }
    }

    /// The side's own army, then the enemy's.
    #[inline(always)]
    pub fn facing(&self, side: Color) -> (&Army, &Army) {
        (&self.armies[side as usize], &self.armies[!side as usize])
    }

    #[inline(always)]
    pub fn men(&self, side: Color, piece: Piece) -> BitBoard {
        self.board.colored_pieces(side, piece)
    }

    /// How many more of a kind the side has than the enemy.
    #[inline(always)]
    pub fn lead(&self, side: Color, piece: Piece) -> i32 {
        count(self.men(side, piece)) - count(self.men(!side, piece))
    }

    /// The side's pawns that stand head to head with an enemy pawn.
    #[inline(always)]
    pub fn locked_pawns(&self, side: Color) -> BitBoard {
        let (us, them) = self.facing(side);
        us.pawns & forward(!side, them.pawns)
    }

    /// The side's pawns with any man right in front of them.
    #[inline(always)]
    pub fn blocked_pawns(&self, side: Color) -> BitBoard {
        self.facing(side).0.pawns & forward(!side, self.occupied)
    }
}

/// A square's entry in a board table: seen from the side's own end, with its king on the right half.
#[inline(always)]
pub fn board_slot(term: Term, side: Color, king: Square, square: Square) -> Slot {
    let mirror = if (king.file() as usize) < 4 { 7 } else { 0 };
    Slot { term, index: square.relative_to(!side) as usize ^ mirror }
}
