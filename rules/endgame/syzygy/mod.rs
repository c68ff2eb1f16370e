//! Syzygy tablebases: who wins with few pieces left (WDL), and how far off the next capture or pawn move is (DTZ).
//!
//! The files are read here, with every offset checked, because the probing code that crates offer follows
//! raw pointers: a damaged file crashes the program that uses it.

mod bytes;
mod file;
mod index;
mod material;
mod pairs;
mod probe;
mod source;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::ops::Neg;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{env, fs, io};

use cozy_chess::{Board, Color};

use crate::Position;
use file::{DAMAGED, Metric, TablebaseFile};
use material::Material;

/// No Syzygy file has more pieces.
pub const MAX_PIECES: usize = 7;

/// What best play gives the side to move, just after a capture or a pawn move. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss = -2,
    /// Lost, but saved by the fifty-move rule.
    BlessedLoss = -1,
    Draw = 0,
    /// Won, but for the fifty-move rule.
    CursedWin = 1,
    Win = 2,
}

impl Wdl {
    const ALL: [Self; 5] = [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    /// 1 for a win, −1 for a loss and 0 for a draw, with the fifty-move rule or without it.
    pub fn sign(self, fifty_move_rule: bool) -> i32 {
        if fifty_move_rule { self as i32 / 2 } else { (self as i32).signum() }
    }
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ALL[(2 - self as i32) as usize]
    }
}

/// The tablebases in some folders. Any number of threads may probe them. A probe gives `None` if a side may
/// still castle, or if a file that it needs is missing or damaged.
#[derive(Default)]
pub struct Syzygy {
    files: HashMap<(Metric, Material), LazyFile>,
    max_pieces: usize,
    warnings: Mutex<Vec<String>>,
}

/// A file is opened when it is first needed, since a full set has thousands.
struct LazyFile {
    path: PathBuf,
    contents: OnceLock<Option<TablebaseFile>>,
    is_damaged: AtomicBool,
}

impl Syzygy {
    /// The folders are separated as in `PATH`: by `:`, or by `;` on Windows. One that is of no use gets a warning.
    pub fn open(folders: impl AsRef<OsStr>) -> Self {
        let mut syzygy = Self::default();
        for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
            match syzygy.add_folder(&folder) {
                Ok(0) => syzygy.warn(&folder, "there are no Syzygy files (.rtbw, .rtbz) in this folder"),
                Ok(_) => {}
                Err(error) => syzygy.warn(&folder, &format!("cannot read this Syzygy folder: {error}")),
            }
        }
        if syzygy.max_pieces == 0 && !syzygy.files.is_empty() {
            syzygy.warn(Path::new(&folders), "the DTZ files (.rtbz) are of no use without WDL files (.rtbw)");
        }
        syzygy
    }

    /// The most pieces, kings included, of any WDL file; 0 if there is none.
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// How many WDL files, and how many DTZ files, were found.
    pub fn file_counts(&self) -> (usize, usize) {
        let wdl = self.files.keys().filter(|(metric, _)| *metric == Metric::Wdl).count();
        (wdl, self.files.len() - wdl)
    }

    /// The warnings since the last call. Each folder and file is named once at most.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The result as if the fifty-move count were zero.
    pub fn wdl(&self, board: &Board) -> Option<Wdl> {
        self.covers(board).then(|| self.true_wdl(&Position::from_board(board.clone(), false)))?
    }

    /// The plies to the capture, pawn move or mate that keeps the result: negative for the side that loses, 0 for
    /// a draw, and beyond ±100 where the fifty-move rule draws. Some files round, so it may be one ply short.
    pub fn dtz(&self, board: &Board) -> Option<i32> {
        let wdl = self.wdl(board)?;
        Some(wdl.sign(false) * self.plies_to_zeroing(&Position::from_board(board.clone(), false), wdl)?)
    }

    fn covers(&self, board: &Board) -> bool {
        let may_castle = |side| board.castle_rights(side).short.or(board.castle_rights(side).long).is_some();
        board.occupied().len() as usize <= self.max_pieces && !Color::ALL.into_iter().any(may_castle)
    }

    /// Gives the number of Syzygy files in it.
    fn add_folder(&mut self, folder: &Path) -> io::Result<usize> {
        let mut found = 0;
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let metric = path.extension().and_then(OsStr::to_str).and_then(Metric::of_extension);
            let material = path.file_stem().and_then(OsStr::to_str).and_then(Material::of_name);
            let Some((metric, material)) = metric.zip(material) else { continue };
            found += 1;
            if metric == Metric::Wdl {
                self.max_pieces = self.max_pieces.max(material.piece_count());
            }
            let file = LazyFile { path, contents: OnceLock::new(), is_damaged: AtomicBool::new(false) };
            self.files.entry((metric, material.canonical())).or_insert(file);
        }
        Ok(found)
    }

    /// Looks a board up in the file of its material. A file that fails is damaged, and is not used again.
    fn read<T>(
        &self,
        metric: Metric,
        board: &Board,
        lookup: impl Fn(&TablebaseFile) -> Option<T>,
    ) -> Option<T> {
        let material = Material::of(board).canonical();
        let file = self.files.get(&(metric, material)).filter(|file| !file.is_damaged.load(Relaxed))?;
        let disable = |cause: &str| {
            if !file.is_damaged.swap(true, Relaxed) {
                self.warn(&file.path, &format!("{cause}; it is left out, so fetch it again"));
            }
        };
        let open = || TablebaseFile::open(&file.path, metric, material).map_err(|cause| disable(&cause)).ok();
        let answer = lookup(file.contents.get_or_init(open).as_ref()?);
        if answer.is_none() {
            disable(DAMAGED);
        }
        answer
    }

    fn warn(&self, path: &Path, text: &str) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        warnings.push(format!("{}: {text}", path.display()));
    }
}
