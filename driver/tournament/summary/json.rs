//! The summary as JSON.

use serde_json::{Map, Value, json};

use super::{Figure, Summary, by_frequency, figures, rounded};
use crate::tournament::results::Wdl;
use crate::tournament::stats::Elo;

impl Summary<'_> {
    pub fn json(&self, with_style: bool) -> Value {
        let (duel, white) = (self.tally.duel(), self.tally.of_white());
        let players: Vec<_> =
            (0..self.ratings.len()).map(|index| self.player_json(index, with_style)).collect();
        let sprt = self.sprt.map(|(sprt, llr)| {
            let [lower, upper] = sprt.bounds().map(|bound| rounded(bound, 2));
            json!({
                "llr": rounded(llr, 2), "lower": lower, "upper": upper, "verdict": sprt.decide(llr),
                "elo0": sprt.elo0, "elo1": sprt.elo1, "model": sprt.model, "alpha": sprt.alpha, "beta": sprt.beta,
            })
        });
        let crosstable = self.tally.pairings.iter().filter_map(|pairing| {
            let [player, opponent] = pairing.players.map(|index| &self.tally.players[index].name);
            let Wdl { wins, draws, losses } = self.tally.between(pairing.players[0], pairing.players[1])?;
            Some(json!({"player": player, "opponent": opponent, "wins": wins, "losses": losses, "draws": draws}))
        });
        json!({
            "games": self.tally.games,
            "white_wins": white.wins,
            "black_wins": white.losses,
            "players": players,
            "ranking": self.ranking().into_iter().map(|index| &self.tally.players[index].name).collect::<Vec<_>>(),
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
        let player = &self.tally.players[index];
        let value_and_error = |elo: Option<Elo>| {
            [elo.map(|elo| elo.value), elo.and_then(|elo| elo.error)].map(|figure| Some(rounded(figure?, 1)))
        };
        let [[elo, elo_error], [nelo, nelo_error]] =
            [self.listed_ratings[index], self.normalized[index]].map(value_and_error);
        let (wdl, [as_white, as_black]) = (player.wdl(), player.by_color);
        let warnings: Vec<_> = player.warnings.iter().map(|(kind, count)| (kind.key(), count)).collect();
        let mut entry = json!({
            "name": player.name, "wins": wdl.wins, "losses": wdl.losses, "draws": wdl.draws,
            "points": wdl.points(), "as_white": as_white, "as_black": as_black,
            "elo": elo, "elo_error": elo_error, "nelo": nelo, "nelo_error": nelo_error,
            "forfeits": counts_json(&player.forfeits), "warnings": counts_json(&warnings),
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
}

fn counts_json(counts: &[(impl ToString, u64)]) -> Map<String, Value> {
    by_frequency(counts).into_iter().map(|(name, count)| (name, count.into())).collect()
}
