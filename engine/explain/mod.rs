//! The evaluation in plain words: why a position scores what it does, and why one move is better than another.

mod breakdown;
pub mod command;
mod comparison;
mod facts;
mod layout;
mod overview;
mod report;
mod request;
#[cfg(test)]
mod tests;
mod why;
mod words;

use lucena::support::{Error, Result, nearest, wrap};
use lucena::{Game, Move, Position};

use crate::analysis::{Analyst, parse_moves, position_after};
use crate::search::{Limits, PvLine};
use crate::weights::{Stage, Theme, Weights};
use breakdown::{Subject, TermEvaluator};
use comparison::Comparison;
use layout::{Detail, SCREEN_WIDTH};
use overview::{Overview, capture_warning, known_result};
use why::Why;

/// The default search limit: the same on every machine, and a fraction of a second.
const DEFAULT_NODES: u64 = 100_000;

/// How much of an evaluation to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Themes,
    /// The terms of one theme.
    Theme(Theme),
    /// Every term.
    All,
}

/// What the words after `explain` ask about.
enum Topic {
    Position(View),
    Term(Subject),
    Moves(Vec<Move>),
}

impl Topic {
    /// Nothing, `all`, a theme, a term, or moves.
    fn parse(words: &str, position: &Position, weights: &Weights) -> Result<Self> {
        match (words.trim().to_lowercase().as_str(), Theme::from_key(words), Subject::find(words, weights)) {
            ("", ..) => Ok(Self::Position(View::Themes)),
            ("all", ..) => Ok(Self::Position(View::All)),
            (_, Ok(theme), _) => Ok(Self::Position(View::Theme(theme))),
            (_, _, Ok(subject)) => Ok(Self::Term(subject)),
            _ if words.contains(|c: char| c.is_ascii_digit() || c == '-') => {
                parse_moves(position, words).map(Self::Moves)
            }
            _ => parse_moves(position, words).map(Self::Moves).map_err(|_| {
                let terms = weights.terms().map(|term| term.key());
                let known = ["why", "all"].into_iter().chain(Theme::ALL.map(Theme::key)).chain(terms);
                let meant = nearest(words, known).unwrap_or_default();
                Error::input(format!("`{words:.60}` is not a move, theme or term; did you mean `{meant}`?"))
            }),
        }
    }
}

/// Answers for one set of weights, with the side to move as the engine's own.
pub struct Explainer<'a> {
    game: &'a Game,
    weights: &'a Weights,
    earliest: Stage,
    evaluator: TermEvaluator<'a>,
}

impl<'a> Explainer<'a> {
    /// About the game's last position.
    pub fn new(game: &'a Game, weights: &'a Weights, earliest: Stage) -> Self {
        Self {
            game,
            weights,
            earliest,
            evaluator: TermEvaluator::new(weights, earliest, game.position().side_to_move()),
        }
    }

    /// Answers the words after `explain` at a prompt.
    pub fn answer(&self, words: &str) -> Result<String> {
        Ok(self.render(&Topic::parse(words, self.game.position(), self.weights)?, View::Themes))
    }

    /// Why a search chose one line over the next best.
    pub fn why_chosen(&self, chosen: &PvLine, next_best: &PvLine) -> String {
        let lines = [chosen.clone(), next_best.clone()];
        Why::of(self.game, lines, &mut self.analyst(None), &self.evaluator).text()
    }

    /// Why the best move beats this one or, if this is the best, the next best.
    pub fn why_not(&self, alternative: Move) -> Result<String> {
        Ok(self.search(Some(alternative), None)?.text())
    }

    fn analyst(&self, limits: Option<Limits>) -> Analyst {
        let default = || Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        Analyst::new(self.weights, self.earliest, &limits.unwrap_or_else(default))
    }

    fn search(&self, alternative: Option<Move>, limits: Option<Limits>) -> Result<Why<'a>> {
        let mut analyst = self.analyst(limits);
        let mut lines = analyst.lines(self.game, &[], 2);
        if let Some(alternative) =
            alternative.filter(|&mv| lines.len() == 2 && lines.iter().all(|line| line.pv[0] != mv))
        {
            lines = analyst.lines(self.game, &[lines[0].pv[0], alternative], 2);
        }
        let lines = <[PvLine; 2]>::try_from(lines)
            .map_err(|_| Error::input("there is no choice to explain: fewer than two moves are legal"))?;
        Ok(Why::of(self.game, lines, &mut analyst, &self.evaluator))
    }

    /// `view` applies to moves; `Topic::Position` has its own.
    fn render(&self, topic: &Topic, view: View) -> String {
        match topic {
            Topic::Position(view) => self.position(*view),
            Topic::Term(subject) => self.evaluator.evaluate(self.game.position()).term_details(*subject),
            Topic::Moves(moves) => self.moves(moves, view),
        }
    }

    fn position(&self, view: View) -> String {
        let position = self.game.position();
        let breakdown = self.evaluator.evaluate(position);
        let overview = Overview::of(&breakdown);
        match view {
            View::Themes => format!(
                "{}\n{}\n{}Pawns from White's side, weighed as {}.\n\
                 `explain king safety` opens a theme, and `explain all` shows every term.\n",
                wrap(&overview.summary, SCREEN_WIDTH).join("\n"),
                capture_warning(position).map_or_else(String::new, |warning| warning + "\n"),
                overview.table(),
                breakdown.stages()
            ),
            View::Theme(theme) => {
                // A dial may have the theme's name, and the user may mean either.
                let dial = Subject::find(theme.key(), self.weights).ok().filter(|it| it.is_dial());
                let dial = dial.filter(|&dial| breakdown.row(dial).score != 0.0);
                let entries =
                    dial.map_or_else(String::new, |dial| format!("\n{}", breakdown.term_details(dial)));
                format!(
                    "{}\n{}{entries}",
                    wrap(&overview.sentence(theme), SCREEN_WIDTH).join("\n"),
                    breakdown.term_table(Some(theme))
                )
            }
            View::All => breakdown.term_table(None) + &caveat(position),
        }
    }

    fn moves(&self, moves: &[Move], view: View) -> String {
        let start = self.game.position();
        let comparison = Comparison::of_moves(start, moves, &self.evaluator);
        let (unit, table) = match view {
            View::Themes => ("pawns", Overview::of_change(&comparison).table()),
            View::Theme(theme) => ("centipawns", comparison.table(Some(theme), Detail::All)),
            View::All => ("centipawns", comparison.table(None, Detail::All)),
        };
        let (line, caveat) = (start.san_line(moves), caveat(&position_after(start, moves)));
        format!(
            "What {line} changes, in {unit} from White's side, with the turn left out.\n\n{table}{caveat}"
        )
    }
}

/// A closing line where the static evaluation may mislead.
fn caveat(position: &Position) -> String {
    known_result(position)
        .or_else(|| capture_warning(position))
        .map_or_else(String::new, |text| format!("\n{text}\n"))
}

/// Every term of a position's evaluation.
pub fn table(position: &Position, weights: &Weights, earliest: Stage) -> String {
    Explainer::new(&Game::new(position.clone()), weights, earliest).position(View::All)
}
