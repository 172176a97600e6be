//! One network in floats, as the learner holds it.

use rand::Rng as Random;

use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::layers::{HIDDEN, Head, Network, ONE, PAIRS, Row, WIDTH};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct FloatRow(pub [f32; WIDTH]);

/// A number for each weight: the weight itself, its gradient, or a moment of that.
#[derive(Clone)]
pub struct Weights {
    pub rows: Vec<FloatRow>,
    pub head: Box<Head>,
}

impl Weights {
    pub fn zero() -> Self {
        Self { rows: vec![FloatRow([0.0; WIDTH]); FEATURES], head: Box::new(Head::ZERO) }
    }

    /// Small random weights, with every unit in the range where it learns.
    pub fn random(random: &mut impl Random) -> Self {
        let mut weights = Self::zero();
        let mut scatter = |numbers: &mut [f32], size: f32| {
            numbers.iter_mut().for_each(|number| *number = random.random_range(-size..size));
        };
        weights.rows.iter_mut().for_each(|FloatRow(row)| scatter(row, 0.02));
        weights.rows[BIAS] = FloatRow([0.4; WIDTH]);
        let Head { hidden, output } = &mut *weights.head;
        scatter(hidden.weights.as_flattened_mut(), (6.0 / PAIRS as f32).sqrt());
        scatter(output.weights.as_flattened_mut(), (1.0 / HIDDEN as f32).sqrt());
        hidden.bias = [0.3; HIDDEN];
        weights
    }

    pub fn of(network: &Network) -> Self {
        let widen = |Row(row): &Row| FloatRow(row.map(|weight| f32::from(weight) / f32::from(ONE)));
        Self { rows: network.rows.iter().map(widen).collect(), head: network.head.clone() }
    }

    pub fn quantised(&self) -> Network {
        let round = |weight: f32| (weight * f32::from(ONE) + 0.5_f32.copysign(weight)) as i16;
        let rows = self.rows.iter().map(|FloatRow(row)| Row(row.map(round))).collect();
        Network { rows, head: self.head.clone() }
    }

    /// Every number, in a fixed order.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.rows.iter_mut().flat_map(|FloatRow(row)| row);
        rows.chain(self.head.parts_mut().into_iter().flatten())
    }
}
