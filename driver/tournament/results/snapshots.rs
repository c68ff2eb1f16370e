//! A value's history over a run of games, for plots. Long runs are downsampled, so its size is bounded.

const MAX_SNAPSHOTS: u64 = 400;

/// Game counts and the value after each, evenly spaced.
#[derive(Default)]
pub struct Snapshots<T> {
    taken: Vec<(u64, T)>,
    halvings: u32,
}

impl<T: Clone> Snapshots<T> {
    pub fn record(&mut self, games: u64, value: &T) {
        let interval = 2 << self.halvings;
        if games.is_multiple_of(interval) {
            self.taken.push((games, value.clone()));
        }
        if games == MAX_SNAPSHOTS * interval {
            self.halvings += 1;
            self.taken.retain(|(games, _)| games.is_multiple_of(2 * interval));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.taken.is_empty()
    }

    /// The earlier snapshots, and then the current value.
    pub fn ending_with<'a>(&'a self, games: u64, current: &'a T) -> impl Iterator<Item = (u64, &'a T)> {
        let earlier = self.taken.iter().map(|(at, value)| (*at, value)).filter(move |&(at, _)| at < games);
        earlier.chain([(games, current)])
    }
}
