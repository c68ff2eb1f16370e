//! Passed pawns and the pieces: blockade, support, and the race with the enemy king.

use cozy_chess::get_king_moves;
use lucena::{Color, Piece, Square};

use super::geometry::*;
use super::info::EvalInfo;
use super::sink::Sink;
use crate::weights::Term::*;

/// The rows of `passed_path`.
enum PawnPath {
    EnemyBlocks,
    OwnPieceBlocks,
    NextSquareLost,
    NextSquareContested,
    NextSquareSafe,
    AllSafe,
}

#[inline(always)]
pub fn passed_pawns(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let majors = info.board.pieces(Piece::Rook) | info.board.pieces(Piece::Queen);
    for pawn in info.passed & us.pawns {
        let (rank, stop) = (rank_of(side, pawn), step_forward(side, pawn));
        let path = ahead(side, pawn.bitboard());
        let rook_behind =
            majors & rearmost(!side, (pawn.file().bitboard() & info.occupied) - path - pawn.bitboard());
        let (own_behind, enemy_behind) = (any(rook_behind & us.all), any(rook_behind & them.all));
        sink.when(side, PassedRookBehind.cell(enemy_behind.into(), rank), any(rook_behind), rook_behind);

        let supported = own_behind | us.attacks.once.has(stop);
        let unsafe_squares = path & (them.attacks.once | them.all | only_if(enemy_behind, path));
        let state = if them.all.has(stop) {
            PawnPath::EnemyBlocks
        } else if us.all.has(stop) {
            PawnPath::OwnPieceBlocks
        } else if unsafe_squares.has(stop) {
            if supported { PawnPath::NextSquareContested } else { PawnPath::NextSquareLost }
        } else if any(unsafe_squares) {
            PawnPath::NextSquareSafe
        } else {
            PawnPath::AllSafe
        };
        sink.once(side, PassedPath.cell(state as i32, rank), pawn);
        sink.add(side, PassedToMove.at(rank), info.to_move(side), pawn.bitboard());
        sink.when(side, PassedEscorted.at(rank), supported, pawn.bitboard());
        sink.when(side, PassedWeak.cell(0, rank), !us.attacks.once.has(pawn), pawn.bitboard());
        sink.when(side, PassedWeak.cell(1, rank), them.attacks.once.has(pawn), pawn.bitboard());

        let is_blockaded = them.pieces.has(stop) & (rank >= 4);
        sink.when(side, PassedBlockader.at((info.piece_index(stop) - 1) & 3), is_blockaded, pawn.bitboard());
        let obstacles = path & (info.occupied | (them.attacks.once - us.attacks.once));
        let slot = PassedSupportedPath.cell(info.to_move(side), rank);
        sink.when(side, slot, !any(obstacles) & (rank >= 5), pawn.bitboard());
        let bishops = info.board.pieces(Piece::Bishop) & same_color(queening_square(side, pawn));
        let (own_bishop, enemy_bishop) = (any(bishops & us.all), any(bishops & them.all));
        sink.when(side, PassedBishop.cell(enemy_bishop.into(), rank), own_bishop != enemy_bishop, bishops);

        let is_unstoppable = outruns_king(info, side, pawn) & !any(path & info.occupied);
        let defenders =
            i32::from(any(them.pieces)) + i32::from(several(them.pieces) | any(them.pieces & majors));
        sink.when(side, PassedRunaway.at(defenders), is_unstoppable, pawn.bitboard());
    }
    if !any(us.pieces | them.pieces) {
        pawn_race(info, side, sink);
    }
}

#[inline(always)]
fn moves_to_queen(side: Color, pawn: Square) -> i32 {
    (8 - rank_of(side, pawn)).min(5)
}

/// The rule of the square.
#[inline(always)]
fn outruns_king(info: &EvalInfo, side: Color, pawn: Square) -> bool {
    let king = info.us_and_them(side).1.king;
    moves_to_queen(side, pawn) < distance(king, queening_square(side, pawn)) - info.to_move(!side)
}

fn pawn_race(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let Some(pawn) = fastest_runner(info, side) else { return };
    let is_first = |rival| moves_to_queen(side, pawn) + info.to_move(!side) < moves_to_queen(!side, rival);
    sink.when(side, PassedWinsRace, fastest_runner(info, !side).is_none_or(is_first), pawn.bitboard());
}

/// The most advanced passed pawn that outruns the enemy king, or whose own king guards its whole path.
fn fastest_runner(info: &EvalInfo, side: Color) -> Option<Square> {
    let us = info.us_and_them(side).0;
    let queens_by_force = |&pawn: &Square| {
        let path = ahead(side, pawn.bitboard());
        !any(path & info.occupied)
            && (outruns_king(info, side, pawn) || path.is_subset(get_king_moves(us.king)))
    };
    (info.passed & us.pawns).iter().filter(queens_by_force).min_by_key(|&pawn| moves_to_queen(side, pawn))
}
