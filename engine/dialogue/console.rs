//! The dialogue's input and output. Programs read it on a pty, so it is the same there as on a pipe.

use std::fmt::{Display, Write};
use std::path::Path;

use lucena::out;
use lucena::support::text::TextReader;
use lucena::support::{Result, one_line};

/// Phrases that clients wait for, and a spelling of each that they do not.
const RESERVED: [(&str, &str); 7] = [
    ("Human", "human"),
    ("gdb", "GDB"),
    ("My move is", "my move is"),
    ("Please enter move", "please enter move"),
    ("Illegal move", "illegal move"),
    ("Game over", "game over"),
    ("The Board", "the board"),
];

#[derive(Default)]
pub struct Console {
    /// Opened after the first prompt, since opening waits for the first bytes.
    input: Option<TextReader>,
    /// Held back so that a move, its board and the next prompt arrive together.
    pending: String,
}

impl Console {
    /// Buffers a line of fixed text.
    pub fn say(&mut self, line: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.pending, "{line}");
    }

    /// Buffers text that may come from a file or from the user, sanitized.
    pub fn say_sanitized(&mut self, text: impl Display) {
        self.say(sanitize(&text.to_string()));
    }

    pub fn flush(&mut self) -> Result<()> {
        out!("{}", std::mem::take(&mut self.pending))
    }

    /// [`Console::flush`], unless only a newline is buffered: that would wake a client for nothing.
    pub fn flush_text(&mut self) -> Result<()> {
        if self.pending == "\n" { Ok(()) } else { self.flush() }
    }

    /// The trimmed answer, or `None` at the end of input. Either way the prompt's line is ended.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.pending.push_str(prompt);
        self.flush()?;
        let input = match &mut self.input {
            Some(input) => input,
            unopened => unopened.insert(TextReader::open(Path::new("-"))?),
        };
        self.pending.push('\n');
        Ok(input.next_line()?.map(|answer| answer.trim().to_owned()))
    }

    /// Hands the rest of the input to another front end.
    pub fn into_input(mut self) -> Result<TextReader> {
        self.flush()?;
        self.input.map_or_else(|| TextReader::open(Path::new("-")), Ok)
    }
}

/// Makes text plain ASCII that no client can mistake for a prompt, a move or a crash.
pub fn sanitize(text: &str) -> String {
    let plain = |line: &str| one_line(&deunicode::deunicode(line));
    let text = text.lines().map(plain).collect::<Vec<_>>().join("\n");
    RESERVED.iter().fold(text, |text, (phrase, spelling)| text.replace(phrase, spelling))
}
