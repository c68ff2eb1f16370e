//! Files of every kind that version 1 wrote or read. They must open, whole, in every later release, so the
//! files in `version-1/` never change. The expected values are those that version 1 gave.

use std::fs;

use lucena::support::text::read_text;
use serde_json::Value;

use crate::common::folder::Folder;
use crate::common::{driver, engine, project_path, stdout_of};

/// A scratch copy of the stored files.
struct Stored(Folder);

impl Stored {
    fn new() -> Self {
        let folder = Folder::new();
        for entry in fs::read_dir(project_path("tests/formats/version-1")).unwrap().map(Result::unwrap) {
            folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        Self(folder)
    }

    fn run(&self, line: &str) -> String {
        self.answer(line, "")
    }

    fn answer(&self, line: &str, input: &str) -> String {
        let words = shlex::split(line).unwrap();
        let mut command = if words[0] == "lucena" { engine() } else { driver() };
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
    let stored = Stored::new();
    for file in ["complete.toml.gz", "gambit.toml", "material.toml"] {
        stored.assert_printed(file, &format!("lucena weights show {file}"));
    }
    let fen = "r1bqkbnr/pppppppp/8/8/8/8/PPPPPPP1/RNBQKBNR w KQkq -";
    assert_eq!(stored.json(&format!("lucena explain --weights material.toml --fen '{fen}'"))["total"], 220.0);
}

#[test]
fn books_keep_their_moves() {
    let stored = Stored::new();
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
    let stored = Stored::new();
    assert!(stored.run("lucena-driver script script.txt").contains("passed"));
    let player = "cmd=lucena profile=profile.toml depth=1";
    let results = stored
        .json(&format!("lucena-driver match --engine '{player}' --engine random --games 2 --max-moves 3"));
    assert_eq!(results["terminations"]["move limit"], 2, "{results}");
}

#[test]
fn unfinished_work_is_taken_up() {
    let stored = Stored::new();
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
    let stored = Stored::new();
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
