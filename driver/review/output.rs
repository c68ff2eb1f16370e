//! The outputs of `review`. Each game is written as soon as it is done, so that an interruption loses none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lucena::cli::diagram_style;
use lucena::support::files::refuse_to_overwrite;
use lucena::support::{Appender, Error, Result};
use lucena::{DiagramStyle, note, out, outln};
use serde::{Deserialize, Serialize};

use super::annotate::annotated;
use super::habits::Habits;
use super::report::GameReport;
use super::{Review, html, screen};
use crate::analysis::{GameStream, InputGame, ResumableOutput};
use crate::expect::signals;
use crate::tactics::{KeyedPuzzle, PuzzleFormat};
use crate::terminal::board::Appearance;

#[derive(clap::Args)]
pub struct ReviewOutputArgs {
    /// Write the games with marks, comments, scores and better lines
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue an interrupted run
    #[arg(long, requires = "out")]
    resume: bool,
    /// Write one HTML page, with a plot and diagrams for each game
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the mistakes as puzzles, for `tactics solve`
    #[arg(long, value_name = "FILE")]
    pub puzzles: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// How boards are drawn [default: the best that the terminal supports]
    #[arg(long, value_name = "STYLE", value_parser = diagram_style())]
    board: Option<DiagramStyle>,
}

/// The results for one game. The journal stores them, so that a resumed run can rewrite every output.
#[derive(Serialize, Deserialize)]
pub struct ReviewedGame {
    pub review: Review,
    pub puzzles: Vec<KeyedPuzzle>,
}

pub struct Outputs {
    pgn: Option<ResumableOutput>,
    reports: Reports,
}

/// The outputs other than the annotated PGN.
struct Reports {
    stdout: Stdout,
    html: Option<Appender>,
    puzzles: Option<Appender>,
    puzzle_keys: HashSet<u64>,
    habits: Option<Habits>,
    games: u64,
}

enum Stdout {
    Text(Appearance),
    Json,
    /// One of the output files is `-`.
    Taken,
}

const JSON_HEAD: &str = "{\"games\": [";

impl Outputs {
    pub fn open(args: &ReviewOutputArgs, player: Option<&str>, settings: &str) -> Result<Self> {
        let ReviewOutputArgs { out, resume, html, puzzles, json, board } = args;
        let on_stdout = [out, html, puzzles].into_iter().flatten().filter(|&path| path == Path::new("-"));
        let stdout = match (on_stdout.count(), json) {
            (0, false) => Stdout::Text(Appearance::detect(*board)),
            (0, true) => Stdout::Json,
            (1, false) => Stdout::Taken,
            _ => return Err(Error::input("only one of --json, --out, --html and --puzzles can go to `-`")),
        };
        let is_unfinished = out.as_deref().is_some_and(ResumableOutput::is_unfinished);
        if !(*resume && is_unfinished) {
            let advice =
                if is_unfinished { "add --resume to continue" } else { "name another file, or remove it" };
            [html, puzzles].into_iter().flatten().try_for_each(|path| refuse_to_overwrite(path, advice))?;
        }
        let pgn =
            out.as_deref().map(|path| ResumableOutput::open(path, *resume, settings, "")).transpose()?;
        let reports = Reports {
            stdout,
            html: html.as_deref().map(Appender::open).transpose()?,
            puzzles: puzzles.as_deref().map(Appender::open).transpose()?,
            puzzle_keys: HashSet::new(),
            habits: player.map(Habits::new),
            games: 0,
        };
        Ok(Self { pgn, reports })
    }

    /// Skips the games that the interrupted run finished, and returns their number.
    pub fn skip_finished(&mut self, games: &mut GameStream) -> Result<u64> {
        let Some(output) = &self.pgn else { return Ok(0) };
        output.skip_finished(games, |input, note| {
            let reviewed: Option<ReviewedGame> = serde_json::from_str(note).map_err(|error| {
                Error::input(format!("the journal of --out cannot be read ({error}); remove both files"))
            })?;
            reviewed.map_or(Ok(()), |reviewed| self.reports.add(&input, reviewed))
        })
    }

    /// A game that could not be reviewed is copied unchanged.
    pub fn add(&mut self, input: &InputGame, reviewed: Option<ReviewedGame>) -> Result<()> {
        let _guard = signals::defer_exit();
        if let Some(output) = &mut self.pgn {
            let pgn =
                reviewed.as_ref().map_or_else(|| input.pgn.clone(), |it| annotated(&input.pgn, &it.review));
            output.add(input, &serde_json::to_string(&reviewed).map_err(Error::run)?, &pgn.to_string())?;
        }
        reviewed.map_or(Ok(()), |reviewed| self.reports.add(input, reviewed))
    }

    pub fn can_resume(&self) -> bool {
        self.pgn.as_ref().is_some_and(ResumableOutput::can_resume)
    }

    /// Leaves every output well-formed, even if the run stopped early.
    pub fn close(self, is_complete: bool) -> Result<()> {
        let _guard = signals::defer_exit();
        self.reports.close()?;
        if is_complete { self.pgn.map_or(Ok(()), ResumableOutput::finish) } else { Ok(()) }
    }
}

impl Reports {
    fn add(&mut self, input: &InputGame, ReviewedGame { review, puzzles }: ReviewedGame) -> Result<()> {
        self.games += 1;
        let report = GameReport { number: self.games, pgn: &input.pgn, sides: &input.sides, review: &review };
        self.habits.iter_mut().for_each(|habits| habits.add(&report));
        let is_first = self.games == 1;
        if let Some(file) = &mut self.html {
            if is_first {
                start_file(file, html::head())?;
            }
            file.append(html::game(&report))?;
        }
        if let Some(file) = &mut self.puzzles {
            if is_first {
                start_file(file, PuzzleFormat::of_file(file.path()).header())?;
            }
            let new = puzzles.into_iter().filter(|(key, _)| self.puzzle_keys.insert(*key));
            file.append(new.map(|(_, text)| text).collect::<String>())?;
        }
        match self.stdout {
            Stdout::Text(appearance) => {
                out!("{}{}", if is_first { "" } else { "\n\n" }, screen::game(&report, appearance))
            }
            Stdout::Json => out!("{}\n{}", if is_first { JSON_HEAD } else { "," }, report.json()),
            Stdout::Taken => Ok(()),
        }
    }

    fn close(mut self) -> Result<()> {
        let summary = if self.games > 0 { self.habits.map(Habits::summary) } else { None };
        if let Some((file, summary)) = self.html.as_mut().zip(summary.as_ref()) {
            file.append(html::summary(summary))?;
        }
        [&self.html, &self.puzzles].into_iter().flatten().try_for_each(Appender::sync)?;
        match (self.stdout, summary) {
            (Stdout::Text(appearance), Some(summary)) => {
                out!("\n\n{}", screen::summary(&summary, appearance))?
            }
            (Stdout::Json, summary) => {
                let head = if self.games == 0 { JSON_HEAD } else { "" };
                outln!("{head}\n], \"player\": {}}}", serde_json::json!(summary))?;
            }
            _ => {}
        }
        if let Some(file) = &self.puzzles {
            note!("puzzles written to {}: {}", file.path().display(), self.puzzle_keys.len());
        }
        Ok(())
    }
}

/// Truncates the file first: anything in it was written by the interrupted run that this one resumes.
fn start_file(file: &mut Appender, header: String) -> Result<()> {
    file.truncate(0)?;
    file.append(header)
}
