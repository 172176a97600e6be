//! What an annotator puts after a turn: `?!`, `$14` and their like, as the numeric glyphs of PGN.

use std::fmt;

use crate::notation::is_site_move;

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
fn glyph(word: &str) -> Option<u8> {
    let known = || SIGNS.iter().find(|(sign, _)| *sign == word).map(|&(_, glyph)| glyph);
    word.strip_prefix('$').map_or_else(known, |number| number.parse().ok())
}

/// A word's turn, which may be empty, and the signs that end it.
pub(super) fn split_signs(word: &str) -> (&str, &str) {
    let is_sign = |it: char| !it.is_alphanumeric();
    // The site may put one of its letters straight after a move.
    let made = word.strip_suffix(['S', 'R', 'T', 'C', 'D']).filter(|it| is_site_move(it));
    let body = made.unwrap_or(word);
    let moves = body.rsplit(':').next().unwrap_or(body);
    let signs = match moves.strip_prefix("--") {
        _ if glyph(word).is_some() => word,
        Some(signs) if signs.chars().all(|it| is_sign(it) && it != '-') => signs,
        _ => &moves[moves.trim_end_matches(is_sign).len()..],
    };
    word.split_at(body.len() - signs.len())
}

/// What the signs after a turn mean.
pub(super) enum Signs {
    /// Checks and stalemates, which follow from the game, and commas.
    Idle,
    Glyph(u8),
    Unknown,
}

impl Signs {
    pub fn of(signs: &str) -> Self {
        let rest = signs.trim_matches(['+', '#', 'S', ',']);
        let is_run = rest.chars().all(|sign| matches!(sign, '!' | '?'));
        let run = || if is_run { glyph(&rest[..rest.len().min(2)]) } else { glyph(rest) };
        match glyph(signs).or_else(run) {
            Some(glyph) => Self::Glyph(glyph),
            None if rest.is_empty() => Self::Idle,
            None => Self::Unknown,
        }
    }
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
