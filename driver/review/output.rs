//! Where reviews go. Each game is written as soon as it is done, so that an interruption loses none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lucena::support::files::refuse_to_overwrite;
use lucena::support::{Appender, Error, Result};
use lucena::{DiagramStyle, note, out, outln};
use serde::{Deserialize, Serialize};

use super::annotate::annotated;
use super::habits::Habits;
use super::report::Report;
use super::{Review, html, screen};
use crate::analysis::{Games, Source, Store};
use crate::expect::signals;
use crate::tactics::Format;
use crate::terminal::board::Look;

#[derive(clap::Args)]
pub struct Targets {
    /// Write the games with marks, comments, scores and better lines
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with a run that was interrupted
    #[arg(long, requires = "out")]
    resume: bool,
    /// Write one page, with a plot and diagrams for each game
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the mistakes as puzzles, for `tactics solve`
    #[arg(long, value_name = "FILE")]
    pub puzzles: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// How boards are drawn [default: the best that the terminal shows]
    #[arg(long, value_name = "STYLE")]
    board: Option<DiagramStyle>,
}

/// What came of one game. The journal keeps it, so that a resumed run can write every output again.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub review: Review,
    /// Each puzzle's text, after the key of its position.
    pub puzzles: Vec<(u64, String)>,
}

pub struct Outputs {
    pgn: Option<Store>,
    reports: Reports,
}

/// All but the annotated games.
struct Reports {
    stdout: Stdout,
    html: Option<Appender>,
    puzzles: Option<Appender>,
    puzzle_keys: HashSet<u64>,
    habits: Option<Habits>,
    games: u64,
}

enum Stdout {
    Text(Look),
    Json,
    /// One of the files is written there.
    Taken,
}

const JSON_HEAD: &str = "{\"games\": [";

impl Outputs {
    pub fn open(targets: &Targets, player: Option<&str>, settings: &str) -> Result<Self> {
        let Targets { out, resume, html, puzzles, json, board } = targets;
        let on_stdout = [out, html, puzzles].into_iter().flatten().filter(|&path| path == Path::new("-"));
        let stdout = match (on_stdout.count(), json) {
            (0, false) => Stdout::Text(Look::detect(*board)),
            (0, true) => Stdout::Json,
            (1, false) => Stdout::Taken,
            _ => return Err(Error::input("only one of --json, --out, --html and --puzzles can go to `-`")),
        };
        let is_unfinished = out.as_deref().is_some_and(Store::is_unfinished);
        if !(*resume && is_unfinished) {
            let mend =
                if is_unfinished { "add --resume to go on" } else { "name another file, or remove it" };
            [html, puzzles].into_iter().flatten().try_for_each(|path| refuse_to_overwrite(path, mend))?;
        }
        let pgn = out.as_deref().map(|path| Store::open(path, *resume, settings, "")).transpose()?;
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

    /// Passes over the games that an earlier run did, and counts them.
    pub fn catch_up(&mut self, games: &mut Games) -> Result<u64> {
        let Some(store) = &self.pgn else { return Ok(0) };
        store.catch_up(games, |source, note| {
            let finding: Option<Finding> = serde_json::from_str(note).map_err(|error| {
                Error::input(format!("the journal of --out cannot be read ({error}); remove both files"))
            })?;
            finding.map_or(Ok(()), |finding| self.reports.add(&source, finding))
        })
    }

    /// A game with no finding is copied as it is.
    pub fn add(&mut self, source: &Source, finding: Option<Finding>) -> Result<()> {
        let _whole = signals::defer_exit();
        if let Some(store) = &mut self.pgn {
            let pgn =
                finding.as_ref().map_or_else(|| source.pgn.clone(), |it| annotated(&source.pgn, &it.review));
            store.add(source, &serde_json::to_string(&finding).map_err(Error::run)?, &pgn.to_string())?;
        }
        finding.map_or(Ok(()), |finding| self.reports.add(source, finding))
    }

    pub fn can_resume(&self) -> bool {
        self.pgn.as_ref().is_some_and(Store::can_resume)
    }

    /// Ends each output properly, also where the run stopped early.
    pub fn close(self, is_complete: bool) -> Result<()> {
        let _whole = signals::defer_exit();
        self.reports.close()?;
        self.pgn.filter(|_| is_complete).map_or(Ok(()), Store::finish)
    }
}

impl Reports {
    fn add(&mut self, source: &Source, Finding { review, puzzles }: Finding) -> Result<()> {
        self.games += 1;
        let report = Report { number: self.games, pgn: &source.pgn, sides: &source.sides, review: &review };
        self.habits.iter_mut().for_each(|habits| habits.add(&report));
        let is_first = self.games == 1;
        if let Some(file) = &mut self.html {
            append(file, is_first.then(html::head), &html::game(&report))?;
        }
        if let Some(file) = &mut self.puzzles {
            let new = puzzles.into_iter().filter(|(key, _)| self.puzzle_keys.insert(*key));
            let header = is_first.then(|| Format::of_file(Some(file.path())).header());
            append(file, header, &new.map(|(_, text)| text).collect::<String>())?;
        }
        match self.stdout {
            Stdout::Text(look) => {
                out!("{}{}", if is_first { "" } else { "\n\n" }, screen::game(&report, look))
            }
            Stdout::Json => out!("{}\n{}", if is_first { JSON_HEAD } else { "," }, report.json()),
            Stdout::Taken => Ok(()),
        }
    }

    fn close(mut self) -> Result<()> {
        let summary = self.habits.filter(|_| self.games > 0).map(Habits::summary);
        if let Some((file, summary)) = self.html.as_mut().zip(summary.as_ref()) {
            file.append(html::summary(summary))?;
        }
        [&self.html, &self.puzzles].into_iter().flatten().try_for_each(Appender::sync)?;
        match (self.stdout, summary) {
            (Stdout::Text(look), Some(summary)) => out!("\n\n{}", screen::summary(&summary, look))?,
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

/// With a header the file begins anew: what it held was written by the run that this one resumes.
fn append(file: &mut Appender, header: Option<String>, text: &str) -> Result<()> {
    if header.is_some() {
        file.cut_to(0)?;
    }
    file.append(header.unwrap_or_default() + text)
}
