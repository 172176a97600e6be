//! What the scores and the kings taken mean for the rest of a game.
//!
//! A lead does not depend on the scores so far, but the 54 and first place do. Most scores make no
//! difference to either, so a phase keeps only what matters of them, and many games share its table.

use arrayvec::ArrayVec;

use crate::game::{Kind, Position, Seat, THREE_KINGS_POINTS};

/// Armies are numbered as in a `Seating`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stakes {
    /// For each army that can still hold the three kings: what it lacks of 54 points, and a bit for each
    /// army whose king it lacks.
    three_kings: [Option<(u8, u8)>; 4],
    plays_to_win: Option<u8>,
    race: Race,
}

/// Who comes first, whatever is still scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Race {
    /// A bit for each army that can come first.
    contenders: u8,
    /// How many seats with no pieces have the highest score.
    idle_leaders: u8,
    /// For each two that can come first: where the gap between their scores falls among the gaps that
    /// they can still make up.
    gaps: [u8; 6],
}

/// One that can come first: its score, and a bit for each sum that it may still add.
type Runner = (u16, u64);

impl Stakes {
    pub fn of(position: &Position, armies: &[Seat], plays_to_win: Option<Seat>) -> Self {
        let mut stakes = Self::default();
        for (claim, &seat) in stakes.three_kings.iter_mut().zip(armies) {
            *claim = three_kings(position, armies, seat);
        }
        let army_of = |seat| armies.iter().position(|&other| other == seat);
        stakes.plays_to_win = plays_to_win.and_then(army_of).map(|army| army as u8);
        // Without dice a table holds no chances, since the points tell who is first.
        if position.rules().has_dice() || plays_to_win.is_some() {
            stakes.race = stakes.race(position, armies);
        }
        stakes
    }

    fn race(&self, position: &Position, armies: &[Seat]) -> Race {
        let points = position.points();
        let top = points.into_iter().max().unwrap_or(0);
        let mut race = Race::default();
        let mut runners = ArrayVec::<Runner, 4>::new();
        for (army, &seat) in armies.iter().enumerate() {
            let bonus = self.three_kings[army].map_or(0, |(lacking, _)| 1 << lacking);
            let gains = possible_gains(position, seat) | bonus;
            if points[seat.index()] + gains.ilog2() as u16 >= top {
                race.contenders |= 1 << army;
                runners.push((points[seat.index()], gains));
            }
        }
        let is_idle_leader = |seat: &&Seat| !armies.contains(seat) && points[seat.index()] == top;
        race.idle_leaders = Seat::ALL.iter().filter(is_idle_leader).count() as u8;
        runners.extend((race.idle_leaders > 0).then_some((top, 1)));
        let pairs = (0..runners.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        for (gap, (one, other)) in race.gaps.iter_mut().zip(pairs) {
            *gap = rank_of_gap(runners[one], runners[other]);
        }
        race
    }
}

fn three_kings(position: &Position, armies: &[Seat], seat: Seat) -> Option<(u8, u8)> {
    let board = position.board();
    let may_have_king = |seat| board.has(seat, Kind::King) || board.has(seat, Kind::Pawn);
    let mut lacking = 0;
    for victim in (1..4).map(|steps| seat.plus(steps)) {
        if !position.kings_taken().contains(seat, victim) {
            lacking |= 1 << armies.iter().position(|&it| it == victim && may_have_king(it))?;
        }
    }
    let points = THREE_KINGS_POINTS.saturating_sub(position.points()[seat.index()]);
    may_have_king(seat).then_some((points as u8, lacking))
}

/// A bit for each sum of the others' pieces. A pawn may be taken as any kind.
fn possible_gains(position: &Position, seat: Seat) -> u64 {
    let rules = position.rules();
    let prey = position.board().iter().filter(|(_, piece)| piece.seat() != seat);
    prey.fold(1, |sums, (_, piece)| {
        let kinds = if piece.kind() == Kind::Pawn { &rules.kinds[..] } else { &[piece.kind()] };
        kinds.iter().fold(sums, |more, &kind| more | sums << rules.points(kind))
    })
}

/// The same for two gaps if every two gains put the runners in the same order.
fn rank_of_gap((points, gains): Runner, (other_points, other_gains): Runner) -> u8 {
    const LEVEL: u32 = 63;
    let sums = (0..=gains.ilog2()).filter(|gain| gains >> gain & 1 == 1);
    let swings = sums.fold(0, |swings, gain| swings | u128::from(other_gains) << (LEVEL - gain));
    let gap = (LEVEL + u32::from(points)).saturating_sub(other_points.into()).min(127);
    2 * (swings & ((1 << gap) - 1)).count_ones() as u8 + (swings >> gap & 1) as u8
}
