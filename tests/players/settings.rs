//! Options, restarts and pondering, and what a UCI engine may say beside its move.

use crate::common::{ENGINE, stderr_of};
use crate::*;

/// What the driver says on stderr as the engine makes one move.
fn stderr(folder: &Folder, engine: &str, code: i32) -> String {
    stderr_of(&mut folder.script(&format!("engine {engine}\nmove Nf3")), code)
}

#[test]
fn restart_gives_each_game_a_process_of_its_own() {
    for (settings, starts) in [("restart=on plies=3", 2), ("restart=auto plies=3", 1)] {
        let folder = Folder::new();
        let games = folder.pair(&format!("{} {settings}", mock("uci", "normal")), &partner(), &[]);
        assert_eq!((endings(&games), folder.starts()), (vec![DRAWN.to_owned(); 2], starts));
        assert_contains(&folder.read("log"), "go depth 3\n");
    }
}

#[test]
fn an_engine_ponders_on_its_opponents_time_and_is_told_of_a_hit_or_a_miss() {
    for (mode, sent) in [
        ("ponder", "moves g1f3 g8f6\ngo ponder depth 3\nponderhit\nposition"),
        (
            "ponder-miss",
            "moves g1f3 a7a6\ngo ponder depth 3\nstop\nposition startpos moves g1f3 g8f6\ngo depth 3\n",
        ),
    ] {
        let folder = Folder::new();
        let games = folder.pair(&(mock("uci", mode) + " ponder=on depth=3"), &partner(), &[]);
        assert_eq!((endings(&games), folder.starts()), (vec![DRAWN.to_owned(); 2], 1));
        let log = folder.read("log");
        assert_contains(&log, "setoption name Ponder value true\n");
        assert_contains(&log, sent);
        let count = |line: &str| log.lines().filter(|it| it.starts_with(line)).count();
        assert_eq!(count("go ponder"), count("ponderhit") + count("stop"), "each is ended: {log}");
    }
}

#[test]
fn two_lucenas_ponder_through_a_game() {
    let games =
        Folder::new().pair("lucena ponder=on depth=3", "lucena ponder depth=2", &["--max-moves", "15"]);
    assert!(games.iter().all(|game| ending(game).ends_with("move limit") || game.game.outcome().is_some()));
}

#[test]
fn a_value_that_an_option_does_not_take_is_warned_of_with_its_type_and_range() {
    for (setting, warning) in [
        (
            "'option.Skill Level=25'",
            "`25` for `Skill Level`, which is a spin option, a whole number from 0 to 20",
        ),
        ("'option.Use NNUE=maybe'", "a check option, true or false"),
        ("option.Style=Wild", "a combo option, one of Solid, Very Risky"),
    ] {
        assert_contains(&stderr(&Folder::new(), &format!("{} {setting}", mock("uci", "tabs")), 0), warning);
    }
    let valid =
        mock("uci", "tabs") + " 'option.skill level=20' 'option.Use NNUE=False' 'option.Style=very risky'";
    assert_eq!(stderr(&Folder::new(), &valid, 0), "");
}

#[test]
fn an_engines_error_about_a_file_ends_the_run_before_any_game() {
    let engine = format!("'cmd={ENGINE}' arg=uci depth=1");
    assert_contains(
        &stderr(&Folder::new(), &format!("{engine} option.WeightsFile=missing.toml"), 2),
        "missing.toml",
    );
    assert_contains(&stderr(&Folder::new(), &format!("{engine} 'option.Skill Level=25'"), 0), "from 1 to 20");
}

#[test]
fn a_faulty_file_of_ideas_ends_the_run_with_its_line_by_either_protocol() {
    let folder = Folder::new();
    folder.write("mine.toml", "[ideas.mine]\nwhen = \"own.pwans\"\ntext = \"Mine.\"\n");
    for protocol in ["prompt", "uci"] {
        let message = stderr(&folder, &format!("lucena depth=1 ideas=mine.toml proto={protocol}"), 2);
        ["mine.toml", "line 2", "pwans"].iter().for_each(|part| assert_contains(&message, part));
    }
}

#[test]
fn elo_and_syzygy_become_the_customary_options_or_are_refused() {
    let folder = Folder::new();
    let engine = mock("uci", "tabs") + " elo=1700 syzygy=tables";
    assert_contains(&stderr(&folder, &engine, 2), "there is no folder tables");
    fs::create_dir(folder.path("tables")).unwrap();
    assert_contains(&stderr(&folder, &engine, 0), "tables: there are no Syzygy files");
    let sent = ["UCI_LimitStrength value true", "UCI_Elo value 1700", "SyzygyPath value tables"];
    assert_contains(&folder.read("log"), &sent.map(|it| format!("setoption name {it}\n")).concat());
    assert_contains(&stderr(&folder, &(mock("uci", "tabs") + " elo=800"), 2), "from 1350 to 2850");
    assert_contains(&stderr(&folder, &(mock("uci", "normal") + " elo=1700"), 2), "it has no UCI_Elo");
}

#[test]
fn lucenas_warnings_reach_the_user_once_by_either_protocol() {
    let folder = Folder::new();
    fs::create_dir(folder.path("empty")).unwrap();
    fs::create_dir(folder.path("damaged")).unwrap();
    folder.write("damaged/KQvKR.rtbw", "");
    folder.write("ending.epd", "8/8/2rk4/8/8/8/8/Q3K3 w - -");
    // They come as it starts, as it is given its options, and in a search.
    for (settings, warning) in [
        ("syzygy=empty", "empty: there are no Syzygy files"),
        ("syzygy=empty proto=uci", "empty: there are no Syzygy files"),
        ("option.SyzygyPath=empty", "empty: there are no Syzygy files"),
        ("syzygy=damaged", "KQvKR.rtbw: the file is damaged"),
        ("syzygy=damaged proto=uci", "KQvKR.rtbw: the file is damaged"),
    ] {
        let lucena = format!("lucena depth=1 restart=on {settings}");
        let mut command = folder.driver(&["match", "--engine", &lucena, "--engine", &lucena]);
        command.args(["--games", "2", "--max-moves", "2", "--openings", "ending.epd"]);
        let message = stderr_of(&mut command, 0);
        assert_eq!(message.matches(warning).count(), 1, "{settings}: {message}");
    }
}

#[test]
fn lucena_plays_the_same_at_an_elo_by_either_protocol() {
    let played = |settings: &str| {
        let lucena = format!("lucena nodes=2000 book=none {settings}");
        Folder::new()
            .pair(&lucena, "greedy", &["--seed", "1", "--max-moves", "12"])
            .iter()
            .map(moves)
            .collect::<Vec<_>>()
    };
    let weak = played("elo=400");
    assert_eq!(weak, played("elo=400 proto=uci"));
    assert_ne!(weak, played(""));
}

#[test]
fn a_bound_does_not_replace_the_last_exact_score() {
    let engine = mock("uci", "say:info depth 8 score mate 10 lowerbound pv {}");
    assert!(Folder::new().pair(&engine, &partner(), &[])[0].comment(0).starts_with("+0.25/7 "));
}

#[test]
fn whitepov_scores_are_negated_for_black() {
    let games = Folder::new().pair(&(mock("uci", "normal") + " whitepov=on"), &partner(), &[]);
    assert!(games[0].comment(0).starts_with("+0.25/7 ") && games[1].comment(1).starts_with("-0.25/7 "));
}

#[test]
fn each_minor_fault_gives_its_warning_and_loses_no_game() {
    for (mode, settings, warning) in [
        ("say:info depth 8 score cp 0 pv {} a1a8", "", "the illegal move a1a8 at ply 2"),
        ("say:info depth 8 score mate 3 pv {}", "", "a short PV for `mate 3`, 1 of 5 plies"),
        ("say:info depth 8 score mate 1 pv {}", "", "a false mate"),
        ("say:bestmove {} ponder a1a8", "", "the ponder move a1a8"),
        ("slow", "st=0.05", "an overrun of st=0.05"),
    ] {
        let (folder, engine) = (Folder::new(), format!("{} {settings}", mock("uci", mode)));
        let arguments =
            ["match", "--engine", &engine, "--engine", &partner(), "--games", "2", "--pgn", "games.pgn"];
        assert_contains(&stderr_of(folder.driver(&arguments).args(["--openings", "none"]), 0), warning);
        assert_eq!(endings(&folder.games()), [DRAWN; 2]);
    }
}
