//! What the server tells the page about a game.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::board::Board;

fn from(fen: &str, turns: &str) -> String {
    format!("[FEN \"{fen}\"] {turns}")
}

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn dice_show_what_is_used_and_what_is_blocked() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let dice = |view: Value| {
        let state = |die: &Value| (die["used"] == true, die["usable"] == true);
        view["frame"]["dice"].as_array().unwrap().iter().map(state).collect::<Vec<_>>()
    };
    assert_eq!(dice(board.play_on("45:")), [(false, false), (false, true)]);
    assert_eq!(dice(board.make("c2c3")), [(false, true), (true, false)]);
    board.play_on("55:");
    assert_eq!(dice(board.make("c2c3")), [(true, false), (false, true)]);
}

#[test]
fn a_turn_ends_by_itself_when_nothing_else_can_move() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.play_on("45:");
    assert_eq!(board.make("a2a3")["frame"]["ply"], 1);
    let waiting = board.play_on("44:");
    assert_eq!(
        (count(&waiting["frame"]["moves"]), &waiting["frame"]["mayEnd"]),
        (0, &json!(false))
    );
    board.until(|view| view["frame"]["ply"] != 0);
    assert!(board.record().contains("1. 44:0000"));
}

#[test]
fn a_move_tells_its_captures_and_promotions() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let view = board.play_on(&from("7yK/7bP/8/8/3bN4/8/8/3rE3rK r", "45:"));
    assert_eq!(view["frame"]["waiting"], json!([{"square": "h7", "kind": "N"}]));
    let frame = board.make("d1d4")["frame"].take();
    assert_eq!(frame["made"][0]["captures"], json!([{"square": "d4", "piece": "bN"}]));
    assert_eq!(frame["made"][0]["promotions"], json!([{"square": "h7", "piece": "bN"}]));
    let red = &frame["standings"][0];
    assert_eq!((&red["points"], &red["captured"]), (&json!(3), &json!(["bN"])));
    assert_eq!((count(&frame["waiting"]), &frame["standings"][3]["out"]), (0, &json!(true)));
}

#[test]
fn every_ending_says_who_won_and_why() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    for (record, winners, reason) in [
        (from("7yP/8/8/8/8/8/gK7/rK7 r 10,0,0,0 rb,ry", "a1a2"), json!(["r"]), "Red has taken all"),
        (from("8/8/8/8/8/8/1gP6/rK7 r 0,9,0,0", "a1b2"), json!(["b"]), "Only Red"),
        (from("7yK/8/8/8/8/8/8/rK7 r 2,0,2,0 - 99", "0000"), json!(["r", "y"]), "100 turns"),
        ("[Termination \"forfeit\"] [Forfeit \"b time\"] a2a3".into(), json!([]), "Blue forfeited"),
    ] {
        let frame = board.load(&record)["frame"].take();
        assert_eq!((&frame["outcome"]["winners"], count(&frame["moves"])), (&winners, 0));
        assert!(frame["outcome"]["reason"].as_str().unwrap().contains(reason), "{frame}");
    }
}

#[test]
fn an_ending_of_modern_states_the_points_that_it_gave() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    for (fen, turns, points, reason) in [
        (
            "7yK/8/8/8/8/8/yP7/rK7 r",
            "a1a2",
            [3, 0, 2, 0],
            "Red and Yellow each get 2 points for the draw.",
        ),
        (
            "7yK/8/8/bK7/8/8/8/rK6gK r",
            "a1a2 resign resign resign",
            [9, 0, 0, 0],
            "Red gets 9 points for dead kings.",
        ),
        (
            "7yK/8/8/bK7/8/8/8/rK6gK r 0,0,0,0 b,g 99",
            "a1a2",
            [5, 0, 5, 0],
            "each get 2 points for the draw and 3 points for dead kings.",
        ),
    ] {
        let frame =
            board.load(&format!("[Variant \"modern\"] {}", from(fen, turns)))["frame"].take();
        assert!(frame["outcome"]["reason"].as_str().unwrap().contains(reason), "{frame}");
        assert_eq!(
            json!([0, 1, 2, 3].map(|seat| &frame["standings"][seat]["points"])),
            json!(points)
        );
    }
}

#[test]
fn undo_skips_engines_and_forced_passes_and_keeps_the_dice() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let engines = ["Blue", "Yellow", "Green"].map(|seat| format!("[{seat} \"Chaturaji level 3\"]"));
    let turns = "53:a2a3 {first} 0000 0000 0000 44:0000 0000 0000 0000 55:";
    assert_eq!(board.play_on(&(engines.concat() + turns))["players"][2]["level"], 3);
    assert_eq!(board.act(json!({"do": "undo"}))["mayUndo"], false);
    assert_eq!(board.view()["frame"]["dice"][0]["face"], 5);
    assert!(board.record().contains("53:a2a3 {first}"), "{}", board.record());
}

#[test]
fn looking_back_and_analysis_leave_the_main_line_alone() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.play_on("35:a2a3 55:b5c5 55:");
    let earlier = board.act(json!({"do": "step", "by": -9}));
    assert_eq!((&earlier["frame"]["ply"], count(&earlier["frame"]["moves"])), (&json!(0), 0));
    board.act(json!({"do": "analyse"}));
    assert_eq!(count(&board.play(json!({"do": "play", "turn": "a2a3"}))["list"]["turns"]), 2);
    board.play(json!({"do": "play", "turn": "b6c6"}));
    assert_eq!(board.act(json!({"do": "leave"}))["atHead"], true);
    assert!(board.record().contains("1. 35:a2a3 55:b5c5 (55:b6c6) 55: *"), "{}", board.record());
}

#[test]
fn a_review_without_the_dice_says_so_and_gives_no_luck() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("a2a3 b7c7");
    board.act(json!({"do": "review"}));
    board.until(|view| view["review"]["ready"] == true);
    let findings = board.json("/api/review");
    assert!(findings["accounts"][0]["luck"].is_null());
    assert!(findings["caveat"].as_str().unwrap().contains("dice are missing"));
}
