//! What holds of every command that writes a file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;

use crate::common::folder::Folder;
use crate::common::{driver, engine, stderr_of, stdout_of};

/// Every command that writes a file of the user's naming. `<name` is an input, and `>name` an output.
const COMMANDS: [&str; 18] = [
    "lucena --depth 1 --weights <w.toml --book <book.txt --ideas <i.toml --human <h.toml --pgn >a",
    "lucena imitate <games.pgn --weights <w.toml --book <book.txt --out >a",
    "lucena weights set <w.toml middle.fork=1 --out >a",
    "lucena weights scale <w.toml fork=50 --out >a",
    "lucena weights tune <games.pgn --weights <w.toml --out >a",
    "lucena samples --games 1 --nodes 9 --openings <games.pgn --weights <w.toml --out >a",
    "lucena book build <games.pgn --out >a",
    "lucena book export <book.bin.txt --out >a.bin",
    "lucena-driver play --white random --black 'lucena depth=1 weights=<w.toml book=<book.txt human=<h.toml' \
     --max-moves 3 --continue <games.pgn --pgn >a --svg >b",
    "lucena-driver endgame 'w(1,1), r(2,2), b(5,5)' --attacker 'lucena depth=1 weights=<w.toml' --max-moves 1 \
     --out >a --pgn >b",
    "lucena-driver script <script.txt --pgn >a",
    "lucena-driver match --engine 'lucena depth=1 weights=<w.toml' --engine random --games 1 --max-moves 3 \
     --openings <games.pgn --pgn >a --html >b --log >c",
    "lucena-driver report <games.pgn --html >a",
    "lucena-driver spsa --engine 'lucena depth=1 weights=<w.toml' --games 2 --max-moves 3 --parameters <list.txt \
     --openings <games.pgn --out >a --html >b --log >c",
    "lucena-driver review <games.pgn --engine 'lucena nodes=99 weights=<w.toml ideas=<ideas.toml' --out >a \
     --html >b --puzzles >c",
    "lucena-driver tactics find <games.pgn --engine 'lucena nodes=99 weights=<w.toml' --model <model.toml --out >a",
    "lucena-driver tactics rate <puzzles.csv --model <model.toml --out >a",
    "lucena-driver tactics fit <puzzles.csv --out >a",
];
const FASTCHESS: &str = "lucena-driver -engine cmd=lucena arg=--weights=<w.toml -engine cmd=lucena -each depth=1 \
    -maxmoves 1 -openings file=<games.pgn -pgnout file=>a -epdout file=>b -log file=>c -config outname=>d";

fn workshop() -> Folder {
    let folder = Folder::new();
    let puzzle = "a,6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a7a6 d1d8,900\n";
    for (name, text) in [
        ("w.toml", "[middle]\nfork = 20\n"),
        ("i.toml", "[openings]\n"),
        ("h.toml", "checks = 5\n"),
        ("book.txt", "1. e4 e5\n"),
        ("ideas.toml", "[ideas.a]\nwhen = \"own.pawns\"\ntext = \"A.\"\n"),
        ("book.bin.txt", "1. e4 e5\n"),
        ("games.pgn", "[White \"a\"]\n[Black \"b\"]\n\n1. e4 e5 1-0\n"),
        ("script.txt", "engine random\ne4\n"),
        ("list.txt", "theme.king_safety, int, 100, 0, 300, 20, 0.002\n"),
        ("puzzles.csv", &format!("PuzzleId,FEN,Moves,Rating\n{}", puzzle.repeat(20))),
        ("model.toml", include_str!("../../driver/tactics/rating/model.toml")),
    ] {
        folder.write(name, text);
    }
    fs::create_dir(folder.path("folder")).unwrap();
    folder
}

/// The `<` and `>` marks that are left in the line are dropped.
fn run(folder: &Folder, line: &str) -> Command {
    let words = shlex::split(&line.replace(['<', '>'], "")).unwrap();
    let mut command = if words[0] == "lucena" { engine() } else { driver() };
    command.args(&words[1..]).current_dir(folder.path("")).write_stdin("");
    command
}

fn marked(line: &str, mark: char) -> Vec<&str> {
    line.split(mark).skip(1).map(|rest| rest.split([' ', '\'']).next().unwrap()).collect()
}

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

/// Other names for a file. They end as `like` does, since some commands look at the extension.
fn spellings(folder: &Folder, name: &str, like: &str) -> Vec<String> {
    let absolute = folder.path(name).display().to_string().replace('\\', "/");
    let mut names = vec![name.to_owned(), format!("./{name}"), format!("folder/../{name}"), absolute];
    if fs::hard_link(folder.path(name), folder.path(&format!("hard-{like}"))).is_ok() {
        names.push(format!("hard-{like}"));
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(name, folder.path(&format!("soft-{like}"))).unwrap();
        std::os::unix::fs::symlink("..", folder.path("folder/up")).unwrap();
        names.extend([format!("soft-{like}"), format!("folder/up/{name}")]);
    }
    names
}

#[test]
fn no_two_paths_of_a_command_may_be_one_file_however_it_is_spelled() {
    for line in COMMANDS.into_iter().chain([FASTCHESS]) {
        let (inputs, outputs) = (marked(line, '<'), marked(line, '>'));
        let force = if line == FASTCHESS || line.contains("samples") { "" } else { "--force" };
        for (index, output) in outputs.iter().enumerate() {
            let others = inputs.iter().map(|input| (input, false));
            for (other, is_written) in
                others.chain(outputs[..index].iter().flat_map(|it| [(it, false), (it, true)]))
            {
                let folder = workshop();
                if is_written {
                    folder.write(other, "a night's work");
                }
                let names = spellings(&folder, other, output);
                let before = contents(&folder);
                for name in names.iter().filter(|name| name.ends_with(".bin") == output.ends_with(".bin")) {
                    let line = format!("{} {force}", line.replace(&format!(">{output}"), name));
                    let error = stderr_of(&mut run(&folder, &line), 2);
                    let is_appended_to = is_written && force.is_empty();
                    let cause =
                        if is_appended_to { "holds something else" } else { "needs a file of its own" };
                    assert!(error.contains(cause), "{line}: {error}");
                    assert!(contents(&folder) == before, "{line}");
                }
            }
        }
    }
}

#[test]
fn a_file_that_holds_something_else_is_replaced_only_by_force() {
    for line in COMMANDS {
        for output in marked(line, '>') {
            let folder = workshop();
            folder.write(output, "a night's work\n");
            let before = contents(&folder);
            assert!(
                stderr_of(&mut run(&folder, line), 2).starts_with(&format!("error: {output} ")),
                "{line}"
            );
            assert!(contents(&folder) == before, "{line}");
            // The dialogue has no input here, and one game is too few to fit to. Samples are only ever added to.
            if !["--depth 1", "weights tune", "imitate", "samples"].iter().any(|part| line.contains(part)) {
                stdout_of(&mut run(&folder, &format!("{line} --force")));
                assert!(!folder.read(output).contains("night's work"), "{line}");
            }
        }
    }
}

#[test]
fn the_list_above_has_every_command_with_an_output() {
    let flag = regex::Regex::new(r"(?m)^\\fB\\-\\-(out|pgn|html|svg|log|puzzles)\\fR \\fI<FILE").unwrap();
    let (folder, mut found) = (Folder::new(), 0);
    for program in ["lucena", "lucena-driver"] {
        stdout_of(&mut run(&folder, &format!("{program} man --out .")));
    }
    for (path, page) in contents(&folder) {
        let command = path.file_stem().unwrap().to_str().unwrap().replace('-', " ");
        for name in flag.captures_iter(&String::from_utf8(page.unwrap()).unwrap()) {
            let has_it = |line: &&str| {
                line.replace('-', " ").starts_with(&command) && line.contains(&format!("--{} >", &name[1]))
            };
            assert!(COMMANDS.iter().any(has_it), "{command} --{}", &name[1]);
            found += 1;
        }
    }
    assert_eq!(found, COMMANDS.iter().map(|line| marked(line, '>').len()).sum::<usize>());
}

#[test]
fn a_command_draws_over_its_own_page_picture_or_report_and_over_no_other() {
    let folder = workshop();
    let lines = [
        "lucena-driver report games.pgn --html a",
        "lucena-driver play --white random --black random --max-moves 1 --svg b",
        "lucena-driver endgame 'w(1,1), r(2,2), b(5,5)' --max-moves 1 --out c",
    ];
    for line in [lines, lines].concat() {
        stdout_of(&mut run(&folder, line));
    }
    stdout_of(&mut run(&folder, "lucena-driver review games.pgn --engine 'lucena nodes=99' --html d"));
    for other in ["b", "c", "d"] {
        stderr_of(&mut run(&folder, &format!("lucena-driver report games.pgn --html {other}")), 2);
    }
}

#[test]
fn a_file_that_another_run_holds_or_that_is_read_only_is_refused_even_by_force() {
    use lucena::support::files::{Existing, Files};
    let folder = workshop();
    let line = "lucena book build games.pgn --out book.txt --force";
    let held = Files::default().writes("--out", &folder.path("book.txt"), Existing::Continue).unwrap();
    assert!(stderr_of(&mut run(&folder, line), 2).contains("another run is writing to it"));
    drop(held);
    let mut permissions = fs::metadata(folder.path("book.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("book.txt"), permissions).unwrap();
    assert!(stderr_of(&mut run(&folder, line), 2).contains("read-only"));
    assert_eq!(folder.read("book.txt"), "1. e4 e5\n");
}

#[test]
fn a_file_that_appears_during_a_run_is_kept_and_so_is_the_result() {
    use lucena::support::files::{Existing, Files};
    let folder = Folder::new();
    let mut output = Files::default().writes("--out", &folder.path("out"), Existing::Refuse).unwrap();
    folder.write("out", "theirs");
    assert!(output.replace("ours").unwrap_err().to_string().contains("The result is in"));
    assert_eq!(contents(&folder).into_values().flatten().collect::<Vec<_>>(), [&b"ours"[..], b"theirs"]);
}

#[test]
fn a_redirected_stream_is_known_for_the_file_that_it_is() {
    let folder = workshop();
    let driver = |words: &str| {
        let mut command = std::process::Command::new(crate::common::DRIVER);
        command.args(words.split(' ')).current_dir(folder.path("")).stderr(std::process::Stdio::null());
        command
    };
    let before = contents(&folder);
    let games = fs::File::open(folder.path("games.pgn")).unwrap();
    assert_eq!(driver("report - --html games.pgn --force").stdin(games).status().unwrap().code(), Some(2));
    let puzzles = fs::File::options().append(true).open(folder.path("puzzles.csv")).unwrap();
    assert_eq!(driver("tactics rate puzzles.csv").stdout(puzzles).status().unwrap().code(), Some(2));
    assert!(contents(&folder) == before);

    let stdout = fs::File::create(folder.path("g")).unwrap();
    assert!(
        driver("match --engine random --engine greedy --games 2 --pgn g")
            .stdout(stdout)
            .status()
            .unwrap()
            .success()
    );
    let (games, warnings) = crate::read(folder.read("g"));
    assert_eq!((games.len(), warnings.len()), (2, 0));
}
