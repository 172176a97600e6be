//! Positions as people describe them, and the checks that make one legal.

use super::{Bitboard, Board, Ending, Family, Kind, KingsTaken, Position, Seat, SeatSet, Variant};

/// The six fields of a position, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub seat: Seat,
    pub points: [u16; 4],
    pub kings_taken: KingsTaken,
    /// A modern seat that has no king is out too.
    pub out: SeatSet,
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
    #[error("{} has {count} pieces, and may have at most 8", .seat.name())]
    LargeArmy { seat: Seat, count: usize },
    #[error("{} has a pawn on its far edge, where it would have become a boat", .0.name())]
    PawnOnFarEdge(Seat),
    #[error("{} is to move, but is out", .0.name())]
    MoverIsOut(Seat),
    #[error("the score of {} is over {most}", .seat.name())]
    ScoreOver { seat: Seat, most: u16 },
    #[error("quiet turns run from 0 to {limit}, not {turns}")]
    TooQuiet { turns: u8, limit: u8 },
    #[error("rounds are counted from 1, not 0")]
    RoundZero,
}

impl Setup {
    pub fn validate(self, variant: Variant) -> Result<Position, SetupError> {
        let Self { board, seat, points, kings_taken, mut out, quiet_turns, round } = self;
        let (family, most) = (variant.rules().family, variant.rules().most_points);
        for seat in Seat::ALL {
            match family {
                _ if points[seat.index()] > most => {
                    return Err(SetupError::ScoreOver { seat, most });
                }
                Family::Historic => self.check_historic_army(seat)?,
                Family::Modern => self.check_modern_army(seat)?,
            }
            if family == Family::Modern && !board.has(seat, Kind::King) {
                out.insert(seat);
            }
        }
        if out.contains(seat) {
            return Err(SetupError::MoverIsOut(seat));
        }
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
            Position { board, variant, seat, points, kings_taken, out, quiet_turns, round, ending };
        if family == Family::Modern {
            return Ok(Position { ending: position.modern_ending(), ..position });
        }
        Seat::ALL.into_iter().try_for_each(|seat| check_score(&position, seat))?;
        Ok(Position { ending: historic_ending(&position), ..position })
    }

    fn check_modern_army(&self, seat: Seat) -> Result<(), SetupError> {
        let (kings, count) =
            (self.board.pieces(seat, Kind::King).len(), self.board.army(seat).len());
        if kings > 1 {
            Err(SetupError::TooMany { seat, kind: Kind::King, count: kings, most: 1 })
        } else if count > 8 {
            Err(SetupError::LargeArmy { seat, count })
        } else if !(self.board.pieces(seat, Kind::Pawn) & Bitboard::far_edge(seat)).is_empty() {
            Err(SetupError::PawnOnFarEdge(seat))
        } else {
            Ok(())
        }
    }

    fn check_historic_army(&self, seat: Seat) -> Result<(), SetupError> {
        for kind in Kind::HISTORIC {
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
    } else if position.points_with_all_prey(seat) > position.rules().most_points {
        Err(SetupError::ScoreTooHigh(seat))
    } else {
        Ok(())
    }
}

fn historic_ending(position: &Position) -> Option<Ending> {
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
        let Self { board, seat, points, kings_taken, out, quiet_turns, round, .. } = *self;
        Setup { board, seat, points, kings_taken, out, quiet_turns, round }
    }
}
