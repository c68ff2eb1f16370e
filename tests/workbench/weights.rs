//! Weights files: show, check, diff, set, scale, and the shipped overlays.

use std::fs;
use std::io::Write;

use crate::common::{project_path, stderr_of, stdout_of};
use crate::{SAME, Workdir, assert_has, with_weights};

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn show_writes_a_complete_commented_file_with_the_same_weights() {
    let dir = with_weights("[middle]\nfork = 77\n");
    let shown = dir.run("weights show w.toml");
    assert_has(&shown, &["base = \"none\"", "fork = 77", "# rank: 8"]);
    let lines: Vec<&str> = shown.lines().collect();
    for pair in lines
        .windows(2)
        .filter(|pair| pair[1].starts_with(char::is_alphabetic) && !pair[1].starts_with("base"))
    {
        assert!(pair[0].starts_with("# "), "no comment on {}", pair[1]);
    }
    assert_eq!(dir.with("shown.toml", &shown).run("weights diff w.toml shown.toml"), SAME);
}

#[test]
fn diff_lists_just_what_differs_from_the_base() {
    let dir = with_weights("base = 'classic'\n[end]\nfork = 31\npiece_value = [100, 300, 350, 600, 900]\n");
    assert_eq!(
        words(&dir.run("weights diff classic w.toml")),
        "weight classic w.toml change end.piece_value.bishop 300 350 +50 end.fork 30 31 +1"
    );
}

#[test]
fn diff_gives_one_line_to_a_table_with_many_changes() {
    let dir = with_weights("base = 'classic'\n[end]\nknight_mobility = [1, 2, 3, -40, 5, 6, 7, 8, 0]\n");
    assert_has(
        &words(&dir.run("weights diff classic w.toml")),
        &["knight_mobility.3 0 -40 -40 the biggest of 8 changes"],
    );
    assert_eq!(dir.run("weights diff classic w.toml --all").lines().count(), 9);
}

#[test]
fn set_changes_single_lines_and_writes_nothing_on_an_error() {
    let dir = with_weights("# mine\n[end]\nfork = 1  # why\nmobility = 2\n");
    let edited = "# mine\n[end]\nfork = 25  # why\n";
    dir.run("weights set w.toml end.fork=25 end.mobility=");
    assert_eq!(dir.read("w.toml"), edited);
    assert_eq!(dir.run("weights set w.toml end.fork=30 --out -"), edited.replace("25", "30"));
    assert_has(&dir.error("weights set w.toml end.fork=30 end.frok=1"), &["did you mean `fork`"]);
    assert_eq!(dir.read("w.toml"), edited);

    dir.run("weights set new.toml themes.threats=150");
    assert_eq!(dir.read("new.toml"), "[themes]\nthreats = 150\n");
    assert_has(&dir.error("weights set classic end.fork=1"), &["compiled in", "--out"]);
}

#[test]
fn files_are_read_as_people_save_them() {
    let clean = "base = \"classic\"\n[opening]\ncenter_control = 25\npawn_doubled = -9\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        utf16,
        clean.replace('\n', "\r").into_bytes(),
        b"# R\xe9ti\r\nBASE\t= 'Classic'\r\n\r\n[Opening]\r\n\tCentre_Control=+25\r\nPAWN_DOUBLED = -9"
            .to_vec(),
        "\u{feff}base = “classic”\nopening.center_control\u{a0}= 25\nopening.pawn_doubled = −9".into(),
    ] {
        assert_eq!(with_weights(saved).with("clean.toml", clean).run("weights diff clean.toml w.toml"), SAME);
    }
}

#[test]
fn an_error_gives_its_line_and_a_fix() {
    for (lines, cause) in [
        ("[opening]\ncenter_contorl = 5", "did you mean `center_control`"),
        ("[opening]\ndoubled_pawns = 5", "did you mean `pawn_doubled`"),
        ("\n[midle]\nfork = 5", "did you mean `middle`"),
        ("\nfork = 5", "go under a line [opening]"),
        ("[end]\nbase = 'none'", "before the first"),
        ("\nbase = 'clasic'", "\"classic\""),
        ("[end]\nfork = 10001", "-10000 to 10000"),
        ("[end]\nfork = 99999999999999999999", "-10000 to 10000"),
        ("[end]\nfork = 1.5", "whole number"),
        ("[end]\nfork = 1.000", "whole number"),
        ("[end]\nfork = 1,5", "fork = 1,5"),
        ("[end]\nfork: 5", "fork: 5"),
        ("[end]\npiece_value = [1, 2]", "a list of 5"),
        ("end.fork = 1\nend.FORK = 2", "twice"),
    ] {
        assert_has(
            &with_weights(format!("# mine\n{lines}\n")).error("weights check w.toml"),
            &["w.toml: line 3: ", cause],
        );
    }
    assert_has(&Workdir::new().error("weights check agressive"), &["agressive: ", "aggressive"]);
}

#[test]
fn a_file_too_big_or_too_deep_is_an_error() {
    assert_has(&with_weights("# filler\n".repeat(200_000)).error("weights check w.toml"), &["1 MB"]);
    assert_has(
        &with_weights(format!("[end]\nfork = {}", "[".repeat(100_000))).error("weights check w.toml"),
        &["line 2"],
    );
}

fn warnings(dir: &Workdir, file: &str) -> String {
    notes(dir, &format!("weights check {file}"))
}

#[test]
fn check_warns_of_a_wrong_sign_of_no_change_and_of_material_left_out() {
    assert_has(
        &warnings(&with_weights("[end]\npawn_doubled = 20"), "w.toml"),
        &["[end] pawn_doubled = 20", "rewards"],
    );
    assert_has(
        &warnings(&with_weights("# [end] fork = 99"), "w.toml"),
        &["changes none of the default weights"],
    );
    let bare = with_weights("base = 'none'\n[opening]\nmaterial_balance = 100");
    assert_has(
        &warnings(&bare, "w.toml"),
        &["[opening] piece_value is off", "[end] material_balance is off"],
    );
}

#[test]
fn every_shipped_file_has_no_warnings_and_loads_by_name() {
    let dir = Workdir::new();
    for file in project_path("weights").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert_eq!(warnings(&dir, name), "");
        assert_eq!(dir.run(&format!("weights diff {name} '{}'", file.display())), SAME);
        assert_eq!(dir.run(&format!("weights diff {name} default")) == SAME, name == "default");
    }
}

/// Runs a command that must succeed, and gives its stderr.
fn notes(dir: &Workdir, arguments: &str) -> String {
    stderr_of(&mut dir.lucena(arguments), 0)
}

/// Checks that a command on `w.toml` gives it the weights of `expected` and keeps its comments, and gives its stderr.
#[track_caller]
fn assert_becomes(before: &str, command: &str, keys: &str, expected: &str) -> String {
    let dir = with_weights(before).with("expected.toml", expected);
    let notes = notes(&dir, &format!("weights {command} w.toml {keys}"));
    let after = dir.read("w.toml");
    assert_eq!(dir.run("weights diff expected.toml w.toml"), SAME, "{keys} gave:\n{after}");
    let comments: Vec<&str> = before.lines().filter_map(|line| Some(&line[line.find('#')?..])).collect();
    assert_has(&after, &comments);
    notes
}

#[test]
fn a_missing_file_is_created_only_by_set_in_place_which_says_so() {
    let dir = Workdir::new();
    for arguments in
        ["set mien.toml end.fork=1 --out v2.toml", "scale mien.toml fork=50", "set all.fork=1 end.fork=2"]
    {
        assert_has(&dir.error(&format!("weights {arguments}")), &["cannot read"]);
    }
    dir.error("weights set mien.toml end.frok=1");
    dir.run("weights set mien.toml end.fork=");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
    assert_has(&notes(&dir, "weights set mien.toml end.fork=1"), &["created mien.toml"]);
    assert_eq!(notes(&dir, "weights set mien.toml end.fork=2"), "");
}

#[test]
fn a_read_only_file_and_another_files_contents_are_not_replaced() {
    let dir = with_weights("[end]\nfork = 10\n").with("games.pgn", "1. e4 *\n");
    let mut permissions = fs::metadata(dir.path("w.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(dir.path("w.toml"), permissions).unwrap();
    for command in ["set w.toml end.fork=5", "scale w.toml fork=50"] {
        assert_has(&dir.error(&format!("weights {command}")), &["read-only"]);
        assert_has(&dir.error(&format!("weights {command} --out games.pgn")), &["--force"]);
    }
    assert_eq!([dir.read("w.toml"), dir.read("games.pgn")], ["[end]\nfork = 10\n", "1. e4 *\n"]);
}

fn run_at_once(dir: &Workdir, command: impl Fn(usize) -> String + Sync) {
    std::thread::scope(|scope| {
        for number in 0..9 {
            let command = &command;
            scope.spawn(move || dir.run(&command(number)));
        }
    });
}

#[test]
fn nine_edits_at_once_all_take_effect_in_an_old_file_or_a_new_one() {
    for dir in [with_weights("# mine\n"), Workdir::new()] {
        run_at_once(&dir, |number| format!("weights set w.toml end.knight_mobility.{number}=77"));
        assert_eq!(dir.read("w.toml").matches("= 77").count(), 9);
    }
    let dir = with_weights("[all]\nfork = 1\n");
    run_at_once(&dir, |_| "weights scale w.toml fork=200".into());
    assert_eq!(dir.read("w.toml"), "[all]\nfork = 512\n");
}

#[test]
fn a_change_to_all_stages_reaches_those_that_have_the_key() {
    let stages = "[opening]\n# low\npiece_value = [1, 2, 3, 4, 5]\n[END]\nPiece_Value.Knight = 7 # why\n";
    let expected = "[all]\npiece_value.knight = 325\n[opening]\npiece_value = [1, 325, 3, 4, 5]";
    assert_eq!(assert_becomes(stages, "set", "all.piece_value.knight=325", expected), "");
    let whole = "[all]\npiece_value = [9, 8, 7, 6, 5]";
    assert_becomes(stages, "set", "'all.piece_value=[9, 8, 7, 6, 5]'", whole);
    assert_becomes("[middle]\nfork = 1", "set", "end.fork=5 all.fork=3", "all.fork = 3\nend.fork = 5");

    let dir = Workdir::new();
    let complete = dir.run("weights show classic");
    let edited = dir.with("w.toml", &complete).run("weights set w.toml all.piece_value.knight=1000 --out -");
    assert_eq!(edited, complete.replace("100,    300,", "100,   1000,"));
}

#[test]
fn a_key_is_found_in_any_spelling_and_layout() {
    for (before, keys, expected) in [
        ("[end]\npassed.7.d_e = 1 # a", "end.passed.e7=90", "end.passed.7.d = 90"),
        ("[end]\nknight_square.4.a = 1", "END.Knight_Square.A4=9", "end.knight_square.a4 = 9"),
        ("[end]\n# a\npassed.d7 = 1 # b", "end.passed.7=[5,6,7,8]", "end.passed.7 = [5, 6, 7, 8]"),
        ("# a\n[end.rook_file] # b\n# c\nopen = 1", "end.rook_file=[9,8,7]", "end.rook_file = [9, 8, 7]"),
        ("end = { fork = 1 }", "end.rook_file.open=50", "end.fork = 1\nend.rook_file.open = 50"),
        ("end.fork = 1", "end.passed.7.d=90", "end.fork = 1\nend.passed.7.d = 90"),
        ("end.rook_file = [9, 8, 7]", "end.rook_file={open=50}", "end.rook_file = [50, 8, 7]"),
        ("[themes]\n'King Safety' = 50", "themes.king_safety=200", "themes.king_safety = 200"),
        ("[themes]\nking_safety = 50", "themes.king-safety=200", "themes.king_safety = 200"),
        (
            "[themes]\n# a\nthreats.own = 5\n# b\nthreats.enemy = 7",
            "themes.threats=150",
            "themes.threats = 150",
        ),
        (
            "[themes]\nthreats = { OWN = 5, enemy = 7 }",
            "themes.threats.own=150",
            "themes.threats = {own=150, enemy=7}",
        ),
        ("# a", "base=classic end.fork=−5", "base = 'classic'\nend.fork = -5"),
    ] {
        assert_becomes(before, "set", keys, expected);
    }
}

#[test]
fn a_removed_weight_takes_the_value_of_the_base_and_the_comments_stay() {
    let rim = "# a\n[terms.rim] # b\n# c\ncount = 'own'\ntheme = 'tempo' # d\n[all]\nrim = 5 # e";
    for (before, keys, expected) in [
        (
            "[end]\npiece_value = [1, 2, 3, 4, 5]",
            "end.piece_value.rook=",
            "end.piece_value = [1, 2, 3, 600, 5]",
        ),
        ("[middle]\n# a\n# b\nfork = 1 # c\nmobility = 9", "middle.fork=", "middle.mobility = 9"),
        ("[middle]\n# a\nrook_file = [\n  3, # b\n  2, 1]\n# c", "middle.rook_file=", ""),
        ("# a\n[middle] # b\nfork = 1\n[end]\nfork = 2", "middle=", "end.fork = 2"),
        ("middle.fork = 1\nend.fork = 2", "all.fork=", ""),
        ("end = { fork = 2, mobility = 9 }", "end.fork=", "end.mobility = 9"),
        ("themes.threats = 150", "themes.threats.own=", "themes.threats.enemy = 150"),
        (rim, "terms.rim=", ""),
        (rim, "all.rim= terms.rim=", ""),
    ] {
        let [before, expected] = [before, expected].map(|text| format!("base = 'classic'\n{text}"));
        assert_eq!(assert_becomes(&before, "set", keys, &expected), "");
    }
    assert_becomes("base = 'textbook'\nall.pawn = 90", "set", "base=classic all.pawn=", "base = 'classic'");
    // The default's rook has another value in each stage.
    let expected = "all.piece_value = { pawn = 1, knight = 2, bishop = 3, queen = 5 }";
    assert_becomes("all.piece_value = [1, 2, 3, 4, 5]", "set", "all.piece_value.rook=", expected);
}

#[test]
fn set_says_why_a_change_has_no_effect() {
    for (before, keys, warning) in [
        ("", "end.fork=", "`end.fork` is not in the file"),
        ("", "themes.threats=", "`themes.threats` is not in the file"),
        ("all.fork = 5\nend.fork = 6", "end.fork=", "still set under [all]"),
        ("all.fork = 5\nend.fork = 6", "all.fork=", "still set under [end]"),
        ("base = 'none'\nend.piece_value = [1, 2, 3, 4, 5]", "end.piece_value.rook=", "is now 0"),
        ("themes.threats = 0", "end.fork=50", "`threats`, is at 0%"),
        ("base = 'none'\nthemes.threats = 0", "end.fork=50", "`threats`, is at 0%"),
        ("base = 'none'", "end.piece_value.rook=500", "`material_balance`, which multiplies it, is 0"),
        ("base = 'classic'", "themes.passed_pawns=200", "all of its terms are 0"),
        ("", "all.pawn_square.e8=50", "no pawn stands"),
        ("", "terms.rim.count=own terms.rim.theme=tempo", "`rim` has no weight"),
        ("", "end.pawn_doubled=20", "unusual sign"),
    ] {
        let notes = notes(&with_weights(before), &format!("weights set w.toml {keys}"));
        assert!(notes.contains(warning) && notes.lines().count() == 1, "{keys}: {notes}");
    }
    for (keys, cause) in [
        ("end.frok=", "`fork`"),
        ("themes.threat=", "`threats`"),
        ("fork=25", "`all.fork`"),
        ("castling=25", "`all.has_castled`"),
        ("theme.threats=25", "`themes.threats`"),
        ("themes.threats.mine=25", "`own` and `enemy`"),
        ("end.rook_file=25", "a list of 3"),
        ("end.fork.own=25", "single number"),
    ] {
        assert_has(&with_weights("").error(&format!("weights set w.toml {keys}")), &[cause]);
    }
}

#[test]
fn a_file_that_is_edited_stays_stored_as_it_was() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gzip = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap()
    };
    type Store<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Store; 7] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| utf16(&text.replace('\n', "\r\n")),
        &|text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        &gzip,
        &|text| zstd::encode_all(text.as_bytes(), 0).unwrap(),
    ];
    for (store, ending) in ways.into_iter().flat_map(|store| [(store, "\n"), (store, "")]) {
        let dir = with_weights(store(&format!("\n# Hélène's\n[end]\nfork = 10{ending}")));
        dir.run("weights set w.toml end.mobility=2");
        dir.run("weights scale w.toml end.fork=200");
        assert_eq!(
            fs::read(dir.path("w.toml")).unwrap(),
            store("\n# Hélène's\n[end]\nfork = 20\nmobility = 2\n")
        );
    }
    let mixed = b"# R\xc3\xa9ti\n# R\xe9ti\n";
    let dir = with_weights(mixed);
    assert_has(&dir.error("weights set w.toml end.fork=1"), &["would be lost"]);
    assert_eq!(fs::read(dir.path("w.toml")).unwrap(), mixed);
}

#[test]
fn a_number_under_the_wrong_heading_is_warned_of_wherever_the_file_is_loaded() {
    let slip = ["w.toml: line 2: `center_control = 200` under [opening]", "move it under [themes]"];
    let dir = with_weights("");
    assert_has(&notes(&dir, "weights set w.toml opening.center_control=200"), &slip);
    for command in ["weights check w.toml", "explain --weights w.toml", "uci --weights w.toml"] {
        assert_has(&notes(&dir, command), &slip);
    }
    let said = stdout_of(dir.lucena("uci").write_stdin("setoption name WeightsFile value w.toml\nreload\n"));
    assert_eq!(
        said.lines().filter(|line| line.starts_with("info string") && line.contains(slip[0])).count(),
        2
    );

    for (text, warning) in [
        ("[all]\nking_safety = 50", "under [themes]"),
        ("[end]\ntempo = 200", "under [themes]"),
        ("[themes]\nmobility = 4", "cuts the whole theme to 4%"),
        (
            "base = 'classic'\nall.fork = 9\nopening.fork = 1\nmiddle.fork = 1\nend.fork = 1",
            "each override it",
        ),
    ] {
        assert_has(&warnings(&with_weights(text), "w.toml"), &[warning]);
    }
    let sound =
        "[themes]\nmobility = 50\nking_safety = 0\ntempo.own = 10\n[all]\ncenter_control = 12\ntempo = 40";
    assert_eq!(warnings(&with_weights(sound), "w.toml"), "");
}

#[test]
fn a_players_word_for_a_term_or_a_theme_leads_to_its_key() {
    for (section, word, key) in [
        ("opening", "centre", "center_control"),
        ("opening", "castling", "has_castled"),
        ("opening", "casteling", "has_castled"),
        ("all", "castling_bonus", "has_castled"),
        ("all", "development", "undeveloped"),
        ("all", "Knight_Value", "piece_value.knight"),
        ("all", "isolated_pawn_penalty", "pawn_isolated"),
        ("all", "rook_on_open_file", "rook_file"),
        ("all", "pins", "pinned"),
        ("all", "passed_pawn", "passed"),
        ("all", "tactics", "threats"),
        ("themes", "centre", "center_control"),
        ("themes", "attack", "king_safety"),
        ("themes", "pawns", "pawn_structure"),
        ("themes", "development", "mobility"),
        ("themes", "castling", "king_safety`? Or the weight `has_castled"),
    ] {
        let error = with_weights(format!("[{section}]\n{word} = 50")).error("weights check w.toml");
        assert_has(&error, &[&format!("did you mean `{key}`")]);
    }
    let options = "setoption name opening.castling value 1\nsetoption name theme.attack.own value 1\n";
    let said = stdout_of(Workdir::new().lucena("uci").write_stdin(options));
    assert_has(&said, &["`opening.has_castled`", "`theme.king_safety.own`"]);
    assert!(!with_weights("[all]\n\"\\u001b[2J\" = 1").error("weights check w.toml").contains('\u{1b}'));
}

#[test]
fn scale_multiplies_what_a_key_names_in_every_stage() {
    let before = "base = 'none'\n# a\n[all]\nfork = 10 # b\nmobility = 10\nrook_file = [10, 20, 30]\n\
                  material_balance = 100\npiece_value.rook = 500\n[end]\nfork = 20\nrook_doubled = 10";
    for (keys, changes) in [
        ("fork=150", &[("fork = 10", "fork = 15"), ("fork = 20", "fork = 30")][..]),
        ("threats=50%", &[("fork = 10", "fork = 5"), ("fork = 20", "fork = 10")]),
        ("end.fork=112.5", &[("fork = 20", "fork = 22")]),
        ("rook_*=200", &[("[10, 20, 30]", "[20, 40, 60]"), ("doubled = 10", "doubled = 20")]),
        ("*_doubled=0", &[("doubled = 10", "doubled = 0")]),
        ("all.mobility=200", &[("mobility = 10", "mobility = 20")]),
        ("end.mobility=200", &[("[end]", "[end]\nmobility = 20")]),
        ("material=110", &[("rook = 500", "rook = 550")]),
        (
            "rook_file.open=300 rook_*=100 Mobility=200",
            &[("mobility = 10", "mobility = 20"), ("[10, 20, 30]", "[30, 20, 30]")],
        ),
    ] {
        let expected = changes.iter().fold(before.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!(assert_becomes(before, "scale", keys, &expected), "");
    }
}

#[test]
fn scale_writes_out_the_weights_that_come_from_the_base() {
    let dir = with_weights("# mine\n[all]\npassed.7.d = 90\n[end]\nknight_square.a4 = -20 # rim\n");
    let keys = "passed_pawns=150 mobility=200 fork=300";
    let complete = dir.run("weights show w.toml");
    let dir = dir.with("complete.toml", complete);
    for file in ["w.toml", "complete.toml"] {
        dir.run(&format!("weights scale {file} {keys}"));
    }
    assert_eq!(dir.run("weights diff w.toml complete.toml"), SAME);
    assert_has(&dir.read("w.toml"), &["# mine", "# rim", "passed.7.d = 135"]);
    assert_has(&words(&dir.run("weights diff default w.toml --all")), &["end.mobility 3 6"]);
}

#[test]
fn scale_refuses_what_it_cannot_do_and_says_what_changes_nothing() {
    let dir = with_weights("base = 'classic'\n[end]\nfork = 2000\n");
    for (keys, cause) in [
        ("fork=600", "`end.fork` would be 12000"),
        ("castling=50", "`has_castled`"),
        ("horse_*=50", "names no term"),
        ("threats.own=50", "theme's percentage"),
        ("fork=-5", "0 to 1000"),
        ("fork=NaN", "0 to 1000"),
    ] {
        assert_has(&dir.error(&format!("weights scale w.toml mobility=200 {keys}")), &[cause]);
    }
    let notes = notes(&dir, "weights scale w.toml passed=200 near_king=110");
    assert_has(&notes, &["`passed` changes nothing: its weights are 0", "`near_king` changes nothing"]);
    assert_eq!(dir.read("w.toml"), "base = 'classic'\n[end]\nfork = 2000\n");
}
