//! The tags of a record.

use super::MOST_TAG_BYTES;

/// Names with their values, in the order given. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Sets a tag. Its value is made to fit: one line of bounded length.
    pub fn set(&mut self, name: &str, value: &str) {
        let mut line = String::new();
        for character in value.chars().map(|c| if c.is_control() { ' ' } else { c }) {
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

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
