//! `chaturaji review`: each game of a file is reviewed, written out and forgotten.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;

use super::effort::Effort;
use super::error::Error;
use super::terminal::{MOST_ERRORS_SHOWN, progress_bar, show, tell, warn_of};
use crate::analysis::Reviewer;
use crate::game::Variant;
use crate::host::output::{Content, Draft, Guard};
use crate::host::{files, interrupt};
use crate::record::Pgn4;
use crate::render::{GameReport, Players, annotated, html, json};

/// The index of a page stops here, so that memory stays small.
const MOST_INDEXED: usize = 10_000;

#[derive(Args)]
#[command(
    after_help = "An output whose PATH is - goes to stdout, in place of the tables.\n\nExample:\n  chaturaji review game.pgn --html review.html"
)]
pub struct ReviewArgs {
    /// Game records, ours or those of chess.com; - is stdin
    file: PathBuf,
    /// Also write the review as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
    /// Also write it as one page, with a chart and a diagram of each blunder
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// Also write the records, with a comment on each turn; as PGN4 if PATH ends in .pgn4
    #[arg(long, value_name = "PATH")]
    pgnout: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

impl ReviewArgs {
    pub fn run(&self) -> Result<(), Error> {
        let (mut reader, mut outputs) = (files::records(&self.file)?, Outputs::open(self)?);
        let pool = self.effort.pool()?;
        let reviewer = Reviewer::new(self.effort.depth, &pool);
        let interrupt = interrupt::catch();
        let stop = || interrupt.is_raised();
        for number in 1.. {
            let Some(record) = reader.next() else { break };
            outputs.bar.suspend(|| warn_of(&reader));
            match record {
                Ok(record) => {
                    let bar = &outputs.bar;
                    bar.set_length(record.game.turns().len() as u64);
                    bar.set_message(format!("game {number}"));
                    bar.reset();
                    let progress = &|done| bar.set_position(done as u64);
                    let Some(review) = reviewer.review(&record.game, &stop, progress) else {
                        break;
                    };
                    outputs.add(&GameReport { number, record: &record, review: &review })?;
                }
                Err(error) => {
                    outputs.unread += 1;
                    if outputs.unread <= MOST_ERRORS_SHOWN {
                        outputs.bar.suspend(|| tell(format_args!("error: {error}")));
                    }
                }
            }
            if stop() || !outputs.are_wanted() {
                break;
            }
        }
        let (counts, is_cut_short) = ((outputs.games, outputs.unread), stop());
        outputs.finish(is_cut_short)?;
        match counts {
            _ if is_cut_short => Err(Error::Interrupted),
            (0, 0) => Err(Error::NoGames(files::input_name(&self.file))),
            (_, 0) => Ok(()),
            (good, bad) => Err(Error::BadGames { bad, all: good + bad }),
        }
    }
}

/// None is written unless a game is reviewed.
struct Outputs {
    title: String,
    json: Option<Draft>,
    html: Option<Draft>,
    pgn: Option<Draft>,
    wants_pgn4: bool,
    /// That of the last game, whose judge the page and the JSON name.
    variant: Variant,
    /// Whether anyone reads the tables.
    is_read: bool,
    bar: ProgressBar,
    players: Players,
    /// The page's lines for the first games.
    index: Vec<String>,
    games: u64,
    unread: u64,
}

impl Outputs {
    fn open(args: &ReviewArgs) -> Result<Self, Error> {
        let mut guard = Guard::new([&args.file]);
        Ok(Self {
            title: files::input_name(args.file.file_name().unwrap_or_default().as_ref()),
            json: guard.draft(args.json.as_deref(), Content::Json)?,
            html: guard.draft(args.html.as_deref(), Content::Page)?,
            pgn: guard.draft(args.pgnout.as_deref(), Content::Records)?,
            wants_pgn4: args
                .pgnout
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|end| end.eq_ignore_ascii_case("pgn4")),
            variant: Variant::default(),
            is_read: !guard.has_stdout(),
            bar: progress_bar("{msg} {wide_bar} {pos}/{len} turns, {eta} left", 0, 0),
            players: Players::default(),
            index: Vec::new(),
            games: 0,
            unread: 0,
        })
    }

    fn are_wanted(&self) -> bool {
        self.is_read || self.json.is_some() || self.html.is_some() || self.pgn.is_some()
    }

    fn add(&mut self, report: &GameReport<'_>) -> Result<(), Error> {
        let is_first = self.games == 0;
        self.games += 1;
        self.variant = report.record.game.start().variant();
        self.players.add(report);
        self.index.extend((self.index.len() < MOST_INDEXED).then(|| html::entry(report)));
        write(&mut self.json, |out| json::game(out, report, is_first))?;
        let head = || if is_first { html::head(&self.title) } else { String::new() };
        write(&mut self.html, |out| write!(out, "{}{}", head(), html::game(report)))?;
        write(&mut self.pgn, |out| match annotated(report) {
            record if self.wants_pgn4 && self.variant == Variant::Modern => {
                write!(out, "{}", Pgn4(&record))
            }
            record => write!(out, "{record}"),
        })?;
        self.is_read = self.is_read && self.bar.suspend(|| show(report))?;
        Ok(())
    }

    fn finish(mut self, is_cut_short: bool) -> Result<(), Error> {
        self.bar.finish_and_clear();
        if self.games == 0 {
            return Ok(());
        }
        let several = (self.games > 1).then_some(&self.players);
        write(&mut self.json, |out| json::foot(out, &self.players, self.unread, self.variant))?;
        write(&mut self.html, |out| {
            write!(
                out,
                "{}",
                html::foot(
                    several.map(|players| (players, &*self.index)),
                    self.unread,
                    self.variant
                )
            )
        })?;
        for draft in [self.json, self.html, self.pgn].into_iter().flatten() {
            match draft.replaces().filter(|_| is_cut_short) {
                Some(path) => tell(format_args!("{} stays as it was.", path.display())),
                None => draft.finish()?,
            }
        }
        if let Some(players) = several.filter(|_| self.is_read) {
            show(format!("All {} games, with 95% intervals\n\n{}", self.games, players.table()))?;
        }
        Ok(())
    }
}

/// Adds to an output, or drops it if nobody reads it any more.
fn write(
    draft: &mut Option<Draft>,
    part: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    match draft.as_mut().map(|draft| draft.write(part)) {
        Some(Err(cause)) if cause.is_closed_stdout() => *draft = None,
        written => written.unwrap_or(Ok(()))?,
    }
    Ok(())
}
