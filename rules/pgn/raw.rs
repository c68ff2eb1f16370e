//! A game split into tokens.

use std::ops::Range;

use super::{MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, Tags};
use crate::GameResult;
use crate::support::excerpt;

/// A line number, and an error or warning about that line.
pub(super) type Diagnostic = (usize, String);

/// A game whose moves have not been checked. Reading one costs far less than replaying it.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct RawGame {
    pub(super) tags: Tags,
    pub(super) line: usize,
    /// The result that ends the movetext.
    pub(super) marker: Option<GameResult>,
    pub(super) null_move_line: Option<usize>,
    pub(super) error: Option<Diagnostic>,
    /// Whether the tokens hold more than moves and comments.
    pub(super) has_tree: bool,
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    plies: usize,
    /// Which of the tokens is the main line's last move.
    last_move: usize,
    tag_bytes: usize,
    /// If the reader keeps the source: the text between the last game and this one's tags, and its own.
    pub(super) source: [String; 2],
}

#[derive(Clone, Debug)]
pub(super) enum Token {
    Move {
        text: Range<usize>,
        line: usize,
    },
    Comment(Range<usize>),
    NullMove {
        line: usize,
    },
    /// A move number in a variation.
    Number {
        number: u32,
        is_blacks: bool,
    },
    Nag(u8),
    Open,
    Close,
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

    /// The text above its tags, and its own. Each is empty, or ends with an empty line.
    pub fn take_source(&mut self) -> [String; 2] {
        std::mem::take(&mut self.source)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.plies == 0 && self.tags.iter().len() == 0 && self.error.is_none()
    }

    pub(super) fn fail(&mut self, line: usize, cause: impl Into<String>) {
        self.error.get_or_insert_with(|| (line, cause.into()));
    }

    pub(super) fn add_tag(&mut self, name: &str, value: String, line: usize) {
        if self.tags.iter().len() == 0 {
            // A comment above the tags belongs to the file, not to the game.
            self.tokens.clear();
        }
        if self.tags.iter().len() == MAX_TAGS {
            self.fail(line, format!("it has more than {MAX_TAGS} tags"));
        } else if self.has_room(name.len() + value.len(), line) {
            self.tag_bytes += name.len() + value.len();
            self.tags.insert(name, value);
        }
    }

    pub(super) fn add_move(&mut self, word: &str, line: usize, in_main_line: bool) {
        if in_main_line && self.null_move_line.is_none() {
            (self.plies, self.last_move) = (self.plies + 1, self.tokens.len());
            if self.plies > MAX_PLIES && self.error.is_none() {
                self.fail(line, format!("it is longer than {MAX_PLIES} plies"));
            }
        }
        if let Some(text) = self.keep(word, line) {
            self.tokens.push(Token::Move { text, line });
        }
    }

    /// Adds what only a reader of the whole tree keeps.
    pub(super) fn add_to_tree(&mut self, token: Token, line: usize) {
        self.has_tree = true;
        if self.keep("", line).is_some() {
            self.tokens.push(token);
        }
    }

    /// For a game with nothing after its moves: a last `0-0` may not be castling, but the result of a game that
    /// both sides lost by forfeit.
    pub(super) fn drop_double_forfeit(&mut self) {
        let is_forfeit = |text: &str| text.trim().split_once(['-', '–', ':']) == Some(("0", "0"));
        let cannot_be_castling = self.plies == 1 && self.tags.known("FEN").is_none();
        if let Some(Token::Move { text, .. }) = self.tokens.get(self.last_move)
            && self.plies > 0
            && is_forfeit(&self.text[text.clone()])
            && (cannot_be_castling || self.tags.get("Result").is_some_and(is_forfeit))
        {
            self.tokens.remove(self.last_move);
            self.plies -= 1;
        }
    }

    /// For the same: a last `+/-` or `-/+` that the `Result` tag repeats is a forfeit, and no judgement of the position.
    pub(super) fn drop_forfeit_sign(&mut self) {
        if matches!(
            (self.tags.get("Result"), self.tokens.last()),
            (Some("+/-"), Some(Token::Nag(16))) | (Some("-/+"), Some(Token::Nag(17)))
        ) {
            self.tokens.pop();
        }
    }

    /// An electronic board is told the result by putting the kings in the centre, and records that as moves. This
    /// makes a comment of the last move if it may be one of those, and returns its line.
    pub(super) fn drop_result_signal(&mut self) -> Option<usize> {
        self.result()?;
        let mut depth = 0;
        let last = self.tokens.iter_mut().rfind(|token| {
            depth += i32::from(matches!(token, Token::Close)) - i32::from(matches!(token, Token::Open));
            depth == 0 && matches!(token, Token::Move { .. })
        })?;
        let Token::Move { text, line } = last.clone() else { return None };
        let square = self.text[text.clone()].strip_prefix(['K', '♔', '♚'])?;
        if self.plies < 2 || !["d4", "d5", "e4", "e5"].iter().any(|center| square.ends_with(center)) {
            return None;
        }
        *last = Token::Comment(text);
        self.plies -= 1;
        Some(line)
    }

    /// Adds the part of a comment that is on one line.
    pub(super) fn add_comment(&mut self, comment: &str, line: usize) {
        let comment = comment.trim();
        if !comment.is_empty()
            && let Some(text) = self.keep(comment, line)
        {
            self.tokens.push(Token::Comment(text));
        }
    }

    fn keep(&mut self, text: &str, line: usize) -> Option<Range<usize>> {
        let is_past_the_end = self.null_move_line.is_some() && !self.has_tree;
        if self.error.is_some() || is_past_the_end || !self.has_room(text.len(), line) {
            return None;
        }
        self.text.push_str(text);
        Some(self.text.len() - text.len()..self.text.len())
    }

    fn has_room(&mut self, bytes: usize, line: usize) -> bool {
        let held = self.tag_bytes + self.text.len() + self.tokens.len() * size_of::<Token>();
        if held + bytes > MAX_GAME_BYTES {
            self.fail(line, format!("it is larger than {} MB", MAX_GAME_BYTES >> 20));
        }
        held + bytes <= MAX_GAME_BYTES
    }

    /// Whether the game is Chess960, or an error if it is of another variant.
    pub(super) fn is_chess960(&self) -> Result<bool, Diagnostic> {
        let variant = self.tags.get("Variant").unwrap_or("");
        self.tags
            .is_chess960()
            .ok_or_else(|| (self.line, format!("its variant is {}, not chess", excerpt(variant))))
    }
}
