//! The file of `--pgnout`: only ever added to, but for a half-written last record.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::error::Error;
use super::plan::{Fixture, Mismatch, Plan};
use super::tally::Tally;
use crate::record::{Flaw, Reader, Record, RecordError};

/// A game is handed to the system at once, which is proof against a kill. Waiting for the disk,
/// against a power cut, would slow very fast matches if it were done for each.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub struct Ledger {
    file: File,
    path: PathBuf,
    synced: Instant,
}

/// The seed of the match in a file, if it has a game.
pub fn stored_srand(path: &Path) -> Option<u64> {
    let first = path.is_file().then(|| Reader::open(path).ok()?.next()?.ok())??;
    first.tags.get("Srand")?.parse().ok()
}

impl Ledger {
    /// Opens the file for this match alone. It must be new or empty, unless the match is resumed.
    pub fn open(path: &Path, resume: bool) -> Result<Self, Error> {
        let opened =
            File::options().read(resume).write(true).create(true).truncate(false).open(path);
        let file = opened.map_err(Error::at(path))?;
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::Locked(path.into()));
        }
        if !resume && file.metadata().map_err(Error::at(path))?.len() > 0 {
            return Err(Error::Exists(path.into()));
        }
        Ok(Self { file, path: path.into(), synced: Instant::now() })
    }

    /// Counts the games in the file, and cuts off a half-written last one. A file with anything
    /// else in it is refused and left as it is.
    pub fn recover(&mut self, plan: &Plan, tally: &mut Tally) -> Result<HashSet<Fixture>, Error> {
        let mut played = HashSet::new();
        if self.file.metadata().map_err(Error::at(&self.path))?.len() == 0 {
            return Ok(played);
        }
        let ours = self.starts_like(plan)?;
        let mut reader = Reader::new(&self.file, &self.path.display().to_string());
        let (mut whole_bytes, mut torn) = (0, false);
        while let Some(game) = reader.next() {
            let line = reader.first_line();
            let foreign = |mismatch| Error::Foreign(self.path.clone(), line, mismatch);
            let unread = matches!(game, Err(RecordError { flaw: Flaw::Unreadable(_), .. }));
            let Some(end) = reader.closed_at() else {
                torn = !unread && (ours || whole_bytes > 0) && reader.next().is_none();
                if torn {
                    break;
                }
                return Err(game.map_or_else(Error::from, |_| foreign(Mismatch::Unfinished)));
            };
            let record = game?;
            played.insert(plan.identify(&record).map_err(foreign)?);
            if !record.is_finished() {
                return Err(foreign(Mismatch::Unfinished));
            }
            tally.add(&record).map_err(|cause| Error::Score(self.path.clone(), line, cause))?;
            whole_bytes = end;
        }
        self.mend(whole_bytes, torn).map_err(Error::at(&self.path))?;
        Ok(played)
    }

    /// Whether the file starts as a record of this match would, as far as it goes.
    fn starts_like(&mut self, plan: &Plan) -> Result<bool, Error> {
        let mut head = Vec::new();
        let read = (&self.file).take(4096).read_to_end(&mut head).and_then(|_| self.file.rewind());
        read.map_err(Error::at(&self.path))?;
        if matches!(head[..], [0xFE | 0xFF, ..] | [1..=0x7F, 0, ..] | [0, 1..=0x7F, ..]) {
            return Err(Error::NotUtf8(self.path.clone()));
        }
        Ok(plan
            .openers()
            .any(|opener| opener.bytes().zip(&head).all(|(ours, &found)| ours == found)))
    }

    /// Leaves the file ending in a whole record and a blank line, ready to be added to.
    fn mend(&mut self, whole_bytes: u64, torn: bool) -> io::Result<()> {
        if torn {
            self.file.set_len(whole_bytes)?;
        }
        let after_star = self.file.seek(SeekFrom::End(0))? - whole_bytes;
        match (whole_bytes, after_star) {
            (1.., 0) => self.file.write_all(b"\n\n"),
            (0, 0) | (1.., 2) => Ok(()),
            _ => self.file.write_all(b"\n"),
        }
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.file.write_all(record.to_string().as_bytes()).map_err(Error::at(&self.path))?;
        if self.synced.elapsed() >= SYNC_INTERVAL {
            self.sync();
        }
        Ok(())
    }

    /// Pipes and some file systems cannot do this, and need not.
    pub fn sync(&mut self) {
        self.file.sync_data().ok();
        self.synced = Instant::now();
    }
}
