//! The layers of one network, and the meaning of its outputs.
//!
//! The inputs that hold select rows of 16-bit weights, which are summed. The sums are clipped to
//! 0..1 and the first half is multiplied by the second, which suits chances that compound. Two
//! small layers of floats follow.

use super::features::FEATURES;
use crate::eval::Forecast;
use crate::eval::forecast::{exp, final_points, softmax};
use crate::game::Position;

/// Twelve AVX2 registers, so the sums never leave them while rows are added.
pub const WIDTH: usize = 192;
pub const PAIRS: usize = WIDTH / 2;
pub const HIDDEN: usize = 32;
/// From the mover on: four of points to come, four of odds to win, and the weight of a point.
pub const OUTPUTS: usize = 9;

/// The 16-bit number that stands for 1.
pub const ONE: i16 = 1024;
/// The points that an output of 1 stands for.
pub const POINTS_SCALE: f32 = 4.0;
/// The logarithm of the odds that one point is worth, at an output of 0.
const ODDS_PER_POINT: f32 = 0.3;

/// The first layer's weights for one input, or a sum of them.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Dense<const IN: usize, const OUT: usize> {
    pub weights: [[f32; OUT]; IN],
    pub bias: [f32; OUT],
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    pub const ZERO: Self = Self { weights: [[0.0; OUT]; IN], bias: [0.0; OUT] };

    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut sums = self.bias;
        for (&input, weights) in inputs.iter().zip(&self.weights) {
            for unit in 0..OUT {
                sums[unit] += input * weights[unit];
            }
        }
        sums
    }
}

/// The layers after the first.
#[derive(Clone)]
pub struct Head {
    pub hidden: Dense<PAIRS, HIDDEN>,
    pub output: Dense<HIDDEN, OUTPUTS>,
}

impl Head {
    pub const ZERO: Self = Self { hidden: Dense::ZERO, output: Dense::ZERO };

    /// The hidden units and the outputs.
    #[inline(always)]
    pub fn apply(&self, pairs: &[f32; PAIRS]) -> ([f32; HIDDEN], [f32; OUTPUTS]) {
        let mut hidden = self.hidden.apply(pairs);
        for unit in &mut hidden {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        (hidden, self.output.apply(&hidden))
    }

    /// All weights, in the order of the net file.
    pub fn parts(&self) -> [&[f32]; 4] {
        let Self { hidden, output } = self;
        [hidden.weights.as_flattened(), &hidden.bias, output.weights.as_flattened(), &output.bias]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 4] {
        let Self { hidden, output } = self;
        let (first, second) =
            (hidden.weights.as_flattened_mut(), output.weights.as_flattened_mut());
        [first, &mut hidden.bias, second, &mut output.bias]
    }
}

pub struct Network {
    /// One row for each of the [`FEATURES`].
    pub rows: Vec<Row>,
    pub head: Box<Head>,
}

impl Network {
    /// Adds the rows of `gained` to `sums`, and takes away those of `lost`.
    #[inline(always)]
    pub fn update(&self, Row(mut sums): Row, gained: &[u16], lost: &[u16]) -> Row {
        let rows = &self.rows[..FEATURES];
        for &input in gained {
            let Row(row) = &rows[usize::from(input)];
            for unit in 0..WIDTH {
                sums[unit] = sums[unit].wrapping_add(row[unit]);
            }
        }
        for &input in lost {
            let Row(row) = &rows[usize::from(input)];
            for unit in 0..WIDTH {
                sums[unit] = sums[unit].wrapping_sub(row[unit]);
            }
        }
        Row(sums)
    }

    #[inline(always)]
    pub fn outputs(&self, Row(sums): &Row) -> [f32; OUTPUTS] {
        const UNIT: f32 = 1.0 / (ONE as f32 * ONE as f32);
        let mut pairs = [0.0; PAIRS];
        for pair in 0..PAIRS {
            let (left, right) = (sums[pair].clamp(0, ONE), sums[PAIRS + pair].clamp(0, ONE));
            pairs[pair] = (i32::from(left) * i32::from(right)) as f32 * UNIT;
        }
        self.head.apply(&pairs).1
    }
}

/// The logarithm of the odds that one point is worth. It rises as the game runs out.
#[inline(always)]
pub fn odds_per_point(outputs: &[f32; OUTPUTS]) -> f32 {
    ODDS_PER_POINT * exp(outputs[8].min(4.0))
}

/// Reads the outputs. The chances follow the forecast points, so that the network need only learn
/// how they differ from that, and is right about scores that it never met. The odds are raised to
/// the power `sharpness`.
#[inline(always)]
pub fn forecast(outputs: &[f32; OUTPUTS], position: &Position, sharpness: f32) -> Forecast {
    let (mut to_come, mut logits) = ([0.0; 4], [0.0; 4]);
    for place in 0..4 {
        let seat = position.seat().plus(place).index();
        to_come[seat] = POINTS_SCALE * outputs[place];
        logits[seat] = outputs[4 + place];
    }
    let points = final_points(position, to_come);
    let weight = odds_per_point(outputs);
    for seat in 0..4 {
        logits[seat] = sharpness * (logits[seat] + weight * points[seat]);
    }
    Forecast { points, wins: softmax(logits) }
}
