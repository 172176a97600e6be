//! The latest lines between the board and its engines.

use std::collections::VecDeque;

use serde::Serialize;
use tokio::sync::watch;

const KEPT_LINES: usize = 1000;
/// Of a longer line, the middle is left out: both ends of a `position` matter.
const MOST_CHARACTERS: usize = 2000;

#[derive(Clone, Serialize)]
struct TrafficLine {
    engine: String,
    way: char,
    text: String,
}

#[derive(Default, Serialize)]
pub struct Excerpt {
    /// The number of the line that will follow these.
    next: u64,
    lines: VecDeque<TrafficLine>,
}

#[derive(Clone, Default)]
pub struct Traffic(watch::Sender<Excerpt>);

fn shortened(text: &str) -> String {
    let starts = || text.char_indices().map(|(start, _)| start);
    match (starts().nth(MOST_CHARACTERS / 2), starts().nth_back(MOST_CHARACTERS / 2 - 1)) {
        (Some(head), Some(tail)) if head < tail => format!("{} … {}", &text[..head], &text[tail..]),
        _ => text.to_owned(),
    }
}

impl Traffic {
    pub fn add(&self, engine: &str, way: char, text: &str) {
        let line = TrafficLine { engine: engine.to_owned(), way, text: shortened(text) };
        self.0.send_modify(|log| {
            if log.lines.len() == KEPT_LINES {
                log.lines.pop_front();
            }
            log.lines.push_back(line);
            log.next += 1;
        });
    }

    /// The kept lines from number `first` on, as soon as there are any. A number that is still to
    /// come is from an earlier run of the program, and gets them all.
    pub async fn since(&self, first: u64) -> Excerpt {
        let mut log = self.0.subscribe();
        let Ok(log) = log.wait_for(|log| log.next != first).await else {
            return Excerpt::default();
        };
        let new = log.next.checked_sub(first).map_or(usize::MAX, |new| new as usize);
        let lines = log.lines.iter().skip(log.lines.len().saturating_sub(new));
        Excerpt { next: log.next, lines: lines.cloned().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_flood_of_long_lines_takes_bounded_memory() {
        let traffic = Traffic::default();
        let long = format!("go {} end", "é".repeat(MOST_CHARACTERS));
        (0..KEPT_LINES + 5).for_each(|_| traffic.add("E", '<', &long));
        let all = traffic.since(0).await;
        assert_eq!(all.lines.len(), KEPT_LINES);
        let text = &all.lines[0].text;
        assert!(text.starts_with("go é") && text.ends_with("é end"));
        assert_eq!(text.chars().count(), MOST_CHARACTERS + " … ".chars().count());
        assert_eq!(traffic.since(all.next - 2).await.lines.len(), 2);
        assert_eq!(traffic.since(all.next + 2).await.lines.len(), KEPT_LINES);
    }
}
