//! Turning the move tree of a PGN into book lines.

use super::LineMove;
use super::line::BAD_MOVE_NAGS;
use crate::pgn::{AnnotatedMove, Variation};
use crate::support::Result;

/// Calls `visit` with the main line, and then with each variation after the moves that lead to it. A null move ends
/// a line. The moves must be legal, as those of a game that was read are.
pub fn for_each_line(tree: &Variation, mut visit: impl FnMut(&[LineMove]) -> Result<()>) -> Result<()> {
    visit_variation(tree, &mut Vec::new(), &mut visit)
}

fn visit_variation(
    variation: &Variation,
    line: &mut Vec<LineMove>,
    visit: &mut impl FnMut(&[LineMove]) -> Result<()>,
) -> Result<()> {
    let first_ply = line.len();
    let is_bad = |it: &AnnotatedMove| it.nags.iter().any(|nag| BAD_MOVE_NAGS.contains(nag));
    line.extend(variation.moves.iter().map_while(|it| Some(LineMove { mv: it.mv?, marked_bad: is_bad(it) })));
    let plies = line.len() - first_ply;
    if plies > 0 {
        visit(line)?;
    }
    // One more than `plies`, since a null move may have alternatives too.
    for (ply, annotated) in variation.moves.iter().enumerate().take(plies + 1).rev() {
        for alternative in &annotated.variations {
            line.truncate(first_ply + ply);
            visit_variation(alternative, line, visit)?;
        }
    }
    Ok(())
}
