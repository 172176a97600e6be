//! A reviewed game in words and tables, for the terminal and the page alike.

use std::fmt;

use super::table::Column::{Figure, Text};
use super::table::{Table, rounded, signed};
use crate::analysis::{Class, Judgement, Review, ReviewedTurn};
use crate::game::Seat;
use crate::notation::{counted, spoken};
use crate::record::{OUT_OF_TIME, Record};

/// How many of the worst turns are named again under the tables.
const COSTLIEST: usize = 3;
const MOST_NAME_CHARACTERS: usize = 60;

/// `Display` writes it for a terminal.
pub struct GameReport<'a> {
    /// The game's place in the files, from 1.
    pub number: u64,
    pub record: &'a Record,
    pub review: &'a Review,
}

impl GameReport<'_> {
    /// What sort of game it was, and how it ended.
    pub fn outline(&self) -> String {
        let end = self.record.game.position();
        let winners: Vec<_> = end.winners().map(Seat::name).collect();
        let ending = match (end.ending(), &self.record.forfeit) {
            (Some(ending), _) => format!("{ending}, won by {}", winners.join(" and ")),
            (None, Some(forfeit)) => format!("forfeited by {}", forfeit.seat.name()),
            (None, None) => "unfinished".to_owned(),
        };
        let turns = counted(self.review.turns.len(), "turn");
        let depths = self.depths().map_or(String::new(), |it| format!("; searched to {it}"));
        format!("{}, {turns}, {ending}{depths}", end.variant())
    }

    /// Such as "depth 6" or "depths 11 to 20", if the game has a turn.
    pub fn depths(&self) -> Option<String> {
        Some(match self.review.depths()?.into_inner() {
            (least, most) if least == most => format!("depth {most}"),
            (least, most) => format!("depths {least} to {most}"),
        })
    }

    /// What the reader must know in order to read the figures rightly.
    pub fn caveats(&self) -> Vec<String> {
        let end = self.record.game.position();
        let mut caveats = Vec::from_iter(self.record.dispute());
        if !end.is_over() {
            let figure = if end.rules().counts_places { "place" } else { "lead" };
            caveats.push(format!("The game was not played out, so each {figure} is a forecast."));
        }
        if end.rules().counts_places {
            caveats.push(
                "A loss is in places: 0.50 is an even chance of finishing one place lower."
                    .to_owned(),
            );
        } else if !end.rules().has_dice() {
            caveats.push("There are no dice, and so there is no luck.".to_owned());
        }
        let estimated = self.review.turns.iter().rposition(|turn| !turn.verdict.is_exact);
        let first_exact = estimated.map_or(0, |index| index + 1);
        // The last turn of many games is exact only because it ends them.
        if let [first, _, ..] = &self.review.turns[first_exact..] {
            let round = first.position.round();
            caveats.push(format!(
                "The ending is solved in round {round}, and from there the losses are exact."
            ));
        }
        if self.review.turns.iter().any(|turn| turn.verdict.is_close) {
            caveats.push(
                "A close call is so near the least mistake or blunder that a deeper search may well mark it otherwise. It is called a mistake only if it is clearly one."
                    .to_owned(),
            );
        }
        let lacking = self.review.turns.iter().filter(|turn| turn.lacks_dice()).count();
        if lacking > 0 {
            caveats.push(format!(
                "The dice of {} are missing: there the luck is unknown, and the loss is the least \
                 under any roll.",
                counted(lacking, "turn")
            ));
        }
        caveats
    }

    pub fn turns(&self) -> Table {
        let mut table = Table::new(&[
            Figure("turn"),
            Figure("round"),
            Text("seat"),
            Text("dice"),
            Text("played"),
            Text("best"),
            Figure("loss"),
            Figure("luck"),
            Text("note"),
        ]);
        for turn in &self.review.turns {
            let ReviewedTurn { played, verdict, .. } = *turn;
            let unknown = || if turn.lacks_dice() { "?".to_owned() } else { String::new() };
            let is_best = !shows_a_loss(turn);
            let cells = [
                turn.number.to_string(),
                turn.position.round().to_string(),
                turn.seat().name().to_owned(),
                played.dice.map_or_else(unknown, |dice| dice.to_string()),
                as_played(turn),
                if is_best { String::new() } else { spoken(&turn.position, verdict.best) },
                if is_best { String::new() } else { format!("{:.2}", verdict.loss) },
                played.dice.and(turn.own_luck()).map_or_else(unknown, signed),
                remarks(turn).join(", "),
            ];
            table.push(Some(turn.seat()), cells);
        }
        table.trimmed()
    }

    pub fn seats(&self) -> Table {
        let mut table = Table::new(&[
            Text("seat"),
            Figure("points"),
            Figure("place"),
            Figure("lead"),
            Figure("luck"),
            Figure("without luck"),
            Figure("loss a turn"),
            Figure("?!"),
            Figure("?"),
            Figure("??"),
            Text("player"),
        ]);
        let end = self.record.game.position();
        let has_luck = self.review.turns.iter().any(|turn| turn.played.dice.is_some());
        for seat in Seat::ALL {
            let account = self.review.account(seat);
            let if_luck = |value: f32| if has_luck { signed(value) } else { String::new() };
            let [inaccuracies, mistakes, blunders] = account.errors.map(|count| count.to_string());
            let cells = [
                seat.name().to_owned(),
                end.points()[seat.index()].to_string(),
                account.place.map_or(String::new(), |place| rounded(place, 2).to_string()),
                if account.place.is_none() { signed(account.lead) } else { String::new() },
                if_luck(account.luck),
                if_luck(account.adjusted_lead()),
                account.mean_loss().map_or("-".to_owned(), |loss| format!("{loss:.3}")),
                inaccuracies,
                mistakes,
                blunders,
                short_name(self.record.name(seat).unwrap_or_default()),
            ];
            table.push(Some(seat), cells);
        }
        table.trimmed()
    }

    /// The turns of this class or a worse one, the worst first.
    fn errors(&self, least: Class) -> impl Iterator<Item = &ReviewedTurn> {
        let mut errors: Vec<_> = self.review.turns_from(least).collect();
        errors.sort_by(|a, b| b.verdict.loss.total_cmp(&a.verdict.loss));
        errors.into_iter()
    }

    /// Only what these seats should look at.
    pub fn brief(&self, seats: &[Seat]) -> String {
        let lines = Vec::from_iter(seats.iter().flat_map(|&seat| self.costliest_of(seat)));
        format!("Game {}: {}\n{}\n\n", self.number, self.outline(), lines.join("\n"))
    }

    /// A line of its own, below that of the turn.
    fn why(&self, turn: &ReviewedTurn) -> String {
        self.review.reason(turn).map_or(String::new(), |reason| format!("\n  {}", reason.text))
    }

    fn costliest(&self) -> Vec<String> {
        let lines = self.errors(Class::Mistake).take(COSTLIEST).map(|turn| {
            let ReviewedTurn { number, played, verdict: Judgement { loss, best, .. }, .. } = turn;
            let seat = turn.seat().name();
            format!("Turn {number} cost {seat} {loss:.2}: {played}, where {best} was best.")
                + &self.why(turn)
        });
        lines.collect()
    }

    /// With the rounds and moves as chess.com shows them.
    fn costliest_of(&self, seat: Seat) -> Vec<String> {
        let own = self.errors(Class::Inaccuracy).filter(|turn| turn.seat() == seat);
        let lines =
            own.take(COSTLIEST).map(|turn @ ReviewedTurn { position, played, verdict, .. }| {
                let [played, best] = [played.turn, verdict.best].map(|turn| spoken(position, turn));
                format!(
                    "{}'s {}. {played} cost {:.2}, where {best} was best.",
                    seat.name(),
                    position.round(),
                    verdict.loss
                ) + &self.why(turn)
            });
        let lines: Vec<_> = lines.collect();
        if lines.is_empty() { vec![format!("{} made no costly move.", seat.name())] } else { lines }
    }
}

impl fmt::Display for GameReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Game {}: {}\n", self.number, self.outline())?;
        if !self.review.turns.is_empty() {
            writeln!(f, "{}", self.turns())?;
        }
        writeln!(f, "{}", self.seats())?;
        let costliest = match self.review.variant.rules().counts_places {
            true => Seat::ALL.into_iter().flat_map(|seat| self.costliest_of(seat)).collect(),
            false => self.costliest(),
        };
        let notes = [costliest, self.caveats()].concat();
        if notes.is_empty() { Ok(()) } else { writeln!(f, "{}\n", notes.join("\n")) }
    }
}

/// Whether the loss shows in two decimals. If not, another best turn is not worth naming.
pub fn shows_a_loss(turn: &ReviewedTurn) -> bool {
    turn.verdict.loss >= 0.005
}

/// The turn as the tables and the chart show it.
pub fn as_played(turn: &ReviewedTurn) -> String {
    if turn.is_timeout { OUT_OF_TIME.to_owned() } else { spoken(&turn.position, turn.played.turn) }
}

/// The words that apply to a turn.
pub fn remarks(turn: &ReviewedTurn) -> Vec<String> {
    let class = turn.verdict.class.map(|class| format!("{} {}", class.sign(), class.name()));
    let forced = (turn.verdict.forced && !turn.is_timeout).then(|| "forced".to_owned());
    let close = turn.verdict.is_close.then(|| "close call".to_owned());
    let undiced = turn.lacks_dice().then(|| "no dice".to_owned());
    [class, close, forced, undiced].into_iter().flatten().collect()
}

pub fn short_name(name: &str) -> String {
    let mut characters = name.chars();
    let head: String = characters.by_ref().take(MOST_NAME_CHARACTERS).collect();
    head + characters.next().map_or("", |_| "…")
}
