//! `chaturaji convert`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::error::Error;
use super::terminal::{MOST_ERRORS_SHOWN, show, tell, warn_of};
use crate::game::Variant;
use crate::host::files;
use crate::notation::Fen4;
use crate::record::{Pgn4, Record};

#[derive(Args)]
#[command(after_help = "Example:\n  chaturaji convert match.pgn --to pgn4 > match.pgn4")]
pub struct ConvertArgs {
    /// Game records, ours or those of chess.com; - is stdin
    file: PathBuf,
    /// What to print for each game
    #[arg(long, value_name = "FORMAT")]
    to: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Our record
    Pgn,
    /// The record of chess.com, for a game of modern
    Pgn4,
    /// Our FEN of the last position
    Fen,
    /// The FEN4 of the last position, for a game of modern
    Fen4,
}

impl Format {
    fn write(self, record: &Record) -> Result<String, Variant> {
        let end = record.game.position();
        match self {
            Self::Pgn => Ok(record.to_string()),
            Self::Fen => Ok(format!("{end}\n")),
            _ if end.variant() != Variant::Modern => Err(end.variant()),
            Self::Pgn4 => Ok(Pgn4(record).to_string()),
            Self::Fen4 => Ok(format!("{}\n", Fen4(end))),
        }
    }
}

impl ConvertArgs {
    pub fn run(&self) -> Result<(), Error> {
        let (mut all, mut bad) = (0, 0);
        let mut reader = files::records(&self.file)?;
        while let Some(game) = reader.next() {
            warn_of(&reader);
            all += 1;
            let text = game.map_err(Error::from).and_then(|record| {
                record
                    .dispute()
                    .into_iter()
                    .for_each(|it| tell(format_args!("warning: game {all}: {it}")));
                self.to.write(&record).map_err(|variant| Error::NotModern(all, variant))
            });
            match text {
                Ok(text) if !show(&text)? => break,
                Ok(_) => {}
                Err(error) => {
                    bad += 1;
                    (bad <= MOST_ERRORS_SHOWN).then(|| tell(format_args!("error: {error}")));
                }
            }
        }
        match (all, bad) {
            (0, _) => Err(Error::NoGames(files::input_name(&self.file))),
            (_, 0) => Ok(()),
            _ => Err(Error::UnreadGames(bad)),
        }
    }
}
