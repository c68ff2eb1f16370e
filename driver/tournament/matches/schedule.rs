//! Who plays whom in each game, from which opening. It all follows from the game's number, so that a
//! match can be resumed, lengthened or split into shards.

use crate::tournament::results::Shard;
use crate::tournament::runner::ScheduledGame;

/// In each round every pairing plays one opening, with both colours.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// The number of games for each pairing; `None` if only an SPRT ends the match.
    games_each: Option<u64>,
    shard: Shard,
}

impl Schedule {
    /// In a gauntlet, only the first player meets everyone.
    pub fn new(players: usize, gauntlet: bool, games_each: Option<u64>, shard: Shard) -> Self {
        let challengers = 0..if gauntlet { 1 } else { players };
        let pairings = challengers.flat_map(|first| (first + 1..players).map(move |second| [first, second]));
        Self { pairings: pairings.collect(), games_each, shard }
    }

    pub fn rounds(&self) -> Option<u64> {
        self.games_each.map(|games| games.div_ceil(2))
    }

    /// The games of all shards together.
    pub fn total(&self) -> Option<u64> {
        self.games_each.map(|games| games * self.pairings.len() as u64)
    }

    /// The games of this shard.
    pub fn shard_total(&self) -> Option<u64> {
        let own_pairs = |rounds: u64| {
            (rounds * self.pairings.len() as u64 + self.shard.count - self.shard.index) / self.shard.count
        };
        self.games_each.map(|games| own_pairs(games.div_ceil(2)) + own_pairs(games / 2))
    }

    /// The game with this number, if this shard plays it. A pair is never split between shards.
    pub fn game(&self, number: u64) -> Option<ScheduledGame> {
        let (pair, swapped) = ((number - 1) / 2, (number - 1) % 2);
        let round = pair / self.pairings.len() as u64;
        let [first, second] = self.pairings[(pair % self.pairings.len() as u64) as usize];
        let players = if swapped == 0 { [first, second] } else { [second, first] };
        let is_played = self.games_each.is_none_or(|games| 2 * round + swapped < games);
        if !is_played || pair % self.shard.count != self.shard.index - 1 {
            return None;
        }
        Some(ScheduledGame { number, round, opening: round, players, options: Default::default() })
    }

    pub fn games(&self) -> impl Iterator<Item = ScheduledGame> {
        let last = self.rounds().map_or(u64::MAX, |rounds| 2 * rounds * self.pairings.len() as u64);
        (1..=last).filter_map(|number| self.game(number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_together_play_exactly_the_games_of_the_whole() {
        for (players, gauntlet, games, pairings) in [(2, false, 10, 1), (4, false, 5, 6), (4, true, 1, 3)] {
            let schedule = |shard| Schedule::new(players, gauntlet, Some(games), shard);
            let whole: Vec<_> = schedule(Shard::WHOLE).games().collect();
            assert_eq!(whole.len() as u64, games * pairings);
            for count in 1..8 {
                let mut together = Vec::new();
                for part in (1..=count).map(|index| schedule(Shard { index, count })) {
                    assert_eq!(part.shard_total(), Some(part.games().count() as u64));
                    together.extend(part.games());
                }
                together.sort_by_key(|scheduled| scheduled.number);
                assert_eq!(together, whole);
            }
        }
    }
}
