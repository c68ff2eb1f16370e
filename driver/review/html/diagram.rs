//! Boards that need no script. The page defines the pieces and the empty board once, for all of them.

use lucena::support::markup::escape;
use lucena::{Color, Move, Position, Square, svg_empty_board, svg_pieces, svg_placement};

use super::side_name;

pub fn definitions() -> String {
    let board = |bottom| format!("<g id=\"board-{}\">{}</g>", side_name(bottom), svg_empty_board(bottom));
    let boards = Color::ALL.map(board).concat();
    format!("<svg class=\"pieces\" aria-hidden=\"true\">{}<defs>{boards}</defs></svg>\n", svg_pieces())
}

/// The position before a move, from the mover's side. The style sheet shows the arrow of the better move only with the
/// answer.
pub fn diagram(
    position: &Position,
    title: &str,
    (played, class): (Move, &str),
    reply: Option<Move>,
    better: Option<Move>,
) -> String {
    let bottom = position.side_to_move();
    let arrows = [
        Some(arrow(position, played, bottom, class)),
        reply.map(|mv| arrow(&position.after(played), mv, bottom, "reply")),
        better.map(|mv| arrow(position, mv, bottom, "better")),
    ];
    format!(
        "<svg class=\"diagram\" viewBox=\"0 0 800 800\" role=\"img\"><title>{}</title><desc>{}</desc>\
         <use href=\"#board-{}\"/>{}{}</svg>",
        escape(title),
        position.fen(),
        side_name(bottom),
        svg_placement(position, bottom),
        arrows.into_iter().flatten().collect::<String>(),
    )
}

fn arrow(position: &Position, mv: Move, bottom: Color, class: &str) -> String {
    let centre = |square: Square| {
        let seen = if bottom == Color::White { square.flip_rank() } else { square.flip_file() };
        [seen.file() as u8, seen.rank() as u8].map(|index| 100.0 * f64::from(index) + 50.0)
    };
    let ([x, y], [to_x, to_y]) = (centre(mv.from), centre(super::moves::target(position, mv)));
    let (shaft, angle) = ((to_x - x).hypot(to_y - y) - 60.0, (to_y - y).atan2(to_x - x).to_degrees());
    format!(
        "<path class=\"arrow {class}\" transform=\"translate({x} {y}) rotate({angle:.1})\" \
         d=\"M15 -9h{shaft:.0}v-17l45 26l-45 26v-17H15z\"/>"
    )
}
