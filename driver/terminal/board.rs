//! The board as a person sees it: coloured where the terminal allows, and marked with signs elsewhere.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use lucena::{BitBoard, Color, Diagram, DiagramStyle, File, Game, Position, Rank, Square, piece_letter};

use crate::expect::supports_figurines;

/// Light and dark squares, in the 256 colours of a terminal. Both white and black pieces stand out on each.
const SQUARES: [u8; 2] = [180, 137];
const LAST_MOVE: [u8; 2] = [143, 100];
const REACHABLE: [u8; 2] = [110, 67];
const CHECK: [u8; 2] = [167, 167];
const PIECES: [u8; 2] = [231, 16];

/// What standard output can show.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub style: DiagramStyle,
    pub terminal: bool,
    pub color: bool,
}

impl Appearance {
    /// Follows `NO_COLOR`, `TERM` and the locale, unless a style was asked for.
    pub fn detect(style: Option<DiagramStyle>) -> Self {
        let terminal = io::stdout().is_terminal();
        let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let usual = if color && supports_figurines() { DiagramStyle::Unicode } else { DiagramStyle::Plain };
        Self { style: style.unwrap_or(usual), terminal, color }
    }
}

/// Squares that stand out.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub last_move: BitBoard,
    pub check: BitBoard,
    pub reachable: BitBoard,
}

impl Marks {
    /// The last move, and a king in check.
    pub fn of(game: &Game) -> Self {
        let last = game.positions().iter().zip(game.moves()).next_back();
        let squares = last.map(|(before, &mv)| mv.from.bitboard() | before.landing_square(mv).bitboard());
        let position = game.position();
        let king = position.board().king(position.side_to_move()).bitboard();
        Self {
            last_move: squares.unwrap_or_default(),
            check: if position.in_check() { king } else { BitBoard::EMPTY },
            reachable: BitBoard::EMPTY,
        }
    }
}

/// The lines of a board, all of one width on the screen.
pub fn draw(position: &Position, viewer: Color, marks: Marks, appearance: Appearance) -> Vec<String> {
    if appearance.color && appearance.style != DiagramStyle::Grid {
        return in_color(position, viewer, marks, appearance.style);
    }
    // On a pipe the last move and the check are told in words alone, which keeps the board easy to parse.
    let diagram = Diagram::new(position, appearance.style).seen_by(viewer).reachable(marks.reachable);
    let marked = appearance.terminal && marks.reachable.is_empty();
    let diagram = if marked { diagram.reachable(marks.last_move).forbidden(marks.check) } else { diagram };
    let text = diagram.to_string();
    let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    text.lines().map(|line| format!("{line:width$}")).collect()
}

fn in_color(position: &Position, viewer: Color, marks: Marks, style: DiagramStyle) -> Vec<String> {
    let files = File::ALL.map(|file| if viewer == Color::White { file } else { file.flip() });
    let letters = format!("   {}   ", files.map(|file| format!(" {file} ")).concat());
    let row = |rank: Rank| {
        let rank = rank.relative_to(!viewer);
        let squares = files.map(|file| colored_square(position, Square::new(file, rank), marks, style));
        format!(" {rank} {} {rank} ", squares.concat())
    };
    [letters.clone()].into_iter().chain(Rank::ALL.map(row)).chain([letters]).collect()
}

fn colored_square(position: &Position, square: Square, marks: Marks, style: DiagramStyle) -> String {
    let layers = [(marks.reachable, REACHABLE), (marks.check, CHECK), (marks.last_move, LAST_MOVE)];
    let shades =
        layers.into_iter().find(|(squares, _)| squares.has(square)).map_or(SQUARES, |(_, shades)| shades);
    let background = shades[usize::from(BitBoard::DARK_SQUARES.has(square))];
    let (color, sign) = match position.piece_on(square) {
        // Solid figurines show their colour best. The variation selector keeps the pawn from becoming a black emoji.
        Some((color, piece)) if style == DiagramStyle::Unicode => {
            (color, ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece as usize].to_owned())
        }
        Some((Color::White, piece)) => (Color::White, piece_letter(piece).to_string()),
        Some((Color::Black, piece)) => (Color::Black, piece.to_string()),
        None => (Color::Black, if marks.reachable.has(square) { "*" } else { " " }.to_owned()),
    };
    let colors = Ansi256Color(PIECES[color as usize]).on(Ansi256Color(background));
    let colors: Style = if style == DiagramStyle::Unicode { colors } else { colors.bold() };
    format!("{colors} {sign} {colors:#}")
}
