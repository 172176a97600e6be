//! `chaturaji selfplay` and `train`.

use crate::sandbox::{RELEASED_GAMES, Sandbox};

#[test]
fn a_finished_run_is_matched_once_and_never_touched_again() {
    let sandbox = Sandbox::new();
    sandbox.write("a", RELEASED_GAMES);
    sandbox.expect("train run --data a --rounds 0", 0, "wrote");
    let trained = sandbox.read("run/trained.net");
    // A net that has learned next to nothing loses.
    let said =
        sandbox.expect("train run --data a --rounds 3", 1, "the new net did not win its match");
    assert!(
        said.starts_with("cubic      lead -") && sandbox.read("run/trained.net") == trained,
        "{said}"
    );
    let again = sandbox.expect_untouched("train run --data a --rounds 1", 1, "already finished");
    assert!(
        again.ends_with(&said) && sandbox.json("run/match-cubic.json")["deals"] == 3,
        "{again}"
    );
    sandbox.expect_untouched("train run --data a --rounds 0", 0, "already finished");

    for (line, cause) in [
        (
            "train run --data a --passes 3",
            "holds another run, with --passes 2 --width 192 --seed 1",
        ),
        ("train run --data a --from run/trained.net", "the net that this run writes"),
        ("train run --data a --from a", "not a Chaturaji net"),
        ("train run --data a --from old.net", "did not start from this net"),
        ("train old.net --data a", "not a directory"),
    ] {
        sandbox.expect_untouched(line, 1, cause);
    }
    sandbox.write("run/trained.net", sandbox.read("old.net"));
    sandbox.expect_untouched(
        "train run --data a",
        1,
        "already finished, and its trained.net has since",
    );
    sandbox.write("run/checkpoint", "cut short");
    sandbox.expect_untouched("train run --data a", 1, "checkpoint is damaged");
    sandbox.remove("run/checkpoint");
    sandbox.expect_untouched("train run --data a", 1, "has no checkpoint beside it");
}

#[test]
fn the_result_of_another_match_is_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("a", RELEASED_GAMES);
    sandbox.write("run/lock", "");
    sandbox.write("run/match-cubic.json", include_bytes!("../referee/samples/result.json"));
    sandbox.expect_untouched("train run --data a --rounds 1", 2, "is not the result of this run");
    sandbox.expect("train other --data a --rounds 0", 0, "wrote");
    sandbox.write("other/match-cubic.json", sandbox.read("run/match-cubic.json"));
    sandbox.expect_untouched("train other --data a --rounds 1", 2, "is not the result of this run");
    sandbox.remove("other/match-cubic.json");
    let said = sandbox.expect("train other --data a --rounds 1", 1, "did not win");
    assert!(!said.contains('±'), "one deal gives no interval: {said}");
}

#[test]
fn games_from_other_starts_are_resumed_and_learned() {
    let sandbox = Sandbox::new();
    let play = "--variant modern --nodes 0 --lopsided 40 --random 40";
    sandbox.expect(&format!("selfplay whole --games 70 {play}"), 0, "70 games");
    sandbox.expect(&format!("selfplay parts --games 64 {play}"), 0, "64 games");
    sandbox.expect(&format!("selfplay parts --games 70 {play}"), 0, "70 games");
    assert!(sandbox.read("parts") == sandbox.read("whole"));
    sandbox.expect_untouched(
        "selfplay parts --variant modern --nodes 0",
        1,
        "--lopsided 40 --random 40",
    );
    sandbox.expect_untouched("selfplay other --lopsided 60 --random 41", 2, "more than 100");
    sandbox.expect("train run --data whole --rounds 0", 0, "wrote");
}

#[test]
fn selfplay_resumes_to_the_same_games_and_adds_to_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.expect("selfplay whole --games 140 --shard 2/2 --threads 3", 0, "holds 70 games");
    let whole = sandbox.read("whole");
    for length in [20, whole.len() - 9] {
        sandbox.write("torn", &whole[..length]);
        sandbox.expect("selfplay torn --games 140 --shard 2/2 --threads 1", 0, "holds 70 games");
        assert!(sandbox.read("torn") == whole, "{length}");
    }
    sandbox.expect("selfplay torn --games 144 --shard 2/2", 0, "holds 72 games");
    sandbox.expect(
        "selfplay whole --games 200",
        1,
        "holds other games, played with --variant chaturaji",
    );
    let mut damaged = whole.clone();
    damaged[3000] ^= 1;
    sandbox.write("damaged", &damaged);
    sandbox.expect("selfplay damaged --games 144 --shard 2/2", 1, "damaged from byte 64");
    assert!(sandbox.read("damaged") == damaged);
    sandbox.write("modern.net", include_bytes!("../../src/eval/nnue/modern.net"));
    sandbox.expect("selfplay other --net modern.net", 1, "has not learned chaturaji");
    sandbox.write("notes", b"25:a1c3b2b3 *");
    sandbox.expect("selfplay notes", 2, "is never overwritten");
    assert!(sandbox.read("whole") == whole && sandbox.read("notes") == b"25:a1c3b2b3 *");
}

#[test]
fn games_of_both_versions_are_learned_from() {
    let sandbox = Sandbox::new();
    sandbox.write("old", RELEASED_GAMES);
    sandbox.write("solved", include_bytes!("../nets/version-2.games"));
    sandbox.expect("train run --data old solved --rounds 0", 0, "");
    assert!(!sandbox.read("run/trained.net").is_empty());
}

#[test]
fn train_learns_from_files_and_plots_its_curves() {
    let sandbox = Sandbox::new();
    sandbox.write("a", RELEASED_GAMES);
    sandbox.expect(
        "selfplay b --variant diceless --games 3 --nodes 30 --net old.net",
        0,
        "3 games",
    );
    sandbox.write("b", [&sandbox.read("b")[..], b"torn"].concat());
    let line = "train run --data a b --from old.net --width 384 --rounds 0";
    sandbox.expect(line, 0, "b ends in a block that is not whole");
    let (net, curves) = (
        sandbox.read("run/trained.net"),
        String::from_utf8(sandbox.read("run/curves.svg")).unwrap(),
    );
    assert_eq!(curves.matches("<polyline").count(), 6, "{curves}");
    assert_ne!(sandbox.judgement("run/trained.net"), sandbox.judgement("old.net"));
    sandbox.expect(line, 0, "already finished");
    sandbox.expect(&format!("{line} --passes 3"), 1, "--passes 2 --width 384");
    assert!(sandbox.read("run/trained.net") == net);

    sandbox.expect("train other --data a a", 1, "hold the same games");
    sandbox.expect("train other --data old.net", 1, "not a file of `chaturaji selfplay`");
    sandbox.expect("train other --data a --width 200", 2, "192, 384");
    sandbox.expect("train other", 2, "--data");
}

#[test]
fn a_saved_run_says_when_it_would_not_do_what_is_asked() {
    let sandbox = Sandbox::new();
    sandbox.expect("selfplay a --games 3", 0, "3 games");
    sandbox.expect("selfplay b --games 3 --seed 2", 0, "3 games");
    sandbox.expect("selfplay c --games 3 --seed 3", 0, "3 games");
    let line = |data: &str| format!("train run --data {data} --from old.net --rounds 0");
    sandbox.expect(&line("a b"), 0, "wrote");
    let net = sandbox.read("run/trained.net");
    sandbox.expect(&line("b a"), 0, "already finished");
    sandbox.expect(&line("a c"), 1, "holds a run on other games");
    sandbox.expect("train run --data a b --rounds 1", 1, "faces the embedded one");

    let shorter = sandbox.read("a");
    sandbox.expect("selfplay a --games 6", 0, "6 games");
    sandbox.expect(&line("a b"), 1, "has ended, and its files of games have changed");
    assert!(sandbox.read("run/trained.net") == net);

    sandbox.expect("train longer --data a --rounds 0", 0, "wrote");
    sandbox.write("a", &shorter);
    sandbox.expect("train longer --data a --rounds 0", 1, "on more games than these files have");
}

#[test]
fn shards_that_overlap_are_not_learned_twice() {
    let sandbox = Sandbox::new();
    for (name, shard) in [("a", "1/2"), ("b", "2/4"), ("c", "3/4"), ("d", "2/3")] {
        sandbox.expect(&format!("selfplay {name} --games 8 --shard {shard}"), 0, "games");
    }
    for files in ["a c", "d a", "b d"] {
        sandbox.expect(&format!("train run --data {files} --rounds 0"), 1, "that overlap");
    }
    sandbox.expect("train run --data a b --rounds 0", 0, "wrote");
}
