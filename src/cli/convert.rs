//! `chaturaji convert`.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::error::Error;
use super::terminal::{MOST_ERRORS_SHOWN, show, tell, warn_of};
use crate::game::{Game, Variant};
use crate::host::files::{self, FileError};
use crate::host::native::read_up_to;
use crate::notation::{Fen4, FenLine, one_line};
use crate::record::{HEAD_BYTES, Listed, Pgn4, PositionList, Reader, Record, starts_position_list};

#[derive(Args)]
#[command(after_help = "Example:\n  chaturaji convert match.pgn --to pgn4 > match.pgn4")]
pub struct ConvertArgs {
    /// Game records or positions, ours or those of chess.com; - is stdin
    file: PathBuf,
    /// What to print for each game or position
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Our record
    Pgn,
    /// The record of chess.com, for a game of modern
    Pgn4,
    /// Our FEN of the last position, and its variant unless that shows
    Fen,
    /// The FEN4 of the last position, for a game of modern
    Fen4,
}

impl Format {
    /// The error is a variant that the format cannot hold.
    fn write(self, record: &Record) -> Result<String, Variant> {
        let end = record.game.position();
        match self {
            Self::Pgn => Ok(record.to_string()),
            Self::Fen => Ok(format!("{}\n", FenLine(end))),
            _ if end.variant() != Variant::Modern => Err(end.variant()),
            Self::Pgn4 => Ok(Pgn4(record).to_string()),
            Self::Fen4 => Ok(format!("{}\n", Fen4(end))),
        }
    }

    /// A position keeps its roll and its id: as a record, it is a game with no turn yet.
    fn write_listed(self, Listed { position, dice, id, .. }: Listed) -> Result<String, Variant> {
        let mut record = Record::new(Game::new(position));
        record.pending = dice.filter(|_| !position.is_over());
        id.iter().for_each(|id| record.tags.set("Id", id));
        let text = self.write(&record)?;
        if matches!(self, Self::Pgn | Self::Pgn4) {
            return Ok(text);
        }
        let roll = dice.map_or(String::new(), |dice| format!(" ; roll {dice}"));
        let id = id.map(|id| String::from_iter(one_line(&id)).replace('"', "'"));
        let id = id.map_or(String::new(), |id| format!(" ; id \"{id}\""));
        Ok(format!("{}{roll}{id}\n", text.trim_end()))
    }
}

impl ConvertArgs {
    pub fn run(&self) -> Result<(), Error> {
        let name = files::input_name(&self.file);
        let mut source = files::open(&self.file)?;
        let head = read_up_to(&mut source, HEAD_BYTES).map_err(FileError::at(&name))?;
        let has_positions = starts_position_list(&head);
        let source = Cursor::new(head).chain(source);
        match has_positions {
            true => print(self.positions(source, &name), Error::NoPositions(name.clone())),
            false => print(self.games(Reader::new(source, &name)), Error::NoGames(name)),
        }
    }

    fn games(&self, mut reader: Reader<'_>) -> impl Iterator<Item = Result<String, Error>> {
        (1_u64..).map_while(move |number| {
            let game = reader.next()?;
            warn_of(&reader);
            Some(game.map_err(Error::from).and_then(|record| {
                if let Some(dispute) = record.dispute() {
                    tell(format_args!("warning: game {number}: {dispute}"));
                }
                self.to.write(&record).map_err(|it| Error::NotModern(format!("game {number}"), it))
            }))
        })
    }

    fn positions(
        &self,
        source: impl Read + 'static,
        name: &str,
    ) -> impl Iterator<Item = Result<String, Error>> {
        let is_for_site = matches!(self.to, Format::Pgn4 | Format::Fen4);
        let usual = if is_for_site { Variant::Modern } else { Variant::default() };
        PositionList::new(source, usual).map(move |(line, listed)| {
            let listed = listed.map_err(|cause| Error::Listed(name.into(), line, cause))?;
            if let Some(doubt) = listed.doubt() {
                tell(format_args!("warning: {name}, line {line}: {doubt}"));
            }
            self.to.write_listed(listed).map_err(|it| Error::NotModern(format!("line {line}"), it))
        })
    }
}

/// Prints each text, and each error in its place.
fn print(texts: impl Iterator<Item = Result<String, Error>>, if_none: Error) -> Result<(), Error> {
    let mut all = 0_u64;
    let mut bad = 0;
    for text in texts {
        all += 1;
        match text {
            Ok(text) if !show(&text)? => break,
            Ok(_) => {}
            Err(Error::Record(error)) if error.is_foreign() => return Err(error.into()),
            Err(error) => {
                bad += 1;
                (bad <= MOST_ERRORS_SHOWN).then(|| tell(format_args!("error: {error}")));
            }
        }
    }
    match (all, bad) {
        (0, _) => Err(if_none),
        (_, 0) => Ok(()),
        _ => Err(Error::UnreadGames(bad)),
    }
}
