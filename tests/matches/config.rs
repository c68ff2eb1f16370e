//! Saving a fastchess run, and resuming it with `-config`.

use serde_json::Value;

use crate::fastchess::{TWO, with_book};
use crate::{Folder, assert_has, wait_until};

const REAL: &str = "-engine cmd=lucena name=a depth=2 -engine cmd=lucena name=b depth=1 -each option.OwnBook=false \
    -openings file=default order=random -resign movecount=1 score=150 -maxmoves 12";

fn saved_games(folder: &Folder, name: &str) -> usize {
    let saved = serde_json::from_str::<Value>(&folder.read(name));
    saved.map_or(0, |saved| saved["games"].as_array().unwrap().len())
}

/// Each game's round, players and moves, in no order.
fn games(folder: &Folder) -> Vec<String> {
    let describe = |game: &lucena::pgn::PgnGame| {
        format!("{:?} {}", ["Round", "White", "Result"].map(|name| crate::tag(game, name)), game.game.key())
    };
    let mut games: Vec<_> = crate::fastchess::games(folder).iter().map(describe).collect();
    games.sort();
    games
}

/// The last table of results.
fn figures(stdout: &str) -> &str {
    stdout[stdout.rfind("Results of").unwrap()..].split("Finished match").next().unwrap()
}

#[test]
fn a_killed_run_goes_on_to_the_games_and_figures_of_one_that_never_stopped() {
    let folder = Folder::new();
    let words = format!("{REAL} -concurrency 2 -pgnout file=g.pgn append=false -epdout file=g.epd");
    for (words, games) in [(format!("{words} -rounds 100000"), 3), ("-config file=config.json".into(), 8)] {
        let mut child = folder.spawn(&words);
        wait_until(|| saved_games(&folder, "config.json") >= games);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let rounds = saved_games(&folder, "config.json") / 2 + 4;
    // A child that was being started holds the files for a moment longer.
    let resume = || folder.driver(&format!("-config file=config.json -rounds {rounds}")).output().unwrap();
    let mut resumed = String::new();
    wait_until(|| {
        let output = resume();
        resumed = String::from_utf8(output.stdout).unwrap();
        !String::from_utf8(output.stderr).unwrap().contains("another run")
    });

    let seed = serde_json::from_str::<Value>(&folder.read("config.json")).unwrap()["seed"].clone();
    let other = Folder::new();
    let whole = other.stdout(&format!("{words} -rounds {rounds} -srand {seed}"));
    assert_eq!(games(&folder).len(), 2 * rounds);
    assert_eq!(games(&folder), games(&other));
    assert_eq!(folder.read("g.epd").lines().count(), 2 * rounds);
    assert_eq!(figures(&resumed), figures(&whole));
}

#[test]
fn an_sprt_ends_at_the_same_game_and_stays_ended() {
    let (folder, other) = (Folder::new(), Folder::new());
    let words = format!(
        "{REAL} -srand 1 -sprt elo0=0 elo1=600 alpha=0.01 beta=0.01 model=logistic -pgnout file=g.pgn"
    );
    let whole = other.stdout(&format!("{words} -rounds 500"));
    assert_has(figures(&whole), "was accepted");
    folder.stdout(&format!("{words} -rounds 1"));
    for games_to_play in [true, false] {
        let resumed = folder.stdout("-config file=config.json -rounds 500");
        assert_eq!(resumed.contains("Started game"), games_to_play);
        assert_eq!(figures(&resumed), figures(&whole));
        assert_eq!(games(&folder), games(&other));
    }
}

#[test]
fn a_game_that_was_cut_off_is_played_again_and_other_games_are_never_cut() {
    let folder = with_book(3);
    folder.stdout(&format!("{TWO} -openings file=book.epd -pgnout file=g.pgn min=true"));
    let (pgn, config) = (folder.read("g.pgn"), folder.read("config.json"));
    let last = pgn.rfind("[Event ").unwrap();
    for length in [last, last + 30, pgn.len() - 4] {
        folder.write("g.pgn", &pgn[..length]);
        assert_has(&folder.stdout("-config file=config.json"), "Started game 4 of 4");
        assert_eq!(games(&folder).len(), 4);
    }
    // A file that the user has made shorter is not taken for one that was cut.
    for edited in
        [pgn.replacen("Fastchess ", "", 1), pgn[..last].to_owned() + &pgn[last..].replace("Fastchess ", "")]
    {
        folder.write("g.pgn", &edited);
        assert_has(&folder.stderr("-config file=config.json", 0), "g.pgn is shorter than");
        assert_eq!(folder.read("g.pgn"), edited);
    }
    folder.write("g.pgn", format!("{pgn}1. a3 *"));
    folder.stdout("-config file=config.json -rounds 3");
    assert_eq!(games(&folder).len(), 7);

    folder.write("g.pgn", "");
    folder.write("config.json", &config[..config.rfind("\"reason").unwrap()]);
    let errors = folder.stderr("-config file=config.json", 0);
    ["config.json: it is cut short", "g.pgn is shorter than", "after 3 of 4"]
        .iter()
        .for_each(|it| assert_has(&errors, it));
}

#[test]
fn a_run_is_not_resumed_with_other_players_or_rules() {
    let folder = with_book(3);
    let words = format!("{TWO} -openings file=book.epd");
    folder.stdout(&words);
    for (more, message) in [
        ("-each depth=2", "the settings had `depth=1 depth=1` where they now have `depth=2 depth=2`"),
        ("-maxmoves 3", "maxmoves=3"),
        ("-srand 1", "srand=1"),
        ("-rounds 1", "it holds game 3, and -rounds now allows only 2"),
    ] {
        assert_has(&folder.stderr(&format!("-config file=config.json {more}"), 2), message);
    }
    assert_has(&folder.stdout(&format!("{words} -config file=config.json -rounds 3")), "Started game 5 of 6");
    folder.write("book.epd", folder.read("book.epd").repeat(2));
    assert_has(&folder.stderr("-config file=config.json", 2), "book.epd=");
    assert_has(
        &folder.stdout("-config file=config.json stats=false outname=new.json"),
        "Started game 1 of 6",
    );
    assert_eq!(saved_games(&folder, "new.json"), 6);
}

#[test]
#[cfg(unix)]
fn a_run_that_is_saved_in_the_first_format_goes_on() {
    let folder = Folder::with_mock();
    folder.write_program("engine.sh", "#!/bin/sh\nexec ./tunable\n");
    folder.write("config.json", include_str!("config-1.json"));
    let text = folder.stdout("-config file=config.json -rounds 2");
    assert!(!text.contains("Started game 2 "), "{text}");
    assert_has(&text, "Games: 4, Wins: 0, Losses: 0, Draws: 4");
}

#[test]
fn saving_a_run_never_loses_another_file() {
    let folder = Folder::with_mock();
    let crashing = "-engine cmd=./uci args=die -engine cmd=./uci -each nodes=1";
    let output = folder.driver(crashing).assert().code(1).get_output().clone();
    assert_has(&String::from_utf8(output.stdout).unwrap(), " -config file=config.json\n");
    assert_has(&folder.stderr(TWO, 0), "is kept as config.old.json");
    folder.stdout(&format!("{TWO} -rounds 1 -autosaveinterval 0"));
    assert_eq!(["config.old.json", "config.json"].map(|name| saved_games(&folder, name)), [1, 2]);

    let mut running = folder.spawn(&format!("{TWO} -rounds 100000 -wait 100"));
    wait_until(|| folder.read("config.json").contains("100000"));
    assert_has(&folder.stderr(TWO, 0), "saved as config-2.json");
    assert_has(&folder.stderr("-config file=config.json", 2), "another run is writing to it");
    running.kill().unwrap();
    running.wait().unwrap();

    folder.write("config.json", "{\"mine\": 1}");
    assert_has(&folder.stderr(TWO, 0), "saved as config-2.json");
    assert_has(&folder.stderr(&format!("{TWO} -config outname=config.json"), 2), "already exists");
    assert_has(&folder.stderr("-config file=config.json", 2), "it is no saved run");
    assert_eq!(folder.read("config.json"), "{\"mine\": 1}");
}
