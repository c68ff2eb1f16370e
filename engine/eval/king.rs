//! King safety: castling, checks, and the attack on the enemy king.

use cozy_chess::get_between_rays;
use lucena::{BitBoard, Color, File, Piece, Square};

use super::geometry::*;
use super::info::{EvalInfo, each_piece};
use super::pieces::attacks_of;
use super::sink::Sink;
use crate::weights::Term::*;

#[inline(always)]
pub fn castling(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let us = info.us_and_them(side).0;
    let rights = info.board.castle_rights(side);
    if rights.short.is_some() || rights.long.is_some() {
        sink.once(side, CanCastle, us.king);
        let is_clear =
            |file| !any(get_between_rays(us.king, Square::new(file, us.king.rank())) & info.occupied);
        let is_ready = rights.short.is_some_and(is_clear) || rights.long.is_some_and(is_clear);
        sink.when(side, CastlingReady, is_ready, us.king.bitboard());
    } else {
        let (back_rank, to_corner) = (ranks(side, 1, 1), TOWARD_THE_CORNER[us.king.file() as usize]);
        let on_castled_square = (back_rank - files(File::D, File::F)).has(us.king);
        let rook_is_out = !any(info.pieces(side, Piece::Rook) & back_rank & to_corner);
        sink.when(side, HasCastled, on_castled_square & rook_is_out, us.king.bitboard());
    }
}

/// The enemy king's flight squares, and the checks against it.
struct KingExposure {
    flights: BitBoard,
    /// For each piece type, the squares from which it can give check.
    checks: [BitBoard; 4],
}

#[inline(always)]
pub fn enemy_king(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let mut exposure = KingExposure {
        flights: them.attacks.by(Piece::King) - them.all - us.attacks.once,
        checks: [BitBoard::EMPTY; 4],
    };
    each_piece!((piece, row) => {
        exposure.checks[row as usize] = (attacks_of(piece, them.king, info.occupied) & us.attacks.by(piece)) - us.all;
    });
    check_threats(info, side, &exposure, sink);
    king_danger(info, side, &exposure, sink);
}

/// Back-rank weakness, and safe, contact and forking checks. These count however few pieces are left.
#[inline(always)]
fn check_threats(info: &EvalInfo, side: Color, exposure: &KingExposure, sink: &mut impl Sink) {
    let ((us, them), to_move) = (info.us_and_them(side), info.to_move(side));
    let (rooks, queens) = (info.board.pieces(Piece::Rook), info.board.pieces(Piece::Queen));
    let (back_rank, on_open_files) =
        (ranks(!side, 1, 1), (us.all & (rooks | queens)) - us.pawn_files - them.pawn_files);
    let is_confined = back_rank.has(them.king) & !any(exposure.flights - back_rank);
    sink.when(!side, BackRank, is_confined & any(on_open_files), them.king.bitboard());

    let checks = exposure.checks;
    let contact = (checks[3] & them.attacks.by(Piece::King) & us.attacks.twice) - them.attacks.twice;
    sink.when(side, ContactCheck.at(to_move), any(contact), contact);
    let safe = (checks[0] | checks[1] | checks[2] | checks[3]) - them.attacks.once;
    sink.when(side, SafeCheck.cell(to_move, count(safe)), any(safe), safe);
    let loose = them.pieces - them.attacks.once;
    if !(any(safe) & any(loose | (them.all & (rooks | queens)))) {
        return;
    }
    let mut forks = BitBoard::EMPTY;
    each_piece!((piece, row) => {
        let more_valuable = [rooks | queens, rooks | queens, queens, BitBoard::EMPTY][row as usize];
        for square in checks[row as usize] & safe {
            let victims = attacks_of(piece, square, info.occupied) & (loose | (them.all & more_valuable));
            forks |= only_if(any(victims), square.bitboard());
        }
    });
    sink.when(side, ForkingCheck.at(to_move), any(forks), forks);
}

/// King danger. `pieces::activity` has already counted the attackers.
#[inline(always)]
fn king_danger(info: &EvalInfo, side: Color, exposure: &KingExposure, sink: &mut impl Sink) {
    let ((us, them), flights) = (info.us_and_them(side), exposure.flights);
    sink.add(side, DangerFlight.at(count(flights)), 1, flights);
    sink.add(!side, KingFlight.at(count(flights)), 1, flights);
    if !several(us.pieces) && !any(info.pieces(side, Piece::Queen)) {
        return;
    }
    sink.add(side, DangerTempo, info.to_move(side), BitBoard::EMPTY);
    checks_and_weak_squares(info, side, exposure, sink);

    let levers = (us.attacks.by(Piece::Pawn) & them.pawns)
        | (pawn_pushes(side, us.pawns, info.occupied) & them.attacks.by(Piece::Pawn));
    sink.each(side, DangerPawnBreak, levers & files_of(them.king_zone));

    let flank = FLANKS[them.king.file() as usize] & ranks(!side, 1, 5);
    let pressure = count(flank & us.attacks.once) + count(flank & us.attacks.twice);
    sink.add(side, WingPressure, pressure, flank & us.attacks.once);
    sink.add(side, DangerWingAttack, pressure, flank & us.attacks.once);
    sink.each(side, DangerWingDefense, flank & them.attacks.once);
}

#[inline(always)]
fn checks_and_weak_squares(info: &EvalInfo, side: Color, exposure: &KingExposure, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let zone = them.king_zone;
    let poorly_defended = !them.attacks.once | them.attacks.by(Piece::King) | them.attacks.by(Piece::Queen);
    let weak = (us.attacks.once & poorly_defended) - them.attacks.twice;
    sink.each(side, DangerWeakSquare, zone & weak);
    sink.each(side, DangerDoubleAttack, (zone & us.attacks.twice) - them.attacks.by(Piece::Pawn));
    sink.each(side, DangerPawnAttack, zone & us.attacks.by(Piece::Pawn));
    sink.each(side, DangerPin, them.king_blockers);
    sink.each(side, DangerDefender.at(0), zone & them.attacks.by(Piece::Knight));
    sink.each(side, DangerDefender.at(1), zone & them.attacks.by(Piece::Bishop));

    let safe = !them.attacks.once | (weak & us.attacks.twice);
    each_piece!((_piece, row) => {
        let checks = exposure.checks[row as usize];
        sink.add(side, DangerSafeCheck.cell(row, count(checks & safe)), 1, checks & safe);
        sink.each(side, DangerUnsafeCheck.at(row), checks - safe);
    });
}

/// The flank of a king on each file.
const FLANKS: [BitBoard; File::NUM] = {
    let (queenside, kingside) = (files(File::A, File::D), files(File::E, File::H));
    [queenside, queenside, queenside, CENTRAL_FILES, CENTRAL_FILES, kingside, kingside, kingside]
};
