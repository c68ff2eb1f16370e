//! Games into and out of the page: PGN, and positions as FEN or EPD.

use std::sync::mpsc;

use lucena::pgn::{MAX_TAGS, PgnGame, PgnReader, today};
use lucena::{Game, GameResult, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::Refusal;
use super::line::{Line, uci_moves};
use super::routes::Answer;
use super::upload::{self, NAME, Start};

const MAX_GAMES: usize = 200;

/// The games of a file, and the first thing that was wrong with it.
pub fn read(body: &[u8]) -> Answer {
    let start = upload::start_of(body)?;
    let (mut games, mut warning) = match start.text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(first) if looks_like_fen(first) => read_position(first)?,
        _ => read_pgn(&start)?,
    };
    if games.len() > MAX_GAMES || start.is_cut {
        games.pop();
        warning = Some(format!("Only the first {} games are shown.", games.len()));
    }
    if games.is_empty() {
        return Err(Refusal::input(warning.unwrap_or_else(|| "there is no FEN or game in it".into())));
    }
    Ok(json!({ "games": games.iter().map(record_json).collect::<Value>(), "warning": warning }))
}

fn looks_like_fen(line: &str) -> bool {
    !line.starts_with(['[', '{', ';', '%'])
        && line.split_whitespace().next().is_some_and(|men| men.matches('/').count() > 2)
}

fn read_position(line: &str) -> Result<(Vec<PgnGame>, Option<String>), Refusal> {
    let words: Vec<_> = line.trim_matches(['"', '\'']).split_whitespace().collect();
    // In EPD, operations stand where the counters would.
    let is_epd =
        words.get(4).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic() || c == ';'));
    let fen = if is_epd { &words[..4] } else { &words }.join(" ");
    let (position, warnings) =
        Position::parse_fen(&fen, false).map_err(|error| Refusal::input(format!("bad FEN: {error}")))?;
    Ok((vec![PgnGame::new(Game::new(position), None)], warnings.into_iter().next()))
}

fn read_pgn(start: &Start) -> Result<(Vec<PgnGame>, Option<String>), Refusal> {
    let (sender, first_warning) = mpsc::sync_channel(1);
    let reader = PgnReader::from_text(NAME, start.text.as_str())?
        .on_warning(move |warning| drop(sender.try_send(warning)));
    let games = reader.take(MAX_GAMES + 1).collect::<Result<_, _>>()?;
    let unnamed = |warning: String| warning.trim_start_matches(NAME).trim_start_matches(": ").to_owned();
    Ok((games, first_warning.try_recv().ok().map(unnamed)))
}

fn record_json(record: &PgnGame) -> Value {
    let start = record.game.start();
    let comments: Vec<_> = [&record.introduction].into_iter().chain(&record.comments).collect();
    let reason = record.tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
    json!({
        "start": (*start != Position::startpos()).then(|| start.fen()),
        "chess960": start.is_chess960(),
        "moves": uci_moves(&record.game),
        "tags": record.tags.iter().collect::<Vec<_>>(),
        "comments": comments,
        "ending": record.result.map(|result| json!({ "result": result.to_string(), "reason": reason.unwrap_or_default() })),
    })
}

#[derive(Deserialize)]
pub struct Record {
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

pub fn write(Record { line: Line(game), tags, comments, ending }: Record) -> Answer {
    let result = ending.as_ref().and_then(|ending| GameResult::parse(&ending.result));
    let mut record = PgnGame::new(game, result).with_tag("Event", "Casual game").with_tag("Date", today());
    // The game may have been changed since it was loaded with these.
    let kept = tags.iter().filter(|(name, _)| !["Termination", "PlyCount"].contains(&name.as_str()));
    kept.take(MAX_TAGS).for_each(|(name, value)| record.tags.set(name, value));
    if let Some(Ending { reason, .. }) = ending.filter(|ending| !ending.reason.is_empty()) {
        record.tags.set("Termination", reason);
    }
    let mut comments = comments.into_iter();
    record.introduction = comments.next().unwrap_or_default();
    record.comments = comments.collect();
    Ok(json!({ "text": record.to_string() }))
}
