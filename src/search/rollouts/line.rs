//! One rollout, and the table's memory of the positions in it.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast};

use crate::eval::Forecast;
use crate::game::{Position, Roll, Turn, mix};
use crate::search::candidates::{Candidates, best_for};
use crate::search::context::Context;
use crate::search::control::Stopped;
use crate::search::tuning::{MOST_PLIES, rollout_plies};

/// The steps of a point and of a certain win in a stored residual.
const SCALES: [f32; 2] = [512.0, 16384.0];
/// Positions this near the root are met by many rollouts, and give way only to those that are nearer.
const KEPT_PLIES: u32 = 4;

/// What a look one turn ahead found, in the words of one slot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Expansion {
    residual: [[i16; 4]; 2],
    /// The best for each roll, as [`Turn::pack`] has it.
    turns: [[u8; 3]; 10],
    unused: u16,
}

impl Expansion {
    fn of(
        context: &Context<'_>,
        candidates: &mut Candidates,
        position: &Position,
    ) -> Result<Self, Stopped> {
        let base = candidates.stack.len();
        let (mut expansion, mut sum) = (Self::zeroed(), Forecast::default());
        sum = sum.plus(-1.0, &candidates.evaluator.estimate_sibling(position));
        context.generate(candidates, position)?;
        for (&(roll, chance), turn) in position.rules().rolls.iter().zip(&mut expansion.turns) {
            let best = best_for(&candidates.stack[base..], roll);
            sum = sum.plus(chance, &best.forecast);
            turn.copy_from_slice(&best.turn.pack().to_le_bytes()[..3]);
        }
        candidates.stack.truncate(base);
        let round = |number: f32| (number + 0.5_f32.copysign(number)) as i16;
        expansion.residual =
            from_fn(|half| [sum.points, sum.wins][half].map(|it| round(it * SCALES[half])));
        Ok(expansion)
    }

    fn residual(&self) -> Forecast {
        let [points, wins] =
            from_fn(|half| self.residual[half].map(|it| f32::from(it) / SCALES[half]));
        Forecast { points, wins, ..Forecast::default() }
    }

    /// The turn for the roll that lies at this share of the line of chances.
    fn turn(&self, position: &Position, mut share: f32) -> Turn {
        let rolls = position.rules().rolls;
        let index = rolls.iter().position(|(_, chance)| {
            share -= chance;
            share < 0.0
        });
        let [low, middle, high] = self.turns[index.unwrap_or(rolls.len() - 1)];
        Turn::unpack(u32::from_le_bytes([low, middle, high, 0]))
    }
}

/// From 0 to 1: the throw of a rollout at a ply. Each ply steps round by the square root of another
/// prime, so that any run of rollouts meets the rolls far more evenly than random dice would.
fn throw(rollout: u64, ply: usize) -> f32 {
    const PRIMES: [u8; MOST_PLIES] = [
        2, 3, 7, 13, 19, 29, 31, 41, 43, 53, 59, 71, 73, 89, 107, 109, 113, 127, 131, 137, 139,
        151, 157, 163,
    ];
    let stride = (f64::from(PRIMES[ply]).sqrt() * (1_u64 << 48) as f64) as u64;
    (mix(ply as u64).wrapping_add(rollout.wrapping_mul(stride)) >> 24 & 0xff_ffff) as f32
        / (1 << 24) as f32
}

/// Plays the rollout with this number from the position after a turn of the root. `take` is given each ply
/// with its residual, and says whether to go on.
pub fn roll_out(
    context: &Context<'_>,
    candidates: &mut Candidates,
    mut position: Position,
    rollout: u64,
    mut take: impl FnMut(usize, &Forecast) -> bool,
) -> Result<(), Stopped> {
    context.control.check(1 + std::mem::take(&mut candidates.nodes))?;
    for ply in 0..rollout_plies(rollout) {
        if candidates.known(&position).is_some() {
            break;
        }
        let key = context.key(&position);
        let expansion: Expansion = match context.table.get_words(key) {
            Some(words) => cast(words),
            None => {
                let expansion = Expansion::of(context, candidates, &position)?;
                context.table.put_words(
                    key,
                    cast(expansion),
                    KEPT_PLIES.saturating_sub(ply as u32),
                );
                context.note_growth();
                expansion
            }
        };
        context.control.reach(ply as u32 + 2);
        if !take(ply, &expansion.residual()) {
            break;
        }
        let Ok(next) = position.play(Roll::FREE, expansion.turn(&position, throw(rollout, ply)))
        else {
            break;
        };
        position = next;
    }
    Ok(())
}
