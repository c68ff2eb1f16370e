//! Text in messages: quoting it safely, wrapping it, and suggesting a spelling.

use textwrap::{Options, WordSplitter};

const EXCERPT_CHARACTERS: usize = 200;

/// Text that can neither break a line nor steer a terminal: each control character becomes a space.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a text, on one line, to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => one_line(&text[..end]) + "...",
        None => one_line(text),
    }
}

/// Lines of at most `width` characters. They break only at spaces, so `O-O` stays whole; a no-break space keeps two
/// words together, and is printed as a plain one.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    textwrap::wrap(text, options).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

/// The candidate most like a mistyped word, for a "did you mean".
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(80).collect();
    let similarity = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        strsim::normalized_damerau_levenshtein(&word, &candidate) + strsim::sorensen_dice(&word, &candidate)
    };
    candidates.into_iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}
