//! The flags of `train`, and its loop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::folder::Folder;
use super::trial;
use crate::cli::effort::pool;
use crate::cli::error::Error;
use crate::cli::terminal::{progress_bar, say, tell};
use crate::eval::nnue::Net;
use crate::host::interrupt;
use crate::host::native::read_file;
use crate::parallel::Pool;
use crate::train::{Origin, Schedule, TrainingRun};

/// A crash loses no more work than this.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// Train a net by self-play, and match it against the previous one
///
/// Run the same command again to go on from the last checkpoint. The exit status is 0 only if the
/// new net won its match.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chaturaji train runs/first --generations 500")]
pub struct TrainArgs {
    /// The folder for the checkpoint and for the new net, trained.net
    folder: PathBuf,
    /// The length of the run; a generation is 250 games
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// The net to start from and to beat [default: start from random weights, and face the
    /// embedded net]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// The first learning rate; it falls to a hundredth of this
    #[arg(long, default_value_t = 0.001, value_parser = parse_rate)]
    rate: f32,
    /// Fixes the first weights and all dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: all cores]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The deals of the closing match, in each variant; 0 skips it
    #[arg(long, default_value_t = 500)]
    rounds: u32,
}

fn parse_rate(text: &str) -> Result<f32, &'static str> {
    let rate = text.parse().ok().filter(|&rate| 0.0 < rate && rate <= 0.01);
    rate.ok_or("expected a number above 0 and up to 0.01")
}

impl TrainArgs {
    pub fn run(&self) -> Result<(), Error> {
        let load = |path: &PathBuf| {
            Net::load(|most| read_file(path, most)).map_err(|cause| Error::Net(path.clone(), cause))
        };
        let from = self.from.as_ref().map(load).transpose()?;
        let schedule = Schedule { generations: self.generations, seed: self.seed, rate: self.rate };
        let folder = Folder::open(&self.folder, self.from.as_deref())?;
        let mut run =
            folder.resume(schedule)?.unwrap_or_else(|| TrainingRun::new(schedule, from.as_ref()));
        match (from.map(|net| Origin::Net(net.checksum())), run.origin) {
            (Some(_), Origin::Unknown) => tell(
                "warning: the run goes on from its checkpoint, which does not say what it started \
                 from; --from only names the net to beat",
            ),
            (Some(given), origin) if given != origin => {
                return Err(Error::OtherOrigin(self.folder.clone()));
            }
            _ => {}
        }
        let pool = pool(self.threads)?;
        train(&mut run, &folder, &pool)?;
        say(format_args!("wrote {}", folder.net().display()))?;
        match self.rounds {
            0 => Ok(()),
            rounds => trial::play(&folder, self.from.as_deref(), rounds, pool.threads()),
        }
    }
}

fn train(run: &mut TrainingRun, folder: &Folder, pool: &Pool) -> Result<(), Error> {
    let (template, planned) = ("{bar:20} {pos}/{len}, {eta} left; {msg}", run.schedule.generations);
    let bar = progress_bar(template, run.generation.into(), planned.into());
    let (interrupt, mut saved) = (interrupt::catch(), Instant::now());
    while run.generation < planned && !interrupt.is_raised() {
        let [dice, diceless] = run.advance(pool).map_err(Error::Diverged)?;
        log::info!("generation {}: with dice {dice}; without {diceless}", run.generation);
        bar.set_message(format!("with dice {dice}; without {diceless}"));
        bar.inc(1);
        if saved.elapsed() >= CHECKPOINT_EVERY {
            folder.save(run)?;
            saved = Instant::now();
        }
    }
    folder.save(run)?;
    if interrupt.is_raised() { Err(Error::Suspended) } else { Ok(()) }
}
