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
//! [`Position::san`] write it as people expect.

pub mod epd;
pub mod pgn;

mod diagram;
mod fen;
mod game;
mod legality;
mod move_parser;
mod notation;
mod outcome;
mod position;
mod svg;

/// The text form of opening books. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod book;
/// The solved endgames that the two programs share. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod endgame;
/// Material and distance as players count them. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod measures;
/// The tactical motifs that the two programs share. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod motifs;
/// Counting lines of play. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod perft;
/// Plumbing that the two programs share. It is no part of the library's stable interface.
#[doc(hidden)]
pub mod support;

pub use cozy_chess::{BitBoard, Board, Color, File, Move, Piece, Rank, Square};
pub use diagram::{Diagram, DiagramStyle};
pub use fen::{FenError, STARTPOS_FEN, read_fen};
pub use game::Game;
pub use legality::MoveError;
pub use notation::{color_name, piece_letter, piece_name};
pub use outcome::{GameResult, Outcome, Termination};
pub use position::Position;
pub use svg::{board_svg, game_svg, svg_pieces};
