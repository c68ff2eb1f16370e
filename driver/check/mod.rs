//! `lucena-driver check`: puts a program through its protocol and the awkward cases, and says what failed.

mod perft;
mod positions;
mod probe;
mod uci;

use std::time::Duration;

use lucena::outln;
use lucena::support::{Error, Result};
use serde::Serialize;
use serde_json::json;

use crate::players::{Kind, PlayerSpec, Protocol};
use probe::{Finding, Probe, Verdict};
use uci::Duty;

/// For each move, where the player has no limit of its own.
const MOVE_TIME: Duration = Duration::from_millis(50);

/// Put an engine through its protocol and the awkward cases, and say what failed
///
/// A failure would cost games or break analysis, and the exit code is then 1. A warning is for what the protocol
/// asks and most interfaces do without.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver check cmd=./my-engine
  lucena-driver check 'cmd=fairymax proto=xboard' --json")]
pub struct Args {
    /// The program and its settings. It has timeout= seconds for each answer, here 5 unless given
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
struct Row {
    name: &'static str,
    about: &'static str,
    status: Status,
    detail: Option<String>,
    /// How to see the fault again: the lines that were sent, or the position and its moves.
    repeat: Vec<String>,
}

struct Examiner {
    probe: Probe,
    rows: Vec<Row>,
    prints: bool,
}

pub fn run(args: Args) -> Result<()> {
    let spec = read_player(&args.player)?;
    let name = spec.name.clone();
    // A program that does not exist has failed no check.
    spec.files()?;
    let speaks_uci = spec.speaks_uci();
    let mut examiner = Examiner { probe: Probe::new(spec), rows: Vec::new(), prints: !args.json };
    // Every later check would only wait for the same answer again.
    if examiner.try_out("start", "starts, and finishes its handshake", Probe::start)?
        && examiner.try_out("move", "makes a move", positions::first_move)?
    {
        for (name, about, duty, check) in uci::CHECKS.into_iter().filter(|_| speaks_uci) {
            let soften = |finding: Finding| if duty == Duty::Should { finding.soften() } else { finding };
            examiner.try_out(name, about, |probe| check(probe).map_err(soften))?;
        }
        for case in &positions::CASES {
            examiner.try_out(case.name, case.about, |probe| case.put_to(probe))?;
        }
        examiner.try_out("many_moves", "has room for 218 legal moves", positions::many_moves)?;
        examiner.try_out("long_game", "moves after a game of 300 moves", positions::long_game)?;
        examiner.try_out("games", "plays a game with each colour", positions::whole_games)?;
        examiner.try_out("perft", "generates the moves that the rules give", perft::compare)?;
    }
    let count = |status| examiner.rows.iter().filter(|row| row.status == status).count();
    let [ok, failed, warnings, skipped] =
        [Status::Ok, Status::Failed, Status::Warning, Status::Skipped].map(count);
    if args.json {
        let checks = &examiner.rows;
        outln!(
            "{}",
            json!({"player": name, "ok": ok, "failed": failed, "warnings": warnings, "skipped": skipped, "checks": checks})
        )?;
    } else {
        outln!("\n{name}: {ok} ok, {failed} failed, {warnings} with a warning, {skipped} skipped.")?;
    }
    let failures: Vec<_> =
        examiner.rows.iter().filter(|row| row.status == Status::Failed).map(|row| row.name).collect();
    if failed == 0 { Ok(()) } else { Err(Error::run(format!("{name} failed: {}", failures.join(", ")))) }
}

fn read_player(text: &str) -> Result<PlayerSpec> {
    const SHARED: &str = "timeout=5 book=none";
    let mut spec = PlayerSpec::parse_with(text, SHARED)?;
    match spec.kind {
        // Its prompts have far less to check, so they are used only if asked for.
        Kind::Lucena => spec = PlayerSpec::parse_with(text, &format!("{SHARED} proto=uci")).unwrap_or(spec),
        Kind::Program(_) => {}
        _ => return Err(Error::input(format!("{} is no program; name lucena or cmd=PROGRAM", spec.name))),
    }
    // A profile need have no place for a time.
    if spec.limits.is_empty() && (spec.protocol() != Protocol::Prompt || spec.kind == Kind::Lucena) {
        spec.limits.movetime = Some(MOVE_TIME);
    }
    Ok(spec)
}

impl Examiner {
    /// Runs one check, and gives whether the program got through it.
    fn try_out(
        &mut self,
        name: &'static str,
        about: &'static str,
        check: impl FnOnce(&mut Probe) -> Verdict,
    ) -> Result<bool> {
        let verdict = check(&mut self.probe);
        let mut repeat = self.probe.take_transcript();
        let (status, detail) = match verdict {
            Ok(()) => (Status::Ok, None),
            Err(Finding::Failure(detail)) => (Status::Failed, Some(detail)),
            Err(Finding::Warning(detail)) => (Status::Warning, Some(detail)),
            Err(Finding::Skipped(detail)) => (Status::Skipped, Some(detail)),
            Err(Finding::Abort(error)) => return Err(error),
        };
        match status {
            Status::Ok | Status::Skipped => repeat.clear(),
            // Whatever it still has to say must not reach the next check.
            Status::Failed | Status::Warning => self.probe.hang_up(),
        }
        let row = Row { name, about, status, detail, repeat };
        if self.prints {
            outln!("{}", row.text())?;
        }
        self.rows.push(row);
        Ok(status != Status::Failed)
    }
}

impl Row {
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
