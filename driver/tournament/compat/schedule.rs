//! The pairings, colours and openings of each game, in fastchess's or cutechess-cli's order.

use super::options::{CompatOptions, Policy, System};
use super::tool::Tool;
use crate::tournament::runner::ScheduledGame;

pub struct CompatSchedule<'a> {
    options: &'a CompatOptions,
    /// The encounters that each of `-rounds` repeats: the two players, and the offset of the PGN `Round`.
    cycle: Vec<([usize; 2], u64)>,
}

impl<'a> CompatSchedule<'a> {
    pub fn new(options: &'a CompatOptions) -> Self {
        let players = options.engines.len();
        let seeds = if options.system == System::Gauntlet { options.seeds.min(players - 1) } else { players };
        let meets = |first: usize| match options.tool {
            Tool::Cutechess => seeds..players,
            _ => first + 1..players,
        };
        let cycle = match (options.tool, options.system) {
            (Tool::Cutechess, System::RoundRobin) => circle(players),
            (_, System::Pyramid) => {
                (1..players).flat_map(|new| (0..new).map(move |old| ([new, old], new as u64 - 1))).collect()
            }
            _ => (0..seeds).flat_map(|first| meets(first).map(move |second| ([first, second], 0))).collect(),
        };
        Self { options, cycle }
    }

    pub fn total(&self) -> u64 {
        self.options.rounds * self.cycle.len() as u64 * self.options.games
    }

    /// After this many openings the tool starts again from the first, even if the file has more.
    pub fn max_openings(&self) -> u64 {
        if self.options.tool == Tool::Fastchess { self.options.rounds } else { self.total() }
    }

    pub fn game(&self, number: u64) -> ScheduledGame {
        let CompatOptions { games, repeat, no_swap, reverse, .. } = *self.options;
        let (encounter, game) = ((number - 1) / games, (number - 1) % games);
        let (cycle, has_two_players) = (encounter / self.cycle.len() as u64, self.cycle.len() == 1);
        let (mut players, earlier_rounds) = self.cycle[(encounter % self.cycle.len() as u64) as usize];
        let (round, opening, swaps, reversals) = if self.options.tool == Tool::Fastchess {
            (encounter, encounter, number - 1, 1)
        } else {
            let round = cycle * self.cycle.last().map_or(1, |last| last.1 + 1) + earlier_rounds;
            let opening = match (self.options.openings.policy, has_two_players) {
                (Policy::Round, _) => round,
                (Policy::Encounter, true) => 0,
                (Policy::Encounter, false) => encounter,
                (Policy::Default, true) => (number - 1) / repeat,
                (Policy::Default, false) => encounter * games.div_ceil(repeat) + game / repeat,
            };
            (round, opening, cycle * games + game, if has_two_players { 1 } else { cycle + 1 })
        };
        if (!no_swap && swaps % 2 == 1) != (reverse && reversals % 2 == 1) {
            players.reverse();
        }
        ScheduledGame { number, round, opening, players, ..ScheduledGame::default() }
    }
}

/// A round robin by the circle method: the first player stays, and the others move on by a seat each round.
/// With an odd number, whoever faces the empty seat has a bye.
fn circle(players: usize) -> Vec<([usize; 2], u64)> {
    let mut seats: Vec<_> = (0..players.next_multiple_of(2)).collect();
    let mut encounters = Vec::new();
    for round in 0..seats.len() as u64 - 1 {
        let facing = seats.iter().zip(seats.iter().rev()).take(seats.len() / 2);
        encounters.extend(facing.filter(|&(&a, &b)| a.max(b) < players).map(|(&a, &b)| ([a, b], round)));
        seats[1..].rotate_right(1);
    }
    encounters
}
