//! How a game ends.

use std::fmt;

use cozy_chess::Color;

/// Who won. It displays as in PGN.
///
/// ```
/// use lucena::{Color, GameResult};
///
/// let result = GameResult::parse("0:1").unwrap();
/// assert_eq!(result, GameResult::win_for(Color::Black));
/// assert_eq!((result.winner(), result.points_for(Color::White)), (Some(Color::Black), 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
}

impl GameResult {
    /// The result in which `color` wins.
    pub fn win_for(color: Color) -> Self {
        if color == Color::White { Self::WhiteWins } else { Self::BlackWins }
    }

    /// `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins => Some(Color::White),
            Self::BlackWins => Some(Color::Black),
            Self::Draw => None,
        }
    }

    /// 1, ½ or 0.
    pub fn points_for(self, color: Color) -> f64 {
        self.winner().map_or(0.5, |winner| f64::from(winner == color))
    }

    /// Reads `1-0`, `0-1` and `1/2-1/2`, and their spellings with `½`, a colon or another dash.
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().split_once(['-', '‐', '‑', '‒', '–', '—', '−', ':']) {
            Some(("1", "0")) => Some(Self::WhiteWins),
            Some(("0", "1")) => Some(Self::BlackWins),
            Some(("1/2", "1/2") | ("½", "½") | ("0.5", "0.5")) => Some(Self::Draw),
            _ => None,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
        })
    }
}

/// Why a game ended. It displays as the words that the programs print.
///
/// ```
/// assert_eq!(lucena::Termination::FiftyMoves.to_string(), "fifty moves");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "most names say it all")]
pub enum Termination {
    Checkmate,
    Stalemate,
    ThreefoldRepetition,
    FiftyMoves,
    InsufficientMaterial,
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    MoveLimit,
    TimeForfeit,
    Adjudication,
    IllegalMove,
    /// The program died or closed its pipes.
    Crash,
    /// The program stayed silent where no clock ran.
    Timeout,
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::ThreefoldRepetition => "threefold repetition",
            Self::FiftyMoves => "fifty moves",
            Self::InsufficientMaterial => "insufficient material",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::MoveLimit => "move limit",
            Self::TimeForfeit => "time forfeit",
            Self::Adjudication => "adjudication",
            Self::IllegalMove => "illegal move",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
        })
    }
}

/// A result and its reason.
///
/// ```
/// use lucena::{Color, Outcome, Termination};
///
/// assert_eq!(Outcome::win(Color::White, Termination::Checkmate).to_string(), "1-0 (checkmate)");
/// assert_eq!(Outcome::draw(Termination::Stalemate).to_string(), "1/2-1/2 (stalemate)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won.
    pub result: GameResult,
    /// Why the game ended.
    pub termination: Termination,
}

impl Outcome {
    /// A win for `winner`.
    pub fn win(winner: Color, termination: Termination) -> Self {
        Self { result: GameResult::win_for(winner), termination }
    }

    /// A draw.
    pub fn draw(termination: Termination) -> Self {
        Self { result: GameResult::Draw, termination }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.result, self.termination)
    }
}
