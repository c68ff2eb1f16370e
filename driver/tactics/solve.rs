//! `tactics solve`: puzzles in the terminal.

use std::fmt;
use std::path::{Path, PathBuf};

use clap::Args;
use lucena::cli::diagram_style;
use lucena::support::{Error, Result, excerpt, nearest};
use lucena::{DiagramStyle, color_name, outln};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};

use super::batch::RowCount;
use super::themes::THEMES;
use super::{Attempt, Column, MoveOutcome, Puzzle, PuzzleReader, PuzzleRow, themes_of};
use crate::terminal::board::{self, Appearance, Marks};
use crate::terminal::editor::Keyboard;

/// How many puzzles `--shuffle` draws, without `--count`.
const DEFAULT_SAMPLE: u32 = 1_000;
const MAX_COUNT: i64 = 100_000;

const COMMANDS: [&str; 7] = ["hint", "solution", "skip", "board", "fen", "help", "quit"];
const HELP: &str = "Type a move, as Nf3, g1f3 or O-O, or one of these:
  hint      the piece to move; ask again for the move
  solution  give up, and see the line
  skip      go on to the next puzzle; it is not scored if you have not tried it
  board     the board again
  fen       the position as FEN
  quit      stop, as does Ctrl-D";

#[derive(Args)]
pub struct Solve {
    /// Puzzles in the Lichess columns; the file may be compressed as .gz or .zst
    csv: PathBuf,
    /// Only puzzles that have all these themes
    #[arg(long, visible_alias = "themes", value_name = "THEME,…", value_delimiter = ',')]
    theme: Vec<String>,
    /// Only puzzles rated at least this
    #[arg(long, value_name = "N")]
    min_rating: Option<u32>,
    /// Only puzzles rated at most this
    #[arg(long, value_name = "N")]
    max_rating: Option<u32>,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_COUNT))]
    count: Option<u32>,
    /// Draw them at random from the whole file
    #[arg(long)]
    shuffle: bool,
    /// Shuffle repeatably, with this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How the board is drawn [default: the best that the terminal supports]
    #[arg(long, value_name = "STYLE", value_parser = diagram_style())]
    board: Option<DiagramStyle>,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        if self.csv == Path::new("-") {
            return Err(Error::input("standard input carries your moves: put the puzzles in a file"));
        }
        let reader = PuzzleReader::open(&self.csv)?;
        let mut count = RowCount::new(reader.name());
        let rows = self.choose(reader.filter(|row| row.as_ref().ok().is_none_or(|row| self.matches(row))))?;
        let keyboard = Keyboard::open(COMMANDS.to_vec())?;
        let mut session = SolveSession {
            keyboard,
            appearance: Appearance::detect(self.board),
            score: SessionScore::default(),
        };
        for row in rows {
            let row = row?;
            let puzzle = match row.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    count.warn(row.line, &format!("row skipped: {cause}"));
                    continue;
                }
            };
            count.valid += 1;
            let outcome = session.present(count.valid, &row, &puzzle)?;
            if outcome == PuzzleOutcome::Quit || self.count.map(u64::from) == Some(count.valid) {
                break;
            }
        }
        count.fail_if_all_bad()?;
        if count.valid == 0 {
            return Err(Error::input(format!("{}: {}", self.csv.display(), self.no_match_message())));
        }
        outln!("Final score: {}", session.score)
    }

    /// A row without a rating fails any limit on it. A row without themes gets them from its moves.
    fn matches(&self, row: &PuzzleRow) -> bool {
        self.min_rating.is_none_or(|min| row.rating().is_some_and(|rating| rating >= min))
            && self.max_rating.is_none_or(|max| row.rating().is_some_and(|rating| rating <= max))
            && (self.theme.is_empty() || self.has_themes(row))
    }

    fn has_themes(&self, row: &PuzzleRow) -> bool {
        let mut themes: Vec<&str> = row.themes().collect();
        if themes.is_empty() {
            themes = row.puzzle().map(|puzzle| themes_of(&puzzle)).unwrap_or_default();
        }
        self.theme.iter().all(|wanted| themes.iter().any(|theme| theme.eq_ignore_ascii_case(wanted.trim())))
    }

    fn choose<'a>(
        &self,
        rows: impl Iterator<Item = Result<PuzzleRow>> + 'a,
    ) -> Result<Box<dyn Iterator<Item = Result<PuzzleRow>> + 'a>> {
        if !self.shuffle && self.seed.is_none() {
            return Ok(Box::new(rows));
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        let mut end = Ok(());
        let rows = rows.map_while(|row| row.map_err(|error| end = Err(error)).ok());
        let mut drawn = rows.sample(&mut rng, self.count.unwrap_or(DEFAULT_SAMPLE) as usize);
        drawn.shuffle(&mut rng);
        end.map(|()| Box::new(drawn.into_iter().map(Ok)) as _)
    }

    fn no_match_message(&self) -> String {
        let known = || THEMES.iter().map(|&(name, _)| name);
        let mut wanted = self.theme.iter().map(|theme| theme.trim());
        let unknown = wanted.find(|theme| !known().any(|name| name.eq_ignore_ascii_case(theme)));
        match unknown.and_then(|theme| Some((theme, nearest(theme, known())?))) {
            Some((theme, like)) => format!("no puzzle matches; by `{theme}`, did you mean `{like}`?"),
            None if self.min_rating.or(self.max_rating).is_some() => {
                "no puzzle matches; if the file has no ratings, `tactics rate` adds them".into()
            }
            None if self.theme.is_empty() => "no puzzles".into(),
            None => "no puzzle matches".into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PuzzleOutcome {
    Solved,
    GaveUp,
    Skipped,
    Quit,
}

/// A puzzle counts as solved only with no wrong move and no hint.
#[derive(Default)]
struct SessionScore {
    tried: u32,
    solved: u32,
    streak: u32,
    best_streak: u32,
}

impl SessionScore {
    fn record(&mut self, solved: bool) {
        self.tried += 1;
        self.solved += u32::from(solved);
        self.streak = if solved { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}

impl fmt::Display for SessionScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{} (streak {}, best {})", self.solved, self.tried, self.streak, self.best_streak)
    }
}

struct SolveSession {
    keyboard: Keyboard,
    appearance: Appearance,
    score: SessionScore,
}

impl SolveSession {
    /// The rating and the themes would give the puzzle away, so they come after it.
    fn present(&mut self, number: u64, row: &PuzzleRow, puzzle: &Puzzle) -> Result<PuzzleOutcome> {
        let mut attempt = Attempt::new(puzzle.clone());
        let id = excerpt(row.get(Column::PuzzleId));
        let mistake = puzzle.line().start().san_line(&puzzle.line().moves()[..1]);
        outln!("Puzzle {number}{}", if id.is_empty() { id } else { format!(" ({id})") })?;
        self.show(&attempt)?;
        let advice = if number == 1 { " Type a move, or help." } else { "" };
        outln!("{} to play, after {mistake}.{advice}", color_name(puzzle.solver()))?;
        let outcome = loop {
            let Some(answer) = self.keyboard.ask("Your move: ", attempt.position())? else {
                break PuzzleOutcome::Quit;
            };
            if let Some(outcome) = self.handle_input(answer.trim(), &mut attempt)? {
                break outcome;
            }
        };
        if matches!(outcome, PuzzleOutcome::Solved | PuzzleOutcome::GaveUp) || !attempt.is_flawless() {
            self.score.record(outcome == PuzzleOutcome::Solved && attempt.is_flawless());
        }
        if matches!(outcome, PuzzleOutcome::Solved | PuzzleOutcome::GaveUp) {
            let rating = row.rating().map(|rating| format!("Rating: {rating}. "));
            let themes = row.themes().collect::<Vec<_>>().join(" ");
            let themes = if themes.is_empty() { themes } else { format!("Themes: {themes}. ") };
            outln!("{}{themes}Score: {}", rating.unwrap_or_default(), self.score)?;
        }
        outln!().map(|()| outcome)
    }

    fn handle_input(&self, answer: &str, attempt: &mut Attempt) -> Result<Option<PuzzleOutcome>> {
        match answer.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => return Ok(Some(PuzzleOutcome::Quit)),
            "skip" | "next" => return Ok(Some(PuzzleOutcome::Skipped)),
            "solution" => {
                outln!("Solution: {}", attempt.position().san_line(attempt.remaining()))?;
                return Ok(Some(PuzzleOutcome::GaveUp));
            }
            "hint" => outln!("Hint: {}.", attempt.hint().unwrap_or_default())?,
            "board" => self.show(attempt)?,
            "fen" => outln!("{}", attempt.position().fen())?,
            "help" | "?" => outln!("{HELP}")?,
            _ => return self.handle_move(answer, attempt),
        }
        Ok(None)
    }

    fn handle_move(&self, answer: &str, attempt: &mut Attempt) -> Result<Option<PuzzleOutcome>> {
        let position = attempt.position().clone();
        let mv = match position.parse_move(answer) {
            Ok(mv) => mv,
            Err(error) => return outln!("Illegal move: {error}").map(|()| None),
        };
        let san = position.san(mv);
        match attempt.try_move(mv) {
            MoveOutcome::Wrong => outln!("{san} is not the move. Try again, or type hint or solution.")?,
            MoveOutcome::Right { reply } => {
                self.show(attempt)?;
                let opponent = color_name(!position.side_to_move());
                outln!("{san} is right. {opponent} replies {}.", position.after(mv).san(reply))?;
            }
            MoveOutcome::Solved => {
                let end = if attempt.is_flawless() { "!" } else { ", but after a wrong move or a hint." };
                outln!("{san} is right. Solved{end}")?;
                return Ok(Some(PuzzleOutcome::Solved));
            }
        }
        Ok(None)
    }

    fn show(&self, attempt: &Attempt) -> Result<()> {
        let position = attempt.position();
        let lines =
            board::draw(position, position.side_to_move(), Marks::of(attempt.played()), self.appearance);
        lines.iter().try_for_each(|line| outln!("{}", line.trim_end()))
    }
}
