//! Material: piece values, imbalances and drawish material. It depends only on piece counts, so it is cached.

use lucena::{BitBoard, Board, Color, Piece};

use super::endings::can_force_mate;
use super::geometry::*;
use super::sink::Sink;
use crate::weights::Term::*;

const PIECES: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// The side's pawns that an enemy pawn blocks.
#[inline(always)]
fn locked_pawns(board: &Board, side: Color) -> BitBoard {
    board.colored_pieces(side, Piece::Pawn) & forward(!side, board.colored_pieces(!side, Piece::Pawn))
}

/// The material key: everything that this file's terms depend on. It is never zero.
#[inline(always)]
pub fn key(board: &Board) -> u64 {
    let mut key = 16 + u64::from(locked_pawns(board, Color::White).len());
    for side in Color::ALL {
        let pieces = |piece| board.colored_pieces(side, piece);
        let dark_bishops = pieces(Piece::Bishop) & BitBoard::DARK_SQUARES;
        for kind in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
            key = 16 * key + u64::from(pieces(kind).len());
        }
        key = 16 * key + u64::from(dark_bishops.len());
    }
    key
}

/// How many more of a piece type the side has than the enemy.
#[inline(always)]
fn lead(board: &Board, side: Color, piece: Piece) -> i32 {
    count(board.colored_pieces(side, piece)) - count(board.colored_pieces(!side, piece))
}

/// The side's lead in pieces, with a minor piece as 3, a rook as 5 and a queen as 9.
#[inline(always)]
pub fn piece_lead(board: &Board, side: Color) -> i32 {
    let lead = |piece| lead(board, side, piece);
    3 * (lead(Piece::Knight) + lead(Piece::Bishop)) + 5 * lead(Piece::Rook) + 9 * lead(Piece::Queen)
}

/// The same with the pawns, each as 1.
fn material_lead(board: &Board, side: Color) -> i32 {
    piece_lead(board, side) + lead(board, side, Piece::Pawn)
}

pub fn balance(board: &Board, sink: &mut impl Sink) {
    for side in Color::ALL {
        piece_values(board, side, sink);
        imbalance(board, side, sink);
        attacking_force(board, side, sink);
        drawishness(board, side, sink);
    }
}

fn piece_values(board: &Board, side: Color, sink: &mut impl Sink) {
    let pawns = board.colored_pieces(side, Piece::Pawn);
    let enemy_pawns = count(board.colored_pieces(!side, Piece::Pawn));
    sink.each(side, PieceValue.at(Piece::Pawn as i32), pawns);
    sink.add(side, PawnCount.at(count(pawns)), 1, pawns);
    for (row, piece) in (0..).zip(PIECES) {
        let pieces = board.colored_pieces(side, piece);
        sink.each(side, PieceValue.at(piece as i32), pieces);
        sink.each(side, PieceWithPawns.cell(row, count(pawns)), pieces);
        sink.each(side, PieceAgainstPawns.cell(row, enemy_pawns), pieces);
        sink.each(side, PieceWhenClosed.cell(row, count(locked_pawns(board, side))), pieces);
        sink.when(side, SecondPiece.at(row), several(pieces), pieces);
    }
    let bishops = board.colored_pieces(side, Piece::Bishop);
    let pair = any(bishops & BitBoard::DARK_SQUARES) & any(bishops & BitBoard::LIGHT_SQUARES);
    sink.when(side, BishopPair, pair, bishops);
}

fn imbalance(board: &Board, side: Color, sink: &mut impl Sink) {
    let lead = |piece| lead(board, side, piece);
    let minors = lead(Piece::Knight) + lead(Piece::Bishop);
    let (rooks, queens, pawns) = (lead(Piece::Rook), lead(Piece::Queen), lead(Piece::Pawn));
    sink.when(side, PieceForPawns.at(-pawns), piece_lead(board, side) >= 3 && pawns < 0, BitBoard::EMPTY);
    if queens > 0 {
        sink.add(side, QueenImbalance.cell(rooks, minors), 1, BitBoard::EMPTY);
    } else if queens == 0 && (rooks, minors) > (0, 0) {
        sink.add(side, Imbalance.cell(rooks, minors), 1, BitBoard::EMPTY);
    } else if (queens, rooks, minors) == (0, 0, 0) && pawns > 0 {
        sink.add(side, PawnLead.cell(pieces_of(board, side).is_empty().into(), pawns), 1, BitBoard::EMPTY);
    }
}

fn attacking_force(board: &Board, side: Color, sink: &mut impl Sink) {
    let has_no_queen = |side| board.colored_pieces(side, Piece::Queen).is_empty();
    sink.add(side, DangerBase, 1, BitBoard::EMPTY);
    sink.when(side, DangerNoQueen, has_no_queen(side), BitBoard::EMPTY);
    sink.when(side, DangerNoDefendingQueen, has_no_queen(!side), BitBoard::EMPTY);
    let extra_pieces = count(pieces_of(board, side)) - count(pieces_of(board, !side));
    sink.add(side, DangerExtraPieces.at(extra_pieces), 1, BitBoard::EMPTY);
    sink.add(side, DangerCompensation.at(material_lead(board, side)), 1, BitBoard::EMPTY);
    sink.when(side, DangerOppositeBishops, has_opposite_bishops(board), board.pieces(Piece::Bishop));
}

/// Scales the side's advantage down if its material is hard to win with.
fn drawishness(board: &Board, side: Color, sink: &mut impl Sink) {
    let (pawns, pieces) = (board.colored_pieces(side, Piece::Pawn), pieces_of(board, side));
    let (all_pieces, bishops) = (pieces | pieces_of(board, !side), board.pieces(Piece::Bishop));
    let (extra_pawns, locked) = (lead(board, side, Piece::Pawn), locked_pawns(board, side));
    sink.add(side, DrawPawns.at(count(pawns)), 1, pawns);
    sink.when(side, DrawSmallLead.cell(material_lead(board, side), count(pawns)), any(pawns), pawns);
    let has_only_pawns_to_win_with = piece_lead(board, side) <= 0 && (1..=4).contains(&count(pawns));
    sink.when(side, DrawNoExtraPiece.at(count(pawns)), has_only_pawns_to_win_with, pawns);
    sink.add(side, DrawLockedPawns.at(count(locked)), 1, locked);
    sink.when(side, DrawPawnEnding, !any(all_pieces), BitBoard::EMPTY);

    if has_opposite_bishops(board) {
        sink.add(side, DrawOppositeBishops.cell((all_pieces != bishops).into(), extra_pawns), 1, bishops);
    } else if count(all_pieces) == 2 && count(pieces) == 1 {
        for (row, piece) in (0..).zip(PIECES) {
            let is_same_piece = all_pieces == board.pieces(piece);
            sink.when(side, DrawLikePieces.cell(row, extra_pawns), is_same_piece, all_pieces);
        }
    }
    sink.when(side, DrawNoPawns.at(piece_lead(board, side)), !any(pawns), pieces);
    sink.when(side, DrawCannotMate, !any(pawns) && !can_force_mate(board, side), pieces);
    sink.when(side, DrawLastPawn.at(piece_lead(board, side)), count(pawns) == 1, pawns);
}

fn has_opposite_bishops(board: &Board) -> bool {
    let bishops = board.pieces(Piece::Bishop);
    count(bishops) == 2
        && count(bishops & board.colors(Color::White)) == 1
        && count(bishops & BitBoard::DARK_SQUARES) == 1
}
