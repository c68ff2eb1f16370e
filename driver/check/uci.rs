//! The checks of the UCI protocol itself.

use std::time::{Duration, Instant};

use lucena::support::excerpt;
use lucena::{Game, Move};

use super::subject::{CheckResult, Finding, TestSubject, check_warnings, game, require};
use crate::expect::{Key, Wait, pauses};
use crate::players::uci::{InfoValidator, Reply, is_command};
use crate::players::{OptionKind, Score, SearchInfo, Warning, WarningKind};

type UciCheck = fn(&mut TestSubject) -> CheckResult;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    Must,
    /// A failure loses no game, and is only a warning unless the engine dies.
    Should,
    /// The input is outside the protocol, so even a crash is only a warning.
    May,
}

use Requirement::{May, Must, Should};

#[rustfmt::skip]
pub const CHECKS: [(&str, &str, Requirement, UciCheck); 26] = [
    ("id", "gives its name and author", Should, id),
    ("options", "declares each option once, with a default that it takes", Should, options),
    ("info", "reports a score and a legal PV", Should, info),
    ("depth", "obeys `go depth`", Should, |subject| search(subject, QUIET, "go depth 2").map(drop)),
    ("nodes", "obeys `go nodes`", Should, |subject| search(subject, QUIET, "go nodes 1").map(drop)),
    ("movetime", "keeps to `go movetime`", Must, |subject| in_time(subject, QUIET, "go movetime 200")),
    ("clock", "uses the clock of the side to move", Must, clock),
    ("own_clock", "moves when it is told only its own clock", May, own_clock),
    ("no_time", "moves with almost no time left", Must, no_time),
    ("stop", "searches until `stop`, and answers that with one move", Must, stop),
    ("isready", "answers `isready` while it searches", Should, ready_while_searching),
    ("quick_stop", "obeys a `stop` sent right after `go`", Should, quick_stop),
    ("infinite", "holds back even a mate until `stop`", Should, |subject| search_until_stop(subject, MATED_IN_1)),
    ("idle_stop", "ignores `stop` when it is not searching", Should, idle_stop),
    ("ponder", "ponders until `ponderhit` or `stop`", Must, ponder),
    ("multipv", "gives as many lines as `MultiPV` asks for", Should, multi_pv),
    ("searchmoves", "keeps to `searchmoves`", Should, search_moves),
    ("mate_score", "counts a mate in moves, from the mover's side", Should, mate_score),
    ("game_over", "answers `go` where there is no legal move", Should, game_over),
    ("repetition", "moves where a draw could be claimed", Should, repetition),
    ("pv_draw", "ends its PV at a draw by repetition or the fifty-move rule", Should, pv_draw),
    ("short_fen", "reads a FEN without its move counts", May, short_fen),
    ("unknown", "survives an unknown command, option and an empty line", Should, unknown),
    ("spacing", "skips tabs, and unknown words before a command", Should, spacing),
    ("quit", "quits during a search", Should, quit),
    ("end_of_input", "exits when its input ends", Should, end_of_input),
];

/// Positions that no book holds.
const QUIET: &str = "r1bqk2r/1pp2pp1/p1np1n1p/2b1p3/2B1P3/P1NP1N1P/1PP2PP1/R1BQ1K1R w kq - 0 9";
const QUIET_FOR_BLACK: &str = "r1bqk2r/1pp2pp1/p1np1n1p/2b1p3/2B1P3/P1NP1N1P/1PP2PP1/R1BQ1K1R b kq - 0 9";
const MATE_IN_2: &str = "7k/p7/P4K2/8/8/8/8/1R6 w - - 0 1";
const MATED_IN_1: &str = "7k/p7/P5K1/8/8/8/8/1R6 b - - 0 1";
const NUMBER_KEYS: [&str; 9] =
    ["depth", "seldepth", "time", "nodes", "nps", "cp", "mate", "hashfull", "tbhits"];
/// How long a search is watched for a `bestmove` that must not come.
const WATCH_TIME: Duration = Duration::from_millis(200);
/// The most that a search of well under a second may take, even on a busy machine.
const MAX_DELAY: Duration = Duration::from_millis(1_500);

struct CheckedSearch {
    best: Move,
    search: SearchInfo,
    /// How many MultiPV lines it gave.
    pv_count: usize,
    lines: Vec<String>,
    warnings: Vec<Warning>,
}

fn is_best_move(line: &str) -> bool {
    matches!(Reply::parse(line), Reply::BestMove { .. })
}

fn synchronize(subject: &mut TestSubject) -> CheckResult<Vec<String>> {
    subject.send("isready")?;
    subject.lines_until("`readyok`", |line| is_command(line, "readyok"))
}

fn start(subject: &mut TestSubject, fen: &str, go: &str) -> CheckResult<Game> {
    subject.send(&format!("position fen {fen}\n{go}"))?;
    Ok(game(fen, ""))
}

fn search(subject: &mut TestSubject, fen: &str, go: &str) -> CheckResult<CheckedSearch> {
    let game = start(subject, fen, go)?;
    read_search(subject, &game)
}

/// Reads a search to its move, which must be legal. Its lines are checked as in a match.
fn read_search(subject: &mut TestSubject, game: &Game) -> CheckResult<CheckedSearch> {
    let (lines, position) = (subject.lines_until("`bestmove`", is_best_move)?, game.position());
    let (mut validator, mut search, mut pv_count) =
        (InfoValidator::new(&subject.spec.name, game, &subject.spec), SearchInfo::default(), 0);
    let mut best = None;
    for line in &lines {
        match Reply::parse(line) {
            Reply::Info(info) => {
                validator.line(&info);
                info.update(&mut search);
                pv_count = pv_count.max(info.pv().next().map_or(0, |_| info.rank));
            }
            Reply::BestMove { best: text, ponder } => {
                best = position.parse_move(text).ok();
                if let Some(mv) = best {
                    validator.best_move(mv, text);
                    validator.ponder_move(mv, ponder);
                }
            }
            _ => {}
        }
    }
    let last = || excerpt(lines.last().map_or("", String::as_str));
    let best = best.ok_or_else(|| Finding::Failure(format!("`{}` is not a legal move", last())))?;
    let warnings = validator.finish();
    check_warnings(&warnings)?;
    Ok(CheckedSearch { best, search, pv_count, lines, warnings })
}

fn require_no_best_move(lines: &[String], when: &str) -> CheckResult {
    require(!lines.iter().any(|line| is_best_move(line)), || format!("it printed `bestmove` {when}"))
}

fn skip_without_option(subject: &mut TestSubject, option: &str) -> CheckResult {
    let is_offered =
        subject.player()?.identity().options.iter().any(|it| it.name.eq_ignore_ascii_case(option));
    if is_offered { Ok(()) } else { Err(Finding::Skipped(format!("it has no option {option}"))) }
}

fn id(subject: &mut TestSubject) -> CheckResult {
    let identity = subject.player()?.identity();
    require(identity.name.is_some(), || "there is no `id name`".into())?;
    require(identity.author.is_some(), || "there is no `id author`".into())
}

fn options(subject: &mut TestSubject) -> CheckResult {
    let options = subject.player()?.identity().options;
    options.iter().enumerate().try_for_each(|(index, option)| {
        let name = excerpt(&option.name);
        let is_first =
            !options[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&option.name));
        require(is_first, || format!("`{name}` is declared twice"))?;
        let default = option.default.as_deref().unwrap_or_default();
        match option.kind.value_error(default) {
            Some(valid) if option.kind != OptionKind::Button => {
                let (default, valid) = (excerpt(default), excerpt(&valid));
                Err(Finding::Failure(format!("`{name}` has the default `{default}`, and is {valid}")))
            }
            _ => Ok(()),
        }
    })
}

fn info(subject: &mut TestSubject) -> CheckResult {
    let CheckedSearch { search, pv_count, lines, .. } = search(subject, QUIET, "go movetime 100")?;
    for line in lines.iter().filter(|line| matches!(Reply::parse(line), Reply::Info(_))) {
        let words: Vec<_> = line.split_whitespace().take_while(|&word| word != "string").collect();
        let is_bad = |pair: &&[&str]| NUMBER_KEYS.contains(&pair[0]) && pair[1].parse::<i64>().is_err();
        if let Some(pair) = words.windows(2).find(is_bad) {
            return Err(Finding::Failure(format!("`{}` has no whole number", excerpt(&pair.join(" ")))));
        }
    }
    require(search.score.is_some(), || "no `info` line has an exact score".into())?;
    require(pv_count > 0, || "no `info` line has a `pv`".into())
}

fn in_time(subject: &mut TestSubject, fen: &str, go: &str) -> CheckResult {
    synchronize(subject)?;
    let started = Instant::now();
    search(subject, fen, go)?;
    let time = started.elapsed().saturating_sub(pauses::since(started));
    require(time < MAX_DELAY, || format!("it took {:.1} s", time.as_secs_f32()))
}

fn clock(subject: &mut TestSubject) -> CheckResult {
    in_time(subject, QUIET, "go wtime 1000 btime 3600000 winc 0 binc 60000")?;
    in_time(subject, QUIET_FOR_BLACK, "go wtime 3600000 btime 1000 winc 60000 binc 0")?;
    in_time(subject, QUIET, "go wtime 400 btime 400 movestogo 1")
}

fn own_clock(subject: &mut TestSubject) -> CheckResult {
    in_time(subject, QUIET, "go wtime 100")?;
    in_time(subject, QUIET_FOR_BLACK, "go btime 100")
}

fn no_time(subject: &mut TestSubject) -> CheckResult {
    ["go wtime 1 btime 1", "go movetime 1"].into_iter().try_for_each(|go| in_time(subject, QUIET, go))
}

fn search_until_stop(subject: &mut TestSubject, fen: &str) -> CheckResult {
    let game = start(subject, fen, "go infinite")?;
    require_no_best_move(&subject.lines_within(WATCH_TIME, is_best_move)?, "before `stop`")?;
    subject.send("stop")?;
    read_search(subject, &game).map(drop)
}

fn stop(subject: &mut TestSubject) -> CheckResult {
    search_until_stop(subject, QUIET)?;
    require_no_best_move(&synchronize(subject)?, "twice")
}

fn ready_while_searching(subject: &mut TestSubject) -> CheckResult {
    let game = start(subject, QUIET, "go infinite")?;
    require_no_best_move(
        &[subject.lines_within(WATCH_TIME, is_best_move)?, synchronize(subject)?].concat(),
        "before `stop`",
    )?;
    subject.send("stop")?;
    read_search(subject, &game).map(drop)
}

/// A `stop` is easily lost if it arrives before the search has started.
fn quick_stop(subject: &mut TestSubject) -> CheckResult {
    search(subject, QUIET, "go infinite\nstop").map(drop)
}

fn idle_stop(subject: &mut TestSubject) -> CheckResult {
    subject.send("stop")?;
    require_no_best_move(&synchronize(subject)?, "with no search")?;
    search(subject, QUIET, "go movetime 20").map(drop)
}

fn ponder(subject: &mut TestSubject) -> CheckResult {
    skip_without_option(subject, "Ponder")?;
    subject.send("setoption name Ponder value true")?;
    for end in ["ponderhit", "stop"] {
        let game = start(subject, QUIET, "go ponder wtime 1000 btime 1000")?;
        require_no_best_move(&subject.lines_within(WATCH_TIME, is_best_move)?, "while it was to ponder")?;
        subject.send(end)?;
        read_search(subject, &game)?;
    }
    subject.send("setoption name Ponder value false")
}

fn multi_pv(subject: &mut TestSubject) -> CheckResult {
    skip_without_option(subject, "MultiPV")?;
    subject.send("setoption name MultiPV value 3")?;
    let pv_count = search(subject, QUIET, "go movetime 200")?.pv_count;
    require(pv_count == 3, || format!("it gave {pv_count}"))?;
    subject.send("setoption name MultiPV value 1")
}

fn search_moves(subject: &mut TestSubject) -> CheckResult {
    let best = search(subject, QUIET, "go movetime 20 searchmoves c4a6 c1h6")?.best.to_string();
    require(["c4a6", "c1h6"].contains(&best.as_str()), || format!("it played {best}"))
}

fn mate_score(subject: &mut TestSubject) -> CheckResult {
    [(MATE_IN_2, 2), (MATED_IN_1, -1)].into_iter().try_for_each(|(fen, moves)| {
        let score = search(subject, fen, "go movetime 200")?.search.score;
        let given = score.map_or("none".into(), |score| score.to_string());
        require(score == Some(Score::Mate(moves)), || {
            format!("the score is `mate {moves}`, and it gave {given}")
        })
    })
}

fn game_over(subject: &mut TestSubject) -> CheckResult {
    for fen in ["R6k/8/6K1/8/8/8/8/8 b - - 0 1", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        start(subject, fen, "go movetime 20")?;
        subject.lines_until("`bestmove`", is_best_move)?;
    }
    synchronize(subject).map(drop)
}

fn repetition(subject: &mut TestSubject) -> CheckResult {
    let moves = "f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6";
    subject.send(&format!("position fen {QUIET} moves {moves}\ngo movetime 20"))?;
    read_search(subject, &game(QUIET, moves)).map(drop)
}

/// In each game White is a rook down, and the draw is one ply away.
fn pv_draw(subject: &mut TestSubject) -> CheckResult {
    const LOST: &str = "r6k/7p/8/8/8/8/6PP/6K1 w - -";
    for (clock, moves) in [(99, ""), (0, "g1f2 a8b8 f2g1 b8a8 g1f2 a8c8 f2e2 c8b8 e2e3 b8a8")] {
        let fen = format!("{LOST} {clock} 80");
        let keyword = if moves.is_empty() { "" } else { " moves " };
        subject.send(&format!("position fen {fen}{keyword}{moves}\ngo movetime 50"))?;
        let warnings = read_search(subject, &game(&fen, moves))?.warnings;
        if let Some(warning) = warnings.into_iter().find(|warning| warning.kind == WarningKind::PvPastDraw) {
            return Err(Finding::Warning(warning.text));
        }
    }
    Ok(())
}

fn short_fen(subject: &mut TestSubject) -> CheckResult {
    search(subject, "8/8/p7/k1K5/pP6/8/8/8 b - b3", "go movetime 20").map(drop)
}

fn unknown(subject: &mut TestSubject) -> CheckResult {
    subject.send("xyzzy\n\nsetoption name No Such Option value 1")?;
    synchronize(subject)?;
    search(subject, QUIET, "go movetime 20").map(drop)
}

fn spacing(subject: &mut TestSubject) -> CheckResult {
    // An engine that has understood answers at once, so the wait for one that has not can be short.
    ["\tisready  ", "xyzzy isready"].into_iter().try_for_each(|line| {
        subject.send(line)?;
        let is_ready = |line: &str| is_command(line, "readyok");
        let lines = subject.lines_within(MAX_DELAY, is_ready)?;
        require(lines.iter().any(|line| is_ready(line)), || "it did not print `readyok`".into())
    })?;
    subject.send(&format!("position  fen\t{QUIET_FOR_BLACK}\ngo\tmovetime  20"))?;
    read_search(subject, &game(QUIET_FOR_BLACK, "")).map(drop)
}

fn quit(subject: &mut TestSubject) -> CheckResult {
    start(subject, QUIET, "go infinite\nquit")?;
    await_exit(subject)
}

fn end_of_input(subject: &mut TestSubject) -> CheckResult {
    subject.session()?.press(Key::CtrlD)?;
    await_exit(subject)
}

fn await_exit(subject: &mut TestSubject) -> CheckResult {
    let mut wait = Wait::at_most(subject.spec.timeout, "");
    let session = subject.session()?;
    let exit = session.expect_exit(&mut wait)?;
    let crash = format!("{} {exit}{}", session.name(), session.last_output());
    subject.terminate();
    if exit.is_crash() { Err(Finding::Crash(crash)) } else { Ok(()) }
}
