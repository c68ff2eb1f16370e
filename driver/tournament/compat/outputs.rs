//! The files that a command writes: the games, their last positions, the log and the saved run.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use flate2::{Crc, CrcReader};
use lucena::support::Result;
use lucena::support::files::{Appender, Existing, Files, OutputFile, PendingLog};
use lucena::support::text::read_error;
use lucena::{note, outln};

use super::options::CompatOptions;
use super::output_options::OutputOptions;
use super::saved_run::{Destination, PendingSave, SaveFile, SavedGame, SavedRun};
use super::{engines_json, tool::Tool};
use crate::expect::signals;
use crate::players::PlayerSpec;
use crate::tournament::runner::kinds;

/// Very quick games must not wait for the disk.
const MIN_SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// The outputs before any work, when they are only declared.
pub struct DeclaredOutputs {
    files: Files,
    games: [Option<OutputFile>; 2],
    pub log: Option<PendingLog>,
    /// Only fastchess saves its runs.
    saving: Option<PendingSave>,
}

pub struct Outputs {
    /// The PGN file, and the EPD file of final positions.
    games: [Option<Appender>; 2],
    /// cutechess-cli writes the games in the order in which they started. These wait for an earlier one.
    unwritten: BTreeMap<u64, String>,
    /// That of the whole PGN file, if it is to be printed.
    crc: Option<Crc>,
    saved: Option<SaveFile>,
    /// With `-autosaveinterval 0`, what is needed to save the run at its end.
    unsaved: Option<DeclaredOutputs>,
    sync_interval: u64,
    /// When the files were last flushed to disk, and how many games have ended since.
    synced: (Instant, u64),
}

impl DeclaredOutputs {
    pub fn new(
        options: &CompatOptions,
        players: &[PlayerSpec],
        saving: Option<(SavedRun, Destination)>,
    ) -> Result<Self> {
        let mut files = Files::default();
        files.reads("-openings", &options.openings.file)?;
        files.reads("the list of engines", (options.tool == Tool::Cutechess).then(engines_json::path))?;
        players.iter().try_for_each(|spec| spec.declare_files(&mut files))?;
        let is_resumed = saving.as_ref().is_some_and(|(run, _)| !run.games.is_empty());
        let existing = |file: &OutputOptions, kind| {
            if is_resumed || file.append { Existing::ContinueIf(kind) } else { Existing::Replace }
        };
        let mut declare = |flag, file: &Option<OutputOptions>, kind| {
            file.as_ref().map(|file| files.writes(flag, &file.path, existing(file, kind))).transpose()
        };
        let games = [
            declare("-pgnout", &options.pgn_file, kinds::is_pgn)?,
            declare("-epdout", &options.epd_file, kinds::is_epd)?,
        ];
        let log = options.log.as_ref().map(|log| &log.file);
        let log = log
            .map(|file| files.logs("-log", &file.path, existing(file, kinds::is_fastchess_log)))
            .transpose()?;
        let saving = saving.map(|(run, destination)| PendingSave::declare(run, destination, &mut files));
        Ok(Self { saving: saving.transpose()?, files, games, log })
    }

    /// Opens the files, and gives the games of the run that goes on.
    pub fn open(mut self, options: &CompatOptions, names: &str) -> Result<(Outputs, Vec<SavedGame>)> {
        let [pgn, epd] =
            std::mem::take(&mut self.games).map(|file| file.map(OutputFile::into_appender).transpose());
        let (mut games, mut earlier) = ([pgn?, epd?], Vec::new());
        for (file, names) in games.iter_mut().zip([names, ""]) {
            file.iter_mut().try_for_each(|file| file.require_plain_text(names))?;
        }
        if let Some(PendingSave { run, .. }) = &mut self.saving {
            drop_cut_game(&mut run.games, &mut games)?;
            earlier.clone_from(&run.games);
        }
        for (file, line_ends) in games.iter_mut().zip([2, 1]) {
            file.iter_mut().try_for_each(|file| file.end_with_line_ends(line_ends))?;
        }
        let crc = games[0].as_ref().filter(|_| options.prints_crc).map(checksum).transpose()?;
        let sync_interval = options.autosave_interval;
        let (saved, unsaved) =
            if sync_interval > 0 || !earlier.is_empty() { (self.save()?, None) } else { (None, Some(self)) };
        let synced = (Instant::now(), 0);
        Ok((
            Outputs { games, unwritten: BTreeMap::new(), crc, saved, unsaved, sync_interval, synced },
            earlier,
        ))
    }

    fn save(mut self) -> Result<Option<SaveFile>> {
        self.saving.map_or(Ok(None), |saving| saving.write(&mut self.files))
    }
}

/// A game is saved before its text is written. If the driver was killed in between, it is played again.
fn drop_cut_game(games: &mut Vec<SavedGame>, files: &mut [Option<Appender>; 2]) -> Result<()> {
    let Some(last) = games.last() else { return Ok(()) };
    let (mut written, mut lacks_text, mut is_edited) = (Vec::new(), false, false);
    for ((file, bytes), is_pgn) in files.iter_mut().zip(last.bytes).zip([true, false]) {
        let Some((file, [start, end])) = file.as_mut().filter(|file| file.path().is_file()).zip(bytes) else {
            continue;
        };
        is_edited |= file.length() > end;
        if file.length() < end {
            lacks_text = true;
            if file.length() < start
                || !is_unfinished_write(&file.bytes(start, end - start)?, is_pgn, &last.result)
            {
                is_edited = true;
                let path = file.path().display();
                note!("warning: {path} is shorter than the run left it; the results count all its games");
            }
        }
        written.push((file, start));
    }
    if lacks_text && !is_edited {
        written.into_iter().try_for_each(|(file, start)| file.truncate(start))?;
        games.pop();
    }
    Ok(())
}

/// Whether this is the start of a game's text and no more. Anything else is the user's doing, and is never cut.
fn is_unfinished_write(text: &[u8], is_pgn: bool, result: &str) -> bool {
    if !is_pgn {
        return !text.contains(&b'\n');
    }
    b"[Event ".iter().zip(text).all(|(wanted, found)| wanted == found)
        && !text.trim_ascii_end().ends_with(result.as_bytes())
}

fn checksum(file: &Appender) -> Result<Crc> {
    let (mut reader, mut crc) = (CrcReader::new(file.read_from(0)?), Crc::new());
    io::copy(&mut reader, &mut io::sink()).map_err(|error| read_error(file.path().display(), error))?;
    crc.combine(reader.crc());
    Ok(crc)
}

impl Outputs {
    pub fn has_pgn(&self) -> bool {
        self.games[0].is_some()
    }

    /// Writes a game's PGN and its last position. The PGN waits while a game is `running` whose number is lower.
    pub fn add(&mut self, mut game: SavedGame, texts: [String; 2], running: Option<u64>) -> Result<()> {
        let _no_exit = signals::defer_exit();
        for ((bytes, file), text) in game.bytes.iter_mut().zip(&self.games).zip(&texts) {
            *bytes =
                file.as_ref().map(|file| [file.length(), file.length() + file.encode(text).len() as u64]);
        }
        self.saved.iter_mut().try_for_each(|saved| saved.add(&game))?;
        let [pgn, position] = texts;
        self.unwritten.insert(game.number, pgn);
        if let Some(PendingSave { run, .. }) =
            self.unsaved.as_mut().and_then(|unsaved| unsaved.saving.as_mut())
        {
            run.games.push(game);
        }
        self.write_before(running.unwrap_or(u64::MAX))?;
        self.games[1].iter_mut().try_for_each(|file| file.append_text(&position))?;
        self.synced.1 += 1;
        let is_due =
            (1..=self.synced.1).contains(&self.sync_interval) && self.synced.0.elapsed() > MIN_SYNC_INTERVAL;
        if is_due { self.sync() } else { Ok(()) }
    }

    fn write_before(&mut self, number: u64) -> Result<()> {
        while let Some(entry) = self.unwritten.first_entry().filter(|entry| *entry.key() < number) {
            let (text, Some(file)) = (entry.remove(), &mut self.games[0]) else { continue };
            let bytes = file.encode(&text);
            file.append(&bytes)?;
            if let Some(crc) = &mut self.crc {
                crc.update(&bytes);
                // If stdout is closed, the line that ends this game will say so.
                let _ = outln!("File {} has CRC32: {:#x}", file.path().display(), crc.sum());
            }
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        self.synced = (Instant::now(), 0);
        self.games.iter().flatten().try_for_each(Appender::sync)?;
        self.saved.iter().try_for_each(SaveFile::sync)
    }

    pub fn close(&mut self, is_finished: bool) -> Result<()> {
        let _no_exit = signals::defer_exit();
        self.write_before(u64::MAX)?;
        if let Some(unsaved) = self.unsaved.take() {
            self.saved = unsaved.save()?;
        }
        self.saved.iter_mut().filter(|_| is_finished).try_for_each(SaveFile::mark_finished)?;
        self.sync()
    }

    pub fn saved_as(&self) -> Option<&Path> {
        self.saved.as_ref().map(SaveFile::path)
    }
}
