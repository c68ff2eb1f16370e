//! `book=`: the driver plays a program's first moves from an opening book.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use lucena::book::Book;
use lucena::support::warnings::warn_once;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::adapter::Adapter;
use super::player::Seed;
use super::spec::PlayerSpec;

/// A book may be large, so all who use it at one time share it.
static IN_USE: Mutex<BTreeMap<PathBuf, Weak<Book>>> = Mutex::new(BTreeMap::new());

pub struct PlayerBook {
    book: Arc<Book>,
    max_plies: usize,
    own_seed: Option<u64>,
    seed: u64,
}

impl PlayerBook {
    pub fn open(spec: &PlayerSpec, adapter: &dyn Adapter) -> Result<Option<Self>> {
        let Some(name) = spec.driver_book() else { return Ok(None) };
        let start = Position::startpos();
        adapter.check_opening(&Game::of(&start, &start.legal_moves()[..1])).map_err(|cause| {
            Error::input(format!("{} cannot be told the moves of its book=: {cause}", spec.name))
        })?;
        let path = spec.in_folder(name);
        let path = if name == "default" && !path.is_file() { name.into() } else { path };
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let book = match in_use.get(&path).and_then(Weak::upgrade) {
            Some(book) => book,
            None => {
                let (book, warnings) = Book::load_with_warnings(&path)?;
                warnings.iter().for_each(|warning| warn_once(warning, warning));
                Arc::new(book)
            }
        };
        in_use.insert(path, Arc::downgrade(&book));
        let max_plies = spec.book_depth.map_or(usize::MAX, |moves| 2 * moves);
        Ok(Some(Self { book, max_plies, own_seed: spec.seed, seed: rand::random() }))
    }

    pub fn new_game(&mut self, seed: Seed) {
        self.seed = seed.for_opening(self.own_seed);
    }

    /// The choice does not depend on the player, so two with one book give both games of a pair the same opening.
    pub fn move_for(&self, game: &Game) -> Option<Move> {
        if game.moves().len() >= self.max_plies {
            return None;
        }
        self.book.move_for(game, &mut Xoshiro256PlusPlus::seed_from_u64(self.seed ^ game.position().key()))
    }
}
