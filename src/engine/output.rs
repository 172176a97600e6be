//! Replies on their way out.

use std::fmt::{Display, Write as _};

/// Lines that are sent together, in one write.
#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn say(&mut self, line: impl Display) {
        log::trace!("< {line}");
        // Writing to a string cannot fail.
        writeln!(self.0, "{line}").ok();
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item: Display>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}
