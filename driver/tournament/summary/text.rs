//! The summary for a terminal.

use super::{Summary, elo_text, rounded};
use crate::expect::printable;
use crate::tournament::stats::Sprt;

/// More would not fit a terminal of 80 characters.
const STYLE_COLUMNS: usize = 6;

impl Summary<'_> {
    /// Its last line is the verdict.
    pub fn text(&self, with_style: bool) -> String {
        let detail = |(label, value): (String, String)| format!("{}: {value}\n", printable(&label));
        let mut sections = vec![self.standings().to_string()];
        sections.extend((self.ratings.len() > 2).then(|| self.crosstable().to_string()));
        if with_style {
            sections.extend(self.style().split_at(STYLE_COLUMNS).map(|table| table.to_string()));
        }
        sections.push(self.details().into_iter().map(detail).collect());
        sections.push(self.verdict());
        sections.join("\n")
    }

    /// For the progress line: the first of two players, or the best of more.
    pub fn headline(&self) -> String {
        let Some(&index) = self.ranking().first() else { return String::new() };
        let player = &self.tally.players[index];
        let [losses, draws, wins] = player.record;
        let llr = self
            .sprt
            .map_or(String::new(), |(_, llr)| format!("  LLR {:.2}/{:.2}", rounded(llr, 2), Sprt::bound()));
        format!("{} +{wins} ={draws} -{losses}  Elo {}{llr}", player.name, elo_text(self.ratings[index]))
    }
}
