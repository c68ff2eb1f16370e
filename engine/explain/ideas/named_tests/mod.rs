//! The tests that an idea may call by name, where a condition on squares cannot say it. None depends on the weights.

mod breakthrough;
mod safety;
mod trapped;

use std::cell::OnceCell;

use lucena::endgame::{Verdict, probe};
use lucena::{Color, Position};

use crate::weights::formula::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedTest {
    SolvedWin,
    SolvedDraw,
    OwnIsSafe,
    EnemyIsSafe,
    Breakthrough,
    Trapped,
}

impl NamedTest {
    pub const NAMES: [(&str, Self); 6] = [
        ("solved_win", Self::SolvedWin),
        ("solved_draw", Self::SolvedDraw),
        ("own_is_safe", Self::OwnIsSafe),
        ("enemy_is_safe", Self::EnemyIsSafe),
        ("breakthrough", Self::Breakthrough),
        ("trapped", Self::Trapped),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// For one position. Each search runs once, however many ideas call for it.
#[derive(Default)]
pub struct TestResults {
    is_safe: [OnceCell<bool>; Color::NUM],
    breaks_through: [OnceCell<bool>; Color::NUM],
}

impl TestResults {
    pub fn passes(&self, test: NamedTest, View { position, side, it, .. }: View) -> bool {
        let is_safe =
            |side: Color| *self.is_safe[side as usize].get_or_init(|| safety::is_safe(position, side));
        match test {
            NamedTest::SolvedWin => solved_winner(position) == Some(side),
            NamedTest::SolvedDraw => probe(position.board()) == Some(Verdict::Draw),
            NamedTest::OwnIsSafe => is_safe(side),
            NamedTest::EnemyIsSafe => is_safe(!side),
            NamedTest::Breakthrough => {
                *self.breaks_through[side as usize].get_or_init(|| breakthrough::exists(position, side))
            }
            NamedTest::Trapped => it.is_some_and(|square| trapped::is_trapped(position, square)),
        }
    }
}

fn solved_winner(position: &Position) -> Option<Color> {
    match probe(position.board())? {
        Verdict::Win(_) => Some(position.side_to_move()),
        Verdict::Loss(_) => Some(!position.side_to_move()),
        Verdict::Draw => None,
    }
}
