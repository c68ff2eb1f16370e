//! Starting a program on a pseudo-console or on pipes.
//!
//! `std` can neither attach a pseudo-console nor hold a program back until it is in its job. Nor can the crate
//! `portable-pty` do the latter, and the console that it asks for prints nothing under Wine.

use std::ffi::c_void;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Command;
use std::ptr;

use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::{COORD, ClosePseudoConsole, CreatePseudoConsole, HPCON};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, CreateProcessW, DeleteProcThreadAttributeList,
    EXTENDED_STARTUPINFO_PRESENT, InitializeProcThreadAttributeList, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
    PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, PROCESS_INFORMATION, ResumeThread, STARTF_USESTDHANDLES,
    STARTUPINFOEXW, TerminateProcess, UpdateProcThreadAttribute,
};

use super::words::{command_line, terminated, wide};
use super::{Group, Streams, check};
use crate::expect::system::IoMode;

/// A console breaks lines at its edge, unlike a Unix terminal, so it is made wide.
pub const SIZE: COORD = COORD { X: 2000, Y: 24 };

pub struct Console(HPCON);

impl Console {
    fn new(input: &PipeReader, output: &PipeWriter) -> io::Result<Self> {
        let mut console = 0;
        // SAFETY: the handles are open, and the console takes copies of them.
        match unsafe {
            CreatePseudoConsole(SIZE, input.as_raw_handle(), output.as_raw_handle(), 0, &mut console)
        } {
            0 => Ok(Self(console)),
            code => Err(io::Error::other(format!("no pseudo-console could be made ({code:#X})"))),
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // SAFETY: it is closed only here.
        unsafe { ClosePseudoConsole(self.0) };
    }
}

enum Attachment<'a> {
    Console(&'a Console),
    /// Standard input, output and error.
    Pipes([HANDLE; 3]),
}

pub fn spawn(command: Command, io_mode: IoMode) -> io::Result<(Group, Streams)> {
    let ((its_input, input), (output, its_output)) = (io::pipe()?, io::pipe()?);
    if matches!(io_mode, IoMode::Pty | IoMode::CanonicalPty) {
        let streams =
            Streams::new(input, [Some(output), None], Some(Console::new(&its_input, &its_output)?))?;
        let console = streams.console().ok_or(io::ErrorKind::NotFound)?;
        return Ok((start(&command, Attachment::Console(console))?, streams));
    }
    let (errors, its_errors) = match io_mode {
        IoMode::Pipes => io::pipe().map(|(ours, its)| (Some(ours), its))?,
        _ => (None, its_output.try_clone()?),
    };
    let handles = [its_input.as_raw_handle(), its_output.as_raw_handle(), its_errors.as_raw_handle()];
    Ok((start(&command, Attachment::Pipes(handles))?, Streams::new(input, [Some(output), errors], None)?))
}

fn start(command: &Command, attachment: Attachment) -> io::Result<Group> {
    let mut startup = STARTUPINFOEXW::default();
    let info = &mut startup.StartupInfo;
    info.cb = size_of::<STARTUPINFOEXW>() as u32;
    // With no handles given, a program on a console takes the console's, and not those that we were given.
    info.dwFlags = STARTF_USESTDHANDLES;
    let (attribute, value, size, flags) = match &attachment {
        Attachment::Console(console) => {
            (PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, console.0 as *const c_void, size_of::<HPCON>(), 0)
        }
        Attachment::Pipes(handles) => {
            for &handle in handles {
                // SAFETY: the handle is open.
                check(unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) })?;
            }
            [info.hStdInput, info.hStdOutput, info.hStdError] = *handles;
            // Away from our console, it does not get the Ctrl-C that is meant for us.
            (
                PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                handles.as_ptr().cast(),
                size_of_val(handles),
                CREATE_NO_WINDOW,
            )
        }
    };
    let (job, mut line) = (new_job()?, command_line(command)?);
    let folder = command.get_current_dir().map(|folder| terminated(wide(folder))).transpose()?;
    let mut started = PROCESS_INFORMATION::default();
    // SAFETY: the list's room is as large as Windows asks, and aligned for pointers. It, the attribute's value and
    // the strings, which end with a zero, outlive the calls. The new handles are ours alone.
    unsafe {
        let mut bytes = 0;
        InitializeProcThreadAttributeList(ptr::null_mut(), 1, 0, &mut bytes);
        let mut room = vec![0_usize; bytes.div_ceil(size_of::<usize>())];
        let list = room.as_mut_ptr().cast();
        check(InitializeProcThreadAttributeList(list, 1, 0, &mut bytes))?;
        startup.lpAttributeList = list;
        let updated =
            UpdateProcThreadAttribute(list, 0, attribute as usize, value, size, ptr::null_mut(), ptr::null());
        let created = check(updated).and_then(|()| {
            check(CreateProcessW(
                ptr::null(),
                line.as_mut_ptr(),
                ptr::null(),
                ptr::null(),
                matches!(attachment, Attachment::Pipes(_)).into(),
                flags | EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED,
                ptr::null(),
                folder.as_ref().map_or(ptr::null(), |folder| folder.as_ptr()),
                (&raw const startup).cast(),
                &mut started,
            ))
        });
        DeleteProcThreadAttributeList(list);
        created?;
        let [process, _thread] =
            [started.hProcess, started.hThread].map(|it| OwnedHandle::from_raw_handle(it));
        let assigned = check(AssignProcessToJobObject(job.as_raw_handle(), started.hProcess));
        if let Err(error) = assigned.and_then(|()| crate::expect::cores::pass_on(started.hProcess)) {
            TerminateProcess(started.hProcess, 1);
            return Err(error);
        }
        ResumeThread(started.hThread);
        Ok(Group { job, process })
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // The second keeps a crash from waiting behind a dialog box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the new handle is ours alone, and the pointer and the size describe the struct of this class.
    unsafe {
        let handle = CreateJobObjectW(ptr::null(), ptr::null());
        check((!handle.is_null()).into())?;
        let (job, size) = (OwnedHandle::from_raw_handle(handle), size_of_val(&limits) as u32);
        check(SetInformationJobObject(
            handle,
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size,
        ))?;
        Ok(job)
    }
}
