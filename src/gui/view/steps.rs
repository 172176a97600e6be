//! Lines that the person can step through, without their entering the game.

use serde::Serialize;

use super::frame::Frame;
use super::story::names;
use super::text::{Text, faces};
use crate::game::{Game, Played, Position, Seat};
use crate::gui::cursor::Cursor;
use crate::gui::refusal::ActionError;
use crate::gui::state::State;
use crate::notation::{parse_played, said};

/// More than any line has that the board shows.
const MOST_TURNS: usize = 64;

#[derive(Serialize)]
pub struct LineStep {
    seat: Text<Seat>,
    played: Text<Played>,
    dice: Vec<u8>,
    words: String,
}

/// As far as the turns are legal.
pub fn steps(start: &Position, line: impl Iterator<Item = Played>) -> Vec<LineStep> {
    let mut game = Game::new(*start);
    let step = |played: Played| {
        let before = *game.position();
        game.play(played).ok()?;
        Some(LineStep {
            seat: Text(before.seat()),
            played: Text(played),
            dice: faces(played.dice),
            words: said(&before, played.turn),
        })
    };
    line.map_while(step).collect()
}

/// The board as it would be after `turns`, if they followed `ply` turns of the line that is shown.
pub fn preview(state: &State, ply: usize, turns: &[String]) -> Result<Frame, ActionError> {
    let mut node = *state.line().get(ply).ok_or(ActionError::Stale)?;
    let mut state = state.clone();
    for word in turns.iter().take(MOST_TURNS) {
        let played = parse_played(word, state.tree[node].position.variant())?;
        node = state.tree.add(node, played)?;
    }
    state.places.cursor = Some(Cursor::new(&state.tree, node, None));
    Ok(Frame::new(&state, &names(&state)).still())
}
