//! The files of one training run.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::run::{Plan, Run};
use super::{TrainError, checkpoint};

/// A checkpoint is about 23 MB.
const LARGEST_CHECKPOINT: u64 = 32 << 20;

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, TrainError> {
        let failed = |cause| TrainError::File(path.into(), cause);
        if path.is_file() {
            return Err(failed(io::ErrorKind::NotADirectory.into()));
        }
        fs::create_dir_all(path).map_err(failed)?;
        let lock =
            File::options().append(true).create(true).open(path.join("lock")).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(TrainError::Busy(path.into())),
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn net(&self) -> PathBuf {
        self.file("trained.net")
    }

    pub fn is_net(&self, path: &Path) -> bool {
        self.net().canonicalize().is_ok_and(|net| path.canonicalize().is_ok_and(|path| path == net))
    }

    /// The run that was saved here, if any.
    pub fn resume(&self, plan: Plan) -> Result<Option<Run>, TrainError> {
        let path = self.file("checkpoint");
        if !path.is_file() {
            return if self.net().exists() {
                Err(TrainError::WouldOverwrite(self.net()))
            } else {
                Ok(None)
            };
        }
        let mut bytes = Vec::new();
        let read = File::open(&path)
            .and_then(|file| file.take(LARGEST_CHECKPOINT).read_to_end(&mut bytes));
        read.map_err(|cause| TrainError::File(path.clone(), cause))?;
        match checkpoint::decode(&bytes) {
            None => Err(TrainError::Damaged(path)),
            Some(run) if run.plan != plan => {
                Err(TrainError::OtherPlan(self.path.clone(), run.plan))
            }
            run => Ok(run),
        }
    }

    pub fn save(&self, run: &mut Run) -> Result<(), TrainError> {
        let files =
            [(self.file("checkpoint"), checkpoint::encode(run)), (self.net(), run.net_file())];
        files.into_iter().try_for_each(|(path, bytes)| {
            replace(&path, &bytes).map_err(|cause| TrainError::File(path, cause))
        })
    }
}

/// Writes a file whole or not at all.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)
}
