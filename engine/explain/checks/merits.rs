//! What speaks for a move.

use lucena::exchange::{exchange_value, immediate_gain};

use super::forced;
use super::gains::{eventual_gain, gain_after};
use super::{Checker, DRAW_STAKE, Study, endings, ideas, position, threats};
use crate::explain::board::fork_targets;
use crate::explain::claims::{Checked, Claim, Feature, Forced};

/// What a threat is worth if it is simply parried, and if it is of mate, of two things at once, or of a tactic.
const PLAIN_THREAT: i32 = 15;
pub(super) const STRONG_THREAT: i32 = 60;
const MAX_PLIES_OF_COMBINATION: usize = 9;

impl Checker<'_> {
    /// What a move does for its side, the main thing first. It does not depend on the alternatives.
    pub fn merits(&mut self, study: &Study) -> Vec<Checked> {
        let mut merits = self.tactics(study);
        let is_mated = study.line.score.mate_in().is_some_and(i32::is_negative);
        // That a mate is far off says less than the method does.
        if matches!(merits.first().map(|it| &it.claim), Some(Claim::Wins(it)) if it.mate().is_some() && !it.is_short())
        {
            merits.splice(..0, ideas::named_move(self.ideas, study).filter(|it| !it.is_quiet()));
        }
        if is_mated || merits.iter().any(|merit| merit.worth > 100) {
            return merits;
        }
        let mut deeds = self.deeds(study);
        deeds.retain(|deed| merits.is_empty() || !matches!(deed.claim, Claim::Threatens(_)));
        let profit = exchange_value(study.position(), study.mv());
        if merits.is_empty() && profit > 0 && study.position().piece_on(study.mv().to).is_some() {
            let at =
                deeds.iter().position(|deed| profit > 1 || deed.worth < STRONG_THREAT).unwrap_or(deeds.len());
            deeds.insert(at, Checked { claim: Claim::Takes, line: study.first_plies(1), worth: 50 * profit });
        }
        // A move that wins in the end, or trades, is not played for what it happens to stop.
        let is_trade =
            deeds.iter().filter_map(Checked::feature).any(|it| matches!(it, Feature::PawnEnding { .. }))
                || (study.position().captured_by(study.mv()).is_some()
                    && study.reply().is_some_and(|it| it.mv().to == study.mv().to)
                    && self.threat.as_ref().is_some_and(|it| it.forced.first_move().from == study.mv().to));
        let is_defence = !is_trade
            && eventual_gain(study, study.position().side_to_move()) < 2
            && study.line.score.mate_in().is_none();
        let threat = self.threat.as_ref().filter(|it| {
            is_defence && it.forced.is_proved && threats::is_stopped(&mut self.prover, it, study)
        });
        // Many moves guard a pawn. One that does more is best for that.
        let does_more = deeds.first().is_some_and(|it| {
            matches!(it.claim, Claim::Idea(_)) || it.feature().is_some_and(Feature::is_rare)
        });
        let at = merits.len() + usize::from(does_more && threat.is_some_and(|it| it.forced.worth() <= 100));
        merits.extend(deeds);
        if let Some(threat) = threat {
            let (claim, line) = (Claim::Stops(threat.forced.clone()), study.first_plies(1));
            merits.insert(at, Checked { claim, line, worth: threat.cost });
        }
        merits
    }

    /// What a move wins. A pawn that comes with a sacrifice or a race is the least of it.
    pub fn tactics(&mut self, study: &Study) -> Vec<Checked> {
        let (prover, us) = (&mut self.prover, study.position().side_to_move());
        let wins = forced::all(prover, study, us);
        let (worth, mut tactics) = (wins.iter().map(Forced::worth).max().unwrap_or(0), Vec::new());
        if worth <= 100 {
            tactics.extend(position::offer_for_attack(prover, study));
        }
        if worth < 300 {
            let race = endings::race(prover, study, us);
            tactics.extend(race.map(|(race, line)| Checked { claim: Claim::Queens(race), line, worth: 800 }));
        }
        let eventual = 100 * eventual_gain(study, us);
        if wins.is_empty() && tactics.is_empty() && eventual >= 200 {
            let combination = forced::material(prover, study, us, MAX_PLIES_OF_COMBINATION);
            tactics.extend(combination.filter(|it| it.worth() >= 200).map(|it| Checked {
                line: it.line.clone(),
                worth: it.worth(),
                claim: Claim::Combination(it),
            }));
        }
        let worth = worth.max(eventual);
        tactics.extend(wins.into_iter().map(|it| Checked {
            line: it.line.clone(),
            worth,
            claim: Claim::Wins(it),
        }));
        tactics
    }

    /// The facts of position that a move brings about, good and bad.
    pub(super) fn features(&mut self, study: &Study) -> Vec<Checked> {
        let ending = endings::pawn_ending(&mut self.prover, study);
        ending.into_iter().chain(position::features(self.evaluator, study)).collect()
    }

    /// What a move threatens, prepares or gains in position.
    pub(super) fn deeds(&mut self, study: &Study) -> Vec<Checked> {
        let mut deeds = self.features(study);
        deeds.retain(|deed| deed.feature().is_some_and(Feature::is_good));
        let prepares = position::prepares(&mut self.prover, study);
        let threatens = threats::new_threat(&mut self.prover, study).map(|threat| {
            let (worth, line) = (threat_worth(&threat.forced, study), study.first_plies(1));
            Checked { claim: Claim::Threatens(threat.forced), line, worth }
        });
        for deed in prepares.into_iter().chain(threatens) {
            let is_lesser =
                |it: &Checked| 2 * it.worth < deed.worth || it.feature().is_some_and(Feature::is_commonplace);
            deeds.insert(deeds.iter().position(is_lesser).unwrap_or(deeds.len()), deed);
        }
        // A break that the search has checked says more than the textbook's word for preparing it.
        let is_said = deeds.iter().any(|deed| matches!(deed.claim, Claim::Prepares(_)));
        if let Some(named) = ideas::named_move(self.ideas, study).filter(|_| !is_said) {
            // In an ending, most facts of position would only say the same in other words.
            let adds = |it: Feature| if named.is_quiet() { !it.is_commonplace() } else { it.is_rare() };
            deeds.retain(|deed| deed.fact() != named.fact() && deed.feature().is_none_or(adds));
            let is_greater = |it: &&Checked| {
                it.worth > 2 * named.worth || (named.is_quiet() && it.feature().is_some_and(Feature::is_rare))
            };
            deeds.insert(deeds.iter().take_while(is_greater).count(), named);
        }
        deeds
    }

    /// The draw that the better move forces, where the worse one loses.
    pub fn saving_draw(&mut self, better: &Study, worse: &Study) -> Option<Checked> {
        if worse.score() > -DRAW_STAKE {
            return None;
        }
        let (draw, line) = endings::draw(&mut self.prover, better, better.position().side_to_move())?;
        Some(Checked { claim: Claim::Draws(draw), line, worth: -worse.score() })
    }

    /// A merit of the better move, less what the worse move shares of it. `None` if it shares all.
    pub fn missed(&mut self, merit: &Checked, worse: &Study) -> Option<Checked> {
        let (prover, us) = (&mut self.prover, worse.position().side_to_move());
        let mut worth = merit.worth;
        let is_shared = match &merit.claim {
            Claim::Wins(forced) if forced.mate().is_none() => {
                let gained = gain_after(worse, us, 2);
                worth -= 100 * gained.max(0);
                let own_moves = worse.line.pv.iter().step_by(2).take(2);
                let takes_victim =
                    own_moves.take_while(|_| gained > 0).any(|mv| Some(mv.to) == forced.victim());
                gained >= forced.material() || takes_victim || Some(worse.mv().to) == forced.victim()
            }
            // A threat that is simply parried is not what a worse move lacks.
            Claim::Threatens(_) if worth == PLAIN_THREAT => true,
            Claim::Threatens(threat) => threats::new_threat(prover, worse)
                .is_some_and(|it| it.forced.first_move() == threat.first_move()),
            Claim::Takes => {
                worse.mv().to == merit.line.moves()[0].to || gain_after(worse, us, 2) >= worth / 50
            }
            Claim::Combination(_) => 100 * eventual_gain(worse, us) > worth / 2,
            Claim::Queens(_) => endings::race(prover, worse, us).is_some(),
            Claim::Stops(threat) if threat.mate().is_none() && gain_after(worse, !us, 4) <= 0 => true,
            Claim::Stops(_) => self
                .threat
                .as_ref()
                .is_some_and(|it| threats::is_ignored(it, worse) || it.is_parried(prover, worse)),
            Claim::Idea(_) => {
                ideas::named_move(self.ideas, worse).is_some_and(|it| it.fact() == merit.fact())
            }
            Claim::Feature(feature) => {
                let is_alike = |it: Feature| it.is_good() && it.name_and_theme() == feature.name_and_theme();
                self.features(worse).iter().filter_map(Checked::feature).any(is_alike)
            }
            _ => false,
        };
        if is_shared { None } else { Some(Checked { worth, ..merit.clone() }) }
    }
}

/// Most threats are simply parried. One counts for more if the search finds that it costs material.
fn threat_worth(threat: &Forced, study: &Study) -> i32 {
    let is_double = !fork_targets(&study.position().after(study.mv()), study.mv().to).is_empty();
    let is_hidden = threat.line.moves().len() > 2 && threat.material() >= 3;
    let parried =
        if threat.mate().is_some() || is_double || is_hidden { STRONG_THREAT } else { PLAIN_THREAT };
    let taken = immediate_gain(study.position(), study.mv());
    parried.max(100 * (eventual_gain(study, threat.winner) - taken).min(threat.worth() / 100))
}
