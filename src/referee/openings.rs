//! The position from which the games of a round start.

use std::path::Path;

use super::deal::{Deal, shuffle};
use crate::game::{Position, Variant};
use crate::host::files::{self, FileError};
use crate::host::native::read_up_to;
use crate::notation::parse_fen;
use crate::opening::random_opening;
use crate::record::{
    ListError, PositionList, Reader, RecordError, TextError, decode, is_position_list,
};

const MOST_BYTES: usize = 64 << 20;
const MOST_OPENINGS: usize = 1_000_000;

#[derive(Debug)]
pub struct Openings {
    pub(super) variant: Variant,
    /// Empty without a file.
    positions: Vec<Position>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("the openings file cannot be read: {0}")]
    Unreadable(#[from] FileError),
    #[error("the openings file {0} is larger than 64 MiB or a million openings")]
    TooLarge(String),
    #[error("the openings file {0} has no opening")]
    Empty(String),
    #[error("{0}, {1}")]
    Text(String, TextError),
    #[error("{0}, line {1}: {2}")]
    Position(String, u64, ListError),
    #[error("{0}, line {1}: the game is over; give plies=N to use the first turns of a record")]
    Over(String, u64),
    #[error(transparent)]
    Record(#[from] RecordError),
}

impl Openings {
    pub fn standard(variant: Variant) -> Self {
        Self { variant, positions: Vec::new() }
    }

    /// Reads a list of positions, a list of lines of turns, or records, of which the first `plies` turns
    /// count. `warn` is told what may have been meant another way.
    pub fn load(
        path: &Path,
        variant: Variant,
        plies: usize,
        warn: &dyn Fn(&str),
    ) -> Result<Self, OpeningsError> {
        let file = files::input_name(path);
        let read = |source| read_up_to(source, MOST_BYTES + 1).map_err(FileError::at(path));
        let bytes = files::open(path).and_then(read)?;
        if bytes.len() > MOST_BYTES {
            return Err(OpeningsError::TooLarge(file));
        }
        let text = decode(&bytes).map_err(|error| OpeningsError::Text(file.clone(), error))?;
        let mut book = Book { file: &file, variant, plies, positions: Vec::new() };
        if is_position_list(&text) {
            if plies != usize::MAX {
                warn(&format!(
                    "{file} is a list of positions, so plies={plies} has no turns to cut"
                ));
            }
            book.add_positions(&text, warn)?;
        } else {
            book.add_games(&book.part_lines(&text, warn), warn)?;
        }
        let positions = book.positions;
        if positions.is_empty() {
            Err(OpeningsError::Empty(file))
        } else {
            Ok(Self { variant, positions })
        }
    }

    /// Has the first round take the opening with this number, from 1.
    pub fn start_at(&mut self, number: usize) {
        let skipped = (number - 1) % self.positions.len().max(1);
        self.positions.rotate_left(skipped);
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
        random_opening(self.variant, &mut deal.opening_stream())
    }
}

/// A file of openings that is being read.
struct Book<'a> {
    file: &'a str,
    variant: Variant,
    plies: usize,
    positions: Vec<Position>,
}

impl Book<'_> {
    fn add_positions(&mut self, text: &str, warn: &dyn Fn(&str)) -> Result<(), OpeningsError> {
        let mut has_warned = false;
        for (line, listed) in PositionList::new(text.as_bytes(), self.variant) {
            let listed =
                listed.map_err(|cause| OpeningsError::Position(self.file.into(), line, cause))?;
            if listed.dice.is_some() && !std::mem::replace(&mut has_warned, true) {
                warn(&format!(
                    "{}, line {line}: the match throws its own dice, and takes no roll from the file",
                    self.file
                ));
            }
            if let Some(doubt) = listed.doubt() {
                warn(&format!("{}, line {line}: {doubt}", self.file));
            }
            self.add(&listed.position, line)?;
        }
        Ok(())
    }

    fn reader<'a>(&self, text: &'a str) -> Reader<'a> {
        // A book with dice serves a match without them too.
        let usual =
            if self.variant == Variant::Diceless { Variant::default() } else { self.variant };
        Reader::new(text.as_bytes(), self.file).of_variant(usual)
    }

    /// The text with an end after each line, if nothing else parts its games and each line is one.
    fn part_lines(&self, text: &str, warn: &dyn Fn(&str)) -> String {
        let text: String = text
            .lines()
            .flat_map(|it| [if it.trim_start().starts_with('#') { "" } else { it }, "\n"])
            .collect();
        let has_turns = |line: &&str| self.reader(line).next().is_some();
        let is_game =
            |line: &str| self.reader(line).all(|it| it.is_ok_and(|it| !it.game.turns().is_empty()));
        let mut lines = text.lines().filter(has_turns);
        if text.contains(['[', '*']) || lines.clone().nth(1).is_none() || !lines.all(is_game) {
            return text;
        }
        if self.reader(&text).next().is_some_and(|it| it.is_ok())
            && self.reader(&text).nth(1).is_none()
        {
            warn(&format!(
                "{}: each line is taken for an opening; if they are one game, end it with *",
                self.file
            ));
        }
        // The star stands before the next line, since a comment may run to the end of this one.
        let mut is_open = false;
        let part = |line| {
            let ends_last = has_turns(&line) && std::mem::replace(&mut is_open, self.is_open(line));
            [if ends_last { "* " } else { "" }, line, "\n"]
        };
        text.lines().flat_map(part).collect()
    }

    /// Whether no result ends a line's game.
    fn is_open(&self, line: &str) -> bool {
        self.reader(line).flatten().last().is_some_and(|record| record.tags.get("Result").is_none())
    }

    fn add_games(&mut self, text: &str, warn: &dyn Fn(&str)) -> Result<(), OpeningsError> {
        let mut reader = self.reader(text);
        while let Some(record) = reader.next() {
            reader.warnings().iter().for_each(|warning| warn(&warning.to_string()));
            let mut game = record?.game;
            game.truncate(self.plies);
            self.add(game.position(), reader.first_line())?;
        }
        Ok(())
    }

    fn add(&mut self, position: &Position, line: u64) -> Result<(), OpeningsError> {
        match parse_fen(&position.to_string(), self.variant) {
            _ if position.is_over() => return Err(OpeningsError::Over(self.file.into(), line)),
            _ if self.positions.len() == MOST_OPENINGS => {
                return Err(OpeningsError::TooLarge(self.file.into()));
            }
            Err(cause) => {
                return Err(OpeningsError::Position(self.file.into(), line, cause.into()));
            }
            Ok(position) => self.positions.push(position),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Roll;

    #[test]
    fn no_king_can_fall_to_the_first_turn_after_a_random_opening_of_modern() {
        for round in 1..=200 {
            let opening = Openings::standard(Variant::Modern).start(Deal { srand: 77, round });
            for turn in opening.legal_turns(Roll::FREE) {
                assert_eq!(opening.after(turn).out().len(), 0, "{opening}");
            }
        }
    }
}
