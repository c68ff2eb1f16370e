//! The model's answer for one position: the moves with their chances, shown or played.

use std::cmp::Reverse;
use std::time::Duration;

use lucena::Position;
use lucena::support::{rounded, table};
use serde_json::{Value, json};

use super::looks::Looks;
use crate::search::{PvLine, SearchReport};

pub struct Prediction {
    /// It starts with the move.
    pub line: PvLine,
    depth: u32,
    pub probability: f64,
}

impl Prediction {
    pub fn percent(&self) -> String {
        let percent = 100.0 * self.probability;
        if percent < 0.05 { "<0.1%".into() } else { format!("{percent:.1}%") }
    }
}

pub struct Predictions {
    /// The likeliest first.
    pub moves: Vec<Prediction>,
    nodes: u64,
    elapsed: Duration,
}

impl Predictions {
    pub(super) fn new(looks: Looks, probabilities: Vec<f64>) -> Self {
        let moves = looks.moves.into_iter().zip(probabilities);
        let mut moves: Vec<_> = moves
            .map(|(it, probability)| Prediction { line: it.line, depth: it.depth, probability })
            .collect();
        moves.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Self { moves, nodes: looks.nodes, elapsed: looks.elapsed }
    }

    /// The index of the move that a number from 0 to 1 picks, among those allowed. `None` if there is none.
    pub fn pick(&self, roll: f64, is_allowed: impl Fn(&Prediction) -> bool) -> Option<usize> {
        let allowed = || self.moves.iter().enumerate().filter(|(_, it)| is_allowed(it));
        let mut left = roll * allowed().map(|(_, it)| it.probability).sum::<f64>();
        let reaches = |(_, it): &(usize, &Prediction)| {
            left -= it.probability;
            left < 0.0
        };
        allowed().find(reaches).or(allowed().next()).map(|(index, _)| index)
    }

    /// As a search reports: the move that is played, and then the best of the others, up to `lines` in all.
    pub fn report(&self, played: usize, lines: usize) -> SearchReport {
        let mut others: Vec<_> = self.moves.iter().map(|it| it.line.clone()).collect();
        let first = others.remove(played);
        others.sort_by_key(|line| Reverse(line.score));
        let depth = self.moves[played].depth;
        SearchReport {
            depth,
            seldepth: depth.max(first.pv.len() as u32),
            nodes: self.nodes,
            elapsed: self.elapsed,
            hashfull: 0,
            tbhits: 0,
            is_solved: false,
            lines: std::iter::once(first).chain(others).take(lines.max(1)).collect(),
        }
    }

    pub fn json(&self, position: &Position) -> Value {
        let entry = |it: &Prediction| {
            let mv = it.line.pv[0];
            let probability = rounded(it.probability, 6);
            json!({"move": position.uci(mv), "san": position.san(mv), "probability": probability})
        };
        self.moves.iter().map(entry).collect()
    }

    pub fn text(&self, position: &Position) -> String {
        let row = |it: &Prediction| [position.san(it.line.pv[0]), it.percent()];
        table(&self.moves.iter().map(row).collect::<Vec<_>>(), &[0])
    }
}
