//! `config.json`: a fastchess run's command and results, from which `-config` resumes it.
//!
//! Each game is a line of its own, written over the closing brackets, so the file is JSON at every moment.

use std::fs;
use std::path::{Path, PathBuf};

use lucena::note;
use lucena::support::files::{Appender, Existing, Files, OutputFile};
use lucena::support::text::{read_error, read_text};
use lucena::support::{Error, Result};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "lucena-driver run 1";
/// What follows the last game.
const UNFINISHED: &str = "\n  ]\n}\n";
const FINISHED: &str = "\n  ],\n  \"finished\": true\n}\n";
/// So many runs may share a folder, as a worker of OpenBench has them do.
const MAX_DEFAULT_NAMES: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: String,
    pub command: Vec<String>,
    /// In text, since many readers of JSON round a number of 64 bits.
    pub seed: String,
    /// What must not change; see `MatchSettings::words`.
    pub settings: String,
}

#[derive(Deserialize)]
pub struct SavedRun {
    #[serde(flatten)]
    pub header: Header,
    pub games: Vec<SavedGame>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedGame {
    pub number: u64,
    pub result: String,
    pub termination: String,
    /// In the tool's words.
    pub reason: String,
    pub plies: usize,
    /// A hash of its positions, to find repeats.
    pub key: String,
    /// Where it starts and ends in the PGN file and in the EPD file.
    pub bytes: [Option<[u64; 2]>; 2],
}

impl Header {
    pub fn new(command: Vec<String>, seed: u64, settings: String) -> Self {
        Self { format: FORMAT.into(), command, seed: seed.to_string(), settings }
    }
}

impl SavedRun {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path)?;
        if !is_ours(&text) {
            let whose = if is_fastchess(&text) { "fastchess itself saved it" } else { "it is no saved run" };
            let cause = format!("{whose}, and only a run that lucena-driver saved can be resumed");
            return Err(Error::input(format!("{}: {cause}", path.display())));
        }
        serde_json::from_str(text.trim_end_matches(['\0', '\n'])).or_else(|error| {
            // A power cut may leave only a part of the last write.
            let whole_games = text.rfind("]}").filter(|_| error.is_eof()).map(|end| &text[..end + 2]);
            let run = whole_games.and_then(|text| serde_json::from_str(&format!("{text}]}}")).ok());
            let run = run.ok_or_else(|| super::json_error(path, &error))?;
            note!(
                "warning: {}: it is cut short; the run goes on from the games that it holds",
                path.display()
            );
            Ok(run)
        })
    }
}

fn is_ours(head: &str) -> bool {
    head.contains(&format!("\"{FORMAT}\""))
}

fn is_fastchess(head: &str) -> bool {
    ["\"resign\"", "\"opening\"", "\"autosaveinterval\""].iter().all(|key| head.contains(key))
}

/// The file to which a run is being saved.
pub struct SaveFile {
    file: Appender,
    /// Where the closing brackets start.
    end: u64,
    has_games: bool,
}

/// Where a run is to be saved.
pub enum Destination {
    /// The file that it was resumed from.
    Resumed(PathBuf),
    Named(PathBuf),
    /// `config.json`, or the next name that is free.
    Default,
}

/// A run that is to be saved, before its file is written.
pub struct PendingSave {
    pub run: SavedRun,
    destination: Destination,
    /// `None` for [`Destination::Default`], whose name is chosen as it is written.
    file: Option<OutputFile>,
}

fn claim(files: &mut Files, path: &Path) -> Result<OutputFile> {
    files.writes("-config", path, Existing::ReplaceOwn(|head| is_ours(head) || is_fastchess(head)))
}

/// fastchess would write over it, and an overnight run is easily forgotten.
fn keep_unfinished(old: &OutputFile, files: &mut Files) -> Result<()> {
    if !old.holds_something() {
        return Ok(());
    }
    let bytes = fs::read(old.path()).map_err(|error| read_error(old.path().display(), error))?;
    if !bytes.ends_with(FINISHED.as_bytes()) {
        let copy = old.path().with_extension("old.json");
        claim(files, &copy)?.replace(bytes)?;
        note!(
            "The earlier run in {} may be unfinished, and is kept as {}.",
            old.path().display(),
            copy.display()
        );
    }
    Ok(())
}

impl PendingSave {
    pub fn declare(run: SavedRun, destination: Destination, files: &mut Files) -> Result<Self> {
        let file = match &destination {
            Destination::Resumed(path) => Some(files.writes("-config", path, Existing::Continue)?),
            Destination::Named(path) => Some(claim(files, path)?),
            Destination::Default => None,
        };
        Ok(Self { run, destination, file })
    }

    /// `None` if no file was named and none can be written.
    pub fn write(self, files: &mut Files) -> Result<Option<SaveFile>> {
        let Self { run, destination, file: declared } = self;
        let fields = serde_json::to_string_pretty(&run.header).map_err(Error::run)?;
        let mut text = format!("{},\n  \"games\": [", fields.trim_end_matches(['}', '\n']));
        for (index, game) in run.games.iter().enumerate() {
            text += &line(game, index > 0)?;
        }
        let (end, text) = (text.len() as u64, text + UNFINISHED);
        let start_anew = |output: OutputFile, files: &mut Files| {
            keep_unfinished(&output, files)?;
            let mut file = output.into_appender()?;
            file.rewrite_from(0, &text).map(|()| file)
        };
        let file = match (destination, declared) {
            (Destination::Resumed(_), Some(mut output)) => {
                output.replace(&text).and_then(|()| output.into_appender())?
            }
            (_, Some(output)) => start_anew(output, files)?,
            (_, None) => {
                let mut attempt =
                    |name: &str| claim(files, name.as_ref()).and_then(|output| start_anew(output, files));
                match attempt("config.json") {
                    Ok(file) => file,
                    Err(error) => {
                        let other =
                            (2..=MAX_DEFAULT_NAMES).find_map(|it| attempt(&format!("config-{it}.json")).ok());
                        let Some(file) = other else {
                            note!("warning: this run cannot be saved for -config: {error}");
                            return Ok(None);
                        };
                        note!(
                            "config.json is in other use, so this run is saved as {}.",
                            file.path().display()
                        );
                        file
                    }
                }
            }
        };
        Ok(Some(SaveFile { file, end, has_games: !run.games.is_empty() }))
    }
}

impl SaveFile {
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn add(&mut self, game: &SavedGame) -> Result<()> {
        let line = line(game, self.has_games)?;
        self.file.rewrite_from(self.end, &format!("{line}{UNFINISHED}"))?;
        (self.end, self.has_games) = (self.end + line.len() as u64, true);
        Ok(())
    }

    pub fn mark_finished(&mut self) -> Result<()> {
        self.file.rewrite_from(self.end, FINISHED)
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync()
    }
}

fn line(game: &SavedGame, follows_another: bool) -> Result<String> {
    let comma = if follows_another { "," } else { "" };
    Ok(format!("{comma}\n    {}", serde_json::to_string(game).map_err(Error::run)?))
}
