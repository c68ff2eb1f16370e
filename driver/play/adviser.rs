//! Answers a human's questions, such as `hint`: through the opponent if it can, or else through a separate Lucena.

use lucena::Game;
use lucena::support::Result;

use crate::players::{Kind, Player, PlayerSpec};

/// The steps before the move itself: what to ask Lucena, and what the next step tells.
const EARLY_HINTS: [(&str, &str); 2] = [("hint idea", "names the piece"), ("hint piece", "gives the move")];

pub struct Adviser {
    faces_lucena: bool,
    spec: PlayerSpec,
    engine: Option<Box<dyn Player + Send>>,
}

impl Adviser {
    /// Over UCI, Lucena does not answer these commands, so a second process with the same files does. That one starts
    /// at once, to read the files as the opponent does. Any other adviser starts at the first question.
    pub fn new(opponent: &PlayerSpec) -> Result<Self> {
        let mut spec = PlayerSpec::parse("lucena")?;
        (spec.weights, spec.book) = (opponent.weights.clone(), opponent.book.clone());
        spec.ideas = opponent.ideas_file();
        let has_files = spec.data_files().next().is_some();
        let faces_lucena = opponent.kind == Kind::Lucena;
        let starts_now = faces_lucena && opponent.speaks_uci() && has_files;
        Ok(Self { faces_lucena, engine: if starts_now { Some(spec.start()?) } else { None }, spec })
    }

    pub fn ask(&mut self, game: &Game, question: &str, opponent: &mut dyn Player) -> Result<String> {
        if let Some(answer) = opponent.command(game, question)? {
            return Ok(answer);
        }
        self.ask_separate_lucena(game, question)
    }

    /// The next hint, after `given` in this position. Another program that has hints of its own knows no steps.
    pub fn hint(&mut self, game: &Game, given: usize, opponent: &mut dyn Player) -> Result<String> {
        let Some((question, next)) = EARLY_HINTS.get(given) else { return self.ask(game, "hint", opponent) };
        let answer = if self.faces_lucena {
            self.ask(game, question, opponent)?
        } else if let Some(own_hint) = opponent.command(game, "hint")? {
            return Ok(own_hint);
        } else {
            self.ask_separate_lucena(game, question)?
        };
        Ok(format!("{}\nAnother `hint` {next}.", answer.trim_end()))
    }

    fn ask_separate_lucena(&mut self, game: &Game, question: &str) -> Result<String> {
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
