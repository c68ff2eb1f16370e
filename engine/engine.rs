//! The one `Engine` behind both front ends: its weights, book, searcher, seed and strength.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lucena::endgame::Syzygy;
use lucena::support::{Error, Result};
use lucena::{Game, Move, note};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::book::Book;
use crate::eval::Evaluator;
use crate::level::Strength;
use crate::options::Options;
use crate::search::{CurrentMove, Limits, Report, Score, Searcher, Signals, Tablebases};
use crate::weights::{Percents, Stage, Term, Theme, Weights};

const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

pub struct Engine {
    weights_file: Option<PathBuf>,
    loaded_weights: Weights,
    /// Set one by one, they stay over whatever file is loaded.
    dials: HashMap<(Term, Stage), i32>,
    /// Likewise: the percentages for the engine's own side and for the enemy's.
    themes: HashMap<Theme, [Option<i32>; 2]>,
    stage: Stage,
    book_file: Option<PathBuf>,
    book: Book,
    strength: Strength,
    tablebases: Tablebases,
    random: StdRng,
    /// From the command line.
    own_limits: Limits,
    searcher: Arc<Mutex<Searcher>>,
    changes: Changes,
}

/// What the searcher has yet to be told. It may be busy on another thread, and no setting waits for it.
#[derive(Default)]
struct Changes {
    evaluator: Option<Evaluator>,
    tablebases: Option<Tablebases>,
    hash_mb: Option<u32>,
    threads: Option<usize>,
    clear: bool,
}

/// One move's thinking, ready to run on any thread. Tasks must run in the order in which they were made.
pub struct Task {
    searcher: Arc<Mutex<Searcher>>,
    changes: Changes,
    pub game: Game,
    limits: Limits,
    book_move: Option<Move>,
}

/// What a task has to say besides its lines.
pub enum Remark {
    Searching(CurrentMove),
    Warning(String),
}

/// How the engine came to its move.
pub enum Choice {
    Book(Move),
    Search(Report, Box<Limits>),
}

impl Engine {
    pub fn new(options: &Options) -> Result<Self> {
        let loaded_weights = read_weights(options.weights.as_deref())?;
        let mut engine = Self {
            searcher: Arc::new(Mutex::new(Searcher::new(Evaluator::new(&loaded_weights, Stage::default())))),
            weights_file: options.weights.clone(),
            loaded_weights,
            dials: HashMap::new(),
            themes: HashMap::new(),
            stage: Stage::default(),
            book_file: options.book.clone(),
            book: read_book(options.book.as_deref())?,
            strength: options.elo.map_or(Strength::of_level(options.level), Strength::of_elo),
            tablebases: Tablebases::default(),
            random: random_from(options.seed),
            own_limits: Limits {
                depth: options.depth,
                nodes: options.nodes,
                movetime: options.movetime.map(Duration::from_millis),
                ..Limits::default()
            },
            changes: Changes::default(),
        };
        engine.set_hash(options.hash);
        engine.set_threads(options.threads.into());
        if let Some(folders) = &options.syzygy {
            engine
                .open_syzygy(folders)
                .take_warnings()
                .iter()
                .for_each(|warning| note!("warning: {warning}"));
        }
        engine.prepare()?;
        Ok(engine)
    }

    /// The weights in force.
    pub fn weights(&self) -> Weights {
        let mut weights = self.loaded_weights.clone();
        self.dials.iter().for_each(|(&(dial, stage), &weight)| weights.set(dial, stage, weight));
        for (&theme, [own, enemy]) in &self.themes {
            let loaded = weights.percents(theme);
            weights.set_percents(
                theme,
                Percents { own: own.unwrap_or(loaded.own), enemy: enemy.unwrap_or(loaded.enemy) },
            );
        }
        weights
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    /// `None` is the compiled-in default.
    pub fn load_weights(&mut self, file: Option<&Path>) -> Result<()> {
        self.loaded_weights = read_weights(file)?;
        self.weights_file = file.map(Path::to_owned);
        self.reweigh();
        Ok(())
    }

    /// `None` is the compiled-in default.
    pub fn load_book(&mut self, file: Option<&Path>) -> Result<()> {
        self.book = read_book(file)?;
        self.book_file = file.map(Path::to_owned);
        Ok(())
    }

    /// Reads the named files again, both or neither, and says what it did.
    pub fn reload(&mut self) -> Result<String> {
        let files: Vec<_> =
            self.weights_file.iter().chain(&self.book_file).map(|file| file.display().to_string()).collect();
        if files.is_empty() {
            return Ok(
                "Nothing to reload: no file was named, so the weights and the book are the compiled-in ones"
                    .into(),
            );
        }
        let kept = |error| Error::input(format!("{error} (what was loaded stays)"));
        let weights = read_weights(self.weights_file.as_deref()).map_err(kept)?;
        self.book = read_book(self.book_file.as_deref()).map_err(kept)?;
        self.loaded_weights = weights;
        self.reweigh();
        Ok(format!("Reloaded {}", files.join(" and ")))
    }

    pub fn set_dial(&mut self, dial: Term, stage: Stage, weight: i32) {
        self.dials.insert((dial, stage), weight);
        self.reweigh();
    }

    /// A side whose percentage is `None` keeps the one that it has.
    pub fn set_theme(&mut self, theme: Theme, own: Option<i32>, enemy: Option<i32>) {
        let sides = self.themes.entry(theme).or_default();
        *sides = [own.or(sides[0]), enemy.or(sides[1])];
        self.reweigh();
    }

    pub fn reset_dials(&mut self) {
        self.themes.clear();
        self.dials.clear();
        self.reweigh();
    }

    pub fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
        self.reweigh();
    }

    pub fn set_hash(&mut self, megabytes: u32) {
        self.changes.hash_mb = Some(megabytes);
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.changes.threads = Some(threads);
    }

    pub fn set_strength(&mut self, strength: Strength) {
        // What was overlooked at one level must not linger in the hash table at another.
        self.changes.clear |= strength != self.strength;
        self.strength = strength;
    }

    pub fn open_syzygy(&mut self, folders: &OsStr) -> &Syzygy {
        self.change_tablebases(|tablebases| tablebases.syzygy = Arc::new(Syzygy::open(folders)));
        &self.tablebases.syzygy
    }

    pub fn change_tablebases(&mut self, change: impl FnOnce(&mut Tablebases)) {
        change(&mut self.tablebases);
        self.changes.tablebases = Some(self.tablebases.clone());
    }

    /// Restarts the random choices; `None` makes them unrepeatable.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.random = random_from(seed);
    }

    /// Forgets all that earlier searches learnt.
    pub fn new_game(&mut self) {
        self.changes.clear = true;
    }

    /// Does now the slow work that the next task would start with. No task may be under way.
    pub fn prepare(&mut self) -> Result<()> {
        std::mem::take(&mut self.changes)
            .apply(&mut self.searcher.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds the command line's limits to those asked for, and a second a move if that leaves none.
    pub fn bounded(&self, mut limits: Limits) -> Limits {
        limits.depth = limits.depth.or(self.own_limits.depth);
        limits.nodes = limits.nodes.or(self.own_limits.nodes);
        limits.movetime = limits.movetime.or(self.own_limits.movetime);
        if limits.depth.is_none() && limits.nodes.is_none() && limits.clock.is_none() && limits.mate.is_none()
        {
            limits.movetime.get_or_insert(DEFAULT_MOVETIME);
        }
        limits
    }

    pub fn task(&mut self, game: &Game, limits: Limits, use_book: bool) -> Task {
        let limits = self.strength.weaken(game, limits, &mut self.random);
        let use_book = use_book && (self.book_file.is_some() || self.strength.knows_theory(game));
        let book_move = use_book.then(|| self.book.move_for(game, &mut self.random)).flatten();
        let changes = std::mem::take(&mut self.changes);
        Task { searcher: Arc::clone(&self.searcher), changes, game: game.clone(), limits, book_move }
    }

    /// A search that leaves no trace, so that asking a question never changes how the game goes on.
    pub fn search_aside(&self, game: &Game, limits: &Limits) -> Report {
        self.spare_searcher().search(game, limits, &Signals::default(), &mut |_| {})
    }

    /// One that judges as the engine's own does, and shares no memory with it.
    pub fn spare_searcher(&self) -> Searcher {
        let mut searcher = Searcher::new(self.evaluator());
        searcher.set_tablebases(self.tablebases.clone());
        searcher
    }

    fn evaluator(&self) -> Evaluator {
        Evaluator::new(&self.weights(), self.stage)
    }

    fn reweigh(&mut self) {
        self.changes.evaluator = Some(self.evaluator());
    }
}

impl Changes {
    /// Only a new hash table can fail, and then the old one stays.
    fn apply(self, searcher: &mut Searcher) -> Result<()> {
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

impl Task {
    /// Warnings go to stderr.
    pub fn run(self, signals: &Signals, on_report: &mut dyn FnMut(&Report)) -> Choice {
        self.run_aloud(signals, on_report, &|remark| {
            if let Remark::Warning(warning) = remark {
                note!("warning: {warning}");
            }
        })
    }

    pub fn run_aloud(
        self,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
        on_remark: &(dyn Fn(Remark) + Sync),
    ) -> Choice {
        let mut searcher = self.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = self.changes.apply(&mut searcher) {
            on_remark(Remark::Warning(error.to_string()));
        }
        if let Some(mv) = self.book_move {
            return Choice::Book(mv);
        }
        let on_current_move = |current| on_remark(Remark::Searching(current));
        let report = searcher.search_aloud(&self.game, &self.limits, signals, on_report, &on_current_move);
        searcher.tablebases().syzygy.take_warnings().into_iter().map(Remark::Warning).for_each(on_remark);
        Choice::Search(report, self.limits.into())
    }
}

impl Choice {
    /// The move, then the play that the engine expects. Empty where there is no legal move.
    pub fn moves(&self) -> &[Move] {
        match self {
            Self::Book(mv) => std::slice::from_ref(mv),
            Self::Search(report, _) => &report.lines[0].pv,
        }
    }

    pub fn score(&self) -> Score {
        match self {
            Self::Book(_) => Score(0),
            Self::Search(report, _) => report.score(),
        }
    }
}

fn random_from(seed: Option<u64>) -> StdRng {
    StdRng::seed_from_u64(seed.unwrap_or_else(rand::random))
}

fn read_weights(file: Option<&Path>) -> Result<Weights> {
    file.map_or_else(|| Ok(Weights::default()), |file| Weights::load(not_stdin(file)?))
}

fn read_book(file: Option<&Path>) -> Result<Book> {
    file.map_or_else(|| Ok(Book::shipped()), |file| Book::load(not_stdin(file)?))
}

fn not_stdin(file: &Path) -> Result<&Path> {
    if file == Path::new("-") {
        return Err(Error::input(
            "standard input carries the moves, so it cannot carry weights or a book; name a file",
        ));
    }
    Ok(file)
}
