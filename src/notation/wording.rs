//! Numbers and outside text as they stand in a message.

use std::fmt;

/// A number with its noun, as in "1 game" and "2 games".
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// A piece of outside text, made safe to name in a one-line message: in quotes, cut short, and
/// with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MOST_CHARACTERS: usize = 60;

    pub fn new(text: &str) -> Self {
        let mut safe = String::new();
        let mut characters = text.chars();
        for character in characters.by_ref().take(Self::MOST_CHARACTERS) {
            match character {
                '\'' | '"' | '\\' => safe.push(character),
                _ => safe.extend(character.escape_debug()),
            }
        }
        safe.extend(characters.next().map(|_| '…'));
        Self(safe)
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0)
    }
}
