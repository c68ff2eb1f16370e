//! Reading what an xboard engine prints, in protocol 2 and in the older forms.

use lucena::GameResult;

use crate::players::{Score, Thought};

/// A thinking line's score for a mate in 0 moves.
const MATE: i32 = 100_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Features(Vec<(&'a str, &'a str)>),
    Move(&'a str),
    Thinking(Thought),
    Pong(&'a str),
    Resignation,
    Claim(GameResult),
    /// It did not take this line of ours.
    Refusal(&'a str),
    Other,
}

impl<'a> Reply<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut words = line.split_ascii_whitespace();
        let [first, second, third, fourth] = std::array::from_fn(|_| words.next().unwrap_or_default());
        let is_number = |word: &str| word.trim_end_matches(['.', '&', '+', '-']).parse::<u64>().is_ok();
        let is = |word: &str, known: &[&str]| {
            known.iter().any(|known| word.trim_end_matches([':', '.']).eq_ignore_ascii_case(known))
        };
        if let Some(result) = GameResult::parse(first) {
            return Self::Claim(result);
        }
        match first {
            "feature" => Self::Features(features(&line.trim_start()[first.len()..])),
            "move" => Self::Move(second),
            "pong" => Self::Pong(second),
            "resign" => Self::Resignation,
            _ if is(first, &["computer", "white", "black"]) && is(second, &["resigns"]) => Self::Resignation,
            _ if is(first, &["error"]) || (is(first, &["illegal", "invalid"]) && is(second, &["move"])) => {
                Self::Refusal(line.split_once(':').map_or(third, |(_, subject)| subject.trim()))
            }
            _ if is_number(first) && second == "..." => Self::Move(third),
            _ if is_number(first) && is_number(third) && is_number(fourth) => {
                let depth = first.trim_end_matches(|c: char| !c.is_ascii_digit()).parse().ok();
                second.parse().map_or(Self::Other, |number| {
                    Self::Thinking(Thought { score: Some(score(number)), depth })
                })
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
        let thinking = |score, depth| Reply::Thinking(Thought { score: Some(score), depth: Some(depth) });
        for (line, reply) in [
            ("move e7e5", Reply::Move("e7e5")),
            ("1. ... e7e5", Reply::Move("e7e5")),
            ("1. e2e4", Reply::Other),
            ("# move a1a1", Reply::Other),
            ("9 +8 40 145193 d5 Nf3", thinking(Score::Centipawns(8), 9)),
            ("4& -100002 6 1558 h8g8", thinking(Score::Mate(-2), 4)),
            ("1/2-1/2 {Stalemate}", Reply::Claim(GameResult::Draw)),
            ("White resigns", Reply::Resignation),
            ("Invalid move: sd 3", Reply::Refusal("sd 3")),
            ("Illegal move (in check): e1g1", Reply::Refusal("e1g1")),
            (r#"feature myname="A=1 B" ping=1"#, Reply::Features(vec![("myname", "A=1 B"), ("ping", "1")])),
        ] {
            assert_eq!(Reply::parse(line), reply, "{line}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_xboard_replies_are_moves_only_in_a_moves_form(bytes in mutated(REPLIES.into())) {
            for line in String::from_utf8_lossy(&bytes).lines() {
                match Reply::parse(line) {
                    Reply::Move(_) => prop_assert!(line.trim_start().starts_with("move") || line.contains("...")),
                    Reply::Thinking(thought) => prop_assert!(thought.score.unwrap().centipawns().abs() <= 32_000),
                    _ => {}
                }
            }
        }
    }
}
