//! A human player, whose turn lasts until they move, take back, draw, resign or quit.

use std::cell::RefCell;

use lucena::support::{Error, Result};
use lucena::{Game, Termination};

use super::adviser::Adviser;
use super::coach::{Coach, Decision};
use super::command::HumanCommand;
use super::draw::claiming_move;
use super::presenter::Presenter;
use crate::expect::pauses;
use crate::players::{Action, Fault, MoveRequest, Player, PlayerSpec, TimeControl};

pub struct Human<'a> {
    pub spec: &'a PlayerSpec,
    pub presenter: &'a RefCell<Presenter>,
    pub adviser: Adviser,
    pub coach: Option<Coach>,
}

impl Player for Human<'_> {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn control(&self) -> Option<TimeControl> {
        self.spec.limits.control
    }

    fn choose(&mut self, request: &MoveRequest, opponent: &mut dyn Player) -> Result<Action, Fault> {
        let mut presenter = self.presenter.borrow_mut();
        // A turn is about one position, so the hints start again after a move or an undo.
        let mut hints_given = 0;
        // What was typed at the coach's question, in place of the move.
        let mut instead = None;
        loop {
            let command = instead.take().map_or_else(|| presenter.ask(), Ok)?;
            let is_late = request.clock().is_some_and(|clock| presenter.thinking_time() > clock.allowance());
            let answer = match command {
                HumanCommand::Move(mv) => {
                    let decision = match &mut self.coach {
                        Some(coach) if !is_late => {
                            pauses::during(|| coach.check(request.game, mv, &mut presenter.console))?
                        }
                        _ => Decision::Play,
                    };
                    let Decision::Instead(command) = decision else { return Ok(Action::Move(mv, None)) };
                    instead = Some(command);
                    continue;
                }
                HumanCommand::Draw => match claiming_move(request.game) {
                    Some(mv) => {
                        let claim = request.game.position().san(mv);
                        presenter.console.say(format_args!("The draw is claimed with {claim}."));
                        return Ok(Action::Move(mv, None));
                    }
                    None if presenter.offer_draw()? => return Ok(Action::AgreeDraw),
                    None => continue,
                },
                HumanCommand::Resign => return Ok(Action::Resign),
                HumanCommand::Quit => return Ok(Action::Quit),
                HumanCommand::Nothing if is_late => {
                    let message = format!("{} ran out of time", self.name());
                    return Err(Fault::Forfeit(Termination::Timeout, message));
                }
                HumanCommand::Nothing => continue,
                HumanCommand::Undo => match check_undo(request.game, opponent) {
                    Ok(()) => return Ok(Action::Undo),
                    Err(error) => Err(error),
                },
                HumanCommand::Hint => {
                    self.adviser.hint(request.game, hints_given, opponent).inspect(|_| hints_given += 1)
                }
                HumanCommand::Threat => self.adviser.ask(request.game, "threat", opponent),
                HumanCommand::Explain(words) => {
                    self.adviser.ask(request.game, format!("explain {words}").trim_end(), opponent)
                }
                HumanCommand::Book => self.adviser.ask(request.game, "book", opponent),
                HumanCommand::Reload => {
                    presenter.read_player_files();
                    self.adviser.reload(request.game, opponent)
                }
                HumanCommand::Save(path) => Ok(presenter.save(&path)),
            };
            match answer {
                Ok(text) => presenter.console.quote(&text),
                // A question that fails must not cost the game.
                Err(error @ (Error::Run(_) | Error::Input { .. })) => {
                    presenter.console.quote(&format!("Error: {error}"))
                }
                Err(other) => return Err(other.into()),
            }
        }
    }
}

fn check_undo(game: &Game, opponent: &dyn Player) -> Result<()> {
    let mut earlier = game.clone();
    if earlier.undo().and(earlier.undo()).is_none() {
        return Err(Error::input("there is no move of yours to take back"));
    }
    opponent.check_opening(&earlier)
}
