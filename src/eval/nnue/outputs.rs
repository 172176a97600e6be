//! The meaning of a network's outputs.

use super::shape::OUTPUTS;
use crate::eval::bounds::Bounds;
use crate::eval::{Calibration, Forecast, exp};
use crate::game::Position;

/// The points that an output of 1 stands for.
pub const POINTS_SCALE: f32 = 4.0;
/// [`odds_per_point`] at an output of 0.
const ODDS_PER_POINT: f32 = 0.3;

/// What one more point adds to a seat's logit. It rises as the game runs out.
#[inline(always)]
pub fn odds_per_point(outputs: &[f32; OUTPUTS]) -> f32 {
    ODDS_PER_POINT * exp(outputs[8].min(4.0))
}

/// Reads the outputs. The chances follow the forecast points, so that the network need only learn
/// how they differ from that, and is right about scores that it never met.
#[inline(always)]
pub fn forecast(
    outputs: &[f32; OUTPUTS],
    position: &Position,
    calibration: Calibration,
) -> Forecast {
    let (mut to_come, mut logits) = ([0.0; 4], [0.0; 4]);
    for seat in 0..4_usize {
        let place = seat.wrapping_sub(position.seat().index()) % 4;
        to_come[seat] = POINTS_SCALE * outputs[place];
        logits[seat] = outputs[4 + place];
    }
    let bounds = Bounds::of(position);
    let points = bounds.points(to_come);
    let weight = odds_per_point(outputs);
    for seat in 0..4 {
        logits[seat] += weight * points[seat];
    }
    Forecast::from_logits(position, &bounds, points, logits, calibration)
}
