//! What all evaluation functions share: each side's pieces and attack maps, computed once.

use cozy_chess::{get_between_rays, get_bishop_rays, get_king_moves, get_rook_rays};
use lucena::{BitBoard, Board, Color, Piece, Square};

use super::geometry::*;
use crate::weights::{Slot, Term};

/// Runs a block for knight, bishop, rook and queen, each with its row in a table of pieces. It is unrolled, so
/// that the piece type is a constant.
macro_rules! each_piece {
    (($piece:ident, $row:ident) => $body:block) => {
        each_piece!(($piece, $row) in [Knight, Bishop, Rook, Queen] => $body)
    };
    (($piece:ident, $row:ident) in [$($kind:ident),*] => $body:block) => {
        $({
            let ($piece, $row) = (Piece::$kind, Piece::$kind as i32 - 1);
            $body
        })*
    };
}
pub(super) use each_piece;

/// A side's attack maps: by piece type, at least once, and at least twice.
#[derive(Clone, Copy)]
pub struct Attacks {
    by_piece: [BitBoard; Piece::NUM],
    pub once: BitBoard,
    pub twice: BitBoard,
}

impl Attacks {
    #[inline(always)]
    pub fn add(&mut self, piece: Piece, squares: BitBoard) {
        self.by_piece[piece as usize] |= squares;
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    pub fn by(&self, piece: Piece) -> BitBoard {
        self.by_piece[piece as usize]
    }
}

pub struct SideInfo {
    pub all: BitBoard,
    pub pawns: BitBoard,
    /// Knights, bishops, rooks and queens.
    pub pieces: BitBoard,
    pub king: Square,
    /// The nine squares around the king, shifted inward at the edge.
    pub king_zone: BitBoard,
    /// Pieces and pawns of either colour that alone stand between this king and an enemy slider.
    pub king_blockers: BitBoard,
    /// The pawns with anything directly in front of them.
    pub blocked_pawns: BitBoard,
    pub pawn_front_spans: BitBoard,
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

impl SideInfo {
    #[inline(always)]
    fn new(board: &Board, side: Color) -> Self {
        let (all, king) = (board.colors(side), board.king(side));
        let pawns = all & board.pieces(Piece::Pawn);
        let mut attacks = Attacks {
            by_piece: [BitBoard::EMPTY; Piece::NUM],
            once: BitBoard::EMPTY,
            twice: double_pawn_attacks(side, pawns),
        };
        attacks.add(Piece::Pawn, pawn_attacks(side, pawns));
        attacks.add(Piece::King, get_king_moves(king));
        Self {
            all,
            pawns,
            pieces: all - pawns - board.pieces(Piece::King),
            king,
            king_zone: KING_ZONES[king as usize],
            king_blockers: BitBoard::EMPTY,
            blocked_pawns: pawns & forward(!side, board.occupied()),
            pawn_front_spans: ahead(side, pawns),
            pawn_files: files_of(pawns),
            attacks,
        }
    }
}

/// The pieces and pawns that alone stand between `target` and one of the attacker's rooks, bishops or `queens`.
#[inline(always)]
pub fn slider_blockers(board: &Board, target: Square, attacker: Color, queens: BitBoard) -> BitBoard {
    let snipers = (get_bishop_rays(target) & (board.pieces(Piece::Bishop) | queens))
        | (get_rook_rays(target) & (board.pieces(Piece::Rook) | queens));
    let mut blockers = BitBoard::EMPTY;
    for sniper in snipers & board.colors(attacker) {
        let between = get_between_rays(target, sniper) & board.occupied();
        blockers |= only_if(!several(between), between);
    }
    blockers
}

pub struct EvalInfo<'a> {
    pub board: &'a Board,
    pub occupied: BitBoard,
    /// The passed pawns of both sides.
    pub passed: BitBoard,
    pub sides: [SideInfo; 2],
    /// The attacks and type of the knight, bishop, rook or queen on each square. Any other reads as a pawn.
    pub attacks_from: [BitBoard; Square::NUM],
    pub piece_on: [Piece; Square::NUM],
}

impl<'a> EvalInfo<'a> {
    /// The attacks of pawns and kings are known at once; `pieces::activity` adds the rest.
    #[inline(always)]
    pub fn new(board: &'a Board) -> Self {
        let mut sides = [SideInfo::new(board, Color::White), SideInfo::new(board, Color::Black)];
        let (mover, queens) = (board.side_to_move(), board.pieces(Piece::Queen));
        sides[mover as usize].king_blockers = board.pinned();
        sides[!mover as usize].king_blockers =
            slider_blockers(board, sides[!mover as usize].king, mover, queens);
        Self {
            board,
            occupied: board.occupied(),
            passed: BitBoard::EMPTY,
            sides,
            attacks_from: [BitBoard::EMPTY; Square::NUM],
            piece_on: [Piece::Pawn; Square::NUM],
        }
    }

    #[inline(always)]
    pub fn us_and_them(&self, side: Color) -> (&SideInfo, &SideInfo) {
        (&self.sides[side as usize], &self.sides[side as usize ^ 1])
    }

    #[inline(always)]
    pub fn pieces(&self, side: Color, piece: Piece) -> BitBoard {
        self.board.colored_pieces(side, piece)
    }

    /// The squares that the side's knights, bishops, rooks and queens cannot move to safely.
    #[inline(always)]
    pub fn unsafe_squares(&self, side: Color) -> [BitBoard; 4] {
        let (us, them) = self.us_and_them(side);
        let for_minors = them.attacks.by(Piece::Pawn) | (them.attacks.once - us.attacks.twice);
        let for_rooks = for_minors | them.attacks.by(Piece::Knight) | them.attacks.by(Piece::Bishop);
        [for_minors, for_minors, for_rooks, for_rooks | them.attacks.by(Piece::Rook)]
    }

    /// The piece type on a square, as a table index.
    #[inline(always)]
    pub fn piece_index(&self, square: Square) -> i32 {
        self.piece_on[square as usize] as i32
    }

    /// 1 if the side is to move, as a table index.
    #[inline(always)]
    pub fn to_move(&self, side: Color) -> i32 {
        (self.board.side_to_move() == side).into()
    }
}

/// A square's slot in a piece-square table: relative to the side, and mirrored so that its king is on the right.
#[inline(always)]
pub fn psqt_slot(term: Term, side: Color, king: Square, square: Square) -> Slot {
    let mirror = 7 * ((!(king as usize) >> 2) & 1);
    Slot { term, index: square as usize ^ (mirror | (56 * (side as usize ^ 1))) }
}
