//! xboard engines that are old, late or terse.

use crate::*;

fn xboard(mode: &str, settings: &str) -> String {
    format!("{} proto=xboard {settings}", mock("xboard", mode))
}

#[test]
fn the_time_control_follows_the_opening_and_a_short_period_is_followed_by_a_whole_one() {
    let folder = Folder::new();
    folder.write("o.pgn", "1. Nf3 Nf6 2. Ng1 Ng8 *");
    folder.pair(&xboard("normal", "tc=10/300"), &partner(), &["--openings", "o.pgn"]);
    // Renumbered so that its first move is the eleventh, for engines that count the periods that way.
    let moves = "usermove g1f3\nusermove g8f6\nusermove f3g1\nusermove f6g8\n";
    assert_contains(&folder.read("log"), &format!("w KQkq - 0 9\n{moves}level 10 5 0\nping"));

    folder.write("o.pgn", "[WhiteClock \"0:01:00\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 *");
    let (white, black) = (xboard("normal", "tc=3/300"), partner());
    folder.driver(&["play", "--continue", "o.pgn", "--white", &white, "--black", &black]).assert().success();
    let log = folder.read("log");
    let (_, first_period) = log.rsplit_once("level 1 5 0\n").expect(&log);
    assert_contains(first_period, "level 3 5 0\n");
}

#[test]
fn a_result_that_comes_late_belongs_to_the_old_game() {
    let folder = Folder::new();
    let games = folder.pair(&xboard("tardy", "depth=1"), &partner(), &[]);
    assert_eq!((endings(&games), folder.starts()), (vec![DRAWN.to_owned(); 2], 1));
}

#[test]
fn the_older_replies_are_understood() {
    for (line, ending, reason) in [
        ("Draw", "1-0 illegal move", "claimed `Draw`"),
        ("checkmate", "1-0 illegal move", "claimed `checkmate`"),
        ("illegal move", "1-0 illegal move", "refused a legal move"),
        ("opponent mates", "1-0 resignation", ""),
        ("White mates", "1-0 resignation", ""),
    ] {
        let folder = Folder::new();
        let script = format!("engine {}\nmove Nf3", xboard(&format!("say:{line}"), "tc=3"));
        folder.script(&script).args(["--pgn", "games.pgn"]).output().unwrap();
        assert_eq!(endings(&folder.games()), [ending], "{line}");
        assert_contains(last_comment(&folder.games()[0]), reason);
    }
}

#[test]
fn refusing_a_command_does_not_lose_the_game() {
    for (mode, sent) in [("no-st", "level 1 0:02 0\ntime 200\n"), ("grumpy", "st 2\n")] {
        let folder = Folder::new();
        assert_eq!(endings(&folder.pair(&xboard(mode, "st=2"), &partner(), &[])), [DRAWN; 2]);
        assert_contains(&folder.read("log"), sent);
    }
}

#[test]
fn pondering_and_restarts_are_passed_on() {
    let folder = Folder::new();
    folder.pair(&xboard("normal", "ponder=on restart=on"), &partner(), &[]);
    assert_contains(&folder.read("log"), "force\nhard\n");
    assert_eq!(folder.starts(), 2);
}
