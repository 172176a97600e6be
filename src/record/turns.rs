//! The turn that a word stands for, in our notation or in that of chess.com, played as it is read.

use super::entry::OUT_OF_TIME;
use super::error::Flaw;
use super::lines::Lines;
use crate::game::{Dice, IllegalTurn, Played, Position, Roll, Turn, Variant};
use crate::notation::{
    Quoted, SiteError, Squares, check_letters, is_site_move, parse_dice, parse_played,
    parse_site_turn,
};

pub(super) struct Turns {
    pub lines: Lines,
    squares: Squares,
    /// A roll that waits for its turn.
    pub pending: Option<Dice>,
    /// How many seats that are out sit between the last mover and the next, and have had no word yet.
    skipped_seats: usize,
}

fn must_pass(position: &Position) -> bool {
    position.begin(Roll::FREE).check_end().is_ok()
}

impl Turns {
    pub fn new(start: Position, squares: Squares) -> Self {
        Self { lines: Lines::new(start), squares, pending: None, skipped_seats: 0 }
    }

    /// Plays a word that has no number and no marks.
    pub fn read(&mut self, word: &str) -> Result<(), Flaw> {
        let position = *self.lines.position();
        let is_modern = position.variant() == Variant::Modern;
        match word {
            _ if self.lines.is_full() => Err(Flaw::ManySideTurns),
            "S" | "C" | "D" if is_modern => self.site_ending(word, &position),
            "P" | "--" if is_modern => self.site_pass(word, &position),
            _ if self.squares.are_the_sites(word, &position)? => self.site_turn(word),
            _ => self.own_turn(word, &position),
        }
    }

    fn play(&mut self, played: Played) -> Result<(), IllegalTurn> {
        let mover = self.lines.position().seat();
        self.lines.play(played)?;
        self.skipped_seats = self.lines.position().seat().after(mover.plus(1));
        Ok(())
    }

    fn play_site(&mut self, word: &str, turn: Turn) -> Result<(), Flaw> {
        let position = *self.lines.position();
        let played = self.play(Played { dice: None, turn });
        Ok(played.map_err(|_| SiteError::illegal(word, &position, turn))?)
    }

    /// The site's words for a stalemate, a claimed win and an agreed draw. The first two put the mover out.
    fn site_ending(&mut self, word: &str, position: &Position) -> Result<(), Flaw> {
        let refuse = |meaning| Err(Flaw::SiteEnding(Quoted::new(word), meaning));
        match word {
            _ if position.is_over() => Ok(()),
            "S" if must_pass(position) => {
                self.play_site(word, Turn::RESIGN).map(|()| self.lines.comment("stalemate"))
            }
            "C" if position.claim().is_some() => self.play_site(word, Turn::RESIGN),
            "S" => refuse("a stalemate"),
            "C" => refuse("a win that is claimed"),
            _ => refuse("a draw"),
        }
    }

    /// A pass, or a word that only holds the place of a seat that is out.
    fn site_pass(&mut self, word: &str, position: &Position) -> Result<(), Flaw> {
        let is_pass = self.skipped_seats == 0 && must_pass(position);
        if position.is_over() || position.out().len() > 0 && !is_pass {
            self.skip_seat();
            return Ok(());
        }
        self.play_site(word, Turn::PASS)
    }

    /// Notes a word that holds the place of a seat that is out.
    pub fn skip_seat(&mut self) {
        self.skipped_seats = self.skipped_seats.saturating_sub(1);
    }

    fn site_turn(&mut self, word: &str) -> Result<(), Flaw> {
        // A forced pass needs no word.
        while is_site_move(word) && must_pass(self.lines.position()) {
            self.play_site(word, Turn::PASS)?;
        }
        let position = *self.lines.position();
        if position.is_over() {
            return Err(Flaw::Illegal(Quoted::new(word), IllegalTurn::GameOver));
        }
        self.play_site(word, parse_site_turn(word, &position)?)?;
        if word == "T" {
            self.lines.comment(OUT_OF_TIME);
        }
        Ok(())
    }

    fn own_turn(&mut self, word: &str, position: &Position) -> Result<(), Flaw> {
        let illegal = |cause| Flaw::Illegal(Quoted::new(word), cause);
        if self.pending.is_some() && word.contains(':') {
            return Err(Flaw::UnplayedRoll(Quoted::new(word)));
        }
        if let Some(dice) = word.strip_suffix(':') {
            let dice = parse_dice(dice, position.variant())?;
            self.pending = (!position.is_over()).then_some(dice);
            return self.pending.map(drop).ok_or_else(|| illegal(IllegalTurn::GameOver));
        }
        let played = parse_played(word, position.variant())?;
        let dice = played.dice.or(self.pending.take());
        if word.contains(char::is_uppercase) && position.play(Roll::of(dice), played.turn).is_ok() {
            check_letters(word, position)?;
        }
        self.play(Played { dice, ..played }).map_err(illegal)
    }
}
