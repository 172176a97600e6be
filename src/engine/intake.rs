//! The first look at each line, which no search blocks.

use std::time::Duration;

use super::stops::Stops;
use crate::game::Variant;
use crate::protocol::{BadLine, Command, InputLine, Verb};

/// A `quit` this soon after a `go` ends a script; nobody changes their mind that fast.
const SCRIPT_WINDOW: Duration = Duration::from_millis(100);

/// A line, of which those that bear on the order of things are told apart at once.
#[derive(Debug)]
pub enum Input {
    Line(InputLine),
    IsReady,
    Stop,
    Quit,
    End,
}

pub struct NumberedInput {
    pub number: u64,
    pub input: Input,
}

impl NumberedInput {
    pub const END: Self = Self { number: u64::MAX, input: Input::End };

    /// Whether later lines are ignored.
    pub fn is_last(&self) -> bool {
        matches!(self.input, Input::Quit | Input::End)
    }

    /// The bytes that keeping it costs.
    pub fn cost(&self) -> usize {
        const OVERHEAD: usize = 128;
        match &self.input {
            Input::Line(line) => OVERHEAD + line.as_deref().unwrap_or_else(BadLine::head).len(),
            _ => OVERHEAD,
        }
    }
}

/// Numbers the lines, tells them apart as far as that needs no knowledge of the game, and stops
/// searches at once.
#[derive(Default)]
pub struct Intake {
    pub(super) stops: Stops,
    lines: u64,
    /// When the last `go` with a limit was read, unless a `stop` has followed.
    last_go: Option<Duration>,
}

impl Intake {
    /// `None` for a comment. `now` is the time since the start, less any pauses in reading.
    pub fn enter(&mut self, line: InputLine, now: Duration) -> Option<NumberedInput> {
        let input = self.sort(line, now)?;
        self.lines += 1;
        if matches!(input, Input::Stop | Input::Quit) {
            self.stops.stop_through(self.lines);
        }
        Some(NumberedInput { number: self.lines, input })
    }

    fn sort(&mut self, line: InputLine, now: Duration) -> Option<Input> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a `quit` after these lines, each with its time in milliseconds, ends a script.
    fn ends_script(lines: &[(&str, u64)], quit_at: u64) -> bool {
        let mut intake = Intake::default();
        let mut sort = |line: &str, at| intake.sort(Ok(line.to_owned()), Duration::from_millis(at));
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
