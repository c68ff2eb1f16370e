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
use crate::engine::{Choice, Task};
use crate::search::{STACK_BYTES, Signals};

/// A script may send `go` after `go`. Past this many, its input is read no further until one is done.
const MAX_WAITING: usize = 16;

pub struct Thinker {
    orders: SyncSender<(Task, Arc<Control>)>,
    /// One for each order, sent after its `bestmove`.
    receipts: Receiver<Result<()>>,
    open: VecDeque<Arc<Control>>,
    thread: Thread,
}

/// What the two threads share about one `go`.
#[derive(Default)]
struct Control {
    signals: Signals,
    infinite: bool,
    show_wdl: bool,
    searched: AtomicBool,
}

impl Control {
    /// Whether `bestmove` must wait, even if there is nothing left to search.
    fn is_held(&self) -> bool {
        !self.signals.stop.load(SeqCst) && (self.infinite || self.signals.pondering.load(SeqCst))
    }

    fn release(&self) {
        self.signals.stop.store(true, SeqCst);
    }
}

impl Thinker {
    pub fn start() -> Result<Self> {
        let (orders, inbox) = mpsc::sync_channel::<(Task, Arc<Control>)>(MAX_WAITING);
        let (outbox, receipts) = mpsc::channel();
        let work =
            move || inbox.into_iter().try_for_each(|(task, control)| outbox.send(answer(task, &control)));
        // A GUI can cope with an engine that has died, but would wait for ever on one that only fell silent.
        let work_or_exit =
            || catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::exit(101));
        let handle = thread::Builder::new().stack_size(STACK_BYTES).spawn(work_or_exit);
        let handle = handle.map_err(|error| Error::run(format!("cannot start the search: {error}")))?;
        Ok(Self { orders, receipts, open: VecDeque::new(), thread: handle.thread().clone() })
    }

    /// Queues a search behind those that will end by themselves, and ends those that will not.
    pub fn think(&mut self, task: Task, infinite: bool, ponder: bool, show_wdl: bool) -> Result<()> {
        while let Ok(receipt) = self.receipts.try_recv() {
            self.open.pop_front();
            receipt?;
        }
        self.release_held();
        let control = Arc::new(Control { infinite, show_wdl, ..Control::default() });
        control.signals.pondering.store(ponder, SeqCst);
        self.open.push_back(Arc::clone(&control));
        self.orders.send((task, control)).map_err(Error::run)
    }

    /// Returns once every `go` has its `bestmove`.
    pub fn stop(&mut self) -> Result<()> {
        self.open.iter().for_each(|control| control.release());
        self.thread.unpark();
        self.finish()
    }

    /// The same, but searches that will end by themselves may do so.
    pub fn finish(&mut self) -> Result<()> {
        self.release_held();
        self.open.drain(..).try_for_each(|_| self.receipts.recv().map_err(Error::run)?)
    }

    fn release_held(&self) {
        if let Some(held) = self.open.back().filter(|control| control.is_held()) {
            held.release();
            self.thread.unpark();
        }
    }

    pub fn ponderhit(&self) {
        self.open.iter().for_each(|control| control.signals.pondering.store(false, SeqCst));
        self.thread.unpark();
    }

    pub fn is_idle(&self) -> bool {
        self.open.iter().all(|control| control.searched.load(SeqCst))
    }
}

fn answer(task: Task, control: &Control) -> Result<()> {
    let position = task.game.position().clone();
    // The same failure ends the session below, when `bestmove` cannot be written.
    let end_unless = |written: Result<()>| written.unwrap_or_else(|_| control.release());
    let choice = task.run_aloud(
        &control.signals,
        &mut |report| end_unless(out!("{}", info::lines(&position, report, control.show_wdl))),
        &|remark| end_unless(info::remark(&position, remark)),
    );
    control.searched.store(true, SeqCst);
    if let Choice::Book(mv) = choice {
        info::say(format_args!("book move {}", position.san(mv)))?;
    }
    while control.is_held() {
        thread::park();
    }
    outln!("{}", info::bestmove(&position, choice.moves()))
}
