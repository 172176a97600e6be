//! Entered games, the limits of a tree, and the story of a game.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::board::Board;

fn enter(board: &Board, text: &str) -> Value {
    board.play(json!({"do": "type", "text": text}))
}

#[test]
fn a_correction_waits_at_the_first_illegal_turn_and_then_carries_the_rest() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("[Mode \"OTB\"] 55:a2a3 55:b5c5 {keep} 55:e7e6 55:g1f1 55:a3a4 55:b6c6 55:f7f6");
    board.act(json!({"do": "go", "ply": 0}));
    let view = enter(&board, "55 b2b3");
    assert!(
        view["notice"].as_str().unwrap().contains("3 later turns. The next is no longer legal")
    );
    board.act(json!({"do": "main"}));
    assert_eq!(enter(&board, "b3b4")["list"]["length"], 7);
    assert_eq!(board.record().matches("{keep}").count(), 2);
}

#[test]
fn the_same_turn_with_its_dice_swapped_keeps_the_later_ones() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("[Mode \"OTB\"] 43:b1c3 55:b5c5");
    let record = board.record();
    board.act(json!({"do": "go", "ply": 0}));
    enter(&board, "34 b1c3");
    assert_eq!(board.record(), record);
}

#[test]
fn a_turn_that_is_undone_in_study_stays_gone() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("35:a2a3 55:");
    board.act(json!({"do": "analyse"}));
    enter(&board, "55 b6c6");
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
    let set_up = board.attempt(json!({"do": "new", "variant": "chaturaji", "fen": fen})).body;
    assert!(pasted.contains("king") && pasted == set_up, "{pasted}");
}
