//! Telling a record that the match did not finish writing from anything that a person added.

use super::Match;
use super::schedule::Fixture;
use crate::game::Seat;
use crate::notation::parse_played;
use crate::record::OUT_OF_TIME;

/// The tags of a match's record, in the order written.
#[rustfmt::skip]
const TAGS: [&str; 17] = [
    "Variant", "Red", "Blue", "Yellow", "Green", "FEN", "Points", "Termination", "Forfeit",
    "Round", "Srand", "Entrants", "Conditions", "Event", "Site", "Luck", "Judge",
];
const OPTIONAL_TAGS: [&str; 4] = ["FEN", "Forfeit", "Event", "Site"];

/// Whether `tail` is the start of a record of this match, and nothing more.
pub fn is_torn(tail: &[u8], schedule: &Match) -> bool {
    // A power cut can leave zeros in place of the last bytes, and a cut can fall within a letter.
    let text = String::from_utf8_lossy(tail);
    let text = text.trim_start().trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]);
    let (head, turns) = text.split_once("\n\n").unzip();
    let (mut lines, mut has_forfeit) = (head.unwrap_or(text).lines().peekable(), false);
    for name in TAGS {
        let Some(line) = lines.peek() else { return turns.is_none() };
        let is_cut = turns.is_none() && text.lines().last() == Some(line) && !text.ends_with('\n');
        if is_tag(line, name, is_cut, schedule) {
            has_forfeit |= name == "Forfeit";
            lines.next();
        } else if !OPTIONAL_TAGS.contains(&name) {
            return false;
        }
    }
    lines.next().is_none() && turns.is_none_or(|turns| are_turns(turns, has_forfeit, schedule))
}

fn is_tag(line: &str, name: &str, is_cut: bool, schedule: &Match) -> bool {
    let fits = |whole: &str| line == whole || is_cut && whole.starts_with(line);
    let has = |value: &str| {
        fits(&format!("[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\"")))
    };
    match name {
        "Variant" => has(schedule.openings.variant.name()),
        "Srand" | "Conditions" | "Event" | "Site" => {
            schedule.tags(Fixture { round: 1, game: 0 }).get(name).is_some_and(has)
        }
        _ if Seat::ALL.map(Seat::name).contains(&name) => {
            schedule.entrants.iter().any(|entrant| has(&entrant.name))
        }
        _ => {
            let value = line.strip_prefix(&format!("[{name} \"")).unwrap_or_default();
            has(value.split('"').next().unwrap_or_default())
        }
    }
}

/// The match writes a comment only on a seat that ran out of time, and on a forfeit after the last turn.
fn are_turns(text: &str, has_forfeit: bool, schedule: &Match) -> bool {
    let (timeout, can_resign) =
        (format!("resign {{{OUT_OF_TIME}}}"), schedule.openings.variant.rules().allows_resigning());
    let cut = (1..timeout.len())
        .rev()
        .filter(|_| can_resign)
        .find_map(|length| text.strip_suffix(&timeout[..length])?.strip_suffix(' '));
    let text = &cut.unwrap_or(text).replace(&timeout, "resign")[..];
    let (before, after) = match text.split_once('{').filter(|_| has_forfeit) {
        Some((before, comment)) => {
            (before, &comment[comment.find(['}', '\n']).unwrap_or(comment.len())..])
        }
        None => (text, ""),
    };
    let text = before.to_owned() + after.trim_start_matches('}');
    let is_whole = |word: &str| {
        word.strip_suffix('.').is_some_and(|round| round.parse::<u32>().is_ok())
            || [word, &format!("{word}0000")].iter().any(|it| {
                parse_played(it, schedule.openings.variant)
                    .is_ok_and(|played| played.to_string() == *it)
            })
    };
    // The last word may be cut anywhere, and then one of these endings makes it whole.
    let is_cut = |word: &str| {
        let endings = ["a1a1", "1a1", "a1", "1", ".", "0", "00", "000"];
        endings.iter().any(|ending| is_whole(&format!("{word}{ending}")))
    };
    let mut words = text.split([' ', '\n']).rev();
    words.next().is_none_or(|last| is_whole(last) || is_cut(last))
        && words.all(|word| word.is_empty() || is_whole(word))
}
