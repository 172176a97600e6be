//! All that the library promises: a few opaque types over the private modules.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use crate::game::{self, Roll};
use crate::{notation, search};

/// A refused input. Its message names the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Fen(#[from] notation::FenError),
    #[error(transparent)]
    Turn(#[from] notation::TurnError),
    #[error(transparent)]
    Dice(#[from] game::DiceError),
    #[error("{0} is illegal: {1}")]
    Illegal(game::Turn, game::IllegalTurn),
    #[error("{0} is played with dice, and none were given")]
    NoDice(game::Variant),
}

fn error(cause: impl Into<Cause>) -> Error {
    Error(cause.into())
}

/// The rules that a game is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Two dice with the faces 2 to 5.
    #[default]
    Chaturaji,
    /// Two ordinary dice: 1 counts as 5, and 6 as 4.
    Cubic,
    /// No dice, and one move a turn.
    Diceless,
}

impl Variant {
    fn inner(self) -> game::Variant {
        match self {
            Self::Chaturaji => game::Variant::Chaturaji,
            Self::Cubic => game::Variant::Cubic,
            Self::Diceless => game::Variant::Diceless,
        }
    }
}

/// The two faces thrown. They are checked against the variant where they are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub u8, pub u8);

/// Zero, one or two moves, read and printed as `0000`, `b1c3` or `a2a3b1c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(game::Turn);

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(error)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A legal position of some variant, printed as its six-field FEN.
///
/// Methods that take dice want `None` in [`Variant::Diceless`], and `Some` in the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(game::Position);

impl Position {
    /// The position before the first turn.
    pub fn start(variant: Variant) -> Self {
        Self(game::Position::start(variant.inner()))
    }

    /// Reads a position, and refuses one that breaks the rules.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, Error> {
        notation::parse_fen(fen, variant.inner()).map(Self).map_err(error)
    }

    /// The points of Red, Blue, Yellow and Green.
    pub fn points(&self) -> [u8; 4] {
        self.0.points()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Every legal turn; none in a finished game.
    pub fn legal_turns(&self, dice: Option<Dice>) -> Result<Vec<Turn>, Error> {
        Ok(self.0.legal_turns(self.roll(dice)?).into_iter().map(Turn).collect())
    }

    /// The position after a turn.
    pub fn play(&self, dice: Option<Dice>, Turn(turn): Turn) -> Result<Self, Error> {
        self.0
            .play(self.roll(dice)?, turn)
            .map(Self)
            .map_err(|cause| error(Cause::Illegal(turn, cause)))
    }

    /// The best turn that this thread finds in `time`, with up to 64 MiB; `None` in a finished game.
    pub fn best_turn(&self, dice: Option<Dice>, time: Duration) -> Result<Option<Turn>, Error> {
        let (roll, settings) = (self.roll(dice)?, search::Settings::default());
        let (movetime, started) = (Some(time), Some(Instant::now()));
        let limits = search::Limits { movetime, started, ..search::Limits::default() };
        let mut searcher = search::Searcher::new();
        // Filling the table takes time too, so a short search gets a small one.
        let megabytes = (time.as_millis() / 50).clamp(1, 64) as usize;
        if let Err(error) = searcher.resize_table(megabytes) {
            log::warn!("searching without a table: {error}");
        }
        let outcome = searcher.search(&self.0, roll, &settings, &limits, &|| false, &mut |_| {});
        Ok(outcome.map(|outcome| Turn(outcome.best)))
    }

    fn roll(&self, dice: Option<Dice>) -> Result<Roll, Error> {
        let variant = self.0.variant();
        match dice {
            Some(Dice(first, second)) => {
                Ok(game::Dice::new([first, second], variant).map_err(error)?.roll())
            }
            None if variant.has_dice() => Err(error(Cause::NoDice(variant))),
            None => Ok(Roll::FREE),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
