//! The steps of a formula. Bitboards are relative to the side, which plays up the board.

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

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
    Count,
    /// These three give every square for true, and none for false.
    Any,
    Less,
    Equal,
    Attacks,
    Attackers,
}

impl Operation {
    /// The result, unless it depends on the position.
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
