//! The answers that need a search: the headline and threats, the reasons for a move, and hints.

use lucena::support::{Error, Result};
use lucena::{Game, Move};

use super::Explainer;
use super::assessment::Assessment;
use super::breakdown::TermEvaluator;
use super::checks::{Checker, Prover, capped};
use super::choice::reconsider;
use super::hint::Hint;
use super::overview::Overview;
use super::reasons::{Why, essential_history, merits_of};
use crate::analysis::Analyst;
use crate::search::{Limits, PvLine};
use crate::weights::Weights;

/// The default limits: the same on every machine, and a fraction of a second.
const WHY_NODES: u64 = 100_000;
const ASSESSMENT_NODES: u64 = 150_000;

impl<'a> Explainer<'a> {
    /// What each side threatens, a sentence to a line.
    pub fn threats(&self) -> String {
        self.assess(None).threats_text()
    }

    /// Why the engine's own search chose one line over the next best. If that search was weak enough to overlook
    /// something, the answer is what it overlooked.
    pub fn why_chosen(&self, chosen: &PvLine, next_best: &PvLine, nodes: u64) -> Result<String> {
        const OVERSIGHT: i32 = 100;
        if nodes < WHY_NODES {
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

    /// A hint for this move, or else for the one that `explain why` finds best. `None` if no move is legal.
    pub fn hint(&self, mv: Option<Move>) -> Option<Hint> {
        let position = self.game.position();
        if mv.is_none()
            && let Ok(why) = self.search(None, None)
        {
            return Some(Hint::of(position, why.best_move(), why.reasons()));
        }
        let mv = mv.or(position.legal_moves().pop())?;
        Some(Hint::of(position, mv, &self.with_checker(|checker| merits_of(self.game, mv, checker))))
    }

    pub(super) fn assess(&self, limits: Option<Limits>) -> Assessment {
        let (unbiased, game) = (self.weights.unbiased(), essential_history(self.game));
        let mut prover = Prover::new(&unbiased, self.earliest);
        let mut lines = self.analyst(&unbiased, limits, ASSESSMENT_NODES).lines(&game, &[], 1);
        reconsider(&mut prover, &game, &mut lines);
        Assessment::of(&game, lines.pop(), &Overview::of(&self.unbiased_breakdown()), &mut prover)
    }

    pub(super) fn search(&self, alternative: Option<Move>, limits: Option<Limits>) -> Result<Why<'a>> {
        Ok(self.why(self.best_lines(alternative, limits)?))
    }

    /// The reasons for the first of two lines.
    pub(super) fn why(&self, lines: [PvLine; 2]) -> Why<'a> {
        const PLIES_SHOWN: usize = 8;
        let mut analyst = self.analyst(self.weights, None, WHY_NODES);
        let lines = lines.map(|line| analyst.complete_line(self.game, line, PLIES_SHOWN));
        self.with_checker(|checker| Why::of(self.game, lines, checker))
    }

    pub(super) fn preferred_line(&self, limits: Option<Limits>) -> Option<PvLine> {
        self.analyst(self.weights, limits, WHY_NODES).best(self.game.position(), &[])
    }

    /// The best line as the weights play, and the alternative's or the next best.
    fn best_lines(&self, alternative: Option<Move>, limits: Option<Limits>) -> Result<[PvLine; 2]> {
        let game: Game = essential_history(self.game);
        // A depth is asked for to see what the engine does at that depth.
        let is_exact = limits.as_ref().is_some_and(|limits| limits.depth.is_some());
        let mut analyst = self.analyst(self.weights, limits, WHY_NODES);
        let mut lines = analyst.lines(&game, &[], 2);
        if !is_exact {
            reconsider(&mut Prover::new(self.weights, self.earliest), &game, &mut lines);
        }
        let no_choice = |_| Error::input("there is no choice to explain: fewer than two moves are legal");
        let [best, mut other] = <[PvLine; 2]>::try_from(lines).map_err(no_choice)?;
        if let Some(mv) = alternative.filter(|mv| ![best.pv[0], other.pv[0]].contains(mv)) {
            other = analyst.lines(&game, &[mv], 1).pop().unwrap_or(other);
        }
        Ok(if other.score > best.score { [other, best] } else { [best, other] })
    }

    fn analyst(&self, weights: &Weights, limits: Option<Limits>, default_nodes: u64) -> Analyst {
        let limits = limits.unwrap_or_else(|| Limits { nodes: Some(default_nodes), ..Limits::default() });
        Analyst::new(weights, self.earliest, &limits)
    }

    fn with_checker<T>(&self, ask: impl FnOnce(&mut Checker) -> T) -> T {
        let prover = Prover::new(&self.weights.unbiased(), self.earliest);
        let evaluator: &TermEvaluator = &self.evaluator;
        ask(&mut Checker { prover, evaluator, threat: None })
    }
}
