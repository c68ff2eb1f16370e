//! Files that each version of the formats wrote or read. They must open, whole, in every later release, so the
//! files in `version-1/` and `version-2/` never change. The expected values are those that their version gave.

use std::path::Path;
use std::{env, fs};

use lucena::support::text::read_text;
use serde_json::Value;

use crate::common::folder::Folder;
use crate::common::{ENGINE, driver, engine, project_path, stdout_of};

/// A scratch copy of the stored files.
struct Stored(Folder);

impl Stored {
    fn version(version: u32) -> Self {
        let (folder, stored) = (Folder::new(), project_path(&format!("tests/formats/version-{version}")));
        for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
        }
        Self(folder)
    }

    fn run(&self, line: &str) -> String {
        self.answer(line, "")
    }

    fn answer(&self, line: &str, input: &str) -> String {
        let words = shlex::split(line).unwrap();
        let mut command = if words[0] == "lucena" { engine() } else { driver() };
        // The stored script and `engine.sh` run `lucena` by its name.
        let programs = Path::new(ENGINE).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap_or_default();
        command.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path))).unwrap());
        stdout_of(command.args(&words[1..]).current_dir(self.0.path("")).write_stdin(input))
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Checks that every value of a stored TOML file is in what a command prints.
    fn assert_printed(&self, file: &str, line: &str) {
        let stored: toml::Table = read_text(&self.0.path(file)).unwrap().parse().unwrap();
        let printed: toml::Table = self.run(line).parse().unwrap();
        for (name, section) in stored.iter().filter_map(|(name, value)| Some((name, value.as_table()?))) {
            for (key, value) in section {
                assert_eq!(printed[name].get(key), Some(value), "{file}: {name}.{key}");
            }
        }
    }
}

#[test]
fn weights_keep_every_value() {
    let stored = Stored::version(1);
    for file in ["complete.toml.gz", "gambit.toml", "material.toml"] {
        stored.assert_printed(file, &format!("lucena weights show {file}"));
    }
    let fen = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPP1/RNBQKBNR w KQkq -";
    assert_eq!(stored.json(&format!("lucena explain --weights material.toml --fen '{fen}'"))["total"], 220.0);
}

#[test]
fn books_keep_their_moves() {
    let stored = Stored::version(1);
    for book in ["book.txt", "book.bin"] {
        let moves = |line: &str| {
            let rows = stored.json(&format!("lucena book probe --book {book} {line}"));
            rows.as_array()
                .unwrap()
                .iter()
                .map(|row| format!("{}:{}", row["san"].as_str().unwrap(), row["weight"]))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            ["", "Nf3 d5", "Nf3 d5 g4"].map(|line| moves(line).join(" ")),
            ["Nf3:5 d4:2 e4:1", "", "Bxg4:5"]
        );
    }
}

#[test]
fn a_script_runs_and_a_profile_plays() {
    let stored = Stored::version(1);
    assert!(stored.run("lucena-driver script script.txt").contains("passed"));
    let player = "cmd=lucena profile=profile.toml depth=1";
    let results = stored.json(&format!(
        "lucena-driver match --engine '{player}' --engine random --games 2 --max-moves 3 --seed 1"
    ));
    assert_eq!(results["terminations"]["move limit"], 2, "{results}");
}

#[test]
fn unfinished_work_is_taken_up() {
    let stored = Stored::version(1);
    let before = ["match.pgn", "samples.epd"].map(|file| (file, stored.0.read(file)));
    assert_eq!(stored.json("lucena-driver report match.pgn")["games"], 3);
    let settings = "--engine greedy --engine random --games 4 --seed 1 --max-moves 10 --openings book.txt";
    assert_eq!(stored.json(&format!("lucena-driver match {settings} --pgn match.pgn --resume"))["games"], 4);
    assert!(stored.run("lucena samples --games 2 --nodes 50 --out samples.epd").contains("holds 2 games"));
    for (file, text) in before {
        assert!(stored.0.read(file).strip_prefix(&text).is_some_and(|added| !added.is_empty()), "{file}");
    }
    stored.answer("lucena-driver play --pgn game.pgn --resume", "Ke2\nquit\n");
    assert!(stored.0.read("game.pgn").contains("1. e4 e5 {+0.00 0.000s} 2. Ke2"));
}

#[test]
fn puzzles_are_set_and_rated() {
    let stored = Stored::version(1);
    assert!(stored.answer("lucena-driver tactics solve puzzles.csv", "Rd8+\nRxd8\n").contains("Solved"));
    assert!(
        stored.run("lucena-driver tactics rate puzzles.csv --model model.toml.gz").contains("PueQveGvee,")
    );
    assert!(
        stored.run("lucena-driver suite puzzles.epd --engine 'lucena depth=6' --json").contains("PueQveGvee")
    );
    let (games, warnings) = crate::read_trees(stored.0.read("puzzles.pgn"));
    assert_eq!((games[0].to_string(), warnings.len()), (stored.0.read("puzzles.pgn"), 0));
}

#[test]
fn themes_and_users_terms_keep_their_meaning() {
    let stored = Stored::version(2);
    let [file, shown] = [stored.0.read("own.toml"), stored.run("lucena weights show own.toml")]
        .map(|text| text.parse::<toml::Table>().unwrap());
    assert_eq!(shown["terms"], file["terms"]);
    // A knight on the rim is -30 at 200%, and White has one piece fewer at home, at -5 each.
    assert_eq!(stored.json("lucena explain --weights own.toml --after '1. Nh3 e5'")["total"], -55.0);
}

#[test]
fn a_book_keeps_its_base() {
    let stored = Stored::version(2);
    let replies = |first: &str| stored.json(&format!("lucena book probe --book book.txt {first}"));
    assert_eq!((replies("d4").as_array().unwrap().len(), &replies("d4")[0]["san"]), (1, &"f5".into()));
    assert_eq!(replies("e4"), stored.json("lucena book probe e4"));
}

#[test]
fn a_script_and_a_profile_of_version_2_run() {
    let stored = Stored::version(2);
    assert!(stored.run("lucena-driver script script.txt").contains("passed"));
    let players = "--engine 'cmd=lucena profile=profile.toml depth=1' --engine random";
    let results = stored.json(&format!("lucena-driver match {players} --games 2 --max-moves 3 --seed 1"));
    assert_eq!(results["terminations"]["move limit"], 2, "{results}");
}

#[test]
fn a_match_and_a_review_of_version_2_resume() {
    let stored = Stored::version(2);
    let before = ["match.pgn", "reviewed.pgn"].map(|file| (file, stored.0.read(file)));
    let settings = "--engine greedy --engine random --games 4 --seed 1 --max-moves 10 --openings book.txt \
                    --sprt 0,10 --pgn-details timeleft";
    assert_eq!(stored.json(&format!("lucena-driver match {settings} --pgn match.pgn --resume"))["games"], 4);
    let review = stored.run(
        "lucena-driver review games.pgn --engine 'lucena nodes=5000' --out reviewed.pgn --resume --json",
    );
    assert!(review.contains("23.4") && review.contains("Second"), "{review}");
    for (file, text) in before {
        assert!(stored.0.read(file).strip_prefix(&text).is_some_and(|added| !added.is_empty()), "{file}");
    }
}

#[test]
fn a_review_of_version_2_catches_up_on_what_it_left_out() {
    let stored = Stored::version(2);
    let skipped = "[Variant \"Atomic\"]\n\n1. e4 *\n\n[Variant \"Standard Chess\"]\n\n1. h4 *\n\n";
    let games = stored.0.read("games.pgn");
    stored.0.write("games.pgn", format!("{skipped}{games}"));
    let review = stored
        .json("lucena-driver review games.pgn --engine 'lucena nodes=5000' --out reviewed.pgn --resume");
    assert_eq!(review["games"].as_array().unwrap().len(), crate::read(games).0.len() + 1);
    let out = stored.0.read("reviewed.pgn");
    assert_eq!(["Atomic", "Standard Chess"].map(|text| out.matches(text).count()), [1, 1], "{out}");
}

#[cfg(unix)]
#[test]
fn an_spsa_run_resumes() {
    let stored = Stored::version(2);
    let (tuned, history) = (stored.0.read("tuned.txt"), stored.0.read("tuned.txt.history"));
    let spsa = "lucena-driver spsa --engine 'cmd=./engine.sh nodes=100' --parameters parameters.txt --plies 2 \
                --openings book.txt --out tuned.txt --resume";
    stored.0.write("tuned.txt", "");
    stored.run(&format!("{spsa} --games 6"));
    assert_eq!(stored.0.read("tuned.txt"), tuned);
    stored.run(&format!("{spsa} --games 8"));
    assert!(
        stored.0.read("tuned.txt.history").strip_prefix(&history).unwrap().starts_with(r#"{"pair":4,"of":4"#)
    );
}
