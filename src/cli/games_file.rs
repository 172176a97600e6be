//! A file of self-play games, which is added to block by block.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use indicatif::ProgressBar;

use super::error::Error;
use super::shard::Shard;
use crate::eval::Model;
use crate::game::Rng;
use crate::host::files::{self, FileError, is_dash};
use crate::host::native::{open_regular, read_file};
use crate::host::output::{Content, Guard};
use crate::parallel::{PerThread, Pool};
use crate::search::Stop;
use crate::selfplay::Player;
use crate::selfplay::format::{BLOCK_GAMES, Block, Contents, Header, MAGIC};

pub struct GamesFile<'a> {
    path: &'a Path,
    header: Header,
    file: File,
    /// How many it holds.
    pub games: u64,
}

pub fn contents(path: &Path) -> Result<Contents, Error> {
    let mut file = open_regular(path).map_err(FileError::at(path))?;
    Contents::read(&mut file).map_err(|cause| Error::Games(path.into(), cause))
}

impl<'a> GamesFile<'a> {
    /// Begins the file, or makes one with this header ready for more blocks.
    pub fn open(mut guard: Guard, path: &'a Path, header: Header) -> Result<Self, Error> {
        let mut file = guard.admit(path, Content::Marked(MAGIC))?.append()?;
        let start = header.encode();
        let failed = FileError::at(path);
        let stored = if !is_dash(path) && path.is_file() {
            read_file(path, start.len()).map_err(&failed)?
        } else {
            Vec::new()
        };
        if stored.len() < start.len() && start.starts_with(&stored) {
            file.write_all(&start[stored.len()..]).map_err(failed)?;
            return Ok(Self { path, header, file, games: 0 });
        }
        let contents = contents(path)?;
        let header = Header { version: contents.header.version, ..header };
        if contents.header != header {
            return Err(Error::OtherGames(path.into(), contents.header));
        }
        files::shorten(&mut file, contents.length()).map_err(failed)?;
        Ok(Self { path, header, file, games: contents.games() })
    }

    /// Plays the shard's share of so many games, and counts each new one on the bar.
    pub fn fill(
        &mut self,
        games: u32,
        model: &Model,
        pool: &Pool,
        stop: Stop<'_>,
        bar: &ProgressBar,
    ) -> Result<(), Error> {
        let Header { variant, seed, shard: (number, count), nodes, starts, .. } = self.header;
        // Version 1 can hold only games that are played to their end.
        let solver_megabytes = if self.header.version == 1 { 0 } else { model.solver_megabytes };
        let model = &Model { solver_megabytes, ..model.clone() };
        let players = PerThread::new(pool, || Player::new(model, nodes.into()));
        let mut due = Shard { number, count }.numbers(games).skip(self.games as usize).peekable();
        while due.peek().is_some() {
            let blocks = pool.threads().div_ceil(4);
            let numbers: Vec<_> = due.by_ref().take(blocks * BLOCK_GAMES).collect();
            let games = pool.map(numbers.len(), |index| {
                let rng = &mut Rng::seeded(seed, numbers[index].into());
                players.get().play(starts.draw(variant, rng), rng, stop)
            });
            for games in games.ok_or(Error::Suspended)?.chunks(BLOCK_GAMES) {
                self.file.write_all(&Block::encode(games)).map_err(FileError::at(self.path))?;
                self.games += games.len() as u64;
                bar.inc(games.len() as u64);
            }
        }
        Ok(())
    }
}
