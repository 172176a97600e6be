//! Memory and processor time, as Linux reports them.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;
use std::thread;
use std::time::Duration;

use crate::process::{BINARY, ENDLESS, Engine, command, outline};

fn proc_file(engine: &Engine, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", engine.child.id())).unwrap()
}

/// The memory that the engine has written to.
fn megabytes(engine: &Engine) -> u64 {
    let status = proc_file(engine, "status");
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
}

/// The hundredths of a second for which the engine has run.
fn ticks(engine: &Engine) -> u64 {
    let stat = proc_file(engine, "stat");
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

pub fn assert_idle(engines: &[&Engine]) {
    let before: Vec<_> = engines.iter().map(|engine| ticks(engine)).collect();
    thread::sleep(Duration::from_secs(1));
    for (engine, before) in engines.iter().zip(before) {
        assert!(ticks(engine) - before <= 3, "the engine spins");
    }
}

#[test]
fn the_table_is_made_after_uciok_and_is_in_memory_by_readyok() {
    let mut engine = Engine::start();
    engine.send("uci").until("uciok");
    assert!(megabytes(&engine) < 16);
    engine.send("isready").until("readyok");
    assert!(megabytes(&engine) >= 16);
    engine.send("setoption name Hash value 128\nucinewgame\nisready").until("readyok");
    assert!((128..128 + 32).contains(&megabytes(&engine)));
}

#[test]
fn memory_that_cannot_be_had_is_an_error() {
    let limited = ["-c", "ulimit -v 2000000 && exec \"$0\"", BINARY];
    let mut engine = Engine::from(command("sh").args(limited));
    let run = engine.send("setoption name Hash value 4096\nisready\nroll 35\ngo depth 2").finish();
    assert_eq!(run.outline(), "error readyok bestmove");
    assert!(run.lines[0].contains("Hash") && run.lines[0].contains("4096"), "{}", run.lines[0]);
}

#[test]
fn the_reader_pauses_when_too_much_waits_and_even_stop_waits_behind_it() {
    let mut engine = Engine::start();
    engine.send(&format!("setoption name Hash value 1\n{ENDLESS}\ngo depth 50"));
    let mut stdin = engine.stdin.take().unwrap();
    let writer =
        thread::spawn(move || stdin.write_all(("d\n".repeat(99_000) + "stop\n").as_bytes()));
    for _ in 0..2 {
        assert_eq!(outline(&engine.until("info nodes")), "");
    }
    assert!(megabytes(&engine) < 1 + 32);
    drop(engine);
    writer.join().unwrap().ok();
}

#[test]
fn a_line_that_is_too_long_is_not_stored() {
    let mut engine = Engine::start();
    engine.stdin.as_mut().unwrap().write_all(&vec![b'x'; 24 << 20]).unwrap();
    assert!(megabytes(&engine) < 12);
    assert_eq!(engine.send("\nfen").finish().outline(), "error fen");
}
