//! What both programs need around the rules: errors, text in, files and lines out.

pub mod book;
mod decode;
pub mod error;
pub mod files;
pub mod manual;
pub mod markup;
pub mod measures;
pub mod output;
pub mod shipped;
pub mod text;
pub mod warnings;

pub use error::{Error, Result};

/// The candidate most like a mistyped word, for a "did you mean".
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(80).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        strsim::normalized_damerau_levenshtein(&word, &candidate) + strsim::sorensen_dice(&word, &candidate)
    };
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
