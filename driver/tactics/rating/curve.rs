//! A piecewise linear function from a feature's value to rating points, constant beyond its outer knots.

use super::features::MAX_VALUE;

/// A number for each possible value of a feature.
#[derive(Clone)]
pub struct ValueTable([f32; 256]);

impl ValueTable {
    pub const ZERO: Self = Self([0.0; 256]);

    pub fn get(&self, value: i8) -> f32 {
        self.0[usize::from(value.cast_unsigned())]
    }

    pub fn add(&mut self, value: i8, amount: f32) {
        self.0[usize::from(value.cast_unsigned())] += amount;
    }
}

#[derive(Clone)]
pub struct PiecewiseLinear {
    /// Pairs of feature value and points, sorted by value. With none, the function is 0 everywhere.
    knots: Vec<(i8, f32)>,
    table: ValueTable,
}

impl PiecewiseLinear {
    pub fn new(knots: Vec<(i8, f32)>) -> Self {
        let mut table = ValueTable::ZERO;
        for_each_weight(&knots, |value, knot, weight| table.add(value, weight * knots[knot].1));
        Self { knots, table }
    }

    pub fn knots(&self) -> &[(i8, f32)] {
        &self.knots
    }

    pub fn at(&self, value: i8) -> f32 {
        self.table.get(value)
    }

    /// Distributes the amount at each feature value between the knots on either side of it.
    pub fn distribute(&self, amounts: &ValueTable) -> Vec<f32> {
        let mut totals = vec![0.0; self.knots.len()];
        for_each_weight(&self.knots, |value, knot, weight| totals[knot] += weight * amounts.get(value));
        totals
    }
}

/// Calls `visit` with each feature value, a knot, and that knot's weight in the interpolation.
fn for_each_weight(knots: &[(i8, f32)], mut visit: impl FnMut(i8, usize, f32)) {
    let Some(last) = knots.len().checked_sub(1) else { return };
    let mut knot = 0;
    for value in -MAX_VALUE..=MAX_VALUE {
        while knot < last && knots[knot + 1].0 <= value {
            knot += 1;
        }
        let left = knots[knot].0;
        if knot == last || value <= left {
            visit(value, knot, 1.0);
        } else {
            let along = f32::from(value - left) / f32::from(knots[knot + 1].0 - left);
            visit(value, knot, 1.0 - along);
            visit(value, knot + 1, along);
        }
    }
}

#[test]
fn a_curve_is_linear_between_knots_and_constant_beyond() {
    let curve = PiecewiseLinear::new(vec![(-2, 10.0), (2, 50.0), (3, 0.0)]);
    assert_eq!([-60, -2, 0, 1, 2, 3, 60].map(|value| curve.at(value)), [10., 10., 30., 40., 50., 0., 0.]);
}
