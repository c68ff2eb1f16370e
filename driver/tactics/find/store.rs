//! The file that puzzles are written to, game by game, and the journal beside it that lets a run go on.
//!
//! Each piece of the file has a line in the journal, written first: its length, and what it stands for. So
//! however a run ends, only the last piece can be unfinished.

use std::collections::VecDeque;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lucena::support::files::{refuse_to_overwrite, write_error};
use lucena::support::text::read_error;
use lucena::support::{Error, Result};

use crate::expect::signals;

const START_AGAIN: &str = "name another file, or remove this one to start again";

pub struct Store {
    puzzles: Appender,
    journal: Appender,
}

impl Store {
    /// Gives the notes of the pieces that the file already has. The first piece is `header`, and its note
    /// is `settings`, which a resumed run must share.
    pub fn open(path: &Path, resume: bool, settings: &str, header: &str) -> Result<(Self, VecDeque<String>)> {
        let mut journal_path = path.as_os_str().to_owned();
        journal_path.push(".progress");
        let journal_path = PathBuf::from(journal_path);
        let unfinished = journal_path.exists() && path.exists();
        let mut pieces = if resume && unfinished {
            whole_pieces(path, &journal_path)?
        } else {
            let mend = if unfinished { "add --resume to go on with it" } else { START_AGAIN };
            refuse_to_overwrite(path, mend)?;
            VecDeque::new()
        };
        if let Some(first) = pieces.front().filter(|first| first.note != settings) {
            let (path, was) = (path.display(), &first.note);
            return Err(Error::input(format!("{path} was begun with `{was}`, and this is `{settings}`")));
        }
        let mut store = Self {
            puzzles: Appender::open(path, pieces.iter().map(|piece| piece.bytes).sum())?,
            journal: Appender::open(&journal_path, pieces.iter().map(|piece| piece.journal_bytes).sum())?,
        };
        if pieces.pop_front().is_none() {
            store.add(settings, header)?;
        }
        Ok((store, pieces.into_iter().map(|piece| piece.note).collect()))
    }

    /// `note` is one line.
    pub fn add(&mut self, note: &str, text: &str) -> Result<()> {
        let _whole = signals::defer_exit();
        self.journal.append(&format!("{} {note}\n", text.len()))?;
        self.puzzles.append(text)
    }

    pub fn finish(self) -> Result<()> {
        self.puzzles.file.sync_all().map_err(|error| write_error(&self.puzzles.path, error))?;
        fs::remove_file(&self.journal.path).map_err(|error| write_error(&self.journal.path, error))
    }
}

struct Piece {
    bytes: u64,
    note: String,
    journal_bytes: u64,
}

fn whole_pieces(path: &Path, journal_path: &Path) -> Result<VecDeque<Piece>> {
    let journal =
        fs::read_to_string(journal_path).map_err(|error| read_error(journal_path.display(), error))?;
    let size = fs::metadata(path).map_err(|error| read_error(path.display(), error))?.len();
    let piece = |line: &str| {
        let (bytes, note) = line.strip_suffix('\n')?.split_once(' ')?;
        Some(Piece {
            bytes: bytes.parse::<u32>().ok()?.into(),
            note: note.into(),
            journal_bytes: line.len() as u64,
        })
    };
    let mut pieces: VecDeque<_> = journal.split_inclusive('\n').map_while(piece).collect();
    let promised: u64 = pieces.iter().map(|piece| piece.bytes).sum();
    let unfinished = pieces.pop_back_if(|_| size < promised).map_or(0, |piece| piece.bytes);
    if !(promised - unfinished..=promised).contains(&size) {
        return Err(Error::input(format!(
            "{} has changed since the run stopped; {START_AGAIN}",
            path.display()
        )));
    }
    Ok(pieces)
}

/// A file that grows by whole pieces.
struct Appender {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Appender {
    /// Keeps its first `length` bytes.
    fn open(path: &Path, length: u64) -> Result<Self> {
        let open = || -> io::Result<File> {
            let file = OpenOptions::new().append(true).create(true).open(path)?;
            file.set_len(length).map(|()| file)
        };
        Ok(Self { path: path.to_owned(), file: open().map_err(|error| write_error(path, error))?, length })
    }

    fn append(&mut self, text: &str) -> Result<()> {
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // If this fails too, a resumed run cuts the piece off.
            let _ = self.file.set_len(self.length);
            return Err(write_error(&self.path, error));
        }
        self.length += text.len() as u64;
        Ok(())
    }
}
