//! `lucena predict` and `lucena imitate`.

use std::path::PathBuf;

use lucena::book::Book;
use lucena::levels::{DEFAULT_ELO, MAX_ELO, MIN_ELO, elo_parser};
use lucena::pgn::{PgnGame, PgnReader, Tags};
use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Progress, Result};
use lucena::{Color, Game, note, out, outln};
use rayon::prelude::*;

use super::fit::{Decision, fit};
use super::{HumanModel, Question};
use crate::analysis::parse_moves;
use crate::eval::Evaluator;
use crate::options::PositionArgs;
use crate::search::{Limits, STACK_BYTES, Signals};
use crate::weights::{Stage, Weights};

const MIN_MOVES: usize = 500;
/// About 800 MB.
const MAX_MOVES: usize = 200_000;
/// Lichess's line between bullet and blitz: the time for 40 moves.
const MIN_SECONDS: f64 = 180.0;

/// List the legal moves, with the chance that a person of a given rating plays each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena predict --elo 900 --after '1. e4 e5 2. Qh5 Nc6 3. Bc4'
  lucena predict --elo 2000 --fen '6k1/5ppp/8/8/8/8/8/R3K3 w' --json")]
pub struct PredictArgs {
    /// The rating, as in Lichess blitz
    #[arg(long, value_name = "N", default_value_t = DEFAULT_ELO, value_parser = elo_parser())]
    elo: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Reach the position by these moves. The last two also show where the players are looking
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// A model of human play, in place of the shipped one
    #[arg(long, value_name = "FILE")]
    human: Option<PathBuf>,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Fit the model of human play to people's games
///
/// It learns from the moves of each player who has a rating in the WhiteElo or BlackElo tag. Bots and bullet games
/// are left out.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena imitate club.pgn --out club.toml
  lucena --elo 1400 --human club.toml")]
pub struct ImitateArgs {
    /// Games in PGN
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
struct KnowledgeArgs {
    /// Evaluation weights: a file, or a shipped name such as `classic`
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Opening book: a text or Polyglot file, or a shipped name
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

struct Knowledge {
    evaluator: Evaluator,
    book: Book,
}

impl KnowledgeArgs {
    fn load(&self) -> Result<Knowledge> {
        let weights = self.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
        let book = self.book.as_deref().map_or_else(|| Ok(Book::shipped()), Book::load)?;
        Ok(Knowledge { evaluator: Evaluator::new(&weights, Stage::default()), book })
    }
}

pub fn predict(args: PredictArgs) -> Result<()> {
    let start = args.position.position()?;
    let game = Game::of(&start, &parse_moves(&start, args.after.as_deref().unwrap_or_default())?);
    let (model, Knowledge { evaluator, book }) =
        (HumanModel::load(args.human.as_deref())?, args.knowledge.load()?);
    let position = game.position();
    let question = Question { game: &game, evaluator: &evaluator, book_moves: &book.moves(position) };
    let predictions = model.predict(&question, args.elo, &Limits::default(), &Signals::default());
    match (args.json, predictions.moves.is_empty()) {
        (true, _) => outln!("{}", predictions.json(position)),
        (false, true) => outln!("There is no legal move."),
        (false, false) => out!("{}", predictions.text(position)),
    }
}

pub fn imitate(args: ImitateArgs) -> Result<()> {
    let mut files = Files::new(args.force);
    files.reads("the games", &args.games)?;
    files.reads("--weights", &args.knowledge.weights)?;
    files.reads("--book", &args.knowledge.book)?;
    let mut out = files.writes("--out", &args.out, Existing::Refuse)?;
    let knowledge = args.knowledge.load()?;
    let games = rated_games(&args.games)?;
    let progress = Progress::new("games", Some(games.len() as u64));
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(Error::run)?;
    let of_game = |pgn| {
        progress.advance(1);
        knowledge.decisions(pgn)
    };
    let decisions: Vec<Decision> = pool.install(|| games.par_iter().flat_map_iter(of_game).collect());
    drop(progress);
    let (model, foretold) = pool.install(|| fit(&decisions));
    let (moves, games, percent) = (decisions.len(), games.len(), 100.0 * foretold);
    let summary = format!(
        "Fitted to {moves} moves of {games} games. Its likeliest move was played in {percent:.1}% of them."
    );
    out.replace(format!("# {summary}\n#\n{model}"))?;
    if out.is_stdout() { Ok(()) } else { outln!("{summary}") }
}

fn rated_games(paths: &[PathBuf]) -> Result<Vec<PgnGame>> {
    let (mut games, mut moves) = (Vec::new(), 0);
    for path in paths {
        for pgn in PgnReader::open(path)? {
            let pgn = pgn?;
            let count = rated_plies(&pgn).count();
            if moves + count > MAX_MOVES {
                note!(
                    "warning: {MAX_MOVES} moves are the most that it learns from; the later games are not read"
                );
                return Ok(games);
            }
            if count > 0 {
                moves += count;
                games.push(pgn);
            }
        }
    }
    if moves < MIN_MOVES {
        return Err(Error::input(format!(
            "too few moves ({moves}) by people with a WhiteElo or BlackElo tag, outside bullet; give {MIN_MOVES} or more"
        )));
    }
    Ok(games)
}

/// The plies at which a rated person had a choice, each with that rating.
fn rated_plies(pgn: &PgnGame) -> impl Iterator<Item = (usize, u32)> {
    let ratings = Color::ALL.map(|side| rating(&pgn.tags, side));
    let positions = pgn.game.positions()[..pgn.game.moves().len()].iter().enumerate();
    let choices = positions.filter(|(_, position)| position.legal_moves().len() > 1);
    choices.filter_map(move |(ply, position)| Some((ply, ratings[position.side_to_move() as usize]?)))
}

fn rating(tags: &Tags, side: Color) -> Option<u32> {
    let seconds = |control: &str| {
        let (time, increment) = control.split_once('+').unwrap_or((control, "0"));
        Some(time.parse::<f64>().ok()? + 40.0 * increment.parse::<f64>().ok()?)
    };
    let is_bullet = tags.get("TimeControl").and_then(seconds).is_some_and(|seconds| seconds < MIN_SECONDS);
    if is_bullet || tags.get(["WhiteTitle", "BlackTitle"][side as usize]) == Some("BOT") {
        return None;
    }
    tags.rating(side).filter(|elo| (MIN_ELO..=MAX_ELO).contains(elo))
}

impl Knowledge {
    fn decisions(&self, pgn: &PgnGame) -> Vec<Decision> {
        let decision = |(ply, elo): (usize, u32)| {
            let game = Game::of(pgn.game.start(), &pgn.game.moves()[..ply]);
            let book_moves = self.book.moves(game.position());
            let question = Question { game: &game, evaluator: &self.evaluator, book_moves: &book_moves };
            let (looks, values) = question.features(&Limits::default(), &Signals::default());
            let played = looks.moves.iter().position(|it| it.mv() == pgn.game.moves()[ply])?;
            Some(Decision::new(&values, played, elo))
        };
        rated_plies(pgn).filter_map(decision).collect()
    }
}
