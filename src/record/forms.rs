//! The forms of the lines of a list of positions.

use crate::notation::is_fen4;

/// Whether a line of a list holds only a comment, empty cells or a spreadsheet's hint.
pub(super) fn is_blank(line: &str) -> bool {
    ["#", "%", ";", "//", "```", "sep="].iter().any(|start| line.starts_with(start))
        || line.trim_matches(|c: char| c.is_whitespace() || ",;\"\u{1A}".contains(c)).is_empty()
}

/// Whether a word is plainly the start of a FEN or a FEN4, sound or not.
pub(super) fn starts_position(word: &str) -> bool {
    is_fen4(word) && word.contains(",0")
        || word.matches('/').count() >= 7 && !word.contains(['.', ':'])
}

/// Whether a line is meant as a position.
pub(super) fn has_position(line: &str) -> bool {
    let line = line.split([';', '{']).next().unwrap_or(line);
    let mut words = line.split([' ', '\t', ',', '"']).filter(|word| !word.is_empty());
    // A board that has lost some ranks is one too, and a date or a result is not.
    let is_part_of_board = |word: &str| {
        word.contains('/')
            && word.contains(['8', 'r', 'b', 'y', 'g'])
            && word.split('/').all(|rank| rank.parse::<u32>().is_err() || rank == "8")
            && word.chars().all(|it| "/123456789rbygPNBERK".contains(it))
    };
    starts_position(line)
        || words.clone().next().is_some_and(is_part_of_board)
        || words.clone().take(2).any(|word| word.eq_ignore_ascii_case("startpos"))
        || words.any(starts_position)
}
