//! Seats, pieces, squares, moves and turns.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, error};
use crate::{game, notation};

/// One of the four players. It is read and printed as `r`, `b`, `y` or `g`.
///
/// ```
/// use chaturaji::Seat;
///
/// let seat: Seat = "y".parse()?;
/// assert_eq!((seat.name(), Seat::ALL[seat.index()]), ("Yellow", Seat::Yellow));
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// Moves first, and its pawns head for rank 8.
    Red,
    /// Its pawns head for file h.
    Blue,
    /// Its pawns head for rank 1.
    Yellow,
    /// Its pawns head for file a.
    Green,
}

impl Seat {
    /// The seats in the order of play.
    pub const ALL: [Self; 4] = [Self::Red, Self::Blue, Self::Yellow, Self::Green];

    /// Its place in [`Self::ALL`], and in every array of four figures.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Its colour, as in `Red`.
    pub fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(super) fn of(seat: game::Seat) -> Self {
        Self::ALL[seat.index()]
    }

    pub(super) fn inner(self) -> game::Seat {
        game::Seat::from_index(self.index())
    }
}

/// How a piece moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// One square ahead, or one diagonally ahead to capture.
    Pawn,
    /// A diagonal jump of two squares.
    Boat,
    /// Like the knight of chess.
    Horse,
    /// Like the rook of chess.
    Elephant,
    /// To any neighbouring square.
    King,
    /// The bishop of chess, in [`Variant::Modern`](super::Variant::Modern).
    Bishop,
    /// The horse of the modern game.
    Knight,
    /// The modern boat, which moves like the rook of chess.
    Rook,
}

impl Kind {
    /// Its name, as in `horse`.
    pub fn name(self) -> &'static str {
        self.inner().name()
    }

    pub(super) fn inner(self) -> game::Kind {
        match self {
            Self::Pawn => game::Kind::Pawn,
            Self::Boat => game::Kind::Boat,
            Self::Horse => game::Kind::Horse,
            Self::Elephant => game::Kind::Elephant,
            Self::King => game::Kind::King,
            Self::Bishop => game::Kind::Bishop,
            Self::Knight => game::Kind::Knight,
            Self::Rook => game::Kind::Rook,
        }
    }
}

/// A seat's piece. It is read and printed as in a FEN: `rK` is Red's king. On its own, `B` is read
/// as a [`Kind::Boat`] and `N` as a [`Kind::Horse`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(pub(super) game::Piece);

impl Piece {
    /// The piece of this seat and kind.
    pub fn new(seat: Seat, kind: Kind) -> Self {
        Self(game::Piece::new(seat.inner(), kind.inner()))
    }

    /// Whose it is.
    pub fn seat(self) -> Seat {
        Seat::of(self.0.seat())
    }

    /// How it moves.
    pub fn kind(self) -> Kind {
        match self.0.kind() {
            game::Kind::Pawn => Kind::Pawn,
            game::Kind::Boat => Kind::Boat,
            game::Kind::Horse => Kind::Horse,
            game::Kind::Elephant => Kind::Elephant,
            game::Kind::King => Kind::King,
            game::Kind::Bishop => Kind::Bishop,
            game::Kind::Knight => Kind::Knight,
            game::Kind::Rook => Kind::Rook,
        }
    }
}

/// A square, read and printed as `a1` to `h8`.
///
/// ```
/// use chaturaji::Square;
///
/// let square: Square = "c2".parse()?;
/// assert_eq!((square.file(), square.rank()), (2, 1));
/// assert_eq!((Square::new(2, 1), Square::new(8, 0)), (Some(square), None));
/// assert_eq!(Square::all().nth(10), Some(square));
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) game::Square);

impl Square {
    /// The square on a file and a rank, if both are from 0 to 7.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self(game::Square::new(file, rank)))
    }

    /// All 64, in the order a1, b1 … h1, a2 … h8.
    pub fn all() -> impl Iterator<Item = Self> {
        game::Square::all().map(Self)
    }

    /// From 0 for file a to 7 for file h.
    pub fn file(self) -> u8 {
        self.0.file()
    }

    /// From 0 for rank 1 to 7 for rank 8.
    pub fn rank(self) -> u8 {
        self.0.rank()
    }
}

/// One piece going from one square to another, printed as `b1c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The square that it leaves.
    pub from: Square,
    /// The square that it reaches.
    pub to: Square,
}

impl Move {
    fn inner(self) -> game::Move {
        game::Move { from: self.from.0, to: self.to.0 }
    }
}

/// Zero, one or two moves, read and printed as `0000`, `b1c3` or `a2a3b1c3`.
///
/// ```
/// use chaturaji::Turn;
///
/// let turn: Turn = "a2a3b1c3".parse()?;
/// let moves: Vec<_> = turn.moves().collect();
/// assert_eq!(moves[1].to.to_string(), "c3");
/// assert_eq!(Turn::double(moves[0], moves[1]), turn);
/// assert_eq!(Turn::PASS.moves().count(), 0);
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn(pub(super) game::Turn);

impl Turn {
    /// The turn with no move.
    pub const PASS: Self = Self(game::Turn::PASS);

    /// Giving up, written `resign`. It has no move, and is legal only in the modern game.
    pub const RESIGN: Self = Self(game::Turn::RESIGN);

    /// The turn of one move.
    pub fn single(only: Move) -> Self {
        Self(game::Turn::single(only.inner()))
    }

    /// The turn of two moves.
    pub fn double(first: Move, second: Move) -> Self {
        Self(game::Turn::double(first.inner(), second.inner()))
    }

    /// Its moves, in the order made.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.0.moves().map(|made| Move { from: Square(made.from), to: Square(made.to) })
    }
}

/// Reads and prints a type as the type that it wraps.
macro_rules! notation {
    ($($name:ident: $parse:expr),*) => {$(
        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                $parse(text).map(Self).map_err(error)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0.to_string())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}", self.0)
            }
        }
    )*};
}

notation!(Piece: notation::parse_piece, Square: notation::parse_square, Turn: game::Turn::from_str);

impl FromStr for Seat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self::of).map_err(error)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.inner().to_string())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.inner().to_string())
    }
}
