//! The root: iterative deepening over the mover's turns.

use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

use super::context::Context;
use super::control::Stopped;
use super::limits::{Budget, MAX_DEPTH};
use super::tuning::{FORCED_DEPTH, mcts_filter};
use super::{FULL_SKILL, Limits, Line, Progress, Report, maxn, mcts, paranoid};
use crate::eval::Forecast;
use crate::game::{Position, Roll, Turn};
use crate::profile::{Algorithm, Filter};

/// A turn of the root, as far as it has been searched.
#[derive(Clone, Copy, Debug)]
pub struct RootTurn {
    pub turn: Turn,
    pub forecast: Forecast,
    pub score: f32,
    /// The depth that the forecast is from. Turns are compared only at equal depth.
    depth: u32,
    /// Whether the score is only an upper bound, as the turn is known not to be among the best.
    refuted: bool,
    /// What the turn scores at once. Of equal turns, the one that does not put a gain off is best.
    points: u8,
}

impl RootTurn {
    fn order(&self, other: &Self) -> Ordering {
        let rank = |turn: &Self| (turn.depth, !turn.refuted);
        let by_score = rank(other).cmp(&rank(self)).then(other.score.total_cmp(&self.score));
        by_score.then(other.points.cmp(&self.points))
    }
}

pub struct Root<'a> {
    context: &'a Context<'a>,
    position: &'a Position,
    /// Best first, and never empty.
    turns: Vec<RootTurn>,
    is_forced: bool,
}

impl<'a> Root<'a> {
    /// Takes a static look at every turn of an unfinished game, whatever the limits.
    pub fn new(
        context: &'a Context<'a>,
        position: &'a Position,
        roll: Roll,
        only: &[Turn],
    ) -> Self {
        let mut listed = context.candidates();
        listed.list_all(position, roll, context.settings.objective);
        let is_forced = listed.stack.len() == 1;
        let mut candidates: Vec<_> = listed.stack.drain(..).collect();
        let legal =
            only.iter().filter_map(|&turn| Some((position.play(roll, turn).ok()?.key(), turn)));
        let asked: std::collections::BTreeMap<_, _> = legal.rev().collect();
        if !asked.is_empty() {
            candidates.retain_mut(|candidate| {
                asked.get(&candidate.key).map(|&turn| candidate.turn = turn).is_some()
            });
        }
        let turns = candidates.iter().map(|candidate| RootTurn {
            turn: candidate.turn,
            forecast: candidate.forecast,
            score: candidate.score,
            depth: 1,
            refuted: false,
            points: position.after(candidate.turn).points()[position.seat().index()],
        });
        let mut turns: Vec<_> = turns.collect();
        turns.sort_by(RootTurn::order);
        context.control.reach(1);
        Self { context, position, turns, is_forced }
    }

    /// The turns that were searched deepest, best first.
    pub fn best_turns(&self) -> &[RootTurn] {
        let count =
            self.turns.partition_point(|turn| turn.depth == self.turns[0].depth && !turn.refuted);
        &self.turns[..count]
    }

    /// Deepens until a limit or the `allowed` depth is met, and returns the last report.
    pub fn deepen(&mut self, limits: &Limits, budget: Budget, allowed: u32) -> Report {
        let control = &self.context.control;
        let mut report = self.report();
        let unasked = match self.is_forced {
            true if limits.clock.is_some() => 1,
            true => FORCED_DEPTH,
            false => MAX_DEPTH,
        };
        let deepest = limits.depth.unwrap_or(unasked).min(allowed);
        for depth in 2..=deepest.min(MAX_DEPTH) {
            if control.elapsed() >= budget.soft || !self.iterate(depth) {
                break;
            }
            report = self.report();
            if self.context.algorithm == Algorithm::Mcts
                && mcts::is_exhausted(self.context, depth - 1)
            {
                break;
            }
        }
        report
    }

    /// How many of the best turns need exact scores.
    fn wanted(&self) -> usize {
        let settings = self.context.settings;
        let wanted = if settings.skill < FULL_SKILL { usize::MAX } else { settings.multi_pv };
        wanted.clamp(1, self.turns.len())
    }

    /// How many of the best turns are searched to `depth`.
    fn contenders(&self, depth: u32) -> usize {
        let Filter { most, margin } = match self.context.settings.selective {
            true if self.context.algorithm == Algorithm::Mcts => mcts_filter(depth),
            true => (self.context.profile.root_filter)(depth),
            false => Filter::ALL,
        };
        let best = self.turns[0].score;
        let near = self.turns.iter().take(most).take_while(|turn| turn.score >= best - margin);
        near.count().max(self.wanted()).max(2).min(self.turns.len())
    }

    /// Searches the contenders to `depth`, and says whether that changed what is known. An
    /// iteration that is cut off counts if it can compare the best turn so far with others.
    fn iterate(&mut self, depth: u32) -> bool {
        let mut contenders = self.turns[..self.contenders(depth)].to_vec();
        let scores = Mutex::new(Vec::new());
        let search =
            |turn: &mut RootTurn| *turn = self.search(*turn, depth, &scores).unwrap_or(*turn);
        // A paranoid search needs its first score before the others can be cut off.
        let alone = usize::from(self.context.algorithm == Algorithm::Paranoid);
        let (first, rest) = contenders.split_at_mut(alone);
        first.iter_mut().for_each(search);
        self.context.pool.for_each(rest, search);
        let done = contenders.iter().take_while(|turn| turn.depth == depth).count();
        if done < self.wanted().max(2).min(contenders.len()) {
            return false;
        }
        for (turn, searched) in self.turns.iter_mut().zip(contenders) {
            *turn = searched;
        }
        self.turns.sort_by(RootTurn::order);
        true
    }

    /// Searches one turn. `scores` are the exact ones found so far at this depth, best first.
    fn search(
        &self,
        turn: RootTurn,
        depth: u32,
        scores: &Mutex<Vec<f32>>,
    ) -> Result<RootTurn, Stopped> {
        let (context, next) = (self.context, self.position.after(turn.turn));
        let forecast = match context.algorithm {
            Algorithm::MaxN => maxn::value(context, &next, depth - 1)?,
            Algorithm::Mcts => {
                let fresh = mcts::value(context, &next, depth - 1)?;
                mcts::pooled((&turn.forecast, turn.depth - 1), (&fresh, depth - 1))
            }
            Algorithm::Paranoid => return self.search_paranoid(turn, depth, scores),
        };
        let score = context.settings.objective.score(&forecast, context.seat);
        Ok(RootTurn { forecast, score, depth, ..turn })
    }

    fn search_paranoid(
        &self,
        turn: RootTurn,
        depth: u32,
        scores: &Mutex<Vec<f32>>,
    ) -> Result<RootTurn, Stopped> {
        let (context, next) = (self.context, self.position.after(turn.turn));
        let scores = || scores.lock().unwrap_or_else(PoisonError::into_inner);
        // Just below the score to beat, so that an equal turn is not refuted.
        let alpha = scores().get(self.wanted() - 1).map_or(f32::NEG_INFINITY, |score| score - 1e-4);
        let paranoid::Value { score, forecast } =
            paranoid::value(context, &next, depth - 1, alpha)?;
        let refuted = score <= alpha;
        if !refuted {
            let mut scores = scores();
            let place = scores.partition_point(|&other| other > score);
            scores.insert(place, score);
        }
        Ok(RootTurn { forecast, score, depth, refuted, ..turn })
    }

    /// Tells the listener what is known, and returns it.
    fn report(&self) -> Report {
        let Context { control, table, settings, .. } = self.context;
        let lines = self.best_turns().iter().take(settings.multi_pv.max(1));
        let report = Report {
            depth: self.turns[0].depth,
            seldepth: control.seldepth(),
            nodes: self.context.settle_nodes(),
            elapsed: control.elapsed(),
            hashfull: table.thousandths_full(),
            lines: lines.map(|turn| self.line(turn)).collect(),
        };
        control.tell(Progress::Iteration(&report));
        report
    }

    /// A turn with the replies that the table remembers, where no dice stand between them.
    fn line(&self, root: &RootTurn) -> Line {
        let mut position = self.position.after(root.turn);
        let forecast = root.forecast.within_reason(&position);
        let mut turns = vec![root.turn];
        while !position.rules().has_dice() && turns.len() < root.depth as usize {
            let reply = match self.context.algorithm {
                Algorithm::Mcts => mcts::favourite(self.context, &position),
                _ => self.context.table.get(self.context.key(&position)).map(|entry| entry.turn),
            };
            let Some(reply) = reply else { break };
            let Ok(next) = position.play(Roll::FREE, reply) else { break };
            turns.push(reply);
            position = next;
        }
        Line { turns, forecast }
    }
}
