//! A FEN, then a move on each line: each is refused, or is legal and reads back from both notations.
#![no_main]

use lucena::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let mut position = lines.next().and_then(|fen| Position::from_fen(fen).ok()).unwrap_or_default();
    for line in lines {
        let Ok(mv) = position.parse_move(line) else { continue };
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
        assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
        position.play(mv);
    }
});
