//! The transcripts of the manual, each replayed on a new engine.

use crate::process::{Engine, is_heartbeat};

/// Whether `line` has the words of `pattern`, in which `…` is any one word.
fn fits(pattern: &str, line: &str) -> bool {
    let (wanted, found) = (pattern.split(' '), line.split(' '));
    wanted.clone().count() == found.clone().count()
        && wanted.zip(found).all(|(wanted, found)| wanted == "…" || wanted == found)
}

fn replay(transcript: &str) {
    let (mut engine, mut may_skip) = (Engine::start(), false);
    for step in transcript.lines() {
        match step.split_at(2) {
            ("> ", line) => drop(engine.send(line)),
            ("< ", "…") => may_skip = true,
            ("< ", pattern) => loop {
                let line = engine.next_line().expect(pattern);
                if fits(pattern, &line) {
                    may_skip = false;
                    break;
                }
                let is_last = line.starts_with("bestmove");
                assert!(is_heartbeat(&line) || may_skip && !is_last, "{line}\nis not\n{pattern}");
            },
            _ => panic!("{step:?} is neither sent nor received"),
        }
    }
    assert_eq!(engine.finish().lines, [""; 0], "after\n{transcript}");
}

#[test]
fn every_transcript_is_true() {
    for page in [
        include_str!("../../protocol.md"),
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/dev/search.md"),
    ] {
        let page = page.replace('\r', "");
        let blocks = page.split("```transcript\n").skip(1);
        let transcripts: Vec<_> = blocks.flat_map(|rest| rest.split("```").next()).collect();
        assert!(!transcripts.is_empty());
        transcripts.into_iter().for_each(replay);
    }
}
