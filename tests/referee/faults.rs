//! Engines that misbehave in a match.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::sync::mpsc;

use crate::sandbox::{FOR_EVER, Run, Sandbox, signal, tag};

/// A round in which the first engine has this fault, and these keys.
fn round_with(fault: &str, keys: &str) -> String {
    format!(
        "match --engine cmd=sh args=stub.sh_{fault} name=Bad {keys} \
         --engine cmd=sh args=stub.sh name=Good --each depth=1 \
         --rounds 1 --pgnout games.pgn --json result.json"
    )
}

/// The fault costs its game and no other, so the engine must have been restarted.
#[track_caller]
fn forfeits(fault: &str, keys: &str, cause: &str, message: &str) {
    let sandbox = Sandbox::new();
    let run = sandbox.fail(&round_with(&format!("{fault}_once"), keys), 0, message);
    assert!(run.stderr.starts_with("forfeit in game 1.1: Bad as Red"), "{}", run.stderr);
    assert!(run.stderr.len() < 2000);
    let games = sandbox.games("games.pgn");
    let endings: Vec<_> = games.iter().map(|game| tag(game, "Termination")).collect();
    assert_eq!(endings, ["forfeit", "no-progress", "no-progress", "no-progress"]);
    assert_eq!(tag(&games[0], "Forfeit"), format!("r {cause}"));
    let result = sandbox.json("result.json");
    let [bad, good] = [0, 1].map(|index| &result["engines"][index]);
    assert_eq!((&bad["forfeits"], &good["forfeits"]), (&1.into(), &0.into()));
    assert_eq!((&result["games"], &bad["lead"]), (&4.into(), &(-102.0 / 4.0).into()));
    sandbox.succeed("report games.pgn --json again.json");
    assert_eq!(sandbox.json("again.json"), result);
}

#[track_caller]
fn is_harmless(fault: &str, keys: &str) {
    let sandbox = Sandbox::new();
    sandbox.succeed(&round_with(fault, keys));
    assert_eq!(sandbox.json("result.json")["endings"]["no-progress"], 4);
}

#[test]
fn a_crash_is_a_forfeit_that_shows_the_end_of_stderr() {
    forfeits(
        "crash",
        "",
        "crash",
        "(exit status: 3)\n  its last lines on stderr:\n  | the stub gives up",
    );
    forfeits("noisy-crash", "", "crash", "xxxthe stub gives up");
}

#[test]
fn a_hang_with_no_clock_running_is_a_forfeit() {
    forfeits("hang", "nodes=1 timeout=4", "hang", "no bestmove within 4s");
}

#[test]
fn a_bestmove_after_the_flag_fell_answers_nothing() {
    forfeits("late", "tc=0+3", "time", "lost on time");
}

#[test]
fn a_turn_that_is_illegal_or_none_is_a_forfeit() {
    forfeits("illegal", "", "illegal", "the boat on a1 cannot move to a8");
    forfeits("nonsense", "", "illegal", "'bestmove e4'");
    forfeits("no-turn", "", "illegal", "'bestmove (none)'");
}

#[test]
fn endless_output_is_a_forfeit() {
    forfeits("endless-line", "timeout=300", "flood", "more than 1 MiB");
    forfeits("blank-flood", "timeout=300", "flood", "more than 1 MiB");
    forfeits("flood", "timeout=300", "flood", "64 MiB");
}

#[test]
fn a_second_bestmove_is_not_taken_for_the_next_answer() {
    is_harmless("twice", "");
}

#[test]
fn megabytes_on_stderr_are_drained() {
    is_harmless("noisy_once", "");
}

#[test]
fn a_clock_runs_only_from_go_to_bestmove() {
    is_harmless("slow-set-up_once", "tc=3+3");
}

#[test]
fn an_engine_that_ignores_quit_does_not_hold_up_the_match() {
    is_harmless("no-quit", "");
}

#[test]
fn an_engine_that_does_not_read_cannot_block_the_referee() {
    let more_than_a_pipe_holds = format!("option.Notes={}", "x".repeat(100_000));
    let line = round_with("deaf", &format!("timeout=3 {more_than_a_pipe_holds}"));
    Sandbox::new().fail(&line, 1, "does not read its input");
}

#[test]
fn an_engine_that_does_not_start_means_no_match() {
    let sandbox = Sandbox::new();
    for (fault, keys, cause) in [
        ("stillborn", "", "libstub.so is missing"),
        ("mute", "timeout=3", "no uciok within 3s\n  its last lines on stderr:\n  | still loading"),
        ("none", "cmd=./absent", "Bad could not be started: No such file"),
        ("none", "cmd=sh_stub.sh", "its arguments go in args="),
        ("none", "dir=absent", "absent is not a directory"),
        ("none", "option.Hash=1", "Bad lists no option 'Hash'"),
        ("none", "option.style=odd", "expected calm or wild"),
        ("picky", "option.style=wild", "no style today"),
        ("none", "--variant cubic", "does not list cubic"),
    ] {
        assert_eq!(sandbox.fail(&round_with(fault, keys), 1, cause).stdout, "");
        assert!(!sandbox.path("games.pgn").exists() && !sandbox.path("result.json").exists());
    }
}

#[test]
fn no_engine_outlives_the_referee_not_even_behind_a_wrapper() {
    for ending in ["INT", "TERM", "KILL"] {
        let sandbox = Sandbox::new();
        assert!(Command::new("mkfifo").arg(sandbox.path("alive")).status().unwrap().success());
        let referee = sandbox.spawn(&round_with("linger", "timeout=600"));
        let (alive, (sender, lines)) = (sandbox.path("alive"), mpsc::channel());
        std::thread::spawn(move || {
            BufReader::new(File::open(alive).unwrap()).lines().try_for_each(|it| sender.send(it))
        });
        assert_eq!(lines.recv_timeout(FOR_EVER).unwrap().unwrap(), "started");
        signal(&referee, ending);
        assert_ne!(Run::of(referee).status, Some(0));
        assert_eq!(lines.recv_timeout(FOR_EVER).err(), Some(mpsc::RecvTimeoutError::Disconnected));
        assert_eq!(sandbox.read("games.pgn"), "", "an interrupted game is no forfeit");
    }
}
