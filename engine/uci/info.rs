//! The lines that the engine writes in UCI.

use std::fmt::Display;

use lucena::support::{Error, Result};
use lucena::{Diagram, DiagramStyle, Move, Position, outln};

use super::wdl;
use crate::engine::Remark;
use crate::search::{Bound, CurrentMove, Line, Report};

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
pub fn lines(position: &Position, report: &Report, show_wdl: bool) -> String {
    let score = |line: &Line| {
        let [win, draw, loss] = wdl::chances(line, position.board(), report.is_solved);
        score(line) + &if show_wdl { format!(" wdl {win} {draw} {loss}") } else { String::new() }
    };
    if report.best_move().is_none() {
        return format!("info depth 0 score {}\n", score(&report.lines[0]));
    }
    let Report { depth, seldepth, nodes, elapsed, hashfull, tbhits, .. } = report;
    let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let effort =
        format!("nodes {nodes} nps {nps} hashfull {hashfull} tbhits {tbhits} time {}", elapsed.as_millis());
    let text = |(rank, line): (usize, &Line)| {
        let (score, pv) = (score(line), coordinates(position, &line.pv).join(" "));
        format!("info depth {depth} seldepth {seldepth} multipv {rank} score {score} {effort} pv {pv}\n")
    };
    (1..).zip(&report.lines).map(text).collect()
}

pub fn remark(position: &Position, remark: Remark) -> Result<()> {
    match remark {
        Remark::Searching(CurrentMove { depth, mv, number }) => {
            outln!("info depth {depth} currmove {} currmovenumber {number}", position.uci(mv))
        }
        Remark::Warning(warning) => say(format_args!("warning: {warning}")),
    }
}

/// The answer to `d`.
pub fn display(position: &Position) -> String {
    let checkers: String =
        position.board().checkers().into_iter().map(|square| format!(" {square}")).collect();
    let diagram = Diagram::new(position, DiagramStyle::Plain);
    format!("{diagram}\n\nFen: {}\nKey: {:016X}\nCheckers:{checkers}", position.fen(), position.key())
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
