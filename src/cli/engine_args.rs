//! The flag `--engine`, which may be given many times, each with many words.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};

const FLAG: &str = "engine";

/// The words of each `--engine`. Clap's derive would run them together.
#[derive(Clone, Debug, Default)]
pub struct EngineArgs(pub Vec<Vec<String>>);

impl FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let engines = matches.get_occurrences::<String>(FLAG).into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let flag = Arg::new(FLAG).long(FLAG).value_name("KEY=VALUE").num_args(1..);
        let help = "An engine: cmd=PATH, and any of args=, dir=, name=, option.NAME=";
        command.arg(flag.action(ArgAction::Append).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
