//! The user's lines as a repertoire: the positions to learn, a line to drill, and where a game leaves them.
//! The page decides which position is due.

use std::collections::{HashMap, HashSet};

use lucena::book::{self, BookLine, BookMove, LineMove, TextBook};
use lucena::{Color, Game, Move, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{BookRequest, PageBook};
use super::error::{ApiError, ApiResult};
use super::json::{ColorJson, RequestGame, color_json, last_ply, start_json};

/// What the user plays with one colour.
struct Repertoire {
    side: Color,
    /// Each with its index in [`PageBook::texts`].
    lines: Vec<(usize, BookLine)>,
    moves: TextBook,
}

impl Repertoire {
    /// A move marked `?` beside another move shows what to avoid, so its line is left out. Alone, it is the user's choice.
    fn of(book: &PageBook, side: Color) -> Self {
        let mut lines: Vec<_> = book.lines().filter(|(_, line)| line.weight_for(side) > 0).collect();
        let all: TextBook = lines.iter().map(|(_, line)| line.clone()).collect();
        let is_chosen = |(position, LineMove { mv, .. }): (Position, LineMove)| {
            let playable = all.playable(&position);
            playable.is_empty() || playable.iter().any(|entry| entry.mv == mv)
        };
        lines
            .retain(|(_, line)| moves_by(side, line).next().is_some() && moves_by(side, line).all(is_chosen));
        Self { side, moves: lines.iter().map(|(_, line)| line.clone()).collect(), lines }
    }

    /// Names a position with its answers, so that it is learnt anew when they change. Browsers store these names.
    fn card(&self, position: &Position) -> String {
        let mut answers: Vec<_> = self.moves.moves(position).iter().map(|it| position.uci(it.mv)).collect();
        answers.sort();
        format!("{} {}", position.epd(), answers.join(" "))
    }

    /// The cards, and for each line the indices of its cards.
    fn deck(&self) -> Value {
        let (mut cards, mut indices) = (Vec::new(), HashMap::new());
        let mut index_of = |(position, _): (Position, LineMove)| {
            *indices.entry(position.key()).or_insert_with(|| {
                cards.push(self.card(&position));
                cards.len() - 1
            })
        };
        let row = |(at, line): &(usize, BookLine)| json!({ "at": at, "cards": moves_by(self.side, line).map(&mut index_of).collect::<Vec<_>>() });
        let lines: Value = self.lines.iter().map(row).collect();
        json!({ "cards": cards, "lines": lines })
    }

    /// The last position of a game that the lines have, so that a transposition back into them counts.
    fn departure(&self, game: &Game, ends: &HashSet<u64>) -> Value {
        let is_known = |it: &Position| ends.contains(&it.key()) || !self.moves.moves(it).is_empty();
        let Some(ply) = game.positions().iter().rposition(is_known) else { return Value::Null };
        let position = &game.positions()[ply];
        json!({
            "plies": ply,
            "turn": color_json(position.side_to_move()),
            "played": game.moves().get(ply).map(|&mv| position.san_line(&[mv])),
            "expected": self.moves.moves(position).iter().map(|it| position.san(it.mv)).collect::<Vec<_>>(),
        })
    }
}

fn moves_by(side: Color, line: &BookLine) -> impl Iterator<Item = (Position, LineMove)> {
    line.walk().filter(move |(position, _)| position.side_to_move() == side)
}

pub fn decks(BookRequest { book }: BookRequest) -> ApiResult {
    let [white, black] = Color::ALL.map(|side| Repertoire::of(&book, side).deck());
    Ok(json!({ "white": white, "black": black }))
}

/// The comments of all lines, by position and move.
fn comments(book: &PageBook) -> HashMap<(u64, Move), Vec<String>> {
    let mut comments = HashMap::<_, Vec<_>>::new();
    for text in book.texts().filter(|text| text.contains(['{', '#'])) {
        let Ok(Some(line)) = BookLine::parse(text) else { continue };
        let moves: Vec<_> = line.walk().map(|(position, it)| (position.key(), it.mv)).collect();
        for (ply, comment) in book::read_comments(text) {
            let Some(known) = moves.get(ply).map(|&key| comments.entry(key).or_default()) else { continue };
            if !known.contains(&comment) {
                known.push(comment);
            }
        }
    }
    comments
}

#[derive(Deserialize)]
pub struct DrillRequest {
    book: PageBook,
    #[serde(with = "ColorJson")]
    side: Color,
    at: usize,
}

/// A line, move by move. Each of the user's moves has its card, and every move that their lines have in that position.
pub fn drill(DrillRequest { book, side, at }: DrillRequest) -> ApiResult {
    let (repertoire, comments) = (Repertoire::of(&book, side), comments(&book));
    let line = repertoire.lines.iter().find(|(index, _)| *index == at);
    let (_, line) = line.ok_or_else(|| ApiError::bad_request("the book has no such line"))?;
    let all: TextBook = book.lines().map(|(_, line)| line).collect();
    let mut game = Game::new(line.start.clone());
    let step = |(position, LineMove { mv, .. }): (Position, LineMove)| {
        game.play(mv);
        if position.side_to_move() != side {
            return json!({ "move": last_ply(&game), "card": null, "choices": [] });
        }
        let answers = repertoire.moves.moves(&position);
        let choice = |BookMove { mv, marked_bad, .. }| {
            json!({
                "move": position.uci(mv),
                "isRight": answers.iter().any(|answer| answer.mv == mv),
                "isMarked": marked_bad,
                "comment": comments.get(&(position.key(), mv)).map(|all| all.join(" ")).unwrap_or_default(),
            })
        };
        let choices: Value = all.moves(&position).into_iter().map(choice).collect();
        json!({ "move": last_ply(&game), "card": repertoire.card(&position), "choices": choices })
    };
    let steps: Value = line.walk().map(step).collect();
    Ok(json!({ "name": line.name, "start": start_json(&line.start), "steps": steps }))
}

#[derive(Deserialize)]
pub struct DeparturesRequest {
    book: PageBook,
    games: Vec<RequestGame>,
}

/// For each colour's repertoire, where each game leaves it. Null for a game that is never in it.
pub fn departures(DeparturesRequest { book, games }: DeparturesRequest) -> ApiResult {
    let [white, black] = Color::ALL.map(|side| {
        let repertoire = Repertoire::of(&book, side);
        let ends = repertoire.lines.iter().map(|(_, line)| line.game().position().key()).collect();
        games.iter().map(|RequestGame(game)| repertoire.departure(game, &ends)).collect::<Value>()
    });
    Ok(json!({ "white": white, "black": black }))
}
