//! Text as people paste it.

use serde_json::json;
use tempfile::tempdir;

use crate::board::Board;

#[test]
fn what_is_left_out_of_a_pasted_game_is_shown() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let view =
        board.load("[Variant \"Chaturaji\"] [Red \"A\u{202E}da\"]\n1. e5-e6 .. R .. R .. R\n2. T");
    assert!(view["doubts"][0].as_str().unwrap().contains("'T' is left out"), "{view}");
    assert!(board.record().starts_with("[Variant \"modern\"]\n[Red \"Ada\"]"));
    assert!(board.record().contains("1. b2b3 resign resign resign *"));
}

#[test]
fn a_pasted_position_keeps_its_variant_and_other_text_is_named() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("7yK/8/8/8/8/8/rP7/7rK r ; variant diceless\n");
    assert!(board.record().starts_with("[Variant \"diceless\"]"));
    for (text, message) in [
        (r#"{"gameNr":1,"pgn4":"1. e5-e6"}"#, "this is JSON"),
        ("https://www.chess.com/variants/chaturaji/game/1/2", "the address of a page"),
        ("startpos\nstartpos", "a list of positions"),
    ] {
        let answer = board.attempt(json!({"do": "load", "record": text, "number": 1}));
        assert!(answer.status == 422 && answer.body.contains(message), "{}", answer.body);
    }
}

#[test]
fn the_games_of_a_text_are_listed_up_to_a_limit() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let contents = |text: &str| {
        let head = board.post_head().replace("action", "contents");
        serde_json::from_str::<serde_json::Value>(&board.send(&head, &json!(text).to_string()).body)
            .unwrap()
    };
    let listed = contents("[Red \"Ada\"] [Date \"2026.01.02\"] 35:a2a3 *\n35:h1h8 *");
    assert_eq!(
        [&listed["games"][0]["date"], &listed["games"][0]["summary"]["names"][0]],
        ["2026.01.02", "Ada"]
    );
    assert!(listed["games"][1]["problem"].as_str().unwrap().starts_with("line 2: '35:h1h8'"));
    for (count, is_cut) in [(5000, false), (5001, true)] {
        let listed = contents(&"a2a3 * ".repeat(count));
        assert_eq!(
            (listed["games"].as_array().unwrap().len(), &listed["isCut"]),
            (5000, &json!(is_cut))
        );
    }
}

#[test]
fn a_typed_line_is_entered_whole_or_not_at_all() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.act(json!({"do": "enter", "names": ["", "", "", ""], "variant": "chaturaji", "fen": ""}));
    let revision = board.view()["revision"].clone();
    let answer =
        board.attempt(json!({"do": "type", "text": "55:a2a3 55:b7c", "revision": revision}));
    assert!(answer.body.contains("'55:b7c' is not a turn"), "{}", answer.body);
    assert!(!board.record().contains("a2a3"));
}
