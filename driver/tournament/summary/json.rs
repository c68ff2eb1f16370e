//! The summary as JSON.

use serde_json::{Map, Value, json};

use lucena::support::rounded;

use super::{StyleStat, Summary, by_frequency, style_stats};
use crate::tournament::results::Wdl;
use crate::tournament::stats::Elo;

impl Summary<'_> {
    pub fn json(&self, with_style: bool) -> Value {
        let (head_to_head, white) = (self.totals.head_to_head(), self.totals.white_wdl());
        let players: Vec<_> =
            (0..self.ratings.len()).map(|index| self.player_json(index, with_style)).collect();
        let sprt = self.sprt.map(|(sprt, llr)| {
            let [lower, upper] = sprt.bounds().map(|bound| rounded(bound, 2));
            json!({
                "llr": rounded(llr, 2), "lower": lower, "upper": upper, "verdict": sprt.decide(llr),
                "elo0": sprt.elo0, "elo1": sprt.elo1, "model": sprt.model, "alpha": sprt.alpha, "beta": sprt.beta,
            })
        });
        let crosstable = self.totals.played.pairings.iter().filter_map(|pairing| {
            let [player, opponent] = pairing.players.map(|index| &self.totals.players[index].name);
            let Wdl { wins, draws, losses } = self.totals.between(pairing.players[0], pairing.players[1])?;
            Some(json!({"player": player, "opponent": opponent, "wins": wins, "losses": losses, "draws": draws}))
        });
        json!({
            "games": self.totals.games,
            "repeats": self.totals.repeats,
            "white_wins": white.wins,
            "black_wins": white.losses,
            "players": players,
            "ranking": self.ranking().into_iter().map(|index| &self.totals.players[index].name).collect::<Vec<_>>(),
            "pentanomial": head_to_head.map(|sample| sample.pairs),
            "terminations": counts_json(self.totals.endings.clone()),
            "sprt": sprt,
            "los": head_to_head.map(|sample| rounded(sample.los(), 4)),
            "crosstable": crosstable.collect::<Vec<_>>(),
            "verdict": self.verdict(),
            "warnings": self.warnings,
        })
    }

    fn player_json(&self, index: usize, with_style: bool) -> Value {
        let player = &self.totals.players[index];
        let value_and_error = |elo: Option<Elo>| {
            [elo.map(|elo| elo.value), elo.and_then(|elo| elo.error)].map(|stat| Some(rounded(stat?, 1)))
        };
        let [[elo, elo_error], [nelo, nelo_error]] =
            [self.listed_ratings[index], self.normalized[index]].map(value_and_error);
        let (wdl, [as_white, as_black]) = (player.wdl(), player.by_color);
        let warnings = player.warnings.iter().map(|(kind, count)| (kind.key(), count));
        let mut entry = json!({
            "name": player.name, "wins": wdl.wins, "losses": wdl.losses, "draws": wdl.draws,
            "points": wdl.points(), "as_white": as_white, "as_black": as_black,
            "elo": elo, "elo_error": elo_error, "nelo": nelo, "nelo_error": nelo_error,
            "forfeits": counts_json(player.forfeits.clone()), "warnings": counts_json(warnings),
        });
        if with_style {
            let stat = |StyleStat { key, mean, .. }| {
                let [value, error] = [mean.value(), mean.error()].map(|value| Some(rounded(value?, 2)));
                (key.to_owned(), json!({"mean": value, "error": error}))
            };
            entry["style"] = Value::Object(style_stats(&player.style).into_iter().map(stat).collect());
        }
        entry
    }
}

fn counts_json(counts: impl IntoIterator<Item = (impl ToString, u64)>) -> Map<String, Value> {
    by_frequency(counts).into_iter().map(|(name, count)| (name, count.into())).collect()
}
