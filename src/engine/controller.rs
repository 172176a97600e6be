//! When each line is carried out: the rules of order and timing.

use std::time::Duration;

use super::inbox::Inbox;
use super::intake::{Input, Intake, NumberedInput};
use super::job::{Job, Work};
use super::link::{JobEvent, heartbeat};
use super::options::Setting;
use super::output::Output;
use super::refusal::Refusal;
use super::session::Session;
use super::stops::Stops;
use crate::platform::Platform;
use crate::protocol::{BadLine, Command, InputLine, Reply, Verb};

/// How a session came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean,
    /// The input ended, and some line of it was refused.
    Refused,
}

/// What the host is to do, once it has sent the output.
pub enum Next {
    /// Call [`Controller::advance`] again.
    Advance,
    /// Run this, and pass on its events.
    Run(Job),
    /// Wait for a line, or for an event of the job.
    Wait,
    Exit(Exit),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Lines wait for the job, but for `isready`.
    Limited,
    /// Lines are carried out beside it, and its last line is held back.
    Infinite,
    /// It was infinite, and all lines wait for its end.
    Stopping,
}

/// A search or a perft whose last line is still owed.
struct Running {
    number: u64,
    started: Duration,
    phase: Phase,
    /// Its last line and its count of nodes, once the job is done.
    result: Option<(Reply, u64)>,
}

pub struct Controller {
    platform: &'static dyn Platform,
    inbox: Inbox,
    stops: Stops,
    session: Session,
    running: Option<Running>,
    output: Output,
    exit: Exit,
}

impl Controller {
    /// For the lines that pass through `intake`.
    pub fn new(platform: &'static dyn Platform, intake: &Intake) -> Self {
        Self {
            platform,
            inbox: Inbox::default(),
            stops: intake.stops.clone(),
            session: Session::new(platform),
            running: None,
            output: Output::default(),
            exit: Exit::Clean,
        }
    }

    pub fn receive(&mut self, line: NumberedInput) {
        self.inbox.push(line);
    }

    pub fn hear(&mut self, event: JobEvent) {
        match (event, &mut self.running) {
            (JobEvent::Progress(replies), _) => self.output.say_all(replies),
            (JobEvent::Done { last, nodes }, Some(running)) => running.result = Some((last, nodes)),
            (JobEvent::Done { .. }, None) => log::error!("a search ended that had not begun"),
        }
        self.conclude();
    }

    /// The lines to send.
    pub fn take_output(&mut self) -> String {
        self.output.take()
    }

    /// The cost of the lines that have been carried out, once that is `lot` or more.
    pub fn take_freed_bytes(&mut self, lot: usize) -> Option<usize> {
        (self.inbox.freed_bytes >= lot).then(|| std::mem::take(&mut self.inbox.freed_bytes))
    }

    /// Whether a `go infinite` has nothing left to search, and so needs [`Self::beat`].
    pub fn is_holding(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.result.is_some())
    }

    /// Says that a held search is alive.
    pub fn beat(&mut self) {
        if let Some(Running { started, result: Some((_, nodes)), .. }) = self.running {
            self.output.say(heartbeat(nodes, self.platform.now().saturating_sub(started)));
        }
    }

    /// Carries out the next line, if its turn has come.
    pub fn advance(&mut self) -> Next {
        let is_infinite = self.running.as_ref().is_some_and(|it| it.phase == Phase::Infinite);
        let interrupted = is_infinite && self.inbox.peek().is_some_and(|it| self.interrupts(it));
        if let Some(running) = &mut self.running {
            match running.phase {
                Phase::Infinite if interrupted => {
                    running.phase = Phase::Stopping;
                    self.stops.stop_through(running.number);
                    self.conclude();
                    return Next::Advance;
                }
                Phase::Infinite => {}
                Phase::Limited if self.inbox.overtake(running.number) => {
                    self.output.say(Reply::ReadyOk);
                    return Next::Advance;
                }
                Phase::Limited | Phase::Stopping => return Next::Wait,
            }
        }
        let Some(NumberedInput { number, input }) = self.inbox.pop() else { return Next::Wait };
        match input {
            Input::Line(line) => return self.carry_out(number, &line),
            Input::IsReady => self.session.get_ready(&mut self.output),
            Input::Stop => {}
            Input::Quit => return Next::Exit(Exit::Clean),
            Input::End => return Next::Exit(self.exit),
        }
        Next::Advance
    }

    /// Whether a line ends a `go infinite`. Even a refused `position`, `roll` or `play` changes
    /// something, and a refused `go` has a last line that must not be taken for that of the search.
    fn interrupts(&self, input: &Input) -> bool {
        use Verb::{Go, Perft, Play, Position, Roll, Throw, Undo};
        let Input::Line(line) = input else { return !matches!(input, Input::IsReady) };
        match self.session.parse(line) {
            Ok(Command::NewGame) => true,
            Ok(Command::SetOption { name, value }) => {
                Setting::parse(&name, value.as_deref()).is_ok()
            }
            _ => matches!(verb_of(line), Some(Position | Roll | Throw | Play | Undo | Go | Perft)),
        }
    }

    fn carry_out(&mut self, number: u64, line: &InputLine) -> Next {
        let (verb, taken_up) = (verb_of(line), self.platform.now());
        let command = self.session.parse(line);
        let done = command.and_then(|command| self.session.execute(command, &mut self.output));
        self.session.note(verb, done.is_ok());
        match done {
            Ok(Some(work)) => {
                // A client's clock runs during set-up that it did not wait for. A `movetime` does not.
                let has_clock = matches!(&work, Work::Think(think) if think.limits.clock.is_some());
                let started = if has_clock { taken_up } else { self.platform.now() };
                let is_infinite = matches!(&work, Work::Think(think) if think.infinite);
                let phase = if is_infinite { Phase::Infinite } else { Phase::Limited };
                self.running = Some(Running { number, started, phase, result: None });
                let (stops, platform) = (self.stops.clone(), self.platform);
                return Next::Run(Job { work, number, started, stops, platform });
            }
            Ok(None) => {}
            Err(refusal) => self.refuse(verb, &refusal),
        }
        Next::Advance
    }

    fn refuse(&mut self, verb: Option<Verb>, refusal: &Refusal) {
        log::warn!("refused: {refusal}");
        self.exit = Exit::Refused;
        self.output.say(Reply::Error(refusal.to_string()));
        self.output.say_all(verb.and_then(Verb::owes).map(Reply::None));
    }

    /// Gives the last line of the search, if it is there and need not be held.
    fn conclude(&mut self) {
        let ended = self
            .running
            .take_if(|running| running.phase != Phase::Infinite && running.result.is_some());
        if let Some(Running { number, started, result: Some((last, nodes)), .. }) = ended {
            log::info!(
                "search {number}: {last} after {nodes} nodes in {:?}",
                self.platform.now().saturating_sub(started)
            );
            if let Reply::BestMove(turn) = last {
                self.session.remember(turn);
            }
            self.output.say(last);
        }
    }
}

fn verb_of(line: &InputLine) -> Option<Verb> {
    Verb::of(line.as_deref().unwrap_or_else(BadLine::head))
}
