//! When each line is carried out: the rules of order and timing.

use std::io::{self, Write};
use std::time::Instant;

use crossbeam_channel::{after, never, select_biased};

use super::inbox::{Entry, Inbox, Input};
use super::options::Setting;
use super::output::Output;
use super::refusal::Refusal;
use super::session::Session;
use super::worker::{Event, HEARTBEAT, Job, Worker, heartbeat};
use crate::wire::{BadLine, Command, Line, Reply, Verb};

/// How a session came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Clean,
    /// The input ended, and some line of it was refused.
    Refused,
}

/// Why the engine cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("the search thread has failed")]
    SearchFailed,
}

/// A search or a perft whose last line is still owed.
struct Running {
    number: u64,
    started: Instant,
    /// Whether it is a `go infinite` that nothing has stopped yet.
    infinite: bool,
    /// Its last line and its count of nodes, once the search thread is done with it.
    result: Option<(Reply, u64)>,
}

struct Controller<W> {
    inbox: Inbox,
    session: Session,
    worker: Worker,
    running: Option<Running>,
    output: Output,
    sink: W,
    exit: Exit,
}

/// Answers the lines of `inbox` on `sink`, until they end.
pub fn run(inbox: Inbox, sink: impl Write) -> Result<Exit, Halt> {
    let worker = Worker::spawn(inbox.stops.clone()).map_err(Halt::Thread)?;
    let (session, output) = (Session::new(), Output::default());
    Controller { inbox, session, worker, running: None, output, sink, exit: Exit::Clean }.run()
}

/// Whether a line ends a `go infinite`. Even a refused `position`, `roll` or `play` changes
/// something, and a refused `go` has a last line that must not be taken for that of the search.
fn interrupts(verb: Option<Verb>, command: Option<&Command>) -> bool {
    use Verb::{Go, Perft, Play, Position, Roll, Throw};
    match command {
        Some(Command::NewGame) => true,
        Some(Command::SetOption { name, value }) => Setting::parse(name, value.as_deref()).is_ok(),
        _ => matches!(verb, Some(Position | Roll | Throw | Play | Go | Perft)),
    }
}

impl<W: Write> Controller<W> {
    fn run(mut self) -> Result<Exit, Halt> {
        loop {
            self.flush()?;
            let Some(Entry { number, input }) = self.inbox.pop() else {
                self.wait()?;
                continue;
            };
            match input {
                Input::Line(line) => self.carry_out(number, &line)?,
                Input::IsReady => self.session.get_ready(&mut self.output),
                Input::Stop => self.stop()?,
                Input::Quit => return self.stop().map(|()| Exit::Clean),
                Input::End => return self.stop().map(|()| self.exit),
            }
        }
    }

    fn carry_out(&mut self, number: u64, line: &Line) -> Result<(), Halt> {
        let verb = Verb::of(line.as_deref().unwrap_or_else(BadLine::head));
        let command = self.session.parse(line);
        if self.running.is_some() && interrupts(verb, command.as_ref().ok()) {
            self.stop()?;
        }
        let done = command.and_then(|command| self.session.execute(command, &mut self.output));
        self.session.note(verb, done.is_ok());
        match done {
            Ok(Some(job)) => return self.start(number, job),
            Ok(None) => {}
            Err(refusal) => self.refuse(verb, &refusal),
        }
        Ok(())
    }

    fn refuse(&mut self, verb: Option<Verb>, refusal: &Refusal) {
        log::warn!("refused: {refusal}");
        self.exit = Exit::Refused;
        self.output.say(Reply::Error(refusal.to_string()));
        self.output.say_all(verb.and_then(Verb::owes).map(Reply::None));
    }

    /// Starts a job, and sees it to its end unless it is infinite.
    fn start(&mut self, number: u64, job: Job) -> Result<(), Halt> {
        let infinite = job.is_infinite();
        self.running = Some(Running { number, started: Instant::now(), infinite, result: None });
        self.worker.jobs.send((number, job)).map_err(|_| Halt::SearchFailed)?;
        while !infinite && self.running.is_some() {
            while self.inbox.overtake(number) {
                self.output.say(Reply::ReadyOk);
            }
            self.wait()?;
        }
        Ok(())
    }

    /// Ends the infinite search, if there is one, and gives its `bestmove`.
    fn stop(&mut self) -> Result<(), Halt> {
        if let Some(running) = &mut self.running {
            running.infinite = false;
            self.inbox.stops.stop_through(running.number);
            self.conclude();
        }
        while self.running.is_some() {
            self.wait()?;
        }
        self.flush()
    }

    /// Sleeps until there is news from the search thread or the reader.
    fn wait(&mut self) -> Result<(), Halt> {
        self.flush()?;
        let held = self.running.as_ref().and_then(|running| {
            running.result.as_ref().map(|&(_, nodes)| (nodes, running.started))
        });
        let beat = held.map_or_else(never, |_| after(HEARTBEAT));
        select_biased! {
            recv(self.worker.events) -> event => self.hear(event.map_err(|_| Halt::SearchFailed)?),
            recv(self.inbox.batches) -> batch => self.inbox.accept(batch),
            recv(beat) -> _ => {
                self.output.say_all(held.map(|(nodes, since)| heartbeat(nodes, since.elapsed())));
            }
        }
        Ok(())
    }

    fn hear(&mut self, event: Event) {
        match (event, &mut self.running) {
            (Event::Progress(replies), _) => self.output.say_all(replies),
            (Event::Done { last, nodes }, Some(running)) => running.result = Some((last, nodes)),
            (Event::Done { .. }, None) => log::error!("a search ended that had not begun"),
        }
        self.conclude();
    }

    /// Gives the last line of the search, if it is there and need not be held.
    fn conclude(&mut self) {
        let ended = self.running.take_if(|running| !running.infinite && running.result.is_some());
        if let Some(Running { number, started, result: Some((last, nodes)), .. }) = ended {
            log::info!("search {number}: {last} after {nodes} nodes in {:?}", started.elapsed());
            if let Reply::BestMove(turn) = last {
                self.session.remember(turn);
            }
            self.output.say(last);
        }
    }

    fn flush(&mut self) -> Result<(), Halt> {
        self.output.flush_to(&mut self.sink).map_err(Halt::Output)
    }
}
