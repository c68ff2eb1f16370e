//! Games into and out of the page: PGN, and positions as FEN or EPD.

use std::sync::mpsc;

use lucena::epd::{Epd, EpdReader};
use lucena::pgn::{MAX_TAGS, PgnGame, PgnReader};
use lucena::support::Result;
use lucena::support::text::TextReader;
use lucena::{Game, GameResult};
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::ApiResult;
use super::json::start_json;
use super::tree::{Tree, nodes_of};
use super::upload::{self, FILE_NAME};

const MAX_GAMES: usize = 2_000;

/// The games or positions of a file, and the first warning about it.
pub fn read(body: &[u8]) -> ApiResult {
    let start = upload::read_start(body)?;
    let (sender, warnings) = mpsc::sync_channel(1);
    let keep_first = move |warning: String| drop(sender.try_send(warning));
    let are_positions = starts_with_fen(&start.text);
    let source = TextReader::from_bytes(FILE_NAME, start.text)?;
    let games: &mut dyn Iterator<Item = Result<PgnGame>> = match are_positions {
        true => &mut EpdReader::new(source).on_warning(keep_first).map(|epd| epd.map(as_game)),
        false => &mut PgnReader::new(source).with_variations().on_warning(keep_first),
    };
    // One game more than the limit tells whether the file goes on.
    let mut games = games.take(MAX_GAMES + 1).collect::<Result<Vec<_>>>()?;
    let without_file_name =
        |warning: String| warning.trim_start_matches(FILE_NAME).trim_start_matches(": ").to_owned();
    let mut warnings = Vec::from_iter(warnings.try_recv().map(without_file_name));
    if games.len() > MAX_GAMES || start.is_truncated {
        games.pop();
        warnings.push(format!("only the first {} are shown", games.len()));
    }
    upload::listing(
        "games",
        games.iter().map(record_json).collect(),
        &warnings,
        "there is no FEN or game in it",
    )
}

fn starts_with_fen(text: &str) -> bool {
    let first_words = text.lines().filter_map(|line| line.split_whitespace().next());
    let mut uncommented = first_words.filter(|word| !word.starts_with(['#', ';', '%', '/']));
    uncommented.next().is_some_and(|word| !word.starts_with(['[', '{']) && word.matches('/').count() > 2)
}

fn as_game(epd: Epd) -> PgnGame {
    let record = PgnGame::new(Game::new(epd.position.clone()), None);
    match epd.operation("id") {
        Some(id) => record.with_tag("Event", id),
        None => record,
    }
}

fn record_json(record: &PgnGame) -> Value {
    let reason = record.tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    let ending = record
        .result
        .map(|result| json!({ "result": result.to_string(), "reason": reason.unwrap_or_default() }));
    let mut game = start_json(record.game.start());
    game["tags"] = json!(record.tags.iter().collect::<Vec<_>>());
    game["nodes"] = json!(nodes_of(record.game.start(), &record.tree(), ending.into()));
    game
}

#[derive(Deserialize)]
pub struct WriteRequest {
    #[serde(flatten)]
    tree: Tree,
    /// Of two tags with one name, the later counts.
    tags: Vec<(String, String)>,
    ending: Option<GameEnding>,
}

#[derive(Deserialize)]
struct GameEnding {
    result: String,
    reason: String,
}

/// A game with its variations and annotations, as PGN. No tag is added, except for how it ended.
pub fn write(WriteRequest { tree, tags, ending }: WriteRequest) -> ApiResult {
    let mut record = PgnGame::new(Game::new(tree.start()?), None);
    record.set_tree(tree.main_line()?);
    tags.into_iter().take(MAX_TAGS).for_each(|(name, value)| record.tags.set(&name, value));
    if record.tags.get("PlyCount").is_some() {
        record.tags.set("PlyCount", record.game.moves().len());
    }
    record.result = ending.as_ref().and_then(|ending| GameResult::parse(&ending.result));
    if let Some(GameEnding { reason, .. }) = ending.filter(|ending| !ending.reason.is_empty()) {
        record.tags.set("Termination", reason);
    }
    Ok(json!({ "text": record.to_string() }))
}
