//! `chaturaji train`: a net learns by playing against itself, and then faces the net before it.

mod checkpoint;
mod folder;
mod gradient;
mod learner;
mod run;
mod selfplay;
mod trial;
mod weights;

#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon_core::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::eval::NetError;
use crate::eval::net::Net;
use folder::Folder;
use run::{Plan, Run};

/// A crash loses no more work than this.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// Train a net by self-play, and match it against the previous one
///
/// Run the same command again to go on from the last checkpoint. The exit status is 0 only if the
/// new net won its match.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chaturaji train runs/first --generations 500")]
pub struct Args {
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

#[derive(Debug, thiserror::Error)]
enum TrainError {
    #[error("the net {} is refused: {}", .0.display(), .1)]
    From(PathBuf, NetError),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    #[error("{} is damaged; move it away, and start again with --from a copy of trained.net", .0.display())]
    Damaged(PathBuf),
    #[error("{} holds another run, with {}; repeat that, or choose a new folder", .0.display(), .1)]
    OtherPlan(PathBuf, Plan),
    #[error("{} exists, and has no checkpoint beside it; choose a new folder", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("--from names the net that this run writes; copy it, or choose a new folder")]
    FromItself,
    #[error("another run is using {}", .0.display())]
    Busy(PathBuf),
    #[error("training diverged, so try a lower --rate; the new net is refused: {0}")]
    Diverged(#[from] NetError),
    #[error("the threads cannot be started: {0}")]
    Threads(#[from] ThreadPoolBuildError),
    #[error("the closing match failed: {0}")]
    Match(io::Error),
}

pub fn run(args: &Args) -> ExitCode {
    match train_and_try(args) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Whether the new net is not known to have failed its match.
fn train_and_try(args: &Args) -> Result<bool, TrainError> {
    let load =
        |path: &PathBuf| Net::load(path).map_err(|cause| TrainError::From(path.clone(), cause));
    let from = args.from.as_ref().map(load).transpose()?;
    let plan = Plan { generations: args.generations, seed: args.seed, rate: args.rate };
    let folder = Folder::open(&args.folder)?;
    if args.from.as_ref().is_some_and(|from| folder.is_net(from)) {
        return Err(TrainError::FromItself);
    }
    let mut run = folder.resume(plan)?.unwrap_or_else(|| Run::new(plan, from.as_ref()));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or(cores, usize::from);
    train(&mut run, &folder, threads)?;
    say(format_args!("wrote {}", folder.net().display()));
    if args.rounds == 0 {
        return Ok(true);
    }
    trial::play(&folder, args.from.as_deref(), args.rounds, threads).map_err(TrainError::Match)
}

fn train(run: &mut Run, folder: &Folder, threads: usize) -> Result<(), TrainError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left; {msg}");
    let bar = ProgressBar::new(run.plan.generations.into()).with_position(run.generation.into());
    style.into_iter().for_each(|style| bar.set_style(style));
    bar.reset_eta();
    let mut saved = Instant::now();
    while run.generation < run.plan.generations {
        let [dice, diceless] = run.advance(&pool)?;
        log::info!("generation {}: with dice {dice}; without {diceless}", run.generation);
        bar.set_message(format!("with dice {dice}; without {diceless}"));
        bar.inc(1);
        if saved.elapsed() >= CHECKPOINT_EVERY {
            folder.save(run)?;
            saved = Instant::now();
        }
    }
    bar.finish_and_clear();
    folder.save(run)
}

/// Prints a line of the result. A closed stdout is no reason to lose a run.
fn say(line: std::fmt::Arguments<'_>) {
    writeln!(io::stdout(), "{line}").ok();
}
