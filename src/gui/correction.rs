//! Correcting a record: other turns take the place of some, and the later ones follow them.

use super::history::Change;
use super::kind::Mode;
use super::state::State;
use super::tree::NodeId;
use crate::game::Dice;
use crate::notation::counted;

/// Whether the turn that is shown is in a side line that can take the place of turns of the record.
pub fn is_possible(state: &State) -> bool {
    let shown = state.shown().node;
    let head = state.head().node;
    state.mode() == Mode::Entering
        && !state.tree.leads_to(shown, head)
        && !state.tree.leads_to(head, shown)
}

/// The turn at which a correction has stopped since it is no longer legal, and the turns that came after it.
pub fn waiting(state: &State) -> Vec<NodeId> {
    state.places.waiting.iter().copied().take_while(|&node| state.tree.contains(node)).collect()
}

/// Makes the line up to the turn that is shown the start of the main line. Gives a sentence on what came of it.
pub fn begin(state: &mut State, change: &mut Change) -> String {
    let node = state.shown().node;
    let waiting = waiting(state);
    let pending = state.head().dice.filter(|_| waiting.is_empty());
    // The turns that an earlier correction left waiting get their chance again.
    let former = [state.tree.path(state.head().node), waiting].concat();
    let later = former.get(state.tree[node].ply + 1..);
    carry(state, change, node, later.unwrap_or_default(), later.and(pending))
}

/// Makes the main line go through `node`, and on by the turns of `later` for as long as they are legal.
/// `pending` is the roll that follows the last of them.
pub fn carry(
    state: &mut State,
    change: &mut Change,
    mut node: NodeId,
    later: &[NodeId],
    pending: Option<Dice>,
) -> String {
    let mut carried = 0;
    for &old in later {
        let old = state.tree[old].clone();
        let fresh = state.tree.size();
        let Ok(next) = change.follow(state, node, old.played, true) else { break };
        if next == fresh {
            state.tree.annotate(next, old.marks, old.comment);
        }
        node = next;
        carried += 1;
    }
    let illegal = later.get(carried);
    let is_over = state.tree[node].position.is_over();
    let dice = illegal.map_or(pending, |&turn| state.tree[turn].played.dice);
    state.move_head(node, dice.filter(|_| !is_over));
    if !is_over {
        state.places.waiting = later[carried..].to_vec();
    }
    state.go_to_head();
    let rest = match illegal {
        None => "",
        Some(_) if is_over => " The game now ends there.",
        Some(_) => " The next is no longer legal.",
    };
    let turns = counted(carried, "later turn");
    format!("Corrected, with {turns}.{rest} The old line stays as a side line.")
}
