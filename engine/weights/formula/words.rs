//! The words of the language.

use std::sync::LazyLock;

use lucena::{BitBoard, File, Rank, Square};

use super::step::{Expr, Operation, PieceSet};

pub const FUNCTIONS: [(&str, Operation); 10] = [
    ("attacks", Operation::Attacks),
    ("attackers", Operation::Attackers),
    ("up", Operation::Up),
    ("down", Operation::Down),
    ("ahead", Operation::Ahead),
    ("behind", Operation::Behind),
    ("beside", Operation::Beside),
    ("around", Operation::Around),
    ("files", Operation::Files),
    ("count", Operation::Count),
];

/// Every word that stands for pieces or squares, except `empty` and the single squares.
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

pub fn nearest(word: &str) -> &'static str {
    let words = SETS.iter().map(|(name, _)| name.as_str()).chain(FUNCTIONS.map(|(name, _)| name));
    lucena::support::nearest(word, words.chain(["empty"])).unwrap_or_default()
}
