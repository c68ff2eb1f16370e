//! A program that was written for people, played through its prompts as a profile describes them.

mod lines;
mod mismatch;
mod notation;
mod own_move;
mod process;
mod profile;
mod reader;
mod template;

use std::path::Path;
use std::sync::Arc;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Termination};

use super::adapter::{Adapter, SentGame, is_startpos};
use super::player::{Action, Fault, MoveRequest};
use super::spec::{Kind, PlayerSpec};
use crate::expect::{Session, Wait};
use lines::PlaceholderValues;
use process::PromptProcess;
use profile::Profile;
pub use profile::shipped_files;
use template::Placeholder;

pub(super) struct PromptPlayer {
    spec: PlayerSpec,
    profile: Arc<Profile>,
    process: Option<PromptProcess>,
    sent: SentGame,
    /// Whether it has moved in this game, and so will answer the next move without a `go`.
    is_playing: bool,
    /// Whether `raw_session` was used, after which the program's state is unknown.
    used_raw: bool,
    color: Color,
    seed: u64,
}

impl PlayerSpec {
    /// Whether it can be given a game that has begun. Only a profile can lack a way to say one.
    pub fn takes_opening(&self, opening: &Game) -> Result<bool> {
        let profile = self.profile.as_deref().map(Profile::load).transpose()?;
        Ok(profile.is_none_or(|profile| profile.check_opening(opening).is_ok()))
    }
}

impl PromptPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let profile = Arc::new(Profile::load(spec.profile.as_deref().unwrap_or(Path::new("lucena")))?);
        let uses_time = profile.uses(Placeholder::Seconds) || profile.uses(Placeholder::Ms);
        let settings = [
            ("depth=", spec.limits.depth.is_some() && !profile.uses(Placeholder::Depth)),
            ("nodes=", spec.limits.nodes.is_some() && !profile.uses(Placeholder::Nodes)),
            ("st=", spec.limits.movetime.is_some() && !uses_time),
            ("tc=", spec.limits.control.is_some() && !profile.uses(Placeholder::ClockMs)),
            ("option.", !spec.options.is_empty() && spec.kind != Kind::Lucena),
        ];
        for (setting, _) in settings.iter().filter(|(_, is_ignored)| *is_ignored) {
            spec.warn(&format!("ignores `{setting}`: its profile has no placeholder for it"));
        }
        let mut player = Self {
            spec: spec.clone(),
            profile,
            process: None,
            sent: SentGame::default(),
            is_playing: false,
            used_raw: false,
            color: Color::Black,
            seed: 0,
        };
        // As Black it has nothing to do but prompt, which shows that it runs.
        let mut process = PromptProcess::launch(spec, &player.profile, &player.values(&Game::default(), 0))?;
        process
            .text_before_prompt(Wait::at_most(spec.timeout, "its prompt"))
            .map_err(|failure| spec.failed_start(failure))?;
        player.process = Some(process);
        Ok(player)
    }

    fn values<'a>(&self, game: &'a Game, first: usize) -> PlaceholderValues<'a> {
        let (position, limits) = (game.position(), self.spec.limits.or_one_second());
        PlaceholderValues { game, position, first, color: self.color, seed: self.seed, limits, clock: None }
    }

    fn process(&mut self) -> Result<&mut PromptProcess> {
        self.process.as_mut().ok_or_else(|| Error::run(format!("{} is not running", self.spec.name)))
    }

    /// Starts a game in the program, restarting it if necessary. Returns the ply from which moves must still be sent.
    fn set_up(&mut self, game: &Game) -> Result<usize, Fault> {
        let profile = self.profile.clone();
        profile.check_opening(game).map_err(|cause| {
            Error::run(format!("{} cannot be given the position: {cause}", self.spec.name))
        })?;
        let first = if profile.can_replay(game) { 0 } else { game.moves().len() };
        let values = PlaceholderValues { position: &game.positions()[first], ..self.values(game, first) };
        if std::mem::take(&mut self.used_raw) || !profile.is_reusable() {
            self.process = None;
        }
        if self.process.is_none() {
            self.process = Some(PromptProcess::launch(&self.spec, &profile, &values)?);
        }
        let lines = &profile.lines;
        let by_new = lines.position.is_empty() || (is_startpos(values.position) && !lines.new.is_empty());
        self.process()?.send_all(if by_new { &lines.new } else { &lines.position }, &values)?;
        self.process()?.send_all(&lines.settings, &values)?;
        self.is_playing = false;
        Ok(first)
    }

    /// Brings the program to the game's position, without asking it to move.
    fn catch_up(&mut self, game: &Game) -> Result<(), Fault> {
        let profile = self.profile.clone();
        let can_go_on = |&plies: &usize| {
            let takes_moves = !profile.lines.force.is_empty() || !profile.lines.turn.is_empty();
            plies == game.moves().len() || (takes_moves && profile.can_tell(&game.moves()[plies..]))
        };
        let first = match self.sent.plies_sent(game).filter(can_go_on) {
            Some(plies) => plies,
            None => self.set_up(game)?,
        };
        if first < game.moves().len() {
            let values = self.values(game, first);
            self.process()?.send_all(&profile.lines.force, &values)?;
            self.is_playing = false;
        }
        self.sent.set(game);
        Ok(())
    }

    /// Waits for the prompt, unless it is to move and its profile has no `go`: then it moves without prompting.
    fn await_prompt_unless_moving(&mut self, game: &Game) -> Result<(), Fault> {
        let lines = &self.profile.lines;
        let moves_unasked =
            lines.go.is_empty() && lines.turn.is_empty() && game.position().side_to_move() == self.color;
        if moves_unasked { Ok(()) } else { self.process()?.await_prompt() }
    }
}

impl Adapter for PromptPlayer {
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        self.profile.check_opening(opening)
    }

    fn new_game(&mut self, opening: &Game, color: Color, seed: u64) -> Result<(), Fault> {
        (self.color, self.seed, self.sent) = (color, seed, SentGame::default());
        self.catch_up(opening)?;
        self.await_prompt_unless_moving(opening)
    }

    fn choose(&mut self, request: &MoveRequest) -> Result<Action, Fault> {
        let (game, profile) = (request.game, self.profile.clone());
        let (lines, plies) = (&profile.lines, game.moves().len());
        let wait = request.wait(&self.spec.limits.or_one_second(), self.spec.timeout);
        self.color = game.position().side_to_move();
        let can_tell_last = profile.can_tell(&game.moves()[plies.saturating_sub(1)..]);
        if !can_tell_last && !profile.takes_any_position() {
            let (name, mv) = (&self.spec.name, game.moves()[plies - 1]);
            let message =
                format!("{name} cannot be told of {mv}: its profile sends no {{promotion}}, and no {{fen}}");
            return Err(Fault::Forfeit(Termination::IllegalMove, message));
        }
        let lacks_one_move =
            can_tell_last && self.sent.plies_sent(game).is_some_and(|sent| sent + 1 == plies);
        let (templates, first) =
            if lines.turn.is_empty() && lacks_one_move && (self.is_playing || lines.force.is_empty()) {
                (&lines.opponents_move, plies - 1)
            } else {
                self.catch_up(game)?;
                (if lines.turn.is_empty() { &lines.go } else { &lines.turn }, 0)
            };
        let values = PlaceholderValues { clock: request.clock(), ..self.values(game, first) };
        let process = self.process()?;
        process.send_all(templates, &values)?;
        let action = process.await_move(game.position(), wait)?;
        self.sent.set(game);
        if let Action::Move(mv, _) = action {
            self.sent.push(mv);
            self.is_playing = true;
        }
        Ok(action)
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>, Fault> {
        let word = command.split(' ').next();
        if !self.profile.commands.iter().any(|name| name == command || word == Some(name)) {
            return Ok(None);
        }
        self.catch_up(game)?;
        let wait = Wait::until_silent(
            self.spec.limits.movetime.unwrap_or_default(),
            self.spec.timeout,
            "its prompt",
        );
        let process = self.process()?;
        process.send(command.into())?;
        process.session.pause_warnings(true);
        let answer = process.text_before_prompt(wait)?;
        process.session.pause_warnings(false);
        Ok(Some(answer))
    }

    fn raw_session(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        if !self.used_raw {
            self.catch_up(game)?;
            self.await_prompt_unless_moving(game)?;
            (self.used_raw, self.sent) = (true, SentGame::default());
        }
        Ok(&mut self.process()?.session)
    }

    fn last_output(&self) -> Option<String> {
        self.process.as_ref().map(|process| process.session.last_output())
    }

    fn spec_mut(&mut self) -> &mut PlayerSpec {
        &mut self.spec
    }

    fn terminate(&mut self) {
        (self.process, self.sent, self.used_raw) = (None, SentGame::default(), false);
    }
}
