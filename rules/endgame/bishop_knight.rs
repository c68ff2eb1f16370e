//! Bishop and knight against a bare king, solved when a game first needs it. The mate takes up to 33 of the
//! fifty moves, which leaves a search too little room for error.

use std::sync::OnceLock;

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Square, get_between_rays, get_bishop_moves, get_king_moves,
    get_knight_moves,
};

use super::Verdict;

/// The bishop is mirrored onto a dark square, which halves their number.
const PLACEMENTS: usize = 64 * 32 * 64;

static SOLVED: OnceLock<BishopAndKnight> = OnceLock::new();

pub struct BishopAndKnight {
    /// The moves to mate with the attacker to move, by placement and the bare king's square; 0 for a draw.
    moves: Vec<[u8; 64]>,
}

/// Where the attacker's pieces stand. All squares of the bare king are worked on at once, as a bitboard.
#[derive(Clone, Copy)]
struct Placement {
    king: Square,
    bishop: Square,
    knight: Square,
}

impl Placement {
    fn at(index: usize) -> Self {
        let pair = BitBoard(3 << (index / 64 % 32 * 2));
        let bishop = (pair & BitBoard::DARK_SQUARES).next_square().unwrap_or(Square::A1);
        Self { king: Square::index(index / 2048), bishop, knight: Square::index(index % 64) }
    }

    fn index(self) -> usize {
        self.king as usize * 2048 + self.bishop as usize / 2 * 64 + self.knight as usize
    }

    fn occupied(self) -> BitBoard {
        self.king.bitboard() | self.bishop.bitboard() | self.knight.bitboard()
    }

    fn attacks(self) -> BitBoard {
        get_king_moves(self.king)
            | get_bishop_moves(self.bishop, self.occupied())
            | get_knight_moves(self.knight)
    }

    /// Where the bare king, to move, is mated or must step onto a square of `won`.
    fn lost(self, won: BitBoard) -> BitBoard {
        let (attacked, possible) = (self.attacks(), !(self.occupied() | get_king_moves(self.king)));
        (possible & (attacked | king_steps(!attacked))) - king_steps(!attacked - won)
    }
}

fn king_steps(squares: BitBoard) -> BitBoard {
    let beside = (squares - File::A.bitboard()).0 >> 1 | (squares - File::H.bitboard()).0 << 1;
    let row = beside | squares.0;
    BitBoard(beside | row << 8 | row >> 8)
}

impl BishopAndKnight {
    /// The side that has the bishop and the knight, if the board shows this ending.
    pub fn attacker(board: &Board) -> Option<Color> {
        let has = |side, piece| board.colored_pieces(side, piece).len() == 1;
        let has_both = |&side: &Color| has(side, Piece::Bishop) && has(side, Piece::Knight);
        Color::ALL.into_iter().find(has_both).filter(|_| board.occupied().len() == 4)
    }

    /// The first call takes about a tenth of a second, and 8 MB.
    pub fn solved() -> &'static Self {
        SOLVED.get_or_init(Self::solve)
    }

    pub fn if_solved() -> Option<&'static Self> {
        SOLVED.get()
    }

    /// The verdict for the side to move, or `None` in any other ending.
    pub fn probe(&self, board: &Board) -> Option<Verdict> {
        let attacker = Self::attacker(board)?;
        let is_dark = !(board.pieces(Piece::Bishop) & BitBoard::DARK_SQUARES).is_empty();
        let square = |pieces: BitBoard| {
            pieces.next_square().map(|square| if is_dark { square } else { square.flip_file() })
        };
        let placement = Placement {
            king: square(board.king(attacker).bitboard())?,
            bishop: square(board.pieces(Piece::Bishop))?,
            knight: square(board.pieces(Piece::Knight))?,
        };
        let (moves, bare_king) = (&self.moves[placement.index()], square(board.colors(!attacker))?);
        if board.side_to_move() == attacker {
            return Some(match moves[bare_king as usize] {
                0 => Verdict::Draw,
                moves => Verdict::Win(2 * moves - 1),
            });
        }
        let after = |step: Square| match moves[step as usize] {
            0 => Verdict::Draw,
            moves => Verdict::Loss(2 * moves),
        };
        let without_a_move = if board.checkers().is_empty() { Verdict::Draw } else { Verdict::Loss(0) };
        Some(
            (get_king_moves(bare_king) - placement.attacks())
                .into_iter()
                .map(after)
                .max()
                .unwrap_or(without_a_move),
        )
    }

    /// Retrograde analysis: each round finds the positions that are won in one move more.
    fn solve() -> Self {
        let mut moves = vec![[0; 64]; PLACEMENTS];
        let [mut won, mut lost, mut reached] = [(); 3].map(|()| vec![BitBoard::EMPTY; PLACEMENTS]);
        let mut changed: Vec<_> =
            (0..PLACEMENTS).map(Placement::at).filter(|placement| placement.occupied().len() == 3).collect();
        let placements = changed.clone();
        for round in 1.. {
            for after in changed.drain(..) {
                let index = after.index();
                let newly_lost = after.lost(won[index]) - lost[index];
                if newly_lost.is_empty() {
                    continue;
                }
                lost[index] |= newly_lost;
                // Nothing is taken, so the moves that lead here are the moves from here.
                let empty = !after.occupied();
                for king in get_king_moves(after.king) & empty {
                    reached[Placement { king, ..after }.index()] |= newly_lost;
                }
                for knight in get_knight_moves(after.knight) & empty {
                    reached[Placement { knight, ..after }.index()] |= newly_lost;
                }
                for bishop in get_bishop_moves(after.bishop, after.occupied()) & empty {
                    reached[Placement { bishop, ..after }.index()] |=
                        newly_lost - get_between_rays(bishop, after.bishop);
                }
            }
            for &before in &placements {
                let index = before.index();
                let candidates = std::mem::take(&mut reached[index]) - won[index];
                let newly_won = if candidates.is_empty() {
                    candidates
                } else {
                    candidates - before.attacks() - before.occupied()
                };
                if !newly_won.is_empty() {
                    won[index] |= newly_won;
                    newly_won.into_iter().for_each(|square| moves[index][square as usize] = round);
                    changed.push(before);
                }
            }
            if changed.is_empty() {
                break;
            }
        }
        Self { moves }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_mate_with_bishop_and_knight_is_the_published_thirty_three_moves() {
        assert_eq!(BishopAndKnight::solved().moves.as_flattened().iter().max(), Some(&33));
    }
}
