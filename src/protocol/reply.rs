//! What an engine says to a client.

use std::fmt::{self, Display};

use super::words::write_each;
use super::{Figures, Info, OptionSpec};
use crate::game::{Board, Ending, Move, Piece, Position, Seat, Square, Step, Turn};

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// `id name`
    Name(String),
    /// `id author`
    Author(String),
    Option(OptionSpec),
    UciOk,
    ReadyOk,
    Info(Info),
    /// `info string forecast`, for the `info` line with this `multipv`.
    Forecast {
        multipv: usize,
        figures: Figures,
    },
    /// `info string exact`: the next line with this `multipv` is that of perfect play.
    Exact(usize),
    /// `info string error`
    Error(String),
    /// Any other `info string`.
    Remark(String),
    BestMove(Turn),
    /// The faces thrown; `Dice::new` checks them against a variant.
    Roll([u8; 2]),
    /// `TURN: count`, from a perft.
    Count(Turn, u64),
    Nodes(u64),
    Legal(Vec<Turn>),
    /// One move of a preview, with the points and the board after it.
    Step {
        made: Move,
        step: Step,
        points: [u16; 4],
        board: Board,
    },
    /// `preview left`: the faces not yet used.
    Left(Vec<u8>),
    /// The six fields; `parse_fen` reads them for a variant.
    Fen(String),
    /// The game so far, on one line.
    Record(String),
    Status(Status),
    Eval(Figures),
    /// `bestmove (none)` and its like: the answer is owed, and there is none.
    None(Answer),
}

/// The first word of the line that ends the answer to a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    UciOk,
    ReadyOk,
    Roll,
    BestMove,
    Nodes,
    Legal,
    Preview,
    Fen,
    Record,
    Status,
    Eval,
}

impl Answer {
    pub fn word(self) -> &'static str {
        match self {
            Self::UciOk => "uciok",
            Self::ReadyOk => "readyok",
            Self::Roll => "roll",
            Self::BestMove => "bestmove",
            Self::Nodes => "nodes",
            Self::Legal => "legal",
            Self::Preview => "preview",
            Self::Fen => "fen",
            Self::Record => "record",
            Self::Status => "status",
            Self::Eval => "eval",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Playing { seat: Seat, points: [u16; 4] },
    Over { reason: Ending, points: [u16; 4], winners: Vec<Seat> },
}

impl Status {
    pub fn of(position: &Position) -> Self {
        let points = position.points();
        match position.ending() {
            None => Self::Playing { seat: position.seat(), points },
            Some(reason) => Self::Over { reason, points, winners: position.winners().collect() },
        }
    }
}

/// Items with commas between them, or `-` for none.
fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "-".to_owned() } else { items.join(",") }
}

fn pieces(placed: &[(Square, Piece)]) -> String {
    list(placed.iter().map(|(square, piece)| format!("{piece}{square}")))
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Playing { seat, points } => {
                write!(f, "playing turn {seat} points")?;
                write_each(f, points)
            }
            Self::Over { reason, points, winners } => {
                write!(f, "over reason {reason} points")?;
                write_each(f, points)?;
                write!(f, " winners {}", list(winners))
            }
        }
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option(option) => option.fmt(f),
            Self::UciOk => f.write_str("uciok"),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Info(info) => info.fmt(f),
            Self::Forecast { multipv, figures } => {
                write!(f, "info string forecast {multipv} {figures}")
            }
            Self::Exact(multipv) => write!(f, "info string exact {multipv}"),
            Self::Error(cause) => write!(f, "info string error {cause}"),
            Self::Remark(text) => write!(f, "info string {text}"),
            Self::BestMove(turn) => write!(f, "bestmove {turn}"),
            Self::Roll([first, second]) => write!(f, "roll {first} {second}"),
            Self::Count(turn, count) => write!(f, "{turn}: {count}"),
            Self::Nodes(count) => write!(f, "nodes {count}"),
            Self::Legal(turns) => f.write_str("legal").and_then(|()| write_each(f, turns)),
            Self::Step { made, step, points, board } => {
                let (captures, promotions) = (pieces(&step.captures), pieces(&step.promotions));
                write!(f, "step {made} captures {captures} promotes {promotions} points")?;
                write_each(f, points)?;
                write!(f, " board {board}")
            }
            Self::Left(faces) => write!(f, "preview left {}", list(faces)),
            Self::Fen(fen) => write!(f, "fen {fen}"),
            Self::Record(record) => write!(f, "record {record}"),
            Self::Status(status) => write!(f, "status {status}"),
            Self::Eval(figures) => write!(f, "eval {figures}"),
            Self::None(answer) => write!(f, "{} (none)", answer.word()),
        }
    }
}
