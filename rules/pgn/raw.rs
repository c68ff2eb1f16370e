//! A game split into words, and its replay on a board.

use std::ops::Range;

use super::{MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, PgnGame, Tags};
use crate::support::warnings::excerpt;
use crate::{Game, GameResult, Position};

/// Something to say about a line of the file.
pub(super) type Remark = (usize, String);

/// A game whose moves have not been checked. Reading one costs far less than replaying it.
#[derive(Clone, Debug, Default)]
pub struct RawGame {
    pub(super) tags: Tags,
    pub(super) line: usize,
    /// The result that ends the movetext.
    pub(super) marker: Option<GameResult>,
    pub(super) null_move_line: Option<usize>,
    pub(super) fault: Option<Remark>,
    text: String,
    parts: Vec<Part>,
    plies: usize,
    tag_bytes: usize,
}

#[derive(Clone, Debug)]
enum Part {
    Move { text: Range<usize>, line: usize },
    Comment(Range<usize>),
}

impl RawGame {
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The line on which the game starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The `Result` tag or, where that gives none, the result after the moves.
    pub fn result(&self) -> Option<GameResult> {
        self.tags.get("Result").and_then(GameResult::parse).or(self.marker)
    }

    /// Whether a result follows the moves. A game that was cut off has none there, whatever its tag says.
    pub fn ends_in_result(&self) -> bool {
        self.marker.is_some()
    }

    /// The length of the main line.
    pub fn plies(&self) -> usize {
        self.plies
    }

    pub(super) fn is_empty(&self) -> bool {
        self.plies == 0 && self.tags.iter().len() == 0 && self.fault.is_none()
    }

    pub(super) fn fail(&mut self, line: usize, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| (line, cause.into()));
    }

    pub(super) fn add_tag(&mut self, name: &str, value: String, line: usize) {
        if self.tags.iter().len() == 0 {
            // A comment above the tags belongs to the file, not to the game.
            self.parts.clear();
        }
        if self.tags.iter().len() == MAX_TAGS {
            self.fail(line, format!("it has more than {MAX_TAGS} tags"));
        } else if self.has_room(name.len() + value.len(), line) {
            self.tag_bytes += name.len() + value.len();
            self.tags.insert(name, value);
        }
    }

    pub(super) fn add_move(&mut self, word: &str, line: usize) {
        self.plies += usize::from(self.null_move_line.is_none());
        if self.plies > MAX_PLIES && self.fault.is_none() {
            self.fail(line, format!("it is longer than {MAX_PLIES} plies"));
        }
        if let Some(text) = self.keep(word, line) {
            self.parts.push(Part::Move { text, line });
        }
    }

    /// Adds one line's share of a comment.
    pub(super) fn add_comment(&mut self, comment: &str, line: usize) {
        let comment = comment.trim();
        if !comment.is_empty()
            && let Some(text) = self.keep(comment, line)
        {
            self.parts.push(Part::Comment(text));
        }
    }

    fn keep(&mut self, text: &str, line: usize) -> Option<Range<usize>> {
        if self.fault.is_some() || self.null_move_line.is_some() || !self.has_room(text.len(), line) {
            return None;
        }
        self.text.push_str(text);
        Some(self.text.len() - text.len()..self.text.len())
    }

    fn has_room(&mut self, bytes: usize, line: usize) -> bool {
        let held = self.tag_bytes + self.text.len() + self.parts.len() * size_of::<Part>();
        if held + bytes > MAX_GAME_BYTES {
            self.fail(line, format!("it is larger than {} MB", MAX_GAME_BYTES >> 20));
        }
        held + bytes <= MAX_GAME_BYTES
    }

    /// Whether the game is Chess960, or a refusal if it is of another variant.
    pub(super) fn is_chess960(&self) -> Result<bool, Remark> {
        let variant = self.tags.get("Variant").unwrap_or("");
        match variant.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").as_str() {
            "" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "wild0" => Ok(false),
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc" | "freestyle"
            | "wildfr" => Ok(true),
            _ => Err((self.line, format!("its variant is {}, not chess", excerpt(variant)))),
        }
    }

    pub(super) fn replay(
        self,
        most_plies: usize,
        chess960: bool,
        remarks: &mut Vec<Remark>,
    ) -> Result<PgnGame, Remark> {
        let mut replayed = PgnGame::new(Game::new(self.start(chess960, remarks)?), self.result());
        for part in &self.parts {
            match part {
                Part::Comment(text) => replayed.add_comment(&self.text[text.clone()]),
                Part::Move { .. } if replayed.game.moves().len() == most_plies => break,
                Part::Move { text, line } => {
                    let (word, position) = (&self.text[text.clone()], replayed.game.position());
                    let refusal = |error| {
                        (
                            *line,
                            format!(
                                "cannot play `{}` at move {}: {error}",
                                excerpt(word),
                                position.fullmove_number()
                            ),
                        )
                    };
                    let mv = position.parse_move(word).map_err(refusal)?;
                    replayed.game.play(mv);
                }
            }
        }
        remarks
            .extend(self.null_move_line.map(|line| (line, "a null move; the game is read up to it".into())));
        if let Some((tag, marker)) = replayed.result.zip(self.marker).filter(|(tag, marker)| tag != marker) {
            remarks.push((
                self.line,
                format!("the Result tag says {tag} and the moves end in {marker}; the tag counts"),
            ));
        }
        Ok(PgnGame { tags: self.tags, line: self.line, ..replayed })
    }

    fn start(&self, chess960: bool, remarks: &mut Vec<Remark>) -> Result<Position, Remark> {
        let chess960 = self.is_chess960()? || chess960;
        let Some(fen) = self.tags.known("FEN") else {
            return Ok(Position::from_board(Position::startpos().board().clone(), chess960));
        };
        let (position, warnings) = Position::parse_fen(fen, chess960)
            .map_err(|error| (self.line, format!("its FEN is bad: {error}")))?;
        remarks.extend(warnings.into_iter().map(|warning| (self.line, warning)));
        Ok(position)
    }
}
