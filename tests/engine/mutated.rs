//! Whole sessions of mutated input. Each case starts an engine, so there are few unless `PROPTEST_CASES` is set.

use proptest::prelude::*;

use crate::common::{engine, stdout_of};
use crate::mutation::{mutated, seeded};

const UCI: &str = "\
setoption name MultiPV value 3
setoption name middle.king_safety value -9000
setoption name UCI_Chess960 value true
setoption name Skill Level value 7
position fen r3k2r/1P3pp1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 98 40 moves e5d6 e8h8 b7a8q
go wtime 100 btime 100 winc 1 binc 1 movestogo 2 depth 2
explain json
explain json nodes 99
setoption name OwnBook value true
setoption name WeightsFile value classic
position startpos moves e2e4 c7c5
go ponder nodes 40
book json
ponderhit
ucinewgame
go mate 1 searchmoves g1f3 d1h5 movetime 1
reload
position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1
go infinite
";

const DIALOGUE: &str = "\
middle
no
r3k2r/1P3pp1/8/3pP3/8/8/6p1/R3K2R w KQkq d6 98 40
h
c
moves e5
exd6 e.p.
explain
undo
force O-O-O g2h1n
explain bxa8=Q
hint
threat
go
resign
undo
new 7k/8/6K1/8/8/8/8/R7 w - - 0 1
Ra8#
seed 12
new
e2-e4
book
";

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn mutated_uci_gets_only_protocol_and_leaves_the_engine_alive(input in mutated(UCI.into())) {
        let input = [b"uci\n", &input[..], b"\nstop\nposition fen 7K/8/6k1/8/8/8/8/r7 w\ngo nodes 1\n"].concat();
        let text = stdout_of(engine().args(["uci", "--hash", "1"]).write_stdin(input));
        let starts = ["id ", "option ", "uciok", "readyok", "info ", "bestmove ", "{", "["];
        prop_assert!(text.lines().all(|line| starts.iter().any(|start| line.starts_with(start))), "{text}");
        prop_assert!(text.lines().last().unwrap().starts_with("bestmove h8g8"), "{text}");
    }

    #[test]
    fn mutated_dialogue_prints_only_ascii_and_exits_cleanly(input in mutated(DIALOGUE.into())) {
        let arguments = ["--nodes", "60", "--hash", "1", "--max-moves", "8", "--seed", "1", "--stay", "--pgn", "-"];
        // An invalid first line keeps the mutations away from the bytes that decide the encoding.
        let text = stdout_of(engine().args(arguments).write_stdin([b"what\n", &input[..]].concat()));
        prop_assert!(text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "{text}");
    }
}
