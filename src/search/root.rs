//! The root: the mover's turns, what is known of each, and the reports.

use std::cmp::Ordering;

use super::context::Context;
use super::{FULL_SKILL, Line, Objective, Progress, Report, mcts};
use crate::eval::{Bounds, Forecast};
use crate::game::{Position, Roll, Turn};
use crate::profile::Algorithm;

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
    /// Whether it claims the game, or else makes first place certain for a mover that plays to win.
    pub clinches: bool,
    /// What the turn scores at once. Of equal turns, the one that does not put a gain off is best.
    points: u16,
    /// Its place among the turns at their first look, for an algorithm that keeps more about each.
    pub number: usize,
}

impl RootTurn {
    /// Takes the nearest forecast that can come true.
    pub fn update(&mut self, context: &Context<'_>, forecast: &Forecast, effort: u64) {
        (self.forecast, self.effort) = (forecast.within_reason(&self.next), effort);
        self.score = context.objective(context.seat).score(&self.forecast, context.seat);
    }

    pub fn order(&self, other: &Self) -> Ordering {
        let rank = |turn: &Self| (turn.clinches, turn.effort, !turn.refuted);
        let by_score = rank(other).cmp(&rank(self)).then(other.score.total_cmp(&self.score));
        by_score.then(other.points.cmp(&self.points)).then(self.number.cmp(&other.number))
    }
}

pub struct Root<'a> {
    pub context: &'a Context<'a>,
    /// Best first, and never empty.
    pub turns: Vec<RootTurn>,
    /// Whether the roll allows only one.
    pub is_forced: bool,
    /// The last that was sent.
    pub report: Report,
}

impl<'a> Root<'a> {
    /// Takes a static look at every turn of an unfinished game, whatever the limits, and reports that
    /// as depth 1.
    pub fn new(context: &'a Context<'a>, position: &Position, roll: Roll, only: &[Turn]) -> Self {
        let mut listed = context.candidates();
        let (objective, can_claim) = (context.objective(context.seat), position.claim().is_some());
        listed.list_all(position, roll, objective);
        if can_claim || only.contains(&Turn::RESIGN) && position.rules().allows_resigning() {
            listed.push(&position.begin(roll).resigned(), objective);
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
        let turns = listed.stack.drain(..).enumerate().map(|(number, candidate)| {
            let mut next = position.after(candidate.turn);
            context.history.end_if_repeated(&[], &mut next);
            let forecast = Forecast::decided(&next).unwrap_or(candidate.forecast);
            RootTurn {
                turn: candidate.turn,
                next,
                forecast,
                score: objective.score(&forecast, context.seat),
                effort: 0,
                refuted: false,
                clinches: can_claim && candidate.turn == Turn::RESIGN
                    || !can_claim
                        && plays_to_win
                        && Bounds::of(&next).is_certain_winner(context.seat),
                points: next.points()[context.seat.index()],
                number,
            }
        });
        let mut root =
            Self { context, turns: turns.collect(), is_forced, report: Report::default() };
        drop(listed);
        context.control.reach(1);
        root.sort();
        root.report(1);
        root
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
        control.tell(Progress::Iteration(&self.report));
    }

    /// A turn with the replies that the table remembers, where no dice stand between them.
    fn line(&self, root: &RootTurn, depth: u32) -> Line {
        let (mut position, mut turns) = (root.next, Vec::with_capacity(depth as usize));
        turns.push(root.turn);
        while !position.rules().has_dice()
            && position.claim().is_none()
            && turns.len() < depth as usize
        {
            let reply = match self.context.algorithm {
                Algorithm::Mcts => mcts::favourite(self.context, &position),
                _ => self.context.table.get(self.context.key(&position)).map(|entry| entry.turn),
            };
            let Some(reply) = reply else { break };
            let Ok(next) = position.play(Roll::FREE, reply) else { break };
            turns.push(reply);
            position = next;
        }
        Line { turns, forecast: root.forecast }
    }
}
