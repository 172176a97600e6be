//! One line of a list: a position, and what its operations do to it.

use super::error::Flaw;
use super::limits::{MOST_LINE_BYTES, MOST_ROW_LINES};
use super::operations::{Operation, chain, dice, operation, segments, unwrapped};
use super::word::has_moves;
use crate::game::{Dice, IllegalTurn, Played, Position, Roll, Variant};
use crate::notation::{
    FenError, Quoted, SiteError, Squares, TurnError, UnknownName, check_letters, is_fen4, one_line,
    parse_dice, parse_fen, parse_played, parse_site_turn, variant_of,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub position: Position,
    pub dice: Option<Dice>,
    pub id: Option<String>,
    /// A note that may have been meant as turns or dice.
    pub passed_over: Option<Quoted>,
}

#[derive(Debug, thiserror::Error)]
pub enum ListError {
    #[error(transparent)]
    Text(Flaw),
    #[error("the line is longer than {} KiB", MOST_LINE_BYTES >> 10)]
    Long,
    #[error(
        "a quote here is not closed, and its {0} lines are left out; a row may have {MOST_ROW_LINES}"
    )]
    OpenQuote(usize),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Turn(#[from] TurnError),
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("{0} is illegal: {1}")]
    Illegal(Quoted, IllegalTurn),
    #[error("{0} follows the position; expected an operation such as 'roll 35', or ; and a note")]
    Stray(Quoted),
    #[error("{0} is given twice, or differs from the FEN's own field")]
    Repeated(&'static str),
    #[error("the row has {0} cells, and the headings {1}; a FEN with commas needs quotes")]
    Cells(usize, usize),
    #[error("none of these headings is fen or fen4; give that heading to the column of positions")]
    Headings,
}

impl ListError {
    /// Whether the file is of another kind, so that this is its only error.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Text(Flaw::Foreign(_)))
    }
}

/// The position that some fields give, with the operations that stand for its variant and its last fields.
fn start<'a>(
    mut fields: Vec<&'a str>,
    operations: &[Operation<'a>],
    usual: Variant,
) -> Result<Position, ListError> {
    let values = |name| operations.iter().filter(move |it| it.0 == name).map(|it| it.1);
    let given = fields.len();
    let has_fields = (2..=6).contains(&given) && !is_fen4(fields[0]);
    for (place, name) in [(4, "hmvc"), (5, "fmvn")] {
        for value in values(name).filter(|_| has_fields) {
            let defaults = ["", "", "0,0,0,0", "-", "0", "1"];
            fields.extend(defaults.iter().take(place + 1).skip(fields.len()));
            if std::mem::replace(&mut fields[place], value) != value && place < given {
                return Err(ListError::Repeated(name));
            }
        }
    }
    let fen = fields.join(" ");
    let stated = values("variant").map(|name| name.trim_matches('"').parse());
    let variant = match stated.collect::<Result<Vec<Variant>, _>>()?[..] {
        [] => variant_of(&fen, usual),
        [first, ref others @ ..] if others.iter().all(|&other| other == first) => first,
        _ => return Err(ListError::Repeated("the variant")),
    };
    match fen.eq_ignore_ascii_case("startpos") {
        true => Ok(Position::start(variant)),
        false => Ok(parse_fen(&fen, variant)?),
    }
}

impl Listed {
    /// Reads a line, to whose operations a spreadsheet's `columns` add. It is of the `usual` variant unless
    /// it shows another.
    pub(super) fn parse(
        line: &str,
        columns: &[Operation<'_>],
        usual: Variant,
    ) -> Result<Self, ListError> {
        let line = unwrapped(line);
        let segments = segments(&line);
        let words: Vec<_> = segments[0].split_whitespace().collect();
        // Only a known operation may stand in place of a FEN's last fields. Any other word there is a slip.
        let is_operation = |(index, word): (usize, &&str)| {
            let is_name = word.starts_with(char::is_alphabetic) && !word.contains([',', '/']);
            let is_known = !operation(word).0.is_empty() || ["move", "dice"].contains(word);
            index > 0 && is_known || index >= 4 && is_name && segments.len() > 1
        };
        let count = words.iter().enumerate().position(is_operation).unwrap_or(words.len());
        let first =
            words[..count].iter().fold(segments[0], |rest, word| rest[word.len()..].trim_start());
        let own = [first].into_iter().chain(segments[1..].iter().copied()).flat_map(chain);
        let operations: Vec<_> = own.chain(columns.iter().copied()).collect();
        let position = start(words[..count].to_vec(), &operations, usual)?;
        let mut listed = Self { position, dice: None, id: None, passed_over: None };
        operations.into_iter().try_for_each(|operation| listed.apply(operation))?;
        Ok(listed)
    }

    /// A sentence about what was passed over.
    pub fn doubt(&self) -> Option<String> {
        self.passed_over.as_ref().map(|note| {
            format!("{note} is passed over; expected moves, roll or variant, if it is to change the position")
        })
    }

    fn apply(&mut self, (name, operands): Operation<'_>) -> Result<(), ListError> {
        match name {
            "roll" | "dice" => self.set_dice(operands)?,
            "id" => self.set_id(operands),
            "moves" => {
                let (turns, dice) = operands.split_once("roll").unzip();
                let turns = turns.unwrap_or(operands).trim_matches('"');
                turns.split_whitespace().try_for_each(|word| self.play(word))?;
                dice.into_iter().try_for_each(|dice| self.set_dice(dice))?;
            }
            "" => self.note(operands)?,
            _ => {}
        }
        Ok(())
    }

    fn set_dice(&mut self, text: &str) -> Result<(), ListError> {
        let dice = dice(text, self.position.variant())?;
        match self.dice.replace(dice) {
            Some(earlier) if earlier != dice => Err(ListError::Repeated("the roll")),
            _ => Ok(()),
        }
    }

    fn set_id(&mut self, text: &str) {
        let text = text.strip_prefix('"').map_or(text, |it| it.strip_suffix('"').unwrap_or(it));
        // Our own CSV has this mark before an id that a spreadsheet would not keep as text.
        let is_guarded = |rest: &&str| !rest.starts_with(char::is_alphabetic);
        let lines = text.strip_prefix('\'').filter(is_guarded).unwrap_or(text).split('\n');
        self.id = Some(Vec::from_iter(lines.map(|it| String::from_iter(one_line(it)))).join("\n"));
    }

    fn play(&mut self, word: &str) -> Result<(), ListError> {
        let before = self.position;
        self.position = if Squares::Either.are_the_sites(word, &before)? {
            let turn = parse_site_turn(word, &before)?;
            before.play(Roll::FREE, turn).map_err(|_| SiteError::illegal(word, &before, turn))?
        } else {
            let Played { dice, turn } = parse_played(word, before.variant())?;
            let after = before.play(Roll::of(dice), turn);
            let after = after.map_err(|cause| ListError::Illegal(Quoted::new(word), cause))?;
            check_letters(word, &before).map(|()| after)?
        };
        Ok(())
    }

    /// Passes over a note, unless it may be a roll and nothing else.
    fn note(&mut self, text: &str) -> Result<(), ListError> {
        let variant = self.position.variant();
        if parse_dice(text, variant).is_ok() {
            return Err(ListError::Stray(Quoted::new(text)));
        }
        let (name, rest) = text.split_once(' ').unwrap_or((text, text));
        let may_be_roll = name.starts_with(['r', 'R', 'd', 'D']) && dice(rest, variant).is_ok();
        let may_be_variant = rest.parse().is_ok_and(|named: Variant| named != variant);
        if may_be_roll || may_be_variant || rest.split(' ').all(has_moves) {
            self.passed_over.get_or_insert_with(|| Quoted::new(text));
        }
        Ok(())
    }
}
