//! The one guard that every output of every command passes, so that none destroys a file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};
use serde::de::IgnoredAny;

use super::files::{self, FileError, directory_of, is_dash};

/// What an output holds, and so what may stand at its path beforehand. An empty file always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Json,
    Page,
    Log,
    /// Records cannot be made again, so they take the place of nothing.
    Records,
    /// A file of this program that starts with these bytes.
    Marked(&'static [u8]),
    /// A file that is gone on with. The caller reads it through before adding to it.
    Resumed,
}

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

impl Content {
    fn stranger(self) -> &'static str {
        match self {
            Self::Json => "something other than a result in JSON",
            Self::Page => "something other than a web page",
            Self::Log => "something other than the log of a match",
            Self::Records => "records or other data",
            Self::Marked(_) | Self::Resumed => "another kind of data than this command writes",
        }
    }

    fn may_follow(self, mut old: File) -> io::Result<bool> {
        const HEAD_BYTES: usize = 4096;
        let mut head = Vec::new();
        (&mut old).take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head).trim_start().to_ascii_lowercase();
        Ok(match self {
            _ if text.is_empty() && head.len() < HEAD_BYTES => true,
            Self::Json => {
                let whole = BufReader::new(head.chain(old));
                // The board's saved games are JSON too.
                serde_json::from_reader::<_, BTreeMap<String, IgnoredAny>>(whole)
                    .is_ok_and(|keys| !keys.contains_key("record"))
            }
            Self::Page => text.starts_with("<!doctype html") || text.starts_with("<html"),
            Self::Log => text.lines().next().is_some_and(is_log_entry),
            Self::Records => false,
            Self::Marked(mark) => head.starts_with(mark),
            Self::Resumed => true,
        })
    }
}

/// As in `0.000412 New#1 > uci`.
fn is_log_entry(line: &str) -> bool {
    let timed = line.split_once(' ').and_then(|(time, rest)| Some((time.split_once('.')?, rest)));
    timed.is_some_and(|((seconds, micros), rest)| {
        [seconds, micros].iter().all(|digits| digits.parse::<u64>().is_ok())
            && micros.len() == 6
            && [" > ", " < ", " ! "].iter().any(|mark| rest.contains(mark))
    })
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
        if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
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
        Ok(self.append().map(drop)?)
    }

    /// Opens an output that grows as the work goes on. Several matches may share a log.
    pub fn append(&self) -> Result<File, FileError> {
        if self.is_stdout() {
            // Opened anew it would have a position of its own, and what is printed would overwrite it.
            let shared = Handle::stdout().and_then(|stdout| stdout.as_file().try_clone());
            return shared.map_err(FileError::at(&self.path));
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
        let (path, is_stdout) = (&self.target.path, self.target.is_stdout());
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
