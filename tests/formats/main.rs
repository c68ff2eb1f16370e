//! The library's readers and writers of PGN and EPD.

#[path = "../common/mod.rs"]
mod common;
mod epd;
#[path = "../common/mutation.rs"]
mod mutation;
mod peers;
mod pgn;
mod properties;

use std::sync::mpsc::channel;

use lucena::pgn::{PgnGame, PgnReader};

/// The games of a text, and the warnings about it.
fn read(text: impl Into<Vec<u8>>) -> (Vec<PgnGame>, Vec<String>) {
    let (sender, warnings) = channel();
    let reader = PgnReader::from_text("f.pgn", text).unwrap();
    let games = reader.on_warning(move |warning| sender.send(warning).unwrap()).map(Result::unwrap).collect();
    (games, warnings.try_iter().collect())
}

fn line(game: &PgnGame) -> String {
    game.game.start().san_line(game.game.moves())
}
