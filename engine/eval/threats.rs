//! Threats against the enemy's men, and the fight for squares.

use cozy_chess::{get_bishop_moves, get_knight_moves, get_rook_moves};
use lucena::{BitBoard, Color, Piece};

use super::geometry::*;
use super::sink::Sink;
use super::survey::{Army, Survey, each_piece};
use crate::weights::Term::*;

/// The squares that `army` guards with a pawn, or twice where `enemy` does not.
#[inline(always)]
fn held_firmly(army: &Army, enemy: &Army) -> BitBoard {
    army.attacks_by(Piece::Pawn) | (army.attacks_twice - enemy.attacks_twice)
}

#[inline(always)]
pub fn threats(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let kind = |square| kind_on(survey.board, square) as i32;
    let firm = held_firmly(them, us);
    let targets = them.pawns | them.pieces;
    let safe = us.attacks | !them.attacks;

    let by_safe_pawns = pawn_attacks(side, us.pawns & safe);
    for victim in them.pieces & us.attacks_by(Piece::Pawn) {
        sink.once(side, ThreatByPawn.cell(by_safe_pawns.has(victim).into(), kind(victim) - 1), victim);
    }
    for victim in (targets - firm) & us.attacks {
        let kind = kind(victim);
        each_piece!((piece, row) in [Knight, Bishop, Rook, Queen, King] => {
            sink.each(side, ThreatOnWeak.cell(row, kind), us.attacks_by(piece) & victim.bitboard());
        });
    }
    let by_minors = us.attacks_by(Piece::Knight) | us.attacks_by(Piece::Bishop);
    for victim in them.pieces & firm & (by_minors | us.attacks_by(Piece::Rook)) {
        let column = kind(victim) - 1;
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            sink.each(side, ThreatOnDefended.cell(row, column), us.attacks_by(piece) & victim.bitboard());
        });
    }

    let hanging = (targets & us.attacks) - them.attacks;
    sink.each(side, Hanging.at(0), hanging & them.pawns);
    sink.each(side, Hanging.at(1), hanging & them.pieces);
    let en_prise = (them.pieces & (hanging | us.attacks_by(Piece::Pawn)))
        | (survey.men(!side, Piece::Rook) & by_minors)
        | (survey.men(!side, Piece::Queen) & (by_minors | us.attacks_by(Piece::Rook)));
    let our_move = survey.board.side_to_move() == side;
    sink.when(side, EnPrise.cell(our_move.into(), count(en_prise)), any(en_prise), en_prise);

    let one_step = forward(side, us.pawns) - survey.occupied;
    let two_steps = forward(side, one_step & ranks(side, 3, 3)) - survey.occupied;
    let pushes = ((one_step | two_steps) & safe) - them.attacks_by(Piece::Pawn);
    sink.each(side, PawnMobile, forward(!side, one_step & pushes));
    sink.each(side, PawnPushThreat, pawn_attacks(side, pushes) & (them.men - them.pawns));

    if let Some(queen) = survey.men(!side, Piece::Queen).next_square() {
        let usable = !(firm | us.pawns | us.king.bitboard());
        let supported = usable & us.attacks_twice;
        let (diagonals, lines) =
            (get_bishop_moves(queen, survey.occupied), get_rook_moves(queen, survey.occupied));
        sink.each(side, QueenHarassed.at(0), get_knight_moves(queen) & us.attacks_by(Piece::Knight) & usable);
        sink.each(side, QueenHarassed.at(1), diagonals & us.attacks_by(Piece::Bishop) & supported);
        sink.each(side, QueenHarassed.at(2), lines & us.attacks_by(Piece::Rook) & supported);
    }
}

#[inline(always)]
pub fn space(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    sink.each(side, Restriction, (us.attacks & them.attacks) - held_firmly(them, us));
    let outnumbered = (us.attacks - them.attacks) | (us.attacks_twice - them.attacks_twice);
    sink.each(side, CenterHeld, outnumbered & CENTER_16);

    let room = (CENTRAL_FILES & ranks(side, 2, 4)) - us.pawns - them.attacks_by(Piece::Pawn);
    let sheltered = (room & ahead(!side, us.pawns)) - them.attacks;
    sink.add(side, Space.at(count(us.pieces)), count(room) + count(sheltered), room);
}
