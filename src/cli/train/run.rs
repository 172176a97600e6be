//! The flags of `train`, and its loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::value_parser;

use super::data::Data;
use super::folder::Folder;
use super::steps::{calibrate, learn_all};
use super::trial;
use crate::cli::error::{Error, Misuse};
use crate::cli::net;
use crate::cli::search_flags::pool;
use crate::cli::terminal::{progress_bar, say, tell};
use crate::eval::nnue::file::MOST_BYTES;
use crate::eval::nnue::shape::{BLOCK, MOST_BLOCKS};
use crate::eval::nnue::{Net, Nets};
use crate::game::Variant;
use crate::host::files::{Stored, is_dash};
use crate::host::interrupt;
use crate::host::native::{Native, read_file};
use crate::parallel::Pool;
use crate::search::MAX_THREADS;
use crate::selfplay::Targets;
use crate::train::{Calibrator, Origin, Passes, Schedule, TrainingRun};

/// The heads that a network has at least.
const HEADS: usize = 4;
/// The calibration plays this many games of each variant for each block of the data, up to a limit.
const CALIBRATION_GAMES_PER_BLOCK: usize = 4;
const MOST_CALIBRATION_GAMES: usize = 1000;

/// Train a net on files of `selfplay`, and match it against the previous one
///
/// `learn` does all this again and again by itself. Run the same command again to go on from the last
/// checkpoint. The exit status is 0 only if the new net won its match.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  chaturaji train runs/next --data *.games --from old.net --width 384"
)]
pub struct TrainArgs {
    /// The folder for the checkpoint and for the new net, trained.net
    folder: PathBuf,
    /// Files of `selfplay` to learn from
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    data: Vec<PathBuf>,
    /// How often to go through the --data
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
    passes: u32,
    /// Widen the first layer to 192, 384, 576 or 768 sums; a wider one stays as it is
    #[arg(long = "width", value_name = "WIDTH", default_value = "192", value_parser = parse_width)]
    blocks: u32,
    /// The net to start from and to beat [default: start from random weights, and face the
    /// embedded net]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// The first learning rate, up to 0.01; it falls to a hundredth of this
    #[arg(long, default_value_t = 0.001, value_parser = parse_rate)]
    rate: f32,
    /// Fixes any random weights, and the order of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The deals of the closing match, in each variant; 0 skips it
    #[arg(long, default_value_t = 500)]
    rounds: u32,
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.parse().ok().filter(|&rate| 0.0 < rate && rate <= 0.01);
    rate.ok_or("expected a number above 0 and up to 0.01")
}

fn parse_width(text: &str) -> Result<u32, &'static str> {
    let blocks = (1..=MOST_BLOCKS).find(|blocks| text.parse() == Ok(blocks * BLOCK));
    blocks.map(|blocks| blocks as u32).ok_or("expected 192, 384, 576 or 768")
}

impl TrainArgs {
    pub fn run(&self) -> Result<(), Error> {
        if is_dash(&self.folder) {
            return Err(Misuse::Dash("train").into());
        }
        let previous =
            self.from.as_deref().map(|it| Stored::new(it, MOST_BYTES as u64)).transpose()?;
        let previous = previous.as_ref().map(Stored::path);
        // The engine of the closing match reads it too, so a checkpoint will not do.
        let from = previous.map(net::load_file).transpose()?;
        let files =
            self.data.iter().map(|it| Stored::new(it, u64::MAX)).collect::<Result<Vec<_>, _>>()?;
        let data = Data::open(files.iter().map(Stored::path))?;
        let variants = data.variants();
        let family = variants[0].rules().family;
        if let Some(&other) = variants.iter().find(|variant| variant.rules().family != family) {
            return Err(Error::TwoFamilies(variants[0], other));
        }
        if from.as_ref().is_some_and(|net| !net.knows_family_of(variants[0])) {
            return Err(Error::OtherFamily(variants[0]));
        }
        let schedule = Schedule {
            passes: self.passes,
            blocks: self.blocks,
            seed: self.seed,
            rate: self.rate,
            weight_decay: 0.0,
        };
        let folder = Folder::open(&self.folder, previous)?;
        let mut run = match folder.resume(schedule)? {
            Some(run) => self.check_resumed(&run, from.as_ref(), &data).map(|()| run)?,
            None => {
                let origin =
                    from.as_ref().map_or(Origin::Random, |net| Origin::Net(net.checksum()));
                let nets = from.map(Arc::new).map_or(Nets::EMBEDDED, Nets::with);
                let mut run = TrainingRun::new(schedule, origin, &nets, &variants);
                run.grow(&variants, HEADS);
                run.data = data.checksum();
                run
            }
        };
        let pool = pool(self.threads)?;
        let was_trained = run.is_calibrated;
        if !was_trained {
            let foreign = variants.iter().find(|&&variant| folder.has_match(variant));
            foreign.map_or(Ok(()), |&variant| {
                Err(Error::ForeignMatch(folder.match_result(variant)))
            })?;
            train(&mut run, &data, &folder, &pool)?;
            say(format_args!("wrote {}", folder.net().display()))?;
        }
        let is_own =
            || Net::load(|most| read_file(&folder.net(), most)).is_ok_and(|net| run.has_made(&net));
        if was_trained && !is_own() {
            return Err(Error::NetReplaced(self.folder.clone()));
        }
        self.test(&folder, &run, previous, &variants, was_trained, pool.threads() as u16)
    }

    /// Plays the closing matches that have no result yet.
    fn test(
        &self,
        folder: &Folder,
        run: &TrainingRun,
        previous: Option<&Path>,
        variants: &[Variant],
        was_trained: bool,
        tables: u16,
    ) -> Result<(), Error> {
        let due: Vec<_> =
            variants.iter().filter(|&&it| self.rounds > 0 && !folder.has_match(it)).collect();
        if was_trained && due.is_empty() {
            say(format_args!("the run in {} is already finished", self.folder.display()))?;
        }
        if !due.is_empty() && previous.is_none() && run.origin != Origin::Random {
            tell(
                "warning: without --from the new net faces the embedded one, and not the net that the run started from",
            );
        }
        due.into_iter()
            .try_for_each(|&variant| trial::play(folder, previous, variant, self.rounds, tables))?;
        if self.rounds > 0 { trial::conclude(folder, variants) } else { Ok(()) }
    }

    /// Refuses to go on with a saved run from another net, or on games that it would not learn.
    fn check_resumed(
        &self,
        run: &TrainingRun,
        from: Option<&Net>,
        data: &Data<'_>,
    ) -> Result<(), Error> {
        let folder = self.folder.clone();
        let planned = run.planned_for(data.blocks());
        if data.checksum() != run.data {
            Err(Error::OtherData(folder))
        } else if planned < run.planned {
            Err(Error::LessData(folder))
        } else if planned > run.planned && run.is_done() {
            Err(Error::RunEnded(folder))
        } else if from.is_some_and(|net| Origin::Net(net.checksum()) != run.origin) {
            Err(Error::OtherOrigin(folder))
        } else {
            Ok(())
        }
    }
}

fn train(
    run: &mut TrainingRun,
    data: &Data<'_>,
    folder: &Folder,
    pool: &Pool,
) -> Result<(), Error> {
    let interrupt = interrupt::catch();
    let stop = &|| interrupt.is_raised();
    let read = &|block| data.read(block);
    let mut passes = Passes::new(run, data.blocks(), read, Targets::PLAIN, pool)?;
    if !run.is_done() {
        let bar = progress_bar(
            "{bar:20} {pos}/{len}, {eta} left {msg}",
            run.done.into(),
            run.planned.into(),
        );
        learn_all(run, &mut passes, &bar, stop, &|run| folder.save(run))?;
        folder.save(run)?;
    }
    let variants = data.variants();
    let games = MOST_CALIBRATION_GAMES.min(CALIBRATION_GAMES_PER_BLOCK * data.blocks());
    let calibrator =
        Calibrator { platform: &Native, pool, games: games as u32, seed: run.schedule.seed };
    let bar =
        progress_bar("calibration: {bar:20} {pos}/{len} games", 0, (games * variants.len()) as u64);
    calibrate(run, &variants, &calibrator, &bar, stop)?;
    run.is_calibrated = true;
    folder.save(run)
}
