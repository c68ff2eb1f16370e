//! Parses a UCI engine's output.

use std::str::SplitAsciiWhitespace;
use std::time::Duration;

use lucena::{Move, Position};

use crate::players::option::{EngineOption, OptionKind};
use crate::players::player::{Identity, SearchInfo};
use crate::players::score::Score;

/// The words with which an engine's line may start.
const COMMANDS: [&str; 8] =
    ["info", "bestmove", "id", "option", "uciok", "readyok", "copyprotection", "registration"];
/// The words that end a `pv`, which need not come last.
const INFO_KEYS: [&str; 18] = [
    "depth",
    "seldepth",
    "time",
    "nodes",
    "multipv",
    "score",
    "currmove",
    "currmovenumber",
    "hashfull",
    "nps",
    "tbhits",
    "sbhits",
    "cpuload",
    "string",
    "refutation",
    "currline",
    "wdl",
    "bmc",
];

pub enum Reply<'a> {
    Info(Info<'a>),
    /// The moves' texts, which are empty if they are missing.
    BestMove {
        best: &'a str,
        ponder: &'a str,
    },
    /// What follows `info string error:`.
    Error(&'a str),
    Other,
}

/// An `info` line. Its PV is parsed only on demand.
pub struct Info<'a> {
    pub rank: usize,
    pub score: Option<Score>,
    exact: bool,
    /// Everything but the score.
    stats: SearchInfo,
    pv: SplitAsciiWhitespace<'a>,
}

/// One line of an analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PvLine {
    /// 1 for the best.
    pub rank: usize,
    pub depth: u32,
    pub score: Score,
    /// False where the score is only a bound.
    pub exact: bool,
    pub nodes: u64,
    pub time: Duration,
    /// As far as its moves are legal.
    pub pv: Vec<Move>,
}

/// A line's command and the words after it. As UCI requires, unknown words before the command are skipped.
fn command(line: &str) -> Option<(&str, SplitAsciiWhitespace<'_>)> {
    let mut words = line.split_ascii_whitespace();
    words.find(|word| COMMANDS.contains(word)).map(|command| (command, words))
}

/// Whether a line is this command, which takes no words after it.
pub fn is_command(line: &str, word: &str) -> bool {
    line.trim_end().ends_with(word) && command(line).is_some_and(|(command, _)| command == word)
}

/// What follows the first `info string error:` among these lines.
pub fn first_error(lines: &[String]) -> Option<&str> {
    lines
        .iter()
        .find_map(|line| if let Reply::Error(cause) = Reply::parse(line) { Some(cause) } else { None })
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a str) -> Self {
        match command(line) {
            Some(("bestmove", mut words)) => {
                let [best, keyword, ponder] = std::array::from_fn(|_| words.next().unwrap_or_default());
                // After unknown words, `bestmove` may be just a word in a debugging message.
                let is_plain = || best.parse::<Move>().is_ok() && ["", "ponder"].contains(&keyword);
                if !line.trim_start().starts_with("bestmove") && !is_plain() {
                    return Self::Other;
                }
                Self::BestMove { best, ponder: if keyword == "ponder" { ponder } else { "" } }
            }
            Some(("info", mut words)) if words.clone().next() == Some("string") => {
                let label =
                    words.nth(1).filter(|word| word.trim_end_matches(':').eq_ignore_ascii_case("error"));
                let cause = label.and_then(|label| line.split_once(label));
                cause.map_or(Self::Other, |(_, cause)| Self::Error(cause.trim()))
            }
            Some(("info", words)) => Self::Info(Info::parse(words)),
            _ => Self::Other,
        }
    }
}

impl<'a> Info<'a> {
    fn parse(mut words: SplitAsciiWhitespace<'a>) -> Self {
        fn number<T: std::str::FromStr>(words: &mut SplitAsciiWhitespace) -> Option<T> {
            words.next()?.parse().ok()
        }
        let pv = "".split_ascii_whitespace();
        let mut info = Self { rank: 1, score: None, exact: true, stats: SearchInfo::default(), pv };
        while let Some(word) = words.next() {
            let (stats, words) = (&mut info.stats, &mut words);
            match word {
                "multipv" => info.rank = number(words).unwrap_or(1).max(1),
                "cp" => info.score = number(words).map(Score::Centipawns),
                "mate" => info.score = number(words).map(Score::Mate),
                "lowerbound" | "upperbound" => info.exact = false,
                "depth" => stats.depth = number(words),
                "seldepth" => stats.seldepth = number(words),
                "nodes" => stats.nodes = number(words),
                "nps" => stats.nps = number(words),
                "hashfull" => stats.hashfull = number(words),
                "tbhits" => stats.tbhits = number(words),
                "time" => stats.time = number(words).map(Duration::from_millis),
                "pv" => info.pv = words.clone(),
                "string" => break,
                _ => {}
            }
        }
        info
    }

    pub fn is_bound(&self) -> bool {
        !self.exact
    }

    pub fn exact_score(&self) -> Option<Score> {
        if self.exact { self.score } else { None }
    }

    pub fn pv(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_move = |word: &&str| word.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        self.pv.clone().take_while(move |word| is_move(word) || !INFO_KEYS.contains(word))
    }

    /// Merges this line into what earlier lines of the search reported. A bound does not replace an exact score.
    pub fn update(&self, search: &mut SearchInfo) {
        let (new, old) = (self.stats, *search);
        let is_main_score = self.rank == 1 && self.exact_score().is_some();
        *search = SearchInfo {
            score: if is_main_score { self.score } else { old.score },
            depth: if is_main_score { new.depth.or(old.depth) } else { old.depth },
            last_score: if self.rank == 1 { self.score.or(old.last_score) } else { old.last_score },
            last_depth: if self.rank == 1 { new.depth.or(old.last_depth) } else { old.last_depth },
            seldepth: if self.rank == 1 { new.seldepth.or(old.seldepth) } else { old.seldepth },
            nodes: new.nodes.or(old.nodes),
            nps: new.nps.or(old.nps),
            hashfull: new.hashfull.or(old.hashfull),
            tbhits: new.tbhits.or(old.tbhits),
            time: new.time.or(old.time),
        };
    }

    /// `None` if it has no score.
    pub fn into_line(self, position: &Position) -> Option<PvLine> {
        let mut position = position.clone();
        let play = |text| position.parse_move(text).ok().inspect(|&mv| position.play(mv));
        Some(PvLine {
            rank: self.rank,
            depth: self.stats.depth.unwrap_or(0),
            score: self.score?,
            exact: self.exact,
            nodes: self.stats.nodes.unwrap_or(0),
            time: self.stats.time.unwrap_or_default(),
            pv: self.pv.map_while(play).collect(),
        })
    }
}

/// Parses an engine's answer to `uci`.
pub fn identity(lines: &[String]) -> Identity {
    let id = |key| {
        lines.iter().find_map(|line| {
            let (word, mut words) = command(line)?;
            let is_key = word == "id" && words.next() == Some(key);
            if is_key { Some(words.collect::<Vec<_>>().join(" ")) } else { None }
        })
    };
    let options = lines.iter().filter_map(|line| declared_option(line)).collect();
    Identity { name: id("name"), author: id("author"), options }
}

/// Reads `option name … type … default … min … max … var …`.
fn declared_option(line: &str) -> Option<EngineOption> {
    let (_, words) = command(line).filter(|&(command, _)| command == "option")?;
    let words: Vec<&str> = words.skip_while(|&word| word != "name").skip(1).collect();
    // A name may contain the word `type` too.
    let types = ["check", "spin", "combo", "button", "string"];
    let at = words.windows(2).position(|pair| pair[0] == "type" && types.contains(&pair[1]));
    let (name, rest) = words.split_at(at.or_else(|| words.iter().position(|&word| word == "type"))?);
    let fields = rest.chunk_by(|_, next| !["default", "min", "max", "var"].contains(next));
    let values = |key| fields.clone().filter(move |field| field[0] == key).map(|field| field[1..].join(" "));
    let kind = match rest.get(1).copied() {
        Some("check") => OptionKind::Check,
        Some("spin") => OptionKind::spin(values("min").next().as_deref(), values("max").next().as_deref()),
        Some("combo") => OptionKind::Combo(values("var").collect()),
        Some("button") => OptionKind::Button,
        _ => OptionKind::Text,
    };
    Some(EngineOption { name: name.join(" "), kind, default: values("default").next() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::{mutated, seeded};

    const INFO: &str =
        "info depth 9 multipv 2 score mate -3 upperbound nodes 77 time 5 pv e2e4 e7e5 e1e3 d2d4";

    #[test]
    fn an_info_line_is_read_as_far_as_its_moves_are_legal() {
        let Reply::Info(info) = Reply::parse(INFO) else { panic!() };
        let line = info.into_line(&Position::startpos()).unwrap();
        assert_eq!(
            (line.rank, line.depth, line.score, line.exact, line.nodes),
            (2, 9, Score::Mate(-3), false, 77)
        );
        assert_eq!(Position::startpos().san_line(&line.pv), "1. e4 e5");
        assert!(matches!(Reply::parse("info string score cp 5 bestmove a1a1"), Reply::Other));
    }

    #[test]
    fn the_last_exact_score_and_the_latest_node_count_are_kept() {
        let mut search = SearchInfo::default();
        for line in [
            "info depth 8 seldepth 11 score cp 31 nodes 500 pv e2e4",
            "info depth 8 multipv 2 score cp 7 nodes 600 pv d2d4",
            "info depth 9 score mate 10 lowerbound nodes 700 pv e2e4",
            "info depth 10 score upperbound cp -5",
            "info nodes 900",
        ] {
            let Reply::Info(info) = Reply::parse(line) else { panic!("{line}") };
            info.update(&mut search);
        }
        let SearchInfo { score, depth, seldepth, nodes, .. } = search;
        assert_eq!(
            (score, depth, seldepth, nodes),
            (Some(Score::Centipawns(31)), Some(8), Some(11), Some(900))
        );
    }

    #[test]
    fn tabs_separate_words_and_unknown_words_are_skipped() {
        for line in ["bestmove\te2e4\tponder\te7e5", "joho  bestmove e2e4 ponder e7e5"] {
            assert!(matches!(Reply::parse(line), Reply::BestMove { best: "e2e4", ponder: "e7e5" }), "{line}");
        }
        assert!(matches!(Reply::parse("note: bestmove changed to e2e4"), Reply::Other));
        assert!(is_command("\tjoho readyok ", "readyok") && !is_command("info string readyok", "readyok"));
        let option =
            declared_option("joho option\tname Play\ttype\ttype combo default A b var A b\tvar C").unwrap();
        assert_eq!((option.name.as_str(), option.default.as_deref()), ("Play type", Some("A b")));
        assert_eq!(option.kind, OptionKind::Combo(vec!["A b".into(), "C".into()]));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_uci_replies_give_only_legal_lines(bytes in mutated(INFO.into())) {
            let mut position = Position::startpos();
            if let Reply::Info(info) = Reply::parse(&String::from_utf8_lossy(&bytes))
                && let Some(line) = info.into_line(&position)
            {
                prop_assert!(line.rank > 0 && line.score.centipawns().abs() <= 32_000);
                for mv in line.pv {
                    prop_assert!(position.is_legal(mv));
                    position.play(mv);
                }
            }
        }
    }
}
