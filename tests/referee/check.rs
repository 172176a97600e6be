//! `check-engine`.

use crate::sandbox::Sandbox;

#[test]
fn our_engine_passes_every_check() {
    let stdout = Sandbox::new().succeed("check-engine --timeout 300 ./ours");
    assert_eq!(stdout.lines().filter(|line| line.starts_with("ok ")).count(), 29, "{stdout}");
}

#[test]
fn the_least_of_the_protocol_is_enough() {
    for stub in ["none", "noisy once"] {
        let stdout =
            Sandbox::new().succeed(&format!("check-engine --timeout 300 sh stub.sh {stub}"));
        assert!(stdout.contains("\nno    optional: answers legal"), "{stdout}");
    }
}

#[track_caller]
fn fails(fault: &str, timeout: u32, check: &str, reason: &str) {
    let line = format!("check-engine --timeout {timeout} sh stub.sh {fault}");
    let stdout = Sandbox::new().fail(&line, 1, "the engine fails").stdout;
    let first = stdout.lines().find(|line| line.starts_with("FAIL")).unwrap();
    assert!(first.contains(check) && first.contains(reason), "{fault}: {stdout}");
}

#[test]
fn a_wrong_answer_fails_for_its_reason() {
    for (fault, check, reason) in [
        ("stillborn", "uciok", "exit status: 127"),
        ("crash", "legal bestmove", "crashed"),
        ("illegal", "legal bestmove", "a1a8 is illegal"),
        ("nonsense", "legal bestmove", "'bestmove e4'"),
        ("endless-line", "legal bestmove", "1 MiB"),
        ("flood", "legal bestmove", "flooded"),
        ("twice", "one bestmove", "a second bestmove"),
        ("wrong-die", "ten rolls", "a2a3 is illegal"),
    ] {
        fails(fault, 300, check, reason);
    }
}

#[test]
fn silence_fails_for_its_reason() {
    std::thread::scope(|scope| {
        for (fault, check, reason) in [
            ("mute", "answers uci", "no uciok within"),
            ("unready", "answers isready", "no readyok within"),
            ("hang", "legal bestmove", "no bestmove within"),
            ("no-stop", "answers stop", "no bestmove within"),
            ("no-quit", "exits on quit", "went on running"),
        ] {
            scope.spawn(move || fails(fault, 4, check, reason));
        }
    });
}
