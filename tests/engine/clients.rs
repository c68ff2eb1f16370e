//! The Python clients that users point at the engine.

use assert_cmd::Command;

use crate::common::{ENGINE, project_path};

fn run(script: &str, arguments: &[&str]) {
    let mut python = Command::new("python3");
    python.arg(project_path("tests/engine").join(script)).arg(ENGINE).args(arguments);
    python.timeout(std::time::Duration::from_secs(300)).assert().success();
}

#[test]
#[ignore = "needs Python with pexpect and chess"]
fn an_m2chess_client_plays_on_a_pty() {
    run("m2chess_client.py", &["pty"]);
}

#[test]
#[ignore = "needs Python with pexpect and chess"]
fn an_m2chess_client_plays_on_a_pipe() {
    run("m2chess_client.py", &["pipe"]);
}

#[test]
#[ignore = "needs Python with chess"]
fn python_chess_plays_ponders_and_analyses() {
    run("python_chess_client.py", &[]);
}
