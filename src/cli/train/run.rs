//! The flags of `train`, and its loop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;

use super::data::Data;
use super::folder::Folder;
use super::trial;
use crate::cli::effort::pool;
use crate::cli::error::{Error, Misuse};
use crate::cli::selfplay::load_net;
use crate::cli::terminal::{progress_bar, say, tell};
use crate::eval::nnue::Net;
use crate::eval::nnue::file::MOST_BYTES;
use crate::eval::nnue::shape::{BLOCK, MOST_BLOCKS};
use crate::game::Variant;
use crate::host::files::{Stored, is_dash};
use crate::host::interrupt;
use crate::search::MAX_THREADS;
use crate::train::{Generations, Length, Origin, Passes, Schedule, TrainingRun};

/// A crash loses no more work than this.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// Train a net, and match it against the previous one
///
/// It learns from the files of `selfplay` that --data names, or else plays its own games as it goes.
/// Run the same command again to go on from the last checkpoint. The exit status is 0 only if the
/// new net won its match.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chaturaji train runs/first --generations 500\n  \
    chaturaji train runs/next --data *.games --from runs/first/trained.net --width 384")]
pub struct TrainArgs {
    /// The folder for the checkpoint and for the new net, trained.net
    folder: PathBuf,
    /// Files of `selfplay` to learn from
    #[arg(long, value_name = "FILE", num_args = 1..)]
    data: Vec<PathBuf>,
    /// How often to go through the --data
    #[arg(long, requires = "data", conflicts_with = "generations", default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
    passes: u32,
    /// Widen the first layer to 192, 384, 576 or 768 sums before learning from the --data; a wider
    /// one stays as it is
    #[arg(long = "width", value_name = "WIDTH", requires = "data", conflicts_with = "generations", default_value = "192", value_parser = parse_width)]
    blocks: u32,
    /// The length of a run that plays its own games; a generation is 250
    #[arg(long, conflicts_with = "data", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    generations: u32,
    /// The net to start from and to beat [default: start from random weights, and face the
    /// embedded net]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// The first learning rate, up to 0.01; it falls to a hundredth of this
    #[arg(long, default_value_t = 0.001, value_parser = parse_rate)]
    rate: f32,
    /// Fixes the first weights and all dice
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
        let from = previous.map(load_net).transpose()?;
        let files =
            self.data.iter().map(|it| Stored::new(it, u64::MAX)).collect::<Result<Vec<_>, _>>()?;
        let data =
            (!files.is_empty()).then(|| Data::open(files.iter().map(Stored::path))).transpose()?;
        let (length, variants) = match &data {
            Some(data) => {
                (Length::Passes { passes: self.passes, blocks: self.blocks }, data.variants())
            }
            None => (Length::Generations(self.generations), Variant::HISTORIC.into()),
        };
        let family = variants[0].rules().family;
        if let Some(&other) = variants.iter().find(|variant| variant.rules().family != family) {
            return Err(Error::TwoFamilies(variants[0], other));
        }
        if from.as_ref().is_some_and(|net| !net.knows_family_of(variants[0])) {
            return Err(Error::OtherFamily(variants[0]));
        }
        let schedule = Schedule { length, seed: self.seed, rate: self.rate };
        let folder = Folder::open(&self.folder, previous)?;
        if self.rounds > 0 {
            variants.iter().try_for_each(|&variant| folder.admit_match(variant))?;
        }
        let mut run = match folder.resume(schedule)? {
            Some(run) => self.check_resumed(&run, from.as_ref(), data.as_ref()).map(|()| run)?,
            None => TrainingRun::new(schedule, from.as_ref(), &variants),
        };
        let pool = pool(self.threads)?;
        if let Some(data) = &data {
            run.data = data.checksum();
            let read = &mut |block| data.read(block);
            let mut passes = Passes::new(&mut run, data.blocks(), read)?;
            train(&mut run, &folder, &mut |run| {
                let known = run.curves.len();
                passes.advance(run, read, &pool)?;
                Ok(run.curves[known..]
                    .iter()
                    .map(|it| format!("{} {it}", run.name(it.network)))
                    .collect())
            })?;
            Net::from_bytes(&run.net_file()).map_err(Error::Diverged)?;
        } else {
            let mut generations = Generations::default();
            train(&mut run, &folder, &mut |run| {
                let health = generations.advance(run, &pool).map_err(Error::Diverged)?;
                Ok(health
                    .iter()
                    .enumerate()
                    .map(|(index, it)| format!("{} {it}", run.name(index)))
                    .collect())
            })?;
        }
        say(format_args!("wrote {}", folder.net().display()))?;
        match self.rounds {
            0 => Ok(()),
            rounds => trial::play(&folder, previous, &variants, rounds, pool.threads()),
        }
    }

    /// Refuses to go on with a saved run from another net, or on games that it would not learn.
    fn check_resumed(
        &self,
        run: &TrainingRun,
        from: Option<&Net>,
        data: Option<&Data<'_>>,
    ) -> Result<(), Error> {
        let folder = self.folder.clone();
        if let Some(data) = data {
            if data.checksum() != run.data {
                return Err(Error::OtherData(folder));
            }
            let planned = run.planned_for(data.blocks());
            if planned < run.planned {
                return Err(Error::LessData(folder));
            }
            if planned > run.planned && run.done == run.planned {
                return Err(Error::RunEnded(folder));
            }
        }
        match (from.map(|net| Origin::Net(net.checksum())), run.origin) {
            (Some(_), Origin::Unknown) => tell(
                "warning: the run goes on from its checkpoint, which does not say what it started \
                 from; --from only names the net to beat",
            ),
            (Some(given), origin) if given != origin => return Err(Error::OtherOrigin(folder)),
            (None, Origin::Net(_)) if self.rounds > 0 => tell(
                "warning: without --from the new net faces the embedded one, and not the net that \
                 the run started from",
            ),
            _ => {}
        }
        Ok(())
    }
}

/// Does some of a run's work, and says how each network fared.
type Advance<'a> = &'a mut dyn FnMut(&mut TrainingRun) -> Result<Vec<String>, Error>;

fn train(run: &mut TrainingRun, folder: &Folder, advance: Advance<'_>) -> Result<(), Error> {
    let bar = progress_bar(
        "{bar:20} {pos}/{len}, {eta} left; {msg}",
        run.done.into(),
        run.planned.into(),
    );
    let (interrupt, mut saved) = (interrupt::catch(), Instant::now());
    while run.done < run.planned && !interrupt.is_raised() {
        let news = advance(run)?.join("; ");
        log::info!("{} of {}: {news}", run.done, run.planned);
        bar.set_message(news);
        bar.set_position(run.done.into());
        if saved.elapsed() >= CHECKPOINT_EVERY {
            folder.save(run)?;
            saved = Instant::now();
        }
    }
    folder.save(run)?;
    if interrupt.is_raised() { Err(Error::Suspended) } else { Ok(()) }
}
