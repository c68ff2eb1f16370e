//! An idea's sentences, whose braces are filled in as its side sees the board.

use lucena::support::{excerpt, one_line};
use lucena::{BitBoard, File, Square, color_name, piece_name};

use crate::explain::words::{listed, square_names};
use crate::weights::formula::{Formula, MAX_LENGTH, Scope, ValueType, View};

#[derive(Clone)]
pub struct Template(Vec<Part>);

#[derive(Clone)]
enum Part {
    Text(String),
    Side {
        is_enemy: bool,
    },
    /// These three name the colour, the wing or the file of a square.
    Colour(Square),
    Wing(Square),
    File(Square),
    /// The kind of piece on `it`.
    Piece,
    Squares(Formula),
}

impl Template {
    pub fn parse(text: &str, scope: &Scope) -> Result<Self, String> {
        let text = prose(text)?;
        let (mut parts, mut rest) = (Vec::new(), text.as_str());
        while let Some(brace) = rest.find(['{', '}']) {
            let column = text[..text.len() - rest.len() + brace].chars().count() + 1;
            let Some((inside, after)) = rest[brace..].strip_prefix('{').and_then(|it| it.split_once('}'))
            else {
                return Err(format!("at character {column}, this brace has no partner"));
            };
            let part = Part::parse(inside, scope)
                .map_err(|cause| format!("in `{{{}}}` {cause}", excerpt(inside)))?;
            parts.extend([Part::Text(rest[..brace].to_owned()), part]);
            rest = after;
        }
        parts.push(Part::Text(rest.to_owned()));
        Ok(Self(parts))
    }

    pub fn fill(&self, view: View) -> String {
        self.0.iter().map(|part| part.fill(view)).collect()
    }
}

/// A text on one line, however it is laid out in the file.
pub fn prose(text: &str) -> Result<String, String> {
    let text = one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match text.chars().count() {
        0 => Err("the text is empty".to_owned()),
        1..=MAX_LENGTH => Ok(text),
        _ => Err(format!("a text may have {MAX_LENGTH} characters at most")),
    }
}

impl Part {
    fn parse(inside: &str, scope: &Scope) -> Result<Self, String> {
        let word = inside.trim().to_lowercase();
        let file = word.strip_prefix("file_").and_then(|letter| letter.parse::<File>().ok());
        Ok(match (word.as_str(), file) {
            ("own" | "enemy", _) => Self::Side { is_enemy: word == "enemy" },
            ("white" | "black", _) => {
                return Err("an idea serves both sides; write `{own}` or `{enemy}`".to_owned());
            }
            ("light", _) => Self::Colour(Square::H1),
            ("dark", _) => Self::Colour(Square::A1),
            ("kingside", _) => Self::Wing(Square::H1),
            ("queenside", _) => Self::Wing(Square::A1),
            ("piece", _) if scope.has_it => Self::Piece,
            ("piece", _) => return Err("there is a piece only in an idea that has `each`".to_owned()),
            (_, Some(file)) => Self::File(Square::new(file, lucena::Rank::First)),
            _ => Self::Squares(Formula::parse(inside, ValueType::Set, scope)?),
        })
    }

    fn fill(&self, view: View) -> String {
        let on_board = |square: Square| view.turned(square.bitboard()).next_square().unwrap_or(square);
        match *self {
            Self::Text(ref text) => text,
            Self::Side { is_enemy } => color_name(if is_enemy { !view.side } else { view.side }),
            Self::Colour(square) if BitBoard::LIGHT_SQUARES.has(on_board(square)) => "light",
            Self::Colour(_) => "dark",
            Self::Wing(square) if on_board(square).file() == File::H => "kingside",
            Self::Wing(_) => "queenside",
            Self::File(square) => return on_board(square).file().to_string(),
            Self::Piece => {
                view.it.and_then(|it| view.position.board().piece_on(it)).map_or("square", piece_name)
            }
            Self::Squares(ref set) => return listed(square_names(view.squares(set))),
        }
        .to_owned()
    }
}
