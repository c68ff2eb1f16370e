//! `tactics solve`: puzzles in the terminal.

use std::path::{Path, PathBuf};

use clap::Args;
use lucena::support::{Error, Result, excerpt, nearest};
use lucena::{DiagramStyle, color_name, outln};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IteratorRandom, SliceRandom};

use super::batch::RowCount;
use super::themes::THEMES;
use super::{Attempt, Column, Filter, Puzzle, PuzzleReader, Row, Tally, Verdict};
use crate::terminal::board::{self, Look, Marks};
use crate::terminal::editor::Keyboard;

/// How many puzzles `--shuffle` draws, without `--count`.
const USUAL_DRAW: u32 = 1_000;
const MOST_DRAWN: i64 = 100_000;

const COMMANDS: [&str; 7] = ["hint", "solution", "skip", "board", "fen", "help", "quit"];
const HELP: &str = "Type a move, as Nf3, g1f3 or O-O, or one of these:
  hint      the man to move; ask again for the move
  solution  give up, and see the line
  skip      go on to the next puzzle; it is not scored if you have not tried it
  board     the board again
  fen       the position as FEN
  quit      stop, as does Ctrl-D";

#[derive(Args)]
pub struct Solve {
    /// Puzzles in the Lichess columns; the file may be compressed as .gz or .zst
    csv: PathBuf,
    /// Keep to puzzles that have all these themes
    #[arg(long, visible_alias = "themes", value_name = "THEME,…", value_delimiter = ',')]
    theme: Vec<String>,
    /// Keep to puzzles rated at least this
    #[arg(long, value_name = "N")]
    min_rating: Option<u32>,
    /// Keep to puzzles rated at most this
    #[arg(long, value_name = "N")]
    max_rating: Option<u32>,
    /// Stop after this many puzzles
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_DRAWN))]
    count: Option<u32>,
    /// Draw them at random from the whole file
    #[arg(long)]
    shuffle: bool,
    /// Shuffle, and make the draw repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How the board is drawn [default: the best that the terminal shows]
    #[arg(long, value_name = "STYLE")]
    board: Option<DiagramStyle>,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        if self.csv == Path::new("-") {
            return Err(Error::input("standard input carries your moves: put the puzzles in a file"));
        }
        let themes = self.theme.iter().map(|theme| theme.trim().to_owned()).collect();
        let filter = Filter { themes, min_rating: self.min_rating, max_rating: self.max_rating };
        let reader = PuzzleReader::open(&self.csv)?;
        let mut count = RowCount::new(reader.name());
        let rows =
            self.choose(reader.filter(|row| row.as_ref().ok().is_none_or(|row| filter.accepts(row))))?;
        let keyboard = Keyboard::open(COMMANDS.to_vec())?;
        let mut sitting = Sitting { keyboard, look: Look::detect(self.board), tally: Tally::default() };
        for row in rows {
            let row = row?;
            let puzzle = match row.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    count.fault(row.line, &format!("row skipped: {cause}"));
                    continue;
                }
            };
            count.sound += 1;
            let ending = sitting.present(count.sound, &row, &puzzle)?;
            if ending == Ending::Quit || self.count.map(u64::from) == Some(count.sound) {
                break;
            }
        }
        count.refuse_if_all_bad()?;
        if count.sound == 0 {
            return Err(Error::input(format!("{}: {}", self.csv.display(), why_none(&filter))));
        }
        outln!("Final score: {}", sitting.tally)
    }

    fn choose<'a>(
        &self,
        rows: impl Iterator<Item = Result<Row>> + 'a,
    ) -> Result<Box<dyn Iterator<Item = Result<Row>> + 'a>> {
        if !self.shuffle && self.seed.is_none() {
            return Ok(Box::new(rows));
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        let mut end = Ok(());
        let rows = rows.map_while(|row| row.map_err(|error| end = Err(error)).ok());
        let mut drawn = rows.sample(&mut random, self.count.unwrap_or(USUAL_DRAW) as usize);
        drawn.shuffle(&mut random);
        end.map(|()| Box::new(drawn.into_iter().map(Ok)) as _)
    }
}

fn why_none(filter: &Filter) -> String {
    let known = || THEMES.iter().map(|&(name, _)| name);
    let strange = filter.themes.iter().find(|theme| !known().any(|name| name.eq_ignore_ascii_case(theme)));
    match strange.and_then(|theme| Some((theme, nearest(theme, known())?))) {
        Some((theme, like)) => format!("no puzzle fits; by `{theme}`, did you mean `{like}`?"),
        None if filter.min_rating.or(filter.max_rating).is_some() => {
            "no puzzle fits; if the file has no ratings, `tactics rate` adds them".into()
        }
        None if filter.themes.is_empty() => "no puzzles".into(),
        None => "no puzzle fits".into(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Solved,
    GaveUp,
    Skipped,
    Quit,
}

struct Sitting {
    keyboard: Keyboard,
    look: Look,
    tally: Tally,
}

impl Sitting {
    /// The rating and the themes would give the puzzle away, so they come after it.
    fn present(&mut self, number: u64, row: &Row, puzzle: &Puzzle) -> Result<Ending> {
        let mut attempt = Attempt::new(puzzle.clone());
        let id = excerpt(row.get(Column::PuzzleId));
        let mistake = puzzle.line().start().san_line(&puzzle.line().moves()[..1]);
        outln!("Puzzle {number}{}", if id.is_empty() { id } else { format!(" ({id})") })?;
        self.show(&attempt)?;
        let advice = if number == 1 { " Type a move, or help." } else { "" };
        outln!("{} to play, after {mistake}.{advice}", color_name(puzzle.solver()))?;
        let ending = loop {
            let Some(answer) = self.keyboard.ask("Your move: ", attempt.position())? else {
                break Ending::Quit;
            };
            if let Some(ending) = self.obey(answer.trim(), &mut attempt)? {
                break ending;
            }
        };
        if matches!(ending, Ending::Solved | Ending::GaveUp) || !attempt.is_flawless() {
            self.tally.record(ending == Ending::Solved && attempt.is_flawless());
        }
        if matches!(ending, Ending::Solved | Ending::GaveUp) {
            let rating = row.rating().map(|rating| format!("Rating: {rating}. "));
            let themes = row.themes().collect::<Vec<_>>().join(" ");
            let themes = (!themes.is_empty()).then(|| format!("Themes: {themes}. "));
            outln!("{}{}Score: {}", rating.unwrap_or_default(), themes.unwrap_or_default(), self.tally)?;
        }
        outln!().map(|()| ending)
    }

    fn obey(&self, answer: &str, attempt: &mut Attempt) -> Result<Option<Ending>> {
        match answer.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => return Ok(Some(Ending::Quit)),
            "skip" | "next" => return Ok(Some(Ending::Skipped)),
            "solution" => {
                outln!("Solution: {}", attempt.position().san_line(attempt.remaining()))?;
                return Ok(Some(Ending::GaveUp));
            }
            "hint" => outln!("Hint: {}.", attempt.hint().unwrap_or_default())?,
            "board" => self.show(attempt)?,
            "fen" => outln!("{}", attempt.position().fen())?,
            "help" | "?" => outln!("{HELP}")?,
            _ => return self.judge(answer, attempt),
        }
        Ok(None)
    }

    fn judge(&self, answer: &str, attempt: &mut Attempt) -> Result<Option<Ending>> {
        let position = attempt.position().clone();
        let mv = match position.parse_move(answer) {
            Ok(mv) => mv,
            Err(error) => return outln!("Illegal move: {error}").map(|()| None),
        };
        match attempt.try_move(mv) {
            Verdict::Wrong => {
                outln!("{} is not the move. Try again, or type hint or solution.", position.san(mv))?
            }
            Verdict::Right { reply } => {
                self.show(attempt)?;
                let replier = color_name(!position.side_to_move());
                outln!(
                    "{} is right. {replier} replies {}.",
                    position.san(mv),
                    position.after(mv).san(reply)
                )?;
            }
            Verdict::Solved => {
                let credit = if attempt.is_flawless() {
                    "Solved!"
                } else {
                    "Solved, but not unaided at the first try."
                };
                outln!("{} is right. {credit}", position.san(mv))?;
                return Ok(Some(Ending::Solved));
            }
        }
        Ok(None)
    }

    fn show(&self, attempt: &Attempt) -> Result<()> {
        let position = attempt.position();
        let lines = board::draw(position, position.side_to_move(), Marks::of(attempt.played()), self.look);
        lines.iter().try_for_each(|line| outln!("{}", line.trim_end()))
    }
}
