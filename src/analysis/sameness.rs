//! Which records are one observation, and who played in them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::game::Seat;
use crate::record::{Record, UNNAMED_GUEST};

/// Who played a seat, if the record says. In PGN a `?` stands for a name that is not known. The board of
/// 0.1.0 wrote a stand-in or the seat's colour for that, but in a match these would be the names of engines.
pub fn player(record: &Record, seat: Seat) -> Option<&str> {
    let is_stand_in = |name: &str| {
        [UNNAMED_GUEST, seat.name()].contains(&name) && record.tags.get("Round").is_none()
    };
    record.name(seat).map(str::trim).filter(|name| !matches!(*name, "" | "?") && !is_stand_in(name))
}

/// What tells a game from others, whatever its comments.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    /// The same for two records of one game.
    pub game: u64,
    /// The same also for a repeat: a game without dice that the same players play again, turn for
    /// turn, in another round. With dice, each round is a new trial even if its throws are alike.
    pub trial: u64,
}

impl Fingerprint {
    pub fn of(record: &Record) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let start = record.game.start();
        let players = Seat::ALL.map(|seat| player(record, seat));
        let turns = Vec::from_iter(record.game.turns().iter().map(|it| (it.dice, it.turn)));
        let forfeit = record.forfeit.as_ref().map(|forfeit| forfeit.seat);
        let play = hasher.hash_one((players, start.key(), turns, forfeit));
        let game = hasher.hash_one((play, ["Srand", "Round"].map(|name| record.tags.get(name))));
        Self { game, trial: if start.rules().has_dice() { game } else { play } }
    }
}
