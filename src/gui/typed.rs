//! Text that a person types or pastes: the turns of a score sheet, a position or a game.

use super::cursor::Cursor;
use super::refusal::ActionError;
use crate::game::{Position, Variant};
use crate::notation::{FenError, Quoted, parse_fen, variant_of};
use crate::record::{Reader, Record, Warning, is_position_list};

/// The turns that a line of text adds at a cursor, and perhaps the dice that follow them. With dice, one
/// turn may be typed loosely, as in `35 a2a3 b1c3`, and may leave out what is already on the board.
pub fn turns(text: &str, cursor: &Cursor) -> Result<Record, ActionError> {
    if text.contains(['[', '{', '(', ';', '%', '*', '$', '!', '?']) {
        return Err(ActionError::NotOnlyTurns(Quoted::new(text)));
    }
    let made = cursor.dice.map_or(String::new(), |dice| format!("{dice}:"))
        + &cursor.first.map_or(String::new(), |first| first.to_string());
    let joined: String = text.split_whitespace().collect();
    let (dice, moves) = joined.split_at(joined.bytes().take_while(u8::is_ascii_digit).count());
    let ended = if cursor.first.is_some() { &made } else { "" };
    let text = match dice {
        _ if !cursor.position.rules().has_dice() || text.contains(':') => format!("{ended} {text}"),
        "" | "0000" => made + &joined,
        _ => format!("{ended} {dice}:{moves}"),
    };
    let whole =
        format!("[Variant \"{}\"] [FEN \"{}\"] {text}", cursor.position.variant(), cursor.position);
    let mut reader = Reader::new(whole.as_bytes(), "");
    match (reader.next(), reader.next()) {
        (Some(read), None) => read.map_err(|error| ActionError::Typed(error.flaw)),
        _ => Err(ActionError::NotOnlyTurns(Quoted::new(&text))),
    }
}

/// A position of this variant, unless it is a FEN4. No text is the usual start.
pub fn position(text: &str, variant: Variant) -> Result<Position, FenError> {
    if text.trim().is_empty() {
        Ok(Position::start(variant))
    } else {
        parse_fen(text, variant_of(text, variant))
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Pasted {
    Position(Position),
    Game(Record, Vec<Warning>),
}

/// A position, or else game `wanted` of the text, counted from 1.
pub fn pasted(text: &str, wanted: usize, variant: Variant) -> Result<Pasted, ActionError> {
    let other = if variant == Variant::Modern { Variant::default() } else { Variant::Modern };
    match position(text, variant) {
        _ if text.trim().is_empty() => {}
        Ok(start) => return Ok(Pasted::Position(start)),
        Err(FenError::OtherPieces(..)) => return Ok(Pasted::Position(position(text, other)?)),
        Err(cause) if is_position_list(text) => return Err(cause.into()),
        Err(_) => {}
    }
    let (mut reader, mut found) = (Reader::new(text.as_bytes(), "The record"), 0);
    while let Some(game) = reader.next() {
        found += 1;
        if found == wanted {
            return Ok(Pasted::Game(game?, reader.into_warnings()));
        }
    }
    Err(ActionError::NoSuchGame { wanted, found })
}
