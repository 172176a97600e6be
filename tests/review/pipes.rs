//! `-` for stdin and stdout, and readers that go away.

use std::process::Stdio;

use serde_json::Value;

use crate::desk::{ANNOTATED, Desk};

const MATCH: &str = "match --engine cmd=SELF --engine cmd=SELF --each depth=1 --rounds 1 --srand 1";

#[test]
fn data_on_stdout_is_the_same_as_in_a_file_and_alone() {
    let desk = Desk::with(ANNOTATED);
    for call in ["review IN --depth 1", "report IN", "rollout IN --turn 1 --playouts 8", MATCH] {
        let piped = desk.succeed(&format!("{} --json -", call.replace("IN", "-")));
        let without_name = |mut value: Value| {
            value.as_object_mut().unwrap().remove("file");
            value
        };
        let filed = desk.answer(&call.replace("IN", "in.pgn"));
        assert_eq!(
            without_name(serde_json::from_str(&piped).unwrap()),
            without_name(filed),
            "{call}"
        );
    }
    assert!(desk.succeed("review - --depth 1 --html -").starts_with("<!DOCTYPE"));
    let played = desk.run(&format!("{MATCH} --pgnout -"));
    assert!(played.status == 0 && played.stderr.contains("4 games in"), "{}", played.stderr);
    let games = played.stdout;
    assert_eq!(Desk::with(&games).succeed("convert - --to pgn"), games);
    assert!(!desk.path("-").exists());
    desk.fail("review - --json - --html -", 2, "two outputs");
}

#[test]
fn a_closed_pipe_ends_a_tool_quietly() {
    let desk = Desk::with(ANNOTATED);
    desk.write("list", &"startpos\n".repeat(1000));
    for call in [
        "analyse list --depth 1",
        "review in.pgn --depth 1",
        "review in.pgn --depth 1 --json -",
        "report in.pgn",
        "convert in.pgn --to fen",
        "rollout --roll 35 --playouts 8",
        "check-engine SELF",
        "completions bash",
        "man",
        "bench",
        &format!("{MATCH} --json -"),
        MATCH,
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(call).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{call}: {output:?}");
    }
}
