//! Who stands better at a score, in a player's words.

use lucena::{Board, Color, Piece, Position, color_name};

use super::layout::pawns;

const WORDS: [&str; 4] = ["stands slightly better", "stands better", "stands much better", "is winning"];

#[derive(Clone, Copy)]
pub struct Standing {
    /// In centipawns from White's side.
    score: i32,
    /// 0 for a level position, up to 4 where White is winning and -4 where Black is.
    grade: i32,
}

impl Standing {
    pub fn of(position: &Position, score: i32) -> Self {
        // With few pieces left, a large score is often still a draw.
        let winning = match position.board().occupied().len() {
            13.. => 200,
            7.. => 400,
            _ => 600,
        };
        let grade = [35, 75, 135, winning].into_iter().filter(|&least| score.abs() >= least).count();
        // The move alone is no edge, though a search may rate it at half a pawn.
        let grade = if grade == 1 && is_symmetrical(position.board()) { 0 } else { grade };
        Self { score, grade: score.signum() * grade as i32 }
    }

    pub fn leader(self) -> Option<Color> {
        match self.grade {
            0 => None,
            1.. => Some(Color::White),
            _ => Some(Color::Black),
        }
    }

    pub fn is_winning(self) -> bool {
        self.grade.unsigned_abs() as usize == WORDS.len()
    }

    /// Whether the two tell another story, and not only the same one more strongly.
    pub fn differs_from(self, other: Self) -> bool {
        self.leader() != other.leader() || (self.grade - other.grade).abs() >= 2
    }

    /// `White stands better (+0.90)`.
    pub fn words(self) -> String {
        let score = pawns(self.score.into());
        match self.leader() {
            None => format!("The position is about level ({score})"),
            Some(side) => {
                format!("{} {} ({score})", color_name(side), WORDS[self.grade.unsigned_abs() as usize - 1])
            }
        }
    }
}

fn is_symmetrical(board: &Board) -> bool {
    Piece::ALL.into_iter().all(|piece| {
        board.colored_pieces(Color::White, piece).flip_ranks() == board.colored_pieces(Color::Black, piece)
    })
}
