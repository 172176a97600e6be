//! Positions, and how a game ends.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::error::{Cause, Error, error};
use super::{Dice, Piece, Seat, Square, Turn, Variant};
use crate::{game, notation};

/// A legal position of some variant, printed as its six-field FEN.
///
/// Methods that take dice want `None` in a variant that has none, and `Some` in the others. A position
/// does not know what came before it, so only a [`Record`](super::Record) ends by repetition.
///
/// ```
/// use chaturaji::{Dice, Kind, Piece, Position, Seat, Variant};
///
/// let start = Position::start(Variant::Chaturaji);
/// assert_eq!(start.piece_at("a5".parse()?), Some(Piece::new(Seat::Blue, Kind::King)));
/// let next = start.play(Some(Dice(2, 2)), "a1c3c3a5".parse()?)?;
/// assert_eq!((next.seat_to_move(), next.score(Seat::Red)), (Seat::Blue, 5));
/// assert!(next.has_taken_king(Seat::Red, Seat::Blue));
/// assert_eq!(next.pieces().count(), 31);
/// # Ok::<(), chaturaji::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(pub(super) game::Position);

impl Position {
    /// The position before the first turn.
    pub fn start(variant: Variant) -> Self {
        Self(game::Position::start(variant.inner()))
    }

    /// Reads a position, and refuses one that breaks the rules. In [`Variant::Modern`] it may be a FEN4.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, Error> {
        notation::parse_fen(fen, variant.inner()).map(Self).map_err(error)
    }

    /// The same, with the variant that the text shows by its form or its pieces, or else the default one.
    pub fn from_any_fen(fen: &str) -> Result<Self, Error> {
        Self::from_fen(fen, Variant::of(notation::variant_of(fen, game::Variant::default())))
    }

    /// This position as the end of a game by [`Ending::Repetition`], which a FEN does not show. Its points
    /// stay as they are.
    pub fn ended_by_repetition(&self) -> Result<Self, Error> {
        match self.0.rules().counts_repetitions() {
            true => Ok(Self(self.0.ended_by_repetition())),
            false => Err(error(Cause::NoRepetition)),
        }
    }

    /// The rules that it is played by.
    pub fn variant(&self) -> Variant {
        Variant::of(self.0.variant())
    }

    /// Whose turn it is. In a finished game, whose turn would have come next.
    pub fn seat_to_move(&self) -> Seat {
        Seat::of(self.0.seat())
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.0.board().at(square.0).map(Piece)
    }

    /// Every piece with its square, in the order of [`Square::all`].
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.0.board().iter().map(|(square, piece)| (Square(square), Piece(piece)))
    }

    /// The points of one seat.
    pub fn score(&self, seat: Seat) -> u16 {
        self.0.points()[seat.index()]
    }

    /// Whether `captor` has taken a king of `victim`.
    pub fn has_taken_king(&self, captor: Seat, victim: Seat) -> bool {
        self.0.kings_taken().contains(captor.inner(), victim.inner())
    }

    /// Whether a seat of the modern game has lost its king or resigned. Its pieces are then dead.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.0.out().contains(seat.inner())
    }

    /// A seat's place by the points so far, from 1 to 4. Equal scores share the mean of their places.
    pub fn place(&self, seat: Seat) -> f32 {
        self.0.places()[seat.index()]
    }

    /// A seat's points so far less the mean of the other three.
    pub fn lead(&self, seat: Seat) -> f32 {
        game::lead(self.0.points().map(f32::from), seat.inner())
    }

    /// The position as chess.com writes it, if it is of [`Variant::Modern`].
    ///
    /// ```
    /// use chaturaji::{Position, Seat, Turn, Variant};
    ///
    /// let position = Position::start(Variant::Modern).play(None, Turn::RESIGN)?;
    /// let fen4 = position.fen4().expect("it is modern");
    /// assert!(fen4.starts_with("B-1,0,0,0-"));
    /// assert!(Position::from_fen(&fen4, Variant::Modern)?.is_out(Seat::Red));
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn fen4(&self) -> Option<String> {
        (self.variant() == Variant::Modern).then(|| notation::Fen4(&self.0).to_string())
    }

    /// The turns since the last capture or pawn move.
    pub fn quiet_turns(&self) -> u32 {
        self.0.quiet_turns().into()
    }

    /// The round of turns, from 1.
    pub fn round(&self) -> u32 {
        self.0.round()
    }

    /// Who won and why, once the game is over.
    ///
    /// ```
    /// use chaturaji::{Ending, Position, Seat, Variant};
    ///
    /// let before = Position::from_fen("8/8/8/8/8/8/bK7/rK7 r 0,9,0,0", Variant::Diceless)?;
    /// assert_eq!(before.outcome(), None);
    /// let outcome = before.play(None, "a1a2".parse()?)?.outcome().expect("one army is left");
    /// assert_eq!((outcome.ending, outcome.winners), (Ending::LastArmy, vec![Seat::Blue]));
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let ending = match self.0.ending()? {
            game::Ending::ThreeKings => Ending::ThreeKings,
            game::Ending::LastArmy => Ending::LastArmy,
            game::Ending::NoProgress => Ending::NoProgress,
            game::Ending::LastKing => Ending::LastKing,
            game::Ending::Repetition => Ending::Repetition,
            game::Ending::BareKings => Ending::BareKings,
        };
        Some(Outcome { ending, winners: self.0.winners().map(Seat::of).collect() })
    }

    /// The points of Red, Blue, Yellow and Green.
    pub fn points(&self) -> [u16; 4] {
        self.0.points()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Every legal turn but [`Turn::RESIGN`]; none in a finished game.
    pub fn legal_turns(&self, dice: Option<Dice>) -> Result<Vec<Turn>, Error> {
        Ok(self.0.legal_turns(self.variant().roll(dice)?).into_iter().map(Turn).collect())
    }

    /// The position after a turn.
    pub fn play(&self, dice: Option<Dice>, Turn(turn): Turn) -> Result<Self, Error> {
        self.0
            .play(self.variant().roll(dice)?, turn)
            .map(Self)
            .map_err(|cause| error(Cause::Illegal(turn, cause)))
    }

    /// The position after a turn whose dice are not known, so that any roll will do.
    pub fn play_any_roll(&self, Turn(turn): Turn) -> Result<Self, Error> {
        self.0
            .play(game::Roll::FREE, turn)
            .map(Self)
            .map_err(|cause| error(Cause::Illegal(turn, cause)))
    }

    /// Reads a turn that may carry its dice, as in a record. A letter of a piece must be that of the piece
    /// which moves. Whether the turn is legal shows when it is played.
    ///
    /// ```
    /// use chaturaji::{Dice, Position, Variant};
    ///
    /// let start = Position::start(Variant::Chaturaji);
    /// assert_eq!(start.read_turn("35:Nb1-c3")?, (Some(Dice(3, 5)), "b1c3".parse()?));
    /// assert!(start.read_turn("Kb1-c3").is_err());
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn read_turn(&self, text: &str) -> Result<(Option<Dice>, Turn), Error> {
        let played = notation::parse_played(text, self.0.variant()).map_err(error)?;
        notation::check_letters(text, &self.0).map_err(error)?;
        Ok((played.dice.map(Dice::of), Turn(played.turn)))
    }

    /// What each move of a turn does, for showing it. A turn's first move is a turn by itself, so this
    /// also serves while a person is still choosing the second.
    ///
    /// ```
    /// use chaturaji::{Dice, Kind, Piece, Position, Seat, Variant};
    ///
    /// let steps = Position::start(Variant::Chaturaji).steps(Some(Dice(2, 2)), "a1c3c3a5".parse()?)?;
    /// assert!(steps[0].captures.is_empty());
    /// assert_eq!(steps[1].captures, [("a5".parse()?, Piece::new(Seat::Blue, Kind::King))]);
    /// # Ok::<(), chaturaji::Error>(())
    /// ```
    pub fn steps(&self, dice: Option<Dice>, turn: Turn) -> Result<Vec<Step>, Error> {
        self.play(dice, turn)?;
        let wrap =
            |pieces: &[_]| pieces.iter().map(|&(at, piece)| (Square(at), Piece(piece))).collect();
        let mut partial = self.0.begin(game::Roll::FREE);
        let steps = turn.0.moves().filter_map(|made| partial.play(made).ok());
        Ok(steps
            .map(|step| Step { captures: wrap(&step.captures), promotions: wrap(&step.promotions) })
            .collect())
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key().hash(state);
    }
}

/// What one move does besides moving its piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The pieces that it takes, each where it stood. A triumph takes several.
    pub captures: Vec<(Square, Piece)>,
    /// The pieces that pawns turn into, which may be those of a seat that has just lost one.
    pub promotions: Vec<(Square, Piece)>,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The end of a game. The final points are those of its position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The seats with the most points; more than one if they tie.
    pub winners: Vec<Seat>,
}

/// Why a game is over. It is printed as in a record, such as `three-kings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// One seat has taken a king of each of the others, and has its own.
    ThreeKings,
    /// All the pieces that remain belong to one seat.
    LastArmy,
    /// Too many turns went by with no capture and no pawn move.
    NoProgress,
    /// One seat of the modern game is left.
    LastKing,
    /// A position of the modern game stands for the third time.
    Repetition,
    /// Two seats of the modern game are left, and there is nothing more to score.
    BareKings,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        game::Ending::ALL[*self as usize].fmt(f)
    }
}
