//! The questions that the engines are working on.
//!
//! No action starts or stops a search. After every change each post drops the job that no longer
//! fits the state, and begins the one that does.

use super::advice::{Advice, MOST_LINES};
use super::cursor::Cursor;
use super::job::{Effect, Effects, JobId, News, POSTS, Role, Task};
use super::kind::GameKind;
use super::registry::{OWN_NAME, Registry};
use super::state::State;
use crate::game::{Played, Seat, Turn};
use crate::protocol::Go;

const HINT: usize = 4;
const ANALYSIS: usize = 5;
const HINT_MS: u64 = 500;
/// Analysis ends by itself, since nobody may be watching.
const ANALYSIS_MS: u64 = 30_000;

#[derive(Default)]
struct Post {
    role: Option<Role>,
    job: Option<EngineJob>,
}

struct EngineJob {
    id: JobId,
    task: Task,
    advice: Advice,
    fault: Option<String>,
}

#[derive(Default)]
pub struct EngineJobs([Post; POSTS.len()]);

/// What the state asks of the engines.
pub struct Orders<'a> {
    pub state: &'a State,
    pub registry: &'a Registry,
    pub game: u64,
    /// The time for a turn of play, in milliseconds.
    pub pace: u64,
    pub hint: bool,
    pub analysis: bool,
}

impl EngineJobs {
    pub fn follow(&mut self, orders: &Orders, effects: &mut Effects) {
        let Orders { state, .. } = orders;
        for (seat, player) in Seat::ALL.into_iter().zip(&state.seating.players) {
            let engine = player.engine.clone().filter(|_| state.kind() == GameKind::Play);
            let role = engine.map(|engine| Role { engine, level: player.level, lines: 1 });
            let to_move = state.is_playing() && state.head().position.seat() == seat;
            let cursor = (to_move && !state.head().must_pass()).then_some(state.head());
            self.assign(seat.index(), role, cursor, orders.pace, orders, effects);
        }
        let own = Role { engine: OWN_NAME.to_owned(), level: None, lines: 1 };
        self.assign(
            HINT,
            Some(own),
            orders.hint.then_some(state.shown()),
            HINT_MS,
            orders,
            effects,
        );
        let analyst =
            state.analyst.clone().map(|engine| Role { engine, level: None, lines: MOST_LINES });
        let cursor = orders.analysis.then_some(state.shown());
        self.assign(ANALYSIS, analyst, cursor, ANALYSIS_MS, orders, effects);
    }

    fn assign(
        &mut self,
        post: usize,
        role: Option<Role>,
        cursor: Option<&Cursor>,
        movetime: u64,
        orders: &Orders,
        effects: &mut Effects,
    ) {
        if self.0[post].role != role {
            self.restart(post, effects);
            self.0[post].role.clone_from(&role);
        }
        let job = &mut self.0[post].job;
        let (Some(role), Some(cursor)) = (role, cursor.filter(|it| it.partial().is_some())) else {
            *job = None;
            return;
        };
        let allowed = cursor.completions();
        let mut go = Go { movetime: Some(movetime), ..Go::default() };
        // Another engine need not know `searchmoves`; its other turns are left out afterwards.
        if cursor.first.is_some() && role.engine == OWN_NAME {
            go.searchmoves = allowed.iter().map(|&turn| Played { dice: None, turn }).collect();
        }
        let tail = orders.state.tree.game(cursor.node).tail();
        let task = Task { game: orders.game, tail, dice: cursor.dice, go };
        job.take_if(|job| job.task != task || job.advice.allowed != allowed);
        job.get_or_insert_with(|| {
            let fault = orders.registry.find(&role.engine).err().map(|unknown| {
                format!(
                    "{unknown} Start the board with it, or choose another player under Players."
                )
            });
            let ask = |job| Effect::Ask { job, post, role, task: Box::new(task.clone()) };
            let id = if fault.is_none() { effects.start(ask) } else { JobId::default() };
            EngineJob { id, task, advice: Advice::among(allowed), fault }
        });
    }

    /// Has a post begin its work again, with a new process.
    pub fn restart(&mut self, post: usize, effects: &mut Effects) {
        let had_engine = self.0.get_mut(post).and_then(|post| std::mem::take(post).role);
        effects.list.extend(had_engine.map(|_| Effect::Dismiss { post }));
    }

    pub fn hear(&mut self, id: JobId, news: &News) {
        let mut jobs = self.0.iter_mut().filter_map(|post| post.job.as_mut());
        match (jobs.find(|job| job.id == id), news) {
            (Some(job), News::Reply(reply)) => job.advice.hear(reply),
            (Some(job), &News::Answer(turn)) => job.advice.finish(turn),
            (Some(job), News::Fault(fault)) => job.fault = Some(fault.clone()),
            _ => {}
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = JobId> {
        self.0.iter().filter_map(|post| Some(post.job.as_ref()?.id))
    }

    /// The turn that a seat's engine has chosen.
    pub fn choice(&self, seat: Seat) -> Option<Turn> {
        self.0[seat.index()].job.as_ref()?.advice.best
    }

    /// The analysis, or else the hint.
    pub fn advice(&self) -> Option<&Advice> {
        let job = self.0[ANALYSIS].job.as_ref().or(self.0[HINT].job.as_ref())?;
        job.fault.is_none().then_some(&job.advice)
    }

    /// Each with its post.
    pub fn faults(&self) -> impl Iterator<Item = (usize, &str)> {
        let posts = self.0.iter().enumerate();
        posts.filter_map(|(index, post)| Some((index, post.job.as_ref()?.fault.as_deref()?)))
    }
}
