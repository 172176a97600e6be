//! The variants: named presets of the rules.

use super::Rules;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Chaturaji,
    Cubic,
    Diceless,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Chaturaji, Self::Cubic, Self::Diceless];

    pub fn name(self) -> &'static str {
        ["chaturaji", "cubic", "diceless"][self as usize]
    }

    #[inline(always)]
    pub fn rules(self) -> &'static Rules {
        static RULES: [Rules; 3] = [Rules::LONG_DICE, Rules::CUBIC_DICE, Rules::NO_DICE];
        &RULES[self as usize]
    }
}
