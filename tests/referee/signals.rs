//! SIGTERM and SIGHUP act as Ctrl-C does.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;

use signal_hook::consts::SIGHUP;

use crate::sandbox::{OURS, RESULT, Run, SHORT, Sandbox, signal};

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];

/// Under `nohup` the programs that a test starts would ignore SIGHUP too. They do not inherit a handler.
fn heed_hang_ups() {
    signal_hook::flag::register_conditional_default(SIGHUP, Arc::new(true.into())).unwrap();
}

#[test]
fn a_match_ends_with_its_result_so_far() {
    heed_hang_ups();
    for name in SIGNALS {
        let sandbox = Sandbox::new();
        let line = format!("match {OURS} {SHORT} --rounds 100000 --pgnout g.pgn --json r.json");
        let referee = sandbox.spawn(&line);
        sandbox.wait_for_games("g.pgn", 1);
        signal(&referee, name);
        assert_eq!(Run::of(referee).status, Some(1), "{name}");
        assert_eq!(sandbox.json("r.json")["games"], sandbox.games("g.pgn").len(), "{name}");
    }
}

#[test]
fn a_part_of_a_match_does_not_replace_an_older_result() {
    let sandbox = Sandbox::new();
    sandbox.write("r.json", RESULT);
    let line = format!("match {OURS} {SHORT} --rounds 100000 --pgnout g.pgn --json r.json");
    let referee = sandbox.spawn(&line);
    sandbox.wait_for_games("g.pgn", 1);
    signal(&referee, "INT");
    let run = Run::of(referee);
    assert!(run.stderr.contains("r.json stays as it was") && run.stdout.contains("adjusted lead"));
    assert_eq!((run.status, &*sandbox.read("r.json")), (Some(1), RESULT));
}

#[test]
fn a_review_leaves_an_older_output_and_makes_a_new_one_whole() {
    heed_hang_ups();
    for name in SIGNALS {
        let sandbox = Sandbox::new();
        sandbox.write("old.json", RESULT);
        sandbox.write("many.pgn", "* ".to_owned() + &sandbox.read("sample.pgn"));
        let mut review =
            sandbox.spawn("review many.pgn --depth 30 --json old.json --html new.html");
        let stdout = review.stdout.as_mut().unwrap();
        BufReader::new(stdout).read_line(&mut String::new()).unwrap();
        signal(&review, name);
        let run = Run::of(review);
        assert!(run.status == Some(1) && run.stderr.contains("old.json stays as it was"), "{name}");
        assert_eq!(sandbox.read("old.json"), RESULT);
        assert!(sandbox.read("new.html").ends_with("</html>\n"));
    }
}

#[test]
fn under_nohup_a_match_outlives_its_terminal() {
    let sandbox = Sandbox::new();
    let line = format!("exec nohup ./ours match {OURS} {SHORT} --rounds 100000 --pgnout g.pgn");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line.replace('_', "\\ ")]).current_dir(sandbox.path(""));
    let referee = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    sandbox.wait_for_games("g.pgn", 1);
    signal(&referee, "HUP");
    sandbox.wait_for_games("g.pgn", sandbox.games("g.pgn").len() + 8);
    signal(&referee, "TERM");
    assert_eq!(Run::of(referee).status, Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn train_leaves_nothing_running_when_its_closing_match_is_ended() {
    let sandbox = Sandbox::new();
    sandbox.write("a", include_bytes!("../nets/version-1.games"));
    let train = sandbox.spawn("train run --data a --rounds 100000");
    let in_sandbox = || {
        let folders = std::fs::read_dir("/proc").unwrap().flatten().map(|it| it.path().join("cwd"));
        let here = sandbox.path("").canonicalize().unwrap();
        folders.filter(|cwd| cwd.read_link().is_ok_and(|cwd| cwd == here)).count()
    };
    sandbox.wait_until("run/lock", |_| in_sandbox() > 4);
    signal(&train, "TERM");
    assert!(Run::of(train).stderr.contains("interrupted"));
    assert_eq!(in_sandbox(), 0);
}
