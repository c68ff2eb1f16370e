//! What speaks against a move, and not against the better one.

use lucena::exchange::is_en_prise;
use lucena::{Game, Position, Square};

use super::forced;
use super::material::{best_capture, eventual_gain, gain_after};
use super::merits::STRONG_THREAT;
use super::threats::{self, Threat};
use super::{Checker, DRAW_STAKE, Study, capped, endings};
use crate::explain::claims::{Checked, Claim, Feature, Forced, Lapse, MAX_PLIES};

/// A tactic or a draw is blamed only if it costs this many centipawns by search.
const MIN_COST: i32 = 45;
const LOST: i32 = 600;

impl Checker<'_> {
    /// The simplest first.
    pub fn flaws(&mut self, worse: &Study, better: &Study) -> Vec<Checked> {
        let mut flaws = Vec::new();
        let cost = better.score() - worse.score();
        let is_mated_sooner = worse.line.score.mate_in().is_some() && worse.line.score < better.line.score;
        if cost >= MIN_COST || is_mated_sooner {
            flaws.extend(self.losses(worse, better));
            flaws.extend(self.ending_spoilt(worse, better));
        }
        if flaws.is_empty() && cost >= MIN_COST {
            flaws.extend(self.threat.as_ref().filter(|it| threats::is_ignored(it, worse)).map(|threat| {
                let (claim, line) = (Claim::Ignores(threat.forced.clone()), worse.first_plies(2));
                Checked { claim, line, worth: threat.cost.min(cost) }
            }));
        }
        if flaws.is_empty() {
            flaws = self.features(worse);
            flaws.retain(|flaw| flaw.feature().is_some_and(|it| !it.is_good()));
            if let Some(allows) = if cost >= MIN_COST { self.reply_allowed(worse, better) } else { None } {
                let is_lesser = |flaw: &Checked| 2 * flaw.worth < allows.worth;
                flaws.insert(flaws.iter().position(is_lesser).unwrap_or(flaws.len()), allows);
            }
        }
        flaws
    }

    /// A mate, or material. A piece that hangs is told before a long mate.
    fn losses(&mut self, worse: &Study, better: &Study) -> Vec<Checked> {
        let enemy = !worse.position().side_to_move();
        let Some(forced) = forced::check(&mut self.prover, worse, enemy) else { return Vec::new() };
        let is_long_mate = !forced.is_short();
        let hanging = if is_long_mate { forced::material(&mut self.prover, worse, enemy, 3) } else { None };
        let losses = hanging.filter(|it| it.material() > 1).into_iter().chain([forced]);
        let blame = |forced: Forced| {
            let worth = if forced.mate().is_some() {
                forced.worth()
            } else {
                material_blamed(&forced, worse, better)?
            };
            let lapse = self.lapse(worse, &forced);
            Some(Checked { line: forced.line.clone(), claim: Claim::Loses(forced, lapse), worth })
        };
        losses.filter_map(blame).collect()
    }

    fn lapse(&self, study: &Study, forced: &Forced) -> Lapse {
        let (mv, reply) = (study.mv(), forced.first_move());
        let is_main_victim = |square| forced.mate().is_none() && forced.victim() == Some(square);
        let is_same = |Threat { forced: threat, .. }: &Threat| {
            threat.first_move() == reply
                && threat.mate().is_some() == forced.mate().is_some()
                && (threat.mate().is_some() || threat.victim() == forced.victim())
        };
        if reply.to == mv.to {
            return if is_main_victim(mv.from) { Lapse::StepsIntoCapture } else { Lapse::Other };
        }
        if self.threat.as_ref().is_some_and(is_same) {
            Lapse::IgnoresThreat
        } else if is_main_victim(reply.to) && drops_guard(study, reply.to) {
            Lapse::DropsGuard(reply.to)
        } else {
            Lapse::Other
        }
    }

    fn ending_spoilt(&mut self, worse: &Study, better: &Study) -> Option<Checked> {
        let (enemy, worth) = (!worse.position().side_to_move(), better.score() - worse.score());
        if better.score() >= DRAW_STAKE
            && let Some((draw, line)) = endings::draw(&mut self.prover, worse, enemy)
        {
            return Some(Checked { claim: Claim::AllowsDraw(draw), line, worth });
        }
        let (race, line) = endings::race(&mut self.prover, worse, enemy)?;
        let queens_anyway = endings::race(&mut self.prover, better, enemy).is_some();
        if queens_anyway { None } else { Some(Checked { claim: Claim::AllowsQueening(race), line, worth }) }
    }

    /// The best reply and what it does, if a second search also finds it, and it is illegal or much weaker after the
    /// better move.
    fn reply_allowed(&mut self, worse: &Study, better: &Study) -> Option<Checked> {
        let reply = worse.reply()?;
        self.prover.forget();
        let otherwise = self.prover.best_of(&better.played(), &[reply.mv()]);
        if otherwise.as_ref().is_some_and(|line| capped(line) > -better.score() - MIN_COST) {
            return None;
        }
        let (reply, margin) =
            self.prover.study_with_margin(&reply.game).filter(|(again, _)| again.mv() == reply.mv())?;
        // Taking back is expected, so only a strong threat that comes with it is news.
        let is_recapture = reply.mv().to == worse.mv().to;
        let is_telling = |deed: &Checked| match &deed.claim {
            Claim::Wins(forced) => {
                !is_recapture
                    && gain_after(worse, forced.winner, 4) > gain_after(better, forced.winner, 4)
                    && worse.position().captured_by(worse.mv()).is_some()
            }
            Claim::OffersForAttack => true,
            Claim::Threatens(_) if is_recapture => deed.worth >= STRONG_THREAT,
            Claim::Feature(Feature::Develops | Feature::Castles) => false,
            _ => {
                !is_recapture
                    && deed.line.moves().len() <= 2
                    && !deed.feature().is_some_and(Feature::is_commonplace)
            }
        };
        let tactic =
            self.tactics(&reply).into_iter().find(|it| it.line.moves().len() < MAX_PLIES && is_telling(it));
        // A reply that is forced, as a recapture or an escape is, stands out whatever it achieves.
        let is_forced = is_recapture
            || reply
                .position()
                .after_null_move()
                .is_none_or(|passed| best_capture(&passed).is_some_and(|mv| mv.to == reply.mv().from));
        let worth = if is_forced { 0 } else { margin.min(better.score() - worse.score()) };
        let Some(deed) = tactic.or_else(|| self.deeds(&reply).into_iter().find(is_telling)) else {
            let claim = Claim::AllowsReply { better: better.mv(), is_ruled_out: otherwise.is_none() };
            // After a check most replies are impossible, and in a lost game many are strong.
            let is_news = !better.played().position().in_check() && better.score() > -LOST;
            return if worth >= MIN_COST && is_news {
                Some(Checked { claim, line: worse.first_plies(2), worth })
            } else {
                None
            };
        };
        let line = Game::of(worse.position(), &[&[worse.mv()], deed.line.moves()].concat());
        // The search has shown that this reply is the trouble, so it accounts for more than its own terms.
        Some(Checked { worth: worth.max(3 * deed.worth / 2), line, claim: Claim::Allows(Box::new(deed)) })
    }
}

/// The centipawns of a loss that are this move's fault. `None` if the better move loses as much, or the same pawn.
fn material_blamed(forced: &Forced, worse: &Study, better: &Study) -> Option<i32> {
    let lost_anyway = gain_after(better, forced.winner, 2);
    let is_mated_anyway = better.line.score.mate_in().is_some_and(i32::is_negative);
    let is_same_pawn = forced.material() == 1 && better.line.pv.get(1) == Some(&forced.first_move());
    if is_mated_anyway || is_same_pawn || lost_anyway >= forced.material() {
        return None;
    }
    Some(100 * (forced.material().max(eventual_gain(worse, forced.winner)) - lost_anyway.max(0)))
}

/// Whether what stands on a square was safe, and the move has cost it a defender.
fn drops_guard(study: &Study, square: Square) -> bool {
    let before = study.position();
    let defenders = |position: &Position| position.attackers(square, before.side_to_move()).len();
    defenders(&before.after(study.mv())) < defenders(before) && !is_en_prise(before, square)
}
