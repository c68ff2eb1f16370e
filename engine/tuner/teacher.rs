//! The teacher: another UCI engine, whose scores label the samples.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use lucena::support::{Error, Result, excerpt, nearest, one_line};
use lucena::{Color, Position};

/// Where Debian puts chess programs. Root's PATH lacks it.
const GAMES_FOLDER: &str = "/usr/games";
/// These bound the memory that a teacher can take by printing without end.
const MAX_LINE_BYTES: u64 = 1 << 16;
const MAX_UNREAD_LINES: usize = 1024;
/// Engines give such scores for tablebase wins, which no evaluation is meant to predict.
const MAX_SCORE: f64 = 10_000.0;

#[derive(Clone, Copy)]
pub enum Question {
    /// The score of a search of so many nodes.
    Search(u64),
    /// The static evaluation, by Stockfish's `eval` command.
    Static,
}

pub struct TeacherSpec {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// UCI options, by name and value.
    pub options: Vec<(String, String)>,
    pub question: Question,
    /// Its scores are multiplied by this percentage.
    pub percent: u16,
    /// How long one answer may take.
    pub timeout: Duration,
}

/// The program's file. A bare name is looked for on PATH, and then in the current folder.
pub fn locate(program: &Path) -> Result<PathBuf> {
    let mut folders = Vec::new();
    if program.components().count() == 1 {
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        folders.push(GAMES_FOLDER.into());
    }
    folders.push(".".into());
    let files = folders.iter().map(|folder| folder.join(program));
    let mut files = files.flat_map(|file| [file.with_added_extension(env::consts::EXE_EXTENSION), file]);
    files.find(|file| file.is_file()).ok_or_else(|| {
        let hint = "give its path, and each argument as --teacher-arg";
        Error::run(format!("cannot run the teacher {}: there is no such program; {hint}", program.display()))
    })
}

/// A running teacher. Threads do its reading and writing, so that every wait has a deadline.
pub struct Teacher<'a> {
    spec: &'a TeacherSpec,
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
    has_chess960: bool,
}

impl<'a> Teacher<'a> {
    pub fn start(spec: &'a TeacherSpec) -> Result<Self> {
        let mut teacher = Self::spawn(spec).map_err(|error| {
            Error::run(format!("cannot run the teacher {}: {error}", spec.program.display()))
        })?;
        let mut names = Vec::new();
        teacher.ask("uci", "uciok", |line| names.extend(option_name(line)))?;
        let has_option = |wanted: &str| names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
        for (name, value) in &spec.options {
            if !has_option(name) {
                let nearest = nearest(name, names.iter().map(String::as_str));
                let hint =
                    nearest.map(|near| format!("; did you mean `{}`?", excerpt(near))).unwrap_or_default();
                return Err(Error::input(format!("--teacher-option: the teacher has no `{name}`{hint}")));
            }
            teacher.ask(&format!("setoption name {name} value {value}\nisready"), "readyok", |_| {})?;
        }
        teacher.has_chess960 = has_option("UCI_Chess960");
        Ok(teacher)
    }

    fn spawn(spec: &'a TeacherSpec) -> io::Result<Self> {
        let mut command = Command::new(&spec.program);
        let mut child = command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((commands, unsent), (received, lines)) = (channel(), sync_channel(MAX_UNREAD_LINES));
        let teacher = Self { spec, child, commands, lines, has_chess960: false };
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|text: String| input.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .is_ok_and(|bytes| bytes > 0)
                && received.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        Ok(teacher)
    }

    /// Clears what the teacher remembers, so that a game's labels do not depend on the games before it.
    pub fn new_game(&mut self, is_chess960: bool) -> Result<()> {
        let variant = match (self.has_chess960, is_chess960) {
            (true, _) => format!("setoption name UCI_Chess960 value {is_chess960}\n"),
            (false, true) => {
                return Err(self.error("has no option UCI_Chess960; give it standard games only"));
            }
            (false, false) => String::new(),
        };
        self.ask(&format!("{variant}ucinewgame\nisready"), "readyok", |_| {})
    }

    /// The score in centipawns from White's side, or `None` if the teacher sees the end of the game.
    pub fn score(&mut self, position: &Position) -> Result<Option<i32>> {
        // Engines damp their scores by the fifty-move count, which our evaluation does not see.
        let setup = format!("position fen {} 0 1", position.epd());
        let score = match self.spec.question {
            Question::Search(nodes) => {
                let for_white = if position.side_to_move() == Color::White { 1.0 } else { -1.0 };
                self.search(&setup, nodes)? * for_white
            }
            Question::Static => self.evaluate(&setup)?,
        };
        let scaled = score * f64::from(self.spec.percent) / 100.0;
        Ok(if score.abs() < MAX_SCORE { Some(scaled.round() as i32) } else { None })
    }

    /// The last exact score, or else the last bound.
    fn search(&mut self, setup: &str, nodes: u64) -> Result<f64> {
        let (mut exact, mut bound) = (None, None);
        self.ask(&format!("{setup}\ngo nodes {nodes}"), "bestmove", |line| match search_score(line) {
            Some(SearchScore::Exact(score)) => exact = Some(score),
            Some(SearchScore::Bound(score)) => bound = Some(score),
            None => {}
        })?;
        exact.or(bound).ok_or_else(|| {
            self.error(&format!("gave no score after `{setup}`; turn its book off, or raise --teacher-nodes"))
        })
    }

    fn evaluate(&mut self, setup: &str) -> Result<f64> {
        let mut score = None;
        self.ask(&format!("{setup}\neval\nisready"), "readyok", |line| score = static_score(line).or(score))?;
        score.ok_or_else(|| {
            self.error("answers `eval` with no `Final evaluation`; leave out --teacher-static")
        })
    }

    /// Sends commands, and shows `read` each line until one begins with `last_word`.
    fn ask(&mut self, commands: &str, last_word: &str, mut read: impl FnMut(&str)) -> Result<()> {
        // If it has closed its input, the wait below says so.
        let _ = self.commands.send(format!("{commands}\n"));
        let deadline = Instant::now() + self.spec.timeout;
        let failure = loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(last_word) => return Ok(()),
                Ok(line) => read(&line),
                Err(failure) => break failure,
            }
        };
        let (asked, seconds) = (one_line(commands), self.spec.timeout.as_secs());
        Err(self.error(&match failure {
            RecvTimeoutError::Disconnected => format!("ended before it answered `{asked}`"),
            RecvTimeoutError::Timeout => {
                format!(
                    "did not answer `{asked}` in {seconds} s; if it is only slow, raise --teacher-timeout"
                )
            }
        }))
    }

    fn error(&self, cause: &str) -> Error {
        Error::run(format!("the teacher {} {cause}", self.spec.program.display()))
    }
}

impl Drop for Teacher<'_> {
    fn drop(&mut self) {
        // It has nothing to save, and one that hangs would not obey `quit`.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn option_name(line: &str) -> Option<String> {
    let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "type").collect();
    Some(words.strip_prefix(&["option", "name"])?.join(" "))
}

/// From the mover's side. A mate is infinite.
#[derive(Debug, PartialEq)]
enum SearchScore {
    Exact(f64),
    Bound(f64),
}

/// The score in an `info` line about the best move.
fn search_score(line: &str) -> Option<SearchScore> {
    let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "string").collect();
    let after = |name| words.iter().position(|&word| word == name).map(|index| &words[index + 1..]);
    if words.first() != Some(&"info") || after("multipv").is_some_and(|rest| rest.first() != Some(&"1")) {
        return None;
    }
    let score = match after("score")? {
        ["cp", score, ..] => score.parse::<i32>().ok()?.into(),
        ["mate", ..] => f64::INFINITY,
        _ => return None,
    };
    let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
    Some(if is_bound { SearchScore::Bound(score) } else { SearchScore::Exact(score) })
}

/// The centipawns, from White's side, in a line such as `Final evaluation +0.18 (white side)`.
fn static_score(line: &str) -> Option<f64> {
    let pawns = line.strip_prefix("Final evaluation")?.trim_start_matches(':').split_whitespace().next()?;
    Some(100.0 * pawns.parse::<f64>().ok()?)
}

#[cfg(test)]
mod tests {
    use super::SearchScore::{Bound, Exact};
    use super::*;

    #[test]
    fn only_scores_of_the_best_line_are_read() {
        assert_eq!(search_score("info depth 3 multipv 1 score cp -31 pv e2e4"), Some(Exact(-31.0)));
        assert_eq!(search_score("info score cp 40 lowerbound nodes 9"), Some(Bound(40.0)));
        assert_eq!(search_score("info score mate -2"), Some(Exact(f64::INFINITY)));
        for line in ["info multipv 2 score cp 5", "info string score cp 5", "score cp 5", "info score cp"] {
            assert_eq!(search_score(line), None, "{line}");
        }
    }

    #[test]
    fn static_scores_are_in_pawns() {
        assert_eq!(
            static_score("Final evaluation       -1.25 (white side) [with scaled NNUE]"),
            Some(-125.0)
        );
        assert_eq!(static_score("Final evaluation: 0.50 (white side)"), Some(50.0));
        assert_eq!(static_score("NNUE evaluation        +0.14 (white side)"), None);
    }
}
