//! The lines in which those tools give the standings, as scripts parse them.

use super::figures::{Figures, Test};
use super::options::Options;
use crate::players::{Identity, Limits, PlayerSpec};
use crate::tournament::results::{Tally, Wdl};
use crate::tournament::runner::adjudication::Convention;
use crate::tournament::stats::Decision;

const RULE: &str = "--------------------------------------------------";

pub struct Standings<'a> {
    pub options: &'a Options,
    pub players: &'a [PlayerSpec],
    pub identities: &'a [Identity],
    pub tally: &'a Tally,
}

/// With so many places, and `inf` and `nan` as C writes them.
fn fixed(value: f64, places: usize) -> String {
    format!("{value:.places$}").to_lowercase()
}

fn interval([value, error]: [f64; 2], places: usize) -> String {
    format!("{} +/- {}", fixed(value, places), fixed(error, places))
}

/// To three significant digits, as C's `%.3g` has all but extreme numbers.
fn three_digits(value: f64) -> String {
    format!("{value:.2e}").parse().unwrap_or(value).to_string()
}

/// `5 - 3 - 2  [0.600] 10`
pub fn wins_losses_draws(wdl: Wdl) -> String {
    let Wdl { wins, draws, losses } = wdl;
    format!("{wins} - {losses} - {draws}  [{:.3}] {}", wdl.score().unwrap_or(0.0), wdl.games())
}

impl Standings<'_> {
    fn figures(&self) -> Vec<Figures> {
        let players = self.tally.players.iter().zip(self.tally.against_the_field());
        players.map(|(player, sample)| Figures::new(player.wdl(), sample, self.options.pentanomial)).collect()
    }

    /// The test, its log-likelihood ratio and its state.
    pub fn test(&self) -> Option<(Test, f64, Decision)> {
        let test = self.options.test?;
        let llr = self.figures()[0].llr(test);
        Some((test, llr, test.sprt.decide(llr)))
    }

    pub fn lines(&self) -> Vec<String> {
        let (figures, is_cutechess) = (self.figures(), self.options.tool == Convention::Cutechess);
        let is_plain = is_cutechess || self.options.imitates_cutechess;
        let mut lines = match figures[..] {
            [first, _] if is_plain => self.cutechess_duel(first),
            [first, _] => self.fastchess_duel(first),
            _ => self.ranking(&figures),
        };
        lines.extend(self.test().map(|(Test { sprt, .. }, llr, decision)| {
            let [lower, upper] = sprt.bounds();
            let percent = 100.0 * llr / if llr < 0.0 && !is_cutechess { -lower } else { upper };
            let accepted = if decision == Decision::Continue {
                String::new()
            } else {
                format!(" - {decision:?} was accepted")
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

    fn fastchess_duel(&self, figures: Figures) -> Vec<String> {
        let Figures { wdl, sample, has_pairs } = figures;
        let mut lines = vec![
            format!(
                "Results of {} vs {} ({}):",
                self.players[0].name,
                self.players[1].name,
                self.conditions()
            ),
            format!("Elo: {}, nElo: {}", interval(figures.elo(), 2), interval(figures.normalized_elo(), 2)),
            format!(
                "LOS: {} %, DrawRatio: {} %",
                fixed(100.0 * figures.superiority(), 2),
                fixed(100.0 * figures.draw_ratio(), 2)
            ),
            format!(
                "Games: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1} ({} %)",
                wdl.games(),
                wdl.wins,
                wdl.losses,
                wdl.draws,
                wdl.points(),
                fixed(100.0 * figures.score(), 2)
            ),
        ];
        if has_pairs {
            let [lost, behind, level, ahead, won] = sample.pairs.map(f64::from);
            let both_drawn = (f64::from(wdl.draws) - behind - ahead) / 2.0;
            lines[2] += &format!(", PairsRatio: {}", fixed((won + ahead) / (lost + behind), 2));
            lines.push(format!(
                "Ptnml(0-2): {:?}, WL/DD Ratio: {}",
                sample.pairs,
                fixed((level - both_drawn) / both_drawn, 2)
            ));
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

    fn cutechess_duel(&self, figures: Figures) -> Vec<String> {
        let (first, mut lines) = (&self.tally.players[0], Vec::new());
        let (mut places, mut superiority) = (2, figures.superiority());
        if self.options.tool == Convention::Cutechess {
            (places, superiority) = (1, figures.sample.superiority());
            let sides = ["White", "Black"].map(|color| format!("{} playing {color}", first.name));
            let sides = sides
                .into_iter()
                .zip(first.by_color)
                .chain([("White vs Black".into(), self.tally.of_white())]);
            let played = sides.filter(|(_, wdl)| wdl.games() > 0);
            lines.extend(played.map(|(label, wdl)| format!("...      {label}: {}", wins_losses_draws(wdl))));
        }
        let [superiority, draws] =
            [superiority, figures.draw_ratio()].map(|share| fixed(100.0 * share, places));
        lines.push(format!(
            "Elo difference: {}, LOS: {superiority} %, DrawRatio: {draws} %",
            interval(figures.elo(), places)
        ));
        lines
    }

    fn ranking(&self, figures: &[Figures]) -> Vec<String> {
        let options = self.options;
        let is_cutechess = options.tool == Convention::Cutechess;
        // cutechess-cli lists the seeds of a gauntlet first, and counts from 0 there.
        let seeds = if is_cutechess && options.is_gauntlet { options.seeds } else { 0 };
        let merit = |player: usize| (player < seeds, figures[player].wdl.score());
        let mut order: Vec<_> = (0..figures.len()).collect();
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));

        let longest = self.players.iter().map(|player| player.name.chars().count()).fold(25, usize::max);
        let (name_width, width, places) = if is_cutechess { (25, 7, 0) } else { (longest, 10, 2) };
        let line = |rank: &str, name: &str, cells: [String; 8]| {
            let shown = cells[..7]
                .iter()
                .enumerate()
                .filter(|&(column, _)| !is_cutechess || !(2..4).contains(&column));
            let shown: String = shown.map(|(_, cell)| format!(" {cell:>width$}")).collect();
            let pairs = if is_cutechess || options.imitates_cutechess {
                String::new()
            } else {
                format!(" {:>20}", cells[7])
            };
            format!("{rank:>4} {name:<name_width$}{shown}{pairs}")
        };
        let row = |(rank, player): (usize, usize)| {
            let figures = figures[player];
            let [[elo, error], [nelo, nelo_error]] = [figures.elo(), figures.normalized_elo()]
                .map(|figures| figures.map(|value| fixed(value, places)));
            let [score, draws] =
                [figures.score(), figures.draw_ratio()].map(|share| fixed(100.0 * share, 1) + "%");
            let pairs = if figures.has_pairs { format!("{:?}", figures.sample.pairs) } else { String::new() };
            let cells = [elo, error, nelo, nelo_error, figures.wdl.games().to_string(), score, draws, pairs];
            line(&(rank + usize::from(seeds == 0)).to_string(), &self.players[player].name, cells)
        };
        let headings =
            ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw", "Ptnml(0-2)"].map(String::from);
        [line("Rank", "Name", headings)].into_iter().chain(order.into_iter().enumerate().map(row)).collect()
    }
}
