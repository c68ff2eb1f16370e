//! Reading a move in any notation that people and programs use.

use cozy_chess::{BitBoard, File, Move, Piece, Rank, Square};

use crate::{MoveError, Position, color_name, piece_name};

/// What a text says about a move, before the board is consulted.
#[derive(Clone, Copy)]
struct Description {
    /// `None` where the text names only the square that the piece stands on.
    piece: Option<Piece>,
    origins: BitBoard,
    to: Square,
    promotion: Option<Piece>,
}

impl Position {
    /// Reads a legal move in SAN (`Nf3`, `♘f3`, `exd6 e.p.`, `0-0`, `e8Q`), long algebraic (`Ng1-f3`)
    /// or coordinates (`e2e4`, `E2-E4`, `e2 e4`). A promotion that names no piece makes a queen.
    ///
    /// ```
    /// let start = lucena::Position::startpos();
    /// assert_eq!(start.parse_move("Nf3")?, start.parse_move("G1-F3")?);
    /// # Ok::<(), lucena::MoveError>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_english(text).map_err(|error| match error {
            MoveError::NotUnderstood | MoveError::Illegal(_) if has_foreign_letter(text) => {
                MoveError::ForeignLetter
            }
            error => error,
        })
    }

    fn parse_english(&self, text: &str) -> Result<Move, MoveError> {
        let mut buffer = [0; 8];
        let letters = essential_letters(text, &mut buffer).ok_or(MoveError::NotUnderstood)?;
        if matches!(letters.len(), 2 | 3) && letters.iter().all(|letter| b"Oo0".contains(letter)) {
            return self.castle(letters.len() == 2);
        }
        let (mover, to, promotion) = split_destination(letters).ok_or(MoveError::NotUnderstood)?;
        let describe = |(piece, origins)| Description { piece, origins, to, promotion };
        let (mut likely, mut other) = (as_piece(mover).map(describe), as_origin(mover).map(describe));

        // A leading b is a file or a bishop. Its case decides, unless the whole text has just one case.
        if likely.is_some() && other.is_some() {
            let all_capitals = !letters.iter().any(u8::is_ascii_lowercase);
            if mover[0] == b'b' || (all_capitals && mover.len() == 2) {
                (likely, other) = (other, likely.filter(|_| mover.len() == 1));
            } else if !all_capitals {
                other = None;
            }
        }
        let first = likely.or(other).ok_or(MoveError::NotUnderstood)?;
        self.resolve(first).or_else(|error| match other.filter(|_| self.movers(first).is_empty()) {
            Some(second) => self.resolve(second).or(Err(error)),
            None => Err(error),
        })
    }

    fn castle(&self, short: bool) -> Result<Move, MoveError> {
        let Some(mv) = self.castling_move(self.side_to_move(), short) else {
            let reason = "castling on that side is no longer allowed: the king or the rook has moved";
            return Err(MoveError::Illegal(reason.into()));
        };
        self.why_not_castle(mv).map_or(Ok(mv), |reason| Err(MoveError::Illegal(reason)))
    }

    fn candidates(&self, description: Description) -> BitBoard {
        let ours = self.board.colors(self.side_to_move());
        description.origins & description.piece.map_or(ours, |piece| ours & self.board.pieces(piece))
    }

    /// The pieces that fit the description and could make the move, their king's safety aside.
    fn movers(&self, description: Description) -> BitBoard {
        let reaches = |&from: &Square| self.possible_targets(from).has(description.to);
        self.candidates(description).into_iter().filter(reaches).collect()
    }

    fn resolve(&self, mut description: Description) -> Result<Move, MoveError> {
        let us = self.side_to_move();
        let to = description.to;
        if description.piece == Some(Piece::Pawn) && description.origins == BitBoard::FULL {
            description.origins = to.file().bitboard();
        }
        let move_from = |from| {
            let promotes =
                self.board.pieces(Piece::Pawn).has(from) && to.rank() == Rank::Eighth.relative_to(us);
            Move { from, to, promotion: description.promotion.or(promotes.then_some(Piece::Queen)) }
        };
        let candidates = self.candidates(description);
        let names_square = description.origins.len() == 1;
        // `Kh1` is never castling, though `e1h1` is.
        let fits = |&mv: &Move| self.is_legal(mv) && (names_square || !self.is_castling(mv));
        let legal = || candidates.into_iter().map(move_from).filter(fits);
        let mut found = legal();
        match (found.next(), found.next()) {
            (Some(mv), None) => return Ok(mv),
            (Some(_), Some(_)) => return Err(MoveError::Ambiguous(legal().map(|mv| self.san(mv)).collect())),
            _ => {}
        }

        let king = self.board.king(us);
        let castles = names_square
            && candidates.has(king)
            && description.promotion.is_none()
            && (king.rank(), to.rank()) == (Rank::First.relative_to(us), Rank::First.relative_to(us))
            && matches!(to.file(), File::C | File::G)
            && (king.file() as usize).abs_diff(to.file() as usize) > 1;
        if castles {
            return self.castle(to.file() == File::G);
        }

        let in_line = |&from: &Square| {
            description.piece.is_some_and(|piece| self.unobstructed_targets(piece, from).has(to))
                || self.attacks_from(from).has(to)
        };
        let likeliest = (self.movers(description).next_square())
            .or_else(|| candidates.into_iter().find(in_line))
            .or(candidates.next_square().filter(|_| candidates.len() == 1))
            .or(description.origins.next_square().filter(|_| description.piece.is_none()));
        let reason = likeliest.and_then(|from| self.why_illegal(move_from(from))).unwrap_or_else(|| {
            let piece = description.piece.map_or("piece", piece_name);
            format!("no piece there to make it: {} has no such {piece} that can reach {to}", color_name(us))
        });
        Err(MoveError::Illegal(reason))
    }
}

/// The letters and digits of a move, without capture signs, annotations and spaces.
fn essential_letters<'a>(text: &str, buffer: &'a mut [u8; 8]) -> Option<&'a [u8]> {
    let is_annotation = |c: char| c.is_whitespace() || "+#!?†‡".contains(c);
    let text = text.trim_end_matches(is_annotation);
    let text = ["e.p.", "e.p", "ep"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let mut length = 0;
    for c in text.trim_end_matches(is_annotation).chars() {
        let letter = match c {
            'x'
            | 'X'
            | '×'
            | ':'
            | '='
            | '/'
            | '('
            | ')'
            | '-'
            | '‐'..='―'
            | '−'
            | '\u{fe0e}'
            | '\u{fe0f}' => continue,
            // A check sign that comes before the promotion.
            '+' | '#' if matches!(buffer[..length], [.., b'1' | b'8']) => continue,
            '♔'..='♟' => b"KQRBNP"[(c as usize - '♔' as usize) % 6],
            _ if c.is_ascii_alphanumeric() => c as u8,
            _ if c.is_whitespace() => continue,
            _ => return None,
        };
        *buffer.get_mut(length)? = letter;
        length += 1;
    }
    Some(&buffer[..length])
}

/// Whether the text is a move but for a piece's letter of another language: `Sf3`, `Dxe5`, `Крe2`, `e8=T`.
fn has_foreign_letter(text: &str) -> bool {
    let is_move = |text: &str| {
        let mut buffer = [0; 8];
        let parts = essential_letters(text, &mut buffer).and_then(split_destination);
        parts.is_some_and(|(mover, ..)| origins(mover).is_some()) && text.contains(|c| matches!(c, 'a'..='h'))
    };
    let text = text.trim().trim_end_matches(['+', '#', '!', '?']);
    // In `C2c4` and `Exd5`, the capital is a file's.
    let is_file = text.starts_with(|c| matches!(c, 'A'..='H')) && text[1..].starts_with(char::is_numeric);
    let leads = |c: char| c.is_alphabetic() && !"KQRBNPEkqrnpabcdefgh".contains(c) && !is_file;
    let promotes = |c: char| c.is_alphabetic() && !"KQRBNPkqrbnp".contains(c);
    text.strip_prefix(leads).is_some_and(|rest| is_move(rest.trim_start_matches('р')))
        || text
            .strip_suffix(promotes)
            .is_some_and(|rest| rest.trim_end_matches('=').ends_with(['1', '8']) && is_move(rest))
}

fn piece_of(letter: u8) -> Option<Piece> {
    Piece::try_from(char::from(letter.to_ascii_lowercase())).ok()
}

fn file_of(letter: u8) -> Option<File> {
    File::try_from(char::from(letter.to_ascii_lowercase())).ok()
}

fn rank_of(digit: u8) -> Option<Rank> {
    Rank::try_from(char::from(digit)).ok()
}

/// What stands before the destination, the destination, and the promotion after it.
fn split_destination(letters: &[u8]) -> Option<(&[u8], Square, Option<Piece>)> {
    let (letters, promotion) = match letters {
        [rest @ .., last] if last.is_ascii_alphabetic() => (rest, Some(piece_of(*last)?)),
        _ => (letters, None),
    };
    let [mover @ .., file, rank] = letters else { return None };
    Some((mover, Square::new(file_of(*file)?, rank_of(*rank)?), promotion))
}

fn origins(letters: &[u8]) -> Option<BitBoard> {
    match *letters {
        [] => Some(BitBoard::FULL),
        [one] => file_of(one).map(File::bitboard).or(rank_of(one).map(Rank::bitboard)),
        [file, rank] => Some(Square::new(file_of(file)?, rank_of(rank)?).bitboard()),
        _ => None,
    }
}

/// The mover read as a piece's letter and then its file, rank or square.
fn as_piece(mover: &[u8]) -> Option<(Option<Piece>, BitBoard)> {
    let (&letter, rest) = mover.split_first()?;
    Some((Some(piece_of(letter)?), origins(rest)?))
}

/// The mover read as a square, or else as a pawn's file.
fn as_origin(mover: &[u8]) -> Option<(Option<Piece>, BitBoard)> {
    if mover.first().is_some_and(u8::is_ascii_digit) {
        return None;
    }
    Some(((mover.len() < 2).then_some(Piece::Pawn), origins(mover)?))
}
