//! Command lines, right and wrong.

use crate::sandbox::{STUBS, Sandbox};

#[test]
fn a_command_line_of_fastchess_works() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("engines")).unwrap();
    sandbox.write("engines/other.sh", sandbox.read("stub.sh"));
    sandbox.succeed(
        "match -engine cmd=sh args=stub.sh -engine cmd=sh args=other.sh dir=engines name=Other \
         -each proto=uci st=60 timemargin=50 -rounds 1 -repeat -concurrency 2 -srand 5 -recover \
         -sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized -pgnout file=g.pgn -json r.json",
    );
    let result = sandbox.json("r.json");
    assert_eq!([&result["engines"][0]["name"], &result["sprt"]["verdict"]], ["Stub", "open"]);
    assert_eq!(sandbox.games("g.pgn").len(), 4);
}

#[test]
fn a_wrong_call_names_its_fault() {
    let sandbox = Sandbox::new();
    let third = "--engine cmd=sh args=stub.sh name=C";
    for (flags, cause) in [
        ("tc=fast", "'tc=fast' is not valid"),
        ("nodes=0", "'nodes=0' is not valid"),
        ("hash=1", "unknown key 'hash'"),
        ("option.Skill Level=3", "'option.Skill' is not of the form key=value; put quotes"),
        ("--engine name=C", "no cmd="),
        ("--engine cmd=sh name=A", "two engines are named 'A'"),
        ("--rounds 0", "--rounds"),
        ("--concurrency 0", "--concurrency"),
        ("--variant chess", "unknown variant 'chess'"),
        ("--srand 1 --shard 3/2", "K from 1 to N"),
        ("--shard 1/2", "--srand"),
        ("--resume", "--pgnout"),
        ("--sprt elo0=0", "needs elo0= and elo1="),
        ("--sprt elo0=5 elo1=0", "elo0 must be less"),
        ("--sprt elo0=0 elo1=5 alpha=nan", "alpha and beta"),
        ("--openings order=random", "needs file="),
        (&format!("{third} --seating 2v2"), "for two engines, not 3"),
        (&format!("{third} --sprt elo0=0 elo1=5"), "for two engines, not 3"),
        ("--pgnout g.pgn --json ./g.pgn", "two outputs"),
        ("--json sample.pgn", "never overwritten"),
        ("--log file=sample.pgn", "never overwritten"),
        ("--openings file=short.fen --json short.fen", "never overwritten"),
        ("--log file=./stub.sh", "never overwritten"),
        ("option.EvalFile=short.fen --json short.fen", "never overwritten"),
        ("--json x.txt --log file=x.txt", "two outputs"),
        ("-pgnout notation=san", "needs one file"),
        ("-log engine=true", "needs one file"),
        ("-draw movenumber=40 movecount=8 score=10", "played to their end"),
        ("-resign movecount=3 score=400", "played to their end"),
        ("-maxmoves 100", "played to their end"),
        ("ponder", "no pondering"),
        ("-sprt elo0=0 elo1=5 model=logistic", "normalised Elo"),
        ("-tournament knockout", "expected roundrobin or gauntlet"),
        ("-seeds 2", "--seeds needs --tournament gauntlet"),
        ("-tournament gauntlet -seeds 2", "--seeds"),
    ] {
        sandbox.fail(&format!("match {STUBS} {flags}"), 2, cause);
    }
    sandbox.fail("match --engine cmd=./ours depth=1", 2, "two engines or more");
    sandbox.fail(
        "match --engine cmd=./ours depth=1 --engine cmd=./ours",
        2,
        "engine 2 has no limit",
    );

    sandbox.fail("report sample.pgn --json sample.pgn", 2, "never overwritten");
    assert_eq!(sandbox.fail(&format!("match {STUBS} --json no/r.json"), 1, "no/r.json").stdout, "");
}

#[test]
fn report_takes_files_before_or_after_the_keys_of_sprt() {
    let sandbox = Sandbox::new();
    let printed = |line: &str| sandbox.succeed(line);
    printed(&format!("match {STUBS} --rounds 1 --pgnout g.pgn"));
    let before = printed("report g.pgn --sprt elo0=0 elo1=5");
    assert!(before.contains("SPRT [0, 5]"), "{before}");
    assert_eq!(printed("report --sprt elo0=0 elo1=5 g.pgn"), before);
    sandbox.fail("report --sprt elo0=0 elo1=5", 2, "needs a file");
}

#[test]
fn a_call_that_may_be_a_slip_is_warned_of() {
    let sandbox = Sandbox::new();
    let call = format!("match {STUBS} --rounds 1 --srand 1");
    sandbox.fail(&format!("{call} --shard 3/3"), 0, "this shard has no round");
    sandbox.fail(&format!("{call} --resume --pgnout new.pgn"), 0, "new.pgn does not exist");
    sandbox.fail("report new.pgn sample.pgn", 0, "games of more than one match");
    assert_eq!(sandbox.fail("check-engine sh_stub.sh", 1, "'sh stub.sh' could not be").stdout, "");
}

#[test]
fn the_keys_of_pgnout_and_log_are_not_taken_for_files() {
    let sandbox = Sandbox::new();
    let keys = "-pgnout notation=san file=g.pgn -log file=tc=1.log engine=true";
    sandbox.fail(&format!("match {STUBS} --rounds 1 {keys}"), 0, "--pgnout ignores 'notation=san'");
    assert!(sandbox.games("g.pgn").len() == 4 && sandbox.read("tc=1.log").contains("> uci"));
    assert!(!sandbox.path("notation=san").exists() && !sandbox.path("engine=true").exists());
}

#[test]
fn help_has_an_example() {
    for subcommand in ["match", "report", "check-engine"] {
        let help = Sandbox::new().succeed(&format!("{subcommand} --help"));
        assert!(help.contains(&format!("Example:\n  chaturaji {subcommand} ")), "{help}");
    }
}

#[test]
fn plies_that_cannot_apply_are_named() {
    let line = format!("match {STUBS} --rounds 1 --openings file=short.fen plies=4");
    Sandbox::new().fail(&line, 0, "is a list of positions, so plies=4");
}
