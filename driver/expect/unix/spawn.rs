//! Starting a program on a pseudo-terminal or on pipes.

use std::ffi::{CString, OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, PipeWriter, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, Stdio};
use std::{env, iter};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::termios::{self, LocalFlags, SetArg, SpecialCharacterIndices as Special};
use nix::unistd::{Pid, chdir, isatty, setsid};
use rexpect::process::PtyProcess;
use rustix::termios::{Winsize, tcsetwinsize};

use super::{Group, Streams, exit_at_once};
use crate::expect::system::IoMode;

const SIZE: Winsize = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };

pub fn spawn(command: Command, io_mode: IoMode) -> io::Result<(Group, Streams)> {
    let (pid, streams) = match io_mode {
        IoMode::Pipes | IoMode::MergedPipes => on_pipes(command, io_mode)?,
        _ => on_terminal(&command, io_mode)?,
    };
    // Linux shares the processor between sessions before it looks at niceness. Other systems have no such file.
    if let Ok(niceness @ 1..) = rustix::process::getpriority_process(None) {
        #[allow(clippy::disallowed_methods)]
        let _ = fs::write(format!("/proc/{pid}/autogroup"), niceness.to_string());
    }
    Ok((Group(Pid::from_raw(pid)), streams))
}

fn on_pipes(mut command: Command, io_mode: IoMode) -> io::Result<(i32, Streams)> {
    fn file(stream: impl Into<OwnedFd>) -> File {
        stream.into().into()
    }
    let (output, its_output) = io::pipe()?;
    let errors = if io_mode == IoMode::Pipes { Stdio::piped() } else { its_output.try_clone()?.into() };
    command.stdin(Stdio::piped()).stdout(its_output).stderr(errors);
    // SAFETY: `setsid` is safe between fork and exec.
    unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
    let child = command.spawn()?;
    let pid = child.id() as i32;
    let files = [child.stdin.map(file), Some(file(output)), child.stderr.map(file)];
    Ok((pid, Streams::new(files, IoMode::Pipes, None)))
}

/// rexpect reports neither the child's pid nor whether its exec failed, so the child reports both on a pipe that a
/// successful exec closes.
fn on_terminal(command: &Command, io_mode: IoMode) -> io::Result<(i32, Streams)> {
    let (mut reports, reporter) = io::pipe()?;
    let (parent, childs_reporter, launch) =
        (process::id(), reporter.try_clone()?, ExecArgs::prepare(command)?);
    // After a failed exec rexpect closes a descriptor twice, which may abort the child before it has
    // reported. So it gets a stand-in, whose hook runs the real command and never returns.
    let mut stand_in = Command::new(command.get_program());
    // SAFETY: the hook only makes system calls, on what was made ready before the fork. It takes no lock and
    // allocates nothing.
    unsafe {
        stand_in.pre_exec(move || {
            set_up_terminal(io_mode);
            report(&childs_reporter, process::id() as i32);
            report_and_exit(&childs_reporter, launch.exec())
        })
    };
    // rexpect asks for this after the fork, where its first use would allocate.
    let _ = io::stdin();
    let spawned = PtyProcess::new(stand_in);
    if process::id() != parent {
        // rexpect could not set the terminal up, and has returned into our code in the child.
        report_and_exit(&reporter, Errno::last());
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
            return Err(failure.map_or(Errno::ENOEXEC, |errno| Errno::from_raw(-errno)).into());
        }
    };
    let output = terminal.get_file_handle().map_err(io::Error::other)?;
    hide_terminals_from_children();
    Ok((pid, Streams::new([Some(output.try_clone()?), Some(output), None], io_mode, Some(terminal))))
}

/// The arguments of `execve`. The wrappers in `std` and `nix` allocate them, which is not safe after a fork.
struct ExecArgs {
    folder: Option<CString>,
    /// `/bin/sh`, the program's path and its arguments.
    words: CStringArray,
    environment: CStringArray,
}

/// Strings, and their addresses followed by a null.
struct CStringArray {
    _strings: Vec<CString>,
    addresses: Vec<usize>,
}

impl ExecArgs {
    fn prepare(command: &Command) -> io::Result<Self> {
        let words = ["/bin/sh".as_ref(), command.get_program()].into_iter().chain(command.get_args());
        let inherited = env::vars_os().filter(|(name, _)| name != "TERM");
        let inherited = inherited.map(|(name, value)| OsString::from_iter([name, "=".into(), value]));
        Ok(Self {
            folder: command.get_current_dir().map(c_string).transpose()?,
            words: CStringArray::new(words)?,
            // Line editors then print no escape codes.
            environment: CStringArray::new(inherited.chain(["TERM=dumb".into()]))?,
        })
    }

    /// Returns only if it fails.
    fn exec(&self) -> Errno {
        if let Some(Err(errno)) = self.folder.as_deref().map(chdir) {
            return errno;
        }
        let exec = |words: &[usize]| {
            let environment = self.environment.addresses.as_ptr().cast();
            // SAFETY: both lists point to C strings that `self` owns, and end with a null.
            unsafe { nix::libc::execve(words[0] as *const _, words.as_ptr().cast(), environment) };
            Errno::last()
        };
        match exec(&self.words.addresses[1..]) {
            // A script without a `#!` line, which `execvp` too gives to the shell.
            Errno::ENOEXEC => exec(&self.words.addresses),
            errno => errno,
        }
    }
}

impl CStringArray {
    fn new(texts: impl Iterator<Item = impl AsRef<OsStr>>) -> io::Result<Self> {
        let strings = texts.map(c_string).collect::<io::Result<Vec<_>>>()?;
        let addresses = strings.iter().map(|string| string.as_ptr() as usize).chain(iter::once(0)).collect();
        Ok(Self { _strings: strings, addresses })
    }
}

fn c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}

/// A report that is lost reads as a failed exec.
fn report(mut pipe: &PipeWriter, number: i32) {
    let _ = pipe.write_all(&number.to_ne_bytes());
}

fn report_and_exit(pipe: &PipeWriter, errno: Errno) -> ! {
    report(pipe, -(errno as i32));
    exit_at_once(127)
}

/// A terminal in its usual mode cuts long lines, acts on control characters and adds carriage returns.
fn set_up_terminal(io_mode: IoMode) {
    let _ = tcsetwinsize(io::stdin(), SIZE);
    let Ok(mut settings) = termios::tcgetattr(io::stdin()) else { return };
    termios::cfmakeraw(&mut settings);
    // No character sends a signal. The flag stays on, so that it shows when the program turns it off.
    settings.local_flags.insert(LocalFlags::ISIG);
    settings.local_flags.set(LocalFlags::ICANON, io_mode == IoMode::CanonicalPty);
    for special in [Special::VINTR, Special::VQUIT, Special::VSUSP, Special::VERASE, Special::VKILL] {
        settings.control_chars[special as usize] = termios::_POSIX_VDISABLE;
    }
    let _ = termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &settings);
}

/// rexpect keeps its descriptor private and lets children inherit it, so it has to be looked for.
fn hide_terminals_from_children() {
    let names = fs::read_dir("/dev/fd").into_iter().flatten().flatten().map(|entry| entry.file_name());
    for number in names.filter_map(|name| name.to_str()?.parse().ok()).filter(|&number| number > 2) {
        // SAFETY: should another thread close the descriptor meanwhile, both calls only fail.
        let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
        if isatty(descriptor) == Ok(true) {
            let _ = fcntl(descriptor, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC));
        }
    }
}
