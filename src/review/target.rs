//! Files to write, checked before the work and left alone until there is something to put in them.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::error::{Error, Misuse};
use crate::record::{Reader, starts_with_a_tag};

/// How much of an existing file is read to see whether it holds records.
const SNIFFED_BYTES: u64 = 1 << 20;

pub struct Target {
    path: PathBuf,
    file: BufWriter<File>,
    /// Whether the file was made for this target, and so may be removed if it stays unused.
    is_new: bool,
    is_used: bool,
}

impl Target {
    /// Refuses to be the `input`, or a file of records.
    pub fn open(path: &Path, input: Option<&Path>) -> Result<Self, Error> {
        if input.is_some_and(|input| are_one_file(input, path)) {
            return Err(Misuse::OverInput(path.into()).into());
        }
        if holds_records(path) {
            return Err(Misuse::OverRecords(path.into()).into());
        }
        let is_new = fs::symlink_metadata(path).is_err();
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = BufWriter::new(file.map_err(Error::at(path))?);
        Ok(Self { path: path.into(), file, is_new, is_used: false })
    }

    /// Refuses to be the same file as `other`.
    pub fn check_apart(&self, other: &Self) -> Result<(), Misuse> {
        match are_one_file(&self.path, &other.path) {
            true => Err(Misuse::SharedOutput(self.path.clone())),
            false => Ok(()),
        }
    }

    /// Adds to the file. The first call discards what it held before.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let is_first = !std::mem::replace(&mut self.is_used, true);
        let attempt = || {
            if is_first && self.path.is_file() {
                self.file.get_ref().set_len(0)?;
            }
            write(&mut self.file)?;
            self.file.flush()
        };
        attempt().map_err(Error::at(&self.path))
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        if self.is_new && !self.is_used {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Links are seen through. Pipes and devices hold nothing to lose, and opening one may block.
fn are_one_file(first: &Path, second: &Path) -> bool {
    first.is_file() && second.is_file() && is_same_file(first, second).unwrap_or(false)
}

/// Records count even if none of them can be read, so long as the file starts with a tag.
fn holds_records(path: &Path) -> bool {
    let has_turns = |file: File| {
        let mut records = Reader::new(file.take(SNIFFED_BYTES), "").flatten();
        records.any(|record| !record.game.turns().is_empty())
    };
    starts_with_a_tag(path) || path.is_file() && File::open(path).is_ok_and(has_turns)
}
