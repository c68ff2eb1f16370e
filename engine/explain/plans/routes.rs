//! Routes: a knight, bishop or rook goes to a square where it has something that it lacked.

use lucena::exchange::is_en_prise;
use lucena::measures::distance;
use lucena::{BitBoard, Board, Color, Piece, Position, Square};

use super::candidate::Purpose::{self, *};
use super::candidate::{Aim, Candidate};
use super::journey::Journey;
use crate::eval::geometry::{
    CENTER_4, CENTRAL_FILES, ahead, beside, files_of, forward, pawn_attacks, rank_of, ranks,
};
use crate::explain::board::{
    backward_pawns, is_ending, is_king_central, king_attackers, needs_shelter, outposts, passed_pawns, pawns,
    pin_by,
};

pub fn propose(journey: &Journey) -> Vec<Candidate> {
    let max_steps = if journey.piece == Piece::Knight { 3 } else { 2 };
    (1..=journey.free_steps().min(max_steps)).filter_map(|steps| route(journey, steps)).collect()
}

fn route(journey: &Journey, steps: usize) -> Option<Candidate> {
    let (start, on_board) = (journey.line.start(), journey.on_board(steps)?);
    let (ply, is_long) = (journey.plies[steps - 1], steps > 1);
    let to = journey.line.moves()[ply].to;
    let is_detour = is_long && (to == journey.origin || start.attacks_from(journey.origin).has(to));
    let is_taken = journey.line.moves().get(ply + 1).is_some_and(|reply| reply.to == to);
    if is_detour || is_taken || on_board.in_check() || is_en_prise(&on_board, to) {
        return None;
    }
    // What the piece has at home, or on its way, is no reason to go further.
    let mut had = purposes(start, journey.origin, is_long);
    for (done, mv) in (1..steps).zip(journey.moves(steps)) {
        had.extend(purposes(&journey.on_board(done)?, mv.to, is_long));
    }
    let in_line = purposes(journey.after(steps), to, is_long);
    let is_gained = |new: &Purpose| in_line.contains(new) && !had.iter().any(|&old| covers(old, *new));
    let purpose = purposes(&on_board, to, is_long).into_iter().find(is_gained)?;
    // A rook needs one move to reach a file.
    if is_long && matches!(purpose, OpenFile | HalfOpenFile) {
        return None;
    }
    Some(journey.candidate(steps, Aim::Route(purpose)))
}

/// Whether a piece that has the first gains nothing by the second.
fn covers(had: Purpose, new: Purpose) -> bool {
    had == new || matches!((had, new), (OpenFile, HalfOpenFile) | (Outpost, EyesOutpost(_) | Centre))
}

/// What a piece has on its square, the most telling first. A manoeuvre of several moves is a plan for a lesser
/// purpose than a single move is.
fn purposes(position: &Position, square: Square, is_long: bool) -> Vec<Purpose> {
    let Some((side, piece)) = position.piece_on(square) else { return Vec::new() };
    let (board, attacks) = (position.board(), position.attacks_from(square));
    let mut found =
        if piece == Piece::Rook { of_rook(position, side, square) } else { of_minor(position, side, square) };
    let enemy_pawns = pawns(board, !side);
    let unguarded = enemy_pawns - pawn_attacks(!side, enemy_pawns);
    let fixed = if is_long { forward(side, pawns(board, side)) } else { BitBoard::EMPTY };
    found.extend((attacks & unguarded & (weak_pawns(board, !side) | fixed)).into_iter().map(Attacks));
    if !is_long {
        return found;
    }
    if piece == Piece::Knight {
        let is_near = distance(square, board.king(!side)) <= 3 && king_attackers(position, side).has(square);
        if is_near && needs_shelter(board, !side) && !is_king_central(board, !side) {
            found.push(NearKing);
        }
        if CENTER_4.has(square) {
            found.push(Centre);
        }
        found.extend(((attacks & outposts(board, side)) - board.occupied()).into_iter().map(EyesOutpost));
    }
    if piece != Piece::Rook {
        found.extend((attacks & enemy_pawns & CENTER_4).into_iter().map(Attacks));
    }
    found
}

fn of_minor(position: &Position, side: Color, square: Square) -> Vec<Purpose> {
    let (board, mut found) = (position.board(), Vec::new());
    let advanced =
        (passed_pawns(board, !side) | (isolated_pawns(board, !side) & CENTRAL_FILES)) & ranks(!side, 4, 7);
    found.extend((forward(side, square.bitboard()) & advanced).into_iter().map(Blockades));
    if outposts(board, side).has(square) {
        found.push(Outpost);
    }
    found.extend(pin_by(position, square).map(|(pinned, _)| Pins(pinned)));
    let sees_centre = (position.attacks_from(square) & CENTER_4).len() == 2;
    let (file, rank) = (square.file() as usize, square.rank() as usize);
    if board.pieces(Piece::Bishop).has(square) && (file == rank || file + rank == 7) && sees_centre {
        found.push(LongDiagonal);
    }
    found
}

fn of_rook(position: &Position, side: Color, square: Square) -> Vec<Purpose> {
    let (board, attacks, mut found) = (position.board(), position.attacks_from(square), Vec::new());
    found.extend((forward(side, square.bitboard()) & passed_pawns(board, !side)).into_iter().map(Blockades));
    for owner in [side, !side] {
        let passers = attacks & ahead(owner, square.bitboard()) & passed_pawns(board, owner);
        found.extend(
            passers.into_iter().filter(|&it| is_ending(board) || rank_of(owner, it) >= 5).map(BehindPasser),
        );
    }
    if rank_of(side, square) == 7 && !pawns(board, !side).is_disjoint(ranks(side, 7, 7)) {
        found.push(SeventhRank);
    }
    // With few pawns left, most files are open.
    let file = square.file().bitboard();
    if pawns(board, side).is_disjoint(file)
        && board.pieces(Piece::Pawn).len() >= 8
        && rank_of(side, square) <= 4
    {
        if !(attacks & file).is_disjoint(board.colored_pieces(side, Piece::Rook)) {
            found.push(DoublesRooks);
        }
        found.push(if pawns(board, !side).is_disjoint(file) { OpenFile } else { HalfOpenFile });
    }
    found
}

fn isolated_pawns(board: &Board, side: Color) -> BitBoard {
    pawns(board, side) - beside(files_of(pawns(board, side)))
}

fn weak_pawns(board: &Board, side: Color) -> BitBoard {
    isolated_pawns(board, side) | backward_pawns(board, side)
}
