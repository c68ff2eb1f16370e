//! The reasons as a person reads them, and as JSON.

use lucena::support::table;
use lucena::{Position, color_name};
use serde_json::Value;

use super::{CLEAR_MARGIN, Reason, Why};
use crate::analysis::position_after;
use crate::explain::breakdown::{TermEvaluator, sign};
use crate::explain::comparison::{Comparison, score_line};
use crate::explain::layout::{Detail, pawns, wrapped};
use crate::explain::words::known_result_words;
use crate::search::{PvLine, Score};

const PLIES_LISTED: usize = 8;

impl Why<'_> {
    /// The two moves, the better first.
    fn names(&self) -> [String; 2] {
        [&self.better, &self.worse].map(|line| self.game.position().san(line.pv[0]))
    }

    fn verdict(&self) -> String {
        let is_silent = self.reasons.is_empty() && !self.is_close();
        let aside = self.aside.as_ref().map_or_else(String::new, |text| format!(" {text}"));
        self.comparison() + if is_silent { " There is no simple reason." } else { "" } + &aside
    }

    fn comparison(&self) -> String {
        let ([name, other], margin) = (self.names(), self.margin());
        let mates = [&self.better, &self.worse].map(|line| line.score.mate_in().map(i32::is_positive));
        match mates {
            [Some(true), Some(true)] if margin == 0 => {
                format!("{name} and {other} both mate in as many moves.")
            }
            [Some(true), Some(true)] => format!("{name} mates sooner than {other}."),
            [Some(false), Some(false)] if margin == 0 => {
                format!("{name} and {other} both get mated in as many moves.")
            }
            [Some(_), _] | [_, Some(_)] => format!("{name} is better than {other}."),
            _ if self.is_close()
                && let [Some(result), others] = self.results =>
            {
                let moves = if others == Some(result) {
                    format!("{name} and {other} both lead")
                } else {
                    format!("{name} leads")
                };
                format!("{moves} to a known {}.", known_result_words(result))
            }
            _ if margin < CLEAR_MARGIN => format!("{name} and {other} are too close to tell."),
            _ => {
                let by = pawns(margin.into()).replace('+', "");
                format!("{name} is better than {other} by {by}.")
            }
        }
    }

    /// The main reasons, and the two lines.
    pub fn text(&self) -> String {
        let [name, other] = self.names();
        let told = self.reasons.iter().filter(|reason| !reason.is_detail);
        let mut sentences: Vec<String> = told.map(|reason| reason.text.clone()).collect();
        if sentences.is_empty() || self.is_close() || self.aside.is_some() {
            sentences.push(self.verdict());
        }
        sentences.extend(self.known_result.clone());
        sentences
            .extend(self.opening.iter().map(|(mv, it)| it.sentence_after(&self.game.position().san(*mv))));
        let lines: String = sentences.iter().map(|text| wrapped(text)).collect();
        let unbiased = |line: &PvLine| {
            let bias = if line.score.mate_in().is_none() { self.bias } else { 0 };
            PvLine { score: Score(line.score.0 - bias), ..line.clone() }
        };
        let listing = listing(
            self.game.position(),
            [(&name, &unbiased(&self.better)), (&other, &unbiased(&self.worse))],
        );
        let note = match self.bias {
            0 => String::new(),
            bias => format!(
                "The scores leave out these weights' bias of {} for their own side.\n",
                pawns(bias.into())
            ),
        };
        format!("Why {name} and not {other}?\n{lines}\n{listing}{note}")
    }

    /// Every term at the ends of the two lines.
    pub fn ledger(&self, evaluator: &TermEvaluator) -> String {
        let (ends, lines) = (self.ends(evaluator), [&self.worse, &self.better]);
        let (searched, totals) = (lines.map(|line| f64::from(line.score.0)), ends.totals());
        let mut rows = ends.rows(None, Detail::All);
        if searched != totals && lines.iter().all(|line| line.score.mate_in().is_none()) {
            let mut adjustment =
                score_line("added by the search", [0, 1].map(|line| searched[line] - totals[line]));
            adjustment[4] = "what it saw further on".to_owned();
            rows.extend([adjustment, score_line("score of the line", searched)]);
        }
        let whole: String = lines
            .iter()
            .rev()
            .map(|line| format!("  {}\n", self.game.position().san_line(&line.pv)))
            .collect();
        format!(
            "The whole lines:\n\n{whole}\nAt their ends, in centipawns from {}'s side:\n\n{}",
            color_name(ends.viewer),
            table(&rows, &[0, 4])
        )
    }

    /// The worse line's end, then the better one's, so that a gain is what the choice gains.
    fn ends(&self, evaluator: &TermEvaluator) -> Comparison {
        let [name, other] = self.names();
        let end = |line: &PvLine| evaluator.evaluate(&position_after(self.game.position(), &line.pv));
        let breakdowns = [&self.worse, &self.better].map(end);
        Comparison { labels: [other, name], breakdowns, viewer: self.game.position().side_to_move() }
    }

    pub fn json(&self, evaluator: &TermEvaluator) -> Value {
        let position = self.game.position();
        let mut json = lines_json(&self.ends(evaluator), position, [Some(&self.worse), Some(&self.better)]);
        json["verdict"] = self.verdict().into();
        json["reasons"] = self.reasons.iter().map(Reason::json).collect();
        json["faults"] = self.faults.iter().map(Reason::json).collect();
        json["opening"] = Value::Null;
        if let Some((mv, opening)) = &self.opening {
            json["opening"] = opening.json();
            json["opening"]["move"] = position.uci(*mv).into();
        }
        json
    }
}

/// A row for each line: its label, its score for the side to move, and its first moves.
pub fn listing<const N: usize>(before: &Position, lines: [(&String, &PvLine); N]) -> String {
    let score = |score: Score| match score.mate_in() {
        Some(moves) if moves > 0 => format!("mate in {moves}"),
        Some(moves) => format!("mated in {}", -moves),
        None => pawns(score.0.into()),
    };
    let moves = |line: &PvLine| before.san_line(&line.pv[..line.pv.len().min(PLIES_LISTED)]);
    table(&lines.map(|(label, line)| [format!("  {label}"), score(line.score), moves(line)]), &[0, 2])
}

/// Each of the compared evaluations gains its line's first `move`, the `line`, and its `search_score`.
pub fn lines_json(comparison: &Comparison, position: &Position, lines: [Option<&PvLine>; 2]) -> Value {
    let mut json = comparison.json();
    for (index, line) in lines.into_iter().enumerate() {
        let moves = position.uci_line(line.map_or(&[][..], |line| &line.pv));
        let compared = &mut json["compared"][index];
        compared["move"] = moves.first().cloned().into();
        compared["line"] = moves.into();
        compared["search_score"] =
            line.map(|line| sign(position.side_to_move()) as i32 * line.score.0).into();
    }
    json
}
