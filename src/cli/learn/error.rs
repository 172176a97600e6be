//! Why `learn` cannot go on.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

use crate::notation::Quoted;

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(
        "{0} holds other files, such as {1}, and no run of learn; give a new or an empty folder"
    )]
    Foreign(PathBuf, Quoted),
    #[error("{0} is not the manifest of a run of learn: {1}; give a new or an empty folder")]
    Manifest(PathBuf, String),
    #[error("{0} holds a run with another {1}; repeat that, or give a new folder")]
    OtherRun(PathBuf, String),
    #[error("a new run needs --variant: chaturaji, cubic, diceless or modern")]
    NoVariant,
    #[error("the recipe {0} is refused: {1}")]
    Recipe(PathBuf, String),
    #[error("{0} was not written by this run, and is never overwritten; move it away")]
    ForeignFile(PathBuf),
    #[error(
        "{0} is missing, or is not the net that the manifest names; put that back, or begin a new folder --from best.net"
    )]
    ChangedNet(PathBuf),
    #[error("{0} is damaged; move it away, and the run goes on from its latest net")]
    Checkpoint(PathBuf),
    #[error("{0} could not be started: {1}; after --, give scripts/cluster.py and its flags")]
    NoCluster(Quoted, io::Error),
    #[error("self-play on the cluster failed ({0}); the same command goes on from there")]
    Cluster(ExitStatus),
    #[error(
        "the command after -- left {found} of {due} games in {folder}; expected scripts/cluster.py"
    )]
    FewGames { folder: PathBuf, found: u64, due: u64 },
}
