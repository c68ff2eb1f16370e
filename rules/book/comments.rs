//! The comments on the moves of a book's line, which the engine ignores and a trainer shows.

use super::BookLine;
use super::line::without_braces;

/// Each takes another reading of the line.
const MAX_COMMENTS: usize = 200;

/// The comments in the text of a line, each with the index of its move. One in braces is about the move before it, and
/// one after `#` is about the last.
pub fn read_comments(text: &str) -> Vec<(usize, String)> {
    let last_move = |start: &str| Some(BookLine::parse(start).ok()??.moves.len() - 1);
    let in_braces = text.match_indices('{').take(MAX_COMMENTS).filter_map(|(at, _)| {
        Some((last_move(&text[..at])?, text[at + 1..].split_once('}')?.0.trim().to_owned()))
    });
    let plain = without_braces(text);
    let hashes = plain.match_indices('#').filter(|(at, _)| plain[..*at].ends_with(char::is_whitespace));
    let at_end = hashes
        .take(MAX_COMMENTS)
        .find_map(|(at, _)| Some((last_move(&plain[..at])?, plain[at + 1..].trim().to_owned())));
    in_braces.chain(at_end).filter(|(_, comment)| !comment.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_belongs_to_the_move_before_it() {
        let comments =
            read_comments("Trap #2: {none} 1. f3 {a: @1 #} e5 2. g4? {} Qh4# {mate} @3 # note: quick");
        assert_eq!(comments, [(0, "a: @1 #".into()), (3, "mate".into()), (3, "note: quick".into())]);
    }

    #[test]
    fn a_line_that_is_written_with_comments_reads_back_alike() {
        let line = BookLine::parse("Mine: 1. e4 e5 2. Nf3 @2 white").unwrap().unwrap();
        let text = line.with_comments(&["Best {by}\ntest: @9".into(), String::new(), "Attacks e5".into()]);
        assert_eq!(text, "Mine: 1. e4 {Best (by) test: @9} e5 2. Nf3 {Attacks e5} @2 white");
        assert_eq!(BookLine::parse(&text), Ok(Some(line)));
        assert_eq!(read_comments(&text), [(0, "Best (by) test: @9".into()), (2, "Attacks e5".into())]);
    }
}
