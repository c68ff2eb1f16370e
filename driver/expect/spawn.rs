//! Starting a program on a pseudo-terminal or on pipes.

use std::fs::{self, File};
use std::io::{self, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{self, Command, Stdio};

use libc::pid_t;
use rexpect::process::PtyProcess;

use super::priority;
use super::signals::terminal_settings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    /// For programs with prompts, which often flush only on a terminal. Their stderr joins their stdout.
    Terminal,
    Pipes,
}

/// Our ends of a child's standard streams. None of them blocks.
pub struct Streams {
    pub input: Option<File>,
    pub output: Option<File>,
    pub errors: Option<File>,
    /// Must be dropped after the child is dead: rexpect's own way to end it can wait for ever.
    _terminal: Option<PtyProcess>,
}

pub fn spawn(command: Command, wiring: Wiring) -> io::Result<(pid_t, Streams)> {
    let (pid, streams) = match wiring {
        Wiring::Terminal => on_terminal(command)?,
        Wiring::Pipes => on_pipes(command)?,
    };
    priority::pass_on(pid);
    for stream in [&streams.input, &streams.output, &streams.errors].into_iter().flatten() {
        // SAFETY: the descriptor is open, and this `fcntl` takes no pointer.
        unsafe { libc::fcntl(stream.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    }
    Ok((pid, streams))
}

fn on_pipes(mut command: Command) -> io::Result<(pid_t, Streams)> {
    fn file(stream: impl Into<OwnedFd>) -> File {
        stream.into().into()
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // SAFETY: `setsid` is safe between fork and exec.
    unsafe { command.pre_exec(|| if libc::setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }) };
    let child = command.spawn()?;
    let pid = child.id() as pid_t;
    let (input, output, errors) = (child.stdin.map(file), child.stdout.map(file), child.stderr.map(file));
    Ok((pid, Streams { input, output, errors, _terminal: None }))
}

/// rexpect tells neither the child's number nor whether its exec failed, so the child reports both on a
/// pipe that a successful exec closes.
fn on_terminal(mut command: Command) -> io::Result<(pid_t, Streams)> {
    let (mut reports, reporter) = io::pipe()?;
    let (parent, childs_reporter) = (process::id(), reporter.try_clone()?);
    // Line editors then print no escape codes.
    command.env("TERM", "dumb");
    // After a failed exec rexpect closes a descriptor twice, which may abort the child before it has
    // reported. So it gets a stand-in, whose hook runs the real command and never returns.
    let mut stand_in = Command::new(command.get_program());
    // SAFETY: the closure does no more between fork and exec than rexpect's own call of `exec` would.
    unsafe {
        stand_in.pre_exec(move || {
            make_raw();
            report(&childs_reporter, process::id() as i32);
            give_up(&childs_reporter, command.exec())
        })
    };
    // rexpect asks for this after the fork, where a first use racing with another thread would hang.
    let _ = io::stdin();
    let spawned = PtyProcess::new(stand_in);
    if process::id() != parent {
        // rexpect could not set the terminal up, and has returned into our code in the child.
        give_up(&reporter, io::Error::last_os_error());
    }
    drop(reporter);
    let mut terminal = spawned.map_err(io::Error::other)?;
    terminal.set_kill_timeout(Some(0));
    let mut bytes = Vec::new();
    reports.read_to_end(&mut bytes)?;
    let pid = match bytes.as_chunks().0.last().copied().map(i32::from_ne_bytes) {
        Some(pid) if pid > 0 => pid,
        failure => {
            let _ = terminal.wait();
            return Err(io::Error::from_raw_os_error(failure.map_or(libc::ENOEXEC, |errno| -errno)));
        }
    };
    let output = terminal.get_file_handle().map_err(io::Error::other)?;
    hide_terminals_from_children();
    let input = output.try_clone()?;
    Ok((pid, Streams { input: Some(input), output: Some(output), errors: None, _terminal: Some(terminal) }))
}

/// A report that is lost reads as a failed exec.
fn report(mut pipe: &PipeWriter, number: i32) {
    let _ = pipe.write_all(&number.to_ne_bytes());
}

fn give_up(pipe: &PipeWriter, error: io::Error) -> ! {
    report(pipe, -error.raw_os_error().unwrap_or(libc::ENOEXEC));
    // SAFETY: `_exit` runs none of the parent's destructors.
    unsafe { libc::_exit(127) }
}

/// A terminal in its usual mode cuts lines at 4,095 bytes and adds carriage returns.
fn make_raw() {
    if let Some(mut settings) = terminal_settings() {
        // SAFETY: the settings are a valid struct.
        unsafe {
            libc::cfmakeraw(&mut settings);
            libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &settings);
        }
    }
}

/// rexpect keeps its descriptor private and lets children inherit it, so it has to be looked for.
fn hide_terminals_from_children() {
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|entry| entry.file_name());
    for descriptor in names.filter_map(|name| name.to_str()?.parse().ok()) {
        // SAFETY: neither call takes a pointer, and on a closed descriptor both only fail.
        unsafe {
            if descriptor > libc::STDERR_FILENO && libc::isatty(descriptor) == 1 {
                libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
            }
        }
    }
}
