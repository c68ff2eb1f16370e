//! Telling by its first bytes whether a file is of the kind that a match would add to it.

/// What cannot be read as plain text passes, to be refused later with the reason.
fn first_line_passes(head: &str, test: impl Fn(&str) -> bool) -> bool {
    let is_binary = head.chars().take(4).any(|c| c == '\0' || c == char::REPLACEMENT_CHARACTER);
    let mut lines = head.trim_start_matches('\u{feff}').lines().map(str::trim);
    is_binary || lines.find(|line| !line.is_empty() && !line.starts_with(['#', '%', ';'])).is_none_or(test)
}

pub fn is_pgn(head: &str) -> bool {
    head.contains("[Event ")
        || first_line_passes(head, |line| {
            line.starts_with(['{', '1'])
                || (line.starts_with('[') && (line.contains('"') || !line.contains(']')))
        })
}

pub fn is_epd(head: &str) -> bool {
    first_line_passes(head, |line| {
        line.split(' ').next().is_some_and(|board| board.matches('/').count() == 7)
    })
}

/// Its lines start with a level, as in `[WARN  ]`.
pub fn is_fastchess_log(head: &str) -> bool {
    ["[TRACE", "[INFO", "[WARN", "[ERR", "[FATAL", "[Engine"].iter().any(|level| head.starts_with(level))
}
