//! Material, and how the men go together.

use lucena::{BitBoard, Color, Piece};

use super::geometry::*;
use super::sink::Sink;
use super::survey::{Survey, each_piece};
use crate::weights::Term::*;

#[inline(always)]
pub fn balance(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    sink.when(side, Tempo, survey.board.side_to_move() == side, BitBoard::EMPTY);
    sink.each(side, PieceValue.at(Piece::Pawn as i32), us.pawns);

    let (pawns, locked) = (count(us.pawns), count(survey.locked_pawns(side)));
    each_piece!((piece, row) => {
        let men = survey.men(side, piece);
        sink.each(side, PieceValue.at(piece as i32), men);
        sink.each(side, PieceWithPawns.cell(row, pawns), men);
        sink.each(side, PieceWhenClosed.cell(row, locked), men);
        sink.when(side, SecondPiece.at(row), several(men), men);
    });
    let bishops = survey.men(side, Piece::Bishop);
    let pair = any(bishops & BitBoard::DARK_SQUARES) & any(bishops & BitBoard::LIGHT_SQUARES);
    sink.when(side, BishopPair, pair, bishops);

    let minors = survey.lead(side, Piece::Knight) + survey.lead(side, Piece::Bishop);
    let (rooks, queens) = (survey.lead(side, Piece::Rook), survey.lead(side, Piece::Queen));
    let extra_pawns = pawns - count(them.pawns);
    if queens > 0 {
        sink.add(side, QueenImbalance.cell(rooks, minors), 1, BitBoard::EMPTY);
    } else if queens == 0 && (rooks, minors) > (0, 0) {
        sink.add(side, Imbalance.cell(rooks, minors), 1, BitBoard::EMPTY);
    } else if (queens, rooks, minors) == (0, 0, 0) && extra_pawns > 0 {
        sink.add(side, PawnLead.cell(us.pieces.is_empty().into(), extra_pawns), 1, BitBoard::EMPTY);
    }
}
