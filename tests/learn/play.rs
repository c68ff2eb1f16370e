//! `lucena-driver play` on a pipe.

use std::fs;

use assert_cmd::Command;
use lucena::pgn::{PgnGame, PgnReader};
use tempfile::{TempDir, tempdir};

use crate::common::{DRIVER, ENGINE, stderr_of, stdout_of};

/// The options are split as a shell would; each `;` ends a typed line.
fn play(folder: &TempDir, options: &str, typed: &str) -> Command {
    let mut command = crate::common::driver();
    command.current_dir(folder).arg("play").args(shlex::split(options).unwrap());
    command.write_stdin(typed.replace(';', "\n"));
    command
}

fn screen(options: &str, typed: &str) -> String {
    stdout_of(&mut play(&tempdir().unwrap(), options, typed))
}

fn game_in(folder: &TempDir, file: &str) -> PgnGame {
    PgnReader::open(&folder.path().join(file)).unwrap().next().unwrap().unwrap()
}

fn moves_of(pgn: &PgnGame) -> String {
    pgn.game.start().san_line(pgn.game.moves())
}

#[track_caller]
fn assert_shows(screen: &str, parts: &[&str]) {
    let mut rest = screen;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place:\n{screen}")).1;
    }
}

#[test]
fn flip_turns_the_board_until_it_is_flipped_back() {
    let files = |typed| {
        let screen = screen("--black random", typed).replace(' ', "");
        screen
            .lines()
            .filter_map(|line| ["abcdefgh", "hgfedcba"].iter().position(|files| line == *files))
            .collect::<Vec<_>>()
    };
    // A board has its files above and below.
    assert_eq!(files("flip;e4;moves;flip"), [0, 1, 1, 1, 0].map(|order| [order; 2]).concat());
    assert_shows(&screen("--black random", "help"), &["\n  flip ", "\n  draw "]);
}

#[test]
fn a_second_person_is_asked_about_a_draw_and_an_agreed_one_stands() {
    let folder = tempdir().unwrap();
    let screen = stdout_of(&mut play(&folder, "--black human --pgn g.pgn", "draw;n;e4;draw;y"));
    assert_shows(
        &screen,
        &[
            "Black, do you accept a draw?",
            "declines",
            "White, do you accept",
            "Game over: 1/2-1/2 (agreement)",
        ],
    );
    let game = game_in(&folder, "g.pgn");
    assert_eq!((moves_of(&game).as_str(), game.result), ("1. e4", Some(lucena::GameResult::Draw)));
    assert_eq!(game.tags.get("Termination"), Some("agreement"));
    assert_eq!(
        stdout_of(&mut play(&folder, "--pgn g.pgn --resume", "e5")),
        "Game over: 1/2-1/2 (agreement)\n"
    );
}

#[test]
fn a_program_takes_a_draw_only_where_a_player_would() {
    let (up, down) = ("r3k3/p7/8/8/8/8/7P/6K1 w - - 0 40", "4k3/p7/8/8/8/8/7P/1R4K1 w - - 0 40");
    for opponent in ["'lucena depth=3'", "greedy"] {
        let offer = |fen, typed| screen(&format!("--black {opponent} --fen '{fen}'"), typed);
        assert_shows(&offer(down, "h3;draw"), &["accepts the draw", "Game over: 1/2-1/2 (agreement)"]);
        for (screen, reason) in [
            (offer(up, "h3;draw"), "it thinks that it stands better"),
            (offer(down, "draw"), "it has yet to look at the position"),
            (screen(&format!("--black {opponent} --odds queen"), "e4;draw"), "it is too early"),
        ] {
            assert!(screen.contains(reason) && !screen.contains("Game over"), "{screen}");
        }
    }
}

#[test]
fn a_draw_is_claimed_with_the_move_that_brings_it_about() {
    let repeated = screen("--black human", "Nf3;Nf6;Ng1;Ng8;Nf3;Nf6;Ng1;draw");
    assert_shows(&repeated, &["claimed with Ng8", "Game over: 1/2-1/2 (threefold repetition)"]);
    let long = screen("--black greedy --fen 'r3k3/8/8/8/8/8/8/6K1 w - - 99 80'", "draw");
    assert_shows(&long, &["Game over: 1/2-1/2 (fifty moves)"]);
}

#[test]
fn two_people_play_to_mate_in_plain_text() {
    let folder = tempdir().unwrap();
    let screen = stdout_of(&mut play(&folder, "--black human --pgn g.pgn --svg g.svg", "f3;e7e5;G2-G4;Qh4"));
    assert!(
        screen.ends_with("Game over: 0-1 (checkmate)\n") && screen.is_ascii() && !screen.contains('\x1b')
    );
    let game = game_in(&folder, "g.pgn");
    assert_eq!(moves_of(&game), "1. f3 e5 2. g4 Qh4#");
    let picture = lucena::game_svg(&game.game, lucena::Color::White, "human - human#2");
    assert_eq!(fs::read_to_string(folder.path().join("g.svg")).unwrap(), picture);
}

#[test]
fn the_view_has_the_players_side_clocks_captures_opening_and_check() {
    let screen = screen("--white 'human tc=6000' --black human", "e4;c5;d4;cxd4;Qxd4;d6;Bb5");
    assert_shows(
        &screen,
        &["[100:00]", "    h g f e d c b a", "Sicilian", "captured: P", "in check", "4. Bb5+"],
    );
}

#[test]
fn a_bad_entry_says_why_and_lists_the_legal_moves() {
    let screen =
        screen("--black random --fen '4k3/4r3/8/8/8/8/4B3/4K3 w'", "Bd3;hnit;moves e2;moves e5;fen;resign");
    let legal = "Legal moves: Kd1 Kd2 Kf1 Kf2\n";
    assert_shows(
        &screen,
        &["Illegal move:", "pinned", legal, "Did you mean `hint`?", "e2 cannot move", "no piece"],
    );
    assert_shows(&screen, &["4k3/4r3/8/8/8/8/4B3/4K3 w - - 0 1", "Game over: 0-1 (resignation)"]);
}

#[test]
fn a_saved_game_goes_on_with_its_side_and_clock() {
    let folder = tempdir().unwrap();
    let first = "--white 'random seed=1' --black 'human tc=6000+600'";
    assert_shows(&stdout_of(&mut play(&folder, first, "h6;save g.pgn;a6;save g.pgn")), &["Saved", "Saved"]);
    let saved = moves_of(&game_in(&folder, "g.pgn"));

    assert_shows(
        &stdout_of(&mut play(&folder, "--pgn g.pgn --resume", "Rh7")),
        &["Black: human  [1", &saved],
    );
    let game = game_in(&folder, "g.pgn");
    assert!(moves_of(&game).starts_with(&format!("{saved} Rh7")));
    assert_eq!(game.tags.get("White"), Some("random"));
    let swapped = stdout_of(&mut play(&folder, "--white human --black greedy --continue g.pgn", ""));
    assert_shows(&swapped, &["greedy plays"]);
}

#[test]
fn a_saved_game_remembers_the_level_and_the_names() {
    let folder = tempdir().unwrap();
    stdout_of(&mut play(&folder, "--white 'human name=Pupil' --black 'lucena level=2' --pgn g.pgn", "a3"));
    stdout_of(&mut play(&folder, "--continue g.pgn --pgn again.pgn", ""));
    let tags = game_in(&folder, "again.pgn").tags;
    assert_eq!([tags.get("White"), tags.get("BlackPlayer")], [Some("Pupil"), Some("lucena level=2")]);
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_is_an_error() {
    for command in ["play --white random --black random", "endgame w(6,5),r(5,6),b(4,7)"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed =
            std::process::Command::new(DRIVER).args(command.split(' ')).stdout(writer).output().unwrap();
        assert!(closed.status.success() && closed.stderr.is_empty(), "{command}: {closed:?}");
    }
    if cfg!(target_os = "linux") {
        let folder = tempdir().unwrap();
        let options = "--white random --black random --max-moves 2 --pgn /dev/full";
        assert_shows(&stderr_of(&mut play(&folder, options, ""), 1), &["unfinished-1.pgn", "cannot write"]);
        assert_eq!(game_in(&folder, "unfinished-1.pgn").game.moves().len(), 4);
    }
}

#[test]
fn a_file_of_other_games_is_never_overwritten() {
    let folder = tempdir().unwrap();
    let text = "1. d4 d5 *\r\n\r\n1. e4 {mine} e5 (1... c5) *";
    fs::write(folder.path().join("old.pgn"), text).unwrap();
    for (options, cause) in
        [("--pgn old.pgn", "already exists"), ("--pgn old.pgn --resume", "holds more than")]
    {
        assert_shows(&stderr_of(play(&folder, options, "").args(["--black", "human"]), 2), &[cause]);
    }
    let screen =
        stdout_of(&mut play(&folder, "--black human --continue old.pgn --pgn new.pgn", "save old.pgn;Nf3"));
    assert_shows(&screen, &["Not saved: old.pgn: this is also --continue"]);
    assert_eq!(fs::read_to_string(folder.path().join("old.pgn")).unwrap(), text);
    let new = game_in(&folder, "new.pgn");
    assert_eq!((moves_of(&new).as_str(), new.comment(0)), ("1. e4 e5 2. Nf3", "mine"));
}

#[test]
fn a_continued_game_keeps_its_variations_and_marks_also_when_moves_are_taken_back() {
    let folder = tempdir().unwrap();
    let old = "{Lesson} 1. e4! {mine} e5 (1... c5 2. Nf3 (2. c3!?)) 2. Nf3 $14 Nc6?! {why?} *";
    fs::write(folder.path().join("old.pgn"), old).unwrap();
    let text_after = |options: &str, typed| {
        stdout_of(&mut play(&folder, &format!("--black human {options}"), typed));
        let text = fs::read_to_string(folder.path().join("new.pgn")).unwrap();
        text.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let start = "{Lesson} 1. e4 $1 {mine} 1... e5 (1... c5 2. Nf3 (2. c3 $5))";
    let continued = text_after("--continue old.pgn --pgn new.pgn", "Bb5;a6;undo");
    assert_eq!(continued, format!("{start} 2. Nf3 $14 Nc6 $6 {{why?}} *"));
    let resumed = text_after("--pgn new.pgn --resume", "undo;f4");
    assert_eq!(resumed, format!("{start} 2. f4 (2. Nf3 $14 Nc6 $6 {{why?}}) *"));
}

#[test]
fn odds_are_given_by_the_program_unless_a_side_is_named() {
    for (options, fen) in [
        ("--black random --odds knight", "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"),
        ("--black human --odds Rook", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq"),
        ("--black random --odds queen --odds-by white", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq"),
    ] {
        assert_shows(&screen(options, "fen"), &[fen]);
    }
}

#[test]
fn on_a_pipe_the_review_is_named_and_nothing_is_asked() {
    let folder = tempdir().unwrap();
    let notes = stderr_of(&mut play(&folder, "--black human --pgn g.pgn", "f3;e5;g4;Qh4;y"), 0);
    assert_shows(&notes, &["`lucena-driver review g.pgn`"]);
}

#[test]
fn programs_repeat_by_seed_and_stop_at_the_move_limit() {
    let game = |seed: u32| screen(&format!("--white random --black random --max-moves 4 --seed {seed}"), "");
    assert_shows(&game(1), &["random plays 1. ", "random#2 plays 4... ", "Game over: 1/2-1/2 (move limit)"]);
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_game_is_kept_when_the_engine_dies() {
    let folder = tempdir().unwrap();
    let options = format!("--black \"'cmd={}' arg=die name=Frail\"", crate::mocks::program("uci").display());
    let message = stderr_of(&mut play(&folder, &options.replace('\\', "/"), "e4"), 1);
    assert_shows(&message, &["saved in unfinished-1.pgn", "error: Frail"]);
    assert_eq!(moves_of(&game_in(&folder, "unfinished-1.pgn")), "1. e4");
    let again = stdout_of(&mut play(&folder, "--continue unfinished-1.pgn --black random", ""));
    assert_shows(&again, &["random plays 1... "]);
}

#[test]
fn a_game_is_resumed_only_against_the_same_player() {
    for black in ["lucena depth=1 weights=w.toml", "cmd=lucena name=Rival arg=--weights=w.toml depth=1"] {
        let folder = tempdir().unwrap();
        let write_weights =
            |fork| fs::write(folder.path().join("w.toml"), format!("[middle]\nfork = {fork}\n")).unwrap();
        let resume = |more: &str| play(&folder, &format!("--pgn g.pgn --resume {more}"), "a3");
        write_weights(1);
        stdout_of(&mut play(&folder, &format!("--black '{black}' --pgn g.pgn"), "e4"));
        let saved = fs::read_to_string(folder.path().join("g.pgn")).unwrap();
        assert!(!saved.contains("w.toml"), "{saved}");

        assert_shows(&stderr_of(&mut resume(""), 2), &["g.pgn: Black was", "give --black again"]);
        assert_shows(&stderr_of(&mut resume("--black lucena"), 2), &["cannot resume: Black's"]);
        write_weights(2);
        assert_shows(&stderr_of(&mut resume(&format!("--black '{black}'")), 2), &["= is not what it was"]);
        assert_eq!(fs::read_to_string(folder.path().join("g.pgn")).unwrap(), saved);
        write_weights(1);
        stdout_of(&mut resume(&format!("--black '{black}'")));
        assert_eq!(game_in(&folder, "g.pgn").game.moves().len(), 4);
    }
}

#[test]
fn a_resigned_game_stays_resigned() {
    let folder = tempdir().unwrap();
    stdout_of(&mut play(&folder, "--black random --pgn g.pgn", "e4;resign"));
    let saved = fs::read(folder.path().join("g.pgn")).unwrap();
    assert_eq!(stdout_of(&mut play(&folder, "--pgn g.pgn --resume", "a3")), "Game over: 0-1 (resignation)\n");
    assert_eq!(fs::read(folder.path().join("g.pgn")).unwrap(), saved);
}

#[test]
fn a_resumed_game_keeps_its_date_and_the_users_own_tags() {
    let folder = tempdir().unwrap();
    let text =
        include_str!("../formats/version-1/game.pgn").replace("[Opening", "[WhiteElo \"1500\"]\n[Opening");
    fs::write(folder.path().join("g.pgn"), text.replace('\n', "\r\n")).unwrap();
    stdout_of(&mut play(&folder, "--pgn g.pgn --resume", "a3"));
    let tags = game_in(&folder, "g.pgn").tags;
    assert_eq!(
        ["Date", "WhiteElo", "PlyCount"].map(|name| tags.get(name).unwrap()),
        ["2026.12.26", "1500", "4"]
    );
}

#[test]
fn a_game_that_is_being_played_cannot_be_resumed_again() {
    use std::process::{Command, Stdio};
    let folder = tempdir().unwrap();
    let mut first = Command::new(DRIVER);
    first.current_dir(&folder).args(["play", "--black", "random", "--pgn", "g.pgn"]);
    let mut first = first.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    while !fs::read(folder.path().join("g.pgn")).is_ok_and(|bytes| !bytes.is_empty()) {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_shows(
        &stderr_of(&mut play(&folder, "--pgn g.pgn --resume", "e4"), 2),
        &["another run is writing"],
    );
    assert!(first.wait().unwrap().success());
}

#[test]
fn bad_usage_and_unwritable_files_end_before_any_move() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("empty.pgn"), "").unwrap();
    for (options, code, cause) in [
        ("--black random --fen '8/8/8/8/8/8/8/8 w'", 2, "king"),
        ("--black random --continue empty.pgn", 2, "no game to continue"),
        ("--black random --pgn missing/g.pgn", 1, "cannot write"),
        ("--black cmd=./missing", 1, "missing"),
    ] {
        assert!(stderr_of(&mut play(&folder, options, "e4"), code).contains(cause), "{options}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn undo_and_the_questions_work_against_lucena_on_either_protocol() {
    for protocol in ["prompt", "uci"] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("b.txt"), "Odd Game: 1. a3 h6 2. b3 g6\n1. h3 a6\n").unwrap();
        let options = format!("--black 'lucena depth=2 book=b.txt proto={protocol}' --pgn g.pgn");
        let screen =
            stdout_of(&mut play(&folder, &options, "undo;a3;book;undo;h3;hint;explain all;explain Ke7"));
        assert_shows(
            &screen,
            &["no move of yours", "1... h6", "Odd Game", "b3", "Taken back", "Hint: ", "total", "Error: "],
        );
        assert_eq!(moves_of(&game_in(&folder, "g.pgn")), "1. h3 a6");
    }
}

#[test]
fn lucena_advises_in_a_game_against_another_player() {
    let screen = screen("--black random --fen '7k/8/6K1/8/8/8/8/R7 w'", "hint;hint;hint;reload");
    assert_shows(&screen, &["Hint: Ra8#", "Nothing to reload"]);
}

#[test]
fn hints_come_in_three_steps_against_any_opponent_and_start_again_after_a_move_or_an_undo() {
    let idea = "Hint: Look for a fork.\nAnother `hint` names the piece.\n";
    let piece = "Hint: Move the knight on d5.\nAnother `hint` gives the move.\n";
    let mv = "Hint: Nc7+ (d5c7)\nNc7+ forks";
    let uci = format!("cmd={ENGINE} arg=uci depth=1");
    for black in ["lucena level=1", "lucena level=1 proto=uci", &uci, "random", "human"] {
        let options = format!("--black '{black}' --fen 'r3k3/pp6/8/3N4/8/8/PP6/4K3 w' --seed 1");
        let reply = if black == "human" { "Kd7;" } else { "" };
        let screen = screen(&options, &format!("hint;fen;hint;hint;hint;Nc7+;{reply}hint;undo;hint"));
        assert_shows(&screen, &[idea, piece, mv, mv, "Another `hint` names the piece.", "Taken back", idea]);
        assert_eq!(screen.matches("Another `hint`").count(), 4, "{screen}");
    }
}

#[test]
fn threat_and_why_are_answered_against_any_opponent() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq";
    for white in ["lucena depth=2", "lucena depth=2 proto=uci", "human"] {
        let options = format!("--white '{white}' --black human --fen '{fen}'");
        let screen = screen(&options, "help;threat;why Nf6;why;Nh6;why");
        let answers =
            ["White threatens Qxf7#.", "Nf6 ignores the threat of Qxf7#", "no move has been", "Why "];
        assert_shows(&screen, &[&["threat ", "why [MOVE]"], &answers[..]].concat());
    }
}

#[test]
fn two_engines_play_through_the_prompts_to_the_end() {
    let folder = tempdir().unwrap();
    let options = "--white 'lucena depth=3' --black 'lucena depth=2 weights=classic' --pgn g.pgn --seed 1";
    let screen = stdout_of(&mut play(&folder, options, ""));
    let outcome = game_in(&folder, "g.pgn").game.outcome().unwrap();
    assert!(screen.ends_with(&format!("Game over: {outcome}\n")), "{screen}");
}

const OWN_IDEA: &str =
    "[ideas.mine]\nkind = \"ending\"\nwhen = \"own.pawns & a3\"\ntext = \"{own} is shy.\"\n";

#[test]
fn explain_tells_the_opponents_own_ideas_on_either_protocol() {
    for protocol in ["prompt", "uci"] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("mine.toml"), OWN_IDEA).unwrap();
        let options = format!("--black 'lucena depth=1 ideas=mine.toml proto={protocol}'");
        assert_shows(&stdout_of(&mut play(&folder, &options, "a3;explain")), &["White is shy."]);
    }
}

#[test]
fn a_game_is_resumed_only_with_the_same_ideas() {
    let folder = tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("mine.toml"), text).unwrap();
    let options = "--black 'lucena depth=1 ideas=mine.toml' --pgn g.pgn --resume";
    write(OWN_IDEA);
    stdout_of(&mut play(&folder, options.trim_end_matches(" --resume"), "a3"));
    assert!(stderr_of(&mut play(&folder, "--pgn g.pgn --resume", ""), 2).contains("with ideas="));
    assert_shows(&stdout_of(&mut play(&folder, options, "explain")), &["White is shy."]);
    write(&OWN_IDEA.replace("shy", "sly"));
    assert!(stderr_of(&mut play(&folder, options, ""), 2).contains("ideas= is not what it was"));
}

/// Ra8 mates in two, and most other moves of the rook allow Rc1.
const BACK_RANKS: &str = "--fen '6k1/2r2ppp/8/8/8/8/5PPP/R5K1 w - - 0 1' --black human";

#[test]
fn the_coach_asks_before_a_blunder_and_says_why_only_if_asked() {
    let folder = tempdir().unwrap();
    let options = format!("{BACK_RANKS} --coach --pgn g.pgn");
    let screen = stdout_of(&mut play(&folder, &options, "Ra2;what;n;Ra3;why;Ra8"));
    let (unasked, asked) = screen.split_once("play 1. Ra3? [y/N/why]").unwrap();
    assert_shows(unasked, &["Are you sure you want to play 1. Ra2?", "Type `y`", "1. Ra2 is not played."]);
    assert!(!unasked.contains("Rc1") && !unasked.contains("Ra8"), "{unasked}");
    assert_shows(asked, &["mate", "Rc1#", "from #2 to #-1", "1. Ra3 is not played."]);
    assert_eq!(moves_of(&game_in(&folder, "g.pgn")), "1. Ra8+");
}

#[test]
fn input_may_end_at_the_coachs_question_and_a_blunder_may_be_played_anyway() {
    let folder = tempdir().unwrap();
    stdout_of(&mut play(&folder, &format!("{BACK_RANKS} --coach --pgn g.pgn"), "Ra2;y;Rc2"));
    assert_eq!(moves_of(&game_in(&folder, "g.pgn")), "1. Ra2");
    let screen = stdout_of(&mut play(&folder, "--coach --pgn g.pgn --resume", "Rc2;Rc2;Ra8"));
    assert_eq!(screen.matches("Are you sure").count(), 1, "{screen}");
    assert_eq!(moves_of(&game_in(&folder, "g.pgn")), "1. Ra2 Rc2 2. Ra8+");
    let error = stderr_of(&mut play(&folder, "--coach --white random --black random", ""), 2);
    assert!(error.contains("neither side is `human`"), "{error}");
}
