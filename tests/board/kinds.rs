//! Games in play, records and studies: no turn gets into one that nobody played.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::board::{Board, engine, person};

const ROUND: &str = "55:a2a3 55:b5c5 55:e7e6 55:g1f1";
const NAMES: &str = "[Red \"A\"] [Blue \"B\"] [Yellow \"C\"] [Green \"D\"]";

/// The number of turns in the main line.
fn length(board: &Board) -> Value {
    board.act(json!({"do": "main"}))["list"]["length"].take()
}

#[test]
fn what_is_tried_in_the_analysis_or_the_review_of_any_game_is_a_side_line() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    for begin in [Board::go_on_entering, Board::play_on, Board::load] {
        for (open, close) in [("analyse", "leave"), ("review", "close-review")] {
            let mode = begin(&board, &format!("{ROUND} 55:"))["mode"].take();
            board.act(json!({"do": open}));
            board.enter("55:b2b3 55:b6c6");
            board.act(json!({"do": "go", "ply": 1}));
            board.enter("55:b7c7");
            assert_eq!(board.act(json!({"do": close}))["mode"], mode);
            assert_eq!(length(&board), 4);
            assert!(
                board.turns().ends_with("(55:g1f1 55:b2b3 55:b6c6) 2. 55: *"),
                "{}",
                board.turns()
            );
        }
    }
}

#[test]
fn a_study_has_only_the_main_line_that_was_promoted_and_loads_as_a_study() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.act(json!({"do": "study", "variant": "chaturaji", "fen": ""}));
    board.enter("35:b1c3");
    board.play(json!({"do": "promote"}));
    board.act(json!({"do": "go", "ply": 0}));
    board.enter(&format!("{ROUND} 55:a3a4"));
    board.act(json!({"do": "leave"}));
    let record = board.record();
    assert_eq!(board.turns(), format!("1. 35:b1c3 ({ROUND} 55:a3a4) *"));
    assert!(!record.contains("[Blue"), "{record}");
    assert_eq!(board.load(&record)["kind"], "study");
    assert_eq!(board.record(), record);
    assert_eq!(board.attempt(json!({"do": "resume"})).status, 422);
}

#[test]
fn a_loaded_text_gets_no_dice_and_no_turns() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    for (text, kind, turns) in [
        (format!("{NAMES} 55:a2a3"), "record", "1. 55:a2a3 *"),
        (format!("{NAMES} 55:a2a3 44:"), "record", "1. 55:a2a3 44: *"),
        ("[Blue \"Chaturaji level 5\"] 55:a2a3".into(), "record", "1. 55:a2a3 *"),
        (format!("[Variant \"modern\"] {NAMES} a2a3"), "record", "1. a2a3 *"),
        ("[Red \"Chaturaji level 5\"] (55:a2a3) 44:".into(), "study", "(55:a2a3) 1. 44: *"),
        ("7yK/8/8/8/8/8/8/rK7 y".into(), "study", "*"),
    ] {
        let view = board.load(&text);
        assert_eq!([&view["kind"], &view["mode"]], [kind, "exploring"], "{text}");
        assert!(view["review"].is_null());
        assert_eq!(board.turns(), turns);
    }
}

#[test]
fn playing_on_keeps_the_earlier_turns_only_under_the_names_of_those_who_made_them() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let record = format!("[Variant \"modern\"] {NAMES} a2a3 {{mine}} b5c5 e7e6");
    assert_eq!(board.play_on(&record)["mode"], "playing");
    assert_eq!(board.turns(), "1. a2a3 {mine} b5c5 e7e6 *");
    board.load(&record);
    let own = engine("Chaturaji");
    let view = board.act(json!({"do": "play-on", "players": [own, own, own, person()], "pace": 9}));
    assert!(view["frame"]["seat"] == "g" && view["frame"]["moves"] != json!([]), "{view}");
    assert_eq!(board.turns(), "*");
    let left = board.json("/api/games")[0].take();
    assert_eq!(json!([left["kind"], left["turns"], left["names"][0]]), json!(["record", 3, "A"]));
}

#[test]
fn a_stated_result_is_written_only_with_the_line_that_it_is_about() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let exports = |board: &Board| [board.record(), board.get("/api/pgn4").body];
    board.load(
        "[Result \"A: 9 - B: 0 - C: 0 - D: 0\"] [Termination \"Red won\"] 1. e5-e6 .. R .. R .. R",
    );
    let whole = exports(&board);
    board.act(json!({"do": "go", "ply": 1}));
    board.enter("e8-f8");
    board.play(json!({"do": "promote"}));
    drop(board);
    let board = Board::start(data.path(), &[]);
    assert!(exports(&board).iter().all(|text| !text.contains("Result") && !text.contains("won")));
    let view = board.view();
    let former = &view["list"]["branches"][0]["opening"][0]["node"];
    board.act(json!({"do": "select", "node": former, "game": view["game"]}));
    board.play(json!({"do": "promote"}));
    for (now, before) in exports(&board).iter().zip(whole) {
        assert!(before.contains("Red won"));
        assert_eq!(now.split("\n\n").next(), before.split("\n\n").next());
    }
}

#[test]
fn undo_brings_no_new_dice_even_after_a_restart() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    // Every throw lets every seat move, so that no forced pass plays itself.
    board.play_on("[FEN \"bBbN4yNyB/bEbK4yKyE/8/8/8/8/rErK4gKgE/rBrN4gNgB r\"] 55:");
    let passes = |board: &Board| {
        (0..8).for_each(|_| drop(board.play(json!({"do": "end"}))));
        board.turns()
    };
    let turns = passes(&board);
    (0..8).for_each(|_| drop(board.act(json!({"do": "undo"}))));
    drop(board);
    assert_eq!(passes(&Board::start(data.path(), &[])), turns);
}

#[test]
fn a_person_with_no_name_has_no_tag() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    assert!(!board.record().contains("[Red") && board.record().contains("[Blue \"Chaturaji"));
    board.act(json!({"do": "enter", "names": ["Ada", " ", "", ""], "variant": "cubic", "fen": ""}));
    assert!(board.record().contains("[Red \"Ada\"]\n[Points"), "{}", board.record());
}
