//! The files of one training run.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::cli::error::Error;
use crate::eval::nnue;
use crate::game::Variant;
use crate::host::files::{self, FileError};
use crate::host::native::read_file;
use crate::host::output::{Content, Guard, OutputError};
use crate::train::{Schedule, TrainingRun, checkpoint, curves};

const MOST_RESULT_BYTES: usize = 1 << 20;

const CURVES: Content = Content::Marked(curves::MARK.as_bytes());

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    _lock: File,
}

impl Folder {
    /// `from` is the net that the run reads.
    pub fn open(path: &Path, from: Option<&Path>) -> Result<Self, Error> {
        if path.join("best.net").exists() && path.join("manifest.json").exists() {
            return Err(Error::LearnFolder(path.into()));
        }
        let folder = Self { path: path.into(), _lock: files::claim_folder(path)? };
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

    pub fn has_match(&self, variant: Variant) -> bool {
        self.match_result(variant).metadata().is_ok_and(|found| found.len() > 0)
    }

    pub fn read_match(&self, variant: Variant) -> Result<Vec<u8>, FileError> {
        let path = self.match_result(variant);
        read_file(&path, MOST_RESULT_BYTES).map_err(FileError::at(&path))
    }

    /// It takes the place of nothing.
    pub fn save_match(&self, variant: Variant, json: &str) -> Result<(), Error> {
        let target = Guard::default().admit(&self.match_result(variant), Content::Records)?;
        Ok(target.draft()?.finish_with(json)?)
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
        let bytes = read_file(&path, checkpoint::MOST_BYTES).map_err(FileError::at(&path))?;
        match checkpoint::decode(&bytes) {
            None => Err(Error::Checkpoint(path)),
            Some(run) if run.schedule.passes == 0 => Err(Error::OldRun(path)),
            Some(run) if run.schedule != schedule => {
                Err(Error::OtherRun(self.path.clone(), run.schedule))
            }
            run => Ok(run),
        }
    }

    /// The last save writes the checkpoint last, so that a finished run has its net. The others write it
    /// first, since a net with no checkpoint is taken for someone else's.
    pub fn save(&self, run: &mut TrainingRun) -> Result<(), Error> {
        let state = checkpoint::encode(run);
        let save_state = || self.write("checkpoint", Content::Marked(checkpoint::MAGIC), &state);
        if !run.is_calibrated {
            save_state()?;
        }
        if !run.curves.is_empty() {
            self.write("curves.svg", CURVES, curves::svg(run).as_bytes())?;
        }
        self.write("trained.net", Content::Marked(nnue::MAGIC), &run.net_file())?;
        if run.is_calibrated { save_state() } else { Ok(()) }
    }

    fn write(&self, name: &str, content: Content, bytes: &[u8]) -> Result<(), Error> {
        Ok(Guard::default().admit(&self.file(name), content)?.draft()?.finish_with(bytes)?)
    }
}
