//! `chaturaji match`.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use crossbeam_channel::bounded;
use indicatif::ProgressBar;

use super::args::MatchArgs;
use super::lineup;
use super::log::Log;
use super::stall::Stall;
use crate::cli::error::{Error, Misuse};
use crate::cli::terminal::{progress_bar, say, tell, unless_partial};
use crate::eval::Model;
use crate::host::client::Hooks;
use crate::host::files::is_dash;
use crate::host::interrupt;
use crate::host::native::Native;
use crate::host::output::{Content, Draft, Guard, OutputError, Target};
use crate::host::signal::Signal;
use crate::notation::counted;
use crate::platform::Platform;
use crate::referee::{
    Entrant, Finished, Fixture, Halt, Match, Pgnout, PgnoutError, Referee, Summary, Tally, names,
    stored_srand,
};
use crate::search::OnePly;
use crate::stats::Sprt;

/// Prints a result unless stdout `is_taken`, and writes it as JSON.
pub fn publish(summary: &Summary, json: Option<Draft>, is_taken: bool) -> Result<(), Error> {
    let printed = if is_taken { Ok(()) } else { say(summary) };
    json.map_or(Ok(()), |json| json.finish_with(summary.json())).map_err(Error::from).and(printed)
}

/// Plays the first rounds of a match that stores no records.
pub fn play_rounds(schedule: &Match, rounds: u32, tables: u16) -> Result<Summary, Error> {
    let abort = interrupt::catch();
    let hooks = |entrant: &Entrant| Hooks {
        tap: None,
        abort: abort.clone(),
        patience: entrant.terms.patience(),
    };
    let games = schedule.rotation.games_per_round();
    let bar = progress_bar(
        "{msg}\n{wide_bar} {pos}/{len} games, {eta} left",
        0,
        u64::from(rounds) * games as u64,
    );
    let mut results =
        Results { pgnout: None, tally: enrolled(schedule), sprt: None, stall: None, bar };
    let fixtures =
        (1..=rounds).flat_map(|round| (0..games).map(move |game| Fixture { round, game }));
    results.supervise(schedule, fixtures, tables, &hooks, &abort)?;
    Ok(results.close())
}

fn enrolled(schedule: &Match) -> Tally {
    let mut tally = Tally::default();
    for (rank, entrant) in (1..).zip(&schedule.entrants) {
        tally.enrol(&entrant.name, rank);
    }
    tally
}

impl MatchArgs {
    pub fn run(&self) -> Result<(), Error> {
        let has_json = self.result.json.as_deref().is_some_and(is_dash);
        let publish = |summary: &Summary, json, is_taken| {
            (is_taken && !has_json).then(|| tell(summary));
            publish(summary, json, is_taken)
        };
        self.play(publish).map(drop)
    }

    /// Plays the match. `publish` gets its result, also if it is cut short, and whether an output has stdout.
    pub fn play(
        &self,
        publish: impl FnOnce(&Summary, Option<Draft>, bool) -> Result<(), Error>,
    ) -> Result<Summary, Error> {
        self.foreign.check()?;
        self.note_counts();
        let pgnout = self.pgnout()?;
        let mut schedule = self.schedule(pgnout.as_deref())?;
        let sprt = self.result.sprt()?;
        let mut guard = Guard::new(self.named_files());
        let json = guard.draft(self.result.json.as_deref(), Content::Json)?;
        let log = self.log()?.map(|path| guard.admit(&path, Content::Log)).transpose()?;
        let pgnout = pgnout.map(|path| self.admit_pgnout(&mut guard, &path)).transpose()?;
        if self.rounds().next().is_none() {
            tell("warning: this shard has no round to play");
        }
        let log = log.map(|log| log.append()).transpose()?.map(Log::new);
        let abort = interrupt::catch();
        let hooks = |entrant: &Entrant| Hooks {
            tap: log.as_ref().map(|log| log.tap(&entrant.name)),
            abort: abort.clone(),
            patience: entrant.terms.patience(),
        };
        self.check_open_files()?;
        lineup::try_out(self, &mut schedule.entrants, &hooks)?;
        let (mut results, played) = Results::open(self, pgnout.as_ref(), &schedule, sprt)?;
        let games = 0..schedule.rotation.games_per_round();
        let fixtures =
            self.rounds().flat_map(|round| games.clone().map(move |game| Fixture { round, game }));
        let fixtures = fixtures.filter(|fixture| !played.contains(fixture));
        let outcome = results.supervise(&schedule, fixtures, self.concurrency, &hooks, &abort);
        let summary = results.close();
        // Whoever asked for a file is owed a word on why it lacks the whole result.
        let has_file = json.as_ref().is_some_and(Draft::is_file);
        let outcome = outcome
            .map_err(|it| if has_file && it.is_closed_stdout() { Error::Unread } else { it });
        let published =
            publish(&summary, unless_partial(json, outcome.is_err()), guard.has_stdout());
        if outcome.is_err() && pgnout.is_some_and(|it| !is_dash(it.path())) {
            tell("The games so far are saved; the same command with --resume goes on from there.");
        }
        outcome.and(published).map(|()| summary)
    }

    /// Says at once what would otherwise end the match when its last table starts.
    fn check_open_files(&self) -> Result<(), Error> {
        // Four pipes for each of four seats, and those that starting a process takes for a moment.
        let (concurrency, needed) = (self.concurrency, 16 * usize::from(self.concurrency) + 8);
        let spare: Vec<_> =
            std::iter::repeat_with(io::pipe).take(needed / 2).map_while(Result::ok).collect();
        match 2 * spare.len() {
            allowed if allowed < needed => Err(Error::FewFiles { concurrency, needed, allowed }),
            _ => Ok(()),
        }
    }

    fn admit_pgnout(&self, guard: &mut Guard, path: &Path) -> Result<Target, Error> {
        if self.resume && is_dash(path) {
            return Err(Misuse::Dash("--resume").into());
        }
        if self.resume && !path.exists() {
            tell(format_args!("warning: {} does not exist, so the match begins", path.display()));
        }
        match guard.admit(path, if self.resume { Content::Resumed } else { Content::Records }) {
            Err(OutputError::Occupied(path, _)) => Err(PgnoutError::Exists(path).into()),
            admitted => Ok(admitted?),
        }
    }

    fn schedule(&self, pgnout: Option<&Path>) -> Result<Match, Error> {
        let (rotation, entrants) = (self.rotation()?, lineup::read(self)?);
        let stored = || pgnout.filter(|path| self.resume && !is_dash(path)).and_then(stored_srand);
        let srand = self.srand.or_else(stored).unwrap_or_else(|| Native.entropy() >> 32);
        let openings = self.openings(srand)?;
        if let Some(count) = openings.repeat_after()
            && self.last_round().is_none_or(|last| last as usize > count)
        {
            tell(format_args!(
                "warning: the book of {} will be used again, and without dice a game that then \
                 comes again counts only once",
                counted(count, "opening")
            ));
        }
        let event = self.event.clone();
        let site = self.site.clone();
        Ok(Match { entrants, rotation, openings, srand, event, site, judge: Model::embedded() })
    }
}

/// Where finished games are handed in, to be written, counted and shown.
struct Results {
    pgnout: Option<Pgnout>,
    tally: Tally,
    sprt: Option<Sprt>,
    stall: Option<Stall>,
    /// Hidden unless stderr is a terminal.
    bar: ProgressBar,
}

impl Results {
    /// Also gives the games that a resumed match has played.
    fn open(
        args: &MatchArgs,
        pgnout: Option<&Target>,
        schedule: &Match,
        sprt: Option<Sprt>,
    ) -> Result<(Self, HashSet<Fixture>), Error> {
        let mut tally = enrolled(schedule);
        let opened = pgnout.map(|target| Pgnout::open(target, schedule, &mut tally));
        let (pgnout, played) = opened.transpose()?.unzip();
        let games = args.rounds().size_hint().0 as u64 * schedule.rotation.games_per_round() as u64;
        let template = match args.last_round() {
            Some(_) => "{msg}\n{wide_bar} {pos}/{len} games, {eta} left",
            None => "{msg}\n{elapsed} so far",
        };
        let bar = progress_bar(template, tally.games() + tally.repeats(), games);
        let stall = Stall::watch(schedule).filter(|_| args.last_round().is_none());
        Ok((Self { pgnout, tally, sprt, stall, bar }, played.unwrap_or_default()))
    }

    /// Has the fixtures played at `tables` tables, until they are done or the test is decided.
    fn supervise(
        &mut self,
        schedule: &Match,
        fixtures: impl Iterator<Item = Fixture> + Send,
        tables: u16,
        hooks: &(dyn Fn(&Entrant) -> Hooks + Sync),
        abort: &Signal,
    ) -> Result<(), Error> {
        if self.is_over() {
            return Ok(());
        }
        let fixtures = Mutex::new(fixtures);
        let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, games) = bounded(0);
            let work = move || {
                let mut referee = Referee::new(&schedule.entrants, hooks);
                let mut one_ply = OnePly::new(&schedule.judge);
                while let Some(fixture) = next()
                    && sender.send(schedule.play(fixture, &mut referee, &mut one_ply)).is_ok()
                    && !abort.is_raised()
                {}
            };
            let started = std::iter::repeat_n(work, tables.into())
                .try_for_each(|work| thread::Builder::new().spawn_scoped(scope, work).map(drop));
            let outcome = started.map_err(Error::Thread).and_then(|()| self.collect(games, abort));
            abort.raise();
            outcome
        })
    }

    fn collect(
        &mut self,
        games: impl IntoIterator<Item = Result<Finished, Halt>>,
        abort: &Signal,
    ) -> Result<(), Error> {
        for game in games {
            match game {
                // The signal that ends the match may have hit the engine too.
                Ok(game) if !game.failures.is_empty() && abort.is_raised() => {}
                Err(Halt::Aborted) => {}
                game => self.accept(&game?)?,
            }
            if self.is_over() {
                return Ok(());
            }
        }
        if abort.is_raised() { Err(Halt::Aborted.into()) } else { Ok(()) }
    }

    fn accept(&mut self, Finished { record, failures }: &Finished) -> Result<(), Error> {
        self.pgnout.iter_mut().try_for_each(|pgnout| pgnout.append(record))?;
        self.tally.add(record).expect("the match writes a valid Luck tag");
        for (seat, failure) in failures {
            let name = names(record)[seat.index()];
            let seat = seat.name();
            let round = record.tags.get("Round").unwrap_or_default();
            self.bar.suspend(|| {
                tell(format_args!("forfeit in game {round}: {name} as {seat} {failure}"))
            });
        }
        Ok(())
    }

    /// Shows the result so far, and says whether the test is decided or never can be.
    fn is_over(&mut self) -> bool {
        let summary = Summary::of(&self.tally, self.sprt);
        if !self.bar.is_hidden() {
            self.bar.set_position(self.tally.games() + self.tally.repeats());
            self.bar.set_message(summary.to_string());
        }
        let is_stalled =
            !summary.is_decided() && self.stall.as_mut().is_some_and(|it| it.has_come(&self.tally));
        if is_stalled {
            self.bar.suspend(|| {
                tell("warning: the games only repeat, so the test ends open; give more openings, or none")
            });
        }
        is_stalled || summary.is_decided()
    }

    fn close(mut self) -> Summary {
        self.pgnout.iter_mut().for_each(Pgnout::sync);
        self.bar.finish_and_clear();
        Summary::of(&self.tally, self.sprt)
    }
}
