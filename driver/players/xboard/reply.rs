//! Parses an xboard engine's output, in protocol 2 and in the older forms.

use std::time::Duration;

use lucena::GameResult;

use crate::players::player::SearchInfo;
use crate::players::score::Score;

/// A thinking line's score for a mate in 0 moves.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub enum XboardReply<'a> {
    Features(Vec<(&'a str, &'a str)>),
    Move(&'a str),
    Thinking(SearchInfo),
    Pong(&'a str),
    Resignation,
    /// It says that the game is over, and perhaps with which result.
    Claim(Option<GameResult>),
    /// It rejected the line of ours that it quotes. Empty if it quotes none.
    Refusal(&'a str),
    Other,
}

impl<'a> XboardReply<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut words = line.split_ascii_whitespace();
        let [first, second, third, fourth] = std::array::from_fn(|_| words.next().unwrap_or_default());
        let is_number = |word: &str| word.trim_end_matches(['.', '&', '+', '-']).parse::<u64>().is_ok();
        let is = |word: &str, known: &[&str]| {
            known.iter().any(|known| word.trim_end_matches([':', '.', '!']).eq_ignore_ascii_case(known))
        };
        if let Some(result) = GameResult::parse(first) {
            return Self::Claim(Some(result));
        }
        let wins = is(second, &["", "mates", "wins", "checkmates"]);
        match first {
            "feature" => Self::Features(features(&line.trim_start()[first.len()..])),
            "move" => Self::Move(second),
            "pong" => Self::Pong(second),
            "resign" => Self::Resignation,
            _ if is(first, &["computer", "white", "black"]) && is(second, &["resigns"]) => Self::Resignation,
            // The older forms, of the protocol's section 13.
            "opponent" if second.starts_with("mates") => Self::Resignation,
            "computer" if second.starts_with("mates") => Self::Claim(None),
            "White" if wins => Self::Claim(Some(GameResult::WhiteWins)),
            "Black" if wins => Self::Claim(Some(GameResult::BlackWins)),
            _ if first.starts_with("checkmate") => Self::Claim(None),
            _ if (first.starts_with("Draw") && !line.contains("offer"))
                || line.starts_with("game is a draw") =>
            {
                Self::Claim(Some(GameResult::Draw))
            }
            _ if is(first, &["illegal", "invalid"]) && is(second, &["move"]) => {
                let subject = line.split_once(':').or(line.split_once(')')).or(line.split_once(second));
                Self::Refusal(subject.map_or("", |(_, subject)| subject.trim()))
            }
            _ if is(first, &["error"]) => {
                match line.split_once(':').map_or(third, |(_, subject)| subject.trim()) {
                    "" => Self::Other,
                    subject => Self::Refusal(subject),
                }
            }
            _ if is_number(first) && second == "..." => Self::Move(third),
            _ if is_number(first) && is_number(third) && is_number(fourth) => {
                let depth = first.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok();
                let time =
                    third.parse().ok().map(|hundredths: u32| 10 * Duration::from_millis(hundredths.into()));
                let search = SearchInfo { depth, time, nodes: fourth.parse().ok(), ..SearchInfo::default() };
                // A line that ends in one of these marks gives only a bound.
                let is_bound = line.ends_with(" ?") || line.ends_with(" !");
                match second.parse() {
                    Ok(number) if !is_bound => {
                        Self::Thinking(SearchInfo { score: Some(score(number)), ..search })
                    }
                    _ => Self::Other,
                }
            }
            _ => Self::Other,
        }
    }
}

fn score(number: i32) -> Score {
    match number.saturating_abs() - MATE {
        moves @ 0..1_000 => Score::Mate(number.signum() * moves),
        _ => Score::Centipawns(number),
    }
}

/// The pairs of `ping=1 myname="A B"`.
fn features(mut text: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |rest| (rest, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        pairs.push((name.trim(), value));
        text = rest;
    }
    pairs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::{mutated, seeded};

    const REPLIES: &str =
        "feature myname=\"A B\" ping=1\n4& -100002 6 1558 h8g8\n1. ... e7e5\nmove e7e5\nError (x): sd 3";

    #[test]
    fn replies_are_read_in_every_dialect() {
        let thinking = |score, depth, milliseconds, nodes| {
            let (score, depth, time) = (Some(score), Some(depth), Some(Duration::from_millis(milliseconds)));
            XboardReply::Thinking(SearchInfo {
                score,
                depth,
                time,
                nodes: Some(nodes),
                ..SearchInfo::default()
            })
        };
        for (line, reply) in [
            ("move e7e5", XboardReply::Move("e7e5")),
            ("1. ... e7e5", XboardReply::Move("e7e5")),
            ("1. e2e4", XboardReply::Other),
            ("# move a1a1", XboardReply::Other),
            ("9 +8 40 145193 d5 Nf3", thinking(Score::Centipawns(8), 9, 400, 145_193)),
            ("4& -100002 6 1558 h8g8", thinking(Score::Mate(-2), 4, 60, 1_558)),
            ("1/2-1/2 {Stalemate}", XboardReply::Claim(Some(GameResult::Draw))),
            ("Draw", XboardReply::Claim(Some(GameResult::Draw))),
            ("Drawn game", XboardReply::Claim(Some(GameResult::Draw))),
            ("game is a draw by the 50 move rule", XboardReply::Claim(Some(GameResult::Draw))),
            ("offer draw", XboardReply::Other),
            ("Black mates!", XboardReply::Claim(Some(GameResult::BlackWins))),
            ("White", XboardReply::Claim(Some(GameResult::WhiteWins))),
            ("White to move", XboardReply::Other),
            ("checkmate", XboardReply::Claim(None)),
            ("computer mates", XboardReply::Claim(None)),
            ("opponent mates", XboardReply::Resignation),
            ("illegal move", XboardReply::Refusal("")),
            ("illegal move st 5", XboardReply::Refusal("st 5")),
            ("Illegal move (no matching move)e2e4", XboardReply::Refusal("e2e4")),
            ("9 8 40 145193 d5 !", XboardReply::Other),
            ("White resigns", XboardReply::Resignation),
            ("Invalid move: sd 3", XboardReply::Refusal("sd 3")),
            ("Illegal move (in check): e1g1", XboardReply::Refusal("e1g1")),
            (
                r#"feature myname="A=1 B" ping=1"#,
                XboardReply::Features(vec![("myname", "A=1 B"), ("ping", "1")]),
            ),
        ] {
            assert_eq!(XboardReply::parse(line), reply, "{line}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_xboard_replies_are_moves_only_in_a_moves_form(bytes in mutated(REPLIES.into())) {
            for line in String::from_utf8_lossy(&bytes).lines() {
                match XboardReply::parse(line) {
                    XboardReply::Move(_) => prop_assert!(line.trim_start().starts_with("move") || line.contains("...")),
                    XboardReply::Thinking(search) => prop_assert!(search.score.unwrap().centipawns().abs() <= 32_000),
                    _ => {}
                }
            }
        }
    }
}
