//! Static bonuses and penalties for ordering quiet moves: escapes, hanging a piece, checks and threats.

use cozy_chess::{get_king_moves, get_knight_moves, get_pawn_attacks};
use lucena::{BitBoard, Board, Piece};

use super::moves::{Candidate, PackedMove};
use super::params::{escape_bonus, ordering, unsafe_penalty};
use super::threats::Threats;
use crate::eval::geometry::{any, knight_attacks, pawn_attacks, ranks};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

/// A set of squares for each piece type.
type ByPiece = [BitBoard; Piece::NUM];

/// For the side to move.
pub struct QuietBonuses {
    /// The pieces and pawns that are en prise: attacked, and either undefended or worth more than the attacker.
    en_prise: BitBoard,
    /// Where a piece would be en prise.
    unsafe_squares: ByPiece,
    /// Where it would be safe, and put an enemy piece en prise.
    threatening: ByPiece,
    checking: ByPiece,
    /// Where a pawn would be safe and near promotion.
    advanced_squares: BitBoard,
    /// Added to every move: a penalty while a piece is en prise.
    base: i32,
}

impl QuietBonuses {
    #[inline(always)]
    pub fn of(board: &Board, threats: &Threats) -> Self {
        let (once, twice) = defended_squares(board);
        // A piece defends the square that it moves to, so that square needs a second defender.
        let (undefended, underdefended) = (threats.all - once, threats.all - twice);
        let unsafe_for = |piece| underdefended | threats.against(piece);
        let unsafe_squares = [
            undefended,
            unsafe_for(Piece::Knight),
            unsafe_for(Piece::Bishop),
            unsafe_for(Piece::Rook),
            threats.all,
            BitBoard::EMPTY,
        ];
        let own = board.colors(board.side_to_move()) - board.pieces(Piece::King);
        let en_prise = (own & undefended) | threats.attacked_by_lesser(board);
        let threatening = threatening_squares(board, threats);
        Self {
            en_prise,
            unsafe_squares,
            threatening: std::array::from_fn(|kind| threatening[kind] - unsafe_squares[kind]),
            checking: checking_squares(board),
            advanced_squares: ranks(board.side_to_move(), 6, 7) - undefended,
            base: -ordering::piece_in_danger() * i32::from(any(en_prise - board.pieces(Piece::Pawn))),
        }
    }

    #[inline(always)]
    pub fn checks(&self, piece: Piece, mv: PackedMove) -> bool {
        self.checking[piece as usize].has(mv.to())
    }

    /// In history units.
    #[inline(always)]
    pub fn score(&self, piece: Piece, mv: PackedMove) -> i32 {
        let (kind, lands_on) = (piece as usize, |squares: BitBoard| i32::from(squares.has(mv.to())));
        self.base + escape_bonus(kind) * i32::from(self.en_prise.has(mv.from()))
            - unsafe_penalty(kind) * lands_on(self.unsafe_squares[kind])
            + ordering::threat() * lands_on(self.threatening[kind])
            + ordering::check() * lands_on(self.checking[kind])
            + if piece == Piece::Pawn { ordering::far_pawn() * lands_on(self.advanced_squares) } else { 0 }
    }
}

/// The squares that the side to move defends, and those that it defends with a pawn or twice.
#[inline(always)]
fn defended_squares(board: &Board) -> (BitBoard, BitBoard) {
    let (us, occupied) = (board.side_to_move(), board.occupied());
    let pieces = |piece| board.colored_pieces(us, piece);
    let by_pawns = pawn_attacks(us, pieces(Piece::Pawn));
    let (mut once, mut twice) = (by_pawns, by_pawns);
    let mut add = |squares: BitBoard| (once, twice) = (once | squares, twice | (once & squares));
    add(get_king_moves(board.king(us)));
    for knight in pieces(Piece::Knight) {
        add(get_knight_moves(knight));
    }
    for slider in pieces(Piece::Bishop) | pieces(Piece::Queen) {
        add(bishop_attacks(slider, occupied));
    }
    for slider in pieces(Piece::Rook) | pieces(Piece::Queen) {
        add(rook_attacks(slider, occupied));
    }
    (once, twice)
}

/// Where each piece type would attack a more valuable piece, or an undefended one that cannot capture it first.
#[inline(always)]
fn threatening_squares(board: &Board, threats: &Threats) -> ByPiece {
    let (them, occupied) = (!board.side_to_move(), board.occupied());
    let pieces = |piece| board.colored_pieces(them, piece);
    let targets = board.colors(them) - pieces(Piece::King);
    let (loose, rooks, queens) = (targets - threats.all, pieces(Piece::Rook), pieces(Piece::Queen));
    let [mut diagonals, mut lines, mut for_bishops, mut for_rooks] = [BitBoard::EMPTY; 4];
    for target in loose - pieces(Piece::Bishop) - queens {
        diagonals |= bishop_attacks(target, occupied);
    }
    for target in loose - rooks - queens {
        lines |= rook_attacks(target, occupied);
    }
    for target in rooks | queens {
        for_bishops |= bishop_attacks(target, occupied);
    }
    for target in queens {
        for_rooks |= rook_attacks(target, occupied);
    }
    [
        pawn_attacks(them, targets - pieces(Piece::Pawn)),
        knight_attacks((loose - pieces(Piece::Knight)) | rooks | queens),
        diagonals | for_bishops,
        lines | for_rooks,
        diagonals | lines,
        BitBoard::EMPTY,
    ]
}

/// Whether the moved piece attacks the enemy king. Discovered checks do not count.
#[inline(always)]
pub fn checks_directly(board: &Board, candidate: Candidate) -> bool {
    checking_squares(board)[usize::from(candidate.kind)].has(candidate.mv.to())
}

/// Where each piece type would give check.
#[inline(always)]
fn checking_squares(board: &Board) -> ByPiece {
    let them = !board.side_to_move();
    let king = board.king(them);
    let (diagonals, lines) = (bishop_attacks(king, board.occupied()), rook_attacks(king, board.occupied()));
    let (pawns, knights) = (get_pawn_attacks(king, them), get_knight_moves(king));
    [pawns, knights, diagonals, lines, diagonals | lines, BitBoard::EMPTY]
}
