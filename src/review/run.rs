//! `chaturaji review`: each game of a file is reviewed, written out and forgotten.

use indicatif::ProgressBar;

use super::args::ReviewArgs;
use super::error::Error;
use super::players::Players;
use super::sheet::Sheet;
use super::target::Target;
use super::terminal::{catch_interrupts, complain, interrupted, progress_bar, show};
use super::{annotate, html, json};
use crate::analysis::Reviewer;
use crate::record::Reader;

/// A file that is no record at all has an error in every few bytes.
const MOST_ERRORS_SHOWN: u64 = 100;

pub fn review(args: &ReviewArgs) -> Result<(), Error> {
    let reader = Reader::open(&args.file).map_err(Error::at(&args.file))?;
    let mut report = Report::open(args)?;
    let mut reviewer = Reviewer::new(args.effort.depth, args.effort.threads());
    catch_interrupts();
    for (number, record) in (1..).zip(reader) {
        match record {
            Ok(record) => {
                let bar = &report.bar;
                bar.set_length(record.game.turns().len() as u64);
                bar.set_message(format!("game {number}"));
                bar.reset();
                let progress = &mut |done| bar.set_position(done as u64);
                let Some(review) = reviewer.review(&record.game, &interrupted, progress) else {
                    break;
                };
                report.add(&Sheet { number, record: &record, review: &review })?;
            }
            Err(error) => {
                report.unread += 1;
                if report.unread <= MOST_ERRORS_SHOWN {
                    report.bar.suspend(|| complain(&error));
                }
            }
        }
        if interrupted() || !report.is_wanted() {
            break;
        }
    }
    report.finish()?;
    match (report.games, report.unread) {
        _ if interrupted() => Err(Error::Interrupted),
        (0, 0) => Err(Error::NoGames(args.file.clone())),
        (_, 0) => Ok(()),
        (good, bad) => Err(Error::BadGames { bad, all: good + bad }),
    }
}

/// All the outputs. None is touched until a game has been reviewed.
struct Report {
    title: String,
    json: Option<Target>,
    html: Option<Target>,
    pgn: Option<Target>,
    /// Whether anyone reads stdout.
    is_read: bool,
    bar: ProgressBar,
    players: Players,
    games: u64,
    unread: u64,
}

impl Report {
    fn open(args: &ReviewArgs) -> Result<Self, Error> {
        let open = |path: &Option<_>| {
            Option::as_deref(path).map(|path| Target::open(path, Some(&args.file))).transpose()
        };
        let (json, html, pgn) = (open(&args.json)?, open(&args.html)?, open(&args.pgnout)?);
        for pair in [(&json, &html), (&json, &pgn), (&html, &pgn)] {
            if let (Some(first), Some(second)) = pair {
                first.check_apart(second)?;
            }
        }
        let title = args.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (bar, players) = (progress_bar("turns"), Players::default());
        Ok(Self { title, json, html, pgn, is_read: true, bar, players, games: 0, unread: 0 })
    }

    fn is_wanted(&self) -> bool {
        self.is_read || self.json.is_some() || self.html.is_some() || self.pgn.is_some()
    }

    fn add(&mut self, sheet: &Sheet<'_>) -> Result<(), Error> {
        let is_first = self.games == 0;
        self.games += 1;
        self.players.add(sheet);
        if let Some(target) = &mut self.json {
            if is_first {
                target.write(json::head)?;
            }
            target.write(|out| json::game(out, sheet, is_first))?;
        }
        if let Some(target) = &mut self.html {
            if is_first {
                target.write(|out| html::head(out, &self.title))?;
            }
            target.write(|out| html::game(out, sheet))?;
        }
        if let Some(target) = &mut self.pgn {
            target.write(|out| write!(out, "{}", annotate::annotated(sheet)))?;
        }
        self.is_read = self.is_read && self.bar.suspend(|| show(&sheet.to_string()))?;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.bar.finish_and_clear();
        if self.games == 0 {
            return Ok(());
        }
        let several = (self.games > 1).then_some(&self.players);
        if let Some(target) = &mut self.json {
            target.write(|out| json::foot(out, &self.players, self.unread))?;
        }
        if let Some(target) = &mut self.html {
            target.write(|out| html::foot(out, several, self.unread))?;
        }
        if let Some(players) = several {
            show(&format!("All {} games, with 95% intervals\n\n{}", self.games, players.table()))?;
        }
        Ok(())
    }
}
