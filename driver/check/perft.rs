//! Compares an engine's perft counts with ours, and follows a difference down to the position that causes it.

use std::time::{Duration, Instant};

use lucena::perft::count as perft;
use lucena::{Game, Move, STARTPOS_FEN};

use super::subject::{CheckResult, Finding, TestSubject, game};

/// No engine is asked for a count beyond this.
const MAX_NODES: u64 = 500_000;
/// How long an engine has to show that it knows a perft command.
const TRIAL_TIME: Duration = Duration::from_secs(1);
/// Bare kings, which even a buggy engine counts correctly.
const TRIALS: [&str; 2] = ["k7/8/8/8/8/8/3K4/8 w - - 0 1", "8/8/2k5/8/8/8/8/6K1 b - - 0 1"];
const TRIAL_DEPTH: u32 = 3;
/// The standard perft positions, then pins, checks and promotions around en passant and castling.
const POSITIONS: [&str; 12] = [
    STARTPOS_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    "8/8/p7/k1K5/p7/8/1P6/8 w - - 0 1",
    "8/6k1/8/8/3p4/8/2P1P3/B6K w - - 0 1",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
    "1r2k1r1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1",
    "rk4r1/pp4pp/8/8/8/8/PP4PP/RK4R1 w GAga - 0 1",
];

/// An engine's perft total, and the root moves if it lists them.
struct Divide {
    total: u64,
    moves: Vec<String>,
}

/// An engine's perft command, and the word that it prints before the total.
struct PerftSyntax {
    command: &'static str,
    label: String,
}

pub fn compare(subject: &mut TestSubject) -> CheckResult {
    let syntax = PerftSyntax::find(subject)?;
    let player = subject.player()?;
    let mut roots: Vec<Game> = POSITIONS.map(|fen| game(fen, "")).into();
    roots.retain(|root| player.check_opening(root).is_ok());
    for depth in 1..=5 {
        roots.retain(|root| perft(root.position().board(), depth) <= MAX_NODES);
        for root in &roots {
            let started = Instant::now();
            if let Some((game, problem)) =
                descend(root, depth, &mut |game, depth| syntax.ask(subject, game, depth))?
            {
                subject.log_position(&game);
                return Err(Finding::Failure(format!("in {}\n{problem}", game.position().fen())));
            }
            // Stop before a depth that a slow engine would have no time for.
            if started.elapsed() > subject.spec.timeout / 20 && depth > 2 {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Follows a wrong count to the first position whose own moves are wrong, and says what is wrong there.
fn descend(
    game: &Game,
    depth: u32,
    ask: &mut impl FnMut(&Game, u32) -> CheckResult<Divide>,
) -> CheckResult<Option<(Game, String)>> {
    let (position, theirs) = (game.position(), ask(game, depth)?);
    let (legal, ours) = (position.legal_moves(), perft(position.board(), depth));
    let names: Vec<String> = legal.iter().map(|&mv| position.uci(mv)).collect();
    // Some engines write castling as the king taking its rook, or leave out a move with a count of 0.
    let is = |text: &String, mv: Move| *text == position.uci(mv) || *text == mv.to_string();
    let extra: Vec<_> = theirs.moves.iter().filter(|text| !legal.iter().any(|&mv| is(text, mv))).collect();
    if theirs.total == ours && extra.is_empty() {
        return Ok(None);
    }
    if depth > 1 {
        let own_moves = descend(game, 1, ask)?;
        let mut below = legal.iter().map(|&mv| descend(&game.clone().followed_by(&[mv]), depth - 1, ask));
        let found = own_moves.map(Ok).or_else(|| below.find_map(Result::transpose)).transpose()?;
        let problem = format!(
            "it counts {} at depth {depth}, where there are {ours}, though it counts each move's position right; \
             look at how it makes a move and takes it back",
            theirs.total
        );
        return Ok(found.or(Some((game.clone(), problem))));
    }
    let missing = legal.iter().zip(&names).filter(|&(&mv, _)| !theirs.moves.iter().any(|text| is(text, mv)));
    let missing: Vec<_> = missing.map(|(_, name)| name.as_str()).collect();
    let mut problem = format!("it counts {} moves, where there are {ours}", theirs.total);
    if theirs.moves.is_empty() {
        problem += &format!(": {}", names.join(" "));
    } else if !missing.is_empty() {
        problem += &format!("; it lacks {}", missing.join(" "));
    }
    for text in extra {
        let reason = position.parse_move(text).err().map(|error| format!(" ({error})")).unwrap_or_default();
        problem += &format!("; it has the illegal {text}{reason}");
    }
    Ok(Some((game.clone(), problem)))
}

impl PerftSyntax {
    fn find(subject: &mut TestSubject) -> CheckResult<Self> {
        let is_uci = subject.spec.speaks_uci();
        for command in ["go perft", "perft"].into_iter().skip(usize::from(!is_uci)) {
            match Self::try_command(subject, command) {
                Ok(Some(syntax)) => return Ok(syntax),
                Err(Finding::Abort(error)) => return Err(Finding::Abort(error)),
                // It may have started a search, or crashed on the command.
                _ => subject.excuse(),
            }
        }
        Err(Finding::Skipped("it answers neither `go perft N` nor `perft N` with a count".into()))
    }

    fn try_command(subject: &mut TestSubject, command: &'static str) -> CheckResult<Option<Self>> {
        let [first, second] = TRIALS.map(|fen| game(fen, ""));
        if subject.player()?.check_opening(&first).is_err() {
            return Ok(None);
        }
        let expected = |game: &Game| perft(game.position().board(), TRIAL_DEPTH);
        let label = |line: &str| Some(numbers(line).find(|&(_, it)| it == expected(&first))?.0.to_owned());
        subject.set_up(&first)?;
        subject.send(&format!("{command} {TRIAL_DEPTH}"))?;
        let lines =
            subject.lines_within(TRIAL_TIME, |line| label(line).is_some() || line.starts_with("bestmove"))?;
        let Some(label) = lines.last().and_then(|line| label(line)) else { return Ok(None) };
        let syntax = Self { command, label };
        let total = syntax.ask(subject, &second, TRIAL_DEPTH)?.total;
        Ok(if total == expected(&second) { Some(syntax) } else { None })
    }

    fn ask(&self, subject: &mut TestSubject, game: &Game, depth: u32) -> CheckResult<Divide> {
        let total =
            |line: &str| numbers(line).find(|&(label, _)| label == self.label).map(|(_, total)| total);
        subject.log_position(game);
        subject.set_up(game)?;
        subject.send(&format!("{} {depth}", self.command))?;
        let lines = subject.lines_until("a count", |line| total(line).is_some())?;
        let moves = lines.iter().filter_map(|line| listed_move(line)).map(String::from).collect();
        Ok(Divide { total: lines.last().and_then(|line| total(line)).unwrap_or_default(), moves })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The move of a line such as `e2e4: 20`.
fn listed_move(line: &str) -> Option<&str> {
    words(line).find(|word| word.len() <= 5 && word.parse::<Move>().is_ok())
}

/// The numbers of a line that names no move, each with the word before it.
fn numbers(line: &str) -> impl Iterator<Item = (&str, u64)> {
    let words = words(if listed_move(line).is_some() { "" } else { line });
    [""].into_iter()
        .chain(words.clone())
        .zip(words)
        .filter_map(|(label, word)| Some((label, word.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use lucena::{Piece, Position};

    use super::*;

    /// The count of an engine that knows of no promotion to a knight.
    fn faulty(position: &Position, depth: u32) -> Divide {
        let moves = position.legal_moves().into_iter().filter(|mv| mv.promotion != Some(Piece::Knight));
        let below = |mv| if depth == 1 { 1 } else { faulty(&position.after(mv), depth - 1).total };
        Divide { total: moves.clone().map(below).sum(), moves: moves.map(|mv| position.uci(mv)).collect() }
    }

    #[test]
    fn our_counts_are_the_published_ones() {
        let counts = POSITIONS.map(|fen| perft(game(fen, "").position().board(), 3));
        assert_eq!(counts[..6], [8_902, 97_862, 2_812, 9_467, 9_467, 62_379]);
    }

    #[test]
    fn a_wrong_count_is_followed_to_the_move_that_is_missing() {
        let root = game("7k/8/P7/8/8/8/8/7K w - - 0 1", "");
        let found = |depth| {
            descend(&root, depth, &mut |game, depth| Ok(faulty(game.position(), depth))).ok().unwrap()
        };
        assert!(found(2).is_none());
        let (game, problem) = found(3).unwrap();
        assert_eq!(
            (game.moves().len(), problem.as_str()),
            (2, "it counts 6 moves, where there are 7; it lacks a7a8n")
        );
    }
}
