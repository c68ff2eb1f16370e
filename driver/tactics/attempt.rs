//! The state of solving a puzzle: checking moves and giving hints. The terminal and the web page share it.

use lucena::{Game, Move, Position, piece_name};

use super::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveOutcome {
    /// The move is not played, and the solver may try again.
    Wrong,
    /// The move and this reply to it are played.
    Right {
        reply: Move,
    },
    Solved,
}

/// One attempt at one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    played: Game,
    hints_on_this_move: usize,
    flawless: bool,
}

impl Attempt {
    /// Starts with the mistake played.
    pub fn new(puzzle: Puzzle) -> Self {
        let played = Game::of(puzzle.line().start(), &puzzle.line().moves()[..1]);
        Self { puzzle, played, hints_on_this_move: 0, flawless: true }
    }

    /// The moves so far, from the position before the mistake.
    pub fn played(&self) -> &Game {
        &self.played
    }

    pub fn position(&self) -> &Position {
        self.played.position()
    }

    /// The rest of the solution, starting with the move to find now. Empty once it is solved.
    pub fn remaining(&self) -> &[Move] {
        if self.position().is_checkmate() {
            return &[];
        }
        &self.puzzle.line().moves()[self.played.moves().len()..]
    }

    /// Whether there has been no wrong move and no hint.
    pub fn is_flawless(&self) -> bool {
        self.flawless
    }

    /// Judges a move. Any mate is right, whatever the stored move is.
    pub fn try_move(&mut self, mv: Move) -> MoveOutcome {
        let Some((&wanted, rest)) = self.remaining().split_first() else { return MoveOutcome::Solved };
        let mates = self.position().is_legal(mv) && self.position().after(mv).is_checkmate();
        if mv != wanted && !mates {
            self.flawless = false;
            return MoveOutcome::Wrong;
        }
        let reply = if mates { None } else { rest.first().copied() };
        self.hints_on_this_move = 0;
        self.played.play(mv);
        let Some(reply) = reply else { return MoveOutcome::Solved };
        self.played.play(reply);
        MoveOutcome::Right { reply }
    }

    /// Names the piece to move or, the second time, the move. `None` once the puzzle is solved.
    pub fn hint(&mut self) -> Option<String> {
        let mv = *self.remaining().first()?;
        self.flawless = false;
        self.hints_on_this_move += 1;
        let position = self.position();
        Some(match position.piece_on(mv.from) {
            Some((_, piece)) if self.hints_on_this_move == 1 => {
                format!("move the {} on {}", piece_name(piece), mv.from)
            }
            _ => format!("play {}", position.san(mv)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_rooks(moves: &str) -> Attempt {
        Attempt::new(Puzzle::parse("6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1", moves).unwrap())
    }

    fn play(attempt: &mut Attempt, text: &str) -> MoveOutcome {
        attempt.try_move(attempt.position().parse_move(text).unwrap())
    }

    #[test]
    fn another_mate_than_the_stored_one_is_right() {
        for stored in ["a6 Rd8", "a6 h3 a5 Rd8"] {
            let mut attempt = two_rooks(stored);
            assert_eq!(play(&mut attempt, "Rc8"), MoveOutcome::Solved);
            assert!(attempt.is_flawless() && attempt.remaining().is_empty());
        }
    }

    #[test]
    fn a_wrong_move_is_not_played_and_a_right_one_is_answered() {
        let mut attempt = two_rooks("a6 h3 a5 Rd8");
        assert_eq!(play(&mut attempt, "Rd7"), MoveOutcome::Wrong);
        assert_eq!(play(&mut attempt, "h3"), MoveOutcome::Right { reply: "a6a5".parse().unwrap() });
        assert_eq!(play(&mut attempt, "Rd8"), MoveOutcome::Solved);
        assert!(!attempt.is_flawless());
    }

    #[test]
    fn hints_give_the_piece_and_then_the_move() {
        let mut attempt = two_rooks("a6 Rd8");
        assert_eq!(attempt.hint().unwrap(), "move the rook on d1");
        assert_eq!(attempt.hint().unwrap(), "play Rd8#");
    }
}
