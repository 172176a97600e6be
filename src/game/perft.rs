//! Counting the tree of turns, to check and to time the rules.

use super::{KindSet, Position, Roll};

/// A die takes part in this many of the ten rolls: one with each kind of die.
const ROLLS_PER_DIE: u64 = 4;

/// The number of lines of `depth` turns, over every roll that differs and every legal turn.
///
/// `proceed` is asked every few microseconds; once it says no, the answer is `None`. The
/// recursion is `depth` deep, so the caller bounds it.
pub fn perft(position: &Position, depth: u32, proceed: &mut impl FnMut() -> bool) -> Option<u64> {
    match depth {
        0 => Some(1),
        _ if position.is_over() => Some(0),
        1 => Some(count_turns(position)),
        2 if position.rules().moves_per_turn == 1 => {
            proceed().then(|| count_two_single_turns(position))
        }
        _ => {
            let mut total = proceed().then_some(0_u64);
            for &(roll, _) in position.rules().rolls {
                total?;
                position.begin(roll).for_each_turn(|partial| {
                    total = total.and_then(|sum| {
                        Some(sum.saturating_add(perft(&partial.end(), depth - 1, proceed)?))
                    });
                });
            }
            total
        }
    }
}

fn count_two_single_turns(position: &Position) -> u64 {
    let mut total = 0;
    position.begin(Roll::FREE).for_each_turn(|partial| {
        let next = partial.end();
        total += if next.is_over() { 0 } else { count_turns(&next) };
    });
    total
}

/// The legal turns of all rolls together, without making their last moves.
#[inline(always)]
fn count_turns(position: &Position) -> u64 {
    if position.rules().moves_per_turn == 1 {
        return position.board().count_moves(position.seat(), KindSet::ALL).max(1) as u64;
    }
    let start = position.begin(Roll::FREE);
    // Every roll allows the pass, and exactly one allows any given pair of moves.
    let mut turns = position.rules().rolls.len() as u64;
    start.for_each_move(|first| turns += ROLLS_PER_DIE + start.after(first).count_moves() as u64);
    turns
}
