//! The flags, and the games that they select.

use std::path::{Path, PathBuf};

use clap::Args;

use super::outputs::{OutputFlags, Outputs};
use crate::analysis::{Effort, Reviewer, Scrutiny, player};
use crate::cli::error::Error;
use crate::cli::search_flags::SearchFlags;
use crate::cli::terminal::{MOST_ERRORS_SHOWN, tell, warn_of};
use crate::eval::Model;
use crate::game::Seat;
use crate::host::files::{self, is_dash};
use crate::host::interrupt;
use crate::host::output::Guard;
use crate::notation::Quoted;
use crate::record::Record;
use crate::render::GameReport;
use crate::search::Stop;

#[derive(Args)]
#[command(
    after_help = "An output whose PATH is - goes to stdout, in place of the tables.\n\nExamples:\n  \
    chaturaji review game.pgn --html review.html\n  \
    chaturaji review *.pgn4 --player ada --puzzles ada.pgn"
)]
pub struct ReviewArgs {
    /// Game records, ours or those of chess.com; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Keep to this player's games, and report where they lose most
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// How far a turn is searched while its verdict is in doubt: quick, standard or deep [default: standard]
    #[arg(long, conflicts_with = "depth")]
    effort: Option<Effort>,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    search: SearchFlags,
}

struct Run<'a> {
    args: &'a ReviewArgs,
    model: &'a Model,
    reviewer: Reviewer<'a>,
    outputs: Outputs,
    /// The games that have been met, in all files.
    met: u64,
    stop: Stop<'a>,
}

impl ReviewArgs {
    pub fn run(&self) -> Result<(), Error> {
        // A wrong name is found before the files in front of it have taken their time.
        for path in self.files.iter().filter(|path| !is_dash(path) && !path.exists()) {
            files::open(path)?;
        }
        self.files.iter().try_for_each(|path| files::check_input(path))?;
        let guard = Guard::new(self.files.iter().chain(&self.search.net.path));
        let outputs = Outputs::open(&self.outputs, guard, self.name(true), self.player.clone())?;
        let pool = self.search.pool()?;
        let model = &self.search.net.model()?;
        let scrutiny = self.effort.map_or(Scrutiny::of(self.search.depth), Scrutiny::Adaptive);
        let reviewer = Reviewer::new(model, scrutiny, &pool);
        let interrupt = interrupt::catch();
        let stop = &|| interrupt.is_raised();
        let mut run = Run { args: self, model, reviewer, outputs, met: 0, stop };
        self.files.iter().try_for_each(|path| run.review_file(path))?;

        let Run { outputs, met, .. } = run;
        let counts = (outputs.games, outputs.unread);
        let is_cut_short = stop();
        outputs.finish(is_cut_short)?;
        match (counts, &self.player) {
            _ if is_cut_short => Err(Error::Interrupted),
            ((0, 0), Some(name)) if met > 0 => Err(Error::NoSuchPlayer(Quoted::new(name), met)),
            ((0, 0), _) => Err(Error::NoGames(self.name(false))),
            ((_, 0), _) => Ok(()),
            ((good, bad), _) => Err(Error::BadGames { bad, all: good + bad }),
        }
    }

    /// What the input is called, perhaps without its folder.
    fn name(&self, is_short: bool) -> String {
        match &self.files[..] {
            [path] if is_short => files::input_name(path.file_name().unwrap_or_default().as_ref()),
            [path] => files::input_name(path),
            several if is_short => format!("{} files", several.len()),
            several => format!("the set of {} files", several.len()),
        }
    }

    /// Those of the player, or else all.
    fn seats(&self, record: &Record) -> Vec<Seat> {
        let wanted = self.player.as_ref().map(|name| name.trim().to_lowercase());
        let fits = |&seat: &Seat| {
            wanted.is_none() || player(record, seat).map(str::to_lowercase) == wanted
        };
        Seat::ALL.into_iter().filter(fits).collect()
    }
}

impl Run<'_> {
    fn goes_on(&self) -> bool {
        !(self.stop)() && self.outputs.are_wanted()
    }

    fn review_file(&mut self, path: &Path) -> Result<(), Error> {
        let is_alone = self.args.files.len() == 1;
        let mut reader = match files::records(path) {
            Err(error) if !is_alone => {
                self.pass_over(&error.into());
                return Ok(());
            }
            opened => opened?,
        };
        while self.goes_on() {
            let Some(record) = reader.next() else { break };
            self.met += 1;
            self.outputs.bar.suspend(|| warn_of(&reader));
            let known = |record: Record| {
                self.args
                    .search
                    .net
                    .check(self.model, record.game.start().variant())
                    .map(|()| record)
            };
            match record.map_err(Error::from).and_then(known) {
                Ok(record) => self.review(&record)?,
                Err(Error::Record(error)) if error.is_foreign() && is_alone => {
                    return Err(error.into());
                }
                Err(Error::Record(error)) if error.is_foreign() => {
                    self.pass_over(&error.into());
                    break;
                }
                Err(error) => self.pass_over(&error),
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, error: &Error) {
        self.outputs.unread += 1;
        if self.outputs.unread <= MOST_ERRORS_SHOWN {
            self.outputs.bar.suspend(|| tell(format_args!("error: {error}")));
        }
    }

    fn review(&mut self, record: &Record) -> Result<(), Error> {
        let seats = self.args.seats(record);
        if seats.is_empty() {
            return Ok(());
        }
        let bar = &self.outputs.bar;
        bar.set_length(record.game.turns().len() as u64);
        bar.set_message(format!("game {}", self.met));
        bar.reset();
        let progress = &|done| bar.set_position(done as u64);
        let Some(mut review) = self.reviewer.review(&record.game, self.stop, progress) else {
            return Ok(());
        };
        review.excuse_timeouts(record);
        self.outputs.add(&GameReport { number: self.met, record, review: &review }, &seats)
    }
}
