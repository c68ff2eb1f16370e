//! A shallow minimax with a simple evaluation, for either side of a three-piece endgame. It never probes the tablebase.
//!
//! Scores measure how well the lone king is doing: the attacker lowers them, and the defender raises them.

use std::collections::HashMap;

use cozy_chess::{get_bishop_moves, get_king_moves, get_rook_moves};
use lucena::measures::distance;
use lucena::{BitBoard, Board, Color, Move, Piece, Position, Rank, Square};

use super::heuristic_of;
use crate::players::builtin::best_by;

/// Beyond any sum of scores: the lone king is mated (minus) or has its draw (plus).
const DECIDED: i32 = 1_000_000;
/// What each ply saved adds to a mate or a draw. It too outweighs any sum of scores.
const PLY_BONUS: i32 = 10_000;
/// More than any score with a queen or rook on the board, so that a safe promotion is always progress.
const UNPROMOTED: i32 = 400;

/// An evaluation function, and the depth to search with it.
#[derive(Clone, Copy)]
pub struct Heuristic {
    pub description: &'static str,
    plies: u8,
    score: fn(&ThreePieces) -> i32,
}

/// With these weights no defence holds out for 35 moves, however ties are broken. Most others let the
/// attacker go round in circles, so run the tests after changing one.
pub const DRIVE_TO_THE_EDGE: Heuristic = Heuristic {
    description: "minimax, three moves deep, that drives the king to the edge: it lowers 4 x the squares left \
                  to the lone king + 5 x its distance from a corner + 3 x the king steps between the kings \
                  + the files and ranks between them; a pawn is first escorted to promotion",
    plies: 6,
    score: |pieces| match pieces.piece {
        Piece::Pawn => {
            UNPROMOTED + 30 * pieces.steps_to_promotion() + 10 * distance(pieces.king, pieces.key_square())
        }
        _ => {
            4 * pieces.room()
                + 5 * corner_distance(pieces.defender)
                + 3 * distance(pieces.king, pieces.defender)
                + manhattan_distance(pieces.king, pieces.defender)
        }
    },
};

pub const STAY_IN_THE_CENTRE: Heuristic = Heuristic {
    description: "minimax, two moves deep, that stays in the centre: it raises 10 x its king's distance from a \
                  corner + the squares left to it; against a pawn it heads for the pawn's path",
    plies: 4,
    score: |pieces| match pieces.piece {
        Piece::Pawn => UNPROMOTED + 80 - 10 * distance(pieces.defender, pieces.key_square()),
        _ => 10 * corner_distance(pieces.defender) + pieces.room(),
    },
};

pub struct Minimax {
    heuristic: Heuristic,
    /// A transposition table, by position and remaining depth.
    table: HashMap<(u64, u8), i32>,
}

impl Minimax {
    pub fn for_mover(position: &Position) -> Self {
        Self { heuristic: heuristic_of(position, position.side_to_move()), table: HashMap::new() }
    }

    pub fn best_moves(&mut self, position: &Position) -> Vec<Move> {
        let board = position.board();
        let sign = if board.colors(board.side_to_move()).len() > 1 { -1 } else { 1 };
        best_by(position, |mv| sign * self.value(&after(board, mv), self.heuristic.plies - 1))
    }

    fn value(&mut self, board: &Board, plies: u8) -> i32 {
        if let Some(&value) = self.table.get(&(board.hash(), plies)) {
            return value;
        }
        let value = self.search(board, plies);
        self.table.insert((board.hash(), plies), value);
        value
    }

    fn search(&mut self, board: &Board, plies: u8) -> i32 {
        let decided = DECIDED + PLY_BONUS * i32::from(plies);
        let Some(pieces) = ThreePieces::on(board) else { return decided };
        if !board.generate_moves(|_| true) {
            return if board.checkers().is_empty() { decided } else { -decided };
        }
        // The score counts after each full move of the line, and not only at its end. Otherwise progress that
        // can as well be made later would be put off for ever.
        let here = if plies.is_multiple_of(2) { (self.heuristic.score)(&pieces) } else { 0 };
        if plies == 0 {
            return here;
        }
        let sign = if board.side_to_move() == pieces.attacker { -1 } else { 1 };
        let mut best = i32::MIN;
        board.generate_moves(|moves| {
            for mv in moves {
                best = best.max(sign * self.value(&after(board, mv), plies - 1));
            }
            false
        });
        here + sign * best
    }
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

/// The three pieces, with the board flipped so that the attacker plays up it.
struct ThreePieces {
    attacker: Color,
    king: Square,
    piece: Piece,
    square: Square,
    defender: Square,
}

impl ThreePieces {
    /// `None` if nothing that could mate is left.
    fn on(board: &Board) -> Option<Self> {
        let square = (board.occupied() - board.pieces(Piece::King)).next_square()?;
        let piece = board.piece_on(square).filter(|piece| !matches!(piece, Piece::Bishop | Piece::Knight))?;
        let attacker = board.color_on(square)?;
        let [king, square, defender] =
            [board.king(attacker), square, board.king(!attacker)].map(|square| square.relative_to(attacker));
        Some(Self { attacker, king, piece, square, defender })
    }

    /// The squares that the lone king could walk to if the attacker stood still.
    fn room(&self) -> i32 {
        let king = self.king.bitboard();
        let mut walls = king | get_king_moves(self.king) | get_rook_moves(self.square, king);
        if self.piece == Piece::Queen {
            walls |= get_bishop_moves(self.square, king);
        }
        let mut room = self.defender.bitboard();
        let mut frontier = room;
        while !frontier.is_empty() {
            let steps = frontier.iter().fold(BitBoard::EMPTY, |steps, from| steps | get_king_moves(from));
            frontier = steps - walls - room;
            room |= frontier;
        }
        room.len() as i32
    }

    fn steps_to_promotion(&self) -> i32 {
        Rank::Eighth as i32 - self.square.rank() as i32
    }

    /// Two ranks ahead of the pawn: the king that holds this square usually decides the ending.
    fn key_square(&self) -> Square {
        self.square.try_offset(0, 2).unwrap_or(Square::new(self.square.file(), Rank::Eighth))
    }
}

fn manhattan_distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs() + (a.rank() as i32 - b.rank() as i32).abs()
}

/// Files plus ranks to the nearest corner: 6 in the centre.
fn corner_distance(square: Square) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    file.min(7 - file) + rank.min(7 - rank)
}

#[cfg(test)]
mod tests {
    use cozy_chess::BoardBuilder;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The attacker, and the longest that any defence holds out from each position met so far.
    struct Proof {
        attacker: Minimax,
        longest: HashMap<u64, u32>,
    }

    impl Proof {
        /// Follows every best move of the attacker and every reply. Panics if a game can pass 35 moves.
        fn longest_game(&mut self, position: &Position, played: u32) -> u32 {
            assert!(played < 35, "no mate in 35 moves at {}", position.fen());
            if let Some(&moves) = self.longest.get(&position.key()) {
                return moves;
            }
            let mut longest = 0;
            for mv in self.attacker.best_moves(position) {
                let next = position.after(mv);
                assert!(next.has_legal_move() || next.in_check(), "stalemate at {}", next.fen());
                for reply in next.legal_moves() {
                    assert_eq!(next.captured_by(reply), None, "{}", next.fen());
                    longest = longest.max(self.longest_game(&next.after(reply), played + 1));
                }
            }
            self.longest.insert(position.key(), longest + 1);
            longest + 1
        }
    }

    fn slowest_mate(starts: impl Iterator<Item = Position>) -> u32 {
        let attacker = Minimax { heuristic: DRIVE_TO_THE_EDGE, table: HashMap::new() };
        let mut proof = Proof { attacker, longest: HashMap::new() };
        starts.map(|start| proof.longest_game(&start, 0)).max().unwrap()
    }

    fn placed(attacking_piece: Piece, [king, square, defender]: [usize; 3]) -> Option<Position> {
        let mut builder = BoardBuilder::empty();
        let pieces = [
            (king, Piece::King, Color::White),
            (square, attacking_piece, Color::White),
            (defender, Piece::King, Color::Black),
        ];
        for (square, piece, color) in pieces {
            *builder.square_mut(Square::index(square)) = Some((piece, color));
        }
        let board = builder.build().ok().filter(|board| board.occupied().len() == 3)?;
        let kings_touch = distance(Square::index(king), Square::index(defender)) <= 1;
        if kings_touch { None } else { Some(Position::from_board(board, false)) }
    }

    #[test]
    fn the_attacker_mates_every_defence_within_35_moves_from_a_thousand_rook_positions() {
        let mut rng = StdRng::seed_from_u64(1);
        let squares = std::iter::repeat_with(|| [(); 3].map(|()| rng.random_range(0..64)));
        let fixed = [[44, 39, 61], [37, 44, 51], [46, 39, 62]].into_iter();
        let slowest =
            slowest_mate(fixed.chain(squares).filter_map(|squares| placed(Piece::Rook, squares)).take(1003));
        println!("the slowest mate takes {slowest} moves");
        assert!((16..=35).contains(&slowest));
    }
}
