//! Choosing the games, and the sides in them, that go into a book.

use lucena::pgn::Tags;
use lucena::{Color, GameResult};

/// Whose moves, in which games, go into the book.
#[derive(clap::Args)]
pub struct GameFilter {
    /// Only the moves of players rated this or more
    #[arg(long, value_name = "ELO")]
    min_rating: Option<u32>,
    /// Only games that ended 1-0, 0-1 or draw; `won` and `lost` take only the winner's or the loser's moves
    #[arg(long, value_name = "RESULT,...", value_delimiter = ',', value_parser = ResultFilter::parse)]
    result: Vec<ResultFilter>,
    /// Only the moves of this player: words of the name, in any letter case
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
}

#[derive(Clone, Copy)]
enum ResultFilter {
    Result(GameResult),
    Won,
    Lost,
}

impl ResultFilter {
    fn parse(text: &str) -> Result<Self, &'static str> {
        match text.to_lowercase().as_str() {
            "won" | "win" => Ok(Self::Won),
            "lost" | "loss" => Ok(Self::Lost),
            "draw" | "drawn" => Ok(Self::Result(GameResult::Draw)),
            other => GameResult::parse(other).map(Self::Result).ok_or("it is 1-0, 0-1, draw, won or lost"),
        }
    }

    fn matches(self, result: GameResult, side: Color) -> bool {
        match self {
            Self::Result(wanted) => result == wanted,
            Self::Won => result.winner() == Some(side),
            Self::Lost => result.winner() == Some(!side),
        }
    }
}

impl GameFilter {
    /// Whether White's moves and whether Black's count in this game, of those of the `players`.
    pub fn sides(&self, tags: &Tags, result: Option<GameResult>, players: &[Color]) -> [bool; 2] {
        Color::ALL.map(|side| {
            let matches = |filter: &ResultFilter| result.is_some_and(|result| filter.matches(result, side));
            self.min_rating.is_none_or(|min| tags.rating(side).is_some_and(|rating| rating >= min))
                && (self.result.is_empty() || self.result.iter().any(matches))
                && players.contains(&side)
        })
    }
}
