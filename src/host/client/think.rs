//! Asking an engine for a turn.

use std::time::{Duration, Instant};

use super::engine::Meter;
use super::link::LinkEvent;
use super::{EngineClient, Failure, Fault};
use crate::game::{Dice, Game, Roll, Turn};
use crate::host::signal::Signal;
use crate::notation::Quoted;
use crate::protocol::{Answer, Command, Go, Reply, ReplyError};

pub struct Question {
    /// It is not over, and its turns are sent too.
    pub game: Game,
    pub dice: Option<Dice>,
    pub go: Go,
    /// When the flag falls. Without it the engine has its patience beyond any `movetime`, and
    /// for `go infinite`, beyond the `stop`.
    pub allowed: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub struct Thought {
    /// Legal for the position and the dice.
    pub turn: Turn,
    /// From `go` sent to `bestmove` read.
    pub elapsed: Duration,
}

impl EngineClient {
    /// Asks for a turn, and passes on the replies that come before it. Raising `stop` sends
    /// `stop`; the turn is still awaited, so the engine stays in step.
    pub fn think(
        &mut self,
        question: &Question,
        stop: Option<&Signal>,
        listen: &mut dyn FnMut(Reply),
    ) -> Result<Thought, Failure> {
        self.set_variant(question.game.start().variant())?;
        let position = Command::position(&question.game);
        // The `readyok` keeps the set-up off the clock, and comes after any stale `bestmove`.
        match question.dice {
            Some(dice) => self.exchange(format!("{position}\n{}", Command::Roll(dice)), &mut drop),
            None => self.exchange(position, &mut drop),
        }?;
        self.go(question, stop, listen)
    }

    /// The second half of [`Self::think`], for an engine that has the position and dice already.
    pub fn go(
        &mut self,
        question: &Question,
        stop: Option<&Signal>,
        listen: &mut dyn FnMut(Reply),
    ) -> Result<Thought, Failure> {
        let checked = self.search(question, stop, listen).and_then(|thought| {
            let played = question.game.position().play(Roll::of(question.dice), thought.turn);
            played.map(|_| thought).map_err(|cause| Fault::Illegal(thought.turn, cause))
        });
        checked.map_err(|fault| self.fail(fault))
    }

    fn search(
        &mut self,
        Question { go, allowed, .. }: &Question,
        mut stop: Option<&Signal>,
        listen: &mut dyn FnMut(Reply),
    ) -> Result<Thought, Fault> {
        let unclocked = Duration::from_millis(go.movetime.unwrap_or(0)) + self.patience();
        let mut limit = allowed.or((!go.infinite).then_some(unclocked));
        let sent = self.link.send(&format!("{go}\n"))?;
        let mut deadline = limit.and_then(|limit| sent.checked_add(limit));
        let mut meter = Meter::default();
        loop {
            let (arrived, line) = match self.link.next(deadline, stop)? {
                LinkEvent::Line(arrived, line) => (arrived, line),
                LinkEvent::Stop => {
                    let stopped = self.link.send("stop\n")?;
                    (stop, limit) = (None, Some(self.patience()));
                    deadline = earlier(deadline, stopped.checked_add(self.patience()));
                    continue;
                }
                LinkEvent::Deadline => {
                    let silent = Fault::Silent(Answer::BestMove, limit.unwrap_or_default());
                    return Err(allowed.map_or(silent, Fault::Late));
                }
            };
            if deadline.is_some() {
                meter.count(&line, Answer::BestMove)?;
            }
            if arrived < sent {
                continue;
            }
            match Reply::parse(&line) {
                Ok(Reply::BestMove(turn)) => return Ok(Thought { turn, elapsed: arrived - sent }),
                Ok(Reply::None(Answer::BestMove))
                | Err(ReplyError::Malformed(Answer::BestMove, _)) => {
                    return Err(Fault::NoTurn(Quoted::new(&line)));
                }
                Ok(reply) => listen(reply),
                Err(_) => {}
            }
        }
    }
}

fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
