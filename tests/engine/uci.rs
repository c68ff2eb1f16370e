//! The UCI protocol: searches, their ends, and what GUIs get wrong.

use std::thread::sleep;
use std::time::Duration;

use lucena::STARTPOS_FEN;
use regex::Regex;

use crate::gui::{Gui, assert_legal, bestmove, last_field};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const MATE_IN_TWO: &str = "7k/8/5K2/8/8/8/8/R7 w - - 0 1";

#[test]
fn uci_as_the_first_answer_starts_on_a_line_of_its_own() {
    let mut gui = Gui::start(&[]);
    let text = gui.send("uci").until("uciok");
    assert!(text.starts_with("Enter Stage Of Game : \nid name Lucena "), "{text}");
    assert_legal(&gui.search("go depth 1"), STARTPOS_FEN);
}

#[test]
fn info_lines_are_full() {
    let text = Gui::uci().search("position startpos moves e2e4\ngo depth 4");
    let ending = r"info depth 4 seldepth \d+ multipv 1 score cp -?\d+ nodes \d+ nps \d+ hashfull \d+ tbhits 0 time \d+ pv (\w+) (\w+).*\nbestmove (\w+) ponder (\w+)$";
    let (_, [first, second, best, ponder]) =
        Regex::new(ending).unwrap().captures(&text).expect(&text).extract();
    assert_eq!((first, second), (best, ponder));
}

#[test]
fn the_end_of_input_ends_any_search() {
    for go in ["go infinite", "go depth 200", "go ponder wtime 9999999", "go depth 200\ngo depth 200"] {
        let (status, text) = Gui::uci().send(go).close();
        assert!(status.success());
        assert_eq!(text.matches("bestmove").count(), go.lines().count(), "{text}");
    }
}

#[test]
fn quit_ends_a_search_while_the_input_is_open() {
    assert!(Gui::uci().send("go infinite\nquit").await_exit().0.success());
}

#[test]
fn a_search_goes_on_while_questions_are_answered() {
    let mut gui = Gui::uci();
    gui.send("go infinite").until("info depth 1 ");
    let text = gui.ask("setoption name Hash value 2\nexplain json\nbook json\ndials json");
    assert_eq!(text.lines().filter(|line| line.starts_with(['{', '['])).count(), 3, "{text}");
    assert!(!(text + &gui.until("info depth")).contains("bestmove"));
    assert_legal(&gui.search("stop"), STARTPOS_FEN);
}

#[test]
fn stop_and_ponderhit_with_no_search_do_nothing() {
    let mut gui = Gui::uci();
    assert_eq!(gui.ask("stop\nponderhit"), "");
    assert!(gui.search("go depth 3").contains("info depth 3 "));
    assert_eq!(gui.ask("stop\nponderhit"), "");
}

#[test]
fn every_go_gets_one_bestmove_however_soon_it_is_ended() {
    let mut gui = Gui::uci();
    for _ in 0..20 {
        for lines in [
            "go\nstop",
            "go infinite\nstop",
            "go ponder\nstop",
            "go ponder nodes 9\nponderhit",
            "go ponder wtime 30\nponderhit",
        ] {
            assert_legal(&gui.search(lines), STARTPOS_FEN);
            assert_eq!(gui.ask("stop"), "", "after {lines}");
        }
    }
}

#[test]
fn infinite_and_ponder_delay_bestmove_even_after_a_mate() {
    for (go, release) in
        [("go infinite", "stop"), ("go ponder depth 2", "ponderhit"), ("go ponder depth 2", "stop")]
    {
        let mut gui = Gui::uci();
        gui.send(&format!("position fen {MATE_IN_ONE}\n{go}")).until("info depth");
        sleep(Duration::from_millis(200));
        assert!(!gui.ask("").contains("bestmove"), "{go}");
        assert_eq!(bestmove(&gui.search(release)), "a1a8");
    }
}

#[test]
fn searches_sent_together_each_run_to_their_limit() {
    let mut gui = Gui::uci();
    gui.send(&format!("go infinite\n{}position fen {MATE_IN_ONE}\ngo depth 2", "go depth 2\n".repeat(40)));
    gui.until("bestmove");
    for _ in 0..40 {
        assert!(gui.until("bestmove").contains("info depth 2 "));
    }
    assert_eq!(bestmove(&gui.until("bestmove")), "a1a8");
}

#[test]
fn extreme_limits_still_give_a_legal_move() {
    let mut gui = Gui::uci();
    let huge = "wtime 99999999999999999999999 winc 1e30 movestogo 99999999999 depth 1";
    for limits in [
        "wtime -50",
        "movetime 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "wtime 0 btime 0 winc 0 movestogo 0",
        "wtime 20.5 movestogo 1",
        huge,
    ] {
        assert_legal(&gui.search(&format!("go {limits}")), STARTPOS_FEN);
    }
}

#[test]
fn only_the_movers_clock_counts() {
    let text =
        Gui::uci().search("position startpos moves e2e4\ngo wtime 9999999999 winc 9999999999 btime 20");
    assert!(bestmove(&text).contains(['7', '8']), "{text}");
}

#[test]
fn a_draw_that_could_be_claimed_still_gets_a_move() {
    let mut gui = Gui::uci();
    for fen in ["7k/8/8/8/8/8/P7/KR6 w - - 120 90", "4k3/8/8/8/8/4B3/8/2B1K3 w - - 0 1"] {
        assert_legal(&gui.search(&format!("position fen {fen}\ngo depth 3")), fen);
    }
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    for rounds in [2, 600] {
        let text = gui.search(&format!("position startpos moves {}\ngo depth 3", shuffle.repeat(rounds)));
        assert!(!text.contains("info string"), "{text}");
        assert_legal(&text, STARTPOS_FEN);
    }
}

#[test]
fn no_legal_move_is_0000() {
    let mut gui = Gui::uci();
    assert!(
        gui.search("position fen R6k/8/6K1/8/8/8/8/8 b\ngo depth 3")
            .ends_with("info depth 0 score mate 0\nbestmove 0000")
    );
    assert!(
        gui.search("position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo depth 3")
            .ends_with("info depth 0 score cp 0\nbestmove 0000")
    );
}

#[test]
fn mates_are_counted_in_moves() {
    let mut gui = Gui::uci();
    for go in ["depth 6", "mate 2"] {
        assert_eq!(last_field(&gui.search(&format!("position fen {MATE_IN_TWO}\ngo {go}")), "mate"), "2");
    }
    assert_eq!(
        last_field(&gui.search(&format!("position fen {MATE_IN_TWO} moves f6g6\ngo depth 6")), "mate"),
        "-1"
    );
}

#[test]
fn searchmoves_narrows_the_choice() {
    let text = Gui::uci().search(&format!("position fen {MATE_IN_ONE}\ngo searchmoves a1a2 a1b1 depth 3"));
    assert!(["a1a2", "a1b1"].contains(&bestmove(&text)), "{text}");
}

#[test]
fn a_capture_en_passant_is_legal_from_four_fields() {
    let text = Gui::uci().search("position fen 4k3/8/8/2pP4/8/8/8/4K3 w - c6\ngo depth 1 searchmoves d5c6");
    assert_eq!(bestmove(&text), "d5c6");
}

#[test]
fn an_error_is_an_info_string_and_the_engine_continues() {
    let mut gui = Gui::uci();
    let too_long = format!("position startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(5001));
    for (line, cause) in [
        ("position fen 8/8/8/8/8/8/8/K7 w - - 0 1", "Black has no king"),
        ("position fen 4k3/8/8/8/8/8/8/4K3 w K - 0 1", "warning: castling right K"),
        ("position", "position startpos"),
        (&too_long, "longer than 20000 plies"),
        ("position startpos moves e2e5 e7e5", "illegal move e2e5"),
        ("frobnicate twice", "unknown command `frobnicate`"),
        ("setoption name Hsah value 1", "did you mean `Hash`"),
        ("setoption name Threads value 0", "from 1 to 256"),
        ("setoption name OwnBook value maybe", "true or false"),
        ("setoption name WeightsFile value no such.toml", "no such.toml: cannot read"),
        ("setoption name BookFile value -", "standard input"),
        ("setoption", "setoption name"),
    ] {
        let text = gui.ask(line);
        assert!(
            text.starts_with("info string ") && text.contains(cause) && text.lines().count() == 1,
            "{text}"
        );
    }
    let text = gui.search("go sideways depth 1 nodes");
    assert!(text.contains("no word `sideways`") && text.contains("`nodes` needs a number"), "{text}");
    assert_legal(&text, STARTPOS_FEN);
}

#[test]
fn words_before_a_command_and_odd_spacing_are_skipped() {
    let text =
        Gui::uci().search(&format!("\r\n joho  position\tfen {MATE_IN_ONE} \r\ndebug on\r\nGo\tDepth  2\r"));
    assert_eq!(bestmove(&text), "a1a8");
}

#[test]
fn a_depth_beyond_the_stack_is_safe() {
    let fen = "8/8/4k3/4p3/4P3/4K3/8/8 w - - 0 1";
    assert_legal(&Gui::uci().search(&format!("position fen {fen}\ngo depth 250 nodes 300000")), fen);
    // With nothing left to find, every iteration is quick, and the deepest is reached.
    let fen = "8/8/4k3/8/8/4K3/4B3/8 w - - 0 1";
    assert_legal(&Gui::uci().search(&format!("position fen {fen}\ngo depth 250 nodes 300000")), fen);
}

#[test]
#[cfg(unix)]
fn ctrl_c_exits_with_130() {
    let mut gui = Gui::uci();
    gui.ask("go infinite");
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", gui.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(gui.await_exit().0.code(), Some(130));
}
