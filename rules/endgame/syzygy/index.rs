//! Numbering the positions of one set of pieces, with mirror images counted once.
//!
//! The pieces come in the order that the file gives, in groups. The leading group is the first side's pawns; with
//! no pawns it is three unique pieces, or else the kings. Each later group is the pieces of one kind and colour. Every
//! group's placement is one digit of the index.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use cozy_chess::{Color, Piece};

use super::MAX_PIECES;
use super::material::Material;

pub type PieceList = ArrayVec<(Color, Piece), MAX_PIECES>;
/// From 0 for a1 to 63 for h8.
pub type Squares = ArrayVec<usize, MAX_PIECES>;

/// Where the first piece can stand after mirroring: b1, c1, d1, c2, d2 and d3, then a1, b2, c3 and d4.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
/// The squares on one side of the diagonal a1-h8.
const BELOW: usize = 28;
/// The placements of three pieces by how many of the first stand on the diagonal.
const TRIPLES: [usize; 4] = [6 * 63 * 62, 4 * BELOW * 62, 4 * 7 * BELOW, 4 * 7 * 6];
const PAWN_SQUARES: usize = 48;

/// Every placement of two kings after mirroring, in the order of its number.
static KING_PAIRS: LazyLock<Vec<[usize; 2]>> = LazyLock::new(|| {
    let apart = |[a, b]: [usize; 2]| (a / 8).abs_diff(b / 8) > 1 || (a % 8).abs_diff(b % 8) > 1;
    let all = TRIANGLE.into_iter().flat_map(|first| (0..64).map(move |second| [first, second]));
    let mut pairs: Vec<_> = all.filter(|&pair| apart(pair) && !needs_transposing(&pair)).collect();
    pairs.sort_by_key(|pair| pair.iter().all(|&square| on_diagonal(square)));
    pairs
});

pub struct Indexing {
    pub pieces: PieceList,
    /// Each group's number of pieces, and what one step of its digit adds to the index.
    groups: ArrayVec<(usize, u64), MAX_PIECES>,
    /// How many positions there are.
    pub size: u64,
}

impl Indexing {
    /// `order` says which digit, from the least significant, the leading group has, and which the other side's pawns have.
    /// `file` is that of the leading pawn, from 0 to 3.
    pub fn new(pieces: PieceList, order: &[usize], file: usize) -> Option<Self> {
        let material = Material::of_pieces(&pieces);
        let pawn_groups = material.sides_with_pawns();
        let leading = match pawn_groups {
            0 => 2 + usize::from(material.has_a_unique_piece()),
            _ => pieces.iter().take_while(|&&piece| piece == pieces[0]).count(),
        };
        let later = pieces[leading..].chunk_by(|a, b| a == b);
        if !later.clone().take(pawn_groups.saturating_sub(1)).all(|group| group[0].1 == Piece::Pawn)
            || (pawn_groups > 0 && pieces[0].1 != Piece::Pawn)
        {
            return None;
        }
        let lengths = std::iter::once(leading).chain(later.map(<[_]>::len));
        let mut groups: ArrayVec<_, MAX_PIECES> = lengths.map(|length| (length, 0)).collect();

        let (mut size, mut others) = (1, order.len()..groups.len());
        for digit in 0..groups.len() {
            let group = order.iter().position(|&given| given == digit).or_else(|| others.next())?;
            let (length, taken) =
                (groups[group].0, groups[..group].iter().map(|group| group.0).sum::<usize>());
            groups[group].1 = size;
            size *= match (group, pawn_groups) {
                (0, 0) if leading == 2 => KING_PAIRS.len() as u64,
                (0, 0) => TRIPLES.iter().sum::<usize>() as u64,
                (0, _) => pawn_placements_before(file + 7 * 8, length),
                (1, 2) => choose(PAWN_SQUARES - taken, length),
                _ => choose(64 - taken, length),
            };
        }
        Some(Self { pieces, groups, size })
    }

    /// The squares are those of `pieces`, in that order.
    pub fn index(&self, mut squares: Squares) -> Option<u64> {
        let (leading, step) = self.groups[0];
        let has_pawns = self.pieces[0].1 == Piece::Pawn;
        if has_pawns {
            squares[..leading].sort_by_key(|&square| usize::MAX - pawn_code(square));
        }
        let mirror =
            if squares[0] % 8 > 3 { 7 } else { 0 } | if !has_pawns && squares[0] / 8 > 3 { 56 } else { 0 };
        squares.iter_mut().for_each(|square| *square ^= mirror);
        if !has_pawns && needs_transposing(&squares[..leading]) {
            squares.iter_mut().for_each(|square| *square = *square % 8 * 8 + *square / 8);
        }

        let mut index = step
            * match squares[..leading] {
                [first, ref others @ ..] if has_pawns => {
                    let codes = others.iter().map(|&square| pawn_code(square)).collect();
                    pawn_placements_before(first, leading) + combination(codes)
                }
                [first, second, third] => triple(first, second, third)? as u64,
                ref kings => KING_PAIRS.iter().position(|pair| pair == kings)? as u64,
            };
        let mut start = leading;
        for &(length, step) in &self.groups[1..] {
            let first_square = if self.pieces[start].1 == Piece::Pawn { 8 } else { 0 };
            let among_free =
                |&square: &usize| free_below(square, &squares[..start]).checked_sub(first_square);
            index += step
                * combination(squares[start..start + length].iter().map(among_free).collect::<Option<_>>()?);
            start += length;
        }
        Some(index)
    }
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |ways, chosen| ways * from.saturating_sub(chosen) as u64 / (chosen as u64 + 1))
}

/// The number of a set of different numbers, among all sets of its size.
fn combination(mut members: Squares) -> u64 {
    members.sort_unstable();
    members.into_iter().zip(1..).map(|(member, count)| choose(member, count)).sum()
}

fn free_below(square: usize, taken: &[usize]) -> usize {
    square - taken.iter().filter(|&&other| other < square).count()
}

fn on_diagonal(square: usize) -> bool {
    square / 8 == square % 8
}

/// Whether the first piece that is off the diagonal a1-h8 is above it.
fn needs_transposing(squares: &[usize]) -> bool {
    squares.iter().find(|&&square| !on_diagonal(square)).is_some_and(|square| square / 8 > square % 8)
}

fn triple(first: usize, second: usize, third: usize) -> Option<usize> {
    let below_code = |square: usize| (0..square).filter(|other| other / 8 < other % 8).count();
    let along = |square: usize, taken: &[usize]| square / 8 - (square - free_below(square, taken));
    let (first_two, anywhere) =
        (|| first / 8 * 7 + along(second, &[first]), free_below(third, &[first, second]));
    let on_it = [first, second, third].into_iter().take_while(|&square| on_diagonal(square)).count();
    let within = match on_it {
        0 => {
            (TRIANGLE.iter().position(|&square| square == first)? * 63 + free_below(second, &[first])) * 62
                + anywhere
        }
        1 => (first / 8 * BELOW + below_code(second)) * 62 + anywhere,
        2 => first_two() * BELOW + below_code(third),
        _ => first_two() * 6 + along(third, &[first, second]),
    };
    Some(TRIPLES[..on_it].iter().sum::<usize>() + within)
}

/// How far from the edge a square's file is, from 0 to 3.
pub fn folded_file(square: usize) -> usize {
    (square % 8).min(7 - square % 8)
}

/// From 47 for a2, 46 for h2 and 45 for a3, to 0 for e7. The pawn with the greatest code leads.
fn pawn_code(square: usize) -> usize {
    PAWN_SQUARES + 1 - 12 * folded_file(square) - 2 * (square / 8) - usize::from(square % 8 > 3)
}

/// The placements of some pawns in which the leader stands behind this square, on its file.
fn pawn_placements_before(square: usize, pawns: usize) -> u64 {
    (square % 8 + 8..square).step_by(8).map(|leader| choose(pawn_code(leader), pawns - 1)).sum()
}
