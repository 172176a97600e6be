//! The lines that have been read and wait for their turn.

use std::collections::VecDeque;

use super::intake::{Input, NumberedInput};

#[derive(Default)]
pub struct Inbox {
    lines: VecDeque<NumberedInput>,
    /// Each `isready`, with the number of the last `stop` before it. They may overtake the lines.
    pings: VecDeque<(NumberedInput, u64)>,
    last_stop: u64,
    /// The cost of the lines that have been taken out.
    pub freed_bytes: usize,
}

impl Inbox {
    pub fn push(&mut self, line: NumberedInput) {
        match line.input {
            Input::IsReady => return self.pings.push_back((line, self.last_stop)),
            Input::Stop => self.last_stop = line.number,
            _ => {}
        }
        self.lines.push_back(line);
    }

    fn is_ping_next(&self) -> bool {
        let oldest = self.lines.front().map_or(u64::MAX, |line| line.number);
        self.pings.front().is_some_and(|(ping, _)| ping.number < oldest)
    }

    /// The oldest line.
    pub fn peek(&self) -> Option<&Input> {
        if self.is_ping_next() { Some(&Input::IsReady) } else { Some(&self.lines.front()?.input) }
    }

    pub fn pop(&mut self) -> Option<NumberedInput> {
        let line =
            if self.is_ping_next() { self.pings.pop_front()?.0 } else { self.lines.pop_front()? };
        self.freed_bytes += line.cost();
        Some(line)
    }

    /// Takes an `isready` that is not to wait for the search with this number. One that follows
    /// its `stop` does wait: that is brief, and then `readyok` vouches for the lines between.
    pub fn overtake(&mut self, search: u64) -> bool {
        let is_due = self.pings.front().is_some_and(|&(_, last_stop)| last_stop < search);
        if let Some((ping, _)) = is_due.then(|| self.pings.pop_front()).flatten() {
            self.freed_bytes += ping.cost();
        }
        is_due
    }
}
