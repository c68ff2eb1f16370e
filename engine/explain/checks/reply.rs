//! The check of "it allows X": X is the best reply, and is illegal or much weaker after the better move.

use lucena::{Game, Move};

use super::flaws::MIN_COST;
use super::gains::{best_capture, gain_after};
use super::merits::STRONG_THREAT;
use super::{Checker, Study};
use crate::explain::claims::{Checked, Claim, Feature, MAX_PLIES};

/// In a game that is lost by this much anyway, many replies are strong.
const LOST: i32 = 600;

impl Checker<'_> {
    /// The best reply and what it does. A second search must find it as good as any.
    pub(super) fn reply_allowed(&mut self, worse: &Study, better: &Study) -> Option<Checked> {
        let (reply, cost) = (worse.reply()?, better.score() - worse.score());
        let margin = self.prover.margin_of(&reply).filter(|&margin| margin > -MIN_COST / 2)?;
        let otherwise = self.prover.study_briefly(&better.played(), reply.mv());
        let is_poor_otherwise = otherwise.as_ref().is_none_or(|it| it.score() <= -better.score() - MIN_COST);
        // A reply that is forced, as a recapture or a defence is, stands out whatever it achieves.
        let worth = if is_recapture(worse, reply.mv()) || is_defence(&reply) { 0 } else { margin.min(cost) };
        let deeds_otherwise = match &otherwise {
            Some(otherwise) if !is_poor_otherwise => self.all_deeds(otherwise),
            _ => Vec::new(),
        };
        let is_new = |deed: &Checked| !deeds_otherwise.iter().any(|other| is_alike(deed, other));
        let deed = self.all_deeds(&reply).into_iter().find(|it| is_new(it) && is_telling(it, worse, better));
        if let Some(deed) = deed {
            // The search has shown that this reply is the trouble, so it accounts for more than its own terms.
            let worth = worth.max(3 * deed.worth / 2);
            let line = Game::of(worse.position(), &[&[worse.mv()], deed.line.moves()].concat());
            return Some(Checked { worth, line, claim: Claim::Allows(Box::new(deed)) });
        }
        // After a check most replies are impossible, which is no news.
        let is_news = is_poor_otherwise && !better.played().position().in_check() && better.score() > -LOST;
        let claim = Claim::AllowsReply { better: better.mv(), is_ruled_out: otherwise.is_none() };
        if is_news && worth >= MIN_COST / 2 {
            Some(Checked { claim, line: worse.first_plies(2), worth })
        } else {
            None
        }
    }

    fn all_deeds(&mut self, study: &Study) -> Vec<Checked> {
        [self.tactics(study), self.deeds(study)].concat()
    }
}

fn is_recapture(worse: &Study, reply: Move) -> bool {
    reply.to == worse.mv().to && worse.position().captured_by(worse.mv()).is_some()
}

/// Whether the move answers a check, or is a quiet one while something of its side's hangs.
fn is_defence(study: &Study) -> bool {
    let (position, mv) = (study.position(), study.mv());
    let is_quiet = position.captured_by(mv).is_none() && !position.after(mv).in_check();
    let saves = |passed| best_capture(&passed).is_some_and(|capture| is_quiet || capture.to == mv.from);
    position.after_null_move().is_none_or(saves)
}

fn is_alike(deed: &Checked, other: &Checked) -> bool {
    match (&deed.claim, &other.claim) {
        (Claim::Feature(a), Claim::Feature(b)) => a == b,
        (Claim::Idea(a), Claim::Idea(b)) => a == b,
        (Claim::Threatens(a), Claim::Threatens(b)) => a.first_move() == b.first_move(),
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    }
}

/// Whether a deed of the reply is worth telling as the punishment.
fn is_telling(deed: &Checked, worse: &Study, better: &Study) -> bool {
    let (plies, takes_back) = (deed.line.moves().len(), is_recapture(worse, deed.line.moves()[0]));
    match &deed.claim {
        // What a capture takes hides the loss from the check of material, which counts from before the move.
        Claim::Wins(forced) => {
            let loses_more = gain_after(worse, forced.winner, 4) > gain_after(better, forced.winner, 4);
            !takes_back
                && loses_more
                && plies < MAX_PLIES
                && worse.position().captured_by(worse.mv()).is_some()
        }
        Claim::Combination(_) => gain_after(better, deed.line.start().side_to_move(), 9) < 2,
        Claim::OffersForAttack => true,
        Claim::Threatens(_) if takes_back => deed.worth >= STRONG_THREAT,
        Claim::Feature(Feature::Develops | Feature::Castles) => false,
        _ => !takes_back && plies <= 2 && !deed.feature().is_some_and(Feature::is_commonplace),
    }
}
