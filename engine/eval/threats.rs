//! Threats: attacked and hanging pieces, pawn pushes, and attacks on the queen.

use cozy_chess::get_knight_moves;
use lucena::{BitBoard, Color, Piece};

use super::geometry::*;
use super::info::{EvalInfo, SideInfo, each_piece};
use super::sink::Sink;
use super::sliders::{bishop_attacks, rook_attacks};
use crate::weights::Term::*;

/// The squares that `us` defends with a pawn, or twice where `them` does not attack twice.
#[inline(always)]
pub fn strongly_protected(us: &SideInfo, them: &SideInfo) -> BitBoard {
    us.attacks.by(Piece::Pawn) | (us.attacks.twice - them.attacks.twice)
}

#[inline(always)]
pub fn threats(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let to_move = info.to_move(side);
    sink.add(side, Tempo, to_move, BitBoard::EMPTY);
    let protected = strongly_protected(them, us);
    let targets = them.pawns | them.pieces;
    let safe = us.attacks.once | !them.attacks.once;

    let by_safe_pawns = pawn_attacks(side, us.pawns & safe);
    for victim in them.pieces & us.attacks.by(Piece::Pawn) {
        let row = 2 * to_move + i32::from(by_safe_pawns.has(victim));
        sink.once(side, ThreatByPawn.cell(row, info.piece_index(victim) - 1), victim);
    }
    for victim in (targets - protected) & us.attacks.once {
        let kind = info.piece_index(victim);
        each_piece!((piece, row) in [Knight, Bishop, Rook, Queen, King] => {
            let slot = ThreatOnWeak.cell(5 * to_move + row, kind);
            sink.when(side, slot, us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }
    let by_minors = us.attacks.by(Piece::Knight) | us.attacks.by(Piece::Bishop);
    for victim in them.pieces & protected & (by_minors | us.attacks.by(Piece::Rook)) {
        let column = info.piece_index(victim) - 1;
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            let slot = ThreatOnDefended.cell(row, column);
            sink.when(side, slot, us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }

    let hanging = (targets & us.attacks.once) - them.attacks.once;
    sink.each(side, Hanging.cell(to_move, 0), hanging & them.pawns);
    sink.each(side, Hanging.cell(to_move, 1), hanging & them.pieces);
    let defended_by_queen = (targets & us.attacks.once & them.attacks.by(Piece::Queen)) - them.attacks.twice;
    sink.each(!side, QueenTied, defended_by_queen);
    pawn_play(info, side, safe, sink);
    queen_threats(info, side, protected, sink);
}

#[inline(always)]
fn pawn_play(info: &EvalInfo, side: Color, safe: BitBoard, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let pushes = pawn_pushes(side, us.pawns, info.occupied);
    let safe_pushes = (pushes & safe & ranks(side, 3, 7)) - them.attacks.by(Piece::Pawn);
    let victims = pawn_attacks(side, safe_pushes) & (them.all - them.pawns);
    sink.each(side, PawnPushThreat.at(info.to_move(side)), victims);
    sink.each(side, PawnBreak, pushes & them.attacks.by(Piece::Pawn) & us.attacks.by(Piece::Pawn));
    sink.each(side, PawnLoose, us.pawns - us.attacks.once);
}

/// Moves that would attack the enemy queen, from squares that the enemy has not strongly `protected`.
#[inline(always)]
fn queen_threats(info: &EvalInfo, side: Color, protected: BitBoard, sink: &mut impl Sink) {
    let Some(queen) = info.pieces(!side, Piece::Queen).next_square() else { return };
    let (us, to_move) = (info.us_and_them(side).0, info.to_move(side));
    let usable = !(protected | us.pawns | us.king.bitboard());
    let supported = usable & us.attacks.twice;
    let by_knights = get_knight_moves(queen) & us.attacks.by(Piece::Knight) & usable;
    let by_bishops = bishop_attacks(queen, info.occupied) & us.attacks.by(Piece::Bishop) & supported;
    let by_rooks = rook_attacks(queen, info.occupied) & us.attacks.by(Piece::Rook) & supported;
    sink.each(side, QueenHarassed.cell(to_move, 0), by_knights);
    sink.each(side, QueenHarassed.cell(to_move, 1), by_bishops);
    sink.each(side, QueenHarassed.cell(to_move, 2), by_rooks);
}
