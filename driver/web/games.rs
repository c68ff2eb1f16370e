//! Games into and out of the page: PGN, and positions as FEN or EPD.

use std::sync::mpsc::{self, Receiver};

use lucena::epd::{Epd, EpdReader};
use lucena::pgn::{PgnGame, PgnReader, Variation};
use lucena::{Game, GameResult, Position, book};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::ApiResult;
use super::json::{StartPosition, read_tags, start_json};
use super::listing::{Listing, MAX_NAMED};
use super::tree::{MAX_TREE_PLIES, Tree, TreeNode, count_plies, nodes_of};
use super::upload::{self, FILE_NAME, FileStart};

const MAX_GAMES: usize = 2_000;
/// Of all the games of a file, with their variations. Each takes 50 bytes of the reply.
const MAX_FILE_PLIES: usize = 300_000;
const PREVIEW_PLIES: usize = 8;

/// The games or positions of a file, and the warnings about it.
pub fn read(body: &[u8]) -> ApiResult<String> {
    let file = upload::read_start(body)?;
    let (listing, limit) = if starts_with_fen(&file.text) {
        (list_positions(&file)?, format!("the first {MAX_GAMES}"))
    } else {
        (list_games(&file)?, format!("the first {MAX_GAMES}, up to {MAX_FILE_PLIES} plies in all"))
    };
    listing.reply("games", &file, &limit, "there is no FEN or game in it")
}

fn list_games(file: &FileStart) -> ApiResult<Listing> {
    let (mut listing, mut plies_left) = (Listing::of("game"), MAX_FILE_PLIES);
    let (warnings, destination) = ReaderWarnings::new();
    let reader = PgnReader::from_text(FILE_NAME, file.text.as_str())?;
    let mut reader = reader.with_variations().with_source().on_warning(destination);
    for remaining in (1..=count_whole_games(file)?).rev() {
        if listing.count() + listing.skipped.count == MAX_GAMES {
            listing.unread = remaining;
            break;
        }
        let Some(mut raw) = reader.next_raw_or_broken()? else { break };
        let [text_above, _] = raw.take_source();
        let (record, changes) = (reader.replay(raw), warnings.changes.try_iter().collect::<Vec<_>>());
        let Some(mut record) = record else {
            listing.skipped.add(warnings.skips.try_iter());
            continue;
        };
        let plies = count_plies(&record);
        if plies > MAX_TREE_PLIES {
            let cause = format!("the page takes {MAX_TREE_PLIES} plies in a game, with its variations");
            listing.skipped.add([format!("line {}: {cause}", record.line)]);
            continue;
        }
        if plies > plies_left {
            listing.unread = remaining;
            break;
        }
        plies_left -= plies;
        // The page keeps no file, so what stands between the games goes with the nearest.
        record.introduction = format!("{} {}", as_comment(&text_above), record.introduction).trim().into();
        if remaining == 1 && !file.is_truncated && reader.next_raw_or_broken()?.is_none() {
            record.add_comment(&as_comment(&reader.take_closing_text()));
        }
        listing.changed.add(changes);
        listing.push(&GameJson::new(&record))?;
    }
    Ok(listing)
}

fn count_whole_games(file: &FileStart) -> ApiResult<usize> {
    let (mut reader, mut count) = (PgnReader::from_text(FILE_NAME, file.text.as_str())?, 0_usize);
    while reader.next_raw_or_broken()?.is_some() {
        count += 1;
    }
    Ok(count.saturating_sub(file.is_truncated.into()))
}

/// Comments as PGN writes them, without their braces and the signs that start a line.
fn as_comment(source: &str) -> String {
    let lines = source.lines().map(|line| line.trim_start().trim_start_matches([';', '%']));
    let words = lines.flat_map(|line| line.split(['{', '}'])).flat_map(str::split_whitespace);
    words.fold(String::new(), |text, word| text + word + " ").trim_end().into()
}

fn list_positions(file: &FileStart) -> ApiResult<Listing> {
    let mut listing = Listing::of("position");
    let (warnings, destination) = ReaderWarnings::new();
    let mut reader = EpdReader::from_text(FILE_NAME, file.whole_lines())?.on_warning(destination);
    for epd in reader.by_ref().take(MAX_GAMES) {
        listing.push(&GameJson::new(&as_game(epd?)))?;
        listing.changed.add(warnings.changes.try_iter());
    }
    listing.unread = reader.by_ref().count();
    listing.skipped.add(warnings.skips.try_iter());
    listing.skipped.count = reader.skipped();
    Ok(listing)
}

/// A reader's first warnings of each kind since they were last taken, each as a line and a cause.
struct ReaderWarnings {
    skips: Receiver<String>,
    changes: Receiver<String>,
}

impl ReaderWarnings {
    /// Also returns the destination to give to the reader.
    fn new() -> (Self, impl FnMut(String) + Send) {
        let ((skip, skips), (change, changes)) =
            (mpsc::sync_channel(MAX_NAMED), mpsc::sync_channel(MAX_NAMED));
        let destination = move |warning: String| {
            let warning = upload::without_file_name(&warning);
            let (line, rest) = warning.split_once(": ").unwrap_or_default();
            // A full channel holds enough earlier warnings.
            let _ = match rest.strip_prefix("game skipped: ").or(rest.strip_prefix("position skipped: ")) {
                Some(cause) => skip.try_send(format!("{line}: {cause}")),
                None => change.try_send(warning.to_owned()),
            };
        };
        (Self { skips, changes }, destination)
    }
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

#[derive(Deserialize, Serialize)]
struct GameEnding {
    result: String,
    reason: String,
}

#[derive(Serialize)]
struct GameJson<'a> {
    #[serde(flatten)]
    start: Value,
    tags: Vec<(&'a str, &'a str)>,
    nodes: Vec<TreeNode>,
    head: usize,
    ending: Option<GameEnding>,
    /// To tell it from the others in a list.
    preview: String,
}

impl<'a> GameJson<'a> {
    fn new(record: &'a PgnGame) -> Self {
        let reason = record.tags.known("Termination").filter(|reason| !reason.eq_ignore_ascii_case("normal"));
        let reason = reason.unwrap_or_default().to_owned();
        let ending = record.result.map(|result| GameEnding { result: result.to_string(), reason });
        let (game, (nodes, head)) = (&record.game, nodes_of(record));
        let preview = game.start().san_line(&game.moves()[..game.moves().len().min(PREVIEW_PLIES)]);
        Self {
            start: start_json(game.start()),
            tags: record.tags.iter().collect(),
            nodes,
            head,
            ending,
            preview,
        }
    }
}

/// It does not flatten a [`Tree`], for which serde would first copy all the nodes.
#[derive(Deserialize)]
pub struct WriteRequest {
    #[serde(flatten)]
    start: StartPosition,
    nodes: Vec<TreeNode>,
    /// How many moves of the tree's main line are the game. Any after them are analysis.
    plies: usize,
    tags: Vec<(String, String)>,
    ending: Option<GameEnding>,
}

/// A game with its variations and annotations, as PGN. No tag is added, except for how it ended.
pub fn write(WriteRequest { start, nodes, plies, tags, ending }: WriteRequest) -> ApiResult {
    let tree = Tree { start, nodes };
    let (start, mut line) = (tree.start()?, tree.main_line()?);
    let played: Vec<_> = line.moves.iter().take(plies).map_while(|annotated| annotated.mv).collect();
    if played.is_empty() && !line.moves.is_empty() {
        line.introduction = format!("{} {}", line.introduction, as_analysis(&start, &line)?).trim().into();
    }
    line.follow(&played);
    let mut record = PgnGame::new(Game::new(start), None);
    record.set_tree(line);
    record.tags = read_tags(tags);
    if record.tags.get("PlyCount").is_some() {
        record.tags.set("PlyCount", played.len());
    }
    record.result = ending.as_ref().and_then(|ending| GameResult::parse(&ending.result));
    if let Some(GameEnding { reason, .. }) = ending.filter(|ending| !ending.reason.is_empty()) {
        record.tags.set("Termination", reason);
    }
    Ok(json!({ "text": record.to_string() }))
}

/// The lines of a tree as a comment. In PGN, a game with no move can have no variation.
fn as_analysis(start: &Position, tree: &Variation) -> ApiResult<String> {
    let mut lines = Vec::new();
    book::for_each_line(tree, |moves| {
        lines.push(start.san_line(&moves.iter().map(|it| it.mv).collect::<Vec<_>>()));
        Ok(())
    })?;
    Ok(format!("Analysis: {}", lines.join("; ")))
}
