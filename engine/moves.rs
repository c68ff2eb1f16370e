//! `lucena moves`: a board marked with where the pieces can move.

use std::cmp::Reverse;

use lucena::cli::diagram_style;
use lucena::support::{Error, Result};
use lucena::{BitBoard, Diagram, DiagramStyle, Move, Position, Square, outln};

use crate::options::PositionArgs;

/// Show on the board where the pieces can move
///
/// A reachable square is marked with stars, and a piece that can be taken is in round brackets. The last line
/// lists the moves that are marked.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena moves --from g1
  lucena moves --fen '4k3/4r3/8/8/8/8/4B3/4K3 w' --from e2 --possible")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Only the piece on this square, whoever is to move
    #[arg(long, value_name = "SQUARE", value_parser = parse_square)]
    from: Option<Square>,
    /// Also show the moves that only the king's safety forbids, as xx or in square brackets, and say why
    #[arg(long)]
    possible: bool,
    /// How to draw the board
    #[arg(long, value_name = "STYLE", value_parser = diagram_style(), default_value = "grid")]
    board: DiagramStyle,
}

pub fn run(args: Args) -> Result<()> {
    let position = args.position.position()?;
    outln!("{}", show(&position, args.from, args.possible, args.board)?)
}

pub fn parse_square(text: &str) -> Result<Square> {
    let unknown = |_| Error::input("that is not a square; write one from a1 to h8");
    text.trim().to_ascii_lowercase().parse().map_err(unknown)
}

/// The marked board, why each move shown is not legal, and then a line with all the moves shown.
pub fn show(
    position: &Position,
    from: Option<Square>,
    possible: bool,
    style: DiagramStyle,
) -> Result<String> {
    if let Some(square) = from.filter(|&square| !position.board().occupied().has(square)) {
        return Err(Error::input(format!("no piece there: {square} is empty")));
    }
    let pieces = from.map_or(position.board().colors(position.side_to_move()), Square::bitboard);
    let mut moves: Vec<_> = pieces.into_iter().flat_map(|square| position.possible_moves(square)).collect();
    moves.retain(|(_, objection)| possible || objection.is_none());
    moves.sort_by_key(|&(mv, _)| reading_order(position, mv));

    let targets = |legal: bool| -> BitBoard {
        let chosen = moves.iter().filter(|(_, objection)| objection.is_none() == legal);
        chosen.map(|&(mv, _)| position.landing_square(mv)).collect()
    };
    let mut lines =
        vec![Diagram::new(position, style).reachable(targets(true)).forbidden(targets(false)).to_string()];
    for (mv, objection) in &moves {
        lines.extend(objection.iter().map(|reason| format!("{} is not legal: {reason}", position.uci(*mv))));
    }
    lines.push(moves.iter().map(|&(mv, _)| position.uci(mv)).collect::<Vec<_>>().join(" "));
    Ok(lines.join("\n"))
}

/// From the top left of the diagram. A queen promotion comes before the others.
fn reading_order(position: &Position, mv: Move) -> impl Ord + use<> {
    (mv.from.flip_rank(), position.landing_square(mv).flip_rank(), Reverse(mv.promotion))
}
