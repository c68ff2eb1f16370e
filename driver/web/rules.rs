//! What the rules say about the game on the board, and the positions that a game may start from.

use lucena::book::without_move_number;
use lucena::{Color, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{BookCache, PageBook};
use super::error::{ApiError, ApiResult};
use super::json::{ColorJson, GameRequest, RequestGame, ending_json, ply_after};
use crate::game::flag_outcome;
use crate::game::odds::Odds;

/// How a game ends when the side to move has run out of time.
pub fn flag(GameRequest { line: RequestGame(game) }: GameRequest) -> ApiResult {
    Ok(ending_json(flag_outcome(&game, game.position().side_to_move())))
}

#[derive(Deserialize)]
pub struct FactsRequest {
    line: RequestGame,
    #[serde(default)]
    book: PageBook,
}

/// The legal moves in a game's last position, and the name of its opening.
pub fn facts(request: FactsRequest, cache: &BookCache) -> ApiResult {
    let FactsRequest { line: RequestGame(mut game), book } = request;
    let legal: Value = game.position().legal_moves().into_iter().map(|mv| ply_after(&mut game, mv)).collect();
    Ok(json!({ "legal": legal, "opening": cache.get(&book)?.names().of_game(game.positions()) }))
}

#[derive(Deserialize)]
pub struct TypedRequest {
    #[serde(flatten)]
    board: FactsRequest,
    text: String,
}

/// Parses a typed move. The reply has the [`facts`] too, since a fast typist may be ahead of the request for them.
pub fn typed(TypedRequest { board, text }: TypedRequest, cache: &BookCache) -> ApiResult {
    let position = board.line.0.position().clone();
    let unnumbered = without_move_number(text.trim()).trim_start_matches(['.', '…', ' ']);
    let mv = position.parse_move(&text).or_else(|_| position.parse_move(unnumbered));
    let mv = mv.map_err(|error| ApiError::bad_request(format!("Illegal move: {error}")))?;
    Ok(json!({ "move": position.uci(mv), "facts": facts(board, cache)? }))
}

#[derive(Deserialize)]
pub struct StartRequest {
    odds: Option<OddsChoice>,
}

#[derive(Deserialize)]
struct OddsChoice {
    name: String,
    #[serde(with = "ColorJson")]
    giver: Color,
}

/// The start of a game at odds, or else a random Chess960 position.
pub fn start(StartRequest { odds }: StartRequest) -> ApiResult {
    let position = match odds {
        Some(OddsChoice { name, giver }) => name.parse::<Odds>().map_err(ApiError::bad_request)?.start(giver),
        None => Position::chess960_startpos(rand::random()),
    };
    Ok(json!({ "start": position.fen(), "chess960": position.is_chess960(), "moves": [] }))
}
