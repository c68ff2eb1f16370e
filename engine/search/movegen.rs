//! Staged legal move generation: noisy moves, then quiet ones. cozy-chess's generator has no stages, and recomputes
//! the attacked squares that the search already has.

use cozy_chess::{get_between_rays, get_king_moves, get_knight_moves, get_line_rays, get_pawn_attacks};
use lucena::{BitBoard, Board, Piece, Rank, Square};

use super::moves::{LAST_RANKS, PackedMove, en_passant_square};
use crate::eval::geometry::{any, forward, pawn_attacks, ranks, several, step_forward};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

/// Receives generated moves. It is a trait rather than a closure, so that every call is inlined.
pub trait MoveSink {
    fn add(&mut self, piece: Piece, mv: PackedMove);
}

/// Where a piece other than the king may move: in check, the squares that block or capture the checker.
#[inline(always)]
fn check_mask(board: &Board, king: Square) -> BitBoard {
    match board.checkers().next_square() {
        None => BitBoard::FULL,
        Some(_) if several(board.checkers()) => BitBoard::EMPTY,
        Some(checker) => get_between_rays(king, checker) | checker.bitboard(),
    }
}

/// Where the piece on `from` may move without exposing its king.
#[inline(always)]
fn pin_mask(board: &Board, king: Square, from: Square) -> BitBoard {
    if board.pinned().has(from) { get_line_rays(king, from) } else { BitBoard::FULL }
}

#[inline(always)]
fn piece_moves(board: &Board, king: Square, targets: BitBoard, moves: &mut impl MoveSink) {
    let (own, occupied) = (board.colors(board.side_to_move()), board.occupied());
    let queens = board.pieces(Piece::Queen);
    let kind = |from, plain| if queens.has(from) { Piece::Queen } else { plain };
    for from in (own & board.pieces(Piece::Knight)) - board.pinned() {
        for to in get_knight_moves(from) & targets {
            moves.add(Piece::Knight, PackedMove::new(from, to));
        }
    }
    for from in own & (board.pieces(Piece::Bishop) | queens) {
        for to in bishop_attacks(from, occupied) & targets & pin_mask(board, king, from) {
            moves.add(kind(from, Piece::Bishop), PackedMove::new(from, to));
        }
    }
    for from in own & (board.pieces(Piece::Rook) | queens) {
        for to in rook_attacks(from, occupied) & targets & pin_mask(board, king, from) {
            moves.add(kind(from, Piece::Rook), PackedMove::new(from, to));
        }
    }
}

/// Captures and promotions.
#[inline(always)]
pub fn noisy(board: &Board, moves: &mut impl MoveSink) {
    let us = board.side_to_move();
    let (king, enemies, pawns) = (board.king(us), board.colors(!us), board.colored_pieces(us, Piece::Pawn));
    let allowed = check_mask(board, king);
    piece_moves(board, king, enemies & allowed, moves);

    for from in pawns & (pawn_attacks(!us, enemies) | ranks(us, 7, 7)) {
        let promotion = (step_forward(us, from).bitboard() & LAST_RANKS) - board.occupied();
        for to in ((get_pawn_attacks(from, us) & enemies) | promotion) & allowed & pin_mask(board, king, from)
        {
            let promotions = if LAST_RANKS.has(to) { &Piece::ALL[1..5] } else { &Piece::ALL[..1] };
            for &piece in promotions {
                moves.add(Piece::Pawn, PackedMove::new(from, to).promoting_to(piece));
            }
        }
    }
    for to in en_passant_square(board) {
        for from in get_pawn_attacks(to, !us) & pawns {
            add_if_legal(board, Piece::Pawn, PackedMove::new(from, to), moves);
        }
    }
    for to in get_king_moves(king) & enemies {
        add_if_legal(board, Piece::King, PackedMove::new(king, to), moves);
    }
}

/// All other moves. `attacked` is what the opponent attacks, x-raying our king.
#[inline(always)]
pub fn quiet(board: &Board, attacked: BitBoard, moves: &mut impl MoveSink) {
    let (us, empty) = (board.side_to_move(), !board.occupied());
    let king = board.king(us);
    let allowed = check_mask(board, king);
    piece_moves(board, king, empty & allowed, moves);

    let pawns = board.colored_pieces(us, Piece::Pawn) - (board.pinned() - king.file().bitboard());
    let one_step = (forward(us, pawns) & empty) - LAST_RANKS;
    for to in one_step & allowed {
        moves.add(Piece::Pawn, PackedMove::new(step_forward(!us, to), to));
    }
    for to in forward(us, one_step & ranks(us, 3, 3)) & empty & allowed {
        moves.add(Piece::Pawn, PackedMove::new(step_forward(!us, step_forward(!us, to)), to));
    }

    let rights = board.castle_rights(us);
    let mut king_targets = (get_king_moves(king) & empty) - attacked;
    for file in [rights.short, rights.long].into_iter().flatten() {
        let rook = Square::new(file, Rank::First.relative_to(us));
        if !any(get_between_rays(king, rook) - empty) && board.is_legal(PackedMove::new(king, rook).unpack())
        {
            king_targets |= rook.bitboard();
        }
    }
    for to in king_targets {
        moves.add(Piece::King, PackedMove::new(king, to));
    }
}

#[inline(always)]
fn add_if_legal(board: &Board, piece: Piece, mv: PackedMove, moves: &mut impl MoveSink) {
    if is_legal(board, mv) {
        moves.add(piece, mv);
    }
}

/// As `Board::is_legal`, whose tables for sliders are seldom in the cache.
#[inline(always)]
pub fn is_legal(board: &Board, mv: PackedMove) -> bool {
    let (us, from, to) = (board.side_to_move(), mv.from(), mv.to());
    let (own, king, pieces) = (board.colors(us), board.king(us), |piece| board.pieces(piece));
    if !(own - pieces(Piece::Pawn)).has(from) || own.has(to) || mv.promotes() {
        return board.is_legal(mv.unpack());
    }
    let attackers = piece_attackers(board, to, board.occupied() - from.bitboard());
    let is_safe = if from == king {
        (attackers | (get_pawn_attacks(to, us) & pieces(Piece::Pawn))).is_subset(own)
    } else {
        (check_mask(board, king) & pin_mask(board, king, from)).has(to)
    };
    attackers.has(from) & is_safe
}

/// Both sides' pieces and kings that attack a square.
#[inline(always)]
fn piece_attackers(board: &Board, square: Square, occupied: BitBoard) -> BitBoard {
    let [_, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece));
    (get_knight_moves(square) & knights)
        | (bishop_attacks(square, occupied) & (bishops | queens))
        | (rook_attacks(square, occupied) & (rooks | queens))
        | (get_king_moves(square) & kings)
}
