//! The words of a line, and what is said when one is wrong.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{iterator, map_opt, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::notation::{FenError, Quoted, TurnError};

/// Why a line is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("unknown command {0}; expected one that 'help' lists, such as uci, position or go")]
    Unknown(Quoted),
    #[error("nothing follows {after}; expected {expected}")]
    Missing { after: Quoted, expected: String },
    #[error("{word} cannot follow {after}; expected {expected}")]
    Unexpected { word: Quoted, after: Quoted, expected: String },
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Turn(#[from] TurnError),
}

pub(super) fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// The word `name`, in any letter case.
pub(super) fn keyword<'a>(name: &str) -> impl FnMut(&'a str) -> IResult<&'a str, &'a str> {
    move |input| verify(word, |found: &str| found.eq_ignore_ascii_case(name)).parse(input)
}

/// A word that reads as a `T`.
pub(super) fn parsed<T: FromStr>(input: &str) -> IResult<&str, T> {
    map_opt(word, |found| found.parse().ok()).parse(input)
}

/// The words before the first of `ends`, or all words, with one space between them.
pub(super) fn phrase<'a>(ends: &[&str], input: &'a str) -> IResult<&'a str, String> {
    let is_inside = |found: &str| !ends.iter().any(|end| end.eq_ignore_ascii_case(found));
    let mut words = iterator(input, verify(word, is_inside));
    let text = words.by_ref().fold(String::new(), |text, word| match text.is_empty() {
        true => text + word,
        false => text + " " + word,
    });
    words.finish().map(|(rest, ())| (rest, text))
}

/// Writes each item after a space.
pub(super) fn write_each(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    items.into_iter().try_for_each(|item| write!(f, " {item}"))
}

/// Writes ` name value`, if there is a value.
pub(super) fn write_field(
    f: &mut fmt::Formatter<'_>,
    name: impl Display,
    value: Option<impl Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// A place in a command. It remembers the word before, so that an error can point at the place.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    last: &'a str,
    rest: &'a str,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        (self.rest, self.last) = word(self.rest).ok()?;
        Some(self.last)
    }
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { last: "", rest: line }
    }

    pub fn peek(mut self) -> Option<&'a str> {
        self.next()
    }

    /// Passes the next word if it is `name`.
    pub fn accept(&mut self, name: &str) -> bool {
        keyword(name)(self.rest).is_ok() && self.next().is_some()
    }

    /// The error for a next word that is missing or wrong.
    pub fn expected(self, expected: impl Display) -> CommandError {
        let (after, expected) = (Quoted::new(self.last), expected.to_string());
        match self.peek() {
            Some(word) => CommandError::Unexpected { word: Quoted::new(word), after, expected },
            None => CommandError::Missing { after, expected },
        }
    }

    pub fn require(&mut self, expected: &str) -> Result<&'a str, CommandError> {
        self.next().ok_or_else(|| self.expected(expected))
    }

    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, CommandError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Ok((_, number)) = verify(parsed, |number| range.contains(number)).parse(self.rest)
        else {
            let (low, high) = range.into_inner();
            return Err(self.expected(format_args!("a whole number from {low} to {high}")));
        };
        self.next();
        Ok(number)
    }

    /// The words up to `end`, which is left to be read.
    pub fn until(&mut self, end: &str) -> String {
        let (rest, text) = phrase(&[end], self.rest).unwrap_or_default();
        self.rest = rest;
        text
    }

    /// The rest of the line, with its inner spaces as they are.
    pub fn remainder(&mut self) -> &'a str {
        std::mem::take(&mut self.rest).trim()
    }

    pub fn finish(self) -> Result<(), CommandError> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }
}
