//! Playing out a line that stops just short of what it wins, as a puzzle may on the move that forks.

use super::line::{Line, MATE};
use crate::exchange::{exchange_value, immediate_gain};
use crate::{Game, Move, Position};

/// The line itself if it wins something. If not, with the best defence and the capture or mate that follows.
pub fn completed(game: &Game) -> Game {
    let (line, mut game) = (Line::new(game), game.clone());
    if game.moves().is_empty() || line.net_gain() > 0 {
        return game;
    }
    if game.position().side_to_move() != line.winner() {
        let Some(defence) = best_defence(game.position()) else { return game };
        game.play(defence);
    }
    if let Some((mv, _)) = best_gain(game.position()) {
        game.play(mv);
    }
    game
}

fn best_defence(position: &Position) -> Option<Move> {
    let loss = |mv| best_gain(&position.after(mv)).map_or(0, |(_, gain)| gain) - immediate_gain(position, mv);
    position.legal_moves().into_iter().min_by_key(|&mv| loss(mv))
}

/// The move that wins most at once, and how much.
fn best_gain(position: &Position) -> Option<(Move, i32)> {
    if let Some(mate) = position.mate_in_one() {
        return Some((mate, MATE));
    }
    let captures = position.legal_moves().into_iter().filter(|&mv| immediate_gain(position, mv) > 0);
    captures
        .map(|mv| (mv, exchange_value(position, mv)))
        .filter(|&(_, gain)| gain > 0)
        .max_by_key(|&(_, gain)| gain)
}
