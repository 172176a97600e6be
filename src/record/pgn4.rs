//! PGN4, in which chess.com writes the games of `modern`: its tags, and writing it.

use std::fmt;

use super::entry::{OUT_OF_TIME, Record, STATED_TERMINATION};
use super::movetext::{Item, Written};
use super::writer::{comment, notes, tag};
use crate::game::{Position, Seat, Turn};
use crate::notation::{Fen4, Quoted, SiteTurn};

/// The site's name for every game without teams.
const VARIANT: &str = "FFA";
const RULES: [&str; 4] = ["CaptureTheKing", "EnPassant", "PointsForMate=3", "PromoteTo=R"];
/// These make no difference in Chaturaji.
const HARMLESS_RULES: [&str; 3] = ["EnPassant", "SemiAnonymous", "Anonymous"];

/// Whether a `Variant` tag names a kind of game on the site.
pub(super) fn is_site_variant(name: &str) -> bool {
    [VARIANT, "Teams", "Solo"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The name of the game that these values of `Variant` and `RuleVariants` give, unless it is Chaturaji.
pub(super) fn other_game(variant: Option<&str>, rules: Option<&str>) -> Option<String> {
    let is_one_of =
        |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    if let Some(name) = variant.filter(|name| !is_one_of(name, &[VARIANT, "Chaturaji", "modern"])) {
        return Some(format!("the variant {}", Quoted::new(name)));
    }
    let rules: Vec<_> = match rules {
        Some(rules) => rules.split_whitespace().collect(),
        None => {
            return variant
                .filter(|name| is_site_variant(name))
                .map(|_| "four-player chess, with no RuleVariants".into());
        }
    };
    let added =
        rules.iter().find(|rule| !is_one_of(rule, &RULES) && !is_one_of(rule, &HARMLESS_RULES));
    let lacking =
        RULES.iter().find(|rule| !is_one_of(rule, &rules) && !HARMLESS_RULES.contains(rule));
    let added = added.map(|rule| format!("one with the rule {}", Quoted::new(rule)));
    added.or(lacking.map(|rule| format!("one without the rule {rule}")))
}

impl Record {
    /// A sentence about a `Result` of the site whose points are not those that we count.
    pub fn dispute(&self) -> Option<String> {
        let (result, end) = (self.tags.get("Result")?, self.game.position());
        let entry = |text| {
            let (name, points) = str::rsplit_once(text, ':')?;
            Some((name.trim(), points.trim().parse::<u16>().ok()?))
        };
        let result = result.replace(['–', '—'], "-");
        let stated: Vec<_> = result.split(" - ").map(entry).collect::<Option<_>>()?;
        let counted = Seat::ALL.map(|seat| {
            (self.name(seat).unwrap_or(seat.name()).trim(), end.points()[seat.index()])
        });
        let sorted = |entries: &[(&str, u16)], by_name: bool| {
            let mut entries: Vec<_> = entries
                .iter()
                .map(|&(name, points)| (by_name.then(|| name.to_owned()), points))
                .collect();
            entries.sort();
            entries
        };
        // Where the names do not tell whose points are whose, only the points are compared.
        let by_name = stated.iter().all(|(name, _)| counted.iter().any(|(known, _)| known == name));
        if stated.len() != 4
            || !end.rules().counts_places
            || sorted(&stated, by_name) == sorted(&counted, by_name)
        {
            return None;
        }
        let counted = Seat::ALL
            .map(|seat| format!("{} {}", seat.name(), end.points()[seat.index()]))
            .join(", ");
        let stated: Vec<_> =
            stated.iter().map(|(name, points)| format!("{} {points}", Quoted::new(name))).collect();
        Some(format!(
            "The file's Result has {}, but its moves give {counted}. The figures here follow the moves.",
            stated.join(", ")
        ))
    }
}

/// A record of `modern`, which `Display` writes as PGN4, with a blank line after it.
pub struct Pgn4<'a>(pub &'a Record);

impl Pgn4<'_> {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(record) = self;
        let (start, end) = (record.game.start(), record.game.position());
        tag(f, "Variant", VARIANT)?;
        tag(f, "RuleVariants", &RULES.join(" "))?;
        if *start != Position::start(start.variant()) {
            tag(f, "StartFen4", &Fen4(start).to_string())?;
        }
        for (name, value) in record.tags.iter() {
            tag(f, if name == STATED_TERMINATION { "Termination" } else { name }, value)?;
        }
        record.write_forfeit(f)?;
        if end.is_over() && record.tags.get("Result").is_none() {
            let entry = |seat: Seat| {
                format!(
                    "{}: {}",
                    record.name(seat).unwrap_or(seat.name()),
                    end.points()[seat.index()]
                )
            };
            tag(f, "Result", &Seat::ALL.map(entry).join(" - "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Pgn4<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        let (Self(record), mut round) = (self, None);
        if let Some(text) = record.comments.get(&0) {
            writeln!(f).and_then(|()| comment(f, text))?;
        }
        let mut depth = 0;
        for item in record.movetext() {
            let Written { position, played, marks, comment } = match item {
                Item::Turn(turn) => turn,
                Item::Open | Item::Close => {
                    let opens = matches!(item, Item::Open);
                    depth += if opens { 1 } else { -1 };
                    f.write_str(if opens { " (" } else { " )" })?;
                    continue;
                }
            };
            match depth == 0 && round.replace(position.round()) != Some(position.round()) {
                true => write!(f, "\n{}. ", position.round() - record.game.start().round() + 1)?,
                false => f.write_str(" .. ")?,
            }
            let after_time = comment.strip_prefix(OUT_OF_TIME).filter(|rest| {
                played.turn == Turn::RESIGN && (rest.is_empty() || rest.starts_with(' '))
            });
            match after_time {
                Some(_) => f.write_str("T")?,
                None => SiteTurn(&position, played.turn).fmt(f)?,
            }
            notes(f, marks, after_time.unwrap_or(comment))?;
        }
        f.write_str("\n\n")
    }
}
