//! The position, dice and turns that a rollout is asked about.

use std::collections::HashSet;
use std::path::Path;

use crate::analysis::Critic;
use crate::game::{Dice, Position, Roll, Turn};
use crate::notation::{parse_dice, parse_fen};
use crate::record::{Reader, Record};
use crate::review::args::{MOST_TRIALS, RolloutArgs};
use crate::review::error::{Error, Misuse};
use crate::review::terminal::interrupted;

const DEFAULT_TOP: u8 = 4;

pub struct Question {
    pub position: Position,
    pub dice: Option<Dice>,
    /// The turn that the record has here.
    pub played: Option<Turn>,
}

impl Question {
    pub fn read(args: &RolloutArgs) -> Result<Self, Error> {
        let variant = args.variant.unwrap_or_default();
        let fresh = |position| Self { position, dice: None, played: None };
        let mut question = match (&args.file, &args.fen) {
            (Some(path), _) => Self::in_record(&record(path, args.game.unwrap_or(1))?, args.turn)?,
            (None, Some(fen)) => fresh(parse_fen(fen, variant).map_err(Misuse::Fen)?),
            (None, None) => fresh(Position::start(variant)),
        };
        let position = question.position;
        if position.is_over() {
            return Err(Error::GameOver);
        }
        if let Some(text) = &args.roll {
            question.dice = Some(parse_dice(text, position.variant()).map_err(Misuse::Roll)?);
        }
        let roll = Roll::of(question.dice);
        question.played = question.played.filter(|&turn| position.play(roll, turn).is_ok());
        Ok(question)
    }

    fn in_record(record: &Record, turn: Option<u32>) -> Result<Self, Misuse> {
        let (game, count) = (&record.game, record.game.turns().len());
        let index = turn.map_or(count, |turn| turn as usize - 1);
        match (game.replay().nth(index), turn) {
            (Some((position, played)), _) => {
                Ok(Self { position, dice: played.dice, played: Some(played.turn) })
            }
            (None, Some(turn)) if index > count => Err(Misuse::NoSuchTurn(turn, count)),
            (None, _) => {
                Ok(Self { position: *game.position(), dice: record.pending, played: None })
            }
        }
    }

    /// The turns to play out, each to a position of its own. There are none before the throw.
    pub fn turns(&self, args: &RolloutArgs) -> Result<Vec<Turn>, Error> {
        let (position, roll) = (&self.position, Roll::of(self.dice));
        if position.variant().has_dice() && self.dice.is_none() {
            let compares = self.played.is_some() || args.top.is_some() || !args.tries.is_empty();
            return if compares { Err(Misuse::NoRoll.into()) } else { Ok(Vec::new()) };
        }
        for &turn in &args.tries {
            position.play(roll, turn).map_err(|cause| Misuse::Illegal(turn, cause))?;
        }
        let mut turns: Vec<_> = self.played.iter().chain(&args.tries).copied().collect();
        if let Some(top) = args.top.or(args.tries.is_empty().then_some(DEFAULT_TOP)) {
            let mut critic = Critic::new(args.effort.depth);
            let best = critic.top_turns(position, roll, top.into(), &interrupted);
            turns.extend(best.ok_or(Error::Interrupted)?);
        }
        let mut reached = HashSet::new();
        turns.retain(|&turn| reached.insert(position.after(turn).key()));
        match turns.len() {
            count if count > MOST_TRIALS => Err(Misuse::ManyTrials(count).into()),
            _ => Ok(turns),
        }
    }
}

/// The game with this number, counted from 1.
fn record(path: &Path, number: u32) -> Result<Record, Error> {
    let mut seen = 0;
    let mut games = Reader::open(path).map_err(Error::at(path))?.inspect(|_| seen += 1);
    match games.nth(number as usize - 1) {
        Some(record) => Ok(record?),
        None if seen == 0 => Err(Error::NoGames(path.into())),
        None => Err(Misuse::NoSuchGame(number, seen).into()),
    }
}
