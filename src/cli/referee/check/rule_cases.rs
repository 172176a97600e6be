//! Positions that turn on one rule each.

use crate::game::{Family, Game, Variant};
use crate::notation::{parse_fen, parse_played};

/// A rule; a position and the turns that bring the rule into play; and the dice that follow them. The
/// turns have one move each, so that they are legal in every variant of their family.
type Case = (&'static str, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const HISTORIC: [Case; 11] = [
    ("a pawn becomes the piece of its line", "7yK/1rP6/8/8/8/8/8/rK7 r", "b7b8 h8h7", "33"),
    ("a pawn waits while its seat has that piece", "7yK/1rP6/8/8/8/1rP6/2rP5/rN7 r", "b7b8 h8h7", "33"),
    ("a waiting pawn is promoted when that piece is lost", "1rP6/8/8/8/8/8/1yK6/rN6rK y", "b2a1", "33"),
    ("a boat that completes a block of four triumphs", "7yK/8/8/3gB4/3yBbB3/2rB5/bK7/7rK r", "c3e5", "22"),
    ("three boats together are no triumph", "7yK/8/8/3gB4/4bB3/2rB5/bK7/7rK r", "c3e5", "22"),
    ("an army plays on without its king", "7yK/8/8/8/3bN4/8/bK7/rK7 r", "a1a2", "33"),
    ("a seat with no pieces is skipped", "7yK/8/8/8/8/8/bP7/rK7 r", "a1a2", "55"),
    ("three kings make 54", "7yP/8/8/8/8/8/gK7/rK7 r 10,0,0,0 rb,ry", "a1a2", ""),
    ("three kings need a king of one's own", "7yK/8/8/8/8/8/gK7/rE7 r 10,0,0,0 rb,ry", "a1a2", "55"),
    ("a seat with no move passes", "7yK/8/8/8/8/yP7/rP7/8 y", "h8h7", "45"),
    ("100 quiet turns end the game", "7yK/8/8/8/8/8/8/rK7 r 0,0,0,0 - 99 60", "a1a2", ""),
];

#[rustfmt::skip]
const MODERN: [Case; 8] = [
    ("a pawn becomes a boat", "7yK/1rP6/8/8/8/8/8/rKrR6 r", "b7b8 h8h7", ""),
    ("an army dies with its king", "7yK/8/8/8/3bN4/8/bK7/rK7 r", "a1a2", ""),
    ("a dead king is worth 3, and a dead boat nothing", "7yK/7yP/8/8/8/bR7/bK7/rK7 r 0,0,0,0 b", "a1a2 h8g8 a2a3", ""),
    ("a double check scores 1", "8/8/8/bK6yK/8/8/8/rK2rR4 r", "d1d5", ""),
    ("a triple check scores 5", "3gK4/8/8/bK6yK/8/8/8/rK2rR4 r", "d1d5", ""),
    ("a seat with no move passes", "rKrN1bP4/rPrPbPrP4/rP1rP5/8/8/8/8/yK6gK g", "h1h2", ""),
    ("the last king gets the dead ones", "7yK/8/8/8/8/8/bK7/rK7 r 0,0,0,0 y", "a1a2", ""),
    ("a seat may resign", "7yK/8/8/bK7/8/8/8/rK7 r", "resign", ""),
];

/// Each rule, with a game that has just met it and the dice for the next turn.
pub fn of(variant: Variant) -> impl Iterator<Item = (&'static str, Game, &'static str)> {
    let cases = if variant.rules().family == Family::Modern { &MODERN[..] } else { &HISTORIC };
    cases.iter().map(move |&(rule, fen, turns, dice)| {
        let mut game = Game::new(parse_fen(fen, variant).expect("the cases are tested"));
        for turn in turns.split(' ') {
            let played = parse_played(turn, variant).expect("the cases are tested");
            game.play(played).expect("the cases are tested");
        }
        (rule, game, dice)
    })
}
