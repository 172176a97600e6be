//! The rules that only the historic variants have: triumphs, waiting pawns and the three kings.

use super::kings_taken::THREE_KINGS_POINTS;
use super::{Bitboard, Board, Ending, Kind, Piece, Position, Seat, Square};

impl Position {
    /// The points, promotions and endings that follow from a move to `to`.
    pub(super) fn settle_historic(
        &mut self,
        to: Square,
        victim: Option<Piece>,
        triumph: bool,
        promotes: bool,
    ) {
        if triumph {
            // The set is taken first: a boat promoted meanwhile is no part of the block.
            for square in self.board.of_kind(Kind::Boat) ^ Bitboard::of(to) {
                if let Some(boat) = self.board.take(square) {
                    self.capture(boat);
                }
            }
        }
        if let Some(victim) = victim {
            self.capture(victim);
        }
        if promotes {
            self.promote(self.seat, Board::promotion(self.seat, to));
        }
        if self.holds_three_kings(self.seat) {
            let points = &mut self.points[self.seat.index()];
            *points = THREE_KINGS_POINTS.max(*points);
            self.ending = Some(Ending::ThreeKings);
        } else if self.is_last_army() {
            self.ending = Some(Ending::LastArmy);
        }
    }

    fn capture(&mut self, victim: Piece) {
        self.points[self.seat.index()] += u16::from(self.rules().points(victim.kind()));
        if victim.kind() == Kind::King {
            self.kings_taken.insert(self.seat, victim.seat());
        }
        self.promote(victim.seat(), victim.kind());
    }

    fn promote(&mut self, seat: Seat, kind: Kind) {
        if let Some(square) = self.board.due_promotion(seat, kind) {
            self.board.take(square);
            self.board.put(square, Piece::new(seat, kind));
        }
    }

    pub fn holds_three_kings(&self, seat: Seat) -> bool {
        self.kings_taken.has_all(seat) && self.board.has(seat, Kind::King)
    }

    pub(super) fn is_last_army(&self) -> bool {
        self.board.army(self.seat) == self.board.occupied()
    }

    /// What the pieces of each army could bring their captors. A pawn may yet become a king.
    #[inline(always)]
    fn worths(&self) -> [u16; 4] {
        let (board, mut worths) = (&self.board, [0; 4]);
        for kind in Kind::OFFICERS {
            let heirs =
                if kind == Kind::King { board.of_kind(Kind::Pawn) } else { Bitboard::EMPTY };
            for (worth, army) in worths.iter_mut().zip(board.armies()) {
                let count = (army & (board.of_kind(kind) | heirs)).len() as u16;
                *worth += count * u16::from(self.rules().points(kind));
            }
        }
        worths
    }

    #[inline(always)]
    pub(super) fn historic_reach(&self) -> ([u16; 4], u16) {
        let mut most = self.points;
        let (worths, armies) = (self.worths(), self.board.armies());
        let royal = self.board.of_kind(Kind::King) | self.board.of_kind(Kind::Pawn);
        let mut royal_seats = 0;
        for (seat, army) in armies.into_iter().enumerate() {
            royal_seats |= u16::from(!(army & royal).is_empty()) << seat;
        }
        let (all, mut bonus) = (worths[0] + worths[1] + worths[2] + worths[3], 0);
        for seat in 0..4 {
            let can_take_three = (self.kings_taken.bits() >> (4 * seat) | royal_seats) & 15 == 15;
            let by_kings = u16::from(can_take_three) * THREE_KINGS_POINTS;
            let by_captures = most[seat] + u16::from(worths[seat] > 0) * (all - worths[seat]);
            most[seat] = by_captures.max(by_kings);
            bonus = by_kings.max(bonus);
        }
        // Some piece survives, and none counts for less than a boat.
        (most, all - u16::from(self.rules().points(Kind::Boat)) + bonus)
    }

    /// The points of `seat` if it took every piece of the others, even if it has none to take with.
    pub(super) fn points_with_all_prey(&self, seat: Seat) -> u16 {
        let prey = (1..4).map(|steps| self.worths()[seat.plus(steps).index()]).sum();
        self.points[seat.index()] + if self.is_over() { 0 } else { prey }
    }
}
