//! Playing out a line that stops just short of what it wins, as a puzzle may on the move that forks.

use super::line::{Line, MATE};
use crate::exchange::{exchange_value, immediate_gain};
use crate::{Game, Move, Position};

/// In pawns. So short a look ahead finds a pawn in many a line whose point is another.
const MIN_GAIN: i32 = 2;
/// It bounds the time on a board full of queens.
const MAX_NODES: u32 = 3000;

/// The line itself if it wins something. If not, with the best defence and the capture or mate that follows.
pub fn completed(game: &Game) -> Game {
    let line = Line::new(game);
    if game.moves().is_empty() || line.net_gain() > 0 {
        return game.clone();
    }
    let (mut search, position) = (Search { nodes: 0 }, game.position());
    let rest = if position.side_to_move() == line.winner() {
        search.attack(position, 1, MATE)
    } else {
        search.defend(position, 1, MIN_GAIN - 1)
    };
    let is_found = rest.gain >= MIN_GAIN && search.nodes < MAX_NODES;
    game.clone().followed_by(if is_found { &rest.moves } else { &[] })
}

#[derive(Default)]
struct Continuation {
    /// For the winner, in pawns.
    gain: i32,
    moves: Vec<Move>,
}

impl Continuation {
    fn preceded_by(mut self, mv: Move, gain: i32) -> Self {
        self.moves.insert(0, mv);
        Self { gain: self.gain + gain, ..self }
    }
}

struct Search {
    nodes: u32,
}

impl Search {
    /// The defence that loses least, or the first that loses no more than `enough`.
    fn defend(&mut self, position: &Position, delays: u32, enough: i32) -> Continuation {
        let mut best: Option<Continuation> = None;
        for mv in position.legal_moves() {
            let taken = immediate_gain(position, mv);
            let limit = best.as_ref().map_or(MATE, |best| best.gain + taken);
            let defence = self.attack(&position.after(mv), delays, limit).preceded_by(mv, -taken);
            if defence.gain <= enough {
                return defence;
            }
            if best.as_ref().is_none_or(|best| defence.gain < best.gain) {
                best = Some(defence);
            }
        }
        best.unwrap_or_default()
    }

    /// The mate or capture that wins most. A check may only delay it, so `delays` checks are answered first.
    fn attack(&mut self, position: &Position, delays: u32, enough: i32) -> Continuation {
        self.nodes += 1;
        let mut best = Continuation::default();
        if self.nodes >= MAX_NODES {
            return best;
        }
        if let Some(mate) = position.mate_in_one() {
            return Continuation { gain: MATE, moves: vec![mate] };
        }
        for mv in position.legal_moves() {
            let taken = immediate_gain(position, mv);
            let next = if position.in_check() && delays > 0 {
                self.defend(&position.after(mv), delays - 1, best.gain - taken).preceded_by(mv, taken)
            } else if taken > 0 {
                Continuation { gain: exchange_value(position, mv), moves: vec![mv] }
            } else {
                continue;
            };
            if next.gain > best.gain {
                best = next;
            }
            if best.gain >= enough {
                break;
            }
        }
        best
    }
}
