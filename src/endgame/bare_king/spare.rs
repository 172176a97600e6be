//! What the hunter can afford to let the bare king take.

use super::{Sides, dead_kings};
use crate::eval::Forecast;
use crate::game::{Kind, Position, places};

/// Nothing, by default.
#[derive(Clone, Copy, Default)]
pub struct Spare {
    /// All the dead kings, or none.
    pub kings: u16,
    /// By [`Kind::index`]: whether it may take a guarded piece of that kind, and die for it.
    pub kinds: [bool; 5],
}

impl Spare {
    /// The most that leaves the hunter its place.
    pub(super) fn of(sides: Sides, position: &Position) -> Self {
        let board = position.board();
        let won = sides.won(position);
        let hunter = sides.hunter.index();
        let place = won.places()[hunter];
        let can_spare =
            |kings, points| places(final_points(sides, &won, kings, points))[hunter] == place;
        let all_kings = dead_kings(position).len() as u16;
        let kings = if can_spare(all_kings, 0) { all_kings } else { 0 };
        // If the king takes the only helper, the game may end with bare kings before it is taken in return.
        let has_reserve = board.army(sides.hunter).len() > 2;
        let kinds = position.rules().kinds.map(|kind| {
            let is_at_stake = board.has(sides.hunter, kind)
                || kind == Kind::Rook && board.has(sides.hunter, Kind::Pawn);
            has_reserve
                && kind != Kind::King
                && is_at_stake
                && can_spare(kings, position.rules().points(kind).into())
        });
        Self { kings, kinds }
    }

    /// The end of the hunt if the bare king takes all that it may.
    pub(super) fn taken(self, sides: Sides, position: &Position) -> Forecast {
        let rules = position.rules();
        let spared = rules.kinds.into_iter().filter(|kind| self.kinds[kind.index()]);
        let dearest = spared.map(|kind| rules.points(kind)).max().unwrap_or(0);
        let won = sides.won(position);
        Forecast::of_result(rules, final_points(sides, &won, self.kings, dearest.into()))
    }
}

/// The scores of a hunt that is `won`, had the bare king first taken some dead kings and so many other points.
fn final_points(sides: Sides, won: &Position, kings: u16, points: u16) -> [u16; 4] {
    let for_kings = kings * u16::from(won.rules().points(Kind::King));
    let mut scores = won.points();
    scores[sides.hunter.index()] -= for_kings;
    scores[sides.prey.index()] += for_kings + points;
    scores
}
