//! The state of a game between turns, and what a move does to it.

use super::kings_taken::THREE_KINGS_POINTS;
use super::{
    Bitboard, Board, Ending, Family, Kind, KingsTaken, Move, Rules, Seat, SeatSet, Variant, zobrist,
};

/// A seat's points less the mean of the other three.
#[inline(always)]
pub fn lead(points: [f32; 4], seat: Seat) -> f32 {
    let total = (points[0] + points[1]) + (points[2] + points[3]);
    (4.0 * points[seat.index()] - total) / 3.0
}

/// Each seat's share of first place.
pub fn win_shares(points: [u16; 4]) -> [f32; 4] {
    let top = points.into_iter().max();
    let is_first = points.map(|own| f32::from(Some(own) == top));
    is_first.map(|own| own / is_first.iter().sum::<f32>())
}

/// Each seat's place by its points, from 1 to 4. Equal scores share the mean of their places.
pub fn places(points: [u16; 4]) -> [f32; 4] {
    let behind = |own: u16, other: u16| f32::from(other > own) + 0.5 * f32::from(other == own);
    points.map(|own| points.iter().fold(0.5, |place, &other| place + behind(own, other)))
}

/// A legal position, before the dice are thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    pub(super) variant: Variant,
    pub(super) seat: Seat,
    pub(super) points: [u16; 4],
    pub(super) kings_taken: KingsTaken,
    /// The seats whose armies are dead.
    pub(super) out: SeatSet,
    pub(super) quiet_turns: u8,
    pub(super) round: u32,
    pub(super) ending: Option<Ending>,
}

impl Position {
    pub fn start(variant: Variant) -> Self {
        Self {
            board: Board::start(variant.rules().officers),
            variant,
            seat: Seat::Red,
            points: [0; 4],
            kings_taken: KingsTaken::default(),
            out: SeatSet::EMPTY,
            quiet_turns: 0,
            round: 1,
            ending: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    #[inline(always)]
    pub fn rules(&self) -> &'static Rules {
        self.variant.rules()
    }

    /// The seat to move.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn points(&self) -> [u16; 4] {
        self.points
    }

    pub fn kings_taken(&self) -> KingsTaken {
        self.kings_taken
    }

    pub fn out(&self) -> SeatSet {
        self.out
    }

    /// Whether a seat still takes turns.
    #[inline(always)]
    pub fn is_playing(&self, seat: Seat) -> bool {
        !self.board.army(seat).is_empty() && !self.out.contains(seat)
    }

    /// How many seats still take turns.
    #[inline(always)]
    pub(crate) fn playing_count(&self) -> usize {
        Seat::ALL.into_iter().filter(|&seat| self.is_playing(seat)).count()
    }

    /// The pieces of the seats that still take turns.
    #[inline(always)]
    pub fn living(&self) -> Bitboard {
        if self.out == SeatSet::EMPTY {
            return self.board.occupied();
        }
        let army =
            |seat| if self.out.contains(seat) { Bitboard::EMPTY } else { self.board.army(seat) };
        army(Seat::Red) | army(Seat::Blue) | army(Seat::Yellow) | army(Seat::Green)
    }

    pub fn quiet_turns(&self) -> u8 {
        self.quiet_turns
    }

    /// The run of quiet turns that ends the game.
    pub fn quiet_limit(&self) -> u8 {
        self.rules().quiet_limit / 4 * (4 - self.out.len())
    }

    pub fn quiet_turns_left(&self) -> u8 {
        self.quiet_limit().saturating_sub(self.quiet_turns)
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The seats with the highest score: the winners, once the game is over.
    pub fn winners(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let (points, top) = (self.points, self.points.into_iter().max());
        Seat::ALL.into_iter().filter(move |seat| Some(points[seat.index()]) == top)
    }

    pub fn win_shares(&self) -> [f32; 4] {
        win_shares(self.points)
    }

    pub fn places(&self) -> [f32; 4] {
        places(self.points)
    }

    /// For each seat, a score that it cannot pass in this game; and the most that all together can
    /// still score. None of these rises as the game goes on.
    #[inline(always)]
    pub fn reach(&self) -> ([u16; 4], u16) {
        match self.rules().family {
            _ if self.is_over() => (self.points, 0),
            Family::Historic => self.historic_reach(),
            Family::Modern => self.modern_reach(),
        }
    }

    /// A score that `seat` cannot pass in this game.
    pub fn most_points(&self, seat: Seat) -> u16 {
        self.reach().0[seat.index()]
    }

    /// What `seat` is credited with when another forfeits: no less than captures could bring it.
    pub fn points_by_forfeit(&self, seat: Seat) -> u16 {
        match self.rules().family {
            Family::Historic => self.points_with_all_prey(seat).max(THREE_KINGS_POINTS),
            Family::Modern => self.points_without_checks(seat),
        }
    }

    /// A hash of everything that the rest of the game depends on, so of all but the round.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let counters = u64::from(self.kings_taken.bits())
            | u64::from(self.quiet_turns) << 16
            | u64::from(self.out.bits()) << 24
            | (self.seat as u64) << 28
            | (self.variant as u64) << 30;
        let points = bytemuck::cast::<_, u64>(self.points.map(u16::to_le));
        self.board.hash()
            ^ zobrist::mix(u64::from_le(points).wrapping_mul(0xd6e8_feb8_6659_fd93) ^ counters)
    }

    /// Makes a legal move of the seat to move. Returns the kind that moved, and whether the move
    /// was progress: a capture or a pawn move.
    #[inline(always)]
    pub(super) fn make(&mut self, Move { from, to }: Move) -> (Kind, bool) {
        let piece = self.board.take(from).expect("a legal move starts on a piece");
        let victim = self.board.take(to);
        self.board.put(to, piece);
        let kind = piece.kind();
        let promotes = kind == Kind::Pawn && Bitboard::far_edge(self.seat).contains(to);
        let mut triumph = false;
        if self.rules().family == Family::Modern {
            self.settle_modern(Move { from, to }, piece, victim, promotes);
        } else {
            triumph = kind == Kind::Boat && self.board.of_kind(Kind::Boat).is_block();
            if victim.is_some() || triumph || promotes {
                self.settle_historic(to, victim, triumph, promotes);
            }
        }
        (kind, victim.is_some() || triumph || kind == Kind::Pawn)
    }

    /// Hands the dice to the next seat that still plays.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, progress: bool) {
        self.quiet_turns = if progress { 0 } else { self.quiet_turns + 1 };
        if self.rules().family == Family::Modern {
            self.end_if_due();
        } else if self.quiet_turns >= self.rules().quiet_limit {
            self.ending = Some(Ending::NoProgress);
        }
        let mut next = self.seat.plus(1);
        while !self.is_playing(next) {
            next = next.plus(1);
        }
        self.round = self.round.saturating_add(u32::from(next <= self.seat));
        self.seat = next;
    }
}
