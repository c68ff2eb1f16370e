//! Reading labelled positions, from PGN and from the EPD dialects in common use.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use lucena::epd::{Epd, EpdReader};
use lucena::pgn::PgnReader;
use lucena::support::{Error, Result};
use lucena::{Board, Color, GameResult, Position};

use super::sampler::{OPENING_PLIES, is_quiet};

/// What is known of a position, from White's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// From 0 for a loss to 1 for a win.
    pub result: Option<f32>,
    pub score: Option<f32>,
}

pub struct LabelledPosition {
    pub board: Board,
    pub label: Label,
    /// The same for all positions of one game.
    pub game: u64,
}

/// Calls `take` with each position of a file.
pub fn read(path: &Path, take: &mut impl FnMut(LabelledPosition)) -> Result<()> {
    let mut count = 0_u64;
    let mut take = |labelled| {
        count += 1;
        take(labelled);
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_pgn = name.split('.').skip(1).any(|extension| extension == "pgn");
    if is_pgn { read_pgn(path, &mut take) } else { read_epd(path, &mut take) }?;
    let wanted = "games with results in a .pgn file, or lines such as `FEN c9 \"1-0\";`, `FEN [0.5]` or `FEN | 31 | 1.0`";
    if count == 0 {
        return Err(Error::input(format!("{}: no labelled position; expected {wanted}", path.display())));
    }
    Ok(())
}

fn game_key(name: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}

fn read_pgn(path: &Path, take: &mut impl FnMut(LabelledPosition)) -> Result<()> {
    for record in PgnReader::open(path)? {
        let record = record?;
        let Some(result) = record.result else { continue };
        let label = Label { result: Some(result.points_for(Color::White) as f32), score: None };
        let (positions, moves) = (record.game.positions(), record.game.moves());
        let game = game_key(record.game.position().key());
        for (position, &mv) in positions.iter().zip(moves).skip(OPENING_PLIES) {
            if is_quiet(position, mv) {
                take(LabelledPosition { board: position.board().clone(), label, game });
            }
        }
    }
    Ok(())
}

fn read_epd(path: &Path, take: &mut impl FnMut(LabelledPosition)) -> Result<()> {
    let mut reader = EpdReader::open(path)?;
    let mut last: Option<(Position, Label, u64)> = None;
    while let Some(epd) = reader.next().transpose()? {
        match parse_label(&epd) {
            Err(cause) => reader.reject(epd.line, cause),
            Ok(label) => {
                let continued = last.take().filter(|(before, known, _)| {
                    known.result == label.result && may_follow(before, &epd.position)
                });
                let game = match (epd.operation("c7"), continued) {
                    (Some(name), _) => game_key(name),
                    (None, Some((.., game))) => game,
                    (None, None) => game_key(epd.position.key()),
                };
                take(LabelledPosition { board: epd.position.board().clone(), label, game });
                last = Some((epd.position, label, game));
            }
        }
    }
    Ok(())
}

/// Where a file does not name its games, a position continues the game of the line before if neither side has
/// gained a piece and the move number has not fallen.
fn may_follow(before: &Position, after: &Position) -> bool {
    let piece_count = |position: &Position, side| position.board().colors(side).len();
    Color::ALL.into_iter().all(|side| piece_count(after, side) <= piece_count(before, side))
        && after.fullmove_number() >= before.fullmove_number()
}

pub fn parse_label(epd: &Epd) -> Result<Label, String> {
    let rest = epd.rest.trim().trim_end_matches(';');
    let for_white = if epd.position.side_to_move() == Color::White { 1.0 } else { -1.0 };
    let (result, score) = if let Some(columns) = rest.strip_prefix('|') {
        let (score, result) = columns.split_once('|').ok_or("expected `FEN | score | result`")?;
        (Some(result), Some(parse_score(score)?))
    } else if let Some((result, score)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        (Some(result), Some(score.trim()).filter(|score| !score.is_empty()).map(parse_score).transpose()?)
    } else if GameResult::parse(rest.trim_matches('"')).is_some() {
        (Some(rest), None)
    } else {
        let for_mover = epd.operation("ce").map(|score| parse_score(score).map(|score| score * for_white));
        (epd.operation("c9"), epd.operation("c8").map(parse_score).or(for_mover).transpose()?)
    };
    match (result.map(parse_result).transpose()?, score) {
        (None, None) => Err("it has no result and no score".into()),
        (result, score) => Ok(Label { result, score }),
    }
}

fn parse_score(text: &str) -> Result<f32, String> {
    let score = text.trim().parse::<i32>().map(|score| score as f32);
    score.map_err(|_| format!("the score `{:.20}` is not a whole number of centipawns", text.trim()))
}

fn parse_result(text: &str) -> Result<f32, String> {
    let text = text.trim().trim_matches('"');
    let points = GameResult::parse(text).map(|result| result.points_for(Color::White) as f32);
    let number = || text.replace(',', ".").parse().ok().filter(|points| (0.0..=1.0).contains(points));
    points
        .or_else(number)
        .ok_or_else(|| format!("the result `{text:.20}` is not 1-0, 0-1, 1/2-1/2 or a number from 0 to 1"))
}
