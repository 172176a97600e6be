//! No output of any command destroys a file.

use std::fs;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::sandbox::{OURS, RESULT, Run, STUBS, Sandbox, signal};

/// Every output of every command, as `OUT`. Each call reads `in.pgn`.
fn calls() -> Vec<String> {
    let play = format!("match {STUBS} --rounds 1 --openings file=in.pgn plies=1");
    let flags = ["--json", "--log", "--pgnout", "--resume --pgnout"];
    let others = [
        "report in.pgn --json",
        "review in.pgn --depth 1 --json",
        "review in.pgn --depth 1 --html",
        "review in.pgn --depth 1 --pgnout",
        "rollout in.pgn --turn 1 --depth 1 --playouts 2 --horizon 1 --json",
    ];
    let calls =
        flags.map(|flag| format!("{play} {flag}")).into_iter().chain(others.map(String::from));
    calls.map(|call| call + " OUT").collect()
}

/// Files that a user would miss.
fn treasures() -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = "\u{FEFF}[Red \"Me\"] 25:a1c3b2b3 *".encode_utf16().flat_map(u16::to_le_bytes);
    vec![
        ("no tags", "25:a1c3b2b3 55:b7c7 *".into()),
        ("a title first", "Club night\n[Red \"Me\"] 25:a1c3b2b3 *".into()),
        ("a comment first", "{Club night} [Red \"Me\"] 25:a1c3b2b3".into()),
        ("a typo", "25:a1c3b2b3 55:g2f9".into()),
        ("a round number first", "1.25:a1c3b2b3 {a > b}".into()),
        ("a note", "{Club night}\n".into()),
        ("UTF-16", utf16.collect()),
        ("a book", "7yK/8/8/8/8/8/8/rE7 r\n".into()),
        ("a net", include_bytes!("../nets/version-1.net").into()),
        ("a package", r#"{"name": "site", "version": "1.0.0", "engines": {"node": "22"}}"#.into()),
        ("a notebook", r#"{"cells": [], "metadata": {}, "nbformat": 4}"#.into()),
        ("an empty object", "{}".into()),
        ("a few of our keys", r#"{"games": [], "players": []}"#.into()),
        ("a result with a note", RESULT.replacen('{', r#"{"note": "the final","#, 1).into()),
        ("two results", RESULT.repeat(2).into()),
        ("a page", "<!DOCTYPE html>\n<html lang=\"en\">\n<title>Review of my year</title>".into()),
        ("another log", "0.000412 host > guest: hello\n".into()),
        ("a game of the board", include_bytes!("../board/format-1.json").into()),
    ]
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.pgn", &sandbox.games("sample.pgn")[0]);
    sandbox
}

#[test]
fn every_output_leaves_every_other_kind_of_file_as_it_is() {
    let sandbox = sandbox();
    let input = sandbox.read("in.pgn");
    fs::hard_link(sandbox.path("in.pgn"), sandbox.path("hard")).unwrap();
    symlink("in.pgn", sandbox.path("soft")).unwrap();
    for call in calls() {
        for (kind, bytes) in treasures() {
            sandbox.write("OUT", &bytes);
            let Run { status, stderr, .. } = sandbox.run(&call);
            assert!(fs::read(sandbox.path("OUT")).unwrap() == bytes, "{call} on {kind}");
            let advises = ["give another path", "to go on", "move it", "save it as"];
            assert!(
                status > Some(0) && advises.iter().any(|it| stderr.contains(it)),
                "{call}: {stderr}"
            );
        }
        for name in ["in.pgn", "hard", "soft"] {
            sandbox.fail(&call.replace("OUT", name), 2, "is the input");
            assert_eq!(sandbox.read("in.pgn"), input, "{call} on {name}");
        }
    }
}

#[test]
fn selfplay_leaves_every_other_kind_of_file_as_it_is() {
    let sandbox = sandbox();
    for (kind, bytes) in treasures() {
        sandbox.write("OUT", &bytes);
        sandbox.fail("selfplay OUT", 2, "give another path");
        assert!(fs::read(sandbox.path("OUT")).unwrap() == bytes, "{kind}");
    }
}

#[test]
fn train_leaves_every_other_kind_of_file_in_its_folder_as_it_is() {
    let sandbox = sandbox();
    sandbox.write("a", include_bytes!("../nets/version-1.games"));
    sandbox.succeed("train run --data a --rounds 0");
    for name in ["run/match-cubic.json", "run/curves.svg", "run/trained.net", "run/checkpoint"] {
        for (kind, bytes) in treasures() {
            if (name, kind) != ("run/trained.net", "a net") {
                sandbox.write(name, &bytes);
                assert!(sandbox.run("train run --data a --rounds 1").status > Some(0));
                assert!(fs::read(sandbox.path(name)).unwrap() == bytes, "{name} as {kind}");
            }
        }
        fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
fn an_output_follows_an_empty_file_or_its_own_kind_through_links_and_into_devices() {
    let sandbox = sandbox();
    symlink("real", sandbox.path("OUT")).unwrap();
    for call in calls().iter().filter(|call| !call.contains("--resume")) {
        sandbox.succeed(call);
        sandbox.write("real", "");
        fs::set_permissions(sandbox.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
        sandbox.succeed(call);
        let first = sandbox.read("real");
        if !call.contains("--pgnout") {
            sandbox.succeed(call);
        }
        assert!(!first.is_empty() && sandbox.path("OUT").is_symlink(), "{call}");
        assert!(!call.contains("--log") || sandbox.read("real").len() > first.len());
        assert_eq!(fs::metadata(sandbox.path("real")).unwrap().permissions().mode() & 0o777, 0o640);
        fs::remove_file(sandbox.path("real")).unwrap();
        let table = sandbox.succeed(&call.replace("OUT", "/dev/null"));
        let both = sandbox.succeed(&call.replace("OUT", "/dev/stdout"));
        assert!(both.len() > table.len() + first.len() / 2, "{call}");
    }
}

#[test]
fn what_each_release_wrote_is_replaced_or_added_to() {
    let sandbox = sandbox();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/referee/samples");
    for release in ["release-1", "release-2"] {
        for (flag, name) in [
            ("--json", "match.json"),
            ("--json", "review.json"),
            ("--json", "rollout-seats.json"),
            ("--json", "rollout-turns.json"),
            ("--html", "review.html"),
            ("--log", "match.log"),
        ] {
            let old = fs::read_to_string(samples.join(release).join(name)).unwrap();
            for call in calls().iter().filter(|call| call.contains(flag)) {
                sandbox.write("OUT", &old);
                sandbox.succeed(call);
                let new = sandbox.read("OUT");
                assert!(new != old && new.starts_with(&old) == (flag == "--log"), "{name}: {call}");
            }
        }
    }
}

#[test]
fn no_command_adds_its_output_to_its_input() {
    let sandbox = sandbox();
    sandbox.write("list", "startpos\n");
    sandbox.write("commands", "uci\n");
    let play = format!("match {STUBS} --rounds 1");
    sandbox.succeed(&format!("{play} --pgnout m.pgn"));
    for (call, input) in [
        ("convert in.pgn --to pgn", "in.pgn"),
        ("convert - --to pgn < in.pgn", "in.pgn"),
        ("convert /dev/stdin --to pgn < in.pgn", "in.pgn"),
        ("review in.pgn --depth 1 --pgnout -", "in.pgn"),
        ("report sample.pgn in.pgn", "in.pgn"),
        ("rollout in.pgn --turn 1", "in.pgn"),
        ("analyse list --depth 1", "list"),
        (&format!("{play} --openings file=list"), "list"),
        (&format!("{play} --resume --pgnout m.pgn"), "m.pgn"),
        ("< commands", "commands"),
    ] {
        let before = sandbox.read(input);
        // Should the guard fail, the limit on a file's size ends the command.
        let script = format!("ulimit -f 2000; ./ours {call} >> {input}");
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", &script]).current_dir(sandbox.path("")).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains("would get the output too"), "{call}: {stderr}");
        assert_eq!((output.status.code(), sandbox.read(input)), (Some(1), before), "{call}");
    }
}

#[test]
fn a_match_whose_reader_has_gone_leaves_the_old_result() {
    let sandbox = sandbox();
    sandbox.write("keep.json", RESULT);
    for (flags, status) in
        [("- --json keep.json", 1), ("/dev/stdout --json keep.json", 1), ("-", 0)]
    {
        let mut referee = sandbox.spawn(&format!("match {STUBS} --rounds 100000 --pgnout {flags}"));
        BufReader::new(referee.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let run = Run::of(referee);
        assert_eq!(run.stderr.contains("keep.json stays as it was"), status == 1, "{}", run.stderr);
        assert_eq!((run.status, &*sandbox.read("keep.json")), (Some(status), RESULT));
    }
}

#[test]
fn a_file_behind_stdout_gets_what_a_pipe_would() {
    let sandbox = sandbox();
    for call in calls().iter().filter(|call| !call.contains("--resume")) {
        let (call, old) = (
            call.replace("OUT", "/dev/stdout"),
            if call.contains("--pgnout") { "" } else { "notes\n" },
        );
        sandbox.write("out", old);
        let mut out = fs::File::options().write(true).open(sandbox.path("out")).unwrap();
        out.seek(SeekFrom::End(0)).unwrap();
        let mut command = Command::new(sandbox.path("ours"));
        command.args(call.split_whitespace()).current_dir(sandbox.path("")).stdout(out);
        assert!(command.output().unwrap().status.success(), "{call}");
        let (written, piped) = (sandbox.read("out"), old.to_owned() + &sandbox.succeed(&call));
        // The dice and the times differ.
        let start =
            |text: &str| text.chars().filter(|it| it.is_alphabetic()).take(12).collect::<String>();
        assert_eq!(start(&written), start(&piped), "{call}");
    }
}

#[test]
fn no_output_takes_the_still_empty_file_of_a_running_match() {
    let sandbox = sandbox();
    let slow = OURS.replace("depth=1", "st=1000").replace("option.Evaluator=handmade", "");
    let referee = sandbox.spawn(&format!("match {slow} --log log --pgnout OUT"));
    sandbox.wait_until("log", |log| log.contains("> go "));
    for call in calls() {
        sandbox.fail(&call, 1, "in use by another match");
    }
    sandbox.succeed(&format!("match {STUBS} --rounds 1 --log log"));
    signal(&referee, "KILL");
    Run::of(referee);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let sandbox = sandbox();
    sandbox.write("old.json", RESULT);
    let names = || fs::read_dir(sandbox.path("")).unwrap().count();
    let before = names();
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 2; ./ours review in.pgn --depth 1 --json old.json";
    let output =
        Command::new("sh").args(["-c", script]).current_dir(sandbox.path("")).output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("old.json: File too large"),
        "{output:?}"
    );
    assert_eq!((sandbox.read("old.json"), names()), (RESULT.into(), before));
}
