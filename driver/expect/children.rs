//! The register of running children, which sees to it that none outlives the driver.

use std::io;
use std::ops::Deref;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::signals;
use super::system::{self, Group, Streams, Wiring};

static RUNNING: Mutex<Vec<Arc<Group>>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Arc<Group>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running program. Dropping it kills it, and whatever it has started.
pub struct Child(Arc<Group>);

impl Child {
    /// Children start one at a time, so that none inherits a stream that was meant for another.
    pub fn start(command: Command, wiring: Wiring) -> io::Result<(Self, Streams)> {
        let mut running = running();
        if signals::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let (group, streams) = system::spawn(command, wiring)?;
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
        self.await_end();
    }
}

/// Ends every descendant when it is dropped, in a panic too.
pub struct Guardian;

impl Guardian {
    pub fn appoint() -> Self {
        system::adopt_orphans();
        Self
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        bury_all();
    }
}

pub fn kill_all() {
    running().iter().for_each(|group| group.kill());
}

/// Kills every descendant, and waits until they are gone.
pub fn bury_all() {
    // Held to the end, so that no other thread starts a child meanwhile.
    let running = running();
    running.iter().for_each(|group| group.kill());
    running.iter().for_each(|group| group.await_end());
    system::bury_strays();
}
