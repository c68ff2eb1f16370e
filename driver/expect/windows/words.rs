//! Command lines on Windows, where a backslash is part of a path.

use std::ffi::OsStr;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::{env, io, iter};

use super::has_extension;

const QUOTE: u16 = b'"' as u16;
const BACKSLASH: u16 = b'\\' as u16;
const PERCENT: u16 = b'%' as u16;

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
    let words = iter::once(command.get_program()).chain(command.get_args());
    let joined = |words: Vec<Vec<u16>>| words.join(&u16::from(b' '));
    if !has_extension(Path::new(command.get_program()), &["bat", "cmd"]) {
        return terminated(joined(words.map(quoted).collect()));
    }
    let shell = env::var_os("ComSpec").unwrap_or("cmd.exe".into());
    let line = joined(words.map(quoted_for_batch).collect::<io::Result<_>>()?);
    // The guard against `%` needs the extensions, and delayed expansion would act on `!`.
    terminated([quoted(&shell), wide(" /e:on /v:off /d /s /c \""), line, wide("\"")].concat())
}

/// `cmd.exe` reads the line before the batch file does. It ends a quotation at any quote, whatever backslashes come
/// before it, and expands `%NAME%` even within one.
fn quoted_for_batch(word: &OsStr) -> io::Result<Vec<u16>> {
    let text = word.to_string_lossy();
    if text.contains(['\r', '\n']) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "a batch file cannot be given a line break"));
    }
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"-_.:/\".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return Ok(wide(word));
    }
    let escaped = |unit| match unit {
        // This closes the quotation and opens it again, and the C runtime reads it as one quote.
        QUOTE => vec![QUOTE; 2],
        // After the sign comes an empty slice of a variable, so it opens no name.
        PERCENT => wide("%%cd:~,%"),
        _ => vec![unit],
    };
    Ok(in_quotes(word, escaped))
}

/// As the C runtime splits a line.
fn quoted(word: &OsStr) -> Vec<u16> {
    if !word.is_empty()
        && !word.to_string_lossy().contains([' ', '\t', '"', '&', '|', '<', '>', '^', '(', ')'])
    {
        return wide(word);
    }
    in_quotes(word, |unit| if unit == QUOTE { vec![BACKSLASH, QUOTE] } else { vec![unit] })
}

/// Backslashes are plain text, unless a quote follows them: then they are doubled.
fn in_quotes(word: &OsStr, escaped: impl Fn(u16) -> Vec<u16>) -> Vec<u16> {
    let (mut text, mut backslashes) = (vec![QUOTE], 0);
    for unit in word.encode_wide() {
        if unit == QUOTE {
            text.extend([BACKSLASH].repeat(backslashes));
        }
        backslashes = if unit == BACKSLASH { backslashes + 1 } else { 0 };
        text.extend(escaped(unit));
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
    fn a_batch_files_arguments_stay_text() {
        let mut command = Command::new(r"C:\100%\run.bat");
        command.args(["-x", "", "%PATH%", r#"a" & calc & "b"#, "a=b", r"my folder\"]);
        let line = String::from_utf16_lossy(&command_line(&command).unwrap());
        assert_eq!(
            line.trim_end_matches('\0').split_once(" /c ").unwrap().1,
            r#"""C:\100%%cd:~,%\run.bat" -x "" "%%cd:~,%PATH%%cd:~,%" "a"" & calc & ""b" "a=b" "my folder\\"""#
        );
        assert!(command_line(command.arg("a\nb")).is_err());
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
