//! Reading, replacing and locking files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::record::Reader;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error("{0} is in use by another match or run; wait for its end, or give another path")]
    InUse(PathBuf),
}

impl FileError {
    /// Whether whoever read stdout has had enough.
    pub fn is_closed_stdout(&self) -> bool {
        matches!(self, Self::Io(path, cause) if is_dash(path) && cause.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Makes the error for an operation on `path`.
    pub fn at(path: impl AsRef<Path>) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io(path.as_ref().into(), cause)
    }
}

/// Whether a path stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub fn input_name(path: &Path) -> String {
    if is_dash(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// A file, or stdin.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, FileError> {
    Ok(if is_dash(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(FileError::at(path))?)
    })
}

/// The games of a file, or of stdin.
pub fn records(path: &Path) -> Result<Reader<'static>, FileError> {
    Ok(Reader::new(open(path)?, &input_name(path)))
}

/// An input that is read more than once, or by another process.
pub enum Stored {
    File(PathBuf),
    /// What stdin held.
    Copy(TempPath),
}

impl Stored {
    /// Of stdin, no more than `most_bytes` are kept.
    pub fn new(path: &Path, most_bytes: u64) -> Result<Self, FileError> {
        let copy = || {
            let mut file = tempfile::Builder::new().prefix("stdin-").tempfile()?;
            io::copy(&mut io::stdin().take(most_bytes), &mut file).map(|_| file.into_temp_path())
        };
        Ok(if is_dash(path) {
            Self::Copy(copy().map_err(FileError::at("stdin"))?)
        } else {
            Self::File(path.into())
        })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Copy(path) => path,
        }
    }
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
