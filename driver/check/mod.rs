//! `lucena-driver check`: tests a program's protocol support and its handling of edge cases.

mod perft;
mod positions;
mod subject;
mod uci;

use std::path::Path;
use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, outln};
use serde::Serialize;
use serde_json::json;

use crate::expect::{Ending, quote_word};
use crate::players::{Kind, PlayerSpec, Protocol, split_words};
use subject::{CheckResult, Finding, TestSubject, game};
use uci::Requirement;

/// For each move, where the player has no limit of its own.
const MOVE_TIME: Duration = Duration::from_millis(50);

/// Test an engine's protocol support and its handling of edge cases
///
/// A failure is a crash, or would lose games or break analysis, and makes the exit code 1. A warning is for something that the
/// protocol requires but most GUIs do not rely on.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver check ./my-engine
  lucena-driver check 'cmd=fairymax proto=xboard' --json")]
pub struct Args {
    /// The program, with or without cmd=, and its settings. It has timeout= seconds for each answer, here 5 unless given
    #[arg(value_name = "PLAYER")]
    player: String,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Failed,
    Warning,
    Skipped,
}

#[derive(Serialize)]
struct CheckReport {
    name: &'static str,
    about: &'static str,
    status: Status,
    detail: Option<String>,
    /// How to reproduce the fault: the lines that were sent, or the position and its moves.
    repeat: Vec<String>,
}

struct Checker {
    subject: TestSubject,
    reports: Vec<CheckReport>,
    prints: bool,
}

pub fn run(args: Args) -> Result<()> {
    check(read_player(&args.player)?, args.json).map(drop)
}

/// Prints the results. It fails if a check does, and else gives the names of those that warn.
pub fn check(spec: PlayerSpec, as_json: bool) -> Result<Vec<&'static str>> {
    let name = spec.name.clone();
    // A program that does not exist has failed no check.
    spec.named_files()?;
    let uci_checks: &[_] = if spec.speaks_uci() { &uci::CHECKS } else { &[] };
    let mut checker = Checker { subject: TestSubject::new(spec), reports: Vec::new(), prints: !as_json };
    // Every later check would only wait for the same answer again.
    if checker.run_check("start", "starts, and finishes its handshake", TestSubject::start)?
        && checker.run_check("move", "makes a move", |subject| positions::ask(subject, Game::default()))?
    {
        for &(name, about, requirement, check) in uci_checks {
            checker.run_check(name, about, |subject| {
                check(subject).map_err(|finding| {
                    if requirement == Requirement::May {
                        subject.excuse();
                    }
                    if requirement == Requirement::Must { finding } else { finding.downgrade() }
                })
            })?;
        }
        for (name, about, fen, moves) in positions::CASES {
            checker.run_check(name, about, |subject| positions::ask(subject, game(fen, moves)))?;
        }
        checker.run_check("many_moves", "has room for 218 legal moves", positions::many_moves)?;
        checker.run_check("long_game", "moves after a game of 300 moves", positions::long_game)?;
        checker.run_check("games", "plays a game with each colour", positions::whole_games)?;
        checker.run_check("perft", "generates the moves that the rules give", perft::compare)?;
        checker.run_check("exit", "ends without a crash", TestSubject::start_and_end)?;
    }
    let checks = checker.reports;
    let count = |status| checks.iter().filter(|report| report.status == status).count();
    let [ok, failed, warnings, skipped] =
        [Status::Ok, Status::Failed, Status::Warning, Status::Skipped].map(count);
    if as_json {
        outln!(
            "{}",
            json!({"player": name, "ok": ok, "failed": failed, "warnings": warnings, "skipped": skipped, "checks": checks})
        )?;
    } else {
        outln!("\n{name}: {ok} ok, {failed} failed, {warnings} with a warning, {skipped} skipped.")?;
    }
    let [failures, warned] = [Status::Failed, Status::Warning]
        .map(|status| checks.iter().filter(|it| it.status == status).map(|it| it.name).collect::<Vec<_>>());
    if failed == 0 { Ok(warned) } else { Err(Error::run(format!("{name} failed: {}", failures.join(", ")))) }
}

/// Only a program can be checked, so its `cmd=` may be left out.
pub fn read_player(text: &str) -> Result<PlayerSpec> {
    const SHARED: &str = "timeout=5 book=none";
    let is_path = Path::new(text).is_file() && text != "lucena";
    let mut words = if is_path { vec![text.into()] } else { split_words(text).unwrap_or_default() };
    let names_program =
        |word: &&mut String| is_path || (!word.contains('=') && PlayerSpec::parse(word).is_err());
    let text = &match words.first_mut().filter(names_program) {
        Some(program) => {
            program.insert_str(0, "cmd=");
            words.iter().map(|word| quote_word(word)).collect::<Vec<_>>().join(" ")
        }
        None => text.into(),
    };
    let mut spec = PlayerSpec::parse_with(text, SHARED)?;
    match spec.kind {
        // Its prompts have far less to check, so they are used only if asked for.
        Kind::Lucena => spec = PlayerSpec::parse_with(text, &format!("{SHARED} proto=uci")).unwrap_or(spec),
        Kind::Program(_) => {}
        _ => return Err(Error::input(format!("{} is not a program; name lucena or cmd=PROGRAM", spec.name))),
    }
    // A profile may have no placeholder for a time limit.
    if spec.limits.is_empty() && (spec.protocol() != Protocol::Prompt || spec.kind == Kind::Lucena) {
        spec.limits.movetime = Some(MOVE_TIME);
    }
    Ok(spec)
}

impl Checker {
    /// Runs one check, and returns whether it did not fail.
    fn run_check(
        &mut self,
        name: &'static str,
        about: &'static str,
        check: impl FnOnce(&mut TestSubject) -> CheckResult,
    ) -> Result<bool> {
        let result = check(&mut self.subject);
        let mut repeat = std::mem::take(&mut self.subject.transcript);
        let (mut status, mut detail) = match result {
            Ok(()) => (Status::Ok, None),
            Err(Finding::Failure(detail) | Finding::Crash(detail)) => (Status::Failed, Some(detail)),
            Err(Finding::Warning(detail)) => (Status::Warning, Some(detail)),
            Err(Finding::Skipped(detail)) => (Status::Skipped, Some(detail)),
            Err(Finding::Abort(error)) => return Err(error),
        };
        if matches!(status, Status::Failed | Status::Warning) {
            // Its late output must not reach the next check.
            self.subject.terminate();
        }
        // To die is to fail, also where a wrong answer would only be worth a warning.
        let death = self.subject.endings.take().into_iter().find(|ending| {
            let is_fault = ending.exit.code() != 0 || status == Status::Warning;
            ending.exit.is_crash() || (is_fault && !ending.was_told_to_quit)
        });
        if let Some(Ending { name, exit, last_output, .. }) = death
            && status != Status::Failed
        {
            (status, detail) = (Status::Failed, Some(format!("{name} {exit}{last_output}")));
        }
        if matches!(status, Status::Ok | Status::Skipped) {
            repeat.clear();
        }
        let report = CheckReport { name, about, status, detail, repeat };
        if self.prints {
            outln!("{}", report.text())?;
        }
        self.reports.push(report);
        Ok(status != Status::Failed)
    }
}

impl CheckReport {
    fn text(&self) -> String {
        let label = ["ok", "FAILED", "warning", "skipped"][self.status as usize];
        let mut text = format!("{label:8} {:17} {}", self.name, self.about);
        let repeat = self.repeat.iter().map(|line| format!("> {line}"));
        for line in self.detail.iter().flat_map(|detail| detail.lines()).map(String::from).chain(repeat) {
            text += &format!("\n           {line}");
        }
        text
    }
}
