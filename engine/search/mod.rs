//! The search: it finds the best move by the evaluation, and does no input or output.
//!
//! `deepening` searches ever deeper from the root, `node` lists the steps taken in each position, and
//! `params` holds every number that shapes the tree.

mod correction;
mod deepening;
mod extension;
mod generation;
mod history;
mod learning;
mod limits;
mod mate;
mod mate_hunt;
mod move_loop;
mod moves;
mod node;
mod ordering;
pub mod oversight;
mod params;
mod picker;
mod placement;
mod proof;
mod prospects;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod root;
mod score;
mod see;
mod selection;
mod solved;
mod tablebases;
mod task;
#[cfg(test)]
mod tests;
mod threats;
mod time;
mod transposition;
mod tunable;
mod worker;

use std::thread;

use lucena::support::Result;
use lucena::{Board, Game};

pub use limits::{Clock, Limits, Signals};
pub use report::{Bound, CurrentMove, Line, Report};
pub use score::Score;
pub use see::wins_material;
pub use tablebases::Tablebases;
#[cfg(feature = "tune")]
pub use {params::TUNABLES, tunable::Tunable};

use crate::eval::Evaluator;
use crate::options::DEFAULT_HASH_MB;
use task::{Order, Task};
use transposition::TranspositionTable;
use worker::{Memory, Worker};

/// The stack that a thread needs to search to the greatest depth, with room to spare.
pub const STACK_BYTES: usize = 8 << 20;

/// A search with all that it remembers from move to move.
pub struct Searcher {
    evaluator: Evaluator,
    tt: TranspositionTable,
    tablebases: Tablebases,
    /// One for each thread. The first is the calling thread's.
    memories: Vec<Memory>,
    /// Whether a search has run since all was last cleared.
    used: bool,
}

impl Searcher {
    /// With one thread and the default hash size.
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            tt: TranspositionTable::new(DEFAULT_HASH_MB),
            tablebases: Tablebases::default(),
            memories: vec![Memory::default()],
            used: false,
        }
    }

    pub fn set_evaluator(&mut self, evaluator: Evaluator) {
        self.evaluator = evaluator;
        self.clear();
    }

    pub fn tablebases(&self) -> &Tablebases {
        &self.tablebases
    }

    pub fn set_tablebases(&mut self, tablebases: Tablebases) {
        self.tablebases = tablebases;
        self.clear();
    }

    /// If there is not that much memory, the table stays as it was.
    pub fn set_hash(&mut self, megabytes: u32) -> Result<()> {
        self.tt.resize(megabytes)
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.memories.resize_with(threads.max(1), Memory::default);
    }

    /// Forgets every earlier search.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.tt.clear();
            self.memories.iter_mut().for_each(Memory::clear);
        }
    }

    /// The positions that searches have kept by `Limits::sideline_every`, in the order in which they met them.
    pub fn take_sidelines(&mut self) -> Vec<Board> {
        self.memories.iter_mut().flat_map(|memory| memory.sidelines.drain(..)).collect()
    }

    /// Searches until a limit is reached or `signals.stop` is set; depth 1 is always finished. The side to
    /// move is the `own` of the themes.
    /// `on_report` hears of each finished depth, and last of all the lines that are returned.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search_aloud(game, limits, signals, on_report, &|_| {})
    }

    /// The same, and in a long search `on_current_move` hears of each move of the root.
    pub fn search_aloud(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
        on_current_move: &(dyn Fn(CurrentMove) + Sync),
    ) -> Report {
        if self.evaluator.play(game.position().side_to_move()) {
            self.clear();
        }
        self.used = true;
        self.tt.age();
        let Self { tt, evaluator, tablebases, memories, .. } = self;
        let threads = memories.len();
        let task =
            Task::new(Order { game, limits, signals, tt, evaluator, tablebases, threads, on_current_move });
        lazy_smp(&task, memories, on_report)
    }
}

/// Lazy SMP: every thread searches the same root, and they help each other only through the transposition table.
fn lazy_smp(task: &Task, memories: &mut [Memory], on_report: &mut dyn FnMut(&Report)) -> Report {
    let (own, others) = memories.split_first_mut().expect("there is always one thread");
    let mut leader = Worker::new(task, own, true);
    let found_by_others = thread::scope(|scope| {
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
