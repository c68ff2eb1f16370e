//! Which moves deserve praise, by the board and the scores. `human.rs` asks whether a person would find them.

use lucena::exchange::{cheapest_capture, exchange_value, immediate_gain, is_en_prise};
use lucena::{Game, Move, Position};
use serde::{Deserialize, Serialize};

/// These are in winning chances. A move that leaves less than this is no cause for praise.
pub const MIN_CHANCES: f64 = -0.15;
/// Beside the only good move, every other is a blunder with room to spare, and none keeps a clear advantage.
const ONLY_MOVE_GAP: f64 = 0.4;
const MAX_SECOND_CHANCES: f64 = 0.35;
/// A sacrifice must be clearly the best move, in a game that is not won anyway.
const SACRIFICE_GAP: f64 = 0.15;
const WON_ANYWAY: f64 = 0.75;
/// In pawns: the exchange, or a piece for a pawn.
const MIN_SACRIFICE: i32 = 2;
/// A capture on a square where the opponent took within this many of their moves is a recapture.
const RECAPTURE_MOVES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Praise {
    OnlyMove,
    Sacrifice,
}

impl Praise {
    /// For the best move, from the mover's chances after it and after the second best.
    pub fn of(position: &Position, mv: Move, [best, second]: [f64; 2]) -> Option<Self> {
        if best < MIN_CHANCES {
            None
        } else if is_sacrifice(position, mv) && best - second >= SACRIFICE_GAP && second < WON_ANYWAY {
            Some(Self::Sacrifice)
        } else if best - second >= ONLY_MOVE_GAP && second < MAX_SECOND_CHANCES {
            Some(Self::OnlyMove)
        } else {
            None
        }
    }

    /// It claims only what a search has checked: the model may think a well-known pattern hard to find.
    pub fn sentence(self) -> &'static str {
        ["The only good move.", "A sound sacrifice."][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["!", "!!"][self as usize]
    }

    /// The mark as a PGN's numeric annotation glyph.
    pub fn nag(self) -> u8 {
        [1, 3][self as usize]
    }
}

/// Whether the move after `ply` plies takes back: on the same square, perhaps after a check, or at once elsewhere.
pub fn is_recapture(game: &Game, ply: usize) -> bool {
    let is_capture = |ply: usize| game.positions()[ply].captured_by(game.moves()[ply]).is_some();
    let takes_back = |earlier: usize| earlier + 1 == ply || game.moves()[earlier].to == game.moves()[ply].to;
    let opponents = (0..ply).rev().step_by(2).take(RECAPTURE_MOVES);
    is_capture(ply) && opponents.into_iter().any(|earlier| is_capture(earlier) && takes_back(earlier))
}

/// The moved piece was safe and can now be won, and no capture gets the material straight back.
fn is_sacrifice(position: &Position, mv: Move) -> bool {
    let after = position.after(mv);
    if exchange_value(position, mv) > -MIN_SACRIFICE || is_en_prise(position, mv.from) {
        return false;
    }
    let Some(accept) = cheapest_capture(&after, mv.to) else { return false };
    let (given, accepted) =
        (immediate_gain(&after, accept) - immediate_gain(position, mv), after.after(accept));
    let regained = accepted.legal_moves().into_iter().map(|next| exchange_value(&accepted, next)).max();
    given - regained.unwrap_or(0).max(0) > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn praise(fen: &str, mv: &str, chances: [f64; 2]) -> Option<Praise> {
        let position = Position::from_fen(fen).unwrap();
        Praise::of(&position, position.parse_move(mv).unwrap(), chances)
    }

    #[test]
    fn a_sacrifice_gives_up_material_that_no_capture_wins_straight_back() {
        let smothered = "5r1k/6pp/7N/8/8/1Q6/6PP/7K w";
        assert_eq!(praise(smothered, "Qg8+", [1.0, 0.5]), Some(Praise::Sacrifice));
        assert_eq!(praise(smothered, "Qg8+", [1.0, 0.8]), None);
        assert_eq!(praise(smothered, "Qb4", [0.7, 0.5]), None);
        // The bishop uncovers an attack on the queen.
        assert_eq!(praise("6k1/5ppp/8/3q4/8/3B4/8/3Q2K1 w", "Bxh7+", [0.9, 0.5]), None);
    }

    #[test]
    fn the_only_good_move_holds_the_game_where_no_other_does() {
        let of = |chances| praise("4k3/8/8/8/8/8/4P3/4K3 w", "Kd2", chances);
        assert_eq!([[0.0, -0.6], [0.9, 0.0]].map(of), [Some(Praise::OnlyMove); 2]);
        assert_eq!([[0.0, -0.2], [1.0, 0.5], [-0.5, -1.0]].map(of), [None; 3]);
    }

    #[test]
    fn a_recapture_may_come_after_a_check() {
        let mut game = Game::new(Position::startpos());
        for san in "e4 d5 Nf3 dxe4 Bb5+ c6 Ng5 h6 Nxe4 cxb5 d4 Qxd4".split(' ') {
            game.play(game.position().parse_move(san).unwrap());
        }
        assert_eq!((0..12).filter(|&ply| is_recapture(&game, ply)).collect::<Vec<_>>(), [8, 9]);
    }
}
