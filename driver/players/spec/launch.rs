//! Runs the program that a spec names: its command line, its files, and the warnings about its settings.

use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use lucena::endgame::Syzygy;
use lucena::support::files::Files;
use lucena::support::resume::{checksum, digest, file_word, join_words};
use lucena::support::warnings::warn_once;
use lucena::support::{Error, Result, excerpt, nearest, one_line};

use super::frozen::Snapshot;
use super::{Kind, PlayerSpec, lucena_flag};
use crate::expect::{Exit, Failure, IoMode, Session};
use crate::players::locate;
use crate::players::option::{self, EngineOption, OptionKind};
use crate::players::player::Fault;
use crate::players::warning::{Warning, WarningKind};

impl PlayerSpec {
    fn program(&self) -> Option<&str> {
        match &self.kind {
            Kind::Lucena => Some("lucena"),
            Kind::Program(program) => Some(program),
            _ => None,
        }
    }

    pub(in crate::players) fn in_folder(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new("")).join(name)
    }

    /// The values of its settings that name a file, or something shipped.
    pub fn data_files(&self) -> impl Iterator<Item = &String> {
        [&self.weights, &self.book, &self.ideas, &self.human].into_iter().flatten()
    }

    /// Its `ideas=`, for another Lucena that does not run in its `dir=`.
    pub fn ideas_file(&self) -> Option<String> {
        self.ideas.as_ref().map(|name| self.in_folder(name).display().to_string())
    }

    /// Its program, and the files that its settings name.
    pub fn named_files(&self) -> Result<Vec<PathBuf>> {
        let Some(program) = self.program() else { return Ok(Vec::new()) };
        let values = self.options.iter().map(|(_, value)| value);
        let named = self.data_files().chain(&self.arguments).chain(values);
        let in_flags = self.arguments.iter().filter_map(|word| Some(self.in_folder(word.split_once('=')?.1)));
        let named = named.map(|name| self.in_folder(name)).chain(self.profile.clone()).chain(in_flags);
        let program = locate::program_path(program, self.folder.as_deref())?;
        Ok([program].into_iter().chain(named.filter(|path| path.is_file())).collect())
    }

    /// The files that decide how it plays: its program, and the others that are not logs.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = self.named_files()?;
        files.extract_if(files.len().min(1).., |path| self.is_log(path)).for_each(drop);
        Ok(files)
    }

    pub fn declare_files(&self, files: &mut Files) -> Result<()> {
        self.declare_inputs(files)?;
        self.declare_stderr(files).map(drop)
    }

    pub(super) fn declare_inputs(&self, files: &mut Files) -> Result<()> {
        files.reads(&format!("a file of the player {}", excerpt(&self.name)), self.named_files()?)
    }

    /// What a run records of its files, to be resumed only with the same.
    pub fn file_words(&self) -> Result<String> {
        Ok(join_words(self.files()?.iter().map(|path| file_word(path))))
    }

    /// A checksum of one setting: of the file that it names, or else of its value.
    pub fn setting_checksum(&self, key: &str, value: &str) -> String {
        let path = match key {
            "cmd" => locate::program_path(value, self.folder.as_deref()).unwrap_or_default(),
            "profile" => value.into(),
            "arg" => self.in_folder(value.split_once('=').map_or(value, |(_, file)| file)),
            _ => self.in_folder(value),
        };
        let of_file = if self.is_log(&path) { None } else { checksum(&path) };
        of_file.map_or_else(|| digest([value]), |sum| format!("{sum:08x}"))
    }

    /// Runs `start`, and pins the spec to its files as they are now: it will refuse to start again once they have
    /// changed. Files that the program changes while it starts are exempt.
    pub(in crate::players) fn freeze<T>(&mut self, start: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let mut paths = self.files()?;
        // A file that appears under a shipped name would take its place.
        paths.extend(self.data_files().map(|name| self.in_folder(name)));
        let mut snapshots: Vec<_> = paths.into_iter().map(Snapshot::of).collect();
        let started = start(self)?;
        snapshots.retain(|snapshot| !snapshot.has_changed());
        self.frozen = snapshots;
        Ok(started)
    }

    fn is_log(&self, path: &Path) -> bool {
        let says_log = |text: &str| {
            let text = text.to_lowercase();
            text.split(|c: char| !c.is_alphabetic()).any(|word| word == "log") || text.contains("logfile")
        };
        let is_read = self.data_files().any(|name| self.in_folder(name) == path);
        (!is_read && path.file_name().is_some_and(|name| says_log(&name.to_string_lossy())))
            || self.options.iter().any(|(name, value)| says_log(name) && self.in_folder(value) == path)
    }

    /// The command that runs its program. Lucena's settings are flags, the same in both its protocols.
    pub(in crate::players) fn command(&self) -> Result<Command> {
        let program = self.program().ok_or_else(|| {
            Error::input(format!("{} is not an engine; name lucena or cmd=PROGRAM", self.name))
        })?;
        if let Some(file) = self.frozen.iter().find(|file| file.has_changed()) {
            return Err(Error::run(format!(
                "the file {} of {} has changed since it first started, so it would not be the same player; \
                 put the file back to go on",
                file.path.display(),
                self.name
            )));
        }
        // Most engines would silently play on without the tablebases.
        let mut folders = self.syzygy.iter().flat_map(env::split_paths);
        if let Some(folder) = folders.find(|folder| !self.in_folder(folder).is_dir()) {
            return Err(Error::input(format!(
                "{}: syzygy=: there is no folder {}",
                self.name,
                folder.display()
            )));
        }
        let mut command = locate::command(program, self.folder.as_deref())?;
        if self.kind == Kind::Lucena {
            let book = |book| {
                if self.own_book() == Some(true) { format!("--book={book}") } else { "--no-book".into() }
            };
            let flag = |(name, value): &(String, _)| Some(format!("{}={value}", lucena_flag(name)?));
            command.args(self.weights.iter().map(|weights| format!("--weights={weights}")));
            command.args(self.book.as_deref().or(self.driver_book()).map(book));
            command.args(self.ideas.iter().map(|ideas| format!("--ideas={ideas}")));
            command.args(self.human.iter().map(|human| format!("--human={human}")));
            command.args(self.level.map(|level| format!("--level={level}")));
            command.args(self.elo.map(|elo| format!("--elo={elo}")));
            command.args(self.syzygy.iter().map(|folders| format!("--syzygy={folders}")));
            command.args(self.options.iter().filter_map(flag));
        }
        command.args(&self.arguments);
        Ok(command)
    }

    /// Its program on pipes, after its `initstr=` lines.
    pub(in crate::players) fn spawn(&self) -> Result<Session, Fault> {
        let (command, stderr) = (self.command()?, self.open_stderr()?);
        let mut session = Session::spawn(&self.name, command, IoMode::Pipes, self.timeout)?;
        session.copy_stderr_to(stderr);
        session.relay_warnings("info string ");
        self.init_lines.iter().try_for_each(|line| session.send(line))?;
        Ok(session)
    }

    pub(super) fn has_book(&self) -> bool {
        !self.book.as_ref().is_some_and(|book| book.eq_ignore_ascii_case("none"))
    }

    /// Whether it is to use its book in games. `None` leaves that to the engine and its options.
    pub(in crate::players) fn own_book(&self) -> Option<bool> {
        if self.kind == Kind::Lucena { Some(self.has_book() && self.driver_book().is_none()) } else { None }
    }

    /// The book from which the driver plays its moves. `lucena` plays from its book itself, but not to a depth.
    pub(in crate::players) fn driver_book(&self) -> Option<&str> {
        match self.kind {
            Kind::Lucena if self.book_depth.is_none() || !self.has_book() => None,
            Kind::Lucena => self.book.as_deref().or(Some("default")),
            _ => self.book.as_deref(),
        }
    }

    /// Maps a game's seed into the range of a `Seed` option. `lucena` takes all 64 bits, as it does at its prompt.
    pub(in crate::players) fn fit_seed(&self, seed: u64, range: &RangeInclusive<i64>) -> u64 {
        let [min, max] = [range.start(), range.end()].map(|&bound| bound.max(0) as u64);
        if self.kind == Kind::Lucena { seed } else { min + seed % (max.saturating_sub(min) + 1) }
    }

    /// A failure to start. Lucena exits with 2 when it is given a bad file, and then so does the driver.
    pub(in crate::players) fn failed_start(&self, failure: Failure) -> Fault {
        match failure {
            Failure::Ended(message, Some(Exit::Status(2))) if self.kind == Kind::Lucena => {
                Error::input(message).into()
            }
            failure => failure.into(),
        }
    }

    /// The option that carries out the setting `key=value`, or an error if the engine cannot.
    fn required_option(
        &self,
        key: &str,
        value: u32,
        name: &str,
        offered: &[EngineOption],
    ) -> Result<(String, String)> {
        let error = |cause| Error::input(format!("{} cannot play at {key}={value}: {cause}", self.name));
        let option = option::find(offered, name).ok_or_else(|| error(format!("it has no {name}")))?;
        match option.kind.value_error(&value.to_string()) {
            Some(wanted) => Err(error(format!("its {name} is {wanted}"))),
            None => Ok((option.name.clone(), value.to_string())),
        }
    }

    /// The options to set: that for `nodestime=`, those for `elo=` and `syzygy=`, which `lucena` gets as flags
    /// instead, then the `option.` ones.
    pub(in crate::players) fn options_for(&self, offered: &[EngineOption]) -> Result<Vec<(String, String)>> {
        let mut options = Vec::new();
        if let Some(rate) = self.nodes_per_ms {
            options.push(self.required_option("nodestime", rate, "nodestime", offered)?);
        }
        if self.kind == Kind::Lucena {
            return Ok([options, self.options.clone()].concat());
        }
        if let Some(elo) = self.elo {
            options.extend(
                option::find(offered, "UCI_LimitStrength").map(|it| (it.name.clone(), "true".into())),
            );
            options.push(self.required_option("elo", elo, "UCI_Elo", offered)?);
        }
        // Most engines say nothing of a folder without tables.
        let folders = self.syzygy.iter().flat_map(env::split_paths).map(|folder| self.in_folder(folder));
        for warning in Syzygy::open(env::join_paths(folders).unwrap_or_default()).take_warnings() {
            warn_once(&warning, format_args!("{}: {warning}", self.name));
        }
        options.extend(self.syzygy.clone().map(|folders| ("SyzygyPath".into(), folders)));
        options.extend(self.options.iter().cloned());
        Ok(options)
    }

    /// Warns if the engine does not have the option, or does not accept the value. Returns that warning.
    pub(in crate::players) fn check_option(
        &self,
        name: &str,
        value: &str,
        offered: &[EngineOption],
    ) -> Option<Warning> {
        let problem = match option::find(offered, name) {
            Some(EngineOption { kind: OptionKind::Button, .. }) if self.conduct.refuses_buttons => {
                Some(format!("has the button `{name}`, which this command does not press"))
            }
            Some(option) => option.kind.value_error(value).map(|wanted| {
                format!("is given `{}` for `{name}`, which is {}", excerpt(value), excerpt(&wanted))
            }),
            None => {
                let nearest = nearest(name, offered.iter().map(|option| option.name.as_str()));
                let advice = nearest.map(|it| format!("; did you mean `{}`?", excerpt(it)));
                Some(format!("lists no option `{name}`{}", advice.unwrap_or_default()))
            }
        }?;
        self.warn(&problem);
        Some(Warning { kind: WarningKind::BadOption, text: format!("{} {problem}", self.name) })
    }

    /// Handles an error that the engine prints after its options. It would play on without the setting, so an error
    /// about an option that passed our checks ends the run. From `lucena`, any error does.
    pub(in crate::players) fn handle_option_error(
        &self,
        error: &str,
        accepted: &[(&EngineOption, &str)],
    ) -> Result<()> {
        let is_about = |&(option, value): &(&EngineOption, &str)| {
            error.contains(&option.name)
                || (option.kind == OptionKind::Text && !value.is_empty() && error.contains(value))
        };
        let error = one_line(error);
        if self.kind == Kind::Lucena || accepted.iter().any(is_about) {
            return Err(Error::input(format!("{}: {error}", self.name)));
        }
        self.warn(&format!("reports an error: {error}"));
        Ok(())
    }

    /// Warns once, however often the program is started.
    pub(in crate::players) fn warn(&self, what: &str) {
        let warning = format!("{} {what}", self.name);
        warn_once(&warning, &warning);
    }
}
