//! What happened in a turn that a player might not expect or notice, each with its rule in a sentence.

use serde::Serialize;

use crate::game::{
    Bitboard, Board, Ending, Family, Kind, Move, PartialTurn, Position, Roll, Seat, Step, Turn,
};
use crate::gui::state::State;
use crate::gui::tree::{Node, NodeId, ROOT, Tree};
use crate::notation::counted;
use crate::record::OUT_OF_TIME;
use crate::render::{Names, listed};

/// In play, the events of no more turns than this are told at a time.
const MOST_TOLD_TURNS: usize = 4;

#[derive(Serialize)]
pub struct Event {
    /// One word, which the page marks the turn by.
    kind: &'static str,
    text: String,
}

pub fn names(state: &State) -> Names {
    Names::new(state.names().each_ref().map(|name| Some(&**name)))
}

/// The words for a turn by which a seat leaves the game.
pub fn exit(node: &Node) -> Option<&'static str> {
    let word = if node.is_timeout() { OUT_OF_TIME } else { "resign" };
    (node.played.turn == Turn::RESIGN).then_some(word)
}

/// The events of the `recent` turns. In play they go back to a person's last choice, so that the engines'
/// answers do not wipe them before they are read.
pub fn told(state: &State, recent: &[NodeId], names: &Names) -> Vec<Event> {
    let tree = &state.tree;
    let mut since = recent.first().map_or(usize::MAX, |&node| tree[node].ply);
    if state.places.cursor.is_none() {
        since = since.min(state.last_decision().map_or(0, |node| tree[node].ply));
    }
    let turns = tree.ancestors(state.shown().node);
    let turns = turns.take_while(|&node| node != ROOT && tree[node].ply >= since);
    let eventful = turns.map(|node| events_of(tree, node, names)).filter(|it| !it.is_empty());
    Vec::from_iter(eventful.take(MOST_TOLD_TURNS)).into_iter().rev().flatten().collect()
}

/// Those of a turn that was played.
pub fn events_of(tree: &Tree, node: NodeId, names: &Names) -> Vec<Event> {
    let before = tree.before(node);
    if !tree[node].is_timeout() {
        return events(before, tree[node].played.turn, names);
    }
    let text = format!("{} is out of time, and its army is dead.", names.of(before.seat()));
    vec![Event { kind: "out", text }]
}

/// Those of a legal turn, or of its first move.
pub fn events(position: &Position, turn: Turn, names: &Names) -> Vec<Event> {
    let (mut partial, mut teller) =
        (position.begin(Roll::FREE), Teller { names, events: Vec::new() });
    if turn == Turn::RESIGN {
        teller.tell("out", format!("{} resigns, and its army is dead.", names.of(position.seat())));
    }
    for made in turn.moves() {
        let before = partial;
        let Ok(step) = partial.play(made) else { break };
        match position.rules().family {
            Family::Historic => teller.historic(&before, made, &step, &partial),
            Family::Modern => teller.modern(position, made, &step, &partial.end()),
        }
    }
    teller.events
}

struct Teller<'a> {
    names: &'a Names,
    events: Vec<Event>,
}

impl Teller<'_> {
    fn tell(&mut self, kind: &'static str, text: String) {
        self.events.push(Event { kind, text });
    }

    fn historic(&mut self, before: &PartialTurn, made: Move, step: &Step, after: &PartialTurn) {
        let (seat, names, board) = (before.seat(), self.names, after.board());
        let mover = names.of(seat);
        if step.captures.iter().any(|&(square, _)| square != made.to) {
            self.tell("triumph", format!("Triumph of the boat: {mover} completes a square of four boats, and takes the other three."));
        }
        for &(square, piece) in &step.promotions {
            let (owner, kind) = (names.of(piece.seat()), piece.kind().name());
            self.tell("promotion", match square == made.to {
                true => format!("The pawn of {owner} reaches {square}, and becomes the {kind} of that line."),
                false => format!("{owner} has lost the {kind}, so the pawn that waited on {square} becomes one."),
            });
        }
        if (board.pieces(seat, Kind::Pawn) & Bitboard::far_edge(seat)).contains(made.to) {
            let kind = Board::promotion(seat, made.to).name();
            self.tell(
                "waiting",
                format!(
                    "The pawn on {} waits: it becomes the {kind} when {mover} loses that piece.",
                    made.to
                ),
            );
        }
        for victim in Seat::ALL {
            if board.army(victim).is_empty() && !before.board().army(victim).is_empty() {
                self.tell("out", format!("{} has lost the last piece, and takes no more turns. The points still count.", names.of(victim)));
            }
        }
        let (was, is) = (before.end(), after.end());
        if is.holds_three_kings(seat) {
            self.tell("kings", format!("{mover} has taken all three kings and still has a king, which scores 54 and ends the game."));
        } else if is.kings_taken().has_all(seat) && !was.kings_taken().has_all(seat) {
            self.tell("kings", format!("{mover} has taken all three kings, but has no king. The 54 come only if a pawn becomes one."));
        }
    }

    fn modern(&mut self, before: &Position, made: Move, step: &Step, after: &Position) {
        let (seat, names) = (before.seat(), self.names);
        let mover = names.of(seat);
        if !step.promotions.is_empty() {
            self.tell(
                "promotion",
                format!("The pawn of {mover} reaches its far edge, and becomes a boat."),
            );
        }
        for victim in after.out().iter().filter(|&victim| !before.out().contains(victim)) {
            self.tell("out", format!("{mover} takes the king of {}, whose army dies. Its pieces still block, but are worth nothing.", names.of(victim)));
        }
        let (kings, points) =
            after.board().at(made.to).map_or((0, 0), |piece| after.checks(made, piece));
        if points > 0 {
            self.tell(
                "checks",
                format!(
                    "{mover} checks {kings} kings at once, which scores {}.",
                    counted(points, "point")
                ),
            );
        }
    }
}

/// Who won, and why.
pub fn ending(position: &Position, names: &Names) -> Option<(String, String)> {
    let mover = names.of(position.seat());
    let reason = match position.ending()? {
        Ending::ThreeKings => {
            let captor = Seat::ALL.into_iter().find(|&seat| position.holds_three_kings(seat))?;
            format!("{} has taken all three kings.", names.of(captor))
        }
        Ending::LastArmy => format!("Only {mover} has pieces left."),
        Ending::NoProgress => {
            format!("{} turns went by with no capture or pawn move.", position.quiet_turns())
        }
        Ending::LastKing => format!("Only {mover} is left."),
        Ending::Repetition => "The same position has come up for the third time.".to_owned(),
        Ending::BareKings => "Two kings are left, with nothing more to take.".to_owned(),
    };
    let reason = match position.ending()? {
        Ending::ThreeKings => reason,
        _ => format!("{reason} {}The highest score wins.", award(position, names)),
    };
    let winners: Vec<_> = position.winners().map(|seat| names.of(seat).to_owned()).collect();
    let verb = if winners.len() > 1 { "share the win" } else { "wins" };
    let points = position.points().into_iter().max()?;
    Some((format!("{} {verb} with {points}", listed(&winners)), reason))
}

/// A sentence on the points that the ending gave, with a space after it; empty if it gave none.
fn award(end: &Position, names: &Names) -> String {
    if end.rules().family != Family::Modern {
        return String::new();
    }
    let parts = [(end.points_for_draw(), "the draw"), (end.share_of_dead_kings(), "dead kings")];
    let parts = parts.into_iter().filter(|&(points, _)| points > 0);
    let parts: Vec<_> =
        parts.map(|(points, cause)| format!("{} for {cause}", counted(points, "point"))).collect();
    let living = Seat::ALL.into_iter().filter(|&seat| end.is_playing(seat));
    let living: Vec<_> = living.map(|seat| names.of(seat).to_owned()).collect();
    let verb = if living.len() > 1 { "each get" } else { "gets" };
    match parts[..] {
        [] => String::new(),
        _ => format!("{} {verb} {}. ", listed(&living), listed(&parts)),
    }
}
