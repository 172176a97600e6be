//! The checkpoints of every version. Each has 23 MB, so they are made here from a released net.

use crate::sandbox::{RELEASED_GAMES, RELEASED_NET, Sandbox};

const RELEASED_NET_CHECKSUM: u32 = 0xc70d_6ed6;
const LAYOUTS: [u32; 10] = [3, 1, 1, 0, 1, 4, 1, 1, 0, 1];

fn checkpoint(magic: &str, done: u32, header: &[u32]) -> Vec<u8> {
    let mut bytes = magic.as_bytes().to_vec();
    let schedule = [done, 1, 1, 0, 0.001_f32.to_bits()];
    bytes.extend(schedule.iter().chain(header).flat_map(|number| number.to_le_bytes()));
    with_weights(bytes)
}

/// Adds the weights of the released net, their moments and the checksum to a header.
fn with_weights(mut bytes: Vec<u8>) -> Vec<u8> {
    for network in RELEASED_NET[32..RELEASED_NET.len() - 4].chunks((RELEASED_NET.len() - 36) / 2) {
        let (rows, head) = network.split_at(2 * 4935 * 192);
        let start = bytes.len();
        let widen = |&weight| (f32::from(i16::from_le_bytes(weight)) / 1024.0).to_le_bytes();
        bytes.extend(rows.as_chunks().0.iter().flat_map(widen).chain(head.iter().copied()));
        let count = (bytes.len() - start) / 4;
        bytes.extend([0.0_f32, 1.0].map(|moment| moment.to_le_bytes().repeat(count)).concat());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// These are what the releases saved after `train --generations 1 --from old.net`, to the byte, as their
/// checksums show.
#[test]
fn the_net_of_a_run_that_played_its_own_games_starts_a_run_of_learn() {
    let second = [&[2, RELEASED_NET_CHECKSUM, 0, 0, 2, 0, 0][..], &LAYOUTS].concat();
    for (bytes, checksum) in [
        (checkpoint("CHATRUN1", 1, &[]), 0xcf53_1c27_u32),
        (checkpoint("CHATRUN2", 1, &second), 0x7391_c1eb),
    ] {
        assert!(bytes.ends_with(&checksum.to_le_bytes()));
        let sandbox = Sandbox::new();
        sandbox.write("old/checkpoint", bytes);
        sandbox.write("a", RELEASED_GAMES);
        sandbox.expect(
            "train old --data a",
            1,
            "which `learn` now does; give it to that as --from",
        );
        sandbox.expect(
            "learn new --variant cubic --from old/checkpoint --generations 0",
            0,
            "best.net",
        );
        assert_eq!(sandbox.judgement("new/best.net"), sandbox.judgement("old.net"));
    }
}

#[test]
fn an_unfinished_run_on_files_is_resumed() {
    let data = crc32fast::hash(&RELEASED_GAMES[..52]);
    let second = [&[2, RELEASED_NET_CHECKSUM, 1, 1, 2, 0, data][..], &LAYOUTS].concat();
    let third = include_bytes!("checkpoint-3.json");
    let third = [b"CHATRUN3", &(third.len() as u32).to_le_bytes()[..], third].concat();
    resume(checkpoint("CHATRUN2", 0, &second));
    resume(with_weights(third));
}

fn resume(checkpoint: Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.write("a", RELEASED_GAMES);
    sandbox.write("run/checkpoint", checkpoint);
    sandbox.expect("train run --data a --from old.net --rounds 0", 1, "--passes 1 --width 192");
    sandbox.expect("train run --data a --from old.net --rounds 0 --passes 1", 0, "wrote");
    let [old, new] = ["old.net", "run/trained.net"].map(|net| sandbox.judgement(net));
    assert_ne!(old.lines().nth(1), new.lines().nth(1));
    assert_eq!(old.lines().last(), new.lines().last(), "diceless had no games");
}
