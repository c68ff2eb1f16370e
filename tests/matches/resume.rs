//! Matches in parts: resumed, appended and sharded.

use serde_json::json;

use crate::{Folder, QUICK, assert_has, wait_until};

#[test]
fn after_kill_9_exactly_the_missing_games_are_played() {
    let folder = Folder::new();
    let words = format!("{QUICK} --openings default --concurrency 3");
    let mut child = folder.spawn(&format!("{words} --games 1000000 --pgn cut"));
    wait_until(|| folder.read("cut").matches("[Event ").count() > 10);
    assert_has(&folder.stderr(&format!("{words} --games 1000000 --pgn cut --resume"), 2), "another run");
    child.kill().unwrap();
    child.wait().unwrap();

    let text = folder.read("cut");
    let numbers = text.lines().filter_map(|line| line.strip_prefix("[MatchGame \"")?.strip_suffix("\"]"));
    let games = numbers.map(|number| number.parse::<u64>().unwrap()).max().unwrap() + 9;
    let resumed = folder.json(&format!("{words} --games {games} --pgn cut --resume"));
    assert_eq!(resumed, folder.json(&format!("{words} --games {games} --pgn whole")));
    assert_eq!(folder.fingerprints(&["cut"]), folder.fingerprints(&["whole"]));
}

#[test]
fn a_truncated_last_game_and_gaps_are_played_again_with_the_recorded_seed() {
    let folder = Folder::new();
    let words = "match --engine greedy --engine random --max-moves 20 --games 8 --openings default";
    let whole = folder.json(&format!("{words} --pgn whole"));
    let text = folder.read("whole");
    let games: Vec<_> = text.split("[Event ").skip(1).map(|rest| format!("[Event {rest}")).collect();
    for torn in [3, 120, games[6].len() - 9] {
        folder.write("cut", [&games[3], &games[1], &games[6][..torn]].concat());
        assert_eq!(folder.json("report cut")["games"], 2);
        assert_eq!(folder.json(&format!("{words} --pgn cut --resume")), whole);
        assert_eq!(folder.fingerprints(&["cut"]), folder.fingerprints(&["whole"]));
    }
}

#[test]
#[cfg(unix)]
fn resuming_with_anything_changed_is_refused_by_name() {
    let folder = Folder::new();
    let wrapper = format!("#!/bin/sh\nexec '{}' uci\n", crate::common::ENGINE);
    let files = [
        ("w.toml", "[middle]\nmobility = 3\n"),
        ("b.txt", "1. e4\n"),
        ("o.pgn", "1. d4 *\n"),
        ("run", &wrapper),
    ];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder.write_program("run", &wrapper);
    let words = "match --engine 'lucena weights=w.toml book=b.txt' --engine cmd=./run --each depth=1 \
                 --games 2 --max-moves 2 --openings o.pgn --seed 1 --pgn g --resume";
    folder.stdout(words);
    let recorded = folder.read("g") + "[Event \"Luc";
    folder.write("g", &recorded);
    for (old, new, message) in [
        ("depth=1", "depth=2", "the settings of lucena had `depth=1` where they now have `depth=2`"),
        ("cmd=./run", "random", "the players were lucena, run, and are now lucena, random"),
        ("--max-moves 2", "--max-moves 3", "`max-moves=2`"),
        ("--seed 1", "--seed 2", "the seed was 1"),
        ("--seed 1", "--shard 1/2", "the shard was 1/1"),
        ("--games 2", "--games 1", "--games now allows fewer"),
        ("--resume", "", "g already exists; add --resume"),
    ] {
        assert_has(&folder.stderr(&words.replace(old, new), 2), message);
    }
    for (name, text) in files {
        folder.write(name, text.replace("d4", "c4") + "\n");
        let message = if name == "o.pgn" { "openings=".into() } else { format!("the file {name} of") };
        assert_has(&folder.stderr(words, 2), &message);
        folder.write(name, text);
    }
    assert_eq!(folder.read("g"), recorded);
    assert_eq!(folder.json(words)["games"], 2);
}

#[test]
fn appending_keeps_what_the_file_holds_and_each_match_counts() {
    let folder = Folder::new();
    let theirs = "[White \"greedy\"][Black \"random\"] 1. e4 1-0";
    folder.write("g", theirs);
    assert_has(&folder.stderr(&format!("{QUICK} --games 2 --pgn g --resume"), 2), "no game of a match");
    for (flag, games) in [("--append", 2), ("--append", 2), ("--resume", 4)] {
        assert_eq!(folder.json(&format!("{QUICK} --games {games} --pgn g {flag}"))["games"], games);
    }
    assert!(folder.read("g").starts_with(theirs));
    assert_eq!(folder.json("report g")["games"], 7);
}

#[test]
fn shards_make_the_whole_and_one_missing_or_duplicated_is_noticed() {
    let folder = Folder::new();
    let words = format!("{QUICK} --engine random --games 5 --openings default");
    let whole = folder.json(&format!("{words} --pgn whole"));
    for shard in 1..=4 {
        folder.stdout(&format!("{words} --shard {shard}/4 --pgn {shard}"));
    }
    assert_eq!(folder.fingerprints(&["1", "2", "3", "4"]), folder.fingerprints(&["whole"]));
    assert_eq!(folder.json("report 4 3 2 1")["players"], whole["players"]);
    assert_eq!(folder.json("report 1 2 3 4")["warnings"], json!([]));
    assert_has(&folder.stderr("report 1 2 4", 0), "shard 3/4 is missing");
    assert_has(&folder.stderr("report 1 2 2 3 4", 0), "shard 2/4 is given twice");
    assert_eq!(folder.json("report 1 2 2 3 4")["games"], 15);
}

#[test]
fn given_only_its_file_resume_prints_the_command_and_starts_nothing() {
    let folder = Folder::with_mock();
    let players = "--engine 'cmd=./uci arg=normal arg=log \"name=a; b\"' --engine random --engine greedy";
    let whole = folder.json(&format!("match {players} --games 2 --max-moves 2 --gauntlet --pgn g"));
    let (text, log) = (folder.read("g"), folder.read("log"));
    let unrecorded: String =
        text.split_inclusive('\n').filter(|line| !line.contains("MatchCommand")).collect();
    let first_game = text[..text.find("\n[Event ").unwrap()].to_owned();
    for (index, kept) in [first_game, unrecorded].into_iter().enumerate() {
        folder.write("g", &kept);
        let command = folder.stdout("match --pgn g --resume");
        assert_eq!((folder.stdout("match --resume g"), folder.read("g")), (command.clone(), kept));
        assert!(index > 0 || folder.read("log") == log);
        assert_eq!(folder.json(command.trim().strip_prefix("lucena-driver ").unwrap()), whole);
    }
    folder.write("g", "1. e4 1-0");
    assert_has(&folder.stderr("match --resume g", 2), "no game of a match");
}
