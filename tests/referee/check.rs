//! `check-engine`.

use crate::sandbox::Sandbox;

#[test]
fn our_engine_passes_every_check() {
    let stdout = Sandbox::new().succeed("check-engine --timeout 300 ./ours");
    assert_eq!(stdout.lines().filter(|line| line.starts_with("ok ")).count(), 33, "{stdout}");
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

#[test]
fn a_planted_mistake_in_the_rules_is_shown_by_a_position() {
    let starter = include_str!("../../examples/starter.py");
    for (right, wrong, rule) in [
        ("pawn if new in p.board.values() else new", "new", "a pawn waits"),
        ("piece[1] == \"B\" and all(", "False and all(", "a block of four triumphs"),
        (" and seat + \"K\" in p.board.values()", "", "a king of one's own"),
    ] {
        let sandbox = Sandbox::new();
        assert!(starter.contains(right), "{right}");
        sandbox.write("wrong.py", starter.replace(right, wrong));
        let stdout = sandbox.fail("check-engine --timeout 300 python3 wrong.py", 1, "fails").stdout;
        let (_, failure) = stdout.split_once("FAIL  knows the rules of chaturaji").unwrap();
        assert!(failure.contains(rule) && failure.contains("position fen "), "{stdout}");
    }
}
