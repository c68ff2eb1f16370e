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
        sink.once(
            side,
            ThreatByPawn.cell(2 * to_move + i32::from(by_safe_pawns.has(victim)), survey.kind(victim) - 1),
            victim,
        );
    }
    for victim in (targets - firm) & us.attacks.once {
        let kind = survey.kind(victim);
        each_piece!((piece, row) in [Knight, Bishop, Rook, Queen, King] => {
            sink.when(side, ThreatOnWeak.cell(5 * to_move + row, kind), us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }
    let by_minors = us.attacks.by(Piece::Knight) | us.attacks.by(Piece::Bishop);
    for victim in them.pieces & firm & (by_minors | us.attacks.by(Piece::Rook)) {
        let column = survey.kind(victim) - 1;
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            sink.when(side, ThreatOnDefended.cell(row, column), us.attacks.by(piece).has(victim), victim.bitboard());
        });
    }

    let hanging = (targets & us.attacks.once) - them.attacks.once;
    sink.each(side, Hanging.cell(to_move, 0), hanging & them.pawns);
    sink.each(side, Hanging.cell(to_move, 1), hanging & them.pieces);
    let en_prise = (them.pieces & (hanging | us.attacks.by(Piece::Pawn)))
        | (survey.men(!side, Piece::Rook) & by_minors)
        | (survey.men(!side, Piece::Queen) & (by_minors | us.attacks.by(Piece::Rook)));
    sink.when(side, EnPrise.cell(to_move, count(en_prise)), any(en_prise), en_prise);

    let one_step = forward(side, us.pawns) - survey.occupied;
    let two_steps = forward(side, one_step & ranks(side, 3, 3)) - survey.occupied;
    let pushes = ((one_step | two_steps) & safe) - them.attacks.by(Piece::Pawn);
    sink.each(side, PawnLoose, us.pawns - us.attacks.once);
    sink.each(
        side,
        PawnBreak,
        (one_step | two_steps) & them.attacks.by(Piece::Pawn) & us.attacks.by(Piece::Pawn),
    );
    sink.each(side, PawnMobile, forward(!side, one_step & pushes));
    sink.each(
        side,
        PawnPushThreat.at(to_move),
        pawn_attacks(side, pushes & ranks(side, 3, 7)) & (them.men - them.pawns),
    );

    if let Some(queen) = survey.men(!side, Piece::Queen).next_square() {
        let usable = !(firm | us.pawns | us.king.bitboard());
        let supported = usable & us.attacks.twice;
        let (diagonals, lines) =
            (get_bishop_moves(queen, survey.occupied), get_rook_moves(queen, survey.occupied));
        sink.each(
            side,
            QueenHarassed.cell(to_move, 0),
            get_knight_moves(queen) & us.attacks.by(Piece::Knight) & usable,
        );
        sink.each(side, QueenHarassed.cell(to_move, 1), diagonals & us.attacks.by(Piece::Bishop) & supported);
        sink.each(side, QueenHarassed.cell(to_move, 2), lines & us.attacks.by(Piece::Rook) & supported);
    }
}

#[inline(always)]
pub fn space(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    sink.each(side, Restriction, (us.attacks.once & them.attacks.once) - held_firmly(them, us));
    let outnumbered = (us.attacks.once - them.attacks.once) | (us.attacks.twice - them.attacks.twice);
    sink.each(side, CenterHeld, outnumbered & CENTER_16);
    sink.each(side, Territory, outnumbered & ranks(side, 5, 8));

    let room = (CENTRAL_FILES & ranks(side, 2, 4)) - us.pawns - them.attacks.by(Piece::Pawn);
    let sheltered = (room & us.pawn_files) - us.before_pawns - them.attacks.once;
    sink.add(side, Space.at(count(us.pieces)), count(room) + count(sheltered), room);
}
