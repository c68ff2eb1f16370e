//! The reasons as a person reads them, and as JSON.

use lucena::support::{table, wrap};
use lucena::{Position, color_name};
use serde_json::{Value, json};

use super::{CLEAR_MARGIN, Claim, Reason, Why};
use crate::explain::breakdown::{TermEvaluator, sign};
use crate::explain::comparison::{Comparison, score_line};
use crate::explain::layout::{Detail, SCREEN_WIDTH, pawns};
use crate::explain::words::square_names;
use crate::search::{PvLine, Score};

const PLIES_LISTED: usize = 8;

impl Why<'_> {
    fn verdict(&self) -> String {
        let ([name, other], margin) = (self.rivals.names(), self.rivals.margin());
        let mates =
            [&self.rivals.better, &self.rivals.worse].map(|line| line.score.mate_in().map(i32::is_positive));
        match mates {
            [Some(true), Some(true)] if margin == 0 => format!("{name} and {other} both mate, and as soon."),
            [Some(true), Some(true)] => format!("{name} mates sooner than {other}."),
            [Some(false), Some(false)] if margin == 0 => {
                format!("{name} and {other} are both mated, and as soon.")
            }
            [Some(_), _] | [_, Some(_)] => format!("{name} is better than {other}."),
            _ if margin < CLEAR_MARGIN => format!("{name} and {other} are too close to tell."),
            _ => {
                let by = pawns(margin.into()).replace('+', "");
                let silence =
                    if self.reasons.is_empty() { ", for no one reason that shows in the lines" } else { "" };
                format!("{name} is better than {other} by {by}{silence}.")
            }
        }
    }

    /// The main reasons, and the two lines.
    pub fn text(&self) -> String {
        let [name, other] = self.rivals.names();
        // Further entries for one line only name more of its motifs.
        let mut told: Vec<&Reason> = self.reasons.iter().collect();
        told.dedup_by(|next, first| {
            next.claim.is_some() && next.claim == first.claim && next.line == first.line
        });
        let mut sentences: Vec<String> = told.iter().map(|reason| reason.text.clone()).collect();
        if sentences.is_empty() || self.rivals.margin() < CLEAR_MARGIN {
            sentences.push(self.verdict());
        }
        let lines: String =
            sentences.iter().flat_map(|text| wrap(text, SCREEN_WIDTH)).map(|line| line + "\n").collect();
        let listing =
            listing(self.rivals.position(), [(&name, &self.rivals.better), (&other, &self.rivals.worse)]);
        format!("Why {name} and not {other}?\n{lines}\n{listing}")
    }

    /// Every term at the ends of the two lines.
    pub fn ledger(&self, evaluator: &TermEvaluator) -> String {
        let (ends, lines) = (self.ends(evaluator), [&self.rivals.worse, &self.rivals.better]);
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
            .map(|line| format!("  {}\n", self.rivals.position().san_line(&line.pv)))
            .collect();
        format!(
            "The whole lines:\n\n{whole}\nAt their ends, in centipawns from {}'s side:\n\n{}",
            color_name(ends.viewer),
            table(&rows, &[0, 4])
        )
    }

    /// The worse line's end, then the better one's, so that a gain is what the choice gains.
    fn ends(&self, evaluator: &TermEvaluator) -> Comparison {
        let [name, other] = self.rivals.names();
        let end = |line: &PvLine| evaluator.evaluate(&self.rivals.position_after(&line.pv));
        let breakdowns = [&self.rivals.worse, &self.rivals.better].map(end);
        Comparison { labels: [other, name], breakdowns, viewer: self.rivals.mover() }
    }

    pub fn json(&self, evaluator: &TermEvaluator) -> Value {
        let position = self.rivals.position();
        let mut json = lines_json(
            &self.ends(evaluator),
            position,
            [Some(&self.rivals.worse), Some(&self.rivals.better)],
        );
        json["verdict"] = self.verdict().into();
        json["reasons"] = self.reasons.iter().map(|reason| reason.json(position)).collect();
        json["faults"] = self.faults.iter().map(|reason| reason.json(position)).collect();
        json
    }
}

impl Reason {
    fn json(&self, start: &Position) -> Value {
        let mut json = json!({
            "kind": self.kind,
            "name": self.name,
            "text": self.text,
            "squares": square_names(self.squares),
            "line": start.uci_line(&self.line),
            "missed": self.missed,
        });
        match self.claim {
            Some(Claim::Mate(moves)) => json["mate"] = moves.into(),
            Some(Claim::Material(pawns)) => json["material"] = pawns.into(),
            None => {}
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
