//! What the pieces mean for passed pawns: blockade, escort and the race with the king.

use lucena::{Color, Piece, Rank, Square};

use super::geometry::*;
use super::sink::Sink;
use super::survey::Survey;
use crate::weights::Term::*;

/// The rows of `passed_path`.
enum Path {
    EnemyBlocks,
    OwnManBlocks,
    NextSquareLost,
    NextSquareContested,
    NextSquareSafe,
    AllSafe,
}

#[inline(always)]
pub fn prospects(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let heavy = survey.board.pieces(Piece::Rook) | survey.board.pieces(Piece::Queen);
    for pawn in survey.passed & us.pawns {
        let (rank, next) = (rank_of(side, pawn), step_forward(side, pawn));
        let path = ahead(side, pawn.bitboard());
        let pusher =
            heavy & rearmost(!side, (pawn.file().bitboard() & survey.occupied) - path - pawn.bitboard());
        let (own_pusher, enemy_pusher) = (any(pusher & us.men), any(pusher & them.men));
        sink.when(side, PassedRookBehind.cell(enemy_pusher.into(), rank), any(pusher), pusher);

        let escorted = own_pusher | us.attacks.once.has(next);
        let unsafe_squares = path & (them.attacks.once | them.men | only_if(enemy_pusher, path));
        let state = if them.men.has(next) {
            Path::EnemyBlocks
        } else if us.men.has(next) {
            Path::OwnManBlocks
        } else if unsafe_squares.has(next) {
            if escorted { Path::NextSquareContested } else { Path::NextSquareLost }
        } else if any(unsafe_squares) {
            Path::NextSquareSafe
        } else {
            Path::AllSafe
        };
        sink.once(side, PassedPath.cell(state as i32, rank), pawn);
        sink.add(side, PassedToMove.at(rank), survey.to_move(side), pawn.bitboard());
        sink.when(side, PassedEscorted.at(rank), escorted, pawn.bitboard());
        sink.when(side, PassedWeak.cell(0, rank), !us.attacks.once.has(pawn), pawn.bitboard());
        sink.when(side, PassedWeak.cell(1, rank), them.attacks.once.has(pawn), pawn.bitboard());

        // The rule of the square.
        let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(side));
        let king_steps = distance(them.king, goal) - survey.to_move(!side);
        let outruns = ((8 - rank).min(5) < king_steps) & !any(path & survey.occupied);
        let chasers =
            i32::from(any(them.pieces)) + i32::from(several(them.pieces) | any(them.pieces & heavy));
        sink.when(side, PassedRunaway.at(chasers), outruns, pawn.bitboard());
    }
}
