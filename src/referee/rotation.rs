//! Who sits where in the games of a round.

use super::deal::{Deal, shuffle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    OneAgainstThree,
    TwoAgainstTwo,
    /// This many engines, three or more.
    Tournament(usize),
    /// Each of the first engines against each of the others, as two engines play.
    Gauntlet {
        engines: usize,
        seeds: usize,
        in_pairs: bool,
    },
}

impl Rotation {
    pub fn games_per_round(self) -> usize {
        match self {
            Self::OneAgainstThree => 4,
            Self::TwoAgainstTwo => 6,
            Self::Tournament(engines) => engines * (engines - 1),
            Self::Gauntlet { engines, seeds, in_pairs } => {
                seeds * (engines - seeds) * Self::duel(in_pairs).games_per_round()
            }
        }
    }

    fn duel(in_pairs: bool) -> Self {
        if in_pairs { Self::TwoAgainstTwo } else { Self::OneAgainstThree }
    }

    /// The engine in each seat, for a game of the round. Both are counted from 0.
    pub fn table(self, deal: Deal, game: usize) -> [usize; 4] {
        const PAIRS: [[usize; 4]; 3] = [[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]];
        match self {
            Self::OneAgainstThree => std::array::from_fn(|seat| usize::from(seat != game)),
            Self::TwoAgainstTwo => PAIRS[game / 2].map(|engine| engine ^ (game % 2)),
            Self::Gauntlet { seeds, in_pairs, .. } => {
                let (duel, games) = (Self::duel(in_pairs), Self::duel(in_pairs).games_per_round());
                let pair = [game / games % seeds, seeds + game / games / seeds];
                duel.table(deal, game % games).map(|side| pair[side])
            }
            Self::Tournament(engines) => {
                // A round does not even out who sits opposite whom; new labels each round do.
                let mut labels: Vec<_> = (0..engines).collect();
                shuffle(&mut labels, deal.seating_stream());
                tournament_table(engines, game % engines, 1 + game / engines).map(|at| labels[at])
            }
        }
    }
}

/// Over all `first` and `step`, each engine has each seat equally often, and in each seat, each
/// other engine once as its left and once as its right neighbour.
fn tournament_table(engines: usize, first: usize, step: usize) -> [usize; 4] {
    if engines == 4 {
        return [0, step, step % 3 + 1, (step + 1) % 3 + 1].map(|offset| first ^ offset);
    }
    let other = other_step(engines, step);
    [0, step, step + other, other].map(|offset| (first + offset) % engines)
}

/// A permutation of the steps that maps none to itself or its negative, which would seat an engine
/// twice. With three engines, one must be.
fn other_step(engines: usize, step: usize) -> usize {
    let half = (engines - 1) / 2;
    match step {
        1 if engines.is_multiple_of(2) => engines / 2,
        _ if 2 * step == engines => 2,
        _ if step <= half => step % half + 1,
        _ => engines - ((engines - step) % half + 1),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn round(rotation: Rotation) -> Vec<[usize; 4]> {
        let deal = Deal { srand: 1, round: 1 };
        (0..rotation.games_per_round()).map(|game| rotation.table(deal, game)).collect()
    }

    #[test]
    fn two_engines_play_every_arrangement_once() {
        let lone = [[0, 1, 1, 1], [1, 0, 1, 1], [1, 1, 0, 1], [1, 1, 1, 0]];
        assert_eq!(round(Rotation::OneAgainstThree), lone);
        let pairs: HashSet<_> = round(Rotation::TwoAgainstTwo).into_iter().collect();
        assert_eq!(pairs.iter().filter(|table| table.iter().sum::<usize>() == 2).count(), 6);
    }

    #[test]
    fn a_round_of_a_tournament_balances_seats_and_neighbours() {
        for engines in 3..=20 {
            let mut meetings = HashMap::new();
            for table in round(Rotation::Tournament(engines)) {
                assert_eq!(HashSet::from(table).len(), engines.min(4));
                for seat in 0..4 {
                    assert_ne!(table[seat], table[(seat + 1) % 4]);
                    *meetings.entry((seat, table[seat], table[(seat + 1) % 4])).or_insert(0) += 1;
                }
            }
            assert_eq!(meetings.len(), 4 * engines * (engines - 1));
            assert!(meetings.values().all(|&count| count == 1));
        }
    }
}
