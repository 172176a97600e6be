//! `chaturaji learn`.

use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::sandbox::{RELEASED_GAMES, RELEASED_NET, Sandbox};

/// No generation is tested unless a test adds a stage, so the nets do not depend on the clock.
const RECIPE: &str = "games = 70\nnodes = 0\nwindow = 2\nheads = 2\nplayer = 'latest'\ngate_every = 100\n\
    calibration_games = 2\ngate_rounds = 2\ngate_movetime = 1\n";
const LEARN: &str = "learn run --variant modern --from random --recipe recipe.toml";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("recipe.toml", RECIPE);
    sandbox
}

#[test]
fn a_run_that_is_killed_again_and_again_makes_the_same_nets_and_keeps_its_disk_bounded() {
    let whole = sandbox();
    whole.expect(&format!("{LEARN} --generations 3 --threads 1"), 0, "generation 3: 70 games");
    let broken = sandbox();
    let line = format!("{LEARN} --generations 3 --threads 3");
    for sign in ["manifest.json", "games/0001", "checkpoint", "nets/0001.net", "games/0003"] {
        let mut run =
            broken.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !broken.path("run").join(sign).exists() && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        run.kill().and_then(|()| run.wait()).unwrap();
    }
    broken.write("run/nets/.chaturaji-draft-x", "left by a crash");
    broken.expect(&line, 0, "after 3 generations");
    let [mut whole, mut broken] = [whole, broken].map(|it| it.files("run"));
    // It has the speeds.
    assert!(whole.remove("manifest.json").and(broken.remove("manifest.json")).is_some());
    assert_eq!(whole, broken);
    let games =
        ["0002", "0003"].map(|number| format!("games/{number}/modern-games-0-15-15/local.games"));
    let expected = [
        "best.net",
        "checkpoint",
        &games[0],
        &games[1],
        "lock",
        "nets/0000.net",
        "nets/0003.net",
        "report.html",
    ];
    assert_eq!(Vec::from_iter(whole.keys()), expected);
}

#[test]
fn a_rate_of_zero_changes_only_the_calibration() {
    let sandbox = Sandbox::new();
    let recipe = "games = 70\nnodes = 0\nrate = 0\nheads = 4\nrevive = false\n\
        calibration_games = 30\ngate_rounds = 2\ngate_movetime = 1\n";
    sandbox.write("recipe.toml", recipe);
    sandbox.expect("learn run --variant modern --recipe recipe.toml --generations 1", 0, "");
    let [old, new] = ["0000", "0001"].map(|name| sandbox.read(&format!("run/nets/{name}.net")));
    let changed = old.iter().zip(&new).filter(|(old, new)| old != new).count();
    // Two powers and the checksum have four bytes each.
    assert!(old.len() == new.len() && (1..=12).contains(&changed), "{changed}");
}

#[test]
fn a_better_net_is_promoted_and_the_manifest_and_the_page_say_what_made_it() {
    let sandbox = sandbox();
    sandbox.expect(&format!("{LEARN} --generations 2"), 0, "is the net of generation 0");
    assert!(sandbox.read("run/best.net") == sandbox.read("run/nets/0000.net"));
    let stage = "[[stage]]\nfrom = 3\nwidth = 384\nquick_games = 8\nnodes = 20\ngate_every = 1\n";
    sandbox.write("recipe.toml", format!("{RECIPE}{stage}"));
    sandbox.expect("learn run --recipe recipe.toml --generations 3", 0, "against generation 0");

    // Games against the clock may go any way, so the result of the gate is put in by hand.
    let mut manifest = sandbox.json("run/manifest.json");
    let third = &mut manifest["generations"][2];
    assert_eq!(
        [&third["player"], &third["selfplay"]["games"], &third["net"]["width"]],
        [2, 78, 384]
    );
    assert_eq!([&third["training"]["first_generation"], &third["gate"]["duel"]["groups"]], [2, 2]);
    let won = json!({"groups": 2, "totals": 2, "counts": 2, "total_squares": 2, "products": 2, "count_squares": 2});
    third["gate"] = json!({"duel": won, "new_outside": won, "best_outside": won});
    third["verdict"] = json!(null);
    sandbox.write("run/manifest.json", manifest.to_string());
    sandbox.remove("run/best.net");
    sandbox.expect("learn run --generations 3", 0, "; promoted");
    assert!(sandbox.read("run/best.net") == sandbox.read("run/nets/0003.net"));
    let page = String::from_utf8(sandbox.read("run/report.html")).unwrap();
    assert!(
        page.contains("is the net of generation 3") && page.matches("<svg").count() == 4,
        "{page}"
    );
}

#[test]
fn a_users_files_in_the_folder_are_neither_deleted_nor_replaced() {
    let sandbox = sandbox();
    sandbox.expect(&format!("{LEARN} --generations 2"), 0, "generation 2");
    let batch = "games/0001/modern-games-0-15-15";
    let kept = ["games/0001/notes.txt", &format!("{batch}/mine.games"), "nets/0001.net"];
    for (name, bytes) in kept.into_iter().zip([b"notes", RELEASED_GAMES, RELEASED_NET]) {
        sandbox.write(&format!("run/{name}"), bytes);
    }
    for name in ["run/best.net", "run/report.html", "run/nets/0003.net"] {
        sandbox.write(name, RELEASED_NET);
        sandbox.expect("learn run --generations 3", 1, "was not written by this run");
        assert!(sandbox.read(name) == RELEASED_NET);
        sandbox.remove(name);
    }
    sandbox.expect("learn run --generations 3", 0, "generation 3");
    let files = sandbox.files("run");
    assert!(kept.iter().all(|name| files.contains_key(*name)), "{files:?}");
    assert!(!files.contains_key(&format!("{batch}/local.games")), "{files:?}");
}

#[test]
fn a_generation_that_is_under_way_takes_a_corrected_recipe() {
    let sandbox = sandbox();
    sandbox.write("slow.toml", "games = 10000000\nnodes = 1000000\n");
    let mut run = sandbox.command("learn run --variant modern --recipe slow.toml").spawn().unwrap();
    while !sandbox.path("run/games/0001").exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    // The kill may come between the making of a file and the end of its header.
    sandbox.write("run/games/0001/modern-games-1000000-15-15/local.games", "");
    sandbox.write("run/games/0001/modern-games-500-15-15/local.games", "CHATGAME");
    sandbox.expect("learn run --recipe recipe.toml --generations 1", 0, "generation 1: 70 games");
}

#[test]
fn the_other_variant_of_a_network_is_learned_too_and_other_networks_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("recipe.toml", RECIPE.replace("70", "9"));
    sandbox.expect(
        "learn run --variant cubic --from old.net --recipe recipe.toml --generations 1",
        0,
        "9 games",
    );
    let games = ["chaturaji", "cubic"].map(|it| format!("0001/{it}-games-0-15-15/local.games"));
    assert_eq!(Vec::from_iter(sandbox.files("run/games").into_keys()), games);
    let [old, new] = ["old.net", "run/nets/0001.net"].map(|net| sandbox.judgement(net));
    assert_eq!(
        Vec::from_iter(old.lines().zip(new.lines()).map(|(a, b)| a == b)),
        [false, false, true]
    );
}

#[test]
fn what_is_not_its_own_is_refused_and_left_as_it_is() {
    let sandbox = sandbox();
    sandbox.write("games", RELEASED_GAMES);
    sandbox.write("notes/best.net", "mine");
    sandbox.write("site/manifest.json", r#"{"name": "My site"}"#);
    sandbox.write("typo.toml", "games = 100\nwidht = 384\n");
    sandbox.expect("learn run --variant modern --minutes 0 --seed 4", 0, "after 0 generations");
    assert!(sandbox.read("run/best.net") == include_bytes!("../../src/eval/nnue/modern.net"));
    for (line, status, cause) in [
        ("learn notes --variant modern", 2, "holds other files, such as 'best.net'"),
        ("learn site --variant modern", 1, "is not the manifest of a run of learn"),
        ("learn old.net --variant modern", 1, "old.net"),
        ("learn - --variant modern", 2, "cannot take -"),
        ("learn new", 2, "a new run needs --variant"),
        ("learn new --variant modern --from old.net", 1, "has not learned modern"),
        ("learn new --variant modern --from typo.toml", 1, "not a Chaturaji net"),
        ("learn new --variant modern --recipe typo.toml", 2, "unknown field `widht`"),
        ("learn new --variant modern --minutes=-1", 2, "expected a number"),
        ("learn run --variant cubic", 1, "another --variant, modern"),
        ("learn run --from random", 1, "another --from, the net"),
        ("learn new --variant modern --from run", 1, "give the net in it"),
        ("train run --data games", 1, "holds a run of `learn`"),
        ("learn run --seed 1", 1, "another --seed, 4"),
    ] {
        sandbox.expect_untouched(line, status, cause);
    }
    let engines =
        "--each cmd=SELF depth=1 --engine name=a --engine name=b option.EvalFile=run/best.net";
    sandbox.expect(
        &format!("match --rounds 1 {engines}"),
        0,
        "has not learned chaturaji, so b will not use it",
    );
    sandbox.expect("learn run -- no-such-program", 1, "'no-such-program' could not be started");
}

/// A limit on the size of files stands in for the disk.
#[cfg(unix)]
#[test]
fn after_a_full_disk_the_same_command_goes_on() {
    let whole = sandbox();
    whole.expect(&format!("{LEARN} --generations 1"), 0, "generation 1");
    let full = sandbox();
    full.expect(&format!("{LEARN} --generations 0"), 0, "best.net");
    for (blocks, file) in [(100, "local.games"), (10_000, "checkpoint")] {
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {LEARN} --generations 1");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, crate::sandbox::PROGRAM])
            .current_dir(full.path(""))
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(file), "{said}");
    }
    full.expect(&format!("{LEARN} --generations 1"), 0, "generation 1");
    assert!(full.read("run/nets/0001.net") == whole.read("run/nets/0001.net"));
}
