//! The current game: its position and dice, and the refusals that still bar an answer about it.

use super::refusal::Refusal;
use crate::game::{Dice, DiceError, Game, Played, Position, Rng, Roll, Turn, Variant};
use crate::protocol::{Reply, Verb};
use crate::record::Record;

/// How much of `roll A B`, `position`, `go` the last lines were.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slip {
    None,
    Rolled,
    Cleared,
}

pub struct CurrentGame {
    variant: Variant,
    /// `None` after a refused `position`.
    game: Option<Game>,
    dice: Option<Dice>,
    rng: Rng,
    /// The last `bestmove`, and its position.
    best: Option<(Position, Turn)>,
    roll_refused: bool,
    /// The last `play` or `undo`, if it was refused.
    refused: Option<&'static str>,
    slip: Slip,
}

/// `played` with the dice that it must fit: those that are set, or else its own.
fn under(dice: Option<Dice>, played: Played) -> Result<Played, Refusal> {
    match (dice, played.dice) {
        (Some(set), Some(own)) if set.roll() != own.roll() => Err(Refusal::OtherDice(played, set)),
        _ => Ok(Played { dice: dice.or(played.dice), ..played }),
    }
}

/// The position after a turn, if it is legal with these dice.
fn after(position: &Position, dice: Option<Dice>, played: Played) -> Result<Position, Refusal> {
    let played = under(dice, played)?;
    position.play(Roll::of(played.dice), played.turn).map_err(|why| Refusal::Illegal(played, why))
}

impl CurrentGame {
    pub fn new(seed: u64) -> Self {
        let variant = Variant::default();
        Self {
            variant,
            game: Some(Game::new(Position::start(variant))),
            dice: None,
            rng: Rng::seeded(seed, 0),
            best: None,
            roll_refused: false,
            refused: None,
            slip: Slip::None,
        }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn position(&self) -> Result<&Position, Refusal> {
        self.game().map(Game::position)
    }

    pub fn game(&self) -> Result<&Game, Refusal> {
        self.game.as_ref().ok_or(Refusal::NoPosition)
    }

    /// The game so far, on one line.
    pub fn record(&self) -> Result<String, Refusal> {
        let pending =
            self.settled_dice()?.filter(|_| !self.position().is_ok_and(Position::is_over));
        let record = Record { pending, ..Record::new(self.game()?.clone()) };
        Ok(record.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    pub fn dice(&self) -> Option<Dice> {
        self.dice
    }

    /// The dice that a turn must fit, unless the client has tried to set others.
    fn settled_dice(&self) -> Result<Option<Dice>, Refusal> {
        if self.roll_refused && self.dice.is_some() {
            Err(Refusal::Unsettled("roll"))
        } else {
            Ok(self.dice)
        }
    }

    /// What the mover may move, unless the dice are still to be thrown.
    pub fn roll(&self) -> Option<Roll> {
        (self.dice.is_some() || !self.variant.rules().has_dice()).then(|| Roll::of(self.dice))
    }

    pub fn seed(&mut self, seed: u64) {
        self.rng = Rng::seeded(seed, 0);
    }

    pub fn restart(&mut self, variant: Variant) {
        (self.variant, self.best) = (variant, None);
        self.set(Game::new(Position::start(variant)));
    }

    fn set(&mut self, game: Game) {
        (self.game, self.dice) = (Some(game), None);
        (self.roll_refused, self.refused) = (false, None);
    }

    pub fn set_position(&mut self, start: Position, turns: &[Played]) -> Result<(), Refusal> {
        let mut game = Game::new(start);
        for (&played, place) in turns.iter().zip(1..) {
            game.play(played).map_err(|cause| Refusal::IllegalInList { place, played, cause })?;
        }
        self.set(game);
        Ok(())
    }

    pub fn set_dice(&mut self, dice: Dice) -> Result<(), Refusal> {
        self.position()?;
        self.dice = Some(dice);
        Ok(())
    }

    pub fn throw(&mut self) -> Result<Dice, Refusal> {
        self.position()?;
        let dice = self.rng.throw(self.variant).ok_or(DiceError::NoDice(self.variant))?;
        Ok(*self.dice.insert(dice))
    }

    pub fn play(&mut self, played: Played) -> Result<(), Refusal> {
        self.position()?;
        let played = under(self.settled_dice()?, played)?;
        self.game
            .iter_mut()
            .try_for_each(|game| game.play(played))
            .map_err(|why| Refusal::Illegal(played, why))?;
        self.dice = None;
        Ok(())
    }

    /// Takes back so many turns, and sets the dice that the earliest of them had.
    pub fn undo(&mut self, turns: usize) -> Result<(), Refusal> {
        let mut game = self.game()?.clone();
        let played = game.turns().len();
        let kept = played.checked_sub(turns).ok_or(Refusal::FewTurns { turns, played })?;
        let dice = game.turns().get(kept).and_then(|first| first.dice);
        game.truncate(kept);
        self.set(game);
        self.dice = dice;
        Ok(())
    }

    pub fn play_best(&mut self) -> Result<(), Refusal> {
        let position = self.position()?;
        let (_, turn) = self.best.filter(|(of, _)| of == position).ok_or(Refusal::NoBest)?;
        self.play(Played { dice: None, turn })
    }

    pub fn remember(&mut self, best: Turn) {
        self.best = self.position().ok().map(|&position| (position, best));
    }

    /// The position for a `go`, unless the client may have another in mind.
    pub fn position_to_search(&self) -> Result<Position, Refusal> {
        let position = *self.position()?;
        match (self.refused, self.roll_refused, self.slip) {
            (Some(command), _, _) => Err(Refusal::Unsettled(command)),
            (_, true, _) if !position.rules().has_dice() => Err(Refusal::NeedlessRoll),
            (_, true, _) => Err(Refusal::Unsettled("roll")),
            (_, _, Slip::Cleared) => Err(Refusal::Slip),
            _ => Ok(position),
        }
    }

    /// Checks the turns to search, and returns the dice if it had to throw them first.
    pub fn settle_dice(&mut self, turns: &[Played]) -> Result<Option<Dice>, Refusal> {
        let position = self.position()?;
        if position.is_over() {
            return Ok(None);
        }
        // The throw is made with a copy, so that a refusal leaves the stream where it was.
        let mut rng = self.rng.clone();
        let thrown = if self.dice.is_none() { rng.throw(self.variant) } else { None };
        let dice = self.dice.or(thrown);
        turns.iter().try_for_each(|&played| after(position, dice, played).map(drop))?;
        (self.rng, self.dice) = (rng, dice);
        Ok(thrown)
    }

    pub fn legal(&self) -> Result<Vec<Turn>, Refusal> {
        let position = self.position()?;
        self.settled_dice()?;
        let roll = self.roll().or(position.is_over().then_some(Roll::FREE));
        Ok(position.legal_turns(roll.ok_or(Refusal::NoDice)?))
    }

    pub fn preview(&self, played: Played) -> Result<Vec<Reply>, Refusal> {
        let (position, played) = (self.position()?, under(self.settled_dice()?, played)?);
        let illegal = |why| Refusal::Illegal(played, why);
        let (mut partial, mut replies) = (position.begin(Roll::of(played.dice)), Vec::new());
        for made in played.turn.moves() {
            let step = partial.play(made).map_err(illegal)?;
            let (points, board) = (partial.points(), *partial.board());
            replies.push(Reply::Step { made, step, points, board });
        }
        position.play(Roll::of(played.dice), played.turn).map_err(illegal)?;
        let left = played.dice.into_iter().flat_map(|dice| partial.unused(dice));
        replies.push(Reply::Left(left.collect()));
        Ok(replies)
    }

    /// Keeps track of how each line fared, also of one that could not be read to its end.
    pub fn note(&mut self, verb: Option<Verb>, accepted: bool) {
        match verb {
            Some(Verb::Position) if !accepted => self.game = None,
            Some(Verb::Roll | Verb::Throw) => self.roll_refused = !accepted,
            Some(Verb::Play) => self.refused = (!accepted).then_some("play"),
            Some(Verb::Undo) => self.refused = (!accepted).then_some("undo"),
            Some(Verb::Go) => self.best = None,
            _ => {}
        }
        self.slip = match (verb, self.slip) {
            (Some(Verb::Roll), _) if accepted => Slip::Rolled,
            (Some(Verb::Position), Slip::Rolled) => Slip::Cleared,
            _ => Slip::None,
        };
    }
}
