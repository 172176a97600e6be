//! The ways in which a game ends.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    ThreeKings,
    LastArmy,
    NoProgress,
    LastKing,
    Repetition,
    BareKings,
}

impl Ending {
    pub const ALL: [Self; 6] = [
        Self::ThreeKings,
        Self::LastArmy,
        Self::NoProgress,
        Self::LastKing,
        Self::Repetition,
        Self::BareKings,
    ];

    pub fn name(self) -> &'static str {
        ["three-kings", "last-army", "no-progress", "last-king", "repetition", "bare-kings"]
            [self as usize]
    }
}
