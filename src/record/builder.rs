//! A record in the making: what each token means, checked against the rules as it comes.

use super::entry::{OUT_OF_TIME, Record, words};
use super::error::{Doubt, Flaw, Located};
use super::header::Header;
use super::limits::{MOST_COMMENT_BYTES, MOST_WARNINGS};
use super::lines::Lines;
use super::marks::{glyph, split_suffix};
use super::token::{Spacing, Token};
use super::word::{has_moves, split_number, turns};
use crate::game::{Dice, IllegalTurn, Played, Position, Roll, Turn, Variant};
use crate::notation::{
    Quoted, SiteError, check_letters, is_on_site_board, is_site_move, parse_dice, parse_played,
    parse_site_turn,
};

pub(super) struct Builder<'a> {
    pub header: Header,
    lines: Lines,
    /// Whether the start has been set from the tags, which the first turn does.
    started: bool,
    is_pgn4: bool,
    /// Whether it has neither tags nor numbers, which would show where a game starts.
    is_bare: bool,
    /// A roll that waits for its turn.
    pending: Option<Dice>,
    /// The last number of a round, and that as dice if it is out of step and its turn is still to come.
    number: (u32, Option<Dice>),
    comment_bytes: usize,
    doubts: &'a mut Vec<(u64, Doubt)>,
}

impl<'a> Builder<'a> {
    /// For a game that is of the `usual` variant unless it says otherwise.
    pub fn new(usual: Variant, doubts: &'a mut Vec<(u64, Doubt)>) -> Self {
        Self {
            header: Header::default(),
            lines: Lines::new(Position::start(usual)),
            started: false,
            is_pgn4: false,
            is_bare: true,
            pending: None,
            number: (0, None),
            comment_bytes: 0,
            doubts,
        }
    }

    /// Whether a word starts another game, though nothing has ended this one.
    pub fn is_next_game(&self, word: &str, spacing: Spacing) -> bool {
        let game = &self.lines.record.game;
        split_number(word).0 == Some("1")
            && self.lines.open_since().is_none()
            && !game.turns().is_empty()
            && (self.is_pgn4 || spacing.after_gap || game.position().round() > game.start().round())
    }

    pub fn take(&mut self, line: u64, token: Token, spacing: Spacing) -> Result<(), Located> {
        let located = |flaw| (line, flaw);
        match token {
            Token::Tag(tag) => {
                tag.map_err(located).and_then(|(name, value)| self.header.add(line, name, value))
            }
            Token::Comment(text) => {
                let hidden =
                    words(&text).find(|word| has_moves(word)).filter(|_| text.contains('{'));
                self.doubt(line, hidden.map(|word| Doubt::RunawayComment(Quoted::new(word))));
                self.comment(&text).map_err(located)
            }
            Token::RestOfLine(text) => {
                let hidden = words(&text).next().filter(|word| self.started && has_moves(word));
                self.doubt(
                    line,
                    hidden
                        .map(|word| Doubt::TurnInComment(Quoted::new(word.trim_end_matches(';')))),
                );
                self.comment(&text).map_err(located)
            }
            Token::OpenComment => Err((line, Flaw::OpenComment)),
            Token::Open => {
                self.start(false)?;
                self.check_no_roll().map_err(located).and_then(|()| self.lines.open(line))
            }
            Token::Close => self.check_no_roll().and_then(|()| self.lines.close()).map_err(located),
            Token::Word(word) => self.word(line, &word, spacing),
            Token::End(None) => Ok(()),
            Token::End(Some(_)) if self.header.has("Result") => Ok(()),
            Token::End(Some(result)) => self.header.add(line, "Result".to_owned(), result),
        }
    }

    fn doubt(&mut self, line: u64, doubt: Option<Doubt>) {
        if self.doubts.len() < MOST_WARNINGS {
            self.doubts.extend(doubt.map(|doubt| (line, doubt)));
        }
    }

    fn check_no_roll(&self) -> Result<(), Flaw> {
        self.pending.map_or(Ok(()), |dice| Err(Flaw::LoneRoll(dice)))
    }

    pub fn comment(&mut self, text: &str) -> Result<(), Flaw> {
        self.comment_bytes += text.len();
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return Err(Flaw::LongComments);
        }
        self.lines.comment(text);
        Ok(())
    }

    fn word(&mut self, line: u64, word: &str, spacing: Spacing) -> Result<(), Located> {
        // A number needs no dot, but one that is out of step may then be dice.
        if word.parse() == Ok(self.lines.position().round()) {
            return Ok(());
        }
        let (number, rest) = split_number(word);
        self.is_bare &= rest.len() == word.len() && self.header.is_empty();
        if let Some(number) = number {
            self.note_number(number);
        }
        let dotted = spacing.before_dots || rest.contains(['.', '…']);
        for word in turns(rest) {
            self.start(is_on_site_board(word) || dotted && is_site_move(word))?;
            let game = &self.lines.record.game;
            let may_start = self.is_bare
                && spacing.after_gap
                && !game.turns().is_empty()
                && parse_played(word, game.start().variant()).is_ok_and(|it| {
                    it.turn != Turn::PASS && game.start().play(Roll::FREE, it.turn).is_ok()
                });
            self.doubt(line, may_start.then(|| Doubt::Joined(Quoted::new(word))));
            let variant = self.lines.position().variant();
            let dice = self.number.1.take().filter(|it| Dice::new(it.faces(), variant).is_ok());
            self.doubt(line, dice.filter(|_| !word.contains(':')).map(Doubt::DiceAsNumber));
            self.marked_turn(word).map_err(|flaw| (line, flaw))?;
        }
        Ok(())
    }

    fn note_number(&mut self, digits: &str) {
        let (number, last) = (digits.parse().unwrap_or(0), self.number.0);
        let is_in_step = number == self.lines.position().round() || number.wrapping_sub(last) <= 1;
        // The tags may yet give the start another round.
        let may_be_first = !self.started && self.header.has("FEN");
        self.number = (
            number,
            parse_dice(digits, Variant::Cubic).ok().filter(|_| !is_in_step && !may_be_first),
        );
    }

    fn marked_turn(&mut self, word: &str) -> Result<(), Flaw> {
        let (turn, glyph) =
            glyph(word).map_or_else(|| split_suffix(word), |glyph| ("", Some(glyph)));
        match turn {
            "" => {}
            _ if self.lines.is_full() => return Err(Flaw::ManySideTurns),
            _ if self.is_site_turn(turn)? => self.site_turn(turn)?,
            _ => self.turn(turn)?,
        }
        if let Some(glyph) = glyph {
            self.lines.marks().ok_or_else(|| Flaw::StrayMark(Quoted::new(word)))?.add(glyph);
        }
        Ok(())
    }

    /// Our own records of `modern` may have either notation.
    fn is_site_turn(&self, word: &str) -> Result<bool, Flaw> {
        let position = self.lines.position();
        if self.is_pgn4 {
            return Ok(is_site_move(word) || word.parse::<Turn>().is_err());
        }
        if position.variant() != Variant::Modern || !is_on_site_board(word) {
            return Ok(false);
        }
        let is_legal =
            |turn: Option<Turn>| turn.is_some_and(|it| position.play(Roll::FREE, it).is_ok());
        match (is_legal(word.parse().ok()), is_legal(parse_site_turn(word, position).ok())) {
            (true, true) => Err(SiteError::Ambiguous(Quoted::new(word)).into()),
            (is_ours, _) => Ok(!is_ours),
        }
    }

    fn site_turn(&mut self, word: &str) -> Result<(), Flaw> {
        // The site has no word for a forced pass.
        while is_site_move(word) && self.lines.position().begin(Roll::FREE).check_end().is_ok() {
            self.lines.play(Played { dice: None, turn: Turn::PASS }).expect("the pass is allowed");
        }
        let position = *self.lines.position();
        if position.is_over() {
            return Err(Flaw::Illegal(Quoted::new(word), IllegalTurn::GameOver));
        }
        let turn = parse_site_turn(word, &position)?;
        self.lines
            .play(Played { dice: None, turn })
            .map_err(|_| SiteError::illegal(word, &position, turn))?;
        if turn == Turn::RESIGN && word.starts_with('T') {
            self.lines.comment(OUT_OF_TIME);
        }
        Ok(())
    }

    fn turn(&mut self, word: &str) -> Result<(), Flaw> {
        let position = *self.lines.position();
        let illegal = |cause| Flaw::Illegal(Quoted::new(word), cause);
        if self.pending.is_some() && word.contains(':') {
            return Err(Flaw::UnplayedRoll(Quoted::new(word)));
        }
        if let Some(dice) = word.strip_suffix(':') {
            self.pending = Some(parse_dice(dice, position.variant())?);
            return if position.is_over() { Err(illegal(IllegalTurn::GameOver)) } else { Ok(()) };
        }
        let played = parse_played(word, position.variant())?;
        self.lines
            .play(Played { dice: played.dice.or(self.pending.take()), ..played })
            .map_err(illegal)?;
        Ok(check_letters(word, &position)?)
    }

    fn start(&mut self, looks_like_pgn4: bool) -> Result<(), Located> {
        if !std::mem::replace(&mut self.started, true) {
            let (start, is_pgn4) =
                self.header.start(looks_like_pgn4, self.lines.position().variant())?;
            let comments = std::mem::take(&mut self.lines.record.comments);
            (self.lines, self.is_pgn4) = (Lines::new(start), is_pgn4);
            self.lines.record.comments = comments;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, Located> {
        self.start(false)?;
        if let Some(line) = self.lines.open_since() {
            return Err((line, Flaw::OpenSideLine));
        }
        let mut record = Record { pending: self.pending, ..self.lines.record };
        self.header.finish(&mut record).map(|()| record)
    }
}
