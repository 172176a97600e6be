//! The files of games that a training run learns from.

use std::fs::File;
use std::path::Path;

use crate::cli::error::Error;
use crate::cli::games_file::contents;
use crate::cli::terminal::tell;
use crate::game::Variant;
use crate::host::files::FileError;
use crate::selfplay::SearchedGame;
use crate::selfplay::format::{Block, Header};

pub struct Data<'a> {
    blocks: Vec<(&'a Path, Variant, Block)>,
    checksum: u32,
}

impl<'a> Data<'a> {
    pub fn open(paths: impl Iterator<Item = &'a Path>) -> Result<Self, Error> {
        let (mut blocks, mut seen) = (Vec::new(), Vec::<(Header, &Path)>::new());
        for path in paths {
            let contents = contents(path)?;
            match seen.iter().find(|(header, _)| header.overlaps(&contents.header)) {
                Some((_, twin)) => return Err(Error::SameGames(twin.into(), path.into())),
                None => seen.push((contents.header, path)),
            }
            if path.metadata().is_ok_and(|found| found.len() > contents.length()) {
                tell(format_args!(
                    "note: {} ends in a block that is not whole, which is left out",
                    path.display()
                ));
            }
            blocks.extend(
                contents.blocks.iter().map(|&block| (path, contents.header.variant, block)),
            );
        }
        // The first game of a block is held out.
        let teaches = blocks.iter().any(|(.., block)| block.games > 1);
        let mut headers: Vec<_> = seen.iter().map(|(header, _)| header.fields()).collect();
        headers.sort();
        let checksum = crc32fast::hash(&headers.concat());
        if teaches { Ok(Self { blocks, checksum }) } else { Err(Error::FewGames) }
    }

    /// It stays the same when the files grow, move or are named in another order.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    pub fn variants(&self) -> Vec<Variant> {
        let has = |variant: &Variant| self.blocks.iter().any(|block| block.1 == *variant);
        Variant::ALL.into_iter().filter(has).collect()
    }

    pub fn read(&self, index: usize) -> Result<Vec<SearchedGame>, Error> {
        let (path, variant, block) = self.blocks[index];
        let mut file = File::open(path).map_err(FileError::at(path))?;
        block.read(&mut file, variant).map_err(|cause| Error::Games(path.into(), cause))
    }
}
