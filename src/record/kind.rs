//! What kind of file a text starts, so that one which was given in the place of another is named.

use super::columns::Columns;
use super::foreign::Foreign;
use super::forms::{has_position, is_blank};
use super::text::CharStream;
use super::word::{has_moves, split_number};
use crate::notation::is_address;

/// What a file may be whose first game could not be read.
pub(super) fn in_place_of_games(head: &str) -> Option<Foreign> {
    let has_only_addresses = !head.trim().is_empty() && head.split_whitespace().all(is_address);
    Foreign::unreadable(head)
        .or(has_only_addresses.then_some(Foreign::Address))
        .or(is_position_list(head).then_some(Foreign::Positions))
}

/// What a file may be whose first position could not be read.
pub(super) fn in_place_of_positions(head: &str) -> Option<Foreign> {
    let is_game = |line: &str| {
        is_tag(line) || split_number(line).0 == Some("1") && line.split(' ').any(has_moves)
    };
    Foreign::unreadable(head)
        .or(filled_lines(head).next().is_some_and(is_game).then_some(Foreign::Games))
}

fn is_tag(line: &str) -> bool {
    line.starts_with('[') && line.contains(['"', '“', '”'])
}

fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !is_blank(line))
}

/// Whether a text is a list of positions, and not of games.
pub fn is_position_list(text: &str) -> bool {
    let lines = filled_lines(text);
    let starts_game = |line: &&str| {
        line.starts_with('{') || line.split(' ').take(2).any(has_moves) && !has_position(line)
    };
    !lines.clone().any(is_tag)
        && lines.take_while(|line| !starts_game(line)).any(|line| {
            has_position(line) || line.to_lowercase().contains("fen") && Columns::of(line).is_some()
        })
}

/// Whether the first [`HEAD_BYTES`](super::HEAD_BYTES) of a file are those of a list of positions.
pub fn starts_position_list(head: &[u8]) -> bool {
    let mut text = CharStream::new(head);
    while text.next().is_some() {}
    is_position_list(text.head())
}
