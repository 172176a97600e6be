//! The engine, kept between searches.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::error::{Cause, Error, error};
use super::{Dice, Forecast, Position, Record, Turn};
use crate::engine::{Configuration, Setting};
use crate::game::{History, Played};
use crate::host::native::Native;
use crate::protocol::Go;
use crate::search::{Monitor, Progress, Report};

/// An engine. It keeps its options, its threads and what it has learned between searches.
///
/// ```
/// use chaturaji::{Dice, Engine, Limits, Position, Seat, Variant};
///
/// let (mut engine, start) = (Engine::new(), Position::start(Variant::Chaturaji));
/// engine.set_option("MultiPV", 3)?;
/// let analysis = engine.search(&start, Some(Dice(2, 2)), &Limits::new().depth(2))?;
/// assert_eq!((analysis.best, analysis.lines.len()), ("a1c3c3a5".parse()?, 3));
/// assert!(analysis.lines[0].forecast.lead(Seat::Red) > engine.evaluate(&start).lead(Seat::Red));
/// assert!(engine.set_option("Hash", "plenty").is_err());
/// # Ok::<(), chaturaji::Error>(())
/// ```
pub struct Engine(Configuration);

impl Engine {
    /// An engine at full strength, with one thread, a table of 16 MiB, and up to 64 MiB for solved endings.
    pub fn new() -> Self {
        Self(Configuration::new(&Native))
    }

    /// Sets an option of the protocol, such as `Threads`, `Hash`, `MultiPV`, `Skill Level`,
    /// `Objective` or `EvalFile`. A refused one changes nothing. `UCI_Variant` need not be set,
    /// since each position has its variant.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), Error> {
        let setting = Setting::parse(name, Some(&value.to_string()));
        setting.and_then(|setting| self.0.set(&setting)).map_err(error)
    }

    /// Forgets all earlier searches, as before a new game.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The forecast before the throw, without a search.
    pub fn evaluate(&self, position: &Position) -> Forecast {
        Forecast(self.0.settings.model.forecast(&position.0))
    }

    /// Searches until a limit is met. A finished game is refused.
    pub fn search(
        &mut self,
        position: &Position,
        dice: Option<Dice>,
        limits: &Limits,
    ) -> Result<Analysis, Error> {
        self.search_with(position, dice, limits, |_| ())
    }

    /// The same, and `progress` is shown each depth as it is finished.
    ///
    /// ```
    /// use chaturaji::{Engine, Limits, Position, Stopper, Variant};
    ///
    /// let (start, stopper) = (Position::start(Variant::Diceless), Stopper::new());
    /// let limits = Limits::new().until(&stopper);
    /// let analysis = Engine::new().search_with(&start, None, &limits, |so_far| {
    ///     if so_far.depth == 3 {
    ///         stopper.stop();
    ///     }
    /// })?;
    /// assert_eq!(analysis.depth, 3);
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn search_with(
        &mut self,
        position: &Position,
        dice: Option<Dice>,
        limits: &Limits,
        progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        let (started, progress) = (Instant::now(), Mutex::new(progress));
        let (roll, mut go) = (position.variant().roll(dice)?, limits.go.clone());
        go.searchmoves
            .iter()
            .try_for_each(|only| position.play(dice, Turn(only.turn)).map(drop))?;
        go.infinite = limits.stopper.is_some();
        if let Err(cause) = self.0.prepare(position.0.variant()) {
            log::warn!("searching without a table: {cause}");
        }
        let monitor = Monitor {
            elapsed: &|| started.elapsed(),
            stop: &|| limits.stopper.as_ref().is_some_and(Stopper::is_stopped),
            progress: &|news| {
                if let Progress::Iteration(report) = news {
                    progress.lock().unwrap_or_else(PoisonError::into_inner)(&Analysis::of(report));
                }
            },
        };
        let found = self.0.think((position.0, limits.history.clone()), roll, &go).search(monitor);
        let found = found.ok_or_else(|| error(Cause::GameOver))?;
        Ok(Analysis { best: Turn(found.best), ..Analysis::of(&found.report) })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Position {
    /// The best turn that this thread finds in `time`, with up to 64 MiB; `None` in a finished game.
    /// For more than one search, keep an [`Engine`].
    pub fn best_turn(&self, dice: Option<Dice>, time: Duration) -> Result<Option<Turn>, Error> {
        let (started, mut engine) = (Instant::now(), Engine::new());
        if self.is_over() {
            return self.variant().roll(dice).map(|_| None);
        }
        // Filling the table takes time too, so a short search gets a small one, or else none.
        engine.set_option("Hash", (time.as_millis() / 50).clamp(1, 16)).ok();
        engine.set_option("SolverMemory", 48).ok();
        let limits = Limits::new().time(time.saturating_sub(started.elapsed()));
        Ok(Some(engine.search(self, dice, &limits)?.best))
    }
}

/// When a search ends: at the first limit that it meets, or with none, after one second. Depth 1
/// is always finished.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    go: Go,
    stopper: Option<Stopper>,
    history: History,
}

fn milliseconds(time: Duration) -> i64 {
    time.as_millis().try_into().unwrap_or(i64::MAX)
}

impl Limits {
    /// No limit yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// So many turns deep. More than 64 counts as 64.
    pub fn depth(mut self, turns: u32) -> Self {
        self.go.depth = Some(turns);
        self
    }

    /// About so many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.go.nodes = Some(nodes);
        self
    }

    /// At most this long, in whole milliseconds.
    pub fn time(mut self, time: Duration) -> Self {
        self.go.movetime = Some(milliseconds(time).unsigned_abs());
        self
    }

    /// A share of the mover's clock, which has `left` on it and gains `increment` each turn.
    pub fn clock(mut self, left: Duration, increment: Duration) -> Self {
        self.go.times = [Some(milliseconds(left)); 4];
        self.go.increments = [Some(milliseconds(increment).unsigned_abs()); 4];
        self
    }

    /// Until `stopper` says so, or nothing is left to search.
    pub fn until(mut self, stopper: &Stopper) -> Self {
        self.stopper = Some(stopper.clone());
        self
    }

    /// For a search of the last position of `game`: a line ends where it would repeat that game's
    /// positions too often. Only the modern game has that rule.
    pub fn after(mut self, game: &Record) -> Self {
        self.history = game.inner.game.history().clone();
        self
    }

    /// Chooses among these turns only. Each must be legal.
    pub fn only(mut self, turns: impl IntoIterator<Item = Turn>) -> Self {
        self.go.searchmoves =
            turns.into_iter().map(|Turn(turn)| Played { dice: None, turn }).collect();
        self
    }
}

/// Ends a search from any thread. Its clones share it, and once used it stays so.
#[derive(Clone, Debug, Default)]
pub struct Stopper(Arc<AtomicBool>);

impl Stopper {
    /// One that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search whose limits hold this stopper, also one that has not begun.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it has been used.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The turn to play. Below full skill, that of a finished search need not be the first line's.
    pub best: Turn,
    /// The best turns, best first: as many as the option `MultiPV` asks for, and never none.
    pub lines: Vec<Line>,
    /// In turns.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// One of the best turns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The turn itself.
    pub turn: Turn,
    /// The turns expected after it. With dice there are none, since they depend on the throws.
    pub replies: Vec<Turn>,
    /// How the game is expected to end after it.
    pub forecast: Forecast,
    /// Whether the forecast is that of perfect play, as in a solved ending.
    pub is_exact: bool,
}

impl Analysis {
    fn of(report: &Report) -> Self {
        let lines = report.lines.iter().map(|line| Line {
            turn: Turn(line.turns[0]),
            replies: line.turns[1..].iter().copied().map(Turn).collect(),
            forecast: Forecast(line.forecast),
            is_exact: line.is_exact,
        });
        let (lines, &Report { depth, nodes, elapsed, .. }) = (Vec::from_iter(lines), report);
        Self { best: lines[0].turn, lines, depth, nodes, elapsed }
    }
}
