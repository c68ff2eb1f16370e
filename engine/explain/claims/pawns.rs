//! What a move does to the pawns of both sides.

use lucena::exchange::exchange_value;
use lucena::{BitBoard, Board, Color, Move, Piece, Square};

use super::Feature::{self, *};
use super::feature::{Change, Owner, Weakness};
use crate::eval::geometry::{
    CENTER_4, CENTRAL_FILES, ahead, beside, file_pair, files_of, forward, pawn_attacks, rank_of, ranks,
};
use crate::explain::board::{
    backward_pawns, is_ending, minors, outposts, passed_pawns, pawn_reach, pawns, safe_moves,
};

pub fn propose(change: &Change, out: &mut Vec<Feature>) {
    if !has_choice_of_recapture(change) {
        new_passers(change, out);
        weaknesses(change, out);
    }
    if change.piece() == Some(Piece::Pawn) {
        pawn_move(change, out);
    } else if change.piece_stays() {
        piece_and_passer(change, out);
    }
}

/// Whether a piece could take back as well as a pawn, so that the pawns need not change as they do in the line.
fn has_choice_of_recapture(change: &Change) -> bool {
    let (moved, to) = (&change.line.positions()[1], change.mv().to);
    let Some(&reply) = change.line.moves().get(1).filter(|_| change.plies > 1) else { return false };
    let is_pawn = |mv: Move| moved.board().pieces(Piece::Pawn).has(mv.from);
    let is_as_good = |mv: Move| exchange_value(moved, mv) >= exchange_value(moved, reply);
    is_pawn(reply) && moved.legal_moves().into_iter().any(|mv| mv.to == to && !is_pawn(mv) && is_as_good(mv))
}

/// The enemy pawn that a pawn, pushed to this square, would attack and that cannot just step past it.
pub fn break_target(board: &Board, side: Color, to: Square) -> Option<Square> {
    let is_blocked = forward(side, pawns(board, side));
    let targets = pawn_attacks(side, to.bitboard()) & pawns(board, !side);
    (targets & (is_blocked | CENTER_4)).next_square()
}

fn new_passers(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    for side in [us, !us] {
        let (old, new) = (passed_pawns(before, side), passed_pawns(after, side));
        let lasting = (new - files_of(old)) & files_of(passed_pawns(change.later().board(), side));
        let was_passed = side == us && old.has(mv.from);
        if let Some(pawn) = lasting.next_square().filter(|_| new.len() > old.len() && !was_passed) {
            out.push(if side == us { MakesPasser(pawn) } else { GivesPasser(pawn) });
        }
    }
}

fn weak_pawns(board: &Board, side: Color, weakness: Weakness) -> BitBoard {
    let own = pawns(board, side);
    match weakness {
        Weakness::Doubled => own & files_of(own & ahead(side, own)),
        // Among a few pawns it is no news, and a passed pawn is no weakness.
        Weakness::Isolated if own.len() < 4 => BitBoard::EMPTY,
        Weakness::Isolated => own - beside(files_of(own)) - passed_pawns(board, side),
        Weakness::Backward => backward_pawns(board, side),
    }
}

fn weaknesses(change: &Change, out: &mut Vec<Feature>) {
    let (us, [before, after]) = (change.mover(), change.boards());
    for (side, owner) in [(!us, Owner::Enemy), (us, Owner::Mover)] {
        let found =
            [Weakness::Doubled, Weakness::Isolated, Weakness::Backward].into_iter().find_map(|weakness| {
                let [old, new, later] =
                    [before, after, change.later().board()].map(|it| weak_pawns(it, side, weakness));
                let pawns = (new - files_of(old)) & files_of(later);
                if new.len() > old.len() && !pawns.is_empty() {
                    Some(Weakens { owner, weakness, pawns })
                } else {
                    None
                }
            });
        out.extend(found);
    }
}

fn pawn_move(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [before, after]) = (change.mv(), change.mover(), change.boards());
    if mv.from.file() != mv.to.file() || mv.promotion.is_some() {
        return;
    }
    let survives = !passed_pawns(change.later().board(), us).is_disjoint(mv.to.file().bitboard());
    if passed_pawns(before, us).has(mv.from) && survives && (is_ending(after) || rank_of(us, mv.to) >= 5) {
        out.push(PushesPasser);
    }
    if let Some(target) = break_target(before, us, mv.to) {
        out.push(Break(target));
    } else if CENTER_4.has(mv.to) && !CENTER_4.has(mv.from) && change.piece_stays() && !is_ending(after) {
        out.push(CentrePawn);
    }
    if change.piece_stays() && !is_ending(after) {
        let denied = pawn_attacks(us, mv.to.bitboard()) & ranks(us, 4, 4);
        let kept_out = |piece| {
            Some(KeepsOut { piece, square: (safe_moves(change.before(), piece) & denied).next_square()? })
        };
        out.extend(minors(after, !us).into_iter().find_map(kept_out));
        if rank_of(us, mv.to) >= 4 && file_pair(mv.to.file()) < 3 {
            out.push(GainsSpace);
        }
    }
    // A hole matters where an enemy minor piece can step into it.
    let holes = outposts(after, !us) & pawn_reach(before, us) & ranks(us, 3, 4) & CENTRAL_FILES;
    let is_usable = |&hole: &Square| !change.after().attackers(hole, !us).is_disjoint(minors(after, !us));
    out.extend((holes - after.occupied()).into_iter().find(is_usable).map(LeavesHole));
}

fn piece_and_passer(change: &Change, out: &mut Vec<Feature>) {
    let (mv, us, [_, after]) = (change.mv(), change.mover(), change.boards());
    let blocked = forward(us, mv.to.bitboard()) & passed_pawns(after, !us) & ranks(!us, 4, 7);
    out.extend(blocked.next_square().map(BlocksPasser));
    if change.piece() == Some(Piece::Rook) && mv.from.file() != mv.to.file() && is_ending(after) {
        for side in Color::ALL {
            let seen = change.after().attacks_from(mv.to) & ahead(side, mv.to.bitboard());
            out.extend((seen & passed_pawns(after, side)).next_square().map(RookBehindPasser));
        }
    }
}
