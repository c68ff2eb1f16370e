//! How a text file is stored: its compression and its encoding, for reading it and for appending to it.

use std::borrow::Cow;
use std::io::{self, BufReader, Cursor, Read, Write};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::excerpt;

/// Names the encoding of text that is not Unicode.
const ENCODING_VARIABLE: &str = "LUCENA_ENCODING";

type Source = Box<dyn Read + Send>;
pub(super) type Buffered = BufReader<Source>;

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
}

#[derive(Default)]
pub(super) struct Storage {
    compression: Option<Compression>,
    utf16: Option<&'static Encoding>,
    /// Unknown for as long as the text is ASCII.
    pub(super) encoding: Option<&'static Encoding>,
    is_guessed: bool,
}

impl Storage {
    /// Unpacks a stream and turns UTF-16 into UTF-8, as its first bytes call for.
    pub(super) fn open(source: Source) -> io::Result<(Self, Buffered)> {
        let (head, source) = peek(source)?;
        let compression = match head[..] {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // The second is a skippable frame, which parallel compressors put first.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Compression::Zstd),
            _ => None,
        };
        let (head, source) = match compression {
            Some(Compression::Gzip) => peek(Box::new(flate2::read::MultiGzDecoder::new(source)))?,
            Some(Compression::Zstd) => {
                peek(Box::new(zstd::Decoder::new(source)?)).map_err(explain_window_limit)?
            }
            None => (head, source),
        };
        let unsupported = |kind| Err(io::Error::other(format!("this is {kind} file; unpack it")));
        let utf16 = match head[..] {
            [b'P', b'K', 3 | 5, 4 | 6] => return unsupported("a zip"),
            [b'B', b'Z', b'h', b'1'..=b'9'] => return unsupported("a bz2"),
            [0xfd, b'7', b'z', b'X'] => return unsupported("an xz"),
            [b'7', b'z', 0xbc, 0xaf] => return unsupported("a 7z"),
            [b'R', b'a', b'r', b'!'] => return unsupported("a rar"),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::other("it is UTF-32 text; save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let source = match utf16 {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(source)),
            None => source,
        };
        Ok((Self { compression, utf16, ..Self::default() }, BufReader::with_capacity(1 << 16, source)))
    }

    /// Decodes a line, with a warning if it may be misread. A file has one encoding, which its first line beyond
    /// ASCII decides. The text `ahead` of that line helps to tell one code page from another.
    pub(super) fn decode<'a>(
        &mut self,
        line: &'a [u8],
        ahead: &[u8],
    ) -> Result<(Cow<'a, str>, Option<String>), String> {
        if self.encoding.is_none() && !line.is_ascii() {
            let known = if str::from_utf8(line).is_ok() { Some(UTF_8) } else { named_encoding()? };
            self.encoding = Some(known.unwrap_or_else(|| guess_code_page(&[line, b"\n", ahead].concat())));
            self.is_guessed = known.is_none();
        }
        let (text, encoding, is_malformed) = self.encoding.unwrap_or(UTF_8).decode(line);
        // Letters such as é and ü are the same in the two code pages most easily confused, and need no warning.
        let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
        let differs = |other: &'static Encoding| letters(&other.decode(line).0) != letters(&text);
        let warning = if is_malformed {
            Some(format!("the text is {}, but this line is not; save the file as UTF-8", encoding.name()))
        } else if self.is_guessed && !line.is_ascii() && (differs(WINDOWS_1252) || differs(WINDOWS_1250)) {
            let word = text.split([' ', '\t', '"', ',', '{', '}']).find(|word| !word.is_ascii());
            Some(format!(
                "the text is not UTF-8, and is read as {}, which gives `{}`; if that is wrong, save it as UTF-8, or \
                 set {ENCODING_VARIABLE} to its encoding",
                encoding.name(),
                excerpt(word.unwrap_or_default())
            ))
        } else {
            None
        };
        Ok((text, warning))
    }

    /// The bytes that continue the stored text with more.
    pub(super) fn encode(&self, text: &str) -> io::Result<Vec<u8>> {
        let bytes = match (self.utf16, self.encoding.unwrap_or(UTF_8).encode(text)) {
            (Some(encoding), _) => {
                let bytes_of = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
                text.encode_utf16().flat_map(bytes_of).collect()
            }
            (None, (bytes, _, false)) => bytes.into_owned(),
            (None, (_, encoding, true)) => {
                let name = encoding.name();
                return Err(io::Error::other(format!(
                    "{name} lacks a letter of the line; save the file as UTF-8"
                )));
            }
        };
        // Both formats let one compressed stream follow another.
        match self.compression {
            Some(Compression::Gzip) => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
                encoder.write_all(&bytes).and_then(|()| encoder.finish())
            }
            Some(Compression::Zstd) => zstd::encode_all(&bytes[..], 0),
            None => Ok(bytes),
        }
    }
}

/// The crate's message gives neither the size of the limit nor a way around it.
fn explain_window_limit(error: io::Error) -> io::Error {
    if error.to_string().contains("too much memory") {
        return io::Error::other("its zstd window is over 128 MB; unpack it with `zstd -d --long=31`");
    }
    error
}

fn guess_code_page(sample: &[u8]) -> &'static Encoding {
    // The detector knows no chess notation. A result `½-½`, or signs with no letters, get a Western domain as a hint.
    let latin = WINDOWS_1252.decode_without_bom_handling(sample).0;
    let is_western =
        latin.contains("½-½") || latin.chars().all(|c| c.is_ascii() || "½±\u{a0}“”„‘’–—…†‡".contains(c));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(if is_western { Some(b"fr") } else { None }, Utf8Detection::Deny)
}

fn named_encoding() -> Result<Option<&'static Encoding>, String> {
    let name = std::env::var(ENCODING_VARIABLE).unwrap_or_default();
    match Encoding::for_label(name.as_bytes()) {
        Some(encoding) if encoding.is_ascii_compatible() => Ok(Some(encoding)),
        _ if name.is_empty() => Ok(None),
        _ => Err(format!("{ENCODING_VARIABLE}={name} names no encoding such as windows-1250")),
    }
}

/// The first four bytes, and the stream with them put back. It stops early at a line's end, so that a short line
/// typed at a terminal does not block.
fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut head = Vec::new();
    while head.len() < 4 && !head.ends_with(b"\n") && !head.ends_with(b"\r") {
        if source.by_ref().take(1).read_to_end(&mut head)? == 0 {
            break;
        }
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
