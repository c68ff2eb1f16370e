//! One of the boards on which a match is played, with a process of its own for each player.

use std::sync::atomic::{AtomicBool, Ordering};

use lucena::Outcome;
use lucena::pgn::PgnGame;
use lucena::support::book::OpeningNames;
use lucena::support::{Error, Result};

use super::Plan;
use super::adjudication::Adjudication;
use super::schedule::Fixture;
use crate::game::{Observer, Record, Referee};
use crate::players::{Player, Seed};
use crate::tournament::results::{EVENT, Place};

/// In a larger field, only the two who are playing keep their processes.
const MOST_KEPT: usize = 8;

pub struct Board<'a> {
    plan: &'a Plan,
    players: Vec<Option<Box<dyn Player + Send>>>,
}

pub struct Played {
    pub fixture: Fixture,
    record: Record,
}

impl<'a> Board<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, players: plan.players.iter().map(|_| None).collect() }
    }

    /// A board on which every player has shown that it starts, and that it can be given the openings.
    pub fn try_out(plan: &'a Plan) -> Result<Self> {
        let mut board = Self::new(plan);
        let rounds = plan.schedule.rounds().map_or(usize::MAX, |rounds| rounds as usize);
        for index in 0..plan.players.len() {
            let player = board.call(index)?;
            let mut openings = plan.openings.all().iter().take(rounds);
            openings.try_for_each(|opening| player.check_opening(&opening.game()))?;
            board.players[index] = (plan.players.len() <= MOST_KEPT).then_some(player);
        }
        Ok(board)
    }

    fn call(&mut self, index: usize) -> Result<Box<dyn Player + Send>> {
        self.players[index].take().map_or_else(|| self.plan.players[index].start(), Ok)
    }

    pub fn play(&mut self, fixture: Fixture, give_up: &AtomicBool) -> Result<Played> {
        let (plan, [white_index, black_index]) = (self.plan, fixture.players);
        let (mut white, mut black) = (self.call(white_index)?, self.call(black_index)?);
        if self.players.len() > MOST_KEPT {
            self.players.fill_with(|| None);
        }
        let mut referee = Referee::new(plan.openings.of_round(fixture.round).game(), plan.max_moves);
        let seed = Seed { run: Some(plan.seed), game: fixture.number };
        referee.play(
            [&mut *white, &mut *black],
            seed,
            &mut Arbiter { adjudication: plan.adjudication, give_up },
        )?;
        (self.players[white_index], self.players[black_index]) = (Some(white), Some(black));
        Ok(Played { fixture, record: referee.record })
    }
}

impl Played {
    pub fn fault(&self) -> Option<&str> {
        self.record.fault.as_ref()?.lines().next()
    }

    pub fn to_pgn(&self, plan: &Plan) -> PgnGame {
        let Fixture { number, round, players } = self.fixture;
        let mut pgn = self.record.to_pgn().with_tag("Event", EVENT).with_tag("Round", round + 1);
        let opening = plan.openings.of_round(round);
        let name = opening.name.as_deref().or_else(|| OpeningNames::shipped().of_game(pgn.game.positions()));
        for (tag, value) in [("ECO", opening.eco.as_deref()), ("Opening", name)] {
            value.into_iter().for_each(|value| pgn.tags.set(tag, value));
        }
        Place { number, ..plan.place.clone() }.write(&mut pgn.tags);
        plan.settings.write(players, plan.seed, &mut pgn.tags);
        pgn
    }
}

struct Arbiter<'a> {
    adjudication: Adjudication,
    give_up: &'a AtomicBool,
}

impl Observer for Arbiter<'_> {
    fn position(&mut self, record: &Record) -> Result<()> {
        let is_cut = record.outcome.is_none() && self.give_up.load(Ordering::Relaxed);
        if is_cut { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn adjudicate(&mut self, record: &Record) -> Option<Outcome> {
        self.adjudication.judge(record)
    }
}
