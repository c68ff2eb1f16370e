//! Running a script's statements, one after the other.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result, excerpt};

use super::game::ScriptedGame;
use super::syntax::{Spawn, Statement, Talk};
use super::text::Captures;
use crate::expect::{Pattern, Session, StandingOrders, Wait, Wiring};
use crate::players::{Fault, PlayerSpec, locate};

/// How long `expect` waits unless the script says otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Runner<'a> {
    /// The script's folder, in which its programs run.
    folder: &'a Path,
    seed: Option<u64>,
    timeout: Option<Duration>,
    game: Option<ScriptedGame>,
    spawned: Option<Session>,
    orders: StandingOrders,
    /// Shared with the standing answers.
    captures: Rc<RefCell<Captures>>,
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
            game: None,
            spawned: None,
            orders: StandingOrders::default(),
            captures: Rc::default(),
            just_sent: false,
            reading: false,
            games,
        }
    }

    pub fn obey(&mut self, statement: &Statement) -> Result<()> {
        let verdict = self.carry_out(statement);
        self.unless_rejected(verdict)
    }

    /// Gives the program a moment to print what the script rejects.
    pub fn conclude(&mut self) -> Result<()> {
        self.close();
        self.unless_rejected(Ok(()))
    }

    /// Rejected output explains more than whatever followed from it.
    fn unless_rejected(&self, verdict: Result<()>) -> Result<()> {
        match (self.orders.take_breach(), verdict) {
            (Some(breach), Ok(()) | Err(Error::Run(_))) => Err(Error::Run(breach)),
            (_, verdict) => verdict,
        }
    }

    fn carry_out(&mut self, statement: &Statement) -> Result<()> {
        self.reading &= matches!(
            statement,
            Statement::Talk(_)
                | Statement::Timeout(_)
                | Statement::Reject(_)
                | Statement::Answer { .. }
                | Statement::Plain
        );
        let captures = self.captures.clone();
        let fill = |text: &String| captures.borrow().fill(text);
        match statement {
            Statement::Engine(spec) => self.seat(PlayerSpec::clone(spec))?,
            Statement::Side(side) => self.cleared_game()?.side = *side,
            Statement::Fen(start) => self.cleared_game()?.start = (**start).clone(),
            Statement::Move(text) => self.game()?.play(&fill(text))?,
            Statement::Moves(texts) => self.play_all(texts)?,
            Statement::Try(text) => self.game()?.try_move(&fill(text))?,
            Statement::Reply(wanted) => self.game()?.check_reply(&Vec::from_iter(wanted.iter().map(fill)))?,
            Statement::Result(wanted) => self.game()?.check_result(wanted)?,
            Statement::Spawn(spawn) => self.spawn(spawn)?,
            Statement::Talk(talk) => self.talk(talk)?,
            Statement::Reject(pattern) => self.orders.reject(compile(pattern)?),
            Statement::Answer { prompt, text } => {
                let (prompt, text) = (compile(prompt)?, text.clone());
                self.orders.answer(prompt.clone(), move |found| {
                    captures.borrow_mut().keep(&prompt, found);
                    captures.borrow().fill(&text)
                });
            }
            Statement::Plain => self.orders.make_plain(),
            Statement::Timeout(timeout) => {
                self.timeout = Some(*timeout);
                self.spawned.iter_mut().for_each(|session| session.set_timeout(*timeout));
                self.game.iter_mut().for_each(|game| game.set_timeout(*timeout));
            }
            Statement::Interact => self.interact()?,
        }
        Ok(())
    }

    pub fn has_program(&self) -> bool {
        self.spawned.is_some() || self.game.is_some()
    }

    pub fn interact(&mut self) -> Result<()> {
        self.just_sent = false;
        self.session()?.interact()
    }

    /// Keeps the game, and ends the program.
    pub fn close(&mut self) {
        let is_watched = self.spawned.is_some() && self.orders.rejects_anything();
        if (std::mem::take(&mut self.just_sent) && self.has_program()) || is_watched {
            let _ = self.session().map(Session::let_finish);
        }
        self.games.extend(self.game.take().and_then(|mut game| game.clear()));
        self.spawned = None;
    }

    fn seat(&mut self, mut spec: PlayerSpec) -> Result<()> {
        // A `side` or a `fen` that came first holds for this engine.
        let unplayed = self.game.take_if(|game| !game.has_begun());
        self.close();
        spec.timeout = self.timeout.unwrap_or(spec.timeout);
        let mut game = ScriptedGame::new(spec.relative_to(self.folder).start()?, self.seed);
        if let Some(unplayed) = unplayed {
            (game.side, game.start) = (unplayed.side, unplayed.start);
        }
        self.game = Some(game);
        Ok(())
    }

    /// With no `engine` line the opponent is Lucena.
    fn game(&mut self) -> Result<&mut ScriptedGame> {
        if self.game.is_none() {
            self.seat(PlayerSpec::parse("lucena")?)?;
        }
        self.game.as_mut().ok_or_else(|| Error::run("no engine is running"))
    }

    fn cleared_game(&mut self) -> Result<&mut ScriptedGame> {
        let game = self.game()?.clear();
        self.games.extend(game);
        self.game()
    }

    fn play_all(&mut self, texts: &[String]) -> Result<()> {
        let (game, as_one) = (self.game()?, texts.join(" "));
        if game.legal(&as_one)?.is_ok() {
            game.play(&as_one)
        } else {
            texts.iter().try_for_each(|text| game.play(text))
        }
    }

    fn spawn(&mut self, Spawn { program, arguments, gets_ctrl_d }: &Spawn) -> Result<()> {
        self.close();
        let mut command = locate::command(program, Some(self.folder))?;
        command.args(arguments);
        let name = program.rsplit(std::path::is_separator).next().unwrap_or(program);
        let wiring = if *gets_ctrl_d { Wiring::LineTerminal } else { Wiring::Terminal };
        self.spawned = Some(Session::spawn(name, command, wiring, self.timeout.unwrap_or(DEFAULT_TIMEOUT))?);
        Ok(())
    }

    fn session(&mut self) -> Result<&mut Session> {
        match (&mut self.spawned, &mut self.game) {
            (Some(session), _) => Ok(session),
            (_, Some(game)) => game.session(),
            _ => Err(Error::run("no program is running")),
        }
    }

    fn talk(&mut self, talk: &Talk) -> Result<()> {
        // The referee has read the engine's answer, which the script may want to see too.
        let rewind = !std::mem::replace(&mut self.reading, true) && self.game.is_some();
        let (timeout, captures) = (self.timeout.unwrap_or(DEFAULT_TIMEOUT), self.captures.clone());
        self.just_sent = matches!(talk, Talk::Send(_) | Talk::Type(_) | Talk::Press(_));
        let session = self.session()?;
        let mut expect = |pattern: Pattern, awaited: String| {
            if rewind {
                session.rewind();
            }
            let found =
                session.expect(&[&pattern], &mut Wait::at_most(timeout, &awaited).or_until_rejected());
            captures.borrow_mut().keep(&pattern, &found.map_err(Fault::from)?);
            Ok(())
        };
        match talk {
            Talk::Expect(text) => expect(compile(text)?, format!("`{}`", excerpt(text))),
            Talk::Line(text) => {
                expect(compile(text)?.within_one_line(), format!("a line with `{}`", excerpt(text)))
            }
            Talk::Send(text) => Ok(session.send(&captures.borrow().fill(text)).map_err(Fault::from)?),
            Talk::Type(bytes) => {
                Ok(session.send_bytes(&captures.borrow().fill_bytes(bytes)).map_err(Fault::from)?)
            }
            Talk::Press(key) if session.press(*key).map_err(Fault::from)? => Ok(()),
            Talk::Press(_) => Err(Error::run("this key cannot reach an engine; start it with `spawn`")),
            Talk::Exit(code) => {
                let mut wait = Wait::at_most(timeout, "").or_until_rejected();
                match session.expect_exit(&mut wait).map_err(Fault::from)? {
                    exit if exit.code() == *code => Ok(()),
                    exit => {
                        let (name, output) = (session.name(), session.last_output());
                        Err(Error::run(format!("awaited status {code}, but {name} {exit}{output}")))
                    }
                }
            }
        }
    }
}

fn compile(pattern: &str) -> Result<Pattern> {
    Pattern::new(pattern).map_err(Error::input)
}
