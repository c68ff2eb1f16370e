//! What is sent to UCI and xboard engines, and how their answers are read. Also the built-in players.

use crate::common::stderr_of;
use crate::*;

fn xboard(mode: &str) -> String {
    mock("xboard", mode) + " proto=xboard"
}

#[test]
fn a_uci_engine_gets_its_options_limits_and_clocks_in_one_process() {
    let folder = Folder::new();
    let engine = mock("uci", "normal") + " 'option.use nnue=false' tc=40/600+2 depth=3";
    let games = folder.pair(&engine, &(partner() + " tc=300"), &[]);
    assert_eq!((endings(&games), folder.starts()), (vec![DRAWN.to_owned(); 2], 1));
    let log = folder.read("log");
    assert_contains(&log, "uci\nsetoption name Use NNUE value false\nisready\nucinewgame\nisready\n");
    assert_contains(
        &log,
        "position startpos\ngo depth 3 wtime 600000 btime 300000 winc 2000 binc 0 movestogo 40\n",
    );
    assert_contains(&log, "position startpos moves g1f3 g8f6 f3g1\n");
    assert!(log.ends_with("quit\n") && games[0].comment(0).starts_with("+0.25/7 "));
}

#[test]
fn a_mistyped_option_is_warned_of_and_debug_shows_the_traffic() {
    let script = format!("engine {} option.UseNNUE=false\nmove Nf3", mock("uci", "normal"));
    let stderr = stderr_of(Folder::new().script(&script).arg("--debug"), 0);
    for line in [
        "mock lists no option `UseNNUE`; did you mean `Use NNUE`?",
        "mock < go movetime 1000",
        "mock > bestmove g8f6",
    ] {
        assert_contains(&stderr, line);
    }
}

#[test]
fn an_xboard_engine_gets_its_options_limits_and_clocks_in_one_process() {
    let folder = Folder::new();
    let engine = xboard("normal") + " option.Hash=8 'option.Own Book=false' tc=90+0.5 depth=3";
    let games = folder.pair(&engine, &partner(), &[]);
    assert_eq!((endings(&games), folder.starts()), (vec![DRAWN.to_owned(); 2], 1));
    let log = folder.read("log");
    for part in [
        "memory 8\noption Own Book=0\n",
        "level 0 1:30 0.5\nsd 3\n",
        "time 9000\notim 9000\ngo\n",
        "usermove g8f6\n",
    ] {
        assert_contains(&log, part);
    }
    assert_contains(&log, "result 1/2-1/2 {threefold repetition}\nnew\n");
    assert!(games[0].comment(0).starts_with("+0.25/7 "));
}

#[test]
fn old_and_odd_xboard_engines_play() {
    for (mode, starts, sent) in [
        ("drowsy", 1, "usermove g8f6"),
        ("old", 1, "\ng8f6\n"),
        ("no-reuse", 2, "quit\nstart"),
        ("no-sd", 1, "\ndepth 3\n"),
    ] {
        let folder = Folder::new();
        assert_eq!(endings(&folder.pair(&(xboard(mode) + " depth=3"), &partner(), &[])), [DRAWN; 2]);
        assert_eq!(folder.starts(), starts, "{mode}");
        assert_contains(&folder.read("log"), sent);
    }
}

#[test]
fn an_xboard_engine_may_resign_but_not_claim_falsely_or_refuse_a_legal_move() {
    for (mode, end, reason) in [
        ("resign", "1-0 resignation", ""),
        ("claim", "1-0 illegal move", "which the rules do not give"),
        ("refuse", "1-0 illegal move", "refused a legal move with `Illegal move: g1f3`"),
    ] {
        let folder = Folder::new();
        folder
            .script(&format!("engine {}\nmove Nf3", xboard(mode)))
            .args(["--pgn", "games.pgn"])
            .output()
            .unwrap();
        assert_eq!(endings(&folder.games()), [end]);
        assert_contains(last_comment(&folder.games()[0]), reason);
    }
}

#[test]
fn an_xboard_engine_that_never_finishes_its_features_is_an_error() {
    let message = stderr_of(&mut Folder::new().script(&format!("engine {} timeout=2", xboard("mute"))), 1);
    assert_contains(&message, "mock did not print `feature done=1`");
}

#[test]
fn without_setboard_a_position_is_given_by_edit_or_refused() {
    let folder = Folder::new();
    let script = |fen| format!("engine {}\nside black\nfen {fen}\nresult *", xboard("no-reuse"));
    folder.script(&script("4k3/8/8/8/8/8/8/R3K3 b Q -")).assert().success();
    assert_contains(&folder.read("log"), "a2a3\nedit\n#\nRa1\nKe1\nc\nKe8\n.\n");
    assert_contains(
        &stderr_of(&mut folder.script(&script("4k3/8/8/8/8/8/8/R3K3 b - -")), 2),
        "no `setboard`",
    );
}

#[test]
fn built_in_players_repeat_under_a_seed_and_only_then() {
    let folder = Folder::new();
    let played = |first, more: &[&str]| {
        folder.pair(first, "greedy seed=1", more).iter().map(moves).collect::<Vec<_>>()
    };
    let games = played("random", &["--seed", "7"]);
    assert_eq!(games, played("random", &["--seed", "7"]));
    assert_eq!(games, played("random seed=7", &[]));
    assert_ne!(games, played("random", &["--seed", "8"]));
    assert_ne!(played("random", &[]), played("random", &[]));
}
