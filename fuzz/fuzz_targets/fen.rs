//! Any text is refused, or gives a position that can be written, read back and played on.
#![no_main]

use lucena::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for chess960 in [false, true] {
        let Ok((position, _)) = Position::parse_fen(text, chess960) else { continue };
        let neighbours = position.legal_moves().into_iter().map(|mv| position.after(mv));
        for position in neighbours.chain([position.clone()]) {
            let fen = position.fen();
            let (again, warnings) = Position::parse_fen(&fen, position.is_chess960()).expect(&fen);
            assert_eq!((again.fen(), again.key(), warnings), (fen, position.key(), Vec::new()));
        }
    }
});
