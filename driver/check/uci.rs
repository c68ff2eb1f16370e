//! The checks of the UCI protocol itself.

use std::time::{Duration, Instant};

use lucena::support::excerpt;
use lucena::{Game, Move};

use super::probe::{Finding, Probe, Verdict, game, heed, require};
use crate::expect::{Key, Wait, pauses};
use crate::players::uci::{Audit, Reply, is_word};
use crate::players::{OptionKind, Score, Thought};

type Check = fn(&mut Probe) -> Verdict;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Must,
    /// A failure costs no game, and draws only a warning.
    Should,
}

use Duty::{Must, Should};

#[rustfmt::skip]
pub const CHECKS: [(&str, &str, Duty, Check); 24] = [
    ("id", "gives its name and author", Should, id),
    ("options", "declares each option once, with a default that it takes", Should, options),
    ("info", "reports a score and a legal PV", Should, info),
    ("depth", "obeys `go depth`", Should, |probe| search(probe, QUIET, "go depth 2").map(drop)),
    ("nodes", "obeys `go nodes`", Should, |probe| search(probe, QUIET, "go nodes 1").map(drop)),
    ("movetime", "keeps to `go movetime`", Must, |probe| in_time(probe, QUIET, "go movetime 200")),
    ("clock", "goes by the mover's clock", Must, clock),
    ("no_time", "moves with almost no time left", Must, no_time),
    ("stop", "searches until `stop`, and answers that with one move", Must, stop),
    ("isready", "answers `isready` while it searches", Should, ready_while_searching),
    ("quick_stop", "heeds a `stop` that comes right behind `go`", Should, quick_stop),
    ("infinite", "holds back even a mate until `stop`", Should, infinite),
    ("idle_stop", "ignores `stop` when it is not searching", Should, idle_stop),
    ("ponder", "ponders until `ponderhit` or `stop`", Must, ponder),
    ("multipv", "gives as many lines as `MultiPV` asks for", Should, multi_pv),
    ("searchmoves", "keeps to `searchmoves`", Should, search_moves),
    ("mate_score", "counts a mate in moves, from the mover's side", Should, mate_score),
    ("game_over", "answers `go` where there is no legal move", Should, game_over),
    ("repetition", "moves where a draw could be claimed", Should, repetition),
    ("short_fen", "reads a FEN without its move counts", Should, short_fen),
    ("unknown", "lives through an unknown command, option and an empty line", Should, unknown),
    ("spacing", "passes over tabs, and unknown words before a command", Should, spacing),
    ("quit", "quits during a search", Should, quit),
    ("end_of_input", "exits when its input ends", Should, end_of_input),
];

/// Positions that no book holds.
const QUIET: &str = "r1bqk2r/1pp2pp1/p1np1n1p/2b1p3/2B1P3/P1NP1N1P/1PP2PP1/R1BQ1K1R w kq - 0 9";
const QUIET_FOR_BLACK: &str = "r1bqk2r/1pp2pp1/p1np1n1p/2b1p3/2B1P3/P1NP1N1P/1PP2PP1/R1BQ1K1R b kq - 0 9";
const MATE_IN_2: &str = "7k/p7/P4K2/8/8/8/8/1R6 w - - 0 1";
const MATED_IN_1: &str = "7k/p7/P5K1/8/8/8/8/1R6 b - - 0 1";
/// How long a search is watched for a `bestmove` that must not come.
const WATCH: Duration = Duration::from_millis(200);
/// What a search that was given well under a second may take, on a busy machine too.
const LATEST: Duration = Duration::from_millis(1_500);

struct Answer {
    best: Move,
    thought: Thought,
    /// How many lines of play it gave.
    ranks: usize,
}

fn is_best_move(line: &str) -> bool {
    matches!(Reply::parse(line), Reply::BestMove { .. })
}

fn synchronize(probe: &mut Probe) -> Verdict<Vec<String>> {
    probe.send("isready")?;
    probe.lines_until("`readyok`", |line| is_word(line, "readyok"))
}

fn start(probe: &mut Probe, fen: &str, go: &str) -> Verdict<Game> {
    probe.send(&format!("position fen {fen}\n{go}"))?;
    Ok(game(fen, ""))
}

fn search(probe: &mut Probe, fen: &str, go: &str) -> Verdict<Answer> {
    let game = start(probe, fen, go)?;
    answer(probe, &game)
}

/// Reads a search to its move, which must be legal. Its lines are checked as in a match.
fn answer(probe: &mut Probe, game: &Game) -> Verdict<Answer> {
    let (lines, position) = (probe.lines_until("`bestmove`", is_best_move)?, game.position());
    let (mut audit, mut thought, mut ranks) = (Audit::new(&probe.spec.name, position), Thought::default(), 0);
    let mut best = None;
    for line in &lines {
        match Reply::parse(line) {
            Reply::Info(info) => {
                audit.line(&info);
                info.update(&mut thought);
                ranks = ranks.max(info.pv().next().map_or(0, |_| info.rank));
            }
            Reply::BestMove { best: text, ponder } => {
                best = position.parse_move(text).ok();
                best.inspect(|&mv| _ = audit.ponder_move(mv, ponder));
            }
            _ => {}
        }
    }
    let last = || excerpt(lines.last().map_or("", String::as_str));
    let best = best.ok_or_else(|| Finding::Failure(format!("`{}` is no legal move", last())))?;
    heed(&audit.finish())?;
    Ok(Answer { best, thought, ranks })
}

fn holds_back(lines: &[String], since: &str) -> Verdict {
    require(!lines.iter().any(|line| is_best_move(line)), || format!("it printed `bestmove` {since}"))
}

fn needs(probe: &mut Probe, option: &str) -> Verdict {
    let is_offered = probe.player()?.identity().options.iter().any(|it| it.name.eq_ignore_ascii_case(option));
    if is_offered { Ok(()) } else { Err(Finding::Skipped(format!("it has no option {option}"))) }
}

fn id(probe: &mut Probe) -> Verdict {
    let identity = probe.player()?.identity();
    require(identity.name.is_some(), || "there is no `id name`".into())?;
    require(identity.author.is_some(), || "there is no `id author`".into())
}

fn options(probe: &mut Probe) -> Verdict {
    let options = probe.player()?.identity().options;
    options.iter().enumerate().try_for_each(|(index, option)| {
        let name = excerpt(&option.name);
        let is_first =
            !options[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&option.name));
        require(is_first, || format!("`{name}` is declared twice"))?;
        let default = option.default.as_deref().unwrap_or_default();
        let objection = option.kind.objection(default).filter(|_| option.kind != OptionKind::Button);
        require(objection.is_none(), || {
            format!(
                "`{name}` has the default `{}`, and is {}",
                excerpt(default),
                excerpt(&objection.unwrap_or_default())
            )
        })
    })
}

fn info(probe: &mut Probe) -> Verdict {
    let Answer { thought, ranks, .. } = search(probe, QUIET, "go movetime 100")?;
    require(thought.score.is_some(), || "no `info` line has an exact score".into())?;
    require(ranks > 0, || "no `info` line has a `pv`".into())
}

fn in_time(probe: &mut Probe, fen: &str, go: &str) -> Verdict {
    synchronize(probe)?;
    let started = Instant::now();
    search(probe, fen, go)?;
    let time = started.elapsed().saturating_sub(pauses::since(started));
    require(time < LATEST, || format!("it took {:.1} s", time.as_secs_f32()))
}

fn clock(probe: &mut Probe) -> Verdict {
    in_time(probe, QUIET, "go wtime 1000 btime 3600000 winc 0 binc 60000")?;
    in_time(probe, QUIET_FOR_BLACK, "go wtime 3600000 btime 1000 winc 60000 binc 0")?;
    in_time(probe, QUIET, "go wtime 400 btime 400 movestogo 1")
}

fn no_time(probe: &mut Probe) -> Verdict {
    ["go wtime 1 btime 1", "go movetime 1"].into_iter().try_for_each(|go| in_time(probe, QUIET, go))
}

fn stop(probe: &mut Probe) -> Verdict {
    let game = start(probe, QUIET, "go infinite")?;
    holds_back(&probe.lines_within(WATCH, is_best_move)?, "before `stop`")?;
    probe.send("stop")?;
    answer(probe, &game)?;
    holds_back(&synchronize(probe)?, "twice")
}

fn ready_while_searching(probe: &mut Probe) -> Verdict {
    let game = start(probe, QUIET, "go infinite")?;
    holds_back(&[probe.lines_within(WATCH, is_best_move)?, synchronize(probe)?].concat(), "before `stop`")?;
    probe.send("stop")?;
    answer(probe, &game).map(drop)
}

/// It is easily lost, by overtaking the start of the search.
fn quick_stop(probe: &mut Probe) -> Verdict {
    let game = start(probe, QUIET, "go infinite\nstop")?;
    answer(probe, &game).map(drop)
}

fn infinite(probe: &mut Probe) -> Verdict {
    let game = start(probe, MATED_IN_1, "go infinite")?;
    holds_back(&probe.lines_within(WATCH, is_best_move)?, "before `stop`")?;
    probe.send("stop")?;
    answer(probe, &game).map(drop)
}

fn idle_stop(probe: &mut Probe) -> Verdict {
    probe.send("stop")?;
    holds_back(&synchronize(probe)?, "with no search")?;
    search(probe, QUIET, "go movetime 20").map(drop)
}

fn ponder(probe: &mut Probe) -> Verdict {
    needs(probe, "Ponder")?;
    probe.send("setoption name Ponder value true")?;
    for end in ["ponderhit", "stop"] {
        let game = start(probe, QUIET, "go ponder wtime 1000 btime 1000")?;
        holds_back(&probe.lines_within(WATCH, is_best_move)?, "while it was to ponder")?;
        probe.send(end)?;
        answer(probe, &game)?;
    }
    probe.send("setoption name Ponder value false")
}

fn multi_pv(probe: &mut Probe) -> Verdict {
    needs(probe, "MultiPV")?;
    probe.send("setoption name MultiPV value 3")?;
    let ranks = search(probe, QUIET, "go movetime 200")?.ranks;
    require(ranks == 3, || format!("it gave {ranks}"))?;
    probe.send("setoption name MultiPV value 1")
}

fn search_moves(probe: &mut Probe) -> Verdict {
    let best = search(probe, QUIET, "go movetime 20 searchmoves c4a6 c1h6")?.best.to_string();
    require(["c4a6", "c1h6"].contains(&best.as_str()), || format!("it played {best}"))
}

fn mate_score(probe: &mut Probe) -> Verdict {
    [(MATE_IN_2, 2), (MATED_IN_1, -1)].into_iter().try_for_each(|(fen, moves)| {
        let score = search(probe, fen, "go movetime 200")?.thought.score;
        let given = score.map_or("none".into(), |score| score.to_string());
        require(score == Some(Score::Mate(moves)), || {
            format!("the score is `mate {moves}`, and it gave {given}")
        })
    })
}

fn game_over(probe: &mut Probe) -> Verdict {
    for fen in ["R6k/8/6K1/8/8/8/8/8 b - - 0 1", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"] {
        start(probe, fen, "go movetime 20")?;
        probe.lines_until("`bestmove`", is_best_move)?;
    }
    synchronize(probe).map(drop)
}

fn repetition(probe: &mut Probe) -> Verdict {
    let moves = "f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6";
    probe.send(&format!("position fen {QUIET} moves {moves}\ngo movetime 20"))?;
    answer(probe, &game(QUIET, moves)).map(drop)
}

fn short_fen(probe: &mut Probe) -> Verdict {
    search(probe, "8/8/p7/k1K5/pP6/8/8/8 b - b3", "go movetime 20").map(drop)
}

fn unknown(probe: &mut Probe) -> Verdict {
    probe.send("xyzzy\n\nsetoption name No Such Option value 1")?;
    synchronize(probe)?;
    search(probe, QUIET, "go movetime 20").map(drop)
}

fn spacing(probe: &mut Probe) -> Verdict {
    // An engine that has understood answers at once, so the wait for one that has not can be short.
    ["\tisready  ", "xyzzy isready"].into_iter().try_for_each(|line| {
        probe.send(line)?;
        let is_ready = |line: &str| is_word(line, "readyok");
        let lines = probe.lines_within(LATEST, is_ready)?;
        require(lines.iter().any(|line| is_ready(line)), || "it did not print `readyok`".into())
    })?;
    probe.send(&format!("position  fen\t{QUIET_FOR_BLACK}\ngo\tmovetime  20"))?;
    answer(probe, &game(QUIET_FOR_BLACK, "")).map(drop)
}

fn quit(probe: &mut Probe) -> Verdict {
    start(probe, QUIET, "go infinite\nquit")?;
    await_exit(probe)
}

fn end_of_input(probe: &mut Probe) -> Verdict {
    probe.session()?.press(Key::CtrlD)?;
    await_exit(probe)
}

fn await_exit(probe: &mut Probe) -> Verdict {
    let mut wait = Wait::at_most(probe.spec.timeout, "");
    probe.session()?.expect_exit(&mut wait)?;
    probe.hang_up();
    Ok(())
}
