//! Learning in generations: the net plays some games, and learns from the latest that it has.

use std::collections::VecDeque;
use std::fmt;

use super::backprop::Loss;
use super::run::TrainingRun;
use crate::eval::nnue::Net;
use crate::eval::{Evaluation, NetError};
use crate::game::{Ending, Rng, Variant};
use crate::parallel::{PerThread, Pool};
use crate::selfplay::{Example, Player};

/// The games of one generation.
const GAMES: [(Variant, usize); 3] =
    [(Variant::Chaturaji, 140), (Variant::Cubic, 60), (Variant::Diceless, 50)];
const BATCH: usize = 1024;
/// How often each example is learned from, on average.
const REPLAYS: usize = 4;
/// Older targets come from weaker nets, so only the last quarter of all examples is kept, and no
/// more than this many: 250 MB.
const MOST_EXAMPLES: usize = 1_000_000;

/// How one network fared in one generation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Health {
    loss: Loss,
    games: usize,
    /// The games that ended by the no-progress rule.
    stalled: usize,
}

/// The latest examples for one network.
#[derive(Default)]
struct Window {
    examples: VecDeque<Example>,
    seen: usize,
    /// Those that have come since the network last learned.
    fresh: usize,
}

#[derive(Default)]
pub struct Generations(Vec<Window>);

impl Generations {
    /// Learns from the games so far, and then plays more. The result does not depend on the number
    /// of threads.
    pub fn advance(&mut self, run: &mut TrainingRun, pool: &Pool) -> Result<Vec<Health>, NetError> {
        let (seed, first_stream) = (run.schedule.seed, u64::from(run.done) << 32);
        let rate = run.schedule.rate_at(run.done as f32 / run.planned as f32);
        let mut health = vec![Health::default(); run.learners.len()];
        let rng = &mut Rng::seeded(seed, first_stream);
        self.0.resize_with(run.learners.len(), Window::default);
        for ((learner, window), health) in run.learners.iter_mut().zip(&mut self.0).zip(&mut health)
        {
            let Window { examples, seen, fresh } = window;
            let keep = (*seen / 4).max(*fresh).min(MOST_EXAMPLES);
            examples.drain(..examples.len().saturating_sub(keep));
            for _ in 0..(std::mem::take(fresh) * REPLAYS).div_ceil(BATCH) {
                let mut batch = [(); BATCH].map(|()| &examples[rng.below(examples.len())]);
                health.loss += learner.learn(&mut batch, rate, pool);
            }
        }
        let evaluation = Evaluation::from(Net::from_bytes(&run.net_file())?.unsharpened());
        let players = PerThread::new(pool, || Player::new(&evaluation, 0));
        let variants: Vec<_> =
            GAMES.into_iter().flat_map(|(variant, games)| vec![variant; games]).collect();
        let games = pool.map(variants.len(), |index| {
            let mut rng = Rng::seeded(seed, first_stream + 1 + index as u64);
            Some(players.get().play(variants[index], &mut rng))
        });
        for game in games.into_iter().flatten() {
            let Some(index) = run.network_for(game.end.variant()) else { continue };
            let (window, mut examples) = (&mut self.0[index], Vec::new());
            game.teach(rng, &mut examples);
            (window.seen, window.fresh) =
                (window.seen + examples.len(), window.fresh + examples.len());
            window.examples.extend(examples);
            health[index].games += 1;
            health[index].stalled += usize::from(game.end.ending() == Some(Ending::NoProgress));
        }
        run.done += 1;
        Ok(health)
    }
}

impl fmt::Display for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(error) = self.loss.error() {
            write!(f, "error {error:.3}, ")?;
        }
        write!(f, "{}% stalled", 100 * self.stalled / self.games.max(1))
    }
}
