//! Moves as numbers.

use crate::api::error::{Cause, Error, error};
use crate::api::{Seat, Turn};
use crate::game::{self, Move, Square};

/// For each action, whether it is legal.
pub type Mask = [bool; Action::COUNT];
/// For each action, the chance that it is chosen.
pub type Policy = [f32; Action::COUNT];

/// One move, numbered `64 × from + to`; or a pass, or a resignation.
///
/// The board is turned to put the mover in Red's place, and then a1 is 0, b1 is 1 and h8 is 63.
///
/// ```
/// use chaturaji::Seat;
/// use chaturaji::learning::Action;
///
/// let action = Action::new(64 * 8 + 16)?;
/// assert_eq!(action.turn(Seat::Red), "a2a3".parse()?);
/// assert_eq!(action.turn(Seat::Blue), "b8c8".parse()?);
/// assert!(Action::of_turn("b8c8".parse()?, Seat::Blue).eq([action]));
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(u16);

impl Action {
    /// How many there are, in every variant.
    pub const COUNT: usize = 64 * 64 + 2;
    /// Ends the turn, before its first move or after it.
    pub const PASS: Self = Self(64 * 64);
    /// Legal only where it claims the win, so that a random player finishes its games.
    pub const RESIGN: Self = Self(64 * 64 + 1);

    /// The action with this number.
    pub fn new(number: i64) -> Result<Self, Error> {
        match (0..Self::COUNT as i64).contains(&number) {
            true => Ok(Self(number as u16)),
            false => Err(error(Cause::NotAnAction(number, Self::COUNT - 1))),
        }
    }

    /// Its number, which is its place in a [`Mask`] or a [`Policy`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The turn of this action alone, if `seat` takes it.
    pub fn turn(self, seat: Seat) -> Turn {
        match self {
            Self::PASS => Turn::PASS,
            Self::RESIGN => Turn::RESIGN,
            _ => Turn(game::Turn::single(self.as_move(seat.inner()))),
        }
    }

    /// An action for each move of a turn of `seat`, or the one that passes or resigns.
    pub fn of_turn(turn: Turn, seat: Seat) -> impl Iterator<Item = Self> {
        let whole = match turn {
            Turn::PASS => Some(Self::PASS),
            Turn::RESIGN => Some(Self::RESIGN),
            _ => None,
        };
        turn.0.moves().map(move |made| Self::of_move(made, seat.inner())).chain(whole)
    }

    #[inline(always)]
    pub(super) fn of_move(Move { from, to }: Move, seat: game::Seat) -> Self {
        Self((64 * from.seen_from(seat).index() + to.seen_from(seat).index()) as u16)
    }

    /// It must be a move.
    pub(super) fn as_move(self, seat: game::Seat) -> Move {
        let back = game::Seat::from_index(4 - seat.index());
        let square = |index| Square::from_index(index).seen_from(back);
        Move { from: square(self.index() / 64), to: square(self.index() % 64) }
    }

    /// Gives each move of `seat` its share of the odds, in a policy of zeros. With no move, the pass has all.
    pub(in crate::api) fn spread(
        odds: impl Iterator<Item = (Move, f32)> + Clone,
        seat: game::Seat,
        policy: &mut Policy,
    ) {
        let total: f32 = odds.clone().map(|(_, odds)| odds).sum();
        policy[Self::PASS.index()] = f32::from(total == 0.0);
        odds.for_each(|(made, odds)| policy[Self::of_move(made, seat).index()] = odds / total);
    }
}
