//! Reading, replacing and locking files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::record::Reader;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error("{0} is in use by another match or run; wait for its end, or give another path")]
    InUse(PathBuf),
}

impl FileError {
    /// Makes the error for an operation on `path`.
    pub fn at(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io(path.as_ref().into(), cause)
    }
}

/// The games of a file.
pub fn records(path: &Path) -> Result<Reader<'static>, FileError> {
    Ok(Reader::new(File::open(path).map_err(FileError::at(path))?, &path.display().to_string()))
}

pub(super) fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."))
}

/// Writes a file whole or not at all: a crash or a full disk leaves the old one.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut draft =
        tempfile::Builder::new().make_in(directory_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to keep.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

/// Opens a file to add to, and keeps other writers away from it until it is closed, however the
/// program ends. Those that `share` it let each other in. Readers are never kept away.
pub fn claim(path: &Path, share: bool) -> Result<File, FileError> {
    const SHARING_VIOLATION: Option<i32> = if cfg!(windows) { Some(32) } else { None };
    let mut options = File::options();
    // A lock on Windows would bar readers too.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, if share { 3 } else { 1 });
    // Nor can Windows shorten a file that is open for appending.
    options.append(share || cfg!(unix)).write(true).create(true).truncate(false);
    let mut file = match options.open(path) {
        Err(cause) if cfg!(windows) && cause.raw_os_error() == SHARING_VIOLATION => {
            return Err(FileError::InUse(path.into()));
        }
        opened => opened.map_err(FileError::at(path))?,
    };
    if path.is_file() {
        file.seek(SeekFrom::End(0)).map_err(FileError::at(path))?;
    }
    let lock = || if share { file.try_lock_shared() } else { file.try_lock() };
    // On a file system without locks, the work goes on without one.
    match cfg!(unix) && path.is_file() && matches!(lock(), Err(TryLockError::WouldBlock)) {
        true => Err(FileError::InUse(path.into())),
        false => Ok(file),
    }
}

/// Cuts the end off a file that has been claimed, which then goes on from there.
pub fn shorten(file: &mut File, length: u64) -> io::Result<()> {
    file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0)).map(drop))
}
