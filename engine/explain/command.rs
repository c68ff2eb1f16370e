//! `lucena explain`.

use std::path::PathBuf;

use lucena::support::{Error, Result};
use lucena::{Color, Move, Position, color_name, out, outln};
use serde_json::Value;

use super::breakdown::{Breakdown, Subject, sign};
use super::comparison::Comparison;
use super::layout::Detail;
use super::{choice, moves_table, parse_moves, position_table};
use crate::analysis::{Analyst, LimitArgs, end_of};
use crate::eval::Stage;
use crate::options::PositionArgs;
use crate::search::{Limits, Line};
use crate::weights::Weights;

/// Show the evaluation term by term, what a move changes, or where two weights files disagree
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena explain --after '1. e4 e6 2. d4 d5 3. Nc3 Bb4 4. a3 Bxc3+ 5. bxc3'
  lucena explain Nf3
  lucena explain --after '1. e4 e5' --why --depth 10
  lucena explain --after e4 --weights default --weights classic")]
pub struct Args {
    /// Show what this move, or this series of moves, changes
    moves: Vec<String>,
    /// The same, as an option
    #[arg(long = "move", value_name = "MOVE", conflicts_with = "moves")]
    mv: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Reach the position by these moves
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// A weights file or a shipped name; give it twice to compare two
    #[arg(long, value_name = "FILE", default_value = "default")]
    weights: Vec<PathBuf>,
    /// Never weigh the game as earlier than this: opening, middle or end
    #[arg(long, default_value_t)]
    stage: Stage,
    /// Show each entry of the weights file that went into one row, given by its key or its words
    #[arg(long, value_parser = Subject::find, conflicts_with_all = ["moves", "mv", "json", "why"])]
    term: Option<Subject>,
    /// Search, and tell why the best move beats the next best, or the move that is given
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    limit: LimitArgs,
    /// Show every row, with its key and all its squares
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The same on every machine, and a fraction of a second.
const DEFAULT_NODES: u64 = 100_000;

pub fn run(args: Args) -> Result<()> {
    let start = args.position.position()?;
    let position = end_of(&start, &parse_moves(&start, args.after.as_deref().unwrap_or_default())?);
    let moves = parse_moves(&position, &args.mv.clone().unwrap_or_else(|| args.moves.join(" ")))?;
    let weights = args.weights.iter().map(|path| Weights::load(path)).collect::<Result<Vec<_>>>()?;
    match (&weights[..], args.term) {
        ([] | [_, _, _, ..], _) => Err(Error::input("--weights may be given twice at most")),
        (_, Some(subject)) => {
            let texts =
                weights.iter().map(|each| Breakdown::of(&position, each, args.stage).small_print(subject));
            out!("{}", texts.collect::<Vec<_>>().join("\n"))
        }
        ([_, _], _) if args.why => Err(Error::input("--why takes one weights file")),
        ([first, second], _) => args.compare_files(&end_of(&position, &moves), [first, second]),
        ([weights], _) if args.why => args.tell_why(&position, &moves, weights),
        ([_], _) if args.limit.limits().is_some() => {
            Err(Error::input("a search limit needs --why, or a second --weights"))
        }
        ([weights], _) => match (moves.is_empty(), args.json) {
            (true, true) => outln!("{}", super::json(&position, weights, args.stage)),
            (true, false) => out!("{}", position_table(&position, weights, args.stage, args.detail())),
            (false, true) => {
                outln!("{}", Comparison::of_moves(&position, &moves, weights, args.stage).json())
            }
            (false, false) => out!("{}", moves_table(&position, &moves, weights, args.stage, args.detail())),
        },
    }
}

impl Args {
    fn detail(&self) -> Detail {
        if self.all { Detail::All } else { Detail::Brief }
    }

    fn analyst(&self, weights: &Weights) -> Analyst {
        let default = || Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        Analyst::new(weights, self.stage, &self.limit.limits().unwrap_or_else(default))
    }

    fn compare_files(&self, position: &Position, weights: [&Weights; 2]) -> Result<()> {
        let comparison = Comparison {
            labels: [0, 1].map(|index| self.weights[index].display().to_string()),
            breakdowns: weights.map(|weights| Breakdown::of(position, weights, self.stage)),
            viewer: Color::White,
        };
        let preferred = weights.map(|weights| self.analyst(weights).best(position, &[]));
        if self.json {
            return outln!(
                "{}",
                json_with_lines(&comparison, position, preferred.each_ref().map(Option::as_ref))
            );
        }
        out!(
            "Where the weights disagree, in centipawns from White's side.\n\n{}",
            comparison.table(self.detail())
        )?;
        let ([Some(first), Some(second)], [first_name, second_name]) = (&preferred, &comparison.labels)
        else {
            return Ok(());
        };
        let verdict = match [first, second].map(|line| choice::first_move(position, line)) {
            [first, second] if first == second => format!("Both prefer {first}."),
            [first, second] => format!("{first_name} prefers {first}, and {second_name} prefers {second}."),
        };
        let listing = choice::listing(position, [(first_name, first), (second_name, second)]);
        out!("\n{verdict} Their lines, scored for {}:\n\n{listing}", color_name(position.side_to_move()))
    }

    /// The best move against the next best or, if one is given, against that.
    fn tell_why(&self, position: &Position, rival: &[Move], weights: &Weights) -> Result<()> {
        if rival.len() > 1 {
            return Err(Error::input("--why takes one move at most; --after plays moves first"));
        }
        let mut analyst = self.analyst(weights);
        let mut lines = analyst.lines(position, &[], 2);
        let is_asked_for = |line: &Line| rival.is_empty() || line.pv[0] == rival[0];
        if lines.len() == 2 && !lines.iter().any(is_asked_for) {
            lines = analyst.lines(position, &[lines[0].pv[0], rival[0]], 2);
        }
        let [chosen, other] = &lines[..] else {
            return Err(Error::input("there is no choice to explain: fewer than two moves are legal"));
        };
        let ends = choice::ends(position, [chosen, other], weights, self.stage);
        if self.json {
            return outln!("{}", json_with_lines(&ends, position, [Some(other), Some(chosen)]));
        }
        out!("{}", choice::story(position, [chosen, other], &ends, self.detail()))
    }
}

/// Each of the compared evaluations gains its line's first `move`, the `line`, and its `search_score`.
fn json_with_lines(comparison: &Comparison, position: &Position, lines: [Option<&Line>; 2]) -> Value {
    let mut json = comparison.json();
    for (index, line) in lines.into_iter().enumerate() {
        let pv = line.map_or(&[][..], |line| &line.pv);
        let moves: Vec<String> = (0..pv.len()).map(|ply| end_of(position, &pv[..ply]).uci(pv[ply])).collect();
        let compared = &mut json["compared"][index];
        compared["move"] = moves.first().cloned().into();
        compared["line"] = moves.into();
        compared["search_score"] =
            line.map(|line| sign(position.side_to_move()) as i32 * line.score.0).into();
    }
    json
}
