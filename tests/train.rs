//! `chaturaji selfplay` and `train` on the real binary.

#![cfg(feature = "tools")]

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const RELEASED_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/nets/version-1.net");

/// The exit status, and stdout followed by stderr.
fn train(folder: &Path, flags: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chaturaji"));
    let output = command.arg("train").arg(folder).args(flags).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// What a net makes of one position in each variant.
fn judgement(net: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chaturaji"));
    let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let ask = |variant| format!("setoption name UCI_Variant value {variant}\nplay b1c3\neval\n");
    let script = ["chaturaji", "cubic", "diceless"].map(ask).concat();
    write!(
        engine.stdin.take().unwrap(),
        "setoption name EvalFile value {}\n{script}",
        net.display()
    )
    .unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_run_resumes_is_matched_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, net) = (folder.path(), folder.path().join("trained.net"));
    let (status, said) = train(folder, &["--generations", "1", "--rounds", "0"]);
    assert_eq!(status, Some(0), "{said}");
    let trained = fs::read(&net).unwrap();

    // Nothing is left to train, and a net that has learned nothing loses.
    let (status, said) = train(folder, &["--generations", "1", "--rounds", "3"]);
    assert_eq!((status, said.matches(" lead -").count()), (Some(1), 3), "{said}");
    assert!(said.ends_with("the new net did not win its match\n"), "{said}");

    let refused = |flags: &[&str], cause: &str| {
        let (status, said) = train(folder, flags);
        assert!(status == Some(1) && said.contains(cause), "{said}");
        assert!(fs::read(&net).unwrap() == trained);
    };
    refused(&["--generations", "2"], "holds another run, with --generations 1 --seed 1");
    refused(
        &["--generations", "1", "--from", net.to_str().unwrap()],
        "the net that this run writes",
    );
    refused(&["--from", "Cargo.toml"], "not a Chaturaji net");
    refused(&["--generations", "1", "--from", RELEASED_NET], "did not start from this net");
    assert!(train(&net, &[]).1.contains("not a directory"));
    fs::write(folder.join("checkpoint"), "cut short").unwrap();
    refused(&["--generations", "1"], "checkpoint is damaged");
    fs::remove_file(folder.join("checkpoint")).unwrap();
    refused(&["--generations", "1"], "has no checkpoint beside it");
}

#[test]
fn a_run_from_a_net_starts_with_its_weights() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--generations", "1", "--rounds", "0", "--from", RELEASED_NET];
    assert_eq!(train(folder.path(), &flags).0, Some(0));
    // The first generation only plays; there is nothing to learn from before it.
    assert_eq!(judgement(&folder.path().join("trained.net")), judgement(RELEASED_NET.as_ref()));
}

/// What a release saved after `--generations 1 --from RELEASED_NET`: 23 MB, so it is made here, and
/// its checksum shows it to be the same to the byte.
fn released_checkpoint(magic: &str, header: &[u32], checksum: u32) -> Vec<u8> {
    let mut bytes = magic.as_bytes().to_vec();
    let schedule = [1, 1, 1, 0, 0.001_f32.to_bits()];
    bytes.extend(schedule.iter().chain(header).flat_map(|number| number.to_le_bytes()));
    let net = fs::read(RELEASED_NET).unwrap();
    for network in net[32..net.len() - 4].chunks((net.len() - 36) / 2) {
        let ((rows, head), start) = (network.split_at(2 * 4935 * 192), bytes.len());
        let widen = |&weight| (f32::from(i16::from_le_bytes(weight)) / 1024.0).to_le_bytes();
        bytes.extend(rows.as_chunks().0.iter().flat_map(widen).chain(head.iter().copied()));
        let count = (bytes.len() - start) / 4;
        bytes.extend([0.0_f32, 1.0].map(|moment| moment.to_le_bytes().repeat(count)).concat());
    }
    assert_eq!(crc32fast::hash(&bytes), checksum);
    [bytes, checksum.to_le_bytes().into()].concat()
}

#[test]
fn a_checkpoint_of_each_version_is_resumed() {
    let (origin, layouts) = ([2, 0xc70d_6ed6, 0, 0, 2, 0, 0], [3, 1, 1, 0, 1, 4, 1, 1, 0, 1]);
    for checkpoint in [
        released_checkpoint("CHATRUN1", &[], 0xcf53_1c27),
        released_checkpoint("CHATRUN2", &[&origin[..], &layouts].concat(), 0x7391_c1eb),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, net) = (folder.path(), folder.path().join("trained.net"));
        fs::write(folder.join("checkpoint"), checkpoint).unwrap();
        for _ in ["as released", "as saved again"] {
            let (status, said) = train(folder, &["--generations", "1", "--rounds", "0"]);
            assert_eq!(status, Some(0), "{said}");
            assert_eq!(judgement(&net), judgement(RELEASED_NET.as_ref()));
        }
    }
}

/// A folder in which to run a line of words.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn expect(&self, line: &str, status: i32, phrase: &str) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chaturaji"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(status) && said.contains(phrase), "{line}: {said}");
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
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
    sandbox.expect("selfplay damaged --games 144 --shard 2/2", 1, "damaged from byte 56");
    assert!(sandbox.read("damaged") == damaged);
    sandbox.write("modern.net", include_bytes!("../src/eval/nnue/modern.net"));
    sandbox.expect("selfplay other --net modern.net", 1, "give its --variant");
    sandbox.write("notes", b"25:a1c3b2b3 *");
    sandbox.expect("selfplay notes", 2, "is never overwritten");
    assert!(sandbox.read("whole") == whole && sandbox.read("notes") == b"25:a1c3b2b3 *");
}

#[test]
fn train_learns_from_files_and_plots_its_curves() {
    let sandbox = Sandbox::new();
    sandbox.write("old.net", &fs::read(RELEASED_NET).unwrap());
    sandbox.write("a", include_bytes!("nets/version-1.games"));
    sandbox.expect(
        "selfplay b --variant diceless --games 3 --nodes 30 --net old.net",
        0,
        "3 games",
    );
    sandbox.write("b", &[&sandbox.read("b")[..], b"torn"].concat());
    let line = "train run --data a b --from old.net --width 384 --rounds 0";
    sandbox.expect(line, 0, "b ends in a block that is not whole");
    let (net, curves) = (
        sandbox.read("run/trained.net"),
        String::from_utf8(sandbox.read("run/curves.svg")).unwrap(),
    );
    assert_eq!(curves.matches("<polyline").count(), 6, "{curves}");
    assert_ne!(
        judgement(&sandbox.0.path().join("run/trained.net")),
        judgement(RELEASED_NET.as_ref())
    );
    sandbox.expect(line, 0, "wrote");
    sandbox.expect(&format!("{line} --passes 3"), 1, "--passes 2 --width 384");
    assert!(sandbox.read("run/trained.net") == net);

    sandbox.expect("train other --data a a", 1, "hold the same games");
    sandbox.expect("train other --data old.net", 1, "not a file of `chaturaji selfplay`");
    sandbox.expect("train other --data a --width 200", 2, "192, 384");
    for flag in ["--data a", "--width 384", "--passes 3"] {
        sandbox.expect(&format!("train other {flag} --generations 5"), 2, "cannot be used with");
    }
}

#[test]
fn a_saved_run_says_when_it_would_not_do_what_is_asked() {
    let sandbox = Sandbox::new();
    sandbox.write("old.net", &fs::read(RELEASED_NET).unwrap());
    sandbox.expect("selfplay a --games 3", 0, "3 games");
    sandbox.expect("selfplay b --games 3 --seed 2", 0, "3 games");
    sandbox.expect("selfplay c --games 3 --seed 3", 0, "3 games");
    let line = |data: &str| format!("train run --data {data} --from old.net --rounds 0");
    sandbox.expect(&line("a b"), 0, "wrote");
    let net = sandbox.read("run/trained.net");
    sandbox.expect(&line("b a"), 0, "wrote");
    sandbox.expect(&line("a c"), 1, "holds a run on other games");
    sandbox.expect("train run --data a b --rounds 1", 1, "faces the embedded one");

    sandbox.write("run/match-chaturaji.json", b"my notes");
    fs::remove_file(sandbox.0.path().join("run/curves.svg")).unwrap();
    sandbox.expect("train run --data a b --from old.net", 2, "match-chaturaji.json");
    assert!(!sandbox.0.path().join("run/curves.svg").exists());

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
