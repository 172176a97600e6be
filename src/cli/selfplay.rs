//! `chaturaji selfplay`: games of a net against itself, for `train` to learn from.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::effort::pool;
use super::error::Error;
use super::shard::Shard;
use super::terminal::{progress_bar, tell};
use crate::eval::Evaluation;
use crate::eval::nnue::Net;
use crate::game::{Rng, Variant};
use crate::host::files::{self, FileError, is_dash};
use crate::host::interrupt;
use crate::host::native::{open_regular, read_file, read_up_to};
use crate::host::output::{Content, Guard};
use crate::notation::counted;
use crate::parallel::PerThread;
use crate::profile::Profile;
use crate::search::MAX_THREADS;
use crate::selfplay::Player;
use crate::selfplay::format::{BLOCK_GAMES, Block, Contents, Header, MAGIC};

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
    /// The net that plays [default: the embedded one]
    #[arg(long)]
    net: Option<PathBuf>,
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

pub(super) fn load_net(path: &Path) -> Result<Net, Error> {
    Net::load(
        |most| if is_dash(path) { read_up_to(io::stdin(), most) } else { read_file(path, most) },
    )
    .map_err(|cause| Error::Net(path.into(), cause))
}

impl SelfplayArgs {
    pub fn run(&self) -> Result<(), Error> {
        let net = self.net.as_deref().map(load_net).transpose()?;
        if net.as_ref().is_some_and(|net| !net.knows_family_of(self.variant)) {
            return Err(Error::NetForOtherVariant(self.variant));
        }
        let net = net.as_ref().unwrap_or(&Net::embedded(self.variant)).unsharpened();
        let (variant, seed, shard) = (self.variant, self.seed, self.shard.unwrap_or(Shard::WHOLE));
        let nodes = self.nodes.unwrap_or(Profile::of(variant).selfplay_nodes);
        let header = Header {
            variant,
            seed,
            shard: (shard.number, shard.count),
            nodes,
            net: net.checksum(),
        };
        let (mut file, mut done) = self.open(header)?;

        let (pool, evaluation) = (pool(self.threads)?, Evaluation::from(net));
        let players = PerThread::new(&pool, || Player::new(&evaluation, nodes.into()).drawing());
        let all = shard.numbers(self.games);
        let bar =
            progress_bar("{bar:20} {pos}/{len} games, {eta} left", done, all.size_hint().0 as u64);
        let (interrupt, mut due) = (interrupt::catch(), all.skip(done as usize).peekable());
        while due.peek().is_some() {
            let blocks = pool.threads().div_ceil(4);
            let numbers: Vec<_> = due.by_ref().take(blocks * BLOCK_GAMES).collect();
            let games = pool.map(numbers.len(), |index| {
                let mut rng = Rng::seeded(seed, numbers[index].into());
                players.get().play_until(variant, &mut rng, &|| interrupt.is_raised())
            });
            for games in games.ok_or(Error::Suspended)?.chunks(BLOCK_GAMES) {
                file.write_all(&Block::encode(games)).map_err(FileError::at(&self.file))?;
                done += games.len() as u64;
            }
            bar.set_position(done);
        }
        drop(bar);
        match counted(done, "game") {
            games if is_dash(&self.file) => tell(format_args!("played {games}")),
            games => tell(format_args!("{} holds {games}", self.file.display())),
        }
        Ok(())
    }

    /// The file, ready for more blocks, and the games that it has.
    fn open(&self, header: Header) -> Result<(File, u64), Error> {
        let path = &self.file;
        let mut file = Guard::new(&self.net).admit(path, Content::Marked(MAGIC))?.append()?;
        let (start, failed) = (header.encode(), FileError::at(path));
        let stored = if !is_dash(path) && path.is_file() {
            read_file(path, start.len())
        } else {
            Ok(Vec::new())
        };
        let stored = stored.map_err(&failed)?;
        if stored.len() < start.len() && start.starts_with(&stored) {
            file.write_all(&start[stored.len()..]).map_err(failed)?;
            return Ok((file, 0));
        }
        let contents = contents(path)?;
        if contents.header != header {
            return Err(Error::OtherGames(path.clone(), contents.header));
        }
        files::shorten(&mut file, contents.length()).map_err(failed)?;
        Ok((file, contents.games()))
    }
}

pub(super) fn contents(path: &Path) -> Result<Contents, Error> {
    let mut file = open_regular(path).map_err(FileError::at(path))?;
    Contents::read(&mut file).map_err(|cause| Error::Games(path.into(), cause))
}
