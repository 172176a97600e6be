//! A record in the making: its tags and turns, checked against the rules as they come.

use super::entry::{Forfeit, OUT_OF_TIME, Record, SITE_TERMINATION, words};
use super::error::{Flaw, Located};
use super::limits::{MOST_COMMENT_BYTES, MOST_TAGS};
use super::pgn4::{is_site_variant, other_game};
use crate::game::{Game, IllegalTurn, Played, Position, Roll, Seat, Turn, Variant};
use crate::notation::{
    Quoted, SiteError, is_fen4, is_site_move, parse_dice, parse_fen, parse_played, parse_site_turn,
    variant_of,
};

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
    /// Whether it is PGN4.
    is_from_site: bool,
    /// How deep in side lines the text is, and the line on which the outermost starts.
    side_lines: (usize, u64),
}

impl Builder {
    pub fn new() -> Self {
        let record = Record::new(Game::new(Position::start(Variant::default())));
        Self {
            tags: Vec::new(),
            record,
            started: false,
            comment_bytes: 0,
            is_from_site: false,
            side_lines: (0, 0),
        }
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

    /// Whether a word starts another game of PGN4, which has no mark for the end of one.
    pub fn is_next_game(&self, word: &str) -> bool {
        self.is_from_site
            && self.side_lines.0 == 0
            && word.starts_with("1.")
            && !self.record.game.turns().is_empty()
    }

    pub fn word(&mut self, line: u64, word: &str) -> Result<(), Located> {
        let turns = without_number(word);
        if turns.is_empty() && self.side_lines.0 == 0 {
            return Ok(());
        }
        self.start(Some(turns))?;
        if self.record.game.start().variant() != Variant::Modern {
            return self.turn(turns).map_err(|flaw| (line, flaw));
        }
        // A side line is kept as a comment.
        let mut aside = String::new();
        for part in word.split_inclusive(['(', ')']) {
            let text = part.strip_suffix('(').unwrap_or(part);
            if self.side_lines.0 > 0 {
                aside.push_str(text);
                self.side_lines.0 -= usize::from(text.ends_with(')'));
            } else if !text.is_empty() {
                self.comment(line, &std::mem::take(&mut aside))?;
                let mut turns =
                    without_number(text).split(['.', '…']).filter(|turn| !turn.is_empty());
                turns.try_for_each(|turn| self.modern_turn(turn)).map_err(|flaw| (line, flaw))?;
            }
            if text != part {
                let (depth, first) = self.side_lines;
                self.side_lines = (depth + 1, if depth == 0 { line } else { first });
                aside.push('(');
            }
        }
        self.comment(line, &aside)
    }

    /// A turn in the site's notation or in ours.
    fn modern_turn(&mut self, word: &str) -> Result<(), Flaw> {
        if word.parse::<Turn>().is_ok() || !self.is_from_site && !is_site_turn(word) {
            return self.turn(word);
        }
        let game = &mut self.record.game;
        // The site has no word for a forced pass.
        while is_site_move(word) && game.position().begin(Roll::FREE).check_end().is_ok() {
            game.play(Played { dice: None, turn: Turn::PASS }).expect("the pass is allowed");
        }
        let illegal = |cause| Flaw::Illegal(Quoted::new(word), cause);
        if game.position().is_over() {
            return Err(illegal(IllegalTurn::GameOver));
        }
        let (position, turn) = (*game.position(), parse_site_turn(word, game.position())?);
        game.play(Played { dice: None, turn })
            .map_err(|_| SiteError::illegal(word, &position, turn))?;
        if turn == Turn::RESIGN && word.starts_with('T') {
            self.record.comment(self.record.game.turns().len(), OUT_OF_TIME);
        }
        Ok(())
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

    /// Sets the start from the tags, or where they name no variant, by the `first` turn.
    fn start(&mut self, first: Option<&str>) -> Result<(), Located> {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        let (named, mut fen) = (self.take_tag("Variant"), self.take_tag("FEN"));
        let name = named.as_ref().map(|tag| tag.value.trim());
        let is_historic =
            name.is_some_and(|name| Variant::HISTORIC.iter().any(|it| it.name() == name));
        self.is_from_site = name.is_some_and(is_site_variant)
            || !is_historic && (self.has_tag("RuleVariants") || self.has_tag("StartFen4"))
            || name.is_none()
                && fen.is_none()
                && first
                    .and_then(|word| word.split(['.', '…', '(']).next())
                    .is_some_and(is_site_turn);
        let mut fen_name = "FEN";
        let variant = if self.is_from_site {
            let rules = self.take_tag("RuleVariants");
            if let Some(game) = other_game(name, rules.as_ref().map(|tag| &*tag.value)) {
                return Err((rules.or(named).map_or(1, |tag| tag.line), Flaw::OtherGame(game)));
            }
            if let Some(tag) = self.take_tag("StartFen4") {
                if !is_fen4(&tag.value) {
                    return Err((
                        tag.line,
                        Flaw::OtherGame(format!("the start {}", Quoted::new(&tag.value))),
                    ));
                }
                (fen_name, fen) = ("StartFen4", Some(tag));
            }
            if let Some(tag) = self.take_tag("Termination") {
                self.tags.push(Tag { name: SITE_TERMINATION.to_owned(), ..tag });
            }
            Variant::Modern
        } else if let Some(tag) = named {
            tag.value.trim().parse().map_err(|cause| (tag.line, Flaw::Name(cause)))?
        } else {
            variant_of(fen.as_ref().map_or("", |tag| &tag.value), Variant::default())
        };
        self.record.game = Game::new(match fen {
            Some(tag) => parse_fen(&tag.value, variant)
                .map_err(|cause| (tag.line, Flaw::Fen(fen_name, cause)))?,
            None => Position::start(variant),
        });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, Located> {
        self.start(None)?;
        if let (1.., line) = self.side_lines {
            return Err((line, Flaw::OpenSideLine));
        }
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

/// A word without the number of a round before it.
fn without_number(word: &str) -> &str {
    let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.starts_with(['.', '…']) {
        after_number.trim_start_matches(['.', '…'])
    } else {
        word
    }
}

fn is_site_turn(word: &str) -> bool {
    is_site_move(word) || matches!(word, "R" | "T")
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
