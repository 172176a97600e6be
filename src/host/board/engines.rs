//! A thread that owns one engine's process, and puts one question after another to it.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Sender, unbounded};

use super::traffic::Traffic;
use crate::gui::{JobId, News, Role, Task};
use crate::host::client::{EngineClient, EngineSpec, Failure, Hooks, Question, Stream};
use crate::host::signal::Signal;
use crate::protocol::OptionKind;

/// An engine that is this late with an answer counts as hung.
const PATIENCE: Duration = Duration::from_secs(10);

/// A working thread's end of a job.
pub struct Reporter {
    pub job: JobId,
    pub news: Sender<(JobId, News)>,
    pub stop: Signal,
}

impl Reporter {
    pub fn send(&self, news: News) {
        self.news.send((self.job, news)).ok();
    }
}

/// Dropping it ends the thread and the process.
pub struct EngineThread {
    jobs: Sender<(Task, Reporter)>,
    abort: Signal,
}

impl EngineThread {
    /// `post` names it in the traffic and in messages.
    pub fn start(role: Role, spec: EngineSpec, post: &str, traffic: Traffic) -> io::Result<Self> {
        let (label, title) = (post.to_owned(), format!("{} ({post})", role.engine));
        let tap = move |stream: Stream, line: &str| traffic.add(&label, stream.mark(), line);
        let (abort, (jobs, inbox)) = (Signal::default(), unbounded::<(Task, Reporter)>());
        let hooks = Hooks { tap: Some(Arc::new(tap)), abort: abort.clone(), patience: PATIENCE };
        let mut state = EngineState { role, spec, hooks, running: None };
        thread::Builder::new().spawn(move || {
            for (task, reporter) in inbox.iter().filter(|(_, it)| !it.stop.is_raised()) {
                if let Err(failure) = state.answer(task, &reporter) {
                    reporter.send(News::Fault(format!("{title} {failure}")));
                }
            }
        })?;
        Ok(Self { jobs, abort })
    }

    pub fn ask(&self, task: Task, reporter: Reporter) {
        self.jobs.send((task, reporter)).ok();
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        self.abort.raise();
    }
}

struct EngineState {
    role: Role,
    spec: EngineSpec,
    hooks: Hooks,
    /// The engine, with the game that it was last asked about.
    running: Option<(EngineClient, u64)>,
}

impl EngineState {
    fn start(&self) -> Result<EngineClient, Failure> {
        let mut engine = EngineClient::start(&self.spec, self.hooks.clone())?;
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
    fn answer(&mut self, task: Task, reporter: &Reporter) -> Result<(), Failure> {
        let Task { game, tail, dice, go } = task;
        let (mut engine, last_game) = match self.running.take() {
            Some((engine, last_game)) => (engine, Some(last_game)),
            None => (self.start()?, None),
        };
        if last_game != Some(game) {
            engine.new_game(tail.start().variant())?;
        }
        let question = Question { game: tail, dice, go, allowed: None };
        let mut listen = |reply| reporter.send(News::Reply(reply));
        let thought = engine.think(&question, Some(&reporter.stop), &mut listen)?;
        reporter.send(News::Answer(thought.turn));
        self.running = Some((engine, game));
        Ok(())
    }
}
