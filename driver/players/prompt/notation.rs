//! How a program spells moves: as a whole or by their parts, with its own words for castling and for pieces.

use lucena::{Move, MoveError, Piece, Position, Square, piece_letter, piece_name};

use super::template::{MovePart, Template};

/// The order of a profile's `pieces`. Its `promotions` start at the queen.
const PIECES: [Piece; 5] = [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
const CASTLING: [&str; 2] = ["O-O", "O-O-O"];
/// Words that a program may print for each of those, whatever it wants to be sent.
const CASTLING_IN_ENGLISH: [[&str; 2]; 2] = [["short", "kingside"], ["long", "queenside"]];

pub struct Notation {
    /// How a whole move is put together from its parts. `None` is SAN.
    pub coordinates: Option<Template>,
    pub castling: Castling,
    /// Its letters for [`PIECES`]. Empty if they are the English ones.
    pub pieces: Vec<String>,
    /// What follows a promotion to each piece, and then perhaps what follows other moves. Empty for the usual letters.
    pub promotions: Vec<String>,
    pub numbering: Numbering,
}

pub enum Castling {
    /// `e1g1`
    KingMove,
    /// `e1h1`
    KingTakesRook,
    /// On the king's side, and on the queen's.
    Words(Vec<String>),
}

/// How files and ranks are given as numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Numbering {
    pub first_index: usize,
    pub ranks_from_top: bool,
}

/// A move's parts in a program's spelling.
pub struct SpelledMove<'a> {
    from: Square,
    to: Square,
    numbering: Numbering,
    pub promotion: String,
    /// The word that stands for the whole move, if it castles and the program has one.
    pub castling: Option<&'a str>,
}

impl Numbering {
    fn file_number(self, square: Square) -> usize {
        self.first_index + square.file() as usize
    }

    fn rank_number(self, square: Square) -> usize {
        self.first_index + if self.ranks_from_top { square.rank().flip() } else { square.rank() } as usize
    }

    /// The file may be a letter too.
    pub fn square(self, file: &str, rank: &str) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| {
            let letter = char::from(square.file()) as u8;
            (file.parse() == Ok(self.file_number(square)) || file.as_bytes().eq_ignore_ascii_case(&[letter]))
                && rank.parse() == Ok(self.rank_number(square))
        })
    }
}

impl SpelledMove<'_> {
    pub fn part(&self, part: MovePart) -> String {
        match part {
            MovePart::From => self.from.to_string(),
            MovePart::To => self.to.to_string(),
            MovePart::Promotion => self.promotion.clone(),
            MovePart::FromFile => self.numbering.file_number(self.from).to_string(),
            MovePart::FromRank => self.numbering.rank_number(self.from).to_string(),
            MovePart::ToFile => self.numbering.file_number(self.to).to_string(),
            MovePart::ToRank => self.numbering.rank_number(self.to).to_string(),
        }
    }

    /// A line whose other placeholders have been filled in.
    pub fn write(&self, line: &Template) -> String {
        match self.castling {
            Some(word) => line.with_word_for_parts(word),
            None => line.with_parts(|part| self.part(part)),
        }
    }
}

impl Notation {
    pub fn spell(&self, position: &Position, mv: Move) -> SpelledMove<'_> {
        let takes_rook = position.is_chess960() || matches!(self.castling, Castling::KingTakesRook);
        let to = if takes_rook { mv.to } else { position.landing_square(mv) };
        let castling = match &self.castling {
            Castling::Words(words) if position.is_castling(mv) => Some(&*words[usize::from(mv.to < mv.from)]),
            _ => None,
        };
        let index = PIECES[1..].iter().position(|&piece| Some(piece) == mv.promotion).unwrap_or(4);
        let promotion = match (self.promotions.get(index), mv.promotion, &self.coordinates) {
            (Some(own), ..) => own.clone(),
            (None, Some(piece), Some(_)) => self.letter(piece).to_lowercase(),
            (None, Some(piece), None) => format!("={}", self.letter(piece)),
            (None, None, _) => String::new(),
        };
        SpelledMove { from: mv.from, to, numbering: self.numbering, promotion, castling }
    }

    /// The whole move, for `{move}`, `{moves}` and `{legal}`.
    pub fn write(&self, position: &Position, mv: Move) -> String {
        let spelled = self.spell(position, mv);
        match (&self.coordinates, spelled.castling) {
            (_, Some(word)) => word.into(),
            (Some(template), None) => spelled.write(template),
            (None, None) => {
                let san = position.san(mv);
                let (body, check) = san.split_at(san.trim_end_matches(['+', '#']).len());
                let body = body.split_once('=').map_or(body, |(body, _)| body);
                let mover = PIECES.into_iter().find(|&piece| body.starts_with(piece_letter(piece)));
                let body = mover.map_or(body.into(), |piece| self.letter(piece) + &body[1..]);
                format!("{body}{}{check}", spelled.promotion)
            }
        }
    }

    fn letter(&self, piece: Piece) -> String {
        let own = PIECES.iter().zip(&self.pieces).find(|&(&it, _)| it == piece);
        own.map_or_else(|| piece_letter(piece).into(), |(_, letter)| letter.clone())
    }

    /// A whole move in its spelling, or in any usual one.
    pub fn read(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        if let Some(side) = self.castling_side(text) {
            return position.parse_move(CASTLING[side]);
        }
        let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
        let end = text.as_bytes().windows(2).rposition(is_square).map_or(text.len(), |start| start + 2);
        let (body, suffix) = text.split_at(end);
        let suffix =
            self.promotion_named(suffix).map_or(suffix.into(), |piece| piece_letter(piece).to_string());
        // In `D2-D4` the D is no piece.
        let movers = PIECES.into_iter().zip(&self.pieces).filter_map(|(piece, letter)| {
            Some((
                piece,
                body.strip_prefix(letter.as_str())
                    .filter(|rest| rest.contains(|c| matches!(c, 'a'..='h')))?,
            ))
        });
        match movers.min_by_key(|(_, rest)| rest.len()) {
            Some((piece, rest)) => position.parse_move(&format!("{}{rest}{suffix}", piece_letter(piece))),
            None => position.parse_move(&format!("{body}{suffix}")),
        }
    }

    /// 0 for the king's side, and 1 for the queen's.
    fn castling_side(&self, text: &str) -> Option<usize> {
        if let Castling::Words(words) = &self.castling
            && let Some(side) = words.iter().position(|word| bare(word) == bare(text))
        {
            return Some(side);
        }
        let letters = text.to_lowercase().replace("'s", "").replace([' ', '-'], "");
        let names_side =
            |word: &&str| letters == *word || (letters.contains("castl") && letters.contains(word));
        CASTLING_IN_ENGLISH.iter().position(|words| words.iter().any(names_side))
    }

    /// By its own word for the piece, or else by the English letter or name.
    pub fn promotion_named(&self, text: &str) -> Option<Piece> {
        let (text, pieces) = (bare(text), &PIECES[1..]);
        if text.is_empty() {
            return None;
        }
        let own = pieces.iter().zip(&self.promotions).find(|(_, word)| bare(word) == text);
        (own.map(|(piece, _)| piece))
            .or_else(|| pieces.iter().find(|&&piece| bare(&self.letter(piece)) == text))
            .or_else(|| {
                pieces.iter().find(|&&piece| text == piece_name(piece) || text.parse().ok() == Some(piece))
            })
            .copied()
    }
}

/// In lower case, without the signs and spaces around it.
pub fn bare(word: &str) -> String {
    word.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_punctuation()).to_lowercase()
}

#[cfg(test)]
mod tests {
    use lucena::Position;

    use crate::players::prompt::profile::Profile;

    #[test]
    fn moves_are_written_and_read_as_the_profile_spells_them() {
        let position = Position::from_fen("r3k3/1P6/8/3pP3/8/8/6N1/R3K2R w KQq d6").unwrap();
        let moves =
            ["Nf4", "exd6", "O-O", "O-O-O", "b8=Q+", "bxa8=N"].map(|san| position.parse_move(san).unwrap());
        for (keys, expected) in [
            ("", "g2f4 e5d6 e1g1 e1c1 b7b8q b7a8n"),
            ("castling = 'king takes rook'", "g2f4 e5d6 e1h1 e1a1 b7b8q b7a8n"),
            ("notation = '{FROM}-{TO}{PROMOTION}'", "G2-F4 E5-D6 E1-G1 E1-C1 B7-B8Q B7-A8N"),
            ("castling = ['ks', 'qs']\npromotions = ['', '/2', '/3', '/4']", "g2f4 e5d6 ks qs b7b8 b7a8/4"),
            ("notation = 'san'", "Nf4 exd6 O-O O-O-O b8=Q+ bxa8=N"),
            (
                "notation = 'san'\npromotions = ['(Q)', '(R)', '(B)', '(N)']",
                "Nf4 exd6 O-O O-O-O b8(Q)+ bxa8(N)",
            ),
            ("notation = 'san'\npieces = ['R', 'D', 'T', 'F', 'C']", "Cf4 exd6 O-O O-O-O b8=D+ bxa8=C"),
            ("notation = 'san'\npieces = ['Кр', 'Ф', 'Л', 'С', 'К']", "Кf4 exd6 O-O O-O-O b8=Ф+ bxa8=К"),
        ] {
            let notation = Profile::parse("p", &format!("{keys}\n[expect]\nmove = '(x)'")).unwrap().notation;
            let written = moves.map(|mv| notation.write(&position, mv));
            assert_eq!(written.join(" "), expected);
            assert_eq!(written.map(|text| notation.read(&position, &text).unwrap()), moves, "{keys}");
            assert_eq!(notation.read(&position, "castles Queenside").unwrap(), moves[3]);
            assert_eq!(notation.read(&position, "b7xa8, knight").unwrap(), moves[5]);
        }
    }
}
