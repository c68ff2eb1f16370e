//! Running a script's statements, one after the other.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use lucena::note;
use lucena::pgn::PgnGame;
use lucena::support::{Error, Result, excerpt};

use super::game::ScriptedGame;
use super::syntax::{Interaction, Spawn, Statement};
use super::text::Captures;
use crate::expect::{Ending, Endings, ExpectBefore, IoMode, Pattern, Session, Wait};
use crate::players::{PlayerSpec, locate};

/// How long `expect` waits unless the script says otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Runner<'a> {
    name: &'a str,
    /// The script's folder, in which its programs run.
    folder: &'a Path,
    seed: Option<u64>,
    timeout: Option<Duration>,
    game: Option<ScriptedGame>,
    spawned: Option<Session>,
    expect_before: ExpectBefore,
    endings: Endings,
    /// Shared with the callbacks of `answer`.
    captures: Rc<RefCell<Captures>>,
    /// Whether the program has been sent a line and given no time to act on it.
    just_sent: bool,
    /// Whether `expect` has begun to read an engine's output since its last move.
    reading: bool,
    games: &'a mut Vec<PgnGame>,
}

impl<'a> Runner<'a> {
    pub fn new(name: &'a str, folder: &'a Path, seed: Option<u64>, games: &'a mut Vec<PgnGame>) -> Self {
        Self {
            name,
            folder,
            seed,
            timeout: None,
            game: None,
            spawned: None,
            expect_before: ExpectBefore::default(),
            endings: Endings::watch(),
            captures: Rc::default(),
            just_sent: false,
            reading: false,
            games,
        }
    }

    pub fn run(&mut self, statement: &Statement) -> Result<()> {
        let result = self.execute(statement);
        let result = self.unless_crashed(result, "before this line, ");
        self.unless_rejected(result)
    }

    /// Gives the program a moment to crash, or to print something that the script rejects.
    pub fn finish(&mut self) -> Result<()> {
        self.close();
        self.unless_rejected(self.unless_crashed(Ok(()), ""))
    }

    /// A status that a program chose is only worth a warning, since a script may be about its error messages.
    fn unless_crashed(&self, result: Result<()>, when: &str) -> Result<()> {
        let endings = self.endings.take();
        result?;
        for Ending { name, exit, last_output, was_told_to_quit } in endings {
            let code = exit.code();
            if exit.is_crash() {
                return Err(Error::run(format!(
                    "{when}{name} {exit}, and no `exit {code}` expects that{last_output}"
                )));
            }
            if code != 0 && !was_told_to_quit {
                note!("warning: {}: {name} {exit}, and no `exit` line checks that", self.name);
            }
        }
        Ok(())
    }

    /// Rejected output is reported in preference to any failure that followed from it.
    fn unless_rejected(&self, result: Result<()>) -> Result<()> {
        match (self.expect_before.take_violation(), result) {
            (Some(violation), Ok(()) | Err(Error::Run(_))) => Err(Error::Run(violation)),
            (_, result) => result,
        }
    }

    fn execute(&mut self, statement: &Statement) -> Result<()> {
        self.reading &= matches!(
            statement,
            Statement::Interaction(_)
                | Statement::Timeout(_)
                | Statement::Reject(_)
                | Statement::Answer { .. }
                | Statement::Plain
        );
        let captures = self.captures.clone();
        let fill = |text: &String| captures.borrow().fill(text);
        match statement {
            Statement::Engine(spec) => self.start_engine(PlayerSpec::clone(spec))?,
            Statement::Side(side) => self.cleared_game()?.side = *side,
            Statement::Fen(start) => self.cleared_game()?.start = (**start).clone(),
            Statement::Move(text) => self.game()?.play(&fill(text))?,
            Statement::Moves(texts) => self.play_all(texts)?,
            Statement::Try(text) => self.game()?.try_move(&fill(text))?,
            Statement::Reply(wanted) => self.game()?.check_reply(&Vec::from_iter(wanted.iter().map(fill)))?,
            Statement::Result(wanted) => self.game()?.check_result(wanted)?,
            Statement::Spawn(spawn) => self.spawn(spawn)?,
            Statement::Interaction(interaction) => self.run_interaction(interaction)?,
            Statement::Reject(pattern) => self.expect_before.reject(compile(pattern)?),
            Statement::Answer { prompt, text } => {
                let (prompt, text) = (compile(prompt)?, text.clone());
                self.expect_before.answer(prompt.clone(), move |found| {
                    captures.borrow_mut().keep(&prompt, found);
                    captures.borrow().fill(&text)
                });
            }
            Statement::Plain => self.expect_before.strip_escapes(),
            Statement::Timeout(timeout) => {
                self.timeout = Some(*timeout);
                self.spawned.iter_mut().for_each(|session| session.set_timeout(*timeout));
                self.game.iter_mut().for_each(|game| game.engine.set_timeout(*timeout));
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

    /// Records the game, and ends the program.
    fn close(&mut self) {
        // An engine is about to be told to quit, which must not cut short what it was just sent.
        if std::mem::take(&mut self.just_sent) && self.game.is_some() {
            let _ = self.session().map(Session::wait_briefly);
        }
        self.games.extend(self.game.take().and_then(|mut game| game.clear()));
        self.spawned = None;
    }

    fn start_engine(&mut self, mut spec: PlayerSpec) -> Result<()> {
        // A `side` or a `fen` that came first applies to this engine.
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
            self.start_engine(PlayerSpec::parse("lucena")?)?;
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
        let io_mode = if *gets_ctrl_d { IoMode::CanonicalPty } else { IoMode::Pty };
        self.spawned = Some(Session::spawn(name, command, io_mode, self.timeout.unwrap_or(DEFAULT_TIMEOUT))?);
        Ok(())
    }

    fn session(&mut self) -> Result<&mut Session> {
        match (&mut self.spawned, &mut self.game) {
            (Some(session), _) => Ok(session),
            (_, Some(game)) => game.session(),
            _ => Err(Error::run("no program is running")),
        }
    }

    fn run_interaction(&mut self, interaction: &Interaction) -> Result<()> {
        // The referee has read the engine's answer, which the script may want to see too.
        let rewind = !std::mem::replace(&mut self.reading, true) && self.game.is_some();
        let (timeout, captures) = (self.timeout.unwrap_or(DEFAULT_TIMEOUT), self.captures.clone());
        self.just_sent =
            matches!(interaction, Interaction::Send(_) | Interaction::Type(_) | Interaction::Press(_));
        let session = self.session()?;
        let mut expect = |pattern: Pattern, expected: String| {
            if rewind {
                session.rewind();
            }
            let found =
                session.expect(&[&pattern], &mut Wait::at_most(timeout, &expected).or_until_rejected());
            captures.borrow_mut().keep(&pattern, &found?);
            Ok(())
        };
        match interaction {
            Interaction::Expect(text) => expect(compile(text)?, format!("`{}`", excerpt(text))),
            Interaction::Line(text) => {
                expect(compile(text)?.within_one_line(), format!("a line with `{}`", excerpt(text)))
            }
            Interaction::Send(text) => Ok(session.send(&captures.borrow().fill(text))?),
            Interaction::Type(bytes) => Ok(session.send_bytes(&captures.borrow().fill_bytes(bytes))?),
            Interaction::Press(key) if session.press(*key)? => Ok(()),
            Interaction::Press(_) => {
                Err(Error::run("this key cannot reach an engine; start it with `spawn`"))
            }
            Interaction::Exit(code) => {
                let mut wait = Wait::at_most(timeout, "").or_until_rejected();
                match session.expect_exit(&mut wait)? {
                    exit if exit.code() == *code => Ok(()),
                    exit => {
                        let (name, output) = (session.name(), session.last_output());
                        Err(Error::run(format!("expected status {code}, but {name} {exit}{output}")))
                    }
                }
            }
        }
    }
}

fn compile(pattern: &str) -> Result<Pattern> {
    Pattern::new(pattern).map_err(Error::input)
}
