//! The steps of a formula, on bitboards of a side that plays up the board.

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// A set of men: whose they are, and which of [`Men::KINDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Men {
    pub is_enemy: bool,
    pub kind: usize,
}

impl Men {
    /// What follows `own` or `enemy`. The first six are in the order of `Piece`.
    pub const KINDS: [&str; 8] =
        [".pawns", ".knights", ".bishops", ".rooks", ".queens", ".king", ".pieces", ""];
    pub const PAWNS: usize = 0;
    pub const ALL: usize = 7;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A fixed set of squares, or a number.
    Constant(u64),
    Men(Men),
    /// An operation on the results of two earlier steps. One that takes a single value has it twice.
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
    Count,
    /// These three give every square for true, and none for false.
    Any,
    Less,
    Equal,
    Attacks,
    Attackers,
}

impl Operation {
    /// The result, unless it depends on the men on the board.
    #[inline(always)]
    pub fn apply(self, a: u64, b: u64) -> Option<u64> {
        let truth = |holds: bool| u64::from(holds).wrapping_neg();
        let beside = |set: u64| ((set << 1) & !FILE_A) | ((set >> 1) & !FILE_H);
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
            Self::Around => beside(a) | (a | beside(a)) << 8 | (a | beside(a)) >> 8,
            Self::Files => [8, 16, 32].iter().fold(a, |files, &shift| files | files.rotate_left(shift)),
            Self::Count => a.count_ones().into(),
            Self::Any => truth(a != 0),
            Self::Less => truth(a < b),
            Self::Equal => truth(a == b),
            Self::Attacks | Self::Attackers => return None,
        })
    }
}
