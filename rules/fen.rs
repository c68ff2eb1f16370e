//! Reading and writing FEN, as leniently as people write it.

use std::fmt;

use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use crate::support;
use crate::support::text::plain_punctuation;
use crate::{Position, color_name, piece_letter};

pub const STARTPOS_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a text is no position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError(String);

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FenError {}

fn refuse<T>(cause: impl Into<String>) -> Result<T, FenError> {
    Err(FenError(cause.into()))
}

impl Position {
    /// Reads a FEN and discards the warnings of [`Position::parse_fen`].
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(Self::parse_fen(text, false)?.0)
    }

    /// Reads a FEN of two to six fields. Castling rights and an en-passant square that the board cannot
    /// have are dropped, each with a warning.
    ///
    /// With `chess960`, `KQkq` means the outermost rooks. Without it, the position is still Chess960
    /// if file letters give a right that standard chess does not have, or if the two sides' rights fit only
    /// Chess960, and fit it alike.
    pub fn parse_fen(text: &str, chess960: bool) -> Result<(Self, Vec<String>), FenError> {
        let text = plain_punctuation(text);
        let mut fields = text.split_whitespace();
        let mut builder = BoardBuilder::empty();
        let mut warnings = Vec::new();

        place_men(&mut builder, fields.next().unwrap_or(""))?;
        builder.side_to_move = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return refuse(format!("the side to move is `{other}`; write w or b")),
            None => return refuse("the side to move is missing; add w or b"),
        };
        let shuffled = grant_castling(&mut builder, fields.next().unwrap_or("-"), chess960, &mut warnings)?;
        let en_passant = parse_en_passant(fields.next().unwrap_or("-"))?;
        let halfmove_clock = parse_counter(fields.next(), "halfmove clock")?;
        let fullmove_number = parse_counter(fields.next(), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            return refuse(format!("`{extra}` follows the six fields of the FEN"));
        }
        builder.halfmove_clock = halfmove_clock.min(100) as u8;
        builder.fullmove_number = fullmove_number.min(u16::MAX.into()) as u16;

        builder.en_passant = en_passant;
        let board = builder.build().or_else(|_| {
            warnings.extend(
                en_passant.map(|square| format!("en-passant square {square} is impossible; dropped")),
            );
            builder.en_passant = None;
            builder.build().or_else(|_| refuse(why_impossible(&builder)))
        })?;
        let chess960 = chess960 || shuffled;
        let position = Self { board, halfmove_clock, fullmove_number, chess960 };
        let [white_king, black_king] = Color::ALL.map(|color| position.board.king(color));
        if position.attacks_from(white_king).has(black_king) {
            return refuse("the kings touch");
        }
        if position.board.checkers().len() > 2 {
            return refuse("the side to move is in check from more than two men");
        }
        Ok((position, warnings))
    }

    /// All six fields. The en-passant square is given only where the capture is legal.
    pub fn fen(&self) -> String {
        format!("{} {} {}", self.epd(), self.halfmove_clock, self.fullmove_number)
    }

    /// The first four fields of the FEN. Chess960 castling rights are file letters.
    pub fn epd(&self) -> String {
        let mut text = String::with_capacity(80);
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                let Some((color, piece)) = self.man_on(Square::new(file, rank)) else {
                    gap += 1;
                    continue;
                };
                text.extend((gap > 0).then_some(char::from(b'0' + gap)));
                text.push(in_case_of(color, piece_letter(piece)));
                gap = 0;
            }
            text.extend((gap > 0).then_some(char::from(b'0' + gap)));
            text.push(if rank == Rank::First { ' ' } else { '/' });
        }
        text.push_str(if self.side_to_move() == Color::White { "w " } else { "b " });
        let before_rights = text.len();
        for color in Color::ALL {
            let rights = self.board.castle_rights(color);
            for (rook, letter) in [(rights.short, 'k'), (rights.long, 'q')] {
                text.extend(
                    rook.map(|file| in_case_of(color, if self.chess960 { file.into() } else { letter })),
                );
            }
        }
        text.push_str(if text.len() == before_rights { "- " } else { " " });
        text + &self.en_passant_square().map_or("-".into(), |square| square.to_string())
    }
}

fn in_case_of(color: Color, letter: char) -> char {
    if color == Color::White { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn place_men(builder: &mut BoardBuilder, placement: &str) -> Result<(), FenError> {
    if placement.is_empty() {
        return refuse("the FEN is empty");
    }
    let placement = placement.strip_suffix('/').unwrap_or(placement);
    let rank_count = placement.split('/').count();
    if rank_count != 8 {
        return refuse(format!("a FEN has 8 ranks with / between them, and this has {rank_count}"));
    }
    for (row, rank) in placement.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
                return refuse(format!("`{letter}` on rank {rank} is no man"));
            };
            if let Some(file) = File::try_index(width) {
                *builder.square_mut(Square::new(file, rank)) = Some((piece, color_of(letter)));
            }
            width += 1;
        }
        if width != 8 {
            return refuse(format!("rank {rank} has {width} squares, not 8"));
        }
    }
    Ok(())
}

/// A castling right, and the files of the king and the rook that could have it in Chess960.
struct Claim {
    letter: char,
    men: Option<(File, File)>,
}

impl Claim {
    fn read(builder: &BoardBuilder, letter: char) -> Option<Self> {
        let color = color_of(letter);
        let holds = |file: File, piece| {
            builder.square(Square::new(file, Rank::First.relative_to(color))) == Some((piece, color))
        };
        let king = File::ALL.into_iter().find(|&file| holds(file, Piece::King));
        let mut rooks = File::ALL.into_iter().filter(|&file| holds(file, Piece::Rook));
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.rfind(|&rook| Some(rook) > king),
            'q' => rooks.find(|&rook| Some(rook) < king),
            named @ 'a'..='h' => rooks.find(|&rook| char::from(rook) == named),
            _ => return None,
        };
        Some(Self { letter, men: king.zip(rook) })
    }
}

/// Whether `KQkq` is meant for Chess960, and is not just left over from the usual start: every right fits,
/// and either the two sides' kings and rooks face each other or no man has moved.
fn suggests_chess960(builder: &BoardBuilder, claims: &[Claim]) -> bool {
    let men = |letter| claims.iter().find(|claim| claim.letter == letter).and_then(|claim| claim.men);
    let [white, black] = [['K', 'Q'], ['k', 'q']].map(|letters| letters.map(men));
    let king = |side: [Option<(File, File)>; 2]| side[0].or(side[1]).map(|(king, _)| king);
    let rooks_agree =
        white.iter().zip(&black).all(|(ours, theirs)| ours.zip(*theirs).is_none_or(|(a, b)| a == b));
    let is_home = |square: Square| !(Rank::Third..=Rank::Sixth).contains(&square.rank());
    let unmoved =
        || Square::ALL.into_iter().all(|square| builder.square(square).is_some() == is_home(square));
    claims.iter().all(|claim| claim.men.is_some())
        && ((king(white).is_some() && king(white) == king(black) && rooks_agree) || unmoved())
}

/// Returns whether any right granted is one that only Chess960 has.
fn grant_castling(
    builder: &mut BoardBuilder,
    field: &str,
    chess960: bool,
    warnings: &mut Vec<String>,
) -> Result<bool, FenError> {
    let claims = field.chars().filter(|&letter| letter != '-').map(|letter| Claim::read(builder, letter));
    let Some(claims) = claims.collect::<Option<Vec<_>>>() else {
        return refuse(format!("castling rights `{field}` are not KQkq, file letters or -"));
    };
    let (chess960, mut shuffled) = (chess960 || suggests_chess960(builder, &claims), false);
    for Claim { letter, men } in claims {
        let standard = matches!(men, Some((File::E, File::A | File::H)));
        let Some((king, rook)) = men.filter(|_| standard || chess960 || !"KQkq".contains(letter)) else {
            warnings.push(format!("castling right {letter} does not fit the king and rooks; dropped"));
            continue;
        };
        shuffled |= !standard;
        let rights = builder.castle_rights_mut(color_of(letter));
        *(if rook > king { &mut rights.short } else { &mut rights.long }) = Some(rook);
    }
    Ok(shuffled)
}

fn parse_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match field.to_ascii_lowercase().parse() {
        Ok(square) => Ok(Some(square)),
        Err(_) if field == "-" => Ok(None),
        Err(_) => refuse(format!("the en-passant field `{field}` is neither a square nor -")),
    }
}

fn parse_counter(field: Option<&str>, name: &str) -> Result<u32, FenError> {
    match field {
        None | Some("-") => Ok(0),
        Some(text) => text.parse().or_else(|_| refuse(format!("the {name} `{text}` is no whole number"))),
    }
}

fn why_impossible(builder: &BoardBuilder) -> String {
    for color in Color::ALL {
        let name = color_name(color);
        let squares_of =
            |piece| Square::ALL.into_iter().filter(move |&s| builder.square(s) == Some((piece, color)));
        match squares_of(Piece::King).count() {
            0 => return format!("{name} has no king"),
            1 => {}
            2 => return format!("{name} has two kings"),
            kings => return format!("{name} has {kings} kings"),
        }
        if let Some(square) = squares_of(Piece::Pawn).find(|s| matches!(s.rank(), Rank::First | Rank::Eighth))
        {
            return format!("a pawn stands on the first or last rank, on {square}");
        }
        if squares_of(Piece::Pawn).count() > 8 {
            return format!("{name} has more than 8 pawns");
        }
        if Piece::ALL.into_iter().flat_map(squares_of).count() > 16 {
            return format!("{name} has more than 16 men");
        }
    }
    format!("the side not to move, {}, is in check", color_name(!builder.side_to_move))
}

/// Reads a FEN that a person gave, with its warnings on stderr.
#[doc(hidden)]
pub fn read_fen(fen: &str, chess960: bool) -> support::Result<Position> {
    let (position, warnings) = Position::parse_fen(fen, chess960)
        .map_err(|error| support::Error::input(format!("bad FEN: {error}")))?;
    for warning in warnings {
        crate::note!("warning: {warning}");
    }
    Ok(position)
}
