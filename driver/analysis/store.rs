//! An output that is written game by game, and the journal beside it that lets a run go on.
//!
//! Each piece of the output has a line in the journal, written first: its length, and what it stands for. So
//! however a run ends, only the last piece can be unfinished. The first piece is the header, and stands for the
//! settings. Each later one stands for a game, by its key and a note.

use std::fs;
use std::io::{BufRead, BufReader};
use std::iter;
use std::path::{Path, PathBuf};

use lucena::support::files::{is_stream, refuse_to_overwrite, write_error};
use lucena::support::{Appender, Error, Result};

use super::{Games, Source};
use crate::expect::signals;

const START_AGAIN: &str = "name another file, or remove this one to start again";

pub struct Store {
    output: Appender,
    /// A pipe or a device has none.
    journal: Option<Appender>,
}

impl Store {
    /// A resumed run must have the same `settings`, which are one line.
    pub fn open(path: &Path, resume: bool, settings: &str, header: &str) -> Result<Self> {
        let unfinished = Self::is_unfinished(path);
        let mut output = Appender::open(path)?;
        if is_stream(path) {
            return output.append(header).map(|()| Self { output, journal: None });
        }
        if !(resume && unfinished) {
            refuse_to_overwrite(
                path,
                if unfinished { "add --resume to go on with it" } else { START_AGAIN },
            )?;
        }
        let mut journal = Appender::open(&journal_path(path))?;
        if !(resume && unfinished) {
            journal.cut_to(0)?;
        }
        if let Some(Piece { meaning: was, .. }) = pieces(&journal)?.next().filter(|it| it.meaning != settings)
        {
            let path = path.display();
            return Err(Error::input(format!("{path} was begun with `{was}`, and this is `{settings}`")));
        }
        cut_to_whole_pieces(&mut output, &mut journal)?;
        let is_new = journal.length() == 0;
        let mut store = Self { output, journal: Some(journal) };
        if is_new {
            store.add_piece(settings, header)?;
        }
        Ok(store)
    }

    pub fn is_unfinished(path: &Path) -> bool {
        path.exists() && journal_path(path).exists()
    }

    /// Passes over the games that an earlier run did, hands each to `recall` with its note, and counts them.
    pub fn catch_up(
        &self,
        games: &mut Games,
        mut recall: impl FnMut(Source, &str) -> Result<()>,
    ) -> Result<u64> {
        let mut done = 0;
        for piece in self.journal.as_ref().map(pieces).transpose()?.into_iter().flatten().skip(1) {
            let (key, note) = piece.meaning.split_once(' ').unwrap_or((&piece.meaning, ""));
            done += 1;
            let Some(game) = games.next().transpose()?.filter(|game| format!("{:x}", game.key()) == key)
            else {
                let path = self.output.path().display();
                return Err(Error::input(format!("{path} was begun with other games: game {done} differs")));
            };
            recall(game, note)?;
        }
        Ok(done)
    }

    /// `note` is one line.
    pub fn add(&mut self, game: &Source, note: &str, text: &str) -> Result<()> {
        self.add_piece(format!("{:x} {note}", game.key()).trim_end(), text)
    }

    fn add_piece(&mut self, meaning: &str, text: &str) -> Result<()> {
        let _whole = signals::defer_exit();
        if let Some(journal) = &mut self.journal {
            journal.append(format!("{} {meaning}\n", text.len()))?;
        }
        self.output.append(text)
    }

    pub fn can_resume(&self) -> bool {
        self.journal.is_some()
    }

    pub fn finish(self) -> Result<()> {
        self.output.sync()?;
        // Windows removes no file that is open.
        let Some(path) = self.journal.map(|journal| journal.path().to_owned()) else { return Ok(()) };
        fs::remove_file(&path).map_err(|error| write_error(&path, error))
    }
}

fn journal_path(output: &Path) -> PathBuf {
    output.with_added_extension("progress")
}

struct Piece {
    bytes: u64,
    meaning: String,
    journal_bytes: u64,
}

/// As far as the journal's lines are whole.
fn pieces(journal: &Appender) -> Result<impl Iterator<Item = Piece> + use<>> {
    let mut reader = BufReader::new(journal.read_from(0)?);
    Ok(iter::from_fn(move || {
        let mut line = String::new();
        let journal_bytes = reader.read_line(&mut line).ok()? as u64;
        let (bytes, meaning) = line.strip_suffix('\n')?.split_once(' ')?;
        Some(Piece { bytes: bytes.parse::<u32>().ok()?.into(), meaning: meaning.into(), journal_bytes })
    }))
}

fn cut_to_whole_pieces(output: &mut Appender, journal: &mut Appender) -> Result<()> {
    // Each is a length of the output, and the length of the journal that goes with it.
    let (mut before_last, mut promised) = ((0, 0), (0, 0));
    for piece in pieces(journal)? {
        (before_last, promised) = (promised, (promised.0 + piece.bytes, promised.1 + piece.journal_bytes));
    }
    if !(before_last.0..=promised.0).contains(&output.length()) {
        let path = output.path().display();
        return Err(Error::input(format!("{path} has changed since the run stopped; {START_AGAIN}")));
    }
    let whole = if output.length() == promised.0 { promised } else { before_last };
    output.cut_to(whole.0).and_then(|()| journal.cut_to(whole.1))
}
