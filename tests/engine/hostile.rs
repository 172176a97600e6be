//! No line of bytes panics the engine, or leaves a client waiting.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::process::{FINISHED, START, run};

/// Sound lines to damage. No option is among them that could take much memory.
fn sound_lines() -> Vec<String> {
    let lines = "uci|isready|ucinewgame|debug on|stop|d|help|legal|fen|status|eval|roll|roll 3 5|\
        roll 22|play best|play a2a3b1c3|play pass|preview a1c3c3a5|go|go infinite|go perft 2|\
        go depth 2 searchmoves 0000 b1c3|go rtime -9 rinc 7 movestogo 1|go nodes 9 movetime 9|\
        position startpos|position startpos moves 22:a1c3c3a5 b5c5|setoption name Clear Hash|\
        setoption name UCI_Variant value modern|play resign|setoption name Objective value place|\
        setoption name UCI_Variant value diceless|setoption name UCI_Variant value cubic|\
        setoption name MultiPV value 50|setoption name Skill Level value 1|\
        setoption name Opponents value paranoid|setoption name Objective value win|\
        setoption name Evaluator value handmade|setoption name Selective value false";
    let fens = [START, FINISHED, "8/3rP4/4yP3/1bP6/8/8/8/8 r 240,3,2,6 rb,ry,rg 99 4294967295"];
    lines
        .split('|')
        .map(str::to_owned)
        .chain(fens.map(|fen| format!("position fen {fen}")))
        .collect()
}

fn line() -> impl Strategy<Value = Vec<u8>> {
    let sound = || select(sound_lines()).prop_map(String::into_bytes);
    let patch = prop_oneof![
        vec(any::<u8>(), 0..3),
        "[ 0-9a-hrbygPBNEK/,:-]{0,2}|\\PC".prop_map(String::into_bytes),
        Just(b"18446744073709551615".to_vec()),
    ];
    let damaged = (sound(), any::<usize>(), patch).prop_map(|(mut line, place, patch)| {
        let place = place % line.len();
        line.splice(place..=place, patch);
        line
    });
    prop_oneof![5 => sound(), 4 => damaged, 1 => vec(any::<u8>(), 0..40)]
}

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(1030),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn every_go_gets_one_last_line_whatever_else_is_sent(lines in vec(line(), 0..600)) {
        let script = [lines.join(&b'\n'), b"\nstop\nsetoption name UCI_Variant value cubic\nfen\n".to_vec()].concat();
        let asked = script.split(|byte| b"\r\n".contains(byte)).filter(|line| {
            let readable = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            readable.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("go"))
        });
        let (asked, run) = (asked.count(), run(script.clone()));
        prop_assert!(run.status <= 1);
        prop_assert_eq!(run.starting("bestmove ").len() + run.starting("nodes ").len(), asked);
        prop_assert_eq!(run.lines.last(), Some(&format!("fen {START}")));
    }
}
