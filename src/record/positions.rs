//! Lists of positions, one a line: FEN, FEN4 or EPD, bare or in the columns of a spreadsheet.

use std::io::Read;

use super::columns::{Columns, looks_like_headings};
use super::error::Flaw;
use super::forms::{has_position, is_blank};
use super::kind::in_place_of_positions;
use super::limits::{MOST_LINE_BYTES, MOST_ROW_LINES};
use super::listed::{ListError, Listed};
use super::text::CharStream;
use crate::game::Variant;
use crate::notation::is_fen4;

/// A line with its number.
type Line = (u64, Result<String, ListError>);

/// Each position with its line. A bad one is an error in its place.
pub struct PositionList<'a> {
    text: CharStream<'a>,
    usual: Variant,
    columns: Option<Columns>,
    /// A line that was read in search of the rest of the one before it.
    held: Option<Line>,
    is_first: bool,
}

impl<'a> PositionList<'a> {
    /// A position is of the `usual` variant, unless it names another or has the pieces of another.
    pub fn new(source: impl Read + 'a, usual: Variant) -> Self {
        Self { text: CharStream::new(source), usual, columns: None, held: None, is_first: true }
    }

    fn line(&mut self) -> Option<Line> {
        self.held.take().or_else(|| {
            let number = self.text.line();
            let line = self.text.next_line(MOST_LINE_BYTES);
            let line = match self.text.take_flaw() {
                Some((_, flaw)) => Err(ListError::Text(flaw)),
                None => Some(line?).filter(|it| it.len() <= MOST_LINE_BYTES).ok_or(ListError::Long),
            };
            Some((number, line))
        })
    }

    /// The next line that is not blank. Under headings, a row may start with an empty cell, or with an id
    /// such as `#1`.
    fn filled_line(&mut self) -> Option<Line> {
        loop {
            let line = self.line()?;
            let Ok(text) = &line.1 else { return Some(line) };
            let is_row = |columns: &Columns| columns.has_position(text);
            if !is_blank(text.trim()) || self.columns.as_ref().is_some_and(is_row) {
                return Some(line);
            }
        }
    }

    /// Adds the next line, if it `belongs` to this one.
    fn join(&mut self, text: &mut String, next: Option<Line>, belongs: fn(&str) -> bool) -> bool {
        match next {
            Some((_, Ok(line))) if belongs(&line) && text.len() <= MOST_LINE_BYTES => {
                text.extend(["\n", &line]);
                true
            }
            other => {
                self.held = other;
                false
            }
        }
    }

    /// A line with those that go on with it.
    fn whole(&mut self, mut text: String) -> Result<String, ListError> {
        // A FEN4 may be broken over lines, as the site breaks it.
        while is_fen4(&text) && text.trim_end().ends_with(['/', '-']) {
            let next = self.filled_line();
            if !self.join(&mut text, next, |row| !is_fen4(row)) {
                break;
            }
        }
        for lines in 1.. {
            if !self.columns.as_ref().map_or_else(|| has_open_id(&text), |it| it.is_open(&text)) {
                break;
            }
            let is_cell = self.columns.is_some();
            let belongs = if is_cell { |_: &str| true } else { |it: &str| !has_position(it) };
            let next = (lines < MOST_ROW_LINES).then(|| self.line()).flatten();
            match self.join(&mut text, next, belongs) {
                true => {}
                false if lines == 1 => break,
                false => return Err(ListError::OpenQuote(lines)),
            }
        }
        if text.len() > MOST_LINE_BYTES { Err(ListError::Long) } else { Ok(text) }
    }

    fn entry(&mut self) -> Option<(u64, Result<Listed, ListError>)> {
        loop {
            let (number, line) = self.filled_line()?;
            let line = match line.and_then(|line| self.whole(line)) {
                Ok(line) => line,
                Err(error) => return Some((number, Err(error))),
            };
            match ((!line.contains('/')).then(|| Columns::of(&line)).flatten(), &self.columns) {
                (Some(headings), _) => self.columns = Some(headings),
                (None, Some(columns)) => return Some((number, columns.read(&line, self.usual))),
                (None, None) if self.is_first && looks_like_headings(&line) => {
                    return Some((number, Err(ListError::Headings)));
                }
                (None, None) => return Some((number, Listed::parse(&line, &[], self.usual))),
            }
        }
    }
}

/// Whether a text ends within the quotes of an `id`.
fn has_open_id(text: &str) -> bool {
    text.rsplit_once('"')
        .is_some_and(|(before, _)| before.ends_with("id ") && before.matches('"').count() % 2 == 0)
}

impl Iterator for PositionList<'_> {
    type Item = (u64, Result<Listed, ListError>);

    fn next(&mut self) -> Option<Self::Item> {
        let (number, listed) = self.entry()?;
        if std::mem::take(&mut self.is_first)
            && listed.is_err()
            && let Some(kind) = in_place_of_positions(self.text.head())
        {
            self.text.stop();
            self.held = None;
            return Some((number, Err(ListError::Text(Flaw::Foreign(kind)))));
        }
        Some((number, listed))
    }
}
