//! `chaturaji report`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::ResultArgs;
use super::run::publish;
use crate::cli::error::{Error, Misuse};
use crate::cli::terminal::{tell, warn_of};
use crate::game::Variant;
use crate::host::files;
use crate::host::output::{Content, Guard};
use crate::referee::{Summary, Tally};

/// A file that is no record at all has an error in every few bytes.
const MOST_ERRORS_SHOWN: u64 = 20;

#[derive(Args)]
#[command(after_help = "Example:\n  \
    chaturaji report shard-*.pgn --sprt elo0=0 elo1=20 --json result.json")]
pub struct ReportArgs {
    /// Game records, or - for stdin; a game that is given twice counts once
    #[arg(required_unless_present = "sprt", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    result: ResultArgs,
}

#[derive(Default)]
struct Totals {
    tally: Tally,
    unfinished: u64,
    /// The variant and the tag `Conditions` of the first game, and whether another's differ.
    terms: Option<(Variant, Option<String>)>,
    is_mixed: bool,
    errors: u64,
}

impl ReportArgs {
    pub fn run(&self) -> Result<(), Error> {
        let (result, after_sprt) = self.result.without_files();
        let sprt = result.sprt()?;
        let files = [self.files.clone(), after_sprt].concat();
        if files.is_empty() {
            return Err(Misuse::Missing("report", "a file of records").into());
        }
        let mut guard = Guard::new(&files);
        let json = guard.draft(self.result.json.as_deref(), Content::Json)?;
        let mut count = Totals::default();
        files.iter().try_for_each(|path| count.read(path))?;
        let Totals { tally, unfinished, is_mixed, errors, .. } = count;
        if is_mixed {
            tell(
                "warning: these are games of more than one match: their Variant or Conditions differ",
            );
        }
        if unfinished > 0 {
            tell(format_args!("warning: games that are not finished do not count: {unfinished}"));
        }
        match tally.standings().len() {
            0 if tally.games() > 0 => return Err(Error::NoPlayers),
            0 => return Err(Error::NoFinishedGame),
            engines if engines != 2 && sprt.is_some() => {
                return Err(Misuse::NotTwoEngines("--sprt", engines).into());
            }
            _ => publish(&Summary::of(&tally, sprt), json, guard.has_stdout())?,
        }
        if errors == 0 { Ok(()) } else { Err(Error::UnreadGames(errors)) }
    }
}

impl Totals {
    fn read(&mut self, path: &Path) -> Result<(), Error> {
        let mut reader = files::records(path)?;
        while let Some(game) = reader.next() {
            warn_of(&reader);
            let counted = game.map_err(Error::from).and_then(|record| {
                if let Some(dispute) = record.dispute() {
                    tell(format_args!(
                        "warning: {}, line {}: {dispute}",
                        files::input_name(path),
                        reader.first_line()
                    ));
                }
                if !record.is_finished() {
                    self.unfinished += 1;
                    return Ok(());
                }
                let conditions = record.tags.get("Conditions").map(String::from);
                let terms = (record.game.start().variant(), conditions);
                self.is_mixed |= *self.terms.get_or_insert_with(|| terms.clone()) != terms;
                let added = self.tally.add(&record);
                added.map_err(|cause| Error::Score(path.into(), reader.first_line(), cause))
            });
            if let Err(error) = counted {
                self.errors += 1;
                if self.errors <= MOST_ERRORS_SHOWN {
                    tell(format_args!("error: {error}"));
                }
            }
        }
        Ok(())
    }
}
