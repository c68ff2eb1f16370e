//! A position as an SVG picture.

use cozy_chess::{Color, File, Piece, Rank, Square};

use crate::support::markup::escape;
use crate::{Game, Position, color_name, piece_name};

const SHAPES: &str = include_str!("pieces.svg");
/// The side of a square, which is also the size that the pieces are drawn at.
const SIDE: usize = 100;
const LIGHT: &str = "#eedcb9";
const DARK: &str = "#b38a66";

/// A `<defs>` element with the twelve pieces, as `#white-pawn` to `#black-king`, each on a square of 100.
#[doc(hidden)]
pub fn svg_pieces() -> String {
    let mut defs = format!("<defs>\n{SHAPES}");
    for color in Color::ALL {
        let (body, lines) = if color == Color::White { ("#fff", "#1b1917") } else { ("#2b2826", "#e8e2d8") };
        for piece in Piece::ALL {
            let (id, shape) = (piece_id(color, piece), piece_name(piece));
            defs += &format!(
                "<g id=\"{id}\" fill=\"{body}\" stroke=\"#1b1917\" color=\"{lines}\"><use href=\"#{shape}\"/></g>\n"
            );
        }
    }
    defs + "</defs>\n"
}

/// The current position of a game, with its last move marked; see [`board_svg`].
///
/// ```
/// let picture = lucena::game_svg(&lucena::Game::default(), lucena::Color::Black, "The start");
/// assert!(picture.starts_with("<svg"));
/// ```
pub fn game_svg(game: &Game, bottom: Color, title: &str) -> String {
    let before = game.positions().iter().zip(game.moves()).next_back();
    let last_move = before.map(|(position, &mv)| (mv.from, position.landing_square(mv)));
    board_svg(game.position(), last_move, bottom, title)
}

/// A complete SVG file of a position seen from `bottom`'s side. The two squares of `last_move` are marked, and
/// so is a king in check. The title may be any text.
///
/// ```
/// use lucena::{Color, Position, board_svg};
///
/// let picture = board_svg(&Position::startpos(), None, Color::White, "Q & A");
/// assert!(picture.contains("<title>Q &amp; A</title>"));
/// ```
pub fn board_svg(
    position: &Position,
    last_move: Option<(Square, Square)>,
    bottom: Color,
    title: &str,
) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 800 800\" width=\"480\" height=\"480\" \
         role=\"img\">\n<title>{}</title>\n<desc>{}</desc>\n{}",
        escape(title),
        position.fen(),
        svg_pieces()
    );
    svg += &squares(bottom);
    for square in last_move.into_iter().flat_map(<[Square; 2]>::from) {
        svg += &tile(square, bottom, "class=\"last-move\" fill=\"#b5c71e\" fill-opacity=\".5\"");
    }
    if position.in_check() {
        svg += "<radialGradient id=\"glow\" r=\".65\"><stop offset=\".25\" stop-color=\"#f00\"/>\
                <stop offset=\"1\" stop-color=\"#c00\" stop-opacity=\"0\"/></radialGradient>\n";
        svg += &tile(
            position.board().king(position.side_to_move()),
            bottom,
            "class=\"check\" fill=\"url(#glow)\"",
        );
    }
    svg + &coordinates(bottom) + &svg_placement(position, bottom) + "</svg>\n"
}

/// The squares and their coordinates, 800 wide, for a page that defines them once for many boards.
#[doc(hidden)]
pub fn svg_empty_board(bottom: Color) -> String {
    squares(bottom) + &coordinates(bottom)
}

/// The pieces of [`svg_pieces`] on their squares.
#[doc(hidden)]
pub fn svg_placement(position: &Position, bottom: Color) -> String {
    let mut svg = String::new();
    for square in Square::ALL {
        if let Some((color, piece)) = position.piece_on(square) {
            let (x, y) = corner(square, bottom);
            svg += &format!("<use href=\"#{}\" x=\"{x}\" y=\"{y}\"/>\n", piece_id(color, piece));
        }
    }
    svg
}

fn squares(bottom: Color) -> String {
    let mut svg = format!("<rect width=\"800\" height=\"800\" fill=\"{LIGHT}\"/>\n");
    for square in Square::ALL.into_iter().filter(|&square| is_dark(square)) {
        svg += &tile(square, bottom, &format!("fill=\"{DARK}\" shape-rendering=\"crispEdges\""));
    }
    svg
}

fn piece_id(color: Color, piece: Piece) -> String {
    format!("{}-{}", color_name(color).to_lowercase(), piece_name(piece))
}

fn is_dark(square: Square) -> bool {
    cozy_chess::BitBoard::DARK_SQUARES.has(square)
}

/// Where a square's top left corner is drawn.
fn corner(square: Square, bottom: Color) -> (usize, usize) {
    let seen = if bottom == Color::White { square.flip_rank() } else { square.flip_file() };
    (seen.file() as usize * SIDE, seen.rank() as usize * SIDE)
}

fn tile(square: Square, bottom: Color, attributes: &str) -> String {
    let (x, y) = corner(square, bottom);
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\" {attributes}/>\n")
}

/// The files' letters along the bottom edge and the ranks' numbers along the left.
fn coordinates(bottom: Color) -> String {
    let label = |square: Square, (right, down): (usize, usize), text: char| {
        let (x, y) = corner(square, bottom);
        let ink = if is_dark(square) { LIGHT } else { DARK };
        format!("<text x=\"{}\" y=\"{}\" fill=\"{ink}\">{text}</text>\n", x + right, y + down)
    };
    let (near_rank, left_file) =
        if bottom == Color::White { (Rank::First, File::A) } else { (Rank::Eighth, File::H) };
    let files = File::ALL.map(|file| label(Square::new(file, near_rank), (87, 95), file.into()));
    let ranks = Rank::ALL.map(|rank| label(Square::new(left_file, rank), (3, 17), rank.into()));
    format!(
        "<g font-family=\"sans-serif\" font-size=\"17\" font-weight=\"bold\">\n{}{}</g>\n",
        files.concat(),
        ranks.concat()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(moves: &str) -> Game {
        let mut game = Game::default();
        for text in moves.split(' ') {
            game.play(game.position().parse_move(text).unwrap());
        }
        game
    }

    fn places_of(svg: &str, mark: &str) -> Vec<String> {
        let place = |line: &str| line[line.find("x=").unwrap()..].split('"').take(4).collect();
        svg.lines().filter(|line| line.contains(mark)).map(place).collect()
    }

    #[test]
    fn the_last_move_and_the_checked_king_are_marked() {
        let svg = game_svg(&played("f3 e5 g4 Qh4#"), Color::White, "");
        assert_eq!(places_of(&svg, "class=\"last-move\""), ["x=300 y=0", "x=700 y=400"]);
        assert_eq!(places_of(&svg, "class=\"check\""), ["x=400 y=700"]);
    }

    #[test]
    fn castling_marks_the_kings_two_squares_also_from_blacks_side() {
        let svg = game_svg(&played("e4 e5 Nf3 Nf6 Be2 Be7 O-O"), Color::Black, "");
        assert_eq!(places_of(&svg, "class=\"last-move\""), ["x=300 y=0", "x=100 y=0"]);
        assert_eq!(places_of(&svg, "#white-king"), ["x=100 y=0"]);
        assert!(places_of(&svg, "class=\"check\"").is_empty());
    }

    #[test]
    fn a_hostile_title_stays_text() {
        let svg = game_svg(&Game::default(), Color::White, "</title><script>\"&\0");
        assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;&quot;&amp; </title>"));
    }
}
