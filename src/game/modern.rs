//! The rules that only `modern` has: dead armies, points for checks, resigning, and its endings.

use super::{
    Bitboard, Ending, Kind, Move, Piece, Position, Seat, SeatSet, Square, Turn, attacks, places,
};

/// By the number of kings that a move gives a new attacker.
const CHECK_POINTS: [u16; 4] = [0, 0, 1, 5];
const DEAD_KING_POINTS: u16 = 3;
/// What each living seat gets in a draw, besides its share of the dead kings.
const DRAW_POINTS: u16 = 2;

impl Position {
    fn award(&mut self, seat: Seat, points: u16) {
        let score = &mut self.points[seat.index()];
        *score = self.variant.rules().most_points.min(*score + points);
    }

    /// The points, the promotion and the death that follow from a move that the board already shows.
    #[inline(always)]
    pub(super) fn settle_modern(
        &mut self,
        made: Move,
        mut piece: Piece,
        victim: Option<Piece>,
        promotes: bool,
    ) {
        if promotes {
            piece = Piece::new(self.seat, Kind::Rook);
            self.board.take(made.to);
            self.board.put(made.to, piece);
        }
        if let Some(victim) = victim {
            self.award(self.seat, self.prize(victim).into());
            if victim.kind() == Kind::King {
                self.out.insert(victim.seat());
            }
        }
        if self.out.bits() & self.out.bits().wrapping_sub(1) == 0 {
            let checked = self.checked_kings(made, piece);
            if checked.0 & checked.0.wrapping_sub(1) != 0 {
                self.award(self.seat, CHECK_POINTS[checked.len()]);
            }
        }
    }

    /// How many kings the move that led here gave a new attacker, and what that scored.
    pub fn checks(&self, made: Move, piece: Piece) -> (usize, u16) {
        let kings = self.checked_kings(made, piece).len();
        (kings, CHECK_POINTS[kings])
    }

    /// What capturing this piece scores.
    #[inline(always)]
    pub fn prize(&self, piece: Piece) -> u8 {
        let is_worthless = self.out.contains(piece.seat()) && piece.kind() != Kind::King;
        if is_worthless { 0 } else { self.rules().points(piece.kind()) }
    }

    /// The other living kings that have a new attacker, now that `piece` has made its move.
    #[inline(always)]
    pub fn checked_kings(&self, Move { from, to }: Move, piece: Piece) -> Bitboard {
        let (board, occupied, living) = (&self.board, self.board.occupied(), self.living());
        let kings = board.of_kind(Kind::King) & living & !board.army(piece.seat());
        let uncovered = |kind, lines: fn(Square, Bitboard) -> Bitboard| {
            let (open, mut checked) = (lines(from, occupied), Bitboard::EMPTY);
            let sliders = open & board.of_kind(kind) & living;
            if !sliders.is_empty() {
                for king in open & kings {
                    let beyond =
                        lines(king, occupied) & !lines(king, occupied | Bitboard::of(from));
                    let own = board.armies()[board.indices_at(king).0];
                    if !(beyond & sliders & !own).is_empty() {
                        checked |= Bitboard::of(king);
                    }
                }
            }
            checked
        };
        attacks::of(piece, to, occupied) & kings
            | uncovered(Kind::Rook, attacks::elephant)
            | uncovered(Kind::Bishop, attacks::bishop)
    }

    /// What the dead kings on the board are worth together.
    pub fn dead_king_points(&self) -> u16 {
        DEAD_KING_POINTS * (self.board.of_kind(Kind::King) & !self.living()).len() as u16
    }

    /// The ending that the position itself shows. Only a `History` can tell a repetition.
    #[inline(always)]
    pub(super) fn modern_ending(&self) -> Option<Ending> {
        if self.out == SeatSet::EMPTY && self.quiet_turns < self.rules().quiet_limit {
            return None;
        }
        match self.out.len() {
            3 => Some(Ending::LastKing),
            _ if self.quiet_turns_left() == 0 => Some(Ending::NoProgress),
            2 if self.living() == self.board.of_kind(Kind::King) => Some(Ending::BareKings),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn end_if_due(&mut self) {
        if let Some(ending) = self.modern_ending() {
            self.end_by(ending);
        }
    }

    /// Ends the game, and adds the points for that unless another draw has just done so.
    pub(super) fn end_by(&mut self, ending: Ending) {
        if self.ending.replace(ending).is_some() {
            return;
        }
        let points = self.points_for_draw() + self.share_of_dead_kings();
        for seat in Seat::ALL {
            self.award(seat, if self.out.contains(seat) { 0 } else { points });
        }
    }

    /// What each living seat got for a draw, if the game has ended in one.
    pub fn points_for_draw(&self) -> u16 {
        if self.ending.is_some_and(|it| it != Ending::LastKing) { DRAW_POINTS } else { 0 }
    }

    /// What each living seat gets for the dead kings when the game ends.
    pub fn share_of_dead_kings(&self) -> u16 {
        self.dead_king_points() / u16::from(4 - self.out.len())
    }

    /// The end of the game, if the mover can bring it about by resigning and is then alone in first place.
    #[inline(always)]
    pub fn claim(&self) -> Option<Self> {
        if self.out == SeatSet::EMPTY || self.out.len() != 2 || self.is_over() {
            return None;
        }
        let (own, gift) =
            (self.points[self.seat.index()], self.dead_king_points() + DEAD_KING_POINTS);
        let is_behind = |seat: Seat| {
            own > self.points[seat.index()] + if self.out.contains(seat) { 0 } else { gift }
        };
        (1..4).all(|steps| is_behind(self.seat.plus(steps))).then(|| self.after(Turn::RESIGN))
    }

    /// Whether two seats are left, and the mover's place is better if it resigns than if the other takes
    /// all that it has.
    #[inline(always)]
    pub fn resigning_may_help(&self) -> bool {
        if self.out == SeatSet::EMPTY || self.out.len() != 2 || self.is_over() {
            return false;
        }
        let worst = Seat::ALL.map(|seat| match seat == self.seat {
            true => self.points[seat.index()],
            false => {
                self.points_without_checks(seat)
                    - if self.out.contains(seat) { 0 } else { DRAW_POINTS }
            }
        });
        self.after(Turn::RESIGN).places()[self.seat.index()] < places(worst)[self.seat.index()]
    }

    /// The points of `seat` if it took every piece of the others, each pawn as a boat, and then drew.
    pub(super) fn points_without_checks(&self, seat: Seat) -> u16 {
        if self.out.contains(seat) || self.is_over() {
            return self.points[seat.index()];
        }
        let (board, rules, others) = (&self.board, self.rules(), !self.board.army(seat));
        let light = board.of_kind(Kind::King) | board.of_kind(Kind::Knight) & self.living();
        let worth =
            |pieces: Bitboard, kind| (pieces & others).len() as u16 * u16::from(rules.points(kind));
        let prey = worth(light, Kind::King) + worth(self.living() & !light, Kind::Rook);
        self.points[seat.index()] + prey + DRAW_POINTS
    }

    /// A score that some living seat is sure to reach, since every ending adds points.
    #[inline(always)]
    pub fn score_in_store(&self) -> u16 {
        if self.out == SeatSet::EMPTY || self.is_over() {
            return 0;
        }
        let living = Seat::ALL.into_iter().filter(|&seat| !self.out.contains(seat));
        let least = living.map(|seat| self.points[seat.index()]).min().unwrap_or(0);
        self.rules().most_points.min(least + DRAW_POINTS)
    }

    /// While three seats live, checks can score without end.
    #[inline(always)]
    pub(super) fn modern_reach(&self) -> ([u16; 4], u16) {
        let most = Seat::ALL.map(|seat| match self.out.len() {
            0 | 1 if !self.out.contains(seat) => self.rules().most_points,
            _ => self.points_without_checks(seat).min(self.rules().most_points),
        });
        (most, (0..4).map(|seat| most[seat] - self.points[seat]).sum())
    }
}
