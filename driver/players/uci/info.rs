//! Reading what a UCI engine prints.

use std::str::SplitAsciiWhitespace;
use std::time::Duration;

use lucena::{Move, Position};

use crate::players::Score;

pub enum Reply<'a> {
    Info(Info<'a>),
    /// The move's text, which is empty if it is missing.
    BestMove(&'a str),
    Other,
}

/// An `info` line with a score. Its moves are left unread, since a game needs none of them.
pub struct Info<'a> {
    pub rank: usize,
    pub depth: Option<u32>,
    pub score: Score,
    exact: bool,
    nodes: u64,
    milliseconds: u64,
    pv: SplitAsciiWhitespace<'a>,
}

/// One line of an analysis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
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

impl<'a> Reply<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("bestmove") => Self::BestMove(words.next().unwrap_or_default()),
            Some("info") => Info::parse(words).map_or(Self::Other, Self::Info),
            _ => Self::Other,
        }
    }
}

impl<'a> Info<'a> {
    fn parse(mut words: SplitAsciiWhitespace<'a>) -> Option<Self> {
        fn number<T: std::str::FromStr>(words: &mut SplitAsciiWhitespace) -> Option<T> {
            words.next()?.parse().ok()
        }
        let (mut rank, mut depth, mut score, mut exact, mut nodes, mut milliseconds) =
            (1, None, None, true, 0, 0);
        let mut pv = "".split_ascii_whitespace();
        while let Some(word) = words.next() {
            match word {
                "multipv" => rank = number(&mut words).unwrap_or(1).max(1),
                "depth" => depth = number(&mut words),
                "cp" => score = number(&mut words).map(Score::Centipawns),
                "mate" => score = number(&mut words).map(Score::Mate),
                "lowerbound" | "upperbound" => exact = false,
                "nodes" => nodes = number(&mut words).unwrap_or(0),
                "time" => milliseconds = number(&mut words).unwrap_or(0),
                "pv" => pv = words.clone(),
                "string" => break,
                _ => {}
            }
        }
        Some(Self { rank, depth, score: score?, exact, nodes, milliseconds, pv })
    }

    pub fn into_line(self, position: &Position) -> Line {
        let mut position = position.clone();
        let pv = self
            .pv
            .map_while(|text| position.parse_move(text).ok().inspect(|&mv| position.play(mv)))
            .collect();
        let Self { rank, score, exact, nodes, .. } = self;
        Line {
            rank,
            depth: self.depth.unwrap_or(0),
            score,
            exact,
            nodes,
            time: Duration::from_millis(self.milliseconds),
            pv,
        }
    }
}

/// The name in an `option name … type …` line.
pub fn option_name(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("option")?.trim_start().strip_prefix("name")?;
    Some(rest.split_once(" type ")?.0.trim())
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
        let line = info.into_line(&Position::startpos());
        assert_eq!(
            (line.rank, line.depth, line.score, line.exact, line.nodes),
            (2, 9, Score::Mate(-3), false, 77)
        );
        assert_eq!(Position::startpos().san_line(&line.pv), "1. e4 e5");
        assert!(matches!(Reply::parse("info string score cp 5 bestmove a1a1"), Reply::Other));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_uci_replies_give_only_legal_lines(bytes in mutated(INFO.into())) {
            if let Reply::Info(info) = Reply::parse(&String::from_utf8_lossy(&bytes)) {
                let (line, mut position) = (info.into_line(&Position::startpos()), Position::startpos());
                prop_assert!(line.rank > 0 && line.score.centipawns().abs() <= 32_000);
                for mv in line.pv {
                    prop_assert!(position.is_legal(mv));
                    position.play(mv);
                }
            }
        }
    }
}
