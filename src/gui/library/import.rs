//! Adding all the games of a text to those that the board holds.

use std::collections::HashSet;

use super::held::{MOST_GAMES, held_games};
use crate::analysis::Fingerprint;
use crate::gui::opening;
use crate::gui::refusal::ActionError;
use crate::gui::session::GameSession;
use crate::gui::store;
use crate::notation::counted;
use crate::record::Reader;

/// Gives a few sentences on what was done. A game that is there already is not added again.
pub fn import(session: &mut GameSession, text: &str) -> Result<String, ActionError> {
    let mut known =
        HashSet::<_>::from_iter(held_games(session).map(|it| Fingerprint::of(&it.record).trial));
    let mut reader = Reader::new(text.as_bytes(), "the text");
    let mut added = 0;
    let mut repeats = 0;
    let mut flaws = Vec::new();
    let mut failure = None;
    for read in reader.by_ref().take(MOST_GAMES) {
        match read {
            Err(error) if error.is_foreign() && added == 0 => return Err(error.into()),
            Err(error) => flaws.push(error),
            Ok(record) if !known.insert(Fingerprint::of(&record).trial) => repeats += 1,
            Ok(record) => {
                let state = opening::loaded(&record, session.own_game().seating.clone());
                failure = store::add(session.autosave.store(), &state).err();
                if failure.is_some() {
                    break;
                }
                added += 1;
            }
        }
    }
    // The next start is to go on with the open game.
    session.renew();
    let mut sentences = vec![format!("Added {}.", counted(added, "game"))];
    sentences.extend(
        (repeats > 0).then(|| format!("Left out {} that you have.", counted(repeats, "game"))),
    );
    sentences.extend(flaws.first().map(|first| {
        let count = counted(flaws.len(), "game");
        format!("{count} could not be read; see line {}: {}.", first.line, first.flaw)
    }));
    sentences.extend(match failure {
        Some(cause) => Some(format!("The rest could not be saved: {cause}.")),
        None => reader.next().map(|_| {
            format!("Only the first {MOST_GAMES} were read. For the rest, split the file.")
        }),
    });
    Ok(sentences.join(" "))
}
