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
    bounds: &Bounds,
    calibration: Calibration,
) -> Forecast {
    let by_seat = |by_place: [f32; 4]| -> [f32; 4] {
        [by_place; 2].as_flattened()[4 - position.seat().index()..].as_chunks().0[0]
    };
    let by_place = outputs.as_chunks().0;
    let to_come = by_seat(by_place[0].map(|output| POINTS_SCALE * output));
    let mut logits = by_seat(by_place[1]);
    let points = bounds.points(to_come);
    let weight = odds_per_point(outputs);
    for seat in 0..4 {
        logits[seat] += weight * points[seat];
    }
    Forecast::from_logits(position, bounds, points, logits, calibration)
}
