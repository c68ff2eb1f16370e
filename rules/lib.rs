//! The rules of chess and its notations, shared by the `lucena` engine and `lucena-driver`.
//!
//! ```
//! use lucena::{Game, Position};
//!
//! let mut game = Game::new(Position::startpos());
//! for text in ["f3", "e7e5", "g4", "Qh4#"] {
//!     let mv = game.position().parse_move(text).unwrap();
//!     game.play(mv);
//! }
//! assert_eq!(game.outcome().unwrap().to_string(), "0-1 (checkmate)");
//! ```
//!
//! A castling [`Move`] is the king taking its own rook (`e1h1`); [`Position::uci`] and
//! [`Position::san`] write it as people expect. The board's own types are those of the crate cozy-chess.
//!
//! What these pages show is the library's interface. The hidden items serve the two programs, and may change in
//! any release.

#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

pub mod epd;
pub mod pgn;

#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod endgame;
#[doc(hidden)]
pub mod exchange;
#[doc(hidden)]
pub mod levels;
#[doc(hidden)]
pub mod measures;
#[doc(hidden)]
pub mod perft;
#[doc(hidden)]
pub mod support;
#[doc(hidden)]
pub mod tactics;

mod diagram;
mod fen;
mod game;
mod legality;
mod move_parser;
mod notation;
mod outcome;
mod position;
mod svg;

pub use cozy_chess::{BitBoard, Board, Color, File, Move, Piece, Rank, Square};
pub use diagram::{Diagram, DiagramStyle};
pub use fen::{FenError, STARTPOS_FEN};
pub use game::Game;
pub use legality::MoveError;
pub use notation::{color_name, piece_letter, piece_name};
pub use outcome::{GameResult, Outcome, Termination};
pub use position::Position;
#[doc(inline)]
pub use support::Error;
pub use svg::{board_svg, game_svg, svg_empty_board, svg_pieces, svg_placement};
