//! What a client says to an engine.

use std::fmt;

use super::words::{Words, write_each, write_field};
use super::{CommandError, Go, Verb};
use crate::game::{Dice, Played, Position, Variant};
use crate::notation::{Quoted, parse_dice, parse_fen, parse_played};

/// Perft recurses this deep at most. No count that deep would ever be finished.
const MOST_PERFT_DEPTH: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: Option<String>,
    },
    Debug(bool),
    Stop,
    Quit,
    /// The turns are well formed; whether they are legal is for the engine to find.
    Position {
        start: Position,
        turns: Vec<Played>,
    },
    /// `roll A B`: sets the dice.
    Roll(Dice),
    /// `roll`: has the engine throw them.
    Throw,
    Play(Played),
    PlayBest,
    /// So many turns.
    Undo(usize),
    Go(Go),
    Perft(u32),
    Legal,
    Preview(Played),
    Fen,
    Record,
    Status,
    Eval,
    /// `d`
    Diagram,
    Help,
}

impl Command {
    /// `position` as every engine must understand it: with turns that do not carry their dice.
    #[cfg(feature = "tools")]
    pub fn position(game: &crate::game::Game) -> Self {
        let turns = game.turns().iter().map(|&played| Played { dice: None, ..played }).collect();
        Self::Position { start: *game.start(), turns }
    }

    /// The command on a line that is neither blank nor a comment.
    pub fn parse(line: &str, variant: Variant) -> Result<Self, CommandError> {
        let mut words = Words::new(line);
        let first = words.next().unwrap_or_default();
        let verb = Verb::of(line).ok_or_else(|| CommandError::Unknown(Quoted::new(first)))?;
        let command = match verb {
            Verb::Uci => Self::Uci,
            Verb::IsReady => Self::IsReady,
            Verb::NewGame => Self::NewGame,
            Verb::SetOption => set_option(&mut words)?,
            Verb::Debug if words.accept("on") => Self::Debug(true),
            Verb::Debug if words.accept("off") => Self::Debug(false),
            Verb::Debug => return Err(words.expected("on or off")),
            Verb::Stop => Self::Stop,
            Verb::Quit => Self::Quit,
            Verb::Position => position(&mut words, variant)?,
            Verb::Roll => Self::Roll(dice(&mut words, variant)?),
            Verb::Throw => Self::Throw,
            Verb::Play if words.accept("best") => Self::PlayBest,
            Verb::Play => Self::Play(turn(&mut words, "a turn or best", variant)?),
            Verb::Undo if words.peek().is_none() => Self::Undo(1),
            Verb::Undo => Self::Undo(words.number(1..=u32::MAX)? as usize),
            Verb::Go => Self::Go(Go::parse(&mut words, variant)?),
            Verb::Perft if words.accept("perft") => {
                Self::Perft(words.number(0..=MOST_PERFT_DEPTH)?)
            }
            Verb::Perft => return Err(words.expected("perft N, with no other limit")),
            Verb::Legal => Self::Legal,
            Verb::Preview => Self::Preview(turn(&mut words, "a turn", variant)?),
            Verb::Fen => Self::Fen,
            Verb::Record => Self::Record,
            Verb::Status => Self::Status,
            Verb::Eval => Self::Eval,
            Verb::Diagram => Self::Diagram,
            Verb::Help => Self::Help,
        };
        words.finish().map(|()| command)
    }
}

fn set_option(words: &mut Words<'_>) -> Result<Command, CommandError> {
    if !words.accept("name") {
        return Err(words.expected("name, as in: setoption name Hash value 64"));
    }
    let name = words.until("value");
    if name.is_empty() {
        return Err(words.expected("the name of an option"));
    }
    let value = words.accept("value").then(|| words.remainder().to_owned());
    Ok(Command::SetOption { name, value })
}

fn position(words: &mut Words<'_>, variant: Variant) -> Result<Command, CommandError> {
    let start = if words.accept("startpos") {
        Position::start(variant)
    } else if words.accept("fen") {
        parse_fen(&words.until("moves"), variant)?
    } else {
        return Err(words.expected("startpos or fen"));
    };
    if !words.accept("moves") && words.peek().is_some() {
        return Err(words.expected("moves"));
    }
    let turns = words.map(|word| parse_played(word, variant)).collect::<Result<_, _>>()?;
    Ok(Command::Position { start, turns })
}

/// One turn, whose moves may be a word each.
fn turn(words: &mut Words<'_>, expected: &str, variant: Variant) -> Result<Played, CommandError> {
    let first = words.require(expected)?;
    match words.peek().and_then(|second| parse_played(&format!("{first} {second}"), variant).ok()) {
        Some(both) => words.require(expected).map(|_| both),
        None => Ok(parse_played(first, variant)?),
    }
}

/// `3 5` or `35`.
fn dice(words: &mut Words<'_>, variant: Variant) -> Result<Dice, CommandError> {
    let is_face = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9']);
    let mut faces = words.require("two faces, as in 3 5")?.to_owned();
    if is_face(&faces) {
        if !words.peek().is_some_and(is_face) {
            return Err(words.expected("the face of the second die"));
        }
        faces.extend(words.next());
    }
    Ok(parse_dice(&faces, variant)?)
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uci => f.write_str("uci"),
            Self::IsReady => f.write_str("isready"),
            Self::NewGame => f.write_str("ucinewgame"),
            Self::SetOption { name, value } => {
                write!(f, "setoption name {name}")?;
                write_field(f, "value", value.as_ref())
            }
            Self::Debug(on) => write!(f, "debug {}", if *on { "on" } else { "off" }),
            Self::Stop => f.write_str("stop"),
            Self::Quit => f.write_str("quit"),
            Self::Position { start, turns } => {
                match *start == Position::start(start.variant()) {
                    true => f.write_str("position startpos")?,
                    false => write!(f, "position fen {start}")?,
                }
                f.write_str(if turns.is_empty() { "" } else { " moves" })?;
                write_each(f, turns)
            }
            Self::Roll(dice) => f.write_str("roll").and_then(|()| write_each(f, dice.faces())),
            Self::Throw => f.write_str("roll"),
            Self::Play(played) => write!(f, "play {played}"),
            Self::PlayBest => f.write_str("play best"),
            Self::Undo(turns) => write!(f, "undo {turns}"),
            Self::Go(go) => go.fmt(f),
            Self::Perft(depth) => write!(f, "go perft {depth}"),
            Self::Legal => f.write_str("legal"),
            Self::Preview(played) => write!(f, "preview {played}"),
            Self::Fen => f.write_str("fen"),
            Self::Record => f.write_str("record"),
            Self::Status => f.write_str("status"),
            Self::Eval => f.write_str("eval"),
            Self::Diagram => f.write_str("d"),
            Self::Help => f.write_str("help"),
        }
    }
}
