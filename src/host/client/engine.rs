//! A running engine: its handshake, and waiting for its answers.

use std::fmt::Display;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::failure::printable;
use super::link::{Hooks, Link, LinkEvent};
use super::spec::tidy_name;
use super::{EngineSpec, Failure, Fault};
use crate::game::Variant;
use crate::protocol::{Answer, Command, OptionSpec, Reply};

/// The most output that may come before an answer.
const MOST_LINES: usize = 1_000_000;
const MOST_BYTES: usize = 64 << 20;

/// An engine in a child process. Dropping it ends the process and all that it started, and so
/// does every [`Failure`]: a late answer can then never be taken for the next one.
pub struct EngineClient {
    pub(super) link: Link,
    pub(super) options: Vec<OptionSpec>,
    pub(super) variant: Option<Variant>,
    name: Option<String>,
}

/// Counts the output that comes before one answer.
#[derive(Default)]
pub(super) struct Meter {
    lines: usize,
    bytes: usize,
}

impl Meter {
    pub fn count(&mut self, line: &str, awaited: Answer) -> Result<(), Fault> {
        self.lines += 1;
        self.bytes += line.len();
        let flooded = self.lines > MOST_LINES || self.bytes > MOST_BYTES;
        if flooded { Err(Fault::Flood(awaited)) } else { Ok(()) }
    }
}

impl EngineClient {
    /// Starts the process, shakes hands and sets the options of `spec`.
    pub fn start(spec: &EngineSpec, hooks: Hooks) -> Result<Self, Failure> {
        const MOST_OPTIONS: usize = 10_000;
        let link = Link::open(spec, hooks).map_err(|cause| {
            let has_spaces = spec.command.to_string_lossy().contains(' ') && !spec.command.exists();
            Failure { fault: Fault::Start { cause, has_spaces }, stderr: Vec::new() }
        })?;
        let mut engine = Self { link, options: Vec::new(), variant: None, name: None };
        let (mut name, mut options) = (None, Vec::new());
        engine.send(Command::Uci)?;
        engine.wait_for(
            Answer::UciOk,
            |reply| *reply == Reply::UciOk,
            &mut |reply| match reply {
                Reply::Name(given) => name = tidy_name(&given),
                Reply::Option(option) if options.len() < MOST_OPTIONS => options.push(option),
                _ => {}
            },
        )?;
        (engine.name, engine.options) = (name, options);
        spec.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }

    /// What it gave as its `id name`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Sends one line or more, and waits for nothing.
    pub fn send(&mut self, lines: impl Display) -> Result<(), Failure> {
        self.link.send(&format!("{lines}\n")).map(drop).map_err(|fault| self.fail(fault))
    }

    /// Sends `lines` and `isready`, and passes on every reply that comes before the `readyok`.
    pub fn exchange(
        &mut self,
        lines: impl Display,
        listen: &mut dyn FnMut(Reply),
    ) -> Result<(), Failure> {
        self.send(format!("{lines}\n{}", Command::IsReady).trim_start())?;
        self.wait_for(Answer::ReadyOk, |reply| *reply == Reply::ReadyOk, listen).map(drop)
    }

    /// Sends a command that has no answer, and waits until the engine has taken it.
    pub(super) fn order(&mut self, command: Command) -> Result<(), Failure> {
        let mut refusal = None;
        self.exchange(command, &mut |reply| {
            if let Reply::Error(cause) = reply {
                refusal = Some(printable(&cause));
            }
        })?;
        refusal.map_or(Ok(()), |cause| Err(self.fail(Fault::Refused(cause))))
    }

    pub fn new_game(&mut self, variant: Variant) -> Result<(), Failure> {
        self.set_variant(variant)?;
        self.send(Command::NewGame)?;
        self.exchange("", &mut drop)
    }

    /// How the process ends, if it does so in time. `hang_up` closes its input first.
    pub fn wait_for_exit(mut self, hang_up: bool) -> Option<ExitStatus> {
        if hang_up {
            self.link.close_stdin();
        }
        let status = self.link.wait_for_exit(self.patience());
        self.link.kill();
        status
    }

    /// Gives the first reply that `is_last`, and passes on those before it.
    pub fn wait_for(
        &mut self,
        answer: Answer,
        is_last: impl Fn(&Reply) -> bool,
        listen: &mut dyn FnMut(Reply),
    ) -> Result<Reply, Failure> {
        let (deadline, mut meter) = (Instant::now().checked_add(self.patience()), Meter::default());
        let mut wait = || {
            while let LinkEvent::Line(_, line) = self.link.next(deadline, None)? {
                meter.count(&line, answer)?;
                match Reply::parse(&line) {
                    Ok(reply) if is_last(&reply) => return Ok(reply),
                    Ok(reply) => listen(reply),
                    Err(_) => {}
                }
            }
            Err(Fault::Silent(answer, self.patience()))
        };
        wait().map_err(|fault| self.fail(fault))
    }

    pub(super) fn patience(&self) -> Duration {
        self.link.hooks.patience
    }

    pub(super) fn fail(&mut self, fault: Fault) -> Failure {
        Failure { fault, stderr: self.link.kill() }
    }
}
