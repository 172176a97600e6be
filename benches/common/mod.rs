//! What the benchmarks that talk to an engine share.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

pub struct Engine {
    pub child: Child,
    pub stdin: ChildStdin,
    pub stdout: BufReader<ChildStdout>,
}

/// Reads up to a line that starts with `start`, and returns the rest of it.
pub fn until(stdout: &mut impl BufRead, start: &str) -> String {
    for line in stdout.lines().map_while(Result::ok) {
        assert!(!line.starts_with("info string error"), "{line}");
        if let Some(rest) = line.strip_prefix(start) {
            return rest.trim().to_owned();
        }
    }
    panic!("the engine stopped before it said {start}");
}

impl Engine {
    pub fn start(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.spawn().expect("the engine starts");
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        Self { child, stdin, stdout: BufReader::new(stdout) }
    }

    pub fn ours() -> Self {
        let built = env!("CARGO_BIN_EXE_chaturaji");
        Self::start(&mut Command::new(env::var_os("CHATURAJI").unwrap_or(built.into())))
    }

    /// The rest of the line that starts with `answer`, and the milliseconds until it came.
    pub fn ask(&mut self, lines: &str, answer: &str) -> (String, f64) {
        let (text, sent) = (format!("{lines}\n"), Instant::now());
        self.stdin.write_all(text.as_bytes()).unwrap();
        (until(&mut self.stdout, answer), milliseconds(sent))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        writeln!(self.stdin, "quit").ok();
        self.child.wait().ok();
    }
}

pub fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

pub fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Whether the command line names this part, or names none.
pub fn is_chosen(part: &str) -> bool {
    let chosen: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    chosen.is_empty() || chosen.iter().any(|word| word == part)
}

pub fn run(parts: &[(&str, fn())]) {
    for (_, part) in parts.iter().filter(|(name, _)| is_chosen(name)) {
        part();
        println!();
    }
}
