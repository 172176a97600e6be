//! Splitting a stream of bytes into lines, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use crate::notation::Quoted;

/// The longest line that is read, in bytes, without its ending.
const MOST_BYTES: usize = 1 << 20;
/// How much of a bad line is kept, to tell which command it was.
const HEAD_BYTES: usize = 100;
const BUFFER_BYTES: usize = 16 << 10;

/// A line that is not blank, without a byte-order mark or space at either end.
pub type InputLine = Result<String, BadLine>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLine {
    #[error("the line that starts {} is too long; expected at most 1 MiB", Quoted::new(.head))]
    TooLong { head: String },
    #[error("byte {byte:#04x} after {} is not UTF-8; expected UTF-8 text", Quoted::new(.head))]
    NotUtf8 { head: String, byte: u8 },
}

impl BadLine {
    /// The readable text that the line starts with.
    pub fn head(&self) -> &str {
        match self {
            Self::TooLong { head } | Self::NotUtf8 { head, .. } => head,
        }
    }
}

/// The lines of a stream, which end in LF, CRLF or CR. Blank lines are left out. A stream that
/// fails has ended.
pub struct LineReader<R> {
    source: BufReader<R>,
}

fn is_ending(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn trim(text: &str) -> &str {
    text.trim_start_matches(|first: char| first == '\u{feff}' || first.is_whitespace()).trim_end()
}

fn head(bytes: &[u8]) -> String {
    let start = bytes.get(..HEAD_BYTES).unwrap_or(bytes);
    trim(start.utf8_chunks().next().map_or("", |chunk| chunk.valid())).to_owned()
}

fn decode(bytes: &[u8], length: usize) -> InputLine {
    if length > MOST_BYTES {
        return Err(BadLine::TooLong { head: head(bytes) });
    }
    str::from_utf8(bytes).map(|text| trim(text).to_owned()).map_err(|error| {
        let byte = bytes.get(error.valid_up_to()).copied().unwrap_or_default();
        BadLine::NotUtf8 { head: head(bytes), byte }
    })
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::with_capacity(BUFFER_BYTES, source) }
    }

    /// The next line, if the whole of it has arrived already. This never waits.
    pub fn next_buffered(&mut self) -> Option<InputLine> {
        while self.source.buffer().iter().any(is_ending) {
            let line = self.read_line()?;
            if line.as_deref() != Ok("") {
                return Some(line);
            }
        }
        None
    }

    /// The next line, even a blank one.
    fn read_line(&mut self) -> Option<InputLine> {
        let (mut kept, mut length) = (Vec::new(), 0_usize);
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) | Err(_) => return (length > 0).then(|| decode(&kept, length)),
                Ok(buffer) => buffer,
            };
            let part = buffer.split(is_ending).next().unwrap_or_default();
            let (used, ended) = (part.len(), part.len() < buffer.len());
            length = length.saturating_add(used);
            if length <= MOST_BYTES || kept.len() < HEAD_BYTES {
                kept.extend(if kept.is_empty() { part.trim_ascii_start() } else { part });
            }
            self.source.consume(used + usize::from(ended));
            if ended {
                return Some(decode(&kept, length));
            }
        }
    }
}

impl<R: Read> Iterator for LineReader<R> {
    type Item = InputLine;

    fn next(&mut self) -> Option<InputLine> {
        std::iter::from_fn(|| self.read_line()).find(|line| line.as_deref() != Ok(""))
    }
}
