//! The games on disk, one file each. A board locks the game that it shows, so that two boards
//! never write one file.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::gui::store::{Slot, Store, StoreError};
use crate::host::files::{self, FileError};

/// Names another directory for the board's data.
const DIRECTORY_VARIABLE: &str = "CHATURAJI_DATA";

#[derive(Clone)]
pub struct Disk {
    directory: Option<PathBuf>,
}

/// The system frees the lock however the program ends.
struct LockedFile {
    id: u64,
    path: PathBuf,
    _lock: File,
}

pub fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

fn failed(path: &std::path::Path) -> impl Fn(io::Error) -> StoreError {
    move |cause| StoreError::Failed(path.display().to_string(), cause.into())
}

impl Disk {
    pub fn of_user() -> Self {
        let chosen = std::env::var_os(DIRECTORY_VARIABLE).filter(|path| !path.is_empty());
        let usual = || dirs::data_dir().map(|data| data.join("chaturaji"));
        Self { directory: chosen.map(PathBuf::from).or_else(usual).map(|data| data.join("games")) }
    }

    fn path(&self, id: u64) -> Result<PathBuf, StoreError> {
        let unknown = || {
            StoreError::Failed(DIRECTORY_VARIABLE.into(), "set it to a directory for games".into())
        };
        Ok(self.directory.as_ref().ok_or_else(unknown)?.join(format!("{id}.json")))
    }

    fn lock_file(&self, id: u64) -> Result<LockedFile, StoreError> {
        let path = self.path(id)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed(&path))?;
        // The game's own file is replaced at every save, and a lock would stay with the old one.
        match files::claim(&path.with_extension("lock"), false) {
            Ok(lock) => Ok(LockedFile { id, path, _lock: lock }),
            Err(FileError::InUse(_)) => Err(StoreError::InUse),
            Err(FileError::Io(_, cause)) => Err(failed(&path)(cause)),
        }
    }
}

impl Store for Disk {
    fn list(&self) -> Vec<(u64, u64)> {
        let entries = self.directory.iter().flat_map(fs::read_dir).flatten().flatten();
        let games = entries.filter_map(|entry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.parse().ok()?;
            Some((id, entry.metadata().ok()?.modified().ok()?))
        });
        let mut games: Vec<_> = games.collect();
        games.sort_by_key(|&(id, changed)| Reverse((changed, id)));
        games.into_iter().map(|(id, changed)| (id, milliseconds(changed))).collect()
    }

    fn place(&self, id: u64) -> String {
        self.path(id).unwrap_or_default().display().to_string()
    }

    fn read(&self, id: u64) -> Result<String, StoreError> {
        let path = self.path(id)?;
        fs::read_to_string(&path).map_err(failed(&path))
    }

    fn lock(&self, wanted: Option<u64>) -> Result<Box<dyn Slot>, StoreError> {
        let mut id = wanted.unwrap_or_else(|| milliseconds(SystemTime::now()));
        loop {
            match self.lock_file(id) {
                Ok(file) if wanted.is_some() || !file.path.exists() => return Ok(Box::new(file)),
                Err(error) if wanted.is_some() || !matches!(error, StoreError::InUse) => {
                    return Err(error);
                }
                _ => id += 1,
            }
        }
    }
}

impl Slot for LockedFile {
    fn id(&self) -> u64 {
        self.id
    }

    fn write(&mut self, text: &str, changed: Option<u64>) -> Result<(), StoreError> {
        let write = |file: &mut File| {
            file.write_all(text.as_bytes())?;
            // The system's own stamp is too coarse to order two saves in a row.
            let given = changed.map(|it| SystemTime::UNIX_EPOCH + Duration::from_millis(it));
            file.set_modified(given.unwrap_or_else(SystemTime::now)).ok();
            Ok(())
        };
        files::replace(&self.path, write).map_err(failed(&self.path))
    }

    fn discard(&mut self) {
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}
