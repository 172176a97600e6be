//! What a table holds for a position, and which of two values a seat prefers.

use std::array::from_fn;

use super::phase::Seating;
use crate::eval::{LEAD_TIE_BREAK, POINTS_PER_WIN};
use crate::game::win_shares;

/// How much the mover likes a value, above the value's slot in the low [`SLOT_BITS`]. The bits are read as
/// a positive float, since every processor can take the larger of two floats in one instruction.
pub type Key = f64;
/// Below every key.
pub const NO_KEY: Key = 0.0;
pub const SLOT_BITS: u32 = 24;

#[inline(always)]
pub fn key(liking: u64, slot: usize) -> Key {
    f64::from_bits(1 << 62 | liking << SLOT_BITS | slot as u64)
}

#[inline(always)]
pub fn slot(key: Key) -> usize {
    key.to_bits() as usize % (1 << SLOT_BITS)
}

#[inline(always)]
pub fn better(one: Key, other: Key) -> Key {
    if one > other { one } else { other }
}

#[inline(always)]
fn set_keys_by<V>(keys: &mut [Key], layer: &[V], liking: impl Fn(&V) -> u64) {
    for (node, (own, value)) in keys.iter_mut().zip(layer).enumerate() {
        *own = key(liking(value), node);
    }
}

/// What the rest of a game brings each seat, by its index.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub gains: [f32; 4],
    pub wins: [f32; 4],
    /// Without dice: the turns until the last points are scored.
    pub turns: u16,
}

/// A [`Prospect`] as a table stores it, by armies.
pub trait Value: Copy + PartialEq + Send + Sync + 'static {
    /// What an army's liking needs to know.
    type Taste: Send;

    fn taste(seating: &Seating, army: usize) -> Self::Taste;
    /// Higher for a better value, in 38 bits.
    fn liking(&self, taste: &Self::Taste) -> u64;
    /// Sets the key of each node.
    #[inline(always)]
    fn set_keys(keys: &mut [Key], layer: &[Self], taste: &Self::Taste) {
        set_keys_by(keys, layer, |value| value.liking(taste));
    }
    fn of(prospect: &Prospect, seating: &Seating) -> Self;
    fn prospect(&self, seating: &Seating) -> Prospect;
    /// This value, if a roll with this chance leads to `best` in place of the value after a `pass`.
    fn with_roll(&self, chance: f32, best: &Self, pass: &Self) -> Self;
}

/// With dice: each army's expected gain in the first half, and its chance to win in the second.
#[derive(Clone, Copy, PartialEq)]
pub struct Mean<const N: usize>([f32; N]);

pub struct Weights<const N: usize> {
    /// They give three times the score.
    score: [f32; N],
    next_gain: [f32; N],
}

impl<const N: usize> Value for Mean<N> {
    type Taste = Weights<N>;

    fn taste(seating: &Seating, army: usize) -> Weights<N> {
        let plays_to_win = seating.plays_to_win == Some(seating.armies[army]);
        let per_lead = if plays_to_win { LEAD_TIE_BREAK } else { 1.0 };
        let mut score = from_fn(|lane| if lane < N / 2 { -per_lead } else { 0.0 });
        score[army] = 3.0 * per_lead;
        score[N / 2 + army] = if plays_to_win { 3.0 * POINTS_PER_WIN } else { 0.0 };
        let next = (army + 1) % seating.armies.len();
        Weights { score, next_gain: from_fn(|lane| f32::from(lane == next)) }
    }

    #[inline(always)]
    fn liking(&self, weights: &Weights<N>) -> u64 {
        let sum = |weights: &[f32; N], lanes: usize| {
            (1..lanes).fold(self.0[0] * weights[0], |sum, lane| sum + self.0[lane] * weights[lane])
        };
        // From 512 to 1024, and from 64 to 128, the fraction of a float is a number in fixed point.
        let score = (768.0 + f64::from(sum(&weights.score, N))).to_bits() >> 26 & 0x3ff_ffff;
        let spite = (127.0 - sum(&weights.next_gain, N / 2)).to_bits() >> 11 & 0xfff;
        score << 12 | u64::from(spite)
    }

    fn of(prospect: &Prospect, seating: &Seating) -> Self {
        let mut lanes = [0.0; N];
        for (army, seat) in seating.armies.iter().enumerate() {
            lanes[army] = prospect.gains[seat.index()];
            lanes[N / 2 + army] = prospect.wins[seat.index()];
        }
        Self(lanes)
    }

    fn prospect(&self, seating: &Seating) -> Prospect {
        let top = seating.points.into_iter().max();
        let mut idle_leaders = seating.points.map(|points| f32::from(Some(points) == top));
        seating.armies.iter().for_each(|seat| idle_leaders[seat.index()] = 0.0);
        // What the armies do not win is shared by the leaders that have no pieces.
        let rest = (1.0 - self.0[N / 2..].iter().sum::<f32>()).max(0.0);
        let share = rest / idle_leaders.iter().sum::<f32>().max(1.0);
        let mut prospect =
            Prospect { wins: idle_leaders.map(|is| is * share), ..Prospect::default() };
        for (army, seat) in seating.armies.iter().enumerate() {
            prospect.gains[seat.index()] = self.0[army].max(0.0);
            prospect.wins[seat.index()] = self.0[N / 2 + army].clamp(0.0, 1.0);
        }
        prospect
    }

    #[inline(always)]
    fn with_roll(&self, chance: f32, best: &Self, pass: &Self) -> Self {
        Self(from_fn(|lane| self.0[lane] + chance * (best.0[lane] - pass.0[lane])))
    }
}

/// Without dice: the one way in which the game goes on. Each army's gain has six bits, the first army's
/// the highest, and the turns are in the low eight.
#[derive(Clone, Copy, PartialEq)]
pub struct Outcome(u32);

const MOST_TURNS: u32 = 0xff;

pub struct Viewpoint {
    army: usize,
    /// Given if the army plays to win.
    seating: Option<Seating>,
}

impl Outcome {
    #[inline(always)]
    fn gain(self, army: usize) -> u32 {
        self.0 >> (26 - 6 * (army % 4)) & 63
    }

    /// The liking of an army that plays for its lead.
    #[inline(always)]
    fn by_lead(self, army: usize) -> u64 {
        let others = [self.gain(army + 1), self.gain(army + 2), self.gain(army + 3)];
        let lead = 256 + 3 * self.gain(army) - others[0] - others[1] - others[2];
        let spite = !(others[0] << 12 | others[1] << 6 | others[2]) & 0x3_ffff;
        let haste = if lead > 256 { !self.0 } else { self.0 } & MOST_TURNS;
        u64::from(lead) << 26 | u64::from(spite << 8 | haste)
    }
}

impl Value for Outcome {
    type Taste = Viewpoint;

    fn taste(seating: &Seating, army: usize) -> Viewpoint {
        let plays_to_win = seating.plays_to_win == Some(seating.armies[army]);
        Viewpoint { army, seating: plays_to_win.then(|| seating.clone()) }
    }

    fn liking(&self, Viewpoint { army, seating }: &Viewpoint) -> u64 {
        let share = |seating: &Seating| self.prospect(seating).wins[seating.armies[*army].index()];
        let win = 3.0 * POINTS_PER_WIN / LEAD_TIE_BREAK * seating.as_ref().map_or(0.0, share);
        self.by_lead(*army) + ((win.round() as u64) << 26)
    }

    #[inline(always)]
    fn set_keys(keys: &mut [Key], layer: &[Self], taste: &Viewpoint) {
        match *taste {
            Viewpoint { army, seating: None } => set_keys_by(keys, layer, |it| it.by_lead(army)),
            _ => set_keys_by(keys, layer, |value| value.liking(taste)),
        }
    }

    fn of(prospect: &Prospect, seating: &Seating) -> Self {
        let gain =
            |army: usize| seating.armies.get(army).map_or(0.0, |it| prospect.gains[it.index()]);
        let gains = (0..4).fold(0, |gains, army| gains << 6 | gain(army) as u32);
        Self(gains << 8 | u32::from(prospect.turns))
    }

    fn prospect(&self, seating: &Seating) -> Prospect {
        let mut gains = [0; 4];
        for (army, seat) in seating.armies.iter().enumerate() {
            gains[seat.index()] = self.gain(army) as u16;
        }
        let wins = win_shares(from_fn(|seat| seating.points[seat] + gains[seat]));
        Prospect { gains: gains.map(f32::from), wins, turns: (self.0 & MOST_TURNS) as u16 }
    }

    #[inline(always)]
    fn with_roll(&self, _: f32, best: &Self, _: &Self) -> Self {
        Self(best.0 + u32::from(best.0 != 0 && best.0 & MOST_TURNS != MOST_TURNS))
    }
}
