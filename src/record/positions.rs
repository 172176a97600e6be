//! Lists of positions, one a line: FEN, FEN4 or EPD, bare or in the columns of a spreadsheet.

use std::io::Read;

use super::error::Flaw;
use super::text::CharStream;
use crate::game::{Dice, IllegalTurn, Position, Roll, Variant};
use crate::notation::{
    FenError, Quoted, TurnError, is_fen4, parse_dice, parse_fen, parse_played, variant_of,
};

const MOST_LINE_BYTES: usize = 64 << 10;
const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The operations that may stand in place of a FEN's last fields. Any other word there is a slip.
const OPERATIONS: [&str; 12] =
    ["roll", "moves", "id", "hmvc", "fmvn", "bm", "am", "ce", "pv", "acd", "acn", "c0"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub position: Position,
    pub dice: Option<Dice>,
    pub id: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(transparent)]
    Text(Flaw),
    #[error("the line is longer than {} KiB", MOST_LINE_BYTES >> 10)]
    Long,
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error("{0} is illegal: {1}")]
    Illegal(Quoted, IllegalTurn),
    #[error("{0} follows the position; expected an operation such as 'roll 35', or ; and a note")]
    Stray(Quoted),
    #[error("{0} is given twice, or differs from the FEN's own field")]
    Repeated(&'static str),
    #[error("the row has {0} cells, and the headings {1}; a FEN with commas needs quotes")]
    Cells(usize, usize),
}

/// The row of headings, which has a column `fen`.
struct Columns {
    delimiter: char,
    headings: Vec<String>,
}

/// Each position with its line. A bad one is an error in its place.
pub struct PositionList<'a> {
    text: CharStream<'a>,
    /// `None` takes a FEN4 as `modern`, and any other position as of the default variant.
    variant: Option<Variant>,
    columns: Option<Columns>,
    /// A line that was read in search of more rows of a FEN4.
    held: Option<(u64, Result<String, ListError>)>,
}

/// Whether a text is a list of positions, and not of games.
pub fn is_position_list(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !is_blank(line));
    let is_position =
        |line: &str| is_fen4(line) && line.contains(",0") || line.matches('/').count() >= 7;
    let has_headings =
        lines.clone().next().is_some_and(|it| !it.starts_with('[') && Columns::of(it).is_some());
    let first = lines.find(|line| line.starts_with(['[', '{']) || line.contains('/'));
    has_headings
        || first.is_some_and(|line| {
            let head = line.split([';', '{']).next().unwrap_or(line);
            !line.starts_with('[')
                && (is_position(head)
                    || head
                        .split(' ')
                        .next()
                        .is_some_and(|it| it.contains('/') && !it.contains('-')))
        })
}

/// Whether a line holds only a comment, empty cells or a spreadsheet's hint.
fn is_blank(line: &str) -> bool {
    ["#", "%", ";", "//", "sep="].iter().any(|start| line.starts_with(start))
        || line.trim_matches(|c: char| c.is_whitespace() || ",;\"\u{1A}".contains(c)).is_empty()
}

fn cells(line: &str, delimiter: char) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.has_headers(false).delimiter(delimiter as u8).from_reader(line.as_bytes());
    let row = reader.records().flatten().next().unwrap_or_default();
    row.iter().map(|cell| cell.trim().to_owned()).collect()
}

impl Columns {
    fn of(line: &str) -> Option<Self> {
        let columns = DELIMITERS
            .into_iter()
            .map(|delimiter| Self { delimiter, headings: cells(&line.to_lowercase(), delimiter) });
        columns
            .filter(|it| it.headings.iter().any(|heading| heading == "fen"))
            .max_by_key(|it| it.headings.len())
    }

    fn read(&self, line: &str, variant: Option<Variant>) -> Result<Listed, ListError> {
        let mut row = if self.headings.len() > 1 {
            cells(line, self.delimiter)
        } else {
            vec![line.to_owned()]
        };
        while row.len() > self.headings.len() && row.pop_if(|cell| cell.is_empty()).is_some() {}
        if row.len() > self.headings.len() {
            return Err(ListError::Cells(row.len(), self.headings.len()));
        }
        let cell = |name| {
            self.headings
                .iter()
                .zip(&row)
                .find(|(it, cell)| *it == name && !cell.is_empty())
                .map(|it| it.1)
        };
        let mut listed = parse(cell("fen").map_or("", String::as_str), variant)?;
        cell("roll").or(cell("dice")).into_iter().try_for_each(|dice| listed.set_dice(dice))?;
        Ok(Listed { id: cell("id").cloned().or(listed.id), ..listed })
    }
}

impl<'a> PositionList<'a> {
    pub fn new(source: impl Read + 'a, variant: Option<Variant>) -> Self {
        Self { text: CharStream::new(source), variant, columns: None, held: None }
    }

    /// The next line that is not blank.
    fn line(&mut self) -> Option<(u64, Result<String, ListError>)> {
        self.held.take().or_else(|| {
            loop {
                let (number, line) = (self.text.line(), self.text.next_line(MOST_LINE_BYTES));
                if let Some((_, flaw)) = self.text.take_flaw() {
                    return Some((number, Err(ListError::Text(flaw))));
                }
                match line? {
                    line if line.len() > MOST_LINE_BYTES => {
                        return Some((number, Err(ListError::Long)));
                    }
                    line if is_blank(line.trim())
                        && (self.columns.is_none()
                            || !line.contains('/')
                            || line.starts_with('#')) => {}
                    line => return Some((number, Ok(line))),
                }
            }
        })
    }
}

impl Iterator for PositionList<'_> {
    type Item = (u64, Result<Listed, ListError>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (number, mut line) = match self.line()? {
                (number, Ok(line)) => (number, line),
                (number, Err(error)) => return Some((number, Err(error))),
            };
            // A FEN4 may be broken over lines, as the site breaks it.
            while is_fen4(&line)
                && line.trim_end().ends_with(['/', '-'])
                && line.len() < MOST_LINE_BYTES
            {
                match self.line() {
                    Some((_, Ok(row))) if !is_fen4(&row) => line.push_str(row.trim()),
                    other => {
                        self.held = other;
                        break;
                    }
                }
            }
            match (!line.contains('/')).then(|| Columns::of(&line)).flatten() {
                Some(columns) => self.columns = Some(columns),
                None => {
                    let read = |columns: &Columns| columns.read(&line, self.variant);
                    return Some((
                        number,
                        self.columns.as_ref().map_or_else(|| parse(&line, self.variant), read),
                    ));
                }
            }
        }
    }
}

/// The parts of a text between semicolons that are outside quotes, up to a `#`.
fn segments(text: &str) -> Vec<&str> {
    let (mut segments, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, character) in text.char_indices().chain([(text.len(), '\n')]) {
        is_quoted ^= character == '"';
        if !is_quoted && matches!(character, ';' | '#') || character == '\n' {
            segments.push(text[start..index].trim_matches(|c: char| c.is_whitespace() || c == ','));
            start = index + 1;
            if character != ';' {
                break;
            }
        }
    }
    segments
}

/// One line of a list.
fn parse(line: &str, variant: Option<Variant>) -> Result<Listed, ListError> {
    let line = line.trim().replace(['“', '”'], "\"");
    let line = ["position ", "fen "]
        .iter()
        .fold(&*line, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
    // A spreadsheet puts quotes round a cell with commas.
    let line = match line.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((cell, rest)) if !rest.starts_with('"') => format!("{cell};{rest}"),
        Some(_) => cells(line, ',').join(";"),
        None => line.to_owned(),
    };
    let segments = segments(&line);
    let words: Vec<_> = segments[0].split_whitespace().collect();
    let is_operation = |(index, word): (usize, &&str)| {
        let is_name = word.starts_with(char::is_alphabetic) && !word.contains([',', '/']);
        index > 0 && OPERATIONS.contains(word) || index >= 4 && is_name && segments.len() > 1
    };
    let (fields, first) =
        words.split_at(words.iter().enumerate().position(is_operation).unwrap_or(words.len()));
    let (mut fields, first) = (fields.to_vec(), first.join(" "));
    let operations = [&*first].into_iter().chain(segments[1..].iter().copied());
    let operations: Vec<_> =
        operations.map(|it| it.split_once(char::is_whitespace).unwrap_or((it, ""))).collect();
    let given = fields.len();
    for (place, name) in [(4, "hmvc"), (5, "fmvn")] {
        for &(_, value) in operations
            .iter()
            .filter(|(opcode, _)| *opcode == name && (2..=6).contains(&given) && !is_fen4(&line))
        {
            fields.extend(
                ["", "", "0,0,0,0", "-", "0", "1"].iter().take(place + 1).skip(fields.len()),
            );
            if std::mem::replace(&mut fields[place], value.trim()) != value.trim() && place < given
            {
                return Err(ListError::Repeated(name));
            }
        }
    }
    let fen = fields.join(" ");
    let variant = variant.unwrap_or(variant_of(&fen, Variant::default()));
    let position =
        if fen == "startpos" { Position::start(variant) } else { parse_fen(&fen, variant)? };
    let mut listed = Listed { position, dice: None, id: None };
    operations
        .into_iter()
        .try_for_each(|(opcode, operands)| listed.apply(opcode, operands.trim()))?;
    Ok(listed)
}

impl Listed {
    fn set_dice(&mut self, text: &str) -> Result<(), ListError> {
        let dice = parse_dice(&text.replace([' ', '\t'], ""), self.position.variant())?;
        self.dice.replace(dice).map_or(Ok(()), |_| Err(ListError::Repeated("the roll")))
    }

    fn apply(&mut self, opcode: &str, operands: &str) -> Result<(), ListError> {
        match opcode.to_ascii_lowercase().as_str() {
            "roll" => self.set_dice(operands)?,
            "id" => self.id = Some(operands.trim_matches('"').to_owned()),
            "moves" => {
                let (turns, dice) = operands.split_once("roll").unzip();
                for word in turns.unwrap_or(operands).split_whitespace() {
                    let played = parse_played(word, self.position.variant())?;
                    let next = self.position.play(Roll::of(played.dice), played.turn);
                    self.position =
                        next.map_err(|cause| ListError::Illegal(Quoted::new(word), cause))?;
                }
                dice.into_iter().try_for_each(|dice| self.set_dice(dice))?;
            }
            // It may be a roll, and may be anything else.
            number
                if operands.is_empty() && parse_dice(number, self.position.variant()).is_ok() =>
            {
                return Err(ListError::Stray(Quoted::new(number)));
            }
            _ => {}
        }
        Ok(())
    }
}
