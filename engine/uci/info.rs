//! The lines that the engine writes in UCI.

use std::fmt::Display;

use lucena::support::{Error, Result};
use lucena::{Move, Position, outln};

use crate::search::{Bound, Line, Report};

const MAX_STRING_CHARS: usize = 1_000;

/// An `info string`, kept to one line whatever a file or the GUI put into it.
pub fn say(text: impl Display) -> Result<()> {
    let on_one_line = |c: char| if c.is_control() || c.is_whitespace() { ' ' } else { c };
    outln!(
        "info string {}",
        text.to_string().chars().take(MAX_STRING_CHARS).map(on_one_line).collect::<String>()
    )
}

pub fn refuse(error: Error) -> Result<()> {
    say(format_args!("error: {error}"))
}

/// An `info` line for each line of play.
pub fn lines(position: &Position, report: &Report) -> String {
    if report.best_move().is_none() {
        return format!("info depth 0 score {}\n", report.score());
    }
    let Report { depth, seldepth, nodes, elapsed, hashfull, .. } = report;
    let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let effort = format!("nodes {nodes} nps {nps} hashfull {hashfull} time {}", elapsed.as_millis());
    let text = |(rank, line): (usize, &Line)| {
        let (score, pv) = (score(line), coordinates(position, &line.pv).join(" "));
        format!("info depth {depth} seldepth {seldepth} multipv {rank} score {score} {effort} pv {pv}\n")
    };
    (1..).zip(&report.lines).map(text).collect()
}

pub fn bestmove(position: &Position, moves: &[Move]) -> String {
    match &coordinates(position, moves)[..] {
        [] => "bestmove 0000".into(),
        [best] => format!("bestmove {best}"),
        [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
    }
}

fn score(line: &Line) -> String {
    let bound = match line.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact => "",
    };
    format!("{}{bound}", line.score)
}

fn coordinates(start: &Position, moves: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let write_and_play = |&mv: &Move| {
        let text = position.uci(mv);
        position.play(mv);
        text
    };
    moves.iter().map(write_and_play).collect()
}
