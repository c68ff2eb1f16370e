//! Recovers what a program printed from the output of its pseudo-console.
//!
//! A console does not pass text through. It sends escape codes that redraw its screen, in which a space or a newline
//! may have become a cursor move, and it echoes every line typed.

use std::collections::VecDeque;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use memchr::memmem;

/// The program may have turned the echo off, so older lines are no longer looked for.
const MAX_ECHOES: usize = 64;
/// As wide as a console can be.
const MAX_COLUMNS: usize = i16::MAX as usize;

pub struct Transcript {
    parser: Parser<DefaultCharAccumulator>,
    screen: Screen,
    /// The line that is being typed.
    typing: Vec<u8>,
    /// The typed lines that have not yet come back.
    echoes: VecDeque<Vec<u8>>,
}

/// The cursor's position, counted from 0, and the text that has not been returned yet.
struct Screen {
    rows: usize,
    row: usize,
    column: usize,
    text: Vec<u8>,
}

impl Transcript {
    pub fn new(rows: usize) -> Self {
        let screen = Screen { rows, row: 0, column: 0, text: Vec::new() };
        Self { parser: Parser::default(), screen, typing: Vec::new(), echoes: VecDeque::new() }
    }

    pub fn typed(&mut self, keys: &[u8]) {
        for &key in keys {
            if key == b'\r' {
                self.echoes.push_back([std::mem::take(&mut self.typing).trim_ascii_end(), b"\n"].concat());
            } else if !key.is_ascii_control() {
                self.typing.push(key);
            }
        }
        self.echoes.drain(..self.echoes.len().saturating_sub(MAX_ECHOES));
    }

    pub fn read(&mut self, bytes: &[u8]) -> Vec<u8> {
        bytes.iter().for_each(|&byte| self.parser.advance(&mut self.screen, byte));
        let (text, mut clean) = (&mut self.screen.text, Vec::new());
        while let Some((index, start)) =
            self.echoes.iter().enumerate().find_map(|(index, echo)| Some((index, memmem::find(text, echo)?)))
        {
            clean.extend(text.drain(..start + self.echoes[index].len()).take(start));
            self.echoes.drain(..=index);
        }
        // Hold back what may be the start of an echo.
        let begun = |echo: &Vec<u8>| (1..echo.len()).rfind(|&length| text.ends_with(&echo[..length]));
        let held = self.echoes.front().and_then(begun).unwrap_or(0);
        clean.extend(text.drain(..text.len() - held));
        clean
    }
}

impl Screen {
    /// A move down is newlines, and one to the right spaces. Text cannot be taken back, so other moves add none.
    fn move_to(&mut self, row: usize, column: usize) {
        if row > self.row {
            self.text.extend(b"\n".repeat(row - self.row));
            self.column = 0;
        }
        let column = column.min(MAX_COLUMNS);
        self.text.extend(b" ".repeat(column.saturating_sub(self.column)));
        (self.row, self.column) = (row.min(self.rows - 1), column);
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        self.text.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        self.column += 1;
    }

    fn execute(&mut self, control: u8) {
        match control {
            b'\n' => self.move_to(self.row + 1, 0),
            b'\r' => self.column = 0,
            b'\t' => self.print('\t'),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        let number = |index| parameters.iter().nth(index).map_or(1, |it: &[u16]| usize::from(it[0]).max(1));
        match action {
            b'C' => self.move_to(self.row, self.column + number(0)),
            b'H' => self.move_to(number(0).min(self.rows) - 1, number(1) - 1),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_in_pieces(typed: &str, sent: &str, piece: usize) -> String {
        let mut transcript = Transcript::new(24);
        transcript.typed(typed.as_bytes());
        String::from_utf8(sent.as_bytes().chunks(piece).flat_map(|it| transcript.read(it)).collect()).unwrap()
    }

    #[test]
    fn moves_of_the_cursor_are_spaces_and_newlines_again() {
        let sent = "\x1b[2J\x1b[m\x1b[H\x1b]0;title\x07\x1b[31m♞\x1b[m\r\nb\x1b[4;3HYour move:\x1b[K\x1b[1C\x1b[?25h";
        assert_eq!(read_in_pieces("", sent, 1), "♞\nb\n\n  Your move: ");
    }

    #[test]
    fn each_echo_is_dropped_once_however_it_is_split() {
        let sent = "> e4\r\nYou play e4\r\n> go\r\nI go\r\n> ";
        for (typed, piece) in [("e4\rgo\r", 1), ("e4\rgo\r", 3), ("unechoed\re4\rgo\r", 99)] {
            assert_eq!(read_in_pieces(typed, sent, piece), "> You play e4\n> I go\n> ");
        }
    }
}
