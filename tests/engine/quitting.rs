//! The end of input, `quit`, and an output that closes.

use std::io::{Seek, Write};
use std::thread::sleep;
use std::time::Duration;

use crate::process::{BINARY, ENDLESS, Engine, command, field, run, thread_counts};

/// Longer than the 100 ms in which a `quit` ends a script.
const A_WHILE: Duration = Duration::from_millis(150);

#[test]
fn a_script_runs_to_its_limit_with_or_without_a_last_quit() {
    for threads in thread_counts() {
        for end in ["", "quit\n", "quit\nfen\n"] {
            let run = run(format!("{threads}\nroll 3 5\ngo depth 3\n{end}"));
            assert_eq!((run.outline().as_str(), run.status), ("bestmove", 0));
            assert_eq!(field(run.results()[0].0, "depth"), "3");
        }
    }
    assert_eq!(run("go perft 3\nquit\n").answers(), ["nodes 3058375"]);
}

#[test]
fn the_end_of_input_stops_an_infinite_search() {
    for threads in thread_counts() {
        let run = run(format!("{threads}\n{ENDLESS}\ngo infinite\n"));
        assert_eq!((run.results().len(), run.status), (1, 0));
    }
}

#[test]
fn the_status_tells_of_a_refused_line_only_at_the_end_of_input() {
    for (script, status) in [
        ("", 0),
        ("nonsense\nfen\n", 1),
        ("nonsense\nquit\n", 0),
        ("nonsense\ngo depth 1\nquit\n", 1),
        ("go depth one\nquit\n", 1),
        ("nonsense\ngo depth 1\nstop\nquit\n", 0),
        ("nonsense\ngo infinite\nquit\n", 0),
    ] {
        assert_eq!(run(script).status, status, "{script}");
    }
}

#[test]
fn a_later_quit_stops_the_search_and_lets_earlier_lines_be_answered() {
    for threads in thread_counts() {
        let mut engine = Engine::start();
        engine.send(&format!("{threads}\n{ENDLESS}\ngo depth 50\nnonsense\ngo perft 50\nfen"));
        engine.until("info depth");
        sleep(A_WHILE);
        let run = engine.send("quit").exit();
        assert_eq!((run.outline().as_str(), run.status), ("bestmove error nodes fen", 0));
    }
}

#[test]
fn a_pause_of_the_reader_does_not_make_a_quit_late() {
    // The long lines all but fill the room for waiting lines, and the short ones overfill it.
    let long = format!("debug{}off\n", " ".repeat(1_040_000)).repeat(8);
    let short = "debug off\n".repeat(4000);
    let script = format!("{ENDLESS}\ngo movetime 1000\n{long}go depth 2\n{short}nonsense\nquit\n");
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(script.as_bytes()).unwrap();
    file.rewind().unwrap();
    let run = Engine::from(command(BINARY).stdin(file)).exit();
    assert_eq!((field(run.results()[1].0, "depth"), run.status), ("2", 1));
}

#[test]
fn the_engine_exits_quietly_when_its_output_closes() {
    let scripts = [
        format!("{ENDLESS}\ngo depth 50"),
        format!("setoption name Threads value 2\n{ENDLESS}\ngo infinite"),
        format!("setoption name Threads value 16\n{ENDLESS}\ngo depth 50"),
        "roll 4 4\ngo infinite".to_owned(),
        "go perft 50".to_owned(),
    ];
    let engines = scripts.map(|script| {
        let mut engine = Engine::hearing(&mut command(BINARY), 1);
        engine.send("isready").until("readyok");
        engine.send(&script);
        engine
    });
    for mut engine in engines {
        let run = engine.exit();
        assert_eq!((run.stderr.as_str(), run.status), ("", 0));
    }
}

#[test]
fn a_long_search_or_perft_says_once_a_second_that_it_is_alive() {
    let engines = [format!("{ENDLESS}\ngo depth 50"), "go perft 50".to_owned()].map(|script| {
        let mut engine = Engine::start();
        engine.send(&script);
        engine
    });
    for mut engine in engines {
        let beat = engine.until("info nodes").pop().unwrap();
        let [nodes, time] =
            ["nodes", "time"].map(|name| field(&beat, name).parse().unwrap_or(0_u64));
        assert_eq!(beat, format!("info nodes {nodes} time {time}"));
        assert!(time >= 1000, "{beat}");
    }
}
