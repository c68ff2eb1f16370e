//! `explain` inside UCI, where each answer is one line of JSON.

use std::time::Duration;

use lucena::Position;
use lucena::support::{Error, Result};
use serde_json::Value;

use super::Explainer;
use super::why::Why;
use crate::eval::MAX_EVALUATION;
use crate::search::{Bound, Limits, PvLine, Score};

/// The engine reads no input until it has answered, so a search here must be short.
const MAX_NODES: u64 = 20_000_000;
/// The rest of a longer line is left out.
const MAX_PLIES: usize = 200;

const USAGE: &str = "write `explain json`, `explain why json [move MOVE] [nodes N]`, or \
                     `explain lines json cp N pv MOVES versus cp N pv MOVES`";

impl Explainer<'_> {
    /// Answers the words after `explain`.
    pub fn json(&self, request: &str) -> Result<Value> {
        let words: Vec<&str> = request.split_whitespace().collect();
        match words[..words.len().min(2)].join(" ").to_ascii_lowercase().as_str() {
            "json" => Ok(self.evaluator.evaluate(self.game.position()).json()),
            "why json" => Ok(self.search_as_asked(&words[2..])?.json(&self.evaluator)),
            "lines json" => {
                let lines = two_lines(self.game.position(), &words[2..])?;
                Ok(Why::of(self.game, lines, &mut self.analyst(None), &self.evaluator).json(&self.evaluator))
            }
            _ => Err(Error::input(USAGE)),
        }
    }

    /// `[move MOVE] [nodes N] [depth N] [movetime MS]`.
    fn search_as_asked(&self, words: &[&str]) -> Result<Why<'_>> {
        let (mut alternative, mut limits) = (None, None);
        for pair in words.chunks(2) {
            let &[keyword, value] = pair else { return Err(Error::input(USAGE)) };
            if keyword.eq_ignore_ascii_case("move") {
                alternative = Some(parse_move(self.game.position(), value)?);
                continue;
            }
            let limits = limits.get_or_insert(Limits { nodes: Some(MAX_NODES), ..Limits::default() });
            let number = value.parse::<u32>().ok().filter(|&number| number > 0);
            let number =
                number.ok_or_else(|| Error::input(format!("{keyword:.20} takes a number from 1")))?;
            match keyword.to_lowercase().as_str() {
                "nodes" => limits.nodes = Some(MAX_NODES.min(number.into())),
                "depth" => limits.depth = Some(number),
                "movetime" => limits.movetime = Some(Duration::from_millis(number.into())),
                _ => return Err(Error::input(USAGE)),
            }
        }
        self.search(alternative, limits)
    }
}

/// `LINE versus LINE`, put in the order of their scores.
fn two_lines(position: &Position, words: &[&str]) -> Result<[PvLine; 2]> {
    let halves: Vec<&[&str]> = words.split(|word| word.eq_ignore_ascii_case("versus")).collect();
    let [first, second] = halves[..] else { return Err(Error::input(USAGE)) };
    let mut lines = [line(position, first)?, line(position, second)?];
    if lines[0].pv[0] == lines[1].pv[0] {
        return Err(Error::input("the two lines start with the same move"));
    }
    lines.sort_by_key(|line| -line.score);
    Ok(lines)
}

/// `(cp N | mate N) pv MOVE…`.
fn line(start: &Position, words: &[&str]) -> Result<PvLine> {
    let [unit, number, "pv", moves @ ..] = words else { return Err(Error::input(USAGE)) };
    let score = match (*unit, number.parse::<i32>()) {
        _ if moves.is_empty() => return Err(Error::input("a line needs a move")),
        ("cp", Ok(centipawns)) => Score(centipawns.clamp(-MAX_EVALUATION, MAX_EVALUATION)),
        ("mate", Ok(moves @ (-400..=-1 | 1..=400))) => Score::from_mate_in(moves),
        _ => return Err(Error::input("a score is `cp N` or `mate N`, from the side of the mover")),
    };
    let (mut position, mut pv) = (start.clone(), Vec::new());
    for word in moves.iter().take(MAX_PLIES) {
        let mv = parse_move(&position, word)?;
        position.play(mv);
        pv.push(mv);
    }
    Ok(PvLine { score, bound: Bound::Exact, pv })
}

fn parse_move(position: &Position, word: &str) -> Result<lucena::Move> {
    position.parse_move(word).map_err(|error| Error::input(format!("illegal move {word:.20}: {error}")))
}
