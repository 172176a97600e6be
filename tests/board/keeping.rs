//! No game is lost.

use std::fs;

use serde_json::{Value, json};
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
    board.play_on("[Event \"Club\"] 35:a2a3 {bold} 55:");
    let (before, record) = (board.make("b5c5"), board.record());
    drop(board);
    let board = Board::start(data.path(), &[]);
    assert_eq!((&board.view()["frame"], board.record()), (&before["frame"], record));
    assert_ne!(board.view()["revision"], before["revision"]);
}

#[test]
fn the_first_stored_format_opens_with_its_analysis_as_a_side_line() {
    let data = shelf_with(include_str!("format-1.json"));
    let board = Board::start(data.path(), &[]);
    assert_eq!(board.view()["frame"]["ply"], 6);
    for kept in ["{a comment}", "44:c1b1 23:0000)", "[Green \"Mine\"]", "45: *"] {
        assert!(board.record().replace('\n', " ").contains(kept), "{}", board.record());
    }
    let view = board.act(json!({"do": "leave"}));
    assert_eq!([&view["mode"], &view["players"][2]["name"]], ["playing", ""]);
    assert_eq!((&view["pace"], &view["players"][1]["level"]), (&json!(2000), &json!(7)));
    assert_eq!((&view["frame"]["ply"], &view["frame"]["made"][0]["to"]), (&json!(4), &json!("b3")));
}

#[test]
fn the_second_stored_format_opens_where_it_was_left() {
    let data = shelf_with(include_str!("format-2.json"));
    let board = Board::start(data.path(), &[]);
    let (view, record) = (board.view(), board.record());
    assert!(record.contains("1. 35:a2a3 55:b5c5 (55:b6c6 {solid} 25:e7e6) 45: *"), "{record}");
    assert_eq!([&view["kind"], &view["players"][0]["name"]], ["record", "Ada"]);
    assert!(!record.contains("[Blue"), "{record}");
    assert_eq!(
        (&view["frame"]["comment"], &view["frame"]["made"][0]["to"]),
        (&json!("solid"), &json!("f6"))
    );
}

#[test]
fn the_third_stored_format_opens_with_its_correction_its_result_and_its_review() {
    let data = shelf_with(include_str!("format-3.json"));
    let board = Board::start(data.path(), &[]);
    let view = board.view();
    assert_eq!([&view["kind"], &view["mode"]], ["record", "exploring"]);
    assert!(view["review"]["ready"] == true && view["correction"]["later"] == 1, "{view}");
    assert_eq!(board.json("/api/review")["slips"][0]["class"], "blunder");
    assert!(!board.record().contains("Result"));
    assert_eq!(board.act(json!({"do": "close-review"}))["mode"], "entering");
    board.act(json!({"do": "select", "node": view["list"]["branches"][0]["opening"][0]["node"], "game": view["game"]}));
    board.play(json!({"do": "promote"}));
    assert!(board.record().contains("[Result \"1-0-0-0\"]") && board.record().contains("b time"));
}

#[test]
fn a_game_of_an_earlier_format_opens_as_the_kind_that_it_was() {
    let engine = json!({"name": "Chaturaji level 5", "engine": "Chaturaji", "level": 5});
    let guest = json!({"name": "Guest", "engine": null, "level": null});
    let names = "[Red \"Guest\"] [Blue \"Chaturaji level 5\"]";
    let own = "[FEN \"7yK/8/8/3bK4/8/8/8/rK7 r\"]";
    let analysed = |line: &str| json!({"engine": "Chaturaji", "line": line, "ply": 0, "dice": null, "first": null});
    let copy = |turns: &str| json!({"engine": "Chaturaji", "record": turns});
    let round = "55:a2a3 55:b5c5 55:e7e6 55:g1f1";
    for (more, record, kind, turns) in [
        (json!({"origin": "unplayed"}), "55:".to_owned(), "play", "1. 55: *".to_owned()),
        (json!({"origin": "unplayed"}), format!("{own} 55:"), "play", "1. 55: *".into()),
        (
            json!({"origin": "unplayed", "study": analysed("")}),
            "55:".into(),
            "play",
            "1. 55: *".into(),
        ),
        (
            json!({"origin": "unplayed", "study": analysed("")}),
            format!("{own} 55:"),
            "study",
            "*".into(),
        ),
        (
            json!({"origin": "unplayed", "study": analysed("55:a2a3")}),
            "(55:a2a3) 34:".into(),
            "study",
            "(55:a2a3) *".into(),
        ),
        (
            json!({"origin": "played"}),
            format!("{round} 55:"),
            "play",
            format!("1. {round} 2. 55: *"),
        ),
        (json!({"origin": "pasted"}), round.into(), "record", format!("1. {round} *")),
        (json!({"format": 1}), format!("{round} 55:"), "play", format!("1. {round} 2. 55: *")),
        (
            json!({"format": 1, "analysis": copy("55:a2a3")}),
            "34:".into(),
            "study",
            "(55:a2a3) *".into(),
        ),
        (
            json!({"format": 1, "analysis": copy(round)}),
            "34:".into(),
            "record",
            format!("1. {round} *"),
        ),
    ] {
        let players = [&guest, &engine, &engine, &engine];
        let mut game = json!({"format": 2, "players": players, "pace": 800, "record": format!("{names} {record}")});
        game.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let data = shelf_with(&game.to_string());
        let board = Board::start(data.path(), &[]);
        assert_eq!((&board.view()["kind"], board.turns()), (&json!(kind), turns), "{game}");
        let is_seated = kind == "play" || more["origin"] == "pasted";
        assert_eq!(board.record().contains("level 5"), is_seated, "{game}");
        assert!(!board.record().contains("Guest"), "{game}");
    }
}

#[test]
fn a_finished_review_is_kept_and_a_damaged_one_is_made_again() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    board.load("22:0000 55:b5c5");
    board.act(json!({"do": "review"}));
    board.until(|view| view["review"]["ready"] == true);
    let findings = board.json("/api/review");
    drop(board);
    assert_eq!(Board::start(data.path(), &[]).json("/api/review"), findings);

    let mut game: Value = serde_json::from_str(include_str!("format-3.json")).unwrap();
    game["review"]["findings"]["turns"][0]["best"] = json!("d4d5");
    let data = shelf_with(&game.to_string());
    let board = Board::start(data.path(), &[]);
    assert_ne!(board.until(|view| view["review"]["ready"] == true)["review"]["done"], 0);
}

#[test]
fn turns_that_are_undone_stay_as_a_side_line_and_can_be_redone() {
    let data = shelf_with_blank_game();
    let board = Board::start(data.path(), &[]);
    board.play_on("[FEN \"8/8/8/8/8/8/bK7/rK7 r\"] 55:");
    board.make("a1a2");
    let record = board.record();
    assert_eq!(board.act(json!({"do": "undo"}))["frame"]["ply"], 0);
    assert!(board.record().contains("(55:a1a2)"), "{}", board.record());
    board.act(json!({"do": "redo"}));
    assert_eq!(board.record(), record);
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_on_purpose() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("games"), "").unwrap();
    let board = Board::start(data.path(), &[]);
    board.act(json!({"do": "abandon"}));
    board.load("35:a2a3 55:");
    assert_eq!(board.attempt(json!({"do": "again"})).status, 507);
    assert!(board.record().contains("a2a3"));
    board.act(json!({"do": "abandon"}));
    board.act(json!({"do": "again"}));
    assert!(!board.record().contains("a2a3"));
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
    assert!(refused.body.contains("running board has it open"), "{}", refused.body);
    second.load("35:b2b3 55:");
    first.make("b5c5");
    let records = [first.record(), second.record()];
    drop((first, second));
    let boards = [(); 2].map(|()| Board::start(data.path(), &[]));
    assert_eq!(boards.each_ref().map(Board::record), records);
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    for (text, cause) in [("{\"format\": 4}", "format 4"), ("{\"form", "EOF")] {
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
    assert!(board.play_on("55:")["warning"].as_str().unwrap().contains("not being kept"));
    fs::remove_file(obstacle).unwrap();
    assert!(board.make("a2a3")["warning"].is_null());
    drop(board);
    assert_eq!(Board::start(data.path(), &[]).view()["frame"]["made"][0]["to"], "a3");
}
