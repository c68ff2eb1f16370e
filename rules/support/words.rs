//! Outside words in our messages: made harmless, and matched to what was meant.

const EXCERPT_CHARACTERS: usize = 200;

/// Text that can neither break a line nor steer a terminal: each control character becomes a space.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The start of a program's, a file's or a person's words, on one line, to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => one_line(&text[..end]) + "...",
        None => one_line(text),
    }
}

/// The candidate most like a mistyped word, for a "did you mean".
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(80).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        strsim::normalized_damerau_levenshtein(&word, &candidate) + strsim::sorensen_dice(&word, &candidate)
    };
    candidates.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
