//! The characters of a file, which is UTF-8, or UTF-16 with its byte-order mark.

use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use utf8_chars::BufReadCharsExt;

use super::error::{Flaw, Located, TextError};
use super::foreign::Foreign;
use super::limits::{HEAD_BYTES, MOST_GAME_BYTES};
use crate::notation::is_override;

/// A whole text, with `\n` for its line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    let mut text = CharStream::new(bytes);
    let characters = std::iter::from_fn(|| text.next()).filter(|&it| it != '\u{FEFF}').collect();
    let Some((line, flaw)) = text.take_flaw() else { return Ok(characters) };
    Err(TextError { line, flaw: Foreign::binary(text.head()).map_or(flaw, Flaw::Foreign) })
}

/// A stream of characters in which every line ends with `\n`, and none turns the direction of others.
pub(super) struct CharStream<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    /// The next character, with the offset at which it starts.
    ahead: Option<(char, u64)>,
    after_return: bool,
    line: u64,
    bytes_read: u64,
    /// The offset at which reading gives up.
    limit: u64,
    broken: bool,
    flaw: Option<Located>,
    head: String,
}

impl<'a> CharStream<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self::utf8(DecodeReaderBytes::new(source))
    }

    pub fn utf8(source: impl Read + 'a) -> Self {
        Self {
            bytes: BufReader::new(Box::new(source)),
            ahead: None,
            after_return: false,
            line: 1,
            bytes_read: 0,
            limit: MOST_GAME_BYTES,
            broken: false,
            flaw: None,
            head: String::new(),
        }
    }

    /// The line of the next character.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many bytes of UTF-8 come before the next character.
    pub fn offset(&self) -> u64 {
        self.ahead.map_or(self.bytes_read, |(_, offset)| offset)
    }

    /// The start of what has been read, by which the kind of a file is told.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// Reads no further.
    pub fn stop(&mut self) {
        self.broken = true;
        self.ahead = None;
        self.flaw = None;
    }

    pub fn begin_game(&mut self) {
        self.limit = self.bytes_read + MOST_GAME_BYTES;
    }

    /// What went wrong since the last call.
    pub fn take_flaw(&mut self) -> Option<Located> {
        self.flaw.take()
    }

    pub fn peek(&mut self) -> Option<char> {
        while self.ahead.is_none() {
            let offset = self.bytes_read;
            let character = self.decode()?;
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            self.ahead = match character {
                '\n' if after_return => None,
                '\r' => Some(('\n', offset)),
                _ if is_override(character) => None,
                _ => Some((character, offset)),
            };
        }
        self.ahead.map(|(character, _)| character)
    }

    /// The next line, of which a little more than `most` bytes are kept.
    pub fn next_line(&mut self, most: usize) -> Option<String> {
        self.begin_game();
        self.peek()?;
        let mut line = String::new();
        while let Some(character) = self.next().filter(|&character| character != '\n') {
            line.extend((line.len() <= most && character != '\u{FEFF}').then_some(character));
        }
        Some(line)
    }

    pub fn next(&mut self) -> Option<char> {
        self.next_if(|_| true)
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let character = self.peek().filter(|&character| wanted(character))?;
        self.ahead = None;
        if self.head.len() < HEAD_BYTES && character != '\u{FEFF}' {
            self.head.push(character);
        }
        self.line += u64::from(character == '\n');
        Some(character)
    }

    fn decode(&mut self) -> Option<char> {
        let (length, flaw) = match (!self.broken).then(|| self.bytes.read_char_raw())? {
            Ok(Some(_)) if self.bytes_read > self.limit => (0, Flaw::Endless),
            Ok(Some('\0')) => (1, Flaw::Nul),
            Ok(character) => {
                self.bytes_read += character?.len_utf8() as u64;
                return character;
            }
            Err(_) if self.bytes_read > self.limit => (0, Flaw::Endless),
            Err(error) if error.as_bytes().is_empty() => (0, Flaw::Unreadable(error.into())),
            Err(error) => (error.as_bytes().len(), Flaw::Encoding),
        };
        self.bytes_read += length as u64;
        self.broken = length == 0;
        if self.broken || self.flaw.is_none() {
            self.flaw = Some((self.line, flaw));
        }
        (!self.broken).then_some(char::REPLACEMENT_CHARACTER)
    }
}
