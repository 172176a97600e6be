//! What the page asks for, apart from the view.

use super::check::CheckView;
use super::library::{ContinuationView, ProgressView};
use super::review::Findings;
use super::saved::Contents;
use super::steps::preview;
use crate::game::Variant;
use crate::gui::action::Query;
use crate::gui::library::Openings;
use crate::gui::refusal::ActionError;
use crate::gui::session::GameSession;
use crate::record::Pgn4;

/// A record as text, and anything else as JSON.
pub fn answer(
    query: &Query,
    session: &GameSession,
    openings: &mut Openings,
) -> Result<String, ActionError> {
    let state = session.state();
    let json = match query {
        Query::Record => return Ok(state.record().to_string()),
        Query::Pgn4 if state.head().position.variant() != Variant::Modern => {
            return Err(ActionError::NotModern);
        }
        Query::Pgn4 => return Ok(Pgn4(&state.record()).to_string()),
        Query::Review => serde_json::to_string(&Findings::of(state)),
        Query::Contents(text) => serde_json::to_string(&Contents::of(text)),
        Query::Check(draft) => {
            serde_json::to_string(&CheckView::new(&draft.fen, draft.variant.parse()?))
        }
        Query::Preview(line) => serde_json::to_string(&preview(state, line.ply, &line.turns)?),
        Query::Progress(whose) => serde_json::to_string(&ProgressView::new(session, whose)),
        Query::Openings => {
            let rows = openings.continuations(session);
            let view = |row| ContinuationView::new(&state.shown().position, row);
            serde_json::to_string(&Vec::from_iter(rows.iter().map(view)))
        }
    };
    Ok(json.expect("every key is text"))
}
