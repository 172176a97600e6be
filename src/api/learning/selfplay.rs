//! The positions in a file of `chaturaji selfplay`.

use std::fs::File;
use std::path::Path;
use std::{fmt, vec};

use super::{Action, Decision, Observation, Policy};
use crate::api::error::{Cause, Error, error, named};
use crate::api::{Forecast, Position, Turn, Variant};
use crate::game::{History, Move, Rng};
use crate::host::native::open_regular;
use crate::selfplay::format::{Block, Contents, GamesError};
use crate::selfplay::{SearchedGame, Targets};

/// Every position, with what was found there and nothing that came after.
const AS_FOUND: Targets =
    Targets { lambda: 0.0, ending_lambda: 0.0, thins_low_stakes: false, ..Targets::PLAIN };

/// A position of self-play, before the throw: a file does not keep the dice.
#[derive(Clone, Debug)]
pub struct Example {
    /// The game's place in the file, from 0.
    pub game: u64,
    /// The turn that was played, which now and then is a random one. A game stops at a solved ending, and
    /// that position and some like it have no turn.
    pub turn: Option<Turn>,
    /// What the search or the solver expected. A file of `modern` keeps places, and no chances to win.
    pub forecast: Forecast,
    /// How the game ended, or the true value of a solved position.
    pub result: Forecast,
    decision: Decision,
    odds: Vec<(Move, f32)>,
}

impl Example {
    /// The position itself.
    pub fn position(&self) -> Position {
        self.decision.position()
    }

    /// Fills in what the seat to move sees.
    pub fn observe(&self, observation: &mut Observation) {
        self.decision.observe(self.decision.seat(), observation);
    }

    /// The choice that the seat had, in a variant without dice.
    pub fn decision(&self) -> Option<&Decision> {
        (!self.position().variant().has_dice()).then_some(&self.decision)
    }

    /// Fills in the policy that the search teaches. It is all zero where the file has none: with dice, in a
    /// solved position, and where the best turn was no move.
    pub fn policy(&self, policy: &mut Policy) {
        policy.fill(0.0);
        if !self.odds.is_empty() {
            Action::spread(self.odds.iter().copied(), self.decision.start.seat(), policy);
        }
    }
}

/// The examples of a file, game by game and turn by turn. It keeps up to 64 games in memory.
pub struct SelfPlay {
    file: File,
    name: String,
    variant: Variant,
    blocks: vec::IntoIter<Block>,
    games: vec::IntoIter<SearchedGame>,
    games_begun: u64,
    examples: vec::IntoIter<Example>,
}

impl SelfPlay {
    /// Opens a file and checks its checksums. A last block that is still being written is left out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = named(path.as_ref());
        let refuse = |cause: GamesError| error(Cause::Games(name.clone(), cause));
        let mut file = open_regular(path.as_ref()).map_err(|cause| refuse(cause.into()))?;
        let contents = Contents::read(&mut file).map_err(refuse)?;
        Ok(Self {
            file,
            name,
            variant: Variant::of(contents.header.variant),
            blocks: contents.blocks.into_iter(),
            games: vec::IntoIter::default(),
            games_begun: 0,
            examples: vec::IntoIter::default(),
        })
    }

    /// The variant of all its games.
    pub fn variant(&self) -> Variant {
        self.variant
    }
}

fn examples(game: &SearchedGame, number: u64) -> Vec<Example> {
    let mut taught = Vec::new();
    game.teach(&AS_FOUND, &mut Rng::seeded(0, 0), &mut taught);
    let (solved, played) = taught.split_at(game.solved.len());
    let mut history = History::default();
    let turns = game.findings.iter().map(|finding| Some(Turn(finding.turn)));
    let all = played.iter().rev().zip(turns).chain(solved.iter().map(|example| (example, None)));
    all.map(|(example, turn)| {
        if turn.is_none() {
            history = History::default();
        }
        let decision = Decision::start(example.position, None, &history);
        history = history.including(&example.position);
        let mut moves = Vec::new();
        decision.partial.for_each_move(|made| moves.push(made));
        Example {
            game: number,
            turn,
            forecast: Forecast(example.target),
            result: Forecast(if turn.is_some() { game.result() } else { example.target }),
            decision,
            odds: moves.into_iter().zip(example.odds()).collect(),
        }
    })
    .collect()
}

impl Iterator for SelfPlay {
    type Item = Result<Example, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(example) = self.examples.next() {
                return Some(Ok(example));
            }
            if let Some(game) = self.games.next() {
                self.examples = examples(&game, self.games_begun).into_iter();
                self.games_begun += 1;
                continue;
            }
            match self.blocks.next()?.read(&mut self.file, self.variant.inner()) {
                Ok(games) => self.games = games.into_iter(),
                Err(cause) => return Some(Err(error(Cause::Games(self.name.clone(), cause)))),
            }
        }
    }
}

impl fmt::Debug for SelfPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelfPlay").field("name", &self.name).finish_non_exhaustive()
    }
}
