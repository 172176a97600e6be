//! The self-play of a generation, on this machine or on a cluster.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use indicatif::ProgressBar;

use super::error::LearnError;
use super::folder::files_in;
use crate::cli::error::Error;
use crate::cli::games_file::{GamesFile, contents};
use crate::eval::Model;
use crate::host::files::FileError;
use crate::host::output::Guard;
use crate::learn::cluster_seed;
use crate::notation::Quoted;
use crate::parallel::Pool;
use crate::search::Stop;
use crate::selfplay::format::Header;

const LOCAL: &str = "local.games";
/// How often a cluster's folder and the time are looked at.
const POLL: Duration = Duration::from_millis(200);

/// The games of one variant with one search. They have a folder, with a file for those that are played
/// here and one for each shard of a cluster, so a run may change between the two at any time.
pub struct Batch {
    pub folder: PathBuf,
    /// That of the file that is played here. A cluster has another seed.
    pub header: Header,
    pub games: u32,
}

impl Batch {
    /// The games that a cluster has played.
    fn delivered(&self) -> Result<u64, Error> {
        let shards = files_in(&self.folder)?.into_iter().filter(|path| !path.ends_with(LOCAL));
        shards.map(|path| Ok(contents(&path)?.games())).sum()
    }

    fn local(&self) -> PathBuf {
        self.folder.join(LOCAL)
    }

    /// Opens the file that is played here, and counts on the bar what the batch holds already.
    fn resume<'a>(
        &self,
        local: &'a Path,
        bar: &ProgressBar,
    ) -> Result<(GamesFile<'a>, u64), Error> {
        fs::create_dir_all(&self.folder).map_err(FileError::at(&self.folder))?;
        let file = GamesFile::open(Guard::default(), local, self.header)?;
        let delivered = self.delivered()?;
        bar.inc(file.games + delivered);
        bar.reset_eta();
        Ok((file, delivered))
    }

    /// Plays the games that are missing, and says how many those were.
    pub fn play(
        &self,
        model: &Model,
        pool: &Pool,
        stop: Stop<'_>,
        bar: &ProgressBar,
    ) -> Result<u64, Error> {
        let local = self.local();
        let (mut file, delivered) = self.resume(&local, bar)?;
        let before = file.games;
        file.fill(u64::from(self.games).saturating_sub(delivered) as u32, model, pool, stop, bar)?;
        Ok(file.games - before)
    }

    /// The same, by a program that takes the flags of `scripts/cluster.py`.
    pub fn delegate(
        &self,
        cluster: &[OsString],
        net: &Path,
        stop: Stop<'_>,
        bar: &ProgressBar,
    ) -> Result<u64, Error> {
        let local = self.local();
        let (file, before) = self.resume(&local, bar)?;
        let due = u64::from(self.games).saturating_sub(file.games);
        if before >= due {
            return Ok(0);
        }
        let Header { variant, seed, nodes, starts, .. } = self.header;
        let numbers = [
            ("--games", due),
            ("--seed", cluster_seed(seed)),
            ("--nodes", nodes.into()),
            ("--lopsided", starts.lopsided.into()),
            ("--random", starts.random.into()),
        ];
        let mut command = Command::new(&cluster[0]);
        command.args(&cluster[1..]).arg("--selfplay").arg(&self.folder).arg("--net").arg(net);
        command.args(["--", "--variant", variant.name()]);
        command.args(numbers.map(|(flag, number)| format!("{flag}={number}")));
        let unstarted =
            |cause| LearnError::NoCluster(Quoted::new(&cluster[0].to_string_lossy()), cause);
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().map_err(unstarted)?;
        let status = loop {
            if stop() {
                child.kill().and_then(|()| child.wait()).map_err(unstarted)?;
                return Err(Error::Suspended);
            }
            match child.try_wait().map_err(unstarted)? {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
            bar.tick();
        };
        match self.delivered()? {
            _ if stop() && !status.success() => Err(Error::Suspended),
            _ if !status.success() => Err(LearnError::Cluster(status).into()),
            found if found < due => {
                Err(LearnError::FewGames { folder: self.folder.clone(), found, due }.into())
            }
            found => {
                bar.inc(found - before);
                Ok(found - before)
            }
        }
    }
}
