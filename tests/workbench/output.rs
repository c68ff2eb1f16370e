//! A closed pipe, a full disk and a missing folder.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::{Command, Stdio};

use crate::common::{ENGINE, stderr_of};
use crate::{Workdir, assert_has};

const PRINTING: [&str; 7] = [
    "explain",
    "weights show",
    "weights diff default classic",
    "files book/default.txt",
    "book probe",
    "book check default",
    "book export default --out -",
];

fn code_and_stderr(arguments: &str, stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let output = Command::new(ENGINE).args(arguments.split(' ')).stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for arguments in PRINTING {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(code_and_stderr(arguments, writer), (Some(0), String::new()), "{arguments}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for arguments in PRINTING {
        let (code, stderr) = code_and_stderr(arguments, File::create("/dev/full").unwrap());
        assert!(code == Some(1) && stderr.contains("No space left"), "{arguments}: {stderr}");
    }
    // So few bytes fail only when they are flushed.
    let dir = Workdir::new().with("b.txt", "e4");
    let arguments = format!("book export {} --out -", dir.path("b.txt").display());
    assert_eq!(code_and_stderr(&arguments, File::create("/dev/full").unwrap()).0, Some(1));
}

#[test]
fn a_book_that_cannot_be_written_is_named() {
    let dir = Workdir::new().with("games.pgn", "1. e4 *");
    for arguments in ["export default --out no/b.bin", "build games.pgn --out no/b.txt", "add no/b.txt e4"] {
        assert_has(&stderr_of(&mut dir.lucena(&format!("book {arguments}")), 1), &["no/b.", "cannot write"]);
    }
}
