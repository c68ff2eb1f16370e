//! A game as the page sends it, and all that the rules say about it.

use lucena::pgn::MAX_PLIES;
use lucena::{Color, Game, Move, Outcome, Position, piece_name};
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{Book, NameCache};
use super::http::Refusal;
use super::routes::Answer;

/// A start and the moves from it. Reading one replays it, so it is legal.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub struct Line(pub Game);

#[derive(Deserialize)]
struct Written {
    start: Option<String>,
    #[serde(default)]
    chess960: bool,
    moves: Vec<String>,
}

impl TryFrom<Written> for Line {
    type Error = String;

    fn try_from(Written { start, chess960, moves }: Written) -> Result<Self, String> {
        if moves.len() > MAX_PLIES {
            return Err(format!("a game may have {MAX_PLIES} plies at most"));
        }
        let fen = start.as_deref().unwrap_or(lucena::STARTPOS_FEN);
        let mut game = Game::new(Position::parse_fen(fen, chess960).map_err(|error| error.to_string())?.0);
        for text in moves {
            game.play(game.position().parse_move(&text).map_err(|error| format!("{text:.20}: {error}"))?);
        }
        Ok(Self(game))
    }
}

impl Line {
    /// The game after its first plies.
    pub fn up_to(&self, plies: usize) -> Game {
        let mut game = Game::new(self.0.start().clone());
        self.0.moves().iter().take(plies).for_each(|&mv| game.play(mv));
        game
    }
}

pub fn uci_moves(game: &Game) -> Vec<String> {
    game.positions().iter().zip(game.moves()).map(|(position, &mv)| position.uci(mv)).collect()
}

pub fn ending_json(outcome: Outcome) -> Value {
    json!({ "result": outcome.result.to_string(), "reason": outcome.termination.to_string() })
}

fn position_json(position: &Position) -> Value {
    let turn = position.side_to_move();
    json!({
        "fen": position.fen(),
        "turn": if turn == Color::White { "white" } else { "black" },
        "number": position.fullmove_number(),
        "check": position.in_check().then(|| position.board().king(turn).to_string()),
        "uci": "", "san": "", "from": "", "to": "", "rook": null, "promotion": null,
    })
}

/// A legal move with the position after it, so that the page can show a move before it has asked anything.
pub fn ply_json(before: &Position, mv: Move) -> Value {
    let uci = before.uci(mv);
    let mut ply = position_json(&before.after(mv));
    ply["san"] = before.san(mv).into();
    ply["from"] = uci[..2].into();
    ply["to"] = uci[2..4].into();
    ply["rook"] = before.is_castling(mv).then(|| mv.to.to_string()).into();
    ply["promotion"] = mv.promotion.map(piece_name).into();
    ply["uci"] = uci.into();
    ply
}

#[derive(Deserialize)]
pub struct Whole {
    line: Line,
}

/// The start, and the position after each move.
pub fn plies(Whole { line: Line(game) }: Whole) -> Answer {
    let moves = game.positions().iter().zip(game.moves()).map(|(before, &mv)| ply_json(before, mv));
    Ok([position_json(game.start())].into_iter().chain(moves).collect())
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
pub fn facts(place: &Place, names: &NameCache) -> Answer {
    let shown = place.line.up_to(place.ply);
    let position = shown.position();
    Ok(json!({
        "legal": position.legal_moves().into_iter().map(|mv| ply_json(position, mv)).collect::<Value>(),
        "outcome": place.line.0.outcome().map(ending_json),
        "opening": names.of(&place.book)?.of_game(shown.positions()),
    }))
}

#[derive(Deserialize)]
pub struct Typed {
    #[serde(flatten)]
    place: Place,
    text: String,
}

/// Reads a typed move. The facts come along, since a quick typist may be ahead of the page's own request.
pub fn typed(Typed { place, text }: &Typed, names: &NameCache) -> Answer {
    let shown = place.line.up_to(place.ply);
    let mv = shown
        .position()
        .parse_move(text)
        .map_err(|error| Refusal::input(format!("Illegal move: {error}")))?;
    Ok(json!({ "move": shown.position().uci(mv), "facts": facts(place, names)? }))
}
