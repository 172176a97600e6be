//! Sharing rollouts out among the turns of the root.
//!
//! The rollouts come in steps, which are the same for every turn. A turn is compared with the best one
//! as that stood after the same step, and takes its next step only while it may still be better. One
//! that was left behind comes back if the best turn changes, or as the others get more.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::line::roll_out;
use crate::eval::Forecast;
use crate::params::Params;
use crate::search::control::Stopped;
use crate::search::limits::Budget;
use crate::search::root::Root;
use crate::search::tuning::{
    EXHAUSTING_LINES, MOST_PLIES, prior_rollouts, race_allowance, race_margin, rollout_plies,
    rollouts_at,
};

/// Each step adds this share of the rollouts so far, which is all that a stop can waste.
const STEP_SHARE: u64 = 16;
/// A step of one turn is cut into at most this many jobs.
const MOST_JOBS: u64 = 16;
/// So many of the best turns take every step.
const LEADERS: usize = 2;

/// The sum of some rollouts' residuals at each ply.
type Residuals = [Forecast; MOST_PLIES];

/// What the race keeps of a turn.
struct Arm {
    /// The static forecast.
    base: Forecast,
    sums: Residuals,
    /// Its score at the start and after each step that it has taken.
    scores: Vec<f32>,
}

/// The rollouts that have been made after a step, and how many of them reached each ply.
#[derive(Clone, Copy, Default)]
struct Step {
    rollouts: u64,
    reached: [f32; MOST_PLIES],
}

impl Step {
    fn next(mut self, most: u64) -> Self {
        let end = most.min(self.rollouts + (self.rollouts / STEP_SHARE).max(1));
        let mut start = self.rollouts;
        // The later rollouts are the longer, so those of each length stand together.
        for (ply, reached) in self.reached.iter_mut().enumerate() {
            start = first_where(start..end, |rollout| rollout_plies(rollout) > ply);
            *reached += (end - start) as f32;
        }
        Self { rollouts: end, ..self }
    }

    /// A mean of few residuals is mostly noise, so it counts for less than it is.
    fn forecast(&self, params: &Params, arm: &Arm) -> Forecast {
        let plies = arm.sums.iter().zip(self.reached).enumerate();
        plies.take_while(|(_, (_, reached))| *reached > 0.0).fold(
            arm.base,
            |total, (ply, (sum, reached))| {
                total.plus(1.0 / (reached + prior_rollouts(params, ply)), sum)
            },
        )
    }
}

fn first_where(mut range: Range<u64>, holds: impl Fn(u64) -> bool) -> u64 {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle) { range.start..middle } else { middle + 1..range.end };
    }
    range.start
}

struct Job {
    /// The turn's place at the root.
    place: usize,
    rollouts: Range<u64>,
    sums: Result<Residuals, Stopped>,
}

struct Race<'a, 'b> {
    root: &'a mut Root<'b>,
    /// By the turns' numbers.
    arms: Vec<Arm>,
    steps: Vec<Step>,
    jobs: Vec<Job>,
    /// The turns that are behind the last step: the gap to the best, and the place.
    gaps: Vec<(f32, usize)>,
    /// How many of the leaders' rollouts beyond the last step idle threads have begun.
    ahead: AtomicU64,
}

pub fn search(root: &mut Root<'_>, deepest: u32, budget: Budget) {
    let (context, mut turns) = (root.context, root.turns.clone());
    turns.sort_unstable_by_key(|turn| turn.number);
    let arm = |base, score| Arm { base, sums: Residuals::default(), scores: vec![score] };
    let arms = turns.iter().map(|turn| arm(turn.forecast, turn.score)).collect();
    let mut race = Race {
        root,
        arms,
        steps: vec![Step::default()],
        jobs: Vec::new(),
        gaps: Vec::new(),
        ahead: AtomicU64::new(0),
    };
    for depth in 2..=deepest {
        let (first, most) = (race.steps.len(), rollouts_at(depth));
        let mut advance = || {
            while let Some(&last) = race.steps.last().filter(|last| last.rollouts < most) {
                race.steps.push(last.next(most));
                *race.ahead.get_mut() = 0;
                while race.plan() {
                    context.control.check_time(budget.share)?;
                    race.run(most)?;
                }
            }
            Ok(())
        };
        if let Err(Stopped) = advance() {
            if race.root.turns[0].effort >= first as u64 {
                race.root.report(depth);
            }
            return;
        }
        race.root.report(depth);
        if !context.take_growth() && most >= EXHAUSTING_LINES {
            return;
        }
    }
}

impl Race<'_, '_> {
    /// Lists the next step of each turn that is due one, and says whether any is.
    fn plan(&mut self) -> bool {
        let (turns, last) = (&self.root.turns, self.steps.len() - 1);
        let (best, rollouts) = (&self.arms[turns[0].number].scores, self.steps[last].rollouts);
        let params = &self.root.context.params;
        self.gaps.clear();
        self.gaps.extend(turns.iter().enumerate().map(|(place, turn)| {
            let known = best[(turn.effort as usize).min(best.len() - 1)];
            (known - turn.score, place)
        }));
        self.gaps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.jobs.clear();
        for (rank, &(gap, place)) in self.gaps.iter().enumerate() {
            let step = turns[place].effort as usize;
            let had = self.steps[step].rollouts;
            let may_be_best = gap < race_margin(params, had, rollouts)
                && (had as f32) < race_allowance(params, rank, rollouts);
            if step < last && (may_be_best || place < self.root.wanted() || rank < LEADERS) {
                let end = self.steps[step + 1].rollouts;
                let length = (end - had).div_ceil(MOST_JOBS);
                let job = |start| Job {
                    place,
                    rollouts: start..end.min(start + length),
                    sums: Err(Stopped),
                };
                self.jobs.extend((had..end).step_by(length as usize).map(job));
            }
        }
        !self.jobs.is_empty()
    }

    /// Takes the steps that are planned: all of them, or none if the search must stop.
    ///
    /// A thread with no job begins the leaders' later rollouts, below `most`. That only fills the table, from
    /// which their own step will take them.
    fn run(&mut self, most: u64) -> Result<(), Stopped> {
        let (context, turns) = (self.root.context, &mut self.root.turns);
        let work = |job: &mut Job| {
            let (candidates, mut sums) = (&mut *context.candidates(), Residuals::default());
            let outcome = job.rollouts.clone().try_for_each(|rollout| {
                roll_out(context, candidates, turns[job.place].next, rollout, |ply, residual| {
                    sums[ply] = sums[ply].plus(1.0, residual);
                    true
                })
            });
            job.sums = outcome.map(|()| sums);
        };
        let (leaders, first) =
            (turns.len().min(LEADERS) as u64, self.steps[self.steps.len() - 1].rollouts);
        let work_ahead = |is_busy: &dyn Fn() -> bool| {
            let candidates = &mut *context.candidates();
            while is_busy() {
                let count = self.ahead.fetch_add(1, Relaxed);
                let (next, rollout) =
                    (turns[(count % leaders) as usize].next, first + count / leaders);
                if rollout >= most
                    || roll_out(context, candidates, next, rollout, |_, _| is_busy()).is_err()
                {
                    break;
                }
            }
        };
        context.pool.for_each_or_spare(&mut self.jobs, work, work_ahead);
        self.jobs.iter().try_for_each(|job| job.sums.map(drop))?;
        for jobs in self.jobs.chunk_by(|a, b| a.place == b.place) {
            let turn = &mut turns[jobs[0].place];
            let arm = &mut self.arms[turn.number];
            for sums in jobs.iter().flat_map(|job| &job.sums) {
                arm.sums
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(total, sum)| *total = total.plus(1.0, sum));
            }
            turn.update(
                context,
                &self.steps[arm.scores.len()].forecast(&context.params, arm),
                turn.effort + 1,
            );
            arm.scores.push(turn.score);
        }
        self.root.sort();
        Ok(())
    }
}
