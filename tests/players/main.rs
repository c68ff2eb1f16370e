//! The driver's players, referee and scripts, against mock engines and real ones.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod dialogues;
mod faults;
#[path = "../mocks/mod.rs"]
mod mocks;
mod notations;
mod peers;
mod processes;
mod prompts;
mod protocols;
mod scripts;
mod settings;
mod xboard;

use std::fs;

use lucena::pgn::{PgnGame, PgnReader};

use common::folder::Folder;
use common::{driver, project_path};

impl Folder {
    fn driver(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = driver();
        command.current_dir(self.path("")).args(arguments);
        command
    }

    fn script(&self, text: &str) -> assert_cmd::Command {
        self.write("script.txt", text);
        self.driver(&["script", "script.txt"])
    }

    fn games(&self) -> Vec<PgnGame> {
        PgnReader::from_text("games", self.read("games.pgn")).unwrap().map(Result::unwrap).collect()
    }

    /// Two games, in which `first` has White and then Black. Colours are all that differs between them.
    fn pair(&self, first: &str, second: &str, more: &[&str]) -> Vec<PgnGame> {
        self.pair_that_exits_with(0, first, second, more)
    }

    fn pair_that_exits_with(&self, code: i32, first: &str, second: &str, more: &[&str]) -> Vec<PgnGame> {
        let _ = fs::remove_file(self.path("games.pgn"));
        let arguments =
            ["match", "--engine", first, "--engine", second, "--games", "2", "--pgn", "games.pgn"];
        let openings: &[&str] = if more.contains(&"--openings") { &[] } else { &["--openings", "none"] };
        self.driver(&arguments).args(openings).args(more).assert().code(code);
        self.games()
    }

    /// How many processes a mock has logged.
    fn starts(&self) -> usize {
        self.read("log").lines().filter(|line| line.starts_with("start ")).count()
    }
}

fn mock_path(name: &str) -> String {
    mocks::program(name).display().to_string()
}

/// A mock engine in a mode, which logs to `log`.
fn mock(name: &str, mode: &str) -> String {
    format!("'cmd={}' name=mock 'arg={mode}' arg=log", mock_path(name))
}

/// A mock that plays properly.
fn partner() -> String {
    format!("'cmd={}' name=partner", mock_path("uci"))
}

/// `1-0 crash`
fn ending(game: &PgnGame) -> String {
    format!("{} {}", game.result.unwrap(), game.tags.get("Termination").unwrap())
}

fn endings(games: &[PgnGame]) -> Vec<String> {
    games.iter().map(ending).collect()
}

const DRAWN: &str = "1/2-1/2 threefold repetition";

fn last_comment(game: &PgnGame) -> &str {
    game.game.moves().len().checked_sub(1).map_or(&game.introduction, |ply| game.comment(ply))
}

fn moves(game: &PgnGame) -> String {
    game.game.start().san_line(game.game.moves())
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
