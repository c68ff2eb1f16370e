//! A program that was written for people, played through its prompts as a profile describes them.

mod profile;
mod reader;
mod template;
mod terminal;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Color, Game};

use super::conversation::{Conversation, Known, is_usual_start};
use super::player::{Action, Fault, Turn};
use super::spec::{Kind, PlayerSpec};
use crate::expect::{Session, Wait};
use profile::Profile;
pub use profile::shipped_files;
use template::Field;
use terminal::{Terminal, Values};

pub(super) struct PromptPlayer {
    spec: PlayerSpec,
    profile: Arc<Profile>,
    terminal: Option<Terminal>,
    known: Known,
    /// Whether it has moved in this game, and so will answer the next move by itself.
    engaged: bool,
    /// Whether someone else has typed to it, after which its state is unknown.
    lent: bool,
    color: Color,
    seed: u64,
}

impl PromptPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let profile = Arc::new(Profile::load(spec.profile.as_deref().unwrap_or(Path::new("lucena")))?);
        let unheard = [
            ("depth=", spec.limits.depth.is_some() && !profile.uses(Field::Depth)),
            ("nodes=", spec.limits.nodes.is_some() && !profile.uses(Field::Nodes)),
            (
                "st=",
                spec.limits.movetime.is_some()
                    && !profile.uses(Field::Seconds)
                    && !profile.uses(Field::Milliseconds),
            ),
            ("tc=", spec.limits.control.is_some() && !profile.uses(Field::Clock)),
            ("option.", !spec.options.is_empty() && spec.kind != Kind::Lucena),
        ];
        for (setting, _) in unheard.iter().filter(|(_, unheard)| *unheard) {
            spec.warn(&format!("is not told of `{setting}`: its profile has no place for it"));
        }
        let mut player = Self {
            spec: spec.clone(),
            profile,
            terminal: None,
            known: Known::default(),
            engaged: false,
            lent: false,
            color: Color::Black,
            seed: 0,
        };
        // As Black it has nothing to do but prompt, which shows that it runs.
        let mut terminal = Terminal::launch(spec, &player.profile, &player.values(&Game::default(), 0))?;
        terminal
            .text_before_prompt(Wait::at_most(spec.timeout, "its prompt"))
            .map_err(|failure| spec.failed_start(failure))?;
        player.terminal = Some(terminal);
        Ok(player)
    }

    fn values<'a>(&self, game: &'a Game, first: usize) -> Values<'a> {
        let limits = self.spec.limits.or_a_second();
        Values {
            game,
            position: game.position(),
            first,
            color: self.color,
            seed: self.seed,
            limits,
            clock: None,
        }
    }

    fn terminal(&mut self) -> Result<&mut Terminal> {
        self.terminal.as_mut().ok_or_else(|| Error::run(format!("{} is not running", self.spec.name)))
    }

    /// Starts a game in the program, in a fresh process where it must be. Gives the plies that it then has.
    fn set_up(&mut self, game: &Game) -> Result<usize, Fault> {
        let profile = self.profile.clone();
        profile.check_opening(game).map_err(|cause| {
            Error::run(format!("{} cannot be given the position: {cause}", self.spec.name))
        })?;
        let first = if profile.can_replay(game) { 0 } else { game.moves().len() };
        let values = Values { position: &game.positions()[first], ..self.values(game, first) };
        if std::mem::take(&mut self.lent) || !profile.is_reusable() {
            self.terminal = None;
        }
        if self.terminal.is_none() {
            self.terminal = Some(Terminal::launch(&self.spec, &profile, &values)?);
        }
        let lines = &profile.lines;
        let by_new = lines.position.is_empty() || (is_usual_start(values.position) && !lines.new.is_empty());
        self.terminal()?.send_all(if by_new { &lines.new } else { &lines.position }, &values)?;
        self.terminal()?.send_all(&lines.settings, &values)?;
        self.engaged = false;
        Ok(first)
    }

    /// Brings the program to the game's position, with no move of its own asked for.
    fn catch_up(&mut self, game: &Game) -> Result<(), Fault> {
        let profile = self.profile.clone();
        let can_go_on = |&plies: &usize| {
            plies == game.moves().len() || !profile.lines.force.is_empty() || !profile.lines.turn.is_empty()
        };
        let first = match self.known.plies_of(game).filter(can_go_on) {
            Some(plies) => plies,
            None => self.set_up(game)?,
        };
        if first < game.moves().len() {
            let values = self.values(game, first);
            self.terminal()?.send_all(&profile.lines.force, &values)?;
            self.engaged = false;
        }
        self.known.set(game);
        Ok(())
    }

    /// Waits for the prompt, unless a move comes first: with no `go`, it moves as soon as it may.
    fn settle(&mut self, game: &Game) -> Result<(), Fault> {
        let lines = &self.profile.lines;
        let moves_unasked =
            lines.go.is_empty() && lines.turn.is_empty() && game.position().side_to_move() == self.color;
        if moves_unasked { Ok(()) } else { self.terminal()?.await_prompt() }
    }
}

impl Conversation for PromptPlayer {
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        self.profile.check_opening(opening)
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: u64) -> Result<(), Fault> {
        (self.color, self.seed, self.known) = (color, seed, Known::default());
        self.catch_up(opening)?;
        self.settle(opening)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault> {
        let (game, profile) = (turn.game, self.profile.clone());
        let (lines, plies) = (&profile.lines, game.moves().len());
        let wait = turn.wait(&self.spec.limits.or_a_second(), self.spec.timeout);
        self.color = game.position().side_to_move();
        let lacks_one_move = self.known.plies_of(game).is_some_and(|known| known + 1 == plies);
        let (request, first) =
            if lines.turn.is_empty() && lacks_one_move && (self.engaged || lines.force.is_empty()) {
                (&lines.opponents_move, plies - 1)
            } else {
                self.catch_up(game)?;
                (if lines.turn.is_empty() { &lines.go } else { &lines.turn }, 0)
            };
        let values = Values { clock: turn.clock(), ..self.values(game, first) };
        let terminal = self.terminal()?;
        terminal.send_all(request, &values)?;
        let action = terminal.await_move(game.position(), wait)?;
        self.known.set(game);
        if let Action::Move(mv, _) = action {
            self.known.push(mv);
            self.engaged = true;
        }
        Ok(action)
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>, Fault> {
        if !self
            .profile
            .commands
            .iter()
            .any(|known| known == command || command.split(' ').next() == Some(known))
        {
            return Ok(None);
        }
        self.catch_up(game)?;
        let wait =
            Wait::while_alive(self.spec.limits.movetime.unwrap_or_default(), self.spec.timeout, "its prompt");
        let terminal = self.terminal()?;
        terminal.send(command.into())?;
        Ok(Some(terminal.text_before_prompt(wait)?))
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        if !self.lent {
            self.catch_up(game)?;
            self.settle(game)?;
            (self.lent, self.known) = (true, Known::default());
        }
        Ok(&mut self.terminal()?.session)
    }

    fn last_output(&self) -> Option<String> {
        self.terminal.as_ref().map(|terminal| terminal.session.last_output())
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.spec.timeout = timeout;
    }

    fn hang_up(&mut self) {
        (self.terminal, self.known, self.lent) = (None, Known::default(), false);
    }
}
