//! Games in PGN: a forgiving reader that streams, and a writer whose output any reader takes.
//!
//! ```
//! use lucena::pgn::PgnReader;
//!
//! let text = "[White \"Morphy\"] 1.e4 {best by test} e5 (1...c5) 2.♘f3 1-0";
//! let game = PgnReader::from_text("example", text)?.next().unwrap()?;
//! assert_eq!((game.tags.get("White"), game.comment(0)), (Some("Morphy"), "best by test"));
//! assert!(game.to_string().ends_with("1. e4 {best by test} 1... e5 2. Nf3 1-0\n\n"));
//! # Ok::<(), lucena::Error>(())
//! ```
//!
//! A reader that is asked for [variations](PgnReader::with_variations) keeps the whole tree:
//!
//! ```
//! use lucena::pgn::PgnReader;
//!
//! let mut game = PgnReader::from_text("example", "1.e4 e5 (1...c5!?)")?.with_variations().next().unwrap()?;
//! let mut tree = game.tree();
//! tree.moves[1].variations[0].moves[0].comment = "Sicilian".into();
//! game.set_tree(tree);
//! assert!(game.to_string().ends_with("1. e4 e5 (1... c5 $5 {Sicilian}) *\n\n"));
//! # Ok::<(), lucena::Error>(())
//! ```

mod player;
mod raw;
mod reader;
mod replay;
mod splitter;
mod tags;
mod tokens;
mod tree;
mod writer;

pub use player::{PlayerFilter, read_tags_ahead};
pub use raw::RawGame;
pub use reader::PgnReader;
pub use tags::Tags;
pub(crate) use tags::unescape;
pub use tree::{AnnotatedMove, Variation, nag_sign};
pub use writer::{Layout, Notation};

use crate::{Game, GameResult};

/// A game with more plies is skipped. The rules of chess allow 17,697.
#[doc(hidden)]
pub const MAX_PLIES: usize = 20_000;
/// A game with more tags is skipped.
#[doc(hidden)]
pub const MAX_TAGS: usize = 1_000;
/// A game whose variations are nested deeper is skipped, by a reader that keeps them.
#[doc(hidden)]
pub const MAX_NESTING: usize = 200;
/// A game whose tags, moves and comments take more is skipped. Variations count only where they are kept.
#[doc(hidden)]
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// A game's tags, main line and comments, and the [tree](PgnGame::tree) around them. It displays as PGN, with an
/// empty line at the end.
///
/// ```
/// use lucena::{Game, GameResult, pgn::PgnGame};
///
/// let mut pgn = PgnGame::new(Game::default(), Some(GameResult::Draw)).with_tag("White", "Réti");
/// pgn.game.play(pgn.game.position().parse_move("Nf3")?);
/// pgn.set_comment(0, "Flexible.");
/// pgn.add_comment("Agreed drawn.");
/// assert!(pgn.nags(0).is_empty() && pgn.variations(0).is_empty());
/// assert!(pgn.to_string().ends_with("1. Nf3 {Flexible. Agreed drawn.} 1/2-1/2\n\n"));
/// # Ok::<(), lucena::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// When the game is written, `Result`, `SetUp`, `FEN` and `Variant` are made to fit the fields below.
    pub tags: Tags,
    /// The main line.
    pub game: Game,
    /// `None` is `*`.
    pub result: Option<GameResult>,
    /// The comment before the first move.
    pub introduction: String,
    /// The line of its file on which the game starts; 0 if it was not read from one.
    pub line: usize,
    /// By ply, up to the last move that has any.
    annotations: Vec<Annotations>,
}

/// What follows a move of the main line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Annotations {
    nags: Vec<u8>,
    comment: String,
    variations: Vec<Variation>,
}

impl PgnGame {
    /// A game with no tags or comments.
    pub fn new(game: Game, result: Option<GameResult>) -> Self {
        Self { game, result, ..Self::default() }
    }

    /// Adds a tag, or replaces its value.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.set(name, value);
        self
    }

    /// The comment after move `ply`, counted from 0; empty if there is none.
    pub fn comment(&self, ply: usize) -> &str {
        self.annotations.get(ply).map_or("", |annotations| &annotations.comment)
    }

    /// Replaces the comment after move `ply`.
    pub fn set_comment(&mut self, ply: usize, comment: impl Into<String>) {
        let comment = comment.into();
        // Growing the list only to trim it again would make a game without comments cost its length squared.
        if comment.is_empty() && ply >= self.annotations.len() {
            return;
        }
        *self.comment_mut(ply) = comment;
        self.trim_annotations();
    }

    /// Adds to the comment after the last move, or to the introduction if there is no move.
    pub fn add_comment(&mut self, text: &str) {
        match self.game.moves().len() {
            0 => add_words(&mut self.introduction, text),
            plies => add_words(self.comment_mut(plies - 1), text),
        }
        self.trim_annotations();
    }

    fn comment_mut(&mut self, ply: usize) -> &mut String {
        self.annotations.resize_with(self.annotations.len().max(ply + 1), Annotations::default);
        &mut self.annotations[ply].comment
    }

    /// Games that are written alike must compare equal.
    fn trim_annotations(&mut self) {
        while self.annotations.pop_if(|last| *last == Annotations::default()).is_some() {}
    }
}

fn add_words(comment: &mut String, words: &str) {
    if !comment.is_empty() && !words.is_empty() {
        comment.push(' ');
    }
    comment.push_str(words);
}
