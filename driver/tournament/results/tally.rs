//! The running totals of a set of games. Its memory grows with the players, not with the games.

use std::collections::{HashMap, HashSet};

use lucena::Color;
use lucena::pgn::PgnGame;

use super::ending::Ending;
use super::pairs::{Half, Pairer};
use super::{Place, Style, WarningCounts, Wdl, hash_of};
use crate::tournament::stats::{Pairing, Sample};

/// The history is kept for so many players at most, and thinned to so many moments.
const MOST_PLOTTED: usize = 10;
const MOST_MOMENTS: usize = 400;
/// Games that repeat are looked for among so many.
pub const MOST_REMEMBERED: usize = 3000;

#[derive(Default)]
pub struct Standing {
    pub name: String,
    /// With White and with Black.
    pub by_color: [Wdl; 2],
    pub forfeits: Vec<(Ending, u64)>,
    pub warnings: WarningCounts,
    pub style: Style,
}

impl Standing {
    pub fn wdl(&self) -> Wdl {
        self.by_color[0] + self.by_color[1]
    }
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
    /// For each pairing, its first player's.
    pairing_wdls: Vec<Wdl>,
    player_indices: HashMap<String, usize>,
    pairing_indices: HashMap<[usize; 2], usize>,
    pairer: Pairer,
    remembered: HashSet<u64>,
}

impl Tally {
    /// No games yet, of these players.
    pub fn of(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut tally = Self::default();
        for name in names {
            tally.player(name.as_ref());
        }
        tally
    }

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
            standing.by_color[color as usize].count(halves(color));
            standing.warnings.add_from(color, &game.tags);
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
        self.pairing_wdls[half.pairing].count(half.halves);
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

    /// One player's results against another, if they have met.
    pub fn between(&self, player: usize, other: usize) -> Option<Wdl> {
        let wdl = self.pairing_wdls[*self.pairing_indices.get(&[player.min(other), player.max(other)])?];
        Some(if player < other { wdl } else { wdl.reversed() })
    }

    /// Each player's results against all its opponents together.
    pub fn against_the_field(&self) -> Vec<Sample> {
        let mut samples = vec![Sample::default(); self.players.len()];
        for &Pairing { players: [first, second], sample } in &self.pairings {
            samples[first] = samples[first].merged(sample);
            samples[second] = samples[second].merged(sample.reversed());
        }
        samples
    }

    /// The results of whoever had White.
    pub fn of_white(&self) -> Wdl {
        self.players.iter().fold(Wdl::default(), |sum, player| sum + player.by_color[Color::White as usize])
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
            self.pairing_wdls.push(Wdl::default());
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
