//! The results that a game can still come to.

use crate::game::{Position, Seat};
use crate::stats::Possible;

/// The final leads that play or a forfeit can give a seat.
pub fn possible_lead(position: &Position, seat: Seat) -> Possible {
    let has = |seat: Seat| f64::from(position.points()[seat.index()]);
    let most = |seat| f64::from(position.most_points(seat).max(position.points_by_forfeit(seat)));
    let others = [1, 2, 3].map(|steps| seat.plus(steps));
    let mean = |points: [f64; 3]| points.iter().sum::<f64>() / 3.0;
    Possible(has(seat) - mean(others.map(most)), most(seat) - mean(others.map(has)))
}
