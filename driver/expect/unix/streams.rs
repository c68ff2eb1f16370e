//! Our ends of a child's standard streams. None of them blocks.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use arrayvec::ArrayVec;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{Signal, killpg};
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::tcgetpgrp;
use rexpect::process::PtyProcess;

use super::Group;
use crate::expect::system::{IoMode, Key, Stream};

const CHUNK_BYTES: usize = 64 << 10;
/// A terminal in canonical mode drops the rest of a line beyond about this length.
const LINE_BYTES: usize = if cfg!(target_os = "linux") { 4000 } else { 1000 };
const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;

pub struct Streams {
    input: Option<File>,
    /// Indexed by [`Stream`].
    outputs: [Option<File>; 2],
    chunk: Box<[u8]>,
    io_mode: IoMode,
    /// How many bytes of an unfinished line a `CanonicalPty` holds.
    line_length: usize,
    /// Must be dropped after the child is dead: rexpect's own way to end it can wait for ever.
    _terminal: Option<PtyProcess>,
}

impl Streams {
    pub(super) fn new(files: [Option<File>; 3], io_mode: IoMode, terminal: Option<PtyProcess>) -> Self {
        for file in files.iter().flatten() {
            let _ = fcntl(file, FcntlArg::F_SETFL(OFlag::O_NONBLOCK));
        }
        let ([input, outputs @ ..], chunk) = (files, vec![0; CHUNK_BYTES].into());
        Self { input, outputs, chunk, io_mode, line_length: 0, _terminal: terminal }
    }

    /// Writes as much as can be written without blocking.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut input = self.input.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        if self.io_mode != IoMode::CanonicalPty || !has_mode(input, LocalFlags::ICANON) {
            return input.write(bytes);
        }
        if self.line_length == LINE_BYTES {
            // In the middle of a line, Ctrl-D only flushes it to the program.
            input.write_all(&[CTRL_D])?;
            self.line_length = 0;
        }
        let written = input.write(&bytes[..bytes.len().min(LINE_BYTES - self.line_length)])?;
        let line_end = bytes[..written].iter().rposition(|&byte| matches!(byte, b'\n' | CTRL_D));
        self.line_length = line_end.map_or(self.line_length + written, |end| written - end - 1);
        Ok(written)
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Carries out the key, and returns the bytes that must still be written for it. `None` if it cannot be sent.
    pub fn press(&mut self, key: Key, program: &Group) -> Option<&'static [u8]> {
        let terminal = if self.io_mode == IoMode::Pipes { None } else { self.input.as_ref() };
        match (key, terminal) {
            // The program has asked to get the key as a character.
            (Key::CtrlC, Some(terminal)) if !has_mode(terminal, LocalFlags::ISIG) => return Some(&[CTRL_C]),
            (Key::CtrlC, _) => {
                let foreground = terminal.and_then(|it| tcgetpgrp(it).ok()).filter(|it| it.as_raw() > 1);
                let _ = killpg(foreground.unwrap_or(program.0), Signal::SIGINT);
            }
            (Key::CtrlD, Some(_)) if self.io_mode == IoMode::CanonicalPty => return Some(&[CTRL_D]),
            (Key::CtrlD, Some(_)) => return None,
            (Key::CtrlD, None) => self.close_input(),
        }
        Some(&[])
    }

    pub fn is_open(&self, stream: Stream) -> bool {
        self.outputs[stream as usize].is_some()
    }

    /// Waits for output or, with `until_writable`, for room to write. Passes what it read to `on_output`.
    pub fn read(&mut self, time: Duration, until_writable: bool, mut on_output: impl FnMut(Stream, &[u8])) {
        let open: ArrayVec<Stream, 2> =
            [Stream::Stdout, Stream::Stderr].into_iter().filter(|&stream| self.is_open(stream)).collect();
        let reading = self.outputs.iter().flatten().map(|file| PollFd::new(file.as_fd(), PollFlags::POLLIN));
        let writing = if until_writable { self.input.as_ref() } else { None };
        let mut watched: ArrayVec<PollFd, 3> =
            reading.chain(writing.map(|file| PollFd::new(file.as_fd(), PollFlags::POLLOUT))).collect();
        let _ = poll(&mut watched, u16::try_from(time.as_micros().div_ceil(1000)).unwrap_or(u16::MAX));
        let ready: ArrayVec<bool, 3> = watched.into_iter().map(|it| it.any() != Some(false)).collect();
        for (stream, _) in open.into_iter().zip(ready).filter(|&(_, ready)| ready) {
            let file = &mut self.outputs[stream as usize];
            match file.as_mut().map(|file| file.read(&mut self.chunk).map_err(|error| error.kind())) {
                Some(Ok(length @ 1..)) => on_output(stream, &self.chunk[..length]),
                Some(Err(io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)) => {}
                // A terminal reports its end as an error.
                _ => *file = None,
            }
        }
    }
}

fn has_mode(terminal: &File, mode: LocalFlags) -> bool {
    tcgetattr(terminal).is_ok_and(|settings| settings.local_flags.contains(mode))
}
