//! Entered games, the limits of a tree, and the story of a game.

use serde_json::json;
use tempfile::tempdir;

use crate::board::Board;

const SHEET: &str = "55:a2a3 55:b5c5 {keep} 55:e7e6 55:g1f1 55:a3a4 55:b6c6 55:f7f6";

#[test]
fn a_correction_waits_at_the_first_illegal_turn_over_a_restart_and_then_carries_the_rest() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.go_on_entering(SHEET);
    board.act(json!({"do": "go", "ply": 0}));
    assert_eq!(board.enter("55 b2b3")["list"]["main"], 0);
    let view = board.play(json!({"do": "correct"}));
    assert!(
        view["notice"].as_str().unwrap().contains("3 later turns. The next is no longer legal")
    );
    drop(board);
    let board = Board::start(data.path(), &[]);
    let correction = board.view()["correction"].take();
    assert_eq!([&correction["illegal"]["ply"], &correction["later"]], [4, 2]);
    let view = board.enter("b3b4");
    assert!(view["list"]["main"] == 7 && view["correction"].is_null(), "{view}");
    assert_eq!(board.record().matches("{keep}").count(), 2);
}

#[test]
fn a_second_correction_keeps_the_first_and_the_turns_that_wait_for_it() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.go_on_entering(&format!("{SHEET} 55:g2f2 55:c2c3 55:c6d6 55:g7g6"));
    for (ply, turn) in [(5, "b7c7"), (0, "b2b3")] {
        board.act(json!({"do": "go", "ply": ply}));
        board.enter(turn);
        board.play(json!({"do": "correct"}));
    }
    drop(board);
    let board = Board::start(data.path(), &[]);
    assert_eq!(board.enter("b3b4")["list"]["main"], 9);
    let turns = board.enter("c7d7")["list"]["turns"].take();
    let targets =
        turns.as_array().unwrap().iter().map(|turn| turn["moves"][0]["to"].as_str().unwrap());
    assert_eq!(Vec::from_iter(targets).join(" "), "b3 c5 e6 f1 b4 c7 f6 f2 c3 d7 g6");
}

#[test]
fn a_turn_may_be_typed_whole_or_in_part_and_new_dice_are_those_of_this_turn() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let begin = || {
        board.go_on_entering("[Mode \"OTB\"] 35:");
        board.make("a2a3");
    };
    for (typed, turns) in [
        ("b1c3", "1. 35:a2a3b1c3 *"),
        ("a2a3 b1c3", "1. 35:a2a3b1c3 *"),
        ("35 a2a3 b1c3", "1. 35:a2a3b1c3 *"),
        ("55:a2a3b2b3", "1. 55:a2a3b2b3 *"),
        ("a2a3", "1. 35:a2a3 *"),
        ("55 b5c5", "1. 35:a2a3 55:b5c5 *"),
        ("25", "1. 25: *"),
    ] {
        begin();
        board.enter(typed);
        assert_eq!(board.turns(), turns, "{typed}");
    }
    begin();
    let pass = json!({"do": "type", "text": "23 0000", "revision": board.view()["revision"]});
    assert!(board.attempt(pass).body.contains("has a move already"));
    let view = board.play(json!({"do": "dice", "dice": "23"}));
    assert!(view["frame"]["made"] == json!([]) && view["notice"].is_string(), "{view}");
    board.enter("23 0000");
    board.enter("22 pass");
    assert_eq!(board.turns(), "1. 23:0000 22:0000 *");
}

#[test]
fn in_modern_a_typed_move_is_in_the_squares_of_the_site() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    // Red's knights stand on the site's h7 and on ours, so this move would be legal in both.
    let start = "[Variant \"modern\"] [Mode \"OTB\"] [FEN \"yK7/7rN/8/8/4rN3/8/8/rK7 r\"] *";
    for typed in ["h7-g5", "Nh7-g5", "h7g5", "1. Nh7–g5"] {
        board.go_on_entering(start);
        assert_eq!(board.enter(typed)["list"]["turns"][0]["site"], "Nh7-g5");
        assert_eq!(board.turns(), "1. e4d2 *");
    }
    for (typed, cause) in
        [("a8b8", "d4 and k11"), ("Rd11-e11", "Yellow's king on d11"), ("d11-f11", "cannot")]
    {
        let refusal = board
            .attempt(json!({"do": "type", "text": typed, "revision": board.view()["revision"]}));
        assert!(refusal.body.contains(cause), "{}", refusal.body);
    }
    assert_eq!(board.enter("T")["list"]["turns"][1]["exit"], "out of time");
}

#[test]
fn a_comment_keeps_its_line_breaks_and_the_clock_beside_it() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let view = board.load("1. e5-e6 .. T { date=2026-01-02T03:04:05.678Z clock=61105 }");
    assert!(view["frame"]["comment"] == "" && view["list"]["turns"][1]["commented"] == false);
    let text = "First line\n\nthird  line";
    board.act(
        json!({"do": "comment", "node": view["frame"]["node"], "game": view["game"], "text": text}),
    );
    let view = board.load(&board.get("/api/pgn4").body);
    assert_eq!(view["frame"]["comment"], "First line\n\nthird line");
    assert_eq!(view["frame"]["standings"][1]["clock"], 61105);
    assert_eq!(view["list"]["turns"][1]["exit"], "out of time");
}

#[test]
fn the_same_turn_with_its_dice_swapped_keeps_the_later_ones() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.go_on_entering("[Mode \"OTB\"] 43:b1c3 55:b5c5");
    let record = board.record();
    board.act(json!({"do": "go", "ply": 0}));
    assert_eq!(board.enter("34 b1c3")["mayCorrect"], false);
    assert_eq!(board.record(), record);
}

#[test]
fn a_turn_that_is_undone_in_study_stays_gone() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("35:a2a3 55:");
    board.act(json!({"do": "analyse"}));
    board.enter("55 b6c6");
    board.act(json!({"do": "undo"}));
    drop(board);
    assert!(!Board::start(data.path(), &[]).record().contains("b6c6"));
}

#[test]
fn a_tree_refuses_to_grow_past_its_limits() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let side = |number| format!("(22:0000 {{{number}}} {})\n", "22:0000 ".repeat(49));
    board.load(&format!("35:a2a3 {} 55:", String::from_iter((0..200).map(side))));
    board.act(json!({"do": "go", "ply": 0}));
    let (view, record) = (board.act(json!({"do": "analyse"})), board.record());
    for (action, cause) in [
        (json!({"do": "play", "turn": "b2b3", "revision": view["revision"]}), "10000 turns"),
        (
            json!({"do": "comment", "node": 0, "game": view["game"], "text": "x".repeat(4001)}),
            "4000",
        ),
        (
            json!({"do": "comment", "node": 99_999, "game": view["game"], "text": "x"}),
            "has changed",
        ),
    ] {
        let refusal = board.attempt(action).body;
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(board.record(), record);
    }
}

#[test]
fn each_surprise_is_told_by_name() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    for (variant, fen, turn, told) in [
        (
            "diceless",
            "4yK3/1rP6/8/8/8/8/8/1rN1rK4 r",
            "b7b8",
            "waits: it becomes the horse when Ada",
        ),
        (
            "diceless",
            "4yK3/1rP6/8/8/8/8/8/3rK4 r",
            "b7b8",
            "(Red) reaches b8, and becomes the horse",
        ),
        ("diceless", "4yK3/8/8/8/8/8/bP7/rK7 r", "a1a2", "Blue has lost the last piece"),
        ("diceless", "7yP/8/8/8/8/8/gK7/rE7 r 10,0,0,0 rb,ry", "a1a2", "but has no king"),
        ("modern", "3yK4/8/8/bK6gK/8/8/8/rK3rR3 r", "e1e5", "Ada (Red) checks 2 kings at once"),
        ("modern", "4yK3/8/8/bK7/7gK/8/8/rK3rR3 r", "e1e8", "king of Yellow, whose army dies"),
    ] {
        let view =
            board.load(&format!("[Variant \"{variant}\"] [Red \"Ada\"] [FEN \"{fen}\"] {turn}"));
        for events in [&view["frame"]["events"], &view["list"]["turns"][0]["events"]] {
            assert!(events.to_string().contains(told), "{events}");
        }
    }
}

#[test]
fn a_pasted_fen_that_is_illegal_gets_the_editors_reason() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let fen = "4yK3/8/8/8/8/8/8/rKrK6 r";
    let pasted = board.attempt(json!({"do": "load", "record": fen, "number": 1})).body;
    let set_up = board.attempt(json!({"do": "study", "variant": "chaturaji", "fen": fen})).body;
    assert!(pasted.contains("king") && pasted == set_up, "{pasted}");
}
