//! Any text as a line of EPD: it is refused, or every move that its operations list is legal.
#![no_main]

use lucena::epd::Epd;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for epd in [false, true].into_iter().flat_map(|chess960| Epd::parse(text, chess960)) {
        for (opcode, _) in epd.operations().take(20) {
            assert!(epd.moves(opcode).iter().flatten().all(|&mv| epd.position.is_legal(mv)));
        }
    }
});
