//! Writing a record.

use std::fmt::{self, Write};

use super::Marks;
use super::entry::{Record, words};
use super::movetext::{Item, Written};
use crate::game::{Position, Seat};

pub(super) fn tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    write!(f, "[{name} \"")?;
    escaped(f, value, '"')?;
    f.write_str("\"]\n")
}

/// What stands between the braces of a comment.
pub(super) fn comment_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    escaped(f, &words(text).collect::<Vec<_>>().join(" "), '}')
}

fn comment(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char('{')?;
    comment_text(f, text)?;
    f.write_char('}')
}

/// What follows a turn.
fn notes(f: &mut fmt::Formatter<'_>, marks: Option<&Marks>, text: &str) -> fmt::Result {
    marks.into_iter().try_for_each(|marks| write!(f, "{marks}"))?;
    if text.is_empty() { Ok(()) } else { f.write_str(" ").and_then(|()| comment(f, text)) }
}

fn escaped(f: &mut fmt::Formatter<'_>, text: &str, closer: char) -> fmt::Result {
    text.chars().try_for_each(|character| {
        if character == closer || character == '\\' {
            f.write_char('\\')?;
        }
        f.write_char(character)
    })
}

impl Record {
    pub(super) fn write_forfeit(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forfeit = self.forfeit.as_ref().filter(|_| !self.game.position().is_over());
        forfeit
            .map_or(Ok(()), |it| tag(f, "Forfeit", format!("{} {}", it.seat, it.cause).trim_end()))
    }

    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.game.start();
        let end = self.game.position();
        tag(f, "Variant", start.variant().name())?;
        for seat in Seat::ALL {
            self.name(seat).map_or(Ok(()), |name| tag(f, seat.name(), name))?;
        }
        if *start != Position::start(start.variant()) {
            tag(f, "FEN", &start.to_string())?;
        }
        tag(f, "Points", &end.points().map(|points| points.to_string()).join(" "))?;
        tag(f, "Termination", self.termination())?;
        self.write_forfeit(f)?;
        let is_seat = |name: &str| Seat::ALL.iter().any(|s| s.name().eq_ignore_ascii_case(name));
        let mut others = self.tags.iter().filter(|(name, _)| !is_seat(name));
        others.try_for_each(|(name, value)| tag(f, name, value))
    }

    /// One round to a line.
    fn write_turns(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = self.comments.get(&0) {
            comment(f, text).and_then(|()| writeln!(f))?;
        }
        let mut round = None;
        let mut depth = 0;
        // What stands before the next word, unless that starts a round.
        let mut gap = "";
        let mut lead_in = |f: &mut fmt::Formatter<'_>, gap, position: &Position| match round
            .replace(position.round())
        {
            Some(last) if last == position.round() => f.write_str(gap),
            Some(_) => write!(f, "\n{}. ", position.round()),
            None => write!(f, "{gap}{}. ", position.round()),
        };
        for item in self.movetext() {
            let is_open = matches!(item, Item::Open);
            match item {
                Item::Open => depth = write!(f, "{gap}(").map(|()| depth + 1)?,
                Item::Close => depth = f.write_str(")").map(|()| depth - 1)?,
                Item::Turn(Written { position, played, marks, comment: text }) => {
                    if depth == 0 {
                        lead_in(f, gap, &position)?
                    } else {
                        f.write_str(gap)?
                    }
                    write!(f, "{played}").and_then(|()| notes(f, marks, text))?;
                }
            }
            gap = if is_open { "" } else { " " };
        }
        if let Some(dice) = self.pending {
            lead_in(f, std::mem::replace(&mut gap, " "), self.game.position())?;
            write!(f, "{dice}:")?;
        }
        writeln!(f, "{gap}*")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        writeln!(f)?;
        self.write_turns(f)?;
        writeln!(f)
    }
}
