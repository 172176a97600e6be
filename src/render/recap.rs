//! One player's game in a few plain sentences.

use super::report::short_name;
use crate::analysis::{Class, Reason, Review, ReviewedTurn};
use crate::game::{Position, Seat};
use crate::notation::{counted, said};

/// How many of a player's worst turns are named.
const COSTLIEST: usize = 3;

/// What each seat is called in a sentence: its player with its colour, as in "Ada (Red)". A name that does not
/// tell it from another seat is left out.
pub struct Names([String; 4]);

impl Names {
    pub fn new(players: [Option<&str>; 4]) -> Self {
        Self(Seat::ALL.map(|seat| {
            let is_own =
                |name: &&str| players.iter().filter(|other| **other == Some(name)).count() == 1;
            let name =
                players[seat.index()].filter(|name| !name.is_empty() && *name != seat.name());
            name.filter(is_own).map_or(seat.name().to_owned(), |name| {
                format!("{} ({})", short_name(name), seat.name())
            })
        }))
    }

    pub fn of(&self, seat: Seat) -> &str {
        &self.0[seat.index()]
    }
}

/// Such as "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Whether a recap tells the best turns. The board holds them back, so that a person can look for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Told,
    HeldBack,
}

pub struct Recap {
    /// How the game went, and how much of that was luck and how much play.
    pub sentences: Vec<String>,
    /// The turn that decided most, and the costliest ones, each with its number.
    pub turns: Vec<(usize, String)>,
}

impl Recap {
    pub fn new(review: &Review, seat: Seat, names: &Names, answers: Answers) -> Self {
        let sentences = [Some(result(review, seat)), luck(review, seat), Some(play(review, seat))];
        let mut errors: Vec<_> =
            review.turns_from(Class::Inaccuracy).filter(|it| it.seat() == seat).collect();
        errors.sort_by(|a, b| b.verdict.loss.total_cmp(&a.verdict.loss));
        errors.truncate(COSTLIEST);
        let decisive = turning_point(review, seat, names);
        let costliest = errors.iter().map(|turn| {
            let loss = amount(review, turn.verdict.loss);
            let best = match answers {
                Answers::Told => format!("; {} was best", said(&turn.position, turn.verdict.best)),
                Answers::HeldBack => String::new(),
            };
            let is_decisive = decisive.as_ref().is_some_and(|(number, _)| *number == turn.number);
            let verb = if is_decisive { "decided most. It cost" } else { "cost" };
            let is_told = |it: &&Reason| answers == Answers::Told || it.kind.is_of_played_line();
            let why = review
                .reason(turn)
                .filter(is_told)
                .map_or(String::new(), |it| format!(" {}", it.text));
            (turn.number, format!("{} {verb} {loss}{best}.{why}", label(turn)))
        });
        let is_other = |(number, _): &(usize, _)| errors.iter().all(|turn| turn.number != *number);
        let turns = decisive.clone().filter(is_other).into_iter().chain(costliest).collect();
        Self { sentences: sentences.into_iter().flatten().collect(), turns }
    }
}

fn amount(review: &Review, size: f32) -> String {
    match review.variant.rules().counts_places {
        true => format!("{:.2} places", size.abs()),
        false => format!("{:.1} points", size.abs()),
    }
}

fn label(turn: &ReviewedTurn) -> String {
    let played = match turn.is_timeout {
        true => "running out of time".to_owned(),
        false => said(&turn.position, turn.played.turn),
    };
    format!("In round {}, {played}", turn.position.round())
}

fn result(review: &Review, seat: Seat) -> String {
    let forecast = review.forecasts().last().unwrap_or(&review.opening);
    let Some(end) = Some(review.end).filter(Position::is_over) else {
        if review.end.out().contains(seat) {
            return "This seat is out, and the game is not over.".to_owned();
        }
        return format!(
            "The game is not over, and the chance to win is {:.0}%.",
            100.0 * forecast.wins[seat.index()]
        );
    };
    let own = end.points()[seat.index()];
    let count =
        |holds: fn(&u16, &u16) -> bool| end.points().iter().filter(|it| holds(it, &own)).count();
    let place = ["first", "second", "third", "last"][count(u16::gt)];
    let shared = if count(u16::eq) > 1 { "equal " } else { "" };
    format!("Came {shared}{place}, with {}.", counted(own, "point"))
}

fn luck(review: &Review, seat: Seat) -> Option<String> {
    let luck = review.account(seat).luck;
    review.variant.rules().has_dice().then(|| match luck {
        _ if review.turns.iter().any(ReviewedTurn::lacks_dice) => {
            "Some dice are missing, so the luck is unknown.".to_owned()
        }
        ..-0.5 => format!("The dice took {} of lead.", amount(review, luck)),
        0.5.. => format!("The dice gave {} of lead.", amount(review, luck)),
        _ => "The dice were even.".to_owned(),
    })
}

fn play(review: &Review, seat: Seat) -> String {
    let account = review.account(seat);
    if account.errors == [0; 3] {
        return "No turn was costly.".to_owned();
    }
    let is_known = review.turns.iter().all(|turn| turn.played.dice.is_some());
    let weight = match account.luck.abs() > account.loss {
        _ if !is_known => "",
        true => ", so luck counted for more than play",
        false => ", so play counted for more than luck",
    };
    format!("Weaker turns gave up {} in all{weight}.", amount(review, account.loss))
}

/// The turn, with its throw, that moved the seat's forecast most.
fn turning_point(review: &Review, seat: Seat, names: &Names) -> Option<(usize, String)> {
    let merits: Vec<_> =
        review.forecasts().map(|it| it.merit(review.variant.rules(), seat)).collect();
    let swings = review.turns.iter().zip(merits.windows(2).map(|pair| pair[1] - pair[0]));
    let (turn, swing) = swings.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let way = if swing > 0.0 { "gained" } else { "lost" };
    let by =
        if turn.seat() == seat { String::new() } else { format!(" by {}", names.of(turn.seat())) };
    let dice = turn.played.dice.map_or(String::new(), |dice| format!(" after a throw of {dice}"));
    let text = format!("{}{by}{dice} decided most: {} {way}.", label(turn), amount(review, swing));
    (swing.abs() >= Class::Inaccuracy.threshold(review.variant)).then_some((turn.number, text))
}
