//! The root: the mover's turns, what is known of each, and the reports.

use std::cmp::Ordering;

use super::candidates::Candidate;
use super::context::Context;
use super::endings::{Knowledge, preference};
use super::tuning::{CERTAIN_RESIGNING_MARGIN, RESIGNING_MARGIN, RESIGNING_WINDOW};
use super::{FULL_SKILL, Line, Objective, Progress, Report, mcts};
use crate::endgame::{self, Solution};
use crate::eval::{Bounds, Forecast};
use crate::game::{Position, Roll, Turn};
use crate::params::Algorithm;

/// A turn of the root, as far as it has been searched.
#[derive(Clone, Copy, Debug)]
pub struct RootTurn {
    pub turn: Turn,
    /// The position after it.
    pub next: Position,
    pub forecast: Forecast,
    pub score: f32,
    /// How much search stands behind the forecast, in the algorithm's own measure. Scores are compared
    /// only at equal effort.
    pub effort: u64,
    /// Whether the score is only an upper bound, as the turn is known not to be among the best.
    pub refuted: bool,
    /// Whether it claims the game; or else makes first place certain for a mover that plays to win, or is
    /// proven to reach all that the mover can wish for.
    pub clinches: bool,
    /// Its result, if that is known. No search changes the forecast then.
    pub solution: Option<Solution>,
    /// For a solved turn, what [decides](preference) between equal scores.
    preference: u64,
    /// What the turn scores at once. Of equal turns, the one that does not put a gain off is best.
    points: u16,
    /// Its place among the turns at their first look, for an algorithm that keeps more about each.
    pub number: usize,
}

impl RootTurn {
    /// Takes the nearest forecast that can come true.
    pub fn update(&mut self, context: &Context<'_>, forecast: &Forecast, effort: u64) {
        self.effort = effort;
        if self.solution.is_none() {
            self.forecast = forecast.within_reason(&self.next);
            self.score = context.objective(context.seat).score(&self.forecast, context.seat);
        }
    }

    /// Takes a result, unless it has one.
    pub fn settle(&mut self, context: &Context<'_>, root: &Position, solution: Solution) {
        /// Scores that differ by less than a step differ by rounding.
        const STEPS: f32 = 3.0 * 4096.0;
        if self.solution.is_none() {
            let objective = context.objective(context.seat);
            let score = objective.score(&solution.forecast, context.seat);
            self.clinches |= root.claim().is_none()
                && (endgame::is_won_hunt(root, &solution.forecast)
                    || mcts::is_best_possible(root, objective, &solution.forecast));
            self.score = (score * STEPS).round() / STEPS + 0.0;
            self.forecast = solution.forecast;
            self.preference = preference(root, &self.next, &solution);
            self.solution = Some(solution);
        }
    }

    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |turn: &Self| (turn.clinches, turn.effort, !turn.refuted);
        let ties = |turn: &Self| (turn.preference, turn.points);
        let by_score = rank(other).cmp(&rank(self)).then(other.score.total_cmp(&self.score));
        by_score.then(ties(other).cmp(&ties(self))).then(self.number.cmp(&other.number))
    }
}

pub struct Root<'a> {
    pub context: &'a Context<'a>,
    pub position: Position,
    /// Best first, and never empty.
    pub turns: Vec<RootTurn>,
    /// Whether the roll allows only one.
    pub is_forced: bool,
    /// The last that was sent.
    pub report: Report,
}

impl<'a> Root<'a> {
    /// Takes a static look at every turn of an unfinished game, whatever the limits. That is depth 1.
    pub fn new(
        context: &'a Context<'a>,
        (position, roll): (&Position, Roll),
        only: &[Turn],
        knowledge: &Knowledge,
    ) -> Self {
        let mut listed = context.candidates();
        let objective = context.objective(context.seat);
        let can_claim = position.claim().is_some();
        listed.list_all(position, roll, objective);
        if position.rules().allows_resigning() {
            let place = |candidate: &Candidate| candidate.forecast.place(context.seat);
            let playing_on = listed.stack.iter().map(place).fold(f32::MAX, f32::min);
            listed.push(&position.begin(roll).resigned(), objective);
            let may_help = match position.out().len() {
                2 => position.resigning_may_help(),
                _ => {
                    listed.stack.last().is_some_and(|it| place(it) < playing_on + RESIGNING_WINDOW)
                }
            };
            let is_weighed = may_help && context.settings.skill >= FULL_SKILL;
            if !(can_claim || is_weighed || only.contains(&Turn::RESIGN)) {
                listed.stack.pop();
            }
        }
        let is_forced = listed.stack.len() == 1;
        let legal =
            only.iter().filter_map(|&turn| Some((position.play(roll, turn).ok()?.key(), turn)));
        let asked: std::collections::BTreeMap<_, _> = legal.rev().collect();
        if !asked.is_empty() {
            listed.stack.retain_mut(|candidate| {
                asked.get(&candidate.key).map(|&turn| candidate.turn = turn).is_some()
            });
        }
        listed.stack.sort_by(|a, b| b.score.total_cmp(&a.score));
        let plays_to_win = objective == Objective::Win;
        let turns = listed.stack.iter().enumerate().map(|(number, candidate)| {
            let mut next = position.after(candidate.turn);
            context.history.end_if_repeated(&[], &mut next);
            let mut turn = RootTurn {
                turn: candidate.turn,
                next,
                forecast: candidate.forecast,
                score: candidate.score,
                effort: 0,
                refuted: false,
                clinches: can_claim && candidate.turn == Turn::RESIGN
                    || !can_claim
                        && plays_to_win
                        && Bounds::of(&next).is_certain_winner(context.seat),
                solution: None,
                preference: 0,
                points: next.points()[context.seat.index()],
                number,
            };
            let solution = listed.known(&next).or(knowledge.turns.get(&candidate.key).copied());
            solution.into_iter().for_each(|solution| turn.settle(context, position, solution));
            turn
        });
        let turns = turns.collect();
        listed.stack.clear();
        let mut root =
            Self { context, position: *position, turns, is_forced, report: Report::default() };
        context.control.reach(1);
        root.sort();
        root
    }

    /// Whether no search could change the turns that are wanted.
    pub fn is_settled(&self) -> bool {
        let is_unbeatable = |turn: &RootTurn| turn.clinches && turn.solution.is_some();
        self.turns.iter().all(|turn| turn.solution.is_some())
            || self.wanted() == 1
                && self.context.objective(self.context.seat) != Objective::Win
                && self.turns.iter().any(is_unbeatable)
            || self.wanted() == 1 && self.turns[0].clinches && self.turns[0].turn == Turn::RESIGN
    }

    /// Puts a resignation first only if it gives a better place than the best turn that plays on.
    pub fn weigh_resigning(&mut self) {
        let Some(index) = self.turns.iter().position(|it| it.turn == Turn::RESIGN) else { return };
        let resignation = self.turns[index];
        let Some(other) = self.turns.get(usize::from(index == 0)) else { return };
        let is_certain = resignation.next.is_over();
        let margin = if is_certain { CERTAIN_RESIGNING_MARGIN } else { RESIGNING_MARGIN };
        let place = |turn: &RootTurn| turn.forecast.place(self.context.seat);
        let is_better = place(&resignation) + margin < place(other);
        if index == 0 && !is_better && !resignation.clinches {
            self.turns.swap(0, 1);
        } else if is_better
            && is_certain
            && self.context.objective(self.context.seat) == Objective::Place
        {
            self.turns[..=index].rotate_right(1);
        }
    }

    pub fn sort(&mut self) {
        self.turns.sort_unstable_by(RootTurn::order);
    }

    /// How many of the best turns need sound scores.
    pub fn wanted(&self) -> usize {
        let settings = self.context.settings;
        let wanted = if settings.skill < FULL_SKILL { usize::MAX } else { settings.multi_pv };
        wanted.clamp(1, self.turns.len())
    }

    /// Tells the listener what is known.
    pub fn report(&mut self, depth: u32) {
        self.write_report(depth);
        self.context.control.tell(Progress::Iteration(&self.report));
    }

    pub fn write_report(&mut self, depth: u32) {
        self.weigh_resigning();
        let Context { control, table, settings, .. } = self.context;
        let lines = self.turns.iter().take(settings.multi_pv.max(1));
        self.report = Report {
            depth,
            seldepth: control.seldepth(),
            nodes: self.context.settle_nodes(),
            elapsed: control.elapsed(),
            hashfull: table.thousandths_full(),
            lines: lines.map(|turn| self.line(turn, depth)).collect(),
        };
    }

    /// A turn with the replies that the table remembers, where no dice stand between them.
    fn line(&self, root: &RootTurn, depth: u32) -> Line {
        let (mut position, mut turns) = (root.next, Vec::with_capacity(depth as usize));
        turns.push(root.turn);
        while !position.rules().has_dice()
            && position.claim().is_none()
            && turns.len() < root.solution.map_or(depth as usize, |it| usize::from(it.turns) + 1)
        {
            let reply = match self.context.algorithm {
                Algorithm::Mcts => {
                    mcts::favourite(self.context, &position, root.solution.is_some())
                }
                _ => self.context.table.get(self.context.key(&position)).map(|entry| entry.turn),
            };
            let Some(reply) = reply else { break };
            let Ok(next) = position.play(Roll::FREE, reply) else { break };
            turns.push(reply);
            position = next;
        }
        Line {
            turns,
            forecast: root.forecast,
            is_exact: root.solution.is_some_and(|it| it.is_exact),
        }
    }
}
