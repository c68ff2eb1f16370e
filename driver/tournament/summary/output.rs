//! The output flags of `match` and `report`.

use std::path::PathBuf;

use lucena::support::files::{Existing, Files, OutputFile};
use lucena::support::{Error, Result, nearest};
use lucena::{note, outln};

use super::{Summary, is_page};
use crate::tournament::results::Totals;
use crate::tournament::stats::{Anchor, ratings};

const MAX_ANCHOR_ELO: f64 = 100_000.0;

#[derive(clap::Args)]
pub struct SummaryArgs {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also show each player's style: castling, centre control, pawns, attack and game length
    #[arg(long)]
    style: bool,
    /// Also write a self-contained HTML page with the tables, and plots of Elo and LLR
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Fix this player's rating at ELO, or at 0, and rate the others relative to it
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
}

impl SummaryArgs {
    pub fn declare_page(&self, files: &mut Files) -> Result<Option<OutputFile>> {
        files.may_write(
            "--html",
            self.html.as_deref(),
            Existing::ReplaceOwn(|head| is_page(head, "Standings")),
        )
    }

    pub fn anchor(&self, totals: &Totals) -> Result<Option<Anchor>> {
        let Some(text) = self.anchor.as_deref() else { return Ok(None) };
        let names = || totals.players.iter().map(|player| player.name.as_str());
        let (name, elo) = match text.rsplit_once('=').map(|(name, elo)| (name, elo.parse::<f64>())) {
            Some((name, Ok(elo))) if elo.abs() <= MAX_ANCHOR_ELO => (name, elo),
            _ => (text, 0.0),
        };
        let player = names().position(|known| known == name).ok_or_else(|| {
            let nearest = nearest(name, names()).unwrap_or_default();
            Error::input(format!("--anchor: no player is named {name:?}; did you mean {nearest:?}?"))
        })?;
        Ok(Some(Anchor { player, elo }))
    }

    /// If one of the `files` goes to stdout, the summary goes to stderr, so that a pipe carries one format.
    pub fn show(&self, mut summary: Summary, page: Option<OutputFile>, files: &Files) -> Result<()> {
        let totals = summary.totals;
        summary.anchor = self.anchor(totals)?;
        if summary.anchor.is_some() {
            summary.listed_ratings = ratings(totals.players.len(), &totals.distinct.pairings, summary.anchor);
        }
        summary.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        // Both outputs are attempted, even if one fails.
        let written = page.map_or(Ok(()), |mut page| page.replace(summary.html()));
        let text = if self.json { summary.json(self.style).to_string() } else { summary.text(self.style) };
        if files.takes_stdout() {
            note!("{text}");
            return written;
        }
        written.and(outln!("{text}"))
    }
}
