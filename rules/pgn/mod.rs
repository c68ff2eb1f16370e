//! Games in PGN: a forgiving reader that streams, and a writer whose output any reader takes.
//!
//! ```
//! use lucena::pgn::PgnReader;
//!
//! let text = "[White \"Morphy\"] 1.e4 {best by test} e5 (1...c5) 2.♘f3 1-0";
//! let game = PgnReader::from_text("example", text)?.next().unwrap()?;
//! assert_eq!((game.tags.get("White"), game.comment(0)), (Some("Morphy"), "best by test"));
//! assert!(game.to_string().ends_with("1. e4 {best by test} 1... e5 2. Nf3 1-0\n\n"));
//! # Ok::<(), lucena::support::Error>(())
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
//! # Ok::<(), lucena::support::Error>(())
//! ```

mod raw;
mod reader;
mod replay;
mod splitter;
mod tags;
mod tokens;
mod tree;
mod writer;

pub use raw::RawGame;
pub use reader::PgnReader;
pub use tags::Tags;
pub(crate) use tags::unescape;
pub use tree::{AnnotatedMove, Variation, nag_sign};
pub use writer::today;

use crate::{Game, GameResult};

/// A game with more plies is skipped. The rules of chess allow 17,697.
pub const MAX_PLIES: usize = 20_000;
/// A game with more tags is skipped.
pub const MAX_TAGS: usize = 1_000;
/// A game whose variations are nested deeper is skipped, by a reader that keeps them.
pub const MAX_NESTING: usize = 200;
/// A game whose tags, moves and comments take more is skipped. Variations count only where they are kept.
pub const MAX_GAME_BYTES: usize = 16 << 20;

/// A game's tags, main line and comments, and the [tree](PgnGame::tree) around them. It displays as PGN, with an
/// empty line at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnGame {
    /// When the game is written, `Result`, `SetUp`, `FEN` and `Variant` are made to fit the fields below.
    pub tags: Tags,
    pub game: Game,
    /// `None` is `*`.
    pub result: Option<GameResult>,
    /// The comment before the first move.
    pub introduction: String,
    /// The comment after each move. It may be shorter than the game.
    pub comments: Vec<String>,
    /// The line of its file on which the game starts; 0 if it was not read from one.
    pub line: usize,
    /// For each move; like the comments, it may be shorter than the game.
    annotations: Vec<tree::Annotations>,
}

impl PgnGame {
    pub fn new(game: Game, result: Option<GameResult>) -> Self {
        Self { game, result, ..Self::default() }
    }

    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.set(name, value);
        self
    }

    /// The comment after move `ply`, counted from 0; empty if there is none.
    pub fn comment(&self, ply: usize) -> &str {
        self.comments.get(ply).map_or("", String::as_str)
    }

    /// Adds to the comment after the last move, or to the introduction if there is no move.
    pub fn add_comment(&mut self, text: &str) {
        let comment = match self.game.moves().len() {
            0 => &mut self.introduction,
            plies => {
                self.comments.resize(plies, String::new());
                &mut self.comments[plies - 1]
            }
        };
        add_words(comment, text);
    }
}

fn add_words(comment: &mut String, words: &str) {
    if !comment.is_empty() && !words.is_empty() {
        comment.push(' ');
    }
    comment.push_str(words);
}
