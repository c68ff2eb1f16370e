//! An output file that is written game by game, with a journal beside it for `--resume`.
//!
//! Before each chunk of output, the journal gets a line with the chunk's length and a label. So however a run ends,
//! only the last chunk can be incomplete. The first chunk is the header, labelled with the settings. Each later one
//! is a game, labelled with its key and a note.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::iter;
use std::path::Path;

use lucena::support::files::{Appender, Existing, Files, OutputFile};
use lucena::support::resume::{changed_file, changed_settings, join_words, stored_words};
use lucena::support::{Error, Result};

use super::{GameStream, InputGame};
use crate::expect::signals;

const FINISHED: &str = "it has no journal, as a finished run has none, so name another file";
const START_AGAIN: &str = "name another file, or remove this one to start again";

/// What must be the same when a run is resumed. Each is one line, with no tab.
pub struct RunSettings {
    pub flags: String,
    /// The checksums of the engine's files, and of any others that decide the output.
    pub files: String,
}

impl RunSettings {
    fn label(&self) -> String {
        format!("{}\t{}", self.flags, self.files)
    }

    /// A journal of version 2 has the flags alone.
    fn difference(&self, label: &str) -> Option<String> {
        let (flags, files) = label.split_once('\t').unwrap_or((label, ""));
        changed_settings("the settings", &as_words(flags), &as_words(&self.flags))
            .or_else(|| changed_file(files, &self.files).map(|file| format!("the file {file} has changed")))
    }
}

/// One word for each flag, and for each setting of the engine, so that a difference is told in context.
fn as_words(flags: &str) -> String {
    let words = stored_words(flags);
    join_words(words.chunks(2).flat_map(|pair| match pair {
        [flag, engine] if flag == "--engine" => stored_words(engine),
        pair => vec![pair.join("=")],
    }))
}

/// An output that is declared, and not yet opened.
pub struct PendingOutput {
    output: OutputFile,
    journal: Option<OutputFile>,
    /// Whether there is an interrupted run, and it is to go on.
    pub is_resumed: bool,
}

impl PendingOutput {
    pub fn declare(files: &mut Files, path: &Path, resume: bool) -> Result<Self> {
        let journal = path.with_added_extension("progress");
        let is_unfinished = path.is_file() && journal.exists();
        let is_resumed = resume && is_unfinished;
        let is_journal =
            |head: &str| head.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(" --engine ");
        let [of_output, of_journal] = match (is_unfinished, resume) {
            (true, true) => [Existing::Continue; 2],
            (true, false) => {
                [Existing::RefuseWith("add --resume to continue it"), Existing::ReplaceOwn(is_journal)]
            }
            (false, true) => [Existing::RefuseWith(FINISHED), Existing::ReplaceOwn(is_journal)],
            (false, false) => [Existing::Refuse, Existing::ReplaceOwn(is_journal)],
        };
        let output = files.writes("--out", path, of_output)?;
        let journal = if output.is_stream() { None } else { Some(journal.as_path()) };
        Ok(Self {
            output,
            journal: files.may_write("the journal of --out", journal, of_journal)?,
            is_resumed,
        })
    }

    pub fn open(self, settings: &RunSettings, header: &str) -> Result<ResumableOutput> {
        let journal = self.journal.map(OutputFile::into_appender).transpose()?;
        let mut this = ResumableOutput { output: self.output.into_appender()?, journal };
        if let Some(journal) = &mut this.journal {
            if let Some(difference) =
                chunks(journal)?.next().and_then(|first| settings.difference(&first.label))
            {
                return Err(cannot_resume(&this.output, &difference));
            }
            drop_incomplete_chunk(&mut this.output, journal)?;
        }
        if this.journal.as_ref().is_none_or(|journal| journal.length() == 0) {
            this.add_chunk(&settings.label(), header)?;
        }
        Ok(this)
    }
}

fn cannot_resume(output: &Appender, difference: &str) -> Error {
    Error::input(format!(
        "{}: cannot resume: {difference}; undo that, or name another file",
        output.path().display()
    ))
}

pub struct ResumableOutput {
    output: Appender,
    /// A pipe or a device has none.
    journal: Option<Appender>,
}

impl ResumableOutput {
    /// Skips and counts the games that the interrupted run finished. `restore` gets each, with its note.
    pub fn skip_finished(
        &self,
        games: &mut GameStream,
        mut restore: impl FnMut(InputGame, &str) -> Result<()>,
    ) -> Result<u64> {
        let (mut done, mut passed_over) = (0, VecDeque::new());
        for chunk in self.journal.as_ref().map(chunks).transpose()?.into_iter().flatten().skip(1) {
            let (key, note) = chunk.label.split_once(' ').unwrap_or((&chunk.label, ""));
            done += 1;
            let game = if key.contains('-') {
                games.waiting.append(&mut passed_over);
                games.next().transpose()?
            } else {
                next_of_version_2(games, key, &mut passed_over)?
            };
            let difference = match game {
                Some(game) if game.key().starts_with(key) => {
                    restore(game, note)?;
                    continue;
                }
                Some(game) => format!("game {done}, on line {} of {}, has changed", game.pgn.line, game.file),
                None => format!("its game {done} is no longer among the games"),
            };
            return Err(cannot_resume(&self.output, &difference));
        }
        games.waiting.append(&mut passed_over);
        Ok(done)
    }

    /// `note` is one line.
    pub fn add(&mut self, game: &InputGame, note: &str, text: &str) -> Result<()> {
        self.add_chunk(format!("{} {note}", game.key()).trim_end(), text)
    }

    fn add_chunk(&mut self, label: &str, text: &str) -> Result<()> {
        let _guard = signals::defer_exit();
        if let Some(journal) = &mut self.journal {
            journal.append(format!("{} {label}\n", text.len()))?;
        }
        self.output.append(text)
    }

    pub fn can_resume(&self) -> bool {
        self.journal.is_some()
    }

    /// `last` is text that follows the last game.
    pub fn finish(mut self, last: &str) -> Result<()> {
        let _guard = signals::defer_exit();
        self.output.append(last)?;
        self.output.sync()?;
        self.journal.map_or(Ok(()), Appender::remove)
    }
}

/// Version 2 has a key of the moves alone, with which today's key starts. It skipped some games that are now read, and
/// copied no other text, so both are left for the rest of the run.
fn next_of_version_2(
    games: &mut GameStream,
    key: &str,
    passed_over: &mut VecDeque<InputGame>,
) -> Result<Option<InputGame>> {
    const MAX_PASSED_OVER: usize = 10_000;
    while let Some(mut game) = games.next().transpose()? {
        if game.key().starts_with(key) || passed_over.len() == MAX_PASSED_OVER {
            games.passed_text = std::mem::take(&mut game.preceding_text);
            return Ok(Some(game));
        }
        passed_over.push_back(game);
    }
    Ok(None)
}

struct JournalEntry {
    bytes: u64,
    label: String,
    journal_bytes: u64,
}

/// Stops at the first incomplete line.
fn chunks(journal: &Appender) -> Result<impl Iterator<Item = JournalEntry> + use<>> {
    let mut reader = BufReader::new(journal.read_from(0)?);
    Ok(iter::from_fn(move || {
        let mut line = String::new();
        let journal_bytes = reader.read_line(&mut line).ok()? as u64;
        let (bytes, label) = line.strip_suffix('\n')?.split_once(' ')?;
        Some(JournalEntry { bytes: bytes.parse::<u32>().ok()?.into(), label: label.into(), journal_bytes })
    }))
}

fn drop_incomplete_chunk(output: &mut Appender, journal: &mut Appender) -> Result<()> {
    // Each pair is (length of the output, length of the journal).
    let (mut before_last, mut all) = ((0, 0), (0, 0));
    for chunk in chunks(journal)? {
        (before_last, all) = (all, (all.0 + chunk.bytes, all.1 + chunk.journal_bytes));
    }
    if !(before_last.0..=all.0).contains(&output.length()) {
        let path = output.path().display();
        return Err(Error::input(format!("{path} has changed since the run stopped; {START_AGAIN}")));
    }
    let complete = if output.length() == all.0 { all } else { before_last };
    output.truncate(complete.0).and_then(|()| journal.truncate(complete.1))
}
