//! The one decoder that every text file goes through.

use std::io::{self, Read, Write};

use lucena::support::Result;
use lucena::support::text::{TextReader, plain_punctuation};

const CLEAN: &str = "[White \"Réti\"]\n\n1. Nf3 {“best”}\n";

/// Hands out one byte at a time, so that every boundary falls between two reads.
struct Trickle(std::vec::IntoIter<u8>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.first_mut().and_then(|slot| self.0.next().map(|byte| *slot = byte)).is_some().into())
    }
}

fn decode(bytes: impl Into<Vec<u8>>) -> Result<String> {
    let bytes = bytes.into();
    let trickled = TextReader::new("file", Trickle(bytes.clone().into_iter()))?.read_all()?;
    assert_eq!(TextReader::from_bytes("file", bytes)?.read_all()?, trickled);
    Ok(trickled)
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 0).unwrap();
    encoder.include_checksum(true).and_then(|()| encoder.write_all(bytes)).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let (head, tail) = CLEAN.as_bytes().split_at(10);
    for (form, bytes) in [
        ("a mark and CRLF", marked.clone().into_bytes()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("no last newline", CLEAN.trim_end().into()),
        ("Windows-1252", b"[White \"R\xe9ti\"]\n\n1. Nf3 {\x93best\x94}\n".into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16LE with no mark", utf16(CLEAN, u16::to_le_bytes)),
        ("UTF-16BE with no mark", utf16(CLEAN, u16::to_be_bytes)),
        ("gzip of UTF-16", gzip(&utf16(&marked, u16::to_le_bytes))),
        ("two gzip members", [gzip(head), gzip(tail)].concat()),
        ("two zstd frames", [zstd(head), zstd(tail)].concat()),
        (
            "zstd after a skippable frame",
            [b"\x50\x2a\x4d\x18\x02\0\0\0ab".to_vec(), zstd(CLEAN.as_bytes())].concat(),
        ),
    ] {
        assert_eq!(decode(bytes).as_deref(), Ok(CLEAN), "{form}");
    }
}

#[test]
fn a_surrogate_pair_survives_between_two_reads() {
    assert_eq!(decode(utf16("\u{feff}a🙂b", u16::to_le_bytes)).unwrap(), "a🙂b\n");
}

#[test]
fn the_shortest_files_are_read() {
    assert_eq!(["", "a", "\r\n"].map(|text| decode(text).unwrap()), ["", "a\n", "\n"]);
}

#[test]
fn a_cut_archive_is_an_error_and_not_a_short_file() {
    let text = CLEAN.repeat(100);
    for archive in [gzip(text.as_bytes()), zstd(text.as_bytes())] {
        let error = decode(&archive[..archive.len() / 2]).unwrap_err().to_string();
        assert!(error.starts_with("file: ") && error.contains("cannot read"), "{error}");
    }
}

#[test]
fn a_wrong_checksum_is_an_error() {
    for mut archive in [gzip(CLEAN.as_bytes()), zstd(CLEAN.as_bytes())] {
        let from_end = if archive[0] == 0x1f { 8 } else { 4 };
        let checksum = archive.len() - from_end;
        archive[checksum] ^= 1;
        assert!(decode(archive).unwrap_err().to_string().contains("checksum"));
    }
}

#[test]
fn a_form_that_is_not_read_is_refused_by_name() {
    for (head, cause) in [
        (&b"\xff\xfe\0\0a\0\0\0"[..], "UTF-32"),
        (b"PK\x03\x04\x14\0", "this is a zip file; unpack it"),
        (b"BZh91AY&SY", "this is a bz2 file; unpack it"),
        (b"\xfd7zXZ\0", "this is an xz file; unpack it"),
        (b"\x28\xb5\x2f\xfd\0\xa8\x09\0\0a", "its zstd window is over 128 MB"),
    ] {
        assert!(decode(head).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn the_signs_of_latin_1_are_read() {
    assert_eq!(decode(*b"1. e4\xa0\xb1 \xbd-\xbd").unwrap(), "1. e4\u{a0}± ½-½\n");
    assert_eq!(decode(*b"H\xe9l\xe8ne \xbd-\xbd").unwrap(), "Hélène ½-½\n");
}

#[test]
fn a_name_in_a_code_page_is_read_right_or_the_warning_shows_how_it_was_read() {
    for (encoding, names) in [
        (encoding_rs::WINDOWS_1252, "Hélène Degraève Hübner Muñoz Leitão Ståhlberg Jørgensen Friðrik Weiß"),
        (encoding_rs::WINDOWS_1250, "Dvořák Luděk Oldřich Lenič Soćko Kempiński Dąbrowska Radosław Erdős"),
        (encoding_rs::WINDOWS_1251, "Алехин Таль Керес Пётр"),
    ] {
        for name in names.split(' ') {
            let mut reader = TextReader::from_bytes("file", encoding.encode(name).0).unwrap().quiet();
            let read = reader.next_line().unwrap().unwrap().to_owned();
            let is_shown = reader.first_warning().is_some_and(|(_, warning)| warning.contains(&read));
            assert!(read == name || is_shown, "{name} is read as {read}");
        }
    }
}

#[test]
fn the_first_letter_beyond_ascii_may_come_late() {
    let ascii = "1. e4 e5 *\n".repeat(20_000);
    for name in [&b"R\xc3\xa9ti\n"[..], b"R\xe9ti\n"] {
        let text = TextReader::from_bytes("file", [ascii.as_bytes(), name].concat()).unwrap().read_all();
        assert_eq!(text.unwrap().strip_prefix(&ascii), Some("Réti\n"));
    }
}

#[test]
fn joined_files_keep_every_line_even_if_their_encodings_differ() {
    assert_eq!(decode("\u{feff}Réti\n".repeat(2)).unwrap(), "Réti\n".repeat(2));
    let mixed = decode(*b"R\xe9ti\n\xef\xbb\xbfR\xc3\xa9ti\n1. Nf3\n").unwrap();
    assert!(mixed.ends_with("ti\nRéti\n1. Nf3\n"), "{mixed}");
    assert_eq!(decode(*b"R\xc3\xa9ti\nR\xe9ti\n\xe2\x99\x98f3\n").unwrap(), "Réti\nR\u{fffd}ti\n♘f3\n");
}

#[test]
fn an_endless_line_is_refused() {
    let error = TextReader::new("file", b"one\n".chain(io::repeat(b'a'))).unwrap().read_all().unwrap_err();
    assert_eq!(error.to_string(), "file: line 2: the line is longer than 16 MB");
}

#[test]
fn a_word_processors_punctuation_is_undone() {
    assert_eq!(plain_punctuation("“é”\u{a0}=\u{200b} −5"), "\"é\" = -5");
}

#[test]
fn a_short_typed_line_is_given_without_waiting_for_more() {
    let (source, mut keyboard) = io::pipe().unwrap();
    keyboard.write_all(b"q\n").unwrap();
    assert_eq!(TextReader::new("keyboard", source).unwrap().next_line(), Ok(Some("q")));
}
