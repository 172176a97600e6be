//! Solved endings, in each tool.

use serde_json::Value;

use crate::desk::{Desk, list, number, review};

/// The king takes the boat with dice nearly always, and Red is then first.
const HUNT: &str = "8/8/8/4gB3/8/8/8/1rK6 r 10,0,0,11 - 90 60";

fn rows(desk: &Desk, flags: &str) -> Vec<Value> {
    let lines = desk.succeed(&format!("analyse in.pgn --format jsonl {flags}"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyse_and_rollout_give_the_same_exact_value() {
    let desk = Desk::with(HUNT);
    let rows = rows(&desk, "");
    assert!(rows.iter().all(|row| row["exact"] == true));
    assert!(desk.succeed("analyse in.pgn").contains("%  exact\n"));
    let lead: f64 = rows.iter().map(|row| number(&row["chance"]) * number(&row["lead"])).sum();
    let red = &Desk::with(&format!("[FEN \"{HUNT}\"] *")).answer("rollout in.pgn")["seats"][0];
    assert!((number(&red["lead"]) - lead).abs() < 0.001 && red["lead_ci95"] == 0.0, "{red}");
}

#[test]
fn with_no_memory_or_another_evaluation_nothing_is_solved() {
    for option in ["SolverMemory=0", "Evaluator=handmade", "Opponents=paranoid"] {
        let rows = rows(&Desk::with(HUNT), &format!("--depth 2 --option {option}"));
        assert!(rows.iter().all(|row| row["exact"] == false), "{option}");
    }
}

#[test]
fn endings_below_the_root_do_not_depend_on_the_positions_before() {
    let four = "7gN/8/8/4gK3/8/8/8/rE2rK4 r 18,5,5,20; roll 45\n";
    let three = "7gN/8/8/8/8/8/8/rE2rK4 g 23,5,5,20; roll 35\n";
    let last = |list: String| {
        let row = rows(&Desk::with(&list), "--nodes 2000 --threads 1").pop().unwrap();
        ["turn", "lead", "exact"].map(|key| row[key].clone())
    };
    assert_eq!(last(four.to_owned()), last(three.to_owned() + four));
}

#[test]
fn a_review_of_a_solved_ending_has_the_exact_losses() {
    let record = format!("[FEN \"{HUNT}\"] 55:b1c2c2d3 34:0000 25:0000 23:e5c3 35:d3c3 *");
    let game = &review(&record)["games"][0];
    let turns = list(&game["turns"]);
    assert!(turns.iter().all(|turn| turn["exact"] == true));
    assert!(game["notes"].to_string().contains("The ending is solved in round 60"));
    let rows = rows(&Desk::with(&format!("{HUNT}; roll 55")), "--multipv 99");
    let lead = |row: &Value| number(&row["lead"]);
    let played = rows.iter().find(|row| row["turn"] == "b1c2c2d3").unwrap();
    assert!((lead(&rows[0]) - lead(played) - number(&turns[0]["loss"])).abs() < 0.001);
    assert!(number(&turns[3]["loss"]) > 0.1);
}

#[test]
fn a_review_knows_when_resigning_is_best() {
    let tags = "[Variant \"modern\"] [FEN \"5gRgRgR/8/8/4gK3/8/8/8/rK6rN r 24,40,5,20 b,y\"]";
    let answer = review(&format!("{tags} a1b1 * {tags} resign *"));
    let [played_on, resigned] = [0, 1].map(|game| &answer["games"][game]["turns"][0]);
    assert!(played_on["best"] == "resign" && played_on["class"] == "blunder", "{played_on}");
    assert_eq!(resigned["loss"], 0.0);
}
