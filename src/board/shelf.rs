//! The games on disk, one file each. A board locks the game that it shows, so that two boards
//! never write one file.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use super::stored::{self, StoredError};
use super::table::Table;

/// Names another directory for the board's data.
const DIRECTORY_VARIABLE: &str = "CHATURAJI_DATA";

#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    #[error("no directory for games is known; set {DIRECTORY_VARIABLE}")]
    NoDirectory,
    #[error("another running board has it open")]
    InUse,
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, Box<StoredError>),
}

#[derive(Clone)]
pub struct Shelf {
    directory: Option<PathBuf>,
}

/// The sole right to write one game. The system frees the lock however the program ends.
pub struct Slot {
    pub id: u64,
    path: PathBuf,
    _lock: File,
    written: String,
}

pub fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

impl Shelf {
    pub fn of_user() -> Self {
        let chosen = std::env::var_os(DIRECTORY_VARIABLE).filter(|path| !path.is_empty());
        let usual = || dirs::data_dir().map(|data| data.join("chaturaji"));
        Self { directory: chosen.map(PathBuf::from).or_else(usual).map(|data| data.join("games")) }
    }

    fn path(&self, id: u64) -> Result<PathBuf, ShelfError> {
        Ok(self.directory.as_ref().ok_or(ShelfError::NoDirectory)?.join(format!("{id}.json")))
    }

    /// Each game's number, with the time of its last change; the newest first.
    pub fn ids(&self) -> Vec<(u64, SystemTime)> {
        let entries = self.directory.iter().flat_map(fs::read_dir).flatten().flatten();
        let games = entries.filter_map(|entry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
            Some((id, entry.metadata().ok()?.modified().ok()?))
        });
        let mut games: Vec<_> = games.collect();
        games.sort_by_key(|&(id, changed)| Reverse((changed, id)));
        games
    }

    pub fn read(&self, id: u64) -> Result<Table, ShelfError> {
        let path = self.path(id)?;
        let text =
            fs::read_to_string(&path).map_err(|error| ShelfError::Io(path.clone(), error))?;
        stored::decode(&text).map_err(|error| ShelfError::Unreadable(path, error.into()))
    }

    fn lock(&self, id: u64) -> Result<Slot, ShelfError> {
        let path = self.path(id)?;
        let failed = |error| ShelfError::Io(path.clone(), error);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        // The game's own file is replaced at every save, and a lock would stay with the old one.
        let lock = File::create(path.with_extension("lock")).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Slot { id, path, _lock: lock, written: String::new() }),
            Err(TryLockError::WouldBlock) => Err(ShelfError::InUse),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }

    pub fn open(&self, id: u64) -> Result<(Slot, Table), ShelfError> {
        // The first reading only keeps a wrong number from leaving a lock file behind.
        self.read(id)?;
        Ok((self.lock(id)?, self.read(id)?))
    }

    /// A place for a new game.
    pub fn claim(&self) -> Result<Slot, ShelfError> {
        let mut id = milliseconds(SystemTime::now());
        loop {
            match self.lock(id) {
                Ok(slot) if !slot.path.exists() => return Ok(slot),
                Ok(_) | Err(ShelfError::InUse) => id += 1,
                Err(error) => return Err(error),
            }
        }
    }
}

impl Slot {
    /// Replaces the file in one step, so that a crash leaves the old game or the new one.
    pub fn write(&mut self, table: &Table) -> Result<(), ShelfError> {
        self.replace(table).map_err(|error| ShelfError::Io(self.path.clone(), error))
    }

    fn replace(&mut self, table: &Table) -> io::Result<()> {
        let text = stored::encode(table)?;
        if text != self.written {
            let draft = self.path.with_extension("new");
            let mut file = File::create(&draft)?;
            file.write_all(text.as_bytes())?;
            // The system's own stamp is too coarse to order two saves in a row.
            file.set_modified(SystemTime::now()).ok();
            file.sync_all()?;
            fs::rename(draft, &self.path)?;
            self.written = text;
        }
        Ok(())
    }

    /// Removes the game. If that fails, a game that nobody wants stays on the shelf.
    pub fn discard(self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}
