//! The files of one training run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::error::Error;
use crate::eval::nnue;
use crate::game::Variant;
use crate::host::files::{self, FileError};
use crate::host::native::read_file;
use crate::host::output::{Content, Guard, OutputError};
use crate::render::curves;
use crate::train::{Schedule, TrainingRun, checkpoint};

/// A checkpoint has 11 MB for each block of each network.
const LARGEST_CHECKPOINT: usize = 256 << 20;

const CURVES: Content = Content::Marked(curves::MARK.as_bytes());

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    _lock: File,
}

impl Folder {
    /// `from` is the net that the run reads.
    pub fn open(path: &Path, from: Option<&Path>) -> Result<Self, Error> {
        if path.is_file() {
            return Err(FileError::at(path)(io::ErrorKind::NotADirectory.into()).into());
        }
        fs::create_dir_all(path).map_err(FileError::at(path))?;
        let lock = files::claim(&path.join("lock"), false).map_err(|error| match error {
            FileError::InUse(_) => FileError::InUse(path.into()),
            error => error,
        })?;
        let folder = Self { path: path.into(), _lock: lock };
        Guard::default().admit(&folder.file("curves.svg"), CURVES)?;
        match Guard::new(from).admit(&folder.net(), Content::Marked(nnue::MAGIC)) {
            Err(OutputError::Input(_)) => Err(Error::FromItself),
            admitted => Ok(admitted.map(|_| folder)?),
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn net(&self) -> PathBuf {
        self.file("trained.net")
    }

    /// Where the result of the closing match in a variant goes.
    pub fn match_result(&self, variant: Variant) -> PathBuf {
        self.file(&format!("match-{variant}.json"))
    }

    pub fn admit_match(&self, variant: Variant) -> Result<(), OutputError> {
        Guard::default().admit(&self.match_result(variant), Content::Json).map(drop)
    }

    /// The run that was saved here, if any.
    pub fn resume(&self, schedule: Schedule) -> Result<Option<TrainingRun>, Error> {
        let path = self.file("checkpoint");
        if !path.is_file() {
            return if self.net().exists() {
                Err(Error::NoCheckpoint(self.net()))
            } else {
                Ok(None)
            };
        }
        let bytes = read_file(&path, LARGEST_CHECKPOINT).map_err(FileError::at(&path))?;
        match checkpoint::decode(&bytes) {
            None => Err(Error::Checkpoint(path)),
            Some(run) if run.schedule != schedule => {
                Err(Error::OtherRun(self.path.clone(), run.schedule))
            }
            run => Ok(run),
        }
    }

    pub fn save(&self, run: &mut TrainingRun) -> Result<(), Error> {
        self.write("checkpoint", Content::Marked(checkpoint::MAGIC), &checkpoint::encode(run))?;
        if !run.curves.is_empty() {
            self.write("curves.svg", CURVES, curves::svg(run).as_bytes())?;
        }
        self.write("trained.net", Content::Marked(nnue::MAGIC), &run.net_file())
    }

    fn write(&self, name: &str, content: Content, bytes: &[u8]) -> Result<(), Error> {
        Ok(Guard::default().admit(&self.file(name), content)?.draft()?.finish_with(bytes)?)
    }
}
