//! Runs the commands that the README and the manual show.
//!
//! In a `console` block, a line that starts with `$ ` is a command, with its here-document and continued
//! lines; the other lines are sample output. A page's commands run in order in one empty folder, with both
//! programs on PATH, and each must succeed. `DOCS_PAGE=book` runs only the pages whose names hold `book`.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;
use common::{ENGINE, project_path};
use rayon::prelude::*;
use regex::Regex;

/// Each command of a page, with its line number.
fn commands(page: &str) -> Vec<(usize, String)> {
    let here_document = Regex::new(r#"(?:^|[^<])<<-?\s*['"]?(\w+)"#).unwrap();
    let mut commands = Vec::new();
    let mut block_indent = None;
    let mut lines = (1..).zip(page.lines());
    while let Some((number, line)) = lines.next() {
        if let Some((indent, kind)) = line.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) {
            block_indent = (kind.trim() == "console").then_some(indent);
        }
        let Some(indent) = block_indent else { continue };
        let Some(first) = line.trim_start().strip_prefix("$ ") else { continue };
        let mut command = first.to_owned();
        let mut extend = |command: &mut String| {
            let (_, line) = lines.next().unwrap_or_else(|| panic!("the command on line {number} never ends"));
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
        commands.push((number, command));
    }
    commands
}

/// The error is the line of the command that failed, and what it printed.
fn run_page(page: &str) -> Result<(), String> {
    const MARK: &str = "@@ ";
    // `set -e` alone lets the first half of `a && b` fail.
    let step = |(line, command)| format!("echo '{MARK}line {line}'\n{command}\n[ $? = 0 ]\n");
    let script: String = commands(page).into_iter().map(step).collect();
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
    let last = printed.rsplit(MARK).next().unwrap_or_default();
    if output.status.success() { Ok(()) } else { Err(format!("{last}{}", output.status)) }
}

fn pages() -> Vec<PathBuf> {
    let wanted = env::var("DOCS_PAGE").unwrap_or_default();
    let manual = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let is_wanted = |name: &str| name.ends_with(".md") && name.contains(&wanted);
    let all = manual.chain([project_path("README.md")]);
    all.filter(|page| is_wanted(&page.file_name().unwrap().to_string_lossy())).collect()
}

#[test]
fn the_commands_in_the_docs_run() {
    let pages = pages();
    assert!(!pages.is_empty());
    let failure = |page: &PathBuf| {
        run_page(&fs::read_to_string(page).unwrap()).err().map(|cause| format!("{}: {cause}", page.display()))
    };
    let failures: Vec<String> = pages.par_iter().with_max_len(1).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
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
    assert_eq!(commands(page).len(), 2);
    assert_eq!(run_page(page), Ok(()));
}
