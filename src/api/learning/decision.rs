//! A turn, taken one action at a time.

use super::{Action, Mask};
use crate::api::error::{Cause, Error, error};
use crate::api::{Dice, Position, Record, Seat, Turn};
use crate::game::{self, History, PartialTurn, Roll};

/// The moment at which a seat chooses an action: at the start of its turn, or between its two moves.
///
/// ```
/// use chaturaji::learning::{Action, Decision, Next};
/// use chaturaji::{Dice, Position, Variant};
///
/// let first = Decision::new(&Position::start(Variant::Chaturaji), Some(Dice(2, 2)))?;
/// assert_eq!(first.actions(), [Action::new(18)?, Action::PASS]);
/// let Next::Decision(second) = first.play(Action::new(18)?)? else { panic!("a die is left") };
/// assert!(matches!(second.play(Action::PASS)?, Next::Turn(turn) if turn.to_string() == "a1c3"));
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// At the start of the turn.
    pub(super) start: game::Position,
    pub(super) dice: Option<game::Dice>,
    pub(super) partial: PartialTurn,
    /// How often `start` has stood before.
    pub(super) occurrences: u8,
}

/// What an action leads to.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
pub enum Next {
    /// The same seat has another move.
    Decision(Decision),
    /// The turn is complete.
    Turn(Turn),
}

impl Decision {
    /// The start of a turn. A finished game needs no dice, and has no legal action.
    pub fn new(position: &Position, dice: Option<Dice>) -> Result<Self, Error> {
        if !position.is_over() {
            position.variant().roll(dice)?;
        }
        Ok(Self::start(position.0, position.variant().check(dice)?, &History::default()))
    }

    /// The same at the end of a record, which tells whether the position has stood before.
    pub fn after(record: &Record, dice: Option<Dice>) -> Result<Self, Error> {
        let alone = Self::new(&record.position(), dice)?;
        Ok(Self::start(alone.start, alone.dice, record.inner.game.history()))
    }

    pub(super) fn start(
        start: game::Position,
        dice: Option<game::Dice>,
        history: &History,
    ) -> Self {
        let occurrences = history.occurrences(&start) as u8;
        Self { start, dice, partial: start.begin(Roll::of(dice)), occurrences }
    }

    /// The seat that chooses.
    pub fn seat(&self) -> Seat {
        Seat::of(self.start.seat())
    }

    /// The dice of the turn, used or not.
    pub fn dice(&self) -> Option<Dice> {
        self.dice.map(Dice::of)
    }

    /// The position at the start of the turn, or after a first move the one that a pass would lead to.
    pub fn position(&self) -> Position {
        Position(if self.has_moved() { self.partial.end() } else { self.start })
    }

    /// The legal actions, in rising order.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.for_each_action(|action| actions.push(action));
        actions.sort_unstable();
        actions
    }

    /// Marks the legal actions, and no others.
    pub fn mask(&self, mask: &mut Mask) {
        mask.fill(false);
        self.for_each_action(|action| mask[action.index()] = true);
    }

    /// Takes an action. The turn is complete once no further move is possible, or with a pass.
    pub fn play(&self, action: Action) -> Result<Next, Error> {
        self.check(action)?;
        let mut next = *self;
        Ok(if next.make(action) {
            Next::Turn(Turn(next.partial.turn()))
        } else {
            Next::Decision(next)
        })
    }

    pub(super) fn has_moved(&self) -> bool {
        self.partial.turn() != game::Turn::PASS
    }

    #[inline(always)]
    pub(super) fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        let seat = self.start.seat();
        self.partial.for_each_move(|made| visit(Action::of_move(made, seat)));
        if self.partial.check_end().is_ok() {
            visit(Action::PASS);
        }
        if self.start.claim().is_some() {
            visit(Action::RESIGN);
        }
    }

    pub(super) fn check(&self, action: Action) -> Result<(), Error> {
        let checked = match action {
            Action::PASS => self.partial.check_end(),
            Action::RESIGN if self.start.claim().is_some() => Ok(()),
            Action::RESIGN => return Err(error(Cause::NoClaim(action.index()))),
            _ => self.partial.check(action.as_move(self.start.seat())),
        };
        checked.map_err(|cause| {
            error(Cause::IllegalAction(action.index(), action.turn(self.seat()).0, cause))
        })
    }

    /// Takes a legal action, and says whether the turn is complete.
    pub(super) fn make(&mut self, action: Action) -> bool {
        match action {
            Action::PASS => {}
            Action::RESIGN => self.partial = self.partial.resigned(),
            _ => {
                self.partial.make(action.as_move(self.start.seat()));
                return self.dice.is_none() || self.partial.count_moves() == 0;
            }
        }
        true
    }
}
