//! Where a comment starts. In a pattern or in text to send, `#` may as well be a mate sign or a prompt.

/// Text with one of these is no prose.
const PATTERN_SYNTAX: [&str; 6] = ["\\", "(?", "${", ".*", ".+", "=>"];

/// A pattern, or text to send, and what follows it on its line.
#[derive(Debug, PartialEq, Eq)]
pub struct Verbatim<'a> {
    pub text: &'a str,
    /// The end of `text`, from a `#` on, if that might have been meant as a comment.
    pub doubtful: Option<&'a str>,
}

/// Among moves and keywords, any `#` that starts a word opens a comment.
pub fn without_comment(text: &str) -> &str {
    let opens =
        |&(index, _): &(usize, &str)| text[..index].chars().next_back().is_none_or(char::is_whitespace);
    text.match_indices('#').find(opens).map_or(text, |(index, _)| &text[..index])
}

impl<'a> Verbatim<'a> {
    /// A comment is set off by two spaces or a tab, and has a space and words after its `#`. `rest` still has the space
    /// that follows the keyword. `is_whole` says whether the text could end at a given point.
    pub fn of(rest: &'a str, is_whole: &dyn Fn(&str) -> bool) -> Self {
        let mut doubtful = None;
        // Each is tried against the whole line, which may be very long.
        for (index, _) in rest.match_indices('#').take(100) {
            let (before, after) = (&rest[..index], &rest[index + 1..]);
            let (text, space) = (before.trim(), &before[before.trim_end().len()..]);
            let is_set_off = space.contains('\t') || space.chars().nth(1).is_some();
            if space.is_empty() || (text.is_empty() && !is_set_off) || is_quoted(before, after) {
                continue;
            }
            let is_spaced = after.starts_with(char::is_whitespace);
            let is_comment = is_set_off && is_spaced && is_prose(after);
            let may_be_comment = match is_set_off {
                true => has_word(after) || (is_spaced && after.contains(char::is_alphanumeric)),
                false => is_prose(after),
            };
            if may_be_comment && is_whole(text) {
                if is_comment {
                    return Self { text, ..Self::of(before.trim_end(), is_whole) };
                }
                doubtful.get_or_insert(index);
            }
        }
        Self { text: rest.trim_start(), doubtful: doubtful.map(|start| &rest[start..]) }
    }
}

fn is_quoted(before: &str, after: &str) -> bool {
    // An apostrophe inside a word opens no quote.
    let opens = |quote| before.rsplit_once(quote).is_some_and(|it| !it.0.ends_with(char::is_alphanumeric));
    ['"', '\'']
        .into_iter()
        .any(|quote| before.matches(quote).count() % 2 == 1 && opens(quote) && after.contains(quote))
}

fn has_word(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(first, next)| first.is_alphabetic() && next.is_alphabetic())
}

fn is_prose(text: &str) -> bool {
    has_word(text) && !text.ends_with('$') && !PATTERN_SYNTAX.iter().any(|syntax| text.contains(syntax))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rest: &str) -> (&str, Option<&str>) {
        let Verbatim { text, doubtful } = Verbatim::of(rest, &|text| !text.ends_with('('));
        (text, doubtful)
    }

    #[test]
    fn words_that_are_set_off_are_a_comment() {
        for (rest, text) in [
            (" ERROR  # no errors", "ERROR"),
            (" ERROR\t# no errors (or warnings)?", "ERROR"),
            (" Ra8#   # mate # at last", "Ra8#"),
            (" root #  # the prompt", "root #"),
            (" it's  # don't", "it's"),
            ("    # an empty line", ""),
        ] {
            assert_eq!(read(rest), (text, None));
        }
    }

    #[test]
    fn mate_signs_prompts_and_patterns_are_text() {
        let texts = [
            "Ra8# wins",
            "#",
            "# of moves",
            "root #",
            "score  #3",
            "a # b",
            r"Game # \d+ is over",
            r"ERROR  \# no errors",
            "echo 'a  # not here'",
            "(  # in a group)",
            "|  # . # . |",
        ];
        for text in texts {
            assert_eq!(read(&format!(" {text}")), (text, None));
        }
    }

    #[test]
    fn what_could_be_either_is_text_and_doubtful() {
        for doubtful in
            [" # no errors", " #no errors", " #errors", "  #errors", "  # 404", r"  # no \d errors"]
        {
            let rest = format!(" ERROR{doubtful}");
            assert_eq!(read(&rest), (rest.trim(), Some(doubtful.trim())));
        }
    }
}
