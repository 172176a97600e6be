//! What the checks are made of.

use crate::game::{Dice, Game, Played, Position, Rng, Roll, Variant};
use crate::host::client::{EngineClient, Failure, Question};
use crate::protocol::Go;

/// What is claimed of an engine, and the test of it. Each gets a process of its own.
pub type Check = (&'static str, fn(EngineClient) -> Checked);
pub type Checked = Result<(), Problem>;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("it {}", .0.fault)]
    Failure(#[from] Failure),
    #[error("{0}")]
    Wrong(&'static str),
    /// With the commands that show it.
    #[error("{0}\n      > {lines}", lines = .1.replace('\n', "\n      > "))]
    Rule(String, String),
}

pub fn ensure(holds: bool, otherwise: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Problem::Wrong(otherwise)) }
}

/// The same random turns every time, too few to end the game.
pub fn sample_game(variant: Variant, turns: usize) -> Game {
    let (mut rng, mut game) = (Rng::seeded(1, 0), Game::new(Position::start(variant)));
    for _ in 0..turns {
        let dice = rng.throw(variant);
        let legal = game.position().legal_turns(Roll::of(dice));
        game.play(Played { dice, turn: legal[rng.below(legal.len())] }).expect("it is listed");
    }
    game
}

/// A question with both a depth and a time, so that an engine that knows either answers quickly.
pub fn quick(position: Position, dice: Option<Dice>) -> Question {
    let go = Go { depth: Some(1), movetime: Some(20), ..Go::default() };
    Question { game: Game::new(position), dice, go, allowed: None }
}

/// The start, with dice that move a horse and a pawn.
pub fn first_turn() -> Question {
    quick(Position::start(Variant::Chaturaji), Dice::new([3, 5], Variant::Chaturaji).ok())
}
