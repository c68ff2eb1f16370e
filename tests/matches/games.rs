//! Which games a match plays, and how it counts them.

use std::collections::HashSet;

use lucena::pgn::PgnGame;
use serde_json::{Value, json};

use crate::common::stdout_of;
use crate::{Folder, QUICK, assert_has, tag};

const MOCKS: &str = "match --engine cmd=./uci --engine cmd=./uci --openings none";

#[test]
fn each_opening_is_played_with_both_colours_in_an_order_that_the_seed_decides() {
    let folder = Folder::new();
    folder.write(
        "book",
        "[Opening \"Mine\"] 1. a3 a6 *\n1. b3 *\n1. e4 c5 *\n1. Ke2 *\n1. h3 *\n1. f3 e5 2. g4 Qh4#",
    );
    let order = |seed: u32| {
        let words =
            format!("--games 8 --openings book --max-moves 2 --concurrency 3 --pgn {seed} --seed {seed}");
        let warnings = folder.stderr(&format!("match --engine random --engine random {words}"), 0);
        assert_has(&warnings, "book: line 4: game skipped");
        assert_has(&warnings, "book: line 6: opening skipped");
        let games = folder.games(&[&seed.to_string()]);
        for pair in games.chunks(2) {
            assert_eq!([tag(&pair[0], "White"), tag(&pair[1], "White")], ["random", "random#2"]);
            assert_eq!((pair[0].game.moves()[0], pair[0].comment(0)), (pair[1].game.moves()[0], "book"));
        }
        assert_eq!(games.iter().filter(|game| tag(game, "Opening") == "Mine").count(), 2);
        assert_eq!(games.iter().filter(|game| tag(game, "Opening").contains("Sicilian")).count(), 2);
        games.iter().map(|game| game.game.moves()[0]).collect::<Vec<_>>()
    };
    assert_eq!(order(1).into_iter().collect::<HashSet<_>>().len(), 4);
    assert_ne!(order(2), order(3));
}

#[test]
fn a_text_book_gives_each_position_once_and_stops_before_a_bad_move() {
    let folder = Folder::new();
    let book = "# Mine\nTrap: 1. e4 e5 2. Qh5? Nc6 @3\ne2e4 e7e5\n1. d4 d5 2. c4 e6\n";
    folder.write("book.txt", book);
    let words = format!("{QUICK} --games 4 --openings book.txt --plies 3");
    folder.stdout(&format!("{words} --pgn g"));
    let given = |game: &PgnGame| game.tree().moves.iter().filter(|it| it.comment == "book").count();
    let mut plies: Vec<_> = folder.games(&["g"]).iter().map(given).collect();
    plies.sort_unstable();
    assert_eq!(plies, [2, 2, 3, 3]);
    folder.write("book.txt", format!("{book}1. e5"));
    assert_has(&folder.stderr(&words, 2), "book.txt: line 5: ");
}

#[test]
fn an_openings_file_of_one_line_works_and_a_bad_or_empty_one_is_named() {
    let folder = Folder::new();
    let fen = "4k3/8/8/2pP4/8/8/8/4K3 w - c6\n";
    for (text, code, message) in [
        (fen.to_owned(), 0, "games will repeat"),
        (format!("{fen}8/8 w - -"), 2, "book.epd: line 2: "),
        (String::new(), 2, "book.epd: it holds no opening"),
    ] {
        folder.write("book.epd", text);
        assert_has(&folder.stderr(&format!("{QUICK} --games 4 --openings book.epd"), code), message);
    }
}

#[test]
fn concurrency_does_not_change_the_games_and_report_recounts_them() {
    let folder = Folder::new();
    let words = format!("{QUICK} --games 31 --openings default --style");
    let alone = folder.json(&format!("{words} --pgn 1.pgn"));
    assert_eq!(folder.json(&format!("{words} --pgn 4.pgn --concurrency 4")), alone);
    assert_eq!(folder.fingerprints(&["1.pgn"]), folder.fingerprints(&["4.pgn"]));
    assert_eq!(folder.json("report 4.pgn --style"), alone);
    let pairs: u64 = alone["pentanomial"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
    assert_eq!((&alone["games"], pairs), (&json!(31), 15));
}

#[test]
fn games_on_stdout_can_be_piped_to_report_and_keep_hostile_names() {
    let folder = Folder::new();
    let name = r#"=a "b" <c> \ {d}] it's"#;
    let player = format!("random 'name={}'", name.replace('\'', r#"'"'"'"#));
    let mut play = folder.driver("match --engine greedy --games 6 --max-moves 9 --pgn - --json");
    let played = play.args(["--engine", &player]).output().unwrap();
    let reported = stdout_of(folder.driver("report - --json").write_stdin(played.stdout));
    assert_eq!(String::from_utf8_lossy(&played.stderr).lines().last(), reported.lines().next());
    assert_eq!(serde_json::from_str::<Value>(&reported).unwrap()["players"][1]["name"], name);
}

#[test]
fn random_play_meets_every_kind_of_draw_and_the_counts_add_up() {
    let results = Folder::new().json("match --engine random --engine random --games 400 --seed 1");
    let count = |ending| results["terminations"][ending].as_u64().unwrap();
    let draws = ["stalemate", "threefold repetition", "fifty moves", "insufficient material"].map(count);
    let [wins, losses, drawn] =
        ["wins", "losses", "draws"].map(|key| results["players"][0][key].as_u64().unwrap());
    assert_eq!((wins + losses, drawn), (count("checkmate"), draws.iter().sum()));
    assert_eq!(wins + losses + drawn, 400);
}

#[test]
fn a_round_robin_has_every_pairing_and_a_gauntlet_only_the_first_players() {
    let folder = Folder::new();
    for (flag, games) in [("", [12, 12, 12, 12]), ("--gauntlet", [12, 4, 4, 4])] {
        let results = folder.json(&format!("{QUICK} --engine random --engine greedy --games 4 {flag}"));
        let played =
            |player: &Value| ["wins", "draws", "losses"].iter().filter_map(|key| player[key].as_u64()).sum();
        assert_eq!(results["players"].as_array().unwrap().iter().map(played).collect::<Vec<u64>>(), games);
        assert!(results["pentanomial"].is_null() && results["sprt"].is_null());
    }
    let crowd = "--engine random ".repeat(8);
    assert_eq!(folder.json(&format!("{QUICK} {crowd} --games 1 --concurrency 2"))["games"], 45);
}

#[test]
fn chess960_games_start_from_shuffled_positions() {
    let folder = Folder::with_mock();
    folder.stdout(
        "match --engine lucena --engine random --each depth=1 --games 4 --max-moves 9 --chess960 --pgn g",
    );
    let games = folder.games(&["g"]);
    assert!(games.iter().all(|game| tag(game, "Variant") == "Chess960" && game.game.moves().len() > 2));
    assert_eq!(games.iter().map(|game| tag(game, "FEN")).collect::<HashSet<_>>().len(), 2);
    assert_has(
        &folder.stderr("match --engine cmd=./uci --engine cmd=./uci --games 2 --chess960", 2),
        "Chess960",
    );
}

#[test]
fn the_sprt_stops_by_itself_on_whole_pairs() {
    let folder = Folder::new();
    for (players, verdict, sentence) in [
        ("--engine greedy --engine random --sprt 0,50", "H1", "greedy is stronger than random."),
        ("--engine random --engine greedy --sprt -50,0", "H0", "random is weaker than greedy."),
    ] {
        let results = folder.json(&format!("match {players} --seed 1 --concurrency 3 --max-moves 60"));
        assert_eq!((&results["sprt"]["verdict"], &results["verdict"]), (&json!(verdict), &json!(sentence)));
        assert!(results["sprt"]["llr"].as_f64().unwrap().abs() >= 2.94);
        assert_eq!(results["games"].as_u64().unwrap() % 2, 0);
    }
    assert_eq!(folder.json(&format!("{QUICK} --games 2 --sprt 0,5"))["sprt"]["verdict"], "continue");
}

#[test]
fn adjudication_needs_both_players_to_agree() {
    let folder = Folder::with_mock();
    // Each mock says that it leads by 25 centipawns.
    for (rule, ending) in [
        ("--draw movenumber=2,movecount=1,score=25", "adjudication"),
        ("--draw 'movenumber=2 movecount=1 score=24'", "threefold repetition"),
        ("--draw movecount=1,score=25", "threefold repetition"),
        ("--resign movecount=1,score=20", "threefold repetition"),
    ] {
        assert_eq!(
            folder.json(&format!("{MOCKS} --games 2 {rule}"))["terminations"],
            json!({ending: 2}),
            "{rule}"
        );
    }
    folder.write("up.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/R2QK2R b - -");
    let lucenas = "--engine lucena --engine lucena --each 'depth=2 proto=uci'";
    folder.stdout(&format!("match {lucenas} --games 1 --openings up.epd --resign --pgn g"));
    let game = &folder.games(&["g"])[0];
    assert_eq!(
        ["Result", "Termination", "PlyCount"].map(|name| tag(game, name)),
        ["1-0", "adjudication", "6"]
    );
}

#[test]
fn a_match_of_nothing_but_draws_has_no_interval_and_warns_of_its_repeats() {
    let folder = Folder::with_mock();
    let results = folder.json(&format!("{MOCKS} --games 6 --sprt 0,5 --pgn g"));
    assert_eq!(
        (&results["players"][1]["elo"], &results["players"][1]["elo_error"]),
        (&json!(0.0), &Value::Null)
    );
    assert_has(results["warnings"][0].as_str().unwrap(), "4 of the 6 games repeat");
    assert!(folder.games(&["g"])[0].comment(0).starts_with("+0.25/7 "));
}

#[test]
fn bad_usage_is_refused_before_any_game() {
    let folder = Folder::new();
    for (words, message) in [
        ("match --engine random --games 2".to_owned(), "give --engine for each"),
        ("match --engine random --engine human --games 2".to_owned(), "human"),
        (format!("{QUICK} --sprt 5,0"), "the lower first"),
        (format!("{QUICK} --sprt 0,5 --engine random"), "two players"),
        (format!("{QUICK} --games 2 --shard 0/2"), "from 1 to N"),
        (format!("{QUICK} --games 2 --concurrency 1025"), "1..=1024"),
        (format!("{QUICK} --games 2 --draw moves=3"), "cannot read `moves=3`"),
        (format!("{QUICK} --games 2 --pgn g --html g"), "needs a file of its own"),
        (format!("{QUICK} --games 2 --pgn - --html -"), "cannot both be stdout"),
        (format!("{QUICK} --games 2 --html ."), "it is a folder"),
        (format!("{QUICK} --games 2 --anchor gredy=1500"), "did you mean \"greedy\""),
        (format!("{QUICK} --games 2 --alpha 0.1"), "need --sprt"),
        (format!("{QUICK} --sprt 0,5 --alpha 0.5 --beta 0.5"), "together below 1"),
        (format!("{QUICK} --games 2 --syzygy absent"), "absent: cannot read"),
    ] {
        assert_has(&folder.stderr(&words, 2), message);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_page_that_cannot_be_written_is_refused_before_the_first_game() {
    let folder = Folder::new();
    assert_has(&folder.stderr(&format!("{QUICK} --games 2 --pgn g --html /proc/page"), 1), "cannot write");
    assert_has(&folder.stderr(&format!("{QUICK} --games 2 --pgn g --html absent/page"), 1), "no such folder");
    assert!(!folder.path("g").exists());
}

#[test]
fn chess960_openings_need_the_flag_unless_their_file_says_what_they_are() {
    let folder = Folder::new();
    let words = format!("{QUICK} --games 2 --openings book.epd");
    let pieces = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
    folder.write("book.epd", format!("{pieces} w KQkq - 0 1\n").repeat(3));
    let error = folder.stderr(&words, 2);
    assert!(error.lines().count() == 1 && error.contains("add --chess960"), "{error}");
    folder.stdout(&format!("{words} --chess960"));
    folder.write("book.epd", format!("{pieces} w HFhf - 0 1\n"));
    folder.stdout(&words);
}

#[test]
fn the_sprt_keeps_its_model_and_error_rates_in_the_pgn() {
    let folder = Folder::new();
    let words = format!("{QUICK} --games 6 --sprt 0,20 --sprt-model normalized --beta 0.1 --pgn g");
    let test = folder.json(&words)["sprt"].clone();
    assert_eq!(
        [&test["model"], &test["lower"], &test["upper"]],
        [&json!("normalized"), &json!(-2.25), &json!(2.89)]
    );
    assert_eq!(folder.json("report g")["sprt"], test);
    assert_ne!(folder.json("report g --sprt-model logistic")["sprt"]["llr"], test["llr"]);
    assert_has(&folder.stderr(&(words.replace("0.1", "0.2") + " --resume"), 2), "cannot resume");
}

#[test]
fn a_comment_has_the_details_that_were_asked_for() {
    let folder = Folder::with_mock();
    let players = "--engine cmd=./tunable --engine cmd=./tunable --each tc=900 --openings none";
    folder.stdout(&format!("match {players} --games 1 --pgn g --pgn-details nodes,seldepth,timeleft,nps"));
    let form = regex::Regex::new(r"^\+0\.00/7 [\d.]+s, n=1234, sd=9, tl=\d{3}\.\d{3}s$").unwrap();
    let game = &folder.games(&["g"])[0];
    assert!(game.game.moves().len() == 8 && (0..8).all(|ply| form.is_match(game.comment(ply))), "{game}");
}

#[test]
fn a_clock_that_runs_in_nodes_gives_the_same_games_under_any_load() {
    let folder = Folder::with_mock();
    let words = "match --engine lucena --engine lucena --each 'tc=0.1+0.02 nodestime=50' --games 4 --max-moves 20 \
                 --seed 1 --pgn-details nodes,timeleft";
    folder.stdout(&format!("{words} --pgn 1 --strict"));
    folder.stdout(&format!("{words} --pgn 4 --concurrency 4"));
    let [alone, crowded] =
        ["1", "4"].map(|name| folder.games(&[name]).iter().map(PgnGame::tree).collect::<Vec<_>>());
    assert_eq!(alone, crowded);
    let form = regex::Regex::new(r" ([\d.]+)s, n=(\d+), tl=").unwrap();
    let costs: Vec<_> = alone[0].moves.iter().filter_map(|it| form.captures(&it.comment)).collect();
    assert!(costs.len() > 10);
    assert!(costs.iter().all(|it| it[1].replace('.', "").parse() == Ok(it[2].parse::<u64>().unwrap() / 50)));

    assert_has(
        &folder.stderr(&format!("{MOCKS} --games 2 --each 'tc=1 nodestime=50'"), 2),
        "cannot play at nodestime=50: it has no nodestime",
    );
    assert_has(&folder.stderr(&format!("{MOCKS} --games 2 --each nodestime=50"), 2), "goes with tc=");
}
