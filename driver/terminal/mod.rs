//! What the interactive commands share: the board on the screen, and the line editor.

pub mod board;
pub mod editor;
