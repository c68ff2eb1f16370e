//! A UCI engine as a player.

use std::time::Duration;

use lucena::support::Result;
use lucena::{Color, Game};

use super::info::Reply;
use super::{CHESS960, Uci};
use crate::expect::Session;
use crate::players::program::Conversation;
use crate::players::{Action, Fault, Kind, PlayerSpec, Thought, Turn, read_move};

pub struct UciPlayer {
    spec: PlayerSpec,
    engine: Option<Uci>,
    plays_chess960: bool,
    /// Whether someone else has typed to it, so that answers to them may be waiting.
    lent: bool,
}

impl UciPlayer {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        let engine = Uci::open(spec, true)?;
        Ok(Self {
            spec: spec.clone(),
            plays_chess960: engine.has_option(CHESS960),
            engine: Some(engine),
            lent: false,
        })
    }

    fn engine(&mut self) -> Result<&mut Uci, Fault> {
        match &mut self.engine {
            Some(engine) => Ok(engine),
            stopped => Ok(stopped.insert(Uci::open(&self.spec, true)?)),
        }
    }
}

impl Conversation for UciPlayer {
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str> {
        if opening.start().is_chess960() && !self.plays_chess960 {
            Err("it does not play Chess960")
        } else {
            Ok(())
        }
    }

    fn new_game(&mut self, opening: &Game, _color: Color, seed: u64) -> Result<(), Fault> {
        let is_lucena = self.spec.kind == Kind::Lucena;
        let engine = self.engine()?;
        engine.choose_variant(opening)?;
        if is_lucena {
            engine.ask(&format!("ucinewgame\nsetoption name Seed value {seed}")).map(drop)
        } else {
            engine.new_game()
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault> {
        if std::mem::take(&mut self.lent) {
            self.engine()?.ask("stop")?;
        }
        let limits = self.spec.limits.or_a_second();
        let mut wait = turn.wait(&limits, self.spec.timeout);
        let engine = self.engine()?;
        engine.go(turn.game, &limits, &clocks(turn))?;
        let mut thought = Thought::default();
        loop {
            let line = engine.session.line(&mut wait)?;
            match Reply::parse(&line) {
                Reply::Info(info) if info.rank == 1 => {
                    thought = Thought { score: Some(info.score), depth: info.depth.or(thought.depth) };
                }
                Reply::BestMove(text) => {
                    let mv = read_move(engine.session.name(), turn.game.position(), text, &line)?;
                    return Ok(Action::Move(mv, Some(thought)));
                }
                _ => {}
            }
        }
    }

    fn command(&mut self, game: &Game, command: &str) -> Result<Option<String>, Fault> {
        if self.spec.kind != Kind::Lucena || command != "reload" {
            return Ok(None);
        }
        let engine = self.engine()?;
        engine.set_position(game)?;
        let lines = engine.ask(command)?;
        Ok(Some(
            lines.iter().map(|line| line.trim_start_matches("info string ")).collect::<Vec<_>>().join("\n"),
        ))
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault> {
        if !std::mem::replace(&mut self.lent, true) {
            let engine = self.engine()?;
            engine.follow(game)?;
            engine.session.send_aside(&engine.position)?;
        }
        Ok(&mut self.engine()?.session)
    }

    fn last_output(&self) -> Option<String> {
        self.engine.as_ref().map(|engine| engine.session.last_output())
    }

    fn set_timeout(&mut self, timeout: Duration) {
        self.spec.timeout = timeout;
    }

    fn hang_up(&mut self) {
        self.engine = None;
    }
}

/// The clocks as words of `go`. An opponent without a clock is given the mover's.
fn clocks(turn: &Turn) -> String {
    let Some(own) = turn.clock() else { return String::new() };
    let [white, black] = turn.clocks.map(|clock| clock.unwrap_or(own));
    // To some engines, no time means no limit.
    let mut words =
        format!(" wtime {} btime {}", white.left.as_millis().max(1), black.left.as_millis().max(1));
    if !(white.increment.is_zero() && black.increment.is_zero()) {
        words += &format!(" winc {} binc {}", white.increment.as_millis(), black.increment.as_millis());
    }
    words.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
    words
}
