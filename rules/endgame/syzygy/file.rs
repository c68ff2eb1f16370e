//! One Syzygy file: its header, and the value that it stores for a position.
//!
//! It has a section for each file of the leading pawn, or one if there are no pawns. A WDL file has these for
//! each side to move, unless the sides have the same pieces; a DTZ file has them for one side only.

use std::path::Path;

use cozy_chess::{Board, Color, Piece};

use super::Wdl;
use super::bytes::{Cursor, u16_in};
use super::index::{Indexing, PieceList, Squares, folded_file};
use super::material::Material;
use super::pairs::Pairs;
use super::source::Source;

pub const DAMAGED: &str = "the file is damaged or incomplete";

/// Blocks start at multiples of this, and so does the checksum that ends a file.
const ALIGNMENT: usize = 64;
const CHECKSUM_BYTES: usize = 16;

/// A section's flags. All but the last are for DTZ.
const BLACK_TO_MOVE: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
const ONE_VALUE: u8 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub fn of_extension(extension: &str) -> Option<Self> {
        [("rtbw", Self::Wdl), ("rtbz", Self::Dtz)]
            .into_iter()
            .find(|known| known.0 == extension)
            .map(|known| known.1)
    }

    fn magic(self) -> [u8; 4] {
        if self == Self::Wdl { [0x71, 0xe8, 0x23, 0x5d] } else { [0xd7, 0x66, 0x0c, 0xa5] }
    }
}

pub enum StoredDtz {
    Plies(i32),
    /// The file knows only the positions with the other side to move.
    OtherSide,
}

pub struct TablebaseFile {
    source: Source,
    /// With the colours that the file gives the pieces.
    material: Material,
    sides: usize,
    /// By the leading pawn's file, then by the side to move.
    sections: Vec<Section>,
}

struct Section {
    indexing: Indexing,
    flags: u8,
    values: Values,
    /// What the stored values stand for: in a win, a loss, a cursed win and a blessed loss.
    maps: [Vec<u8>; 4],
}

enum Values {
    Same(u8),
    Compressed(Pairs),
}

impl TablebaseFile {
    /// The error is the cause, in words.
    pub fn open(path: &Path, metric: Metric, material: Material) -> Result<Self, String> {
        let source = Source::open(path).map_err(|error| format!("cannot read the file: {error}"))?;
        let sides = if metric == Metric::Wdl && !material.is_symmetric() { 2 } else { 1 };
        let sections = read_sections(&source, metric, material, sides)
            .filter(|sections| is_intact(&source, sections))
            .ok_or(DAMAGED)?;
        Ok(Self { material: Material::of_pieces(&sections[0].indexing.pieces), source, sides, sections })
    }

    /// Where a capture is best, the file may store anything that is no better.
    pub fn wdl(&self, board: &Board) -> Option<Wdl> {
        let (section, squares, _) = self.locate(board)?;
        Wdl::ALL.get(self.value(section, squares)?).copied()
    }

    /// For a position that is no draw, and in which no capture or pawn move is best.
    pub fn dtz(&self, board: &Board, wdl: Wdl) -> Option<StoredDtz> {
        let (section, squares, mover) = self.locate(board)?;
        let has = |flag| section.flags & flag != 0;
        if has(BLACK_TO_MOVE) != (mover == Color::Black) && !self.material.is_symmetric() {
            return Some(StoredDtz::OtherSide);
        }
        let (map, in_plies) = match wdl {
            Wdl::Win => (0, has(WINS_IN_PLIES)),
            Wdl::Loss => (1, has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            _ => (3, false),
        };
        let (map, stored) = (&section.maps[map], self.value(section, squares)?);
        let distance = match has(HAS_MAPS) {
            true if has(WIDE_MAPS) => u16_in(map, stored)?,
            true => usize::from(*map.get(stored)?),
            false => stored,
        };
        Some(StoredDtz::Plies(distance as i32 * if in_plies { 1 } else { 2 }))
    }

    /// The board's section, its pieces' squares and the side to move, with the colours swapped if the file has them so.
    fn locate(&self, board: &Board) -> Option<(&Section, Squares, Color)> {
        let white = match self.material.is_symmetric() {
            true => board.side_to_move(),
            false if Material::of(board) == self.material => Color::White,
            false => Color::Black,
        };
        let swapped = |side: Color| if white == Color::White { side } else { !side };
        let squares_of = |(side, piece)| board.colored_pieces(swapped(side), piece);
        let file = match self.sections[0].indexing.pieces[0] {
            pawn @ (_, Piece::Pawn) => {
                squares_of(pawn).into_iter().map(|square| folded_file(square as usize)).min()?
            }
            _ => 0,
        };
        let mover = swapped(board.side_to_move());
        let section = &self.sections[file * self.sides + mover as usize % self.sides];
        let (mut squares, mut left) = (Squares::new(), board.occupied());
        for &piece in &section.indexing.pieces {
            let square = (squares_of(piece) & left).next_square()?;
            left ^= square.bitboard();
            squares.push(square.relative_to(white) as usize);
        }
        Some((section, squares, mover))
    }

    fn value(&self, section: &Section, squares: Squares) -> Option<usize> {
        match &section.values {
            Values::Same(value) => Some(usize::from(*value)),
            Values::Compressed(pairs) => pairs.get(&self.source, section.indexing.index(squares)?),
        }
    }
}

fn read_sections(source: &Source, metric: Metric, material: Material, sides: usize) -> Option<Vec<Section>> {
    let cursor = &mut Cursor { bytes: &source.head()?, offset: 0 };
    // The byte after the magic repeats what the material tells.
    if cursor.take(5)?[..4] != metric.magic() {
        return None;
    }
    let indexings = read_indexings(cursor, material, sides)?;
    cursor.align(2);
    let mut sections = Vec::new();
    for indexing in indexings {
        let flags = cursor.byte()?;
        let values = match flags & ONE_VALUE {
            0 => Values::Compressed(Pairs::read_header(cursor, indexing.size)?),
            _ => Values::Same(cursor.byte()?),
        };
        sections.push(Section { indexing, flags, values, maps: Default::default() });
    }
    for section in
        sections.iter_mut().filter(|section| metric == Metric::Dtz && section.flags & HAS_MAPS != 0)
    {
        let width = if section.flags & WIDE_MAPS == 0 { 1 } else { 2 };
        cursor.align(width);
        for map in &mut section.maps {
            let length = cursor.number(width)?;
            *map = cursor.take(length * width)?.to_vec();
        }
    }
    for (part, alignment) in [2, 2, ALIGNMENT].into_iter().enumerate() {
        for section in &mut sections {
            cursor.align(alignment);
            if let Values::Compressed(pairs) = &mut section.values {
                pairs.place(part, cursor)?;
            }
        }
    }
    cursor.align(ALIGNMENT);
    (cursor.offset < source.length() && source.length() % ALIGNMENT == CHECKSUM_BYTES).then_some(sections)
}

/// A download that has stopped leaves zeros where the checksum belongs. Beyond that only a small file is checked
/// whole, since a search is waiting; a large one is checked part by part as it is probed.
fn is_intact(source: &Source, sections: &[Section]) -> bool {
    let checksum = source.read(source.length() - CHECKSUM_BYTES, CHECKSUM_BYTES);
    let is_sound = |section: &Section| match (&section.values, source) {
        (Values::Compressed(pairs), Source::Memory(_)) => pairs.check(source).is_some(),
        _ => true,
    };
    checksum.is_some_and(|bytes| bytes.iter().any(|&byte| byte != 0)) && sections.iter().all(is_sound)
}

/// Each byte has the first side's value in its low half, and the second's in its high half.
fn read_indexings(cursor: &mut Cursor, material: Material, sides: usize) -> Option<Vec<Indexing>> {
    let mut indexings = Vec::new();
    for file in 0..if material.sides_with_pawns() > 0 { 4 } else { 1 } {
        let (order, codes) =
            (cursor.take(material.sides_with_pawns().max(1))?, cursor.take(material.piece_count())?);
        for side in 0..sides {
            let half = |byte: &u8| usize::from(byte >> (4 * side) & 15);
            let piece =
                |code: usize| Some((Color::index(code / 8), Piece::try_index((code % 8).checked_sub(1)?)?));
            let pieces: PieceList = codes.iter().map(half).map(piece).collect::<Option<_>>()?;
            if Material::of_pieces(&pieces).canonical() != material {
                return None;
            }
            indexings.push(Indexing::new(pieces, &order.iter().map(half).collect::<Vec<_>>(), file)?);
        }
    }
    Some(indexings)
}
