//! Runs the commands that a page shows.
//!
//! In a `console` block, a line that starts with `$ ` is a command, with its here-document and continued
//! lines; the other lines are sample output. A page's commands run in order in one empty folder, with both
//! programs on PATH, and each must succeed. In a `console checked` block a command must also print its
//! sample lines, in order; spacing is free, and `...` stands for any text.

use std::env;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use regex::Regex;

use crate::common::ENGINE;

struct Example {
    line: usize,
    command: String,
    must_print: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let here_document = Regex::new(r#"(?:^|[^<])<<-?\s*['"]?(\w+)"#).unwrap();
    let mut examples: Vec<Example> = Vec::new();
    let (mut indent, mut kind) = ("", "");
    let mut lines = (1..).zip(page.lines());
    while let Some((number, line)) = lines.next() {
        if let Some(fence) = line.split_once("```").filter(|(before, _)| before.trim().is_empty()) {
            (indent, kind) = (fence.0, fence.1.trim());
        } else if let Some(first) = line.trim().strip_prefix("$ ").filter(|_| kind.starts_with("console")) {
            let mut command = first.to_owned();
            let mut extend = |command: &mut String| {
                let (_, line) = lines.next().unwrap_or_else(|| panic!("line {number} never ends"));
                *command += &format!("\n{}", line.strip_prefix(indent).unwrap_or(line));
            };
            while command.ends_with(['\\', '|']) {
                extend(&mut command);
            }
            if let Some(end) = here_document.captures(&command).map(|found| format!("\n{}", &found[1])) {
                while !command.ends_with(&end) {
                    extend(&mut command);
                }
            }
            examples.push(Example { line: number, command, must_print: Vec::new() });
        } else if kind == "console checked" && !matches!(line.trim(), "" | "...") {
            examples.last_mut().expect("a command comes first").must_print.push(line.to_owned());
        }
    }
    examples
}

impl Example {
    fn first_missing_line(&self, printed: &str) -> Option<&String> {
        let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut printed = printed.lines().map(spaced);
        self.must_print.iter().find(|sample| {
            let pattern = regex::escape(&spaced(sample)).replace(r"\.\.\.", ".*");
            let pattern = Regex::new(&format!("^{pattern}$")).unwrap();
            !printed.any(|line| pattern.is_match(&line))
        })
    }
}

/// The error is the line of the command that failed, and what it printed.
fn run_page(page: &str) -> Result<(), String> {
    const MARK: &str = "@@ next command\n";
    let examples = examples(page);
    // `set -e` alone lets the first half of `a && b` fail.
    let step = |example: &Example| format!("printf '{MARK}'\n{}\n[ $? = 0 ]\n", example.command);
    let script: String = examples.iter().map(step).collect();
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(ENGINE).parent().unwrap().display();
    let output = Command::new("bash")
        .args(["-e", "-o", "pipefail", "-c", &format!("exec 2>&1\n{script}")])
        .current_dir(folder.path())
        .env("PATH", format!("{programs}:{}", env::var("PATH").unwrap_or_default()))
        .env("HOME", folder.path())
        .env_remove("XDG_DATA_HOME")
        .env_remove("XDG_CONFIG_HOME")
        .write_stdin("")
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let runs: Vec<_> = examples.iter().zip(printed.split(MARK).skip(1)).collect();
    if !output.status.success() {
        let last = runs.last().map(|(example, printed)| format!("line {}\n{printed}", example.line));
        return Err(format!("{}{}", last.unwrap_or_default(), output.status));
    }
    runs.into_iter().try_for_each(|(example, printed)| match example.first_missing_line(printed) {
        Some(missing) => Err(format!("line {}\n{printed}lacks: {missing}", example.line)),
        None => Ok(()),
    })
}

#[test]
fn the_commands_in_the_docs_run() {
    crate::check_pages(|_, page| run_page(page));
}

#[test]
fn a_failing_command_fails_its_page_and_is_named() {
    for command in ["lucena no-such-command", "false | cat", "false && true", "false; true"] {
        let failure = run_page(&format!("```console\n$ true\n$ {command}\n$ true\n```")).unwrap_err();
        assert!(failure.starts_with("line 3\n"), "{failure}");
    }
}

#[test]
fn only_the_commands_of_console_blocks_run() {
    let page = "$ false\n```sh\n$ false\n```\n```console\n$ cat > f \\\n  <<'END'\n$ false\nEND\nfalse\n$ grep false f\n```";
    assert_eq!(examples(page).len(), 2);
    assert_eq!(run_page(page), Ok(()));
}

#[test]
fn a_checked_block_must_print_its_sample_lines_in_order() {
    let run =
        |sample| run_page(&format!("```console checked\n$ printf 'a  b\\nc\\nd e f\\n'\n{sample}\n```"));
    assert_eq!(run("a b\n...\nd ... f"), Ok(()));
    assert!(run("c\na b").unwrap_err().ends_with("lacks: a b"));
    assert!(run("d e").is_err());
}
