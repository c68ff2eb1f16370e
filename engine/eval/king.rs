//! Castling, and checks and the attack against the enemy king.

use cozy_chess::get_between_rays;
use lucena::{BitBoard, Color, File, Piece, Square};

use super::geometry::*;
use super::pieces::attacks_of;
use super::sink::Sink;
use super::survey::{Survey, each_piece};
use crate::weights::Term::*;

#[inline(always)]
pub fn castling(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let us = survey.facing(side).0;
    let rights = survey.board.castle_rights(side);
    if rights.short.is_some() || rights.long.is_some() {
        sink.once(side, CanCastle, us.king);
        let is_clear =
            |file| !any(get_between_rays(us.king, Square::new(file, us.king.rank())) & survey.occupied);
        let is_ready = rights.short.is_some_and(is_clear) || rights.long.is_some_and(is_clear);
        sink.when(side, CastlingReady, is_ready, us.king.bitboard());
    } else {
        let (home, to_corner) = (ranks(side, 1, 1), TOWARD_THE_CORNER[us.king.file() as usize]);
        let tucked_away = (home - files(File::D, File::F)).has(us.king);
        let rook_is_out = !any(survey.men(side, Piece::Rook) & home & to_corner);
        sink.when(side, HasCastled, tucked_away & rook_is_out, us.king.bitboard());
    }
}

/// How the enemy king lies open to a side.
struct Exposure {
    flights: BitBoard,
    /// For each kind of piece, where one can move to give check.
    checks: [BitBoard; 4],
}

/// All that the side can do to the enemy king.
#[inline(always)]
pub fn enemy_king(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let mut exposure = Exposure {
        flights: them.attacks.by(Piece::King) - them.men - us.attacks.once,
        checks: [BitBoard::EMPTY; 4],
    };
    each_piece!((piece, row) => {
        exposure.checks[row as usize] = (attacks_of(piece, them.king, survey.occupied) & us.attacks.by(piece)) - us.men;
    });
    winning_checks(survey, side, &exposure, sink);
    attack(survey, side, &exposure, sink);
}

/// What checks could win, however few the pieces.
#[inline(always)]
fn winning_checks(survey: &Survey, side: Color, exposure: &Exposure, sink: &mut impl Sink) {
    let ((us, them), to_move) = (survey.facing(side), survey.to_move(side));
    let (rooks, queens) = (survey.board.pieces(Piece::Rook), survey.board.pieces(Piece::Queen));
    let (home, invaders) =
        (ranks(!side, 1, 1), (us.men & (rooks | queens)) - us.pawn_files - them.pawn_files);
    let is_shut_in = home.has(them.king) & !any(exposure.flights - home);
    sink.when(!side, BackRank, is_shut_in & any(invaders), them.king.bitboard());

    let checks = exposure.checks;
    let safe = (checks[0] | checks[1] | checks[2] | checks[3]) - them.attacks.once;
    sink.when(side, SafeCheck.cell(to_move, count(safe)), any(safe), safe);
    let loose = them.pieces - them.attacks.once;
    if !(any(safe) & any(loose | (them.men & (rooks | queens)))) {
        return;
    }
    let mut forks = BitBoard::EMPTY;
    each_piece!((piece, row) => {
        let greater = [rooks | queens, rooks | queens, queens, BitBoard::EMPTY][row as usize];
        for square in checks[row as usize] & safe {
            let victims = attacks_of(piece, square, survey.occupied) & (loose | (them.men & greater));
            forks |= only_if(any(victims), square.bitboard());
        }
    });
    sink.when(side, ForkingCheck.at(to_move), any(forks), forks);
}

/// `pieces::activity` has counted the attackers.
#[inline(always)]
fn attack(survey: &Survey, side: Color, exposure: &Exposure, sink: &mut impl Sink) {
    let ((us, them), flights) = (survey.facing(side), exposure.flights);
    sink.add(side, DangerFlight.at(count(flights)), 1, flights);
    sink.add(!side, KingFlight.at(count(flights)), 1, flights);
    if !several(us.pieces) && !any(survey.men(side, Piece::Queen)) {
        return;
    }
    sink.add(side, DangerTempo, survey.to_move(side), BitBoard::EMPTY);
    checks_and_weak_squares(survey, side, exposure, sink);

    let wing = WINGS[them.king.file() as usize] & ranks(!side, 1, 5);
    let pressure = count(wing & us.attacks.once) + count(wing & us.attacks.twice);
    sink.add(side, WingPressure, pressure, wing & us.attacks.once);
    sink.add(side, DangerWingAttack, pressure, wing & us.attacks.once);
    sink.each(side, DangerWingDefense, wing & them.attacks.once);
}

#[inline(always)]
fn checks_and_weak_squares(survey: &Survey, side: Color, exposure: &Exposure, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let zone = them.king_zone;
    let poorly_defended = !them.attacks.once | them.attacks.by(Piece::King) | them.attacks.by(Piece::Queen);
    let weak = (us.attacks.once & poorly_defended) - them.attacks.twice;
    sink.each(side, DangerWeakSquare, zone & weak);
    sink.each(side, DangerDoubleAttack, (zone & us.attacks.twice) - them.attacks.by(Piece::Pawn));
    sink.each(side, DangerPawnAttack, zone & us.attacks.by(Piece::Pawn));
    sink.each(side, DangerPin, them.king_shields);
    sink.each(side, DangerDefender.at(0), zone & them.attacks.by(Piece::Knight));
    sink.each(side, DangerDefender.at(1), zone & them.attacks.by(Piece::Bishop));

    let safe = !them.attacks.once | (weak & us.attacks.twice);
    each_piece!((_piece, row) => {
        let checks = exposure.checks[row as usize];
        sink.add(side, DangerSafeCheck.cell(row, count(checks & safe)), 1, checks & safe);
        sink.each(side, DangerUnsafeCheck.at(row), checks - safe);
    });
}

/// The wing of a king on each file.
const WINGS: [BitBoard; File::NUM] = {
    let (queens, kings) = (files(File::A, File::D), files(File::E, File::H));
    [queens, queens, queens, CENTRAL_FILES, CENTRAL_FILES, kings, kings, kings]
};
