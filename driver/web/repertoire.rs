//! The user's own lines of the page's book: adding, listing, renaming and drilling them.

use std::collections::HashMap;

use lucena::book::{BookLine, BookMove, MAX_WEIGHT, Step, TextBook};
use lucena::support::one_line;
use lucena::{Color, Game, Position, color_name};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::book::Book;
use super::line::{Line, Side, line_json, ply_after};
use super::tree::Tree;
use super::upload::MAX_KEPT_BYTES;

const MAX_LISTED: usize = 200;
/// Of a name that comes from a tag.
const MAX_NAME_CHARS: usize = 100;

/// The moves that a book may play, the heaviest first.
fn playable(book: &TextBook, position: &Position) -> Vec<BookMove> {
    book.moves(position).into_iter().filter(|known| known.weight > 0).collect()
}

/// How often one side follows a line, if the other does.
fn chance(book: &TextBook, line: &BookLine, side: Color) -> f64 {
    let share = |(position, step): (Position, Step)| {
        let moves = book.moves(&position);
        let own = moves.iter().find(|known| known.mv == step.mv).map_or(0, |known| known.weight);
        own as f64 / moves.iter().map(|known| known.weight).sum::<u64>() as f64
    };
    line.walk().filter(|(position, _)| position.side_to_move() == side).map(share).product()
}

/// Makes a new line as heavy as the heaviest move of a file that it competes with, so that it is not drowned.
fn match_weight(file: &TextBook, line: &mut BookLine) {
    let own_steps = line.walk().filter(|(position, _)| line.weight_for(position.side_to_move()) > 0);
    let heaviest_rival = |(position, step): (Position, Step)| {
        let moves = playable(file, &position);
        moves.first().filter(|_| moves.iter().all(|known| known.mv != step.mv)).map(|known| known.weight)
    };
    line.weight = own_steps.filter_map(heaviest_rival).max().unwrap_or(1).min(MAX_WEIGHT.into()) as u32;
}

/// Whose moves a line is meant for.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Owner {
    White,
    Black,
    #[default]
    Both,
}

impl Owner {
    fn side(self) -> Option<Color> {
        Color::try_index(self as usize)
    }
}

fn tidy_name(name: &str) -> Option<String> {
    Some(one_line(name).split_whitespace().collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
}

/// Whether a text reads as this line, but for the spelling of its name.
fn reads_as(text: &str, line: &BookLine) -> bool {
    let read = BookLine::parse(text).ok().flatten();
    read.is_some_and(|read| read.steps == line.steps && read.name.is_some() == line.name.is_some())
}

fn unwritable() -> Refusal {
    Refusal::input(
        "A book cannot hold that line: it needs a move, and # or { } would make its name a comment.",
    )
}

#[derive(Deserialize)]
pub struct NewLine {
    line: Line,
    name: String,
    #[serde(default)]
    side: Owner,
    #[serde(default)]
    book: Book,
}

/// A game as a line of the book, and how often the engine will play it. One that it would never play is refused.
pub fn add_line(NewLine { line: Line(game), name, side, book }: NewLine) -> Answer {
    let steps = game.moves().iter().map(|&mv| Step { mv, shunned: false }).collect();
    let mut line =
        BookLine { name: tidy_name(&name), start: game.start().clone(), steps, weight: 1, side: side.side() };
    match_weight(&book.file_lines().collect(), &mut line);
    let text = line.to_string();
    if !reads_as(&text, &line) {
        return Err(unwritable());
    }
    let mut whole = book.read()?;
    whole.add(book.own_texts().count() + 1, &line);
    if let Some(cause) = whole.overruled(&line) {
        return Err(Refusal::input(format!("Not added: {cause}")));
    }
    let has_move = |side| line.walk().any(|(position, _)| position.side_to_move() == side);
    let remark = |side| {
        let often = match chance(&whole, &line, side) {
            1.0.. => "always".into(),
            share => format!("in {:.0}% of games", (100.0 * share).clamp(1.0, 99.0)),
        };
        format!("As {}, Lucena follows it {often}.", color_name(side))
    };
    let sides = Color::ALL.into_iter().filter(|&side| line.weight_for(side) > 0 && has_move(side));
    let remarks: Vec<_> = sides.map(remark).collect();
    if remarks.is_empty() {
        return Err(Refusal::input("Not added: that side has no move in the line."));
    }
    Ok(json!({ "text": text, "remark": remarks.join(" ") }))
}

#[derive(Deserialize)]
pub struct Games {
    games: Vec<Named>,
    /// Without one, it is the side that has fewer choices: a repertoire has one answer to each of many tries.
    side: Option<Owner>,
    book: Book,
}

#[derive(Deserialize)]
struct Named {
    #[serde(flatten)]
    tree: Tree,
    tags: Vec<(String, String)>,
}

/// Every line of some games, as lines of the book.
pub fn from_games(Games { games, side, book }: Games) -> Answer {
    let (mut lines, mut room) = (Vec::new(), MAX_KEPT_BYTES);
    for Named { tree, tags } in &games {
        let tag =
            |wanted| tags.iter().find(|(name, value)| name == wanted && value != "?").map(|(_, value)| value);
        let name = ["ChapterName", "Opening", "Event"].into_iter().find_map(tag);
        let name = name.and_then(|name| {
            tidy_name(&name.chars().filter(|c| !"#{}".contains(*c)).take(MAX_NAME_CHARS).collect::<String>())
        });
        let start = tree.start()?;
        tree.for_each_line(|steps| {
            let line = BookLine {
                name: name.clone(),
                start: start.clone(),
                steps: steps.into(),
                weight: 1,
                side: None,
            };
            let too_long =
                || Refusal::input(format!("the page takes books of up to {} MB", MAX_KEPT_BYTES >> 20));
            room = room.checked_sub(line.to_string().len()).ok_or_else(too_long)?;
            lines.push(line);
            Ok(())
        })?;
    }
    let side = side.map_or_else(|| likely_owner(&lines), Owner::side);
    let file = book.file_lines().collect();
    let text = |mut line: BookLine| {
        line.side = side;
        match_weight(&file, &mut line);
        line.to_string()
    };
    Ok(
        json!({ "lines": lines.into_iter().map(text).collect::<Value>(), "side": side.map_or("both sides", color_name) }),
    )
}

fn likely_owner(lines: &[BookLine]) -> Option<Color> {
    let (book, mut forks) = (lines.iter().cloned().collect(), HashMap::new());
    for (position, _) in lines.iter().flat_map(BookLine::walk) {
        if playable(&book, &position).len() > 1 {
            forks.insert(position.key(), position.side_to_move());
        }
    }
    let count = |side| forks.values().filter(|&&forking| forking == side).count();
    Color::ALL.into_iter().find(|&side| count(side) < count(!side))
}

#[derive(Deserialize)]
pub struct Listing {
    book: Book,
}

/// The user's lines, the latest first, and the sides that they give a move.
pub fn list(Listing { book }: Listing) -> Answer {
    let lines = book.own_lines();
    let row = |(at, line): &(usize, BookLine)| {
        let mut game = Game::new(line.start.clone());
        line.steps.iter().for_each(|step| game.play(step.mv));
        let moves = BookLine { name: None, weight: 1, side: None, ..line.clone() }.to_string();
        json!({ "at": at, "name": line.name, "moves": moves, "side": line.side.map(Side::from), "line": line_json(&game) })
    };
    let can_be_drilled = |&side: &Color| lines.iter().any(|(_, line)| is_drilled(line, side));
    Ok(json!({
        "lines": lines.iter().rev().take(MAX_LISTED).map(row).collect::<Value>(),
        "total": lines.len(),
        "sides": Color::ALL.into_iter().filter(can_be_drilled).map(Side::from).collect::<Vec<_>>(),
    }))
}

#[derive(Deserialize)]
pub struct Edit {
    book: Book,
    at: usize,
    /// With none, the line is removed.
    name: Option<String>,
}

/// The book with one line renamed or removed. All else stays as it was written.
pub fn edit(Edit { mut book, at, name }: Edit) -> Answer {
    let old = book.own_texts().nth(at).unwrap_or_default().trim().to_owned();
    let line =
        BookLine::parse(&old).ok().flatten().ok_or_else(|| Refusal::input("the book has no such line"))?;
    let renamed = name.map(|name| {
        let new = BookLine { name: tidy_name(&name), ..line.clone() };
        let moves =
            line.name.as_ref().map_or(Some(old.as_str()), |name| old.strip_prefix(name)?.strip_prefix(':'));
        let label = new.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let text = moves.map_or_else(|| new.to_string(), |moves| label + moves.trim());
        if reads_as(&text, &new) { Ok(text) } else { Err(unwritable()) }
    });
    book.replace_line(at, renamed.transpose()?);
    Ok(json!(book))
}

#[derive(Deserialize)]
pub struct Drill {
    line: Line,
    book: Book,
    side: Side,
}

fn is_drilled(line: &BookLine, side: Color) -> bool {
    line.weight_for(side) > 0 && line.steps.len() > side as usize && line.start == Position::startpos()
}

/// Judges the user's last move by their lines, and answers it from them. `answer` is what they should play next.
pub fn drill(Drill { line: Line(mut game), book, side }: Drill) -> Answer {
    let side = Color::from(side);
    let lines = book.own_lines().into_iter().map(|(_, line)| line);
    let book: TextBook = lines.filter(|line| is_drilled(line, side)).collect();
    let mut reply = Value::Null;
    if game.position().side_to_move() != side {
        if let ([.., before, _], Some(&played)) = (game.positions(), game.moves().last())
            && playable(&book, before).iter().all(|known| known.mv != played)
        {
            return Ok(
                json!({ "verdict": "wrong", "remark": format!("{} leaves your lines.", before.san(played)) }),
            );
        }
        // The other side tries all that the lines have an answer to, bad moves too.
        if let Some(&BookMove { mv, .. }) = book.moves(game.position()).choose(&mut rand::rng()) {
            reply = ply_after(&mut game, mv);
            game.play(mv);
        }
    }
    let position = game.position();
    let answer = playable(&book, position).into_iter().next().filter(|_| position.side_to_move() == side);
    let verdict = if answer.is_some() { "right" } else { "solved" };
    Ok(json!({ "verdict": verdict, "reply": reply, "answer": answer.map(|known| position.uci(known.mv)) }))
}
