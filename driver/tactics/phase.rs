//! The phase of the game, judged by the board alone.

use lucena::measures::pieces;
use lucena::{Color, Position, Rank};

/// Of both sides, kings and pawns aside. A game starts with 14.
const MAX_ENDGAME_PIECES: u32 = 6;
const MIN_OPENING_PIECES: u32 = 11;
/// A side is developed once its first rank holds no more than the king and two rooks.
const MAX_DEVELOPED_AT_HOME: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// The opening lasts until one side is developed, or two pairs of pieces are traded.
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        let at_home = |color| (board.colors(color) & Rank::First.relative_to(color).bitboard()).len();
        let is_one_developed = Color::ALL.into_iter().any(|color| at_home(color) <= MAX_DEVELOPED_AT_HOME);
        match pieces(board).len() {
            ..=MAX_ENDGAME_PIECES => Self::Endgame,
            MIN_OPENING_PIECES.. if !is_one_developed => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

#[test]
fn development_ends_the_opening_and_trades_end_the_middlegame() {
    let phase = |fen| Phase::of(&Position::from_fen(fen).unwrap());
    assert_eq!(Phase::of(&Position::startpos()), Phase::Opening);
    assert_eq!(phase("r4rk1/pppqbppp/2npbn2/4p3/4P3/2NPBN2/PPPQBPPP/R4RK1 w"), Phase::Middlegame);
    assert_eq!(phase("r4rk1/ppp2ppp/2np4/4p3/4P3/2NP4/PPP2PPP/R4RK1 w"), Phase::Endgame);
}
