//! Answers a human's `hint`, `explain` and `book`: through the opponent if it can, or else through a separate Lucena.

use lucena::Game;
use lucena::support::Result;

use crate::players::{Kind, Player, PlayerSpec};

pub struct Adviser {
    spec: PlayerSpec,
    engine: Option<Box<dyn Player + Send>>,
}

impl Adviser {
    /// Over UCI, Lucena does not answer these commands, so a second process with the same files does. That one starts
    /// at once, to read the files as the opponent does. Any other adviser starts at the first question.
    pub fn new(opponent: &PlayerSpec) -> Result<Self> {
        let mut spec = PlayerSpec::parse("lucena")?;
        (spec.weights, spec.book) = (opponent.weights.clone(), opponent.book.clone());
        let has_files = spec.weights.is_some() || spec.book.is_some();
        let starts_now = opponent.kind == Kind::Lucena && opponent.speaks_uci() && has_files;
        Ok(Self { engine: if starts_now { Some(spec.start()?) } else { None }, spec })
    }

    pub fn ask(&mut self, game: &Game, question: &str, opponent: &mut dyn Player) -> Result<String> {
        if let Some(answer) = opponent.command(game, question)? {
            return Ok(answer);
        }
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => self.engine.insert(self.spec.start()?),
        };
        Ok(engine.command(game, question)?.unwrap_or_default())
    }

    pub fn reload(&mut self, game: &Game, opponent: &mut dyn Player) -> Result<String> {
        let Some(answer) = opponent.command(game, "reload")? else {
            return Ok("Nothing to reload: your opponent is not lucena.".into());
        };
        if let Some(engine) = &mut self.engine {
            engine.command(game, "reload")?;
        }
        Ok(answer)
    }
}
