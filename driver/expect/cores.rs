//! Pinning programs to the processor's cores.
//!
//! `allowed` lists the cores that the driver may use, one of each physical core before any that shares one. `pin` binds
//! the calling thread to some of them, with every program that it starts afterwards.

pub use system::*;

#[cfg(target_os = "linux")]
mod system {
    use std::{fs, io};

    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    const THIS_THREAD: Pid = Pid::from_raw(0);

    pub fn allowed() -> io::Result<Vec<usize>> {
        let set = sched_getaffinity(THIS_THREAD)?;
        let mut cores: Vec<_> = (0..CpuSet::count()).filter(|&core| set.is_set(core) == Ok(true)).collect();
        cores.sort_by_cached_key(|core| {
            let siblings = fs::read_to_string(format!(
                "/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list"
            ));
            siblings.is_ok_and(|list| list.trim().split([',', '-']).next() != Some(&core.to_string()))
        });
        Ok(cores)
    }

    pub fn pin(cores: &[usize]) -> io::Result<()> {
        let mut set = CpuSet::new();
        cores.iter().try_for_each(|&core| set.set(core))?;
        Ok(sched_setaffinity(THIS_THREAD, &set)?)
    }
}

#[cfg(windows)]
mod system {
    use std::cell::Cell;
    use std::io;

    use windows_sys::Win32::Foundation::HANDLE;
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, GetCurrentThread, GetProcessAffinityMask, SetProcessAffinityMask,
        SetThreadAffinityMask,
    };

    thread_local! {
        static MASK: Cell<Option<usize>> = const { Cell::new(None) };
    }

    fn check(succeeded: bool) -> io::Result<()> {
        if succeeded { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    pub fn allowed() -> io::Result<Vec<usize>> {
        let (mut mask, mut all) = (0, 0);
        // SAFETY: both pointers are to live numbers.
        check(unsafe { GetProcessAffinityMask(GetCurrentProcess(), &mut mask, &mut all) } != 0)?;
        let mut cores: Vec<_> = (0..usize::BITS as usize).filter(|core| mask >> core & 1 == 1).collect();
        // Windows numbers the two halves of a physical core side by side.
        cores.sort_by_key(|core| core % 2);
        Ok(cores)
    }

    pub fn pin(cores: &[usize]) -> io::Result<()> {
        let mask = cores.iter().fold(0, |mask, core| mask | 1 << core);
        MASK.set(Some(mask));
        // SAFETY: the handle of the current thread is always valid.
        check(unsafe { SetThreadAffinityMask(GetCurrentThread(), mask) } != 0)
    }

    /// A program inherits the cores of our process here, and not those of the thread that starts it.
    ///
    /// # Safety
    ///
    /// The handle must be open.
    pub(in crate::expect) unsafe fn pass_on(process: HANDLE) -> io::Result<()> {
        // SAFETY: by the caller's promise.
        MASK.get().map_or(Ok(()), |mask| check(unsafe { SetProcessAffinityMask(process, mask) } != 0))
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    use std::io;

    pub fn allowed() -> io::Result<Vec<usize>> {
        Err(io::Error::other("programs can be pinned to cores only on Linux and Windows"))
    }

    pub fn pin(_cores: &[usize]) -> io::Result<()> {
        allowed().map(drop)
    }
}
