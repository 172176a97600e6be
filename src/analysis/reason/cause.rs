//! Which difference between two lines matters most. Weights are in points of the mover's lead, roughly.

use super::event::{Deed, Event, Story};
use super::kind::ReasonKind;
use crate::game::{Bitboard, Family, Kind, Played, Position, Seat, Turn, attacks};

/// What is left of an event's weight for each turn that it lies further on, without dice and with.
const FADING: [f32; 2] = [0.93, 0.85];
/// With dice, what is left of a threat once the rivals have had their turns to meet it.
const THREAT_SHARE: f32 = 0.8;
/// What is left of a gain on the line's last turn, to which no answer is seen.
const LAST_TURN_SHARE: f32 = 0.35;
/// A piece that is lost also scores no more.
const OWN_PIECE: f32 = 1.3;
/// A king of `modern` takes its army with it: a rival's, and the mover's own.
const MODERN_KING: [f32; 2] = [5.0, 12.0];
/// What is taken off a capture for each point of the recapture.
const RECAPTURE_SHARE: f32 = 0.6;
/// What a rival's gain from a third seat costs the mover.
const RIVALS_SHARE: f32 = 0.4;
/// What it adds to a trade that the leader gains by it.
const LEADER: f32 = 1.5;

#[derive(Debug)]
pub enum Cause<'a> {
    /// A rival takes a piece of the mover's in the played line.
    Loss(&'a Event),
    /// The same for its king, after a turn of another rival has brought it under attack.
    KingExposed {
        attack: (Position, Turn),
        loss: &'a Event,
    },
    /// How often its king is checked in the played line, and in the best.
    KingChased([usize; 2]),
    /// The played turn captures, and the piece is then taken on that square.
    Trade {
        gain: &'a Event,
        loss: &'a Event,
        feeds_leader: bool,
    },
    /// A rival gains in another way in the played line.
    Gift(&'a Event),
    /// The mover gains in the best line.
    Missed(&'a Event),
    /// The played line ends the game, or lets a rival claim it, in this position.
    EarlyEnd {
        end: &'a Position,
        turns: usize,
    },
    MissedClaim,
    MissedResignation,
    Resignation,
    None,
}

impl Cause<'_> {
    pub fn kind(&self) -> ReasonKind {
        match self {
            Self::Loss(_) => ReasonKind::PieceLeft,
            Self::KingExposed { .. } => ReasonKind::KingExposed,
            Self::KingChased(_) => ReasonKind::KingChased,
            Self::Trade { .. } => ReasonKind::Trade,
            Self::Gift(_) => ReasonKind::GiftToRival,
            Self::Missed(event) => match event.deed {
                _ if event.ply() > 0 && event.before.rules().has_dice() => ReasonKind::MissedThreat,
                Deed::Capture { .. } | Deed::ThreeKings => ReasonKind::MissedCapture,
                Deed::Checks { .. } => ReasonKind::MissedChecks,
                Deed::Promotion(_) => ReasonKind::MissedPromotion,
                Deed::Triumph => ReasonKind::MissedTriumph,
            },
            Self::EarlyEnd { .. } => ReasonKind::EarlyEnd,
            Self::MissedClaim => ReasonKind::MissedClaim,
            Self::MissedResignation => ReasonKind::MissedResignation,
            Self::Resignation => ReasonKind::Resignation,
            Self::None => ReasonKind::None,
        }
    }

    /// The played line and the best one, each as far as the story or its event goes.
    pub fn lines(&self, [played, best]: &[Story; 2]) -> [Vec<Played>; 2] {
        let events = match *self {
            Self::Loss(event) | Self::Gift(event) => [Some(event), None],
            Self::KingExposed { loss, .. } | Self::Trade { loss, .. } => [Some(loss), None],
            Self::Missed(event) => [None, Some(event)],
            _ => [None; 2],
        };
        let line = |story: &Story, event: Option<&Event>| {
            event
                .filter(|it| it.line.len() > story.line.len())
                .map_or(&story.line, |it| &it.line)
                .clone()
        };
        [line(played, events[0]), line(best, events[1])]
    }
}

/// Nothing that weighs less than `least_weight` counts.
pub fn find<'a>(
    position: &Position,
    [played, best]: &'a [Story; 2],
    least_weight: f32,
) -> Cause<'a> {
    match [played, best].map(|story| story.line[0].turn) {
        [Turn::RESIGN, _] => return Cause::Resignation,
        [_, Turn::RESIGN] if position.claim().is_some() => return Cause::MissedClaim,
        [_, Turn::RESIGN] => return Cause::MissedResignation,
        _ => {}
    }
    let mover = position.seat();
    let end = played
        .end
        .as_ref()
        .filter(|end| best.end.is_none() && (end.is_over() || end.seat() != mover));
    let early_end = end.map(|end| Cause::EarlyEnd { end, turns: played.line.len() });
    if let Some(cause @ Cause::EarlyEnd { turns: 1, .. }) = early_end {
        return cause;
    }
    let losses = played.events.iter().filter(|event| event.seat() != mover);
    let losses = losses.map(|event| harm(position, event, played, best));
    // A piece that the played line takes all the same is not missed. With dice only its first turn is sure to.
    let is_missed = |event: &&Event| {
        let is_sure = |other: &&Event| other.ply() == 0 || !position.rules().has_dice();
        let is_same = |other: &Event| other.seat() == mover && other.deed == event.deed;
        event.seat() == mover && !played.events.iter().filter(is_sure).any(is_same)
    };
    let gains = best.events.iter().filter(is_missed).map(|event| {
        // What the played line gains in its place counts against it, in part.
        let is_as_soon = |other: &&Event| other.seat() == mover && other.ply() <= event.ply();
        let instead = played.events.iter().filter(is_as_soon).filter(|it| !it.is_like(event));
        let instead = instead.map(|other| net_weight(other, played)).fold(0.0, f32::max);
        (beyond(event, net_weight(event, best), played) - instead / 2.0, Cause::Missed(event))
    });
    let weightiest = losses.chain(gains).max_by(|a, b| a.0.total_cmp(&b.0));
    let weightiest = weightiest.filter(|&(weight, _)| weight >= least_weight);
    weightiest.map(|(_, cause)| cause).or(early_end).unwrap_or(Cause::None)
}

/// For lines that differ in no event: whether the mover's king is checked far more often in the played one.
pub fn chase<'a>(start: &Position, stories: &[Story; 2]) -> Cause<'a> {
    let [played, best] = stories.each_ref().map(|story| checks(start, &story.line).count());
    let is_chased = start.rules().family == Family::Modern && played >= best + 2;
    if is_chased { Cause::KingChased([played, best]) } else { Cause::None }
}

/// What a rival's event in the played line costs the mover.
fn harm<'a>(
    position: &Position,
    event: &'a Event,
    played: &'a Story,
    best: &Story,
) -> (f32, Cause<'a>) {
    let mover = position.seat();
    let (victim, square) = match event.deed {
        Deed::Capture { victim, square, .. } if victim.seat() == mover => (victim, square),
        // What the rivals do to each other in a later round is hardly due to this turn.
        _ if event.seats[1..].contains(&mover) => return (0.0, Cause::None),
        _ => {
            return (
                RIVALS_SHARE * beyond(event, net_weight(event, played), best),
                Cause::Gift(event),
            );
        }
    };
    let lost = OWN_PIECE * beyond(event, net_weight(event, played), best);
    let is_there = |it: &&Event| it.prey().is_some_and(|(_, at)| at == square);
    let earlier = played
        .events
        .iter()
        .filter(is_there)
        .rfind(|it| it.seat() == mover && it.ply() < event.ply());
    match earlier {
        Some(gain) if gain.ply() == 0 && stayed(gain, event) && !event.is_fatal() => {
            let scores = event.before.after(event.turn()).points();
            let leads = |other: Seat| scores[event.seat().index()] > scores[other.index()];
            let feeds_leader = (1..4).all(|steps| leads(event.seat().plus(steps)));
            let bonus = if feeds_leader { LEADER * event.chance } else { 0.0 };
            (
                lost - weight(gain) * event.chance + bonus,
                Cause::Trade { gain, loss: event, feeds_leader },
            )
        }
        Some(gain) if !event.is_fatal() => (lost - weight(gain), Cause::Loss(event)),
        _ => {
            let attack =
                (victim.kind() == Kind::King).then(|| earlier_attack(position, event)).flatten();
            (
                lost,
                attack.map_or(Cause::Loss(event), |attack| Cause::KingExposed {
                    attack,
                    loss: event,
                }),
            )
        }
    }
}

/// Whether the piece that made a capture is the one that is taken there, before its seat moves again.
fn stayed(gain: &Event, loss: &Event) -> bool {
    let last = gain.turn().moves().last().map(|made| made.to);
    last == loss.prey().map(|(_, square)| square) && !loss.seats[1..].contains(&gain.seat())
}

fn weight(event: &Event) -> f32 {
    let mover = event.seats[0];
    let worth = match event.deed {
        Deed::Capture { victim, .. } if event.is_fatal() => {
            MODERN_KING[usize::from(victim.seat() == mover)]
        }
        Deed::Capture { points, .. } => points.into(),
        Deed::Checks { points, .. } => points.into(),
        Deed::Promotion(kind) => f32::from(event.before.rules().points(kind)) - 1.0,
        Deed::Triumph => 6.0,
        Deed::ThreeKings => 30.0,
    };
    let has_dice = event.before.rules().has_dice();
    let fading = match event.ply() {
        0 => 1.0,
        _ if has_dice && event.seat() == mover => THREAT_SHARE,
        ply => FADING[usize::from(has_dice)].powi(ply as i32 - 1),
    };
    let fading = if event.is_last && !event.is_fatal() { LAST_TURN_SHARE * fading } else { fading };
    worth * event.chance * fading
}

/// The same, less most of what its seat loses on that square afterwards, or for the mover before.
fn net_weight(event: &Event, story: &Story) -> f32 {
    let Deed::Capture { square, .. } = event.deed else { return weight(event) };
    let is_answer = |other: &&Event| {
        let takes_it =
            other.prey().is_some_and(|(victim, at)| at == square && victim.seat() == event.seat());
        takes_it && (other.line.starts_with(&event.line) || event.seat() == event.seats[0])
    };
    let answer = story.events.iter().find(is_answer).map_or(0.0, weight);
    weight(event) - RECAPTURE_SHARE * answer.min(weight(event))
}

/// A weight, less that of the same event in the other line.
fn beyond(event: &Event, weight: f32, other: &Story) -> f32 {
    let alike = other.events.iter().filter(|it| it.is_like(event));
    weight - alike.map(|it| net_weight(it, other)).fold(0.0, f32::max)
}

/// The living pieces of other seats that attack a seat's king.
pub fn attackers(position: &Position, seat: Seat) -> Bitboard {
    let board = position.board();
    let king = board.pieces(seat, Kind::King);
    let rivals = board
        .iter()
        .filter(|&(_, piece)| piece.seat() != seat && position.is_playing(piece.seat()));
    let attacking = rivals
        .filter(|&(from, piece)| !(attacks::of(piece, from, board.occupied()) & king).is_empty());
    attacking.fold(Bitboard::EMPTY, |all, (from, _)| all | Bitboard::of(from))
}

/// The rivals' turns in a line that give the mover's king a new attacker, each with the position before it.
fn checks(start: &Position, line: &[Played]) -> impl Iterator<Item = (Position, Turn)> {
    let mover = start.seat();
    let replay = line.iter().scan(*start, |position, &Played { turn, .. }| {
        Some((std::mem::replace(position, position.after(turn)), turn))
    });
    replay.filter(move |(before, turn)| {
        let new = attackers(&before.after(*turn), mover) & !attackers(before, mover);
        before.seat() != mover && !new.is_empty()
    })
}

/// The last check before the king's capture by a rival other than its captor, unless the captor already attacked it.
fn earlier_attack(start: &Position, loss: &Event) -> Option<(Position, Turn)> {
    let at_once = attackers(&start.after(loss.line[0].turn), start.seat());
    if loss.turn().moves().any(|made| at_once.contains(made.from)) {
        return None;
    }
    checks(start, &loss.line[..loss.ply()])
        .filter(|(before, _)| before.seat() != loss.seat())
        .last()
}
