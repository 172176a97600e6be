//! The commands of the README and of the page for authors, run as they are printed.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use crate::sandbox::{Run, Sandbox};

/// The commands of a page's `sh` blocks and of its table of commands. `cargo run` becomes the program
/// that is already built, and the other calls of `cargo` are left to CI, which makes them itself.
fn commands(page: &str) -> Vec<String> {
    let page = page.replace('\r', "").replace("\\\n", "");
    let blocks = page.split("```sh\n").skip(1).flat_map(|rest| rest.split("```").next());
    let rows = page.lines().filter(|line| line.starts_with("| `chaturaji "));
    let cells = rows.flat_map(|row| row.split('|').nth(1)).flat_map(|cell| cell.split('`'));
    let whole = cells.filter(|it| it.starts_with("chaturaji ") && it.split(' ').count() > 2);
    let lines = blocks.flat_map(str::lines).chain(whole).flat_map(|line| line.split(" # ").next());
    let built = lines.map(|line| line.replace("cargo run --release --", "chaturaji"));
    let built = built.map(|line| line.replace("cargo run --release", "chaturaji"));
    built.filter(|line| !line.starts_with("cargo ")).collect()
}

/// Runs them in turn in one folder, and gives all that they print.
fn run(sandbox: &Sandbox, page: &str) -> String {
    symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"), sandbox.path("examples")).unwrap();
    symlink("ours", sandbox.path("chaturaji")).unwrap();
    let path = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
    let run = |line: &String| {
        let is_server = line.starts_with("chaturaji board");
        let script =
            if is_server { format!("exec {line} --port 0 --no-open") } else { line.clone() };
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(sandbox.path("")).env("PATH", &path);
        shell.env("HOME", sandbox.path("")).env("XDG_DATA_HOME", sandbox.path(""));
        let mut child = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        if is_server {
            let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
            child.kill().and_then(|()| child.wait()).unwrap();
            return first.and_then(Result::ok).filter(|it| it.contains("http://")).expect(line);
        }
        let Run { status, stdout, stderr } = Run::of(child);
        assert!(status == Some(0) && stderr.is_empty(), "{line}\n{stdout}{stderr}");
        stdout
    };
    let is_built = |line: &&String| cfg!(feature = "board") || !line.starts_with("chaturaji board");
    commands(page).iter().filter(is_built).map(run).collect()
}

#[test]
fn the_commands_of_the_readme_run() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "1. e5-e6 .. e10-f10");
    sandbox.write("first.pgn4", "[Red \"Ada\"]\n\n1. g5-g6 .. e9-f9");
    sandbox.write("game.pgn", "[Variant \"modern\"] a2a3 b7c7");
    sandbox.write("positions.txt", "startpos roll 22");
    let printed = run(&sandbox, include_str!("../../README.md"));
    for wanted in ["bestmove ", "fen,roll,chance", "ok    knows the rules", "complete -F"] {
        assert!(printed.contains(wanted), "no {wanted} in {printed}");
    }
    assert!(sandbox.read("review.html").contains("<svg"));
}

#[test]
fn the_page_for_authors_leads_from_a_copy_to_a_verdict() {
    let printed = run(&Sandbox::new(), include_str!("../../docs/dev/authors.md"));
    assert!(printed.trim_end().ends_with("H1 accepted"), "{printed}");
}

#[test]
fn the_manual_page_and_the_completions_know_the_flags() {
    let sandbox = Sandbox::new();
    for call in ["man", "completions bash", "completions zsh", "completions fish"] {
        let text = sandbox.succeed(call);
        assert!(text.contains("multipv") && text.contains("pgnout"), "{call}");
    }
}
