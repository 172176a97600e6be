//! The records that a review takes.

use crate::desk::{BLUNDER, Desk, list, number, review};

#[test]
fn an_unfinished_game_is_reviewed_as_far_as_it_goes() {
    let desk =
        Desk::with("1. 35:a2a3b1c3 44:0000 55:e7e6f7f6 23:h1f3 2. 44:c1b1 35: *\n[Red \"x\"] *");
    let shown = desk.succeed("review in.pgn --depth 2 --json out.json --html out.html");
    assert!(shown.contains("5 turns, unfinished") && shown.contains("each lead is a forecast"));
    let games = &desk.json("out.json")["games"];
    assert_eq!([0, 1].map(|game| list(&games[game]["turns"]).len()), [5, 0]);
    assert_eq!(games[0]["termination"], "unterminated");
}

#[test]
fn a_diceless_game_has_loss_and_no_luck() {
    // Red could take a king with its elephant, and steps aside.
    let fen = "bK6yK/7yP/8/8/8/8/8/rE1rK4gK r";
    let game = &review(&format!("[Variant \"diceless\"]\n[FEN \"{fen}\"]\nc1d2 a8b8"))["games"][0];
    assert_eq!([&game["turns"][0]["best"], &game["turns"][0]["class"]], ["a1a8", "blunder"]);
    for turn in list(&game["turns"]) {
        assert!(turn["dice"].is_null() && turn["dice_missing"] == false);
        assert_eq!(number(&turn["luck"]), 0.0);
    }
    assert!(list(&game["seats"]).iter().all(|seat| seat["lead"] == seat["adjusted_lead"]));
}

#[test]
fn cubic_dice_count_as_the_faces_they_stand_for() {
    let answer = review("[Variant \"cubic\"] 16:a2a3 * [Variant \"cubic\"] 45:a2a3 *");
    let [first, second] = [0, 1].map(|game| &answer["games"][game]["turns"][0]);
    assert_eq!(first["dice"], "16");
    assert_eq!([&first["loss"], &first["luck"]], [&second["loss"], &second["luck"]]);
}

#[test]
fn a_turn_without_its_dice_gets_the_benefit_of_the_doubt_and_says_so() {
    let desk = Desk::with("0000 * a1c3c3e5 * 22:a1c3c3e5 *");
    let shown =
        desk.succeed("review in.pgn --depth 2 --json out.json --html out.html --pgnout out");
    let games = &desk.json("out.json")["games"];
    let [pass, leaps, known] = [0, 1, 2].map(|game| &games[game]["turns"][0]);
    assert!(pass["dice_missing"] == true && pass["luck"].is_null() && pass["dice"].is_null());
    assert_eq!(number(&pass["loss"]), 0.0, "with 44 it had no move");
    assert!(number(&leaps["loss"]) > 1.0 && leaps["loss"] == known["loss"], "only 22 allows it");
    assert!(shown.contains("The dice of 1 turn are missing"));
    assert!(desk.read("out.html").contains("The dice of 1 turn are missing"));
    assert!(desk.read("out").contains("no dice"));
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_others_are_reviewed() {
    let desk = Desk::with(&format!("{BLUNDER} *\n\n35:a2a3\n44:d4d5 *\n\n55:a2a3 *\n"));
    let run = desk.run("review in.pgn --depth 1 --json out.json --html out.html");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("in.pgn, line 4, game 2: '44:d4d5' is illegal"), "{}", run.stderr);
    assert!(run.stdout.contains("Game 1:") && run.stdout.contains("Game 3:"));
    let answer = desk.json("out.json");
    let numbers: Vec<_> = list(&answer["games"]).iter().map(|game| &game["game"]).collect();
    assert_eq!(numbers, [1, 3]);
    assert_eq!(answer["unread_games"], 1);
    assert!(desk.read("out.html").contains("1 game of the file could not be read"));
}

#[test]
fn the_players_of_a_long_file_do_not_grow_without_bound() {
    let records: String = (0..1100).map(|name| format!("[Red \"{name}\"] *\n")).collect();
    let answer = review(&records);
    assert_eq!((list(&answer["games"]).len(), list(&answer["players"]).len()), (1100, 1001));
}

#[test]
fn what_is_no_record_is_an_error_that_says_why() {
    let desk = Desk::with(" \n");
    desk.fail("review in.pgn", 1, "in.pgn holds no game");
    desk.fail("review absent.pgn", 1, "absent.pgn");
    desk.fail("review .", 1, "error: .");
    desk.fail("review", 2, "<FILE>");
    desk.fail("review in.pgn --depth 0", 2, "--depth");
    desk.write("in.pgn", &"junk *\n".repeat(500));
    let run = desk.run("review in.pgn");
    assert!(run.stderr.contains("500 of 500 games") && run.stderr.lines().count() == 101);
}
