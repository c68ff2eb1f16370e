//! Command lines on Windows, where a backslash is part of a path.

use std::ffi::OsStr;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use super::has_extension;

/// Splits as a Unix shell does, but a backslash is text. `None` if a quote is not closed.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    // No command can hold a zero, so one stands in for each backslash meanwhile.
    let words = shlex::split(&text.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// A word as the user would type it in a command.
pub fn quote_word(word: &str) -> String {
    String::from_utf16_lossy(&quoted(word.as_ref()))
}

/// A program gets its arguments as one line, which it splits itself.
pub fn command_line(command: &Command) -> io::Result<Vec<u16>> {
    let mut line = quoted(command.get_program());
    command.get_args().for_each(|word| line.extend([b' '.into()].into_iter().chain(quoted(word))));
    if has_extension(Path::new(command.get_program()), &["bat", "cmd"]) {
        let shell = env::var_os("ComSpec").unwrap_or("cmd.exe".into());
        line = [quoted(&shell), wide(" /d /s /c \""), line, wide("\"")].concat();
    }
    terminated(line)
}

/// Backslashes are plain text, unless a quote follows them.
fn quoted(word: &OsStr) -> Vec<u16> {
    const QUOTE: u16 = b'"' as u16;
    const BACKSLASH: u16 = b'\\' as u16;
    if !word.is_empty()
        && !word.to_string_lossy().contains([' ', '\t', '"', '&', '|', '<', '>', '^', '(', ')'])
    {
        return wide(word);
    }
    let (mut text, mut backslashes) = (vec![QUOTE], 0);
    for unit in word.encode_wide() {
        if unit == QUOTE {
            text.extend([BACKSLASH].repeat(backslashes + 1));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        text.push(unit);
    }
    [text, [BACKSLASH].repeat(backslashes), vec![QUOTE]].concat()
}

pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().collect()
}

pub fn terminated(text: Vec<u16>) -> io::Result<Vec<u16>> {
    if text.contains(&0) { Err(io::ErrorKind::InvalidInput.into()) } else { Ok([text, vec![0]].concat()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_in_a_path_are_text_however_it_is_quoted() {
        let words = split_words(r#"cmd=C:\a\b.exe "dir=C:\O'Neil's\" 'arg=\\host\my share' arg=c\"#).unwrap();
        assert_eq!(words, [r"cmd=C:\a\b.exe", r"dir=C:\O'Neil's\", r"arg=\\host\my share", r"arg=c\"]);
    }

    #[test]
    fn arguments_are_quoted_as_the_c_runtime_splits_them() {
        let mut command = Command::new(r"C:\My Engines\a.exe");
        command.args([r"a\b", "", r#"say "hi""#, r"my folder\", r#"a\"b"#]);
        let line = String::from_utf16_lossy(&command_line(&command).unwrap());
        assert_eq!(
            line.trim_end_matches('\0'),
            r#""C:\My Engines\a.exe" a\b "" "say \"hi\"" "my folder\\" "a\\\"b""#
        );
    }
}
