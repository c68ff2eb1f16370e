//! The library: the rules of chess, their notations and the plumbing.

mod diagrams;
mod fen;
mod notation;
mod oracle;
mod outcomes;
mod support;
mod text;

use lucena::{Game, Position};

fn position(fen: &str) -> Position {
    Position::from_fen(fen).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}")));
    }
    game
}
