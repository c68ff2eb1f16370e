//! How much of a game a program has been told.

use lucena::{Game, Move, Position};

#[derive(Default)]
pub struct Known {
    start: Option<Position>,
    moves: Vec<Move>,
}

impl Known {
    /// How many of the game's moves it knows, or `None` if what it knows does not lead to this game.
    pub fn plies_of(&self, game: &Game) -> Option<usize> {
        let leads_there = self.start.as_ref() == Some(game.start()) && game.moves().starts_with(&self.moves);
        leads_there.then_some(self.moves.len())
    }

    pub fn set(&mut self, game: &Game) {
        self.start = Some(game.start().clone());
        game.moves().clone_into(&mut self.moves);
    }

    /// Adds a move of its own.
    pub fn push(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

/// The moves from ply `first` on, each with the position that it is played in.
pub fn moves_from(game: &Game, first: usize) -> impl Iterator<Item = (&Position, Move)> {
    game.positions()[first..].iter().zip(game.moves()[first..].iter().copied())
}
