use proptest::prelude::*;

use super::*;
use crate::game::{Position, Turn, Variant, samples};

const START: &str =
    "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE/rPrPrPrP2gPgN/rBrNrErK2gPgB r";

#[test]
fn the_last_four_fields_have_defaults() {
    let start = Position::start(Variant::Chaturaji);
    assert_eq!(parse_fen(START, Variant::Chaturaji), Ok(start));
    assert_eq!(start.to_string(), format!("{START} 0,0,0,0 - 0 1"));
}

#[test]
fn a_refused_position_names_its_cause() {
    for (text, cause) in [
        ("", "no board"),
        ("8/8/8/8/8/8/8/rK6bK", "no seat to move"),
        ("8/8/8/8/8/8/rK6bK r", "7 ranks"),
        ("rK6bK r", "1 rank;"),
        ("8/1/8/8/8/8/8/rK6bK r", "1 square;"),
        ("8/8/8/8/8/8/8/rK7bK r", "rank 1, 'rK7bK', has 9 squares"),
        ("8/7/8/8/8/8/8/rK6bK r", "rank 7, '7', has 7 squares"),
        ("8/8/rQ7/8/8/8/8/rK6bK r", "rank 6 cannot be read at 'rQ7'"),
        ("8/8/8/8/8/8/8/rK6bK w", "'w' is not valid for the seat"),
        ("8/8/8/8/8/8/8/rK6bK r 1,2,3", "'1,2,3' is not valid for points"),
        ("8/8/8/8/8/8/8/rK6bK r 256,0,0,0", "the score of Red is over 255"),
        ("8/8/8/8/8/8/8/rK6bK r 251,0,0,0", "score of Red could pass 255"),
        ("8/8/8/8/8/8/8/rK6bK r 0,0,0,0 rx", "'rx' is not valid for kings taken"),
        ("8/8/8/8/8/8/8/rK6bK r 0,0,0,0 bb", "Blue cannot have taken its own king"),
        ("8/8/8/8/8/8/8/rK6bK r 0,0,0,0 - 101", "0 to 100, not 101"),
        ("8/8/8/8/8/8/8/rK6bK r 0,0,0,0 - 0 0", "counted from 1"),
        ("8/8/8/8/8/8/8/rK6bK r 0,0,0,0 - 0 1 x", "'x' follows the six fields"),
        ("8/8/8/8/8/8/8/rK6bK y", "Yellow is to move, but has no pieces"),
        ("8/8/8/8/8/8/8/rKrK5bK r", "Red has 2 kings"),
        ("8/8/8/8/8/8/rPrPrPrPrP3/7bK r", "Red has 5 pawns"),
        ("1rP6/8/8/8/8/8/8/rK6bK r", "Red has no horse"),
    ] {
        let message = parse_fen(text, Variant::Chaturaji).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn turns_are_read_as_people_type_them() {
    for (typed, clean) in [
        ("A2A3,B1C3", "a2a3b1c3"),
        ("Pass", "0000"),
        ("b1C3", "b1c3"),
        ("a2-a3", "a2a3"),
        ("Nb1-c3", "b1c3"),
        ("b1xc3", "b1c3"),
        ("a2–a3 b1×c3", "a2a3b1c3"),
        ("Ba1xKc3+, a7-a8=B", "a1c3a7a8"),
        ("B1C3", "b1c3"),
    ] {
        assert_eq!(typed.parse::<Turn>().unwrap().to_string(), clean);
    }
    for text in ["", "a2", "a2a3,", "a2a9", "a2a3b1c3d2d3", "a7a8k", "00000", "paſs"] {
        assert_eq!(text.parse::<Turn>(), Err(TurnError::NotATurn(Quoted::new(text))));
    }
}

#[test]
fn dice_must_fit_the_variant() {
    let refusal = |text, variant| parse_played(text, variant).unwrap_err().to_string();
    assert!(refusal("16:0000", Variant::Chaturaji).contains("2 to 5, not 1"));
    assert!(refusal("35:b1c3", Variant::Diceless).contains("diceless has no dice"));
    assert!(refusal("3:b1c3", Variant::Cubic).contains("'3' is not a roll"));
}

#[test]
fn quoted_text_is_short_and_on_one_line() {
    assert_eq!(Quoted::new("a\n\u{1b}b").to_string(), r"'a\n\u{1b}b'");
    assert_eq!(Quoted::new(&"x".repeat(999)).to_string(), format!("'{}…'", "x".repeat(60)));
}

proptest! {
    #![proptest_config(samples::seeded(200))]

    #[test]
    fn games_survive_the_round_trip(seed: u64) {
        let variant = samples::variant(seed);
        for (position, played) in samples::game(variant, seed, 80).replay() {
            prop_assert_eq!(parse_fen(&position.to_string(), variant), Ok(position));
            prop_assert_eq!(parse_played(&played.to_string(), variant), Ok(played));
        }
    }

    #[test]
    fn a_damaged_position_is_refused_or_playable(seed: u64, place: usize, letter in "[ -~é]") {
        let mut text = samples::position(seed).to_string();
        let place = place % text.len();
        text.replace_range(place..=place, &letter);
        if let Ok(position) = parse_fen(&text, Variant::Chaturaji) {
            let turns = crate::game::perft(&position, 1, &mut || true);
            prop_assert_eq!(turns == Some(0), position.is_over());
        }
    }
}
