//! The evaluation in plain words: why a position scores what it does, and why one move is better than another.

mod assessment;
pub mod board;
mod breakdown;
mod checks;
mod choice;
mod claims;
pub mod command;
mod comparison;
mod facts;
mod headline;
mod hint;
pub mod ideas;
mod layout;
mod lookahead;
mod overview;
mod plans;
mod reasons;
mod report;
mod request;
mod screen;
mod sentences;
mod standing;
#[cfg(test)]
mod tests;
mod words;

use lucena::book::OpeningNames;
use lucena::exchange::is_en_prise;
use lucena::support::{Error, Result, nearest};
use lucena::{Game, Move, Position};
use serde_json::{Value, json};

use crate::analysis::{parse_moves, position_after};
use crate::weights::{Stage, Theme, Weights};
use assessment::Assessment;
use breakdown::{Breakdown, Subject, TermEvaluator};
use comparison::Comparison;
use headline::known_result;
use ideas::{Ideas, Opening};
use layout::Detail;
pub use layout::wrapped;
use overview::Overview;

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
    /// Every idea that holds, with its advice.
    Ideas,
    Moves(Vec<Move>),
}

impl Topic {
    /// Nothing, `all`, a theme, a term, `ideas`, or moves.
    fn parse(words: &str, position: &Position, weights: &Weights) -> Result<Self> {
        match (words.trim().to_lowercase().as_str(), Theme::from_key(words), Subject::find(words, weights)) {
            ("", ..) => Ok(Self::Position(View::Themes)),
            ("all", ..) => Ok(Self::Position(View::All)),
            (_, Ok(theme), _) => Ok(Self::Position(View::Theme(theme))),
            (_, _, Ok(subject)) => Ok(Self::Term(subject)),
            ("ideas", ..) => Ok(Self::Ideas),
            _ if words.contains(|c: char| c.is_ascii_digit() || c == '-') => {
                parse_moves(position, words).map(Self::Moves)
            }
            _ => parse_moves(position, words).map(Self::Moves).map_err(|_| {
                let terms = weights.terms().map(|term| term.key());
                let known =
                    ["why", "all", "ideas"].into_iter().chain(Theme::ALL.map(Theme::key)).chain(terms);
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
    ideas: &'a Ideas,
    opening_names: &'a OpeningNames,
}

impl<'a> Explainer<'a> {
    /// About the game's last position.
    pub fn new(game: &'a Game, weights: &'a Weights, earliest: Stage, ideas: &'a Ideas) -> Self {
        Self {
            game,
            weights,
            earliest,
            evaluator: TermEvaluator::new(weights, earliest, game.position().side_to_move()),
            ideas,
            opening_names: OpeningNames::shipped(),
        }
    }

    /// Names openings as this book does, and not as the shipped one.
    pub fn with_opening_names(self, opening_names: &'a OpeningNames) -> Self {
        Self { opening_names, ..self }
    }

    /// Answers the words after `explain` at a prompt.
    pub fn answer(&self, words: &str) -> Result<String> {
        Ok(match Topic::parse(words, self.game.position(), self.weights)? {
            Topic::Position(View::Themes) => self.overview(Some(&self.assess(None))),
            topic => self.render(&topic, View::Themes),
        })
    }

    /// Every term of the position's evaluation.
    pub fn every_term(&self) -> String {
        self.position(View::All)
    }

    /// The position's evaluation with both sides weighed alike.
    fn unbiased_breakdown(&self) -> Breakdown {
        let position = self.game.position();
        if !self.weights.is_biased() {
            return self.evaluator.evaluate(position);
        }
        TermEvaluator::new(&self.weights.unbiased(), self.earliest, position.side_to_move())
            .evaluate(position)
    }

    /// The evaluation as the search uses it. Where the weights favour a side, `unbiased` has it without that.
    fn position_json(&self, assessment: Option<&Assessment>) -> Value {
        let mut json = self.evaluator.evaluate(self.game.position()).json();
        if self.weights.is_biased() {
            let mut unbiased = self.unbiased_breakdown().json();
            json["summary"] = unbiased["summary"].take();
            let [total, themes, terms] = ["total", "themes", "terms"].map(|key| unbiased[key].take());
            json["unbiased"] = json!({ "total": total, "themes": themes, "terms": terms });
        }
        if let Some(verdict) = self.static_verdict() {
            json["summary"] = verdict.into();
        }
        if let Some(assessment) = assessment {
            assessment.add_to(&mut json, self.ideas, self.game.position());
            json["opening"] = self.opening(self.game).map(|it| it.json()).into();
        }
        json
    }

    /// What a known ending says of the result, where the rules and the solved endings are silent.
    fn static_verdict(&self) -> Option<String> {
        let position = self.game.position();
        if known_result(position).is_some() { None } else { self.ideas.known_ending(position)?.verdict() }
    }

    fn opening(&self, game: &Game) -> Option<Opening> {
        self.ideas.opening(self.opening_names, game)
    }

    /// `view` applies to moves; `Topic::Position` has its own.
    fn render(&self, topic: &Topic, view: View) -> String {
        match topic {
            Topic::Position(view) => self.position(*view),
            Topic::Term(subject) => self.evaluator.evaluate(self.game.position()).term_details(*subject),
            Topic::Ideas => self.every_idea(),
            Topic::Moves(moves) => self.moves(moves, view),
        }
    }

    fn position(&self, view: View) -> String {
        let position = self.game.position();
        let breakdown = self.evaluator.evaluate(position);
        let overview = Overview::of(&breakdown);
        match view {
            View::Themes => self.overview(None),
            View::Theme(theme) => {
                // A dial may have the theme's name, and the user may mean either.
                let dial = Subject::find(theme.key(), self.weights).ok().filter(|it| it.is_dial());
                let dial = dial.filter(|&dial| breakdown.row(dial).score != 0.0);
                let entries =
                    dial.map_or_else(String::new, |dial| format!("\n{}", breakdown.term_details(dial)));
                format!(
                    "{}{}{entries}",
                    wrapped(&overview.sentence(theme)),
                    breakdown.term_table(Some(theme))
                )
            }
            View::All => breakdown.term_table(None) + &caveat(position, None),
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
        let (line, caveat) = (start.san_line(moves), caveat(&position_after(start, moves), moves.last()));
        format!(
            "What {line} changes, in {unit} from White's side, with the turn left out.\n\n{table}{caveat}"
        )
    }
}

/// A closing line where the static evaluation may mislead.
fn caveat(position: &Position, last_move: Option<&Move>) -> String {
    let capture = || {
        let square = last_move.map(|mv| mv.to).filter(|&square| is_en_prise(position, square))?;
        Some(format!(
            "Nothing is searched here, and {} can be taken.",
            words::describe_piece(position.board(), square)
        ))
    };
    known_result(position).or_else(capture).map_or_else(String::new, |text| format!("\n{text}\n"))
}
