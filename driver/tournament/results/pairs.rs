//! Finding game pairs: the two games played from one opening with the colours swapped.

use std::collections::{HashMap, VecDeque};

use lucena::pgn::PgnGame;

use super::hash_of;

/// How many games from other programs' files may be waiting for their reverse game at once.
const WINDOW: usize = 256;

/// One game of a pair.
#[derive(Clone, Copy)]
pub struct PairedGame {
    /// The index of the two players' pairing.
    pub pairing: usize,
    pub first_is_white: bool,
    /// The half points of the pairing's first player.
    pub half_points: usize,
    pub is_repeat: bool,
}

pub type GamePair = [PairedGame; 2];

struct Unpaired {
    result: PairedGame,
    opening: u64,
    round: u64,
}

impl Unpaired {
    fn is_reverse_of(&self, other: &Self) -> bool {
        (self.result.pairing, self.opening) == (other.result.pairing, other.opening)
            && self.result.first_is_white != other.result.first_is_white
    }
}

/// Our own games are paired by their numbers. Others are paired within a round if possible, or else in file
/// order. Pairing never looks at results, so a wrong guess does not bias the statistics.
#[derive(Default)]
pub struct PairFinder {
    numbered: HashMap<u64, PairedGame>,
    others: VecDeque<Unpaired>,
}

impl PairFinder {
    /// Returns a pair, if one is now complete.
    pub fn add_numbered(&mut self, result: PairedGame, match_id: &str, number: u64) -> Option<GamePair> {
        let key = hash_of((match_id, number.div_ceil(2), result.pairing));
        let Some(partner) = self.numbered.remove(&key) else {
            self.numbered.insert(key, result);
            return None;
        };
        Some([partner, result])
    }

    pub fn add_unnumbered(&mut self, result: PairedGame, game: &PgnGame) -> Option<GamePair> {
        let book_plies = (0..).take_while(|&ply| game.comment(ply).starts_with("book")).count();
        let round = game.tags.get("Round").and_then(|round| round.split('.').next());
        let new = Unpaired {
            result,
            opening: hash_of((game.game.start().key(), &game.game.moves()[..book_plies])),
            round: hash_of((game.tags.get("Event"), round)),
        };
        if let Some(partner) = self.take(|other| other.round == new.round && other.is_reverse_of(&new)) {
            return Some([partner, result]);
        }
        self.others.push_back(new);
        if self.others.len() > WINDOW { self.pair_oldest() } else { None }
    }

    /// Pairs up the games that are still waiting at the end of the input.
    pub fn finish(&mut self) -> Vec<GamePair> {
        (0..self.others.len()).filter_map(|_| self.pair_oldest()).collect()
    }

    fn pair_oldest(&mut self) -> Option<GamePair> {
        let oldest = self.others.pop_front()?;
        Some([oldest.result, self.take(|other| other.is_reverse_of(&oldest))?])
    }

    fn take(&mut self, fits: impl Fn(&Unpaired) -> bool) -> Option<PairedGame> {
        let index = self.others.iter().position(fits)?;
        self.others.remove(index).map(|waiting| waiting.result)
    }
}
