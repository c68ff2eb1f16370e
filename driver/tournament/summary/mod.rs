//! The figures of a set of games, and their three forms: text, JSON and a page.

mod html;
mod json;
mod output;
pub mod plot;
mod tables;
mod text;
mod verdict;

use std::cmp::Ordering;

pub use html::{page, table};
pub use output::{OutputArgs, check_page, check_replaceable};
pub use tables::Table;

use super::results::{MOST_REMEMBERED, Mean, Standing, Style, Tally};
use super::stats::{Anchor, Elo, Sample, Sprt, ratings};
use lucena::support::excerpt;

pub struct Summary<'a> {
    tally: &'a Tally,
    ratings: Vec<Option<Elo>>,
    /// As they are shown: the same, unless there is an anchor.
    listed_ratings: Vec<Option<Elo>>,
    anchor: Option<Anchor>,
    /// Each player's, against its opponents.
    normalized: Vec<Option<Elo>>,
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
        let warned = |player: &Standing| {
            let counts: Vec<_> = player.warnings.iter().collect();
            (!counts.is_empty()).then(|| format!("{} had warnings: {}", excerpt(&player.name), list(&counts)))
        };
        let ratings = ratings(tally.players.len(), &tally.pairings, None);
        Self {
            tally,
            listed_ratings: ratings.clone(),
            ratings,
            anchor: None,
            normalized: tally.against_the_field().iter().map(Sample::normalized_elo).collect(),
            sprt: sprt.zip(tally.duel()).map(|(sprt, sample)| (sprt, sprt.llr(sample.pairs))),
            warnings: repeats.into_iter().chain(tally.players.iter().filter_map(warned)).collect(),
        }
    }

    /// Gives the ratings on the scale on which a player has this one.
    fn anchor(&mut self, anchor: Anchor) {
        self.listed_ratings = ratings(self.tally.players.len(), &self.tally.pairings, Some(anchor));
        self.anchor = Some(anchor);
    }

    /// The players' indices: two as they were given, more from the best down.
    fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.ratings.len()).collect();
        if order.len() <= 2 {
            return order;
        }
        // In a gauntlet the first player has most of the games, so only shares of the points compare.
        let is_gauntlet = self.tally.pairings.iter().all(|pairing| pairing.players[0] == 0);
        let merit = |index: usize| {
            let wdl = self.tally.players[index].wdl();
            (if is_gauntlet { 0.0 } else { wdl.points() }, wdl.score())
        };
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).unwrap_or(Ordering::Equal));
        // Those who have a rating share out their places by it. The others keep theirs.
        let mut rated: Vec<_> =
            order.iter().filter_map(|&index| Some((index, self.ratings[index]?.value))).collect();
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let places = order.iter_mut().filter(|index| self.ratings[**index].is_some());
        places.zip(rated).for_each(|(place, (index, _))| *place = index);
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

/// `checkmate 94, stalemate 5`.
fn list(counts: &[(impl ToString, u64)]) -> String {
    let items: Vec<_> = by_frequency(counts).iter().map(|(name, count)| format!("{name} {count}")).collect();
    items.join(", ")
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
