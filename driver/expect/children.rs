//! The list of running children, kept so that none outlives the driver.

use std::io;
use std::ops::Deref;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::signals;
use super::system::{self, Group, IoMode, Streams};

static RUNNING: Mutex<Vec<Arc<Group>>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Arc<Group>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running program. Dropping it kills it, and whatever it has started.
pub struct Child(Arc<Group>);

impl Child {
    /// Children start one at a time, so that none inherits a stream that was meant for another.
    pub fn start(command: Command, io_mode: IoMode) -> io::Result<(Self, Streams)> {
        let mut running = running();
        if signals::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let (group, streams) = system::spawn(command, io_mode)?;
        let group = Arc::new(group);
        running.push(group.clone());
        Ok((Self(group), streams))
    }
}

impl Deref for Child {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.0
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        running().retain(|group| !Arc::ptr_eq(group, &self.0));
        self.wait_until_gone();
    }
}

/// Kills every descendant when it is dropped, also in a panic.
pub struct KillOnDrop;

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        kill_and_reap_all();
    }
}

pub fn kill_all() {
    running().iter().for_each(|group| group.kill());
}

/// Kills every descendant, and waits until they are gone.
pub fn kill_and_reap_all() {
    // Held to the end, so that no other thread starts a child meanwhile.
    let running = running();
    running.iter().for_each(|group| group.kill());
    running.iter().for_each(|group| group.wait_until_gone());
    system::kill_orphans();
}
