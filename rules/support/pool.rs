//! A thread pool. The calling thread hands out the jobs and receives their results.

use std::collections::VecDeque;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use super::{Error, Result};

const TICK: Duration = Duration::from_millis(250);

/// How many threads can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Chooses each job in the light of the results so far.
pub trait Dispatcher {
    type Job: Send;
    type Done: Send;

    /// How many jobs are queued or running at once for each worker. With 1, a job is asked for only when it can start.
    const JOBS_PER_WORKER: usize = 1;

    /// It is asked again after every result, so `None` is final only once no job is running.
    fn next_job(&mut self) -> Option<Self::Job>;

    fn take(&mut self, done: Self::Done) -> Result<()>;

    /// Called after every result, and a few times a second between them.
    fn tick(&mut self) -> Result<()> {
        Ok(())
    }
}

/// A thread for each worker. A worker is a closure, so it keeps what it owns from job to job.
pub struct Pool<Worker> {
    workers: Vec<Worker>,
    stack_bytes: Option<usize>,
}

impl<Worker: Send> Pool<Worker> {
    pub fn new(workers: impl IntoIterator<Item = Worker>) -> Self {
        Self { workers: workers.into_iter().collect(), stack_bytes: None }
    }

    pub fn stack_bytes(self, bytes: usize) -> Self {
        Self { stack_bytes: Some(bytes), ..self }
    }

    /// Runs until no job is left. After an error no job starts, the workers' flag asks them to stop,
    /// and any result that they still deliver is taken.
    pub fn run<D: Dispatcher>(self, dispatcher: &mut D) -> Result<()>
    where
        Worker: FnMut(D::Job, &AtomicBool) -> Result<D::Done>,
    {
        let max_pending = self.workers.len() * D::JOBS_PER_WORKER;
        let ((jobs, queue), (finished, results)) = (channel(), channel());
        let (queue, cancelled) = (&Mutex::new(queue), &AtomicBool::new(false));
        let next_job = || queue.lock().ok()?.recv().ok();
        // The scope owns `jobs`, so that the workers end however it is left.
        thread::scope(move |scope| {
            for mut work in self.workers {
                let finished = finished.clone();
                let serve = move || {
                    while let Some(job) = next_job() {
                        let done = (!cancelled.load(Ordering::Relaxed)).then(|| {
                            catch_unwind(AssertUnwindSafe(|| work(job, cancelled)))
                                .unwrap_or_else(|_| Err(Error::run("a worker panicked")))
                        });
                        let _ = finished.send(done);
                    }
                };
                let builder =
                    self.stack_bytes.into_iter().fold(thread::Builder::new(), thread::Builder::stack_size);
                builder
                    .spawn_scoped(scope, serve)
                    .map_err(|error| Error::run(format!("cannot start a thread: {error}; ask for fewer")))?;
            }
            let (mut pending, mut outcome) = (0, Ok(()));
            loop {
                while outcome.is_ok()
                    && pending < max_pending
                    && let Some(job) = dispatcher.next_job()
                {
                    pending += 1;
                    // The queue outlives the scope.
                    let _ = jobs.send(job);
                }
                if pending == 0 {
                    return outcome;
                }
                if let Ok(done) = results.recv_timeout(TICK) {
                    pending -= 1;
                    outcome = outcome.and(done.map_or(Ok(()), |done| dispatcher.take(done?)));
                }
                outcome = outcome.and_then(|()| dispatcher.tick());
                cancelled.store(outcome.is_err(), Ordering::Relaxed);
            }
        })
    }

    /// Gives each item to a worker, and each result to `deliver` in the items' order, in bounded memory. It
    /// ends at the first error of an item, a worker or `deliver`, once everything before that has been delivered.
    pub fn in_order<Item: Send, Done: Send>(
        self,
        items: impl IntoIterator<Item = Result<Item>>,
        deliver: impl FnMut(Done) -> Result<()>,
    ) -> Result<()>
    where
        Worker: FnMut(Item) -> Result<Done>,
    {
        let window = self.workers.len() * ITEMS_PER_WORKER;
        let numbered = |mut work: Worker| {
            move |(number, item): (usize, Result<Item>), _: &AtomicBool| {
                Ok((number, item.and_then(&mut work)))
            }
        };
        let pool =
            Pool { workers: self.workers.into_iter().map(numbered).collect(), stack_bytes: self.stack_bytes };
        let (items, deliver) = (Some(items.into_iter()), Some(deliver));
        pool.run(&mut InOrder { items, deliver, window, delivered: 0, pending: VecDeque::new() })
    }
}

/// How far each worker may run ahead of an item that takes long.
const ITEMS_PER_WORKER: usize = 16;

struct InOrder<Items, Deliver, Done> {
    /// `None` after the last item, or a bad one.
    items: Option<Items>,
    /// `None` after an error.
    deliver: Option<Deliver>,
    window: usize,
    delivered: usize,
    /// A place for the result of each item that is handed out and not yet delivered.
    pending: VecDeque<Option<Result<Done>>>,
}

impl<Item: Send, Done: Send, Items, Deliver> Dispatcher for InOrder<Items, Deliver, Done>
where
    Items: Iterator<Item = Result<Item>>,
    Deliver: FnMut(Done) -> Result<()>,
{
    type Job = (usize, Result<Item>);
    type Done = (usize, Result<Done>);

    const JOBS_PER_WORKER: usize = ITEMS_PER_WORKER;

    fn next_job(&mut self) -> Option<Self::Job> {
        let item = self.items.as_mut().filter(|_| self.pending.len() < self.window)?.next();
        self.items.take_if(|_| !matches!(item, Some(Ok(_))));
        let job = (self.delivered + self.pending.len(), item?);
        self.pending.push_back(None);
        Some(job)
    }

    fn take(&mut self, (number, done): Self::Done) -> Result<()> {
        let Some(mut deliver) = self.deliver.take() else { return Ok(()) };
        self.pending[number - self.delivered] = Some(done);
        while let Some(done) = self.pending.pop_front_if(|done| done.is_some()).flatten() {
            self.delivered += 1;
            deliver(done?)?;
        }
        self.deliver = Some(deliver);
        Ok(())
    }
}
