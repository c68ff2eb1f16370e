//! A program's output, held in bounded memory until it is read as lines or matched by patterns.

use std::ops::Range;

use lucena::support::excerpt;
use memchr::{memchr, memchr_iter, memrchr};
use regex::bytes::{Regex, RegexBuilder};

/// A longer line is dropped.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Patterns see at least this much of the latest output.
const WINDOW_BYTES: usize = 64 << 10;
/// This much of the output that has been read is kept, to quote in error messages.
const HISTORY_BYTES: usize = 4 << 10;
const QUOTED_LINES: usize = 16;

#[derive(Clone, Debug)]
pub struct Pattern {
    regex: Regex,
    scope: MatchScope,
}

/// What a pattern is matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MatchScope {
    All,
    CompleteLines,
    OneLine,
}

/// Which pattern matched, and on what.
pub struct Match {
    pub index: usize,
    /// The output between the last match and this one.
    pub before: String,
    /// The whole match, then each group.
    pub groups: Vec<Option<String>>,
}

impl Pattern {
    /// `^` and `$` match at each line. The error is one line long.
    pub fn new(text: &str) -> Result<Self, String> {
        // Text pasted from a web page may contain no-break spaces, which look like ordinary ones.
        match RegexBuilder::new(&text.replace('\u{a0}', r"[ \xA0]")).multi_line(true).crlf(true).build() {
            Ok(regex) => Ok(Self { regex, scope: MatchScope::All }),
            Err(error) => {
                let error = error.to_string();
                let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
                Err(format!("`{}` is not a regular expression: {cause}", excerpt(text)))
            }
        }
    }

    /// Like [`Pattern::new`], but rejects a pattern that matches empty text, which would match for ever in a loop.
    pub fn non_empty(text: &str) -> Result<Self, String> {
        let pattern = Self::new(text)?;
        if pattern.regex.is_match(b"") {
            return Err("this pattern matches empty text".into());
        }
        Ok(pattern)
    }

    /// Matches only complete lines, so that it never takes half a word.
    pub fn on_whole_lines(self) -> Self {
        Self { scope: MatchScope::CompleteLines, ..self }
    }

    /// Matches within a single complete line, and consumes all of that line.
    pub fn within_one_line(self) -> Self {
        Self { scope: MatchScope::OneLine, ..self }
    }

    pub fn text(&self) -> &str {
        self.regex.as_str()
    }

    /// The named groups, with their numbers.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        self.regex.capture_names().enumerate().filter_map(|(index, name)| Some((index, name?)))
    }

    /// The number of the group with this name.
    pub fn group(&self, name: &str) -> Option<usize> {
        self.regex.capture_names().position(|group| group == Some(name))
    }

    pub fn first_unnamed_group(&self) -> Option<usize> {
        self.regex.capture_names().skip(1).position(|group| group.is_none()).map(|index| index + 1)
    }

    /// The first match in a text, whose last line counts as complete.
    pub fn match_in(&self, text: &str) -> Option<Match> {
        Buffer { bytes: format!("{text}\n").into(), ..Buffer::default() }.take_match(&[self])
    }

    /// The first match, and the part of the output that it was found in.
    fn find(&self, output: &[u8]) -> Option<(Range<usize>, Range<usize>)> {
        let within = |part: Range<usize>| {
            let found = self.regex.find(&output[part.clone()])?;
            Some((part.start + found.start()..part.start + found.end(), part))
        };
        match self.scope {
            MatchScope::All => within(0..output.len()),
            MatchScope::CompleteLines => within(0..memrchr(b'\n', output).map_or(0, |end| end + 1)),
            MatchScope::OneLine => {
                let mut next = 0;
                let lines = memchr_iter(b'\n', output).map(|end| std::mem::replace(&mut next, end + 1)..end);
                lines
                    .map(|line| line.start..line.end - usize::from(output[line].ends_with(b"\r")))
                    .find_map(within)
            }
        }
    }
}

impl Match {
    pub fn text(&self) -> &str {
        self.groups[0].as_deref().unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    /// Everything before this has been read.
    start: usize,
    /// Where the answer to the last line sent begins.
    mark: usize,
    in_dropped_line: bool,
}

impl Buffer {
    pub fn push(&mut self, chunk: &[u8]) {
        if self.start > 4 * HISTORY_BYTES {
            self.bytes.drain(..self.start - HISTORY_BYTES);
            self.mark = self.mark.saturating_sub(self.start - HISTORY_BYTES);
            self.start = HISTORY_BYTES;
        }
        self.bytes.extend_from_slice(chunk);
        // Nobody is reading: this happens only while a write to the program is blocked.
        if self.unread().len() > 2 * MAX_LINE_BYTES {
            self.keep_only(MAX_LINE_BYTES);
        }
    }

    pub fn mark(&mut self) {
        self.mark = self.start;
    }

    /// Rewinds to the mark, or as far back as the buffer still goes.
    pub fn rewind(&mut self) {
        self.start = self.mark;
    }

    /// Transforms all output from the mark on.
    pub fn rewrite(&mut self, mut change: impl FnMut(&[u8]) -> Vec<u8>) {
        let (read, unread) = (change(&self.bytes[self.mark..self.start]), change(self.unread()));
        self.bytes.truncate(self.mark);
        self.start = self.mark + read.len();
        self.bytes.extend(read.into_iter().chain(unread));
    }

    pub fn copy_of_unread(&self) -> Self {
        Self { bytes: self.unread().into(), ..Self::default() }
    }

    pub fn unread_text(&self) -> String {
        text(self.unread())
    }

    fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// Skips all but about the last `length` bytes, to the start of a line if possible.
    fn keep_only(&mut self, length: usize) {
        let excess = self.unread().len().saturating_sub(length);
        let slack = excess.saturating_sub(HISTORY_BYTES);
        let line_start = memrchr(b'\n', &self.unread()[slack..excess]).map(|end| slack + end + 1);
        self.start += line_start.unwrap_or(slack);
    }

    pub fn take_all(&mut self) -> &[u8] {
        let start = std::mem::replace(&mut self.start, self.bytes.len());
        &self.bytes[start..]
    }

    /// Whether the output stops within a line, as it does at a prompt.
    pub fn ends_mid_line(&self) -> bool {
        self.bytes.last().is_some_and(|&byte| byte != b'\n')
    }

    /// The next complete line, without the space around it.
    pub fn take_line(&mut self) -> Option<String> {
        while let Some(length) = memchr(b'\n', self.unread()) {
            let line = self.start..self.start + length;
            self.start += length + 1;
            if !std::mem::take(&mut self.in_dropped_line) {
                return Some(text(self.bytes[line].trim_ascii()));
            }
        }
        if self.unread().len() > MAX_LINE_BYTES {
            self.take_all();
            self.in_dropped_line = true;
        }
        None
    }

    /// Reads up to the end of the match that starts first.
    pub fn take_match(&mut self, patterns: &[&Pattern]) -> Option<Match> {
        let unread = self.unread();
        let matches = patterns.iter().enumerate().filter_map(|(index, it)| Some((index, it.find(unread)?)));
        let Some((index, (whole, part))) = matches.min_by_key(|(_, (whole, _))| whole.start) else {
            self.keep_only(WINDOW_BYTES);
            return None;
        };
        let pattern: &Pattern = patterns[index];
        // Groups take a second, slower search.
        let groups = if pattern.regex.captures_len() == 1 {
            vec![Some(text(&unread[whole.clone()]))]
        } else {
            let captures = pattern.regex.captures_at(&unread[part.clone()], whole.start - part.start)?;
            captures.iter().map(|group| group.map(|group| text(group.as_bytes()))).collect()
        };
        let found = Match { index, before: text(&unread[..whole.start]), groups };
        self.start += match pattern.scope {
            MatchScope::OneLine => part.end + memchr(b'\n', &unread[part.end..])? + 1,
            _ => whole.end,
        };
        Some(found)
    }

    /// The last lines, each prefixed with `\n  | `. Empty if there are none.
    pub fn quote(&self) -> String {
        let recent = text(&self.bytes[self.bytes.len().saturating_sub(HISTORY_BYTES)..]);
        let lines: Vec<&str> = recent.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
        last.iter().flat_map(|line| ["\n  | ".into(), excerpt(line.trim_end())]).collect()
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_takes_bounded_memory_and_its_tail_is_no_line() {
        let mut buffer = Buffer::default();
        for _ in 0..17 * 10 {
            buffer.push(&[b'x'; 64 << 10]);
            assert_eq!(buffer.take_line(), None);
            assert!(buffer.bytes.len() < 2 * MAX_LINE_BYTES);
        }
        buffer.push(b"bestmove a1a1\r\nbestmove e2e4\r\n");
        assert_eq!(buffer.take_line().as_deref(), Some("bestmove e2e4"));
    }

    #[test]
    fn a_no_break_space_in_a_pattern_matches_either_space() {
        let (pattern, mut buffer) = (Pattern::new("Your\u{a0}move").unwrap(), Buffer::default());
        buffer.push("Your move, Your\u{a0}move".as_bytes());
        assert!(buffer.take_match(&[&pattern]).is_some() && buffer.take_match(&[&pattern]).is_some());
    }

    #[test]
    fn the_earliest_match_wins_and_half_a_line_is_no_move() {
        let (prompt, mv) =
            (Pattern::new("> ").unwrap(), Pattern::new(r"move (\S+)").unwrap().on_whole_lines());
        let mut buffer = Buffer::default();
        buffer.push(b"\xff\nmove e7e8");
        assert!(buffer.take_match(&[&prompt, &mv]).is_none());
        buffer.push(b"n\n> ");
        let found = buffer.take_match(&[&prompt, &mv]).unwrap();
        assert_eq!((found.index, found.groups[1].as_deref()), (1, Some("e7e8n")));
        assert_eq!(buffer.take_match(&[&prompt, &mv]).unwrap().index, 0);
    }
}
