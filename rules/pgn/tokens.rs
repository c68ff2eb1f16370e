//! The words of movetext: numbers, moves, results and annotation glyphs.

use crate::GameResult;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Word<'a> {
    Move(&'a str),
    NullMove,
    /// A move number; `restarts` if it is that of White's first move.
    Number {
        number: u32,
        is_blacks: bool,
        restarts: bool,
    },
    /// `None` is one that only an arbiter gives, such as `1/2-0`.
    Result(Option<GameResult>),
    Annotation,
}

/// The word at the start of the text, and its length in bytes, which is never 0.
pub(super) fn next_word(text: &str) -> (Word<'_>, usize) {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits > 0 && !text.starts_with('0') && !text[digits..].starts_with(is_inside_result) {
        let rest = text[digits..].trim_start_matches(['.', '…', ' ', '\t']);
        let dots = &text[digits..text.len() - rest.len()];
        let (number, is_blacks) =
            (text[..digits].parse().unwrap_or(0), dots.matches('.').count() > 1 || dots.contains('…'));
        let opens_move =
            rest.is_empty() || rest.starts_with(|c: char| c.is_alphabetic() || ('♔'..='♟').contains(&c));
        return (
            Word::Number { number, is_blacks, restarts: number == 1 && !is_blacks && opens_move },
            text.len() - rest.len(),
        );
    }
    let dots = text.len() - text.trim_start_matches(['.', '…']).len();
    if dots > 0 {
        return (Word::Annotation, dots);
    }
    let word = &text[..word_length(text)];
    (classify(word), word.len())
}

fn is_inside_result(c: char) -> bool {
    matches!(c, '-' | '/' | ':' | '‐'..='―' | '−')
}

fn word_length(text: &str) -> usize {
    for (at, c) in text.char_indices().skip(1) {
        match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' => {}
            '(' if matches!(
                text.as_bytes()[at - 1..],
                [b'1' | b'8', _, b'Q' | b'R' | b'B' | b'N', b')', ..]
            ) =>
            {
                return at + 3;
            }
            // A mate sign that comes too early, as in `e8#=Q`.
            '#' if matches!(text.as_bytes()[at..], [_, b'=', b'A'..=b'Z', ..]) => {}
            ' ' | '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*' | ',' | '#' | '!' | '?' => return at,
            _ if c.is_whitespace() => return at,
            _ => {}
        }
    }
    text.len()
}

fn classify(word: &str) -> Word<'_> {
    // A null move may leave a check sign from the move that it replaced.
    if word.strip_suffix('+').is_some_and(|rest| ["--", "Z0", "<>"].contains(&rest)) {
        return Word::NullMove;
    }
    match word {
        "--" | "Z0" | "z0" | "0000" | "@@@@" | "––" | "—" | "---" | "<>" | "null" | "pass" => {
            return Word::NullMove;
        }
        "1/2" | "½" => return Word::Result(Some(GameResult::Draw)),
        "1/2-0" | "0-1/2" | "½-0" | "0-½" => return Word::Result(None),
        "e.p." | "e.p" | "ep" | "N" | "TN" | "0" => return Word::Annotation,
        _ => {}
    }
    if word.starts_with(['0', '1', '½'])
        && let Some(result) = GameResult::parse(word.trim_end_matches('.'))
    {
        return Word::Result(Some(result));
    }
    match word.trim_end_matches(|c: char| !c.is_alphanumeric()) {
        "" => Word::Annotation,
        glyph if glyph.starts_with('$') => Word::Annotation,
        text => Word::Move(text),
    }
}
