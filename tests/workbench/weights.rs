//! Weights files: show, check, diff, set, and the shipped overlays.

use crate::common::project_path;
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
    crate::common::stderr_of(&mut dir.lucena(&format!("weights check {file}")), 0)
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
