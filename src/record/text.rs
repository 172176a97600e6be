//! The characters of a file, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::path::Path;

use super::MOST_GAME_BYTES;
use super::error::{Flaw, Located};

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// A record starts with a byte-order mark or in ASCII, so two bytes tell.
    fn of(head: &[u8]) -> Self {
        match head {
            [0xFF, 0xFE] | [1..=0x7F, 0] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] | [0, 1..=0x7F] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }
}

/// Text in any encoding that records may have, with `\n` for its line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = Text::new(bytes);
    std::iter::from_fn(|| text.next()).filter(|&character| character != '\u{FEFF}').collect()
}

/// Whether `path` is a file that begins as records do.
pub fn starts_with_a_tag(path: &Path) -> bool {
    let mut head = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).is_ok()
        && decode(&head).trim_start().starts_with('[')
}

/// A stream of characters in which every line ends with `\n`.
pub(super) struct Text<R> {
    bytes: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    /// The next character, with the offset at which it starts.
    ahead: Option<(char, u64)>,
    after_return: bool,
    line: u64,
    bytes_read: u64,
    /// The offset at which reading gives up.
    limit: u64,
    broken: bool,
    flaw: Option<Located>,
}

impl<R: Read> Text<R> {
    pub fn new(mut source: R) -> Self {
        let mut head = Vec::new();
        let failure = source.by_ref().take(2).read_to_end(&mut head).err();
        Self {
            encoding: Encoding::of(&head),
            bytes: BufReader::new(Cursor::new(head).chain(source)),
            ahead: None,
            after_return: false,
            line: 1,
            bytes_read: 0,
            limit: MOST_GAME_BYTES,
            broken: failure.is_some(),
            flaw: failure.map(|cause| (1, Flaw::Unreadable(cause))),
        }
    }

    /// The line of the next character.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How many bytes come before the next character.
    pub fn offset(&self) -> u64 {
        self.ahead.map_or(self.bytes_read, |(_, offset)| offset)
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
                _ => Some((character, offset)),
            };
        }
        self.ahead.map(|(character, _)| character)
    }

    pub fn next(&mut self) -> Option<char> {
        self.next_if(|_| true)
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let character = self.peek().filter(|&character| wanted(character))?;
        self.ahead = None;
        self.line += u64::from(character == '\n');
        Some(character)
    }

    fn decode(&mut self) -> Option<char> {
        let first = self.byte_if(|_| true)?;
        let character = match self.encoding {
            Encoding::Utf8 if first.is_ascii() => Some(char::from(first)),
            Encoding::Utf8 => self.rest_of_utf8(first),
            Encoding::Utf16(unit) => self.rest_of_utf16(first, unit),
        };
        Some(character.unwrap_or_else(|| {
            self.flaw.get_or_insert((self.line, Flaw::Encoding));
            char::REPLACEMENT_CHARACTER
        }))
    }

    fn rest_of_utf8(&mut self, first: u8) -> Option<char> {
        let mut bytes = [first; 4];
        let bytes = bytes.get_mut(..first.leading_ones() as usize)?;
        for byte in &mut bytes[1..] {
            *byte = self.byte_if(|next| next.leading_ones() == 1)?;
        }
        str::from_utf8(bytes).ok()?.chars().next()
    }

    fn rest_of_utf16(&mut self, first: u8, unit: fn([u8; 2]) -> u16) -> Option<char> {
        let high = unit([first, self.byte_if(|_| true)?]);
        if !(0xD800..0xDC00).contains(&high) {
            return char::from_u32(high.into());
        }
        let low = unit([self.byte_if(|_| true)?, self.byte_if(|_| true)?]);
        char::decode_utf16([high, low]).next()?.ok()
    }

    fn byte_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        if self.bytes.buffer().is_empty() {
            self.refill();
        }
        let byte = self.bytes.buffer().first().copied().filter(|&byte| wanted(byte))?;
        self.bytes.consume(1);
        self.bytes_read += 1;
        Some(byte)
    }

    #[cold]
    fn refill(&mut self) {
        while !self.broken {
            let flaw = match self.bytes_read > self.limit {
                true => Flaw::Endless,
                false => match self.bytes.fill_buf() {
                    Ok(_) => return,
                    Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                    Err(cause) => Flaw::Unreadable(cause),
                },
            };
            self.broken = true;
            self.flaw = Some((self.line, flaw));
        }
    }
}
