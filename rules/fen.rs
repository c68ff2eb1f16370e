//! Reading and writing FEN, as leniently as people write it.

use std::fmt;

use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use crate::support::text::plain_punctuation;
use crate::{Position, color_name, piece_letter};

/// The position in which standard chess starts.
///
/// ```
/// assert_eq!(lucena::Position::startpos().fen(), lucena::STARTPOS_FEN);
/// ```
pub const STARTPOS_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a FEN is invalid.
///
/// ```
/// let error = lucena::Position::from_fen("8/8/8/8/8/8/8/K7 w").unwrap_err();
/// assert_eq!(error.to_string(), "Black has no king");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError(String);

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FenError {}

fn invalid<T>(cause: impl Into<String>) -> Result<T, FenError> {
    Err(FenError(crate::support::one_line(&cause.into())))
}

/// FEN.
///
/// ```
/// use lucena::Position;
///
/// let (position, warnings) = Position::parse_fen("4k3/8/8/8/8/8/8/4K2R w KQ", false)?;
/// assert_eq!(warnings, ["castling right Q does not fit the king and rooks; dropped"]);
/// assert_eq!(position.epd(), "4k3/8/8/8/8/8/8/4K2R w K -");
/// assert_eq!(Position::from_fen(&position.fen())?, position);
/// # Ok::<(), lucena::FenError>(())
/// ```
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

        place_pieces(&mut builder, fields.next().unwrap_or(""))?;
        builder.side_to_move = match fields.next() {
            Some("w" | "W") => Color::White,
            Some("b" | "B") => Color::Black,
            Some(other) => return invalid(format!("the side to move is `{other}`; write w or b")),
            None => return invalid("the side to move is missing; add w or b"),
        };
        let needs_chess960 =
            grant_castling(&mut builder, fields.next().unwrap_or("-"), chess960, &mut warnings)?;
        let en_passant = parse_en_passant(fields.next().unwrap_or("-"))?;
        let halfmove_clock = parse_counter(fields.next(), "halfmove clock")?;
        let fullmove_number = parse_counter(fields.next(), "move number")?.max(1);
        if let Some(extra) = fields.next() {
            return invalid(format!("`{extra}` follows the six fields of the FEN"));
        }
        builder.halfmove_clock = halfmove_clock.min(100) as u8;
        builder.fullmove_number = fullmove_number.min(u16::MAX.into()) as u16;

        builder.en_passant = en_passant;
        let board = builder.build().or_else(|_| {
            warnings.extend(
                en_passant.map(|square| format!("en-passant square {square} is impossible; dropped")),
            );
            builder.en_passant = None;
            builder.build().or_else(|_| invalid(why_impossible(&builder)))
        })?;
        let chess960 = chess960 || needs_chess960;
        let position = Self { board, halfmove_clock, fullmove_number, chess960 };
        let [white_king, black_king] = Color::ALL.map(|color| position.board.king(color));
        if position.attacks_from(white_king).has(black_king) {
            return invalid("the kings touch");
        }
        if position.board.checkers().len() > 2 {
            return invalid("the side to move is in check from more than two pieces");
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
                let Some((color, piece)) = self.piece_on(Square::new(file, rank)) else {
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

fn place_pieces(builder: &mut BoardBuilder, placement: &str) -> Result<(), FenError> {
    if placement.is_empty() {
        return invalid("the FEN is empty");
    }
    let placement = placement.strip_suffix('/').unwrap_or(placement);
    let rank_count = placement.split('/').count();
    if rank_count != 8 {
        return invalid(format!("a FEN has 8 ranks with / between them, and this has {rank_count}"));
    }
    for (row, rank) in placement.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..=8) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let Ok(piece) = Piece::try_from(letter.to_ascii_lowercase()) else {
                return invalid(format!("`{letter}` on rank {rank} is not a piece"));
            };
            if let Some(file) = File::try_index(width) {
                *builder.square_mut(Square::new(file, rank)) = Some((piece, color_of(letter)));
            }
            width += 1;
        }
        if width != 8 {
            return invalid(format!("rank {rank} has {width} squares, not 8"));
        }
    }
    Ok(())
}

/// A castling right, and the files of the king and the rook that could have it in Chess960.
struct CastlingRight {
    letter: char,
    files: Option<(File, File)>,
}

impl CastlingRight {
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
        Some(Self { letter, files: king.zip(rook) })
    }
}

/// Whether `KQkq` is meant for Chess960, and is not just left over from the usual start: every right fits,
/// and either the two sides' kings and rooks face each other or no piece has moved.
fn suggests_chess960(builder: &BoardBuilder, rights: &[CastlingRight]) -> bool {
    let files = |letter| rights.iter().find(|right| right.letter == letter).and_then(|right| right.files);
    let [white, black] = [['K', 'Q'], ['k', 'q']].map(|letters| letters.map(files));
    let king = |side: [Option<(File, File)>; 2]| side[0].or(side[1]).map(|(king, _)| king);
    let rooks_agree =
        white.iter().zip(&black).all(|(ours, theirs)| ours.zip(*theirs).is_none_or(|(a, b)| a == b));
    let is_home = |square: Square| !(Rank::Third..=Rank::Sixth).contains(&square.rank());
    let unmoved =
        || Square::ALL.into_iter().all(|square| builder.square(square).is_some() == is_home(square));
    rights.iter().all(|right| right.files.is_some())
        && ((king(white).is_some() && king(white) == king(black) && rooks_agree) || unmoved())
}

/// Returns whether any right granted is one that only Chess960 has.
fn grant_castling(
    builder: &mut BoardBuilder,
    field: &str,
    chess960: bool,
    warnings: &mut Vec<String>,
) -> Result<bool, FenError> {
    let rights =
        field.chars().filter(|&letter| letter != '-').map(|letter| CastlingRight::read(builder, letter));
    let Some(rights) = rights.collect::<Option<Vec<_>>>() else {
        return invalid(format!("castling rights `{field}` are not KQkq, file letters or -"));
    };
    let (chess960, mut needs_chess960) = (chess960 || suggests_chess960(builder, &rights), false);
    for CastlingRight { letter, files } in rights {
        let standard = matches!(files, Some((File::E, File::A | File::H)));
        let Some((king, rook)) = files.filter(|_| standard || chess960 || !"KQkq".contains(letter)) else {
            warnings.push(format!("castling right {letter} does not fit the king and rooks; dropped"));
            continue;
        };
        needs_chess960 |= !standard;
        let granted = builder.castle_rights_mut(color_of(letter));
        *(if rook > king { &mut granted.short } else { &mut granted.long }) = Some(rook);
    }
    Ok(needs_chess960)
}

fn parse_en_passant(field: &str) -> Result<Option<Square>, FenError> {
    match field.to_ascii_lowercase().parse() {
        Ok(square) => Ok(Some(square)),
        Err(_) if field == "-" => Ok(None),
        Err(_) => invalid(format!("the en-passant field `{field}` is neither a square nor -")),
    }
}

fn parse_counter(field: Option<&str>, name: &str) -> Result<u32, FenError> {
    match field {
        None | Some("-") => Ok(0),
        Some(text) => text.parse().or_else(|_| invalid(format!("the {name} `{text}` is not a whole number"))),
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
            return format!("{name} has more than 16 pieces and pawns");
        }
    }
    format!("the side not to move, {}, is in check", color_name(!builder.side_to_move))
}
