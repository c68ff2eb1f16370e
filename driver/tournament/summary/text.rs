//! The summary for a terminal.

use lucena::support::{excerpt, rounded};

use super::{Summary, elo_text};
use crate::tournament::results::Wdl;
use crate::tournament::stats::{EloModel, Sprt};

/// More would not fit a terminal of 80 characters.
const STYLE_COLUMNS: usize = 6;

impl Summary<'_> {
    /// Its last line is the verdict.
    pub fn text(&self, with_style: bool) -> String {
        let detail = |(label, value): (String, String)| format!("{}: {value}\n", excerpt(&label));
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
    pub fn progress_line(&self) -> String {
        let Some(&index) = self.ranking().first() else { return String::new() };
        let player = &self.totals.players[index];
        let Wdl { wins, draws, losses } = player.wdl();
        let llr = self.sprt.map_or(String::new(), |(sprt, llr)| {
            format!("  LLR {:.2}/{:.2}", rounded(llr, 2), sprt.bounds()[usize::from(llr >= 0.0)])
        });
        // The line has room for only one of Elo and nElo.
        let (scale, elo) = match self.sprt {
            Some((Sprt { model: EloModel::Normalized, .. }, _)) => ("nElo", self.normalized[index]),
            _ => ("Elo", self.ratings[index]),
        };
        format!("{} +{wins} ={draws} -{losses}  {scale} {}{llr}", excerpt(&player.name), elo_text(elo))
    }
}
