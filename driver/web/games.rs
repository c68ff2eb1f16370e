//! Games into and out of the page: PGN, and positions as FEN or EPD.

use std::sync::mpsc;

use lucena::epd::{Epd, EpdReader};
use lucena::pgn::{MAX_TAGS, PgnGame, PgnReader, today};
use lucena::support::Result;
use lucena::support::text::TextReader;
use lucena::{Game, GameResult};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::line::{Line, line_json};
use super::tree::{Tree, nodes_of};
use super::upload::{self, NAME};

const MAX_GAMES: usize = 2_000;

/// The games or positions of a file, and the first thing that was wrong with it.
pub fn read(body: &[u8]) -> Answer {
    let start = upload::start_of(body)?;
    let (sender, warnings) = mpsc::sync_channel(1);
    let keep_first = move |warning: String| drop(sender.try_send(warning));
    let are_positions = starts_with_fen(&start.text);
    let source = TextReader::from_bytes(NAME, start.text)?;
    let mut games = if are_positions {
        first_few(EpdReader::new(source).on_warning(keep_first).map(|epd| epd.map(as_game)))?
    } else {
        first_few(PgnReader::new(source).with_variations().on_warning(keep_first))?
    };
    let unnamed = |warning: String| warning.trim_start_matches(NAME).trim_start_matches(": ").to_owned();
    let mut warnings = Vec::from_iter(warnings.try_recv().map(unnamed));
    if games.len() > MAX_GAMES || start.is_cut {
        games.pop();
        warnings.push(format!("only the first {} are shown", games.len()));
    }
    if games.is_empty() {
        return Err(Refusal::input(warnings.first().map_or("there is no FEN or game in it", String::as_str)));
    }
    Ok(json!({ "games": games.iter().map(record_json).collect::<Value>(), "warning": warnings.join("; ") }))
}

/// One more than are shown, which tells that there are more.
fn first_few(games: impl Iterator<Item = Result<PgnGame>>) -> Result<Vec<PgnGame>> {
    games.take(MAX_GAMES + 1).collect()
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
    let comments: Vec<_> = [&record.introduction].into_iter().chain(&record.comments).collect();
    let reason = record.tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    let ending = record
        .result
        .map(|result| json!({ "result": result.to_string(), "reason": reason.unwrap_or_default() }));
    let mut game = line_json(&record.game);
    game["tags"] = json!(record.tags.iter().collect::<Vec<_>>());
    game["comments"] = json!(comments);
    game["nodes"] = json!(nodes_of(record.game.start(), &record.tree(), ending.clone().into()));
    game["ending"] = ending.into();
    game
}

#[derive(Deserialize)]
pub struct MainLine {
    line: Line,
    /// Of two with one name, the later holds.
    tags: Vec<(String, String)>,
    /// One for the start, and one after each move.
    comments: Vec<String>,
    ending: Option<Ending>,
}

#[derive(Deserialize)]
struct Ending {
    result: String,
    reason: String,
}

/// A game with no variations, as PGN.
pub fn write_line(MainLine { line: Line(game), tags, comments, ending }: MainLine) -> Answer {
    let mut record = PgnGame::new(game, None).with_tag("Event", "Casual game").with_tag("Date", today());
    let mut comments = comments.into_iter();
    record.introduction = comments.next().unwrap_or_default();
    record.comments = comments.collect();
    // The game may have been changed since it was loaded with these.
    write(
        record,
        tags.into_iter().filter(|(name, _)| !["Termination", "PlyCount"].contains(&name.as_str())),
        ending,
    )
}

#[derive(Deserialize)]
pub struct Annotated {
    #[serde(flatten)]
    tree: Tree,
    tags: Vec<(String, String)>,
    ending: Option<Ending>,
}

/// A game with all its lines and marks, as PGN. It gets no tag that it did not have, but for its ending.
pub fn write_tree(Annotated { tree, tags, ending }: Annotated) -> Answer {
    let mut record = PgnGame::new(Game::new(tree.start()?), None);
    record.set_tree(tree.main_line()?);
    write(record, tags.into_iter(), ending)
}

fn write(
    mut record: PgnGame,
    tags: impl Iterator<Item = (String, String)>,
    ending: Option<Ending>,
) -> Answer {
    tags.take(MAX_TAGS).for_each(|(name, value)| record.tags.set(&name, value));
    if record.tags.get("PlyCount").is_some() {
        record.tags.set("PlyCount", record.game.moves().len());
    }
    record.result = ending.as_ref().and_then(|ending| GameResult::parse(&ending.result));
    if let Some(Ending { reason, .. }) = ending.filter(|ending| !ending.reason.is_empty()) {
        record.tags.set("Termination", reason);
    }
    Ok(json!({ "text": record.to_string() }))
}
