use proptest::prelude::*;

use super::samples::{self, rows};
use super::{Rng, *};
use crate::notation::{parse_dice, parse_fen, parse_played};

fn fen(variant: &str, text: &str) -> Position {
    parse_fen(text, variant.parse().unwrap()).unwrap()
}

#[test]
fn perft_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/perft.txt")) {
        for (count, depth) in row[2].split(' ').zip(1..) {
            let counted = perft(&fen(row[0], row[1]), depth, &mut || true);
            assert_eq!(counted, count.parse().ok(), "{} at depth {depth}", row[1]);
        }
    }
}

#[test]
fn turn_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/turns.txt")) {
        let Ok(position) = parse_fen(row[2], row[1].parse().unwrap()) else {
            // Its green pawn on a3 waits for an elephant that is gone, so the rules refuse the
            // position itself. The next test makes the row's point on a legal one.
            assert_eq!([row[0], row[5]], ["pawn does not wrap round the board", "illegal"]);
            continue;
        };
        let dice = (row[3] != "-").then(|| parse_dice(row[3], position.variant()).unwrap());
        let (roll, turn) = (Roll::of(dice), row[4].parse().unwrap());
        let after = position.play(roll, turn);
        assert_eq!(after.is_ok(), position.legal_turns(roll).contains(&turn), "{}", row[0]);
        let expected = (row[5] != "illegal").then(|| fen(row[1], row[5]));
        assert_eq!(after.ok(), expected, "{}", row[0]);
    }
}

#[test]
fn a_pawn_does_not_wrap_round_the_board() {
    let position = fen("diceless", "4yK3/8/8/bK7/yP6gK/yP7/7rP/8 r");
    assert_eq!(position.legal_turns(Roll::FREE), ["h2h3".parse().unwrap()]);
}

#[test]
fn game_vectors_hold() {
    for row in rows(include_str!("../../tests/vectors/games.txt")) {
        let variant = row[0].parse().unwrap();
        let mut game = Game::new(Position::start(variant));
        for word in row[1].split(' ') {
            game.play(parse_played(word, variant).unwrap()).unwrap();
        }
        assert_eq!(game.position().to_string(), row[2]);
        let reason = game.position().ending().map(Ending::name);
        assert_eq!(reason, row[3].strip_prefix("status over reason ").unwrap().split(' ').next());
    }
}

#[test]
fn perft_stops_when_told() {
    let mut asked = 0;
    let mut proceed = || {
        asked += 1;
        asked < 50
    };
    assert_eq!(perft(&Position::start(Variant::Chaturaji), 9, &mut proceed), None);
    assert_eq!(asked, 50);
}

#[test]
fn seeded_dice_never_change() {
    let throws = |variant| {
        let mut rng = Rng::seeded(1, 0);
        [(); 8].map(|()| rng.throw(variant).unwrap().to_string()).join(" ")
    };
    assert_eq!(throws(Variant::Chaturaji), "32 42 34 32 54 34 23 33");
    assert_eq!(throws(Variant::Cubic), "31 42 25 31 65 34 12 32");
    assert_eq!(Rng::seeded(1, 0).throw(Variant::Diceless), None);
}

#[test]
fn the_chance_of_a_roll_is_its_share_of_all_throws() {
    for variant in [Variant::Chaturaji, Variant::Cubic] {
        let faces = || variant.rules().faces.clone().unwrap();
        let throws = || faces().flat_map(|first| faces().map(move |second| [first, second]));
        for &(roll, chance) in variant.rules().rolls {
            let ways = throws().filter(|&faces| Dice::new(faces, variant).unwrap().roll() == roll);
            assert_eq!(chance, ways.count() as f32 / throws().count() as f32);
            assert_eq!(roll.dice().map(Dice::roll), Some(roll));
        }
    }
}

#[test]
fn two_boats_side_by_side_on_the_last_rank_are_no_triumph() {
    let position = fen("chaturaji", "3bB4/8/rB7/8/8/8/8/7gK r");
    let after = position.play(Roll::FREE, "a6c8".parse().unwrap()).unwrap();
    assert_eq!(after.points(), [0; 4]);
}

#[test]
fn a_step_lists_the_captures_and_promotions_of_a_triumph() {
    let position = fen("chaturaji", "4yK3/8/8/bK2gByE3/3yBbB2gK/2rB5/8/7yP r");
    let made = "c3e5".parse::<Turn>().unwrap().moves().next().unwrap();
    let step = position.begin(Roll::FREE).play(made).unwrap();
    let text = |list: &[(Square, Piece)]| -> Vec<_> {
        list.iter().map(|(square, piece)| format!("{piece}{square}")).collect()
    };
    assert_eq!(text(&step.captures), ["yBd4", "bBe4", "gBd5", "yEe5"]);
    assert_eq!(text(&step.promotions), ["yBh1"]);
}

proptest! {
    #![proptest_config(samples::seeded(300))]

    #[test]
    fn the_incremental_hash_equals_a_fresh_one(seed: u64) {
        let position = samples::position(seed);
        let fresh = position.board().iter().map(|(square, piece)| zobrist::piece(piece, square));
        prop_assert_eq!(position.board().hash(), fresh.fold(0, |hash, key| hash ^ key));
        prop_assert_eq!(position.key(), fen(position.variant().name(), &position.to_string()).key());
    }

    #[test]
    fn the_most_points_never_rise_and_are_never_passed(seed: u64) {
        let game = samples::game(samples::variant(seed), seed, 300);
        for (before, played) in game.replay() {
            let after = before.after(played.turn);
            for seat in Seat::ALL {
                let most = after.most_points(seat);
                prop_assert!(most <= before.most_points(seat), "{before} {played}");
                prop_assert!(most >= after.points()[seat.index()], "{after}");
            }
        }
    }

    #[test]
    fn turning_the_board_turns_the_legal_turns(seed: u64) {
        let position = samples::position(seed);
        let turn_move = |made: Move| {
            Move { from: made.from.seen_from(Seat::Blue), to: made.to.seen_from(Seat::Blue) }
        };
        for &(roll, _) in position.rules().rolls {
            let turn_turn = |turn: Turn| turn.moves().map(turn_move).fold(Turn::PASS, Turn::then);
            let mut expected: Vec<_> = position.legal_turns(roll).into_iter().map(turn_turn).collect();
            let mut found = samples::quarter_turn(&position).legal_turns(roll);
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn a_roll_allows_the_free_turns_that_name_it(seed: u64) {
        let position = samples::position(seed);
        for &(roll, _) in position.rules().rolls {
            let mut allowed = Vec::new();
            position.begin(Roll::FREE).for_each_turn(|partial| {
                allowed.extend(partial.rolls().contains(roll).then_some(partial.turn()));
            });
            prop_assert_eq!(&allowed, &position.legal_turns(roll));
            for turn in allowed {
                prop_assert_eq!(position.play(roll, turn), Ok(position.after(turn)));
            }
        }
    }
}
