//! Holding a term to its declared direction during a fit: its sign, its trends, its stages and its centre.

use super::census::Census;
use super::model::Vector;
use crate::weights::{Centering, Sign, Slot, Stage, Term};

/// Slots whose mean, as games meet them, is held in one stage.
struct Balance {
    stage: usize,
    /// Each offset, with its share of the meetings.
    shares: Vec<(usize, f32)>,
    mean: f32,
}

impl Balance {
    fn mean_of(&self, weights: &Vector) -> f32 {
        self.shares.iter().map(|&(offset, share)| share * weights.0[offset][self.stage]).sum()
    }
}

pub struct Shaping {
    pub term: Term,
    chains: Vec<Chain>,
    balances: Vec<Balance>,
}

impl Shaping {
    /// A table is centred on zero; or, given `kept`, on its mean there, since no other term can take that over.
    pub fn new(term: Term, census: &Census, kept: Option<&Vector>) -> Self {
        let (direction, width) = (term.direction(), term.shape().width());
        let slots: Vec<Slot> = term.slots().collect();
        let rows: Vec<&[Slot]> = slots.chunks(width).collect();
        let (along, down) = (direction.along.chain(width), direction.down.chain(rows.len()));
        let along_rows = rows.iter().map(|row| Chain {
            offsets: along.iter().map(|&column| row[column].offset()).collect(),
            least_step: direction.along.least_step(),
        });
        let down_columns = (0..width).map(|column| Chain {
            offsets: down.iter().map(|&row| rows[row][column].offset()).collect(),
            least_step: direction.down.least_step(),
        });
        let chains = along_rows.chain(down_columns).filter(|chain| chain.offsets.len() > 1).collect();

        let groups = match direction.centering {
            Centering::None => Vec::new(),
            Centering::Whole => vec![&slots[..]],
            Centering::EachRow => rows,
        };
        let balance = |group: &[Slot], stage: Stage| {
            let total: f32 = group.iter().map(|&slot| census.times_met(slot, stage)).sum();
            let shares =
                group.iter().map(|&slot| (slot.offset(), census.times_met(slot, stage) / total)).collect();
            let balance = Balance { stage: stage as usize, shares, mean: 0.0 };
            (total > 0.0).then(|| Balance { mean: kept.map_or(0.0, |kept| balance.mean_of(kept)), ..balance })
        };
        let balances = groups
            .iter()
            .flat_map(|group| direction.stages.iter().filter_map(|&stage| balance(group, stage)));
        Self { term, chains, balances: balances.collect() }
    }

    /// Whether each weight stands for itself, and so can be rounded before the others.
    pub fn is_loose(&self) -> bool {
        self.chains.is_empty() && self.balances.is_empty()
    }

    /// Takes out of the gradient what only pulls a table off its centre.
    pub fn level(&self, gradient: &mut Vector) {
        for Balance { stage, shares, .. } in &self.balances {
            let pull: f32 = shares.iter().map(|&(offset, _)| gradient.0[offset][*stage]).sum();
            shares.iter().for_each(|&(offset, share)| gradient.0[offset][*stage] -= share * pull);
        }
    }

    /// Moves the weights to the nearest that keep the direction. A stiffer one moves less.
    pub fn enforce(&self, weights: &mut Vector, stiffness: impl Fn(usize, usize) -> f32) {
        for stage in Stage::ALL {
            let (holds, stage) = (self.term.direction().stages.contains(&stage), stage as usize);
            for chain in &self.chains {
                chain.put_in_order(weights, stage, &stiffness);
            }
            for slot in self.term.slots() {
                let weight = &mut weights.0[slot.offset()][stage];
                *weight = match slot.sign() {
                    _ if !holds => 0.0,
                    Sign::Good => weight.max(0.0),
                    Sign::Bad => weight.min(0.0),
                    Sign::Either => *weight,
                };
            }
        }
        for balance in &self.balances {
            let excess = balance.mean_of(weights) - balance.mean;
            balance.shares.iter().for_each(|&(offset, _)| weights.0[offset][balance.stage] -= excess);
        }
    }
}

/// Weights that may not fall from one to the next.
struct Chain {
    offsets: Vec<usize>,
    least_step: f32,
}

impl Chain {
    /// Isotonic regression, by pooling neighbours that are out of order.
    fn put_in_order(&self, weights: &mut Vector, stage: usize, stiffness: impl Fn(usize, usize) -> f32) {
        let with_ramp = || (0_u8..).map(|index| f32::from(index) * self.least_step).zip(&self.offsets);
        if with_ramp().is_sorted_by_key(|(ramp, &offset)| weights.0[offset][stage] - ramp) {
            return;
        }
        // Each pool's mean, its stiffness and its length.
        let mut pools: Vec<(f32, f32, usize)> = Vec::new();
        for (ramp, &offset) in with_ramp() {
            let mut pool = (weights.0[offset][stage] - ramp, stiffness(offset, stage), 1);
            while let Some(last) = pools.pop_if(|last| last.0 > pool.0) {
                let both = last.1 + pool.1;
                pool = (last.0 + (pool.0 - last.0) * (pool.1 / both), both, last.2 + pool.2);
            }
            pools.push(pool);
        }
        let means = pools.into_iter().flat_map(|(mean, _, length)| std::iter::repeat_n(mean, length));
        with_ramp().zip(means).for_each(|((ramp, &offset), mean)| weights.0[offset][stage] = mean + ramp);
    }
}
