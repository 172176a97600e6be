//! What the rivals would do if the mover passed.

use super::event::Story;
use super::words;
use crate::game::{Position, Turn};
use crate::search::OnePly;

#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    /// The position in which the rival would move, after the passes.
    pub before: Position,
    pub turn: Turn,
    pub text: String,
}

/// Each gain that a rival's best turn would make, for any roll, if the seats before it passed.
pub fn threats(one_ply: &mut OnePly, position: &Position) -> Vec<Threat> {
    let story = Story::of_throws(one_ply, position, Turn::PASS);
    let of_rivals = story.events.iter().filter(|event| event.seat() != position.seat());
    let threats = of_rivals.map(|event| Threat {
        before: event.before,
        turn: event.turn(),
        text: words::threat(event),
    });
    threats.collect()
}
