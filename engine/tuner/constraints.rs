//! Enforces a term's declared constraints during a fit: its sign, its trends, its stages and its mean.

use super::model::Vector;
use super::stats::SlotStats;
use crate::weights::{Centering, Sign, Slot, Stage, Term};

/// Slots whose mean in one stage, weighted by how often each occurs, is fixed.
struct FixedMean {
    stage: usize,
    /// Each offset, with its share of the occurrences.
    shares: Vec<(usize, f32)>,
    mean: f32,
}

impl FixedMean {
    fn mean_of(&self, weights: &Vector) -> f32 {
        self.shares.iter().map(|&(offset, share)| share * weights.0[offset][self.stage]).sum()
    }
}

pub struct Constraints {
    pub term: Term,
    chains: Vec<MonotoneChain>,
    fixed_means: Vec<FixedMean>,
}

impl Constraints {
    /// A table's mean is fixed at zero or, in a partial fit, at its mean in `kept`, which no other term can
    /// absorb.
    pub fn new(term: Term, stats: &SlotStats, kept: Option<&Vector>) -> Self {
        let (direction, width) = (term.direction(), term.shape().width());
        let slots: Vec<Slot> = term.slots().collect();
        let rows: Vec<&[Slot]> = slots.chunks(width).collect();
        let (along, down) = (direction.along.chain(width), direction.down.chain(rows.len()));
        let along_rows = rows.iter().map(|row| MonotoneChain {
            offsets: along.iter().map(|&column| row[column].offset()).collect(),
            min_step: direction.along.min_step(),
        });
        let down_columns = (0..width).map(|column| MonotoneChain {
            offsets: down.iter().map(|&row| rows[row][column].offset()).collect(),
            min_step: direction.down.min_step(),
        });
        let chains = along_rows.chain(down_columns).filter(|chain| chain.offsets.len() > 1).collect();

        let groups = match direction.centering {
            Centering::None => Vec::new(),
            Centering::Whole => vec![&slots[..]],
            Centering::EachRow => rows,
        };
        let fixed = |group: &[Slot], stage: Stage| {
            let total: f32 = group.iter().map(|&slot| stats.occurrences(slot, stage)).sum();
            let shares =
                group.iter().map(|&slot| (slot.offset(), stats.occurrences(slot, stage) / total)).collect();
            let fixed = FixedMean { stage: stage as usize, shares, mean: 0.0 };
            let mean = kept.map_or(0.0, |kept| fixed.mean_of(kept));
            if total > 0.0 { Some(FixedMean { mean, ..fixed }) } else { None }
        };
        let fixed_means =
            groups.iter().flat_map(|group| direction.stages.iter().filter_map(|&stage| fixed(group, stage)));
        Self { term, chains, fixed_means: fixed_means.collect() }
    }

    /// Whether no constraint ties its weights together, so that each can be rounded before the others.
    pub fn is_independent(&self) -> bool {
        self.chains.is_empty() && self.fixed_means.is_empty()
    }

    /// Removes the part of the gradient that would only shift a table's mean.
    pub fn project_gradient(&self, gradient: &mut Vector) {
        for FixedMean { stage, shares, .. } in &self.fixed_means {
            let pull: f32 = shares.iter().map(|&(offset, _)| gradient.0[offset][*stage]).sum();
            shares.iter().for_each(|&(offset, share)| gradient.0[offset][*stage] -= share * pull);
        }
    }

    /// Projects the weights onto the constraints. A weight with greater `stiffness` moves less.
    pub fn enforce(&self, weights: &mut Vector, stiffness: impl Fn(usize, usize) -> f32) {
        for stage in Stage::ALL {
            let (holds, stage) = (self.term.direction().stages.contains(&stage), stage as usize);
            for chain in &self.chains {
                chain.make_monotone(weights, stage, &stiffness);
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
        for fixed in &self.fixed_means {
            let excess = fixed.mean_of(weights) - fixed.mean;
            fixed.shares.iter().for_each(|&(offset, _)| weights.0[offset][fixed.stage] -= excess);
        }
    }
}

/// Weights that must not decrease from one to the next.
struct MonotoneChain {
    offsets: Vec<usize>,
    min_step: f32,
}

impl MonotoneChain {
    /// Isotonic regression, by pooling adjacent violators.
    fn make_monotone(&self, weights: &mut Vector, stage: usize, stiffness: impl Fn(usize, usize) -> f32) {
        let with_ramp = || (0_u8..).map(|index| f32::from(index) * self.min_step).zip(&self.offsets);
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
