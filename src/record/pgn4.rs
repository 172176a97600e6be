//! PGN4, in which chess.com writes the games of `modern`: its tags, and writing it.

use std::fmt;

use super::entry::{OUT_OF_TIME, Record, STATED_TERMINATION};
use super::movetext::{Item, Written};
use super::writer::{comment_text, tag};
use crate::game::{Seat, Turn};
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
/// Without rules, a game that `shows_board` is left to be known by that.
pub(super) fn other_game(
    variant: Option<&str>,
    rules: Option<&str>,
    shows_board: bool,
) -> Option<String> {
    let is_one_of =
        |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    if let Some(name) = variant.filter(|name| !is_one_of(name, &[VARIANT, "Chaturaji", "modern"])) {
        return Some(format!("the variant {}", Quoted::new(name)));
    }
    let rules: Vec<_> = match rules {
        Some(rules) => rules.split_whitespace().collect(),
        None => {
            return variant
                .filter(|name| is_site_variant(name) && !shows_board)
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
        let result = self.tags.get("Result")?;
        let end = self.game.position();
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
        let end = record.game.position();
        tag(f, "Variant", VARIANT)?;
        tag(f, "RuleVariants", &RULES.join(" "))?;
        // Without it, other programs take the board to be that of four-player chess.
        tag(f, "StartFen4", &Fen4(record.game.start()).to_string())?;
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

fn write_comment(f: &mut fmt::Formatter<'_>, before: &str, text: &str) -> fmt::Result {
    if text.is_empty() {
        return Ok(());
    }
    write!(f, "{before}{{ ")?;
    comment_text(f, text)?;
    f.write_str(" }")
}

fn write_turn(f: &mut fmt::Formatter<'_>, written: &Written<'_>) -> fmt::Result {
    let &Written { position, played, marks, comment } = written;
    let after_time = comment
        .strip_prefix(OUT_OF_TIME)
        .filter(|rest| played.turn == Turn::RESIGN && (rest.is_empty() || rest.starts_with(' ')));
    match after_time {
        Some(_) => f.write_str("T")?,
        None if played.turn == Turn::PASS => f.write_str("P")?,
        None => write!(f, "{}", SiteTurn(&position, played.turn))?,
    }
    marks.into_iter().try_for_each(|marks| write!(f, "{marks}"))?;
    write_comment(f, " ", after_time.unwrap_or(comment))
}

/// The rounds of the last two turns of a line, by which the next knows whether it starts a round.
#[derive(Clone, Copy, Default)]
struct Rounds {
    last: Option<u32>,
    before: Option<u32>,
}

impl fmt::Display for Pgn4<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(record) = self;
        self.write_tags(f)?;
        write_comment(f, "\n", record.comments.get(&0).map_or("", String::as_str))?;
        let mut rounds = Rounds::default();
        let mut outer = Vec::new();
        let mut has_opened = false;
        for item in record.movetext() {
            match &item {
                Item::Open => {
                    outer.push(rounds);
                    rounds.last = rounds.before;
                    f.write_str(" (")?;
                }
                Item::Close => {
                    rounds = outer.pop().unwrap_or_default();
                    f.write_str(" )")?;
                }
                Item::Turn(turn) => {
                    let round = turn.position.round() - record.game.start().round() + 1;
                    match rounds.last == Some(round) {
                        true => f.write_str(" .. ")?,
                        false if has_opened => write!(f, "{round}. ")?,
                        false => write!(f, "\n{round}. ")?,
                    }
                    rounds = Rounds { last: Some(round), before: rounds.last };
                    write_turn(f, turn)?;
                }
            }
            has_opened = matches!(item, Item::Open);
        }
        f.write_str("\n\n")
    }
}
