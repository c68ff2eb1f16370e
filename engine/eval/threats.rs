//! Threats against the enemy's men.

use cozy_chess::get_knight_moves;
use lucena::{BitBoard, Color, Piece};

use super::geometry::*;
use super::sink::Sink;
use super::sliders::{bishop_attacks, rook_attacks};
use super::survey::{Army, Survey, each_piece};
use crate::weights::Term::*;

/// The squares that `army` guards with a pawn, or twice where `enemy` does not.
#[inline(always)]
pub fn held_firmly(army: &Army, enemy: &Army) -> BitBoard {
    army.attacks.by(Piece::Pawn) | (army.attacks.twice - enemy.attacks.twice)
}

#[inline(always)]
pub fn threats(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let to_move = survey.to_move(side);
    sink.add(side, Tempo, to_move, BitBoard::EMPTY);
    let firm = held_firmly(them, us);
    let targets = them.pawns | them.pieces;
    let safe = us.attacks.once | !them.attacks.once;

    let by_safe_pawns = pawn_attacks(side, us.pawns & safe);
    for victim in them.pieces & us.attacks.by(Piece::Pawn) {
        let row = 2 * to_move + i32::from(by_safe_pawns.has(victim));
        sink.once(side, ThreatByPawn.cell(row, survey.kind(victim) - 1), victim);
    }
    for victim in (targets - firm) & us.attacks.once {
        let kind = survey.kind(victim);
        each_piece!((piece, row) in [Knight, Bishop, Rook, Queen, King] => {
            let slot = ThreatOnWeak.cell(5 * to_move + row, kind);
            sink.when(side, slot, us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }
    let by_minors = us.attacks.by(Piece::Knight) | us.attacks.by(Piece::Bishop);
    for victim in them.pieces & firm & (by_minors | us.attacks.by(Piece::Rook)) {
        let column = survey.kind(victim) - 1;
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            let slot = ThreatOnDefended.cell(row, column);
            sink.when(side, slot, us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }

    let hanging = (targets & us.attacks.once) - them.attacks.once;
    sink.each(side, Hanging.cell(to_move, 0), hanging & them.pawns);
    sink.each(side, Hanging.cell(to_move, 1), hanging & them.pieces);
    let on_the_queen = (targets & us.attacks.once & them.attacks.by(Piece::Queen)) - them.attacks.twice;
    sink.each(!side, QueenTied, on_the_queen);
    pawn_pushes(survey, side, safe, sink);
    harassment(survey, side, firm, sink);
}

#[inline(always)]
fn pawn_pushes(survey: &Survey, side: Color, safe: BitBoard, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let one_step = forward(side, us.pawns) - survey.occupied;
    let pushes = one_step | (forward(side, one_step & ranks(side, 3, 3)) - survey.occupied);
    let safe_pushes = (pushes & safe & ranks(side, 3, 7)) - them.attacks.by(Piece::Pawn);
    let victims = pawn_attacks(side, safe_pushes) & (them.men - them.pawns);
    sink.each(side, PawnPushThreat.at(survey.to_move(side)), victims);
    sink.each(side, PawnBreak, pushes & them.attacks.by(Piece::Pawn) & us.attacks.by(Piece::Pawn));
    sink.each(side, PawnLoose, us.pawns - us.attacks.once);
}

/// Moves that would attack the enemy queen. The enemy holds the `firm` squares.
#[inline(always)]
fn harassment(survey: &Survey, side: Color, firm: BitBoard, sink: &mut impl Sink) {
    let Some(queen) = survey.men(!side, Piece::Queen).next_square() else { return };
    let (us, to_move) = (survey.facing(side).0, survey.to_move(side));
    let usable = !(firm | us.pawns | us.king.bitboard());
    let supported = usable & us.attacks.twice;
    let by_knights = get_knight_moves(queen) & us.attacks.by(Piece::Knight) & usable;
    let by_bishops = bishop_attacks(queen, survey.occupied) & us.attacks.by(Piece::Bishop) & supported;
    let by_rooks = rook_attacks(queen, survey.occupied) & us.attacks.by(Piece::Rook) & supported;
    sink.each(side, QueenHarassed.cell(to_move, 0), by_knights);
    sink.each(side, QueenHarassed.cell(to_move, 1), by_bishops);
    sink.each(side, QueenHarassed.cell(to_move, 2), by_rooks);
}
