//! The library's readers and writers of PGN and EPD, every command's outputs, and the files that earlier releases stored.

#[path = "../common/mod.rs"]
mod common;
mod epd;
#[path = "../common/mutation.rs"]
mod mutation;
mod outputs;
mod peers;
mod pgn;
mod properties;
mod stored;
mod tree;
mod writing_back;

use std::sync::mpsc::channel;

use lucena::pgn::{PgnGame, PgnReader};

/// The games of a text, and the warnings about it.
fn read(text: impl Into<Vec<u8>>) -> (Vec<PgnGame>, Vec<String>) {
    read_all(PgnReader::from_text("f.pgn", text).unwrap())
}

fn read_trees(text: impl Into<Vec<u8>>) -> (Vec<PgnGame>, Vec<String>) {
    read_all(PgnReader::from_text("f.pgn", text).unwrap().with_variations())
}

fn read_all(reader: PgnReader) -> (Vec<PgnGame>, Vec<String>) {
    let (sender, warnings) = channel();
    let games = reader.on_warning(move |warning| sender.send(warning).unwrap()).map(Result::unwrap).collect();
    (games, warnings.try_iter().collect())
}

fn line(game: &PgnGame) -> String {
    game.game.start().san_line(game.game.moves())
}
