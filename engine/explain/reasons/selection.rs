//! Which of the claims that passed are told, and in what order.

use super::Reason;
use crate::explain::checks::gains::eventual_gain;
use crate::explain::checks::{Checker, Study, threats};
use crate::explain::claims::{Checked, Claim};

/// A reason must account for this part of the gap between the moves, of which no more than `MAX_GAP` is counted.
const FAIR_PART: i32 = 5;
pub const MAX_GAP: i32 = 800;
/// From this gap on, a difference in material further down the lines makes a quiet reason beside the point.
const MATERIAL_GAP: i32 = 90;
/// If the checker's own search finds the better move worse by this much, nothing is said for it.
const OVERLOOKED: i32 = 100;
pub const MAX_REASONS: usize = 2;

/// The reasons worded about the better move, and those about the worse. `given_gap` is `None` for moves that are too
/// close to tell.
pub fn select(
    better: &Study,
    worse: &Study,
    given_gap: Option<i32>,
    checker: &mut Checker,
) -> (Vec<Reason>, Vec<Reason>) {
    let own_gap = given_gap.map_or(0, |_| better.score() - worse.score());
    if own_gap <= -OVERLOOKED {
        return Default::default();
    }
    checker.threat = threats::main_threat(&mut checker.prover, &better.game, better.score());
    let (gap, us) = (own_gap.max(given_gap.unwrap_or(0)).min(MAX_GAP), better.position().side_to_move());
    let turns_on_material = gap >= MATERIAL_GAP && eventual_gain(better, us) > eventual_gain(worse, us);
    let is_fair = |it: &Checked| it.worth * FAIR_PART >= gap && !(turns_on_material && it.is_quiet());

    let mut merits: Vec<Checked> =
        checker.saving_draw(better, worse).into_iter().chain(checker.merits(better)).collect();
    merits.retain(|merit| is_fair(merit) || matches!(merit.claim, Claim::Wins(_)));
    let (mut flaws, mut missed) = (Vec::new(), Vec::new());
    if given_gap.is_some() {
        flaws = checker.flaws(worse, better);
        missed = merits.iter().filter_map(|merit| checker.missed(merit, worse)).collect();
        [&mut flaws, &mut missed].into_iter().for_each(|claims| claims.retain(is_fair));
    }
    // What is lost says more than what is missed, unless that is a win too. A win says more than a reply allowed.
    if flaws.iter().any(Checked::is_forcing) {
        missed.retain(is_win);
    } else if missed.iter().any(Checked::is_forcing) {
        flaws.retain(|flaw| flaw.feature().is_some());
    }
    if !missed.is_empty() {
        flaws.retain(|flaw| !matches!(flaw.claim, Claim::AllowsReply { .. }));
    }
    let against = in_order(&missed, &flaws, |merit, flaw| {
        !merit.is_forcing() || (flaw.is_forcing() && flaw.plainness() >= merit.plainness())
    });
    let faults = against.flat_map(|(it, is_merit)| Reason::about_worse(it, is_merit)).collect();
    // Beside a win of more than a pawn, only a plain flaw of the other move is of interest.
    if merits.first().is_some_and(|merit| is_win(merit) && merit.worth > 100) {
        flaws.retain(|flaw| flaw.is_forcing() && flaw.line.moves().len() <= 4);
    }
    let pro = in_order(&merits, &flaws, |merit, flaw| !merit.is_forcing() && flaw.is_forcing());
    (pro.flat_map(|(it, is_merit)| Reason::about_better(it, is_merit)).collect(), faults)
}

fn is_win(merit: &Checked) -> bool {
    merit.is_forcing() && !matches!(merit.claim, Claim::Stops(_))
}

/// The main merit and the main flaw, the more telling first, or else two of either. True for a merit.
fn in_order<'a>(
    merits: &'a [Checked],
    flaws: &'a [Checked],
    is_flaw_first: impl Fn(&Checked, &Checked) -> bool,
) -> impl Iterator<Item = (&'a Checked, bool)> {
    let merit = |index: usize| merits.get(index).map(|merit| (merit, true));
    let flaw = |index: usize| flaws.get(index).map(|flaw| (flaw, false));
    let swaps = merits.first().zip(flaws.first()).is_some_and(|(merit, flaw)| is_flaw_first(merit, flaw));
    let order = if swaps { [flaw(0), merit(0), None] } else { [merit(0), flaw(0), merit(1).or(flaw(1))] };
    order.into_iter().flatten().take(MAX_REASONS)
}
