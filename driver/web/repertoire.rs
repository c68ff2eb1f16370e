//! Adding to the page's book: the line on the board, or every line of a PGN file.

use std::collections::{HashMap, HashSet};

use lucena::book::{self, BookLine, LineMove, MAX_WEIGHT, TextBook};
use lucena::support::Error;
use lucena::{Color, Move, Position, color_name};
use serde::Deserialize;
use serde_json::json;

use super::book::PageBook;
use super::error::{ApiError, ApiResult};
use super::json::RequestGame;
use super::listing::MAX_NAMED;
use super::tree::Tree;
use super::upload::MAX_STORED_BYTES;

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

type LineKey = (u64, Vec<Move>);

/// A book to which lines are being added. It takes none twice, whatever its name and weight.
struct GrowingBook {
    book: PageBook,
    /// The user's lines by their start and moves, each with its index among the added ones, if it is not from the file.
    lines: HashMap<LineKey, Vec<(Option<usize>, BookLine)>>,
    added: usize,
    /// Lines that were there already, and have got other comments.
    updated: usize,
}

impl GrowingBook {
    fn new(book: PageBook) -> Self {
        let mut lines = HashMap::<_, Vec<_>>::new();
        let of_file = book.texts().count() - book.added.len();
        for (at, line) in book.lines() {
            lines.entry(Self::key(&line)).or_default().push((at.checked_sub(of_file), line));
        }
        Self { book, lines, added: 0, updated: 0 }
    }

    fn key(line: &BookLine) -> LineKey {
        let (start, moves, _) = line.duplicate_key();
        (start, moves)
    }

    fn add(&mut self, line: &BookLine, comments: &[String]) {
        let same_moves = self.lines.entry(Self::key(line)).or_default();
        let covers =
            |old: &BookLine| Color::ALL.iter().all(|&it| old.weight_for(it) > 0 || line.weight_for(it) == 0);
        let Some((at, old)) = same_moves.iter().find(|(_, old)| covers(old)) else {
            same_moves.push((Some(self.book.added.len()), line.clone()));
            self.book.added.push(line.with_comments(comments));
            self.added += 1;
            return;
        };
        // A line of the user's file stays as they wrote it.
        let Some(text) = at.map(|at| &mut self.book.added[at]) else { return };
        let mut merged = vec![String::new(); old.moves.len()];
        let new = comments.iter().cloned().enumerate().filter(|(_, comment)| !comment.is_empty());
        for (ply, comment) in book::read_comments(text).into_iter().chain(new) {
            if let Some(slot) = merged.get_mut(ply) {
                *slot = comment;
            }
        }
        let commented = old.with_comments(&merged);
        self.updated += usize::from(commented != *text);
        *text = commented;
    }

    fn reply(self, remark: &str) -> ApiResult {
        if self.book.to_text().len() > MAX_STORED_BYTES {
            return Err(too_long().into());
        }
        Ok(json!({ "book": self.book, "added": self.added, "updated": self.updated, "remark": remark }))
    }
}

fn too_long() -> Error {
    Error::input(format!("the page takes books of up to {} MB", MAX_STORED_BYTES >> 20))
}

#[derive(Deserialize)]
pub struct AddRequest {
    line: RequestGame,
    name: String,
    /// On each move.
    comments: Vec<String>,
    side: LineSide,
    book: PageBook,
}

/// The book with a game as one more line, and how often the engine will play it. If it never would, that is an error.
pub fn add_line(AddRequest { line: RequestGame(game), name, comments, side, book }: AddRequest) -> ApiResult {
    let moves = game.moves().iter().map(|&mv| LineMove { mv, marked_bad: false }).collect();
    let line = weighted(&book.file_book(), BookLine::new(&name, game.start().clone(), moves), side.color());
    let text = book::write_line(&line)?;
    let mut growing = GrowingBook::new(book);
    growing.add(&line, &comments);
    if growing.added == 0 {
        let and = if growing.updated > 0 { " It now has your comment." } else { "" };
        return growing.reply(&format!("The book has that line already.{and}"));
    }
    let extended = TextBook::read(growing.book.reader()?)?;
    if let Some(cause) = extended.conflict(&line) {
        return Err(ApiError::bad_request(format!("Not added: {cause}")));
    }
    let remark = |side| {
        let often = match probability(&extended, &line, side) {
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
    growing.reply(&format!("Added to the book: {text}\n{}", remarks.join(" ")))
}

#[derive(Deserialize)]
pub struct ImportRequest {
    games: Vec<Chapter>,
    side: Option<LineSide>,
    book: PageBook,
}

/// A game of a repertoire.
#[derive(Deserialize)]
struct Chapter {
    #[serde(flatten)]
    tree: Tree,
    tags: Vec<(String, String)>,
}

impl Chapter {
    fn tag(&self, wanted: &str) -> Option<&str> {
        self.tags.iter().find(|(name, value)| name == wanted && value != "?").map(|(_, value)| value.as_str())
    }

    /// The side at the bottom of the board, in a study from Lichess.
    fn orientation(&self) -> Option<Color> {
        let tag = self.tag("Orientation")?;
        Color::ALL.into_iter().find(|&side| color_name(side).eq_ignore_ascii_case(tag))
    }

    /// Its lines, for the side of its orientation, and their comments. Of lines that share a move, the first has its comment.
    fn lines(&self, bytes_left: &mut usize) -> ApiResult<Vec<(BookLine, Vec<String>)>> {
        let name = ["ChapterName", "Opening", "Event"].into_iter().find_map(|tag| self.tag(tag));
        let name = name.unwrap_or_default().chars().filter(|c| !"#{}".contains(*c));
        let name: String = name.take(MAX_NAME_CHARS).collect();
        let (start, mut comments, mut lines) = (self.tree.start()?, self.tree.comments()?, Vec::new());
        book::for_each_line(&self.tree.main_line()?, |moves| {
            let line =
                BookLine { side: self.orientation(), ..BookLine::new(&name, start.clone(), moves.into()) };
            *bytes_left = bytes_left.checked_sub(line.to_string().len()).ok_or_else(too_long)?;
            let comment = |(position, it): (Position, LineMove)| comments.remove(&(position.key(), it.mv));
            let comments = line.walk().map(comment).map(Option::unwrap_or_default).collect();
            lines.push((line, comments));
            Ok(())
        })?;
        Ok(lines)
    }
}

/// The book with every line of some games. The `remark` names their sides, and a `warning` the moves that a `?` rules out.
pub fn import(ImportRequest { games, side, book }: ImportRequest) -> ApiResult {
    let (mut lines, mut comments, mut bytes_left) = (Vec::new(), Vec::new(), MAX_STORED_BYTES);
    for chapter in &games {
        for (line, on_moves) in chapter.lines(&mut bytes_left)? {
            lines.push(line);
            comments.push(on_moves);
        }
    }
    let (likely, file, mut growing) = (likely_side(&lines), book.file_book(), GrowingBook::new(book));
    for (line, comments) in lines.iter_mut().zip(&comments) {
        *line = weighted(&file, line.clone(), side.map_or(line.side.or(likely), LineSide::color));
        growing.add(line, comments);
    }
    let extended = TextBook::read(growing.book.reader()?)?;
    let mut seen = HashSet::new();
    let conflicts =
        lines.iter().filter_map(|line| extended.conflict(line)).filter(|it| seen.insert(it.clone()));
    let warning = conflicts.take(MAX_NAMED).collect::<Vec<_>>().join("\n");
    let sides = [Some(Color::White), Some(Color::Black), None].into_iter();
    let sides = sides.filter(|&side| lines.iter().any(|line| line.side == side));
    let sides: Vec<_> = sides.map(|side| side.map_or("both sides", color_name)).collect();
    let mut reply = growing.reply(&sides.join(" and "))?;
    reply["warning"] = warning.into();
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
