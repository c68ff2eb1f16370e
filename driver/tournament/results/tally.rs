//! The running totals of a set of games. Its memory grows with the players, not with the games.

use std::collections::{HashMap, HashSet};

use lucena::Color;
use lucena::pgn::PgnGame;

use super::ending::Ending;
use super::pairs::{Half, Pairer};
use super::{Place, Style, hash_of};
use crate::tournament::stats::{Pairing, Sample};

/// The history is kept for so many players at most, and thinned to so many moments.
const MOST_PLOTTED: usize = 10;
const MOST_MOMENTS: usize = 400;
/// Games that repeat are looked for among so many.
pub const MOST_REMEMBERED: usize = 3000;

/// Losses, draws and wins.
pub type Record = [u32; 3];

#[derive(Default)]
pub struct Standing {
    pub name: String,
    pub record: Record,
    pub forfeits: Vec<(Ending, u64)>,
    pub style: Style,
}

#[derive(Default)]
pub struct Tally {
    pub games: u64,
    pub players: Vec<Standing>,
    /// In each, the player that came first is first.
    pub pairings: Vec<Pairing>,
    pub endings: Vec<(Ending, u64)>,
    /// Games that repeat an earlier one of the same players, move for move.
    pub repeats: u64,
    /// The number of games and the pairings, at even steps.
    pub history: Vec<(u64, Vec<Pairing>)>,
    history_thinnings: u32,
    /// The record of each pairing's first player.
    records: Vec<Record>,
    player_indices: HashMap<String, usize>,
    pairing_indices: HashMap<[usize; 2], usize>,
    pairer: Pairer,
    remembered: HashSet<u64>,
}

impl Tally {
    /// A player's index. Players keep the order in which they are first named.
    pub fn player(&mut self, name: &str) -> usize {
        self.player_indices.get(name).copied().unwrap_or_else(|| {
            self.player_indices.insert(name.to_owned(), self.players.len());
            self.players.push(Standing { name: name.to_owned(), ..Standing::default() });
            self.players.len() - 1
        })
    }

    /// Counts a game, if it has a result.
    pub fn add(&mut self, game: &PgnGame) {
        let Some(result) = game.result else { return };
        let place = Place::read(&game.tags);
        let [white, black] = self.players_of(game);
        let ending = Ending::of(game);
        self.games += 1;
        count(&mut self.endings, ending);
        let halves = |color| (2.0 * result.points_for(color)) as usize;
        for (color, player) in [(Color::White, white), (Color::Black, black)] {
            let standing = &mut self.players[player];
            standing.record[halves(color)] += 1;
            standing.style.add(&game.game, color);
            if halves(color) == 0 && ending.is_forfeit() {
                count(&mut standing.forfeits, ending);
            }
        }

        let half = Half {
            pairing: self.pairing([white.min(black), white.max(black)]),
            first_is_white: white < black,
            halves: halves(if white < black { Color::White } else { Color::Black }),
        };
        self.records[half.pairing][half.halves] += 1;
        self.pairings[half.pairing].sample.singles[half.halves] += 1;
        if let Some(pair) = self.pairer.add(half, game, place.as_ref()) {
            self.join(pair);
        }
        if self.remembered.len() < MOST_REMEMBERED && !ending.is_forfeit() && !game.game.moves().is_empty() {
            let identity = hash_of((white, black, game.game.start().key(), game.game.moves()));
            self.repeats += u64::from(!self.remembered.insert(identity));
        }
        self.extend_history();
    }

    /// Pairs up what it can of the games from other programs that are still single.
    pub fn finish(&mut self) {
        self.pairer.finish().into_iter().for_each(|pair| self.join(pair));
    }

    /// The first player's results, if there are just two.
    pub fn duel(&self) -> Option<Sample> {
        (self.players.len() == 2).then(|| self.pairings.first().map(|only| only.sample).unwrap_or_default())
    }

    /// One player's record against another, if they have met.
    pub fn record(&self, player: usize, other: usize) -> Option<Record> {
        let index = self.pairing_indices.get(&[player.min(other), player.max(other)])?;
        let [losses, draws, wins] = self.records[*index];
        Some(if player < other { [losses, draws, wins] } else { [wins, draws, losses] })
    }

    fn players_of(&mut self, game: &PgnGame) -> [usize; 2] {
        let [white, black] = ["White", "Black"].map(|tag| game.tags.known(tag).unwrap_or("?"));
        if white == black {
            return [self.player(white), self.player(&format!("{black}#2"))];
        }
        [self.player(white), self.player(black)]
    }

    fn pairing(&mut self, players: [usize; 2]) -> usize {
        *self.pairing_indices.entry(players).or_insert_with(|| {
            self.pairings.push(Pairing { players, sample: Sample::default() });
            self.records.push(Record::default());
            self.pairings.len() - 1
        })
    }

    fn join(&mut self, [first, second]: [Half; 2]) {
        let sample = &mut self.pairings[first.pairing].sample;
        sample.singles[first.halves] -= 1;
        sample.singles[second.halves] -= 1;
        sample.pairs[first.halves + second.halves] += 1;
    }

    fn extend_history(&mut self) {
        if self.players.len() > MOST_PLOTTED {
            self.history.clear();
        } else if self.games.is_multiple_of(2 << self.history_thinnings) {
            self.history.push((self.games, self.pairings.clone()));
        }
        if self.history.len() == MOST_MOMENTS {
            self.history_thinnings += 1;
            self.history.retain(|(games, _)| games.is_multiple_of(2 << self.history_thinnings));
        }
    }
}

fn count(counts: &mut Vec<(Ending, u64)>, ending: Ending) {
    match counts.iter_mut().find(|(known, _)| *known == ending) {
        Some((_, count)) => *count += 1,
        None => counts.push((ending, 1)),
    }
}
