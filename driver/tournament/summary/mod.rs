//! The figures of a set of games, and their three forms: text, JSON and a page.

mod html;
mod plot;
mod tables;
mod text;
mod verdict;

use std::path::PathBuf;

use lucena::support::{Error, Result, files};
use lucena::{note, outln};
use serde_json::{Map, Value, json};

pub use tables::Table;

use super::results::{MOST_REMEMBERED, Mean, Record, Style, Tally};
use super::stats::{Decision, Elo, Sprt, ratings};

/// How `match` and `report` give their results.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also show how each player behaved: castling, the centre, its pawns, its attack, game length
    #[arg(long)]
    style: bool,
    /// Also write one self-contained page with the tables, and plots of Elo and LLR
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl OutputArgs {
    /// Refuses, before the work is done, a page that has no folder or would replace a file of games.
    pub fn check<'a>(&self, games: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        let Some(page) = &self.html else { return Ok(()) };
        if page.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            return Err(Error::input(format!("{}: there is no such folder", page.display())));
        }
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let is_pgn = page.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        if is_pgn || (!self.has_page_on_stdout() && games.into_iter().any(|path| real(path) == real(page))) {
            let cause = "--html names the page to write, and this is a file of games";
            return Err(Error::input(format!("{}: {cause}", page.display())));
        }
        Ok(())
    }

    pub fn has_page_on_stdout(&self) -> bool {
        self.html.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// Where games or the page have stdout, the figures go to stderr, so that a pipe carries one format.
    pub fn show(&self, summary: &Summary, games_have_stdout: bool) -> Result<()> {
        summary.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        // Neither a closed pipe nor a page that cannot be written costs the other output.
        let written = self.html.as_ref().map_or(Ok(()), |path| files::replace(path, summary.html()));
        let text = if self.json { summary.json(self.style).to_string() } else { summary.text(self.style) };
        if games_have_stdout || self.has_page_on_stdout() {
            note!("{text}");
            return written;
        }
        written.and(outln!("{text}"))
    }
}

pub struct Summary<'a> {
    tally: &'a Tally,
    ratings: Vec<Option<Elo>>,
    /// The test and its log-likelihood ratio, if one was asked for and there are two players.
    sprt: Option<(Sprt, f64)>,
    pub warnings: Vec<String>,
}

impl<'a> Summary<'a> {
    pub fn new(tally: &'a Tally, sprt: Option<Sprt>) -> Self {
        let repeats = (tally.repeats > 1 && tally.repeats * 50 >= tally.games.min(MOST_REMEMBERED as u64))
            .then(|| {
                let cause = "so the figures look surer than they are; vary the games with --openings";
                format!("at least {} of the games repeat another move for move, {cause}", tally.repeats)
            });
        Self {
            tally,
            ratings: ratings(tally.players.len(), &tally.pairings),
            sprt: sprt.zip(tally.duel()).map(|(sprt, sample)| (sprt, sprt.llr(&sample.pairs))),
            warnings: Vec::from_iter(repeats),
        }
    }

    pub fn json(&self, with_style: bool) -> Value {
        let duel = self.tally.duel();
        let players: Vec<_> =
            (0..self.ratings.len()).map(|index| self.player_json(index, with_style)).collect();
        let sprt = self.sprt.map(|(sprt, llr)| {
            json!({
                "llr": rounded(llr, 2), "lower": rounded(-Sprt::bound(), 2), "upper": rounded(Sprt::bound(), 2),
                "verdict": Decision::of(llr), "elo0": sprt.elo0, "elo1": sprt.elo1,
            })
        });
        let crosstable = self.tally.pairings.iter().filter_map(|pairing| {
            let [player, opponent] = pairing.players.map(|index| &self.tally.players[index].name);
            let [losses, draws, wins] = self.tally.record(pairing.players[0], pairing.players[1])?;
            Some(json!({"player": player, "opponent": opponent, "wins": wins, "losses": losses, "draws": draws}))
        });
        json!({
            "games": self.tally.games,
            "players": players,
            "pentanomial": duel.map(|sample| sample.pairs),
            "terminations": counts_json(&self.tally.endings),
            "sprt": sprt,
            "los": duel.map(|sample| rounded(sample.superiority(), 4)),
            "crosstable": crosstable.collect::<Vec<_>>(),
            "verdict": self.verdict(),
            "warnings": self.warnings,
        })
    }

    fn player_json(&self, index: usize, with_style: bool) -> Value {
        let (player, elo) = (&self.tally.players[index], self.ratings[index]);
        let [losses, draws, wins] = player.record;
        let mut entry = json!({
            "name": player.name, "wins": wins, "losses": losses, "draws": draws,
            "points": points(player.record),
            "elo": elo.map(|elo| rounded(elo.value, 1)),
            "elo_error": elo.and_then(|elo| elo.error).map(|error| rounded(error, 1)),
            "forfeits": counts_json(&player.forfeits),
        });
        if with_style {
            let figure = |Figure { key, mean, .. }| {
                let [value, error] = [mean.value(), mean.error()].map(|value| Some(rounded(value?, 2)));
                (key.to_owned(), json!({"mean": value, "error": error}))
            };
            entry["style"] = Value::Object(figures(&player.style).into_iter().map(figure).collect());
        }
        entry
    }

    /// The players' indices: two as they were given, more from the best down.
    fn ranking(&self) -> Vec<usize> {
        let merit = |index: usize| {
            let score = score(self.tally.players[index].record).unwrap_or(0.0);
            // Without a rating, a player is above or below all who have one, unless nobody has.
            self.ratings[index].map_or((score - 0.5) * 1e9, |elo| elo.value)
        };
        let mut order: Vec<_> = (0..self.ratings.len()).collect();
        if order.len() > 2 {
            order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        }
        order
    }
}

struct Figure {
    key: &'static str,
    heading: &'static str,
    places: usize,
    mean: Mean,
}

fn figures(style: &Style) -> [Figure; 7] {
    [
        ("castled_percent", "Castled %", 0, style.castled_percent),
        ("castling_move", "On move", 1, style.castling_move),
        ("center_at_move_10", "Centre at 10", 1, style.center),
        ("doubled_pawns", "Doubled pawns", 2, style.doubled_pawns),
        ("moves", "Moves", 0, style.moves),
        ("king_distance_at_move_20", "To king at 20", 1, style.king_distance),
        ("pawn_lead_at_move_20", "Pawns up at 20", 1, style.pawn_lead),
    ]
    .map(|(key, heading, places, mean)| Figure { key, heading, places, mean })
}

fn points([_, draws, wins]: Record) -> f64 {
    f64::from(wins) + f64::from(draws) / 2.0
}

fn score(record: Record) -> Option<f64> {
    let games: u32 = record.iter().sum();
    (games > 0).then(|| points(record) / f64::from(games))
}

/// Never minus zero.
fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (value * scale).round() / scale + 0.0
}

/// Names and their counts, the commonest first.
fn by_frequency(counts: &[(impl ToString, u64)]) -> Vec<(String, u64)> {
    let mut named: Vec<_> = counts.iter().map(|(kind, count)| (kind.to_string(), *count)).collect();
    named.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    named
}

fn counts_json(counts: &[(impl ToString, u64)]) -> Map<String, Value> {
    by_frequency(counts).into_iter().map(|(name, count)| (name, count.into())).collect()
}

/// `+34.9 +/- 56.4`, or as much of it as is known.
fn elo_text(elo: Option<Elo>) -> String {
    elo.map_or("-".into(), |Elo { value, error }| {
        format!(
            "{:+.1}{}",
            rounded(value, 1),
            error.map_or(String::new(), |error| format!(" +/- {error:.1}"))
        )
    })
}
