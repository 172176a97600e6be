//! A running board on a free port, with its data in a directory of the test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only a guard against hangs.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Board {
    process: Child,
    pub host: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn command(data: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chaturaji"));
    command.args(["board", "--no-open"]).env("CHATURAJI_DATA", data);
    command
}

pub fn person() -> Value {
    json!({"name": "Ada", "engine": null, "level": null})
}

pub fn engine(name: &str) -> Value {
    json!({"name": "", "engine": name, "level": null})
}

impl Board {
    pub fn start(data: &Path, args: &[&str]) -> Self {
        let mut process =
            command(data).args(["--port", "0"]).args(args).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        Self { process, host: address.strip_prefix("http://").unwrap().replace('/', "") }
    }

    /// `head` is the request line and the headers, but for the length of the body.
    pub fn send(&self, head: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let length = body.len();
        let request =
            format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        // A refusal may come, and the connection be reset, before all of the request is read.
        stream.write_all(request.as_bytes()).ok();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).ok();
        let answer = String::from_utf8(answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").expect("an answer");
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), "")
    }

    pub fn post_head(&self) -> String {
        format!(
            "POST /api/action HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json",
            self.host
        )
    }

    pub fn attempt(&self, action: Value) -> Answer {
        self.send(&self.post_head(), &action.to_string())
    }

    /// Gives the view after the action.
    pub fn act(&self, action: Value) -> Value {
        let answer = self.attempt(action);
        assert_eq!(answer.status, 200, "{}", answer.body);
        serde_json::from_str(&answer.body).unwrap()
    }

    /// Acts in the present revision.
    pub fn play(&self, mut action: Value) -> Value {
        action["revision"] = self.view()["revision"].take();
        self.act(action)
    }

    pub fn make(&self, made: &str) -> Value {
        self.play(json!({"do": "move", "move": made}))
    }

    pub fn load(&self, record: &str) -> Value {
        self.act(json!({"do": "load", "record": record, "number": 1}))
    }

    /// Loads a record and plays on, with the engines that it names and people in the other seats.
    pub fn play_on(&self, record: &str) -> Value {
        let players = self.load(record)["players"].take();
        self.act(json!({"do": "play-on", "players": players, "pace": 800}))
    }

    /// Loads a record, to go on entering its turns.
    pub fn go_on_entering(&self, record: &str) -> Value {
        self.load(record);
        self.act(json!({"do": "resume"}))
    }

    pub fn enter(&self, text: &str) -> Value {
        self.play(json!({"do": "type", "text": text}))
    }

    /// The turns of the record, on one line.
    pub fn turns(&self) -> String {
        self.record().split("\n\n").nth(1).unwrap().replace('\n', " ")
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).body).unwrap()
    }

    pub fn view(&self) -> Value {
        self.json("/api/view/0")
    }

    pub fn record(&self) -> String {
        self.get("/api/record").body
    }

    /// The first view for which `holds` is true.
    pub fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let (mut view, start) = (self.view(), Instant::now());
        while !holds(&view) {
            assert!(start.elapsed() < PATIENCE, "still {view}");
            view = self.json(&format!("/api/view/{}", view["version"]));
        }
        view
    }
}

/// Ends the board with no chance to tidy up.
impl Drop for Board {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
