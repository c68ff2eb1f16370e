//! Our ends of a child's standard streams. Windows cannot wait on several pipes, so a thread reads each.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::Pipes::{PIPE_NOWAIT, SetNamedPipeHandleState};

use super::spawn::{Console, SIZE};
use super::transcript::Transcript;
use super::{Group, check};
use crate::expect::system::{Key, Stream};

const CHUNK_BYTES: usize = 64 << 10;
/// A pipe that does not block takes a write whole or not at all, so a write must fit well in its buffer.
const WRITE_BYTES: usize = 512;
/// Nothing tells when a full pipe has room again.
const RETRY_TIME: Duration = Duration::from_millis(1);

/// An empty chunk is the end of the stream.
type Chunk = (Stream, Vec<u8>);

pub struct Streams {
    input: Option<PipeWriter>,
    /// Indexed by [`Stream`].
    open: [bool; 2],
    // Dropped before the console, whose closing waits until its output has been read.
    chunks: Receiver<Chunk>,
    console: Option<(Console, Transcript)>,
}

impl Streams {
    pub(super) fn new(
        input: PipeWriter,
        outputs: [Option<PipeReader>; 2],
        console: Option<Console>,
    ) -> io::Result<Self> {
        let ((sender, chunks), open) = (mpsc::sync_channel(4), outputs.each_ref().map(Option::is_some));
        for (pipe, stream) in outputs.into_iter().zip([Stream::Stdout, Stream::Stderr]) {
            if let (Some(pipe), sender) = (pipe, sender.clone()) {
                thread::Builder::new().spawn(move || forward(pipe, stream, &sender))?;
            }
        }
        // SAFETY: the handle is open, and the mode outlives the call.
        check(unsafe {
            SetNamedPipeHandleState(input.as_raw_handle(), &PIPE_NOWAIT, ptr::null(), ptr::null())
        })?;
        let console = console.map(|console| (console, Transcript::new(SIZE.Y as usize)));
        Ok(Self { input: Some(input), open, chunks, console })
    }

    pub(super) fn console(&self) -> Option<&Console> {
        self.console.as_ref().map(|(console, _)| console)
    }

    /// Writes as much as can be written without blocking.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut input = self.input.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        let bytes = &bytes[..bytes.len().min(WRITE_BYTES)];
        let written = match &mut self.console {
            None => input.write(bytes)?,
            Some((_, transcript)) => {
                let keys: Vec<u8> =
                    bytes.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
                input.write(&keys).inspect(|&written| transcript.typed(&keys[..written]))?
            }
        };
        if written == 0 { Err(io::ErrorKind::WouldBlock.into()) } else { Ok(written) }
    }

    pub fn close_input(&mut self) {
        // A console that loses its input ends its program at once.
        if self.console.is_none() {
            self.input = None;
        }
    }

    /// Carries out the key, and returns the bytes that must still be written for it. `None` if it cannot be sent.
    pub fn press(&mut self, key: Key, _program: &Group) -> Option<&'static [u8]> {
        match key {
            Key::CtrlC => self.console.is_some().then_some(b"\x03"),
            // Here it is Ctrl-Z and Enter that end the input.
            Key::CtrlD if self.console.is_some() => Some(b"\x1a\r"),
            Key::CtrlD => {
                self.close_input();
                Some(&[])
            }
        }
    }

    pub fn is_open(&self, stream: Stream) -> bool {
        self.open[stream as usize]
    }

    /// Waits for output or, with `until_writable`, for room to write. Passes what it read to `on_output`.
    pub fn read(&mut self, time: Duration, until_writable: bool, mut on_output: impl FnMut(Stream, &[u8])) {
        let time = if until_writable { time.min(RETRY_TIME) } else { time };
        match self.chunks.recv_timeout(time) {
            Ok((stream, bytes)) if bytes.is_empty() => self.open[stream as usize] = false,
            Ok((stream, bytes)) => match &mut self.console {
                Some((_, transcript)) => on_output(stream, &transcript.read(&bytes)),
                None => on_output(stream, &bytes),
            },
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(time),
        }
    }
}

/// Reads to the end even when nobody listens any more.
fn forward(mut pipe: PipeReader, stream: Stream, sender: &SyncSender<Chunk>) {
    let mut chunk = vec![0; CHUNK_BYTES];
    while let Ok(length @ 1..) = pipe.read(&mut chunk) {
        let _ = sender.send((stream, chunk[..length].into()));
    }
    let _ = sender.send((stream, Vec::new()));
}
