//! `chaturaji train` on the real binary.

#![cfg(feature = "tools")]

use std::fs;
use std::path::Path;
use std::process::Command;

const RELEASED_NET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/nets/version-1.net");

/// The exit status, and stdout followed by stderr.
fn train(folder: &Path, flags: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chaturaji"));
    let output = command.arg("train").arg(folder).args(flags).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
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
    assert!(
        fs::read(folder.path().join("trained.net")).unwrap() == fs::read(RELEASED_NET).unwrap()
    );
}
