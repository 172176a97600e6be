use proptest::prelude::*;

use super::samples::{self, rows};
use super::*;
use crate::notation::{Fen4, parse_fen};
use crate::protocol::Status;

fn fen(text: &str) -> Position {
    parse_fen(text, Variant::Modern).unwrap()
}

fn play(start: Position, turns: &str) -> Result<Game, IllegalTurn> {
    let mut game = Game::new(start);
    let mut turns = turns.split(' ').map(|turn| Played { dice: None, turn: turn.parse().unwrap() });
    turns.try_for_each(|played| game.play(played)).map(|()| game)
}

/// Its position and status, as the vectors have them.
fn state(game: &Game) -> [String; 2] {
    [game.position().to_string(), format!("status {}", Status::of(game.position()))]
}

#[test]
fn perft_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/modern-perft.txt")) {
        for (count, depth) in row[1].split(' ').zip(1..) {
            assert_eq!(perft(&fen(row[0]), depth, &mut || true), count.parse().ok(), "{}", row[0]);
        }
    }
}

#[test]
fn turn_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/modern-turns.txt")) {
        let found =
            play(fen(row[1]), row[2]).map_or(vec!["illegal".into()], |game| state(&game).into());
        assert_eq!(found, row[3..], "{}", row[0]);
    }
}

#[test]
fn game_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/modern-games.txt")) {
        let mut game = play(Position::start(Variant::Modern), row[0]).unwrap();
        assert_eq!(state(&game), row[1..]);
        // The tail has all that the last turn needs to end the game.
        let last = *game.turns().last().unwrap();
        game.truncate(game.turns().len() - 1);
        let mut tail = game.tail();
        tail.play(last).unwrap();
        assert_eq!(state(&tail), row[1..]);
    }
}

#[test]
fn fen4_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/modern-fen4.txt")) {
        assert_eq!(fen(row[0]), fen(row[1]));
        assert_eq!(Fen4(&fen(row[1])).to_string(), row[0]);
    }
}

#[test]
fn a_position_that_breaks_the_rules_is_refused() {
    let refusal = |text: &str, variant| parse_fen(text, variant).unwrap_err().to_string();
    for (text, cause) in [
        ("bK7/8/8/8/8/8/8/rKrK6 r", "Red has 2 kings"),
        ("bK7/8/8/8/8/8/rRrRrRrRrRrRrRrR/rK7 r", "Red has 9 pieces"),
        ("bKrP6/8/8/8/8/8/8/rK7 r", "pawn on its far edge"),
        ("bK6yK/8/8/8/8/8/8/rK7 r 0,0,0,0 r", "Red is to move, but is out"),
        ("bK6yK/8/8/8/8/8/8/rR7 r", "Red is to move, but is out"),
        ("bK7/8/8/8/8/8/8/rK7 r 0,10000,0,0", "Blue is over 9999"),
        ("bK7/8/8/8/8/8/8/rKrE6 r", "the pieces of the older variants"),
    ] {
        assert!(refusal(text, Variant::Modern).contains(cause), "{text}");
    }
    let start = Position::start(Variant::Modern);
    assert!(refusal(&start.to_string(), Variant::Diceless).contains("the pieces of modern"));
    assert!(
        refusal(&Fen4(&start).to_string(), Variant::Cubic).contains("FEN4 is a position of modern")
    );
    assert_eq!(play(Position::start(Variant::Diceless), "resign"), Err(IllegalTurn::NoResigning));
}

#[test]
fn a_score_stops_at_its_limit() {
    let game = play(fen("bK6yK/8/2yB5/8/8/8/2rR5/rK6gK r 9998,0,0,0"), "c2c6").unwrap();
    assert_eq!(game.position().points(), [9999, 0, 0, 0]);
}

/// The seat and square of each living piece that attacks the king of `seat`.
fn attackers(position: &Position, seat: Seat) -> Vec<(Seat, Square)> {
    let (board, king) = (position.board(), position.board().pieces(seat, Kind::King));
    let foes =
        board.iter().filter(|(_, piece)| piece.seat() != seat && position.is_playing(piece.seat()));
    let attacking =
        foes.filter(|&(at, piece)| !(attacks::of(piece, at, board.occupied()) & king).is_empty());
    attacking.map(|(at, piece)| (piece.seat(), at)).collect()
}

proptest! {
    #![proptest_config(samples::seeded(60))]

    #[test]
    fn checks_and_claims_are_as_the_rules_word_them(seed: u64) {
        for (before, _) in samples::game(Variant::Modern, seed, 150).replay() {
            for made in before.legal_turns(Roll::FREE).into_iter().flat_map(Turn::moves) {
                let after = before.after(Turn::single(made));
                let others = (1..4).map(|steps| before.seat().plus(steps)).filter(|&seat| after.is_playing(seat));
                let checked = others.filter(|&seat| attackers(&after, seat).iter().any(|it| !attackers(&before, seat).contains(it)));
                let found = after.checked_kings(made, after.board().at(made.to).unwrap());
                prop_assert_eq!(found.len(), checked.count(), "{} {}", before, made);
            }
            let end = before.after(Turn::RESIGN);
            let wins = end.is_over() && end.winners().eq([before.seat()]);
            prop_assert_eq!(before.claim(), wins.then_some(end), "{}", before);
        }
    }
}
