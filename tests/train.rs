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
    assert!(
        fs::read(folder.path().join("trained.net")).unwrap() == fs::read(RELEASED_NET).unwrap()
    );
}

/// What the first release saved after `--generations 1 --from RELEASED_NET`: 23 MB, so it is made
/// here, and its checksum shows it to be the same to the byte.
fn released_checkpoint() -> Vec<u8> {
    let mut bytes = b"CHATRUN1".to_vec();
    bytes.extend([1_u32.to_le_bytes(), 1_u32.to_le_bytes()].as_flattened());
    bytes.extend(1_u64.to_le_bytes().into_iter().chain(0.001_f32.to_le_bytes()));
    let net = fs::read(RELEASED_NET).unwrap();
    for network in net[32..net.len() - 4].chunks((net.len() - 36) / 2) {
        let ((rows, head), start) = (network.split_at(2 * 4935 * 192), bytes.len());
        let widen = |&weight| (f32::from(i16::from_le_bytes(weight)) / 1024.0).to_le_bytes();
        bytes.extend(rows.as_chunks().0.iter().flat_map(widen).chain(head.iter().copied()));
        let count = (bytes.len() - start) / 4;
        bytes.extend([0.0_f32, 1.0].map(|moment| moment.to_le_bytes().repeat(count)).concat());
    }
    let checksum = crc32fast::hash(&bytes);
    assert_eq!(checksum, 0xcf531c27);
    [bytes, checksum.to_le_bytes().into()].concat()
}

#[test]
fn a_checkpoint_of_the_first_release_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("checkpoint"), released_checkpoint()).unwrap();
    for _ in ["as released", "as saved again"] {
        let (status, said) = train(folder.path(), &["--generations", "1", "--rounds", "0"]);
        assert_eq!(status, Some(0), "{said}");
        assert!(
            fs::read(folder.path().join("trained.net")).unwrap() == fs::read(RELEASED_NET).unwrap()
        );
    }
}
