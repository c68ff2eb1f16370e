//! One thread of a match: it plays game after game, with a process of its own for each player.

use std::sync::atomic::{AtomicBool, Ordering};

use lucena::book::OpeningNames;
use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};
use lucena::{Color, Outcome, Termination, note};

use super::adjudication::{Adjudication, Convention};
use super::{Fixture, Plan};
use crate::expect::traffic;
use crate::game::{Observer, Referee, Scoresheet};
use crate::players::{Player, Seed};
use crate::tournament::results::WarningCounts;

/// In a larger field, only the two who are playing keep their processes.
const MOST_KEPT: usize = 8;

pub struct GameWorker<'a> {
    pub(super) plan: &'a Plan,
    players: Vec<Option<Box<dyn Player + Send>>>,
}

pub struct Played {
    pub fixture: Fixture,
    pub sheet: Scoresheet,
    pub ended_by_tablebases: bool,
    /// White's and Black's.
    warnings: [WarningCounts; 2],
}

impl<'a> GameWorker<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self { plan, players: plan.players.iter().map(|_| None).collect() }
    }

    /// One on which every player has shown that it starts, and that it can be given the first so many
    /// openings. `inspect` sees each player once.
    pub fn try_out(
        plan: &'a Plan,
        openings: Option<u64>,
        mut inspect: impl FnMut(&dyn Player),
    ) -> Result<Self> {
        let mut worker = Self::new(plan);
        for (index, spec) in plan.players.iter().enumerate() {
            spec.freeze_files();
            let player = spec.start()?;
            if plan.is_strict && !player.option_warnings().is_empty() {
                return Err(Error::run(format!("{} has a bad option, which ends a strict match", spec.name)));
            }
            let mut openings =
                plan.openings.all().iter().take(openings.map_or(usize::MAX, |most| most as usize));
            openings.try_for_each(|opening| player.check_opening(&opening.game()))?;
            inspect(&*player);
            worker.players[index] = (plan.players.len() <= MOST_KEPT).then_some(player);
        }
        Ok(worker)
    }

    fn call(&mut self, fixture: &Fixture, color: Color) -> Result<Box<dyn Player + Send>> {
        let index = fixture.players[color as usize];
        let mut player = self.players[index].take().map_or_else(|| self.plan.players[index].start(), Ok)?;
        fixture.options[color as usize]
            .iter()
            .try_for_each(|(name, value)| player.set_option(name, value))?;
        Ok(player)
    }

    pub(super) fn play(&mut self, fixture: Fixture, give_up: &AtomicBool) -> Result<Played> {
        if fixture.number > self.plan.concurrency as u64 {
            std::thread::sleep(self.plan.pause);
        }
        traffic::set_game(Some(fixture.number));
        let mut players = [self.call(&fixture, Color::White)?, self.call(&fixture, Color::Black)?];
        if self.players.len() > MOST_KEPT {
            self.players.fill_with(|| None);
        }
        let mut arbiter =
            Arbiter { adjudication: &self.plan.adjudication, give_up, ended_by_tablebases: false };
        let sheet = self.referee(&fixture, &mut players, &mut arbiter)?;
        let warnings = Color::ALL.map(|color| {
            let of_moves =
                sheet.warnings.iter().filter(|(side, _)| *side == color).map(|(_, warning)| warning);
            let of_options = players[color as usize].option_warnings();
            WarningCounts::of(of_moves.chain(&of_options).map(|warning| warning.kind))
        });
        for (index, player) in fixture.players.into_iter().zip(players) {
            self.players[index] = Some(player);
        }
        let played = Played { fixture, sheet, ended_by_tablebases: arbiter.ended_by_tablebases, warnings };
        played.complaints().flat_map(str::lines).for_each(|line| traffic::note(&format!("warning: {line}")));
        played.sheet.outcome.inspect(|outcome| traffic::note(&outcome.to_string()));
        Ok(played)
    }

    fn referee(
        &self,
        fixture: &Fixture,
        [white, black]: &mut [Box<dyn Player + Send>; 2],
        arbiter: &mut Arbiter,
    ) -> Result<Scoresheet> {
        let (plan, convention) = (self.plan, self.plan.adjudication.convention);
        let seed = Seed { run: Some(plan.seed), game: fixture.number };
        loop {
            let referee = Referee::new(plan.openings.get(fixture.opening).game(), plan.max_moves);
            let mut referee =
                if convention == Convention::Lucena { referee } else { referee.strict_movetime() };
            arbiter.ended_by_tablebases = false;
            let played = referee.play([&mut **white, &mut **black], seed, arbiter);
            let mut sheet = referee.into_sheet();
            if sheet.was_stopped && played.is_ok() {
                note!(
                    "Game {} is played again: the driver was suspended while its clocks ran.",
                    fixture.number
                );
                continue;
            }
            sheet.warnings.retain(|(_, warning)| !plan.unchecked.contains(&warning.kind));
            // To fastchess a fallen flag loses, whatever is left on the board.
            if convention == Convention::Fastchess
                && sheet.outcome == Some(Outcome::draw(Termination::TimeForfeit))
            {
                sheet.outcome =
                    Some(Outcome::win(!sheet.game.position().side_to_move(), Termination::TimeForfeit));
            }
            return played.map(|()| sheet);
        }
    }
}

impl Played {
    /// The warnings about its moves, and then the fault that ended it, with a crash's last words.
    pub fn complaints(&self) -> impl Iterator<Item = &str> {
        self.sheet
            .warnings
            .iter()
            .map(|(_, warning)| warning.text.as_str())
            .chain(self.sheet.fault.as_deref())
    }

    pub fn to_pgn(&self, plan: &Plan) -> PgnGame {
        let mut pgn = self.sheet.to_pgn().with_tag("Round", self.fixture.round + 1);
        let opening = plan.openings.get(self.fixture.opening);
        let name = opening.name.as_deref().or_else(|| OpeningNames::shipped().of_game(pgn.game.positions()));
        for (tag, value) in [("ECO", opening.eco.as_deref()), ("Opening", name)] {
            value.into_iter().for_each(|value| pgn.tags.set(tag, value));
        }
        for color in Color::ALL {
            self.warnings[color as usize].write(color, &mut pgn.tags);
        }
        pgn
    }
}

struct Arbiter<'a> {
    adjudication: &'a Adjudication,
    give_up: &'a AtomicBool,
    ended_by_tablebases: bool,
}

impl Observer for Arbiter<'_> {
    fn position(&mut self, sheet: &Scoresheet) -> Result<()> {
        let is_cut = sheet.outcome.is_none() && self.give_up.load(Ordering::Relaxed);
        if is_cut { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn adjudicate(&mut self, sheet: &Scoresheet) -> Option<Outcome> {
        if sheet.was_stopped {
            // Any outcome will do to end it, since it is played again.
            return Some(Outcome::draw(Termination::Adjudication));
        }
        let known = self.adjudication.by_tablebases(sheet);
        self.ended_by_tablebases = known.is_some();
        known.or_else(|| self.adjudication.by_the_moves(sheet))
    }
}
