//! Text that a person types or pastes: the turns of a score sheet, a position or a game.

use super::cursor::Cursor;
use super::refusal::ActionError;
use crate::game::{Game, Played, Position, Turn, Variant};
use crate::notation::{
    FenError, Quoted, SiteError, parse_fen, parse_typed_turn, stated_variant, variant_of,
};
use crate::record::{
    Listed, OUT_OF_TIME, PositionList, Reader, Record, RecordError, Warning, is_position_list,
};

/// The whole turns that a line of text gives at a cursor, and perhaps the dice that follow them.
pub fn turns(text: &str, cursor: &Cursor) -> Result<Record, ActionError> {
    let position = &cursor.position;
    if text.contains(['[', '{', '(', ';', '%', '*', '$', '!', '?']) {
        Err(ActionError::NotOnlyTurns(Quoted::new(text)))
    } else if position.variant() == Variant::Modern {
        site_turns(text, position).map_err(|cause| ActionError::Typed(cause.into()))
    } else if position.rules().has_dice() {
        dice_turns(text, cursor)
    } else {
        read(text, position)
    }
}

fn read(turns: &str, start: &Position) -> Result<Record, ActionError> {
    let whole = format!("[Variant \"{}\"] [FEN \"{start}\"] {turns}", start.variant());
    let mut reader = Reader::new(whole.as_bytes(), "").strict();
    match (reader.next(), reader.next()) {
        (Some(read), None) => read.map_err(|error| ActionError::Typed(error.flaw)),
        _ => Err(ActionError::NotOnlyTurns(Quoted::new(turns))),
    }
}

/// One turn may be typed loosely, as in `35 a2a3 b1c3`, with or without the dice and the move that the board
/// shows. A turn that only the next seat can make ends the one that is half made.
fn dice_turns(text: &str, cursor: &Cursor) -> Result<Record, ActionError> {
    let set = cursor.dice.map_or(String::new(), |dice| format!("{dice}:"));
    let joined: String = text.split_whitespace().collect();
    let loose = joined.strip_suffix("0000").unwrap_or(&joined);
    let (dice, moves) = joined.split_at(loose.bytes().take_while(u8::is_ascii_digit).count());
    let whole = match dice {
        _ if text.contains(':') => text.to_owned(),
        "" => format!("{set}{moves}"),
        _ => format!("{dice}:{moves}"),
    };
    let start = &cursor.position;
    let Some(first) = cursor.first else { return read(&whole, start) };
    let is_second = |turn: Turn| turn.moves().count() == 1 && turn != Turn::single(first);
    if joined.parse().is_ok_and(is_second) {
        return read(&format!("{set}{first}{joined}"), start);
    }
    match read(&whole, start) {
        Ok(own) if own.game.turns().first().is_some_and(|it| it.turn == Turn::PASS) => {
            Err(ActionError::HalfMade)
        }
        Err(refusal) if !dice.is_empty() => {
            read(&format!("{set}{first} {whole}"), start).map_err(|_| refusal)
        }
        own => own,
    }
}

/// In `modern` every move is in the squares that the board shows.
fn site_turns(text: &str, start: &Position) -> Result<Record, SiteError> {
    let mut record = Record::new(Game::new(*start));
    let words = text.split(|it: char| it.is_whitespace() || matches!(it, '.' | '…'));
    let is_number = |word: &str| word != "0000" && word.bytes().all(|it| it.is_ascii_digit());
    for word in words.filter(|word| !is_number(word)) {
        let game = &mut record.game;
        let is_pass = matches!(word, "P" | "--") || word.parse() == Ok(Turn::PASS);
        // A forced pass before a move needs no word, and no other pass is legal.
        let is_move = !is_pass && word.contains(|it: char| it.is_ascii_digit());
        while is_move && game.play(Played { dice: None, turn: Turn::PASS }).is_ok() {}
        let position = *game.position();
        let turn = if is_pass { Turn::PASS } else { parse_typed_turn(word, &position)? };
        game.play(Played { dice: None, turn })
            .map_err(|_| SiteError::illegal(word, &position, turn))?;
        if word == "T" {
            record.comment(record.game.turns().len(), OUT_OF_TIME);
        }
    }
    Ok(record)
}

/// A position of this variant, unless it names another. No text is the usual start.
pub fn position(text: &str, variant: Variant) -> Result<Position, FenError> {
    if text.trim().is_empty() {
        Ok(Position::start(variant))
    } else {
        parse_fen(text, stated_variant(text).unwrap_or(variant))
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Pasted {
    Position(Position),
    Game(Record, Vec<Warning>),
}

/// A position, or else game `wanted` of the text, counted from 1.
pub fn pasted(text: &str, wanted: usize, variant: Variant) -> Result<Pasted, ActionError> {
    match parse_fen(text, variant_of(text, variant)) {
        Ok(start) => return Ok(Pasted::Position(start)),
        Err(cause) if is_position_list(text) => {
            // It may be a line of a list, with a note or with turns to play.
            let mut list = PositionList::new(text.as_bytes(), variant);
            return match (list.next(), list.next()) {
                (Some((_, Ok(Listed { position, dice: None, passed_over: None, .. }))), None) => {
                    Ok(Pasted::Position(position))
                }
                (Some((_, Ok(_))), Some((_, Ok(_)))) => Err(ActionError::ManyPositions),
                _ => Err(cause.into()),
            };
        }
        Err(_) => {}
    }
    let mut reader = Reader::new(text.as_bytes(), "The record");
    let mut found = 0;
    while let Some(game) = reader.next() {
        found += 1;
        if found == wanted || game.as_ref().is_err_and(RecordError::is_foreign) {
            return Ok(Pasted::Game(game?, reader.into_warnings()));
        }
    }
    Err(ActionError::NoSuchGame { wanted, found })
}
