//! Reading, replacing and locking files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;
use tempfile::TempPath;

use crate::notation::is_address;
use crate::record::{Foreign, Reader};

/// What Windows says of a file that another program has open.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
/// How the name of a file starts while [`replace`] writes it.
const DRAFT_PREFIX: &str = ".chaturaji-draft-";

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

/// Refuses an input that stdout or stderr has been sent to, since it would grow as fast as it is read.
pub fn check_input(path: &Path) -> Result<(), FileError> {
    let input = match is_dash(path) {
        true => Handle::stdin().ok(),
        // Opening a pipe may block or end it.
        false => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
    };
    let input = input.filter(|it| it.as_file().metadata().is_ok_and(|found| found.is_file()));
    let mut outputs = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    match input.is_some_and(|input| outputs.any(|output| output == input)) {
        true => Err(FileError::at(input_name(path))(io::Error::other(
            "it is the input, and would get the output too; send that to another file",
        ))),
        false => Ok(()),
    }
}

/// A file, or stdin.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, FileError> {
    check_input(path)?;
    Ok(if is_dash(path) {
        Box::new(io::stdin())
    } else {
        let explain = |cause| match path.to_str().is_some_and(is_address) {
            true => io::Error::other(Foreign::Address),
            false => cause,
        };
        Box::new(File::open(path).map_err(explain).map_err(FileError::at(path))?)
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
        check_input(path)?;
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
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(directory_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to keep.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    let mut draft = draft.into_temp_path();
    let is_held = |cause: &io::Error| {
        cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    patiently(is_held, || fs::rename(&draft, path)).map(|()| draft.disable_cleanup(true))
}

/// Tries again for about two seconds while a file `is_held` by another program, such as a scanner.
pub(super) fn patiently<T, E>(
    is_held: impl Fn(&E) -> bool,
    mut attempt: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    for doublings in 0..11 {
        match attempt() {
            Err(cause) if is_held(&cause) => {
                std::thread::sleep(Duration::from_millis(1 << doublings))
            }
            done => return done,
        }
    }
    attempt()
}

/// Opens a file to add to, and keeps other writers away from it until it is closed, however the
/// program ends. Those that `share` it let each other in. Readers are never kept away.
pub fn claim(path: &Path, share: bool) -> Result<File, FileError> {
    let mut options = File::options();
    // A lock on Windows would bar readers too.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, if share { 3 } else { 1 });
    // Nor can Windows shorten a file that is open for appending.
    options.append(share || cfg!(unix)).write(true).create(true).truncate(false);
    let mut file = match options.open(path) {
        Err(cause) if cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION) => {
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

/// Whether a file is one that [`replace`] is writing, or was when the program was killed.
pub fn is_draft(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}

/// Makes a folder if need be, and keeps other runs out of it for as long as the returned file is open.
pub fn claim_folder(path: &Path) -> Result<File, FileError> {
    if path.is_file() {
        return Err(FileError::at(path)(io::ErrorKind::NotADirectory.into()));
    }
    fs::create_dir_all(path).map_err(FileError::at(path))?;
    claim(&path.join("lock"), false).map_err(|error| match error {
        FileError::InUse(_) => FileError::InUse(path.into()),
        error => error,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_held_is_tried_again_and_not_for_ever() {
        let outcome = |failure: &'static str, failures: u32| {
            let mut attempts = 0;
            let attempt = || {
                attempts += 1;
                if attempts <= failures { Err(failure) } else { Ok(()) }
            };
            (patiently(|cause| *cause == "held", attempt), attempts)
        };
        assert_eq!(outcome("held", 3), (Ok(()), 4));
        assert_eq!(outcome("full", 3), (Err("full"), 1));
        assert_eq!(outcome("held", u32::MAX), (Err("held"), 12));
    }

    /// On Unix that is no hindrance.
    #[test]
    fn a_file_that_a_reader_has_open_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result");
        fs::write(&path, "old").unwrap();
        let _scanner = File::open(&path).unwrap();
        replace(&path, |file| io::Write::write_all(file, b"new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
