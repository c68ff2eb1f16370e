//! What the games show, in one plain sentence.

use std::cmp::Ordering;

use super::Summary;
use crate::tournament::stats::{Decision, EloModel, Sample, Sprt};
use lucena::support::excerpt;

/// The likelihood of superiority that leaves equal players a 5% chance of being told apart.
const CONVINCING: f64 = 0.975;

impl Summary<'_> {
    pub fn verdict(&self) -> String {
        let name = |index: usize| excerpt(&self.tally.players[index].name);
        match (self.tally.duel(), self.sprt, &self.ranking()[..]) {
            (Some(sample), Some((sprt, llr)), _) => {
                of_sprt(&name(0), &name(1), sample, sprt, sprt.decide(llr))
            }
            (Some(sample), None, _) => sentence(&name(0), &name(1), comparison(sample)),
            (None, _, &[best, next, ..]) => {
                sentence(&name(best), &format!("{}, the next best", name(next)), self.lead(best, next))
            }
            (None, ..) => "Too few games to tell anything.".into(),
        }
    }

    /// Two of many players are apart if their own games say so, or if their intervals do not meet.
    fn lead(&self, best: usize, next: usize) -> Ordering {
        let edge =
            |index: usize, side: f64| self.ratings[index].and_then(|elo| Some(elo.value + side * elo.error?));
        let apart = edge(best, -1.0).zip(edge(next, 1.0)).is_some_and(|(lowest, highest)| lowest > highest);
        let met =
            self.tally.pairings.iter().find(|pairing| pairing.players == [best.min(next), best.max(next)]);
        let direct = met.map(|met| if best < next { met.sample } else { met.sample.reversed() });
        // A handful of games gives intervals that are too narrow.
        let tried = |index: usize| self.tally.players[index].wdl().games() >= 30;
        let ahead =
            (apart && tried(best) && tried(next)) || direct.map(comparison) == Some(Ordering::Greater);
        if ahead { Ordering::Greater } else { Ordering::Equal }
    }
}

fn comparison(sample: Sample) -> Ordering {
    match sample.superiority() {
        likelihood if likelihood > CONVINCING => Ordering::Greater,
        likelihood if likelihood < 1.0 - CONVINCING => Ordering::Less,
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

/// A test that has ended rules out one of its bounds, which is not always a claim about zero.
fn of_sprt(
    first: &str,
    second: &str,
    sample: Sample,
    Sprt { elo0, elo1, model, .. }: Sprt,
    decision: Decision,
) -> String {
    let unit = if model == EloModel::Logistic { "Elo" } else { "normalised Elo" };
    match decision {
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
