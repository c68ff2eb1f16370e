//! The fight for squares: the centre, and space.

use lucena::{Color, Piece};

use super::geometry::*;
use super::sink::Sink;
use super::survey::Survey;
use super::threats::held_firmly;
use crate::weights::Term::*;

#[inline(always)]
pub fn center(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let us = survey.facing(side).0;
    let men = us.pawns | us.pieces;
    let centrality = count(men & CENTER_4) + count(men & CENTER_16) + count(men & CENTER_36);
    sink.add(side, CenterControl, centrality, men & CENTER_36);
    let by = |piece| us.attacks.by(piece);
    let by_pieces = by(Piece::Knight) | by(Piece::Bishop) | by(Piece::Rook) | by(Piece::Queen);
    sink.each(side, CenterAttack.at(0), by(Piece::Pawn) & CENTER_4);
    sink.each(side, CenterAttack.at(1), by_pieces & CENTER_4);
}

#[inline(always)]
pub fn space(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    sink.each(side, Restriction, (us.attacks.once & them.attacks.once) - held_firmly(them, us));
    let outnumbered = (us.attacks.once - them.attacks.once) | (us.attacks.twice - them.attacks.twice);
    sink.each(side, Territory, outnumbered & ranks(side, 5, 8));

    let room = (CENTRAL_FILES & ranks(side, 2, 4)) - us.pawns - them.attacks.by(Piece::Pawn);
    let sheltered = (room & us.pawn_files) - us.before_pawns - them.attacks.once;
    sink.add(side, Space.at(count(us.pieces)), count(room) + count(sheltered), room);
}
