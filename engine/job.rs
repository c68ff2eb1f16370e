//! The choice of one move, which may run on another thread than the engine's.

use std::sync::{Arc, Mutex, PoisonError};

use lucena::book::BookMove;
use lucena::support::Result;
use lucena::{Game, Move};

use crate::eval::Evaluator;
use crate::human::{HumanModel, Prediction, Predictions, Question};
use crate::search::{CurrentMove, Limits, Score, SearchReport, Searcher, Signals, Tablebases};

/// Settings not yet applied to the searcher. It may be busy on another thread, and setting an option must not
/// block.
#[derive(Default)]
pub struct PendingChanges {
    pub evaluator: Option<Evaluator>,
    pub tablebases: Option<Tablebases>,
    pub hash_mb: Option<u32>,
    pub threads: Option<usize>,
    pub clear: bool,
}

/// The search for one move, ready to run on any thread. Jobs must run in the order in which they were made.
pub struct SearchJob {
    pub searcher: Arc<Mutex<Searcher>>,
    pub pending: PendingChanges,
    pub game: Game,
    pub limits: Limits,
    pub source: MoveSource,
}

pub enum MoveSource {
    Book(Move),
    Imitation(Box<Imitation>),
    Search,
}

/// A move drawn from those that a person would play.
pub struct Imitation {
    pub model: HumanModel,
    pub evaluator: Evaluator,
    pub book_moves: Vec<BookMove>,
    pub elo: u32,
    /// From 0 to 1.
    pub roll: f64,
}

/// What a job reports besides its lines.
pub enum SearchEvent {
    CurrentMove(CurrentMove),
    Warning(String),
}

/// Where the engine's move came from.
pub enum MoveChoice {
    Book(Move),
    /// With the index of the one that is played.
    Imitation(Predictions, usize),
    Search(SearchReport, Box<Limits>),
}

impl PendingChanges {
    /// Only a new hash table can fail, and then the old one stays.
    pub fn apply(self, searcher: &mut Searcher) -> Result<()> {
        if let Some(threads) = self.threads {
            searcher.set_threads(threads);
        }
        if let Some(evaluator) = self.evaluator {
            searcher.set_evaluator(evaluator);
        }
        if let Some(tablebases) = self.tablebases {
            searcher.set_tablebases(tablebases);
        }
        if self.clear {
            searcher.clear();
        }
        self.hash_mb.map_or(Ok(()), |megabytes| searcher.set_hash(megabytes))
    }
}

impl SearchJob {
    pub fn run(
        self,
        signals: &Signals,
        on_report: &mut dyn FnMut(&SearchReport),
        on_event: &(dyn Fn(SearchEvent) + Sync),
    ) -> MoveChoice {
        let mut searcher = self.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = self.pending.apply(&mut searcher) {
            on_event(SearchEvent::Warning(error.to_string()));
        }
        match self.source {
            MoveSource::Book(mv) => return MoveChoice::Book(mv),
            MoveSource::Imitation(imitation) => {
                if let Some((predictions, played)) = imitation.choose(&self.game, &self.limits, signals) {
                    on_report(&predictions.report(played, self.limits.multi_pv));
                    return MoveChoice::Imitation(predictions, played);
                }
            }
            MoveSource::Search => {}
        }
        let on_current_move = |current| on_event(SearchEvent::CurrentMove(current));
        let report =
            searcher.search_with_progress(&self.game, &self.limits, signals, on_report, &on_current_move);
        searcher.tablebases().syzygy.take_warnings().into_iter().map(SearchEvent::Warning).for_each(on_event);
        MoveChoice::Search(report, self.limits.into())
    }
}

impl Imitation {
    /// `None` if there is no legal move.
    fn choose(&self, game: &Game, limits: &Limits, signals: &Signals) -> Option<(Predictions, usize)> {
        let question = Question { game, evaluator: &self.evaluator, book_moves: &self.book_moves };
        let predictions = self.model.predict(&question, self.elo, limits, signals);
        let is_allowed =
            |it: &Prediction| limits.root_moves.is_empty() || limits.root_moves.contains(&it.line.pv[0]);
        let played = predictions.pick(self.roll, is_allowed)?;
        Some((predictions, played))
    }
}

impl MoveChoice {
    /// The principal variation, or the book move. Empty where there is no legal move.
    pub fn pv(&self) -> &[Move] {
        match self {
            Self::Book(mv) => std::slice::from_ref(mv),
            Self::Imitation(predictions, played) => &predictions.moves[*played].line.pv,
            Self::Search(report, _) => &report.lines[0].pv,
        }
    }

    pub fn score(&self) -> Score {
        match self {
            Self::Book(_) => Score(0),
            Self::Imitation(predictions, played) => predictions.moves[*played].line.score,
            Self::Search(report, _) => report.score(),
        }
    }
}
