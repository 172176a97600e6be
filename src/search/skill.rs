//! Weakened play that errs as a person does.
//!
//! The search itself stays true, only shorter. The turn is then picked by a blend of three views:
//! the points that it grabs, what it leaves under direct attack, and the search's score. A beginner
//! has only the first, and everyone below full skill has a wandering attention.

use super::root::RootTurn;
use super::{FULL_SKILL, MAX_DEPTH};
use crate::eval::{Evaluator, Forecast, Handmade};
use crate::game::{Position, Rng, Turn};
use crate::profile::Profile;

/// At grades 0, 5, 10, 15 and 20, with straight lines between: the weight of what a turn grabs,
/// of the direct attacks after it and of the search, and the points by which attention wanders.
const BLENDS: [[f32; 4]; 5] = [
    [1.0, 0.0, 0.0, 1.10],
    [0.77, 0.23, 0.0, 0.82],
    [0.45, 0.47, 0.08, 0.52],
    [0.15, 0.5, 0.35, 0.30],
    [0.0, 0.0, 1.0, 0.0],
];

/// The value at `place`, on straight lines through five that stand at 0, 5, 10, 15 and 20.
fn between(knots: [f32; 5], place: f32) -> f32 {
    let below = (place as usize / 5).min(3);
    let share = place / 5.0 - below as f32;
    (1.0 - share) * knots[below] + share * knots[below + 1]
}

fn grade(level: u8, profile: &Profile) -> f32 {
    // Rounding must not keep a level from a depth that it just reaches.
    between(profile.grades, level.into()) + 1e-4
}

/// The deepest search at a level.
pub fn deepest(level: u8, profile: &Profile) -> u32 {
    let weakened = 1.0 + (grade(level, profile) - 10.0).max(0.0) / profile.grades_per_depth;
    if level >= FULL_SKILL { MAX_DEPTH } else { weakened as u32 }
}

/// The turn that a player of this level picks from `turns`, which are best first.
pub fn pick(level: u8, position: &Position, turns: &[RootTurn], rng: &mut Rng) -> Turn {
    if level >= FULL_SKILL || position.claim().is_some() && turns[0].turn == Turn::RESIGN {
        return turns[0].turn;
    }
    // A weak player resigns only to claim a win.
    let moves = turns.iter().filter(|root| root.turn != Turn::RESIGN);
    let grade = grade(level, Profile::of(position.variant()));
    let [grab, attacks, search, wander] =
        [0, 1, 2, 3].map(|view| between(BLENDS.map(|blend| blend[view]), grade));
    let seat = position.seat();
    let blends = moves.map(|root| {
        // The sum of three even draws is close to a bell curve, and this one has a spread of 1.
        let noise = (0..3).map(|_| rng.below(2001) as f32 / 1000.0 - 1.0).sum::<f32>();
        let blend = grab * Forecast::settled(&root.next).lead(seat)
            + attacks * Handmade.forecast(&root.next).lead(seat)
            + search * root.score;
        (blend + wander * noise, root.turn)
    });
    blends.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(turns[0].turn, |(_, turn)| turn)
}
