//! `lucena book`: probe, check, add, build and export.

use std::path::{Path, PathBuf};

use clap::{Subcommand, value_parser};
use lucena::book::{self as text, Book, MAX_BOOK_MOVES, TextBook, polyglot};
use lucena::pgn::{PgnReader, PlayerFilter};
use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Result};
use lucena::{Color, note, out, outln};

use super::build::{self, GAMES_PER_MARK, MAX_TREE_MOVES, OpeningTree};
use super::check::{self, PlayableMove};
use super::filter::GameFilter;
use super::{probe, soundness};
use crate::analysis::{parse_moves, position_after};
use crate::options::{LimitArgs, PositionArgs};
use crate::weights::Weights;

/// Probe, check, extend and build opening books
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena book probe 1. d4 d5")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Probe(ProbeArgs),
    Check(CheckArgs),
    /// Add a line to the end of a text book; a new book falls back on the default one
    #[command(after_help = "Example:\n  lucena book add mine.txt \"Dutch Defense: 1. d4 f5 @black\"")]
    Add {
        /// The text book
        file: PathBuf,
        /// The line, as it should appear in the book
        #[arg(required = true)]
        line: Vec<String>,
    },
    Build(BuildArgs),
    /// Write a text book as a Polyglot book
    #[command(after_help = "Example:\n  lucena book export default --out lucena.bin")]
    Export {
        /// A text book, or `default`
        file: PathBuf,
        /// The Polyglot book to write
        #[arg(long, value_name = "FILE.bin")]
        out: PathBuf,
        #[command(flatten)]
        force: Force,
    },
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Probe(probe) => probe.run(),
        Command::Check(check) => check.run(),
        Command::Add { file, line } => add(&file, &line.join(" ")),
        Command::Build(build) => build.run(),
        Command::Export { file, out, force } => export(&file, &out, force),
    }
}

/// List a position's book moves, with their shares and the openings that they lead to
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena book probe --book mine.txt 1. e4 c5")]
struct ProbeArgs {
    /// Moves to play first
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// A text or Polyglot book
    #[arg(long, value_name = "FILE", default_value = "default")]
    book: PathBuf,
    /// Print the moves that may be played, as JSON
    #[arg(long)]
    json: bool,
}

impl ProbeArgs {
    fn run(self) -> Result<()> {
        let book = Book::load(&self.book)?;
        let start = self.position.position()?;
        let position = position_after(&start, &parse_moves(&start, &self.moves.join(" "))?);
        if self.json {
            outln!("{}", probe::json(&book, &position))
        } else {
            out!("{}", probe::text(&book, &position))
        }
    }
}

/// Find illegal moves, duplicates, lines that are not played and, given a search limit, moves that lose material
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena book check mine.txt --depth 8")]
struct CheckArgs {
    /// A text or Polyglot book, or `default`
    file: PathBuf,
    #[command(flatten)]
    limit: LimitArgs,
    /// Accept a loss of material if it scores within this many centipawns of the best move
    #[arg(long, value_name = "CP", default_value_t = 70, value_parser = value_parser!(i32).range(0..))]
    margin: i32,
    /// The weights to search with
    #[arg(long, value_name = "FILE", default_value = "default")]
    weights: PathBuf,
}

impl CheckArgs {
    fn run(self) -> Result<()> {
        let playable = if text::is_polyglot(&self.file) {
            check::playable_in_polyglot(&Book::load(&self.file)?)
        } else {
            self.check_text()?
        };
        let (file, count) = (self.file.display(), playable.len());
        if let Some(limits) = self.limit.limits() {
            let unsound =
                soundness::unsound(&playable, &Weights::load(&self.weights)?, &limits, self.margin)?;
            unsound.iter().try_for_each(|report| outln!("{file}: {report}"))?;
            if !unsound.is_empty() {
                let fix = "mark a move ? and the engine never plays it";
                return Err(Error::run(format!(
                    "{file}: the search flags {} of {count} moves; {fix}",
                    unsound.len()
                )));
            }
        }
        outln!("{file}: ok, {count} move{} to play", if count == 1 { "" } else { "s" })
    }

    /// Reports every error and warning, not only the first.
    fn check_text(&self) -> Result<Vec<PlayableMove>> {
        let (mut lines, mut errors) = (Vec::new(), 0);
        let (has_base, typed) = text::read_typed_lines(text::open(&self.file)?, |number, line| {
            match line {
                Ok(line) => lines.push((number, line)),
                Err(error) if errors == MAX_ERRORS => return Err(error),
                Err(error) => {
                    errors += 1;
                    note!("error: {error}");
                }
            }
            Ok(())
        })?;
        let mut book = TextBook::default();
        lines.iter().for_each(|(number, line)| book.add(*number, line));
        let playable = check::playable_in_text(&book, &lines);
        if has_base {
            book.use_default_base();
        }
        for (number, warning) in check::warnings(&book, &lines, &typed) {
            outln!("{}: line {number}: {warning}", self.file.display())?;
        }
        if errors > 0 {
            return Err(Error::input(format!(
                "{}: {errors} of its lines cannot be read",
                self.file.display()
            )));
        }
        Ok(playable)
    }
}

/// A file with more errors than this is probably not a book.
const MAX_ERRORS: usize = 50;

fn add(file: &Path, line: &str) -> Result<()> {
    let added = text::append_line(file, line)?;
    let (file, number) = (file.display(), added.number);
    added.warnings.iter().for_each(|warning| note!("warning: {file}: line {number}: {warning}"));
    if added.is_new {
        outln!("{file}: added as line {number}")
    } else {
        outln!("{file}: line {number} is the same, so nothing was added")
    }
}

fn export(file: &Path, out: &Path, force: Force) -> Result<()> {
    if !text::is_polyglot(out) && out != Path::new("-") {
        return Err(Error::input(format!("{}: the name of a Polyglot book must end in .bin", out.display())));
    }
    let mut files = Files::new(force);
    files.reads("the text book", [file])?;
    let (mut out, mut lines) = (files.writes("--out", out, Existing::Refuse)?, Vec::new());
    let has_base = text::read_lines(text::open(file)?, |_, line| line.map(|line| lines.push(line)))?;
    out.replace(polyglot::export(&lines, has_base))
}

/// Make a text book from games, or from every line of a repertoire
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lucena book build games.pgn --player Carlsen --min-games 3 --out carlsen.txt"
)]
struct BuildArgs {
    /// Files of games, plain or compressed
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// The book to write; a name that ends in .bin makes a Polyglot book
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Take this many plies of each game
    #[arg(long, value_name = "PLIES", default_value_t = 20, value_parser = value_parser!(u16).range(1..=1000))]
    depth: u16,
    /// End each line before a move that fewer games than this have
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Leave the variations out
    #[arg(long)]
    main_lines: bool,
    #[command(flatten)]
    filter: GameFilter,
    #[command(flatten)]
    force: Force,
}

impl BuildArgs {
    fn run(self) -> Result<()> {
        let mut files = Files::new(self.force);
        files.reads("a file of the games", &self.files)?;
        let mut out = files.writes("--out", &self.out, Existing::Refuse)?;
        let (tree, games_read) = self.read_games()?;
        let lines = tree.lines(self.min_games);
        if lines.is_empty() {
            let counts = format!("of {games_read} games, {} fit the options", tree.games);
            return Err(Error::input(format!("no line to write: {counts}, and no move has enough of them")));
        }
        if text::is_polyglot(&self.out) {
            out.replace(polyglot::export(&lines, false))?;
        } else if lines.iter().map(|line| line.moves.len()).sum::<usize>() > MAX_BOOK_MOVES {
            let fix = "raise --min-games or lower --depth";
            return Err(Error::input(format!("a text book may hold {MAX_BOOK_MOVES} moves at most; {fix}")));
        } else {
            out.replace(build::to_text(&lines, tree.games))?;
        }
        note!("{}: {} lines from {} of {games_read} games", self.out.display(), lines.len(), tree.games);
        let (bad, overruled) = tree.marked_moves(self.min_games);
        if bad > 0 {
            note!("moves that are marked bad, and so never played: {bad}");
        }
        if overruled > 0 {
            note!(
                "moves that are played, as under 1 in {GAMES_PER_MARK} of their games mark them bad: {overruled}"
            );
        }
        Ok(())
    }

    /// The tree of the games that pass the filter, and how many games were read.
    fn read_games(&self) -> Result<(OpeningTree, usize)> {
        let (mut tree, mut games_read) = (OpeningTree::default(), 0);
        let player = self.filter.player.as_deref();
        let mut player = player.map(|player| PlayerFilter::new(player, &self.files)).transpose()?;
        for file in &self.files {
            // Even the main line needs the tree, which has the marks.
            let mut reader = PgnReader::open(file)?.first_plies(self.depth.into()).with_variations();
            while let Some(raw) = reader.next_raw()? {
                games_read += 1;
                let players =
                    player.as_mut().map_or(Ok(Color::ALL.into()), |player| player.sides(raw.tags()))?;
                let side = match self.filter.sides(raw.tags(), raw.result(), &players) {
                    [false, false] => continue,
                    [true, false] => Some(Color::White),
                    [false, true] => Some(Color::Black),
                    [true, true] => None,
                };
                if let Some(replayed) = reader.replay(raw) {
                    tree.add(&replayed, side, self.main_lines)?;
                }
                if tree.is_full() {
                    let cause = format!("the games have more than {MAX_TREE_MOVES} different moves");
                    return Err(Error::input(format!(
                        "{cause}; lower --depth, or take fewer with --min-rating"
                    )));
                }
            }
        }
        Ok((tree, games_read))
    }
}
