//! The answers that need a search: the headline and threats, the reasons for a move, and hints.

use lucena::support::{Error, Result};
use lucena::{GameResult, Move};

use super::Explainer;
use super::assessment::Assessment;
use super::breakdown::TermEvaluator;
use super::checks::ideas::result_after;
use super::checks::{Checker, Prover, capped};
use super::choice::reconsider;
use super::hint::Hint;
use super::ideas::Opening;
use super::layout::wrapped;
use super::overview::Overview;
use super::plans;
use super::reasons::{Reason, Why, essential_history, merits_of};
use crate::analysis::Analyst;
use crate::search::{Limits, PvLine};
use crate::weights::Weights;

/// The default limit: the same on every machine, and a fraction of a second.
const DEFAULT_NODES: u64 = 150_000;
/// A search has overlooked something if another finds a move this much better.
const OVERSIGHT: i32 = 100;

impl<'a> Explainer<'a> {
    /// What each side threatens, a sentence to a line.
    pub fn threats(&self) -> String {
        self.assess_tactics(None).0.threats_text()
    }

    /// Why the engine's own search chose one line over the next best. If that search was weak enough to overlook
    /// something, the answer is what it overlooked.
    pub fn why_chosen(&self, chosen: &PvLine, next_best: &PvLine, nodes: u64) -> Result<String> {
        if nodes < DEFAULT_NODES {
            let [best, other] = self.best_lines(Some(chosen.pv[0]), None)?;
            if other.pv[0] == chosen.pv[0] && capped(&best) - capped(&other) >= OVERSIGHT {
                let played = self.game.position().san(chosen.pv[0]);
                return Ok(format!(
                    "{played} was a mistake, as a longer search shows.\n{}",
                    self.why([best, other]).text()
                ));
            }
        }
        Ok(self.why([chosen.clone(), next_best.clone()]).text())
    }

    /// Why the best move beats this one or, if this is the best, the next best.
    pub fn why_not(&self, alternative: Move) -> Result<String> {
        Ok(self.search(Some(alternative), None)?.text())
    }

    /// The name and idea of the opening that a move stays in.
    pub fn opening_text(&self, mv: Move) -> String {
        self.opening_after(mv).map_or_else(String::new, |(_, opening)| wrapped(&opening.sentence()))
    }

    /// What a move does, where no search has chosen it.
    pub fn merit_text(&self, mv: Move) -> String {
        let merits = self.with_checker(|checker| merits_of(self.game, mv, checker));
        merits.first().map_or_else(String::new, |reason| wrapped(&reason.text))
    }

    fn opening_after(&self, mv: Move) -> Option<(Move, Opening)> {
        Some((mv, self.opening(&self.game.clone().followed_by(&[mv]))?))
    }

    /// A hint for this move, or else for the one that `explain why` finds best. `None` if no move is legal.
    pub fn hint(&self, mv: Option<Move>) -> Option<Hint> {
        let position = self.game.position();
        if mv.is_none()
            && let Ok(why) = self.search(None, None)
        {
            return Some(self.hint_for(why.best_move(), why.reasons()));
        }
        let mv = mv.or(position.legal_moves().pop())?;
        Some(self.hint_for(mv, &self.with_checker(|checker| merits_of(self.game, mv, checker))))
    }

    fn hint_for(&self, mv: Move, reasons: &[Reason]) -> Hint {
        let reason = reasons.iter().find(|reason| reason.checked.line.moves()[0] == mv);
        let is_tactic = reason.is_some_and(|reason| reason.checked.is_forcing());
        let plans = if is_tactic { Vec::new() } else { self.assess(None).plans };
        let plan = plans.into_iter().find(|plan| plan.moves[0] == mv);
        Hint::of(self.game.position(), mv, reason, plan, self.ideas)
    }

    pub(super) fn assess(&self, limits: Option<Limits>) -> Assessment {
        let (mut assessment, mut analyst, best) = self.assess_tactics(limits);
        if let Some(best) = best
            && assessment.is_quiet()
        {
            assessment.plans = plans::find(&mut analyst, &essential_history(self.game), &best);
        }
        assessment
    }

    /// The assessment without plans, and the search and best line that it rests on.
    fn assess_tactics(&self, limits: Option<Limits>) -> (Assessment, Analyst, Option<PvLine>) {
        let (unbiased, game) = (self.weights.unbiased(), essential_history(self.game));
        let mut analyst = self.analyst(&unbiased, limits);
        let best = analyst.lines(&game, &[], 1).pop();
        self.with_checker(|checker| {
            let best = best.map(|best| reconsider(&mut checker.prover, self.ideas, &game, best));
            let overview = Overview::of(&self.unbiased_breakdown());
            (Assessment::of(&game, best.clone(), &overview, checker), analyst, best)
        })
    }

    pub(super) fn search(&self, alternative: Option<Move>, limits: Option<Limits>) -> Result<Why<'a>> {
        let mut why = self.why(self.best_lines(alternative, limits)?);
        why.opening = alternative.and_then(|mv| self.opening_after(mv)).or(why.opening);
        Ok(why)
    }

    /// The reasons for the first of two lines.
    pub(super) fn why(&self, lines: [PvLine; 2]) -> Why<'a> {
        const PLIES_SHOWN: usize = 8;
        let mut analyst = self.analyst(self.weights, None);
        let lines = lines.map(|line| analyst.complete_line(self.game, line, PLIES_SHOWN));
        let mut why =
            self.with_checker(|checker| Why::of(self.game, lines, checker, self.weights.is_biased()));
        why.opening = self.opening_after(why.best_move());
        why
    }

    pub(super) fn preferred_line(&self, limits: Option<Limits>) -> Option<PvLine> {
        self.analyst(self.weights, limits).best(self.game.position(), &[])
    }

    /// The best line as the weights play, by the search that the headline has too, and the alternative's or the next
    /// best.
    fn best_lines(&self, alternative: Option<Move>, limits: Option<Limits>) -> Result<[PvLine; 2]> {
        let (game, position) = (essential_history(self.game), self.game.position());
        let mut others = position.legal_moves();
        if others.len() < 2 {
            let only = others.first().map(|&mv| format!("{} is the only legal move", position.san(mv)));
            let cause = only.unwrap_or_else(|| "the game is over".to_owned());
            return Err(Error::input(format!("there is no choice to explain: {cause}")));
        }
        // A depth is asked for to see what the engine does at that depth.
        let is_exact = limits.as_ref().is_some_and(|limits| limits.depth.is_some());
        let mut analyst = self.analyst(self.weights, limits);
        let mut best = analyst.lines(&game, &[], 1).swap_remove(0);
        if !is_exact {
            best = reconsider(&mut Prover::new(self.weights, self.earliest), self.ideas, &game, best);
        }

        let tried = alternative.filter(|&mv| mv != best.pv[0]);
        others.retain(|&mv| tried.map_or(mv != best.pv[0], |tried| mv == tried));
        let other = analyst.next_best(&game, &others);
        // A known result says more than a score, short of a mate.
        let is_known = !is_exact
            && match result_after(self.ideas, position, best.pv[0]) {
                Some(GameResult::Draw) => capped(&other) < OVERSIGHT,
                result => result == Some(GameResult::win_for(position.side_to_move())),
            };
        if is_known && other.score.mate_in().is_none() {
            return Ok([best, other]);
        }
        // The shorter search for the other move outweighs the first only if it has found something.
        let is_found = capped(&other) >= capped(&best) + OVERSIGHT;
        Ok(if is_found {
            [other, best]
        } else {
            [best.clone(), PvLine { score: other.score.min(best.score), ..other }]
        })
    }

    fn analyst(&self, weights: &Weights, limits: Option<Limits>) -> Analyst {
        let limits = limits.unwrap_or_else(|| Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() });
        Analyst::new(weights, self.earliest, &limits)
    }

    fn with_checker<T>(&self, ask: impl FnOnce(&mut Checker) -> T) -> T {
        let prover = Prover::new(&self.weights.unbiased(), self.earliest);
        let evaluator: &TermEvaluator = &self.evaluator;
        ask(&mut Checker { prover, evaluator, ideas: self.ideas, threat: None })
    }
}
