//! What the user is told when a program's output does not match its profile.

use lucena::support::excerpt;

use super::profile::Expected;
use crate::expect::{Failure, Session, nearest_pattern};

/// It printed this `answer` to the lines that it was `sent`, and then its prompt.
pub fn no_move(session: &Session, sent: &[String], answer: &str, own_move: &Expected) -> String {
    let what = match answer.trim() {
        "" => "prompted again, with no move".into(),
        answer => format!("answered `{}`, which contains no move", excerpt(answer)),
    };
    let sent = match sent {
        [] => String::new(),
        lines => format!("\nIt had been sent `{}`.", excerpt(&lines.join("`, `"))),
    };
    let miss = near_miss([own_move].into_iter(), answer)
        .unwrap_or_else(|| format!("\nNothing there is like the pattern at {}", own_move.place));
    format!("{} {what}{sent}{}{miss}", session.name(), session.last_output())
}

/// Adds to the message of a wait that failed, with this `output` unmatched.
pub fn with_near_miss<'a>(
    mut failure: Failure,
    awaited: impl Iterator<Item = &'a Expected>,
    output: &str,
) -> Failure {
    let unfinished_line = output.rsplit('\n').next().unwrap_or_default().trim();
    match &mut failure {
        Failure::Timeout(message) if !unfinished_line.is_empty() => {
            *message += &near_miss(awaited, output).unwrap_or_else(|| {
                format!(
                    "\nIt may be waiting at `{}`, which is like no `prompt` or question of its profile.",
                    excerpt(unfinished_line)
                )
            });
        }
        Failure::Timeout(message) | Failure::Ended(message, _) => {
            *message += &near_miss(awaited, output).unwrap_or_default()
        }
        Failure::Interrupted => {}
    }
    failure
}

/// The lines of an error message that show the pattern which came nearest to this output, if any came near.
fn near_miss<'a>(candidates: impl Iterator<Item = &'a Expected>, output: &str) -> Option<String> {
    let (patterns, places): (Vec<_>, Vec<_>) = candidates.map(|it| (&it.pattern, &it.place)).unzip();
    let (index, miss) = nearest_pattern(&patterns, output)?;
    Some(format!("\nThe nearest pattern is at {}\n{miss}", places[index]))
}
