//! The file of `--pgnout`: only ever added to, but for a half-written last record.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::schedule::{Fixture, Match, Mismatch};
use super::torn::is_torn;
use super::{ScoreError, Tally};
use crate::host::files::{self, FileError};
use crate::host::output::Target;
use crate::record::{Flaw, Reader, Record, RecordError};

/// A game is handed to the system at once, which is proof against a kill. Waiting for the disk,
/// against a power cut, would slow very fast matches if it were done for each.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// No record of a match comes near this.
const MOST_TORN_BYTES: u64 = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum PgnoutError {
    #[error("{0} exists, and is never overwritten; add --resume to go on, or give another path")]
    Exists(PathBuf),
    #[error("{0} holds no game of a match, and is left as it is; give another path")]
    NoMatch(PathBuf),
    #[error("{0} cannot be resumed, since it is not in UTF-8; save it as UTF-8")]
    NotUtf8(PathBuf),
    #[error("{0}, line {1}: this game is not of this match: {2}; move it to another file")]
    Foreign(PathBuf, u64, Mismatch),
    #[error("{0}, line {1}: {2}")]
    SeatScore(PathBuf, u64, ScoreError),
    #[error("{0}; the file is left as it is, so mend or remove that text to go on")]
    Record(#[from] RecordError),
    #[error(transparent)]
    File(#[from] FileError),
}

pub struct Pgnout {
    file: File,
    path: PathBuf,
    synced: Instant,
}

/// The seed of the match in a file, if it has a game.
pub fn stored_srand(path: &Path) -> Option<u64> {
    let first = path.is_file().then(|| files::records(path).ok()?.next()?.ok())??;
    first.tags.get("Srand")?.parse().ok()
}

impl Pgnout {
    /// Opens the file for this match alone, counts its games, and cuts off a half-written last one.
    /// A file with anything else in it is refused and left as it is.
    pub fn open(
        target: &Target,
        schedule: &Match,
        tally: &mut Tally,
    ) -> Result<(Self, HashSet<Fixture>), PgnoutError> {
        let mut pgnout =
            Self { file: target.append()?, path: target.path().into(), synced: Instant::now() };
        let is_resumed = !files::is_dash(target.path())
            && target.path().is_file()
            && pgnout.file.metadata().map_err(FileError::at(target.path()))?.len() > 0;
        let played = if is_resumed { pgnout.recover(schedule, tally)? } else { HashSet::new() };
        Ok((pgnout, played))
    }

    fn recover(
        &mut self,
        schedule: &Match,
        tally: &mut Tally,
    ) -> Result<HashSet<Fixture>, PgnoutError> {
        let path = self.path.clone();
        let failed = FileError::at(path.clone());
        files::check_input(&path)?;
        let source = File::open(&path).map_err(&failed)?;
        let mut reader = Reader::utf8(source, &path.display().to_string());
        let mut played = HashSet::new();
        let mut whole_bytes = 0;
        while let Some(game) = reader.next() {
            let line = reader.first_line();
            let foreign = |mismatch| PgnoutError::Foreign(path.clone(), line, mismatch);
            let end = reader.closed_at();
            if end.is_none() && self.cut_if_torn(whole_bytes, schedule).map_err(&failed)? {
                break;
            }
            let record = game.map_err(|error| match error.flaw {
                Flaw::Encoding | Flaw::Nul => PgnoutError::NotUtf8(path.clone()),
                _ => error.into(),
            })?;
            played.insert(schedule.identify(&record).map_err(foreign)?);
            whole_bytes =
                end.filter(|_| record.is_finished()).ok_or(foreign(Mismatch::Unfinished))?;
            tally
                .add(&record)
                .map_err(|cause| PgnoutError::SeatScore(path.clone(), line, cause))?;
        }
        if whole_bytes == 0 && !self.cut_if_torn(0, schedule).map_err(&failed)? {
            return Err(PgnoutError::NoMatch(path));
        }
        self.end_with_a_blank_line(whole_bytes).map_err(failed)?;
        Ok(played)
    }

    /// Cuts off all that follows the whole records, if the match wrote every byte of it.
    fn cut_if_torn(&mut self, whole_bytes: u64, schedule: &Match) -> io::Result<bool> {
        let mut source = File::open(&self.path)?;
        let mut tail = Vec::new();
        source.seek(SeekFrom::Start(whole_bytes))?;
        let length = source.take(MOST_TORN_BYTES).read_to_end(&mut tail)? as u64;
        let is_torn = length < MOST_TORN_BYTES && is_torn(&tail, schedule);
        if is_torn {
            files::shorten(&mut self.file, whole_bytes)?;
        }
        Ok(is_torn)
    }

    fn end_with_a_blank_line(&mut self, whole_bytes: u64) -> io::Result<()> {
        match (whole_bytes, self.file.metadata()?.len() - whole_bytes) {
            (1.., 0) => self.file.write_all(b"\n\n"),
            (0, 0) | (1.., 2) => Ok(()),
            _ => self.file.write_all(b"\n"),
        }
    }

    pub fn append(&mut self, record: &Record) -> Result<(), FileError> {
        self.file.write_all(record.to_string().as_bytes()).map_err(FileError::at(&self.path))?;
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
