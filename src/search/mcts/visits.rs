//! Sharing simulations out among the turns of the root.
//!
//! The root keeps every turn, with a whole forecast for each, and takes its priors from their static
//! scores and the policy. It plans a batch of visits at a time, which the threads then share.

use super::expansion::{self, ask_policy};
use super::proof;
use super::simulation::simulate;
use crate::eval::{Forecast, Priors};
use crate::game::Turn;
use crate::search::control::Stopped;
use crate::search::limits::Budget;
use crate::search::root::{Root, RootTurn};
use crate::search::tuning::{EXHAUSTING_LINES, simulations_at};

/// A batch adds this share of the simulations so far, within a limit.
const BATCH_SHARE: u64 = 16;
const LARGEST_BATCH: u64 = 2048;
/// The simulations that one thread takes at a time.
const JOB: u64 = 16;

/// What the root keeps of a turn.
struct Arm {
    prior: f32,
    visits: u64,
    /// Those of the batch that is being planned.
    planned: u64,
}

impl Arm {
    /// Its claim to the next visit, in one number that is quick to compare: whether the turn clinches, then its PUCT
    /// score, and then how early its place is. It is 0 once the turn has `most` visits.
    fn claim(&self, turn: &RootTurn, place: usize, cpuct: f32, most: u64) -> u64 {
        let visits = self.visits + self.planned;
        let bits = (turn.score + cpuct * self.prior / (visits + 1) as f32).to_bits();
        let in_order = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
        let claim =
            u64::from(turn.clinches) << 48 | u64::from(in_order) << 16 | u64::from(!(place as u16));
        if visits < most { claim } else { 0 }
    }
}

struct Job {
    /// The turn's place at the root.
    place: usize,
    count: u64,
    sum: Result<Forecast, Stopped>,
}

struct Tree<'a, 'b> {
    root: &'a mut Root<'b>,
    /// By the turns' numbers.
    arms: Vec<Arm>,
    simulations: u64,
    /// By the turns' places, while a batch is planned.
    claims: Vec<u64>,
    jobs: Vec<Job>,
}

pub fn search(root: &mut Root<'_>, deepest: u32, budget: Budget) {
    // The root has done depth 1, which needs no policy.
    if deepest < 2 {
        return;
    }
    let arms = priors(root).into_iter().map(|prior| Arm { prior, visits: 0, planned: 0 }).collect();
    let context = root.context;
    let mut tree = Tree { root, arms, simulations: 0, claims: Vec::new(), jobs: Vec::new() };
    for depth in 2..=deepest {
        let (first, most) = (tree.simulations, simulations_at(depth));
        let mut outcome = Ok(());
        while outcome.is_ok() && !tree.root.is_settled() && tree.plan(most) {
            outcome = context.control.check_time(budget.share).and_then(|()| tree.run());
        }
        if tree.simulations > first {
            tree.rank();
            tree.root.report(depth);
        }
        if outcome.is_err()
            || tree.root.is_settled()
            || !context.take_growth() && tree.simulations - first >= EXHAUSTING_LINES
        {
            return;
        }
    }
}

/// By the turns' numbers: from their static scores, with a share for the policy's favourites.
fn priors(root: &Root<'_>) -> Vec<f32> {
    let params = &root.context.params;
    let mut moves = Priors::new();
    if ask_policy(&mut *root.context.candidates().evaluator, &root.position, &mut moves).is_none() {
        moves.clear();
    }
    let top_score = root.turns.iter().map(|turn| turn.score).fold(f32::MIN, f32::max);
    let mut odds = vec![0.0; root.turns.len()];
    for turn in &root.turns {
        let listed = moves.iter().find(|prior| Turn::single(prior.of) == turn.turn);
        let (share, logit) = listed.map_or((0.0, 0.0), |it| (params.root_policy_share, it.logit));
        odds[turn.number] =
            expansion::odds(params, params.root_temperature, share, turn.score - top_score, logit);
    }
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|odds| *odds /= total);
    odds
}

impl Tree<'_, '_> {
    /// Puts first the turns that were visited most, since a mean of few visits may be luck.
    fn rank(&mut self) {
        let most = self.arms.iter().map(|arm| arm.visits).max().unwrap_or(0);
        let ratio = f64::from(self.root.context.params.visits_ratio);
        for turn in &mut self.root.turns {
            let visits = self.arms[turn.number].visits;
            let is_sure = turn.solution.is_some() || ratio * visits as f64 > most as f64;
            turn.effort = if is_sure { most } else { visits };
        }
        self.root.sort();
        // The lines that are shown go by their scores alone.
        let wanted = self.root.wanted();
        self.root.turns[..wanted].iter_mut().for_each(|turn| turn.effort = u64::MAX);
        self.root.sort();
    }

    /// Lists the next batch of a depth that has `most` simulations, and says whether there is one.
    ///
    /// If several lines are wanted, each is given exactly half that many. So a turn's forecast does not
    /// depend on which others it was searched with, and any two can be compared.
    fn plan(&mut self, most: u64) -> bool {
        let wanted = self.root.wanted();
        let batch = (self.simulations / BATCH_SHARE).clamp(2, LARGEST_BATCH);
        let is_compared = wanted > 1 || self.root.context.settings.multi_pv > 1;
        let each = if is_compared { most / 2 } else { most };
        let (turns, arms) = (&mut self.root.turns, &mut self.arms);
        let cpuct =
            self.root.context.params.root_cpuct * ((self.simulations + batch / 2) as f32).sqrt();
        self.claims.clear();
        self.claims.extend(
            turns
                .iter()
                .enumerate()
                .map(|(place, turn)| arms[turn.number].claim(turn, place, cpuct, each)),
        );
        for _ in self.simulations..most.min(self.simulations + batch) {
            let Some(best) = self.claims.iter().copied().max().filter(|&claim| claim > 0) else {
                break;
            };
            let place = usize::from(!best as u16);
            let arm = &mut arms[turns[place].number];
            arm.planned += 1;
            self.claims[place] = arm.claim(&turns[place], place, cpuct, each);
        }
        if wanted > 1 && self.simulations >= most {
            turns.iter_mut().for_each(|turn| turn.effort = 0);
            turns.sort_unstable_by(RootTurn::order);
            for turn in &turns[..wanted] {
                let arm = &mut arms[turn.number];
                arm.planned = (each - arm.visits).min(batch.div_ceil(wanted as u64));
            }
        }
        self.jobs.clear();
        for (place, turn) in turns.iter().enumerate() {
            let planned = std::mem::take(&mut arms[turn.number].planned);
            let job = |start| Job { place, count: JOB.min(planned - start), sum: Err(Stopped) };
            self.jobs.extend((0..planned).step_by(JOB as usize).map(job));
        }
        !self.jobs.is_empty()
    }

    fn run(&mut self) -> Result<(), Stopped> {
        let Root { context, position, turns, .. } = &mut *self.root;
        let context = *context;
        context.pool.for_each(&mut self.jobs, |job| {
            let candidates = &mut *context.candidates();
            let RootTurn { next, solution, .. } = turns[job.place];
            // A solved turn takes its share of the visits, for a node each.
            let may_go_on = context.control.check(std::mem::take(&mut candidates.nodes));
            job.sum = may_go_on.map(|()| match solution {
                Some(solution) => {
                    candidates.nodes += job.count;
                    solution.forecast.times(job.count as f32)
                }
                None => simulate(context, candidates, &next, job.count as u32),
            });
        });
        for &Job { place, count, sum } in &self.jobs {
            let (turn, Ok(sum)) = (&mut turns[place], sum) else { continue };
            let (arm, error) =
                (&mut self.arms[turn.number], sum.plus(-(count as f32), &turn.forecast));
            (arm.visits, self.simulations) = (arm.visits + count, self.simulations + count);
            turn.update(
                context,
                &turn
                    .forecast
                    .plus(1.0 / (arm.visits as f32 + context.params.static_visits), &error),
                0,
            );
            if let Some((_, solution)) = proof::stored(context, &turn.next) {
                turn.settle(context, position, solution);
            }
        }
        self.jobs.iter().try_for_each(|job| job.sum.map(drop))
    }
}
