//! The tags of a record.

use super::limits::{MOST_TAG_BYTES, MOST_TAGS, MOST_WORD_BYTES};
use crate::notation::one_line;

/// The tags that are written from the game itself.
const DERIVED: [&str; 5] = ["Variant", "FEN", "Points", "Termination", "Forfeit"];

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_-+#=:.".contains(character)
}

/// Names with their values, in the order given. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag whose name comes from outside, unless the record could then not be read back.
    pub fn try_set(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        if DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)) {
            Err("it follows from the game")
        } else if !(1..=MOST_WORD_BYTES).contains(&name.len()) || !name.chars().all(is_in_name) {
            Err("a name is one word of letters and digits, of up to 256 bytes")
        } else if self.get(name).is_none() && self.0.len() + DERIVED.len() >= MOST_TAGS {
            Err("the game has too many tags")
        } else {
            self.set(name, value);
            Ok(())
        }
    }

    /// Sets a tag. Its value is made to fit: one line of bounded length.
    pub fn set(&mut self, name: &str, value: &str) {
        let mut line = String::new();
        for character in one_line(value) {
            if line.len() + character.len_utf8() > MOST_TAG_BYTES {
                break;
            }
            line.push(character);
        }
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, value)) => *value = line,
            None => self.0.push((name.to_owned(), line)),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
