//! How fast the engine answers, how much memory it takes, and how fast it counts turns.
//!
//! ```text
//! cargo bench --bench protocol [-- latency memory perft]
//! ```
//!
//! `CHATURAJI` names another binary to measure. `OTHER_ENGINE` is the command of an engine whose
//! `go perft` is timed beside ours; its words are split at spaces.

mod common;

use std::io::Write;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use common::{Engine, median, milliseconds, until};

const TRIALS: usize = 101;
const PIPED_COMMANDS: usize = 1_000_000;
/// A perft is repeated until it has counted this many nodes, and that is one of its trials.
const PERFT_NODES: u64 = 20_000_000;
const PERFT_TRIALS: usize = 5;

const START: &str = "startpos";
const PERFTS: [(&str, &str, u32); 6] = [
    ("chaturaji", START, 3),
    (
        "chaturaji",
        "fen 3bE3yB/1bP2yKgByP1/3bP4/rB1yN3gK1/6gP1/1rPrP3gPgE/rP2gNrK1gP1/1rNrE3gP1 \
         r 6,5,7,2 rb 0 6",
        3,
    ),
    (
        "cubic",
        "fen 1bP2yKyE2/1bP3yP1yP/bEbPbB1yP1gKgE/bK2bP4/2rP3gP1/5rKgP1/rP1bN5/rB5rEgB \
         y 5,4,0,7 - 1 6",
        3,
    ),
    ("diceless", START, 7),
    (
        "diceless",
        "fen 1yE4yNyB/bNgBbP1yPyP1yP/1bPbB5/bEbP4yP1/2rP3gPgK/bK2rP1gNgPgE/1rPrErN1gP2/\
         rB2rK1gP2 r 0,6,0,1 by 1 7",
        6,
    ),
    ("modern", START, 7),
];

fn other_engine() -> Option<Engine> {
    let command = env::var("OTHER_ENGINE").ok()?;
    let mut words = command.split_whitespace();
    Some(Engine::start(Command::new(words.next()?).args(words)))
}

fn report(name: &str, trial: impl FnMut(usize) -> f64) {
    let mut samples: Vec<_> = (0..TRIALS).map(trial).collect();
    println!("{name:<52}{:>8.2}{:>8.2}", median(&mut samples), samples[TRIALS - 1]);
}

/// `position` and `roll` for each turn of the recorded games, as a referee sends them.
fn questions() -> Vec<String> {
    let games = include_str!("../tests/vectors/games.txt").lines();
    let games = games.filter_map(|row| row.strip_prefix("chaturaji | ")?.split(" | ").next());
    let mut questions = Vec::new();
    for game in games {
        let mut position = "position startpos moves".to_owned();
        // Turns with a 5 are never forced at this stage, so the engine has something to think about.
        for (dice, turn) in game.split(' ').take(40).filter_map(|turn| turn.split_once(':')) {
            questions.extend(dice.contains('5').then(|| format!("{position}\nroll {dice}")));
            position = format!("{position} {turn}");
        }
    }
    questions
}

fn latency() {
    println!("{:<52}{:>8}{:>8}", format!("milliseconds, of {TRIALS} trials"), "median", "worst");
    report("uciok after the start", |_| {
        let started = Instant::now();
        let mut engine = Engine::ours();
        engine.ask("uci", "uciok");
        milliseconds(started)
    });
    let (mut engine, questions) = (Engine::ours(), questions());
    for threads in [1, 2] {
        engine.ask(&format!("setoption name Threads value {threads}\nisready"), "readyok");
        let go =
            |trial: usize, limit| format!("{}\ngo {limit}", questions[trial % questions.len()]);
        report(&format!("Threads {threads}: position, roll, go depth 1, bestmove"), |trial| {
            engine.ask(&go(trial, "depth 1"), "bestmove").1
        });
        report(&format!("Threads {threads}: bestmove after stop"), |trial| {
            engine.ask(&go(trial, "infinite"), "info depth");
            thread::sleep(Duration::from_millis(30));
            engine.ask("stop", "bestmove").1
        });
        report(&format!("Threads {threads}: overrun of movetime 50"), |trial| {
            engine.ask(&go(trial, "movetime 50"), "bestmove").1 - 50.0
        });
    }
}

fn memory() {
    let (mut engine, started) = (Engine::ours(), Instant::now());
    let (searches, questions) = (PIPED_COMMANDS.div_ceil(3), questions());
    let Engine { stdin, stdout, child } = &mut engine;
    thread::scope(|scope| {
        scope.spawn(|| {
            for question in questions.iter().cycle().take(searches) {
                stdin.write_all(format!("{question}\ngo depth 1\n").as_bytes()).unwrap();
            }
        });
        (0..searches).for_each(|_| drop(until(stdout, "bestmove")));
    });
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
    });
    let peak = peak.map_or("unknown here".to_owned(), |peak| format!("{:.1} MiB", peak / 1024.0));
    let seconds = started.elapsed().as_secs_f64();
    println!("{} piped commands in {seconds:.1} s; peak memory with Hash 16: {peak}", 3 * searches);
}

/// The count, and millions of nodes a second.
fn time_perft(engine: &mut Engine, (variant, position, depth): (&str, &str, u32)) -> (u64, f64) {
    let set_up =
        format!("setoption name UCI_Variant value {variant}\nposition {position}\nisready");
    engine.ask(&set_up, "readyok");
    let (mut count, mut nodes, mut time) = (0, 0, 0.0);
    while nodes < PERFT_NODES {
        let (answer, taken) = engine.ask(&format!("go perft {depth}"), "nodes");
        count = answer.parse().expect("a count");
        (nodes, time) = (nodes + count, time + taken);
    }
    (count, nodes as f64 / time / 1e3)
}

fn perft() {
    println!(
        "{:<32}{:>12}{:>8}{:>8}{:>8}",
        "perft, million nodes a second", "nodes", "ours", "other", "ratio"
    );
    let (mut ours, mut other) = (Engine::ours(), other_engine());
    for case @ (variant, position, depth) in PERFTS {
        let (mut nodes, mut our_speeds, mut other_speeds) = (0, Vec::new(), Vec::new());
        for _ in 0..PERFT_TRIALS {
            let (count, speed) = time_perft(&mut ours, case);
            nodes = count;
            our_speeds.push(speed);
            if let Some((count, speed)) = other.as_mut().map(|other| time_perft(other, case)) {
                assert_eq!(count, nodes, "the two engines disagree");
                other_speeds.push(speed);
            }
        }
        let stage = if position == START { "start" } else { "middle game" };
        let speed = median(&mut our_speeds);
        print!("{:<32}{nodes:>12}{speed:>8.1}", format!("{variant}, {stage}, depth {depth}"));
        if other.is_some() {
            let other_speed = median(&mut other_speeds);
            print!("{other_speed:>8.1}{:>8.1}", speed / other_speed);
        }
        println!();
    }
}

fn main() {
    common::run(&[("latency", latency), ("memory", memory), ("perft", perft)]);
}
