//! Many games that step together.

use std::fmt;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::{Action, Decision, Mask, Observation, Reward};
use crate::api::error::{Cause, Error, check_count, check_length, error};
use crate::api::{Position, Variant, threads};
use crate::game::{self, History, MOST_MOVES, Rng, mix};
use crate::parallel::Pool;

/// So many games are one thread's piece of work.
const CHUNK: usize = 16;
/// The same where the work is only a look at the legal actions.
const LIGHT_CHUNK: usize = 256;

/// Games of one variant that each take one action a step. A game that ends starts again in the same
/// step. A seed gives the same games with any number of threads.
pub struct Batch {
    games: Vec<Game>,
    reward: Reward,
    pool: Pool,
    /// Random actions are drawn from this, so that they leave the dice alone.
    lot: u64,
}

/// Where a batch writes. Each has a row for each game, and four figures are Red's, Blue's, Yellow's and Green's.
#[derive(Debug)]
pub struct Arrays<'a> {
    /// What the seat to move sees.
    pub observations: &'a mut [Observation],
    /// Its legal actions.
    pub masks: &'a mut [Mask],
    /// Its [index](crate::Seat::index).
    pub seats: &'a mut [u8],
    /// The points after the step. Those of a game that has just ended are its final ones.
    pub points: &'a mut [[u16; 4]],
    /// Zero unless the game has just ended.
    pub rewards: &'a mut [[f32; 4]],
    /// Whether it has. The observation, the mask and the seat are then those of the next game.
    pub done: &'a mut [bool],
}

struct Game {
    decision: Decision,
    /// Those of `decision`, listed once for the mask, the check and the random choice.
    actions: ArrayVec<Action, { MOST_MOVES + 2 }>,
    history: History,
    rng: Rng,
}

impl Game {
    fn new(variant: game::Variant, mut rng: Rng) -> Self {
        let history = History::default();
        let decision =
            Decision::start(game::Position::start(variant), rng.throw(variant), &history);
        let mut game = Self { decision, actions: ArrayVec::new(), history, rng };
        game.list_actions();
        game
    }

    fn restart(&mut self) {
        *self = Self::new(self.decision.start.variant(), self.rng.clone());
    }

    fn list_actions(&mut self) {
        self.actions.clear();
        self.decision.for_each_action(|action| self.actions.push(action));
    }

    fn allows(&self, number: i64) -> bool {
        Action::new(number).is_ok_and(|action| self.actions.contains(&action))
    }

    /// Takes a legal action, and gives the last position if that ends the game.
    fn step(&mut self, action: Action) -> Option<Position> {
        if self.decision.make(action) {
            let next = self.history.advance(&self.decision.start, self.decision.partial.end());
            if next.is_over() {
                self.restart();
                return Some(Position(next));
            }
            self.decision = Decision::start(next, self.rng.throw(next.variant()), &self.history);
        }
        self.list_actions();
        None
    }

    fn random_action(&self, lot: u64) -> Action {
        self.actions[((u128::from(lot) * self.actions.len() as u128) >> 64) as usize]
    }
}

impl Batch {
    /// The most games in a batch. Their arrays then take 450 MiB.
    pub const MOST_GAMES: usize = 1 << 16;

    /// `size` games at their start, on 1 to 256 threads, or else on one for each core.
    pub fn new(
        variant: Variant,
        size: usize,
        reward: Reward,
        seed: u64,
        threads: Option<usize>,
    ) -> Result<Self, Error> {
        check_count("the size of the batch", size, Self::MOST_GAMES)?;
        let game = |index| Game::new(variant.inner(), Rng::seeded(seed, index as u64));
        let games = (0..size).map(game).collect();
        Ok(Self { games, reward, pool: threads::pool(threads)?, lot: seed })
    }

    /// How many threads it works on.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// What each game waits for.
    pub fn decisions(&self) -> impl ExactSizeIterator<Item = &Decision> {
        self.games.iter().map(|game| &game.decision)
    }

    /// Starts every game again, and fills the arrays. With a seed, all is as in a new batch with that seed.
    pub fn reset(&mut self, seed: Option<u64>, arrays: &mut Arrays<'_>) -> Result<(), Error> {
        self.advance(arrays, |index, game| {
            if let Some(seed) = seed {
                game.rng = Rng::seeded(seed, index as u64);
            }
            game.restart();
            None
        })?;
        self.lot = seed.unwrap_or(self.lot);
        Ok(())
    }

    /// Takes the action with this number in each game, and fills the arrays. If one is illegal, none is taken.
    pub fn step(&mut self, actions: &[i64], arrays: &mut Arrays<'_>) -> Result<(), Error> {
        check_length("actions", actions.len(), self.games.len())?;
        let first_illegal = AtomicUsize::new(usize::MAX);
        self.pool.share((0..actions.len()).step_by(LIGHT_CHUNK), |start| {
            let mut chunk = (start..actions.len()).take(LIGHT_CHUNK);
            if let Some(index) = chunk.find(|&index| !self.games[index].allows(actions[index])) {
                first_illegal.fetch_min(index, Relaxed);
            }
        });
        if let index @ ..usize::MAX = first_illegal.into_inner() {
            let checked = Action::new(actions[index])
                .and_then(|action| self.games[index].decision.check(action));
            checked.map_err(|cause| error(Cause::InBatch(index, cause)))?;
        }
        self.advance(arrays, |index, game| game.step(Action::new(actions[index]).ok()?))
    }

    /// The number of a legal action for each game. Each legal one is as likely as any other.
    pub fn random_actions(&mut self) -> Vec<i64> {
        self.lot = mix(self.lot);
        let mut actions = vec![0; self.games.len()];
        let chunks = self.games.chunks(LIGHT_CHUNK).zip(actions.chunks_mut(LIGHT_CHUNK));
        self.pool.share(chunks.enumerate(), |(chunk, (games, actions))| {
            for (row, (game, action)) in games.iter().zip(actions).enumerate() {
                let lot = mix(self.lot ^ mix((chunk * LIGHT_CHUNK + row) as u64));
                *action = game.random_action(lot).index() as i64;
            }
        });
        actions
    }

    /// `change` is given each game with its index, and gives its last position if it has ended.
    fn advance(
        &mut self,
        arrays: &mut Arrays<'_>,
        change: impl Fn(usize, &mut Game) -> Option<Position> + Sync,
    ) -> Result<(), Error> {
        let chunks = arrays.chunks(self.games.len())?;
        let reward = self.reward;
        let chunks = self.games.chunks_mut(CHUNK).zip(chunks);
        self.pool.share(chunks.enumerate(), |(chunk, (games, arrays))| {
            for (row, game) in games.iter_mut().enumerate() {
                let end = change(chunk * CHUNK + row, game);
                let decision = &game.decision;
                decision.observe(decision.seat(), &mut arrays.observations[row]);
                let mask = &mut arrays.masks[row];
                mask.fill(false);
                game.actions.iter().for_each(|action| mask[action.index()] = true);
                arrays.seats[row] = decision.seat().index() as u8;
                arrays.points[row] = end.map_or(decision.partial.points(), |end| end.points());
                arrays.rewards[row] = end.map_or([0.0; 4], |end| reward.of(&end));
                arrays.done[row] = end.is_some();
            }
        });
        Ok(())
    }
}

impl Arrays<'_> {
    /// Cuts the arrays up, if each has `size` rows.
    fn chunks(&mut self, size: usize) -> Result<Vec<Arrays<'_>>, Error> {
        fn cut<'a, T>(
            name: &'static str,
            rows: &'a mut [T],
            size: usize,
        ) -> Result<impl FnMut() -> &'a mut [T], Error> {
            check_length(name, rows.len(), size)?;
            let mut chunks = rows.chunks_mut(CHUNK);
            Ok(move || chunks.next().unwrap_or_default())
        }
        let mut observations = cut("rows of observations", self.observations, size)?;
        let mut masks = cut("rows of masks", self.masks, size)?;
        let mut seats = cut("rows of seats", self.seats, size)?;
        let mut points = cut("rows of points", self.points, size)?;
        let mut rewards = cut("rows of rewards", self.rewards, size)?;
        let mut done = cut("rows of done", self.done, size)?;
        let chunk = |_| Arrays {
            observations: observations(),
            masks: masks(),
            seats: seats(),
            points: points(),
            rewards: rewards(),
            done: done(),
        };
        Ok((0..size.div_ceil(CHUNK)).map(chunk).collect())
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("size", &self.games.len()).finish_non_exhaustive()
    }
}
