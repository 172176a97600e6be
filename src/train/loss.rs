//! What training minimises: the squared errors of the points to come and of the last mover's lead, plus the
//! cross-entropies of the chances to win, or else of the places, and of the policy.

use std::ops::AddAssign;

use crate::eval::nnue::outputs::{self, POINTS_SCALE};
use crate::eval::nnue::shape::OUTPUTS;
use crate::eval::{Bounds, Calibration};
use crate::profile::Profile;
use crate::selfplay::Example;

/// An error of more points than this counts as this many, so that a rare 54 does not shake the net.
const LARGEST_ERROR: f32 = 4.0;
/// The same for the slope by the weight of a point, in logits. It is seldom reached: a lower bound would forgive
/// a net that is sure and wrong, which would then grow ever surer.
const LARGEST_WEIGHT_SLOPE: f32 = 30.0;

/// Sums over examples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    examples: f64,
    squared_error: f64,
    /// The examples that have moves, and what the policy's cross-entropy exceeds the least by.
    pub(super) choices: f64,
    pub(super) divergence: f64,
}

impl Loss {
    /// The root mean squared error of the points, or of the places where they count, unless there was no example.
    pub fn error(&self) -> Option<f32> {
        (self.examples > 0.0).then(|| (self.squared_error / self.examples).sqrt() as f32)
    }

    /// The policy's mean Kullback-Leibler divergence from its targets.
    pub fn divergence(&self) -> Option<f32> {
        (self.choices > 0.0).then(|| (self.divergence / self.choices) as f32)
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.examples += other.examples;
        self.squared_error += other.squared_error;
        self.choices += other.choices;
        self.divergence += other.divergence;
    }
}

/// The slope of the loss by each output.
pub fn output_slopes(
    outputs: &[f32; OUTPUTS],
    example: &Example,
    loss: &mut Loss,
) -> [f32; OUTPUTS] {
    let Example { position, target, .. } = example;
    let forecast = outputs::forecast(outputs, position, &Bounds::of(position), Calibration::NONE);
    let (mut slopes, mut squared_error, mut by_weight) = ([0.0; OUTPUTS], 0.0, 0.0);
    let counts_places = position.rules().counts_places;
    let weights = Profile::of(position.variant()).loss_weights;
    // A search picks a turn by the lead of the seat that has just moved: the last that still plays.
    let mut earlier = (1..4).rev().map(|place| position.seat().plus(place));
    let last = earlier.find(|&seat| position.is_playing(seat)).unwrap_or(position.seat());
    let lead_error = (forecast.lead(last) - target.lead(last)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
    let odds_per_point = outputs::odds_per_point(outputs);
    for place in 0..4 {
        let seat = position.seat().plus(place);
        let index = seat.index();
        let too_good = if counts_places {
            let error = target.places[index] - forecast.places[index];
            squared_error += error * error / 4.0;
            error
        } else {
            forecast.wins[index] - target.wins[index]
        };
        slopes[4 + place] = weights.odds * too_good;
        by_weight += too_good * forecast.points[index];
        if position.is_playing(seat) {
            let unclipped = f32::from(position.points()[index]) + POINTS_SCALE * outputs[place];
            let error = unclipped - target.points[index];
            let in_lead = if seat == last { 1.0 } else { -1.0 / 3.0 };
            // The points are part of the logit too.
            slopes[place] = POINTS_SCALE
                * (weights.points * error.clamp(-LARGEST_ERROR, LARGEST_ERROR)
                    + weights.lead * in_lead * lead_error
                    + odds_per_point * slopes[4 + place]);
            squared_error += if counts_places { 0.0 } else { error * error / 4.0 };
        }
    }
    slopes[8] = weights.odds
        * (by_weight * odds_per_point).clamp(-LARGEST_WEIGHT_SLOPE, LARGEST_WEIGHT_SLOPE);
    *loss += Loss { examples: 1.0, squared_error: squared_error.into(), ..Loss::default() };
    // Subnormal floats are slow.
    slopes.map(|slope| if slope.abs() < 1e-9 { 0.0 } else { example.weight * slope })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Forecast;
    use crate::game::{Position, Seat, Variant};

    /// The net puts Red five points ahead and gives a point much weight, where all seats are equal.
    #[test]
    fn a_net_that_is_sure_and_wrong_is_corrected_in_all_that_made_it_so() {
        let outputs = [2.0, 0.75, 0.75, 0.75, 0.0, 0.0, 0.0, 0.0, 1.0];
        for variant in [Variant::Diceless, Variant::Modern] {
            let position = Position::start(variant);
            let sure =
                outputs::forecast(&outputs, &position, &Bounds::of(&position), Calibration::NONE);
            let target = Forecast { wins: [0.25; 4], places: [2.5; 4], ..sure };
            let example = Example::of_forecast(position, target, 1.0);
            let slopes = output_slopes(&outputs, &example, &mut Loss::default());
            let red = Seat::Red.index();
            let by_logit = slopes[4 + red];
            let odds_per_point = outputs::odds_per_point(&outputs);
            assert!(by_logit > 0.0, "{variant}");
            // Both follow from the slope by Red's logit, by the chain rule.
            assert!((slopes[red] / by_logit - POINTS_SCALE * odds_per_point).abs() < 0.01);
            assert!((slopes[8] / by_logit - 5.0 * odds_per_point).abs() < 0.01, "{slopes:?}");
        }
    }
}
