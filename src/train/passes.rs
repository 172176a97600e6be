//! Learning from files of games, in passes. Each pass takes the blocks of games in a new order, up to a
//! million examples at a time. The first game of every block is held out: it is never learned from,
//! so its loss shows whether the net has begun to learn the others by heart.

use super::learner::Learner;
use super::loss::Loss;
use super::progress::Progress;
use super::run::{Schedule, TrainingRun};
use crate::game::Rng;
use crate::parallel::Pool;
use crate::selfplay::{Example, SearchedGame, Targets};

const BATCH: usize = 4096;
/// A round reads so many blocks at a time, until it has this many examples to shuffle together. Small sets of
/// games get smaller rounds, so that the curves have enough points.
const BLOCKS_AT_ONCE: u32 = 16;
const ROUND_EXAMPLES: usize = 750_000;
const LEAST_ROUNDS: u32 = 10;
/// The loss of held-out games is measured on those of this many blocks.
const HELD_OUT_BLOCKS: usize = 400;
/// The rate rises from nothing over this share of the run, while Adam learns the gradient's size.
const WARM_UP: f32 = 0.02;

/// Gives the games of a block, by its number.
pub type Read<'a, E> = &'a (dyn Fn(usize) -> Result<Vec<SearchedGame>, E> + Sync);

/// The examples of one block, and the network that they are for.
type Lesson = (Option<usize>, Vec<Example>);

pub struct Passes<'a, E> {
    read: Read<'a, E>,
    targets: Targets,
    pool: &'a Pool,
    blocks: usize,
    /// The pass that is under way, and its order of the blocks.
    order: Option<(usize, Vec<usize>)>,
    /// By network.
    held_out: Vec<Vec<Example>>,
    /// How many examples have been learned from.
    pub examples: u64,
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).rev().for_each(|last| items.swap(last, rng.below(last + 1)));
}

impl<'a, E: Send> Passes<'a, E> {
    /// A run that is resumed with more blocks goes on from the same share of its length.
    pub fn new(
        run: &mut TrainingRun,
        blocks: usize,
        read: Read<'a, E>,
        targets: Targets,
        pool: &'a Pool,
    ) -> Result<Self, E> {
        let planned = run.planned_for(blocks);
        run.done =
            (u64::from(run.done) * u64::from(planned) / u64::from(run.planned.max(1))) as u32;
        run.planned = planned;
        let held_out = vec![Vec::new(); run.learners.len()];
        let mut passes = Self { read, targets, pool, blocks, order: None, held_out, examples: 0 };
        let sample = (0..blocks).step_by(blocks.div_ceil(HELD_OUT_BLOCKS).max(1));
        let sample: Vec<_> = sample.map(|block| (block, block as u64)).collect();
        for (network, examples) in passes.lessons(run, &sample, true)? {
            network
                .into_iter()
                .for_each(|index| passes.held_out[index].extend_from_slice(&examples));
        }
        Ok(passes)
    }

    /// Revives the units that are dead on the held-out games, and says how many.
    pub fn revive(&self, run: &mut TrainingRun) -> usize {
        let random = &mut run.schedule.random(2);
        let learners = run.learners.iter_mut().zip(&self.held_out);
        learners.map(|(learner, examples)| learner.revive(examples, random)).sum()
    }

    /// Reads blocks, each with a stream of chance, and gives the examples of their held-out games or of the others.
    fn lessons(
        &self,
        run: &TrainingRun,
        blocks: &[(usize, u64)],
        held_out: bool,
    ) -> Result<Vec<Lesson>, E> {
        let lesson = |(block, stream)| {
            let games = (self.read)(block)?;
            let (first, others) = games.split_at(games.len().min(1));
            let rng = &mut Rng::seeded(run.schedule.seed, stream);
            let mut examples = Vec::new();
            for game in if held_out { first } else { others } {
                game.teach(&self.targets, rng, &mut examples);
            }
            Ok((games.first().and_then(|game| run.network_for(game.end.variant())), examples))
        };
        let lessons = self.pool.map(blocks.len(), |index| Some(lesson(blocks[index])));
        lessons.into_iter().flatten().collect()
    }

    /// The block to learn from once so many are done.
    fn block(&mut self, done: usize, seed: u64) -> usize {
        let pass = done / self.blocks;
        self.order.take_if(|(old, _)| *old != pass);
        let (_, order) = self.order.get_or_insert_with(|| {
            let mut order: Vec<_> = (0..self.blocks).collect();
            shuffle(&mut order, &mut Rng::seeded(seed, u64::MAX - pass as u64));
            (pass, order)
        });
        order[done % self.blocks]
    }

    /// Learns one round, and adds its points to the run's curves.
    pub fn advance(&mut self, run: &mut TrainingRun) -> Result<(), E> {
        let first = run.done;
        let Schedule { seed, weight_decay, .. } = run.schedule;
        let last = run.planned.min(first.saturating_add(run.planned.div_ceil(LEAST_ROUNDS)));
        let mut lessons = Vec::<Lesson>::new();
        let mut done = first;
        while done < last && lessons.iter().map(|(_, it)| it.len()).sum::<usize>() < ROUND_EXAMPLES
        {
            let due = done..last.min(done.saturating_add(BLOCKS_AT_ONCE));
            done = due.end;
            let blocks: Vec<_> = due.map(|at| (self.block(at as usize, seed), at.into())).collect();
            lessons.extend(self.lessons(run, &blocks, false)?);
        }
        let rate = |within: f32| {
            let share = (first as f32 + within * (done - first) as f32) / run.planned as f32;
            run.schedule.rate_at(share) * (share / WARM_UP).min(1.0)
        };
        let rng = &mut Rng::seeded(seed, 1 << 32 | u64::from(first));
        for (network, learner) in run.learners.iter_mut().enumerate() {
            let own = lessons.iter().filter(|(of, _)| *of == Some(network));
            let mut examples: Vec<_> = own.flat_map(|(_, examples)| examples).collect();
            shuffle(&mut examples, rng);
            self.examples += examples.len() as u64;
            let held_out = Vec::from_iter(&self.held_out[network]);
            let pool = self.pool;
            let losses = pool
                .install(|| learn(learner, &mut examples, &held_out, &rate, weight_decay, pool));
            if let [Some(learned), Some(held_out)] = losses.map(|loss| loss.error()) {
                let passes = done as f32 / self.blocks as f32;
                let errors = [learned, held_out];
                let divergences = losses.map(|loss| loss.divergence().unwrap_or(0.0));
                run.curves.push(Progress { network, passes, errors, divergences });
            }
        }
        run.done = done;
        Ok(())
    }
}

/// Gives the losses of the examples, each before its step, and then of those held out. `rate` takes the
/// share of the examples that is done.
fn learn(
    learner: &mut Learner,
    examples: &mut [&Example],
    held_out: &[&Example],
    rate: &(dyn Fn(f32) -> f32 + Sync),
    weight_decay: f32,
    pool: &Pool,
) -> [Loss; 2] {
    let count = examples.len().div_ceil(BATCH);
    let size = examples.len().div_ceil(count.max(1)).max(1);
    let mut batches: Vec<_> = examples.chunks_mut(size).collect();
    // The weights of one head then stay in the cache.
    let shape = learner.weights.shape;
    pool.for_each(&mut batches, |batch| {
        batch.sort_by_cached_key(|it| shape.head_for(&it.position))
    });
    let mut losses = [Loss::default(); 2];
    for (index, batch) in batches.into_iter().enumerate() {
        let rate = rate((index as f32 + 0.5) / count as f32);
        losses[0] += learner.learn(batch, rate, weight_decay, pool);
    }
    held_out.chunks(BATCH).for_each(|batch| losses[1] += learner.measure(batch, pool));
    losses
}
