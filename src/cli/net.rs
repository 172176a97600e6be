//! The flags that name a net.

use std::io;
use std::path::{Path, PathBuf};

use super::error::Error;
use crate::eval::nnue::Net;
use crate::eval::{Model, NetError};
use crate::game::Variant;
use crate::host::files::{check_input, is_dash};
use crate::host::native::{read_file, read_up_to};
use crate::train::checkpoint;

#[derive(clap::Args)]
pub struct NetFlag {
    /// A net from `learn` or `train` [default: the embedded one]
    #[arg(long = "net", value_name = "PATH")]
    pub path: Option<PathBuf>,
}

impl NetFlag {
    pub fn model(&self) -> Result<Model, Error> {
        Ok(self.path.as_deref().map(load).transpose()?.map_or_else(Model::embedded, Model::from))
    }

    /// Refuses a variant that the embedded net would judge in place of this one.
    pub fn check(&self, model: &Model, variant: Variant) -> Result<(), Error> {
        match &self.path {
            Some(path) if !model.nets.has_own(variant) => {
                Err(Error::NetLacks(path.clone(), variant))
            }
            _ => Ok(()),
        }
    }

    pub fn model_for(&self, variant: Variant) -> Result<Model, Error> {
        self.model().and_then(|model| self.check(&model, variant).map(|()| model))
    }
}

fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder; give the net in it, such as best.net"));
    }
    if is_dash(path) { read_up_to(io::stdin(), most) } else { read_file(path, most) }
}

pub fn load_file(path: &Path) -> Result<Net, Error> {
    check_input(path)?;
    Net::load(|most| read(path, most)).map_err(|cause| Error::Net(path.into(), cause))
}

/// A net file, or the net in a checkpoint of training.
pub fn load(path: &Path) -> Result<Net, Error> {
    check_input(path)?;
    let refused = |cause| Error::Net(path.into(), cause);
    let mut bytes = read(path, checkpoint::MOST_BYTES).map_err(|cause| refused(cause.into()))?;
    if bytes.starts_with(checkpoint::MAGIC) {
        bytes = checkpoint::decode(&bytes).ok_or_else(|| refused(NetError::Checksum))?.net_file();
    }
    Net::from_bytes(&bytes).map_err(refused)
}
