//! The variants: named presets of the rules.

use super::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Chaturaji,
    Cubic,
    Diceless,
    Modern,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Chaturaji, Self::Cubic, Self::Diceless, Self::Modern];
    pub const HISTORIC: [Self; 3] = [Self::Chaturaji, Self::Cubic, Self::Diceless];

    pub fn name(self) -> &'static str {
        ["chaturaji", "cubic", "diceless", "modern"][self as usize]
    }

    #[inline(always)]
    pub fn rules(self) -> &'static Rules {
        static RULES: [Rules; 4] =
            [Rules::LONG_DICE, Rules::CUBIC_DICE, Rules::NO_DICE, Rules::MODERN];
        &RULES[self as usize]
    }
}
