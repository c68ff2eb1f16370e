//! The one `Engine` behind both front ends: its files, searcher, seed and strength.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lucena::book::Book;
use lucena::endgame::Syzygy;
use lucena::support::{Error, Result};
use lucena::{Game, note};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::eval::Evaluator;
use crate::explain::Explainer;
use crate::explain::ideas::Ideas;
use crate::human::{HumanModel, Predictions, Question};
use crate::job::{Imitation, MoveSource, PendingChanges, SearchJob};
use crate::level::{Method, Strength};
use crate::options::EngineOptions;
use crate::search::{Limits, SearchReport, Searcher, Signals, Tablebases};
use crate::weights::{Percents, Stage, Term, Theme, Weights};

const DEFAULT_MOVETIME: Duration = Duration::from_secs(1);

pub struct Engine {
    weights_file: Option<PathBuf>,
    loaded_weights: Weights,
    /// Set by UCI options. They override whatever file is loaded.
    dials: HashMap<(Term, Stage), i32>,
    /// Likewise: the percentages for the engine's own side and for the enemy's.
    themes: HashMap<Theme, [Option<i32>; 2]>,
    stage: Stage,
    /// Made from all the above.
    evaluator: Evaluator,
    book_file: Option<PathBuf>,
    book: Book,
    ideas_file: Option<PathBuf>,
    /// `None` is the shipped ideas alone, which a game need never read.
    ideas: Option<Ideas>,
    human_file: Option<PathBuf>,
    human: HumanModel,
    strength: Strength,
    tablebases: Tablebases,
    rng: StdRng,
    /// From the command line.
    default_limits: Limits,
    searcher: Arc<Mutex<Searcher>>,
    pending: PendingChanges,
}

impl Engine {
    pub fn new(options: &EngineOptions) -> Result<Self> {
        let (loaded_weights, warnings) = read_weights(options.weights.as_deref())?;
        let (book, of_book) = read_book(options.book.as_deref())?;
        warnings.iter().chain(&of_book).for_each(|warning| note!("warning: {warning}"));
        let evaluator = Evaluator::new(&loaded_weights, Stage::default());
        let mut engine = Self {
            searcher: Arc::new(Mutex::new(Searcher::new(evaluator.clone()))),
            evaluator,
            weights_file: options.weights.clone(),
            loaded_weights,
            dials: HashMap::new(),
            themes: HashMap::new(),
            stage: Stage::default(),
            book_file: options.book.clone(),
            book,
            ideas_file: options.ideas.clone(),
            ideas: read_ideas(options.ideas.as_deref())?,
            human_file: options.human.clone(),
            human: read_human(options.human.as_deref())?,
            strength: options.elo.map_or(Strength::of_level(options.level), Strength::of_elo),
            tablebases: Tablebases::default(),
            rng: rng_from(options.seed),
            default_limits: options.limits.limits().unwrap_or_default(),
            pending: PendingChanges::default(),
        };
        engine.set_hash(options.hash);
        engine.set_threads(options.threads.into());
        if let Some(folders) = &options.syzygy {
            for warning in engine.open_syzygy(folders).take_warnings() {
                note!("warning: {warning}");
            }
        }
        engine.prepare()?;
        Ok(engine)
    }

    /// The loaded weights, with the UCI options applied.
    pub fn weights(&self) -> Weights {
        let mut weights = self.loaded_weights.clone();
        self.dials.iter().for_each(|(&(dial, stage), &weight)| weights.set(dial, stage, weight));
        for (&theme, [own, enemy]) in &self.themes {
            let loaded = weights.percents(theme);
            let percents = Percents { own: own.unwrap_or(loaded.own), enemy: enemy.unwrap_or(loaded.enemy) };
            weights.set_percents(theme, percents);
        }
        weights
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub fn ideas(&self) -> &Ideas {
        self.ideas.as_ref().unwrap_or_else(|| Ideas::shipped())
    }

    /// Asks about a game's last position, with all that the engine has loaded.
    pub fn explain<T>(&self, game: &Game, ask: impl FnOnce(&Explainer) -> T) -> T {
        ask(&Explainer::new(game, &self.weights(), self.stage, self.ideas())
            .with_opening_names(self.book.names()))
    }

    /// `None` is the compiled-in default. Returns the file's warnings.
    pub fn load_weights(&mut self, file: Option<&Path>) -> Result<Vec<String>> {
        let (weights, warnings) = read_weights(file)?;
        (self.loaded_weights, self.weights_file) = (weights, file.map(Path::to_owned));
        self.rebuild_evaluator();
        Ok(warnings)
    }

    /// `None` is the compiled-in default. Returns the file's warnings.
    pub fn load_book(&mut self, file: Option<&Path>) -> Result<Vec<String>> {
        let (book, warnings) = read_book(file)?;
        (self.book, self.book_file) = (book, file.map(Path::to_owned));
        Ok(warnings)
    }

    /// `None` is the shipped ideas alone.
    pub fn load_ideas(&mut self, file: Option<&Path>) -> Result<()> {
        (self.ideas, self.ideas_file) = (read_ideas(file)?, file.map(Path::to_owned));
        Ok(())
    }

    /// `None` is the shipped model.
    pub fn load_human(&mut self, file: Option<&Path>) -> Result<()> {
        (self.human, self.human_file) = (read_human(file)?, file.map(Path::to_owned));
        Ok(())
    }

    /// Reads the named files again, all or none, and says what it did.
    pub fn reload(&mut self) -> Result<String> {
        let files =
            [&self.weights_file, &self.book_file, &self.ideas_file, &self.human_file].into_iter().flatten();
        let files: Vec<_> = files.map(|file| file.display().to_string()).collect();
        if files.is_empty() {
            return Ok(
                "Nothing to reload: no file was named, so the weights and the book are the compiled-in ones"
                    .into(),
            );
        }
        let kept = |error| Error::input(format!("{error} (what was loaded stays)"));
        let (weights, warnings) = read_weights(self.weights_file.as_deref()).map_err(kept)?;
        let (book, of_book) = read_book(self.book_file.as_deref()).map_err(kept)?;
        let ideas = read_ideas(self.ideas_file.as_deref()).map_err(kept)?;
        let human = read_human(self.human_file.as_deref()).map_err(kept)?;
        (self.loaded_weights, self.book, self.ideas, self.human) = (weights, book, ideas, human);
        self.rebuild_evaluator();
        let warnings: String =
            warnings.iter().chain(&of_book).map(|warning| format!("\nwarning: {warning}")).collect();
        Ok(format!("Reloaded {}{warnings}", files.join(" and ")))
    }

    pub fn set_dial(&mut self, dial: Term, stage: Stage, weight: i32) {
        self.dials.insert((dial, stage), weight);
        self.rebuild_evaluator();
    }

    /// A side whose percentage is `None` keeps the one that it has.
    pub fn set_theme(&mut self, theme: Theme, own: Option<i32>, enemy: Option<i32>) {
        let sides = self.themes.entry(theme).or_default();
        *sides = [own.or(sides[0]), enemy.or(sides[1])];
        self.rebuild_evaluator();
    }

    pub fn reset_dials(&mut self) {
        self.themes.clear();
        self.dials.clear();
        self.rebuild_evaluator();
    }

    pub fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
        self.rebuild_evaluator();
    }

    pub fn set_hash(&mut self, megabytes: u32) {
        self.pending.hash_mb = Some(megabytes);
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.pending.threads = Some(threads);
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.strength = strength;
    }

    pub fn open_syzygy(&mut self, folders: &OsStr) -> &Syzygy {
        self.change_tablebases(|tablebases| tablebases.syzygy = Arc::new(Syzygy::open(folders)));
        &self.tablebases.syzygy
    }

    pub fn change_tablebases(&mut self, change: impl FnOnce(&mut Tablebases)) {
        change(&mut self.tablebases);
        self.pending.tablebases = Some(self.tablebases.clone());
    }

    /// Reseeds the generator; `None` takes a random seed.
    pub fn set_seed(&mut self, seed: Option<u64>) {
        self.rng = rng_from(seed);
    }

    /// Clears the hash table and the histories before the next search.
    pub fn new_game(&mut self) {
        self.pending.clear = true;
    }

    /// Applies pending changes now, so that the next job does not spend its time on them. No job may be running.
    pub fn prepare(&mut self) -> Result<()> {
        std::mem::take(&mut self.pending)
            .apply(&mut self.searcher.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Fills in missing limits from the command line, and one second a move if there are still none.
    pub fn with_default_limits(&self, mut limits: Limits) -> Limits {
        limits.depth = limits.depth.or(self.default_limits.depth);
        limits.nodes = limits.nodes.or(self.default_limits.nodes);
        limits.movetime = limits.movetime.or(self.default_limits.movetime);
        if limits.depth.is_none() && limits.nodes.is_none() && limits.clock.is_none() && limits.mate.is_none()
        {
            limits.movetime.get_or_insert(DEFAULT_MOVETIME);
        }
        limits
    }

    /// The job of playing a move, at the engine's strength.
    pub fn job(&mut self, game: &Game, mut limits: Limits, use_book: bool) -> SearchJob {
        let method = self.strength.method(game.position(), &mut self.rng);
        // To a person the shipped book is only what is usual. A book that was named is followed.
        let follows_book = use_book && (self.book_file.is_some() || matches!(method, Method::Search(_)));
        let book_move = if follows_book { self.book.move_for(game, &mut self.rng) } else { None };
        let source = match (book_move, method) {
            (Some(mv), _) => MoveSource::Book(mv),
            (None, Method::Imitate(elo)) => MoveSource::Imitation(Box::new(Imitation {
                model: self.human.clone(),
                evaluator: self.evaluator.clone(),
                book_moves: if use_book { self.book.moves(game.position()) } else { Vec::new() },
                elo,
                roll: self.rng.random(),
            })),
            (None, Method::Search(max_nodes)) => {
                limits.nodes = limits.nodes.into_iter().chain(max_nodes).min();
                MoveSource::Search
            }
        };
        SearchJob { source, ..self.analysis_job(game, limits) }
    }

    /// A search at full strength, with no book.
    pub fn analysis_job(&mut self, game: &Game, limits: Limits) -> SearchJob {
        let (searcher, pending) = (Arc::clone(&self.searcher), std::mem::take(&mut self.pending));
        SearchJob { searcher, pending, game: game.clone(), limits, source: MoveSource::Search }
    }

    /// What a person of this rating would play.
    pub fn predict(&self, game: &Game, elo: u32) -> Predictions {
        let book_moves = &self.book.moves(game.position());
        let question = Question { game, evaluator: &self.evaluator, book_moves };
        self.human.predict(&question, elo, &Limits::default(), &Signals::default())
    }

    /// Searches with a fresh searcher, so that a hint or an explanation never changes how the engine plays.
    pub fn search_separately(&self, game: &Game, limits: &Limits) -> SearchReport {
        self.new_searcher().search(game, limits)
    }

    /// A searcher with the same evaluation and tablebases, and its own tables.
    pub fn new_searcher(&self) -> Searcher {
        let mut searcher = Searcher::new(self.evaluator.clone());
        searcher.set_tablebases(self.tablebases.clone());
        searcher
    }

    fn rebuild_evaluator(&mut self) {
        self.evaluator = Evaluator::new(&self.weights(), self.stage);
        self.pending.evaluator = Some(self.evaluator.clone());
    }
}

fn rng_from(seed: Option<u64>) -> StdRng {
    StdRng::seed_from_u64(seed.unwrap_or_else(rand::random))
}

fn read_weights(file: Option<&Path>) -> Result<(Weights, Vec<String>)> {
    file.map_or_else(|| Ok(Default::default()), |file| Weights::load_with_warnings(not_stdin(file)?))
}

fn read_book(file: Option<&Path>) -> Result<(Book, Vec<String>)> {
    file.map_or_else(|| Ok((Book::shipped(), Vec::new())), |file| Book::load_with_warnings(not_stdin(file)?))
}

fn read_ideas(file: Option<&Path>) -> Result<Option<Ideas>> {
    file.map(|file| Ideas::load(Some(not_stdin(file)?))).transpose()
}

fn read_human(file: Option<&Path>) -> Result<HumanModel> {
    HumanModel::load(file.map(not_stdin).transpose()?)
}

fn not_stdin(file: &Path) -> Result<&Path> {
    if file == Path::new("-") {
        return Err(Error::input(
            "standard input carries the moves, so it cannot carry weights, a book, ideas or a model; name a file",
        ));
    }
    Ok(file)
}
