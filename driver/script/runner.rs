//! Running a script's statements, one after the other.

use std::path::Path;
use std::time::Duration;

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};

use super::syntax::Statement;
use super::table::Table;
use crate::expect::{Pattern, Session, Wait, Wiring, printable};
use crate::players::{Fault, PlayerSpec, locate};

/// How long `expect` waits unless the script says otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Runner<'a> {
    /// The script's folder, in which its programs run.
    folder: &'a Path,
    seed: Option<u64>,
    timeout: Option<Duration>,
    table: Option<Table>,
    spawned: Option<Session>,
    /// Whether the program has been sent a line and given no time to act on it.
    just_sent: bool,
    /// Whether `expect` has begun to read an engine's output since its last move.
    reading: bool,
    games: &'a mut Vec<PgnGame>,
}

impl<'a> Runner<'a> {
    pub fn new(folder: &'a Path, seed: Option<u64>, games: &'a mut Vec<PgnGame>) -> Self {
        Self {
            folder,
            seed,
            timeout: None,
            table: None,
            spawned: None,
            just_sent: false,
            reading: false,
            games,
        }
    }

    pub fn obey(&mut self, statement: &Statement) -> Result<()> {
        self.reading &=
            matches!(statement, Statement::Expect(_) | Statement::Send(_) | Statement::Timeout(_));
        match statement {
            Statement::Engine(spec) => self.seat(PlayerSpec::clone(spec))?,
            Statement::Side(side) => self.cleared_table()?.side = *side,
            Statement::Fen(start) => self.cleared_table()?.start = (**start).clone(),
            Statement::Move(text) => self.table()?.play(text)?,
            Statement::Moves(texts) => self.play_all(texts)?,
            Statement::Try(text) => self.table()?.try_move(text)?,
            Statement::Reply(wanted) => self.table()?.check_reply(wanted)?,
            Statement::Result(wanted) => self.table()?.check_result(wanted)?,
            Statement::Spawn(program, arguments) => self.spawn(program, arguments)?,
            Statement::Expect(pattern) => self.expect(pattern)?,
            Statement::Send(text) => {
                self.session()?.send(text).map_err(Fault::from)?;
                (self.just_sent, self.reading) = (true, true);
            }
            Statement::Timeout(timeout) => {
                self.timeout = Some(*timeout);
                self.spawned.iter_mut().for_each(|session| session.set_timeout(*timeout));
                self.table.iter_mut().for_each(|table| table.set_timeout(*timeout));
            }
            Statement::Interact => self.interact()?,
        }
        Ok(())
    }

    pub fn has_program(&self) -> bool {
        self.spawned.is_some() || self.table.is_some()
    }

    pub fn interact(&mut self) -> Result<()> {
        self.just_sent = false;
        self.session()?.interact()
    }

    /// Keeps the game, and ends the program.
    pub fn close(&mut self) {
        if std::mem::take(&mut self.just_sent) && self.has_program() {
            let _ = self.session().map(Session::let_finish);
        }
        self.games.extend(self.table.take().and_then(|mut table| table.clear()));
        self.spawned = None;
    }

    fn seat(&mut self, mut spec: PlayerSpec) -> Result<()> {
        // A `side` or a `fen` that came first holds for this engine.
        let unplayed = self.table.take_if(|table| !table.has_begun());
        self.close();
        spec.timeout = self.timeout.unwrap_or(spec.timeout);
        let mut table = Table::new(spec.relative_to(self.folder).start()?, self.seed);
        if let Some(unplayed) = unplayed {
            (table.side, table.start) = (unplayed.side, unplayed.start);
        }
        self.table = Some(table);
        Ok(())
    }

    /// With no `engine` line the opponent is Lucena.
    fn table(&mut self) -> Result<&mut Table> {
        if self.table.is_none() {
            self.seat(PlayerSpec::parse("lucena")?)?;
        }
        self.table.as_mut().ok_or_else(|| Error::run("no engine is running"))
    }

    fn cleared_table(&mut self) -> Result<&mut Table> {
        let game = self.table()?.clear();
        self.games.extend(game);
        self.table()
    }

    fn play_all(&mut self, texts: &[String]) -> Result<()> {
        let (table, as_one) = (self.table()?, texts.join(" "));
        if table.legal(&as_one)?.is_ok() {
            table.play(&as_one)
        } else {
            texts.iter().try_for_each(|text| table.play(text))
        }
    }

    fn spawn(&mut self, program: &str, arguments: &[String]) -> Result<()> {
        self.close();
        let mut command = locate::command(program, Some(self.folder))?;
        command.args(arguments);
        let name = program.rsplit('/').next().unwrap_or(program);
        self.spawned =
            Some(Session::spawn(name, command, Wiring::Terminal, self.timeout.unwrap_or(DEFAULT_TIMEOUT))?);
        Ok(())
    }

    fn session(&mut self) -> Result<&mut Session> {
        match (&mut self.spawned, &mut self.table) {
            (Some(session), _) => Ok(session),
            (_, Some(table)) => table.session(),
            _ => Err(Error::run("no program is running")),
        }
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        let (pattern, awaited) =
            (Pattern::new(text).map_err(Error::input)?, format!("`{}`", printable(text)));
        // The referee has read the engine's answer, which the script may want to see too.
        let rewind = !std::mem::replace(&mut self.reading, true) && self.table.is_some();
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        self.just_sent = false;
        let session = self.session()?;
        if rewind {
            session.rewind();
        }
        session.expect(&[&pattern], &mut Wait::at_most(timeout, &awaited)).map_err(Fault::from)?;
        Ok(())
    }
}
