//! A check for each kind of claim. A claim that fails its check is dropped, and nothing is said in its place.

pub mod endings;
pub mod forced;
pub mod material;
mod position;
mod prover;
pub mod threats;

use lucena::exchange::is_en_prise;
use lucena::measures::lead;
use lucena::{Color, Game, Position};

use super::board;
use super::breakdown::TermEvaluator;
use super::claims::{Checked, Claim, Forced, Lapse};
use forced::MAX_PLIES;
use material::lasting_lead;
pub use prover::{Prover, Study, capped};
use threats::Threat;

/// A tactic or a draw is blamed only if it costs this many centipawns by search.
const MIN_COST: i32 = 45;
/// A draw is worth a mention against a score this far from level.
const DRAW_STAKE: i32 = 100;

/// The checks on the moves of one position.
pub struct Checker<'a> {
    pub prover: Prover,
    pub evaluator: &'a TermEvaluator<'a>,
    /// What the waiting side threatens there.
    pub threat: Option<Threat>,
}

impl Checker<'_> {
    /// What a move does for its side, the main thing first. It does not depend on the alternatives.
    pub fn merits(&mut self, study: &Study) -> Vec<Checked> {
        let (prover, us) = (&mut self.prover, study.position().side_to_move());
        let wins = forced::check(prover, study, us, MAX_PLIES).map(|it| {
            let worth = it.worth().max(100 * eventual_gain(study, us));
            Checked { line: it.line.clone(), worth, claim: Claim::Wins(it) }
        });
        let mut merits = Vec::new();
        if wins.as_ref().is_none_or(|wins| matches!(&wins.claim, Claim::Wins(it) if it.worth() <= 100)) {
            merits.extend(position::offer_for_attack(prover, study));
        }
        if wins.as_ref().is_none_or(|wins| wins.worth < 300) {
            let race = endings::race(prover, study, us);
            merits.extend(race.map(|(race, line)| Checked { claim: Claim::Queens(race), line, worth: 800 }));
        }
        merits.extend(wins);
        let (is_tactic, line) = (merits.iter().any(|merit| merit.worth > 100), study.first_plies(1));
        if is_tactic {
            return merits;
        }
        let stopped = self.threat.as_ref().filter(|it| threats::is_stopped(prover, it, study));
        let stops =
            stopped.map(|it| Checked { claim: Claim::Stops(it.forced.clone()), line, worth: it.cost });
        let deeds = self.deeds(study);
        // Many moves guard a pawn. One that does more is best for that.
        let is_small = |stops: &Checked| matches!(&stops.claim, Claim::Stops(it) if it.worth() <= 100);
        let does_more =
            deeds.first().is_some_and(|deed| matches!(deed.claim, Claim::Feature(it) if it.is_rare()));
        let at = merits.len() + usize::from(does_more && stops.as_ref().is_some_and(is_small));
        merits.extend(deeds);
        merits.splice(at..at, stops);
        merits
    }

    /// What a move threatens, prepares or gains in position.
    fn deeds(&mut self, study: &Study) -> Vec<Checked> {
        let mut deeds = position::features(self.evaluator, study);
        deeds.retain(|deed| matches!(deed.claim, Claim::Feature(feature) if feature.is_good()));
        let mut insert = |deed: Checked| {
            let is_lesser = |it: &Checked| {
                2 * it.worth < deed.worth || matches!(it.claim, Claim::Feature(it) if it.is_commonplace())
            };
            deeds.insert(deeds.iter().position(is_lesser).unwrap_or(deeds.len()), deed);
        };
        position::prepares(&mut self.prover, study).into_iter().for_each(&mut insert);
        if let Some(Threat { forced, .. }) = threats::new_threat(&mut self.prover, study) {
            let (worth, line) = (threat_worth(&forced, study), study.first_plies(1));
            insert(Checked { claim: Claim::Threatens(forced), line, worth });
        }
        deeds
    }

    /// Those of the better move's merits that the worse one lacks.
    pub fn missed(&mut self, merits: &[Checked], worse: &Study) -> Vec<Checked> {
        let (start, us) = (worse.position(), worse.position().side_to_move());
        let gained = lasting_lead(start, &worse.line.pv, 4, us) - lead(start.board(), us);
        let facts = position::features(self.evaluator, worse);
        let mut missed = Vec::new();
        for merit in merits {
            let mut worth = merit.worth;
            let is_shared = match &merit.claim {
                Claim::Wins(forced) if forced.mate().is_none() => {
                    worth -= 100 * gained.max(0);
                    worth <= 0
                }
                Claim::Threatens(threat) => threats::new_threat(&mut self.prover, worse)
                    .is_some_and(|it| it.forced.victim() == threat.victim()),
                Claim::Queens(_) => endings::race(&mut self.prover, worse, us).is_some(),
                Claim::Stops(_) => {
                    let threat = self.threat.as_ref();
                    threat.is_some_and(|it| threats::is_ignored(it, worse) || it.is_parried(&mut self.prover, worse))
                }
                Claim::Feature(feature) => facts.iter().any(|fact| {
                    matches!(fact.claim, Claim::Feature(it) if it.name_and_theme() == feature.name_and_theme() && it.is_good())
                }),
                _ => false,
            };
            if !is_shared {
                missed.push(Checked { worth, ..merit.clone() });
            }
        }
        missed
    }

    /// The draw that the better move forces, where the worse one loses.
    pub fn saving_draw(&mut self, better: &Study, worse: &Study) -> Option<Checked> {
        if worse.score() > -DRAW_STAKE {
            return None;
        }
        let (draw, line) = endings::draw(&mut self.prover, better, better.position().side_to_move())?;
        Some(Checked { claim: Claim::Draws(draw), line, worth: -worse.score() })
    }

    /// What is wrong with a move, and not with the better one.
    pub fn flaws(&mut self, worse: &Study, better: &Study) -> Vec<Checked> {
        let mut flaws = Vec::new();
        let cost = better.score() - worse.score();
        let is_mated_sooner = worse.line.score.mate_in().is_some() && worse.line.score < better.line.score;
        if cost >= MIN_COST || is_mated_sooner {
            flaws.extend(self.loss(worse, better));
            flaws.extend(self.ending_spoilt(worse, better));
            if let Some(threat) =
                self.threat.as_ref().filter(|it| flaws.is_empty() && threats::is_ignored(it, worse))
            {
                let (claim, line) = (Claim::Ignores(threat.forced.clone()), worse.first_plies(2));
                flaws.push(Checked { claim, line, worth: threat.cost.min(cost) });
            }
        }
        if flaws.is_empty() {
            let features = position::features(self.evaluator, worse).into_iter();
            flaws.extend(features.filter(|it| matches!(it.claim, Claim::Feature(it) if !it.is_good())));
            if cost >= MIN_COST {
                flaws.extend(self.reply_allowed(worse, better));
            }
        }
        flaws
    }

    fn loss(&mut self, worse: &Study, better: &Study) -> Option<Checked> {
        let (start, enemy) = (worse.position(), !worse.position().side_to_move());
        let forced = forced::check(&mut self.prover, worse, enemy, MAX_PLIES)?;
        let worth = if forced.mate().is_some() {
            forced.worth()
        } else {
            // What the better move loses too is not this one's fault.
            let lost_anyway = lasting_lead(start, &better.line.pv, 2, enemy) - lead(start.board(), enemy);
            let is_mated_anyway = better.line.score.mate_in().is_some_and(i32::is_negative);
            if is_mated_anyway || lost_anyway >= forced.material() {
                return None;
            }
            100 * (forced.material().max(eventual_gain(worse, enemy)) - lost_anyway.max(0))
        };
        let lapse = self.lapse(worse, &forced);
        Some(Checked { line: forced.line.clone(), claim: Claim::Loses(forced, lapse), worth })
    }

    fn lapse(&self, study: &Study, forced: &Forced) -> Lapse {
        let (before, mv, reply) = (study.position(), study.mv(), forced.first_move());
        let is_main_victim = |square| forced.mate().is_none() && forced.victim() == Some(square);
        let is_same = |threat: &Threat| {
            let threat = &threat.forced;
            threat.first_move() == reply
                && threat.mate().is_some() == forced.mate().is_some()
                && (threat.mate().is_some() || threat.victim() == forced.victim())
        };
        let takes_at_once = reply.to != mv.to && is_main_victim(reply.to);
        if reply.to == mv.to && is_main_victim(mv.from) {
            Lapse::StepsIntoCapture
        } else if reply.to != mv.to && self.threat.as_ref().is_some_and(is_same) {
            Lapse::IgnoresThreat
        } else if takes_at_once && was_guard(before, study, reply.to) {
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

    /// The best reply, if it is illegal or much weaker after the better move, with what it does.
    fn reply_allowed(&mut self, worse: &Study, better: &Study) -> Option<Checked> {
        let reply = worse.reply()?;
        self.prover.forget();
        let otherwise = self.prover.best_of(&better.played(), &[reply.mv()]);
        if otherwise.is_some_and(|line| capped(&line) > -better.score() - MIN_COST) {
            return None;
        }
        let offer = position::offer_for_attack(&mut self.prover, &reply);
        let is_telling = |deed: &Checked| {
            deed.line.moves().len() <= 2 && !matches!(deed.claim, Claim::Feature(it) if it.is_commonplace())
        };
        let deed = offer.or_else(|| self.deeds(&reply).into_iter().find(is_telling))?;
        let line = Game::of(worse.position(), &[&[worse.mv()], deed.line.moves()].concat());
        // The search has shown that this reply is the trouble, so it accounts for more than its own terms.
        Some(Checked { worth: 3 * deed.worth / 2, line, claim: Claim::Allows(Box::new(deed)) })
    }
}

/// Whether what stands on a square was safe, and the move has cost it a defender.
fn was_guard(before: &Position, study: &Study, square: lucena::Square) -> bool {
    let defenders = |position: &Position| position.attackers(square, before.side_to_move()).len();
    defenders(&before.after(study.mv())) < defenders(before) && !is_en_prise(before, square)
}

/// The material that a side has gained further down a study's line, in pawns.
fn eventual_gain(study: &Study, side: Color) -> i32 {
    let kept = |plies| lasting_lead(study.position(), &study.line.pv, plies, side);
    kept(6).min(kept(9)) - lead(study.position().board(), side)
}

/// Most threats are simply parried. One counts for more if the search finds that it costs material.
fn threat_worth(threat: &Forced, study: &Study) -> i32 {
    let is_double = board::forks(&study.position().after(study.mv()), study.mv().to);
    let parried = if threat.mate().is_some() || is_double { 60 } else { 15 };
    parried.max(100 * eventual_gain(study, threat.winner))
}
