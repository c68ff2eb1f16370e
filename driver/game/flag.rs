//! What a fallen flag means: a loss, unless the other side cannot mate by any series of legal moves.

use std::collections::{HashSet, VecDeque};

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Color, Game, Outcome, Piece, Position, Square, Termination};

/// A proof that takes more positions is given up, and the flag loses.
const MOST_POSITIONS: usize = 10_000;

pub fn flag_outcome(game: &Game, flagged: Color) -> Outcome {
    match may_mate(game.position(), !flagged) {
        true => Outcome::win(!flagged, Termination::TimeForfeit),
        false => Outcome::draw(Termination::TimeForfeit),
    }
}

/// False only if every position that can be reached has been seen, or shown to be hopeless.
fn may_mate(start: &Position, winner: Color) -> bool {
    let (mut seen, mut open) = (HashSet::from([start.key()]), VecDeque::from([start.clone()]));
    while let Some(position) = open.pop_front() {
        if seen.len() > MOST_POSITIONS || (position.side_to_move() != winner && position.is_checkmate()) {
            return true;
        }
        if position.has_mating_material(winner) && !is_walled_off(&position, winner) {
            let next = position.legal_moves().into_iter().map(|mv| position.after(mv));
            open.extend(next.filter(|next| seen.insert(next.key())));
        }
    }
    false
}

/// Whether no pawn can ever move or be taken, and behind that wall no man of `winner` can ever give check.
fn is_walled_off(position: &Position, winner: Color) -> bool {
    let board = position.board();
    let (wall, pawns_of) = (board.pieces(Piece::Pawn), |color| board.colored_pieces(color, Piece::Pawn));
    let guarded_by = |color| spread(pawns_of(color), |pawn| get_pawn_attacks(pawn, color));
    let is_blocked = |pawn: Square| {
        let step = if pawns_of(Color::White).has(pawn) { 1 } else { -1 };
        pawn.try_offset(0, step).is_some_and(|ahead| wall.has(ahead))
    };
    if position.in_check() || position.en_passant_square().is_some() || !wall.into_iter().all(is_blocked) {
        return false;
    }
    let mut threatened = [BitBoard::EMPTY; 2];
    let mut kings_room = [BitBoard::EMPTY; 2];
    for square in board.occupied() {
        let Some((color, piece)) = position.man_on(square) else { continue };
        let (prey, guarded) = (pawns_of(!color), guarded_by(!color));
        let barred = pawns_of(color) | if piece == Piece::King { guarded } else { BitBoard::EMPTY };
        let reach = match piece {
            Piece::Pawn => get_pawn_attacks(square, color) & prey,
            _ => roam(square, piece, wall, barred),
        };
        // It could take a pawn, or be taken by one.
        if !(reach & (prey | guarded)).is_empty() {
            return false;
        }
        *if piece == Piece::King {
            &mut kings_room[color as usize]
        } else {
            &mut threatened[color as usize]
        } |= reach;
    }
    (threatened[winner as usize] & kings_room[!winner as usize]).is_empty()
}

/// Every square that a man could get to, if only the wall stood in its way.
fn roam(start: Square, piece: Piece, wall: BitBoard, barred: BitBoard) -> BitBoard {
    let moves = |from| match piece {
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, wall),
        Piece::Rook => get_rook_moves(from, wall),
        // A queen gets wherever a king's steps would take her.
        _ => get_king_moves(from),
    };
    let (mut reach, mut frontier) = (start.bitboard(), start.bitboard());
    while !frontier.is_empty() {
        frontier = spread(frontier, moves) - barred - reach;
        reach |= frontier;
    }
    reach
}

fn spread(squares: BitBoard, step: impl Fn(Square) -> BitBoard) -> BitBoard {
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
