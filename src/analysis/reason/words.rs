//! A cause as plain sentences.

use super::cause::Cause;
use super::event::{Deed, Event, deeds};
use crate::game::{Move, Piece, Position, Seat, Square, Turn};
use crate::notation::{counted, file_name, rank_name, said};

/// A longer way to an event is left to the line.
const MOST_TURNS_SAID: usize = 5;

pub fn say(position: &Position, cause: &Cause<'_>, best: Turn, gainer: Option<Seat>) -> String {
    let best = said(position, best);
    let sentence = match *cause {
        Cause::Loss(event) => loss(position, event),
        Cause::KingExposed { attack: (before, turn), loss } => format!(
            "It exposes the king to two rivals in turn: {}'s {} brings it under attack, and {} takes it.",
            before.seat().name(),
            said(&before, turn),
            owned(loss.piece),
        ),
        Cause::KingChased([played, other]) => format!(
            "It lets the king be chased: the engine's line has {played} checks against it, and that after {best} has {}.",
            if other == 0 { "none".to_owned() } else { other.to_string() }
        ),
        Cause::Trade { gain, loss, feeds_leader } => {
            let leader = if feeds_leader { ", to go ahead of everyone" } else { "" };
            let taking = match throws(loss) {
                Some(throws) => format!("can take it with {throws}"),
                None => "takes it".to_owned(),
            };
            format!(
                "It is a bad trade: the {} gets {}, but {} {taking}{leader}.",
                loss.prey().map_or("piece", |(victim, _)| victim.kind().name()),
                gain.prey().map_or(String::new(), |(victim, _)| prey(&gain.before, victim)),
                loss.seat().name(),
            )
        }
        Cause::Gift(event) => {
            format!(
                "It lets {} {}{}{}.",
                event.seat().name(),
                to_do(event),
                when(event),
                way(position, event)
            )
        }
        Cause::Missed(event) if event.ply() == 0 => {
            format!("It misses the chance to {}, by {best}.", to_do(event))
        }
        Cause::Missed(event) => match throws(event) {
            Some(throws) => {
                format!("It misses {best}, which threatens to {} with {throws}.", to_do(event))
            }
            None => format!(
                "It misses {best}, which goes on to {}{}{}.",
                to_do(event),
                when(event),
                way(position, event)
            ),
        },
        Cause::EarlyEnd { end, turns } => early_end(position.seat(), end, turns),
        Cause::MissedClaim => "Resigning would have claimed first place at once.".to_owned(),
        Cause::MissedResignation => {
            "Resigning would have given a better place than playing on.".to_owned()
        }
        Cause::Resignation => format!("Playing on with {best} was likely to give a better place."),
        Cause::None => format!("There is no short reason: {best} does better in the long run."),
    };
    let gain = gainer.map(|seat| format!(" In the end {} gains most.", seat.name()));
    sentence + &gain.unwrap_or_default()
}

fn early_end(mover: Seat, end: &Position, turns: usize) -> String {
    let when = match turns - 1 {
        0 => "at once".to_owned(),
        more => format!("after {}", counted(more, "more turn")),
    };
    let (what, points) = match end.claim() {
        Some(claimed) => (format!("lets {} claim the win", end.seat().name()), claimed.points()),
        None => ("ends the game".to_owned(), end.points()),
    };
    let own = points[mover.index()];
    let place = ["first", "second", "third", "last"][points.iter().filter(|&&it| it > own).count()];
    let shared = if points.iter().filter(|&&it| it == own).count() > 1 { "equal " } else { "" };
    format!("It {what} {when}, with {} {shared}{place} on {}.", mover.name(), counted(own, "point"))
}

pub fn threat(event: &Event) -> String {
    format!("{} threatens to {}{}.", event.seat().name(), to_do(event), when(event))
}

fn loss(start: &Position, event: &Event) -> String {
    let Some((victim, square)) = event.prey() else { return String::new() };
    let piece = format!("the {} on {}", victim.kind().name(), name_of(start, square));
    let rounds = event.seats[1..].iter().filter(|&&seat| seat == start.seat()).count();
    match throws(event) {
        Some(throws) => {
            format!("It leaves {piece} to {}, who can take it with {throws}.", event.seat().name())
        }
        None if rounds == 0 => {
            format!("It leaves {piece} to be taken by {}{}.", owned(event.piece), way(start, event))
        }
        None => format!(
            "It leads to a loss {} later: {} takes {piece}{}.",
            if rounds == 1 { "a round".to_owned() } else { counted(rounds, "round") },
            owned(event.piece),
            way(start, event)
        ),
    }
}

/// The turns that lead up to an event, unless the board after the first turn already shows it.
fn way(start: &Position, event: &Event) -> String {
    let mut position = start.after(event.line[0].turn);
    let [then, now] = [&position, &event.before].map(Position::board);
    let is_plain = event.turn().moves().all(|Move { from, to }| {
        let is_same = then.at(from) == now.at(from) && then.at(to) == now.at(to);
        is_same && then.targets(event.piece, from).contains(to)
    });
    if is_plain || start.rules().has_dice() {
        return String::new();
    } else if event.ply() > MOST_TURNS_SAID + 1 {
        return format!(" after {} more turns of the engine's line", event.ply() - 1);
    }
    let mut turns = Vec::new();
    for played in &event.line[1..event.ply()] {
        turns.push(said(&position, played.turn));
        position = position.after(played.turn);
    }
    format!(" after {}", turns.join(", "))
}

fn to_do(event: &Event) -> String {
    match event.deed {
        Deed::Capture { victim, square, .. } => {
            format!("take {} on {}", prey(&event.before, victim), name_of(&event.before, square))
        }
        Deed::Checks { kings: 2, .. } => "check two kings for a point".to_owned(),
        Deed::Checks { points, .. } => format!("check three kings for {points} points"),
        Deed::Promotion(kind) => format!("promote a pawn to {}", with_article(kind.name())),
        Deed::Triumph => "take three boats by a triumph".to_owned(),
        Deed::ThreeKings => "end the game with the three kings".to_owned(),
    }
}

/// How an event after the first turn comes about.
fn when(event: &Event) -> String {
    match throws(event) {
        Some(throws) => format!(", with {throws}"),
        None => format!(", by {}", said(&event.before, event.turn())),
    }
}

/// For an event that waits on a throw: the throws that allow it.
fn throws(event: &Event) -> Option<String> {
    let faces = event.before.rules().faces.clone().filter(|_| event.ply() > 0)?;
    let all = faces.len().pow(2);
    let allows = |roll| {
        let does_it =
            |&turn: &Turn| deeds(&event.before, turn).iter().any(|&(_, deed)| deed == event.deed);
        event.before.legal_turns(roll).iter().any(does_it)
    };
    let rolls = event.before.rules().rolls.iter().filter(|&&(roll, _)| allows(roll));
    let count = (all as f32 * rolls.map(|&(_, chance)| chance).sum::<f32>()).round();
    Some(format!("{count} throw{} in {all}", if count == 1.0 { "" } else { "s" }))
}

fn owned(piece: Piece) -> String {
    format!("{}'s {}", piece.seat().name(), piece.kind().name())
}

fn prey(position: &Position, piece: Piece) -> String {
    match position.out().contains(piece.seat()) {
        true => format!("the dead {}", piece.kind().name()),
        false => owned(piece),
    }
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with('e') { "an" } else { "a" })
}

fn name_of(position: &Position, square: Square) -> String {
    let variant = position.variant();
    format!("{}{}", file_name(variant, square.file()), rank_name(variant, square.rank()))
}
