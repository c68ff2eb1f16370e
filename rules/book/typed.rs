//! Telling the lines that a person typed into a book from those that were shipped or built from games. The latter
//! have many rare moves by design, so only the former deserve a warning.

use std::collections::{HashMap, HashSet};

use super::{BookLine, DEFAULT_BOOK, LineMove};
use crate::Position;

/// How the first comment of a book from `book build` starts.
#[doc(hidden)]
pub const BUILT_TITLE: &str = "# A book made from";

impl BookLine {
    /// In a built book, the lines for which this is the same stand under one [`BookLine::heading`].
    #[doc(hidden)]
    pub fn section(&self) -> (&Position, &[LineMove]) {
        (&self.start, &self.moves[..self.moves.len().min(2)])
    }

    #[doc(hidden)]
    pub fn heading(&self) -> String {
        let (start, moves) = self.section();
        format!("# {}", start.san_line(&moves.iter().map(|it| it.mv).collect::<Vec<_>>()))
    }
}

/// The lines of a book that a person typed or changed, with their numbers.
pub struct TypedLines {
    pub(super) lines: Vec<(usize, BookLine)>,
    /// Whether shipped or built lines give weight too, so that the user did not choose every weight.
    pub(super) has_other_weights: bool,
    /// The default book's lines that the file has not had yet, by the text of their moves.
    shipped: HashMap<&'static str, &'static str>,
    shipped_names: HashSet<&'static str>,
    /// The comments since the last built line. `None` before the title of a built book.
    comments: Option<HashSet<String>>,
    /// The first line under the last heading.
    section: Option<BookLine>,
}

impl TypedLines {
    pub(super) fn new() -> Self {
        let shipped = || DEFAULT_BOOK.lines().filter(|text| !text.starts_with('#'));
        Self {
            lines: Vec::new(),
            has_other_weights: false,
            shipped: shipped().map(|text| (moves_text(text), text)).collect(),
            shipped_names: shipped().filter_map(|text| Some(text.rsplit_once(':')?.0)).collect(),
            comments: None,
            section: None,
        }
    }

    pub(super) fn visit_comment(&mut self, text: &str) {
        let text = text.trim();
        if text.starts_with(BUILT_TITLE) {
            self.comments = Some(HashSet::new());
        } else if let Some(comments) = &mut self.comments {
            comments.insert(text.into());
        }
    }

    pub(super) fn visit_line(&mut self, number: usize, text: &str, line: &BookLine) {
        if self.is_built(line) || self.is_shipped(text, line) {
            self.has_other_weights |= line.weight > 0;
        } else {
            self.lines.push((number, line.clone()));
        }
    }

    /// A line stays a shipped one if it is renamed or given less weight.
    fn is_shipped(&mut self, text: &str, line: &BookLine) -> bool {
        let Some(shipped) = self.shipped.remove(moves_text(text)) else { return false };
        shipped == text
            || matches!(BookLine::parse(shipped), Ok(Some(shipped)) if line.weight <= shipped.weight)
    }

    /// `book build` names a line by the default book, and puts it under the heading of its first moves.
    fn is_built(&mut self, line: &BookLine) -> bool {
        let Some(comments) = &mut self.comments else { return false };
        let has_built_name = match &line.name {
            Some(name) => self.shipped_names.contains(name.as_str()),
            None => line.start != Position::startpos(),
        };
        if !has_built_name {
            return false;
        }
        if self.section.as_ref().is_none_or(|first| first.section() != line.section()) {
            if !comments.contains(&line.heading()) {
                return false;
            }
            self.section = Some(line.clone());
        }
        comments.clear();
        true
    }
}

fn moves_text(text: &str) -> &str {
    let after_name = text.rsplit_once(':').map_or(text, |(_, rest)| rest);
    after_name.split_once('@').map_or(after_name, |(moves, _)| moves).trim()
}
