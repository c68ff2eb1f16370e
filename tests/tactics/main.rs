//! `lucena-driver tactics` and `review`, end to end.

#[path = "../common/mod.rs"]
mod common;
mod find;
mod rate;
mod review;
mod review_ideas;
mod review_lessons;
mod solve;

use assert_cmd::Command;

use common::folder::Folder;

const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

/// Each is a FEN and moves, as two fields of a row.
const MATE_IN_ONE: &str = "6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a7a6 d1d8";
const MATE_IN_TWO: &str = "2r3k1/p4ppp/1q6/8/8/7P/3R1PP1/3R2K1 b - - 0 1,b6b3 d2d8 c8d8 d1d8";
const FORK: &str = "4k3/q4ppp/8/3N4/8/8/PP3PPP/4K3 b - - 0 1,a7a8 d5c7 e8d7 c7a8";

const QUICK_ENGINE: &str = "lucena nodes=16000";
const MISSED_MATE: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. f3 e5 2. g4 Nc6 *\n\n";

impl Folder {
    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    fn tactics(&self, arguments: &str) -> Command {
        let mut command = common::driver();
        command.current_dir(self.path("")).arg("tactics").args(shlex::split(arguments).unwrap());
        command
    }
}

/// One field of each row below the header.
fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let place = csv.lines().next().unwrap().split(',').position(|known| known == name).unwrap();
    csv.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
}
