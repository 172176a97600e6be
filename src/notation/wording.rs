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

/// Whether a character, such as U+202E, is not seen itself and sets the direction of the text after it.
pub fn is_override(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The characters of a name as it is kept and shown: none of them acts on the text round it.
pub fn one_line(text: &str) -> impl Iterator<Item = char> {
    let is_break = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    text.chars().filter(|&it| !is_override(it)).map(move |it| if is_break(it) { ' ' } else { it })
}
