//! The files of a run of `learn`. The manifest is written last in each step, so whatever it names exists.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::LearnError;
use crate::cli::error::Error;
use crate::eval::nnue::{Net, file};
use crate::game::Variant;
use crate::host::files::{self, FileError};
use crate::host::native::{open_regular, read_file};
use crate::learn::{Manifest, page};
use crate::notation::Quoted;
use crate::selfplay::format::{HEADER_BYTES, Header};
use crate::train::{TrainingRun, checkpoint};

const MANIFEST: &str = "manifest.json";
const LOCK: &str = "lock";
/// A generation adds about 2 KB.
const MOST_MANIFEST_BYTES: usize = 256 << 20;

pub struct Folder {
    path: PathBuf,
    /// Locked for as long as the run lasts.
    _lock: File,
}

/// The paths in a folder, in order. A folder that does not exist has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let listed = fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = match listed {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        listed => listed.map_err(FileError::at(folder))?,
    };
    paths.sort();
    Ok(paths)
}

/// The files of games in the folder of a batch, less any that a kill has cut off within its header.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_games = |path: &PathBuf| path.extension().is_some_and(|it| it == "games");
    let is_torn =
        |path: &PathBuf| path.metadata().is_ok_and(|it| it.len() < HEADER_BYTES[1] as u64);
    Ok(entries(folder)?.into_iter().filter(|path| is_games(path) && !is_torn(path)).collect())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    files::replace(path, |file| file.write_all(bytes)).map_err(FileError::at(path))
}

impl Folder {
    /// The manifest in a folder, or `None` if a run may begin there.
    pub fn inspect(path: &Path) -> Result<Option<Manifest>, Error> {
        let manifest = path.join(MANIFEST);
        if manifest.exists() {
            let bytes =
                read_file(&manifest, MOST_MANIFEST_BYTES).map_err(FileError::at(&manifest))?;
            return Ok(Some(
                Manifest::decode(&bytes).map_err(|cause| LearnError::Manifest(manifest, cause))?,
            ));
        }
        let is_lock =
            |entry: &Path| entry.ends_with(LOCK) && entry.metadata().is_ok_and(|it| it.len() == 0);
        match entries(path)?.into_iter().find(|entry| !is_lock(entry) && !files::is_draft(entry)) {
            Some(entry) => {
                let name = Quoted::new(&entry.file_name().unwrap_or_default().to_string_lossy());
                Err(LearnError::Foreign(path.into(), name).into())
            }
            None => Ok(None),
        }
    }

    /// Keeps other runs out, and removes the drafts that a crash has left.
    pub fn claim(path: &Path) -> Result<Self, Error> {
        let folder = Self { path: path.into(), _lock: files::claim_folder(path)? };
        for entry in [entries(path)?, entries(&path.join("nets"))?].concat() {
            if files::is_draft(&entry) {
                fs::remove_file(&entry).map_err(FileError::at(&entry))?;
            }
        }
        Ok(folder)
    }

    pub fn manifest(&self) -> PathBuf {
        self.path.join(MANIFEST)
    }

    pub fn best(&self) -> PathBuf {
        self.path.join("best.net")
    }

    pub fn page(&self) -> PathBuf {
        self.path.join("report.html")
    }

    pub fn net(&self, number: u32) -> PathBuf {
        self.path.join("nets").join(format!("{number:04}.net"))
    }

    /// It has a folder for each kind of game.
    pub fn games(&self, number: u32) -> PathBuf {
        self.path.join("games").join(format!("{number:04}"))
    }

    pub fn save(&self, manifest: &Manifest) -> Result<(), FileError> {
        write(&self.manifest(), manifest.encode().as_bytes())
    }

    pub fn write_net(&self, number: u32, bytes: &[u8]) -> Result<Net, Error> {
        let net = Net::from_bytes(bytes).map_err(Error::Diverged)?;
        let nets = self.path.join("nets");
        fs::create_dir_all(&nets).map_err(FileError::at(&nets))?;
        write(&self.net(number), bytes)?;
        Ok(net)
    }

    fn net_bytes(&self, manifest: &Manifest, number: u32) -> Result<(Vec<u8>, Net), Error> {
        let path = self.net(number);
        if !path.exists() {
            return Err(LearnError::ChangedNet(path).into());
        }
        let bytes = read_file(&path, file::MOST_BYTES).map_err(FileError::at(&path))?;
        let net = Net::from_bytes(&bytes).map_err(|cause| Error::Net(path.clone(), cause))?;
        match manifest.net(number).is_some_and(|facts| facts.is_of(&net)) {
            true => Ok((bytes, net)),
            false => Err(LearnError::ChangedNet(path).into()),
        }
    }

    pub fn read_net(&self, manifest: &Manifest, number: u32) -> Result<Arc<Net>, Error> {
        Ok(Arc::new(self.net_bytes(manifest, number)?.1))
    }

    pub fn checkpoint(&self) -> Result<Option<TrainingRun>, Error> {
        let path = self.path.join("checkpoint");
        if !path.exists() {
            return Ok(None);
        }
        let bytes = read_file(&path, checkpoint::MOST_BYTES).map_err(FileError::at(&path))?;
        Ok(Some(checkpoint::decode(&bytes).ok_or(LearnError::Checkpoint(path))?))
    }

    pub fn save_checkpoint(&self, run: &mut TrainingRun) -> Result<(), FileError> {
        write(&self.path.join("checkpoint"), &checkpoint::encode(run))
    }

    fn load(path: &Path) -> Option<Net> {
        Net::load(|most| read_file(path, most)).ok()
    }

    /// Refuses a `best.net` or a page that someone else has put there.
    pub fn check_published(&self, manifest: &Manifest) -> Result<(), LearnError> {
        let is_own_net = |net: Net| {
            let numbers = manifest.promoted().chain([0]);
            numbers.filter_map(|number| manifest.net(number)).any(|facts| facts.is_of(&net))
        };
        let is_own_page = |head: Vec<u8>| head == page::HEAD.as_bytes();
        if self.best().exists() && !Self::load(&self.best()).is_some_and(is_own_net) {
            Err(LearnError::ForeignFile(self.best()))
        } else if self.page().exists()
            && !read_file(&self.page(), page::HEAD.len()).is_ok_and(is_own_page)
        {
            Err(LearnError::ForeignFile(self.page()))
        } else {
            Ok(())
        }
    }

    /// Refuses what stands in the place of a new net, unless the run wrote it before a crash.
    pub fn check_net(&self, number: u32, run: &TrainingRun) -> Result<(), LearnError> {
        let path = self.net(number);
        match path.exists() && !Self::load(&path).is_some_and(|net| run.has_made(&net)) {
            true => Err(LearnError::ForeignFile(path)),
            false => Ok(()),
        }
    }

    /// Brings `best.net` and the page into line with the manifest.
    pub fn publish(&self, manifest: &Manifest, variant: Variant) -> Result<(), Error> {
        self.check_published(manifest)?;
        let (bytes, _) = self.net_bytes(manifest, manifest.best())?;
        if read_file(&self.best(), file::MOST_BYTES).ok().is_none_or(|old| old != bytes) {
            write(&self.best(), &bytes)?;
        }
        Ok(write(&self.page(), page::html(manifest, variant).as_bytes())?)
    }

    /// Deletes the games before the `first` generation, and the nets that are neither the first, the latest
    /// nor among the last `kept` that were promoted. Files that the run did not write stay.
    pub fn tidy(&self, manifest: &Manifest, first: u32, kept: usize) -> Result<(), FileError> {
        let remove = |path: &Path| fs::remove_file(path).map_err(FileError::at(path));
        let promoted: Vec<_> = manifest.promoted().take(kept.max(1)).collect();
        for number in (1..manifest.latest()).filter(|number| !promoted.contains(number)) {
            let stored = Self::load(&self.net(number));
            if stored.zip(manifest.net(number)).is_some_and(|(net, facts)| facts.is_of(&net)) {
                remove(&self.net(number))?;
            }
        }
        for number in 1..first {
            let is_own = |path: &PathBuf| {
                let header = open_regular(path).ok().and_then(|mut it| Header::read(&mut it).ok());
                header.is_some_and(|header| manifest.is_selfplay_seed(number, header.seed))
            };
            for batch in entries(&self.games(number))?.iter().filter(|it| it.is_dir()) {
                files_in(batch)?.into_iter().filter(is_own).try_for_each(|path| remove(&path))?;
                // It fails if the folder still holds something.
                fs::remove_dir(batch).ok();
            }
            fs::remove_dir(self.games(number)).ok();
        }
        Ok(())
    }
}
