//! Passed pawns and the pieces: blockade, support, and the race with the enemy king.

use lucena::{Color, Piece, Rank, Square};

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

        // The rule of the square.
        let queening_square = Square::new(pawn.file(), Rank::Eighth.relative_to(side));
        let king_distance = distance(them.king, queening_square) - info.to_move(!side);
        let is_unstoppable = ((8 - rank).min(5) < king_distance) & !any(path & info.occupied);
        let defenders =
            i32::from(any(them.pieces)) + i32::from(several(them.pieces) | any(them.pieces & majors));
        sink.when(side, PassedRunaway.at(defenders), is_unstoppable, pawn.bitboard());
    }
}
