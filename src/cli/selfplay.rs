//! `chaturaji selfplay`: games of a net against itself, for `train` to learn from.

use std::path::PathBuf;

use clap::value_parser;

use super::error::{Error, Misuse};
use super::games_file::GamesFile;
use super::net::NetFlag;
use super::search_flags::pool;
use super::shard::Shard;
use super::terminal::{progress_bar, tell};
use crate::game::Variant;
use crate::host::files::is_dash;
use crate::host::interrupt;
use crate::host::output::Guard;
use crate::notation::counted;
use crate::profile::Profile;
use crate::search::MAX_THREADS;
use crate::selfplay::Starts;
use crate::selfplay::format::{Header, VERSION};

/// Play a net against itself, and store the games for `train`
///
/// Run the same command again to go on, with more --games if you like.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chaturaji selfplay dice.games --games 100000\n  \
    chaturaji train runs/next --data dice.games --from old.net")]
pub struct SelfplayArgs {
    /// The file for the games, or - for stdout
    file: PathBuf,
    /// chaturaji, cubic, diceless or modern
    #[arg(long, default_value = "chaturaji")]
    variant: Variant,
    /// How many games to play, over all shards
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The search for each turn; 0 looks one turn ahead and draws by lot [default: 0, or 200 without dice]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    nodes: Option<u32>,
    #[command(flatten)]
    net: NetFlag,
    /// The games that start with unequal armies
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    lopsided: u32,
    /// The games that start with the pieces anywhere
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    random: u32,
    /// Fixes all dice. Give each file its own, or else its own shard
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play games K, K+N, K+2N and so on
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// The games are the same for any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl SelfplayArgs {
    pub fn run(&self) -> Result<(), Error> {
        let &Self { variant, seed, lopsided, random, .. } = self;
        if lopsided + random > 100 {
            return Err(Misuse::Starts.into());
        }
        let model = self.net.model_for(variant)?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let header = Header {
            version: VERSION,
            variant,
            seed,
            shard: (shard.number, shard.count),
            nodes: self.nodes.unwrap_or(Profile::of(variant).selfplay_nodes),
            net: model.nets.net(variant).checksum(),
            starts: Starts { lopsided, random },
        };
        let mut file = GamesFile::open(Guard::new(&self.net.path), &self.file, header)?;
        let all = shard.numbers(self.games).size_hint().0 as u64;
        let bar = progress_bar("{bar:20} {pos}/{len} games, {eta} left", file.games, all);
        let interrupt = interrupt::catch();
        file.fill(self.games, &model, &pool(self.threads)?, &|| interrupt.is_raised(), &bar)?;
        drop(bar);
        match counted(file.games, "game") {
            games if is_dash(&self.file) => tell(format_args!("played {games}")),
            games => tell(format_args!("{} holds {games}", self.file.display())),
        }
        Ok(())
    }
}
