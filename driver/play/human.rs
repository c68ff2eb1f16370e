//! A person as a player: their turn lasts until they move, take back, resign or leave.

use std::cell::RefCell;

use lucena::Game;
use lucena::support::{Error, Result};

use super::Command;
use super::adviser::Adviser;
use super::desk::Desk;
use crate::players::{Action, Fault, Player, PlayerSpec, TimeControl, Turn};

pub struct Human<'a> {
    spec: &'a PlayerSpec,
    desk: &'a RefCell<Desk>,
    adviser: Adviser,
}

impl<'a> Human<'a> {
    pub fn new(spec: &'a PlayerSpec, opponent: &PlayerSpec, desk: &'a RefCell<Desk>) -> Result<Self> {
        Ok(Self { spec, desk, adviser: Adviser::beside(opponent)? })
    }
}

impl Player for Human<'_> {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn control(&self) -> Option<TimeControl> {
        self.spec.limits.control
    }

    fn choose(&mut self, turn: &Turn, opponent: &mut dyn Player) -> Result<Action, Fault> {
        let mut desk = self.desk.borrow_mut();
        loop {
            let answer = match desk.ask()? {
                Command::Move(mv) => return Ok(Action::Move(mv, None)),
                Command::Resign => return Ok(Action::Resign),
                Command::Quit => return Ok(Action::Quit),
                Command::Undo => match check_undo(turn.game, opponent) {
                    Ok(()) => return Ok(Action::Undo),
                    Err(refusal) => Err(refusal),
                },
                Command::Hint => self.adviser.ask(turn.game, "hint", opponent),
                Command::Explain(words) => {
                    self.adviser.ask(turn.game, format!("explain {words}").trim_end(), opponent)
                }
                Command::Book => self.adviser.ask(turn.game, "book", opponent),
                Command::Reload => {
                    desk.read_opening_names();
                    self.adviser.reload(turn.game, opponent)
                }
                Command::Save(path) => Ok(desk.save(&path)),
            };
            match answer {
                Ok(text) => desk.console.quote(&text),
                // A question that fails must not cost the game.
                Err(Error::Run(cause) | Error::Input(cause)) => {
                    desk.console.quote(&format!("Error: {cause}"))
                }
                Err(other) => return Err(other.into()),
            }
        }
    }
}

fn check_undo(game: &Game, opponent: &dyn Player) -> Result<()> {
    let mut earlier = game.clone();
    earlier
        .undo()
        .and(earlier.undo())
        .ok_or_else(|| Error::input("there is no move of yours to take back"))?;
    opponent.check_opening(&earlier)
}
