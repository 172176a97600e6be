//! Why a line is refused.

use crate::eval::NetError;
use crate::game::{Dice, DiceError, IllegalTurn, Played};
use crate::notation::Quoted;
use crate::params::ParamError;
use crate::protocol::{BadLine, CommandError};
use crate::search::NoMemory;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error("unknown option {name}; expected {expected}")]
    UnknownOption { name: Quoted, expected: String },
    #[error("{value} is not valid for {option}; expected {expected}")]
    OptionValue { option: &'static str, value: Quoted, expected: String },
    #[error("{option} has no value; expected 'value' and then {expected}")]
    NoOptionValue { option: &'static str, expected: String },
    #[error("Hash stays as it was: {0}")]
    Memory(#[from] NoMemory),
    #[error("SolverMemory stays as it was: {0}")]
    SolverMemory(NoMemory),
    #[error("Threads stays as it was: {0} threads cannot be started: {1}")]
    Threads(usize, std::io::Error),
    #[error("{0} is not valid for EvalFile: {1}; expected a net from 'chaturaji learn' or 'train'")]
    Net(Quoted, NetError),
    #[error("Params stays as it was: {0}")]
    Params(#[from] ParamError),
    #[error("turn {place} of the list, '{played}', is illegal: {cause}; expected a legal turn")]
    IllegalInList { place: usize, played: Played, cause: IllegalTurn },
    #[error("'{0}' is illegal: {1}; expected a legal turn")]
    Illegal(Played, IllegalTurn),
    #[error("'{0}' carries other dice than those that are set; expected {1}")]
    OtherDice(Played, Dice),
    #[error("'roll' cannot be used: {0}")]
    Roll(#[from] DiceError),
    #[error("no dice are set; expected 'roll' before 'legal'")]
    NoDice,
    #[error("there is no 'best' turn for this position; expected 'go' before 'play best'")]
    NoBest,
    #[error("'undo {turns}' goes back past the start; expected at most {played}")]
    FewTurns { turns: usize, played: usize },
    #[error("the last 'position' was refused; expected a valid one, or 'ucinewgame'")]
    NoPosition,
    #[error("the last '{0}' was refused; expected a valid one, or 'position', first")]
    Unsettled(&'static str),
    #[error("a 'roll' was refused, since the variant has no dice; expected 'position' before 'go'")]
    NeedlessRoll,
    #[error("'position' has cleared the dice of the 'roll' before it; expected position, roll, go")]
    Slip,
}
