//! Odds: the pieces that the stronger player leaves off the board.

use std::str::FromStr;

use clap::ValueEnum;
use cozy_chess::BoardBuilder;
use lucena::{Color, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Odds {
    /// The f-pawn
    Pawn,
    /// The queen's knight
    Knight,
    /// The queen's bishop
    Bishop,
    /// The queen's rook
    Rook,
    /// Both knights
    TwoKnights,
    /// The queen
    Queen,
}

impl Odds {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::TwoKnights, Self::Queen];

    /// As `--odds` takes it.
    pub fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "two-knights", "queen"][self as usize]
    }

    /// For use in a sentence.
    pub fn title(self) -> &'static str {
        ["a pawn", "a knight", "a bishop", "a rook", "two knights", "the queen"][self as usize]
    }

    pub fn start(self, giver: Color) -> Position {
        let squares: &[Square] = match self {
            Self::Pawn => &[Square::F2],
            Self::Knight => &[Square::B1],
            Self::Bishop => &[Square::C1],
            Self::Rook => &[Square::A1],
            Self::TwoKnights => &[Square::B1, Square::G1],
            Self::Queen => &[Square::D1],
        };
        let mut builder = BoardBuilder::default();
        squares.iter().for_each(|square| *builder.square_mut(square.relative_to(giver)) = None);
        if self == Self::Rook {
            builder.castle_rights_mut(giver).long = None;
        }
        Position::from_board(builder.build().expect("the start is legal with fewer pieces"), false)
    }
}

impl FromStr for Odds {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|odds| odds.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("the odds are one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_take_the_customary_pieces_from_either_side() {
        let fen = |name: &str, giver| name.parse::<Odds>().unwrap().start(giver).fen();
        assert_eq!(fen("knight", Color::White), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1");
        assert_eq!(fen("rook", Color::Black), "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
        for odds in Odds::ALL {
            assert_eq!(odds.to_possible_value().unwrap().get_name(), odds.name());
            assert!(Color::ALL.into_iter().all(|giver| odds.start(giver).board().colors(giver).len() < 16));
        }
    }
}
