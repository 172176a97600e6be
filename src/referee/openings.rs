//! The position from which the games of a round start.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::deal::{Deal, shuffle};
use crate::game::{Position, Roll, Variant};
use crate::notation::{FenError, is_fen4, parse_fen};
use crate::record::{Reader, RecordError, TextError, decode};

/// Without dice and without a file, this many random turns make the rounds differ.
const RANDOM_TURNS: usize = 8;
const MOST_BYTES: u64 = 64 << 20;
const MOST_OPENINGS: usize = 1_000_000;

#[derive(Debug)]
pub struct Openings {
    pub(super) variant: Variant,
    /// Empty without a file.
    positions: Vec<Position>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("the openings file {0} cannot be read: {1}")]
    Unreadable(String, io::Error),
    #[error("the openings file {0} is larger than 64 MiB or a million openings")]
    TooLarge(String),
    #[error("the openings file {0} has no opening")]
    Empty(String),
    #[error("{0}, {1}")]
    Text(String, TextError),
    #[error("{0}, line {1}: {2}")]
    Fen(String, u64, FenError),
    #[error("{0}, line {1}: the game is over; give plies=N to use the first turns of a record")]
    Over(String, u64),
    #[error(transparent)]
    Record(#[from] RecordError),
}

impl Openings {
    pub fn standard(variant: Variant) -> Self {
        Self { variant, positions: Vec::new() }
    }

    /// Reads a FEN a line, or records, of which the first `plies` turns count.
    pub fn load(path: &Path, variant: Variant, plies: usize) -> Result<Self, OpeningsError> {
        let (file, mut bytes) = (path.display().to_string(), Vec::new());
        match File::open(path).and_then(|open| open.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
            Err(cause) => return Err(OpeningsError::Unreadable(file, cause)),
            Ok(length) if length as u64 > MOST_BYTES => return Err(OpeningsError::TooLarge(file)),
            Ok(_) => {}
        }
        let mut openings = Self::standard(variant);
        let text = decode(&bytes).map_err(|error| OpeningsError::Text(file.clone(), error))?;
        let lines = (1..).zip(text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let is_fen = |line: &str| {
            is_fen4(line) || line.contains('/') && !line.contains(['[', '{', ';', '%'])
        };
        if lines.clone().next().is_some_and(|(_, line)| is_fen(line)) {
            while let Some((line, start)) = lines.next() {
                let mut fen = start.to_owned();
                // A FEN4 may be broken over lines, as the site breaks it.
                while is_fen4(&fen)
                    && fen.ends_with(['/', '-'])
                    && let Some((_, row)) = lines.next()
                {
                    fen.push_str(row);
                }
                openings.add(&fen, &file, line)?;
            }
        } else {
            let mut reader = Reader::new(&bytes[..], &file);
            while let Some(record) = reader.next() {
                let mut game = record?.game;
                game.truncate(plies);
                if game.position().is_over() {
                    return Err(OpeningsError::Over(file, reader.first_line()));
                }
                openings.add(&game.position().to_string(), &file, reader.first_line())?;
            }
        }
        if openings.positions.is_empty() { Err(OpeningsError::Empty(file)) } else { Ok(openings) }
    }

    fn add(&mut self, fen: &str, file: &str, line: u64) -> Result<(), OpeningsError> {
        match parse_fen(fen, self.variant) {
            Err(cause) => Err(OpeningsError::Fen(file.into(), line, cause)),
            Ok(position) if position.is_over() => Err(OpeningsError::Over(file.into(), line)),
            Ok(_) if self.positions.len() == MOST_OPENINGS => {
                Err(OpeningsError::TooLarge(file.into()))
            }
            Ok(position) => {
                self.positions.push(position);
                Ok(())
            }
        }
    }

    pub fn shuffle(&mut self, srand: u64) {
        shuffle(&mut self.positions, Deal { srand, round: 0 }.opening_stream());
    }

    /// After how many rounds the same games come again, if they do.
    pub fn repeat_after(&self) -> Option<usize> {
        Some(self.positions.len()).filter(|&count| count > 0 && !self.variant.rules().has_dice())
    }

    /// A position whose game is not over.
    pub fn start(&self, deal: Deal) -> Position {
        if !self.positions.is_empty() {
            return self.positions[(deal.round as usize - 1) % self.positions.len()];
        }
        let mut stream = deal.opening_stream();
        let turns = if self.variant.rules().has_dice() { 0 } else { RANDOM_TURNS };
        (0..turns).fold(Position::start(self.variant), |position, _| {
            let legal = position.legal_turns(Roll::FREE);
            position.after(legal[stream.below(legal.len())])
        })
    }
}
