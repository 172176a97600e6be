//! How the operations after a position are written, as in EPD and as people type them.

use super::cells::cells;
use super::word::has_moves;
use crate::game::{Dice, Variant};
use crate::notation::{TurnError, is_site_move, parse_dice};

/// The operations that we carry out.
const OPERATIONS: [&str; 6] = ["roll", "moves", "id", "hmvc", "fmvn", "variant"];
/// Those of EPD whose turns and numbers are answers, and so no part of the position.
const ANSWERS: [&str; 11] = ["bm", "am", "pm", "sm", "pv", "sv", "ce", "acd", "acn", "acs", "c0"];

/// A name in small letters, and its operands.
pub(super) type Operation<'a> = (&'a str, &'a str);

/// The parts of a text between semicolons that are outside quotes, up to a `#` that marks no move.
pub(super) fn segments(text: &str) -> Vec<&str> {
    let mut segments = Vec::new();
    let mut start = 0;
    let mut end = text.len();
    let mut is_quoted = false;
    for (index, character) in text.char_indices() {
        // The site marks the capture of a king so.
        let ends_move = || {
            let word = text[start..index].rsplit(' ').next().unwrap_or_default();
            word.contains('K') && !word.ends_with('#') && is_site_move(word)
        };
        match character {
            '"' => is_quoted = !is_quoted,
            ';' if !is_quoted => {
                segments.push(&text[start..index]);
                start = index + 1;
            }
            '#' if !is_quoted && !ends_move() => {
                end = index;
                break;
            }
            _ => {}
        }
    }
    segments.push(&text[start..end]);
    segments.iter().map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == ',')).collect()
}

/// A line without the words of the protocol before it, and without a spreadsheet's quotes round its cells.
pub(super) fn unwrapped(line: &str) -> String {
    let is_space = |it: char| it.is_whitespace() && it != '\n';
    let line = line.trim().replace(['“', '”'], "\"").replace(is_space, " ");
    let line = ["position ", "fen "]
        .iter()
        .fold(&*line, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
    match line.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((cell, rest)) if !rest.starts_with('"') => format!("{cell};{rest}"),
        Some(_) => cells(line, ',').join(";"),
        None => line.to_owned(),
    }
}

/// The operation of a segment, which may be written as `roll 35`, `Roll: 35` or `roll=35`. A note has no name.
pub(super) fn operation(segment: &str) -> Operation<'_> {
    let is_gap = |it: char| it.is_whitespace() || matches!(it, ':' | '=');
    let (name, operands) = segment.split_once(is_gap).unwrap_or((segment, ""));
    let operands = operands.trim_start_matches(is_gap);
    let is = |known: &&str| known.eq_ignore_ascii_case(name);
    match OPERATIONS.into_iter().chain(ANSWERS).find(is) {
        Some("variant") if operands.contains(' ') => ("", segment),
        Some(known) => (known, operands),
        None if is(&"move") && operands.split_whitespace().next().is_some_and(has_moves) => {
            ("moves", operands)
        }
        None if is(&"dice") && dice(operands, Variant::Cubic).is_ok() => ("roll", operands),
        None => ("", segment),
    }
}

/// The operations of a segment. Some need no `;` between them, as in `variant cubic roll 16`.
pub(super) fn chain(segment: &str) -> Vec<Operation<'_>> {
    let mut operations = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    let is_known = !operation(segment.split(' ').next().unwrap_or_default()).0.is_empty();
    for (index, character) in segment.char_indices() {
        is_quoted ^= character == '"';
        if is_known && !is_quoted && character == ' ' && starts_operation(&segment[index + 1..]) {
            operations.push(operation(segment[start..index].trim_end()));
            start = index + 1;
        }
    }
    operations.push(operation(&segment[start..]));
    operations
}

/// Whether a text starts with the name of an operation, and with an operand that fits it.
fn starts_operation(text: &str) -> bool {
    let (name, rest) = text.split_once(' ').unwrap_or_default();
    let operand = || rest.split_whitespace().next().unwrap_or_default();
    match name {
        "roll" | "hmvc" | "fmvn" => operand().starts_with(|it: char| it.is_ascii_digit()),
        "moves" => has_moves(operand()),
        "variant" => operand().parse::<Variant>().is_ok(),
        "id" => operand().starts_with('"'),
        _ => false,
    }
}

/// A roll as people type it and spreadsheets save it: `35`, `3 5`, `3-5` or `35.0`.
pub(super) fn dice(text: &str, variant: Variant) -> Result<Dice, TurnError> {
    let text = text.trim_matches(['"', '\'']).replace([' ', '\t'], "");
    let faces = match text.split_once(['.', ',', '-', '/']) {
        Some((first, second)) if first.len() == 1 && second.len() == 1 => [first, second].concat(),
        Some(_) => text.replace(',', ".").parse().map_or(text, |number: f64| number.to_string()),
        None => text,
    };
    parse_dice(&faces, variant)
}
