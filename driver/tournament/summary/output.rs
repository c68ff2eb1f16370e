//! The output flags of `match` and `report`.

use std::path::{Path, PathBuf};

use lucena::support::{Error, Result, files, nearest};
use lucena::{note, outln};

use super::Summary;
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
    /// Fails early if the HTML file could not be written.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        self.html.as_ref().map_or(Ok(()), |page| check_html_path(page, inputs))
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

    pub fn has_html_on_stdout(&self) -> bool {
        self.html.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// If the PGN or the HTML goes to stdout, the summary goes to stderr, so that a pipe carries one format.
    pub fn show(&self, mut summary: Summary, games_have_stdout: bool) -> Result<()> {
        let totals = summary.totals;
        summary.anchor = self.anchor(totals)?;
        if summary.anchor.is_some() {
            summary.listed_ratings = ratings(totals.players.len(), &totals.pairings, summary.anchor);
        }
        summary.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        // Both outputs are attempted, even if one fails.
        let written = self.html.as_ref().map_or(Ok(()), |path| files::replace(path, summary.html()));
        let text = if self.json { summary.json(self.style).to_string() } else { summary.text(self.style) };
        if games_have_stdout || self.has_html_on_stdout() {
            note!("{text}");
            return written;
        }
        written.and(outln!("{text}"))
    }
}

/// Fails if the HTML file cannot be written, or would overwrite a PGN file or one of `others`.
pub fn check_html_path<'a>(page: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    if files::is_stream(page) {
        return Ok(());
    }
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let is_pgn = page.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    if is_pgn || others.into_iter().any(|path| real(path) == real(page)) {
        let cause = "--html names the page to write, and this is a file of games or settings";
        return Err(Error::input(format!("{}: {cause}", page.display())));
    }
    check_replaceable(&real(page))
}

/// Fails now if the file could not be written at the end of a long run.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let cause = match tempfile::tempfile_in(folder) {
        _ if path.is_dir() => "it is a folder; name a file".into(),
        Ok(_) => return Ok(()),
        Err(_) if !folder.is_dir() => "there is no such folder".into(),
        Err(error) => format!("its folder cannot be written: {}", error.kind()),
    };
    Err(Error::input(format!("{}: {cause}", path.display())))
}
