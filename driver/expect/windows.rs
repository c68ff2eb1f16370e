//! The system calls on Windows. Each child runs in a job object of its own, which holds whatever it starts too.
//! Windows ends a job when its last handle closes, so no child outlives the driver, however that ends.

mod spawn;
mod streams;
mod transcript;
mod words;

use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use windows_sys::Win32::Foundation::WAIT_OBJECT_0;
use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode,
    SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JobObjectBasicAccountingInformation, QueryInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, GetExitCodeProcess, SetPriorityClass, WaitForSingleObject,
};
use windows_sys::core::BOOL;

use super::system::Exit;
pub use spawn::spawn;
pub use std::process::exit as exit_at_once;
pub use streams::Streams;
pub use words::{quote_word, split_words};

/// How long to wait for a killed program to exit.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

type Handler = Box<dyn FnOnce(i32) + Send>;

static ON_INTERRUPT: Mutex<Option<Handler>> = Mutex::new(None);
static STOP: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// A program with all that it starts: a job.
pub struct Group {
    job: OwnedHandle,
    process: OwnedHandle,
}

impl Group {
    /// How it ended, if it has.
    pub fn exit(&self) -> Option<Exit> {
        let (process, mut code) = (self.process.as_raw_handle(), 0);
        // SAFETY: the handle is open, and `code` outlives the call.
        let has_ended = unsafe {
            WaitForSingleObject(process, 0) == WAIT_OBJECT_0 && GetExitCodeProcess(process, &mut code) != 0
        };
        has_ended.then_some(Exit::Status(code as i32))
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
    }

    pub fn wait_until_gone(&self) {
        let start = Instant::now();
        while (self.exit().is_none() || self.processes() > 0) && start.elapsed() < EXIT_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn processes(&self) -> u32 {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (job, size) = (self.job.as_raw_handle(), size_of_val(&account) as u32);
        // SAFETY: the handle is open, and the pointer and the size describe the struct of this class.
        unsafe {
            QueryInformationJobObject(
                job,
                JobObjectBasicAccountingInformation,
                (&raw mut account).cast(),
                size,
                &mut 0,
            )
        };
        account.ActiveProcesses
    }
}

/// No process can leave its job, so there are no orphans.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

/// Calls `handle` on another thread when the driver is first asked to end, with the matching Unix signal's number.
pub fn on_interrupt(handle: impl FnOnce(i32) + Send + 'static) -> io::Result<()> {
    extern "system" fn on_event(event: u32) -> BOOL {
        if let (CTRL_BREAK_EVENT, Some(flag)) = (event, STOP.get()) {
            flag.store(true, Ordering::SeqCst);
        } else if let Some(handle) = ON_INTERRUPT.lock().ok().and_then(|mut handler| handler.take()) {
            // The other events are the closing of the window and the end of the user's session.
            handle(if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) { 2 } else { 15 });
        }
        1
    }
    if let Ok(mut handler) = ON_INTERRUPT.lock() {
        *handler = Some(Box::new(handle));
    }
    // SAFETY: the handler is a plain function, which Windows runs on a thread of its own.
    check(unsafe { SetConsoleCtrlHandler(Some(on_event), 1) })
}

/// Sets the flag on Ctrl-Break, the request to stop after the current work.
pub fn listen_for_stop(flag: Arc<AtomicBool>) -> io::Result<()> {
    STOP.set(flag).map_err(|_| io::ErrorKind::AlreadyExists.into())
}

/// What the user does to set that flag.
pub fn how_to_stop() -> String {
    "Ctrl-Break".into()
}

/// The mode of the console on standard input, if there is one.
pub struct TerminalState(Option<u32>);

/// Turns colour codes on, which the legacy console ignores by default.
pub fn prepare_terminal() -> TerminalState {
    if let Some(mode) = console_mode(io::stdout()) {
        set_console_mode(io::stdout(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    TerminalState(console_mode(io::stdin()))
}

impl TerminalState {
    pub fn restore(self) {
        if let Some(mode) = self.0 {
            set_console_mode(io::stdin(), mode);
        }
    }
}

fn console_mode(stream: impl AsRawHandle) -> Option<u32> {
    let mut mode = 0;
    // SAFETY: `mode` outlives the call, which only fails on a handle that is not a console.
    (unsafe { GetConsoleMode(stream.as_raw_handle(), &mut mode) } != 0).then_some(mode)
}

fn set_console_mode(stream: impl AsRawHandle, mode: u32) {
    // SAFETY: the call takes no pointer.
    unsafe { SetConsoleMode(stream.as_raw_handle(), mode) };
}

/// Windows Terminal and editors' terminals set these variables. The legacy console's fonts have no chess pieces.
pub fn supports_figurines() -> bool {
    ["WT_SESSION", "TERM_PROGRAM"].iter().any(|name| env::var_os(name).is_some())
}

/// Applies to the children that start afterwards.
pub fn lower_priority() {
    // SAFETY: neither call takes a pointer.
    unsafe { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS) };
}

/// The extensions that Windows runs directly.
const EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

pub const NOT_EXECUTABLE_HINT: &str = "name the program that runs it, as in cmd=python arg=mine.py";

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && has_extension(path, &EXTENSIONS)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// The files that a program's name may stand for.
pub fn executable_candidates(program: &Path) -> Vec<PathBuf> {
    [program.into()].into_iter().chain(EXTENSIONS.map(|it| program.with_added_extension(it))).collect()
}

fn check(succeeded: BOOL) -> io::Result<()> {
    if succeeded != 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
