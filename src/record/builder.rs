//! A record in the making: its tags and turns, checked against the rules as they come.

use super::entry::{Forfeit, Record, words};
use super::error::{Flaw, Located};
use super::limits::{MOST_COMMENT_BYTES, MOST_TAGS};
use crate::game::{Game, IllegalTurn, Position, Seat, Variant};
use crate::notation::{Quoted, parse_dice, parse_fen, parse_played};

struct Tag {
    line: u64,
    name: String,
    value: String,
}

pub(super) struct Builder {
    tags: Vec<Tag>,
    record: Record,
    /// Whether the start has been set from the tags, which the first turn does.
    started: bool,
    comment_bytes: usize,
}

impl Builder {
    pub fn new() -> Self {
        let record = Record::new(Game::new(Position::start(Variant::default())));
        Self { tags: Vec::new(), record, started: false, comment_bytes: 0 }
    }

    pub fn has_tag(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn tag(&mut self, line: u64, name: String, value: String) -> Result<(), Located> {
        if self.has_tag(&name) {
            return Err((line, Flaw::RepeatedTag(Quoted::new(&name))));
        }
        if self.tags.len() == MOST_TAGS {
            return Err((line, Flaw::ManyTags));
        }
        self.tags.push(Tag { line, name, value });
        Ok(())
    }

    pub fn comment(&mut self, line: u64, text: &str) -> Result<(), Located> {
        self.comment_bytes += text.len();
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return Err((line, Flaw::LongComments));
        }
        self.record.comment(self.record.game.turns().len(), text);
        Ok(())
    }

    pub fn word(&mut self, line: u64, word: &str) -> Result<(), Located> {
        self.start()?;
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let numbered = after_number.starts_with(['.', '…']);
        match if numbered { after_number.trim_start_matches(['.', '…']) } else { word } {
            "" => Ok(()),
            turn => self.turn(turn).map_err(|flaw| (line, flaw)),
        }
    }

    fn turn(&mut self, word: &str) -> Result<(), Flaw> {
        let Record { game, pending, .. } = &mut self.record;
        let variant = game.position().variant();
        if pending.is_some() && word.contains(':') {
            return Err(Flaw::UnplayedRoll(Quoted::new(word)));
        }
        if let Some(dice) = word.strip_suffix(':') {
            *pending = Some(parse_dice(dice, variant)?);
            let over = || Flaw::Illegal(Quoted::new(word), IllegalTurn::GameOver);
            return if game.position().is_over() { Err(over()) } else { Ok(()) };
        }
        let mut played = parse_played(word, variant)?;
        played.dice = played.dice.or(pending.take());
        game.play(played).map_err(|cause| Flaw::Illegal(Quoted::new(word), cause))
    }

    fn take_tag(&mut self, name: &str) -> Option<Tag> {
        let index = self.tags.iter().position(|tag| tag.name.eq_ignore_ascii_case(name))?;
        Some(self.tags.remove(index))
    }

    fn start(&mut self) -> Result<(), Located> {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        let variant = match self.take_tag("Variant") {
            Some(tag) => tag.value.trim().parse().map_err(|cause| (tag.line, Flaw::Name(cause)))?,
            None => Variant::default(),
        };
        self.record.game = Game::new(match self.take_tag("FEN") {
            Some(tag) => {
                parse_fen(&tag.value, variant).map_err(|cause| (tag.line, cause.into()))?
            }
            None => Position::start(variant),
        });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, Located> {
        self.start()?;
        if let Some(tag) = self.take_tag("Points") {
            check_points(&tag, self.record.game.position())?;
        }
        if let Some(tag) = self.take_tag("Forfeit") {
            self.record.forfeit = Some(read_forfeit(&tag, self.record.game.position())?);
        }
        if let Some(tag) = self.take_tag("Termination") {
            check_termination(&tag, &self.record)?;
        }
        for seat in Seat::ALL {
            if let Some(tag) = self.take_tag(seat.name()) {
                self.record.tags.set(seat.name(), &tag.value);
            }
        }
        self.tags.iter().for_each(|tag| self.record.tags.set(&tag.name, &tag.value));
        Ok(self.record)
    }
}

impl Tag {
    fn malformed(&self, name: &'static str, expected: &'static str) -> Located {
        (self.line, Flaw::TagValue { name, value: Quoted::new(&self.value), expected })
    }

    fn disagrees(&self, name: &'static str, played: String) -> Located {
        (self.line, Flaw::Disagrees { name, value: Quoted::new(&self.value), played })
    }
}

fn check_points(tag: &Tag, end: &Position) -> Result<(), Located> {
    let numbers = tag.value.split([' ', '\t', ',']).filter(|number| !number.is_empty());
    match numbers.map(str::parse::<u8>).collect::<Result<Vec<_>, _>>() {
        Ok(points) if points == end.points() => Ok(()),
        Ok(points) if points.len() == 4 => {
            Err(tag.disagrees("Points", end.points().map(|points| points.to_string()).join(" ")))
        }
        _ => Err(tag.malformed("Points", "four of 0 to 255, as in \"5 0 2 0\"")),
    }
}

fn read_forfeit(tag: &Tag, end: &Position) -> Result<Forfeit, Located> {
    if let Some(ending) = end.ending() {
        return Err(tag.disagrees("Forfeit", ending.to_string()));
    }
    let value = tag.value.trim().to_ascii_lowercase();
    let (seat, cause) = value.split_once(' ').unwrap_or((&value, ""));
    let seat = seat.parse().map_err(|_| tag.malformed("Forfeit", FORFEIT_FORM))?;
    Ok(Forfeit { seat, cause: words(cause).collect::<Vec<_>>().join(" ") })
}

const FORFEIT_FORM: &str = "a seat and a cause, as in [Forfeit \"b time\"]";

fn check_termination(tag: &Tag, record: &Record) -> Result<(), Located> {
    match tag.value.trim().to_ascii_lowercase().as_str() {
        stated if stated == record.termination() => Ok(()),
        "forfeit" if !record.game.position().is_over() => {
            Err(tag.malformed("Termination", "with it a tag such as [Forfeit \"b time\"]"))
        }
        _ => Err(tag.disagrees("Termination", record.termination().to_owned())),
    }
}
