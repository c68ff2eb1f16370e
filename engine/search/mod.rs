//! The search: it finds the best move by the evaluation, and does no input or output.
//!
//! `deepening` searches ever deeper from the root, `node` lists the steps taken in each position, and
//! `params` holds every number that shapes the tree.

mod correction;
mod deepening;
mod exchange;
mod generation;
mod history;
mod learning;
mod limits;
mod mate;
mod move_loop;
mod moves;
mod node;
mod ordering;
pub mod oversight;
mod params;
mod picker;
mod placement;
mod pruning;
mod quiescence;
mod report;
mod root;
mod score;
mod selection;
mod table;
#[cfg(test)]
mod tests;
mod threats;
mod time;
mod worker;

use std::thread;

use lucena::Game;
use lucena::support::Result;

pub use exchange::wins_material;
pub use limits::{Clock, Limits, Signals};
pub use report::{Bound, Line, Report};
pub use score::Score;

use crate::eval::Evaluator;
use crate::options::DEFAULT_HASH_MB;
use table::Table;
use worker::{Memory, Task, Worker};

/// The stack that a thread needs to search to the greatest depth, with room to spare.
pub const STACK_BYTES: usize = 8 << 20;

/// A search with all that it remembers from move to move.
pub struct Searcher {
    evaluator: Evaluator,
    table: Table,
    /// One for each thread. The first is the calling thread's.
    memories: Vec<Memory>,
    /// Whether a search has run since all was last cleared.
    used: bool,
}

impl Searcher {
    /// With one thread and the default hash size.
    pub fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, table: Table::new(DEFAULT_HASH_MB), memories: vec![Memory::default()], used: false }
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.evaluator = evaluator;
        self.clear();
    }

    /// If there is not that much memory, the table stays as it was.
    pub fn set_hash(&mut self, megabytes: u32) -> Result<()> {
        self.table.resize(megabytes)
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.memories.resize_with(threads.max(1), Memory::default);
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.table.clear();
            self.memories.iter_mut().for_each(Memory::clear);
        }
    }

    /// Searches until a limit is reached or `signals.stop` is set; depth 1 is always finished.
    /// `on_report` hears of each finished depth, and last of all the lines that are returned.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        self.used = true;
        self.table.age();
        let task = Task::new(game, limits, signals, &self.table, &self.evaluator);
        let (own, others) = self.memories.split_first_mut().expect("there is always one thread");
        let mut leader = Worker::new(&task, own, true);
        let found_by_others = thread::scope(|scope| {
            let task = &task;
            // A thread that the system refuses only makes the search slower.
            let helpers: Vec<_> = others
                .iter_mut()
                .filter_map(|memory| {
                    let help = move || Worker::new(task, memory, false).help();
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok()
                })
                .collect();
            leader.lead(on_report);
            task.finish();
            helpers.into_iter().filter_map(|helper| helper.join().ok()).collect()
        });
        leader.conclude(found_by_others, on_report)
    }
}
