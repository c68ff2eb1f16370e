//! From stored bytes to UTF-8: decompression and character encodings.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

type Source = Box<dyn Read + Send>;
type Buffered = Box<dyn BufRead + Send>;

/// Decompresses the stream and turns UTF-16 into UTF-8, as its first bytes call for.
pub fn unwrap_stream(source: Source) -> io::Result<Buffered> {
    let (head, source) = peek(source)?;
    let (head, source) = match head[..] {
        [0x1f, 0x8b, ..] => peek(Box::new(flate2::bufread::MultiGzDecoder::new(source)))?,
        // The second is a skippable frame, which parallel compressors put first.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            peek(Box::new(Zstd { source, frame: FrameDecoder::new() }))?
        }
        _ => (head, source),
    };
    let unit: fn([u8; 2]) -> u16 = match head[..] {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            return Err(io::Error::other("it is UTF-32 text; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => u16::from_be_bytes,
        _ => return Ok(source),
    };
    Ok(Box::new(BufReader::new(Utf16 { source, unit, undecoded: Vec::new(), decoded: Cursor::default() })))
}

/// The first four bytes, and the stream with them put back. A shorter line is not waited past: whoever
/// typed it is waiting for the answer.
fn peek(mut source: Source) -> io::Result<(Vec<u8>, Buffered)> {
    let mut head = Vec::new();
    while head.len() < 4 && !head.ends_with(b"\n") && !head.ends_with(b"\r") {
        let mut buffer = [0; 4];
        match source.read(&mut buffer[head.len()..]) {
            Ok(0) => break,
            Ok(length) => head.extend_from_slice(&buffer[head.len()..][..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok((head.clone(), Box::new(BufReader::with_capacity(1 << 16, Cursor::new(head).chain(source)))))
}

/// Decodes each byte that is not UTF-8 as Windows-1252, the Latin-1 that people really have.
pub fn decode_line(bytes: &[u8], line: &mut String) {
    const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    // Files joined with `cat` have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    line.clear();
    if let Ok(text) = str::from_utf8(bytes) {
        return line.push_str(text);
    }
    for chunk in bytes.utf8_chunks() {
        line.push_str(chunk.valid());
        let widen = |&byte: &u8| WINDOWS_EXTRAS.chars().nth(usize::from(byte) - 0x80).unwrap_or(byte.into());
        line.extend(chunk.invalid().iter().map(widen));
    }
}

struct Utf16 {
    source: Buffered,
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: Cursor<String>,
}

impl Read for Utf16 {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() {
            let chunk = self.source.fill_buf()?;
            let length = chunk.len();
            if length == 0 {
                return Ok(0);
            }
            self.undecoded.extend_from_slice(chunk);
            self.source.consume(length);
            let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(self.unit).collect();
            // The first half of a surrogate pair waits for its second.
            units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
            self.undecoded.drain(..units.len() * 2);
            self.decoded = Cursor::new(String::from_utf16_lossy(&units));
        }
        self.decoded.read(buffer)
    }
}

/// Every frame of a zstd file, one after another.
struct Zstd {
    source: Buffered,
    frame: FrameDecoder,
}

impl Read for Zstd {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error| match error {
            FrameDecoderError::WindowSizeTooBig { .. } => {
                io::Error::other("its zstd window is too large; unpack it first")
            }
            _ => io::Error::other("its zstd data is damaged or cut short"),
        };
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                self.frame
                    .decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(damaged)?;
                continue;
            }
            if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match self.frame.reset(&mut self.source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())?;
                }
                other => other.map_err(damaged)?,
            }
        }
        self.frame.read(buffer)
    }
}
