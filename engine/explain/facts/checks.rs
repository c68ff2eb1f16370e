//! What the board itself says. A term counts roughly, to be fast, so a sentence is checked against these.

use cozy_chess::{get_bishop_moves, get_king_moves};
use lucena::exchange::{cheapest_capture, exchange_value, is_en_prise};
use lucena::measures::value;
use lucena::{BitBoard, Board, Color, File, Move, Piece, Position, Square};

use crate::eval::geometry::{
    CENTER_4, CENTRAL_FILES, ahead, distance, files, knight_attacks, pawn_attacks, pieces_of, rank_of, ranks,
    same_color,
};

/// In an ending, neither side's pieces are worth more than two rooks and a minor piece.
const MAX_ENDING_FORCE: i32 = 13;

pub fn those(squares: BitBoard, holds: impl Fn(Square) -> bool) -> BitBoard {
    squares.into_iter().filter(|&square| holds(square)).collect()
}

fn force(board: &Board, side: Color) -> i32 {
    pieces_of(board, side).into_iter().filter_map(|square| board.piece_on(square)).map(value).sum()
}

pub fn is_ending(board: &Board) -> bool {
    Color::ALL.into_iter().all(|side| force(board, side) <= MAX_ENDING_FORCE)
}

/// Whether the enemy has enough pieces for the side's king to need shelter.
pub fn needs_shelter(board: &Board, side: Color) -> bool {
    !board.colored_pieces(!side, Piece::Queen).is_empty() && force(board, !side) > MAX_ENDING_FORCE
}

pub fn can_attack_king(board: &Board, side: Color) -> bool {
    force(board, side) > MAX_ENDING_FORCE || !board.colored_pieces(side, Piece::Queen).is_empty()
}

pub fn has_bishop_pair(board: &Board, side: Color) -> bool {
    let (bishops, dark) = (board.colored_pieces(side, Piece::Bishop), same_color(Square::A1));
    !bishops.is_disjoint(dark) && !bishops.is_subset(dark)
}

/// The position with this side to move. `None` if the other side is in check, and so cannot pass.
fn turn_of(position: &Position, side: Color) -> Option<Position> {
    if position.side_to_move() == side { Some(position.clone()) } else { position.after_null_move() }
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

/// The side's checks that do not give the piece away, each with the position after it.
pub fn safe_checks(position: &Position, side: Color) -> Vec<(Move, Position)> {
    let Some(before) = turn_of(position, side) else { return Vec::new() };
    let moves = before.legal_moves().into_iter().map(|mv| (mv, before.after(mv)));
    moves.filter(|(mv, after)| after.in_check() && exchange_value(&before, *mv) >= 0).collect()
}

/// Whether the piece is safe, and attacks two that matter: the king, or pieces worth more or undefended.
pub fn forks(position: &Position, square: Square) -> bool {
    let Some((side, piece)) = position.piece_on(square) else { return false };
    let board = position.board();
    let matters = |target: Square| match board.piece_on(target) {
        Some(Piece::King) => true,
        Some(Piece::Pawn) | None => false,
        Some(victim) => {
            (piece != Piece::King && value(victim) > value(piece))
                || position.attackers(target, !side).is_empty()
        }
    };
    those(position.attacks_from(square) & board.colors(!side), matters).len() >= 2
        && !is_en_prise(position, square)
}

/// The side's pieces that attack the enemy king or a square beside it.
pub fn king_attackers(position: &Position, side: Color) -> BitBoard {
    let king = position.board().king(!side);
    let zone = get_king_moves(king) | king.bitboard();
    those(pieces_of(position.board(), side), |square| !position.attacks_from(square).is_disjoint(zone))
}

/// Whether the king has the right to castle, and nothing stands between it and that rook.
fn is_ready_to_castle(board: &Board, side: Color) -> bool {
    let (king, rights) = (board.king(side), board.castle_rights(side));
    [rights.short, rights.long].into_iter().flatten().any(|file| {
        cozy_chess::get_between_rays(king, Square::new(file, king.rank())).is_disjoint(board.occupied())
    })
}

pub fn is_king_central(board: &Board, side: Color) -> bool {
    (files(File::D, File::E) & ranks(side, 1, 2)).has(board.king(side))
}

/// Whether a central king is a matter for remark: it cannot castle at once, while the other king has left the
/// centre, or is about to and a centre file is opening.
pub fn is_king_left_behind(board: &Board, side: Color) -> bool {
    let pawns = board.colored_pieces(side, Piece::Pawn);
    let is_opening = [File::D, File::E].iter().any(|file| pawns.is_disjoint(file.bitboard()));
    let has_left = !files(File::D, File::F).has(board.king(!side));
    !is_ready_to_castle(board, side) && (has_left || (is_opening && is_ready_to_castle(board, !side)))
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

/// Of a side's holes, two at most where an enemy knight stands, or can go with a pawn's support.
pub fn usable_holes(board: &Board, side: Color, holes: BitBoard) -> BitBoard {
    let knights = board.colored_pieces(!side, Piece::Knight);
    let supported = pawn_attacks(!side, board.colored_pieces(!side, Piece::Pawn));
    let in_reach = (knight_attacks(knights) & supported) - board.occupied();
    (holes & knights).into_iter().chain(holes & in_reach).take(2).collect()
}

/// Whether nothing stands before the pawn, and the enemy king is too far to catch it even with the move.
pub fn has_free_run(board: &Board, side: Color, pawn: Square) -> bool {
    let path = ahead(side, pawn.bitboard());
    let is_out_of_reach = |goal| distance(board.king(!side), goal) > path.len() as i32 + 1;
    path.is_disjoint(board.occupied()) && (path & ranks(side, 8, 8)).into_iter().all(is_out_of_reach)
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

/// How far the side's pawns on files c to f stand beyond its third rank.
pub fn space(position: &Position, side: Color) -> i32 {
    let pawns = position.board().colored_pieces(side, Piece::Pawn) & CENTRAL_FILES;
    pawns.into_iter().map(|pawn| (rank_of(side, pawn) - 3).max(0)).sum()
}
