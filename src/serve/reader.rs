//! The reader loop, which no search blocks.

use std::io::Read;
use std::iter;
use std::time::{Duration, Instant};

use crate::engine::{Feed, Input};
use crate::game::Variant;
use crate::wire::{BadLine, Command, Line, LineReader, Verb};

/// A `quit` this soon after a `go` ends a script; nobody changes their mind that fast.
const SCRIPT_WINDOW: Duration = Duration::from_millis(100);

/// Tells the lines apart as far as that needs no knowledge of the game.
#[derive(Default)]
struct Sorter {
    /// When the last `go` with a limit was read, unless a `stop` has followed.
    last_go: Option<Duration>,
}

impl Sorter {
    /// `None` for a comment. `now` is the time since the start, less the reader's pauses.
    fn sort(&mut self, line: Line, now: Duration) -> Option<Input> {
        let text = line.as_deref().unwrap_or_else(BadLine::head);
        log::debug!("> {text}");
        if text.starts_with('#') {
            return None;
        }
        // Any variant will do here, and this one takes every face that a die can show.
        let command = || Command::parse(line.as_ref().ok()?, Variant::Cubic).ok();
        match Verb::of(text) {
            Some(Verb::IsReady) if command().is_some() => return Some(Input::IsReady),
            Some(Verb::Stop) if command().is_some() => {
                self.last_go = None;
                return Some(Input::Stop);
            }
            Some(Verb::Quit) if command().is_some() => {
                let is_script = self.last_go.is_some_and(|read| now <= read + SCRIPT_WINDOW);
                return Some(if is_script { Input::End } else { Input::Quit });
            }
            Some(Verb::Go) if matches!(command(), Some(Command::Go(go)) if go.infinite) => {}
            Some(Verb::Go | Verb::Perft) => self.last_go = Some(now),
            _ => {}
        }
        Some(Input::Line(line))
    }
}

/// Feeds the lines of `source` to the engine, up to a `quit` or the end.
pub fn read(source: impl Read, mut feed: Feed) {
    let (mut lines, mut sorter) = (LineReader::new(source), Sorter::default());
    let (started, mut paused) = (Instant::now(), Duration::ZERO);
    while let Some(first) = lines.next() {
        // Lines that arrived together are handed over together, which wakes the engine once.
        let (now, mut batch) = (started.elapsed().saturating_sub(paused), Vec::new());
        let arrived = iter::once(first).chain(iter::from_fn(|| lines.next_buffered()));
        for input in arrived.filter_map(|line| sorter.sort(line, now)) {
            let is_last = matches!(input, Input::Quit | Input::End);
            batch.push(input);
            if is_last {
                feed.send(batch);
                return;
            }
        }
        let Some(pause) = feed.send(batch) else { return };
        paused += pause;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a `quit` after these lines, each with its time in milliseconds, ends a script.
    fn ends_script(lines: &[(&str, u64)], quit_at: u64) -> bool {
        let mut sorter = Sorter::default();
        let mut sort = |line: &str, at| sorter.sort(Ok(line.to_owned()), Duration::from_millis(at));
        lines.iter().for_each(|&(line, at)| drop(sort(line, at)));
        matches!(sort("quit", quit_at), Some(Input::End))
    }

    #[test]
    fn a_quit_ends_a_script_only_just_after_a_go_with_a_limit() {
        assert!(ends_script(&[("go depth 9", 500)], 600));
        assert!(ends_script(&[("go perft 9", 500), ("go infinite", 510), ("stop it", 520)], 600));
        assert!(ends_script(&[("stop", 490), ("go", 500)], 500));
        assert!(!ends_script(&[("go depth 9", 500)], 601));
        assert!(!ends_script(&[("go depth 9", 500), ("stop", 500)], 500));
        assert!(!ends_script(&[("go depth 9", 0), ("go infinite", 500)], 500));
        assert!(!ends_script(&[], 0));
    }
}
