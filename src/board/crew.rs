//! The engines at work: one for each seat, one for hints and one for analysis.
//!
//! The host never starts or stops a search. It shows the crew the table after every change, and
//! each post drops work that no longer fits, so an answer can never reach the wrong position.

use super::advice::{Advice, MOST_LINES};
use super::bulletin::{Bell, Bulletin};
use super::roster::{OWN_NAME, Roster};
use super::sheet::Sheet;
use super::table::Table;
use super::traffic::Traffic;
use super::view::Fault;
use super::worker::{Report, Role, Task, Worker};
use crate::game::{Played, Seat, Turn};
use crate::wire::Go;

const HINT: usize = 4;
const ANALYSIS: usize = 5;
const HINT_MS: u64 = 500;
/// Analysis ends by itself, since nobody may be watching.
const ANALYSIS_MS: u64 = 30_000;

#[derive(Default)]
struct Post {
    worker: Option<Worker>,
    job: Option<Job>,
}

struct Job {
    role: Role,
    task: Task,
    allowed: Vec<Turn>,
    bulletin: Bulletin<Report>,
}

pub struct Crew {
    posts: [Post; 6],
    bell: Bell,
    traffic: Traffic,
}

/// What the table asks of the engines.
pub struct Orders<'a> {
    pub table: &'a Table,
    pub roster: &'a Roster,
    pub game: u64,
    pub hint: bool,
    pub analysis: bool,
}

impl Crew {
    pub fn new(bell: Bell, traffic: Traffic) -> Self {
        Self { posts: Default::default(), bell, traffic }
    }

    pub fn brief(&mut self, orders: &Orders) {
        let Orders { table, .. } = orders;
        for (seat, player) in Seat::ALL.into_iter().zip(&table.seating.players) {
            let role =
                player.engine.clone().map(|it| Role { engine: it, level: player.level, lines: 1 });
            let to_move = table.analysis.is_none() && table.game.position().seat() == seat;
            let sheet = (to_move && !table.game.must_pass()).then_some(&table.game);
            self.assign(seat.index(), role, sheet, table.seating.pace, orders);
        }
        let shown = table.shown();
        let own = Role { engine: OWN_NAME.to_owned(), level: None, lines: 1 };
        self.assign(HINT, Some(own), orders.hint.then_some(&shown), HINT_MS, orders);
        let engine = table.analysis.as_ref().map(|analysis| analysis.engine.clone());
        let analyst = engine.map(|engine| Role { engine, level: None, lines: MOST_LINES });
        self.assign(ANALYSIS, analyst, orders.analysis.then_some(&shown), ANALYSIS_MS, orders);
    }

    fn assign(
        &mut self,
        post: usize,
        role: Option<Role>,
        sheet: Option<&Sheet>,
        movetime: u64,
        orders: &Orders,
    ) {
        let Post { worker, job } = &mut self.posts[post];
        worker.take_if(|worker| Some(&worker.role) != role.as_ref());
        let (Some(role), Some(sheet)) = (role, sheet.filter(|it| it.partial().is_some())) else {
            *job = None;
            return;
        };
        let allowed = sheet.completions();
        let mut go = Go { movetime: Some(movetime), ..Go::default() };
        // Another engine need not know `searchmoves`; its other turns are left out afterwards.
        if sheet.first().is_some() && role.engine == OWN_NAME {
            go.searchmoves = allowed.iter().map(|&turn| Played { dice: None, turn }).collect();
        }
        let task = Task { game: orders.game, position: *sheet.position(), dice: sheet.dice(), go };
        job.take_if(|job| (&job.role, &job.task, &job.allowed) != (&role, &task, &allowed));
        if job.is_none() {
            let report = Report { advice: Advice::among(allowed.clone()), fault: None };
            let (bulletin, reporter) = Bulletin::new(report, &self.bell);
            match self.worker(post, &role, orders.roster) {
                Ok(worker) => worker.ask(task.clone(), reporter),
                Err(fault) => reporter.update(|report| report.fault = Some(fault.to_string())),
            }
            self.posts[post].job = Some(Job { role, task, allowed, bulletin });
        }
    }

    fn worker(&mut self, post: usize, role: &Role, roster: &Roster) -> Result<&Worker, Vacancy> {
        let name = match post {
            HINT => "hint",
            ANALYSIS => "analysis",
            seat => Seat::from_index(seat).name(),
        };
        let place = &mut self.posts[post].worker;
        let worker = match place.take() {
            Some(worker) => worker,
            None => {
                let spec = roster.find(&role.engine)?.spec.clone();
                Worker::start(role.clone(), spec, name, self.traffic.clone())?
            }
        };
        Ok(place.insert(worker))
    }

    /// Has a post begin its work again at the next briefing, with a new process.
    pub fn restart(&mut self, post: usize) {
        self.posts.get_mut(post).map(std::mem::take);
    }

    /// The turn that a seat's engine has chosen in the game as last briefed.
    pub fn choice(&self, seat: Seat) -> Option<Turn> {
        self.posts[seat.index()].job.as_ref()?.bulletin.read().advice.best
    }

    /// The analysis, or else the hint.
    pub fn advice(&self) -> Option<Advice> {
        let job = self.posts[ANALYSIS].job.as_ref().or(self.posts[HINT].job.as_ref())?;
        let report = job.bulletin.read();
        report.fault.is_none().then(|| report.advice.clone())
    }

    pub fn faults(&self) -> Vec<Fault> {
        let fault = |(post, Post { job, .. }): (usize, &Post)| {
            Some(Fault { post, message: job.as_ref()?.bulletin.read().fault.clone()? })
        };
        self.posts.iter().enumerate().filter_map(fault).collect()
    }
}

/// Why a post has no engine.
#[derive(Debug, thiserror::Error)]
enum Vacancy {
    #[error("{0} Start the board with it, or choose another player under Set up.")]
    Unknown(#[from] super::action::Refusal),
    #[error("No thread could be started for the engine: {0}.")]
    Thread(#[from] std::io::Error),
}
