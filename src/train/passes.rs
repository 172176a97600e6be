//! Learning from files of games, in passes. Each pass takes the blocks of games in a new order, a
//! million examples at a time. The first game of every block is held out: it is never learned from,
//! so its loss shows whether the net has begun to learn the others by heart.

use super::backprop::Loss;
use super::progress::Progress;
use super::run::TrainingRun;
use crate::game::Rng;
use crate::parallel::Pool;
use crate::selfplay::{Example, SearchedGame};

const BATCH: usize = 4096;
/// The examples that are shuffled together, which take 250 MB. Small sets of games get smaller
/// rounds, so that the rate falls smoothly and the curves have enough points.
const ROUND_EXAMPLES: usize = 1_000_000;
const LEAST_ROUNDS: u32 = 20;
/// The loss of held-out games is measured on those of this many blocks.
const HELD_OUT_BLOCKS: usize = 400;
/// The rate rises from nothing over this share of the run, while Adam learns the gradient's size.
const WARM_UP: f32 = 0.02;

/// Gives the games of a block, by its number.
pub type Read<'a, E> = &'a mut dyn FnMut(usize) -> Result<Vec<SearchedGame>, E>;

pub struct Passes {
    blocks: usize,
    /// The pass that is under way, and its order of the blocks.
    order: Option<(usize, Vec<usize>)>,
    /// By network.
    held_out: Vec<Vec<Example>>,
    examples: Vec<Vec<Example>>,
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).rev().for_each(|last| items.swap(last, rng.below(last + 1)));
}

impl Passes {
    /// A run that is resumed with more blocks goes on from the same share of its length.
    pub fn new<E>(run: &mut TrainingRun, blocks: usize, read: Read<'_, E>) -> Result<Self, E> {
        let planned = run.planned_for(blocks);
        run.done =
            (u64::from(run.done) * u64::from(planned) / u64::from(run.planned.max(1))) as u32;
        run.planned = planned;
        let (mut held_out, mut rng) = (vec![Vec::new(); run.learners.len()], Rng::seeded(0, 0));
        for block in (0..blocks).step_by(blocks.div_ceil(HELD_OUT_BLOCKS).max(1)) {
            for game in read(block)?.iter().take(1) {
                let network = run.network_for(game.end.variant());
                network.into_iter().for_each(|index| game.teach(&mut rng, &mut held_out[index]));
            }
        }
        for (learner, examples) in run.learners.iter_mut().zip(&held_out) {
            learner.coarsen_rare_features(examples);
        }
        Ok(Self { blocks, order: None, examples: vec![Vec::new(); held_out.len()], held_out })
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
    pub fn advance<E>(
        &mut self,
        run: &mut TrainingRun,
        read: Read<'_, E>,
        pool: &Pool,
    ) -> Result<(), E> {
        let (first, seed) = (run.done, run.schedule.seed);
        let last = run.planned.min(first.saturating_add(run.planned.div_ceil(LEAST_ROUNDS)));
        let (rng, mut done) = (&mut Rng::seeded(seed, first.into()), first);
        self.examples.iter_mut().for_each(Vec::clear);
        while done < last && self.examples.iter().map(Vec::len).sum::<usize>() < ROUND_EXAMPLES {
            for game in read(self.block(done as usize, seed))?.iter().skip(1) {
                let network = run.network_for(game.end.variant());
                network.into_iter().for_each(|index| game.teach(rng, &mut self.examples[index]));
            }
            done += 1;
        }
        for (network, learner) in run.learners.iter_mut().enumerate() {
            let mut examples: Vec<_> = self.examples[network].iter().collect();
            shuffle(&mut examples, rng);
            let (batches, mut losses) = (examples.len().div_ceil(BATCH), [Loss::default(); 2]);
            let size = examples.len().div_ceil(batches.max(1)).max(1);
            for (index, batch) in examples.chunks_mut(size).enumerate() {
                let within = (done - first) as f32 * (index as f32 + 0.5) / batches as f32;
                let share = (first as f32 + within) / run.planned as f32;
                let rate = run.schedule.rate_at(share) * (share / WARM_UP).min(1.0);
                losses[0] += learner.learn(batch, rate, pool);
            }
            for batch in self.held_out[network].iter().collect::<Vec<_>>().chunks_mut(BATCH) {
                losses[1] += learner.measure(batch, pool);
            }
            if let [Some(learned), Some(held_out)] = losses.map(|loss| loss.error()) {
                let passes = done as f32 / self.blocks as f32;
                let divergences = losses.map(|loss| loss.divergence().unwrap_or(0.0));
                run.curves.push(Progress {
                    network,
                    passes,
                    errors: [learned, held_out],
                    divergences,
                });
            }
        }
        run.done = done;
        Ok(())
    }
}
