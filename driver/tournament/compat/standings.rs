//! The standings in the exact formats of fastchess and cutechess-cli, which scripts parse.

use super::options::{CompatOptions, System};
use super::stats::{CUTECHESS_Z_95, PlayerStats, SprtConfig};
use super::tool::Tool;
use crate::players::{Identity, Limits, PlayerSpec};
use crate::tournament::results::{Counts, Totals, Wdl};
use crate::tournament::stats::{Decision, Z_95};

const RULE: &str = "--------------------------------------------------";

pub struct Standings<'a> {
    pub options: &'a CompatOptions,
    pub players: &'a [PlayerSpec],
    pub identities: Vec<Identity>,
    pub totals: Totals,
}

/// With this many decimals, and `inf` and `nan` as C writes them.
fn fixed(value: f64, decimals: usize) -> String {
    // Adding zero takes the sign from a negative zero.
    format!("{:.decimals$}", value + 0.0).to_lowercase()
}

fn interval([value, error]: [f64; 2], decimals: usize) -> String {
    format!("{} +/- {}", fixed(value, decimals), fixed(error, decimals))
}

/// To three significant digits, like C's `%.3g` for all but extreme numbers.
fn three_digits(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

/// `5 - 3 - 2  [0.600] 10`
pub fn wins_losses_draws(wdl: Wdl) -> String {
    let Wdl { wins, draws, losses } = wdl;
    format!("{wins} - {losses} - {draws}  [{:.3}] {}", wdl.score().unwrap_or(0.0), wdl.games())
}

impl Standings<'_> {
    /// The counts are of the games played. Elo, LOS, LLR and the pairs are from the distinct games.
    fn stats(&self, counts: &Counts) -> Vec<PlayerStats> {
        let all = counts.against_all(self.players.len()).into_iter();
        let lacks_repeats = self.totals.repeats > 0;
        all.map(|(wdl, sample)| PlayerStats {
            lacks_repeats,
            quantile: if self.options.tool == Tool::Cutechess { CUTECHESS_Z_95 } else { Z_95 },
            ..PlayerStats::new(wdl, sample, self.options.pentanomial)
        })
        .collect()
    }

    /// The SPRT, its LLR and its decision.
    fn sprt_state(&self) -> Option<(SprtConfig, f64, Decision)> {
        let test = self.options.sprt?;
        let llr = self.stats(&self.totals.distinct)[0].llr(test);
        Some((test, llr, test.sprt.decide(llr)))
    }

    pub fn decision(&self) -> Decision {
        self.sprt_state().map_or(Decision::Continue, |(.., decision)| decision)
    }

    pub fn lines(&self) -> Vec<String> {
        let [stats, distinct] = [&self.totals.played, &self.totals.distinct].map(|counts| self.stats(counts));
        let is_cutechess = self.options.tool == Tool::Cutechess;
        let is_plain = is_cutechess || self.options.imitates_cutechess;
        let mut lines = match stats[..] {
            [first, _] if is_plain => self.cutechess_head_to_head(first, distinct[0]),
            [first, _] => self.fastchess_head_to_head(first, distinct[0]),
            _ => self.ranking(&stats, &distinct),
        };
        lines.extend(self.sprt_state().map(|(SprtConfig { sprt, .. }, llr, decision)| {
            let [lower, upper] = sprt.bounds();
            let percent = 100.0 * llr / if llr < 0.0 && !is_cutechess { -lower } else { upper };
            let accepted = match decision {
                Decision::Continue => String::new(),
                _ => format!(" - {decision:?} was accepted"),
            };
            let [llr, lower, upper] =
                [llr, lower, upper].map(|it| if is_cutechess { three_digits(it) } else { fixed(it, 2) });
            if is_plain {
                let percent = if is_cutechess { percent } else { percent.abs() };
                format!("SPRT: llr {llr} ({percent:.1}%), lbound {lower}, ubound {upper}{accepted}")
            } else {
                format!("LLR: {llr} ({percent:.1}%) ({lower}, {upper}) [{:.2}, {:.2}]", sprt.elo0, sprt.elo1)
            }
        }));
        if is_plain { lines } else { [vec![RULE.into()], lines, vec![RULE.into()]].concat() }
    }

    fn fastchess_head_to_head(&self, stats: PlayerStats, distinct: PlayerStats) -> Vec<String> {
        let (wdl, PlayerStats { sample, has_pairs, .. }) = (stats.wdl, distinct);
        let (Wdl { wins, draws, losses }, games, points) = (wdl, wdl.games(), wdl.points());
        let [los, draw_ratio, score] =
            [distinct.los(), stats.draw_ratio(), stats.score()].map(|it| fixed(100.0 * it, 2));
        let [first, second] = [0, 1].map(|player| &self.players[player].name);
        let mut lines = vec![
            format!("Results of {first} vs {second} ({}):", self.conditions()),
            format!("Elo: {}, nElo: {}", interval(distinct.elo(), 2), interval(distinct.normalized_elo(), 2)),
            format!("LOS: {los} %, DrawRatio: {draw_ratio} %"),
            format!(
                "Games: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {points:.1} ({score} %)"
            ),
        ];
        if has_pairs {
            let [lost, behind, level, ahead, won] = sample.pairs.map(f64::from);
            let both_drawn = (f64::from(distinct.wdl.draws) - behind - ahead) / 2.0;
            lines[2] += &format!(", PairsRatio: {}", fixed((won + ahead) / (lost + behind), 2));
            let ratio = fixed((level - both_drawn) / both_drawn, 2);
            lines.push(format!("Ptnml(0-2): {:?}, WL/DD Ratio: {ratio}", sample.pairs));
        }
        lines
    }

    /// `8+0.08, 1t, 16MB - 32MB, book.epd`
    fn conditions(&self) -> String {
        let both = |describe: &dyn Fn(usize) -> String| match [0, 1].map(describe) {
            [first, second] if first == second => first,
            [first, second] => format!("{first} - {second}"),
        };
        let limit = |player: usize| match self.players[player].limits {
            Limits { control: Some(control), .. } => control.to_string(),
            Limits { movetime: Some(time), .. } => format!("{}/move", time.as_secs_f64()),
            Limits { depth: Some(depth), .. } => format!("{depth} plies"),
            Limits { nodes, .. } => format!("{} nodes", nodes.unwrap_or(0)),
        };
        let option = |name: &str, unit: &str| {
            both(&|player| match self.identities[player].default_of(name) {
                Some(default) => format!("{}{unit}", self.players[player].option(name).unwrap_or(default)),
                None => "NULL".into(),
            })
        };
        let book = self.options.openings.file.as_ref().and_then(|file| file.file_name());
        let book = book.map_or(String::new(), |name| format!(", {}", name.display()));
        format!("{}, {}, {}{book}", both(&limit), option("Threads", "t"), option("Hash", "MB"))
    }

    fn cutechess_head_to_head(&self, stats: PlayerStats, distinct: PlayerStats) -> Vec<String> {
        let (first, mut lines) = (&self.totals.players[0], Vec::new());
        let (mut decimals, mut los) = (2, distinct.los());
        if self.options.tool == Tool::Cutechess {
            let has_winner = stats.wdl.wins + stats.wdl.losses > 0;
            (decimals, los) = (1, if has_winner { distinct.sample.los() } else { f64::NAN });
            let sides = ["White", "Black"].map(|color| format!("{} playing {color}", first.name));
            let white = ("White vs Black".into(), self.totals.white_wdl());
            let rows =
                sides.into_iter().zip(first.by_color).chain([white]).filter(|(_, wdl)| wdl.games() > 0);
            lines.extend(rows.map(|(label, wdl)| format!("...      {label}: {}", wins_losses_draws(wdl))));
        }
        let [los, draws] = [los, stats.draw_ratio()].map(|share| fixed(100.0 * share, decimals));
        let elo = interval(distinct.elo(), decimals);
        lines.push(format!("Elo difference: {elo}, LOS: {los} %, DrawRatio: {draws} %"));
        lines
    }

    fn ranking(&self, stats: &[PlayerStats], distinct: &[PlayerStats]) -> Vec<String> {
        let options = self.options;
        let is_cutechess = options.tool == Tool::Cutechess;
        // cutechess-cli lists the seeds of a gauntlet first, and counts from 0 there.
        let seeds = if is_cutechess && options.system == System::Gauntlet { options.seeds } else { 0 };
        let sort_key =
            |player: usize| (player < seeds, stats[player].wdl.score().filter(|_| player >= seeds));
        let mut order: Vec<_> = (0..stats.len()).collect();
        // Of two equals, cutechess-cli puts the later first.
        if is_cutechess {
            order.reverse();
        }
        order.sort_by(|&a, &b| sort_key(b).partial_cmp(&sort_key(a)).unwrap_or(std::cmp::Ordering::Equal));

        let longest = self.players.iter().map(|player| player.name.chars().count()).fold(25, usize::max);
        let (name_width, width, decimals) = if is_cutechess { (25, 7, 0) } else { (longest, 10, 2) };
        let line = |rank: &str, name: &str, cells: [String; 8]| {
            let columns: &[usize] = if is_cutechess { &[0, 1, 4, 5, 6] } else { &[0, 1, 2, 3, 4, 5, 6] };
            let shown: String = columns.iter().map(|&column| format!(" {:>width$}", cells[column])).collect();
            let has_pairs = !is_cutechess && !options.imitates_cutechess;
            let end = if has_pairs { format!(" {:>20}", cells[7]) } else { " ".repeat(is_cutechess.into()) };
            format!("{rank:>4} {name:<name_width$}{shown}{end}")
        };
        let row = |(rank, player): (usize, usize)| {
            let (stats, distinct) = (stats[player], distinct[player]);
            let [[elo, error], [nelo, nelo_error]] = [distinct.elo(), distinct.normalized_elo()]
                .map(|interval| interval.map(|value| fixed(value, decimals)));
            let [score, draws] =
                [stats.score(), stats.draw_ratio()].map(|share| fixed(100.0 * share, 1) + "%");
            let pairs = if stats.has_pairs { format!("{:?}", distinct.sample.pairs) } else { String::new() };
            let cells = [elo, error, nelo, nelo_error, stats.wdl.games().to_string(), score, draws, pairs];
            line(&(rank + usize::from(seeds == 0)).to_string(), &self.players[player].name, cells)
        };
        let headings =
            ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw", "Ptnml(0-2)"].map(String::from);
        let rows = order.into_iter().enumerate().map(row).chain(is_cutechess.then(String::new));
        [line("Rank", "Name", headings)].into_iter().chain(rows).collect()
    }
}
