//! Boards drawn as text.

use std::fmt;

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use crate::{Position, piece_letter};

/// How a [`Diagram`] draws the pieces; see the example there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagramStyle {
    /// A letter for each piece: capitals for White.
    #[default]
    Plain,
    /// Ruled squares, with pieces such as wP and bN.
    Grid,
    /// Chess figurines.
    Unicode,
}

/// A board that displays as lines of text, with no newline after the last.
///
/// ```
/// use lucena::{Color, Diagram, DiagramStyle, Position, Square};
///
/// let position = Position::startpos();
/// let diagram = Diagram::new(&position, DiagramStyle::Plain).seen_by(Color::Black);
/// let text = diagram.reachable(Square::H3.bitboard()).forbidden(Square::G3.bitboard()).to_string();
/// assert_eq!(text.lines().nth(2), Some("1 | R N B K Q B N R | 1"));
/// assert_eq!(text.lines().nth(4), Some("3 | * x . . . . . . | 3"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    position: &'a Position,
    style: DiagramStyle,
    viewer: Color,
    reachable: BitBoard,
    forbidden: BitBoard,
}

impl<'a> Diagram<'a> {
    /// The board from White's side, with no marks.
    pub fn new(position: &'a Position, style: DiagramStyle) -> Self {
        Self { position, style, viewer: Color::White, reachable: BitBoard::EMPTY, forbidden: BitBoard::EMPTY }
    }

    /// Puts this side's home rank at the bottom.
    pub fn seen_by(self, viewer: Color) -> Self {
        Self { viewer, ..self }
    }

    /// Marks squares with `*`, or with `( )` around the piece that stands there.
    pub fn reachable(self, reachable: BitBoard) -> Self {
        Self { reachable, ..self }
    }

    /// Marks squares with `x`, or with `[ ]` around the piece that stands there, unless they are reachable.
    pub fn forbidden(self, forbidden: BitBoard) -> Self {
        Self { forbidden, ..self }
    }

    fn files(&self) -> [File; 8] {
        File::ALL.map(|file| if self.viewer == Color::White { file } else { file.flip() })
    }

    fn ranks(&self) -> [Rank; 8] {
        Rank::ALL.map(|rank| rank.relative_to(!self.viewer))
    }

    fn symbol(&self, color: Color, piece: Piece) -> String {
        let letter = piece_letter(piece);
        match self.style {
            DiagramStyle::Plain if color == Color::White => letter.into(),
            DiagramStyle::Plain => letter.to_ascii_lowercase().into(),
            DiagramStyle::Grid => format!("{}{letter}", char::from(color)),
            DiagramStyle::Unicode => [['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']]
                [color as usize][piece as usize]
                .into(),
        }
    }

    /// A square's contents, with a character on either side for its mark.
    fn cell(&self, square: Square) -> String {
        let is_grid = self.style == DiagramStyle::Grid;
        let (open, empty, close) = if self.reachable.has(square) {
            ('(', "*", ')')
        } else if self.forbidden.has(square) {
            ('[', "x", ']')
        } else {
            (' ', if is_grid { " " } else { "." }, ' ')
        };
        match self.position.piece_on(square) {
            Some((color, piece)) => format!("{open}{}{close}", self.symbol(color, piece)),
            None => format!(" {} ", empty.repeat(if is_grid { 2 } else { 1 })),
        }
    }

    fn cells(&self, rank: Rank) -> [String; 8] {
        self.files().map(|file| self.cell(Square::new(file, rank)))
    }

    fn write_grid(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = format!("    {}", self.files().map(|file| file.to_string()).join("    "));
        let rule = format!("  +{}", "----+".repeat(8));
        writeln!(f, "{letters}\n{rule}")?;
        for rank in self.ranks() {
            writeln!(f, "{rank} |{}| {rank}\n{rule}", self.cells(rank).join("|"))?;
        }
        f.write_str(&letters)
    }

    fn write_compact(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Brackets need room between the squares.
        let is_wide = !((self.reachable | self.forbidden) & self.position.board().occupied()).is_empty();
        let row = |cells: [String; 8]| {
            if is_wide {
                cells.concat()
            } else {
                format!(" {} ", cells.each_ref().map(|cell| cell.trim()).join(" "))
            }
        };
        let letters = row(self.files().map(|file| format!(" {file} ")));
        let rule = format!("  +{}+", "-".repeat(letters.len()));
        writeln!(f, "   {}\n{rule}", letters.trim_end())?;
        for rank in self.ranks() {
            writeln!(f, "{rank} |{}| {rank}", row(self.cells(rank)))?;
        }
        write!(f, "{rule}\n   {}", letters.trim_end())
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.style == DiagramStyle::Grid { self.write_grid(f) } else { self.write_compact(f) }
    }
}
