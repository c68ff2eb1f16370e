//! The running totals of a set of games. Of each game only a hash is kept, to find repeats.

use std::collections::{HashMap, HashSet};

use lucena::pgn::PgnGame;
use lucena::support::{Error, Result, excerpt};
use lucena::{Color, GameResult, Termination};

use super::ending::Ending;
use super::pairs::{GamePair, PairFinder, PairedGame};
use super::{Counts, GameId, Snapshots, Style, WarningCounts, Wdl, hash_of};
use crate::tournament::stats::{Pairing, Sample};

/// With more players than this, no history is kept for plots.
const MAX_PLOTTED_PLAYERS: usize = 10;

/// One forfeit in twenty games shifts a result by up to 35 Elo, and fails a run. A single one among others may be a mishap.
pub fn are_too_many_forfeits(forfeits: u64, games: u64) -> bool {
    (forfeits > 1 && 20 * forfeits >= games) || (forfeits, games) == (1, 1)
}

/// What the results need of a game.
#[derive(Clone, Copy)]
pub struct GameSummary {
    /// The indices of White and Black.
    pub players: [usize; 2],
    pub result: GameResult,
    pub ending: Ending,
    /// [`lucena::Game::key`], to find repeats.
    pub key: u64,
    pub plies: usize,
}

#[derive(Default)]
pub struct PlayerTotals {
    pub name: String,
    /// With White and with Black.
    pub by_color: [Wdl; 2],
    pub forfeits: HashMap<Ending, u64>,
    /// The forfeits that are a program's fault. In other programs' files, a loss on time may be a person's.
    faults: u64,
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
    pub played: Counts,
    /// Without the repeats, which are no evidence. Every interval, test and verdict is from these.
    pub distinct: Counts,
    pub endings: HashMap<Ending, u64>,
    /// Games that repeat an earlier one of the same players, move for move.
    pub repeats: u64,
    pub history: Snapshots<Vec<Pairing>>,
    /// How many games there were when the last pair of distinct games ended.
    last_new_pair: u64,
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
        let (id, players) = (GameId::read(&game.tags), self.players_of(game));
        let (key, plies) = (game.game.key(), game.game.moves().len());
        let paired =
            self.count(GameSummary { players, result, ending: Ending::of(game), key, plies }, id.is_some());
        for (color, player) in Color::ALL.into_iter().zip(players) {
            self.players[player].warnings.add_from(color, &game.tags);
            if !paired.is_repeat {
                self.players[player].style.add(&game.game, color);
            }
        }
        let pair = match id {
            Some(id) => self.pair_finder.add_numbered(paired, &id.match_id, id.number),
            None => self.pair_finder.add_unnumbered(paired, game),
        };
        pair.into_iter().for_each(|pair| self.add_pair(pair));
        if self.players.len() > MAX_PLOTTED_PLAYERS {
            self.history = Snapshots::default();
        } else {
            self.history.record(self.games, &self.distinct.pairings);
        }
    }

    /// Counts the game with this number in a match. Its moves are not given, so neither is the players' style.
    pub fn add_summary(&mut self, number: u64, game: GameSummary) {
        let paired = self.count(game, true);
        self.pair_finder.add_numbered(paired, "", number).into_iter().for_each(|pair| self.add_pair(pair));
    }

    /// `is_ours` if the driver played it, so that neither player is a person.
    fn count(&mut self, game: GameSummary, is_ours: bool) -> PairedGame {
        let GameSummary { players: [white, black], result, ending, key, plies } = game;
        let is_repeat = plies > 0 && !self.game_hashes.insert(hash_of((game.players, key, plies, result)));
        self.games += 1;
        self.repeats += u64::from(is_repeat);
        *self.endings.entry(ending).or_default() += 1;
        let half_points = |color| (2.0 * result.points_for(color)) as usize;
        for (color, player) in [(Color::White, white), (Color::Black, black)] {
            let totals = &mut self.players[player];
            totals.by_color[color as usize].count(half_points(color));
            if half_points(color) == 0 && ending.is_forfeit() {
                *totals.forfeits.entry(ending).or_default() += 1;
                let may_be_human = matches!(ending, Ending::Abandoned | Ending::By(Termination::TimeForfeit));
                totals.faults += u64::from(is_ours || !may_be_human);
            }
        }
        let paired = PairedGame {
            pairing: self.pairing([white.min(black), white.max(black)]),
            first_is_white: white < black,
            half_points: half_points(if white < black { Color::White } else { Color::Black }),
            is_repeat,
        };
        self.played.add_game(paired);
        if !is_repeat {
            self.distinct.add_game(paired);
        }
        paired
    }

    /// Pairs up the remaining games from other programs' files, where possible.
    pub fn finish(&mut self) {
        self.pair_finder.finish().into_iter().for_each(|pair| self.add_pair(pair));
    }

    /// The first player's results, if there are just two.
    pub fn head_to_head(&self) -> Option<Sample> {
        let [_, _] = self.players[..] else { return None };
        Some(self.distinct.pairings.first().map(|only| only.sample).unwrap_or_default())
    }

    /// One player's results against another, if they have met.
    pub fn between(&self, player: usize, other: usize) -> Option<Wdl> {
        let wdl = self.played.wdls[*self.pairing_indices.get(&[player.min(other), player.max(other)])?];
        Some(if player < other { wdl } else { wdl.reversed() })
    }

    pub fn games_since_new_pair(&self) -> u64 {
        self.games - self.last_new_pair
    }

    /// A warning, if more than a few of the games are repeats.
    pub fn repeats_warning(&self) -> Option<String> {
        let Self { games, repeats, .. } = *self;
        (repeats > 1 && repeats * 50 >= games).then(|| {
            format!("{repeats} of the {games} games repeat another move for move, and count once in the statistics")
        })
    }

    /// Says who has forfeited too often for the results to show strength, if anyone has.
    pub fn forfeit_failure(&self) -> Option<String> {
        let games = |player: &PlayerTotals| u64::from(player.wdl().games());
        let failed = self.players.iter().filter(|player| are_too_many_forfeits(player.faults, games(player)));
        let worst = failed.max_by_key(|player| player.faults)?;
        Some(format!("{} forfeited {} of its {} games", excerpt(&worst.name), worst.faults, games(worst)))
    }

    pub fn fail_on_forfeits(&self) -> Result<()> {
        self.forfeit_failure().map_or(Ok(()), |failure| Err(Error::run(failure)))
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
            self.played.add_pairing(players);
            self.distinct.add_pairing(players);
            self.played.pairings.len() - 1
        })
    }

    fn add_pair(&mut self, pair: GamePair) {
        self.played.add_pair(pair);
        if !pair.iter().any(|game| game.is_repeat) {
            self.distinct.add_pair(pair);
            self.last_new_pair = self.games;
        }
    }
}
