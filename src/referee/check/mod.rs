//! `chaturaji check-engine`.

mod optional;
mod required;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};

use super::error::{Error, conclude};
use super::output::{say, tell};
use crate::client::{Engine, EngineSpec, Failure, Fault, Hooks, Question};
use crate::game::{Cup, Dice, Game, Played, Position, Roll, Variant};
use crate::notation::Quoted;
use crate::wire::Go;

#[derive(Args)]
#[command(after_help = "Example:\n  chaturaji check-engine python3 my_engine.py")]
pub struct CheckArgs {
    /// How long an answer may take
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// The engine's program, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<String>,
}

/// What is claimed of an engine, and the test of it. Each gets a process of its own.
type Check = (&'static str, fn(Engine) -> Outcome);
type Outcome = Result<(), Problem>;

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("it {}", .0.fault)]
    Failure(#[from] Failure),
    #[error("{0}")]
    Wrong(&'static str),
}

fn ensure(holds: bool, otherwise: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(Problem::Wrong(otherwise)) }
}

/// The same random turns every time, too few to end the game.
fn sample_game(variant: Variant, turns: usize) -> Game {
    let (mut cup, mut game) = (Cup::seeded(1, 0), Game::new(Position::start(variant)));
    for _ in 0..turns {
        let dice = cup.throw(variant);
        let legal = game.position().legal_turns(Roll::of(dice));
        game.play(Played { dice, turn: legal[cup.below(legal.len())] }).expect("it is listed");
    }
    game
}

/// A question with both a depth and a time, so that an engine that knows either answers quickly.
fn quick(position: Position, dice: Option<Dice>) -> Question {
    let go = Go { depth: Some(1), movetime: Some(20), ..Go::default() };
    Question { position, dice, go, allowed: None }
}

/// The start, with dice that move a horse and a pawn.
fn first_turn() -> Question {
    quick(Position::start(Variant::Chaturaji), Dice::new([3, 5], Variant::Chaturaji).ok())
}

impl CheckArgs {
    pub fn run(&self) -> ExitCode {
        conclude(self.check())
    }

    fn check(&self) -> Result<(), Error> {
        let (mut failed, mut mute) = (0, false);
        for (index, &(claim, test)) in required::CHECKS.iter().enumerate() {
            match (!mute).then(|| self.try_out(test)) {
                None => say(format_args!("skip  {claim}"))?,
                Some(Ok(())) => say(format_args!("ok    {claim}"))?,
                Some(Err(Problem::Failure(Failure {
                    fault: Fault::Start { cause, .. }, ..
                }))) => {
                    return Err(Error::NoProgram(Quoted::new(&self.command[0]), cause));
                }
                Some(Err(problem)) => {
                    say(format_args!("FAIL  {claim}: {problem}"))?;
                    if let Problem::Failure(failure) = problem {
                        failure.stderr.iter().for_each(|line| tell(format_args!("      | {line}")));
                    }
                    (failed, mute) = (failed + 1, index < required::BASIC);
                }
            }
        }
        for (claim, test) in optional::CHECKS.into_iter().filter(|_| !mute) {
            match self.try_out(test) {
                Ok(()) => say(format_args!("ok    optional: {claim}"))?,
                Err(problem) => say(format_args!("no    optional: {claim}: {problem}"))?,
            }
        }
        if failed == 0 { Ok(()) } else { Err(Error::ChecksFailed(failed)) }
    }

    fn try_out(&self, test: fn(Engine) -> Outcome) -> Outcome {
        let mut words = self.command.iter().cloned();
        let command = words.next().unwrap_or_default().into();
        let spec = EngineSpec { command, args: words.collect(), ..EngineSpec::default() };
        let patience = Duration::from_secs(self.timeout.into());
        test(Engine::start(&spec, Hooks { patience, ..Hooks::default() })?)
    }
}
