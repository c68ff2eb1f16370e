//! A player that is another program: started from its spec, kept between games, restarted after a fault.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Outcome};

use super::adapter::Adapter;
use super::book::PlayerBook;
use super::builtin::Builtin;
use super::limits::TimeControl;
use super::player::{Action, Diagnostics, Fault, Identity, MoveRequest, Player, Seed};
use super::prompt::PromptPlayer;
use super::spec::{Kind, PlayerSpec, Protocol};
use super::uci::UciPlayer;
use super::warning::Warning;
use super::xboard::XboardPlayer;
use crate::expect::Session;

struct ProgramPlayer {
    spec: PlayerSpec,
    adapter: Box<dyn Adapter>,
    book: Option<PlayerBook>,
    /// Whether the process has been given a game, after which it may have exited.
    has_played: bool,
}

impl PlayerSpec {
    /// Starts the player, and makes sure that its program answers.
    pub fn start(&self) -> Result<Box<dyn Player + Send>> {
        match self.kind {
            Kind::Human => Err(Error::input("a human cannot play here; use `lucena-driver play`")),
            Kind::Random | Kind::Greedy | Kind::Exact | Kind::Heuristic => Ok(Box::new(Builtin::new(self))),
            Kind::Lucena | Kind::Program(_) => ProgramPlayer::boxed(self, self.start_adapter()?),
        }
    }

    /// Starts the player. From then on, neither it nor this spec starts again with files that have changed.
    pub fn start_frozen(&mut self) -> Result<Box<dyn Player + Send>> {
        if !matches!(self.kind, Kind::Lucena | Kind::Program(_)) {
            return self.start();
        }
        let mut adapter = self.freeze(Self::start_adapter)?;
        adapter.spec_mut().frozen.clone_from(&self.frozen);
        ProgramPlayer::boxed(self, adapter)
    }

    fn start_adapter(&self) -> Result<Box<dyn Adapter>> {
        Ok(match self.protocol() {
            Protocol::Uci => Box::new(UciPlayer::start(self)?),
            Protocol::Xboard => Box::new(XboardPlayer::start(self)?),
            Protocol::Prompt => {
                for key in self.keys_unsupported_by_prompts() {
                    self.warn(&format!("ignores `{key}=`: a profile cannot pass it on"));
                }
                Box::new(PromptPlayer::start(self)?)
            }
        })
    }
}

impl ProgramPlayer {
    fn boxed(spec: &PlayerSpec, adapter: Box<dyn Adapter>) -> Result<Box<dyn Player + Send>> {
        let book = PlayerBook::open(spec, &*adapter)?;
        Ok(Box::new(Self { spec: spec.clone(), adapter, book, has_played: false }))
    }

    fn terminate_on_fault<T>(&mut self, result: Result<T, Fault>) -> Result<T, Fault> {
        if result.is_err() {
            self.adapter.terminate();
            self.has_played = false;
        }
        result
    }
}

impl Player for ProgramPlayer {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn identity(&self) -> Identity {
        self.adapter.identity()
    }

    fn control(&self) -> Option<TimeControl> {
        self.spec.limits.control
    }

    fn movetime(&self) -> Option<(Duration, Duration)> {
        Some((self.spec.limits.movetime?, self.spec.margin))
    }

    fn check_opening(&self, opening: &Game) -> Result<()> {
        let error = |cause| Error::input(format!("{} cannot be given this opening: {cause}", self.spec.name));
        self.adapter.check_opening(opening).map_err(error)
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.check_opening(opening)?;
        if self.spec.restarts && std::mem::take(&mut self.has_played) {
            self.adapter.terminate();
        }
        self.book.iter_mut().for_each(|book| book.new_game(seed));
        let seed = seed.for_player(self.spec.seed, color);
        let mut result = self.adapter.new_game(opening, color, seed);
        // A program may exit between games: restart it.
        if std::mem::replace(&mut self.has_played, true) && matches!(result, Err(Fault::Forfeit(..))) {
            self.adapter.terminate();
            result = self.adapter.new_game(opening, color, seed);
        }
        self.terminate_on_fault(result)
    }

    fn choose(&mut self, request: &MoveRequest, _opponent: &mut dyn Player) -> Result<Action, Fault> {
        if let Some(mv) = self.book.as_ref().and_then(|book| book.move_for(request.game)) {
            return Ok(Action::BookMove(mv));
        }
        let result = self.adapter.choose(request);
        self.terminate_on_fault(result)
    }

    fn take_diagnostics(&mut self) -> Diagnostics {
        self.adapter.take_diagnostics()
    }

    fn option_warnings(&self) -> Vec<Warning> {
        self.adapter.option_warnings()
    }

    fn ponder(&mut self, request: &MoveRequest) {
        self.adapter.ponder(request);
    }

    fn game_over(&mut self, outcome: Outcome) {
        let result = self.adapter.game_over(outcome);
        // The game is decided, and the next one starts the program again.
        let _ = self.terminate_on_fault(result);
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>> {
        let result = self.adapter.command(game, command);
        Ok(self.terminate_on_fault(result)?)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let result = self.adapter.set_option(name, value);
        Ok(self.terminate_on_fault(result)?)
    }

    fn raw_session(&mut self, game: &Game) -> Result<&mut Session> {
        Ok(self.adapter.raw_session(game)?)
    }

    fn last_output(&self) -> String {
        self.adapter.last_output().unwrap_or_default()
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.adapter.spec_mut().timeout = timeout;
    }
}
