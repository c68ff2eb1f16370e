//! Why one move is better than another: the claims that pass their checks, in the order in which to tell them.

mod reason;
mod report;

use lucena::{Game, Move};

use super::checks::material::eventual_gain;
use super::checks::{Checker, Study, capped, threats};
use super::claims::{Checked, Claim};
use crate::search::PvLine;
pub use reason::{Reason, add_gain};
pub use report::{lines_json, listing};

/// Two moves that score less far apart are too close to tell.
const CLEAR_MARGIN: i32 = 10;
/// A reason must account for this part of the gap between the moves, of which no more than `MAX_GAP` is counted.
const FAIR_PART: i32 = 5;
const MAX_GAP: i32 = 800;
/// From this gap on, a difference in material further down the lines makes a quiet reason beside the point.
const MATERIAL_GAP: i32 = 90;
const MAX_REASONS: usize = 2;

/// Two lines from the last position of a game, and the reasons for the first.
pub struct Why<'a> {
    game: &'a Game,
    better: PvLine,
    worse: PvLine,
    /// Worded about the better move, and then about the worse. The main one is first.
    reasons: Vec<Reason>,
    faults: Vec<Reason>,
}

impl<'a> Why<'a> {
    /// The lines only name the moves, and hint at what to look for. All that is said comes from the checker's own
    /// searches, so that it is the same whichever engine found them.
    pub fn of(game: &'a Game, [better, worse]: [PvLine; 2], checker: &mut Checker) -> Self {
        let mut why = Self { game, better, worse, reasons: Vec::new(), faults: Vec::new() };
        if let Some([better, worse]) = why.studies(checker) {
            why.find_reasons(&better, &worse, checker);
        }
        why
    }

    pub fn best_move(&self) -> Move {
        self.better.pv[0]
    }

    /// Worded about the better move, the main one first.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    fn margin(&self) -> i32 {
        self.better.score.0 - self.worse.score.0
    }

    /// A move is studied again, with its given line as a hint, where the first study has not seen what that line has.
    fn studies(&self, checker: &mut Checker) -> Option<[Study; 2]> {
        const MIN_GAP_SOUGHT: i32 = 60;
        const FAR_OFF: i32 = 150;
        let game = essential_history(self.game);
        let mut study = |line: &PvLine, hint: &[Move]| checker.prover.study(&game, &line.pv[..1], hint);
        let (better, worse) = (study(&self.better, &[])?, study(&self.worse, &[])?);
        let gap = capped(&self.better) - capped(&self.worse);
        let is_mate_unseen = |given: &PvLine, own: &Study| {
            given.score.mate_in().is_some() && own.line.score.mate_in().is_none()
        };
        let is_unseen = gap >= MIN_GAP_SOUGHT && better.score() - worse.score() < gap.min(MAX_GAP) / 2;
        let mut again = |given: &PvLine, own: Study| {
            let error = (capped(given) - own.score()).abs();
            let is_off = error >= gap.min(MAX_GAP) / 4 && (is_unseen || error >= FAR_OFF);
            if is_off || is_mate_unseen(given, &own) { study(given, &given.pv) } else { Some(own) }
        };
        Some([again(&self.better, better)?, again(&self.worse, worse)?])
    }

    fn find_reasons(&mut self, better: &Study, worse: &Study, checker: &mut Checker) {
        const OVERLOOKED: i32 = 100;
        let own_gap = better.score() - worse.score();
        if own_gap <= -OVERLOOKED {
            return;
        }
        checker.threat = threats::main_threat(&mut checker.prover, &better.game, better.score());
        let gap = own_gap.max(capped(&self.better) - capped(&self.worse)).min(MAX_GAP);
        let us = better.position().side_to_move();
        let turns_on_material = gap >= MATERIAL_GAP && eventual_gain(better, us) > eventual_gain(worse, us);
        let is_fair = |it: &Checked| it.worth * FAIR_PART >= gap && !(turns_on_material && it.is_quiet());
        let mut merits = checker.merits(better);
        if let Some(draw) = checker.saving_draw(better, worse) {
            merits.insert(0, draw);
        }
        merits.retain(|merit| is_fair(merit) || matches!(merit.claim, Claim::Wins(_)));
        let (mut flaws, mut missed) = (Vec::new(), Vec::new());
        if self.margin() >= CLEAR_MARGIN {
            flaws = checker.flaws(worse, better);
            flaws.retain(is_fair);
            missed = merits.iter().filter_map(|merit| checker.missed(merit, worse)).collect();
            let loses = flaws.iter().any(Checked::is_forcing);
            missed.retain(|merit| {
                is_fair(merit) && (!loses || (merit.is_forcing() && !matches!(merit.claim, Claim::Stops(_))))
            });
        }
        if missed.iter().any(Checked::is_forcing) {
            flaws.retain(|flaw| flaw.is_forcing() || flaw.feature().is_some());
        }
        // Beside a win, only a plain flaw of the other move is of interest.
        let wins = merits.first().is_some_and(|merit| {
            merit.is_forcing() && merit.worth >= 200 && !matches!(merit.claim, Claim::Stops(_))
        });
        let plain: Vec<Checked> = flaws
            .iter()
            .filter(|it| !wins || (it.is_forcing() && it.line.moves().len() <= 4))
            .cloned()
            .collect();
        let for_better = in_order(&merits, &plain, |merit, flaw| !merit.is_forcing() && flaw.is_forcing());
        self.reasons = for_better.flat_map(|(it, is_merit)| Reason::about_better(it, is_merit)).collect();
        let for_worse = in_order(&missed, &flaws, |merit, flaw| {
            !merit.is_forcing() || (flaw.is_forcing() && flaw.plainness() >= merit.plainness())
        });
        self.faults = for_worse.flat_map(|(it, is_merit)| Reason::about_worse(it, is_merit)).collect();
    }
}

/// The main merit and the main flaw, the more telling first, and then a second of either. True for a merit.
fn in_order<'a>(
    merits: &'a [Checked],
    flaws: &'a [Checked],
    is_flaw_first: impl Fn(&Checked, &Checked) -> bool,
) -> impl Iterator<Item = (&'a Checked, bool)> {
    let merit = |index: usize| merits.get(index).map(|merit| (merit, true));
    let flaw = |index: usize| flaws.get(index).map(|flaw| (flaw, false));
    let swaps = merits.first().zip(flaws.first()).is_some_and(|(merit, flaw)| is_flaw_first(merit, flaw));
    let order = if swaps { [flaw(0), merit(0), flaw(1)] } else { [merit(0), flaw(0), merit(1).or(flaw(1))] };
    order.into_iter().flatten().take(MAX_REASONS)
}

/// What a move does, where there is no other to compare it with.
pub fn merits_of(game: &Game, mv: Move, checker: &mut Checker) -> Vec<Reason> {
    let Some(study) = checker.prover.study(&essential_history(game), &[mv], &[]) else { return Vec::new() };
    checker.threat = threats::main_threat(&mut checker.prover, &study.game, study.score());
    checker
        .merits(&study)
        .iter()
        .take(MAX_REASONS)
        .flat_map(|merit| Reason::about_better(merit, true))
        .collect()
}

/// The game without the moves that cannot matter, so that they do not sway a search. It keeps the captures that lead
/// to the position, and all moves since a position that has occurred twice.
pub fn essential_history(game: &Game) -> Game {
    let (positions, plies) = (game.positions(), game.moves().len());
    let reversible = plies.saturating_sub(game.position().halfmove_clock() as usize);
    let mut keys: Vec<u64> = positions[reversible..].iter().map(lucena::Position::key).collect();
    keys.sort_unstable();
    let first = if keys.windows(2).any(|pair| pair[0] == pair[1]) {
        reversible
    } else {
        (0..plies)
            .rev()
            .take_while(|&ply| positions[ply].captured_by(game.moves()[ply]).is_some())
            .last()
            .unwrap_or(plies)
    };
    Game::of(&positions[first], &game.moves()[first..])
}
