//! A scratch folder in which to run the program.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_chaturaji");
pub const RELEASED_NET: &[u8] = include_bytes!("../nets/version-1.net");
pub const RELEASED_GAMES: &[u8] = include_bytes!("../nets/version-1.games");

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// It has the first release's net as `old.net`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("old.net", RELEASED_NET);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(line.split(' ').map(|word| word.replace("SELF", PROGRAM)))
            .current_dir(&self.0);
        command
    }

    /// Returns stdout followed by stderr.
    #[track_caller]
    pub fn expect(&self, line: &str, status: i32, phrase: &str) -> String {
        let output = self.command(line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(phrase), "{line}: {said}");
        said
    }

    /// The same for a call that must change no file.
    #[track_caller]
    pub fn expect_untouched(&self, line: &str, status: i32, phrase: &str) -> String {
        let before = self.files("");
        let said = self.expect(line, status, phrase);
        assert!(self.files("") == before, "{line} changed a file");
        said
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// The files under a folder, by their paths from there, each with a hash of it.
    pub fn files(&self, folder: &str) -> BTreeMap<String, u64> {
        fn add(folder: &Path, prefix: &str, files: &mut BTreeMap<String, u64>) {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().display());
                if entry.path().is_dir() {
                    add(&entry.path(), &format!("{name}/"), files);
                } else {
                    let mut hasher = DefaultHasher::new();
                    hasher.write(&fs::read(entry.path()).unwrap());
                    files.insert(name, hasher.finish());
                }
            }
        }
        let mut files = BTreeMap::new();
        add(&self.path(folder), "", &mut files);
        files
    }

    /// What a net makes of one position in each historic variant.
    pub fn judgement(&self, net: &str) -> String {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut engine = command.spawn().unwrap();
        let ask =
            |variant| format!("setoption name UCI_Variant value {variant}\nplay b1c3\neval\n");
        let script = ["chaturaji", "cubic", "diceless"].map(ask).concat();
        write!(engine.stdin.take().unwrap(), "setoption name EvalFile value {net}\n{script}")
            .unwrap();
        let output = engine.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}
