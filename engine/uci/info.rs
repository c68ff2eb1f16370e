//! The lines that the engine writes in UCI.

use std::fmt::Display;

use lucena::support::{Error, Result};
use lucena::{Diagram, DiagramStyle, Move, Position, outln};

use super::wdl;
use crate::job::SearchEvent;
use crate::search::{Bound, CurrentMove, PvLine, SearchReport};

const MAX_STRING_CHARS: usize = 1_000;

/// An `info string`, kept to one line whatever a file or the GUI put into it.
pub fn string(text: impl Display) -> Result<()> {
    let on_one_line = |c: char| if c.is_control() || c.is_whitespace() { ' ' } else { c };
    outln!(
        "info string {}",
        text.to_string().chars().take(MAX_STRING_CHARS).map(on_one_line).collect::<String>()
    )
}

pub fn error(error: Error) -> Result<()> {
    string(format_args!("error: {error}"))
}

/// An `info` line for each MultiPV line.
pub fn lines(position: &Position, report: &SearchReport, show_wdl: bool) -> String {
    let score = |line: &PvLine| {
        let [win, draw, loss] = wdl::chances(line, position.board(), report.is_solved);
        score(line) + &if show_wdl { format!(" wdl {win} {draw} {loss}") } else { String::new() }
    };
    if report.best_move().is_none() {
        return format!("info depth 0 score {}\n", score(&report.lines[0]));
    }
    let SearchReport { depth, seldepth, nodes, elapsed, hashfull, tbhits, .. } = report;
    let nps = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let stats =
        format!("nodes {nodes} nps {nps} hashfull {hashfull} tbhits {tbhits} time {}", elapsed.as_millis());
    let text = |(rank, line): (usize, &PvLine)| {
        let (score, pv) = (score(line), position.uci_line(&line.pv).join(" "));
        format!("info depth {depth} seldepth {seldepth} multipv {rank} score {score} {stats} pv {pv}\n")
    };
    (1..).zip(&report.lines).map(text).collect()
}

pub fn event(position: &Position, event: SearchEvent) -> Result<()> {
    match event {
        SearchEvent::CurrentMove(CurrentMove { depth, mv, number }) => {
            outln!("info depth {depth} currmove {} currmovenumber {number}", position.uci(mv))
        }
        SearchEvent::Warning(warning) => string(format_args!("warning: {warning}")),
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
    match &position.uci_line(moves)[..] {
        [] => "bestmove 0000".into(),
        [best] => format!("bestmove {best}"),
        [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
    }
}

fn score(line: &PvLine) -> String {
    let bound = match line.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact => "",
    };
    format!("{}{bound}", line.score)
}
