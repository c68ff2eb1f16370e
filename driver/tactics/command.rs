//! The `tactics` commands.

use clap::Subcommand;
use lucena::out;
use lucena::support::Result;

use super::find::Find;
use super::fit::Fit;
use super::rate::Rate;
use super::rating::RatingModel;
use super::solve::Solve;

pub const EXAMPLES: &str = "Examples:
  lucena-driver tactics find games.pgn --out puzzles.csv
  lucena-driver tactics solve puzzles.csv";

#[derive(Subcommand)]
pub enum Tactics {
    /// Find puzzles in games, and give each its themes and a rating
    #[command(after_help = "Examples:\n  lucena-driver tactics find games.pgn --out puzzles.csv\n  \
                            lucena-driver tactics find games.pgn --player Morphy --engine cmd=stockfish")]
    Find(Box<Find>),
    /// Estimate the Lichess rating of puzzles, and name their themes
    #[command(after_help = "Examples:\n  lucena-driver tactics rate puzzles.csv --out rated.csv\n  \
                            lucena-driver tactics rate puzzles.csv --explain")]
    Rate(Rate),
    /// Solve puzzles in the terminal
    #[command(
        after_help = "Example:\n  lucena-driver tactics solve puzzles.csv --theme fork --max-rating 1500"
    )]
    Solve(Solve),
    /// Fit the rating model to rated puzzles; every fifth is held out, to measure the error
    #[command(
        after_help = "Example:\n  lucena-driver tactics fit lichess_db_puzzle.csv.zst --out model.toml"
    )]
    Fit(Fit),
    /// Print the shipped rating model, to read or to edit
    #[command(after_help = "Example:\n  lucena-driver tactics model > model.toml")]
    Model,
}

impl Tactics {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Find(find) => find.run(),
            Self::Rate(rate) => rate.run(),
            Self::Solve(solve) => solve.run(),
            Self::Fit(fit) => fit.run(),
            Self::Model => out!("{}", RatingModel::SHIPPED),
        }
    }
}
