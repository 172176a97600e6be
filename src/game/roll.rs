//! The ten rolls that differ, and what each allows.

use super::{Kind, KindSet};

/// What one die allows to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Die {
    Boat,
    Horse,
    Elephant,
    PawnOrKing,
}

impl Die {
    pub const ALL: [Self; 4] = [Self::Boat, Self::Horse, Self::Elephant, Self::PawnOrKing];

    /// The die that moves a piece of this kind.
    pub const fn moving(kind: Kind) -> Self {
        match kind {
            Kind::Boat | Kind::Bishop => Self::Boat,
            Kind::Horse | Kind::Knight => Self::Horse,
            Kind::Elephant | Kind::Rook => Self::Elephant,
            Kind::Pawn | Kind::King => Self::PawnOrKing,
        }
    }

    /// What a face from 1 to 6 counts as.
    pub const fn showing(face: u8) -> Self {
        match face {
            2 => Self::Boat,
            3 => Self::Horse,
            4 | 6 => Self::Elephant,
            _ => Self::PawnOrKing,
        }
    }

    /// The face from 2 to 5 that shows it.
    pub const fn face(self) -> u8 {
        self as u8 + 2
    }

    pub const fn kinds(self) -> KindSet {
        match self {
            Self::Boat => KindSet::of(Kind::Boat),
            Self::Horse => KindSet::of(Kind::Horse),
            Self::Elephant => KindSet::of(Kind::Elephant),
            Self::PawnOrKing => KindSet::of(Kind::Pawn).union(KindSet::of(Kind::King)),
        }
    }
}

/// One of the ten rolls that differ in what they allow, or [`Roll::FREE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll(u8);

/// The two dice of each roll, by its index.
const PAIRS: [[Die; 2]; 10] = {
    let mut pairs = [[Die::Boat; 2]; 10];
    let mut index = 0;
    while index < 16 {
        let (first, second) = (Die::ALL[index / 4], Die::ALL[index % 4]);
        pairs[Roll::new(first, second).index()] = [second, first];
        index += 1;
    }
    pairs
};

impl Roll {
    /// No die limits the turn: the variant has no dice, or they are not known.
    pub const FREE: Self = Self(10);
    /// One more than the highest index.
    pub const COUNT: usize = 11;

    pub const fn new(first: Die, second: Die) -> Self {
        const INDEX: [[u8; 4]; 4] = [[0, 1, 2, 3], [1, 4, 5, 6], [2, 5, 7, 8], [3, 6, 8, 9]];
        Self(INDEX[first as usize][second as usize])
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its two dice, the lower face first; none for [`Self::FREE`].
    pub fn pair(self) -> Option<[Die; 2]> {
        PAIRS.get(self.index()).copied()
    }

    /// Whether a first move may use this die.
    pub fn allows(self, die: Die) -> bool {
        PAIRS.get(self.index()).is_none_or(|pair| pair.contains(&die))
    }

    /// The kinds that may move, after a first move that used `spent`.
    #[inline(always)]
    pub(super) fn kinds(self, spent: Option<Die>) -> KindSet {
        match (PAIRS.get(self.index()), spent) {
            (None, _) => KindSet::ALL,
            (Some([first, second]), None) => first.kinds().union(second.kinds()),
            (Some([first, second]), Some(spent)) if *first == spent => second.kinds(),
            (Some([first, _]), Some(_)) => first.kinds(),
        }
    }

    /// The ten rolls with their chances, for dice with this many faces for each [`Die`].
    pub(super) const fn chances(faces: [u8; 4]) -> [(Self, f32); 10] {
        let sides = (faces[0] + faces[1] + faces[2] + faces[3]) as f32;
        let mut chances = [(Self::FREE, 0.0); 10];
        let mut index = 0;
        while index < 10 {
            let (first, second) = (PAIRS[index][0] as usize, PAIRS[index][1] as usize);
            let ways = faces[first] * faces[second] * if first == second { 1 } else { 2 };
            chances[index] = (Self(index as u8), ways as f32 / (sides * sides));
            index += 1;
        }
        chances
    }
}

/// A set of rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollSet(u16);

impl RollSet {
    pub const EMPTY: Self = Self(0);

    /// The rolls that allow a turn which uses these dice. [`Roll::FREE`] allows every turn.
    pub(super) fn allowing(spent: [Option<Die>; 2]) -> Self {
        let with = |first, second| 1 << Roll::new(first, second).index();
        let rolls = match spent {
            [None, _] => (1 << PAIRS.len()) - 1,
            [Some(die), None] => Die::ALL.iter().map(|&other| with(die, other)).sum(),
            [Some(first), Some(second)] => with(first, second),
        };
        Self(rolls | 1 << Roll::FREE.index())
    }

    pub const fn of(roll: Roll) -> Self {
        Self(1 << roll.index())
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The roll with the lowest index.
    pub fn first(self) -> Option<Roll> {
        (self != Self::EMPTY).then(|| Roll(self.0.trailing_zeros() as u8))
    }

    pub const fn contains(self, roll: Roll) -> bool {
        self.0 >> roll.index() & 1 != 0
    }
}
