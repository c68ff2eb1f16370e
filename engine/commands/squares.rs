//! `lucena weights squares`: tries an expression on a position, and marks its squares for both sides.

use lucena::support::{Error, Result};
use lucena::{BitBoard, Color, Diagram, DiagramStyle, Position, color_name, outln};
use serde_json::{Value, json};

use crate::analysis::{parse_moves, position_after};
use crate::options::PositionArgs;
use crate::weights::formula::{Formula, View};

/// Try the expression of a term of your own, and see the squares that it counts for each side
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lucena weights squares 'own.knights & (file_a | file_h)' --after '1. Nh3 Na6'"
)]
pub struct Args {
    /// A set of squares, as in a term's `count`
    expression: String,
    /// A condition, as in a term's `when`
    #[arg(long, value_name = "CONDITION")]
    when: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
    /// Play these moves first
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    after: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let start = args.position.position()?;
    let position = position_after(&start, &parse_moves(&start, &args.after)?);
    let squares = counted(&args.expression, args.when.as_deref(), &position)?;
    if args.json {
        return outln!("{}", to_json(squares));
    }
    let [white, black] =
        squares.map(|squares| Diagram::new(&position, DiagramStyle::Plain).reachable(squares).to_string());
    outln!("{:<36}   Black", "   White")?;
    white.lines().zip(black.lines()).try_for_each(|(white, black)| outln!("{white:<36}{black}"))?;
    Color::ALL.into_iter().zip(squares.map(in_board_order)).try_for_each(|(side, names)| {
        let list = if names.is_empty() { String::new() } else { format!(": {}", names.join(" ")) };
        outln!("{} counts {}{list}", color_name(side), names.len())
    })
}

/// White's squares and Black's.
pub fn counted(expression: &str, when: Option<&str>, position: &Position) -> Result<[BitBoard; 2]> {
    let invalid = |part: &str, cause| Error::input(format!("in the {part}, {cause}"));
    let count = Formula::set(expression).map_err(|cause| invalid("expression", cause))?;
    let when = when.map(Formula::condition).transpose().map_err(|cause| invalid("condition", cause))?;
    Ok(Color::ALL.map(|side| {
        let view = View { position, side, is_mirrored: false, it: None };
        if when.as_ref().is_none_or(|when| view.holds(when)) { view.squares(&count) } else { BitBoard::EMPTY }
    }))
}

pub fn to_json(squares: [BitBoard; 2]) -> Value {
    let [white, black] = squares.map(in_board_order);
    json!({ "white": white.len(), "black": black.len(), "white_squares": white, "black_squares": black })
}

/// From a1 to h8, rank by rank.
fn in_board_order(squares: BitBoard) -> Vec<String> {
    squares.iter().map(|square| square.to_string()).collect()
}
