//! Parses the position of an endgame: a FEN, or pieces as `w(5,6), r(8,5), b(6,8)`.

use cozy_chess::{BoardBuilder, get_king_moves};
use lucena::support::text::plain_punctuation;
use lucena::{Color, File, Piece, Position, Rank, Square, color_name, piece_name};

const EXAMPLE: &str = "write the pieces as in `w(5,6), r(8,5), b(6,8)`";

/// A position with at most three pieces, and the warnings about its FEN.
pub fn parse(text: &str) -> Result<(Position, Vec<String>), String> {
    let text = plain_punctuation(text);
    if !text.contains('/') {
        return Ok((from_pieces(&text)?, Vec::new()));
    }
    let (position, warnings) = Position::parse_fen(&text, false).map_err(|error| error.to_string())?;
    match position.board().occupied().len() {
        ..=3 => Ok((position, warnings)),
        count => Err(format!(
            "it has {count} pieces, but only king and queen, rook or pawn against king are solved; \
             `lucena-driver play --fen` plays any position"
        )),
    }
}

#[derive(Clone, Copy)]
struct PlacedPiece {
    color: Color,
    piece: Piece,
    square: Square,
}

fn name(color: Color, piece: Piece) -> String {
    format!("the {} {}", color_name(color).to_lowercase(), piece_name(piece))
}

fn from_pieces(text: &str) -> Result<Position, String> {
    let entries = text.split_inclusive(')').map(|entry| entry.trim_matches(is_separator));
    let pieces: Vec<PlacedPiece> =
        entries.filter(|entry| !entry.is_empty()).map(parse_placement).collect::<Result<_, _>>()?;
    let the_only = |what: &str, fits: fn(&PlacedPiece) -> bool| {
        let mut found = pieces.iter().copied().filter(fits);
        match (found.next(), found.next()) {
            (Some(it), None) => Ok(it),
            (None, _) => Err(format!("there is no {what}; {EXAMPLE}")),
            _ => Err(format!("there is more than one {what}; {EXAMPLE}")),
        }
    };
    let king = the_only("white king", |it| (it.color, it.piece) == (Color::White, Piece::King))?;
    let extra = the_only("rook, queen or pawn", |it| it.piece != Piece::King)?;
    let defender = the_only("black king", |it| it.color == Color::Black)?;

    let mut builder = BoardBuilder::empty();
    for PlacedPiece { color, piece, square } in [king, extra, defender] {
        if let Some((other, other_color)) = builder.square_mut(square).replace((piece, color)) {
            let (first, second) = (name(other_color, other), name(color, piece));
            return Err(format!(
                "two pieces are on one square: {first} and {second} are on the same square, {square}"
            ));
        }
    }
    if get_king_moves(king.square).has(defender.square) {
        return Err(format!("the kings touch: {} and {} are adjacent", king.square, defender.square));
    }
    if extra.piece == Piece::Pawn && matches!(extra.square.rank(), Rank::First | Rank::Eighth) {
        return Err(format!("a pawn cannot stand on {}, on the first or last rank", extra.square));
    }
    let board = builder.build().map_err(|_| "the black king is in check, with White to move")?;
    Ok(Position::from_board(board, false))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// One piece, such as `r(8,5)`.
fn parse_placement(entry: &str) -> Result<PlacedPiece, String> {
    let not_understood = || format!("`{entry}` is not understood; {EXAMPLE}, or give a FEN");
    let (letter, place) =
        entry.strip_suffix(')').and_then(|rest| rest.split_once('(')).ok_or_else(not_understood)?;
    let (color, piece) = match letter.trim().to_ascii_lowercase().as_str() {
        "w" => (Color::White, Piece::King),
        "r" => (Color::White, Piece::Rook),
        "q" => (Color::White, Piece::Queen),
        "p" => (Color::White, Piece::Pawn),
        "b" => (Color::Black, Piece::King),
        _ => {
            return Err(format!(
                "`{entry}` is not a piece; w and b are the kings, and r, q or p is White's other piece"
            ));
        }
    };
    let coordinate = |text: &str| text.trim().parse::<i128>().map_err(|_| not_understood());
    let (file, rank) = place.split_once(',').ok_or_else(not_understood)?;
    let index = |number: i128| usize::try_from(number).ok()?.checked_sub(1);
    let file = index(coordinate(file)?).and_then(File::try_index);
    let rank = index(coordinate(rank)?).and_then(Rank::try_index);
    match file.zip(rank) {
        Some((file, rank)) => Ok(PlacedPiece { color, piece, square: Square::new(file, rank) }),
        None => Err(format!(
            "`{entry}` puts {} off the board; files and ranks run from 1 to 8",
            name(color, piece)
        )),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::parse;

    #[test]
    fn pieces_are_file_then_rank_in_any_order_case_or_spacing() {
        for text in ["w(5,6), r(8,5), b(6,8)", "B(6, 8) W (5,6);R( 8 ,5 ),", "5k2/8/4K3/7R/8/8/8/8 w"] {
            assert_eq!(parse(text).unwrap().0.fen(), "5k2/8/4K3/7R/8/8/8/8 w - - 0 1", "{text}");
        }
    }

    #[test]
    fn an_error_says_what_is_wrong() {
        for (text, cause) in [
            ("w(5,6), r(5,6), b(6,8)", "one square"),
            ("w(5,6), r(1,1), b(5,6)", "one square"),
            ("w(5,6), r(1,1), b(6,7)", "kings touch"),
            ("w(5,6), r(9,1), b(6,8)", "off the board"),
            ("w(0,6), r(1,1), b(6,8)", "off the board"),
            ("w(5,−6), r(1,1), b(6,8)", "off the board"),
            ("w(5,6), r(1,8), b(6,8)", "in check"),
            ("w(5,6), p(1,1), b(6,8)", "pawn cannot stand"),
            ("w(5,6), b(6,8)", "no rook"),
            ("w(5,6), w(1,1), r(2,2), b(6,8)", "more than one white king"),
            ("w(5,6), r(8,5), b(6,8", "not understood"),
            ("5k2/8/4K3/7R/8/8/8/R7 w", "4 pieces"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(crate::mutation::seeded())]

        #[test]
        fn mutated_pieces_give_a_solved_position_or_an_error(
            edits in prop::collection::vec((any::<Index>(), "[wrbqp0-9(), /−-]{0,2}|.?"), 1..4),
        ) {
            let mut parts: Vec<String> = "w(5,6), r(8,5), b(6,8)".chars().map(String::from).collect();
            for (place, replacement) in edits {
                *place.get_mut(&mut parts) = replacement;
            }
            if let Ok((position, _)) = parse(&parts.concat()) {
                prop_assert!(lucena::endgame::probe(position.board()).is_some());
            }
        }
    }
}
