//! The steps of a formula. Bitboards are relative to the side, which plays up the board.

use lucena::BitBoard;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
const RANK_1: u64 = 0xff;
/// The distance to an empty set: more than any on the board.
const NO_DISTANCE: u64 = 8;

/// The pieces of one side, of one of [`PieceSet::KINDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceSet {
    pub is_enemy: bool,
    pub kind: usize,
}

impl PieceSet {
    /// What follows `own` or `enemy`. The first six are in the order of `Piece`.
    pub const KINDS: [&str; 8] =
        [".pawns", ".knights", ".bishops", ".rooks", ".queens", ".king", ".pieces", ""];
    /// How many of each kind a side can have.
    pub const MAX_SIZES: [u32; 8] = [8, 10, 10, 10, 9, 1, 15, 16];
    pub const PAWNS: usize = 0;
    pub const ALL: usize = 7;
}

/// One step: a node of the expression tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    /// A fixed set of squares, or a number.
    Constant(u64),
    PieceSet(PieceSet),
    /// The square that an idea is being tried for.
    It,
    /// An operation on the results of two earlier steps. A unary one has the same operand twice.
    Apply(Operation, usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    And,
    Or,
    Minus,
    Not,
    Up,
    Down,
    Ahead,
    Behind,
    Beside,
    Around,
    Files,
    Left,
    Right,
    Ranks,
    SameColor,
    Between,
    Within,
    Count,
    Distance,
    FileDistance,
    RankDistance,
    Add,
    /// These four give every square for true, and none for false.
    Any,
    Less,
    Equal,
    /// It ignores its operands.
    OwnMove,
    Attacks,
    Attackers,
}

impl Operation {
    /// The result, unless it depends on the position.
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> Option<u64> {
        Some(match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Minus => a & !b,
            Self::Not => !a,
            Self::Up => a << 8,
            Self::Down => a >> 8,
            Self::Ahead => [8, 16, 32].iter().fold(a << 8, |span, shift| span | span << shift),
            Self::Behind => [8, 16, 32].iter().fold(a >> 8, |span, shift| span | span >> shift),
            Self::Beside => beside(a),
            Self::Around => around(a),
            Self::Files => files(a),
            Self::Left => left(a),
            Self::Right => right(a),
            Self::Ranks => ranks(a),
            Self::SameColor => {
                let light = BitBoard::LIGHT_SQUARES.0;
                (light & truth(a & light != 0)) | (!light & truth(a & !light != 0))
            }
            Self::Between => between(a, b),
            Self::Within => (0..b.min(NO_DISTANCE)).fold(a, |near, _| near | around(near)),
            Self::Count => a.count_ones().into(),
            Self::Distance => distance(a, b),
            Self::FileDistance => distance(files(a), files(b)),
            Self::RankDistance => distance(ranks(a), ranks(b)),
            Self::Add => a.saturating_add(b),
            Self::Any => truth(a != 0),
            Self::Less => truth(a < b),
            Self::Equal => truth(a == b),
            Self::OwnMove | Self::Attacks | Self::Attackers => return None,
        })
    }
}

#[inline(always)]
pub fn truth(holds: bool) -> u64 {
    u64::from(holds).wrapping_neg()
}

#[inline(always)]
fn left(set: u64) -> u64 {
    (set >> 1) & !FILE_H
}

#[inline(always)]
fn right(set: u64) -> u64 {
    (set << 1) & !FILE_A
}

#[inline(always)]
fn beside(set: u64) -> u64 {
    left(set) | right(set)
}

#[inline(always)]
fn around(set: u64) -> u64 {
    beside(set) | (set | beside(set)) << 8 | (set | beside(set)) >> 8
}

#[inline(always)]
fn files(set: u64) -> u64 {
    [8, 16, 32].iter().fold(set, |files, &shift| files | files.rotate_left(shift))
}

fn ranks(set: u64) -> u64 {
    // Each rank's first square gathers the seven to its right.
    ([1, 2, 4].iter().fold(set, |gathered, shift| gathered | gathered >> shift) & FILE_A) * RANK_1
}

#[inline(never)]
fn distance(mut from: u64, to: u64) -> u64 {
    let mut steps = 0;
    while from & to == 0 && steps < NO_DISTANCE {
        (from, steps) = (from | around(from), steps + 1);
    }
    steps
}

#[inline(never)]
fn between(a: u64, b: u64) -> u64 {
    let ray = |from: u64, step: fn(u64) -> u64| (0..7).fold(0, |squares, _| step(from | squares));
    let line = |out, back| (ray(a, out) & ray(b, back)) | (ray(b, out) & ray(a, back));
    line(right, left)
        | line(|set| set << 8, |set| set >> 8)
        | line(|set| right(set) << 8, |set| left(set) >> 8)
        | line(|set| left(set) << 8, |set| right(set) >> 8)
}
