//! Parsing UCI commands.

use std::ops::RangeInclusive;
use std::time::Duration;

use lucena::levels::{DEFAULT_ELO, MAX_ELO, MIN_ELO};
use lucena::pgn::MAX_PLIES;
use lucena::support::{Error, Result};
use lucena::{Color, Game, Position};

use crate::options::MAX_MILLISECONDS;
use crate::search::{Clock, Limits};

const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];

/// What `go` asks for.
#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub infinite: bool,
    pub ponder: bool,
}

/// `name NAME [value VALUE]`. The value keeps its inner spaces, as a path must.
pub fn setoption(text: &str) -> Option<(String, &str)> {
    let (keyword, mut rest) = first_word(text);
    if !keyword.eq_ignore_ascii_case("name") {
        return None;
    }
    let mut name = Vec::new();
    loop {
        let (word, after) = first_word(rest);
        if word.is_empty() || word.eq_ignore_ascii_case("value") {
            return Some((name.join(" "), after));
        }
        name.push(word);
        rest = after;
    }
}

/// The first word and the rest, both trimmed.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// `(startpos | fen FEN) [moves MOVE…]`, played up to the first illegal move.
pub fn position(text: &str, chess960: bool, errors: &mut Vec<String>) -> Option<Game> {
    let mut words = text.split_whitespace();
    let kind = words.next().map(str::to_lowercase);
    let fields: Vec<&str> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
    let fen = match kind.as_deref() {
        Some("startpos") if fields.is_empty() => lucena::STARTPOS_FEN,
        Some("fen") => &fields.join(" "),
        _ => {
            let usage = "write `position startpos` or `position fen FEN`, then `moves` and the moves";
            errors.push(format!("error: {usage}"));
            return None;
        }
    };
    let bad_fen = |error| errors.push(format!("error: bad FEN: {error}; the position is unchanged"));
    let (start, warnings) = Position::parse_fen(fen, chess960).map_err(bad_fen).ok()?;
    errors.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    let mut game = Game::new(start);
    for word in words {
        let reason = match game.position().parse_move(word) {
            Ok(mv) if game.moves().len() < MAX_PLIES => {
                game.play(mv);
                continue;
            }
            Ok(_) => format!("the game is longer than {MAX_PLIES} plies"),
            Err(error) => format!("illegal move {word}: {error}"),
        };
        errors.push(format!("error: {reason}; the moves from there on are ignored"));
        break;
    }
    Some(game)
}

pub fn go(text: &str, position: &Position, errors: &mut Vec<String>) -> Go {
    let mut words = text.split_whitespace().peekable();
    let mut go = Go::default();
    let (our_time, our_increment) =
        if position.side_to_move() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
    let (mut time, mut increment, mut moves_to_go) = (None, None, None);
    while let Some(word) = words.next() {
        let word = word.to_lowercase();
        match word.as_str() {
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !is_go_word(word)) {
                    match position.parse_move(text) {
                        Ok(mv) if go.limits.root_moves.contains(&mv) => {}
                        Ok(mv) => go.limits.root_moves.push(mv),
                        Err(error) => errors.push(format!("error: illegal move {text}: {error}")),
                    }
                }
            }
            name if is_go_word(name) => {
                let Some(number) = words.next_if(|word| !is_go_word(word)).and_then(number) else {
                    errors.push(format!("error: `{name}` needs a number"));
                    continue;
                };
                let duration = Some(Duration::from_millis(number.min(MAX_MILLISECONDS)));
                let count = number.clamp(1, u16::MAX.into()) as u32;
                match name {
                    "depth" => go.limits.depth = Some(count),
                    "mate" => go.limits.mate = Some(count),
                    "nodes" => go.limits.nodes = Some(number.max(1)),
                    "movetime" => go.limits.movetime = duration,
                    "movestogo" => moves_to_go = if number > 0 { Some(count) } else { None },
                    _ if name == our_time => time = duration,
                    _ if name == our_increment => increment = duration,
                    _ => {}
                }
            }
            _ => errors.push(format!("error: `go` has no word `{word}`")),
        }
    }
    go.limits.clock =
        time.map(|remaining| Clock { remaining, increment: increment.unwrap_or_default(), moves_to_go });
    go
}

/// The one word after `bench` or `go perft`.
pub fn depth(text: &str, default: Option<u32>, range: RangeInclusive<u32>) -> Result<u32> {
    let depth = if text.is_empty() { default } else { text.parse().ok() };
    let usage = format!("write a depth from {} to {}, and nothing else", range.start(), range.end());
    depth.filter(|depth| range.contains(depth)).ok_or_else(|| Error::input(usage))
}

/// The words after `predict json`: `elo N`, or none.
pub fn elo(text: &str) -> Result<u32> {
    let elo = match first_word(text) {
        ("", _) => Some(DEFAULT_ELO),
        (word, number) if word.eq_ignore_ascii_case("elo") => number.parse().ok(),
        _ => None,
    };
    let usage = format!("write `predict json elo N`, with a rating from {MIN_ELO} to {MAX_ELO}");
    elo.filter(|elo| (MIN_ELO..=MAX_ELO).contains(elo)).ok_or_else(|| Error::input(usage))
}

fn is_go_word(word: &str) -> bool {
    GO_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// GUIs send negative clocks and fractions: the first count as 0, and the second are rounded down.
fn number(word: &str) -> Option<u64> {
    word.parse()
        .ok()
        .or_else(|| word.parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number as u64))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{mutated, seeded};

    const POSITION: &str =
        "fen r3k2r/1P3pp1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 98 40 moves e5d6 e8g8 b7a8q g2h1n";
    const GO: &str =
        "wtime 9000 btime -5 winc 1e3 movestogo 2 searchmoves e1c1 d6d7 depth 4 nodes 7 movetime 9";
    const OPTION: &str = "name Move Overhead value 1 2";

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn mutated_uci_commands_ask_only_for_what_a_search_can_do(
            bytes in mutated(format!("{POSITION}\n{GO}\n{OPTION}").into()),
            chess960: bool,
        ) {
            let text = String::from_utf8_lossy(&bytes);
            let mut game = Game::default();
            for line in text.lines() {
                let mut errors = Vec::new();
                match position(line, chess960, &mut errors) {
                    Some(given) => game = given,
                    None => prop_assert!(!errors.is_empty()),
                }
                let limits = go(line, game.position(), &mut errors).limits;
                prop_assert!(limits.root_moves.iter().all(|&mv| game.position().is_legal(mv)));
                prop_assert!(limits.depth != Some(0) && limits.nodes != Some(0));
                prop_assert!(limits.clock.is_none_or(|clock| clock.moves_to_go != Some(0)));
                prop_assert!(setoption(line).is_none_or(|(_, value)| line.trim_end().ends_with(value)));
            }
        }
    }
}
