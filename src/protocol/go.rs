//! The limits of a `go`.

use std::fmt;

use super::CommandError;
use super::words::{Words, write_each, write_field};
use crate::game::{Played, Seat, Variant};
use crate::notation::parse_played;

/// Times are in milliseconds, and arrays are by [`Seat::index`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<u64>,
    pub times: [Option<i64>; 4],
    pub increments: [Option<u64>; 4],
    pub movestogo: Option<u32>,
    pub infinite: bool,
    /// Empty for all turns.
    pub searchmoves: Vec<Played>,
}

const EXPECTED: &str = "depth, nodes, movetime, infinite, searchmoves, movestogo, perft, \
    or a clock such as rtime, rinc, p1time or p1inc";

#[derive(Clone, Copy)]
enum Key {
    Depth,
    Nodes,
    MoveTime,
    MovesToGo,
    Infinite,
    SearchMoves,
    Time(Seat),
    Increment(Seat),
}

impl Key {
    fn of(word: &str) -> Option<Self> {
        let seat = |prefix| match prefix {
            "r" | "w" | "p1" => Some(Seat::Red),
            "b" | "p2" => Some(Seat::Blue),
            "y" | "p3" => Some(Seat::Yellow),
            "g" | "p4" => Some(Seat::Green),
            _ => None,
        };
        match word.to_ascii_lowercase().as_str() {
            "depth" => Some(Self::Depth),
            "nodes" => Some(Self::Nodes),
            "movetime" => Some(Self::MoveTime),
            "movestogo" => Some(Self::MovesToGo),
            "infinite" => Some(Self::Infinite),
            "searchmoves" => Some(Self::SearchMoves),
            clock => match clock.strip_suffix("time") {
                Some(prefix) => seat(prefix).map(Self::Time),
                None => seat(clock.strip_suffix("inc")?).map(Self::Increment),
            },
        }
    }
}

fn set<T>(values: &mut [Option<T>; 4], seat: Seat, value: T) {
    if let Some(slot) = values.get_mut(seat.index()) {
        *slot = Some(value);
    }
}

impl Go {
    pub(super) fn parse(words: &mut Words<'_>, variant: Variant) -> Result<Self, CommandError> {
        let mut go = Self::default();
        while let Some(word) = words.peek() {
            let key = Key::of(word).ok_or_else(|| words.expected(EXPECTED))?;
            words.next();
            match key {
                Key::Depth => go.depth = Some(words.number(1..=u32::MAX)?),
                Key::Nodes => go.nodes = Some(words.number(0..=u64::MAX)?),
                Key::MoveTime => go.movetime = Some(words.number(0..=u64::MAX)?),
                Key::MovesToGo => go.movestogo = Some(words.number(1..=u32::MAX)?),
                Key::Infinite => go.infinite = true,
                Key::SearchMoves => go.searchmoves = turns(words, variant)?,
                Key::Time(seat) => set(&mut go.times, seat, words.number(i64::MIN..=i64::MAX)?),
                Key::Increment(seat) => set(&mut go.increments, seat, words.number(0..=u64::MAX)?),
            }
        }
        Ok(go)
    }
}

/// One turn or more, up to the next word that `go` knows.
fn turns(words: &mut Words<'_>, variant: Variant) -> Result<Vec<Played>, CommandError> {
    let mut turns = Vec::new();
    while let Some(word) = words.peek().filter(|word| Key::of(word).is_none()) {
        turns.push(parse_played(word, variant)?);
        words.next();
    }
    if turns.is_empty() { Err(words.expected("a turn")) } else { Ok(turns) }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        for (seat, time) in Seat::ALL.into_iter().zip(self.times) {
            write_field(f, format_args!("{seat}time"), time)?;
        }
        for (seat, increment) in Seat::ALL.into_iter().zip(self.increments) {
            write_field(f, format_args!("{seat}inc"), increment)?;
        }
        write_field(f, "movestogo", self.movestogo)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "movetime", self.movetime)?;
        f.write_str(if self.infinite { " infinite" } else { "" })?;
        f.write_str(if self.searchmoves.is_empty() { "" } else { " searchmoves" })?;
        write_each(f, &self.searchmoves)
    }
}
