//! Engines that misbehave, as shell scripts.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::board::{Board, PATIENCE, engine, person};

const GAME: &str = "[Blue \"Odd\"] 35:a2a3 55:";

/// A board with an engine that runs `on_go` until the file `mended` exists, and then passes.
fn board_with(directory: &Path, on_go: &str) -> Board {
    let script = format!(
        "while read -r word rest; do case $word in
            uci) echo uciok;;
            isready) echo readyok;;
            go) if [ -e mended ]; then echo bestmove 0000; else {on_go}; fi;;
        esac; done"
    );
    fs::write(directory.join("odd.sh"), script).unwrap();
    let dir = format!("dir={}", directory.display());
    Board::start(directory, &["--engine", "cmd=sh", "args=odd.sh", &dir, "name=Odd"])
}

fn has_fault(view: &Value) -> bool {
    !view["faults"][0].is_null()
}

fn until_asked(board: &Board) {
    let mut next = 0;
    loop {
        let traffic = board.json(&format!("/api/traffic/{next}"));
        if traffic["lines"].to_string().contains("go movetime") {
            return;
        }
        next = traffic["next"].as_u64().unwrap();
    }
}

fn fails_and_is_restarted(on_go: &str, cause: &str) {
    let data = tempdir().unwrap();
    let board = board_with(data.path(), on_go);
    board.play_on(GAME);
    let record = board.record();
    let fault = board.until(has_fault)["faults"][0].take();
    let message = fault["message"].as_str().unwrap();
    assert!(message.starts_with("Odd (Blue)") && message.contains(cause), "{message}");
    assert_eq!(board.record(), record);
    fs::write(data.path().join("mended"), "").unwrap();
    board.act(json!({"do": "restart", "post": fault["post"]}));
    assert!(!has_fault(&board.until(|view| view["frame"]["ply"] != 1)));
    assert!(board.record().contains("35:a2a3 55:0000"));
}

#[test]
fn an_engine_that_crashes_can_be_restarted() {
    fails_and_is_restarted(
        "printf 'out of ' >&2; sleep 0.1; echo cheese >&2; exit 3",
        "out of cheese",
    );
}

#[test]
fn an_engine_that_hangs_can_be_restarted() {
    fails_and_is_restarted(":", "hung");
}

#[test]
fn an_engine_that_cheats_can_be_restarted() {
    fails_and_is_restarted("echo bestmove a5h5", "illegal");
}

#[test]
fn a_game_whose_engine_is_gone_goes_on_with_another_player() {
    let data = tempdir().unwrap();
    let first = board_with(data.path(), ":");
    first.play_on(GAME);
    // An engine that is just being started shares the lock on the game, and would outlive the board.
    until_asked(&first);
    drop(first);
    let board = Board::start(data.path(), &[]);
    assert!(board.view()["faults"][0]["message"].as_str().unwrap().contains("'Odd'"));
    let players = json!([person(), engine("Chaturaji"), person(), person()]);
    board.act(json!({"do": "seat", "players": players, "pace": 1}));
    assert!(!has_fault(&board.until(|view| view["frame"]["ply"] != 1)));
}

#[test]
fn an_answer_that_comes_after_an_undo_is_not_played() {
    let data = tempdir().unwrap();
    let board = board_with(data.path(), "read -r stop; touch mended; echo bestmove b5c5");
    board.play_on(GAME);
    until_asked(&board);
    board.act(json!({"do": "undo"}));
    board.play(json!({"do": "play", "turn": "a2a3"}));
    let view = board.until(|view| view["frame"]["ply"] != 1);
    assert_eq!(view["list"]["turns"][1]["moves"], json!([]));
}

#[test]
fn no_engine_outlives_the_board() {
    let data = tempdir().unwrap();
    let pipe = data.path().join("alive");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // It reads no more input and ignores signals, and the pipe ends only when it does.
    let board = board_with(data.path(), "trap '' HUP INT TERM; exec sleep 300 >alive");
    board.play_on(GAME);
    let (tell, told) = mpsc::channel();
    std::thread::spawn(move || {
        let mut alive = File::open(pipe).unwrap();
        drop(board);
        tell.send(alive.read_to_end(&mut Vec::new()).unwrap()).unwrap();
    });
    assert_eq!(told.recv_timeout(PATIENCE), Ok(0));
}
