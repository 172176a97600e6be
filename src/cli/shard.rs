//! The flag `--shard`, which `match` and `selfplay` share.

use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// This shard's share of the numbers from 1 to `last`.
    pub fn numbers(self, last: u32) -> impl Iterator<Item = u32> + Clone + Send + use<> {
        (self.number..=last).step_by(self.count as usize)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        let valid = shard.filter(|shard| (1..=shard.count).contains(&shard.number));
        valid.ok_or("expected K/N with K from 1 to N, as in 2/4")
    }
}
