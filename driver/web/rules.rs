//! What the rules say about the game on the board, and the positions that a game may start from.

use lucena::book::without_move_number;
use lucena::{Game, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::book::{Book, LastBook};
use super::line::{Line, Side, ending_json, last_ply, ply_after};
use crate::game::flag_outcome;
use crate::game::odds::Odds;

#[derive(Deserialize)]
pub struct Whole {
    line: Line,
}

/// The start, and the position after each move.
pub fn plies(Whole { line: Line(whole) }: Whole) -> Answer {
    let mut game = Game::new(whole.start().clone());
    let mut plies = vec![last_ply(&game)];
    for &mv in whole.moves() {
        game.play(mv);
        plies.push(last_ply(&game));
    }
    Ok(plies.into())
}

/// How a game ends when the side to move has run out of time.
pub fn flag(Whole { line: Line(game) }: Whole) -> Answer {
    Ok(ending_json(flag_outcome(&game, game.position().side_to_move())))
}

/// A game, and the position in it that is on the board.
#[derive(Deserialize)]
pub struct Place {
    line: Line,
    ply: usize,
    #[serde(default)]
    book: Book,
}

/// The legal moves and the opening on the board, and how the game ends.
pub fn facts(place: &Place, last: &LastBook) -> Answer {
    let mut shown = place.line.up_to(place.ply);
    let legal: Value =
        shown.position().legal_moves().into_iter().map(|mv| ply_after(&mut shown, mv)).collect();
    Ok(json!({
        "legal": legal,
        "outcome": place.line.0.outcome().map(ending_json),
        "opening": last.of(&place.book)?.names().of_game(shown.positions()),
    }))
}

#[derive(Deserialize)]
pub struct Typed {
    #[serde(flatten)]
    place: Place,
    text: String,
}

/// Reads a typed move. The facts come along, since a quick typist may be ahead of the page's own request.
pub fn typed(Typed { place, text }: &Typed, last: &LastBook) -> Answer {
    let shown = place.line.up_to(place.ply);
    let position = shown.position();
    let unnumbered = without_move_number(text.trim()).trim_start_matches(['.', '…', ' ']);
    let mv = position.parse_move(text).or_else(|_| position.parse_move(unnumbered));
    let mv = mv.map_err(|error| Refusal::input(format!("Illegal move: {error}")))?;
    Ok(json!({ "move": position.uci(mv), "facts": facts(place, last)? }))
}

#[derive(Deserialize)]
pub struct Opening {
    odds: Option<Given>,
}

#[derive(Deserialize)]
struct Given {
    name: String,
    giver: Side,
}

/// The start of a game at odds, or else one of Chess960 drawn at random.
pub fn start(Opening { odds }: Opening) -> Answer {
    let position = match odds {
        Some(Given { name, giver }) => name.parse::<Odds>().map_err(Refusal::input)?.start(giver.into()),
        None => Position::chess960_startpos(rand::random()),
    };
    Ok(json!({ "start": position.fen(), "chess960": position.is_chess960(), "moves": [] }))
}
