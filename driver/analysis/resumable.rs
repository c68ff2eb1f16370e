//! An output file that is written game by game, with a journal beside it for `--resume`.
//!
//! Before each chunk of output, the journal gets a line with the chunk's length and a label. So however a run ends,
//! only the last chunk can be incomplete. The first chunk is the header, labelled with the settings. Each later one
//! is a game, labelled with its key and a note.

use std::fs;
use std::io::{BufRead, BufReader};
use std::iter;
use std::path::{Path, PathBuf};

use lucena::support::files::{is_stream, refuse_to_overwrite, write_error};
use lucena::support::{Appender, Error, Result};

use super::{GameStream, InputGame};
use crate::expect::signals;

const START_AGAIN: &str = "name another file, or remove this one to start again";

pub struct ResumableOutput {
    output: Appender,
    /// A pipe or a device has none.
    journal: Option<Appender>,
}

impl ResumableOutput {
    /// `settings` is one line, and must be the same when the run is resumed.
    pub fn open(path: &Path, resume: bool, settings: &str, header: &str) -> Result<Self> {
        let unfinished = Self::is_unfinished(path);
        let mut output = Appender::open(path)?;
        if is_stream(path) {
            return output.append(header).map(|()| Self { output, journal: None });
        }
        let is_resumed = resume && unfinished;
        if !is_resumed {
            refuse_to_overwrite(path, if unfinished { "add --resume to continue it" } else { START_AGAIN })?;
        }
        let mut journal = Appender::open(&journal_path(path))?;
        if !is_resumed {
            journal.truncate(0)?;
        }
        if let Some(first) = chunks(&journal)?.next().filter(|first| first.label != settings) {
            let (path, was) = (path.display(), first.label);
            return Err(Error::input(format!("{path} was started with `{was}`, and this is `{settings}`")));
        }
        drop_incomplete_chunk(&mut output, &mut journal)?;
        let is_new = journal.length() == 0;
        let mut this = Self { output, journal: Some(journal) };
        if is_new {
            this.add_chunk(settings, header)?;
        }
        Ok(this)
    }

    pub fn is_unfinished(path: &Path) -> bool {
        path.exists() && journal_path(path).exists()
    }

    /// Skips and counts the games that the interrupted run finished. `restore` gets each, with its note.
    pub fn skip_finished(
        &self,
        games: &mut GameStream,
        mut restore: impl FnMut(InputGame, &str) -> Result<()>,
    ) -> Result<u64> {
        let mut done = 0;
        for chunk in self.journal.as_ref().map(chunks).transpose()?.into_iter().flatten().skip(1) {
            let (key, note) = chunk.label.split_once(' ').unwrap_or((&chunk.label, ""));
            done += 1;
            let Some(game) = games.next().transpose()?.filter(|game| format!("{:x}", game.key()) == key)
            else {
                let path = self.output.path().display();
                return Err(Error::input(format!("{path} is from other games: game {done} differs")));
            };
            restore(game, note)?;
        }
        Ok(done)
    }

    /// `note` is one line.
    pub fn add(&mut self, game: &InputGame, note: &str, text: &str) -> Result<()> {
        self.add_chunk(format!("{:x} {note}", game.key()).trim_end(), text)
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

    pub fn finish(self) -> Result<()> {
        self.output.sync()?;
        // Windows cannot remove an open file.
        let Some(path) = self.journal.map(|journal| journal.path().to_owned()) else { return Ok(()) };
        fs::remove_file(&path).map_err(|error| write_error(&path, error))
    }
}

fn journal_path(output: &Path) -> PathBuf {
    output.with_added_extension("progress")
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
