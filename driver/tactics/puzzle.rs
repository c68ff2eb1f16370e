//! A puzzle: a mistake and the line that punishes it.

use lucena::book::without_move_number;
use lucena::tactics::Ply;
use lucena::{Color, Game, Move, Position};
use sha2::{Digest, Sha256};

/// Far longer than any real puzzle. It limits the work that one row can cause.
pub const MAX_PLIES: usize = 200;

/// The mistake, then the solver's moves and the replies in turn. It ends on a move of the solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    line: Game,
}

impl Puzzle {
    /// `line` starts before the mistake.
    pub fn new(line: Game) -> Result<Self, String> {
        match line.moves().len() {
            0 => Err("there are no moves".into()),
            plies if plies % 2 == 1 => Err(format!(
                "the number of moves is odd ({plies}): give the mistake first, and end on the solver's move"
            )),
            _ => Ok(Self { line }),
        }
    }

    /// Reads the `FEN` and `Moves` of a row. The moves may be in any notation, and numbered.
    pub fn parse(fen: &str, moves: &str) -> Result<Self, String> {
        let mut line = Game::new(Position::from_fen(fen).map_err(|error| format!("bad FEN: {error}"))?);
        for word in moves.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            let word = without_move_number(word);
            if word.is_empty() || word == "e.p." {
                continue;
            }
            if line.moves().len() == MAX_PLIES {
                return Err(format!("there are more than {MAX_PLIES} moves"));
            }
            let with_context = |error| format!("move {} ({word:.20}): {error}", line.moves().len() + 1);
            line.play(line.position().parse_move(word).map_err(with_context)?);
        }
        Self::new(line)
    }

    /// Every move, from the position before the mistake.
    pub fn line(&self) -> &Game {
        &self.line
    }

    /// What the solver is shown: the position after the mistake.
    pub fn position(&self) -> &Position {
        &self.line.positions()[1]
    }

    pub fn solver(&self) -> Color {
        self.position().side_to_move()
    }

    /// The moves after the mistake.
    pub fn solution(&self) -> &[Move] {
        &self.line.moves()[1..]
    }

    /// How many moves the solver has to find.
    pub fn length(&self) -> usize {
        self.line.moves().len() / 2
    }

    pub fn ends_in_mate(&self) -> bool {
        self.line.position().is_checkmate()
    }

    /// The solver's move number `step`, from 0.
    pub fn solver_move(&self, step: usize) -> Ply<'_> {
        Ply::of(&self.line, 2 * step + 1)
    }

    /// The move that the solver's move number `step` answers: the mistake, and then the replies.
    pub fn opponent_move(&self, step: usize) -> Ply<'_> {
        Ply::of(&self.line, 2 * step)
    }

    pub fn solver_moves(&self) -> impl Iterator<Item = Ply<'_>> {
        (0..self.length()).map(|step| self.solver_move(step))
    }

    /// The `Moves` column.
    pub fn uci_moves(&self) -> String {
        self.line.start().uci_line(self.line.moves()).join(" ")
    }

    /// A hash of the position to solve. Letters only, so that a spreadsheet never reads it as a number.
    pub fn id(&self) -> String {
        const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let digest = Sha256::digest(self.position().epd());
        digest.iter().take(10).map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "6k1/p4ppp/8/8/8/8/5PPP/R3K3 b Q - 0 20";

    #[test]
    fn moves_are_read_in_any_notation() {
        let puzzle = Puzzle::parse(FEN, "20... a6 21.0-0-0 a7a5 22. Rd8#");
        assert_eq!(puzzle.unwrap_err().split(':').next(), Some("move 3 (a7a5)"));
        let puzzle = Puzzle::parse(FEN, "20... a6 21.0-0-0 A6A5 22. Rd8#").unwrap();
        assert_eq!(puzzle.uci_moves(), "a7a6 e1c1 a6a5 d1d8");
        assert_eq!((puzzle.solver(), puzzle.length(), puzzle.ends_in_mate()), (Color::White, 2, true));
    }

    #[test]
    fn a_line_without_its_mistake_is_an_error() {
        assert!(Puzzle::parse(FEN, "a6").unwrap_err().contains("the mistake first"));
        assert!(Puzzle::parse(FEN, "").is_err());
    }
}
