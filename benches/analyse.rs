//! What `analyse` costs beyond its searches, what a second thread gives, and its memory.
//!
//! ```text
//! cargo bench --bench analyse
//! ```
//!
//! `CHATURAJI` names another binary to measure. The memory is that which Linux reports.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use chaturaji::{Dice, DiceRng, Engine, Limits, Position, Variant};

const POSITIONS: usize = 10_000;
const DEPTH: u32 = 2;
const RUNS: usize = 3;

/// The first 60 positions of games at depth 1, with their dice.
fn positions() -> Vec<(Position, Option<Dice>)> {
    let (mut engine, mut rng, mut all) = (Engine::new(), DiceRng::seeded(1), Vec::new());
    while all.len() < POSITIONS {
        let mut position = Position::start(Variant::Chaturaji);
        for _ in 0..60 {
            let dice = rng.throw(Variant::Chaturaji);
            let Ok(found) = engine.search(&position, dice, &Limits::new().depth(1)) else { break };
            all.push((position, dice));
            position = position.play(dice, found.best).unwrap();
        }
    }
    all.truncate(POSITIONS);
    all
}

fn searches_alone(positions: &[(Position, Option<Dice>)]) -> f64 {
    let (mut engine, started) = (Engine::new(), Instant::now());
    for (position, dice) in positions {
        engine.clear();
        engine.search(position, *dice, &Limits::new().depth(DEPTH)).unwrap();
    }
    started.elapsed().as_secs_f64()
}

/// The seconds for so many copies of a list, and the peak of memory.
fn analyse(list: &str, copies: usize, threads: u32) -> (f64, String) {
    let program = env::var_os("CHATURAJI").unwrap_or(env!("CARGO_BIN_EXE_chaturaji").into());
    let flags = format!("analyse --format jsonl --depth {DEPTH} --threads {threads}");
    let (mut command, started) = (Command::new(program), Instant::now());
    let mut child = command
        .args(flags.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| (0..copies).for_each(|_| stdin.write_all(list.as_bytes()).unwrap()));
        assert_eq!(
            BufReader::new(stdout).lines().take(copies * POSITIONS).count(),
            copies * POSITIONS
        );
    });
    let seconds = started.elapsed().as_secs_f64();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    drop(stdin);
    assert!(child.wait().unwrap().success());
    (
        seconds,
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap_or("?")
            .trim()
            .to_owned(),
    )
}

fn main() {
    let positions = positions();
    let line = |(position, dice): &(Position, Option<Dice>)| {
        format!("{position} roll {}\n", dice.unwrap())
    };
    let list: String = positions.iter().map(line).collect();
    let mut best = [f64::MAX; 3];
    for _ in 0..RUNS {
        let times = [searches_alone(&positions), analyse(&list, 1, 1).0, analyse(&list, 1, 2).0];
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    let [alone, one, two] = best;
    println!("{POSITIONS} searches alone: {alone:.2} s");
    println!("analyse on one thread: {one:.2} s, {:.2} times that", one / alone);
    println!("on two: {two:.2} s, {:.2} times one", two / one);
    for copies in [1, 10] {
        println!("memory for {} positions: {}", copies * POSITIONS, analyse(&list, copies, 2).1);
    }
}
