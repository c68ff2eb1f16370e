//! Control of the centre, and space.

use lucena::{Color, Piece};

use super::geometry::*;
use super::info::EvalInfo;
use super::sink::Sink;
use super::threats::strongly_protected;
use crate::weights::Term::*;

#[inline(always)]
pub fn center(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let us = info.us_and_them(side).0;
    let occupied = us.pawns | us.pieces;
    let centrality = count(occupied & CENTER_4) + count(occupied & CENTER_16) + count(occupied & CENTER_36);
    sink.add(side, CenterControl, centrality, occupied & CENTER_36);
    let by = |piece| us.attacks.by(piece);
    let by_pieces = by(Piece::Knight) | by(Piece::Bishop) | by(Piece::Rook) | by(Piece::Queen);
    sink.each(side, CenterAttack.at(0), by(Piece::Pawn) & CENTER_4);
    sink.each(side, CenterAttack.at(1), by_pieces & CENTER_4);
}

#[inline(always)]
pub fn space(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    sink.each(side, Restriction, (us.attacks.once & them.attacks.once) - strongly_protected(them, us));
    let controlled = (us.attacks.once - them.attacks.once) | (us.attacks.twice - them.attacks.twice);
    sink.each(side, Territory, controlled & ranks(side, 5, 8));

    let safe = (CENTRAL_FILES & ranks(side, 2, 4)) - us.pawns - them.attacks.by(Piece::Pawn);
    let behind_pawns = (safe & us.pawn_files) - us.pawn_front_spans - them.attacks.once;
    sink.add(side, Space.at(count(us.pieces)), count(safe) + count(behind_pawns), safe);
}
