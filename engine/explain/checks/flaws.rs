//! What speaks against a move, and not against the better one.

use lucena::exchange::is_en_prise;
use lucena::{Position, Square};

use super::forced;
use super::gains::{eventual_gain, gain_after};

use super::threats::{self, Threat};
use super::{Checker, DRAW_STAKE, Study, endings, ideas};
use crate::explain::claims::{Checked, Claim, Forced, Lapse};

/// A threat or a reply is blamed only if it costs this many centipawns by search.
pub(super) const MIN_COST: i32 = 45;
/// Material is blamed if each pawn of it, up to three, costs this much. Short of that it is a sound sacrifice.
const MIN_COST_OF_PAWN: i32 = 25;
const HOPELESS: i32 = 1500;

impl Checker<'_> {
    /// The simplest first.
    pub fn flaws(&mut self, worse: &Study, better: &Study) -> Vec<Checked> {
        let mut flaws = Vec::new();
        let cost = better.score() - worse.score();
        let is_mated_sooner = worse.line.score.mate_in().is_some() && worse.line.score < better.line.score;
        let is_drawn_at_once = worse.played().outcome().is_some() && worse.score() == 0;
        if cost >= MIN_COST_OF_PAWN || is_mated_sooner || is_drawn_at_once {
            flaws.extend(self.losses(worse, better));
            flaws.extend(self.ending_spoilt(worse, better));
        }
        if flaws.is_empty() {
            flaws.extend(ideas::spoilt_ending(self.ideas, worse, better));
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

    /// A mate, or material.
    fn losses(&mut self, worse: &Study, better: &Study) -> Vec<Checked> {
        let mut losses = forced::all(&mut self.prover, worse, !worse.position().side_to_move());
        // In a lost game, only a mate at hand is news.
        losses.retain(|it| it.is_short() || better.score() > -HOPELESS);
        let blame = |forced: Forced| {
            let worth = if forced.mate().is_some() {
                forced.worth()
            } else {
                material_blamed(&forced, worse, better)?
            };
            let lapse = self.lapse(worse, &forced);
            Some(Checked { line: forced.line.clone(), claim: Claim::Loses(forced, lapse), worth })
        };
        losses.into_iter().filter_map(blame).collect()
    }

    fn lapse(&self, study: &Study, forced: &Forced) -> Lapse {
        let (mv, reply) = (study.mv(), forced.first_move());
        let is_main_victim = |square| forced.mate().is_none() && forced.victim() == Some(square);
        let is_same = |known @ Threat { forced: threat, .. }: &Threat| {
            threat.first_move() == reply
                && known.is_same_after(study)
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
        if (better.score() >= DRAW_STAKE || worse.played().outcome().is_some())
            && let Some((draw, line)) = endings::draw(&mut self.prover, worse, enemy)
        {
            return Some(Checked { claim: Claim::AllowsDraw(draw), line, worth: worth.max(DRAW_STAKE) });
        }
        let (race, line) = endings::race(&mut self.prover, worse, enemy)?;
        let queens_anyway = endings::race(&mut self.prover, better, enemy).is_some();
        if queens_anyway { None } else { Some(Checked { claim: Claim::AllowsQueening(race), line, worth }) }
    }
}

/// The centipawns of a loss that are this move's fault. `None` if the better move loses as much, or the same pawn.
fn material_blamed(forced: &Forced, worse: &Study, better: &Study) -> Option<i32> {
    let lost_anyway = gain_after(better, forced.winner, 2);
    let is_mated_anyway = better.line.score.mate_in().is_some_and(i32::is_negative);
    let is_same_pawn = forced.material() == 1 && better.line.pv.get(1) == Some(&forced.first_move());
    let is_sound = better.score() - worse.score() < MIN_COST_OF_PAWN * forced.material().min(3);
    if is_sound || is_mated_anyway || is_same_pawn || lost_anyway >= forced.material() {
        return None;
    }
    Some(100 * (forced.material().max(eventual_gain(worse, forced.winner)) - lost_anyway.max(0)))
}

/// Whether what stands on a square was safe, and the move has cost it a defender.
fn drops_guard(study: &Study, square: Square) -> bool {
    let before = study.position();
    let defenders = |position: &Position| position.attackers(square, before.side_to_move()).len();
    before.piece_on(square).is_some()
        && defenders(&before.after(study.mv())) < defenders(before)
        && !is_en_prise(before, square)
}
