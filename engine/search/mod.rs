//! The search. It does no input or output.
//!
//! Start at `iterative_deepening` for the root, and at `alpha_beta` for the steps taken at each node. `params`
//! holds the tunable numbers.

mod alpha_beta;
mod breakthrough;
mod correction;
mod extension;
mod history;
mod history_update;
mod iterative_deepening;
mod limits;
mod mate_search;
mod mate_solver;
mod move_loop;
mod move_picker;
mod move_pruning;
mod movegen;
mod moves;
mod ordering;
mod params;
mod proof_number;
mod pruning;
mod quiescence;
mod quiet_bonuses;
mod reduction;
mod repetition;
mod report;
mod root;
mod score;
mod see;
mod shared;
mod solved;
mod tablebases;
#[cfg(test)]
mod tests;
mod threats;
mod time;
mod transposition;
mod tunable;
mod worker;
mod zobrist;

use std::thread;

use lucena::support::Result;
use lucena::{Board, Game};

pub use limits::{Clock, Limits, Signals};
#[cfg(feature = "tune")]
pub use params::TUNABLES;
pub use report::{Bound, CurrentMove, PvLine, SearchReport};
pub use score::Score;
pub use see::wins_material;
pub use tablebases::Tablebases;

use crate::eval::Evaluator;
use crate::options::DEFAULT_HASH_MB;
use shared::{SearchContext, SharedState};
use transposition::TranspositionTable;
use worker::{ThreadData, Worker};

/// The stack size that a thread needs to reach the maximum depth, with room to spare.
pub const STACK_BYTES: usize = 8 << 20;

/// The search, with the state that lasts from move to move.
pub struct Searcher {
    evaluator: Evaluator,
    tt: TranspositionTable,
    tablebases: Tablebases,
    /// One for each thread. The first is the calling thread's.
    thread_data: Vec<ThreadData>,
    /// Whether a search has run since the last `clear`.
    has_searched: bool,
}

impl Searcher {
    /// With one thread and the default hash size.
    pub fn new(evaluator: Evaluator) -> Self {
        Self::with_hash(evaluator, DEFAULT_HASH_MB)
    }

    pub fn with_hash(evaluator: Evaluator, megabytes: u32) -> Self {
        Self {
            evaluator,
            tt: TranspositionTable::new(megabytes),
            tablebases: Tablebases::default(),
            thread_data: vec![ThreadData::default()],
            has_searched: false,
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
        self.thread_data.resize_with(threads.max(1), ThreadData::default);
    }

    /// Clears the transposition table and the histories.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.tt.clear();
            self.thread_data.iter_mut().for_each(ThreadData::clear);
        }
    }

    /// The positions sampled by `Limits::sideline_every`, in the order in which they were visited.
    pub fn take_sidelines(&mut self) -> Vec<Board> {
        self.thread_data.iter_mut().flat_map(|data| data.sidelines.drain(..)).collect()
    }

    /// Searches until a limit is reached; depth 1 is always finished. For the themes, `own` is the side to move.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> SearchReport {
        self.search_with_progress(game, limits, &Signals::default(), &mut |_| {}, &|_| {})
    }

    /// The same, but `signals` can stop it. `on_report` is called after each iteration, and last with the result.
    /// In a long search, `on_current_move` is called for each root move.
    pub fn search_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&SearchReport),
        on_current_move: &(dyn Fn(CurrentMove) + Sync),
    ) -> SearchReport {
        if self.evaluator.set_own_side(game.position().side_to_move()) {
            self.clear();
        }
        self.has_searched = true;
        self.tt.new_search();
        let Self { tt, evaluator, tablebases, thread_data, .. } = self;
        let threads = thread_data.len();
        let ctx =
            SearchContext { game, limits, signals, tt, evaluator, tablebases, threads, on_current_move };
        lazy_smp(&SharedState::new(ctx), thread_data, on_report)
    }
}

/// Lazy SMP: every thread searches the same root, and they help each other only through the transposition table.
fn lazy_smp(
    shared: &SharedState,
    thread_data: &mut [ThreadData],
    on_report: &mut dyn FnMut(&SearchReport),
) -> SearchReport {
    let (own, others) = thread_data.split_first_mut().expect("there is always one thread");
    let mut main = Worker::new(shared, own, true);
    let helper_results = thread::scope(|scope| {
        // If a helper cannot be spawned, the search is only slower.
        let helpers: Vec<_> = others
            .iter_mut()
            .filter_map(|data| {
                let run = move || Worker::new(shared, data, false).run_helper_thread();
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run).ok()
            })
            .collect();
        main.run_main_thread(on_report);
        shared.finish();
        helpers.into_iter().filter_map(|helper| helper.join().ok()).collect()
    });
    main.final_report(helper_results, on_report)
}
