//! What an annotator puts after a turn: `?!`, `$14` and their like, as the numeric glyphs of PGN.

use std::fmt;

/// The first six are written straight after their turn.
#[rustfmt::skip]
const SIGNS: [(&str, u8); 17] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("=", 10), ("∞", 13), ("+=", 14),
    ("=+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("-+", 19), ("N", 146),
];
const SUFFIXES: usize = 6;

/// The glyphs of one turn, each once, in the order given. `Display` writes them to follow the turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(Vec<u8>);

/// The glyph that a word stands for.
pub(super) fn glyph(word: &str) -> Option<u8> {
    let known = || SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph);
    word.strip_prefix('$').map_or_else(known, |number| number.parse().ok())
}

/// A turn without the run of `!` and `?` that ends it, and the glyph for that.
pub(super) fn split_suffix(word: &str) -> (&str, Option<u8>) {
    let turn = word.trim_end_matches(['!', '?']);
    (turn, glyph(&word[turn.len()..word.len().min(turn.len() + 2)]))
}

impl Marks {
    pub fn add(&mut self, glyph: u8) {
        self.0.extend((!self.0.contains(&glyph)).then_some(glyph));
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, glyph)| {
            match SIGNS[..SUFFIXES].iter().find(|(_, known)| known == glyph) {
                Some((sign, _)) if index == 0 => f.write_str(sign),
                _ => write!(f, " ${glyph}"),
            }
        })
    }
}
