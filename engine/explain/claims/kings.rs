//! What a move does to the kings: their safety while there are pieces to attack them, and their work in an ending.

use cozy_chess::get_king_moves;
use lucena::measures::distance;
use lucena::{BitBoard, Board, Color, Piece, Square};

use super::Feature::{self, *};
use super::feature::{Change, Owner};
use crate::eval::geometry::{CENTER_4, ahead, beside, file_pair, forward, pieces_of, rank_of, ranks};
use crate::explain::board::{can_attack_king, is_ending, is_pawn_ending, king_catches, passed_pawns, pawns};

pub fn propose(change: &Change, out: &mut Vec<Feature>) {
    let (us, [_, after]) = (change.mover(), change.boards());
    if change.before().is_castling(change.mv()) {
        return out.push(Castles);
    }
    if can_attack_king(after, !us) {
        own_safety(change, out);
    }
    if can_attack_king(after, us) {
        attack(change, out);
    }
    flight_square(change, out);
    if is_ending(after) && change.piece_stays() {
        ending(change, out);
    }
}

fn can_castle(board: &Board, side: Color) -> bool {
    let rights = board.castle_rights(side);
    rights.short.or(rights.long).is_some()
}

/// The pawns on the two ranks in front of a king.
fn cover(board: &Board, side: Color) -> BitBoard {
    let king = board.king(side).bitboard() & ranks(side, 1, 2);
    let next = forward(side, king | beside(king));
    pawns(board, side) & (next | forward(side, next))
}

/// The pawn that no longer covers a king on the wing.
fn cover_lost(change: &Change, side: Color) -> Option<Square> {
    let [before, after] = change.boards();
    let king = before.king(side);
    if after.king(side) != king || rank_of(side, king) > 2 || file_pair(king.file()) == 3 {
        return None;
    }
    let [old, new] = [before, after].map(|board| cover(board, side));
    let is_left_open = |pawn: &Square| new.is_disjoint(pawn.file().bitboard());
    (old - new).into_iter().filter(|pawn| file_pair(pawn.file()) < 3).find(is_left_open)
}

fn own_safety(change: &Change, out: &mut Vec<Feature>) {
    let (us, [before, after]) = (change.mover(), change.boards());
    if change.piece() == Some(Piece::King) && can_castle(before, us) && !can_castle(after, us) {
        out.push(LosesCastling);
    }
    if let Some(pawn) = cover_lost(change, us).filter(|&pawn| pawn == change.mv().from) {
        out.push(OpensKing { owner: Owner::Mover, pawn });
    }
}

fn attack(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    let (king, moved) = (before.king(!us), &change.line.positions()[1]);
    out.extend(cover_lost(change, !us).map(|pawn| OpensKing { owner: Owner::Enemy, pawn }));
    let must_walk =
        !is_ending(before) && moved.in_check() && moved.legal_moves().iter().all(|reply| reply.from == king);
    if let Some(reply) = change.line.moves().get(1).filter(|_| must_walk) {
        let loses_castling = can_castle(before, !us);
        if loses_castling || rank_of(!us, reply.to) > rank_of(!us, king).max(2) {
            out.push(DrivesKing { to: reply.to, loses_castling });
        }
    }
    if change.piece() == Some(Piece::Pawn) && change.plies == 1 && file_pair(king.file()) < 3 {
        let targets = moved.attacks_from(mv.to) & cover(before, !us);
        out.extend(targets.next_square().map(StormsCover));
    }
    if change.piece_stays() && pieces_of(after, us).has(mv.to) {
        let zone = get_king_moves(king) - pieces_of(after, !us);
        let aims = |square| change.after().attacks_from(square) & zone;
        let helpers =
            (pieces_of(after, us) - mv.to.bitboard()).into_iter().filter(|&it| !aims(it).is_empty());
        let is_new = aims(mv.to).len() > (change.before().attacks_from(mv.from) & zone).len();
        if is_new && helpers.count() > 0 {
            let shared = |&square: &Square| change.after().attackers(square, us).len() > 1;
            let targets: BitBoard = aims(mv.to).into_iter().filter(shared).take(2).collect();
            let targets =
                if targets.is_empty() { aims(mv.to).into_iter().take(2).collect() } else { targets };
            out.push(JoinsAttack(targets));
        }
    }
}

fn flight_square(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    let exits = get_king_moves(before.king(us)) & ranks(us, 2, 2);
    let majors = after.colors(!us) & (after.pieces(Piece::Rook) | after.pieces(Piece::Queen));
    let rooks_at_home = after.colored_pieces(us, Piece::Rook) & ranks(us, 1, 1);
    let was_shut_in = rank_of(us, before.king(us)) == 1 && exits.is_subset(pawns(before, us));
    let is_free = exits.has(mv.from) && change.after().attackers(mv.from, !us).is_empty();
    if was_shut_in && is_free && !majors.is_empty() && rooks_at_home.len() < 2 && !can_castle(before, us) {
        out.push(FlightSquare);
    }
}

fn ending(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    if change.piece() == Some(Piece::Rook) && cuts_off(after, us, mv.to) && !cuts_off(before, us, mv.from) {
        out.push(CutsOffKing);
    }
    if change.piece() != Some(Piece::King) {
        return;
    }
    if is_pawn_ending(after) {
        let is_caught_only_now =
            |&pawn: &Square| king_catches(after, !us, pawn) && !king_catches(before, !us, pawn);
        let passers = passed_pawns(after, !us);
        if passers.into_iter().all(|pawn| king_catches(after, !us, pawn)) {
            out.extend(passers.into_iter().find(is_caught_only_now).map(CatchesPawn));
        }
    }
    let from_centre = |square| CENTER_4.into_iter().map(|centre| distance(square, centre)).min();
    match pawn_that_king_takes(change) {
        Some(pawn) if distance(mv.to, pawn) < distance(mv.from, pawn) => out.push(KingHeadsFor(pawn)),
        _ if from_centre(mv.to) < from_centre(mv.from) => out.push(KingToCentre),
        _ if from_centre(mv.to) > from_centre(mv.from) && rank_of(us, mv.to) < rank_of(us, mv.from) => {
            out.push(KingRetreats);
        }
        _ => {}
    }
}

/// The first pawn that the mover's king takes in the line, if it stands there already.
fn pawn_that_king_takes(change: &Change) -> Option<Square> {
    let (us, targets) = (change.mover(), pawns(change.after().board(), !change.mover()));
    let own_moves = change.line.positions().iter().zip(change.line.moves()).step_by(2).skip(1).take(5);
    let mut king_moves = own_moves.filter(|(position, mv)| position.board().king(us) == mv.from);
    let (_, capture) = king_moves.find(|(position, mv)| position.captured_by(**mv) == Some(Piece::Pawn))?;
    if targets.has(capture.to) { Some(capture.to) } else { None }
}

/// Whether a rook holds a clear file between the enemy king and every pawn of its own side.
fn cuts_off(board: &Board, side: Color, rook: Square) -> bool {
    let beyond = |square: Square| (square.file() as i32 - rook.file() as i32).signum();
    let (own, king) = (pawns(board, side), board.king(!side));
    let line = ahead(Color::White, rook.bitboard()) | ahead(Color::Black, rook.bitboard());
    let is_apart = beyond(king) != 0 && own.into_iter().all(|pawn| beyond(pawn) == -beyond(king));
    is_apart && !passed_pawns(board, side).is_empty() && board.occupied().is_disjoint(line)
}
