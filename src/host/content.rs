//! Telling the files that this program wrote, in any release, from all others.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

/// What an output holds, and so what may stand at its path beforehand. An empty file always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The result of a match, a review or a rollout.
    Json,
    Page,
    Log,
    /// Records cannot be made again, so they take the place of nothing.
    Records,
    /// A file of this program that starts with these bytes.
    Marked(&'static [u8]),
    /// A file that is gone on with. The caller reads it through before adding to it.
    Resumed,
}

/// How the page of a review begins, line breaks aside.
const PAGE_HEAD: &str = concat!(
    r#"<!DOCTYPE html><html lang="en"><meta charset="utf-8">"#,
    r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#,
    r#"<meta http-equiv="Content-Security-Policy" "#,
    r#"content="default-src 'none'; style-src 'unsafe-inline'"><title>Review of "#,
);

impl Content {
    /// What a file holds that may not be replaced.
    pub(super) fn stranger(self) -> &'static str {
        match self {
            Self::Json => "something other than a result that this program wrote",
            Self::Page => "something other than a page that this program wrote",
            Self::Log => "something other than the log of a match",
            Self::Records => "records or other data",
            Self::Marked(_) | Self::Resumed => "another kind of data than this command writes",
        }
    }

    pub(super) fn may_follow(self, mut old: File) -> io::Result<bool> {
        const HEAD_BYTES: usize = 4096;
        let mut head = Vec::new();
        (&mut old).take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head).into_owned();
        Ok(match self {
            _ if text.trim().is_empty() && head.len() < HEAD_BYTES => true,
            Self::Json => is_result(BufReader::new(head.chain(old))),
            Self::Page => text.replace(['\r', '\n'], "").starts_with(PAGE_HEAD),
            Self::Log => text.lines().next().is_some_and(is_log_entry),
            Self::Records => false,
            Self::Marked(mark) => head.starts_with(mark),
            Self::Resumed => true,
        })
    }
}

/// A key at the top of a result. The reading of a file ends at any other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Key {
    Deals,
    Dice,
    Endings,
    Engines,
    Fen,
    Games,
    Horizon,
    Insights,
    Judge,
    Players,
    Playouts,
    Repeats,
    Seats,
    Sprt,
    Srand,
    Turns,
    UnreadGames,
    Variant,
}

/// For a match, a review and a rollout: the keys that every release writes, and those that may be
/// there too.
const RESULTS: [(&[Key], &[Key]); 3] = {
    use Key::*;
    [
        (&[Games, Deals, Engines, Endings], &[Sprt, Repeats]),
        (&[Judge, Games, Players, UnreadGames], &[Insights]),
        (&[Judge, Variant, Fen, Dice, Playouts, Horizon, Srand], &[Seats, Turns]),
    ]
};

fn is_result(source: impl Read) -> bool {
    serde_json::from_reader::<_, BTreeMap<Key, IgnoredAny>>(source).is_ok_and(|found| {
        RESULTS.iter().any(|(always, at_times)| {
            always.iter().all(|key| found.contains_key(key))
                && found.keys().all(|key| always.contains(key) || at_times.contains(key))
        })
    })
}

/// As in `0.000412 New#1 > uci`.
fn is_log_entry(line: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<u64>().is_ok();
    let is_process = |text: &str| {
        text.split_once(' ').is_some_and(|(number, rest)| {
            is_number(number) && ["> ", "< ", "! "].iter().any(|mark| rest.starts_with(mark))
        })
    };
    let timed = line.split_once(' ').and_then(|(time, rest)| Some((time.split_once('.')?, rest)));
    timed.is_some_and(|((seconds, micros), rest)| {
        is_number(seconds)
            && is_number(micros)
            && micros.len() == 6
            && rest.split('#').skip(1).any(is_process)
    })
}
