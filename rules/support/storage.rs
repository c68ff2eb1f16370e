//! The forms in which people store text: which crate unpacks or decodes each, and how to add to one.

use std::io::{self, BufReader, Cursor, Read, Write};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
    /// That of the lines which are not UTF-8, once there has been one. Files joined with `cat` have both kinds.
    legacy: Option<&'static Encoding>,
    /// It was guessed, and the user has not been told.
    in_doubt: bool,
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
                peek(Box::new(zstd::Decoder::new(source)?)).map_err(name_the_window)?
            }
            None => (head, source),
        };
        let packed = |kind| Err(io::Error::other(format!("this is {kind} file; unpack it")));
        let utf16 = match head[..] {
            [b'P', b'K', 3 | 5, 4 | 6] => return packed("a zip"),
            [b'B', b'Z', b'h', b'1'..=b'9'] => return packed("a bz2"),
            [0xfd, b'7', b'z', b'X'] => return packed("an xz"),
            [b'7', b'z', 0xbc, 0xaf] => return packed("a 7z"),
            [b'R', b'a', b'r', b'!'] => return packed("a rar"),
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

    /// Decodes a line that is not UTF-8, and perhaps gives a warning. The first such line, with the text `ahead`
    /// of it, settles the encoding, so that one name is read one way throughout.
    pub(super) fn decode_legacy(
        &mut self,
        line: &[u8],
        ahead: &[u8],
    ) -> Result<(String, Option<String>), String> {
        if !has_letters(line) {
            return Ok((WINDOWS_1252.decode_without_bom_handling(line).0.into_owned(), None));
        }
        let encoding =
            match (self.legacy, std::env::var(ENCODING_VARIABLE).ok().filter(|name| !name.is_empty())) {
                (Some(encoding), _) => encoding,
                (None, Some(name)) => Encoding::for_label(name.as_bytes())
                    .filter(|encoding| encoding.is_ascii_compatible())
                    .ok_or_else(|| {
                        format!("{ENCODING_VARIABLE}={name} names no encoding such as windows-1250")
                    })?,
                (None, None) => {
                    self.in_doubt = true;
                    guess(line, ahead)
                }
            };
        self.legacy = Some(encoding);
        let decode = |encoding: &'static Encoding| encoding.decode_without_bom_handling(line).0;
        let text = decode(encoding);
        // Letters such as é and ü are the same in the two encodings most easily confused.
        let warns = self.in_doubt && [WINDOWS_1252, WINDOWS_1250].iter().any(|other| decode(other) != text);
        self.in_doubt &= !warns;
        let warning = warns.then(|| {
            let mend = format!(
                "if letters look wrong, set {ENCODING_VARIABLE} to its encoding, or save it as UTF-8"
            );
            format!("the text is not UTF-8, and is read as {}; {mend}", encoding.name())
        });
        Ok((text.into_owned(), warning))
    }

    /// The bytes that continue the stored text with more.
    pub(super) fn encode(&self, text: &str) -> io::Result<Vec<u8>> {
        let bytes = match (self.utf16, self.legacy.map(|encoding| encoding.encode(text))) {
            (Some(encoding), _) => {
                let bytes_of = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
                text.encode_utf16().flat_map(bytes_of).collect()
            }
            (None, Some((bytes, _, false))) => bytes.into_owned(),
            (None, _) => text.into(),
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

/// The crate's own words for this limit give neither its size nor a way out.
fn name_the_window(error: io::Error) -> io::Error {
    if error.to_string().contains("too much memory") {
        return io::Error::other("its zstd window is over 128 MB; unpack it with `zstd -d --long=31`");
    }
    error
}

/// Whether a line has more than the signs of a word processor and `½`. These are part of the formats' syntax, so
/// they are never left to a guess.
fn has_letters(line: &[u8]) -> bool {
    let text = WINDOWS_1252.decode_without_bom_handling(line).0;
    text.contains(|c: char| !c.is_ascii() && !"½±\u{a0}“”„‘’–—…†‡".contains(c))
}

fn guess(line: &[u8], ahead: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in ahead
        .split(|byte| b"\r\n".contains(byte))
        .chain([line])
        .filter(|line| str::from_utf8(line).is_err() && has_letters(line))
    {
        detector.feed(line, false);
        detector.feed(b"\n", false);
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// The first four bytes, and the stream with them put back. A shorter line is not waited past: whoever
/// typed it is waiting for the answer.
fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut head = Vec::new();
    while head.len() < 4 && !head.ends_with(b"\n") && !head.ends_with(b"\r") {
        if source.by_ref().take(1).read_to_end(&mut head)? == 0 {
            break;
        }
    }
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}
