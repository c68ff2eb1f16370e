//! A person as a player: their turn lasts until they move, take back, resign or leave.

use std::cell::RefCell;

use lucena::support::{Error, Result};
use lucena::{Game, Termination};

use super::adviser::Adviser;
use super::command::Command;
use super::presenter::Presenter;
use crate::players::{Action, Fault, Player, PlayerSpec, TimeControl, Turn};

pub struct Human<'a> {
    spec: &'a PlayerSpec,
    presenter: &'a RefCell<Presenter>,
    adviser: Adviser,
}

impl<'a> Human<'a> {
    pub fn new(
        spec: &'a PlayerSpec,
        opponent: &PlayerSpec,
        presenter: &'a RefCell<Presenter>,
    ) -> Result<Self> {
        Ok(Self { spec, presenter, adviser: Adviser::beside(opponent)? })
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
        let mut presenter = self.presenter.borrow_mut();
        loop {
            let answer = match presenter.ask()? {
                Command::Move(mv) => return Ok(Action::Move(mv, None)),
                Command::Resign => return Ok(Action::Resign),
                Command::Quit => return Ok(Action::Quit),
                Command::Nothing
                    if turn.clock().is_some_and(|clock| presenter.thinking_time() > clock.allowance()) =>
                {
                    return Err(Fault::Forfeit(
                        Termination::Timeout,
                        format!("{} ran out of time", self.name()),
                    ));
                }
                Command::Nothing => continue,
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
                    presenter.read_opening_names();
                    self.adviser.reload(turn.game, opponent)
                }
                Command::Save(path) => Ok(presenter.save(&path)),
            };
            match answer {
                Ok(text) => presenter.console.quote(&text),
                // A question that fails must not cost the game.
                Err(Error::Run(cause) | Error::Input(cause)) => {
                    presenter.console.quote(&format!("Error: {cause}"))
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
