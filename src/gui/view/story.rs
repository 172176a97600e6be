//! What happened in a turn that a player might not expect or notice, each with its rule in a sentence.

use serde::Serialize;

use crate::game::{
    Board, Ending, Family, Kind, Move, PartialTurn, Position, Roll, Seat, Step, Turn,
};
use crate::gui::state::State;
use crate::notation::counted;
use crate::render::{Names, listed};

#[derive(Serialize)]
pub struct Event {
    /// One word, which the page marks the turn by.
    kind: &'static str,
    text: String,
}

pub fn names(state: &State) -> Names {
    Names::new(state.players().each_ref().map(|player| Some(&*player.name)))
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
        if (board.pieces(seat, Kind::Pawn) & Board::far_edge(seat)).contains(made.to) {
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
        Ending::LastArmy => format!("Only {mover} has pieces left, and the highest score wins."),
        Ending::NoProgress => format!(
            "{} turns went by with no capture or pawn move, and the highest score wins.",
            position.quiet_turns()
        ),
        Ending::LastKing => {
            format!("Only {mover} is left, and takes any dead kings. The highest score wins.")
        }
        Ending::Repetition => {
            "The same position has come up for the third time, and the highest score wins."
                .to_owned()
        }
        Ending::BareKings => {
            "Two kings are left, with nothing more to take. The highest score wins.".to_owned()
        }
    };
    let winners: Vec<_> = position.winners().map(|seat| names.of(seat).to_owned()).collect();
    let (verb, points) = (
        if winners.len() > 1 { "share the win" } else { "wins" },
        position.points().into_iter().max()?,
    );
    Some((format!("{} {verb} with {points}", listed(&winners)), reason))
}
