//! The flags of `learn`, and its loop.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::value_parser;
use encoding_rs_io::DecodeReaderBytes;

use super::error::LearnError;
use super::folder::Folder;
use super::generation::Run;
use crate::cli::error::{Error, Misuse};
use crate::cli::net;
use crate::cli::search_flags::pool;
use crate::cli::terminal::{say, tell};
use crate::eval::nnue::{Net, Nets, file};
use crate::game::Variant;
use crate::host::files::{self, is_dash};
use crate::host::interrupt;
use crate::learn::{Manifest, NetFacts, RecipeFile};
use crate::notation::counted;
use crate::search::MAX_THREADS;
use crate::train::{Origin, Schedule, TrainingRun};

const MOST_RECIPE_BYTES: u64 = 64 << 10;

/// Make a stronger net: repeat self-play, training, calibration and a test against the best so far
///
/// DIR/best.net is always the best net, and DIR/report.html shows the generations. Run the same command
/// again to go on, also after a crash or a full disk.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  chaturaji learn runs/modern --variant modern --minutes 120\n  \
    chaturaji learn runs/new --variant diceless --from random --recipe wide.toml\n  \
    chaturaji learn runs/dice --variant chaturaji -- scripts/cluster.py --scheduler tcp://HOST:8786"
)]
pub struct LearnArgs {
    /// A new or empty folder, or that of a run to go on with
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// chaturaji, cubic, diceless or modern. A new run needs it
    #[arg(long)]
    variant: Option<Variant>,
    /// A net or a checkpoint to start from, or the word random [default: the embedded net]
    #[arg(long, value_name = "NET|random")]
    from: Option<PathBuf>,
    /// Stop after so long [default: go on until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = parse_minutes)]
    minutes: Option<Duration>,
    /// Stop once the folder has so many generations
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// Settings in TOML, which may be changed at any restart [default: those last given]
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Fixes the games and any random weights [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
    /// scripts/cluster.py with its flags, which then plays the games of self-play
    #[arg(last = true, value_name = "CLUSTER")]
    cluster: Vec<OsString>,
}

fn parse_minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse::<f64>().ok().filter(|minutes| (0.0..=1e7).contains(minutes));
    let minutes = minutes.ok_or("expected a number from 0 to 10000000, as in 90 or 0.5")?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

/// What `--from` names.
enum Start {
    Random,
    Net(Arc<Net>),
}

impl LearnArgs {
    pub fn run(&self) -> Result<(), Error> {
        let deadline = self.minutes.map(|time| Instant::now() + time);
        if is_dash(&self.folder) {
            return Err(Misuse::Dash("learn").into());
        }
        let recipe = self.recipe.as_deref().map(read_recipe).transpose()?;
        let (folder, manifest, variant) = self.open(recipe)?;
        let recipes = RecipeFile::parse(&manifest.recipe)
            .map_err(|cause| LearnError::Recipe(folder.manifest(), cause.to_string()))?;
        let interrupt = interrupt::catch();
        let stop = &|| interrupt.is_raised() || deadline.is_some_and(|it| Instant::now() >= it);
        let pool = &pool(self.threads)?;
        let mut run = Run { folder, manifest, variant, pool, stop, cluster: &self.cluster };
        let mut stated = 0;
        while self.generations.is_none_or(|last| run.manifest.latest() < last) && !stop() {
            run.manifest.begin(variant, &recipes);
            let megabytes = run.most_megabytes();
            if std::mem::replace(&mut stated, megabytes) != megabytes {
                tell(format_args!("{} will take up to {megabytes} MB", self.folder.display()));
            }
            match run.finish_generation() {
                Err(Error::Suspended) => break,
                finished => finished?,
            }
        }
        let Run { folder, manifest, .. } = &run;
        say(format_args!(
            "after {}, {} is the net of generation {}; see {}",
            counted(manifest.latest(), "generation"),
            folder.best().display(),
            manifest.best(),
            folder.page().display()
        ))?;
        if interrupt.is_raised() {
            return Err(Error::Suspended);
        }
        if manifest.generations.len() > manifest.latest() as usize {
            say(format_args!(
                "generation {} is under way; the same command goes on with it",
                manifest.latest() + 1
            ))?;
        }
        Ok(())
    }

    /// Opens the run in the folder, or begins one. Nothing is written before all flags are found sound.
    fn open(&self, recipe: Option<String>) -> Result<(Folder, Manifest, Variant), Error> {
        let given = self.from.as_deref().map(|path| match path.as_os_str() == "random" {
            true => Ok(Start::Random),
            false => net::load(path).map(|net| Start::Net(Arc::new(net))),
        });
        let given = given.transpose()?;
        let origin = |start: &Start| match start {
            Start::Random => Origin::Random,
            Start::Net(net) => Origin::Net(net.checksum()),
        };
        let stored = Folder::inspect(&self.folder)?.filter(|manifest| manifest.start.is_some());
        let variant = match &stored {
            Some(manifest) => self.check_resumed(manifest, given.as_ref().map(origin))?,
            None => self.variant.ok_or(LearnError::NoVariant)?,
        };
        if let (Some(Start::Net(net)), Some(path)) = (&given, &self.from)
            && net.network(variant).is_none()
        {
            return Err(Error::NetLacks(path.clone(), variant));
        }
        let folder = Folder::claim(&self.folder)?;
        // Another run may have gone on until the claim.
        let mut manifest = match Folder::inspect(&self.folder)?.filter(|_| stored.is_some()) {
            Some(manifest) => manifest,
            None => {
                let start =
                    given.unwrap_or_else(|| Start::Net(Nets::EMBEDDED.net(variant).clone()));
                let mut manifest = Manifest::new(variant, self.seed.unwrap_or(1), origin(&start));
                folder.save(&manifest)?;
                let net = folder.write_net(0, &first_net(&start, variant, manifest.seed))?;
                manifest.start = NetFacts::of(&net, variant);
                manifest
            }
        };
        folder.check_published(&manifest)?;
        manifest.recipe = recipe.unwrap_or(manifest.recipe);
        folder.save(&manifest)?;
        folder.publish(&manifest, variant)?;
        Ok((folder, manifest, variant))
    }

    /// The run's variant, unless a flag asks for another run.
    fn check_resumed(
        &self,
        manifest: &Manifest,
        origin: Option<Origin>,
    ) -> Result<Variant, LearnError> {
        let other = |flag| Err(LearnError::OtherRun(self.folder.clone(), flag));
        let variant = manifest.variant.parse().ok();
        match variant.filter(|&variant| self.variant.is_none_or(|given| given == variant)) {
            None => other(format!("--variant, {}", manifest.variant.escape_debug())),
            Some(_) if self.seed.is_some_and(|seed| seed != manifest.seed) => {
                other(format!("--seed, {}", manifest.seed))
            }
            Some(_) if origin.is_some_and(|origin| origin != manifest.origin) => {
                match manifest.origin {
                    Origin::Random => other("--from, random".to_owned()),
                    Origin::Net(checksum) => other(format!("--from, the net {checksum:08x}")),
                }
            }
            Some(variant) => Ok(variant),
        }
    }
}

/// The file of generation 0.
fn first_net(start: &Start, variant: Variant, seed: u64) -> Vec<u8> {
    match start {
        Start::Net(net) => file::encode(net.networks()),
        Start::Random => {
            let schedule = Schedule { passes: 1, blocks: 1, seed, rate: 0.0, weight_decay: 0.0 };
            TrainingRun::new(schedule, Origin::Random, &Nets::EMBEDDED, &[variant]).net_file()
        }
    }
}

/// The text of a recipe that is sound.
fn read_recipe(path: &Path) -> Result<String, Error> {
    let refused = |cause: String| LearnError::Recipe(path.into(), cause);
    let mut text = String::new();
    let mut source = DecodeReaderBytes::new(files::open(path)?).take(MOST_RECIPE_BYTES + 1);
    source.read_to_string(&mut text).map_err(|cause| refused(cause.to_string()))?;
    if text.len() as u64 > MOST_RECIPE_BYTES {
        return Err(refused(format!("it has more than {MOST_RECIPE_BYTES} bytes")).into());
    }
    RecipeFile::parse(&text).map_err(|cause| refused(cause.to_string()))?;
    Ok(text)
}
