//! Playing games, with one process for each seat.

use super::clock::SeatClock;
use super::deal::Deal;
use super::terms::Entrant;
use super::terms::Pace;
use crate::game::{Dice, Game, Played, Position, Seat, Turn};
use crate::host::client::{EngineClient, Failure, Fault, Hooks, Question};
use crate::protocol::{Go, OptionKind};
use crate::record::{Forfeit, OUT_OF_TIME, Record};

/// The option through which an engine that plays at random is made to repeat itself.
const SEED: &str = "Seed";

/// Plays one game after another, and keeps its engines running between them.
pub struct Referee<'a> {
    entrants: &'a [Entrant],
    /// The hooks for a new process of an entrant.
    hooks: &'a (dyn Fn(&Entrant) -> Hooks + Sync),
    /// Each with the index of its entrant.
    idle: Vec<(usize, EngineClient)>,
}

pub struct Finished {
    /// With the names of the seats, and any forfeit.
    pub record: Record,
    /// What made seats run out of time, and what caused the forfeit.
    pub failures: Vec<(Seat, Failure)>,
}

/// Why a game has no result.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the match was interrupted")]
    Aborted,
    #[error("{0} {1}")]
    NoEngine(String, Failure),
}

struct Competitor<'a> {
    entrant: &'a Entrant,
    engine: EngineClient,
    clock: Option<SeatClock>,
}

impl<'a> Referee<'a> {
    pub fn new(entrants: &'a [Entrant], hooks: &'a (dyn Fn(&Entrant) -> Hooks + Sync)) -> Self {
        Self { entrants, hooks, idle: Vec::new() }
    }

    /// Plays one game from `start`, with the entrants of these indices in the four seats.
    pub fn play(
        &mut self,
        deal: Deal,
        start: Position,
        seats: [usize; 4],
    ) -> Result<Finished, Halt> {
        // Only those that play now are kept, so that a large tournament holds few processes.
        let mut wanted = seats.to_vec();
        self.idle.retain(|(index, _)| {
            wanted.iter().position(|it| it == index).map(|at| wanted.swap_remove(at)).is_some()
        });
        let mut players =
            seats.iter().map(|&index| self.seat(index)).collect::<Result<Vec<_>, _>>()?;
        let mut record = Record::new(Game::new(start));
        for (seat, player) in Seat::ALL.into_iter().zip(&players) {
            record.tags.set(seat.name(), &player.entrant.name);
        }
        let mut failures = Vec::new();
        let offence = play_out(&mut players, deal, &mut record, &mut failures).err();
        if let Some((seat, Failure { fault, .. })) = &offence {
            record.forfeit = Some(Forfeit { seat: *seat, cause: cause(fault)?.to_owned() });
            record.comment(record.game.turns().len(), &format!("{} {fault}", seat.name()));
        }
        failures.extend(offence);
        for (seat, Competitor { entrant, engine, .. }) in Seat::ALL.into_iter().zip(players) {
            if !entrant.terms.restart && failures.iter().all(|(at, _)| *at != seat) {
                self.idle.push((seats[seat.index()], engine));
            }
        }
        Ok(Finished { record, failures })
    }

    fn seat(&mut self, index: usize) -> Result<Competitor<'a>, Halt> {
        let entrant = &self.entrants[index];
        let engine = match self.idle.iter().position(|(idle, _)| *idle == index) {
            Some(place) => self.idle.remove(place).1,
            None => match EngineClient::start(&entrant.spec, (self.hooks)(entrant)) {
                Ok(engine) => engine,
                Err(Failure { fault: Fault::Aborted, .. }) => return Err(Halt::Aborted),
                Err(failure) => return Err(Halt::NoEngine(entrant.name.clone(), failure)),
            },
        };
        let clock = match entrant.terms.pace {
            Some(Pace::SeatClock(control)) => Some(SeatClock::new(control)),
            _ => None,
        };
        Ok(Competitor { entrant, engine, clock })
    }
}

/// The word for a fault in the `Forfeit` tag.
fn cause(fault: &Fault) -> Result<&'static str, Halt> {
    Ok(match fault {
        Fault::Aborted => return Err(Halt::Aborted),
        Fault::Late(_) => "time",
        Fault::Start { .. } | Fault::Exited(_) => "crash",
        Fault::Silent(..) | Fault::Deaf => "hang",
        Fault::EndlessLine | Fault::Flood(_) => "flood",
        Fault::NoTurn(_) | Fault::Illegal(..) => "illegal",
        Fault::Refused(_)
        | Fault::NoOption(_)
        | Fault::OptionValue { .. }
        | Fault::NoVariant(_) => "protocol",
    })
}

/// Gives the fault that ends the game, if one does. Where seats can resign, one that is late does so.
fn play_out(
    players: &mut [Competitor],
    deal: Deal,
    record: &mut Record,
    timeouts: &mut Vec<(Seat, Failure)>,
) -> Result<(), (Seat, Failure)> {
    let (variant, mut rngs) = (record.game.start().variant(), deal.rngs());
    for ((seat, player), seed) in Seat::ALL.into_iter().zip(&mut *players).zip(deal.seeds()) {
        let ready = player.reseed(seed).and_then(|()| player.engine.new_game(variant));
        ready.map_err(|failure| (seat, failure))?;
    }
    while !record.game.position().is_over() {
        let seat = record.game.position().seat();
        record.pending = rngs[seat.index()].throw(variant);
        let question = question(players, record.game.tail(), record.pending);
        let Competitor { engine, clock, .. } = &mut players[seat.index()];
        let thought = match engine.think(&question, None, &mut drop) {
            Err(failure @ Failure { fault: Fault::Late(_), .. })
                if variant.rules().allows_resigning() =>
            {
                record
                    .game
                    .play(Played { dice: None, turn: Turn::RESIGN })
                    .expect("the rules allow it");
                record.comment(record.game.turns().len(), OUT_OF_TIME);
                timeouts.push((seat, failure));
                continue;
            }
            thought => thought.map_err(|failure| (seat, failure))?,
        };
        clock.iter_mut().for_each(|clock| clock.charge(thought.elapsed));
        let played = Played { dice: record.pending.take(), turn: thought.turn };
        record.game.play(played).expect("the client has checked the turn");
    }
    Ok(())
}

fn question(players: &[Competitor], game: Game, dice: Option<Dice>) -> Question {
    let Competitor { entrant: Entrant { terms, .. }, clock, .. } =
        &players[game.position().seat().index()];
    let mut go = Go { depth: terms.depth, nodes: terms.nodes, ..Go::default() };
    // A mover without a clock is shown none, or it would take another seat's for its own.
    let time = if let Some(clock) = clock {
        for (seat, player) in players.iter().enumerate() {
            go.times[seat] = player.clock.map(|clock| clock.left.as_millis() as i64);
            go.increments[seat] = player.clock.map(|it| it.control.increment.as_millis() as u64);
        }
        go.movestogo = clock.turns_to_go;
        Some(clock.left)
    } else if let Some(Pace::PerTurn(time)) = terms.pace {
        go.movetime = Some(time.as_millis() as u64);
        Some(time)
    } else {
        None
    };
    Question { game, dice, go, allowed: time.map(|time| time + terms.margin()) }
}

impl Competitor<'_> {
    /// Restarts the engine's random choices, so that a game does not depend on those before it.
    fn reseed(&mut self, seed: i64) -> Result<(), Failure> {
        let given =
            self.entrant.spec.options.iter().find(|(name, _)| name.eq_ignore_ascii_case(SEED));
        match (given, self.engine.option(SEED).map(|option| &option.kind)) {
            (Some((_, value)), _) => self.engine.set_option(SEED, value),
            (None, Some(&OptionKind::Spin { min: ..=1, max: max @ 1.., .. })) => {
                self.engine.set_option(SEED, &(1 + seed % max).to_string())
            }
            _ => Ok(()),
        }
    }
}
