//! The outputs of `review`. Each game is written as soon as it is done, so that an interruption loses none.

use std::collections::HashSet;
use std::path::PathBuf;

use lucena::cli::diagram_style;
use lucena::support::files::{Appender, Existing, Files, Force, OutputFile};
use lucena::support::{Error, Result};
use lucena::{DiagramStyle, note, out, outln};
use serde::{Deserialize, Serialize};

use super::annotate::annotated;
use super::earlier::without_review;
use super::habits::Habits;
use super::homework::Exercises;
use super::report::GameReport;
use super::{Review, html, screen};
use crate::analysis::{GameStream, InputGame, PendingOutput, ResumableOutput, RunSettings};
use crate::expect::signals;
use crate::tactics::{KeyedPuzzle, PuzzleFormat};
use crate::terminal::board::Appearance;

#[derive(clap::Args)]
pub struct ReviewOutputArgs {
    /// Write the games with marks, comments, scores and better lines
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Continue an interrupted run
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    pub force: Force,
    /// Write one HTML page, to step through each game and try the better moves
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
    /// For each puzzle, the themes that name its habits. A journal of an earlier release has none.
    #[serde(default)]
    pub habit_themes: Vec<Vec<String>>,
}

pub struct Outputs {
    pgn: Option<ResumableOutput>,
    reports: Reports,
    /// How many games of this run the engine could not play.
    unplayable: usize,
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
    pub fn open(
        args: &ReviewOutputArgs,
        mut files: Files,
        player: Option<&str>,
        settings: &RunSettings,
    ) -> Result<Self> {
        let pgn = args
            .out
            .as_deref()
            .map(|path| PendingOutput::declare(&mut files, path, args.resume))
            .transpose()?;
        // The settings include these two names, so what they hold is from the interrupted run.
        let is_resumed = pgn.as_ref().is_some_and(|pgn| pgn.is_resumed);
        let existing = if is_resumed { Existing::Replace } else { Existing::Refuse };
        let html = files.may_write("--html", args.html.as_deref(), existing)?;
        let puzzles = files.may_write("--puzzles", args.puzzles.as_deref(), existing)?;
        let stdout = match (files.takes_stdout(), args.json) {
            (false, false) => Stdout::Text(Appearance::detect(args.board)),
            (false, true) => Stdout::Json,
            (true, false) => Stdout::Taken,
            (true, true) => {
                return Err(Error::input("--json takes stdout, so no other output can go to `-`"));
            }
        };
        let pgn = pgn.map(|pgn| pgn.open(settings, "")).transpose()?;
        let puzzles = puzzles.map(OutputFile::into_appender).transpose()?;
        let exercises = Exercises::with_puzzles(args.puzzles.as_deref());
        let reports = Reports {
            stdout,
            html: html.map(OutputFile::into_appender).transpose()?,
            puzzles,
            puzzle_keys: HashSet::new(),
            habits: player.map(|player| Habits::new(player, exercises)),
            games: 0,
        };
        Ok(Self { pgn, reports, unplayable: 0 })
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
        self.unplayable += usize::from(reviewed.is_none());
        if let Some(output) = &mut self.pgn {
            let pgn = match &reviewed {
                Some(it) if !input.pgn.game.moves().is_empty() => {
                    annotated(&without_review(&input.pgn), &it.review).to_string()
                }
                _ => input.source.clone(),
            };
            let text = format!("{}{pgn}", input.preceding_text);
            output.add(input, &serde_json::to_string(&reviewed).map_err(Error::run)?, &text)?;
        }
        reviewed.map_or(Ok(()), |reviewed| self.reports.add(input, reviewed))
    }

    pub fn can_resume(&self) -> bool {
        self.pgn.as_ref().is_some_and(ResumableOutput::can_resume)
    }

    /// Leaves every output well-formed, even if the run stopped early.
    pub fn close(self, games: &GameStream, is_complete: bool) -> Result<()> {
        let _guard = signals::defer_exit();
        self.reports.close()?;
        let (left_out, copied) = (games.unreadable + self.unplayable, self.pgn.is_some());
        if is_complete && left_out > 0 {
            let fate = if copied { "; they are copied to --out as they are" } else { "" };
            note!("warning: games that could not be reviewed: {left_out}{fate}");
        }
        self.pgn.filter(|_| is_complete).map_or(Ok(()), |pgn| pgn.finish(&games.passed_text))
    }
}

impl Reports {
    fn add(&mut self, input: &InputGame, reviewed: ReviewedGame) -> Result<()> {
        let ReviewedGame { review, puzzles, habit_themes } = reviewed;
        let pgn = &without_review(&input.pgn);
        self.games += 1;
        let report = GameReport { number: self.games, pgn, sides: &input.sides, review: &review };
        self.habits.iter_mut().for_each(|habits| habits.add(&report));
        let is_first = self.games == 1;
        if let Some(file) = &mut self.html {
            if is_first {
                file.append(html::head())?;
            }
            file.append(html::game(&report))?;
        }
        if let Some(file) = &mut self.puzzles {
            if is_first {
                file.append(PuzzleFormat::of_file(file.path()).header())?;
            }
            for (index, (key, text)) in puzzles.into_iter().enumerate() {
                if self.puzzle_keys.insert(key) {
                    file.append(text)?;
                    if let Some((habits, themes)) = self.habits.as_mut().zip(habit_themes.get(index)) {
                        habits.exercises.add_puzzle(themes);
                    }
                }
            }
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
