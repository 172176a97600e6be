//! A turn's comment, split into what a person wrote and what a program noted.

use super::tree::Node;
use crate::record::{OUT_OF_TIME, add_words};

/// A record reads any white space in a comment as one space, so a line break is this embedded command.
const LINE_BREAK: &str = "[%br]";

pub struct Comment<'a> {
    /// With their line breaks.
    pub words: String,
    /// The time that the mover had left, in milliseconds, as chess.com notes it.
    pub clock: Option<u64>,
    /// The mark of a time-out, the date and the clock.
    notes: Vec<&'a str>,
}

fn is_date(word: &str) -> bool {
    word.strip_prefix("date=").is_some_and(|date| date.starts_with(|it: char| it.is_ascii_digit()))
}

impl<'a> Comment<'a> {
    pub fn of(node: &'a Node) -> Self {
        let after_timeout = node
            .comment
            .strip_prefix(OUT_OF_TIME)
            .filter(|rest| node.is_timeout() && (rest.is_empty() || rest.starts_with(' ')));
        let notes = Vec::from_iter(after_timeout.map(|_| OUT_OF_TIME));
        let mut comment = Self { words: String::new(), clock: None, notes };
        for word in after_timeout.unwrap_or(&node.comment).split_whitespace() {
            let clock = word.strip_prefix("clock=").and_then(|time| time.parse().ok());
            if clock.is_some() || is_date(word) {
                comment.clock = clock.or(comment.clock);
                comment.notes.push(word);
            } else if word == LINE_BREAK {
                comment.words.push('\n');
            } else {
                let starts_line = comment.words.is_empty() || comment.words.ends_with('\n');
                comment.words.extend((!starts_line).then_some(' '));
                comment.words.push_str(word);
            }
        }
        comment
    }

    /// The comment as a record has it, with these words in place of its own.
    pub fn with_words(&self, words: &str) -> String {
        let lines = Vec::from_iter(words.trim().lines());
        let mut text = self.notes.join(" ");
        add_words(&mut text, &lines.join(&format!(" {LINE_BREAK} ")));
        text
    }
}
