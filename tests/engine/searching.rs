//! What `go` answers.

use crate::process::{ENDLESS, Engine, field, run, thread_counts};
use crate::vectors::{rows, set_up};

/// With 4 4, Red can take two kings for nothing.
const PREY: &str = "position fen yK7/8/8/7gP/8/8/8/rE1rK2bK2 r moves c1c2 0000 0000 0000\nroll 4 4";

#[test]
fn a_search_that_is_cut_off_at_once_still_looks_at_every_turn() {
    let limits = ["rtime -40", "btime 0", "movetime 0", "nodes 1", "nodes 0", "depth 50\nstop"];
    for threads in thread_counts() {
        let searches = limits.map(|limit| format!("go {limit}\n")).concat();
        let run =
            run(format!("{threads}\nsetoption name Evaluator value points\n{PREY}\n{searches}"));
        assert_eq!(run.results().len(), limits.len());
        for (info, turn) in run.results() {
            assert!(turn.contains("a1f1") || turn.contains("a1a8"), "{info}");
        }
    }
}

#[test]
fn every_kind_of_limit_ends_a_search() {
    let limits = [
        "nodes 2000",
        "movetime 20",
        "rtime 300 btime 300 ytime 300 gtime 300 rinc 1 binc 1 yinc 1 ginc 1",
        "p1time 40 p2time 99999999 p1inc 0 movestogo 1",
        "wtime 300 btime 99999999 winc 1 binc 1",
        "ytime 99999999 gtime 300",
        "depth 2 movetime 18446744073709551615 rtime 9223372036854775807 rinc 18446744073709551615",
        "depth 4294967295 nodes 100",
    ];
    for threads in thread_counts() {
        let searches = limits.map(|limit| format!("go {limit}\n")).concat();
        let run =
            run(format!("{threads}\nsetoption name Evaluator value points\n{ENDLESS}\n{searches}"));
        assert_eq!((run.results().len(), run.status), (limits.len(), 0));
    }
}

#[test]
fn each_line_has_standard_fields_and_a_forecast_that_agrees_with_its_score() {
    for threads in thread_counts() {
        let set_up = "setoption name MultiPV value 3\nposition startpos moves a2a3\nroll 3 5";
        let run = run(format!("{threads}\n{set_up}\ngo depth 2\n"));
        let [.., best] = &run.timeless()[..] else { panic!() };
        let lines: Vec<_> =
            run.lines.iter().filter(|line| !line.starts_with("info nodes")).collect();
        let last = &lines[lines.len() - 7..lines.len() - 1];
        let mut scores = Vec::new();
        for (pair, place) in last.chunks(2).zip(1..) {
            let names = "depth seldepth multipv cp nodes nps hashfull time pv".split(' ');
            let fields: Vec<_> =
                names.map(|name| format!("{name} {}", field(pair[0], name))).collect();
            assert_eq!(*pair[0], format!("info {}", fields.join(" ").replace("cp", "score cp")));
            assert_eq!(field(pair[0], "multipv"), place.to_string());
            let forecast = pair[1].strip_prefix(&format!("info string forecast {place} points "));
            let figures: Vec<f64> = forecast.unwrap().split(' ').flat_map(str::parse).collect();
            let [red, blue, yellow, green, ref wins @ ..] = figures[..] else { panic!() };
            let score: f64 = field(pair[0], "cp").parse().unwrap();
            assert!(
                (100.0 * (blue - (red + yellow + green) / 3.0) - score).abs() <= 1.6,
                "{pair:?}"
            );
            assert!(wins.len() == 4 && (wins.iter().sum::<f64>() - 1.0).abs() < 0.01, "{pair:?}");
            scores.push(-score);
        }
        assert!(scores.is_sorted(), "{last:#?}");
        assert_eq!(field(best, "bestmove"), field(last[0], "pv"));
    }
}

#[test]
fn a_forced_turn_is_scored_too() {
    let run = run("roll 4 4\ngo movetime 50\n");
    assert_eq!((field(run.results()[0].0, "pv"), run.results()[0].1), ("0000", "0000"));
}

#[test]
fn a_turn_that_is_cut_short_keeps_the_solvers_work_for_the_next() {
    let mut engine = Engine::start();
    engine.send("position fen 8/8/8/4gK3/8/8/8/rE2rN4 r\nroll 45");
    let is_exact = |lines: Vec<String>| lines.iter().any(|line| line == "info string exact 1");
    assert!(!is_exact(engine.send("go movetime 0").until("bestmove")));
    assert!((0..5000).any(|_| is_exact(engine.send("go movetime 5").until("bestmove"))));
}

#[test]
fn without_dice_the_pv_is_a_line_that_can_be_played() {
    let variant = "setoption name UCI_Variant value diceless";
    let search = run(format!("{variant}\ngo depth 4\n"));
    let (_, line) = search.results()[0].0.split_once(" pv ").unwrap();
    assert!(line.split(' ').count() > 1, "{line}");
    assert_eq!(run(format!("{variant}\nposition startpos moves {line}\n")).status, 0);
}

#[test]
fn searchmoves_narrows_the_choice_and_keeps_the_order_of_the_moves() {
    let run = run(format!(
        "setoption name MultiPV value 9\n{PREY}\ngo searchmoves a1a2 0000 a1a2 depth 1\n\
        position startpos\nroll 3 5\ngo depth 2 searchmoves b1c3a2a3\n\
        go depth 2 searchmoves a2a3b1c3\n"
    ));
    let first = run.lines.iter().take_while(|line| !line.starts_with("bestmove"));
    let mut listed: Vec<_> = first.filter_map(|line| Some(line.split_once(" pv ")?.1)).collect();
    listed.sort_unstable();
    assert_eq!(listed, ["0000", "a1a2"]);
    assert_eq!([run.results()[1].1, run.results()[2].1], ["b1c3a2a3", "a2a3b1c3"]);
}

#[test]
fn the_same_input_gives_the_same_output() {
    let rows = rows(include_str!("../vectors/search.txt")).take(6);
    let searches = rows.map(|row| set_up(row[0], row[1], row[2]) + "go depth 2\ngo nodes 600\n");
    let script = format!(
        "setoption name Seed value 9\nsetoption name MultiPV value 2\n{}ucinewgame\n\
        setoption name UCI_Variant value cubic\n{}",
        searches.collect::<String>(),
        "go nodes 100\nplay best\n".repeat(20)
    );
    let (first, second) = (run(script.as_str()), run(script));
    assert_eq!(first.results().len(), 32);
    assert_eq!(first.timeless(), second.timeless());
}
