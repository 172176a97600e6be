//! Running the checks, and printing a line for each.

use std::cell::Cell;
use std::time::Duration;

use clap::{Args, value_parser};

use super::case::{Checked, Problem};
use super::rules::{self, Queries};
use super::{optional, required};
use crate::cli::error::Error;
use crate::cli::terminal::{say, tell};
use crate::game::Variant;
use crate::host::client::{EngineClient, EngineSpec, Failure, Fault, Hooks};
use crate::notation::Quoted;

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

impl CheckArgs {
    pub fn run(&self) -> Result<(), Error> {
        let (mut failed, mut mute) = (0, false);
        for (index, &(claim, test)) in required::CHECKS.iter().enumerate() {
            match (!mute).then(|| self.try_out(&test)) {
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
        if !mute {
            failed += self.check_rules()?;
        }
        for (claim, test) in optional::CHECKS.into_iter().filter(|_| !mute) {
            match self.try_out(&test) {
                Ok(()) => say(format_args!("ok    optional: {claim}"))?,
                Err(problem) => say(format_args!("no    optional: {claim}: {problem}"))?,
            }
        }
        if failed == 0 { Ok(()) } else { Err(Error::ChecksFailed(failed)) }
    }

    /// Gives the number of variants in which it fails.
    fn check_rules(&self) -> Result<usize, Error> {
        let (queries, mut failed) = (Queries::probe(|probe| self.try_out(probe)), 0);
        for variant in Variant::ALL {
            let is_listed = Cell::new(true);
            let checked = self.try_out(&|engine| {
                is_listed.set(engine.plays(variant));
                if is_listed.get() { rules::check(engine, variant, queries) } else { Ok(()) }
            });
            let claim =
                format!("knows the rules of {variant}, by its answers to {}", queries.names());
            failed += usize::from(checked.is_err());
            match checked {
                Ok(()) if is_listed.get() => say(format_args!("ok    {claim}"))?,
                Ok(()) => {}
                Err(problem) => say(format_args!("FAIL  {claim}: {problem}"))?,
            }
        }
        Ok(failed)
    }

    fn try_out(&self, test: &dyn Fn(EngineClient) -> Checked) -> Checked {
        let mut words = self.command.iter().cloned();
        let command = words.next().unwrap_or_default().into();
        let spec = EngineSpec { command, args: words.collect(), ..EngineSpec::default() };
        let patience = Duration::from_secs(self.timeout.into());
        test(EngineClient::start(&spec, Hooks { patience, ..Hooks::default() })?)
    }
}
