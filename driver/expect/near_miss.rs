//! Tells which pattern came nearest to matching a text, and where its match stopped.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{Ast, Span};

use super::Pattern;

/// Every step compiles a pattern, and patterns may be many and huge.
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// A few letters match almost any text, so it takes this many, or half of those in the pattern.
const MIN_LITERALS: usize = 4;
/// How many characters are shown on each side of the place where the match stopped.
const CONTEXT: usize = 48;

/// How far a pattern got.
pub struct NearMiss<'a> {
    pattern: &'a str,
    text: &'a str,
    progress: Progress,
    hint: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    /// The plain characters matched. A wildcard matches anything, so it is no sign of being near.
    literals: usize,
    in_pattern: usize,
    in_text: usize,
}

/// The index of the pattern that matches the most of its plain text, and how far it got.
pub fn nearest_pattern<'a>(patterns: &[&'a Pattern], text: &'a str) -> Option<(usize, NearMiss<'a>)> {
    let deadline = Instant::now() + TIME_LIMIT;
    let misses = patterns
        .iter()
        .enumerate()
        .filter_map(|(index, pattern)| Some((index, NearMiss::find(pattern.text(), text, deadline)?)));
    misses.rev().max_by_key(|(_, miss)| (miss.hint.is_some(), miss.progress.literals))
}

impl<'a> NearMiss<'a> {
    fn find(pattern: &'a str, text: &'a str, deadline: Instant) -> Option<Self> {
        let ast = Parser::new().parse(pattern).ok()?;
        let mut walk = Walk { pattern, text, deadline, best: Progress::default() };
        walk.visit(&ast, &Prefix::default());
        let (progress, hint) = (walk.best, walk.hint());
        let is_near = progress.literals >= MIN_LITERALS.min(literals(&ast).div_ceil(2)).max(1);
        match hint {
            // The start of the pattern is at fault, and what did match lies elsewhere.
            Some((hint, in_text)) if !is_near => Some(Self {
                pattern,
                text,
                progress: Progress { in_text, ..Progress::default() },
                hint: Some(hint),
            }),
            _ if is_near => Some(Self { pattern, text, progress, hint: hint.map(|(hint, _)| hint) }),
            _ => None,
        }
    }
}

/// Matches ever longer starts of a pattern, going into its groups and alternatives.
struct Walk<'a> {
    pattern: &'a str,
    text: &'a str,
    deadline: Instant,
    best: Progress,
}

/// The start of a pattern, with only one alternative of each choice that it ends in.
#[derive(Clone, Default)]
struct Prefix {
    source: String,
    open_groups: usize,
    literals: usize,
}

impl Walk<'_> {
    /// The prefix with this node added, if that still matches.
    fn visit(&mut self, ast: &Ast, before: &Prefix) -> Option<Prefix> {
        let mut prefix = before.clone();
        match ast {
            Ast::Concat(concat) => {
                return concat.asts.iter().try_fold(prefix, |prefix, ast| self.visit(ast, &prefix));
            }
            Ast::Alternation(choice) => choice.asts.iter().for_each(|ast| drop(self.visit(ast, before))),
            Ast::Group(group) => {
                let opening = &self.pattern[group.span.start.offset..group.ast.span().start.offset];
                let (source, open_groups) = (before.source.clone() + opening, before.open_groups + 1);
                self.visit(&group.ast, &Prefix { source, open_groups, ..*before });
            }
            _ => {}
        }
        let Span { start, end } = *ast.span();
        prefix.source += &self.pattern[start.offset..end.offset];
        prefix.literals += literals(ast);
        let closed = prefix.source.clone() + &")".repeat(prefix.open_groups);
        let in_text = self.last_match(&closed, false)?.end;
        self.best = self.best.max(Progress { literals: prefix.literals, in_pattern: end.offset, in_text });
        Some(prefix)
    }

    fn last_match(&self, source: &str, ignores_case: bool) -> Option<std::ops::Range<usize>> {
        if Instant::now() > self.deadline {
            return None;
        }
        let regex: Regex = RegexBuilder::new(source)
            .multi_line(true)
            .crlf(true)
            .case_insensitive(ignores_case)
            .build()
            .ok()?;
        regex
            .find_iter(self.text.as_bytes())
            .take_while(|_| Instant::now() < self.deadline)
            .last()
            .map(|it| it.range())
    }

    /// A common mistake without which the whole pattern would match, and where in the text.
    fn hint(&self) -> Option<(&'static str, usize)> {
        let pattern = self.pattern;
        let repairs = [
            (pattern, false, "It matches, but the program has not ended that line."),
            (pattern, true, "It would match in another letter case."),
            (
                pattern.trim_start_matches('^'),
                false,
                "It would match without the ^: that is not the start of a line.",
            ),
            (
                &regex::escape(pattern),
                false,
                r"It would match with a backslash before each sign such as ( ) [ ] ? * +.",
            ),
            (pattern.trim_end_matches(' '), false, "It would match without the space at its end."),
        ];
        repairs.into_iter().find_map(|(source, ignores_case, hint)| {
            Some((hint, self.last_match(source, ignores_case)?.start))
        })
    }
}

/// How many plain characters any match of this node has.
fn literals(ast: &Ast) -> usize {
    match ast {
        Ast::Literal(_) => 1,
        Ast::Concat(concat) => concat.asts.iter().map(literals).sum(),
        Ast::Alternation(choice) => choice.asts.iter().map(literals).min().unwrap_or(0),
        Ast::Group(group) => literals(&group.ast),
        _ => 0,
    }
}

/// The pattern above the line of text, lined up at the place where they part.
impl Display for NearMiss<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (matched, rest) = self.text.split_at(self.text.floor_char_boundary(self.progress.in_text));
        let line = (matched.rsplit('\n').next().unwrap_or_default(), rest.lines().next().unwrap_or_default());
        let [pattern, printed] =
            [self.pattern.split_at(self.progress.in_pattern), line].map(|(left, right)| {
                let left = &left[left.char_indices().nth_back(CONTEXT - 1).map_or(0, |(at, _)| at)..];
                let right = &right[..right.char_indices().nth(CONTEXT).map_or(right.len(), |(at, _)| at)];
                (visible(left), visible(right))
            });
        let width = pattern.0.chars().count().max(printed.0.chars().count());
        writeln!(f, "  pattern  {:>width$}{}", pattern.0, pattern.1)?;
        writeln!(f, "  printed  {:>width$}{}", printed.0, printed.1)?;
        write!(f, "           {:width$}^ the match stops here", "")?;
        self.hint.map_or(Ok(()), |hint| write!(f, "\n{hint}"))
    }
}

/// Control characters, such as those of colours, are written as a pattern would have them.
fn visible(text: &str) -> String {
    let shown = |c: char| if c.is_control() { format!(r"\x{:02x}", c as u32) } else { c.into() };
    text.chars().map(shown).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nearest(patterns: &[&str], text: &str) -> Option<(usize, String)> {
        let patterns: Vec<_> = patterns.iter().map(|text| Pattern::new(text).unwrap()).collect();
        nearest_pattern(&patterns.iter().collect::<Vec<_>>(), text)
            .map(|(index, miss)| (index, miss.to_string()))
    }

    #[test]
    fn it_shows_where_the_nearest_pattern_stops() {
        let patterns = ["I resign", r"I (?:play (?<from>\w\d)-(\w\d)|castle)", r"(\S+) \S+ \S+ wins"];
        let (index, shown) = nearest(&patterns, "I think\n\x1b[1mI play e7 to e5\nok").unwrap();
        let expected = [
            r"  pattern  I (?:play (?<from>\w\d)-(\w\d)|castle)",
            r"  printed         \x1b[1mI play e7 to e5",
            r"                                  ^ the match stops here",
        ];
        assert_eq!((index, shown), (1, expected.join("\n")));
        assert_eq!(nearest(&patterns, "It is a fine day"), None);
    }

    #[test]
    fn common_mistakes_are_named() {
        for (pattern, text, hint) in [
            ("your move: ", "Your move: ", "letter case"),
            ("Move (e2e4)? ", "Move (e2e4)? ", "backslash"),
            (r"^move (\S+)", "> move e2e4\n", "without the ^"),
            ("Move: ", "Move:", "space at its end"),
            (r"move (\S+)", "move e2e4", "not ended that line"),
        ] {
            let (_, shown) = nearest(&[pattern], text).unwrap();
            assert!(shown.contains(hint), "{shown}");
        }
    }
}
