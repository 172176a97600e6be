//! Nothing is lost: not to a wrong path, a closed pipe or Ctrl-C.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::desk::{BLUNDER, Desk, list};

#[test]
fn no_output_overwrites_the_input_by_any_name() {
    let desk = Desk::with(BLUNDER);
    fs::hard_link(desk.path("in.pgn"), desk.path("hard")).unwrap();
    let mut names = vec!["in.pgn", "./in.pgn", "hard"];
    #[cfg(unix)]
    std::os::unix::fs::symlink("in.pgn", desk.path("soft")).unwrap();
    names.extend(cfg!(unix).then_some("soft"));
    for name in names {
        for call in ["review --json", "review --html", "review --pgnout", "rollout --json"] {
            desk.fail(&format!("{call} {name} in.pgn"), 2, "is the input");
        }
    }
    assert_eq!(desk.read("in.pgn"), BLUNDER);
}

#[test]
fn records_are_kept_and_other_outputs_are_replaced() {
    let desk = Desk::with(&format!("{BLUNDER} * {BLUNDER} *"));
    desk.write("other.pgn", "55:a2a3");
    desk.write("broken.pgn", "[Red \"Me\"] 55:a2a5");
    desk.succeed("review in.pgn --depth 1 --json a --html b --pgnout annotated.pgn");
    for name in ["other.pgn", "broken.pgn", "annotated.pgn"] {
        for flag in ["--json", "--html", "--pgnout"] {
            desk.fail(&format!("review in.pgn {flag} {name}"), 2, "never overwritten");
        }
    }
    desk.succeed("review other.pgn --depth 1 --json a --html b");
    assert_eq!(list(&desk.json("a")["games"]).len(), 1);
    assert!(!desk.read("b").contains("Game 2"));
}

#[test]
fn a_call_that_reviews_nothing_writes_nothing() {
    const OLD: &str = include_str!("../referee/samples/result.json");
    let desk = Desk::with("junk");
    desk.write("old.json", OLD);
    desk.fail("review in.pgn --json old.json --html new.html", 1, "line 1");
    desk.write("in.pgn", BLUNDER);
    desk.fail("review in.pgn --json new.html --html ./new.html", 2, "two outputs");
    desk.fail("review in.pgn --json old.json --html no/such.html", 1, "such.html");
    assert_eq!(desk.read("old.json"), OLD);
    assert!(!desk.path("new.html").exists());
}

#[test]
fn the_files_are_written_though_nobody_reads_the_table() {
    let desk = Desk::with(&format!("{BLUNDER} *\n").repeat(300));
    let mut command = desk.command("review in.pgn --depth 1 --json out.json");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(list(&desk.json("out.json")["games"]).len(), 300);
}

/// The input is a pipe that stays open, so the first game must come out before the file is read.
#[cfg(unix)]
#[test]
fn games_are_written_as_they_are_read_and_ctrl_c_leaves_whole_files() {
    use std::io::Write;

    let desk = Desk::with("");
    let mut command = desk.command("review /dev/stdin --depth 12 --json out.json --html out.html");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let endless = "55:a2a3 55:b7c7 55:e7e6 55:g2f2 ".to_owned() + &"55:0000 ".repeat(99);
    writeln!(child.stdin.as_ref().unwrap(), "[Red \"x\"] *\n{endless} *\n").unwrap();
    let mut shown = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(shown.next().unwrap().unwrap().starts_with("Game 1:"));
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(list(&desk.json("out.json")["games"]).len(), 1);
    assert!(desk.read("out.html").trim_end().ends_with("</html>"));
}
