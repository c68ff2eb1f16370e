//! Finding one player's games by a name as people type it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use super::{PgnReader, Tags};
use crate::support::{Error, Result, excerpt};
use crate::{Color, color_name, note};

/// Files that total at most this are read twice, so that a mistake shows before any work.
const MAX_BYTES_READ_AHEAD: u64 = 32 << 20;
const MAX_NAMES_LISTED: usize = 8;

/// Matches whole words of a name, in any order and letter case, with or without accents: `Carlsen` and
/// `magnus carlsen` find `Carlsen, Magnus`, and `Carl` does not. It is an error if they fit two people.
#[doc(hidden)]
pub struct PlayerFilter {
    typed: Name,
    /// Whether a player has just the typed name, so that longer names are other people's.
    is_exact: bool,
    /// The fullest of the names that have matched.
    found: Option<Name>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    written: String,
    words: BTreeSet<String>,
}

impl Name {
    fn new(written: &str) -> Self {
        let words = written.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let words = words.map(|word| deunicode::deunicode(word).to_lowercase()).collect();
        Self { written: excerpt(written), words }
    }

    /// As `Carlsen` and `Carlsen, M.` are short for `Carlsen, Magnus`. But `Li, Chao` and `Li, Chao b` are two people.
    fn is_short_for(&self, other: &Self) -> bool {
        let abbreviates = |word: &String| {
            let stem = word.trim_end_matches('.');
            let is_initial = stem.starts_with(char::is_alphabetic) && (stem.len() == 1 || stem != word);
            is_initial && other.words.iter().any(|full| full.starts_with(stem))
        };
        let initials: Vec<_> = self.words.difference(&other.words).collect();
        match initials[..] {
            [] => self.words.len() == 1 || self.words == other.words,
            _ => initials.into_iter().all(abbreviates),
        }
    }
}

impl PlayerFilter {
    pub fn new(typed: &str, paths: &[PathBuf]) -> Result<Self> {
        let mut this = Self { typed: Name::new(typed), is_exact: false, found: None };
        let mut names = BTreeSet::new();
        read_tags_ahead(paths, |tags| {
            names.extend(Color::ALL.into_iter().filter_map(|it| this.name(tags, it)))
        });
        if names.iter().any(|name| name.words == this.typed.words) {
            this.is_exact = true;
            names.retain(|name| name.words != this.typed.words);
            if !names.is_empty() {
                note!(
                    "`{}` is a player's whole name, so these are left out: {}",
                    this.typed.written,
                    list(&names)
                );
            }
        } else if !names.iter().all(|name| this.is_the_player(name)) {
            return Err(this.ambiguity(&names));
        }
        Ok(this)
    }

    /// The colours that the player had in a game.
    pub fn sides(&mut self, tags: &Tags) -> Result<Vec<Color>> {
        let mut sides = Vec::new();
        for color in Color::ALL {
            let Some(name) = self.name(tags, color) else { continue };
            if !self.is_the_player(&name) {
                return Err(self.ambiguity(&self.found.iter().cloned().chain([name]).collect()));
            }
            sides.push(color);
        }
        Ok(sides)
    }

    /// The name of the one who had this colour, if it matches.
    fn name(&self, tags: &Tags, color: Color) -> Option<Name> {
        let (name, typed) = (Name::new(tags.known(color_name(color))?), &self.typed.words);
        let matches = if self.is_exact { name.words == *typed } else { name.words.is_superset(typed) };
        matches.then_some(name)
    }

    fn is_the_player(&mut self, name: &Name) -> bool {
        match &self.found {
            Some(found) if !found.is_short_for(name) => name.is_short_for(found),
            _ => {
                self.found = Some(name.clone());
                true
            }
        }
    }

    fn ambiguity(&self, names: &BTreeSet<Name>) -> Error {
        let typed = &self.typed.written;
        Error::input(format!(
            "--player: `{typed}` fits several players: {}; which one do you mean?",
            list(names)
        ))
    }
}

fn list(names: &BTreeSet<Name>) -> String {
    let listed: Vec<_> =
        names.iter().take(MAX_NAMES_LISTED).map(|name| format!("`{}`", name.written)).collect();
    listed.join(", ") + if names.len() > MAX_NAMES_LISTED { " and others" } else { "" }
}

/// Visits the tags of every game, and returns true, unless the input is large, a stream or unreadable.
#[doc(hidden)]
pub fn read_tags_ahead(paths: &[PathBuf], mut visit: impl FnMut(&Tags)) -> bool {
    let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let read = |path: &PathBuf| -> Result<()> {
        let mut reader = PgnReader::open(path)?.on_warning(drop);
        while let Some(game) = reader.next_raw()? {
            visit(game.tags());
        }
        Ok(())
    };
    paths.iter().map(size).sum::<Option<u64>>().is_some_and(|bytes| bytes <= MAX_BYTES_READ_AHEAD)
        && paths.iter().try_for_each(read).is_ok()
}
