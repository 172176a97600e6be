//! Mistakes that have one clearly best answer, each as a record of its own.

use std::collections::HashSet;

use super::report::GameReport;
use crate::analysis::{Class, ReviewedTurn, player};
use crate::game::{Game, Played, Seat};
use crate::notation::said;
use crate::record::{Marks, Place, Record, SideTurn};

/// Those of these seats. The main line is the answer, and the side line what was played.
pub fn puzzles<'a>(
    report: &'a GameReport<'_>,
    seats: &'a [Seat],
) -> impl Iterator<Item = Record> + 'a {
    let mut answers = HashSet::new();
    let mistakes = report.review.turns_from(Class::Mistake);
    let own = mistakes.filter(|turn| seats.contains(&turn.seat()) && !turn.lacks_dice());
    own.filter_map(move |turn| {
        // A chance that is missed turn after turn is one puzzle.
        puzzle(report, turn).filter(|_| answers.insert((turn.seat(), turn.verdict.best)))
    })
}

fn puzzle(report: &GameReport<'_>, turn: &ReviewedTurn) -> Option<Record> {
    let ReviewedTurn { number, position, played, verdict, .. } = *turn;
    let reason = report.review.reason(turn).filter(|reason| reason.has_one_answer)?;
    let mut game = Game::new(position);
    game.play(Played { turn: verdict.best, ..played }).ok()?;
    let mut record = Record::new(game);
    record.tags.set("Event", "Puzzle");
    record.tags.set("Source", &format!("game {}, turn {number}", report.number));
    record.tags.set("Theme", reason.kind.name());
    for seat in Seat::ALL {
        player(report.record, seat).into_iter().for_each(|name| record.tags.set(seat.name(), name));
    }
    record.comment(0, &format!("Find the best turn for {}.", position.seat().name()));
    let comment = format!("The game had {}. {}", said(&position, played.turn), reason.text);
    record.side_turns.push(SideTurn {
        from: Place::Main(0),
        played,
        marks: Marks::default(),
        comment,
    });
    Some(record)
}
