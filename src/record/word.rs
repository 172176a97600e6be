//! The forms of the words between a game's tags and its end.

use crate::notation::is_site_move;

const DOTS: [char; 2] = ['.', '…'];

/// The number that starts a word, as in `12.` or `12...`, and the rest. The number is `None` unless it
/// has one dot, and so can start a game.
pub(super) fn split_number(word: &str) -> (Option<&str>, &str) {
    let dotted = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &word[..word.len() - dotted.len()];
    let rest = dotted.trim_start_matches(DOTS);
    match dotted.len() - rest.len() {
        0 if !dotted.is_empty() || digits.starts_with('0') || digits.len() > 1 => (None, word),
        dots => ((dots == 1 && !digits.is_empty()).then_some(digits), rest),
    }
}

/// The turns of a word, which PGN4 may join with dots.
pub(super) fn turns(word: &str) -> impl Iterator<Item = &str> {
    word.split(DOTS).filter(|turn| !turn.is_empty())
}

/// Such as `1-0`, `½-½` or `0-1-0-0`.
pub(super) fn is_result(word: &str) -> bool {
    let is_score = |score: &str| {
        !score.is_empty() && score.chars().all(|c| c.is_ascii_digit() || "/½".contains(c))
    };
    let scores = word.split(['-', '–']);
    matches!(scores.clone().count(), 2 | 4) && { scores }.all(is_score)
}

/// Whether a word is plainly meant as moves, legal or not.
pub(super) fn has_moves(word: &str) -> bool {
    let moves = word.rsplit(':').next().unwrap_or(word).trim_end_matches(['!', '?', ';', ',']);
    let moves = split_number(moves).1;
    is_site_move(moves)
        || moves.parse::<crate::game::Turn>().is_ok()
            && moves.contains(|c: char| c.is_ascii_digit())
}

/// Whether a word may be meant as a turn, in any notation.
pub(super) fn may_be_turn(word: &str) -> bool {
    let moves = word.rsplit(':').next().unwrap_or(word);
    let has_square = |text: &str| {
        text.as_bytes().windows(2).take(2).any(|it| matches!(it, [b'a'..=b'n', b'0'..=b'9']))
    };
    has_square(word)
        || word.starts_with(|c: char| c.is_ascii_digit()) && has_square(moves)
        || has_moves(word)
        || ["pass", "resign", "R", "T"].iter().any(|turn| turn.eq_ignore_ascii_case(word))
}

/// Whether a word that starts a game is meant as its first turn or number, and not as a title.
pub(super) fn starts_turns(word: &str) -> bool {
    split_number(word).1 != word
        || may_be_turn(word)
        || word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(':')
}
