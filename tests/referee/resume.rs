//! Matches that are cut off and go on.

use crate::sandbox::{OURS, Run, SHORT, STUBS, Sandbox, signal};

#[test]
fn after_ctrl_c_and_kill_9_no_game_is_lost_or_doubled() {
    let sandbox = Sandbox::new();
    let line = format!("match {OURS} {SHORT} --srand 3 --concurrency 2 --pgnout cut.pgn --resume");
    for (ending, games) in [("INT", 2), ("KILL", 6)] {
        let referee = sandbox.spawn(&format!("{line} --rounds 100000"));
        sandbox.wait_for_games("cut.pgn", games);
        if ending == "INT" {
            sandbox.fail(&line, 1, "in use by another match");
        }
        signal(&referee, ending);
        let run = Run::of(referee);
        if ending == "INT" {
            assert!(run.stdout.contains(" games in ") && run.stderr.contains("--resume"));
            assert_eq!(run.status, Some(1));
        }
    }
    let rounds = sandbox.read("cut.pgn").matches('*').count() / 4 + 2;
    let table = sandbox.succeed(&format!("{line} --rounds {rounds}").replace("--srand 3", ""));
    let whole = format!("match {OURS} {SHORT} --srand 3 --rounds {rounds} --pgnout whole.pgn");
    assert_eq!(sandbox.succeed(&whole), table);
    assert_eq!(sandbox.games("cut.pgn"), sandbox.games("whole.pgn"));
}

#[test]
fn a_half_written_last_record_is_played_again() {
    let sandbox = Sandbox::new();
    sandbox.write("book", "7yK/8/8/8/8/8/8/rE7 r 0,0,0,0 - 96");
    let line = format!("match {STUBS} --rounds 1 --srand 1 --openings file=book --pgnout g.pgn");
    let line = line.replace("name=A", "name=Ä");
    let table = sandbox.succeed(&line);
    let whole = sandbox.read("g.pgn");
    let (in_letter, star) = (whole.find('Ä').unwrap() + 1, whole.find('*').unwrap());
    let cuts = [0, 1, in_letter, star - 3, star, star + 1, star + 2, star + 3, star + 9];
    for cut in cuts.into_iter().chain((star..whole.len()).step_by(97)).chain([whole.len()]) {
        sandbox.write("g.pgn", &whole.as_bytes()[..cut]);
        assert_eq!(sandbox.succeed(&format!("{line} --resume")), table);
        assert_eq!(sandbox.read("g.pgn"), whole, "cut at {cut}");
    }
}

#[test]
fn zeros_from_a_power_cut_and_a_torn_forfeit_are_cut_off() {
    let sandbox = Sandbox::new();
    let line = "match --engine cmd=sh args=stub.sh name=A depth=1 --engine cmd=sh arg=stub.sh \
        arg=illegal name=B depth=1 --rounds 1 --srand 1 --pgnout g.pgn --resume";
    sandbox.run(line);
    let whole = sandbox.read("g.pgn");
    let (comment, star) = (whole.rfind('{').unwrap(), whole.rfind('*').unwrap());
    for cut in [comment + 1, comment + 9, star - 5, star - 3, star - 2, star] {
        sandbox.write("g.pgn", [&whole.as_bytes()[..cut], &[0; 3]].concat());
        sandbox.fail(line, 0, "forfeit in game 1.4");
        assert_eq!(sandbox.read("g.pgn"), whole, "cut at {cut}");
    }
}

#[test]
fn a_file_of_anything_else_is_left_as_it_is() {
    let sandbox = Sandbox::new();
    let line = format!("match {STUBS} --rounds 1 --srand 1 --pgnout g.pgn");
    sandbox.succeed(&line);
    let games = sandbox.read("g.pgn");
    let resume = format!("{line} --resume");
    let damaged = games.replacen(":0000", ":a1a8", 1);
    let own_game = "[Variant \"chaturaji\"]\n[Red \"A\"]\n[Blue \"B\"]\n\n1. 55:a2a3";
    let torn = &games[..games.find("\n2. ").unwrap()];
    for (content, line, cause) in [
        (&*games, line.clone(), "never overwritten"),
        (
            &games,
            resume.replace("--srand 1", "--srand 2"),
            "Srand tag is '1', where the match has '2'",
        ),
        (&games, resume.replace("name=B", "name=C"), "Blue tag is 'B'"),
        (&games, resume.replace("depth=1", "depth=2"), "Conditions tag"),
        (&games, resume.clone() + " --seating 2v2", "Blue tag"),
        (&damaged, resume.clone(), "a1a8' is illegal"),
        (&games.replacen('*', "", 1), resume.clone(), "no * ends it"),
        ("my notes", resume.clone(), "'my' is not a turn"),
        ("[Variant \"chaturaji\"]\n[Red \"Me\"]\na2a3", resume.clone(), "not of this match"),
        (&(games.clone() + "a2a3 b7c7"), resume.clone(), "not of this match"),
        (&(games.clone() + "Rerun this on Monday"), resume.clone(), "'Rerun' is not a turn"),
        (&(games.clone() + own_game), resume.clone(), "not of this match"),
        (&format!("{games}{torn} a bad cafe"), resume.clone(), "is not a turn"),
        (&format!("{games}{torn} {{mine}}"), resume.clone(), "left as it is"),
        (&format!("{games}{}\n[Site \"x\"]", &torn[..21]), resume.clone(), "not of this match"),
    ] {
        sandbox.write("g.pgn", content);
        sandbox.fail(&line, 1, cause);
        assert_eq!(sandbox.read("g.pgn"), content);
    }
}
