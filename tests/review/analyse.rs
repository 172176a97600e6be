//! `chaturaji analyse`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::desk::{Desk, number};

fn rows(list: &str, flags: &str) -> Vec<Value> {
    let lines = Desk::with(list).succeed(&format!("analyse --depth 1 --format jsonl {flags}"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_position_without_a_roll_gets_all_ten_with_their_chances() {
    for variant in ["chaturaji", "cubic"] {
        let rows = rows("startpos", &format!("--variant {variant}"));
        let chances: f64 = rows.iter().map(|row| number(&row["chance"])).sum();
        assert!(rows.len() == 10 && (chances - 1.0).abs() < 1e-5, "{rows:?}");
    }
}

#[test]
fn turns_are_ranked_and_the_best_is_the_engines() {
    let rows = rows("startpos roll 22", "--multipv 3");
    assert_eq!(rows.iter().map(|row| number(&row["rank"])).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
    assert!(rows.is_sorted_by_key(|row| -number(&row["lead"])));
    let answer = Desk::with("roll 2 2\ngo depth 1\n").succeed("");
    assert!(answer.contains(&format!("bestmove {}", rows[0]["turn"].as_str().unwrap())));
}

#[test]
fn rows_are_the_same_and_in_order_on_any_number_of_threads() {
    let list = "startpos\nstartpos moves a2a3 roll 35\nstartpos roll 44\n".repeat(20);
    let rows_on = |threads| rows(&list, &format!("--threads {threads}"));
    assert!(rows_on(3).is_sorted_by_key(|row| number(&row["line"])));
    assert_eq!(rows_on(1), rows_on(3));
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let run = Desk::with("startpos roll 35\nnonsense\nstartpos roll 22")
        .run("analyse in.pgn --depth 1 --format csv");
    assert_eq!((run.status, run.stdout.lines().count()), (1, 3));
    assert!(run.stderr.contains("in.pgn, line 2: "), "{}", run.stderr);
}

#[test]
fn cells_stay_text_and_the_rows_can_be_analysed_again() {
    let call = "analyse --depth 1 --format csv";
    let csv = Desk::with("startpos roll 44; id \"=1+1\"").succeed(call);
    assert!(csv.contains(",pass,") && csv.ends_with(",'=1+1,chaturaji,false\n"), "{csv}");
    assert!(Desk::with(&csv).succeed(call).contains(",44,1.0,1,pass,"));
}

#[test]
fn a_row_comes_out_before_the_input_ends() {
    let desk = Desk::with("");
    let mut command = desk.command("analyse --depth 1 --format jsonl");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "startpos roll 35").unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(row.contains("\"roll\":\"35\""), "{row}");
    assert!(child.wait().unwrap().success());
}
