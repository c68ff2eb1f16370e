//! `match`, `report`, `suite`, `spsa` and the other tools' command lines, end to end.

#[path = "../common/mod.rs"]
mod common;
mod config;
mod cutechess;
mod daily;
mod debugging;
mod evidence;
mod fastchess;
mod faults;
mod games;
#[path = "../mocks/mod.rs"]
mod mocks;
mod peers;
mod report;
mod resume;
mod spsa;
mod suite;

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use lucena::pgn::{PgnGame, PgnReader};
use serde_json::Value;

use common::folder::Folder;

/// A quick match whose games follow from the seed.
const QUICK: &str = "match --engine greedy --engine random --max-moves 40 --seed 5";

impl Folder {
    /// A folder with the mock engines `uci` and `tunable`.
    fn with_mock() -> Self {
        let folder = Self::new();
        ["uci", "tunable"].iter().for_each(|name| mocks::place(name, &folder.path("")));
        folder
    }

    #[cfg(unix)]
    fn write_program(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, script);
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn driver(&self, words: &str) -> assert_cmd::Command {
        let mut command = common::driver();
        command.current_dir(self.path("")).args(shlex::split(words).unwrap());
        command
    }

    fn stdout(&self, words: &str) -> String {
        common::stdout_of(&mut self.driver(words))
    }

    fn stderr(&self, words: &str, code: i32) -> String {
        common::stderr_of(&mut self.driver(words), code)
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{words} --json"))).unwrap()
    }

    /// The results of a match that fails.
    fn json_of_failure(&self, words: &str) -> Value {
        serde_json::from_slice(&self.driver(&format!("{words} --json")).assert().code(1).get_output().stdout)
            .unwrap()
    }

    fn spawn(&self, words: &str) -> Child {
        let mut command = std::process::Command::new(common::DRIVER);
        command.current_dir(self.path("")).args(shlex::split(words).unwrap());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The games of match files, in the order of their numbers.
    fn games(&self, names: &[&str]) -> Vec<PgnGame> {
        let read =
            |name: &&str| PgnReader::open(&self.path(name)).unwrap().on_warning(|text| panic!("{text}"));
        let mut games: Vec<_> = names.iter().flat_map(read).map(Result::unwrap).collect();
        games.sort_by_key(|game| tag(game, "MatchGame").parse::<u64>().unwrap());
        games
    }

    /// What must be the same however a match was split or interrupted.
    fn fingerprints(&self, names: &[&str]) -> Vec<String> {
        let fingerprints = |game: &PgnGame| {
            let tags = ["MatchGame", "White", "Black", "Result", "FEN"].map(|name| tag(game, name));
            format!("{tags:?} {:?}", game.game.moves().iter().map(ToString::to_string).collect::<Vec<_>>())
        };
        self.games(names).iter().map(fingerprints).collect()
    }
}

fn tag<'a>(game: &'a PgnGame, name: &str) -> &'a str {
    game.tags.get(name).unwrap_or("")
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "timed out waiting");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
