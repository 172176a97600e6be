//! A directory to run the program in.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_chaturaji");
/// Only a guard against a hang.
pub const FOR_EVER: Duration = Duration::from_secs(300);

/// The JSON of a match.
pub const RESULT: &str = include_str!("samples/result.json");

/// Two engines that play quickly and differently. The second plays partly at random.
pub const OURS: &str = "--engine cmd=./ours name=New --engine cmd=./ours name=Old \
    option.Skill_Level=5 --each depth=1 option.Hash=1 option.Evaluator=handmade";
/// An opening in which every seat is one capture from three kings, so that games are short.
pub const SHORT: &str = "--openings file=short.fen";
const SHORT_FEN: &str =
    "7yE/1bE6/3bK4/5yK2/2rK5/4gK3/6gE1/rE7 r 0,0,0,0 rb,rg,br,by,yb,yg,gr,gy 80";
/// Two engines that always pass.
pub const STUBS: &str =
    "--engine cmd=sh args=stub.sh name=A --engine cmd=sh args=stub.sh name=B --each depth=1";

/// It holds our engine as `./ours`, the stub as `stub.sh`, and the samples.
pub struct Sandbox(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        std::os::unix::fs::symlink(PROGRAM, sandbox.path("ours")).unwrap();
        sandbox.write("stub.sh", include_str!("stub.sh"));
        sandbox.write("short.fen", SHORT_FEN);
        sandbox.write("sample.pgn", include_str!("samples/match.pgn"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The records of a file, in an order that does not depend on when they ended.
    pub fn games(&self, name: &str) -> Vec<String> {
        let mut games: Vec<_> =
            self.read(name).split_inclusive("*\n\n").map(String::from).collect();
        games.sort_by_key(|game| tag(game, "Round").to_owned());
        games
    }

    /// Spaces part the arguments, and `_` stands for a space within one.
    pub fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(PROGRAM);
        command.args(line.split_whitespace().map(|word| word.replace('_', " ")));
        command.current_dir(&self.0).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.spawn(line))
    }

    /// Runs a command that must succeed and have nothing to warn of.
    #[track_caller]
    pub fn succeed(&self, line: &str) -> String {
        let Run { status, stdout, stderr } = self.run(line);
        assert_eq!((status, stderr.as_str()), (Some(0), ""), "{line}");
        stdout
    }

    #[track_caller]
    pub fn fail(&self, line: &str, status: i32, cause: &str) -> Run {
        let run = self.run(line);
        assert!(run.stderr.contains(cause), "{line}: no {cause:?} in {}", run.stderr);
        assert_eq!(run.status, Some(status), "{line}: {}", run.stderr);
        run
    }

    pub fn wait_for_games(&self, name: &str, count: usize) {
        self.wait_until(name, |games| games.matches('*').count() >= count);
    }

    /// Waits until `holds` is true of the text of a file.
    pub fn wait_until(&self, name: &str, holds: impl Fn(&str) -> bool) {
        let start = Instant::now();
        while !holds(&fs::read_to_string(self.path(name)).unwrap_or_default()) {
            assert!(start.elapsed() < FOR_EVER, "{name} never came to it");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Run {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The value of a tag, or nothing.
pub fn tag<'a>(game: &'a str, name: &str) -> &'a str {
    let rest = game.split_once(&format!("[{name} \"")).map_or("", |(_, rest)| rest);
    rest.split("\"]").next().unwrap()
}
