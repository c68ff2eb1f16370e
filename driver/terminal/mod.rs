//! What the commands that face a person share: the board on the screen, and the line that they type.

pub mod board;
pub mod editor;
