//! A player that is another program: started from its spec, kept between games, restarted after a fault.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Outcome};

use super::builtin::Builtin;
use super::conversation::Conversation;
use super::endgame::Strategy;
use super::limits::TimeControl;
use super::player::{Action, Asides, Fault, Identity, Player, Seed, Turn};
use super::prompt::PromptPlayer;
use super::spec::{Kind, PlayerSpec, Protocol};
use super::uci::UciPlayer;
use super::warning::Warning;
use super::xboard::XboardPlayer;
use crate::expect::Session;

struct Program {
    spec: PlayerSpec,
    conversation: Box<dyn Conversation>,
    /// Whether the running program has been through a game, after which it may have left.
    used: bool,
}

impl PlayerSpec {
    /// Starts the player, and makes sure that its program answers.
    pub fn start(&self) -> Result<Box<dyn Player + Send>> {
        match self.kind {
            Kind::Human => Err(Error::input("a human cannot play here; use `lucena-driver play`")),
            Kind::Random | Kind::Greedy => Ok(Box::new(Builtin::new(self))),
            Kind::Exact | Kind::Heuristic => Ok(Box::new(Strategy::new(self))),
            Kind::Lucena | Kind::Program(_) => {
                let conversation = self.freezing(|| self.open_conversation())?;
                Ok(Box::new(Program { spec: self.clone(), conversation, used: false }))
            }
        }
    }

    fn open_conversation(&self) -> Result<Box<dyn Conversation>> {
        Ok(match self.protocol() {
            Protocol::Uci => Box::new(UciPlayer::start(self)?),
            Protocol::Xboard => Box::new(XboardPlayer::start(self)?),
            Protocol::Prompt => {
                for key in self.keys_unknown_to_prompts() {
                    self.warn(&format!("is not told of `{key}=`: a profile has no place for it"));
                }
                Box::new(PromptPlayer::start(self)?)
            }
        })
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

    fn identity(&self) -> Identity {
        self.conversation.identity()
    }

    fn control(&self) -> Option<TimeControl> {
        self.spec.limits.control
    }

    fn movetime(&self) -> Option<(Duration, Duration)> {
        Some((self.spec.limits.movetime?, self.spec.margin))
    }

    fn check_opening(&self, opening: &Game) -> Result<()> {
        let refuse =
            |cause| Error::input(format!("{} cannot be given this opening: {cause}", self.spec.name));
        self.conversation.check_opening(opening).map_err(refuse)
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: Seed) -> Result<(), Fault> {
        self.check_opening(opening)?;
        if self.spec.restarts && std::mem::take(&mut self.used) {
            self.conversation.hang_up();
        }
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

    fn take_asides(&mut self) -> Asides {
        self.conversation.take_asides()
    }

    fn option_warnings(&self) -> Vec<Warning> {
        self.spec.option_warnings()
    }

    fn ponder(&mut self, turn: &Turn) {
        self.conversation.ponder(turn);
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

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let result = self.conversation.set_option(name, value);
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
