//! The words of the language.

use std::sync::LazyLock;

use lucena::{BitBoard, File, Rank, Square};

use super::parser::ValueType::{self, Number, Set};
use super::step::{Expr, Operation, PieceSet};

/// Each with what it takes, and what it gives.
pub const FUNCTIONS: [(&str, Operation, &[ValueType], ValueType); 19] = [
    ("attacks", Operation::Attacks, &[Set], Set),
    ("attackers", Operation::Attackers, &[Set], Set),
    ("up", Operation::Up, &[Set], Set),
    ("down", Operation::Down, &[Set], Set),
    ("left", Operation::Left, &[Set], Set),
    ("right", Operation::Right, &[Set], Set),
    ("ahead", Operation::Ahead, &[Set], Set),
    ("behind", Operation::Behind, &[Set], Set),
    ("beside", Operation::Beside, &[Set], Set),
    ("around", Operation::Around, &[Set], Set),
    ("files", Operation::Files, &[Set], Set),
    ("ranks", Operation::Ranks, &[Set], Set),
    ("same_color", Operation::SameColor, &[Set], Set),
    ("between", Operation::Between, &[Set, Set], Set),
    ("within", Operation::Within, &[Set, Number], Set),
    ("count", Operation::Count, &[Set], Number),
    ("distance", Operation::Distance, &[Set, Set], Number),
    ("file_distance", Operation::FileDistance, &[Set, Set], Number),
    ("rank_distance", Operation::RankDistance, &[Set, Set], Number),
];

/// The words that are short for an expression.
pub const SHORTHANDS: [(&str, &str); 4] = [
    ("empty", "!(own | enemy)"),
    ("own.passed", "own.pawns - behind(own.pawns | enemy.pawns | beside(enemy.pawns))"),
    ("enemy.passed", "enemy.pawns - ahead(own.pawns | enemy.pawns | beside(own.pawns))"),
    ("enemy_move", "not own_move"),
];
pub const OWN_MOVE: &str = "own_move";

/// Every word that stands for pieces or squares, except the shorthands and the single squares.
static SETS: LazyLock<Vec<(String, Expr)>> = LazyLock::new(|| {
    let squares = |name: String, set: BitBoard| (name, Expr::Constant(set.0));
    let mut sets = vec![
        squares("center".into(), BitBoard(0x0000_0018_1800_0000)),
        squares("light".into(), BitBoard::LIGHT_SQUARES),
        squares("dark".into(), BitBoard::DARK_SQUARES),
    ];
    sets.extend(File::ALL.map(|file| squares(format!("file_{file}"), file.bitboard())));
    sets.extend(Rank::ALL.map(|rank| squares(format!("rank_{rank}"), rank.bitboard())));
    for (side, is_enemy) in [("own", false), ("enemy", true)] {
        let pieces =
            |(kind, suffix)| (format!("{side}{suffix}"), Expr::PieceSet(PieceSet { is_enemy, kind }));
        sets.extend(PieceSet::KINDS.into_iter().enumerate().map(pieces));
    }
    sets
});

pub fn set_named(word: &str) -> Option<Expr> {
    let square = word.parse::<Square>().ok().map(|square| Expr::Constant(square.bitboard().0));
    square.or_else(|| SETS.iter().find(|(name, _)| name == word).map(|&(_, step)| step))
}

/// All but the single squares.
pub fn all<'a>() -> impl Iterator<Item = &'a str> {
    let words = SETS.iter().map(|(name, _)| name.as_str()).chain(FUNCTIONS.map(|(name, ..)| name));
    words.chain(SHORTHANDS.map(|(name, _)| name)).chain([OWN_MOVE])
}
