//! What the themes share: each side's men and the squares that they attack, found once.

use cozy_chess::{get_between_rays, get_bishop_rays, get_king_moves, get_rook_rays};
use lucena::{BitBoard, Board, Color, Piece, Square};

use super::geometry::*;
use crate::weights::{Slot, Term};

/// The four kinds of piece, each with its row in a table of pieces. Written out, not looped, so that the
/// kind is known when compiling.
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

/// The squares that a side's men attack.
#[derive(Clone, Copy)]
pub struct Attacks {
    by_kind: [BitBoard; Piece::NUM],
    pub once: BitBoard,
    pub twice: BitBoard,
}

impl Attacks {
    #[inline(always)]
    pub fn add(&mut self, piece: Piece, squares: BitBoard) {
        self.by_kind[piece as usize] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    pub fn by(&self, piece: Piece) -> BitBoard {
        self.by_kind[piece as usize]
    }
}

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
    /// The pawns with any man right in front of them.
    pub blocked_pawns: BitBoard,
    /// Every square in front of a pawn, and the whole files that have one.
    pub before_pawns: BitBoard,
    pub pawn_files: BitBoard,
    pub attacks: Attacks,
}

static KING_ZONES: [BitBoard; Square::NUM] = {
    const fn inward(line: usize) -> usize {
        line + (line == 0) as usize - (line == 7) as usize
    }
    let mut zones = [BitBoard::EMPTY; Square::NUM];
    let mut king = 0;
    while king < Square::NUM {
        zones[king] = BitBoard(0x07_07_07 << (inward(king / 8) * 8 + inward(king % 8) - 9));
        king += 1;
    }
    zones
};

impl Army {
    #[inline(always)]
    fn new(board: &Board, side: Color) -> Self {
        let (men, king) = (board.colors(side), board.king(side));
        let pawns = men & board.pieces(Piece::Pawn);
        let mut attacks = Attacks {
            by_kind: [BitBoard::EMPTY; Piece::NUM],
            once: BitBoard::EMPTY,
            twice: double_pawn_attacks(side, pawns),
        };
        attacks.add(Piece::Pawn, pawn_attacks(side, pawns));
        attacks.add(Piece::King, get_king_moves(king));
        Self {
            men,
            pawns,
            pieces: men - pawns - board.pieces(Piece::King),
            king,
            king_zone: KING_ZONES[king as usize],
            king_shields: BitBoard::EMPTY,
            blocked_pawns: pawns & forward(!side, board.occupied()),
            before_pawns: ahead(side, pawns),
            pawn_files: files_of(pawns),
            attacks,
        }
    }
}

/// The men that alone stand between `target` and one of the attacker's rooks, bishops or `queens`.
#[inline(always)]
pub fn shields(board: &Board, target: Square, attacker: Color, queens: BitBoard) -> BitBoard {
    let in_line = (get_bishop_rays(target) & (board.pieces(Piece::Bishop) | queens))
        | (get_rook_rays(target) & (board.pieces(Piece::Rook) | queens));
    let mut shields = BitBoard::EMPTY;
    for sniper in in_line & board.colors(attacker) {
        let between = get_between_rays(target, sniper) & board.occupied();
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
    /// What the piece on each square attacks, and its kind. Any other square reads as a pawn.
    pub attacks_from: [BitBoard; Square::NUM],
    pub kinds: [Piece; Square::NUM],
}

impl<'a> Survey<'a> {
    /// The attacks of pawns and kings are known at once; `pieces::activity` adds the rest.
    #[inline(always)]
    pub fn new(board: &'a Board) -> Self {
        let mut armies = [Army::new(board, Color::White), Army::new(board, Color::Black)];
        let (mover, queens) = (board.side_to_move(), board.pieces(Piece::Queen));
        armies[mover as usize].king_shields = board.pinned();
        armies[!mover as usize].king_shields = shields(board, armies[!mover as usize].king, mover, queens);
        Self {
            board,
            occupied: board.occupied(),
            passed: BitBoard::EMPTY,
            armies,
            attacks_from: [BitBoard::EMPTY; Square::NUM],
            kinds: [Piece::Pawn; Square::NUM],
        }
    }

    /// The side's own army, then the enemy's.
    #[inline(always)]
    pub fn facing(&self, side: Color) -> (&Army, &Army) {
        (&self.armies[side as usize], &self.armies[side as usize ^ 1])
    }

    #[inline(always)]
    pub fn men(&self, side: Color, piece: Piece) -> BitBoard {
        self.board.colored_pieces(side, piece)
    }

    /// What stands on a square, as an entry in a table of men.
    #[inline(always)]
    pub fn kind(&self, square: Square) -> i32 {
        self.kinds[square as usize] as i32
    }

    /// 1 if the side is to move, as an entry in a table.
    #[inline(always)]
    pub fn to_move(&self, side: Color) -> i32 {
        (self.board.side_to_move() == side).into()
    }
}

/// A square's entry in a board table: seen from the side's own end, with its king on the right half.
#[inline(always)]
pub fn board_slot(term: Term, side: Color, king: Square, square: Square) -> Slot {
    let mirror = 7 * ((!(king as usize) >> 2) & 1);
    Slot { term, index: square as usize ^ (mirror | (56 * (side as usize ^ 1))) }
}
