//! The state of a game between turns, and what a move does to it.

use super::{Bitboard, Board, Kind, Move, Piece, Rules, Seat, Square, Variant, zobrist};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    ThreeKings,
    LastArmy,
    NoProgress,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::ThreeKings, Self::LastArmy, Self::NoProgress];

    pub fn name(self) -> &'static str {
        ["three-kings", "last-army", "no-progress"][self as usize]
    }
}

/// Which seats have captured a king of which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KingsTaken(u16);

impl KingsTaken {
    pub fn insert(&mut self, captor: Seat, victim: Seat) {
        self.0 |= 1 << (4 * captor.index() + victim.index());
    }

    pub fn contains(self, captor: Seat, victim: Seat) -> bool {
        self.0 >> (4 * captor.index() + victim.index()) & 1 != 0
    }

    /// Four bits for each captor, one for each victim.
    pub fn bits(self) -> u16 {
        self.0
    }

    /// Each captor with its victim, in seat order.
    pub fn iter(self) -> impl Iterator<Item = (Seat, Seat)> {
        let pairs = (0..16).map(|bit| (Seat::from_index(bit / 4), Seat::from_index(bit)));
        pairs.filter(move |&(captor, victim)| self.contains(captor, victim))
    }

    fn has_all(self, captor: Seat) -> bool {
        (1..4).all(|steps| self.contains(captor, captor.plus(steps)))
    }
}

/// A seat's points less the mean of the other three.
#[inline(always)]
pub fn lead(points: [f32; 4], seat: Seat) -> f32 {
    let total = (points[0] + points[1]) + (points[2] + points[3]);
    (4.0 * points[seat.index()] - total) / 3.0
}

/// A legal position, before the dice are thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) board: Board,
    pub(super) variant: Variant,
    pub(super) seat: Seat,
    pub(super) points: [u8; 4],
    pub(super) kings_taken: KingsTaken,
    pub(super) quiet_turns: u8,
    pub(super) round: u32,
    pub(super) ending: Option<Ending>,
}

impl Position {
    pub fn start(variant: Variant) -> Self {
        Self {
            board: Board::start(),
            variant,
            seat: Seat::Red,
            points: [0; 4],
            kings_taken: KingsTaken::default(),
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

    pub fn points(&self) -> [u8; 4] {
        self.points
    }

    pub fn kings_taken(&self) -> KingsTaken {
        self.kings_taken
    }

    pub fn quiet_turns(&self) -> u8 {
        self.quiet_turns
    }

    /// The quiet turns that would end the game.
    pub fn quiet_turns_left(&self) -> u8 {
        self.rules().quiet_limit - self.quiet_turns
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

    /// Each seat's share of first place.
    pub fn win_shares(&self) -> [f32; 4] {
        let share = 1.0 / self.winners().count() as f32;
        let mut shares = [0.0; 4];
        self.winners().for_each(|seat| shares[seat.index()] = share);
        shares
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

    /// For each seat, a score that it cannot pass in this game; and the most that all together can
    /// still score. None of these rises as the game goes on.
    #[inline(always)]
    pub fn reach(&self) -> ([u16; 4], u16) {
        let mut most = self.points.map(u16::from);
        if self.is_over() {
            return (most, 0);
        }
        let (worths, armies) = (self.worths(), self.board.armies());
        let royal = self.board.of_kind(Kind::King) | self.board.of_kind(Kind::Pawn);
        let mut royal_seats = 0;
        for (seat, army) in armies.into_iter().enumerate() {
            royal_seats |= u16::from(!(army & royal).is_empty()) << seat;
        }
        let (all, mut bonus) = (worths[0] + worths[1] + worths[2] + worths[3], 0);
        for seat in 0..4 {
            let can_take_three = (self.kings_taken.0 >> (4 * seat) | royal_seats) & 15 == 15;
            let by_kings = u16::from(can_take_three) * u16::from(self.rules().three_kings_points);
            let by_captures = most[seat] + u16::from(worths[seat] > 0) * (all - worths[seat]);
            most[seat] = by_captures.max(by_kings);
            bonus = by_kings.max(bonus);
        }
        // Some piece survives, and none counts for less than a boat.
        (most, all - u16::from(self.rules().points(Kind::Boat)) + bonus)
    }

    /// A score that `seat` cannot pass in this game.
    pub fn most_points(&self, seat: Seat) -> u16 {
        self.reach().0[seat.index()]
    }

    /// The points of `seat` if it took every piece of the others, even if it has none to take with.
    pub(super) fn points_with_all_prey(&self, seat: Seat) -> u16 {
        let prey = (1..4).map(|steps| self.worths()[seat.plus(steps).index()]).sum();
        u16::from(self.points[seat.index()]) + if self.is_over() { 0 } else { prey }
    }

    /// What `seat` is credited with when another forfeits: no less than play could bring it.
    pub fn points_by_forfeit(&self, seat: Seat) -> u16 {
        self.points_with_all_prey(seat).max(self.rules().three_kings_points.into())
    }

    /// A hash of everything that the rest of the game depends on, so of all but the round.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let counters = u64::from(u32::from_le_bytes(self.points))
            | u64::from(self.kings_taken.0) << 32
            | u64::from(self.quiet_turns) << 48
            | (self.seat as u64) << 56
            | (self.variant as u64) << 58;
        self.board.hash() ^ zobrist::mix(counters)
    }

    /// Makes a legal move of the seat to move. Returns the kind that moved, and whether the move
    /// was progress: a capture or a pawn move.
    #[inline(always)]
    pub(super) fn make(&mut self, Move { from, to }: Move) -> (Kind, bool) {
        let piece = self.board.take(from).expect("a legal move starts on a piece");
        let victim = self.board.take(to);
        self.board.put(to, piece);
        let kind = piece.kind();
        let triumph = kind == Kind::Boat && self.board.boats_form_block();
        let promotes = kind == Kind::Pawn && Board::far_edge(self.seat).contains(to);
        if victim.is_some() || triumph || promotes {
            self.settle(to, victim, triumph, promotes);
        }
        (kind, victim.is_some() || triumph || kind == Kind::Pawn)
    }

    /// The points, promotions and endings that follow from a move to `to`.
    fn settle(&mut self, to: Square, victim: Option<Piece>, triumph: bool, promotes: bool) {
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
            *points = self.variant.rules().three_kings_points.max(*points);
            self.ending = Some(Ending::ThreeKings);
        } else if self.is_last_army() {
            self.ending = Some(Ending::LastArmy);
        }
    }

    fn capture(&mut self, victim: Piece) {
        self.points[self.seat.index()] += self.rules().points(victim.kind());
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

    /// Hands the dice to the next seat that has pieces.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, progress: bool) {
        self.quiet_turns = if progress { 0 } else { self.quiet_turns + 1 };
        if self.quiet_turns >= self.rules().quiet_limit {
            self.ending = Some(Ending::NoProgress);
        }
        let mut next = self.seat.plus(1);
        while self.board.army(next).is_empty() {
            next = next.plus(1);
        }
        self.round = self.round.saturating_add(u32::from(next <= self.seat));
        self.seat = next;
    }
}
