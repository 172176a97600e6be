//! The gradient of the loss for one sample.
//!
//! The loss is the squared error of the points to come, plus the cross-entropy of the chances to
//! win.

use super::selfplay::Example;
use super::weights::{FloatRow, Weights};
use crate::eval::nnue::features::{Active, list_all};
use crate::eval::nnue::layers::{self, Dense, OUTPUTS, PAIRS, POINTS_SCALE, WIDTH};

/// The weight of the chances in the loss, where an error of one point weighs a half.
const WINS_WEIGHT: f32 = 3.0;
/// An error of more points than this counts as this many, so that a rare 54 does not shake the net.
const LARGEST_ERROR: f32 = 4.0;

/// Adds the gradient for `sample` to `gradient`, marks the rows that it touches, and returns the
/// mean squared error of the points.
#[inline(always)]
pub fn add(
    weights: &Weights,
    sample: &Example,
    gradient: &mut Weights,
    touched: &mut [bool],
) -> f32 {
    let mut active = Active::new();
    list_all(&sample.position, &mut active);
    let mut sums = [0.0; WIDTH];
    // In two passes, so that each half of the sums fits in the vector registers.
    for (half, sums) in sums.as_chunks_mut::<PAIRS>().0.iter_mut().enumerate() {
        let mut part = [0.0; PAIRS];
        for &input in &active {
            add_to(&mut part, 1.0, &weights.rows[usize::from(input)].0.as_chunks().0[half]);
        }
        *sums = part;
    }
    let mut pairs = [0.0; PAIRS];
    for pair in 0..PAIRS {
        pairs[pair] = sums[pair].clamp(0.0, 1.0) * sums[PAIRS + pair].clamp(0.0, 1.0);
    }
    let (hidden, outputs) = weights.head.apply(&pairs);

    let (by_output, squared_error) = loss_slopes(&outputs, sample);
    let by_hidden = back(&weights.head.output, &hidden, &by_output, &mut gradient.head.output);
    let by_pair = back(&weights.head.hidden, &pairs, &by_hidden, &mut gradient.head.hidden);
    let mut by_sum = [0.0; WIDTH];
    for pair in 0..PAIRS {
        let (left, right) = (sums[pair], sums[PAIRS + pair]);
        by_sum[pair] = if left < 1.0 { by_pair[pair] * right.min(1.0) } else { 0.0 };
        by_sum[PAIRS + pair] = if right < 1.0 { by_pair[pair] * left.min(1.0) } else { 0.0 };
    }
    for &input in &active {
        let FloatRow(row) = &mut gradient.rows[usize::from(input)];
        add_to(row, 1.0, &by_sum);
        touched[usize::from(input)] = true;
    }
    squared_error
}

/// The slope of the loss by each output, and the mean squared error of the points.
#[inline(always)]
fn loss_slopes(outputs: &[f32; OUTPUTS], sample: &Example) -> ([f32; OUTPUTS], f32) {
    let Example { position, target } = sample;
    let forecast = layers::forecast(outputs, position, 1.0);
    let (mut slopes, mut squared_error) = ([0.0; OUTPUTS], 0.0);
    for place in 0..4 {
        let seat = position.seat().plus(place);
        let index = seat.index();
        if !position.board().army(seat).is_empty() {
            let unclipped = f32::from(position.points()[index]) + POINTS_SCALE * outputs[place];
            let error = unclipped - target.points[index];
            slopes[place] = POINTS_SCALE * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
            squared_error += error * error / 4.0;
        }
        let by_logit = WINS_WEIGHT * (forecast.wins[index] - target.wins[index]);
        slopes[4 + place] = by_logit;
        slopes[8] += by_logit * forecast.points[index] * layers::odds_per_point(outputs);
    }
    slopes[8] = slopes[8].clamp(-WINS_WEIGHT, WINS_WEIGHT);
    (slopes, squared_error)
}

/// Adds a layer's gradient, and returns the slopes by its inputs. An input of zero was clipped,
/// and has no slope.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    layer: &Dense<IN, OUT>,
    inputs: &[f32; IN],
    slopes: &[f32; OUT],
    gradient: &mut Dense<IN, OUT>,
) -> [f32; IN] {
    add_to(&mut gradient.bias, 1.0, slopes);
    let (mut live, mut count) = ([0; IN], 0);
    for (unit, &input) in inputs.iter().enumerate() {
        live[count] = unit;
        count += usize::from(input > 0.0);
    }
    let mut by_input = [0.0; IN];
    for &unit in &live[..count] {
        add_to(&mut gradient.weights[unit], inputs[unit], slopes);
        let mut lanes = [0.0; 8];
        for out in 0..OUT {
            lanes[out % 8] += layer.weights[unit][out] * slopes[out];
        }
        let halves: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
        by_input[unit] = (halves[0] + halves[2]) + (halves[1] + halves[3]);
    }
    by_input
}

#[inline(always)]
fn add_to<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for index in 0..N {
        sums[index] += scale * terms[index];
    }
}
