//! The turns of a record in the order in which they are written, with each side line after the turn that
//! it replaces.

use std::collections::BTreeMap;

use super::Marks;
use super::entry::{Place, Record};
use crate::game::{Played, Position};

pub(super) struct Written<'a> {
    /// The position in which it is played.
    pub position: Position,
    pub played: Played,
    pub marks: Option<&'a Marks>,
    pub comment: &'a str,
}

#[expect(clippy::large_enum_variant, reason = "nearly all items are turns")]
pub(super) enum Item<'a> {
    Turn(Written<'a>),
    Open,
    Close,
}

/// What is still to be written.
enum Step {
    /// The turn that leads to a place, from the position before it.
    Turn(Place, Position),
    /// The turns that follow a place.
    From(Place, Position),
    Open,
    Close,
}

impl Record {
    /// Side lines may nest to any depth, so this keeps a stack of its own.
    pub(super) fn movetext(&self) -> impl Iterator<Item = Item<'_>> {
        let mut sides = BTreeMap::<_, Vec<_>>::new();
        for (index, side) in self.side_turns.iter().enumerate() {
            sides.entry(side.from).or_default().push(Place::Side(index));
        }
        let mut steps = vec![Step::From(Place::Main(0), *self.game.start())];
        std::iter::from_fn(move || {
            loop {
                match steps.pop()? {
                    Step::Open => return Some(Item::Open),
                    Step::Close => return Some(Item::Close),
                    Step::Turn(place, position) => {
                        return Some(Item::Turn(self.written(place, position)));
                    }
                    Step::From(place, position) => {
                        let sides = sides.get(&place).map_or(&[][..], Vec::as_slice);
                        let (first, others) = match (place, sides) {
                            (Place::Main(turns), _) if turns < self.game.turns().len() => {
                                (Some(Place::Main(turns + 1)), sides)
                            }
                            (Place::Main(0), _) => (None, sides),
                            (Place::Side(_), [first, others @ ..]) => (Some(*first), others),
                            _ => continue,
                        };
                        let onward = |to| {
                            Step::From(to, position.after(self.written(to, position).played.turn))
                        };
                        steps.extend(first.map(onward));
                        for &other in others.iter().rev() {
                            steps.extend([
                                Step::Close,
                                onward(other),
                                Step::Turn(other, position),
                                Step::Open,
                            ]);
                        }
                        steps.extend(first.map(|first| Step::Turn(first, position)));
                    }
                }
            }
        })
    }

    fn written(&self, place: Place, position: Position) -> Written<'_> {
        match place {
            Place::Main(turns) => Written {
                position,
                played: self.game.turns()[turns - 1],
                marks: self.marks.get(&turns),
                comment: self.comments.get(&turns).map_or("", String::as_str),
            },
            Place::Side(index) => {
                let side = &self.side_turns[index];
                Written {
                    position,
                    played: side.played,
                    marks: Some(&side.marks),
                    comment: &side.comment,
                }
            }
        }
    }
}
