//! Lucena as the page's analyst, with the page's weights and book.

use lucena::Game;
use serde_json::Value;

use super::answer::{Answer, Refusal};
use super::book::Book;
use super::pool::{Role, Tab};
use super::upload::{self, Scratch};
use super::weights::Weights;
use crate::analysis::Analyst;
use crate::players::PlayerSpec;
use crate::players::uci::first_error;

/// An engine, and the weights and book that it has been given.
pub struct Lucena {
    pub analyst: Analyst,
    weights: Option<Weights>,
    book: Book,
}

impl Lucena {
    pub fn start() -> Result<Self, Refusal> {
        let analyst = Analyst::start(&PlayerSpec::parse("lucena proto=uci")?)?;
        Ok(Self { analyst, weights: None, book: Book::default() })
    }

    fn load(&mut self, option: &str, text: &str) -> Result<(), Refusal> {
        let file = Scratch::holding(text)?;
        let lines = self.analyst.uci.ask(&format!("setoption name {option} value {}", file.path()))?;
        match first_error(&lines) {
            Some(cause) => Err(Refusal::input(cause.replace(&file.path(), upload::NAME))),
            None => Ok(()),
        }
    }

    pub fn use_weights(&mut self, weights: &Weights) -> Result<(), Refusal> {
        if self.weights.as_ref() != Some(weights) {
            self.load("WeightsFile", &weights.to_toml()?)?;
            self.weights = Some(weights.clone());
        }
        Ok(())
    }

    pub fn use_book(&mut self, book: Book) -> Result<(), Refusal> {
        if self.book != book {
            self.load("BookFile", &book.to_text())?;
            self.book = book;
        }
        Ok(())
    }

    /// The answer to one of its own commands about a game's last position.
    pub fn ask(&mut self, game: &Game, command: &str) -> Result<Value, Refusal> {
        self.analyst.uci.set_position(game)?;
        Ok(self.analyst.json(command)?)
    }
}

/// Has the tab's engine for a role do some short work.
pub fn errand(tab: Tab, role: Role, weights: &Weights, work: impl FnOnce(&mut Lucena) -> Answer) -> Answer {
    tab.lend(role, |kept: &mut Option<Lucena>| {
        let lucena = match kept {
            Some(lucena) => lucena,
            None => kept.insert(Lucena::start()?),
        };
        lucena.use_weights(weights)?;
        work(lucena)
    })
}
