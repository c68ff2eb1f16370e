//! Splitting a stream of text into games, with or without tags, results and empty lines between them.

use std::collections::VecDeque;
use std::mem::take;

use super::raw::Token;
use super::tags::{continues_tag, is_unfinished_tag, tag_opening, tag_value, unquoted_tag};
use super::tokens::{Word, next_word};
use super::tree::parse_nag;
use super::{MAX_NESTING, RawGame};
use crate::support::Result;
use crate::support::text::{MAX_FILE_BYTES, TextReader};

/// How far past a tag inside a comment the comment's end is sought.
const LOOKAHEAD_BYTES: usize = 1 << 20;
/// How long a line may grow by taking in the rest of its tags.
const MAX_JOINED_BYTES: usize = 4096;

pub(super) struct Splitter {
    pub(super) source: TextReader,
    /// Lines that were read ahead, and are still to be split.
    ahead: VecDeque<String>,
    line: String,
    line_number: usize,
    /// How many more lines were joined to this one.
    joined: usize,
    column: usize,
    state: State,
    /// The text read since the last game, if it is kept, up to the end of the current line.
    kept: Option<String>,
    /// Where in that text the game's tags start.
    tags_start: usize,
}

/// The game being read.
#[derive(Default)]
struct State {
    game: RawGame,
    keeps_tree: bool,
    in_movetext: bool,
    /// A result or `*` has ended it. Comments may still follow, up to an empty line.
    terminated: bool,
    after_empty_line: bool,
    variation_depth: usize,
    variation_line: usize,
    comment: Option<OpenComment>,
}

struct OpenComment {
    line: usize,
    /// It holds a line like a tag, and has been found to end all the same.
    known_to_end: bool,
}

enum Consumed {
    /// So many bytes were read, and the game goes on.
    Within(usize),
    /// So many bytes were read, and the game has ended.
    EndOfGame(usize),
}

impl Splitter {
    pub(super) fn new(source: TextReader) -> Self {
        let line_number = source.line_number();
        Self {
            source,
            ahead: VecDeque::new(),
            line: String::new(),
            line_number,
            joined: 0,
            column: 0,
            state: State::default(),
            kept: None,
            tags_start: 0,
        }
    }

    pub(super) fn keep_tree(&mut self) {
        self.state.keeps_tree = true;
    }

    pub(super) fn next_game(&mut self) -> Result<Option<RawGame>> {
        loop {
            let rest = self.line[self.column..].trim_start();
            self.column = self.line.len() - rest.len();
            if rest.is_empty() {
                if !self.advance()? {
                    return Ok(self.finish());
                }
                if self.state.terminated
                    && self.state.comment.is_none()
                    && self.line.trim().is_empty()
                    && let Some(game) = self.finish()
                {
                    return Ok(Some(game));
                }
                continue;
            }
            if let Some(kept) = &self.kept
                && self.state.game.is_empty()
            {
                self.tags_start = if rest.starts_with('[') { kept.len() - rest.len() - 1 } else { 0 };
            }
            match self.state.step(rest, self.column == 0, self.line_number) {
                Consumed::Within(length) => self.column += length,
                Consumed::EndOfGame(length) => {
                    self.column += length;
                    if let Some(game) = self.finish() {
                        return Ok(Some(game));
                    }
                }
            }
        }
    }

    fn finish(&mut self) -> Option<RawGame> {
        let mut game = self.state.finish()?;
        game.source = self.take_source();
        Some(game)
    }

    pub(super) fn keep_source(&mut self) {
        self.kept = Some(String::new());
    }

    /// The text that has been split since the last call: that above the tags, and the rest.
    pub(super) fn take_source(&mut self) -> [String; 2] {
        let Some(kept) = &mut self.kept else { return Default::default() };
        let unread = if self.column < self.line.len() { self.line.len() - self.column + 1 } else { 0 };
        let text: String = kept.drain(..kept.len() - unread).collect();
        let parts = text.split_at(take(&mut self.tags_start).min(text.len()));
        <[&str; 2]>::from(parts)
            .map(str::trim)
            .map(|part| if part.is_empty() { String::new() } else { format!("{part}\n\n") })
    }

    fn advance(&mut self) -> Result<bool> {
        self.column = 0;
        self.line.clear();
        match self.ahead.pop_front() {
            Some(line) => self.line = line,
            None => match self.source.next_line()? {
                Some(line) => self.line.push_str(line),
                None => return Ok(false),
            },
        }
        self.line_number += 1 + take(&mut self.joined);
        self.state.after_empty_line |= self.line.trim_start().is_empty();
        let may_be_unclosed = self.state.comment.as_ref().is_some_and(|comment| !comment.known_to_end);
        if may_be_unclosed && tag_opening(&self.line).is_some() {
            if self.comment_ends()? {
                self.state.comment.iter_mut().for_each(|comment| comment.known_to_end = true);
            } else {
                self.state.abandon_comment();
            }
        }
        if self.state.comment.is_none() {
            self.join_wrapped_tag()?;
        }
        if let Some(kept) = &mut self.kept {
            kept.extend([&self.line, "\n"]);
            if kept.len() > MAX_FILE_BYTES {
                return Err(self.source.error(format!("no game has ended in {} MB", MAX_FILE_BYTES >> 20)));
            }
        }
        Ok(true)
    }

    /// The standard lets a tag run over several lines, and mail programs wrap long ones.
    fn join_wrapped_tag(&mut self) -> Result<()> {
        while is_unfinished_tag(&self.line) && self.line.len() < MAX_JOINED_BYTES && self.read_ahead(1)? {
            let Some(next) = self.ahead.pop_front_if(|next| continues_tag(&self.line, next)) else { break };
            self.line.truncate(self.line.trim_end().len());
            self.line.extend([" ", next.trim()]);
            self.joined += 1;
        }
        Ok(())
    }

    /// Whether so many lines follow the current one.
    fn read_ahead(&mut self, lines: usize) -> Result<bool> {
        while self.ahead.len() < lines {
            let Some(line) = self.source.next_line()? else { return Ok(false) };
            self.ahead.push_back(line.to_owned());
        }
        Ok(true)
    }

    /// A tag stands inside a comment. Is it quoted there, or does it start the next game because the
    /// comment was never closed? In the next game, a brace opens before one closes.
    fn comment_ends(&mut self) -> Result<bool> {
        let (mut tags, mut openings, mut bytes) = (0, 0, 0);
        for index in 0.. {
            if !self.read_ahead(index)? {
                break;
            }
            let line = if index == 0 { &self.line } else { &self.ahead[index - 1] };
            tags += usize::from(tag_opening(line).is_some());
            for brace in line.matches(['{', '}']) {
                openings += 1;
                if brace == "}" || tags > 1 || openings > 1 {
                    return Ok(brace == "}");
                }
            }
            bytes += line.len() + 1;
            if bytes > LOOKAHEAD_BYTES {
                break;
            }
        }
        Ok(false)
    }
}

impl State {
    /// Reads the first thing in `text`, the rest of a line.
    fn step(&mut self, text: &str, starts_line: bool, line: usize) -> Consumed {
        if self.comment.is_some() {
            let end = memchr::memchr(b'}', text.as_bytes());
            self.add_comment(&text[..end.unwrap_or(text.len())], line);
            self.comment.take_if(|_| end.is_some());
            return Consumed::Within(end.map_or(text.len(), |end| end + 1));
        }
        if self.terminated && !text.starts_with(['{', ';']) {
            return Consumed::EndOfGame(0);
        }
        if self.game.is_empty() {
            self.game.line = line;
        }
        match text.as_bytes()[0] {
            b'{' => self.comment = Some(OpenComment { line, known_to_end: false }),
            b'(' => self.open_variation(line),
            b')' if self.variation_depth > 0 => {
                self.variation_depth -= 1;
                self.add_to_tree(Token::Close, line);
            }
            b'%' if starts_line => {
                self.keep_as_comment(&text[1..], line);
                return Consumed::Within(text.len());
            }
            b';' => {
                self.add_comment(&text[1..], line);
                return Consumed::Within(text.len());
            }
            b'[' => return self.bracket(text, starts_line, line),
            b'*' if self.variation_depth == 0 => self.terminated = true,
            b'!' | b'?' => {
                let length = text.bytes().take_while(|byte| b"!?".contains(byte)).count();
                self.add_nag(&text[..length.min(2)], line);
                return Consumed::Within(length);
            }
            b'}' | b')' | b',' | b'#' => {}
            _ => return self.word(text, starts_line, line),
        }
        Consumed::Within(1)
    }

    fn add_comment(&mut self, text: &str, line: usize) {
        if self.variation_depth == 0 || self.keeps_tree {
            self.game.add_comment(text, line);
        }
    }

    /// For text that has no place in the tree, and would be lost when the game is written.
    fn keep_as_comment(&mut self, text: &str, line: usize) {
        if self.keeps_tree {
            self.game.add_comment(text, line);
        }
    }

    fn add_to_tree(&mut self, token: Token, line: usize) {
        if self.keeps_tree {
            self.game.add_to_tree(token, line);
        }
    }

    fn add_nag(&mut self, text: &str, line: usize) {
        // A glyph that is joined to a move comes after its check sign.
        if !self.keeps_tree || text.is_empty() {
            return;
        }
        match parse_nag(text).or_else(|| parse_nag(text.strip_prefix('+')?)) {
            Some(nag) => self.game.add_to_tree(Token::Nag(nag), line),
            None if text.contains(|c| !".…+-†‡ep0".contains(c)) => self.game.add_comment(text, line),
            None => {}
        }
    }

    fn open_variation(&mut self, line: usize) {
        self.variation_depth += 1;
        if self.variation_depth == 1 {
            self.variation_line = line;
        }
        if self.keeps_tree && self.variation_depth == MAX_NESTING + 1 {
            self.game.fail(line, format!("its variations are nested more than {MAX_NESTING} deep"));
        }
        self.add_to_tree(Token::Open, line);
    }

    fn bracket(&mut self, text: &str, starts_line: bool, line: usize) -> Consumed {
        let opening = tag_opening(text).filter(|_| starts_line || self.variation_depth == 0);
        let unquoted = (starts_line && !self.in_movetext).then(|| unquoted_tag(text)).flatten();
        let Some(name) = opening.map(|(name, ..)| name).or(unquoted.map(|(name, _)| name)) else {
            // A command such as [%clk 0:01:00] that has strayed from its comment.
            let end =
                text[1..].find(['[', ']', '{', '(', ')']).filter(|&end| text.as_bytes()[end + 1] == b']');
            end.inspect(|end| self.keep_as_comment(&text[..end + 2], line));
            return Consumed::Within(end.map_or(1, |end| end + 2));
        };
        if self.in_movetext || self.variation_depth > 0 || self.opens_next_game(name) {
            return Consumed::EndOfGame(0);
        }
        self.after_empty_line = false;
        let value = match opening {
            Some((_, quote, rest)) => tag_value(quote, rest),
            None => unquoted.map(|(_, value)| (value.to_owned(), "")),
        };
        let Some((value, rest)) = value else {
            self.game.fail(line, "a tag is not closed");
            return Consumed::Within(text.len());
        };
        self.game.add_tag(name, value, line);
        Consumed::Within(text.len() - rest.len())
    }

    /// Whether this tag follows a game that has tags and nothing else.
    fn opens_next_game(&self, name: &str) -> bool {
        let is_event = name.eq_ignore_ascii_case("Event");
        (is_event || self.after_empty_line) && self.game.tags.get(name).is_some()
    }

    fn word(&mut self, text: &str, starts_line: bool, line: usize) -> Consumed {
        let (word, length) = next_word(text);
        let in_main_line = self.variation_depth == 0;
        if !in_main_line && !self.keeps_tree {
            return Consumed::Within(length);
        }
        match word {
            Word::Number { restarts: true, .. }
                if in_main_line && self.starts_again(starts_line, &text[length..]) =>
            {
                return Consumed::EndOfGame(0);
            }
            Word::Result(result) if in_main_line => {
                (self.game.marker, self.terminated) = (result, true);
                return Consumed::Within(length);
            }
            Word::Number { number, is_blacks, .. } if !in_main_line => {
                self.add_to_tree(Token::Number { number, is_blacks }, line);
            }
            Word::Number { .. } => {}
            Word::Result(_) => self.add_comment(&text[..length], line),
            // A rule between paragraphs.
            Word::NullMove if starts_line && text.trim_end() == "---" => return Consumed::Within(length),
            Word::Annotation => {
                self.add_nag(&text[..length], line);
                return Consumed::Within(length);
            }
            Word::Move(letters) => {
                self.game.add_move(letters, line, in_main_line);
                self.add_nag(&text[letters.len()..length], line);
            }
            Word::NullMove => {
                self.add_to_tree(Token::NullMove { line }, line);
                self.game.null_move_line = self.game.null_move_line.or(in_main_line.then_some(line));
            }
        }
        self.in_movetext |= in_main_line;
        Consumed::Within(length)
    }

    /// Whether a move number 1 here, with `rest` after it, opens another game.
    fn starts_again(&self, starts_line: bool, rest: &str) -> bool {
        // No first move of White's reaches the fifth rank, and every one of Black's ends there or on the sixth.
        let is_blacks =
            || !rest.is_empty() && matches!(next_word(rest).0, Word::Move(mv) if mv.ends_with(['5', '6']));
        match self.game.plies() {
            0 => false,
            // Some write `1... e5 1. Nf3` from a set-up position, or number both sides' moves alike.
            1 => starts_line && self.game.tags.get("FEN").is_none() && !is_blacks(),
            _ => true,
        }
    }

    fn abandon_comment(&mut self) {
        // One after the result cannot have swallowed a move.
        if let Some(comment) = self.comment.take().filter(|_| !self.terminated) {
            self.game.fail(comment.line, "the comment that opens here is never closed");
            self.in_movetext = true;
        }
    }

    fn finish(&mut self) -> Option<RawGame> {
        self.abandon_comment();
        if self.variation_depth > 0 {
            self.game.fail(self.variation_line, "the variation that opens here is never closed");
        }
        if !self.terminated {
            self.game.drop_double_forfeit();
            self.game.drop_forfeit_sign();
        }
        let next = Self { keeps_tree: self.keeps_tree, ..Self::default() };
        Some(std::mem::replace(self, next).game).filter(|game| !game.is_empty())
    }
}
