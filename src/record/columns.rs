//! A list of positions as a spreadsheet saves it: a row of headings, and a row for each position.

use super::cells::{cells, rows};
use super::forms::has_position;
use super::listed::{ListError, Listed};
use super::word::has_moves;
use crate::game::Variant;
use crate::notation::Quoted;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The headings of a position.
const POSITION: [&str; 2] = ["fen", "fen4"];
/// The headings that are operations, in the order in which they are applied.
const OPERATIONS: [&str; 7] = ["variant", "hmvc", "fmvn", "moves", "roll", "dice", "id"];
/// The starts of other headings under which turns to play first, or dice, may have been meant.
const LIKE_MOVES: [&str; 2] = ["move", "turns"];
const LIKE_ROLL: [&str; 4] = ["roll", "dice", "die", "throw"];

/// The row of headings, one of which is that of a position.
pub(super) struct Columns {
    delimiter: char,
    headings: Vec<String>,
}

/// Whether a line is several words in cells, as headings are.
pub(super) fn looks_like_headings(line: &str) -> bool {
    let is_word = |cell: &str| cell.trim_matches([' ', '"']).starts_with(char::is_alphabetic);
    line.contains(DELIMITERS) && line.split(DELIMITERS).all(is_word) && !has_position(line)
}

impl Columns {
    pub fn of(line: &str) -> Option<Self> {
        let columns = DELIMITERS
            .into_iter()
            .map(|delimiter| Self { delimiter, headings: cells(&line.to_lowercase(), delimiter) });
        columns
            .filter(|it| it.headings.iter().any(|heading| POSITION.contains(&heading.as_str())))
            .max_by_key(|it| it.headings.len())
    }

    /// Whether a line that starts as a comment does is a row, with a position in a later cell.
    pub fn has_position(&self, line: &str) -> bool {
        let mut later = self.headings.iter().zip(cells(line, self.delimiter)).skip(1);
        later.any(|(heading, cell)| POSITION.contains(&heading.as_str()) && has_position(&cell))
    }

    /// Whether a text ends within a quoted cell, so that the next line belongs to its row.
    pub fn is_open(&self, text: &str) -> bool {
        text.matches('"').count() % 2 == 1
            && rows(&format!("{text}\n."), self.delimiter).count() == 1
    }

    pub fn read(&self, line: &str, usual: Variant) -> Result<Listed, ListError> {
        let mut row = if self.headings.len() > 1 {
            cells(line, self.delimiter)
        } else {
            vec![line.to_owned()]
        };
        while row.len() > self.headings.len() && row.pop_if(|cell| cell.is_empty()).is_some() {}
        if row.len() > self.headings.len() {
            return Err(ListError::Cells(row.len(), self.headings.len()));
        }
        let row = &row;
        let under = |name: &'static str| {
            let cells = self.headings.iter().zip(row);
            let filled = cells.filter(move |(heading, cell)| *heading == name && !cell.is_empty());
            filled.map(move |(_, cell)| (name, cell.as_str()))
        };
        let position = POSITION.into_iter().flat_map(under).next().map_or("", |(_, cell)| cell);
        let operations: Vec<_> = OPERATIONS.into_iter().flat_map(under).collect();
        let mut listed = Listed::parse(position, &operations, usual)?;
        let is_unclear = |&(heading, cell): &(&String, &String)| {
            let is_like = |starts: &[&str]| starts.iter().any(|start| heading.starts_with(start));
            !OPERATIONS.contains(&heading.as_str())
                && (is_like(&LIKE_MOVES) && cell.split(' ').any(has_moves)
                    || is_like(&LIKE_ROLL) && !cell.is_empty()
                    || cell.parse().is_ok_and(|it: Variant| it != listed.position.variant()))
        };
        let unclear = self.headings.iter().zip(row).find(is_unclear);
        let unclear = unclear.map(|(heading, cell)| Quoted::new(&format!("{heading} {cell}")));
        listed.passed_over = listed.passed_over.or(unclear);
        Ok(listed)
    }
}
