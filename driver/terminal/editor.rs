//! Reads the user's input: with editing, history and completion on a terminal, and as plain lines from a pipe.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lucena::support::text::TextReader;
use lucena::support::{Error, Result};
use lucena::{Position, out, outln};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

pub enum Keyboard {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    /// Opened at the first prompt, since opening it waits for the first bytes.
    Pipe(Option<TextReader>),
}

impl Keyboard {
    /// Tab offers the legal moves, and these commands.
    pub fn open(commands: Vec<&'static str>) -> Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Pipe(None));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let mut editor = Editor::with_config(config).map_err(terminal_error)?;
        editor.set_helper(Some(Completions { commands, ..Completions::default() }));
        Ok(Self::Terminal(Box::new(editor)))
    }

    /// A flag that is set once editing the next line may have moved the cursor off its row. `None` on a pipe.
    pub fn watch_cursor(&mut self) -> Option<Arc<AtomicBool>> {
        let Self::Terminal(editor) = self else { return None };
        let completions = editor.helper_mut()?;
        completions.cursor_moved = Arc::default();
        Some(completions.cursor_moved.clone())
    }

    /// The next line, or `None` at the end of input.
    pub fn ask(&mut self, prompt: &str, position: &Position) -> Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                if let Some(completions) = editor.helper_mut() {
                    completions.position = position.clone();
                }
                match editor.readline(prompt) {
                    Ok(line) => Ok(Some(line)),
                    Err(ReadlineError::Eof) => Ok(None),
                    Err(error) => Err(terminal_error(error)),
                }
            }
            Self::Pipe(reader) => {
                out!("{prompt}")?;
                let reader = match reader {
                    Some(reader) => reader,
                    None => reader.insert(TextReader::open(Path::new("-"))?),
                };
                let line = reader.next_line()?.map(str::to_owned);
                // Nothing has echoed the end of the line.
                outln!()?;
                Ok(line)
            }
        }
    }
}

fn terminal_error(error: ReadlineError) -> Error {
    match error {
        ReadlineError::Interrupted => Error::Interrupted,
        other => Error::run(format!("cannot read the terminal: {other}")),
    }
}

/// What Tab offers in a position.
#[derive(Default)]
pub struct Completions {
    position: Position,
    commands: Vec<&'static str>,
    cursor_moved: Arc<AtomicBool>,
}

impl Completions {
    /// The whole lines that begin with `typed`.
    fn of(&self, typed: &str) -> Vec<String> {
        let position = &self.position;
        let moves = position.legal_moves();
        let begins = |line: &String| line.starts_with(typed);
        let mut lines: Vec<String> = moves.iter().map(|&mv| position.san(mv)).filter(begins).collect();
        if typed.starts_with("moves ") {
            lines.extend(moves.iter().map(|mv| format!("moves {}", mv.from)).filter(begins));
        } else if !typed.is_empty() {
            // Coordinates would list every move twice, so they wait until a square has been typed.
            lines.extend(
                moves.iter().map(|&mv| position.uci(mv)).filter(|line| typed.len() > 1 && begins(line)),
            );
            lines.extend(self.commands.iter().map(|&name| name.to_owned()).filter(begins));
        }
        if lines.is_empty() {
            let begins = |san: &String| san.to_lowercase().starts_with(&typed.to_lowercase());
            lines.extend(moves.iter().map(|&mv| position.san(mv)).filter(begins));
        }
        lines.sort();
        lines.dedup();
        lines
    }
}

impl Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let lines = self.of(line[..cursor].trim_start());
        self.cursor_moved.fetch_or(lines.len() > 1, Ordering::Relaxed);
        Ok((0, lines))
    }
}

impl Hinter for Completions {
    type Hint = String;

    fn hint(&self, line: &str, _: usize, _: &Context) -> Option<String> {
        // A line longer than any move may wrap in a narrow window.
        self.cursor_moved.fetch_or(line.len() > 16, Ordering::Relaxed);
        None
    }
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tab_offers_only_legal_moves_and_commands() {
        let completions = Completions { commands: vec!["explain", "moves"], ..Completions::default() };
        assert_eq!(completions.of("").len(), 20);
        assert_eq!(completions.of("N"), ["Na3", "Nc3", "Nf3", "Nh3"]);
        assert_eq!(completions.of("nf"), ["Nf3"]);
        assert_eq!(completions.of("e"), ["e3", "e4", "explain"]);
        assert_eq!(completions.of("g1"), ["g1f3", "g1h3"]);
        assert_eq!(completions.of("moves b"), ["moves b1", "moves b2"]);
        assert!(completions.of("Q").is_empty());
    }
}
