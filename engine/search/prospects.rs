//! What a player sees in a quiet move at a glance: it saves a man, loses one, checks or threatens.

use cozy_chess::{get_king_moves, get_knight_moves, get_pawn_attacks};
use lucena::{BitBoard, Board, Piece};

use super::moves::{Candidate, Packed};
use super::params::{escape_bonus, ordering, unsafe_penalty};
use super::threats::Threats;
use crate::eval::geometry::{any, knight_attacks, pawn_attacks, ranks};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

/// A set of squares for each kind of man.
type ByKind = [BitBoard; Piece::NUM];

/// Of the side to move.
pub struct Prospects {
    /// The men that are attacked, and either undefended or worth more than the attacker.
    in_danger: BitBoard,
    /// Where a man would be so.
    unsafe_squares: ByKind,
    /// Where it would safely put an enemy man in such danger.
    threatening: ByKind,
    checking: ByKind,
    /// Where a pawn would be safe and near promotion.
    far_squares: BitBoard,
    /// What every move starts from: less, while a piece has to be saved.
    base: i32,
}

impl Prospects {
    #[inline(always)]
    pub fn of(board: &Board, threats: &Threats) -> Self {
        let (once, twice) = defended_squares(board);
        // A piece defends every square that it can move to, which is no help once it stands there.
        let (undefended, lonely) = (threats.all - once, threats.all - twice);
        let unsafe_for = |piece| lonely | threats.against(piece);
        let unsafe_squares = [
            undefended,
            unsafe_for(Piece::Knight),
            unsafe_for(Piece::Bishop),
            unsafe_for(Piece::Rook),
            threats.all,
            BitBoard::EMPTY,
        ];
        let men = board.colors(board.side_to_move()) - board.pieces(Piece::King);
        let in_danger = (men & undefended) | threats.outvalued(board);
        let threatening = threatening_squares(board, threats);
        Self {
            in_danger,
            unsafe_squares,
            threatening: std::array::from_fn(|kind| threatening[kind] - unsafe_squares[kind]),
            checking: checking_squares(board),
            far_squares: ranks(board.side_to_move(), 6, 7) - undefended,
            base: -ordering::piece_in_danger() * i32::from(any(in_danger - board.pieces(Piece::Pawn))),
        }
    }

    #[inline(always)]
    pub fn checks(&self, piece: Piece, mv: Packed) -> bool {
        self.checking[piece as usize].has(mv.to())
    }

    /// In the unit of the histories.
    #[inline(always)]
    pub fn score(&self, piece: Piece, mv: Packed) -> i32 {
        let (kind, arrives) = (piece as usize, |squares: BitBoard| i32::from(squares.has(mv.to())));
        self.base + escape_bonus(kind) * i32::from(self.in_danger.has(mv.from()))
            - unsafe_penalty(kind) * arrives(self.unsafe_squares[kind])
            + ordering::threat() * arrives(self.threatening[kind])
            + ordering::check() * arrives(self.checking[kind])
            + if piece == Piece::Pawn { ordering::far_pawn() * arrives(self.far_squares) } else { 0 }
    }
}

/// Those that the side to move defends, and those that it defends with a pawn or twice.
#[inline(always)]
fn defended_squares(board: &Board) -> (BitBoard, BitBoard) {
    let (us, occupied) = (board.side_to_move(), board.occupied());
    let men = |piece| board.colored_pieces(us, piece);
    let by_pawns = pawn_attacks(us, men(Piece::Pawn));
    let (mut once, mut twice) = (by_pawns, by_pawns);
    let mut add = |squares: BitBoard| (once, twice) = (once | squares, twice | (once & squares));
    add(get_king_moves(board.king(us)));
    for knight in men(Piece::Knight) {
        add(get_knight_moves(knight));
    }
    for slider in men(Piece::Bishop) | men(Piece::Queen) {
        add(bishop_attacks(slider, occupied));
    }
    for slider in men(Piece::Rook) | men(Piece::Queen) {
        add(rook_attacks(slider, occupied));
    }
    (once, twice)
}

/// From where a man would attack one that is worth more, or is undefended and cannot take it first.
#[inline(always)]
fn threatening_squares(board: &Board, threats: &Threats) -> ByKind {
    let (them, occupied) = (!board.side_to_move(), board.occupied());
    let men = |piece| board.colored_pieces(them, piece);
    let targets = board.colors(them) - men(Piece::King);
    let (loose, rooks, queens) = (targets - threats.all, men(Piece::Rook), men(Piece::Queen));
    let [mut diagonals, mut lines, mut for_bishops, mut for_rooks] = [BitBoard::EMPTY; 4];
    for target in loose - men(Piece::Bishop) - queens {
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
        pawn_attacks(them, targets - men(Piece::Pawn)),
        knight_attacks((loose - men(Piece::Knight)) | rooks | queens),
        diagonals | for_bishops,
        lines | for_rooks,
        diagonals | lines,
        BitBoard::EMPTY,
    ]
}

/// Whether the man that moves attacks the enemy king from its new square.
#[inline(always)]
pub fn checks_directly(board: &Board, candidate: Candidate) -> bool {
    checking_squares(board)[usize::from(candidate.kind)].has(candidate.mv.to())
}

/// From where a man would attack the enemy king.
#[inline(always)]
fn checking_squares(board: &Board) -> ByKind {
    let them = !board.side_to_move();
    let king = board.king(them);
    let (diagonals, lines) = (bishop_attacks(king, board.occupied()), rook_attacks(king, board.occupied()));
    [
        get_pawn_attacks(king, them),
        get_knight_moves(king),
        diagonals,
        lines,
        diagonals | lines,
        BitBoard::EMPTY,
    ]
}
