//! Writing a found puzzle as CSV, PGN or EPD.

use std::path::Path;

use clap::ValueEnum;
use lucena::pgn::{PgnGame, Tags};
use lucena::{Color, Game, color_name};

use crate::tactics::Puzzle;
use crate::tactics::puzzle_file::{Column, PuzzleRow, csv_header};
use crate::tactics::rating::RatingModel;

/// Lichess gives opening tags only to puzzles that start by this move.
const LAST_MOVE_WITH_OPENING_TAGS: u32 = 20;

/// The hash key of the position to solve, for dropping duplicates, and the puzzle as text.
pub type KeyedPuzzle = (u64, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum PuzzleFormat {
    /// The Lichess columns
    Csv,
    /// A game for each puzzle, as for the chapters of a study
    Pgn,
    /// A test suite
    Epd,
}

impl PuzzleFormat {
    /// By the file's extension, with CSV as the default.
    pub fn of_file(path: &Path) -> Self {
        path.extension().and_then(|name| Self::from_str(name.to_str()?, true).ok()).unwrap_or(Self::Csv)
    }

    pub fn header(self) -> String {
        if self == Self::Csv { csv_header(&[]) } else { String::new() }
    }

    /// `tags` are those of the game that it came from, and `more_themes` follow the puzzle's own.
    pub fn write(
        self,
        puzzle: &Puzzle,
        more_themes: &[String],
        tags: &Tags,
        model: &RatingModel,
    ) -> KeyedPuzzle {
        let mut row = PuzzleRow::of(puzzle);
        model.label(&mut row, puzzle);
        for theme in more_themes {
            row.set(Column::Themes, format!("{} {theme}", row.get(Column::Themes)));
        }
        row.set(Column::GameUrl, game_url(puzzle, tags).unwrap_or_default());
        row.set(Column::OpeningTags, opening_tags(puzzle, tags).unwrap_or_default());
        let text = match self {
            Self::Csv => row.to_csv(),
            Self::Pgn => chapter(puzzle, &row, tags).to_string(),
            Self::Epd => epd(puzzle, &row),
        };
        (puzzle.position().key(), text)
    }
}

/// On Lichess the link opens at the mistake, from the side that made it.
fn game_url(puzzle: &Puzzle, tags: &Tags) -> Option<String> {
    let mut links = ["Link", "Site"].into_iter().filter_map(|tag| tags.known(tag));
    let link = links.find(|link| link.starts_with("https://") || link.starts_with("http://"))?;
    let is_game_id = |id: &str| id.len() == 8 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !link.strip_prefix("https://lichess.org/").is_some_and(is_game_id) {
        return Some(link.to_owned());
    }
    let plies = 2 * u64::from(puzzle.line().start().fullmove_number());
    Some(match puzzle.solver() {
        Color::White => format!("{link}/black#{plies}"),
        Color::Black => format!("{link}#{}", plies.saturating_sub(1)),
    })
}

/// `King's Gambit: Falkbeer, Main Line` is `Kings_Gambit Kings_Gambit_Falkbeer`.
fn opening_tags(puzzle: &Puzzle, tags: &Tags) -> Option<String> {
    if puzzle.position().fullmove_number() > LAST_MOVE_WITH_OPENING_TAGS {
        return None;
    }
    let name = tags.known("Opening")?;
    let tag = |words: &str| {
        let letters = words.replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "");
        letters.split_whitespace().collect::<Vec<_>>().join("_")
    };
    Some(match name.split(',').next()?.split_once(':') {
        Some((family, variation)) => format!("{0} {0}_{1}", tag(family), tag(variation)),
        None => tag(name),
    })
}

/// It starts after the mistake, so that a study opens on the position to solve.
fn chapter(puzzle: &Puzzle, row: &PuzzleRow, tags: &Tags) -> PgnGame {
    let solution = Game::of(puzzle.position(), puzzle.solution());
    let (id, solver) = (row.get(Column::PuzzleId), color_name(puzzle.solver()));
    let mut chapter = PgnGame::new(solution, None)
        .with_tag("Event", format!("Puzzle {id}"))
        .with_tag("Orientation", solver.to_lowercase())
        .with_tag("PuzzleId", id)
        .with_tag("Rating", row.get(Column::Rating))
        .with_tag("Themes", row.get(Column::Themes));
    for name in ["Site", "Date", "Round", "White", "Black"] {
        if let Some(value) = tags.known(name) {
            chapter.tags.set(name, value);
        }
    }
    if !row.get(Column::GameUrl).is_empty() {
        chapter.tags.set("Site", row.get(Column::GameUrl));
    }
    let mistake = puzzle.line().start().san_line(&puzzle.line().moves()[..1]);
    chapter.introduction = format!("{solver} to play, after {mistake}");
    chapter
}

fn epd(puzzle: &Puzzle, row: &PuzzleRow) -> String {
    let (position, line) = (puzzle.position(), puzzle.line());
    let moves = line.positions().iter().zip(line.moves()).skip(1);
    let solution: Vec<_> = moves.map(|(position, &mv)| position.san(mv)).collect();
    let is_right = |&mv: &_| mv == puzzle.solution()[0] || position.after(mv).is_checkmate();
    let best: Vec<_> =
        position.legal_moves().into_iter().filter(is_right).map(|mv| position.san(mv)).collect();
    let mate = if puzzle.ends_in_mate() { format!(" dm {};", puzzle.length()) } else { String::new() };
    format!(
        "{} bm {};{mate} id \"{}\"; pv {}; c0 \"{}\"; c1 \"{}\";\n",
        position.epd(),
        best.join(" "),
        row.get(Column::PuzzleId),
        solution.join(" "),
        row.get(Column::Themes),
        row.get(Column::Rating),
    )
}
