//! The net, for many positions at once.

use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

use super::error::{Cause, Error, check_length, error, named};
use super::learning::{Action, Policy};
use super::{Forecast, Position, threads};
use crate::eval::{self, Evaluator, Model, Priors, exp, nnue};
use crate::game;
use crate::host::native::read_file;
use crate::parallel::Pool;

/// So many positions are one thread's piece of work.
const CHUNK: usize = 64;

/// The learned evaluation, with threads to run it on. It judges positions without a search, and
/// [reviews](Self::review) games.
///
/// ```
/// use chaturaji::learning::Action;
/// use chaturaji::{Net, Position, Seat, Variant};
///
/// let net = Net::embedded(Some(1))?;
/// let positions = [Position::start(Variant::Modern)];
/// assert!(net.forecasts(&positions)[0].place(Seat::Red).is_some());
/// let mut policies = [[0.0; Action::COUNT]];
/// net.policies(&positions, &mut policies)?;
/// assert_eq!(policies[0].iter().filter(|&&chance| chance > 0.0).count(), 8);
/// # Ok::<(), chaturaji::Error>(())
/// ```
pub struct Net {
    pub(super) model: Model,
    pub(super) pool: Pool,
}

impl Net {
    /// The nets that are built in, on 1 to 256 threads, or else on one for each core.
    pub fn embedded(threads: Option<usize>) -> Result<Self, Error> {
        Ok(Self { model: Model::embedded(), pool: threads::pool(threads)? })
    }

    /// A file that `chaturaji learn` or `train` wrote. The built-in nets judge the variants that it lacks.
    pub fn open(path: impl AsRef<Path>, threads: Option<usize>) -> Result<Self, Error> {
        let path = path.as_ref();
        let net = nnue::Net::load(|most_bytes| read_file(path, most_bytes));
        let net = net.map_err(|cause| error(Cause::Net(named(path), cause)))?;
        Ok(Self { model: net.into(), pool: threads::pool(threads)? })
    }

    /// How many threads it works on.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The forecast of each position, before the throw.
    pub fn forecasts(&self, positions: &[Position]) -> Vec<Forecast> {
        let mut forecasts = vec![Forecast(eval::Forecast::default()); positions.len()];
        self.for_each(positions, &mut forecasts, |evaluator, position, forecast| {
            forecast.0 = evaluator.forecast(position);
        });
        forecasts
    }

    /// Fills in the net's policy for each position. Only the variants without dice have one. It never
    /// resigns, and in a finished game it is all zero.
    pub fn policies(&self, positions: &[Position], policies: &mut [Policy]) -> Result<(), Error> {
        check_length("policies", policies.len(), positions.len())?;
        let lacking = OnceLock::new();
        self.for_each(positions, policies, |evaluator, position, policy| {
            if fill_policy(evaluator, position, policy).is_none() {
                lacking.get_or_init(|| position.variant());
            }
        });
        lacking.into_inner().map_or(Ok(()), |variant| Err(error(Cause::NoPolicy(variant))))
    }

    fn for_each<T: Send>(
        &self,
        positions: &[Position],
        results: &mut [T],
        judge: impl Fn(&mut dyn Evaluator, &game::Position, &mut T) + Sync,
    ) {
        let chunks = positions.chunks(CHUNK).zip(results.chunks_mut(CHUNK));
        self.pool.share(chunks, |(positions, results)| {
            let mut evaluator = self.model.evaluator();
            for (position, result) in positions.iter().zip(results) {
                judge(&mut *evaluator, &position.0, result);
            }
        });
    }
}

fn fill_policy(
    evaluator: &mut dyn Evaluator,
    position: &game::Position,
    policy: &mut Policy,
) -> Option<()> {
    policy.fill(0.0);
    if position.rules().has_dice() {
        return None;
    }
    if position.is_over() {
        return Some(());
    }
    let mut priors = Priors::new();
    evaluator.policy(position, &mut priors)?;
    let top = priors.iter().map(|prior| prior.logit).fold(f32::MIN, f32::max);
    let odds = priors.iter().map(|prior| (prior.of, exp(prior.logit - top)));
    Action::spread(odds, position.seat(), policy);
    Some(())
}

impl fmt::Debug for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Net").finish_non_exhaustive()
    }
}
