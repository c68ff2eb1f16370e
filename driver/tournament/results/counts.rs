//! The results of each pairing, as single games and as game pairs.

use super::Wdl;
use super::pairs::{GamePair, PairedGame};
use crate::tournament::stats::{Pairing, Sample};

#[derive(Default)]
pub struct Counts {
    /// Within each, the player with the lower index is first.
    pub pairings: Vec<Pairing>,
    /// For each pairing, from its first player's side.
    pub(super) wdls: Vec<Wdl>,
}

impl Counts {
    pub(super) fn add_pairing(&mut self, players: [usize; 2]) {
        self.pairings.push(Pairing { players, sample: Sample::default() });
        self.wdls.push(Wdl::default());
    }

    pub(super) fn add_game(&mut self, game: PairedGame) {
        self.wdls[game.pairing].count(game.half_points);
        self.pairings[game.pairing].sample.singles[game.half_points] += 1;
    }

    /// Joins two games that have been added.
    pub(super) fn add_pair(&mut self, [first, second]: GamePair) {
        let sample = &mut self.pairings[first.pairing].sample;
        sample.singles[first.half_points] -= 1;
        sample.singles[second.half_points] -= 1;
        sample.pairs[first.half_points + second.half_points] += 1;
    }

    /// The results of each of so many players against all its opponents together.
    pub fn against_all(&self, players: usize) -> Vec<(Wdl, Sample)> {
        let mut all = vec![(Wdl::default(), Sample::default()); players];
        for (&Pairing { players: [first, second], sample }, &wdl) in self.pairings.iter().zip(&self.wdls) {
            all[first] = (all[first].0 + wdl, all[first].1.merged(sample));
            all[second] = (all[second].0 + wdl.reversed(), all[second].1.merged(sample.reversed()));
        }
        all
    }
}
