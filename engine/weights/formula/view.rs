//! Formulas on one position, outside the search. `eval/custom.rs` compiles those of terms instead.

use lucena::{BitBoard, Color, Piece, Position, Square};

use super::{Expr, Formula, Operation, PieceSet, truth};

/// A position as one side sees it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub position: &'a Position,
    pub side: Color,
    /// Whether the a-file and the h-file have changed places.
    pub is_mirrored: bool,
    /// What the word `it` stands for.
    pub it: Option<Square>,
}

impl View<'_> {
    /// The squares of a set, as they are on the board.
    pub fn squares(self, formula: &Formula) -> BitBoard {
        let mut values: Vec<u64> = Vec::with_capacity(formula.steps().len());
        for &step in formula.steps() {
            values.push(match step {
                Expr::Constant(value) => value,
                Expr::PieceSet(set) => self.turned(self.pieces(set)).0,
                Expr::It => self.turned(self.it.into_iter().collect()).0,
                Expr::Apply(operation, a, b) => {
                    operation.apply(values[a], values[b]).unwrap_or_else(|| self.apply(operation, values[a]))
                }
            });
        }
        self.turned(BitBoard(values.pop().unwrap_or_default()))
    }

    pub fn holds(self, condition: &Formula) -> bool {
        !self.squares(condition).is_empty()
    }

    /// Turns squares from the board into the view, or back.
    pub fn turned(self, squares: BitBoard) -> BitBoard {
        let upright = if self.side == Color::White { squares } else { squares.flip_ranks() };
        if self.is_mirrored { upright.flip_files() } else { upright }
    }

    fn pieces(self, PieceSet { is_enemy, kind }: PieceSet) -> BitBoard {
        let board = self.position.board();
        let all = board.colors(if is_enemy { !self.side } else { self.side });
        match Piece::try_index(kind) {
            Some(piece) => all & board.pieces(piece),
            None if kind == PieceSet::ALL => all,
            None => all & lucena::measures::pieces(board),
        }
    }

    /// The operations that depend on the position.
    fn apply(self, operation: Operation, set: u64) -> u64 {
        let (position, set) = (self.position, self.turned(BitBoard(set)));
        let occupied = position.board().occupied();
        let squares = match operation {
            Operation::Attacks => (set & occupied)
                .into_iter()
                .fold(BitBoard::EMPTY, |all, from| all | position.attacks_from(from)),
            Operation::Attackers => {
                occupied.into_iter().filter(|&from| !position.attacks_from(from).is_disjoint(set)).collect()
            }
            _ => BitBoard(truth(position.side_to_move() == self.side)),
        };
        self.turned(squares).0
    }
}
