//! A curve from a feature's reading to rating points: straight between its knots, level beyond them.

use super::features::LARGEST_READING;

/// A number for each possible reading.
#[derive(Clone)]
pub struct ByReading([f32; 256]);

impl ByReading {
    pub const ZERO: Self = Self([0.0; 256]);

    pub fn get(&self, reading: i8) -> f32 {
        self.0[usize::from(reading.cast_unsigned())]
    }

    pub fn add(&mut self, reading: i8, amount: f32) {
        self.0[usize::from(reading.cast_unsigned())] += amount;
    }
}

#[derive(Clone)]
pub struct Curve {
    /// In rising order of reading. With none, the curve is 0 everywhere.
    knots: Vec<(i8, f32)>,
    table: ByReading,
}

impl Curve {
    pub fn new(knots: Vec<(i8, f32)>) -> Self {
        let mut table = ByReading::ZERO;
        for_each_share(&knots, |reading, knot, share| table.add(reading, share * knots[knot].1));
        Self { knots, table }
    }

    pub fn knots(&self) -> &[(i8, f32)] {
        &self.knots
    }

    pub fn at(&self, reading: i8) -> f32 {
        self.table.get(reading)
    }

    /// Shares out amounts that belong to readings among the knots on either side of each.
    pub fn gather(&self, amounts: &ByReading) -> Vec<f32> {
        let mut totals = vec![0.0; self.knots.len()];
        for_each_share(&self.knots, |reading, knot, share| totals[knot] += share * amounts.get(reading));
        totals
    }
}

/// Tells how much of each knot's height goes into each reading.
fn for_each_share(knots: &[(i8, f32)], mut visit: impl FnMut(i8, usize, f32)) {
    let Some(last) = knots.len().checked_sub(1) else { return };
    let mut knot = 0;
    for reading in -LARGEST_READING..=LARGEST_READING {
        while knot < last && knots[knot + 1].0 <= reading {
            knot += 1;
        }
        let left = knots[knot].0;
        if knot == last || reading <= left {
            visit(reading, knot, 1.0);
        } else {
            let along = f32::from(reading - left) / f32::from(knots[knot + 1].0 - left);
            visit(reading, knot, 1.0 - along);
            visit(reading, knot + 1, along);
        }
    }
}

#[test]
fn a_curve_is_straight_between_knots_and_level_beyond() {
    let curve = Curve::new(vec![(-2, 10.0), (2, 50.0), (3, 0.0)]);
    assert_eq!([-60, -2, 0, 1, 2, 3, 60].map(|reading| curve.at(reading)), [10., 10., 30., 40., 50., 0., 0.]);
}
