//! What the games show, in one plain sentence.

use std::cmp::Ordering;

use lucena::support::excerpt;

use super::Summary;
use crate::tournament::stats::{Decision, EloModel, Sample, Sprt};

/// The likelihood of superiority that is significant at the 5% level, two-sided.
const SIGNIFICANT_LOS: f64 = 0.975;

impl Summary<'_> {
    pub fn verdict(&self) -> String {
        match self.totals.forfeit_failure() {
            Some(failure) => format!("{failure}, so they do not show who is stronger."),
            None => self.verdict_on_strength(),
        }
    }

    fn verdict_on_strength(&self) -> String {
        let name = |index: usize| excerpt(&self.totals.players[index].name);
        match (self.totals.head_to_head(), self.sprt, &self.ranking()[..]) {
            (Some(sample), Some((sprt, llr)), _) => of_sprt(&name(0), &name(1), sample, sprt, llr),
            (Some(sample), None, _) => sentence(&name(0), &name(1), comparison(sample)),
            (None, _, &[best, next, ..]) => {
                sentence(&name(best), &format!("{}, the next best", name(next)), self.lead(best, next))
            }
            (None, ..) => "Too few games to tell anything.".into(),
        }
    }

    /// The leader is ahead if the head-to-head result is significant, or if the two intervals do not overlap.
    fn lead(&self, best: usize, next: usize) -> Ordering {
        let edge =
            |index: usize, side: f64| self.ratings[index].and_then(|elo| Some(elo.value + side * elo.error?));
        let is_disjoint =
            edge(best, -1.0).zip(edge(next, 1.0)).is_some_and(|(lowest, highest)| lowest > highest);
        let met = self
            .totals
            .distinct
            .pairings
            .iter()
            .find(|pairing| pairing.players == [best.min(next), best.max(next)]);
        let direct = met.map(|met| if best < next { met.sample } else { met.sample.reversed() });
        // A handful of games gives intervals that are too narrow.
        let against_all = self.totals.distinct.against_all(self.ratings.len());
        let has_enough_games = |index: usize| against_all[index].0.games() >= 30;
        let ahead = (is_disjoint && has_enough_games(best) && has_enough_games(next))
            || direct.map(comparison) == Some(Ordering::Greater);
        if ahead { Ordering::Greater } else { Ordering::Equal }
    }
}

fn comparison(sample: Sample) -> Ordering {
    match sample.los() {
        likelihood if likelihood > SIGNIFICANT_LOS => Ordering::Greater,
        likelihood if likelihood < 1.0 - SIGNIFICANT_LOS => Ordering::Less,
        _ => Ordering::Equal,
    }
}

fn sentence(first: &str, second: &str, comparison: Ordering) -> String {
    match comparison {
        Ordering::Greater => format!("{first} is stronger than {second}."),
        Ordering::Less => format!("{first} is weaker than {second}."),
        Ordering::Equal => format!("Too few games to tell {first} from {second}."),
    }
}

/// A finished SPRT rejects one of its bounds, which does not always show who is stronger.
fn of_sprt(first: &str, second: &str, sample: Sample, sprt: Sprt, llr: f64) -> String {
    let Sprt { elo0, elo1, model, .. } = sprt;
    let unit = if model == EloModel::Logistic { "Elo" } else { "normalised Elo" };
    match sprt.decide(llr) {
        Decision::Continue => {
            format!("Too few games to tell: the SPRT of {first} against {second} has not ended.")
        }
        Decision::H1 if elo0 >= 0.0 || comparison(sample).is_gt() => {
            sentence(first, second, Ordering::Greater)
        }
        Decision::H0 if elo1 <= 0.0 || comparison(sample).is_lt() => sentence(first, second, Ordering::Less),
        Decision::H1 => format!("{first} is not weaker than {second} by as much as {} {unit}.", -elo0),
        Decision::H0 => format!("{first} is not stronger than {second} by as much as {elo1} {unit}."),
    }
}
