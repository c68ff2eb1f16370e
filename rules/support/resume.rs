//! The one rule for resuming: a run records its settings, and a checksum of each file that they name, as a list of
//! words. It goes on only with the same words, and otherwise the error says which differ.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::CrcReader;

use super::{excerpt, one_line};

/// A CRC-32, to detect changes. It is not cryptographic.
pub fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part.as_ref()));
    format!("{:08x}", checksum.sum())
}

/// The CRC-32 of a regular file.
pub fn checksum(path: &Path) -> Option<u32> {
    let mut reader = CrcReader::new(path.is_file().then(|| File::open(path).ok())??);
    io::copy(&mut reader, &mut io::sink()).ok()?;
    Some(reader.crc().sum())
}

/// `NAME=CHECKSUM`. Only the file's own name counts, as its folder may differ from machine to machine.
pub fn file_word(path: &Path) -> String {
    let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
    // A program may be executable but not readable.
    format!("{name}={}", checksum(path).map_or("unreadable".into(), |sum| format!("{sum:08x}")))
}

/// Quotes as for a shell. Games store the result, so it must not change.
pub fn join_words(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let needs_quotes = |word: &str| {
        word.contains(|c: char| c.is_whitespace() || "'\"\\".contains(c)) || word.starts_with('#')
    };
    let quoted = |word: &str| {
        if needs_quotes(word) { format!("'{}'", word.replace('\'', r"'\''")) } else { word.into() }
    };
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// The reverse of [`join_words`].
pub fn stored_words(text: &str) -> Vec<String> {
    shlex::split(text).unwrap_or_default()
}

/// How two lists of settings differ, if they do. `what` is plural, as in "the settings".
pub fn changed_settings(what: &str, then: &str, now: &str) -> Option<String> {
    let list = |text, other| match words_only_in(text, other).join(" ") {
        words if words.is_empty() => "nothing".into(),
        words => format!("`{}`", excerpt(&words)),
    };
    (then != now).then(|| format!("{what} had {} where they now have {}", list(then, now), list(now, then)))
}

/// The name of the first file that differs, between two lists of [`file_word`]s. One that did not exist before, such
/// as an engine's log, cannot have affected the earlier work.
pub fn changed_file(then: &str, now: &str) -> Option<String> {
    let gone = words_only_in(then, now).into_iter().next()?;
    Some(excerpt(gone.rsplit_once('=').map_or(&gone, |(file, _)| file)))
}

fn words_only_in(text: &str, other: &str) -> Vec<String> {
    if text == other {
        return Vec::new();
    }
    let others = stored_words(other);
    stored_words(text).into_iter().filter(|word| !others.contains(word)).collect()
}
