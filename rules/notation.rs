//! Writing moves and naming pieces.

use cozy_chess::{Color, Move, Piece};

use crate::Position;

/// `White` or `Black`.
///
/// ```
/// assert_eq!(lucena::color_name(lucena::Color::Black), "Black");
/// ```
pub fn color_name(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}

/// A piece's name, in lower case.
///
/// ```
/// assert_eq!(lucena::piece_name(lucena::Piece::Knight), "knight");
/// ```
pub fn piece_name(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize]
}

/// A piece's letter, as a capital.
///
/// ```
/// assert_eq!(lucena::piece_letter(lucena::Piece::Knight), 'N');
/// ```
pub fn piece_letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}

/// Writing moves.
///
/// ```
/// let position = lucena::Position::from_fen("4k3/8/8/8/8/8/8/4K2R w K - 0 9")?;
/// let castling = position.parse_move("0-0")?;
/// assert_eq!([position.san(castling), position.uci(castling)], ["O-O", "e1g1"]);
/// assert_eq!(position.san_line(&[castling]), "9. O-O");
/// assert_eq!(position.uci_line(&[castling]), ["e1g1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Position {
    /// A legal move in coordinates: `e2e4`, `e7e8q`. Castling is `e1g1`, or in Chess960 king takes rook.
    pub fn uci(&self, mv: Move) -> String {
        let to = if self.chess960 { mv.to } else { self.landing_square(mv) };
        Move { to, ..mv }.to_string()
    }

    /// A legal move in standard algebraic notation, with its check or mate sign.
    pub fn san(&self, mv: Move) -> String {
        let mut text = String::with_capacity(8);
        if self.is_castling(mv) {
            text.push_str(if mv.to > mv.from { "O-O" } else { "O-O-O" });
        } else {
            let captures = self.captured_by(mv).is_some();
            match self.board.piece_on(mv.from) {
                Some(Piece::Pawn) | None => text.extend(captures.then_some(char::from(mv.from.file()))),
                Some(piece) => self.write_piece(piece, mv, &mut text),
            }
            text.extend(captures.then_some('x'));
            text.extend([char::from(mv.to.file()), char::from(mv.to.rank())]);
            text.extend(mv.promotion.into_iter().flat_map(|piece| ['=', piece_letter(piece)]));
        }
        let next = self.after(mv);
        text.extend(next.in_check().then(|| if next.has_legal_move() { '+' } else { '#' }));
        text
    }

    /// A series of legal moves, numbered: `1. e4 e5 2. Nf3`, or `1... e5 2. Nf3`.
    pub fn san_line(&self, moves: &[Move]) -> String {
        let mut position = self.clone();
        let mut words = Vec::new();
        for &mv in moves {
            if position.side_to_move() == Color::White {
                words.push(format!("{}.", position.fullmove_number));
            } else if words.is_empty() {
                words.push(format!("{}...", position.fullmove_number));
            }
            words.push(position.san(mv));
            position.play(mv);
        }
        words.join(" ")
    }

    /// A series of legal moves, each as [`Position::uci`] writes it.
    pub fn uci_line(&self, moves: &[Move]) -> Vec<String> {
        let write_and_play = |position: &mut Self, &mv: &Move| {
            let text = position.uci(mv);
            position.play(mv);
            Some(text)
        };
        moves.iter().scan(self.clone(), write_and_play).collect()
    }

    /// The piece's letter, and as much of its square as disambiguates the move.
    fn write_piece(&self, piece: Piece, mv: Move, text: &mut String) {
        text.push(piece_letter(piece));
        let alike = self.board.colored_pieces(self.side_to_move(), piece) - mv.from.bitboard();
        let rivals = || alike.into_iter().filter(|&from| self.is_legal(Move { from, ..mv }));
        if rivals().next().is_none() {
            return;
        }
        let shares_file = rivals().any(|rival| rival.file() == mv.from.file());
        let shares_rank = rivals().any(|rival| rival.rank() == mv.from.rank());
        text.extend((!shares_file || shares_rank).then_some(char::from(mv.from.file())));
        text.extend(shares_file.then_some(char::from(mv.from.rank())));
    }
}
