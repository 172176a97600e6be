//! The engine as a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};

/// Under an emulator, `CHATURAJI_WRAPPER` names a script that starts the program.
pub const BINARY: &str = match option_env!("CHATURAJI_WRAPPER") {
    Some(wrapper) => wrapper,
    None => env!("CARGO_BIN_EXE_chaturaji"),
};
/// Only a guard against hangs: nothing here is timed.
const PATIENCE: Duration = Duration::from_secs(120);

pub const START: &str = "bBbP2yKyEyNyB/bNbP2yPyPyPyP/bEbP6/bKbP6/6gPgK/6gPgE/rPrPrPrP2gPgN/\
    rBrNrErK2gPgB r 0,0,0,0 - 0 1";
pub const FINISHED: &str = "4yK3/8/8/bK7/7gK/8/8/3rK4 b 9,2,9,0 - 100 60";
/// After these lines no `go depth 50` ends by itself.
pub const ENDLESS: &str = "setoption name Selective value false\nroll 3 5";

/// The line that sets each number of threads at which order and stopping are tested.
pub fn thread_counts() -> [String; 3] {
    [1, 2, 16].map(|count| format!("setoption name Threads value {count}"))
}

pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub struct Engine {
    pub child: Child,
    pub stdin: Option<ChildStdin>,
    lines: Receiver<String>,
    deadline: Instant,
}

/// What was left to read of an engine, and how it ended.
#[derive(Debug)]
pub struct Run {
    pub lines: Vec<String>,
    pub status: i32,
    pub stderr: String,
}

impl Engine {
    pub fn start() -> Self {
        Self::from(&mut command(BINARY))
    }

    pub fn from(command: &mut Command) -> Self {
        Self::hearing(command, usize::MAX)
    }

    /// An engine whose stdout is closed after `count` lines.
    pub fn hearing(command: &mut Command, count: usize) -> Self {
        let mut child = command.spawn().unwrap();
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), unbounded());
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).lines().take(count);
            lines.try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { stdin: child.stdin.take(), child, lines, deadline: Instant::now() + PATIENCE }
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self
    }

    pub fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_deadline(self.deadline) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
            line => line.ok(),
        }
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            let line = self.next_line();
            lines.push(line.unwrap_or_else(|| panic!("no {start:?} in {lines:#?}")));
        }
        lines
    }

    /// Waits for the engine to exit, with its input as it is.
    pub fn exit(&mut self) -> Run {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        let status = loop {
            match self.child.try_wait().unwrap() {
                Some(status) => break status.code().expect("the engine was killed"),
                None if Instant::now() > self.deadline => panic!("the engine does not exit"),
                None => thread::sleep(Duration::from_millis(2)),
            }
        };
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Run { lines, status, stderr }
    }

    /// Ends the input, and waits for the engine to exit.
    pub fn finish(&mut self) -> Run {
        self.stdin = None;
        self.exit()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Pipes a script to a new engine, which must keep stderr empty.
pub fn run(script: impl Into<Vec<u8>>) -> Run {
    let (mut engine, script) = (Engine::start(), script.into());
    let mut stdin = engine.stdin.take().unwrap();
    thread::spawn(move || stdin.write_all(&script));
    let run = engine.exit();
    assert_eq!(run.stderr, "");
    run
}

pub fn is_heartbeat(line: &str) -> bool {
    line.starts_with("info nodes ")
}

/// The lines that are no report of a search.
pub fn answers(lines: &[String]) -> Vec<&str> {
    let reports = ["info depth ", "info nodes ", "info string forecast ", "info string exact "];
    let lines = lines.iter().map(String::as_str);
    lines.filter(|line| !reports.iter().any(|start| line.starts_with(start))).collect()
}

/// The first word of each answer, but `error` for an error.
pub fn outline(lines: &[String]) -> String {
    let words = answers(lines).into_iter().map(|line| line.trim_start_matches("info string "));
    words.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>().join(" ")
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let found = line.split(' ').skip_while(|word| *word != name).nth(1);
    found.unwrap_or_else(|| panic!("no {name} in {line:?}"))
}

impl Run {
    pub fn answers(&self) -> Vec<&str> {
        answers(&self.lines)
    }

    pub fn outline(&self) -> String {
        outline(&self.lines)
    }

    pub fn starting(&self, start: &str) -> Vec<&str> {
        self.lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
    }

    /// The last scored line before each `bestmove`, with that turn.
    pub fn results(&self) -> Vec<(&str, &str)> {
        let (mut results, mut scored) = (Vec::new(), None);
        for line in &self.lines {
            if line.contains(" multipv 1 score cp ") {
                scored = Some(line.as_str());
            } else if let Some(turn) = line.strip_prefix("bestmove ") {
                results.push((scored.take().expect("a scored line before bestmove"), turn));
            }
        }
        results
    }

    /// The output without what depends on time.
    pub fn timeless(&self) -> Vec<String> {
        let blank = |line: &str, name| match line.starts_with("info depth") {
            true => line.replace(&format!(" {name} {} ", field(line, name)), " "),
            false => line.to_owned(),
        };
        let lines = self.lines.iter().filter(|line| !is_heartbeat(line));
        lines.map(|line| blank(&blank(line, "nps"), "time")).collect()
    }
}
