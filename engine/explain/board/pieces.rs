//! What the knights, bishops, rooks and queens can do, and what can be done to them.

use cozy_chess::{
    get_between_rays, get_bishop_moves, get_bishop_rays, get_knight_moves, get_rook_moves, get_rook_rays,
};
use lucena::exchange::{cheapest_capture, exchange_value, is_en_prise};
use lucena::measures::value;
use lucena::{BitBoard, Board, Color, File, Move, Piece, Position, Square};

use super::{those, turn_of};
use crate::eval::geometry::{CENTER_4, CENTRAL_FILES, ahead, pieces_of, rank_of, ranks, same_color};

pub fn minors(board: &Board, side: Color) -> BitBoard {
    board.colors(side) & (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop))
}

pub fn has_bishop_pair(board: &Board, side: Color) -> bool {
    let (bishops, dark) = (board.colored_pieces(side, Piece::Bishop), same_color(Square::A1));
    !bishops.is_disjoint(dark) && !bishops.is_subset(dark)
}

/// A knight or bishop on its starting square. One between a castled king and the centre has come back there.
pub fn is_at_home(board: &Board, side: Color, square: Square) -> bool {
    let is_home = matches!(
        (board.piece_on(square), square.file()),
        (Some(Piece::Knight), File::B | File::G) | (Some(Piece::Bishop), File::C | File::F)
    );
    let king = board.king(side).file();
    let has_returned = if square.file() > File::E { king > File::F } else { king < File::D };
    is_home && rank_of(side, square) == 1 && !has_returned
}

/// Whether a side has two more minor pieces at home than the other.
pub fn lags(board: &Board, side: Color) -> bool {
    let at_home = |side| those(minors(board, side), |square| is_at_home(board, side, square)).len();
    at_home(side) >= at_home(!side) + 2
}

/// Whether the side's pawns stand mostly on the bishop's colour, and a central one shuts it in.
pub fn is_hemmed_in(board: &Board, side: Color, bishop: Square) -> bool {
    let (own, color) = (board.colored_pieces(side, Piece::Pawn), same_color(bishop));
    let central = own & color & CENTRAL_FILES & ranks(side, 3, 6);
    let view = get_bishop_moves(bishop, board.pieces(Piece::Pawn)) & ahead(side, bishop.rank().bitboard());
    rank_of(side, bishop) <= 3
        && central.len() >= 2
        && (own & color).len() > (own - color).len().max(2)
        && !view.is_disjoint(central)
        && (view - own).len() <= 3
}

/// Whether the piece can be taken at a profit, by a capture that allows no mate and loses no more elsewhere.
pub fn is_in_danger(position: &Position, square: Square) -> bool {
    let Some(owner) = position.board().color_on(square) else { return false };
    let Some(before) = turn_of(position, !owner) else { return false };
    let Some(capture) = cheapest_capture(&before, square) else { return false };
    let (gain, after) = (exchange_value(&before, capture), before.after(capture));
    let refutes = |reply: Move| {
        reply.to != square
            && after.captured_by(reply).is_some()
            && exchange_value(&after, reply) >= gain
            && !is_en_prise(&before, reply.to)
    };
    gain > 0 && after.mate_in_one().is_none() && !after.legal_moves().into_iter().any(refutes)
}

/// Whether an attack on `target` must be answered: it is the king, is worth more than the attacker, or is undefended.
pub fn is_worth_attacking(position: &Position, attacker: Square, target: Square) -> bool {
    let Some(((side, piece), (_, victim))) = position.piece_on(attacker).zip(position.piece_on(target))
    else {
        return false;
    };
    victim == Piece::King
        || (piece != Piece::King && value(victim) > value(piece))
        || position.attackers(target, !side).is_empty()
}

/// The pieces that a safe piece forks, the king included. Pawns do not count.
pub fn fork_targets(position: &Position, square: Square) -> BitBoard {
    let Some(side) = position.board().color_on(square) else { return BitBoard::EMPTY };
    let attacked = position.attacks_from(square) & position.board().colors(!side);
    let targets =
        those(attacked - position.board().pieces(Piece::Pawn), |it| is_worth_attacking(position, square, it));
    if targets.len() >= 2 && !is_en_prise(position, square) { targets } else { BitBoard::EMPTY }
}

/// The piece that the one on `pinner` pins, and the king or queen behind it.
pub fn pin_by(position: &Position, pinner: Square) -> Option<(Square, Square)> {
    let (board, (side, piece)) = (position.board(), position.piece_on(pinner)?);
    let rays = match piece {
        Piece::Bishop => get_bishop_rays(pinner),
        Piece::Rook => get_rook_rays(pinner),
        _ => return None,
    };
    let valuable = board.colors(!side) & (board.pieces(Piece::King) | board.pieces(Piece::Queen));
    (rays & valuable).into_iter().find_map(|behind| {
        let between = get_between_rays(pinner, behind) & board.occupied();
        let pinned = between.next_square().filter(|_| between.len() == 1)?;
        let takes_pinner = position.attacks_from(pinned).has(pinner);
        if pieces_of(board, !side).has(pinned) && !takes_pinner { Some((pinned, behind)) } else { None }
    })
}

/// Whether a piece could stand on a square, by a count of who attacks it.
fn is_safe(position: &Position, side: Color, piece: Piece, from: Square, square: Square) -> bool {
    let attackers = position.attackers(square, !side);
    let is_defended = !(position.attackers(square, side) - from.bitboard()).is_empty();
    let is_cheaper =
        |attacker| position.board().piece_on(attacker).is_some_and(|it| value(it) < value(piece));
    attackers.is_empty() || (is_defended && !attackers.into_iter().any(is_cheaper))
}

/// The empty squares to which the piece on `home` could move safely, if it stood on `from`.
fn safe_steps(position: &Position, home: Square, from: Square) -> BitBoard {
    let Some((side, piece)) = position.piece_on(home) else { return BitBoard::EMPTY };
    let occupied = position.board().occupied() - home.bitboard();
    let steps = match piece {
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::Pawn | Piece::King => BitBoard::EMPTY,
    };
    (steps - occupied).into_iter().filter(|&to| is_safe(position, side, piece, home, to)).collect()
}

pub fn safe_moves(position: &Position, square: Square) -> BitBoard {
    safe_steps(position, square, square)
}

/// Whether a piece deep in the enemy's camp has no safe way back, in any number of moves.
pub fn is_shut_in(position: &Position, square: Square) -> bool {
    const MAX_ROOM: u32 = 3;
    let Some((side, _)) = position.piece_on(square) else { return false };
    let mut room = square.bitboard();
    while room.len() <= MAX_ROOM && room.is_subset(ranks(side, 5, 8)) {
        let more = room.into_iter().fold(room, |all, from| all | safe_steps(position, square, from));
        if more == room {
            return true;
        }
        room = more;
    }
    false
}

/// The squares that the side's pieces can go to, piece by piece.
pub fn piece_moves(position: &Position, side: Color) -> i32 {
    let moves = |square| (position.attacks_from(square) - position.board().colors(side)).len() as i32;
    pieces_of(position.board(), side).into_iter().map(moves).sum()
}

pub fn center_attacks(position: &Position, side: Color) -> i32 {
    let king = position.board().king(side).bitboard();
    CENTER_4.into_iter().map(|square| (position.attackers(square, side) - king).len() as i32).sum()
}
