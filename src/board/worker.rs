//! A thread that owns one engine's process, and puts one question after another to it.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Sender, unbounded};

use super::advice::Advice;
use super::bulletin::Reporter;
use super::traffic::Traffic;
use crate::client::{Engine, EngineSpec, Failure, Hooks, Question, Signal, Stream};
use crate::game::{Dice, Position};
use crate::wire::{Go, OptionKind};

/// An engine that is this late with an answer counts as hung.
const PATIENCE: Duration = Duration::from_secs(10);

/// An engine with its options. A change of it takes a new process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Role {
    pub engine: String,
    pub level: Option<u8>,
    /// How many turns it should report, if it can.
    pub lines: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// Changes with the game, so that the engine is told of a new one.
    pub game: u64,
    pub position: Position,
    pub dice: Option<Dice>,
    pub go: Go,
}

pub struct Report {
    pub advice: Advice,
    /// What went wrong, as a sentence for the person.
    pub fault: Option<String>,
}

/// Dropping it ends the thread and the process.
pub struct Worker {
    pub role: Role,
    jobs: Sender<(Task, Reporter<Report>)>,
    abort: Signal,
}

impl Worker {
    /// `post` names it in the traffic and in messages.
    pub fn start(role: Role, spec: EngineSpec, post: &str, traffic: Traffic) -> io::Result<Self> {
        let (label, title) = (post.to_owned(), format!("{} ({post})", role.engine));
        let tap = move |stream, line: &str| {
            let way = match stream {
                Stream::Stdin => '>',
                Stream::Stdout => '<',
                Stream::Stderr => '!',
            };
            traffic.add(&label, way, line);
        };
        let (abort, (jobs, inbox)) = (Signal::default(), unbounded::<(Task, Reporter<Report>)>());
        let hooks = Hooks { tap: Some(Arc::new(tap)), abort: abort.clone(), patience: PATIENCE };
        let mut desk = Desk { role: role.clone(), spec, hooks, running: None };
        thread::Builder::new().spawn(move || {
            for (task, reporter) in inbox.iter().filter(|(_, it)| !it.stop.is_raised()) {
                if let Err(failure) = desk.answer(task, &reporter) {
                    reporter.update(|report| report.fault = Some(format!("{title} {failure}")));
                }
            }
        })?;
        Ok(Self { role, jobs, abort })
    }

    pub fn ask(&self, task: Task, reporter: Reporter<Report>) {
        self.jobs.send((task, reporter)).ok();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.abort.raise();
    }
}

struct Desk {
    role: Role,
    spec: EngineSpec,
    hooks: Hooks,
    /// The engine, with the game that it was last asked about.
    running: Option<(Engine, u64)>,
}

impl Desk {
    fn start(&self) -> Result<Engine, Failure> {
        let mut engine = Engine::start(&self.spec, self.hooks.clone())?;
        if let Some(level) = self.role.level {
            engine.set_option("Skill Level", &level.to_string())?;
        }
        let range = engine.option("MultiPV").map(|option| option.kind.clone());
        if let (Some(OptionKind::Spin { min, max, .. }), 2..) = (range, self.role.lines) {
            let lines = (self.role.lines as i64).max(min).min(max);
            engine.set_option("MultiPV", &lines.to_string())?;
        }
        Ok(engine)
    }

    /// A failure leaves no engine running, so the next question starts a fresh one.
    fn answer(&mut self, task: Task, reporter: &Reporter<Report>) -> Result<(), Failure> {
        let Task { game, position, dice, go } = task;
        let (mut engine, last_game) = match self.running.take() {
            Some((engine, last_game)) => (engine, Some(last_game)),
            None => (self.start()?, None),
        };
        if last_game != Some(game) {
            engine.new_game(position.variant())?;
        }
        let question = Question { position, dice, go, allowed: None };
        let mut listen = |reply| reporter.update(|report| report.advice.hear(&reply));
        let thought = engine.think(&question, Some(&reporter.stop), &mut listen)?;
        reporter.update(|report| report.advice.finish(thought.turn));
        self.running = Some((engine, game));
        Ok(())
    }
}
