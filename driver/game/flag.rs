//! What a fallen flag means: a loss, unless the other side cannot mate by any series of legal moves.

use std::collections::{HashSet, VecDeque};

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Color, Game, Outcome, Piece, Position, Square, Termination};

/// The search for a proof gives up after this many positions, and the game is lost on time.
const MAX_POSITIONS: usize = 10_000;

pub fn flag_outcome(game: &Game, flagged: Color) -> Outcome {
    match may_mate(game.position(), !flagged) {
        true => Outcome::win(!flagged, Termination::TimeForfeit),
        false => Outcome::draw(Termination::TimeForfeit),
    }
}

/// False only if no reachable position is a mate by `winner`.
fn may_mate(start: &Position, winner: Color) -> bool {
    let (mut seen, mut open) = (HashSet::from([start.key()]), VecDeque::from([start.clone()]));
    while let Some(position) = open.pop_front() {
        if seen.len() > MAX_POSITIONS || (position.side_to_move() != winner && position.is_checkmate()) {
            return true;
        }
        if position.has_mating_material(winner) && !is_blocked_position(&position, winner) {
            let next = position.legal_moves().into_iter().map(|mv| position.after(mv));
            open.extend(next.filter(|next| seen.insert(next.key())));
        }
    }
    false
}

/// Whether no pawn can ever move or be captured, and behind that wall no piece of `winner` can ever give check.
fn is_blocked_position(position: &Position, winner: Color) -> bool {
    let board = position.board();
    let (wall, pawns_of) = (board.pieces(Piece::Pawn), |color| board.colored_pieces(color, Piece::Pawn));
    let guarded_by = |color| union_of(pawns_of(color), |pawn| get_pawn_attacks(pawn, color));
    let is_blocked = |pawn: Square| {
        let step = if pawns_of(Color::White).has(pawn) { 1 } else { -1 };
        pawn.try_offset(0, step).is_some_and(|ahead| wall.has(ahead))
    };
    if position.in_check() || position.en_passant_square().is_some() || !wall.into_iter().all(is_blocked) {
        return false;
    }
    let mut threatened = [BitBoard::EMPTY; 2];
    let mut king_squares = [BitBoard::EMPTY; 2];
    for square in board.occupied() {
        let Some((color, piece)) = position.piece_on(square) else { continue };
        let (enemy_pawns, guarded) = (pawns_of(!color), guarded_by(!color));
        let forbidden = pawns_of(color) | if piece == Piece::King { guarded } else { BitBoard::EMPTY };
        let reach = match piece {
            Piece::Pawn => get_pawn_attacks(square, color) & enemy_pawns,
            _ => reachable_squares(square, piece, wall, forbidden),
        };
        // It could take a pawn, or be taken by one.
        if !(reach & (enemy_pawns | guarded)).is_empty() {
            return false;
        }
        let squares = if piece == Piece::King { &mut king_squares } else { &mut threatened };
        squares[color as usize] |= reach;
    }
    (threatened[winner as usize] & king_squares[!winner as usize]).is_empty()
}

/// Every square that a piece could reach in any number of moves, if only the pawn wall stood in its way.
fn reachable_squares(start: Square, piece: Piece, wall: BitBoard, forbidden: BitBoard) -> BitBoard {
    let moves = |from| match piece {
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, wall),
        Piece::Rook => get_rook_moves(from, wall),
        // A queen gets wherever a king's steps would take her.
        _ => get_king_moves(from),
    };
    let (mut reach, mut frontier) = (start.bitboard(), start.bitboard());
    while !frontier.is_empty() {
        frontier = union_of(frontier, moves) - forbidden - reach;
        reach |= frontier;
    }
    reach
}

fn union_of(squares: BitBoard, step: impl Fn(Square) -> BitBoard) -> BitBoard {
    squares.into_iter().fold(BitBoard::EMPTY, |all, square| all | step(square))
}

#[cfg(test)]
mod tests {
    use lucena::GameResult;

    use super::*;

    #[test]
    fn a_flag_draws_only_where_no_series_of_moves_mates() {
        for (fen, is_drawn) in [
            // The only move takes the rook.
            ("6Rk/8/7K/8/8/8/8/8 b - -", true),
            ("5R1k/8/8/8/8/8/8/K7 b - -", false),
            ("7k/7p/5K2/8/8/8/8/8 b - -", true),
            ("8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K7 b - -", true),
            // Bishops that cannot touch the wall, and one that can.
            ("2b5/8/k7/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/K1B5 b - -", true),
            ("4b3/1b6/k1p1p1p1/1pPpPpPp/pP1P1P1P/P7/1B1B4/K7 b - -", true),
            ("8/8/k7/p1p1p1p1/P1P1P1P1/8/8/K1B5 b - -", false),
            // A gap for the king, and a spare pawn move that the wall survives.
            ("8/8/k7/p1p1p3/P1P1P3/8/8/K7 b - -", false),
            ("8/8/k7/p1p1p1p1/P1P1P1P1/8/P7/K7 b - -", true),
            ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -", false),
        ] {
            let game = Game::new(Position::from_fen(fen).unwrap());
            let expected = if is_drawn { GameResult::Draw } else { GameResult::WhiteWins };
            assert_eq!(flag_outcome(&game, Color::Black).result, expected, "{fen}");
        }
    }
}
