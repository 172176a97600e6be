//! How much sooner more threads reach a depth.
//!
//! ```text
//! cargo bench --bench threads [-- dice diceless]
//! ```
//!
//! `CHATURAJI` names another binary to measure, and `THREADS` a number other than 2.

mod common;

use std::env;
use std::io::BufRead;
use std::time::Instant;

use common::{Engine, median, milliseconds};

const TRIALS: usize = 3;

/// The nodes and the milliseconds that all of the bench's positions take to reach `depth`.
fn search_all(engine: &mut Engine, threads: &str, depth: u32, roll: &str) -> (u64, f64) {
    let (mut nodes, mut time) = (0, 0.0);
    for fen in include_str!("../src/bench.fen").lines() {
        let set_up = format!("setoption name Threads value {threads}\nucinewgame");
        engine.ask(&format!("{set_up}\nposition fen {fen}\n{roll}\nisready"), "readyok");
        let started = Instant::now();
        let (first, _) = engine.ask(&format!("go depth {depth}"), "info");
        let lines = (&mut engine.stdout).lines().map_while(Result::ok);
        let reports = lines.take_while(|line| !line.starts_with("bestmove"));
        let info = reports.filter(|line| line.starts_with("info depth")).last().unwrap_or(first);
        let count = info.split(' ').skip_while(|&word| word != "nodes").nth(1);
        nodes += count.and_then(|count| count.parse::<u64>().ok()).expect("a count of nodes");
        time += milliseconds(started);
    }
    (nodes, time)
}

fn compare(variant: &str, depth: u32, roll: &str) {
    let (mut engine, threads) = (Engine::ours(), env::var("THREADS").unwrap_or("2".to_owned()));
    engine.ask(&format!("setoption name UCI_Variant value {variant}\nisready"), "readyok");
    let (mut speed_ups, mut widths) = (Vec::new(), Vec::new());
    for _ in 0..TRIALS {
        let [one, many] = ["1", &threads].map(|count| search_all(&mut engine, count, depth, roll));
        speed_ups.push(one.1 / many.1);
        widths.push(many.0 as f64 / one.0 as f64);
    }
    print!(
        "{variant}, depth {depth}: {threads} threads are {:.2} times as fast as one, and search \
         {:.3} times the nodes",
        median(&mut speed_ups),
        median(&mut widths)
    );
}

fn main() {
    common::run(&[
        ("dice", || compare("chaturaji", 7, "roll 3 5")),
        ("diceless", || compare("diceless", 22, "")),
    ]);
}
