//! Games and positions in the page's JSON.

use lucena::pgn::{MAX_PLIES, MAX_TAGS, Tags};
use lucena::{Color, Game, Move, Outcome, Position, color_name, piece_name};
use serde::Deserialize;
use serde_json::{Value, json};

/// A game in a request: a start position and moves. Deserializing it checks that they are legal.
#[derive(Deserialize)]
#[serde(try_from = "GameJson")]
pub struct RequestGame(pub Game);

/// A request with nothing but a game.
#[derive(Deserialize)]
pub struct GameRequest {
    pub line: RequestGame,
}

#[derive(Deserialize)]
struct GameJson {
    #[serde(flatten)]
    start: StartPosition,
    moves: Vec<String>,
}

#[derive(Deserialize)]
pub struct StartPosition {
    /// A FEN; `None` is the usual start.
    start: Option<String>,
    #[serde(default)]
    chess960: bool,
}

impl StartPosition {
    pub fn position(&self) -> Result<Position, String> {
        let fen = self.start.as_deref().unwrap_or(lucena::STARTPOS_FEN);
        Ok(Position::parse_fen(fen, self.chess960).map_err(|error| error.to_string())?.0)
    }
}

pub fn parse_move(position: &Position, text: &str) -> Result<Move, String> {
    position.parse_move(text).map_err(|error| format!("{text:.20}: {error}"))
}

pub fn replay(start: Position, moves: &[String]) -> Result<Game, String> {
    if moves.len() > MAX_PLIES {
        return Err(format!("a game may have {MAX_PLIES} plies at most"));
    }
    let mut game = Game::new(start);
    for text in moves {
        game.play(parse_move(game.position(), text)?);
    }
    Ok(game)
}

impl TryFrom<GameJson> for RequestGame {
    type Error = String;

    fn try_from(GameJson { start, moves }: GameJson) -> Result<Self, String> {
        replay(start.position()?, &moves).map(Self)
    }
}

impl RequestGame {
    /// The game after its first plies.
    pub fn up_to(&self, plies: usize) -> Game {
        Game::of(self.0.start(), &self.0.moves()[..plies.min(self.0.moves().len())])
    }
}

/// Of two tags with one name, the later counts.
pub fn read_tags(pairs: Vec<(String, String)>) -> Tags {
    let mut tags = Tags::default();
    pairs.into_iter().take(MAX_TAGS).for_each(|(name, value)| tags.set(&name, value));
    tags
}

/// A colour, as JSON spells it.
#[derive(Deserialize)]
#[serde(remote = "Color", rename_all = "lowercase")]
pub enum ColorJson {
    White,
    Black,
}

pub fn color_json(color: Color) -> Value {
    color_name(color).to_lowercase().into()
}

/// In the form of a [`StartPosition`].
pub fn start_json(start: &Position) -> Value {
    let fen = if *start == Position::startpos() { None } else { Some(start.fen()) };
    json!({ "start": fen, "chess960": start.is_chess960() })
}

pub fn uci_moves(game: &Game) -> Vec<String> {
    game.start().uci_line(game.moves())
}

pub fn ending_json(outcome: Outcome) -> Value {
    json!({ "result": outcome.result.to_string(), "reason": outcome.termination.to_string() })
}

/// A game's last position, with the move that led to it, so that the page can show it without asking.
pub fn last_ply(game: &Game) -> Value {
    let position = game.position();
    let turn = position.side_to_move();
    let mut ply = json!({
        "fen": position.fen(),
        "turn": color_json(turn),
        "number": position.fullmove_number(),
        "check": position.in_check().then(|| position.board().king(turn).to_string()),
        "outcome": game.outcome().map(ending_json),
        "uci": "", "san": "", "from": "", "to": "", "rook": null, "promotion": null,
    });
    if let ([.., before, _], Some(&mv)) = (game.positions(), game.moves().last()) {
        let uci = before.uci(mv);
        ply["san"] = before.san(mv).into();
        ply["from"] = uci[..2].into();
        ply["to"] = uci[2..4].into();
        // In Chess960, UCI names the rook's square.
        if before.is_castling(mv) {
            ply["to"] = position.board().king(!turn).to_string().into();
            ply["rook"] = mv.to.to_string().into();
        }
        ply["promotion"] = mv.promotion.map(piece_name).into();
        ply["uci"] = uci.into();
    }
    ply
}

/// The ply that a legal move would add. The game is left as it was.
pub fn ply_after(game: &mut Game, mv: Move) -> Value {
    game.play(mv);
    let ply = last_ply(game);
    game.undo();
    ply
}
