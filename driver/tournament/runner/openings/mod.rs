//! The openings of a match, in the order in which they are played.

mod file;
mod store;
mod variety;

use std::collections::HashSet;
use std::path::Path;

use lucena::book::{self, OPENING_PLIES};
use lucena::support::Result;
use lucena::{Game, Position};

pub use file::{OpeningFile, OpeningFormat};
pub use store::Opening;
use store::Store;
use variety::vary;

/// At least one opening.
pub struct Openings {
    store: Store,
    /// Indices into the store.
    order: Vec<u32>,
    /// Equal for the same openings in the same order before any shuffle, however their file was saved.
    pub digest: String,
    /// Whether an opening that comes round again is varied, so that the list never runs out.
    pub is_endless: bool,
}

impl Openings {
    /// All of a file. Without one, the start position, or those of Chess960.
    pub fn load(path: Option<&Path>, plies: Option<usize>, chess960: bool) -> Result<Self> {
        OpeningFile::read(path, None, plies, chess960)?.select(0, u64::MAX)
    }

    /// The built-in book's lines, and then ever new variations of them.
    pub fn endless() -> Result<Self> {
        let mut games: Vec<Game> = book::openings(book::default_lines(), OPENING_PLIES).collect();
        // A line that another passes through may well lead to the same game.
        let passed: HashSet<u64> = games
            .iter()
            .flat_map(|game| &game.positions()[..game.moves().len()])
            .map(Position::key)
            .collect();
        games.retain(|game| !passed.contains(&game.position().key()));
        Ok(Self { is_endless: true, ..OpeningFile::of_games(games)?.select(0, u64::MAX)? })
    }

    pub fn count(&self) -> u64 {
        self.order.len() as u64
    }

    pub fn shuffle(&mut self, seed: u64) {
        for last in 1..self.order.len() {
            self.order.swap(last, (derive_seed(!seed, last as u64) % (last as u64 + 1)) as usize);
        }
    }

    /// The index wraps around.
    pub fn get(&self, index: u64) -> Opening<'_> {
        self.store.get(self.order[(index % self.count()) as usize]).expect("it was read when it was selected")
    }

    /// The start of the games that have this index.
    pub fn game(&self, index: u64, seed: u64) -> Game {
        match (self.get(index).game, index / self.count()) {
            (game, round @ 1..) if self.is_endless => vary(game, round, derive_seed(seed, index)),
            (game, _) => game,
        }
    }
}

/// A seed for each index, by SplitMix64. Unlike a library's generator, it is the same in every release.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    let mix = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    mix(mix(seed).wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}
