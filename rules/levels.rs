//! The scale of Lucena's strength, which both programs name.

use clap::builder::RangedI64ValueParser;

pub const MIN_ELO: u32 = 200;
/// Full strength.
pub const MAX_ELO: u32 = 3200;
pub const MAX_LEVEL: u8 = 20;
/// About the median of Lichess's blitz players.
pub const DEFAULT_ELO: u32 = 1500;
const ELO_PER_LEVEL: u32 = 150;

/// The rating that a level, from 1, stands for.
pub fn elo_of(level: u8) -> u32 {
    if level == MAX_LEVEL { MAX_ELO } else { MIN_ELO + ELO_PER_LEVEL * (u32::from(level) - 1) }
}

/// Reads the value of an `--elo` flag.
pub fn elo_parser() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(MIN_ELO)..=MAX_ELO.into())
}

#[test]
fn levels_are_points_on_the_scale() {
    assert_eq!([1, 5, 19, MAX_LEVEL].map(elo_of), [200, 800, 2900, 3200]);
}
