//! What the solver is asked before a search, and how much of the turn's time it gets.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::control::Control;
use super::limits::Budget;
use super::tuning::{rollouts_at, simulations_at};
use super::{Limits, Objective, Settings};
use crate::endgame::{FEW_PIECES, MOST_PIECES, Solution, Solved, Solver};
use crate::eval::Forecast;
use crate::game::{Family, Kind, Position, Roll, Seat, Setup, Turn};

/// An ending is taken on if it needs no more work than so many turns have.
const TURNS_OF_WORK: u64 = 16;
/// About the nodes of a search in a second, in a rollout of its best turn, and in a simulation.
const NODES_PER_SECOND: f64 = 1e6;
const NODES_PER_ROLLOUT: u64 = 600;
const NODES_PER_SIMULATION: u64 = 5;
/// The solver's share of a turn's time: for the smallest endings, and for the others.
const SHARES: [f64; 2] = [0.85, 0.5];
/// With more pieces than this, no capture leads to an ending that is worth the time.
const MOST_PIECES_AHEAD: usize = 6;
/// The longest line that is shown for a solved turn, and the most work of an ending that has one.
const LINE_TURNS: usize = 40;
const LINE_WORK: u64 = 200_000;

/// An ending of more work than this takes a second or more, so an ordinary search of so many nodes comes first.
const LONG_WORK: u64 = 500_000;
const FALLBACK_NODES: u64 = 30_000;

/// What is known before the search begins.
#[derive(Default)]
pub struct Knowledge {
    /// By the key of the position after a turn of the root.
    pub turns: HashMap<u64, Solution>,
    /// For the positions further on.
    pub solved: Arc<Solved>,
}

/// The solver, as one search uses it.
pub struct Endings<'a> {
    pub solver: &'a mut Solver,
    pub settings: &'a Settings,
    pub limits: &'a Limits,
    pub budget: Budget,
}

impl Endings<'_> {
    fn plays_to_win(&self, root: &Position) -> Option<Seat> {
        (self.settings.objective == Objective::Win).then_some(root.seat())
    }

    /// The limits of a search to go before the solver's work, so that an early `stop` gets a sound answer.
    pub fn fallback(&self, root: &Position) -> Option<Limits> {
        let Limits { depth, nodes, clock, .. } = *self.limits;
        let is_open = depth.is_none() && nodes.is_none() && clock.is_none();
        let is_large =
            is_open && root.living().len() > FEW_PIECES && self.settings.solves(root.variant());
        let work = is_large.then(|| self.solver.cost(root))??.work;
        let is_long = (LONG_WORK..=self.nodes(root).saturating_mul(TURNS_OF_WORK)).contains(&work);
        is_long.then(|| Limits {
            nodes: Some(FALLBACK_NODES),
            movetime: None,
            ..self.limits.clone()
        })
    }

    /// With no limit of time, what it finds does not depend on earlier searches.
    pub fn consult(&mut self, root: &Position, roll: Roll, control: &Control<'_>) -> Knowledge {
        let pieces = root.living().len();
        let is_modern = root.rules().family == Family::Modern;
        let is_near = if is_modern { root.out().len() == 2 } else { pieces <= MOST_PIECES };
        if !is_near || !self.settings.solves(root.variant()) || root.claim().is_some() {
            return Knowledge::default();
        }
        let mut turns = root.legal_turns(roll);
        let share = if turns.len() == 1 && self.limits.clock.is_some() {
            1.0
        } else {
            SHARES[usize::from(pieces > FEW_PIECES && !is_modern)]
        };
        if !self.limits.turns.is_empty() {
            turns = self.limits.turns.clone();
            turns.retain(|&turn| root.play(roll, turn).is_ok());
        }
        let stop = &self.stop(control, share);
        let nexts = Vec::from_iter(turns.iter().map(|&turn| root.after(turn)));
        let keyed = |solutions: Vec<Option<Solution>>| {
            let pairs = nexts.iter().zip(solutions);
            pairs.filter_map(|(next, solution)| Some((next.key(), solution?))).collect()
        };
        if is_modern {
            let wants_all = self.settings.multi_pv > 1;
            let found = self.solver.hunt((root, &self.limits.history), &turns, wants_all, stop);
            return Knowledge { turns: keyed(found), ..Knowledge::default() };
        }

        let plays_to_win = self.plays_to_win(root);
        let is_timed = self.budget.hard < Duration::MAX;
        let nodes = self.nodes(root);
        let work = nodes.saturating_mul(TURNS_OF_WORK);
        let mut ahead = Vec::new();
        if self.solver.cost(root).is_some_and(|cost| pieces <= FEW_PIECES || cost.work <= work) {
            if let Ok(found) = self.solver.solve(&nexts, plays_to_win, stop) {
                let turns = keyed(found.into_iter().map(Some).collect());
                return Knowledge { turns, ..Knowledge::default() };
            }
        } else if pieces <= MOST_PIECES_AHEAD {
            let captures =
                nexts.iter().filter(|next| !next.is_over() && next.living().len() < pieces);
            // With no time to bound it, the solver could take many times as long as the search at each pawn move.
            let work = if is_timed { work } else { nodes };
            ahead = self.solver.affordable(captures.copied().chain(after_each_capture(root)), work);
            // Whatever it has finished is of use.
            self.solver.solve(&ahead, plays_to_win, stop).ok();
        }
        let only = (!is_timed).then_some(&ahead[..]);
        Knowledge { solved: self.solver.solved(only, plays_to_win).into(), ..Knowledge::default() }
    }

    fn stop<'a>(&self, control: &'a Control<'_>, share: f64) -> impl Fn() -> bool + use<'a> {
        let seconds = self.budget.share.as_secs_f64() * share;
        move || control.check(0).is_err() || control.elapsed().as_secs_f64() >= seconds
    }

    /// About how many the limits allow a search.
    fn nodes(&self, root: &Position) -> u64 {
        let of_depth = |depth| match root.rules().has_dice() {
            true => rollouts_at(depth).saturating_mul(NODES_PER_ROLLOUT),
            false => simulations_at(depth).saturating_mul(NODES_PER_SIMULATION),
        };
        let of_time = (self.budget.share.as_secs_f64() * NODES_PER_SECOND) as u64;
        let others = [self.limits.nodes, self.limits.depth.map(of_depth)];
        others.into_iter().flatten().fold(of_time, u64::min)
    }

    /// Without dice: the perfect replies to a solved turn, until nothing more is scored or the time is up.
    pub fn replies(&mut self, root: &Position, turn: Turn, control: &Control<'_>) -> Vec<Turn> {
        let is_cheap = self.solver.cost(root).is_some_and(|cost| cost.work <= LINE_WORK);
        let mut replies = Vec::new();
        if root.rules().has_dice() || !is_cheap || self.limits.clock.is_some() {
            return replies;
        }
        let stop = &self.stop(control, SHARES[0]);
        let mut position = root.after(turn);
        while replies.len() < LINE_TURNS && !position.is_over() {
            let seat = position.seat();
            let turns = position.legal_turns(Roll::FREE);
            let nexts = Vec::from_iter(turns.iter().map(|&turn| position.after(turn)));
            let Ok(found) = self.solver.solve(&nexts, self.plays_to_win(root), stop) else { break };
            let objective =
                if seat == root.seat() { self.settings.objective } else { Objective::Lead };
            let liking = |&index: &usize| {
                let score = (3e3 * objective.score(&found[index].forecast, seat)).round() as i64;
                (score, preference(&position, &nexts[index], &found[index]))
            };
            let Some(best) = (0..turns.len()).max_by_key(liking) else { break };
            if found[best].forecast.points == position.points().map(f32::from) {
                break;
            }
            replies.push(turns[best]);
            position = nexts[best];
        }
        replies
    }
}

/// How the mover chooses between solved turns that score the same, as the solver itself does: the fewest
/// points for each other seat in the order of play, and then to gain soon or to lose late.
pub fn preference(position: &Position, next: &Position, solution: &Solution) -> u64 {
    let seat = position.seat();
    let gain = |seat: Seat| {
        solution.forecast.points[seat.index()] - f32::from(position.points()[seat.index()])
    };
    let others =
        (1..4).map(|steps| 0xfff - (64.0 * gain(seat.plus(steps))).round().min(4095.0) as u64);
    let spite = others.fold(0, |all, each| all << 12 | each);
    let scores_later = solution.forecast.points != next.points().map(f32::from);
    let turns = solution.turns + u16::from(scores_later);
    let gains = solution.forecast.lead(seat) > Forecast::settled(position).lead(seat);
    spite << 16 | u64::from(if gains { u16::MAX - turns } else { turns })
}

/// A position for each piece that each seat might take, if all else stayed where it is.
fn after_each_capture(root: &Position) -> impl Iterator<Item = Position> {
    let captors = (0..4).map(|steps| root.seat().plus(steps)).filter(|&seat| root.is_playing(seat));
    captors.flat_map(move |captor| {
        let prey = root.board().iter().filter(move |(_, piece)| piece.seat() != captor);
        prey.filter_map(move |(square, victim)| {
            let mut setup = Setup { quiet_turns: 0, ..root.setup() };
            setup.board.take(square);
            setup.points[captor.index()] += u16::from(root.prize(victim));
            if victim.kind() == Kind::King {
                setup.kings_taken.insert(captor, victim.seat());
            }
            let mut later = (1..4).map(|steps| captor.plus(steps));
            setup.seat = later.find(|&seat| !setup.board.army(seat).is_empty())?;
            setup.validate(root.variant()).ok().filter(|next| !next.is_over())
        })
    })
}
