//! What happens after a turn.

use crate::game::{
    Ending, Family, History, Kind, Piece, Played, Position, Roll, Seat, Square, Turn,
};
use crate::search::OnePly;

/// Gives the best turn of a position without dice.
pub type Reply<'a> = &'a mut dyn FnMut(&Position, &History) -> Option<Turn>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// `points` is what it scores.
    Capture {
        victim: Piece,
        square: Square,
        points: u8,
    },
    Checks {
        kings: usize,
        points: u16,
    },
    Promotion(Kind),
    Triumph,
    ThreeKings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The piece that moves.
    pub piece: Piece,
    pub deed: Deed,
    /// Up to and with its turn.
    pub line: Vec<Played>,
    /// The seat of each of those turns.
    pub seats: Vec<Seat>,
    /// The position before that turn.
    pub before: Position,
    /// With dice: that of the rolls with which its seat would do it.
    pub chance: f32,
    /// Whether the line is cut off after it, so that no answer is seen.
    pub is_last: bool,
}

impl Event {
    pub fn seat(&self) -> Seat {
        self.piece.seat()
    }

    /// 0 for the turn that is judged.
    pub fn ply(&self) -> usize {
        self.line.len() - 1
    }

    /// The piece that is taken, and where.
    pub fn prey(&self) -> Option<(Piece, Square)> {
        match self.deed {
            Deed::Capture { victim, square, .. } => Some((victim, square)),
            _ => None,
        }
    }

    /// Whether it puts a seat of `modern` out.
    pub fn is_fatal(&self) -> bool {
        let is_living_king = |(victim, _): (Piece, _)| {
            victim.kind() == Kind::King && self.before.is_playing(victim.seat())
        };
        self.before.rules().family == Family::Modern && self.prey().is_some_and(is_living_king)
    }

    pub fn turn(&self) -> Turn {
        self.line[self.ply()].turn
    }

    /// Whether the same seat gains the same, wherever and whenever.
    pub fn is_like(&self, other: &Self) -> bool {
        self.seat() == other.seat()
            && match (self.deed, other.deed) {
                (Deed::Capture { victim, .. }, Deed::Capture { victim: other, .. }) => {
                    victim == other
                }
                (deed, other) => deed == other,
            }
    }
}

pub struct Story {
    /// Without dice, the line that the events are from. With dice each event has its own.
    pub line: Vec<Played>,
    pub events: Vec<Event>,
    /// The position after the line, if the game is over there or the mover can claim it.
    pub end: Option<Position>,
}

fn undiced(turn: Turn) -> Played {
    Played { dice: None, turn }
}

impl Story {
    fn begin(start: &Position, turn: Turn) -> Self {
        let line = vec![undiced(turn)];
        Self { events: events(start, &line, 1.0), line, end: None }
    }

    pub fn of_throws(one_ply: &mut OnePly, start: &Position, turn: Turn) -> Self {
        let mut story = Self::begin(start, turn);
        story.end = Some(start.after(turn)).filter(Position::is_over);
        story.add_throws(one_ply, start);
        story
    }

    /// Follows `turns`, and then `reply`, until the mover has had so many more turns or is out.
    pub fn of_line(
        reply: Reply<'_>,
        (start, history): (&Position, &History),
        turns: &[Turn],
        mut rounds: usize,
    ) -> Self {
        let mut story = Self::begin(start, turns[0]);
        let mut history = history.clone();
        let mut position = history.advance(start, start.after(turns[0]));
        while rounds > 0 && !position.is_over() && position.claim().is_none() {
            let goes_on = position.is_playing(start.seat());
            let known = turns.get(story.line.len()).copied();
            let Some(turn) = known.or_else(|| goes_on.then(|| reply(&position, &history))?) else {
                break;
            };
            rounds -= usize::from(position.seat() == start.seat());
            story.line.push(undiced(turn));
            let events = events(start, &story.line, 1.0).into_iter();
            story.events.extend(events.map(|event| Event { is_last: rounds == 0, ..event }));
            position = history.advance(&position, position.after(turn));
        }
        story.end = Some(position).filter(|it| it.is_over() || it.claim().is_some());
        story
    }

    /// What each seat would do with each roll on its next turn, if those before it passed.
    fn add_throws(&mut self, one_ply: &mut OnePly, start: &Position) {
        let mover = start.seat();
        let mut position = start.after(self.line[0].turn);
        let mut passes = self.line.clone();
        while !position.is_over() && position.is_playing(mover) {
            let first = self.events.len();
            for choice in one_ply.choices(&position) {
                let played = Played { dice: choice.roll.dice(), turn: choice.turn };
                for event in events(start, &[&passes[..], &[played]].concat(), choice.chance) {
                    match self.events[first..].iter_mut().find(|known| known.deed == event.deed) {
                        Some(known) => known.chance += event.chance,
                        None => self.events.push(event),
                    }
                }
            }
            if position.seat() == mover {
                break;
            }
            passes.push(undiced(Turn::PASS));
            position = position.after(Turn::PASS);
        }
    }
}

/// Those of the last turn of a line.
fn events(start: &Position, line: &[Played], chance: f32) -> Vec<Event> {
    let Some((last, earlier)) = line.split_last() else { return Vec::new() };
    let mut before = *start;
    let mut seats = vec![start.seat()];
    for played in earlier {
        before = before.after(played.turn);
        seats.push(before.seat());
    }
    let event = |(piece, deed)| Event {
        piece,
        deed,
        line: line.to_vec(),
        seats: seats.clone(),
        before,
        chance,
        is_last: false,
    };
    deeds(&before, last.turn).into_iter().map(event).collect()
}

/// What a legal turn does, each with the piece that does it.
pub fn deeds(before: &Position, turn: Turn) -> Vec<(Piece, Deed)> {
    let mut deeds = Vec::new();
    let mut partial = before.begin(Roll::FREE);
    for made in turn.moves() {
        let Some(piece) = partial.board().at(made.from) else { break };
        let Ok(step) = partial.play(made) else { break };
        let mut add = |deed| deeds.push((piece, deed));
        let is_triumph = step.captures.len() >= 3;
        for &(square, victim) in &step.captures {
            let points = before.prize(victim);
            if points > 0 && (square == made.to || !is_triumph) {
                add(Deed::Capture { victim, square, points });
            }
        }
        if is_triumph {
            add(Deed::Triumph);
        }
        if let Some((_, new)) = step.promotions.iter().find(|(_, new)| new.seat() == piece.seat()) {
            add(Deed::Promotion(new.kind()));
        }
        let after = partial.end();
        if after.ending() == Some(Ending::ThreeKings) {
            add(Deed::ThreeKings);
        }
        if before.rules().family == Family::Modern {
            let (kings, points) = after.checks(made, after.board().at(made.to).unwrap_or(piece));
            if points > 0 {
                add(Deed::Checks { kings, points });
            }
        }
    }
    deeds
}
