//! How a game in a file ended.

use std::fmt::{self, Display};

use lucena::pgn::PgnGame;
use lucena::{GameResult, Termination};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    By(Termination),
    Abandoned,
    Unknown,
}

impl Ending {
    /// From the final position, or else from the `Termination` tag, in our words or the PGN standard's.
    pub fn of(game: &PgnGame) -> Self {
        if let Some(outcome) = game.game.outcome().filter(|outcome| Some(outcome.result) == game.result) {
            return Self::By(outcome.termination);
        }
        Self::named(game.tags.get("Termination").unwrap_or(""), game.result)
    }

    /// An ending that the final position does not show.
    pub fn named(termination: &str, result: Option<GameResult>) -> Self {
        let tag = termination.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| tag.contains(word));
        let meanings: [(&[&str], Self); 9] = [
            (&["resign"], Self::By(Termination::Resignation)),
            (&["agreement"], Self::By(Termination::Agreement)),
            (&["move limit"], Self::By(Termination::MoveLimit)),
            (&["adjudicat"], Self::By(Termination::Adjudication)),
            (&["time forfeit", "on time", "timeout vs"], Self::By(Termination::TimeForfeit)),
            (&["illegal", "rules infraction"], Self::By(Termination::IllegalMove)),
            (&["crash", "death"], Self::By(Termination::Crash)),
            (&["timeout", "stalled"], Self::By(Termination::Timeout)),
            (&["abandon"], Self::Abandoned),
        ];
        match meanings.into_iter().find(|(words, _)| says(words)) {
            Some((_, ending)) => ending,
            None if tag != "normal" => Self::Unknown,
            None if result == Some(GameResult::Draw) => Self::By(Termination::Agreement),
            None => Self::By(Termination::Resignation),
        }
    }

    /// Whether the game was lost by a forfeit rather than over the board.
    pub fn is_forfeit(self) -> bool {
        use Termination::{Crash, IllegalMove, TimeForfeit, Timeout};
        matches!(self, Self::Abandoned | Self::By(TimeForfeit | IllegalMove | Crash | Timeout))
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::By(termination) => termination.fmt(f),
            Self::Abandoned => f.pad("abandoned"),
            Self::Unknown => f.pad("unknown"),
        }
    }
}
