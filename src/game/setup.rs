//! Positions as people describe them, and the checks that make one legal.

use super::{Board, Ending, Kind, KingsTaken, Position, Seat, Variant};

/// The six fields of a position, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub seat: Seat,
    pub points: [u8; 4],
    pub kings_taken: KingsTaken,
    pub quiet_turns: u8,
    pub round: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{} has {count} {}s, and may have at most {most}", .seat.name(), .kind.name())]
    TooMany { seat: Seat, kind: Kind, count: usize, most: usize },
    #[error("{} is to move, but has no pieces", .0.name())]
    MoverHasNoPieces(Seat),
    #[error("{} has no {}, so its pawn on the far edge would have become one", .0.name(), .1.name())]
    UnpromotedPawn(Seat, Kind),
    #[error("{} cannot have taken its own king", .0.name())]
    OwnKingTaken(Seat),
    #[error("the score of {} could pass 255, if it took every piece of the others", .0.name())]
    ScoreTooHigh(Seat),
    #[error("quiet turns run from 0 to {limit}, not {turns}")]
    TooQuiet { turns: u8, limit: u8 },
    #[error("rounds are counted from 1, not 0")]
    RoundZero,
}

impl Setup {
    pub fn validate(self, variant: Variant) -> Result<Position, SetupError> {
        let Self { board, seat, points, kings_taken, quiet_turns, round } = self;
        Seat::ALL.into_iter().try_for_each(|seat| self.check_army(seat))?;
        if board.army(seat).is_empty() {
            return Err(SetupError::MoverHasNoPieces(seat));
        }
        let limit = variant.rules().quiet_limit;
        if quiet_turns > limit {
            return Err(SetupError::TooQuiet { turns: quiet_turns, limit });
        }
        if round == 0 {
            return Err(SetupError::RoundZero);
        }
        let ending = None;
        let position =
            Position { board, variant, seat, points, kings_taken, quiet_turns, round, ending };
        Seat::ALL.into_iter().try_for_each(|seat| check_score(&position, seat))?;
        Ok(Position { ending: ending_of(&position), ..position })
    }

    fn check_army(&self, seat: Seat) -> Result<(), SetupError> {
        for kind in Kind::ALL {
            let count = self.board.pieces(seat, kind).len();
            let most = if kind == Kind::Pawn { 4 } else { 1 };
            if count > most {
                return Err(SetupError::TooMany { seat, kind, count, most });
            }
            if self.board.due_promotion(seat, kind).is_some() {
                return Err(SetupError::UnpromotedPawn(seat, kind));
            }
        }
        Ok(())
    }
}

fn check_score(position: &Position, seat: Seat) -> Result<(), SetupError> {
    if position.kings_taken.contains(seat, seat) {
        Err(SetupError::OwnKingTaken(seat))
    } else if position.points_with_all_prey(seat) > u8::MAX.into() {
        Err(SetupError::ScoreTooHigh(seat))
    } else {
        Ok(())
    }
}

fn ending_of(position: &Position) -> Option<Ending> {
    if Seat::ALL.into_iter().any(|seat| position.holds_three_kings(seat)) {
        Some(Ending::ThreeKings)
    } else if position.is_last_army() {
        Some(Ending::LastArmy)
    } else {
        (position.quiet_turns_left() == 0).then_some(Ending::NoProgress)
    }
}

impl Position {
    pub fn setup(&self) -> Setup {
        let Self { board, seat, points, kings_taken, quiet_turns, round, .. } = *self;
        Setup { board, seat, points, kings_taken, quiet_turns, round }
    }
}
