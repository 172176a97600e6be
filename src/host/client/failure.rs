//! The ways in which an engine can fail.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use crate::game::{IllegalTurn, Turn, Variant};
use crate::notation::Quoted;
use crate::protocol::Answer;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "could not be started: {cause}{}",
        if *.has_spaces { "; its arguments go in args=" } else { "" }
    )]
    Start { cause: io::Error, has_spaces: bool },
    #[error("crashed ({})", .0.map_or("it closed a pipe".into(), |status| status.to_string()))]
    Exited(Option<ExitStatus>),
    #[error("hung: no {} within {:?}", .0.word(), .1)]
    Silent(Answer, Duration),
    #[error("hung: it does not read its input")]
    Deaf,
    #[error("lost on time: no bestmove within the {0:.1?} that it had")]
    Late(Duration),
    #[error("flooded its output: more than 1 MiB without the end of a line of text")]
    EndlessLine,
    #[error("flooded its output: more than a million lines or 64 MiB, and no {}", .0.word())]
    Flood(Answer),
    #[error("gave no legal turn: {0} names none")]
    NoTurn(Quoted),
    #[error("gave no legal turn: {0} is illegal, since {1}")]
    Illegal(Turn, IllegalTurn),
    #[error("refused a command: {0}")]
    Refused(String),
    #[error("lists no option {0}")]
    NoOption(Quoted),
    #[error("does not take {value} for its option {name}; expected {expected}")]
    OptionValue { name: Quoted, value: Quoted, expected: String },
    #[error("does not list {0} among the values of UCI_Variant")]
    NoVariant(Variant),
    #[error("was stopped")]
    Aborted,
}

/// A fault, after which the engine's process is gone. The message reads on from the engine's name.
#[derive(Debug, thiserror::Error)]
pub struct Failure {
    pub fault: Fault,
    /// The last lines that the engine wrote to stderr, safe to print.
    pub stderr: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(f)?;
        if !self.stderr.is_empty() {
            f.write_str("\n  its last lines on stderr:")?;
        }
        self.stderr.iter().try_for_each(|line| write!(f, "\n  | {line}"))
    }
}

/// A line from an engine, cut short and without control characters.
pub(super) fn printable(line: &str) -> String {
    const MOST_CHARACTERS: usize = 300;
    let surplus = line.chars().count().saturating_sub(MOST_CHARACTERS);
    let kept = line.chars().skip(surplus).map(|c| if c.is_control() { ' ' } else { c });
    (surplus > 0).then_some('…').into_iter().chain(kept).collect()
}
