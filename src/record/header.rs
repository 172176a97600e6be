//! The tags of a game as they were read: the start that they give, and their check against its end.

use super::entry::{Forfeit, Record, STATED_TERMINATION, words};
use super::error::{Flaw, Located};
use super::limits::MOST_TAGS;
use super::pgn4::{is_site_variant, other_game};
use crate::game::{Position, Seat, Variant};
use crate::notation::{
    Quoted, Squares, is_fen4, is_on_site_board, is_site_move, parse_fen, variant_of,
};

/// The values of `Termination` in the PGN standard, which say nothing that the rules could check.
const STANDARD_TERMINATIONS: [&str; 7] = [
    "abandoned",
    "adjudication",
    "death",
    "emergency",
    "normal",
    "rules infraction",
    "time forfeit",
];

/// What the first turn of a game tells of its notation.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstWord {
    Plain,
    OnSiteBoard,
    /// It has the form and the dots of PGN4, and other squares than the site's Chaturaji.
    Dotted,
}

impl FirstWord {
    pub fn of(turn: &str, is_dotted: bool) -> Self {
        match is_on_site_board(turn) {
            true => Self::OnSiteBoard,
            false if is_dotted && is_site_move(turn) => Self::Dotted,
            false => Self::Plain,
        }
    }
}

/// How a game starts, and how its turns are written.
pub(super) struct Start {
    pub position: Position,
    pub squares: Squares,
    pub is_pgn4: bool,
    /// Whether only the name Chaturaji tells the variant, which may so be `modern` or the game with dice.
    pub is_in_doubt: bool,
}

struct Tag {
    line: u64,
    name: String,
    value: String,
}

#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.tags.iter().any(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn add(&mut self, line: u64, name: String, value: String) -> Result<(), Located> {
        if self.has(&name) {
            return Err((line, Flaw::RepeatedTag(Quoted::new(&name))));
        }
        if self.tags.len() == MOST_TAGS {
            return Err((line, Flaw::ManyTags));
        }
        self.tags.push(Tag { line, name, value });
        Ok(())
    }

    fn take(&mut self, name: &str) -> Option<Tag> {
        let index = self.tags.iter().position(|tag| tag.name.eq_ignore_ascii_case(name))?;
        Some(self.tags.remove(index))
    }

    /// Where no tag tells the variant, the `first` word may, and else it is the `usual` one.
    pub fn start(&mut self, first: FirstWord, usual: Variant) -> Result<Start, Located> {
        let named = self.take("Variant");
        let mut fen = self.take("FEN").map(|tag| ("FEN", tag));
        let name = named.as_ref().map(|tag| tag.value.trim());
        let is_ours = name.is_some_and(|name| Variant::HISTORIC.iter().any(|it| it.name() == name));
        // The site calls `modern` by the name that we have for the game with dice.
        let is_shared = name.is_some_and(|it| it.eq_ignore_ascii_case(Variant::Chaturaji.name()));
        let by_tags = name.is_some_and(is_site_variant)
            || !is_ours && (self.has("RuleVariants") || self.has("StartFen4"));
        let by_word = match first {
            FirstWord::Plain => false,
            FirstWord::OnSiteBoard => name.is_none() || is_shared,
            FirstWord::Dotted => name.is_none() || is_shared && !is_ours,
        };
        let is_pgn4 = by_tags || by_word && fen.is_none();
        let is_in_doubt = is_shared && !by_tags && first != FirstWord::OnSiteBoard;
        let squares = match first {
            // With no tags, such a move is more likely one of four-player chess.
            FirstWord::Dotted if by_tags || name.is_some() => Squares::Ours,
            _ if is_pgn4 => Squares::Site,
            _ => Squares::Either,
        };
        let variant = if is_pgn4 {
            let rules = self.take("RuleVariants");
            let shows_board = self.has("StartFen4") || first == FirstWord::OnSiteBoard;
            if let Some(game) = other_game(name, rules.as_ref().map(|tag| &*tag.value), shows_board)
            {
                return Err((rules.or(named).map_or(1, |tag| tag.line), Flaw::OtherGame(game)));
            }
            if let Some(tag) = self.take("StartFen4") {
                if !is_fen4(&tag.value) {
                    return Err((
                        tag.line,
                        Flaw::OtherGame(format!("the start {}", Quoted::new(&tag.value))),
                    ));
                }
                fen = Some(("StartFen4", tag));
            }
            Variant::Modern
        } else if let Some(tag) = named {
            tag.value.trim().parse().map_err(|cause| (tag.line, Flaw::Name(cause)))?
        } else {
            variant_of(fen.as_ref().map_or("", |(_, tag)| &tag.value), usual)
        };
        for tag in self.tags.iter_mut().filter(|tag| tag.name.eq_ignore_ascii_case("Termination")) {
            if is_pgn4 || STANDARD_TERMINATIONS.contains(&&*tag.value.trim().to_ascii_lowercase()) {
                tag.name = STATED_TERMINATION.to_owned();
            }
        }
        let position = fen.map_or(Ok(Position::start(variant)), |(name, tag)| {
            parse_fen(&tag.value, variant).map_err(|cause| (tag.line, Flaw::Fen(name, cause)))
        })?;
        Ok(Start { position, squares, is_pgn4, is_in_doubt })
    }

    /// Checks the tags that follow from the game, and gives the record the others.
    pub fn finish(mut self, record: &mut Record) -> Result<(), Located> {
        if let Some(tag) = self.take("Points") {
            check_points(&tag, record.game.position())?;
        }
        if let Some(tag) = self.take("Forfeit") {
            record.forfeit = Some(read_forfeit(&tag, record.game.position())?);
        }
        if let Some(tag) = self.take("Termination") {
            check_termination(&tag, record)?;
        }
        for seat in Seat::ALL {
            if let Some(tag) = self.take(seat.name()) {
                record.tags.set(seat.name(), &tag.value);
            }
        }
        self.tags.iter().for_each(|tag| record.tags.set(&tag.name, &tag.value));
        Ok(())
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
    match numbers.map(str::parse::<u16>).collect::<Result<Vec<_>, _>>() {
        Ok(points) if points == end.points() => Ok(()),
        Ok(points) if points.len() == 4 => {
            Err(tag.disagrees("Points", end.points().map(|points| points.to_string()).join(" ")))
        }
        _ => Err(tag.malformed("Points", "four whole numbers, as in \"5 0 2 0\"")),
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
