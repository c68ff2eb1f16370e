//! The running totals of a set of games. Memory use grows with the players, not with the games.

use std::collections::{HashMap, HashSet};

use lucena::Color;
use lucena::pgn::PgnGame;

use super::ending::Ending;
use super::pairs::{GamePair, PairFinder, PairedGame};
use super::{GameId, Snapshots, Style, WarningCounts, Wdl, hash_of};
use crate::tournament::stats::{Pairing, Sample};

/// With more players than this, no history is kept for plots.
const MAX_PLOTTED_PLAYERS: usize = 10;
/// Only this many distinct games are checked for repeats.
pub const MAX_HASHED_GAMES: usize = 3000;

#[derive(Default)]
pub struct PlayerTotals {
    pub name: String,
    /// With White and with Black.
    pub by_color: [Wdl; 2],
    pub forfeits: HashMap<Ending, u64>,
    pub warnings: WarningCounts,
    pub style: Style,
}

impl PlayerTotals {
    pub fn wdl(&self) -> Wdl {
        self.by_color[0] + self.by_color[1]
    }
}

#[derive(Default)]
pub struct Totals {
    pub games: u64,
    pub players: Vec<PlayerTotals>,
    /// Within each, the player with the lower index is first.
    pub pairings: Vec<Pairing>,
    pub endings: HashMap<Ending, u64>,
    /// Games that repeat an earlier one of the same players, move for move.
    pub repeats: u64,
    pub history: Snapshots<Vec<Pairing>>,
    /// For each pairing, from its first player's side.
    pairing_wdls: Vec<Wdl>,
    player_indices: HashMap<String, usize>,
    pairing_indices: HashMap<[usize; 2], usize>,
    pair_finder: PairFinder,
    game_hashes: HashSet<u64>,
}

impl Totals {
    /// Empty results for these players.
    pub fn of(names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut totals = Self::default();
        for name in names {
            totals.player(name.as_ref());
        }
        totals
    }

    /// A player's index. Players keep the order in which they are first named.
    pub fn player(&mut self, name: &str) -> usize {
        self.player_indices.get(name).copied().unwrap_or_else(|| {
            self.player_indices.insert(name.to_owned(), self.players.len());
            self.players.push(PlayerTotals { name: name.to_owned(), ..PlayerTotals::default() });
            self.players.len() - 1
        })
    }

    /// Counts a game, if it has a result.
    pub fn add(&mut self, game: &PgnGame) {
        let Some(result) = game.result else { return };
        let id = GameId::read(&game.tags);
        let [white, black] = self.players_of(game);
        let ending = Ending::of(game);
        self.games += 1;
        *self.endings.entry(ending).or_default() += 1;
        let half_points = |color| (2.0 * result.points_for(color)) as usize;
        for (color, player) in [(Color::White, white), (Color::Black, black)] {
            let totals = &mut self.players[player];
            totals.by_color[color as usize].count(half_points(color));
            totals.warnings.add_from(color, &game.tags);
            totals.style.add(&game.game, color);
            if half_points(color) == 0 && ending.is_forfeit() {
                *totals.forfeits.entry(ending).or_default() += 1;
            }
        }

        let paired = PairedGame {
            pairing: self.pairing([white.min(black), white.max(black)]),
            first_is_white: white < black,
            half_points: half_points(if white < black { Color::White } else { Color::Black }),
        };
        self.pairing_wdls[paired.pairing].count(paired.half_points);
        self.pairings[paired.pairing].sample.singles[paired.half_points] += 1;
        if let Some(pair) = self.pair_finder.add(paired, game, id.as_ref()) {
            self.add_pair(pair);
        }
        let moves = game.game.moves();
        if self.game_hashes.len() < MAX_HASHED_GAMES && !ending.is_forfeit() && !moves.is_empty() {
            let identity = hash_of((white, black, game.game.start().key(), moves));
            self.repeats += u64::from(!self.game_hashes.insert(identity));
        }
        if self.players.len() > MAX_PLOTTED_PLAYERS {
            self.history = Snapshots::default();
        } else {
            self.history.record(self.games, &self.pairings);
        }
    }

    /// Pairs up the remaining games from other programs' files, where possible.
    pub fn finish(&mut self) {
        self.pair_finder.finish().into_iter().for_each(|pair| self.add_pair(pair));
    }

    /// The first player's results, if there are just two.
    pub fn head_to_head(&self) -> Option<Sample> {
        let [_, _] = self.players[..] else { return None };
        Some(self.pairings.first().map(|only| only.sample).unwrap_or_default())
    }

    /// One player's results against another, if they have met.
    pub fn between(&self, player: usize, other: usize) -> Option<Wdl> {
        let wdl = self.pairing_wdls[*self.pairing_indices.get(&[player.min(other), player.max(other)])?];
        Some(if player < other { wdl } else { wdl.reversed() })
    }

    /// Each player's results against all its opponents together.
    pub fn against_all(&self) -> Vec<Sample> {
        let mut samples = vec![Sample::default(); self.players.len()];
        for &Pairing { players: [first, second], sample } in &self.pairings {
            samples[first] = samples[first].merged(sample);
            samples[second] = samples[second].merged(sample.reversed());
        }
        samples
    }

    /// The results of whoever had White.
    pub fn white_wdl(&self) -> Wdl {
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

    fn add_pair(&mut self, [first, second]: GamePair) {
        let sample = &mut self.pairings[first.pairing].sample;
        sample.singles[first.half_points] -= 1;
        sample.singles[second.half_points] -= 1;
        sample.pairs[first.half_points + second.half_points] += 1;
    }
}
