//! Other parsers' odd and broken files, read beside python-chess and pgn-extract.

use std::path::{Path, PathBuf};
use std::process::Command;

use lucena::pgn::PgnGame;

use crate::common::{data_path, peer, project_path};
use crate::{read, read_trees};

fn edge_files() -> Vec<PathBuf> {
    let mut files: Vec<_> =
        data_path("games/edge").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    assert_eq!(files.len(), 40);
    files
}

/// Each game's result and final position.
fn endings(text: Vec<u8>) -> Vec<String> {
    let result = |game: &PgnGame| game.result.map_or("*".into(), |result| result.to_string());
    read(text).0.iter().map(|game| format!("{}\t{}", result(game), game.game.position().fen())).collect()
}

/// The files that a peer reads otherwise, each with the number of its games and of ours.
fn differences(theirs: impl Fn(&Path) -> Vec<String>) -> Vec<String> {
    let difference = |path: PathBuf| {
        let (theirs, ours) = (theirs(&path), endings(std::fs::read(&path).unwrap()));
        let name = path.file_stem().unwrap().display();
        (theirs != ours).then(|| format!("{name} {} {}", theirs.len(), ours.len()))
    };
    edge_files().into_iter().filter_map(difference).collect()
}

#[test]
#[ignore = "needs ../shared/data and python-chess"]
fn python_chess_differs_only_where_settled() {
    let script = project_path("tests/formats/python_games.py");
    let output = Command::new("python3").arg(script).args(edge_files()).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let theirs = |path: &Path| {
        let prefix = format!("{}\t", path.display());
        output.lines().filter_map(|line| line.strip_prefix(&prefix)).map(String::from).collect()
    };
    let settled = [
        // The file stops at `63. Kx`, which it drops without a word. We skip the game and say why.
        "corrupted 1 0",
        // It hands on the result `?`, which to us is `*`.
        "empty_body 2 2",
    ];
    assert_eq!(differences(theirs), settled);
}

#[test]
#[ignore = "needs ../shared/data and pgn-extract"]
fn pgn_extract_differs_only_where_settled() {
    let theirs =
        |path: &Path| endings(Command::new(peer("pgn-extract")).arg("-s").arg(path).output().unwrap().stdout);
    // It drops a game with no result after its moves, or with nothing but a comment before the result.
    let dropped = [
        "castling 0 1",
        "empty_body 1 2",
        "newline 0 1",
        "no_moves 0 1",
        "no_moves_but_comment_followed_by_termination_marker 0 2",
        "notnil_0008 0 1",
        "notnil_0009 0 1",
        "notnil_0010 0 1",
        "threefold_repetition 0 1",
    ];
    // It makes several games of one whose tags hold bare quotes.
    let mut settled = [&dropped[..], &["unescaped_quote_header 7 1"]].concat();
    settled.sort_unstable();
    assert_eq!(differences(theirs), settled);
}

#[test]
#[ignore = "needs ../shared/data"]
fn online_games_are_read_without_a_warning() {
    for (name, count) in [("lichess_database", 438), ("lichess_export", 1000)] {
        let (games, warnings) = read(std::fs::read(data_path(&format!("games/{name}.pgn"))).unwrap());
        assert_eq!((games.len(), warnings), (count, Vec::new()));
    }
}

#[test]
#[ignore = "needs ../shared/data and python-chess"]
fn python_chess_finds_the_same_trees_in_what_is_written_back() {
    let folder = tempfile::tempdir().unwrap();
    // A tenth of the online games, since python-chess is slow.
    let export = std::fs::read_to_string(data_path("games/lichess_export.pgn")).unwrap();
    let online = folder.path().join("online.pgn");
    std::fs::write(&online, export.split_inclusive("\n\n\n").step_by(10).collect::<String>()).unwrap();
    let mut python = Command::new("python3");
    python.arg(project_path("tests/formats/python_trees.py"));
    for (number, original) in edge_files().into_iter().chain([online]).enumerate() {
        let (games, warnings) = read_trees(std::fs::read(&original).unwrap());
        if warnings.iter().any(|warning| warning.contains("game skipped")) {
            assert!(number < 40, "only the odd files hold broken games");
            continue;
        }
        let copy = folder.path().join(number.to_string());
        std::fs::write(&copy, games.iter().map(PgnGame::to_string).collect::<String>()).unwrap();
        python.args([original, copy]);
    }
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let variations: usize = String::from_utf8(output.stdout).unwrap().trim().parse().unwrap();
    assert!(variations > 100, "{variations}");
}
