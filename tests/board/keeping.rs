//! No game is lost.

use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::board::{Board, person};

fn shelf_with(game: &str) -> TempDir {
    let data = tempdir().unwrap();
    fs::create_dir(data.path().join("games")).unwrap();
    fs::write(data.path().join("games/1.json"), game).unwrap();
    data
}

/// A game that waits for a person. A first game could go on by itself, after a forced pass.
fn shelf_with_blank_game() -> TempDir {
    let players = [(); 4].map(|()| person());
    shelf_with(&json!({"format": 1, "players": players, "pace": 1, "record": "35:"}).to_string())
}

#[test]
fn a_killed_board_comes_back_with_its_dice_and_half_made_turn() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("[Event \"Club\"] 35:a2a3 {bold} 55:");
    let (before, record) = (board.make("b5c5"), board.record());
    drop(board);
    let board = Board::start(data.path(), &[]);
    assert_eq!((&board.view()["frame"], board.record()), (&before["frame"], record));
    assert_ne!(board.view()["revision"], before["revision"]);
}

#[test]
fn the_first_stored_format_still_opens() {
    let data = shelf_with(include_str!("format-1.json"));
    let board = Board::start(data.path(), &[]);
    assert!(board.record().contains("2. 44:c1b1 23:0000 *"), "{}", board.record());
    let view = board.act(json!({"do": "leave"}));
    assert_eq!((&view["pace"], &view["players"][1]["level"]), (&json!(2000), &json!(7)));
    assert_eq!((&view["frame"]["ply"], &view["frame"]["made"][0]["to"]), (&json!(4), &json!("b3")));
}

#[test]
fn a_finished_game_is_kept_when_it_is_undone() {
    let data = shelf_with_blank_game();
    let board = Board::start(data.path(), &[]);
    board.load("[FEN \"8/8/8/8/8/8/bK7/rK7 r\"] 55:a1a2");
    let record = board.record();
    assert_eq!(board.act(json!({"do": "undo"}))["frame"]["ply"], 0);
    board.act(json!({"do": "open", "id": board.json("/api/games")[0]["id"]}));
    assert_eq!(board.record(), record);
}

#[test]
fn a_fen_can_be_loaded_in_place_of_a_record() {
    let data = shelf_with_blank_game();
    let board = Board::start(data.path(), &[]);
    board.load(" 8/8/8/8/8/8/bK7/rKrNrBrE4 r 3,0,0,0 - 0 9\n");
    assert!(board.record().contains("[FEN \"8/8/8/8/8/8/bK7/rKrNrBrE4 r 3,0,0,0 - 0 9\"]"));
}

#[test]
fn a_game_that_is_replaced_can_be_opened_again() {
    let data = shelf_with_blank_game();
    let board = Board::start(data.path(), &[]);
    board.load("35:a2a3 55:");
    let record = board.record();
    board.load("25:");
    board.load("35:b2b3 55:");
    let games = board.json("/api/games");
    assert_eq!(games.as_array().unwrap().len(), 1, "games without a turn are not kept");
    board.act(json!({"do": "open", "id": games[0]["id"]}));
    assert_eq!(board.record(), record);
    assert_eq!(board.json("/api/games").as_array().unwrap().len(), 1);
}

#[test]
fn two_boards_keep_a_game_each() {
    let data = shelf_with_blank_game();
    let first = Board::start(data.path(), &[]);
    first.load("35:a2a3 55:");
    let second = Board::start(data.path(), &[]);
    assert_ne!(second.record(), first.record());
    let refused = second.attempt(json!({"do": "open", "id": second.json("/api/games")[0]["id"]}));
    assert!(refused.body.contains("another running board has it open"), "{}", refused.body);
    second.load("35:b2b3 55:");
    first.make("b5c5");
    let records = [first.record(), second.record()];
    drop((first, second));
    let boards = [(); 2].map(|()| Board::start(data.path(), &[]));
    assert_eq!(boards.each_ref().map(Board::record), records);
}

#[test]
fn a_round_entered_in_analysis_is_kept_on_leaving() {
    let data = shelf_with_blank_game();
    let board = Board::start(data.path(), &[]);
    for turns in [&["a2a3"][..], &["a2a3", "b5c5", "e7e6", "g1f1"]] {
        board.act(json!({"do": "analyse"}));
        for turn in turns {
            board.play(json!({"do": "dice", "dice": "55"}));
            board.play(json!({"do": "play", "turn": turn}));
        }
        board.act(json!({"do": "leave"}));
    }
    let games = board.json("/api/games");
    assert_eq!((games.as_array().unwrap().len(), &games[0]["turns"]), (1, &json!(4)));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    for (text, cause) in [("{\"format\": 2}", "format 2"), ("{\"form", "EOF")] {
        let data = shelf_with(text);
        let board = Board::start(data.path(), &[]);
        assert!(board.view()["warning"].as_str().unwrap().contains(cause));
        board.load("35:a2a3 55:");
        assert_eq!(fs::read_to_string(data.path().join("games/1.json")).unwrap(), text);
    }
}

#[test]
fn play_goes_on_under_a_warning_while_nothing_can_be_saved() {
    let data = tempdir().unwrap();
    let obstacle = data.path().join("games");
    fs::write(&obstacle, "").unwrap();
    let board = Board::start(data.path(), &[]);
    assert!(board.load("55:")["warning"].as_str().unwrap().contains("not being kept"));
    fs::remove_file(obstacle).unwrap();
    assert!(board.make("a2a3")["warning"].is_null());
    drop(board);
    assert_eq!(Board::start(data.path(), &[]).view()["frame"]["made"][0]["to"], "a3");
}
