//! Games with their tags and comments, and their text.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::error::{Cause, Error, error, named};
use super::{Dice, Position, Seat, Turn, Variant};
use crate::game::{Game, Played};
use crate::host::native::open_regular;
use crate::notation::Quoted;
use crate::record::{self, Reader};

/// A legal game with its tags and comments. It is read and printed as the records that the program
/// writes, so that `chaturaji review` and the board open it.
///
/// ```
/// use chaturaji::{Dice, Position, Record, Variant};
///
/// let mut record = Record::new(Position::start(Variant::Chaturaji));
/// record.set_tag("Red", "Ada")?;
/// record.play(Some(Dice(3, 5)), "a2a3b1c3".parse()?)?;
/// record.add_comment("a quiet start")?;
/// assert!(record.to_string().contains("1. 35:a2a3b1c3 {a quiet start} *"));
/// assert_eq!(record.to_string().parse::<Record>()?, record);
/// assert_eq!(record.undo(), Some((Some(Dice(3, 5)), "a2a3b1c3".parse()?)));
/// assert_eq!((record.position(), record.comment(1)), (record.start(), None));
/// assert!(record.set_tag("Points", "54 0 0 0").is_err());
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) inner: record::Record,
    warnings: Vec<String>,
}

/// The text that a game was read from, and so its warnings, make no difference.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl Eq for Record {}

fn outer(played: &Played) -> (Option<Dice>, Turn) {
    (played.dice.map(Dice::of), Turn(played.turn))
}

impl Record {
    /// A game with no turns yet.
    pub fn new(start: Position) -> Self {
        Self { inner: record::Record::new(Game::new(start.0)), warnings: Vec::new() }
    }

    /// What was left out of the text that it was read from, what there may have been meant another way,
    /// and whether its `Result` states other points than the moves give.
    ///
    /// ```
    /// let record: chaturaji::Record = "1. R .. R .. R .. T".parse()?;
    /// assert_eq!(record.turns().count(), 3);
    /// assert!(record.warnings().any(|warning| warning.contains("'T' is left out")));
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The position before the first turn.
    pub fn start(&self) -> Position {
        Position(*self.inner.game.start())
    }

    /// The position after the last turn.
    pub fn position(&self) -> Position {
        Position(*self.inner.game.position())
    }

    /// Each turn with the position in which it was played, and its dice if they are known.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Option<Dice>, Turn)> {
        self.inner
            .game
            .replay()
            .map(|(at, played)| (Position(at), outer(&played).0, Turn(played.turn)))
    }

    /// The seat that lost the game by a fault in a match, if one did.
    pub fn forfeited_by(&self) -> Option<Seat> {
        self.inner.forfeit.as_ref().map(|forfeit| Seat::of(forfeit.seat))
    }

    /// Adds a turn. Dice that are not known may be left out, and then any roll will do. A refused
    /// turn changes nothing.
    pub fn play(&mut self, dice: Option<Dice>, Turn(turn): Turn) -> Result<(), Error> {
        if self.inner.forfeit.is_some() {
            return Err(error(Cause::GameOver));
        }
        let played = Played { dice: self.position().variant().check(dice)?, turn };
        self.inner.game.play(played).map_err(|cause| error(Cause::Illegal(turn, cause)))?;
        self.inner.pending = None;
        Ok(())
    }

    /// Takes back the last turn with its comment, its side lines and any forfeit, and gives its dice and the turn.
    pub fn undo(&mut self) -> Option<(Option<Dice>, Turn)> {
        let (last, earlier) = self.inner.game.turns().split_last()?;
        let last = outer(last);
        let turns = earlier.len();
        self.inner.truncate(turns);
        Some(last)
    }

    /// The game in the PGN4 of chess.com, if it is of the modern variant. That is read as any record is.
    ///
    /// ```
    /// let record: chaturaji::Record = "1. f5-f6 .. R".parse()?;
    /// assert!(record.to_string().contains("1. c2c3 resign *"));
    /// assert!(record.pgn4().is_some_and(|text| text.contains("1. f5-f6 .. R")));
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn pgn4(&self) -> Option<String> {
        (self.start().variant() == Variant::Modern).then(|| record::Pgn4(&self.inner).to_string())
    }

    /// The value of a tag, such as `Red` for who played that seat. The name may be in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.inner.tags.get(name)
    }

    /// Every tag with its value, but for `Variant`, `FEN`, `Points`, `Termination` and `Forfeit`,
    /// which follow from the game.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.inner.tags.iter()
    }

    /// Sets a tag other than those five. Its value is made one line of up to 4,096 bytes.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.inner
            .tags
            .try_set(name, value)
            .map_err(|why| error(Cause::Tag(Quoted::new(name), why)))
    }

    /// The comment that follows so many turns; 0 gives the one before the first.
    pub fn comment(&self, turns: usize) -> Option<&str> {
        self.inner.comments.get(&turns).map(String::as_str)
    }

    /// Adds to the comment after the last turn. A game's comments may have up to 4 MiB.
    pub fn add_comment(&mut self, text: &str) -> Result<(), Error> {
        self.inner.try_comment(text).map_err(|flaw| error(Cause::Comment(flaw)))
    }
}

/// Reads a text that holds exactly one game. [`Record::warnings`] tells what was left out.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut games = Records::new(text.as_bytes(), "the text");
        match (games.next().transpose()?, games.count()) {
            (Some(only), 0) => Ok(only),
            (first, more) => Err(error(Cause::NotOneGame(first.iter().len() + more))),
        }
    }
}

/// Ends with a blank line, so that records can be written one after another.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}

/// The games of a file or a stream, one in memory at a time. A bad game is an error in its place,
/// and the games after it are still read.
///
/// ```
/// let file = "35:a2a3 *\n35:a2a5 *\n55:b2b3 *".as_bytes();
/// let games: Vec<_> = chaturaji::Records::new(file, "club.pgn").collect();
/// assert!(games[0].is_ok() && games[2].is_ok());
/// assert!(games[1].as_ref().is_err_and(|error| error.to_string().starts_with("club.pgn, line 2")));
/// ```
pub struct Records<'a>(Reader<'a>);

impl<'a> Records<'a> {
    /// `source` is UTF-8, or UTF-16 with its byte-order mark. Errors call it `name`.
    pub fn new(source: impl Read + 'a, name: &str) -> Self {
        Self(Reader::new(source, name))
    }

    /// The games of a regular file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = open_regular(path).map_err(|cause| error(Cause::File(named(path), cause)))?;
        Ok(Self::new(file, &path.to_string_lossy()))
    }

    /// What in the game last read was left out or may have been meant another way, each with its line.
    ///
    /// ```
    /// let mut games = chaturaji::Records::new("a2a3; b7c7".as_bytes(), "club.pgn");
    /// assert!(games.next().is_some_and(|game| game.is_ok()));
    /// assert!(games.warnings().any(|warning| warning.contains("'b7c7' is no turn")));
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.warnings().iter().map(ToString::to_string)
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map_err(error).map(|inner| {
            let warnings = self.warnings().chain(inner.dispute()).collect();
            Record { inner, warnings }
        }))
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
