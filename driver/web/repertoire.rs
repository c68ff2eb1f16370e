//! The user's own lines of the page's book: adding, listing, renaming and drilling them.

use std::collections::HashMap;

use lucena::book::{self, BookLine, BookMove, LineMove, MAX_WEIGHT, TextBook};
use lucena::support::Error;
use lucena::{Color, Position, color_name};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{BookRequest, PageBook};
use super::error::{ApiError, ApiResult};
use super::json::{ColorJson, RequestGame, color_json, ply_after, start_json, uci_moves};
use super::tree::Tree;
use super::upload::MAX_STORED_BYTES;

const MAX_LISTED: usize = 200;
/// For a name that comes from a PGN tag.
const MAX_NAME_CHARS: usize = 100;

/// The probability that one side follows a line to its end, if the other does.
fn probability(book: &TextBook, line: &BookLine, side: Color) -> f64 {
    let own_moves = line.walk().filter(|(position, _)| position.side_to_move() == side);
    let weights = own_moves.map(|(position, it)| book.weight_and_total(&position, it.mv));
    weights.map(|(weight, total)| weight as f64 / total as f64).product()
}

/// Gives a new line a side, and the highest weight among the file's moves that it competes with, so that it gets
/// played.
fn weighted(file: &TextBook, line: BookLine, side: Option<Color>) -> BookLine {
    let line = BookLine { side, ..line };
    let own_moves = line.walk().filter(|(position, _)| line.weight_for(position.side_to_move()) > 0);
    let rival_weights = own_moves.filter_map(|(position, new)| {
        let moves = file.playable(&position);
        if moves.iter().any(|entry| entry.mv == new.mv) { None } else { Some(moves.first()?.weight) }
    });
    BookLine { weight: rival_weights.max().unwrap_or(1).min(MAX_WEIGHT.into()) as u32, ..line }
}

/// Whose moves a line is meant for.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LineSide {
    White,
    Black,
    Both,
}

impl LineSide {
    fn color(self) -> Option<Color> {
        Color::try_index(self as usize)
    }
}

#[derive(Deserialize)]
pub struct AddRequest {
    line: RequestGame,
    name: String,
    side: LineSide,
    book: PageBook,
}

/// A game as a line of the book, and how often the engine will play it. If it never would, that is an error.
pub fn add_line(AddRequest { line: RequestGame(game), name, side, book }: AddRequest) -> ApiResult {
    let moves = game.moves().iter().map(|&mv| LineMove { mv, marked_bad: false }).collect();
    let line = weighted(&book.file_book(), BookLine::new(&name, game.start().clone(), moves), side.color());
    let text = book::write_line(&line)?;
    let added = book::add_line(&mut book.reader()?, &line)?;
    if !added.is_new {
        return Err(ApiError::bad_request("The book has that line already."));
    }
    if let Some(cause) = added.book.conflict(&line) {
        return Err(ApiError::bad_request(format!("Not added: {cause}")));
    }
    let remark = |side| {
        let often = match probability(&added.book, &line, side) {
            1.0.. => "always".into(),
            share => format!("in {:.0}% of games", (100.0 * share).clamp(1.0, 99.0)),
        };
        format!("As {}, Lucena follows it {often}.", color_name(side))
    };
    let has_move = |&side: &Color| line.weighted_moves().any(|(position, _)| position.side_to_move() == side);
    let remarks: Vec<_> = Color::ALL.into_iter().filter(has_move).map(remark).collect();
    if remarks.is_empty() {
        return Err(ApiError::bad_request("Not added: that side has no move in the line."));
    }
    Ok(json!({ "text": text, "remark": remarks.join(" ") }))
}

#[derive(Deserialize)]
pub struct ImportRequest {
    games: Vec<TaggedTree>,
    side: Option<LineSide>,
    book: PageBook,
}

#[derive(Deserialize)]
struct TaggedTree {
    #[serde(flatten)]
    tree: Tree,
    tags: Vec<(String, String)>,
}

/// Every line of some games, as lines of the book. A `warning` names a move of theirs that a `?` rules out.
pub fn import(ImportRequest { games, side, book }: ImportRequest) -> ApiResult {
    let (mut lines, mut bytes_left) = (Vec::new(), MAX_STORED_BYTES);
    let too_long = || Error::input(format!("the page takes books of up to {} MB", MAX_STORED_BYTES >> 20));
    for TaggedTree { tree, tags } in &games {
        let tag = |wanted| tags.iter().find(|(name, value)| name == wanted && value != "?");
        let name = ["ChapterName", "Opening", "Event"].into_iter().find_map(tag).map_or("", |(_, name)| name);
        let name: String = name.chars().filter(|c| !"#{}".contains(*c)).take(MAX_NAME_CHARS).collect();
        let start = tree.start()?;
        book::for_each_line(&tree.main_line()?, |moves| {
            let line = BookLine::new(&name, start.clone(), moves.into());
            bytes_left = bytes_left.checked_sub(line.to_string().len()).ok_or_else(too_long)?;
            lines.push(line);
            Ok(())
        })?;
    }
    let (side, file) = (side.map_or_else(|| likely_side(&lines), LineSide::color), book.file_book());
    let lines: Vec<_> = lines.into_iter().map(|line| weighted(&file, line, side)).collect();
    let texts: Value = lines.iter().map(BookLine::to_string).collect();
    let mut reply = json!({ "lines": texts, "side": side.map_or("both sides", color_name) });
    let mut extended = TextBook::read(book.reader()?)?;
    (book.texts().count() + 1..).zip(&lines).for_each(|(number, line)| extended.add(number, line));
    if let Some(cause) = lines.iter().find_map(|line| extended.conflict(line)) {
        reply["warning"] = cause.into();
    }
    Ok(reply)
}

/// The side that branches less often: a repertoire has one reply to each of the opponent's many moves.
fn likely_side(lines: &[BookLine]) -> Option<Color> {
    let (book, mut branching) = (lines.iter().cloned().collect::<TextBook>(), HashMap::new());
    for (position, _) in lines.iter().flat_map(BookLine::walk) {
        if book.playable(&position).len() > 1 {
            branching.insert(position.key(), position.side_to_move());
        }
    }
    let count = |side| branching.values().filter(|&&mover| mover == side).count();
    Color::ALL.into_iter().find(|&side| count(side) < count(!side))
}

/// The user's lines, the latest first, and the sides that can be drilled.
pub fn list(BookRequest { book }: BookRequest) -> ApiResult {
    let lines: Vec<_> = book.lines().collect();
    let row = |(at, line): &(usize, BookLine)| {
        let mut game = start_json(&line.start);
        game["moves"] = uci_moves(&line.game()).into();
        let moves = BookLine::new("", line.start.clone(), line.moves.clone()).to_string();
        json!({ "at": at, "name": line.name, "moves": moves, "side": line.side.map(color_json), "line": game })
    };
    let can_be_drilled = |&side: &Color| lines.iter().any(|(_, line)| is_drilled(line, side));
    Ok(json!({
        "lines": lines.iter().rev().take(MAX_LISTED).map(row).collect::<Value>(),
        "total": lines.len(),
        "sides": Color::ALL.into_iter().filter(can_be_drilled).map(color_json).collect::<Vec<_>>(),
    }))
}

#[derive(Deserialize)]
pub struct EditRequest {
    book: PageBook,
    at: usize,
    /// With none, the line is removed.
    name: Option<String>,
}

/// The book with one line renamed or removed. Everything else stays as it was written.
pub fn edit(EditRequest { mut book, at, name }: EditRequest) -> ApiResult {
    let Some(old) = book.texts().nth(at).filter(|text| matches!(BookLine::parse(text), Ok(Some(_)))) else {
        return Err(ApiError::bad_request("the book has no such line"));
    };
    let renamed = name.map(|name| book::rename_line(old, &name)).transpose()?;
    book.replace_line(at, renamed);
    Ok(json!(book))
}

#[derive(Deserialize)]
pub struct DrillRequest {
    line: RequestGame,
    book: PageBook,
    #[serde(with = "ColorJson")]
    side: Color,
}

fn is_drilled(line: &BookLine, side: Color) -> bool {
    line.weight_for(side) > 0 && line.moves.len() > side as usize && line.start == Position::startpos()
}

/// Checks the user's last move against their lines, and replies from them. `answer` is what they should play next.
pub fn drill(DrillRequest { line: RequestGame(mut game), book, side }: DrillRequest) -> ApiResult {
    let book: TextBook = book.lines().map(|(_, line)| line).filter(|line| is_drilled(line, side)).collect();
    let mut reply = Value::Null;
    if game.position().side_to_move() != side {
        if let ([.., before, _], Some(&played)) = (game.positions(), game.moves().last())
            && book.playable(before).iter().all(|entry| entry.mv != played)
        {
            let remark = format!("{} leaves your lines.", before.san(played));
            return Ok(json!({ "verdict": "wrong", "remark": remark }));
        }
        // The opponent picks among all moves that the lines have, also those marked `?`.
        if let Some(&BookMove { mv, .. }) = book.moves(game.position()).choose(&mut rand::rng()) {
            reply = ply_after(&mut game, mv);
            game.play(mv);
        }
    }
    let position = game.position();
    let answer = match book.playable(position).first() {
        Some(entry) if position.side_to_move() == side => Some(position.uci(entry.mv)),
        _ => None,
    };
    let verdict = if answer.is_some() { "right" } else { "solved" };
    Ok(json!({ "verdict": verdict, "reply": reply, "answer": answer }))
}
