//! `explain` inside UCI, where each answer is one line of JSON.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Move, Position};
use serde_json::Value;

use super::Explainer;
use crate::eval::MAX_EVALUATION;
use crate::search::{Bound, Limits, PvLine, Score};

/// The engine reads no input until it has answered, so a search here must be short.
const MAX_NODES: u64 = 20_000_000;
/// The rest of a longer line is left out.
const MAX_PLIES: usize = 200;

const USAGE: &str = "write `explain json [nodes N]`, `explain why json [move MOVE] [nodes N]`, `explain hint json`, or \
                     `explain lines json cp N pv MOVES versus cp N pv MOVES`";

impl Explainer<'_> {
    /// Answers the words after `explain`.
    pub fn json(&self, request: &str) -> Result<Value> {
        let words: Vec<&str> = request.split_whitespace().collect();
        let is_json = |index: usize| words.get(index).is_some_and(|word| word.eq_ignore_ascii_case("json"));
        let position = self.game.position();
        match words.first().map(|word| word.to_ascii_lowercase()).as_deref() {
            Some("json") => match search_request(position, &words[1..])? {
                (None, limits) => Ok(self.position_json(limits.map(|it| self.assess(Some(it))).as_ref())),
                (Some(_), _) => Err(Error::input(USAGE)),
            },
            Some("why") if is_json(1) => {
                let (alternative, limits) = search_request(position, &words[2..])?;
                Ok(self.search(alternative, limits)?.json(&self.evaluator))
            }
            Some("lines") if is_json(1) => {
                Ok(self.why(two_lines(position, &words[2..])?).json(&self.evaluator))
            }
            Some("hint") if is_json(1) && words.len() == 2 => {
                Ok(self.hint(None).ok_or_else(|| Error::input("no move is legal"))?.json(position))
            }
            _ => Err(Error::input(USAGE)),
        }
    }
}

/// `[move MOVE] [nodes N] [depth N] [movetime MS]`.
fn search_request(position: &Position, words: &[&str]) -> Result<(Option<Move>, Option<Limits>)> {
    let (mut alternative, mut limits) = (None, None);
    for pair in words.chunks(2) {
        let &[keyword, value] = pair else { return Err(Error::input(USAGE)) };
        if keyword.eq_ignore_ascii_case("move") {
            alternative = Some(parse_move(position, value)?);
            continue;
        }
        let limits = limits.get_or_insert(Limits { nodes: Some(MAX_NODES), ..Limits::default() });
        let number = value.parse::<u32>().ok().filter(|&number| number > 0);
        let number = number.ok_or_else(|| Error::input(format!("{keyword:.20} takes a number from 1")))?;
        match keyword.to_lowercase().as_str() {
            "nodes" => limits.nodes = Some(MAX_NODES.min(number.into())),
            "depth" => limits.depth = Some(number),
            "movetime" => limits.movetime = Some(Duration::from_millis(number.into())),
            _ => return Err(Error::input(USAGE)),
        }
    }
    Ok((alternative, limits))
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

fn parse_move(position: &Position, word: &str) -> Result<Move> {
    position.parse_move(word).map_err(|error| Error::input(format!("illegal move {word:.20}: {error}")))
}
