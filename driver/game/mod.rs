//! The referee: the one game loop, which keeps the clocks and judges every move and fault itself.

mod record;

use std::time::{Duration, Instant};

use lucena::support::Result;
use lucena::{Color, Game, Outcome, Termination};

use crate::expect::signals;
use crate::players::{Action, Clock, Fault, Player, PlayerSpec, Seed, Turn};
pub use record::Record;

/// Whoever follows a game: a front end, or a match with rules of its own. `()` does nothing.
pub trait Observer {
    /// Called at the start, and after each move or undo. After the last move the record has its outcome.
    fn position(&mut self, _record: &Record) -> Result<()> {
        Ok(())
    }

    /// Called after each move that leaves the game open. An outcome ends it.
    fn adjudicate(&mut self, _record: &Record) -> Option<Outcome> {
        None
    }
}

impl Observer for () {}

pub struct Referee {
    /// The game so far, whatever has happened.
    pub record: Record,
    max_moves: Option<u32>,
}

impl Referee {
    /// `max_moves` counts each side's moves, those of the opening too.
    pub fn new(opening: Game, max_moves: Option<u32>) -> Self {
        let outcome = opening.outcome_within(max_moves);
        Self { record: Record { outcome, ..Record::new(opening) }, max_moves }
    }

    /// Plays White against Black until the game ends or one of them quits. A player's fault is an outcome;
    /// only Ctrl-C, the observer or an abort gives an error.
    pub fn play(
        &mut self,
        players: [&mut dyn Player; 2],
        seed: Seed,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let [white, black] = players;
        self.seat([&mut *white, &mut *black], seed)?;
        observer.position(&self.record)?;
        while self.record.outcome.is_none() && self.turn([&mut *white, &mut *black], observer)? {}
        if let Some(outcome) = self.record.outcome {
            white.game_over(outcome);
            black.game_over(outcome);
        }
        Ok(())
    }

    /// Readies both players, before any clock runs.
    pub fn seat(&mut self, players: [&mut dyn Player; 2], seed: Seed) -> Result<()> {
        self.record.names = players.each_ref().map(|player| player.name().into());
        self.record.clocks = players.each_ref().map(|player| player.control().map(Clock::new));
        for (player, color) in players.into_iter().zip(Color::ALL) {
            if self.record.outcome.is_none() {
                player.new_game(&self.record.game, color, seed).or_else(|fault| self.punish(color, fault))?;
            }
        }
        Ok(())
    }

    /// Has the side to move take its turn in a game that is still open. Gives false if it quits.
    pub fn turn(&mut self, players: [&mut dyn Player; 2], observer: &mut dyn Observer) -> Result<bool> {
        signals::check()?;
        let [white, black] = players;
        let color = self.record.game.position().side_to_move();
        let turn = Turn { game: &self.record.game, clocks: self.record.clocks };
        let started = Instant::now();
        let action =
            if color == Color::White { white.choose(&turn, black) } else { black.choose(&turn, white) };
        let time = started.elapsed();
        let overstepped = turn.clock().filter(|clock| time > clock.allowance());
        match (action, overstepped) {
            (Ok(Action::Quit), _) => return Ok(false),
            (Ok(_) | Err(Fault::Forfeit(Termination::Timeout, _)), Some(clock)) => {
                self.flag(color, clock.left)
            }
            (Err(fault), _) => self.punish(color, fault)?,
            (Ok(Action::Resign), _) => {
                self.record.outcome = Some(Outcome::win(!color, Termination::Resignation))
            }
            (Ok(Action::Undo), _) => {
                self.record.undo_turn();
                observer.position(&self.record)?;
            }
            (Ok(Action::Move(mv, _)), _) if !self.record.game.position().is_legal(mv) => {
                let message = format!("{} played {mv}, an illegal move", self.record.names[color as usize]);
                self.punish(color, Fault::Forfeit(Termination::IllegalMove, message))?;
            }
            (Ok(Action::Move(mv, thought)), _) => {
                self.record.play(mv, thought, time);
                let by_the_rules = self.record.game.outcome_within(self.max_moves);
                self.record.outcome = by_the_rules.or_else(|| observer.adjudicate(&self.record));
                observer.position(&self.record)?;
            }
        }
        Ok(true)
    }

    /// Runs `act` with one player on the side to move, and across the board one who is never asked.
    pub fn alone<T>(
        &mut self,
        player: &mut dyn Player,
        act: impl FnOnce(&mut Self, [&mut dyn Player; 2]) -> Result<T>,
    ) -> Result<T> {
        let mut bystander = PlayerSpec::parse("random")?.start()?;
        let mut sides: [&mut dyn Player; 2] = [player, &mut *bystander];
        sides.rotate_left(self.record.game.position().side_to_move() as usize);
        act(self, sides)
    }

    fn punish(&mut self, color: Color, fault: Fault) -> Result<()> {
        // A program that Ctrl-C killed has not lost.
        signals::check()?;
        let Fault::Forfeit(termination, message) = fault else { return Err(fault.into()) };
        self.record.outcome = Some(Outcome::win(!color, termination));
        self.record.fault = Some(message);
        Ok(())
    }

    /// A fallen flag loses, unless the other side cannot mate.
    fn flag(&mut self, color: Color, had: Duration) {
        let record = &mut self.record;
        record.outcome = Some(match record.game.position().has_mating_material(!color) {
            true => Outcome::win(!color, Termination::TimeForfeit),
            false => Outcome::draw(Termination::TimeForfeit),
        });
        let name = &record.names[color as usize];
        record.fault = Some(format!("{name} ran out of time, with {:.3} s for the move", had.as_secs_f64()));
        if let Some(clock) = &mut record.clocks[color as usize] {
            clock.left = Duration::ZERO;
        }
    }
}
