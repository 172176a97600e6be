//! Games and positions from chess.com.

use serde_json::json;

use crate::desk::{Desk, list, number};

const THREE_GAMES: &str = include_str!("../pgn4/three-games.pgn4");
/// Blue's king walks up to Red's pawn, which does not take it.
const BLUNDERS: &str =
    "1. d5-d6 .. e9-f9 .. i10-i9 .. j5-i5\n2. e5-e6 .. Kd8-d7 .. h10-h9 .. j4-i4\n3. g5-g6";

#[test]
fn pasted_moves_get_their_costliest_in_the_notation_of_the_site() {
    let desk = Desk::with(BLUNDERS);
    let shown =
        desk.succeed("review in.pgn --depth 6 --json out.json --html out.html --pgnout out.pgn4");
    assert!(shown.contains("Blue's 2. Kd8-d7 cost "), "{shown}");
    let game = &desk.json("out.json")["games"][0];
    let turn = &game["turns"][5];
    assert_eq!((&turn["played"], &turn["played_pgn4"]), (&"a5a4".into(), &"Kd8-d7".into()));
    assert!((0.4..3.0).contains(&number(&turn["loss"])) && turn["class"] == "blunder", "{turn}");
    let places: f64 = list(&game["seats"]).iter().map(|seat| number(&seat["place"])).sum();
    assert!((places - 10.0).abs() < 0.01);
    let page = desk.read("out.html");
    let diagram = page.split_once("class=\"diagram\"").unwrap().1.split_once("</svg>").unwrap().0;
    let edges = diagram.split("</text>").filter_map(|text| Some(text.rsplit_once('>')?.1));
    assert_eq!(String::from_iter(edges), "d4e5f6g7h8i9j10k11");
    assert!(page.contains("forecast place"));
    assert!(desk.read("out.pgn4").contains(".. Kd8-d7 { [%review ?? blunder"));
    assert_eq!(desk.succeed("convert out.pgn4 --to fen"), desk.succeed("convert in.pgn --to fen"));
}

#[test]
fn a_result_that_differs_is_named_and_names_stay_text() {
    let desk = Desk::with(&THREE_GAMES.replace("p4: 19", "p4: 20").replace("p4", "<i>\u{1B}[2J"));
    let shown = desk.succeed("review in.pgn --depth 1 --html out.html");
    assert_eq!(shown.matches("The file's Result has").count(), 1);
    assert!(shown.contains("All 3 games") && !shown.contains('\u{1B}'));
    assert!(!desk.read("out.html").contains("<i>"));
    desk.fail("convert in.pgn --to fen4", 0, "warning: game 2: The file's Result");
}

#[test]
fn games_and_positions_go_back_to_the_site() {
    let desk = Desk::with(THREE_GAMES);
    desk.write("ours.pgn", &desk.succeed("convert in.pgn --to pgn"));
    assert!(desk.read("ours.pgn").contains("[Termination \"repetition\"]"));
    assert_eq!(
        desk.succeed("convert ours.pgn --to pgn4"),
        desk.succeed("convert in.pgn --to pgn4")
    );
    desk.write("short.pgn4", BLUNDERS);
    let fen4 = desk.succeed("convert short.pgn4 --to fen4");
    let rollout =
        desk.answer(&format!("rollout --fen {fen4} --try Kd7-d8 Kd7xd6 --playouts 4 --horizon 4"));
    assert!(
        list(&rollout["turns"]).iter().all(|turn| (1.0..=4.0).contains(&number(&turn["place"])))
    );
    Desk::with("35:a2a3").fail("convert in.pgn --to pgn4", 1, "game 1 is of the variant chaturaji");
}

#[test]
fn a_time_out_is_named_and_has_no_grade() {
    let desk = Desk::with("1. e5-e6 .. T .. h10-h9 .. R");
    let shown =
        desk.succeed("review in.pgn --depth 2 --json out.json --html out.html --pgnout out.pgn4");
    let row = shown.lines().find(|line| line.trim_start().starts_with("2 ")).unwrap();
    assert!(row.split_whitespace().eq("2 1 Blue out of time".split(' ')), "{row}");
    assert!(shown.contains("Blue made no costly move") && shown.contains("Green's 1. R cost"));
    let game = &desk.json("out.json")["games"][0];
    let keys = ["out_of_time", "played_pgn4", "class"];
    let [late, resigned] = [1, 3].map(|turn| json!(keys.map(|key| &game["turns"][turn][key])));
    assert_eq!([late, resigned], [json!([true, "T", null]), json!([false, "R", "blunder"])]);
    let blue = &game["seats"][1];
    assert_eq!(json!([blue["blunders"], blue["loss_per_turn"]]), json!([0, null]));
    let page = desk.read("out.html");
    assert!(page.contains("Blue out of time") && !page.contains("Blue loses"));
    let annotated = desk.read("out.pgn4");
    assert!(annotated.contains(".. T .."), "{annotated}");
}

#[test]
fn a_game_that_pgn4_cannot_hold_is_named() {
    Desk::with("35:a2a3").fail(
        "review in.pgn --depth 1 --pgnout out.pgn4",
        0,
        "PGN4 has only modern",
    );
}
