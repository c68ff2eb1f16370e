//! The thread that runs each `go` in turn, and prints exactly one `bestmove` for it.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Thread};

use lucena::support::{Error, Result};
use lucena::{out, outln};

use super::info;
use crate::job::{MoveChoice, SearchJob};
use crate::search::{STACK_BYTES, Signals};

/// A script may send `go` after `go`. Past this many, its input is read no further until one is done.
const MAX_WAITING: usize = 16;

pub struct SearchThread {
    jobs: SyncSender<(SearchJob, Arc<JobControl>)>,
    /// One for each job, sent after its `bestmove`.
    results: Receiver<Result<()>>,
    pending: VecDeque<Arc<JobControl>>,
    thread: Thread,
}

/// What the two threads share about one `go`.
#[derive(Default)]
struct JobControl {
    signals: Signals,
    infinite: bool,
    show_wdl: bool,
    searched: AtomicBool,
}

impl JobControl {
    /// Whether `bestmove` must wait, even if there is nothing left to search.
    fn holds_bestmove(&self) -> bool {
        !self.signals.stop.load(SeqCst) && (self.infinite || self.signals.pondering.load(SeqCst))
    }

    fn stop(&self) {
        self.signals.stop.store(true, SeqCst);
    }
}

impl SearchThread {
    pub fn start() -> Result<Self> {
        let (jobs, inbox) = mpsc::sync_channel::<(SearchJob, Arc<JobControl>)>(MAX_WAITING);
        let (outbox, results) = mpsc::channel();
        let work =
            move || inbox.into_iter().try_for_each(|(job, control)| outbox.send(run_job(job, &control)));
        // A GUI can cope with an engine that has died, but would wait for ever on a silent one.
        let work_or_exit =
            || catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::exit(101));
        let handle = thread::Builder::new().stack_size(STACK_BYTES).spawn(work_or_exit);
        let handle = handle.map_err(|error| Error::run(format!("cannot start the search: {error}")))?;
        Ok(Self { jobs, results, pending: VecDeque::new(), thread: handle.thread().clone() })
    }

    /// Queues a search behind those that have a limit, and stops an infinite or pondering one.
    pub fn go(&mut self, job: SearchJob, infinite: bool, ponder: bool, show_wdl: bool) -> Result<()> {
        while let Ok(result) = self.results.try_recv() {
            self.pending.pop_front();
            result?;
        }
        self.stop_unlimited();
        let control = Arc::new(JobControl { infinite, show_wdl, ..JobControl::default() });
        control.signals.pondering.store(ponder, SeqCst);
        self.pending.push_back(Arc::clone(&control));
        self.jobs.send((job, control)).map_err(Error::run)
    }

    /// Returns once every `go` has its `bestmove`.
    pub fn stop(&mut self) -> Result<()> {
        self.pending.iter().for_each(|control| control.stop());
        self.thread.unpark();
        self.finish()
    }

    /// The same, but searches that have a limit run to it.
    pub fn finish(&mut self) -> Result<()> {
        self.stop_unlimited();
        self.pending.drain(..).try_for_each(|_| self.results.recv().map_err(Error::run)?)
    }

    fn stop_unlimited(&self) {
        if let Some(held) = self.pending.back().filter(|control| control.holds_bestmove()) {
            held.stop();
            self.thread.unpark();
        }
    }

    pub fn ponderhit(&self) {
        self.pending.iter().for_each(|control| control.signals.pondering.store(false, SeqCst));
        self.thread.unpark();
    }

    pub fn is_idle(&self) -> bool {
        self.pending.iter().all(|control| control.searched.load(SeqCst))
    }
}

fn run_job(job: SearchJob, control: &JobControl) -> Result<()> {
    let position = job.game.position().clone();
    // A write error stops the search. It ends the session below, when `bestmove` cannot be written either.
    let stop_on_error = |written: Result<()>| written.unwrap_or_else(|_| control.stop());
    let choice = job.run(
        &control.signals,
        &mut |report| stop_on_error(out!("{}", info::lines(&position, report, control.show_wdl))),
        &|event| stop_on_error(info::event(&position, event)),
    );
    control.searched.store(true, SeqCst);
    if let MoveChoice::Book(mv) = choice {
        info::string(format_args!("book move {}", position.san(mv)))?;
    }
    while control.holds_bestmove() {
        thread::park();
    }
    outln!("{}", info::bestmove(&position, choice.pv()))
}
