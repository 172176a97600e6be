//! A scratch folder in which to run the program.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_chaturaji");
/// Red's boat can leap twice and take Blue's king, and Red passes.
pub const BLUNDER: &str = "22:0000";
/// A whole game, and the annotated record of the first release.
pub const ANNOTATED: &str = include_str!("samples/annotated.pgn");

pub struct Desk(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    /// A folder with `records` in `in.pgn`.
    pub fn with(records: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("in.pgn", records);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The words of `line` are split at spaces; in a word, `~` stands for a space.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        let word = |word: &str| word.replace('~', " ").replace("SELF", PROGRAM);
        command.current_dir(self.0.path()).args(line.split_whitespace().map(word));
        command
    }

    /// `in.pgn` is also its stdin.
    pub fn run(&self, line: &str) -> Run {
        let stdin = fs::File::open(self.path("in.pgn")).unwrap();
        let output = self.command(line).stdin(stdin).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|o| String::from_utf8(o).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Runs a call that must succeed with nothing on stderr, and gives its stdout.
    pub fn succeed(&self, line: &str) -> String {
        let Run { status, stdout, stderr } = self.run(line);
        assert_eq!((status, stderr.as_str()), (0, ""), "{line}");
        stdout
    }

    pub fn fail(&self, line: &str, status: i32, message: &str) {
        let run = self.run(line);
        assert_eq!(run.status, status, "{line}: {}", run.stderr);
        assert!(run.stderr.contains(message), "{line}: {}", run.stderr);
    }

    /// The JSON of a call that must succeed.
    pub fn answer(&self, line: &str) -> Value {
        self.succeed(&format!("{line} --json out.json"));
        self.json("out.json")
    }
}

/// The quick review of `records`.
pub fn review(records: &str) -> Value {
    Desk::with(records).answer("review in.pgn --depth 2")
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
