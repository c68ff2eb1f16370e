//! The statistics of a set of games, as text, JSON or HTML.

mod html;
mod json;
mod output;
pub mod plot;
mod tables;
mod text;
mod verdict;

use std::cmp::Ordering;

pub use html::{is_page, page, table};
pub use output::SummaryArgs;
pub use tables::Table;

use super::results::{Mean, Style, Totals};
use super::stats::{Anchor, Decision, Elo, Sprt, ratings};
use lucena::support::{excerpt, rounded};

pub struct Summary<'a> {
    totals: &'a Totals,
    ratings: Vec<Option<Elo>>,
    /// The ratings to show, which differ from `ratings` only with an anchor.
    listed_ratings: Vec<Option<Elo>>,
    anchor: Option<Anchor>,
    /// Each player's normalised Elo against all its opponents.
    normalized: Vec<Option<Elo>>,
    /// The SPRT and its LLR, if one was asked for and there are two players.
    sprt: Option<(Sprt, f64)>,
    pub warnings: Vec<String>,
}

impl<'a> Summary<'a> {
    pub fn new(totals: &'a Totals, sprt: Option<Sprt>) -> Self {
        let advice = "; vary the games with more --openings";
        let mut warnings = Vec::from_iter(totals.repeats_warning().map(|warning| warning + advice));
        for player in &totals.players {
            let counts = list(player.warnings.iter());
            if !counts.is_empty() {
                warnings.push(format!("{} had warnings: {counts}", excerpt(&player.name)));
            }
        }
        let ratings = ratings(totals.players.len(), &totals.distinct.pairings, None);
        let against_all = totals.distinct.against_all(totals.players.len());
        Self {
            totals,
            listed_ratings: ratings.clone(),
            ratings,
            anchor: None,
            normalized: against_all.iter().map(|(_, sample)| sample.normalized_elo()).collect(),
            sprt: sprt.zip(totals.head_to_head()).map(|(sprt, sample)| (sprt, sprt.llr(sample.pairs))),
            warnings,
        }
    }

    pub fn decision(&self) -> Decision {
        self.sprt.map_or(Decision::Continue, |(sprt, llr)| sprt.decide(llr))
    }

    /// The players' indices: in the given order for two, best first for more.
    fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.ratings.len()).collect();
        if order.len() <= 2 {
            return order;
        }
        // In a gauntlet the first player has more games, so only percentage scores are comparable.
        let is_gauntlet = self.totals.played.pairings.iter().all(|pairing| pairing.players[0] == 0);
        let sort_key = |index: usize| {
            let wdl = self.totals.players[index].wdl();
            (if is_gauntlet { 0.0 } else { wdl.points() }, wdl.score())
        };
        order.sort_by(|&a, &b| sort_key(b).partial_cmp(&sort_key(a)).unwrap_or(Ordering::Equal));
        // Rated players are reordered among themselves by rating. Unrated ones keep their ranks.
        let mut rated: Vec<_> =
            order.iter().filter_map(|&index| Some((index, self.ratings[index]?.value))).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let ranks = order.iter_mut().filter(|index| self.ratings[**index].is_some());
        ranks.zip(rated).for_each(|(rank, (index, _))| *rank = index);
        order
    }
}

struct StyleStat {
    key: &'static str,
    heading: &'static str,
    decimals: usize,
    mean: Mean,
}

fn style_stats(style: &Style) -> [StyleStat; 7] {
    [
        ("castled_percent", "Castled %", 0, style.castled_percent),
        ("castling_move", "On move", 1, style.castling_move),
        ("center_at_move_10", "Centre at 10", 1, style.center),
        ("doubled_pawns", "Doubled pawns", 2, style.doubled_pawns),
        ("moves", "Moves", 0, style.moves),
        ("king_distance_at_move_20", "To king at 20", 1, style.king_distance),
        ("pawn_lead_at_move_20", "Pawns up at 20", 1, style.pawn_lead),
    ]
    .map(|(key, heading, decimals, mean)| StyleStat { key, heading, decimals, mean })
}

/// Names and their counts, the commonest first.
fn by_frequency(counts: impl IntoIterator<Item = (impl ToString, u64)>) -> Vec<(String, u64)> {
    let mut named: Vec<_> = counts.into_iter().map(|(kind, count)| (kind.to_string(), count)).collect();
    named.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    named
}

/// `checkmate 94, stalemate 5`.
fn list(counts: impl IntoIterator<Item = (impl ToString, u64)>) -> String {
    let items: Vec<_> = by_frequency(counts).iter().map(|(name, count)| format!("{name} {count}")).collect();
    items.join(", ")
}

/// `+34.9 +/- 56.4`, or as much of it as is known.
fn elo_text(elo: Option<Elo>) -> String {
    let Some(Elo { value, error }) = elo else { return "-".into() };
    let error = error.map_or(String::new(), |error| format!(" +/- {error:.1}"));
    format!("{:+.1}{error}", rounded(value, 1))
}
