//! The review that a game keeps: whole, or as far as it has come.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::job::{Cases, News};
use crate::analysis::{Class, Effort, Examination, Review, ReviewedTurn, Scrutiny};
use crate::game::Game;

/// It has its own copy of the line, so it stays whatever becomes of the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptReview {
    pub game: Rc<Game>,
    pub effort: Effort,
    pub findings: Option<Rc<Review>>,
    /// By their numbers, the turns that a deeper look has put in another class, with the one that they had.
    pub corrections: BTreeMap<usize, Option<Class>>,
}

impl KeptReview {
    /// It takes over what an `earlier` one of as much effort has found about the same first turns.
    pub fn new(game: Game, effort: Effort, earlier: Option<Self>) -> Self {
        let mut review =
            Self { game: Rc::new(game), effort, findings: None, corrections: BTreeMap::new() };
        let is_of_use =
            |old: &Self| old.effort >= effort && old.game.start() == review.game.start();
        if let Some(old) = earlier.filter(is_of_use) {
            let pairs = old.game.turns().iter().zip(review.game.turns());
            let shared = pairs.take_while(|(one, other)| one == other).count();
            // Its verdicts stand, so a lower effort must not make them seem worth less.
            if old.whole().is_some() && old.game == review.game {
                review.effort = old.effort;
            }
            review.corrections.extend(old.corrections.range(..=shared));
            review.findings = old.findings.map(|findings| {
                let mut findings = Rc::unwrap_or_clone(findings);
                findings.turns.retain(|turn| turn.number <= shared);
                findings.reasons.retain(|&number, _| number <= shared);
                Rc::new(Review { end: *review.game.position(), ..findings })
            });
        }
        review
    }

    pub fn turn(&self, number: usize) -> Option<&ReviewedTurn> {
        self.findings.as_ref()?.turn(number)
    }

    /// How many of its turns have a verdict.
    pub fn judged(&self) -> usize {
        self.findings.as_ref().map_or(0, |it| it.turns.len())
    }

    /// The findings, once every turn has been judged.
    pub fn whole(&self) -> Option<&Review> {
        self.findings.as_deref().filter(|it| it.turns.len() == self.game.turns().len())
    }

    /// What is still to be judged.
    pub fn cases(&self) -> Cases {
        let numbers = (1..=self.game.turns().len()).filter(|&number| self.turn(number).is_none());
        Cases {
            game: Game::clone(&self.game),
            numbers: numbers.collect(),
            scrutiny: Scrutiny::Adaptive(self.effort),
            begins_review: self.findings.is_none(),
        }
    }

    /// Takes in the news of its cases. A verdict gives way only to a deeper one.
    pub fn hear(&mut self, news: News) {
        match news {
            News::Begun(review) => self.findings = Some(Rc::new(*review)),
            News::Examined(found) => self.add(*found),
            _ => {}
        }
    }

    fn add(&mut self, found: Examination) {
        let ReviewedTurn { number, verdict, .. } = found.turn;
        match self.turn(number).map(|old| old.verdict) {
            Some(old) if old.depth >= verdict.depth => return,
            Some(old) => {
                let first = self.corrections.remove(&number).unwrap_or(old.class);
                self.corrections.extend((first != verdict.class).then_some((number, first)));
            }
            None => {}
        }
        if let Some(findings) = &mut self.findings {
            Rc::make_mut(findings).insert(found);
        }
    }
}
