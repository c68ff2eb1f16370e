//! A player that is another program: started from its spec, kept between games, restarted after a fault.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use lucena::support::{Error, Result, nearest};
use lucena::{Color, Game, Outcome, note};

use super::builtin::Builtin;
use super::prompt::PromptPlayer;
use super::spec::{Protocol, lucena_flag};
use super::uci::UciPlayer;
use super::xboard::XboardPlayer;
use super::{Action, Fault, Kind, Player, PlayerSpec, Seed, TimeControl, Turn, locate};
use crate::expect::{Exit, Failure, Session};

/// One protocol's way to hold a game with a program. It starts the program whenever none is running.
pub trait Conversation: Send {
    /// Refuses a game that the program could not be brought into, and says why.
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str>;

    fn new_game(&mut self, opening: &Game, color: Color, seed: u64) -> Result<(), Fault>;

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault>;

    fn game_over(&mut self, _outcome: Outcome) -> Result<(), Fault> {
        Ok(())
    }

    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault>;

    fn last_output(&self) -> Option<String>;

    fn set_timeout(&mut self, timeout: Duration);

    /// Ends the program, so that nothing it still has to say reaches a later game.
    fn hang_up(&mut self);
}

struct Program {
    spec: PlayerSpec,
    conversation: Box<dyn Conversation>,
    /// Whether the running program has been through a game, after which it may have left.
    used: bool,
}

impl PlayerSpec {
    /// Starts the player, and makes sure that its program answers.
    pub fn start(&self) -> Result<Box<dyn Player + Send>> {
        let conversation: Box<dyn Conversation> = match (&self.kind, self.protocol()) {
            (Kind::Human, _) => {
                return Err(Error::input("a human cannot play here; use `lucena-driver play`"));
            }
            (Kind::Random | Kind::Greedy, _) => return Ok(Box::new(Builtin::new(self))),
            (_, Protocol::Uci) => Box::new(UciPlayer::start(self)?),
            (_, Protocol::Xboard) => Box::new(XboardPlayer::start(self)?),
            (_, Protocol::Prompt) => Box::new(PromptPlayer::start(self)?),
        };
        Ok(Box::new(Program { spec: self.clone(), conversation, used: false }))
    }

    /// The files that decide how it plays: its program, and those that its settings name.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let Some(program) = self.program() else { return Ok(Vec::new()) };
        let folder = self.folder.as_deref();
        let profile = self.profile.clone().filter(|profile| super::prompt::shipped(profile).is_none());
        let values = self.options.iter().map(|(_, value)| value);
        let named = self.weights.iter().chain(&self.book).chain(&self.arguments).chain(values);
        let named = named.map(|name| folder.unwrap_or(Path::new("")).join(name)).chain(profile);
        Ok([locate::program_path(program, folder)?]
            .into_iter()
            .chain(named.filter(|path| path.is_file()))
            .collect())
    }

    fn program(&self) -> Option<&str> {
        match &self.kind {
            Kind::Lucena => Some("lucena"),
            Kind::Program(program) => Some(program),
            _ => None,
        }
    }

    /// The command that runs its program. Lucena's settings are flags, the same in both its protocols.
    pub(super) fn command(&self) -> Result<Command> {
        let program = self
            .program()
            .ok_or_else(|| Error::input(format!("{} is no engine; name lucena or cmd=PROGRAM", self.name)))?;
        let mut command = locate::command(program, self.folder.as_deref())?;
        if self.kind == Kind::Lucena {
            command.args(self.weights.iter().map(|weights| format!("--weights={weights}")));
            command.args(
                self.book
                    .iter()
                    .map(|book| if self.has_book() { format!("--book={book}") } else { "--no-book".into() }),
            );
            command.args(self.level.map(|level| format!("--level={level}")));
            command.args(
                self.options
                    .iter()
                    .filter_map(|(name, value)| Some(format!("{}={value}", lucena_flag(name)?))),
            );
        }
        command.args(&self.arguments);
        Ok(command)
    }

    pub(super) fn has_book(&self) -> bool {
        !self.book.as_ref().is_some_and(|book| book.eq_ignore_ascii_case("none"))
    }

    /// A failure to start. Lucena exits with 2 when it is given a bad file, and then so does the driver.
    pub(super) fn failed_start(&self, failure: Failure) -> Fault {
        match failure {
            Failure::Ended(message, Some(Exit::Status(2))) if self.kind == Kind::Lucena => {
                Error::Input(message).into()
            }
            failure => failure.into(),
        }
    }

    pub(super) fn warn_of_option(&self, name: &str, known: &[String]) {
        let advice =
            nearest(name, known.iter().map(String::as_str)).map(|it| format!("; did you mean `{it}`?"));
        self.warn(&format!("lists no option `{name}`{}", advice.unwrap_or_default()));
    }

    /// Warns once, however often the program is started.
    pub(super) fn warn(&self, what: &str) {
        static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let warning = format!("warning: {} {what}", self.name);
        if GIVEN.lock().is_ok_and(|mut given| given.insert(warning.clone())) {
            note!("{warning}");
        }
    }
}

impl Program {
    fn hang_up_on_fault<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        if result.is_err() {
            self.conversation.hang_up();
            self.used = false;
        }
        result
    }
}

impl Player for Program {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn control(&self) -> Option<TimeControl> {
        self.spec.limits.control
    }

    fn check_opening(&self, opening: &Game) -> Result<()> {
        let refuse =
            |cause| Error::input(format!("{} cannot be given this opening: {cause}", self.spec.name));
        self.conversation.check_opening(opening).map_err(refuse)
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.check_opening(opening)?;
        let seed = seed.for_player(self.spec.seed, color);
        let mut result = self.conversation.new_game(opening, color, seed);
        // Leaving when a game is over is no fault.
        if std::mem::replace(&mut self.used, true) && matches!(result, Err(Fault::Forfeit(..))) {
            self.conversation.hang_up();
            result = self.conversation.new_game(opening, color, seed);
        }
        self.hang_up_on_fault(result)
    }

    fn choose(&mut self, turn: &Turn, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        let result = self.conversation.choose(turn);
        self.hang_up_on_fault(result)
    }

    fn game_over(&mut self, outcome: Outcome) {
        let result = self.conversation.game_over(outcome);
        // The game is decided, and the next one starts the program again.
        let _ = self.hang_up_on_fault(result);
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>> {
        let result = self.conversation.command(game, command);
        Ok(self.hang_up_on_fault(result)?)
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session> {
        Ok(self.conversation.lend(game)?)
    }

    fn last_output(&self) -> String {
        self.conversation.last_output().unwrap_or_default()
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.conversation.set_timeout(timeout);
    }
}
