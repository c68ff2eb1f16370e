//! Finding the two games that were played from one opening with the colours swapped.

use std::collections::{HashMap, VecDeque};

use lucena::pgn::PgnGame;

use super::{Place, hash_of};

/// How many games of other programs' files may wait for a partner at once.
const WINDOW: usize = 256;

/// A game, as one half of a pair.
#[derive(Clone, Copy)]
pub struct Half {
    /// The index of the two players' pairing.
    pub pairing: usize,
    pub first_is_white: bool,
    /// The half points of the pairing's first player.
    pub halves: usize,
}

struct Waiting {
    half: Half,
    opening: u64,
    round: u64,
}

impl Waiting {
    fn complements(&self, other: &Self) -> bool {
        (self.half.pairing, self.opening) == (other.half.pairing, other.opening)
            && self.half.first_is_white != other.half.first_is_white
    }
}

/// Our own games say which pair they belong to. Others pair within a round if they can, or else in the
/// order of the file. No result has a say in it, so a wrong guess leaves the statistics sound.
#[derive(Default)]
pub struct Pairer {
    numbered: HashMap<u64, Half>,
    others: VecDeque<Waiting>,
}

impl Pairer {
    /// A pair that can now be settled.
    pub fn add(&mut self, half: Half, game: &PgnGame, place: Option<&Place>) -> Option<[Half; 2]> {
        if let Some(place) = place {
            let key = hash_of((&place.match_id, place.number.div_ceil(2), half.pairing));
            let partner = self.numbered.remove(&key);
            self.numbered.extend(partner.is_none().then_some((key, half)));
            return Some([partner?, half]);
        }
        let book_plies = game.comments.iter().take_while(|comment| comment.starts_with("book")).count();
        let round = game.tags.get("Round").and_then(|round| round.split('.').next());
        let new = Waiting {
            half,
            opening: hash_of((game.game.start().key(), &game.game.moves()[..book_plies])),
            round: hash_of((game.tags.get("Event"), round)),
        };
        if let Some(partner) = self.take(|other| other.round == new.round && other.complements(&new)) {
            return Some([partner, half]);
        }
        self.others.push_back(new);
        if self.others.len() > WINDOW { self.settle_oldest() } else { None }
    }

    /// The pairs among the games that still wait, when no more will come.
    pub fn finish(&mut self) -> Vec<[Half; 2]> {
        (0..self.others.len()).filter_map(|_| self.settle_oldest()).collect()
    }

    fn settle_oldest(&mut self) -> Option<[Half; 2]> {
        let oldest = self.others.pop_front()?;
        Some([oldest.half, self.take(|other| other.complements(&oldest))?])
    }

    fn take(&mut self, fits: impl Fn(&Waiting) -> bool) -> Option<Half> {
        let index = self.others.iter().position(fits)?;
        self.others.remove(index).map(|waiting| waiting.half)
    }
}
