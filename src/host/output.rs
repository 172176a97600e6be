//! The one guard that every output of every command passes, so that none destroys a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

pub use super::content::Content;
use super::files::{self, FileError, directory_of, is_dash};

/// An output that would cost the user a file.
#[derive(Debug, thiserror::Error)]
pub enum OutputError {
    #[error("{0} is the input of this call, and is never overwritten; give another path")]
    Input(PathBuf),
    #[error("{0} is given for two outputs; give each its own path")]
    Twice(PathBuf),
    #[error("{} holds {}, and is never overwritten; move it away, or give another path", .0.display(), .1.stranger())]
    Occupied(PathBuf, Content),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Knows the files of one call.
#[derive(Default)]
pub struct Guard {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    has_stdout: bool,
}

impl Guard {
    pub fn new(inputs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Whether an output goes to stdout, so that nothing else may.
    pub fn has_stdout(&self) -> bool {
        self.has_stdout
    }

    /// Checks an output before the work, and leaves it as it is.
    pub fn admit(&mut self, path: &Path, content: Content) -> Result<Target, OutputError> {
        let mut target = Target { path: path.into(), content, file: None };
        if is_dash(path) {
            return if std::mem::replace(&mut self.has_stdout, true) {
                Err(OutputError::Twice(path.into()))
            } else {
                Ok(target)
            };
        }
        // A pipe or a device holds nothing to lose, and opening it may block or end it.
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
            || std::path::absolute(path).is_ok_and(|path| is_windows_device(&path))
        {
            return Ok(target);
        }
        let file = follow_links(path).map_err(FileError::at(path))?;
        let is_same = |other: &PathBuf| {
            *other == file || other.is_file() && is_same_file(other, path).unwrap_or(false)
        };
        if self.inputs.iter().any(is_same) {
            return Err(OutputError::Input(path.into()));
        }
        if self.outputs.iter().any(is_same) {
            return Err(OutputError::Twice(path.into()));
        }
        // Replacing the file behind stdout would cut off whoever reads it, so that is only added to.
        let is_stdout = Handle::from_path(path).is_ok_and(|it| Handle::stdout().ok() == Some(it));
        if !is_stdout || !matches!(content, Content::Json | Content::Page | Content::Log) {
            target.check()?;
        }
        target.file = (!is_stdout).then(|| file.clone());
        self.outputs.push(file);
        Ok(target)
    }

    /// Admits an output, if there is one, and begins it.
    pub fn draft(
        &mut self,
        path: Option<&Path>,
        content: Content,
    ) -> Result<Option<Draft>, OutputError> {
        path.map(|path| Ok(self.admit(path, content)?.draft()?)).transpose()
    }
}

/// Whether an absolute path is a device or a pipe of Windows, which has no metadata for them. There
/// the absolute form of `NUL` is `\\.\NUL`.
fn is_windows_device(absolute: &Path) -> bool {
    let name = absolute.to_str().and_then(|path| path.strip_prefix(r"\\.\"));
    name.is_some_and(|name| {
        name.split_once('\\').is_none_or(|(top, _)| top.eq_ignore_ascii_case("pipe"))
    })
}

/// The place that a path leads to, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let next = |path: &PathBuf| Some(directory_of(path).join(fs::read_link(path).ok()?));
    let last = std::iter::successors(Some(path.into()), next).take(MOST_LINKS).last();
    let last = last.filter(|last| !last.is_symlink()).ok_or(io::ErrorKind::InvalidFilename)?;
    let name = last.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
    Ok(directory_of(&last).canonicalize()?.join(name))
}

/// An output that the guard has admitted.
pub struct Target {
    path: PathBuf,
    content: Content,
    /// The file behind any links; `None` for a pipe, a device or stdout.
    file: Option<PathBuf>,
}

impl Target {
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn is_stdout(&self) -> bool {
        is_dash(&self.path) || self.file.is_none() && self.path.is_file()
    }

    fn check(&self) -> Result<(), OutputError> {
        if !self.path.is_file() {
            return Ok(());
        }
        let fits = File::open(&self.path).and_then(|old| self.content.may_follow(old));
        if !fits.map_err(FileError::at(&self.path))? {
            return Err(OutputError::Occupied(self.path.clone(), self.content));
        }
        // On Windows a scanner that has the file open looks like a match, but soon lets go.
        let is_held = |error: &FileError| cfg!(windows) && matches!(error, FileError::InUse(_));
        Ok(files::patiently(is_held, || self.append()).map(drop)?)
    }

    /// Opens an output that grows as the work goes on. Several matches may share a log.
    pub fn append(&self) -> Result<File, FileError> {
        if self.is_stdout() {
            // Opened anew it would have a position of its own, and what is printed would overwrite it.
            #[cfg(unix)]
            let shared = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
            #[cfg(windows)]
            let shared =
                std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
            return shared.map(File::from).map_err(FileError::at(&self.path));
        }
        files::claim(&self.path, self.content == Content::Log)
    }

    /// Begins an output that is written whole or not at all.
    pub fn draft(self) -> Result<Draft, FileError> {
        let spool = self.file.as_deref().map(|file| tempfile::tempfile_in(directory_of(file)));
        let spool = spool.transpose().map_err(FileError::at(&self.path))?;
        Ok(Draft { target: self, sink: spool })
    }
}

/// An output in the making. A file stays as it was until [`Self::finish`].
pub struct Draft {
    target: Target,
    /// A file without a name, or else the pipe or device once it has been opened.
    sink: Option<File>,
}

impl Draft {
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = &self.target.path;
        let is_stdout = self.target.is_stdout();
        let attempt = || {
            let sink: Box<dyn Write> = match &mut self.sink {
                Some(file) => Box::new(file),
                None if is_stdout => Box::new(io::stdout()),
                unopened => Box::new(unopened.insert(File::options().write(true).open(path)?)),
            };
            let mut sink = BufWriter::new(sink);
            write(&mut sink).and_then(|()| sink.flush())
        };
        attempt().map_err(FileError::at(path))
    }

    /// Whether it goes to a file, and not to stdout or a device.
    pub fn is_file(&self) -> bool {
        self.target.file.is_some()
    }

    /// The path, if finishing would replace an earlier output.
    pub fn replaces(&self) -> Option<&Path> {
        let old = self.target.file.as_ref()?.metadata().ok()?;
        (old.len() > 0).then_some(&self.target.path)
    }

    /// Puts the file in its place, unless something else has come there meanwhile.
    pub fn finish(self) -> Result<(), OutputError> {
        let (Some(file), Some(mut spool)) = (&self.target.file, self.sink) else { return Ok(()) };
        self.target.check()?;
        let copy =
            |out: &mut File| spool.rewind().and_then(|()| io::copy(&mut spool, out).map(drop));
        Ok(files::replace(file, copy).map_err(FileError::at(&self.target.path))?)
    }

    /// Writes all of an output at once.
    pub fn finish_with(mut self, bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
        self.write(|out| out.write_all(bytes.as_ref()))?;
        self.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_devices_and_pipes_of_windows_are_no_files() {
        for device in [r"\\.\NUL", r"\\.\nul", r"\\.\CON", r"\\.\pipe\results"] {
            assert!(is_windows_device(device.as_ref()), "{device}");
        }
        for file in [r"\\.\C:\a.json", r"\\?\C:\NUL", r"\\server\NUL", r"C:\null", "/home/NUL"] {
            assert!(!is_windows_device(file.as_ref()), "{file}");
        }
    }
}
