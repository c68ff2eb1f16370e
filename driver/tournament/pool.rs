//! Jobs on several threads, handed out and taken back on the calling one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use lucena::support::{Error, Result};

use crate::expect::signals;

pub const MOST_WORKERS: i64 = 1024;
const TICK: Duration = Duration::from_millis(250);

pub trait Dispatcher {
    type Job: Send;
    type Done: Send;

    /// It is asked again after every result, so `None` is final only once no job is running.
    fn next_job(&mut self) -> Option<Self::Job>;

    fn take(&mut self, done: Self::Done) -> Result<()>;

    /// Called after every result, and a few times a second between them.
    fn tick(&mut self) -> Result<()>;
}

/// Runs until no job is left. After an error no job starts, the workers' flag asks them to give up,
/// and whatever they finish is still taken.
pub fn run<D: Dispatcher>(
    dispatcher: &mut D,
    workers: impl Iterator<Item: FnMut(D::Job, &AtomicBool) -> Result<D::Done> + Send>,
) -> Result<()> {
    let give_up = &AtomicBool::new(false);
    thread::scope(|scope| {
        let (done_sender, results) = channel();
        let mut job_senders = Vec::new();
        for (index, mut work) in workers.enumerate() {
            let ((job_sender, jobs), done_sender) = (channel(), done_sender.clone());
            let serve = move || {
                for job in jobs {
                    let done = catch_unwind(AssertUnwindSafe(|| work(job, give_up)));
                    let _ = done_sender.send((index, done.unwrap_or(Err(Error::run("a worker panicked")))));
                }
            };
            let started = thread::Builder::new().spawn_scoped(scope, serve);
            started.map_err(|error| {
                Error::run(format!("cannot start a thread: {error}; lower --concurrency"))
            })?;
            job_senders.push(job_sender);
        }

        let mut idle: Vec<_> = (0..job_senders.len()).rev().collect();
        let mut outcome = Ok(());
        loop {
            while let (Ok(()), Some(&index)) = (&outcome, idle.last())
                && let Some(job) = dispatcher.next_job()
            {
                idle.pop();
                // A worker listens for as long as its sender lives.
                let _ = job_senders[index].send(job);
            }
            if idle.len() == job_senders.len() {
                return outcome;
            }
            if let Ok((index, done)) = results.recv_timeout(TICK) {
                idle.push(index);
                outcome = outcome.and(done.and_then(|done| dispatcher.take(done)));
            }
            outcome = outcome.and_then(|()| signals::check()).and_then(|()| dispatcher.tick());
            give_up.store(outcome.is_err(), Ordering::Relaxed);
        }
    })
}
