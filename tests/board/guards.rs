//! What the server refuses.

use std::net::TcpListener;

use serde_json::json;
use tempfile::tempdir;

use crate::board::{Board, command, engine, person};

#[test]
fn it_listens_on_loopback_and_answers_only_to_its_own_names() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let port = board.host.strip_prefix("127.0.0.1:").expect("the address that is bound");
    let status = |path, host: &str| board.send(&format!("GET {path} HTTP/1.1{host}"), "").status;
    for path in ["/", "/api/view/0", "/api/record", "/api/games"] {
        assert_eq!(status(path, &format!("\r\nHost: localhost:{port}")), 200);
        for host in ["site.invalid", "localhost.site.invalid", "127.0.0.1:1@site.invalid", ""] {
            assert_eq!(status(path, &format!("\r\nHost: {host}:{port}")), 403, "{host}");
        }
        assert_eq!(status(path, ""), 403);
    }
}

#[test]
fn another_site_can_neither_act_nor_frame_the_page() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let (before, action) = (board.play_on("35:")["revision"].take(), r#"{"do": "again"}"#);
    let from =
        |origin: &str| board.send(&format!("{}\r\nOrigin: {origin}", board.post_head()), action);
    for origin in ["http://site.invalid", "null", "http://127.0.0.1:1"] {
        assert_eq!(from(origin).status, 403, "{origin}");
    }
    let form = board.post_head().replace("application/json", "text/plain");
    assert_eq!(board.send(&form, action).status, 415);
    assert_eq!(board.view()["revision"], before);
    assert_eq!(from(&format!("http://{}", board.host)).status, 200);
    assert!(board.get("/").head.contains("frame-ancestors 'none'"));
}

#[test]
fn no_request_names_a_program_or_a_path() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let file = data.path().join("private.json");
    std::fs::write(&file, "{}").unwrap();
    for path in ["/../private.json", "/%2e%2e/private.json", "/games/../private.json"] {
        assert_eq!(board.get(path).status, 404, "{path}");
    }
    let program = env!("CARGO_BIN_EXE_chaturaji");
    let players = json!([person(), engine(program), person(), person()]);
    for action in [
        json!({"do": "seat", "players": players, "pace": 10}),
        json!({"do": "analyse", "engine": program}),
    ] {
        assert!(board.attempt(action).body.contains("was given on the command line"));
    }
    assert_eq!(board.attempt(json!({"do": "open", "id": "../private"})).status, 422);
    let view = board.load(&format!("[Red {}] 35:", json!(program)));
    assert!(view["players"][0]["engine"].is_null());
}

#[test]
fn a_request_has_a_size_limit() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let load = |size| {
        board.attempt(json!({"do": "load", "record": " ".repeat(size) + "35:", "number": 1}))
    };
    assert_eq!(load(3 << 20).status, 200);
    let refused = load(4 << 20);
    assert_eq!((refused.status, &*refused.body), (413, "The request is larger than 4 MiB."));
}

#[test]
fn bad_input_says_what_is_wrong_and_leaves_the_game_alone() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let revision = board.play_on("35:a2a3 55:")["revision"].take();
    let record = board.record();
    let new = |variant, fen, pace, red| {
        let players = json!([red, person(), person(), person()]);
        json!({"do": "new", "players": players, "pace": pace, "variant": variant, "fen": fen})
    };
    let too_strong = json!({"name": "", "engine": "Chaturaji", "level": 21});
    for (action, cause) in [
        (new("chaturaji", "8/8/8 r", 10, person()), "3 ranks"),
        (new("shogi", "", 10, person()), "'shogi'"),
        (new("cubic", "", 0, person()), "1 to 60000 ms"),
        (new("cubic", "", 10, too_strong), "no level 21"),
        (json!({"do": "load", "record": "35:a2a3\n55:h1h8", "number": 1}), "line 2"),
        (json!({"do": "load", "record": "35:a2a3 *", "number": 2}), "no game 2"),
        (json!({"do": "load", "record": "", "number": 1}), "holds 0"),
        (json!({"do": "move", "move": "a7c6", "revision": revision}), "no unused die"),
        (json!({"do": "move", "move": "0000", "revision": revision}), "not one move"),
        (json!({"do": "dice", "dice": "22", "revision": revision}), "only in analysis"),
        (json!({"do": "open", "id": 7}), "cannot be opened"),
        (json!({"do": "fly"}), "unknown variant"),
    ] {
        let answer = board.attempt(action);
        assert_eq!(answer.status, 422);
        assert!(answer.body.contains(cause), "{}", answer.body);
        assert_eq!((&board.view()["revision"], &board.record()), (&revision, &record));
    }
}

#[test]
fn of_two_tabs_that_move_at_once_only_one_does() {
    let data = tempdir().unwrap();
    let board = Board::start(data.path(), &[]);
    let revision = board.play_on("55:")["revision"].take();
    let make =
        |made| board.attempt(json!({"do": "move", "move": made, "revision": revision})).status;
    let mut statuses = std::thread::scope(|scope| {
        ["a2a3", "b2b3"].map(|made| scope.spawn(move || make(made))).map(|tab| tab.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409]);
    assert_eq!(board.view()["frame"]["made"].as_array().unwrap().len(), 1);
}

#[test]
fn a_wrong_call_or_a_taken_port_is_explained() {
    let data = tempdir().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (args, status, cause) in [
        (&["--engine", "name=A"][..], 2, "no cmd="),
        (&["--engine", "cmd=a", "--engine", "cmd=b", "name=a"], 2, "two engines are named 'a'"),
        (&[], 1, "cannot listen on port"),
    ] {
        let output = command(data.path()).args(["--port", &port]).args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
