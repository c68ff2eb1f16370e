//! Passes a program's own warnings on to the user, who sees none of its other output.

use lucena::support::one_line;
use lucena::support::warnings::warn_once;
use memchr::memchr;

use super::system::Stream;

const MARK: &str = "warning: ";
/// A program that warns at every move must not fill the screen.
const MAX_WARNINGS: usize = 20;
const MAX_LINE_BYTES: usize = 1_000;

pub struct WarningRelay {
    /// What may come before the mark, in the program's protocol.
    prefix: &'static str,
    /// For each [`Stream`], the start of the line that has not ended yet.
    lines: [Vec<u8>; 2],
    relayed: Vec<String>,
    pub is_paused: bool,
}

impl WarningRelay {
    pub fn new(prefix: &'static str) -> Self {
        Self { prefix, lines: Default::default(), relayed: Vec::new(), is_paused: false }
    }

    /// Each text is shown once, however many programs print it and however often they are started.
    pub fn push(&mut self, name: &str, stream: Stream, bytes: &[u8]) {
        for warning in self.warnings_in(stream, bytes) {
            if self.relayed.contains(&warning) {
                continue;
            }
            if self.relayed.len() < MAX_WARNINGS {
                warn_once(&warning, format_args!("{name}: {warning}"));
                self.relayed.push(warning);
            } else {
                let notice = format!("{name}: its further warnings are not shown");
                warn_once(&notice, &notice);
            }
        }
    }

    /// A prompt does not end its line, but the answer does.
    pub fn end_prompt(&mut self) {
        self.lines[Stream::Stdout as usize].clear();
    }

    fn warnings_in(&mut self, stream: Stream, mut bytes: &[u8]) -> Vec<String> {
        let (line, mut warnings) = (&mut self.lines[stream as usize], Vec::new());
        let keep = |line: &mut Vec<u8>, bytes: &[u8]| {
            line.extend_from_slice(&bytes[..bytes.len().min(MAX_LINE_BYTES - line.len())]);
        };
        while let Some(end) = memchr(b'\n', bytes) {
            keep(line, &bytes[..end]);
            let text = line.strip_prefix(self.prefix.as_bytes()).unwrap_or(line);
            if let Some(warning) = text.strip_prefix(MARK.as_bytes())
                && !self.is_paused
            {
                warnings.push(one_line(String::from_utf8_lossy(warning).trim_end()));
            }
            line.clear();
            bytes = &bytes[end + 1..];
        }
        keep(line, bytes);
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_is_found_however_the_output_is_cut() {
        let output =
            b"id name no warning: a\ninfo string warning: b\x1b[2J\r\nwarning: c\nwarning: unfinished";
        for size in 1..output.len() {
            let mut relay = WarningRelay::new("info string ");
            let found: Vec<_> =
                output.chunks(size).flat_map(|chunk| relay.warnings_in(Stream::Stdout, chunk)).collect();
            assert_eq!(found, ["b [2J", "c"]);
        }
    }
}
