//! What the network is told about a position.
//!
//! Each input is a fact that holds or does not. Seats are counted from the mover, and the board is
//! turned to put the mover in Red's place. [`PieceFeatures`] facts change little from one position to the
//! next, so their sum is updated; threats are listed afresh.
//!
//! A change of meaning here needs a new version of the net file.

use arrayvec::ArrayVec;

use crate::eval::Threats;
use crate::game::{Bitboard, Board, Kind, Piece, Position, Seat, Square, attacks};
use crate::profile::Profile;

/// Always on: the bias of the first layer.
pub const BIAS: usize = 0;
/// Seat × the five kinds and heirs × square. An heir is a pawn whose line's piece is gone.
const PIECES: usize = BIAS + 1;
/// Cubic or not × the number of armies.
const TABLE: usize = PIECES + 4 * 6 * 64;
const QUIET: usize = TABLE + 2 * 5;
/// Seat × number of pawns × set of officers.
const MATERIAL: usize = QUIET + 24;
/// Seat × has a king × for each other seat: its king is taken, on the board, or neither.
const KINGS: usize = MATERIAL + 4 * 5 * 16;
const POINTS: usize = KINGS + 4 * 2 * 27;
/// Seat × the number of its elephant's moves.
const MOBILITY: usize = POINTS + 4 * 16;
/// Seat × officer × (absent, or the set of attacking seats × guarded × 0, 1 or more safe moves).
const SAFETY: usize = MOBILITY + 4 * 15;
/// Attacker's seat and kind × victim's seat and kind × guarded by its own × by a third seat.
const ONE_MOVE: usize = SAFETY + 4 * 4 * 49;
/// Attacker's seat and kind, or its uncovered elephant × victim's seat and kind × guarded.
const TWO_MOVES: usize = ONE_MOVE + 4 * 5 * 15 * 4;
pub const FEATURES: usize = TWO_MOVES + 4 * 6 * 15 * 2;

/// Groups of inputs of which exactly one holds: three for the table, and eight for each seat.
const GROUPS: usize = 3 + 4 * 8;

/// Each seat's 24 victims at most, once for each of five kinds and once more for the elephant.
const MOST_THREATS: usize = 4 * 24 * 6;

/// A list of inputs that hold.
pub type Active = ArrayVec<u16, { 32 + GROUPS + MOST_THREATS }>;

/// The inputs for the pieces and the groups.
#[derive(Clone)]
pub struct PieceFeatures {
    board: Board,
    heirs: Bitboard,
    groups: [u16; GROUPS],
}

impl PieceFeatures {
    #[inline(always)]
    pub fn of(position: &Position, threats: &Threats) -> Self {
        let board = position.board();
        let (mut groups, mut heirs, mut armies) = ([BIAS as u16; GROUPS], Bitboard::EMPTY, 0);
        for place in 0..4 {
            let seat = position.seat().plus(place);
            let slots = &mut groups[3 + 8 * place..][..8];
            let mut officers = 0;
            for (index, kind) in Kind::OFFICERS.into_iter().enumerate() {
                let safety = match board.pieces(seat, kind).first() {
                    Some(square) => {
                        officers |= 1 << index;
                        1 + safety(board, threats, Piece::new(seat, kind), square)
                    }
                    None => {
                        heirs |= board.pieces(seat, Kind::Pawn) & Board::lines_of(seat, kind);
                        0
                    }
                };
                slots[index] = (SAFETY + (place * 4 + index) * 49 + safety) as u16;
            }
            let pawns = board.pieces(seat, Kind::Pawn).len();
            let points = usize::from(position.points()[seat.index()] / 3).min(15);
            let mobility = (threats.by_kind(seat, Kind::Elephant) & !board.army(seat)).len();
            slots[4] = (MATERIAL + (place * 5 + pawns) * 16 + officers) as u16;
            slots[5] = (KINGS + place * 54 + kings(position, seat)) as u16;
            slots[6] = (POINTS + place * 16 + points) as u16;
            slots[7] = (MOBILITY + place * 15 + mobility) as u16;
            armies += usize::from(!board.army(seat).is_empty());
        }
        let cubic = Profile::of(position.variant()).network.1;
        groups[1] = (TABLE + cubic * 5 + armies) as u16;
        groups[2] = (QUIET + quiet_band(position.quiet_turns())) as u16;
        Self { board: *board, heirs, groups }
    }

    /// The input for the piece on a square, if there is one.
    #[inline(always)]
    fn piece(&self, square: Square, mover: Seat) -> Option<u16> {
        let piece = self.board.at(square)?;
        let kind = if self.heirs.contains(square) { 5 } else { piece.kind().index() };
        let plane = piece.seat().after(mover) * 6 + kind;
        Some((PIECES + plane * 64 + square.seen_from(mover).index()) as u16)
    }

    #[inline(always)]
    pub fn list(&self, mover: Seat, active: &mut Active) {
        active.extend(self.groups);
        for square in self.board.occupied() {
            active.extend(self.piece(square, mover));
        }
    }

    /// Lists the inputs that hold here and not in `old`, and the other way round.
    #[inline(always)]
    pub fn changes(&self, old: &Self, mover: Seat, gained: &mut Active, lost: &mut Active) {
        let mut squares = self.heirs ^ old.heirs;
        for seat in Seat::ALL {
            squares |= self.board.army(seat) ^ old.board.army(seat);
        }
        for kind in Kind::ALL {
            squares |= self.board.of_kind(kind) ^ old.board.of_kind(kind);
        }
        for square in squares {
            if let Some(input) = self.piece(square, mover) {
                gained.push(input);
            }
            if let Some(input) = old.piece(square, mover) {
                lost.push(input);
            }
        }
        let mut differing = 0_u64;
        for group in 0..GROUPS {
            differing |= u64::from(self.groups[group] != old.groups[group]) << group;
        }
        for group in Bitboard(differing) {
            gained.push(self.groups[group.index()]);
            lost.push(old.groups[group.index()]);
        }
    }
}

/// Bands of eight turns at first, and of two or three near the limit.
#[inline(always)]
fn quiet_band(turns: u8) -> usize {
    let turns = usize::from(turns);
    if turns < 64 { turns / 8 } else { (8 + (turns - 64) * 4 / 9).min(23) }
}

#[inline(always)]
fn safety(board: &Board, threats: &Threats, piece: Piece, square: Square) -> usize {
    let seat = piece.seat();
    let mut watchers = 0;
    for steps in 0..4 {
        watchers |= usize::from(threats.by(seat.plus(steps)).contains(square)) << steps;
    }
    let safe = threats.by_kind(seat, piece.kind()) & !board.army(seat) & !threats.against(seat);
    watchers * 3 + safe.len().min(2)
}

#[inline(always)]
fn kings(position: &Position, seat: Seat) -> usize {
    let has_king = |seat| usize::from(position.board().has(seat, Kind::King));
    let mut state = has_king(seat);
    for steps in 1..4 {
        let other = seat.plus(steps);
        let taken = position.kings_taken().contains(seat, other);
        state = state * 3 + if taken { 2 } else { has_king(other) };
    }
    state
}

/// Lists every attack on a piece that takes one move, or else two.
#[inline(always)]
pub fn list_threats(position: &Position, threats: &Threats, active: &mut Active) {
    let board = position.board();
    let mut guarded = Bitboard::EMPTY;
    for seat in Seat::ALL {
        guarded |= board.army(seat) & threats.by(seat);
    }
    for place in 0..4 {
        let seat = position.seat().plus(place);
        let mut contested = Bitboard::EMPTY;
        for steps in 1..4 {
            contested |= threats.by(seat.plus(steps)) & !board.army(seat.plus(steps));
        }
        let mut attacker = Attacker { board, threats, seat, place, guarded, contested, active };
        attacker.list(Kind::Pawn);
        attacker.list(Kind::Boat);
        attacker.list(Kind::Horse);
        attacker.list(Kind::Elephant);
        attacker.list(Kind::King);
    }
}

/// One seat's view of its prey.
struct Attacker<'a> {
    board: &'a Board,
    threats: &'a Threats,
    seat: Seat,
    /// The seat's place after the mover.
    place: usize,
    /// The pieces that their own seat guards.
    guarded: Bitboard,
    /// The pieces that a third seat attacks.
    contested: Bitboard,
    active: &'a mut Active,
}

impl Attacker<'_> {
    #[inline(always)]
    fn list(&mut self, kind: Kind) {
        let (pieces, own) = (self.board.pieces(self.seat, kind), self.board.army(self.seat));
        let Some(from) = pieces.first() else { return };
        let occupied = self.board.occupied();
        let (prey, once) = (occupied ^ own, self.threats.by_kind(self.seat, kind));
        for square in once & prey {
            let watch = 2 * usize::from(self.guarded.contains(square))
                + usize::from(self.contested.contains(square));
            let pair = (self.place * 5 + kind.index()) * 15 + self.victim(square);
            self.active.push((ONE_MOVE + pair * 4 + watch) as u16);
        }
        let stops = match kind {
            Kind::Pawn => once & prey | pieces.forward(self.seat) & !occupied,
            _ => once & !own,
        };
        let twice = attacks::from_any(Piece::new(self.seat, kind), stops, occupied);
        self.list_two_moves(kind.index(), twice & prey & !once);
        if kind == Kind::Elephant {
            let uncovered = attacks::elephant(from, occupied ^ (once & own));
            self.list_two_moves(5, uncovered & prey & !once);
        }
    }

    #[inline(always)]
    fn list_two_moves(&mut self, way: usize, victims: Bitboard) {
        for square in victims {
            let watch = usize::from((self.guarded | self.contested).contains(square));
            let pair = (self.place * 6 + way) * 15 + self.victim(square);
            self.active.push((TWO_MOVES + pair * 2 + watch) as u16);
        }
    }

    #[inline(always)]
    fn victim(&self, square: Square) -> usize {
        match self.board.at(square) {
            Some(piece) => (piece.seat().after(self.seat) - 1) * 5 + piece.kind().index(),
            None => 0,
        }
    }
}

/// Every input that holds.
#[inline(always)]
pub fn list_all(position: &Position, active: &mut Active) {
    let threats = Threats::on(position.board());
    PieceFeatures::of(position, &threats).list(position.seat(), active);
    list_threats(position, &threats, active);
}
