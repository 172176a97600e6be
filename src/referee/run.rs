//! `chaturaji match`.

use std::collections::HashSet;
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crossbeam_channel::bounded;
use indicatif::{ProgressBar, ProgressStyle};

use super::args::MatchArgs;
use super::error::{Error, conclude};
use super::ledger::{Ledger, stored_srand};
use super::output::{check_apart, check_target, publish, tell};
use super::plan::{Fixture, Plan};
use super::summary::Summary;
use super::tally::Tally;
use super::traffic::Traffic;
use super::{lineup, score};
use crate::arena::{Entrant, Finished, Halt, Table};
use crate::client::{Hooks, Signal};
use crate::eval::Evaluation;
use crate::search::Glance;
use crate::stats::Sprt;

impl MatchArgs {
    pub fn run(&self) -> ExitCode {
        conclude(self.hold())
    }

    fn hold(&self) -> Result<(), Error> {
        let (mut plan, sprt) = (self.plan()?, self.result.sprt()?);
        for target in [&self.result.json, &self.log].into_iter().flatten() {
            let mut others = self.named_files().chain(self.pgnout.as_deref());
            others.try_for_each(|other| check_apart(target, other))?;
            check_target(target, &[])?;
        }
        if let (Some(json), Some(log)) = (&self.result.json, &self.log) {
            check_apart(json, log)?;
        }
        if self.rounds().next().is_none() {
            tell("warning: this shard has no round to play");
        }
        if let Some(path) = self.pgnout.as_ref().filter(|path| self.resume && !path.exists()) {
            tell(format_args!("warning: {} does not exist, so the match begins", path.display()));
        }
        let (traffic, abort) =
            (self.log.as_deref().map(Traffic::open).transpose()?, Signal::default());
        let hooks = |entrant: &Entrant| Hooks {
            tap: traffic.as_ref().map(|traffic| traffic.tap(&entrant.name)),
            abort: abort.clone(),
            patience: entrant.terms.patience(),
        };
        lineup::try_out(self, &mut plan.entrants, &hooks)?;
        let (mut desk, played) = Desk::open(self, &plan, sprt)?;
        let games = 0..plan.seating.games_per_round();
        let fixtures =
            self.rounds().flat_map(|round| games.clone().map(move |game| Fixture { round, game }));
        let fixtures = fixtures.filter(|fixture| !played.contains(fixture));
        let interrupt = abort.clone();
        // Without a handler Ctrl-C is as safe, and only prints no result.
        ctrlc::set_handler(move || interrupt.raise()).ok();
        let outcome = desk.supervise(&plan, fixtures, self.concurrency, &hooks, &abort);
        let published = publish(&desk.close(), self.result.json.as_deref());
        if outcome.is_err() && self.pgnout.is_some() {
            tell("The games so far are saved; the same command with --resume goes on from there.");
        }
        outcome.and(published)
    }

    fn plan(&self) -> Result<Plan, Error> {
        let (seating, entrants) = (self.seating()?, lineup::read(self)?);
        let stored = || self.pgnout.as_deref().filter(|_| self.resume).and_then(stored_srand);
        let srand = self.srand.or_else(stored).unwrap_or_else(|| rand::random::<u32>().into());
        let openings = self.openings(srand)?;
        if let Some(count) = openings.repeat_after()
            && self.last_round().is_none_or(|last| last as usize > count)
        {
            tell(format_args!(
                "warning: the {count} openings will be used again, and without dice the same \
                 games may then make the intervals too narrow"
            ));
        }
        Ok(Plan { entrants, seating, openings, srand, judge: Evaluation::default() })
    }
}

/// Where finished games are handed in, to be written, counted and shown.
struct Desk {
    ledger: Option<Ledger>,
    tally: Tally,
    sprt: Option<Sprt>,
    /// Hidden unless stderr is a terminal.
    bar: ProgressBar,
}

impl Desk {
    /// Also gives the games that a resumed match has played.
    fn open(
        args: &MatchArgs,
        plan: &Plan,
        sprt: Option<Sprt>,
    ) -> Result<(Self, HashSet<Fixture>), Error> {
        let mut tally = Tally::default();
        for (rank, entrant) in (1..).zip(&plan.entrants) {
            tally.enrol(&entrant.name, rank);
        }
        let mut ledger =
            args.pgnout.as_ref().map(|path| Ledger::open(path, args.resume)).transpose()?;
        let played = ledger.as_mut().map(|ledger| ledger.recover(plan, &mut tally)).transpose()?;
        let games = args.rounds().size_hint().0 as u64 * plan.seating.games_per_round() as u64;
        let template = match args.last_round() {
            Some(_) => "{msg}\n{wide_bar} {pos}/{len} games, {eta} left",
            None => "{msg}\n{elapsed} so far",
        };
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = ProgressBar::new(games).with_style(style).with_position(tally.games());
        bar.reset_eta();
        Ok((Self { ledger, tally, sprt, bar }, played.unwrap_or_default()))
    }

    /// Has the fixtures played at `tables` tables, until they are done or the test is decided.
    fn supervise(
        &mut self,
        plan: &Plan,
        fixtures: impl Iterator<Item = Fixture> + Send,
        tables: u16,
        hooks: &(dyn Fn(&Entrant) -> Hooks + Sync),
        abort: &Signal,
    ) -> Result<(), Error> {
        if self.show().is_decided() {
            return Ok(());
        }
        let fixtures = Mutex::new(fixtures);
        let next = || fixtures.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, games) = bounded(0);
            let work = move || {
                let (mut table, mut glance) =
                    (Table::new(&plan.entrants, hooks), Glance::new(&plan.judge));
                while let Some(fixture) = next()
                    && sender.send(plan.play(fixture, &mut table, &mut glance)).is_ok()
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
                Ok(Finished { failure: Some(_), .. }) if abort.is_raised() => {}
                Err(Halt::Aborted) => {}
                game => self.accept(&game?)?,
            }
            if self.show().is_decided() {
                return Ok(());
            }
        }
        if abort.is_raised() { Err(Halt::Aborted.into()) } else { Ok(()) }
    }

    fn accept(&mut self, Finished { record, failure }: &Finished) -> Result<(), Error> {
        self.ledger.iter_mut().try_for_each(|ledger| ledger.append(record))?;
        self.tally.add(record).expect("the plan writes a valid Luck tag");
        if let (Some(forfeit), Some(failure)) = (&record.forfeit, failure) {
            let (name, seat) = (score::names(record)[forfeit.seat.index()], forfeit.seat.name());
            let round = record.tags.get("Round").unwrap_or_default();
            self.bar.suspend(|| {
                tell(format_args!("forfeit in game {round}: {name} as {seat} {failure}"))
            });
        }
        Ok(())
    }

    fn show(&self) -> Summary {
        let summary = Summary::of(&self.tally, self.sprt);
        if !self.bar.is_hidden() {
            self.bar.set_position(self.tally.games());
            self.bar.set_message(summary.to_string());
        }
        summary
    }

    fn close(mut self) -> Summary {
        self.ledger.iter_mut().for_each(Ledger::sync);
        self.bar.finish_and_clear();
        Summary::of(&self.tally, self.sprt)
    }
}
