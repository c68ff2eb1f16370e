//! Any bytes as PGN: whatever game is read from them reads back the same once it is written.
#![no_main]

use lucena::pgn::{PgnGame, PgnReader};

fn games(bytes: &[u8]) -> Vec<PgnGame> {
    let reader = PgnReader::from_text("fuzz", bytes);
    reader.into_iter().flat_map(|reader| reader.with_variations().on_warning(drop)).flatten().collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in games(bytes) {
        let again = games(game.to_string().as_bytes());
        assert_eq!(again.len(), 1);
        assert_eq!((again[0].game.moves(), again[0].result), (game.game.moves(), game.result));
        let branches = |game: &PgnGame| game.tree().moves.iter().map(|it| it.variations.len()).sum::<usize>();
        assert_eq!(branches(&again[0]), branches(&game));
        assert_eq!(again[0].game.position().fen(), game.game.position().fen());
    }
});
