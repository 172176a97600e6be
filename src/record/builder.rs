//! A record in the making: what each token means, checked against the rules as it comes.

use super::entry::{Record, words};
use super::error::{Doubt, Flaw, Located};
use super::header::{FirstWord, Header, Start};
use super::leftover::Leftover;
use super::limits::{MOST_COMMENT_BYTES, MOST_WARNINGS};
use super::marks::{Signs, split_signs};
use super::token::{Spacing, Token};
use super::turns::Turns;
use super::word::{has_moves, split_number, turns};
use crate::game::{Dice, Game, Position, Roll, Turn, Variant};
use crate::notation::{Quoted, Squares, parse_dice, parse_played};

pub(super) struct Builder<'a> {
    pub header: Header,
    turns: Turns,
    /// Whether the start has been set from the tags, which the first turn does.
    started: bool,
    is_pgn4: bool,
    /// Whether it is read as the game with dice only by a name that `modern` has too.
    may_be_modern: bool,
    /// Whether it has neither tags nor numbers, which would show where a game starts.
    is_bare: bool,
    /// Whether what cannot be read refuses the game, wherever it stands.
    is_strict: bool,
    leftover: Option<Leftover>,
    /// The last number of a round.
    number: u32,
    /// That as dice, if it is out of step and its turn is still to come.
    number_as_dice: Option<Dice>,
    comment_bytes: usize,
    doubts: &'a mut Vec<(u64, Doubt)>,
}

impl<'a> Builder<'a> {
    /// For a game that is of the `usual` variant unless it says otherwise.
    pub fn new(usual: Variant, is_strict: bool, doubts: &'a mut Vec<(u64, Doubt)>) -> Self {
        Self {
            header: Header::default(),
            turns: Turns::new(Position::start(usual), Squares::Either),
            started: false,
            is_pgn4: false,
            may_be_modern: false,
            is_bare: true,
            is_strict,
            leftover: None,
            number: 0,
            number_as_dice: None,
            comment_bytes: 0,
            doubts,
        }
    }

    fn game(&self) -> &Game {
        &self.turns.lines.record.game
    }

    fn position(&self) -> &Position {
        self.turns.lines.position()
    }

    /// Whether a word starts another game, though nothing has ended this one.
    pub fn is_next_game(&self, word: &str, spacing: Spacing) -> bool {
        let game = self.game();
        let is_later = game.position().round() > game.start().round() || game.position().is_over();
        split_number(word).0 == Some("1")
            && self.turns.lines.open_since().is_none()
            && !game.turns().is_empty()
            && (self.is_pgn4 || spacing.after_gap || is_later)
    }

    pub fn take(&mut self, line: u64, token: Token, spacing: Spacing) -> Result<(), Located> {
        let located = |flaw| (line, flaw);
        match token {
            Token::Tag(tag) => {
                tag.map_err(located).and_then(|(name, value)| self.header.add(line, name, value))
            }
            Token::End(None) => Ok(()),
            Token::End(Some(_)) if self.header.has("Result") => Ok(()),
            Token::End(Some(result)) => self.header.add(line, "Result".to_owned(), result),
            Token::Word(word) => self.word(line, &word, spacing),
            // It may have swallowed the turns of this game or of later ones.
            Token::OpenComment(text) if words(&text).any(has_moves) => {
                Err((line, Flaw::OpenComment))
            }
            _ if self.leftover.is_some() => Ok(()),
            Token::OpenComment(text) => {
                self.leave_out(line, &format!("{{{}", text.trim_end()), Flaw::OpenComment)
            }
            Token::Comment(text) => {
                let hidden =
                    words(&text).find(|word| has_moves(word)).filter(|_| text.contains('{'));
                self.doubt(line, hidden.map(|word| Doubt::RunawayComment(Quoted::new(word))));
                self.comment(&text).map_err(located)
            }
            Token::RestOfLine(text) => {
                let hidden = words(&text).next().filter(|word| self.started && has_moves(word));
                let hidden = hidden.map(|word| Quoted::new(word.trim_end_matches(';')));
                self.doubt(line, hidden.map(Doubt::TurnInComment));
                self.comment(&text).map_err(located)
            }
            Token::Open => {
                self.start(line, FirstWord::Plain)?;
                self.check_no_roll().map_err(located).and_then(|()| self.turns.lines.open(line))
            }
            Token::Close => {
                self.check_no_roll().map_err(located)?;
                self.turns.lines.close().or_else(|flaw| self.leave_out(line, ")", flaw))
            }
        }
    }

    fn doubt(&mut self, line: u64, doubt: Option<Doubt>) {
        if self.doubts.len() < MOST_WARNINGS {
            self.doubts.extend(doubt.map(|doubt| (line, doubt)));
        }
    }

    /// Sets aside a word that cannot be read and all after it, if that may be the end of the game.
    fn leave_out(&mut self, line: u64, word: &str, flaw: Flaw) -> Result<(), Located> {
        if self.is_strict {
            return Err((line, flaw));
        }
        self.leftover = Some(Leftover::start(self.game(), line, word, flaw)?);
        Ok(())
    }

    fn check_no_roll(&self) -> Result<(), Flaw> {
        self.turns.pending.map_or(Ok(()), |dice| Err(Flaw::LoneRoll(dice)))
    }

    pub fn comment(&mut self, text: &str) -> Result<(), Flaw> {
        self.comment_bytes += text.len();
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return Err(Flaw::LongComments);
        }
        self.turns.lines.comment(text);
        Ok(())
    }

    fn word(&mut self, line: u64, word: &str, spacing: Spacing) -> Result<(), Located> {
        // A number needs no dot, but one that is out of step may then be dice.
        if word.parse() == Ok(self.position().round()) {
            return Ok(());
        }
        let (number, rest) = split_number(word);
        self.is_bare &= rest.len() == word.len() && self.header.is_empty();
        if let Some(number) = number {
            self.note_number(number);
        }
        let is_dotted = spacing.before_dots || rest.contains(['.', '…']);
        for word in turns(rest) {
            if let Some(leftover) = self.leftover.take() {
                self.leftover = Some(leftover.add(self.game(), word)?);
                continue;
            }
            // While all seats live, a lone `#` holds no place, and may start a remark.
            let is_remark = word == "#" && self.position().out().len() == 0;
            let (turn, signs) = if is_remark { (word, "") } else { split_signs(word) };
            if !turn.is_empty() {
                self.start(line, FirstWord::of(turn, is_dotted))?;
                self.doubt_turn(line, turn, spacing);
                if let Err(flaw) = self.turns.read(turn) {
                    self.leave_out(line, word, flaw)?;
                    continue;
                }
            } else if signs == "#" {
                self.turns.skip_seat();
            }
            match self.mark(word, signs) {
                Err(flaw) if self.is_strict => return Err((line, flaw)),
                marked => self.doubt(line, marked.err().map(Doubt::Mark)),
            }
        }
        if word == ".." && std::mem::take(&mut self.may_be_modern) {
            let has_no_dice = self.game().turns().iter().all(|played| played.dice.is_none());
            self.doubt(line, has_no_dice.then_some(Doubt::TakenWithDice));
        }
        Ok(())
    }

    fn note_number(&mut self, digits: &str) {
        let number = digits.parse().unwrap_or(0);
        let last = std::mem::replace(&mut self.number, number);
        let is_in_step = number == self.position().round() || number.wrapping_sub(last) <= 1;
        // The tags may yet give the start another round.
        let may_be_first = !self.started && self.header.has("FEN");
        self.number_as_dice =
            parse_dice(digits, Variant::Cubic).ok().filter(|_| !is_in_step && !may_be_first);
    }

    /// Notes what else may have been meant by a turn that is about to be played.
    fn doubt_turn(&mut self, line: u64, word: &str, spacing: Spacing) {
        let game = self.game();
        let may_start = self.is_bare
            && spacing.after_gap
            && !game.turns().is_empty()
            && !game.position().is_over()
            && parse_played(word, game.start().variant()).is_ok_and(|it| {
                it.turn != Turn::PASS && game.start().play(Roll::FREE, it.turn).is_ok()
            });
        self.doubt(line, may_start.then(|| Doubt::Joined(Quoted::new(word))));
        let variant = self.position().variant();
        let dice = self.number_as_dice.take().filter(|it| Dice::new(it.faces(), variant).is_ok());
        self.doubt(line, dice.filter(|_| !word.contains(':')).map(Doubt::DiceAsNumber));
    }

    /// Gives the last turn the signs that end a word.
    fn mark(&mut self, word: &str, signs: &str) -> Result<(), Flaw> {
        match Signs::of(signs) {
            Signs::Idle => Ok(()),
            Signs::Unknown => Err(Flaw::UnknownMark(Quoted::new(word))),
            Signs::Glyph(glyph) => {
                let marks = self.turns.lines.marks();
                marks.map(|it| it.add(glyph)).ok_or_else(|| Flaw::StrayMark(Quoted::new(word)))
            }
        }
    }

    fn start(&mut self, line: u64, first: FirstWord) -> Result<(), Located> {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        let Start { position, squares, is_pgn4, is_in_doubt } =
            self.header.start(first, self.position().variant())?;
        let comments = std::mem::take(&mut self.turns.lines.record.comments);
        self.turns = Turns::new(position, squares);
        self.turns.lines.record.comments = comments;
        self.is_pgn4 = is_pgn4;
        self.may_be_modern = is_in_doubt && !is_pgn4;
        self.doubt(line, (is_in_doubt && is_pgn4).then_some(Doubt::TakenAsModern));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Record, Located> {
        self.start(1, FirstWord::Plain)?;
        let Turns { lines, pending, .. } = self.turns;
        let open_since = lines.open_since();
        if let Some(line) = open_since.filter(|_| self.leftover.is_none()) {
            return Err((line, Flaw::OpenSideLine));
        }
        let mut record =
            Record { pending: pending.filter(|_| open_since.is_none()), ..lines.record };
        match (self.header.finish(&mut record), self.leftover) {
            // The tags show that the game goes on, so the word was a turn of it.
            (Err((_, Flaw::Disagrees { .. })), Some(left)) if !record.game.position().is_over() => {
                Err(left.into_flaw())
            }
            (Ok(()), Some(left)) => {
                // This one is always told.
                self.doubts.truncate(MOST_WARNINGS - 1);
                self.doubts.push(left.into_doubt(&record.game, open_since.is_some()));
                Ok(record)
            }
            (checked, _) => checked.map(|()| record),
        }
    }
}
