//! What the network is told about a position.
//!
//! Each feature is a fact that holds or does not. Seats are counted from the mover, and the board is
//! turned to put the mover in Red's place. The facts are worked out for all four seats at once, as
//! bitboards and small numbers, and only those that differ from another position's are listed.
//!
//! A network of `modern` has the same layout. Its kinds stand in the places of the historic ones, by
//! `Kind::index`, and the comments say where else it differs.
//!
//! A change of meaning here changes `file::FEATURES_HASH`, and stored nets then need a migration.

use super::quad::Quad;
use super::simd::Simd;
use crate::game::{Bitboard, Board, Family, Kind, Piece, Position, Seat, Square};
use crate::profile::Profile;

/// Always on: the bias of the first layer.
pub const BIAS: usize = 0;
/// Seat × the five kinds and heirs × square. An heir is a pawn whose line's piece is gone.
/// In `modern` the sixth plane has the dead pieces, but for kings.
const PIECES: usize = BIAS + 1;
/// Cubic or not × the number of armies.
const TABLE: usize = PIECES + 4 * 6 * 64;
const QUIET: usize = TABLE + 2 * 5;
/// Seat × number of pawns × set of officers. In `modern` see [`modern_states`], as for the next three.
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

/// Groups of features of which exactly one holds. For each: its first feature, and how far on that
/// of the next seat is. The last is not by seat: it has the bias, the table and the quiet turns.
const GROUPS: [(usize, usize); 9] = [
    (SAFETY, 4 * 49),
    (SAFETY + 49, 4 * 49),
    (SAFETY + 2 * 49, 4 * 49),
    (SAFETY + 3 * 49, 4 * 49),
    (MATERIAL, 5 * 16),
    (KINGS, 2 * 27),
    (POINTS, 16),
    (MOBILITY, 15),
    (0, 0),
];
/// The ways to attack: each kind in one move, each in two, and the uncovered elephant.
const WAYS: usize = 11;

/// For each mover, way and attacker: the first feature of its threats, and its table in [`VICTIMS`].
static ATTACKERS: [[(u16, u8); 64]; 4] = {
    let mut table = [[(0, 0); 64]; 4];
    let mut index = 0;
    while index < 4 * WAYS * 4 {
        let (way, seat, mover) = (index / 16, index / 4 % 4, index % 4);
        let place = (4 + seat - mover) % 4;
        table[mover][4 * way + seat] = match way {
            ..5 => ((ONE_MOVE + (place * 5 + way) * 15 * 4) as u16, seat as u8),
            _ => ((TWO_MOVES + (place * 6 + way - 5) * 15 * 2) as u16, 4 + seat as u8),
        };
        index += 1;
    }
    table
};

/// For each attacker in one move and then in two, and the victim's [`Piece::code`]: how far on the
/// feature is, by whether the victim's own seat and a third one guard it.
static VICTIMS: [[[u8; 4]; 32]; 8] = {
    let mut table = [[[0; 4]; 32]; 8];
    let mut index = 0;
    while index < 4 * 15 {
        let (seat, victim) = (index / 15, index as u8 % 15);
        let piece = Piece::new(
            Seat::from_index(seat + 1 + victim as usize / 5),
            Kind::HISTORIC[victim as usize % 5],
        );
        let (once, twice) = (4 * victim, 2 * victim);
        table[seat][Piece::code(Some(piece))] = [once, once + 1, once + 2, once + 3];
        table[4 + seat][Piece::code(Some(piece))] = [twice, twice + 1, twice + 1, twice + 1];
        index += 1;
    }
    table
};

/// A list of features. It has room for 32 pieces, the groups, and each seat's 24 victims once for
/// each of five kinds and once more for the elephant.
pub struct Active {
    features: [u16; 1024],
    count: usize,
}

impl Active {
    pub const EMPTY: Self = Self { features: [0; 1024], count: 0 };

    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.features[..self.count]
    }
}

/// The facts of one position. The arrays of four go by [`Seat::index`].
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Features {
    /// For each way and attacker, the victims.
    threats: [[u64; 4]; WAYS],
    groups: [[u64; 4]; GROUPS.len()],
    /// For each attacker, the pieces that a third seat attacks.
    contested: [u64; 4],
    /// The pieces that their own seat guards.
    guarded: u64,
    heirs: u64,
    board: Board,
    mover: Seat,
}

/// Some of the facts of a position.
struct Selection {
    squares: u64,
    /// A bit for each word of the groups, and one for each word of the threats that is not empty.
    groups: u64,
    ways: u64,
    threats: [[u64; 4]; WAYS],
}

impl Features {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, position: &Position) -> Self {
        let (board, quad) = (position.board(), |words| Quad::new(simd, words));
        let (armies, of_kind) =
            (quad(board.armies().map(|army| army.0)), |kind| board.of_kind(kind).0);
        let (is_modern, living) = (position.rules().family == Family::Modern, position.living().0);
        let (own, empty) = (armies & living, quad([!board.occupied().0; 4]));
        let prey = !armies & (living | of_kind(Kind::King));
        let pieces = [
            own & of_kind(Kind::Pawn),
            own & of_kind(Kind::Boat),
            own & of_kind(Kind::Horse),
            own & of_kind(Kind::Elephant),
            own & of_kind(Kind::King),
        ];
        let [pawns, boat, horse, elephant, king] = pieces;
        let diagonal = if is_modern { boat.bishop(empty) } else { boat.boat() };
        let once = [pawns.pawn(), diagonal, horse.horse(), elephant.elephant(empty), king.king()];
        let twice = [
            (once[0] & prey | pawns.forward() & empty).pawn(),
            if is_modern { (diagonal & !own).bishop(empty) } else { (diagonal & !own).boat() },
            (once[2] & !own).horse(),
            (once[3] & !own).elephant(empty),
            (once[4] & !own).king(),
        ];
        // One move of a seat's own piece uncovers its elephant. In `modern`, any seat's may do so in time.
        let uncovered = match is_modern {
            true => {
                elephant.elephant(empty | once[3] & living) & !once[3]
                    | boat.bishop(empty | diagonal & living) & !diagonal
            }
            false => elephant.elephant(empty | once[3] & own) & !once[3],
        };
        let mut threats = [(uncovered & prey).words(); WAYS];
        for kind in 0..5 {
            threats[kind] = (once[kind] & prey).words();
            threats[5 + kind] = (twice[kind] & prey & !once[kind]).words();
        }

        let by = once[0] | once[1] | once[2] | once[3] | once[4];
        let (by_next, by_opposite) = (by.next_seat(), by.next_seat().next_seat());
        let (by_last, safe_squares) = (by_opposite.next_seat(), !(own | by.others()));
        let mut groups = [[0; 4]; GROUPS.len()];
        for index in 0..4 {
            let (piece, safe) = (pieces[index + 1], once[index + 1] & safe_squares);
            let watchers = (piece & by).then(3)
                + (piece & by_next).then(6)
                + (piece & by_opposite).then(12)
                + (piece & by_last).then(24);
            let exits = safe.then(1) + (safe & (safe + !0)).then(1);
            groups[index] = (piece.then(1) + watchers + exits).words();
        }
        [groups[4], groups[5], groups[6], groups[7]] = match is_modern {
            true => modern_states(position, pieces, (diagonal | once[3]) & !own),
            false => historic_states(simd, position, pieces, once[3] & !own),
        };
        let table =
            5 * Profile::of(position.variant()).net_input + own.seats().count_ones() as usize;
        let quiet = QUIET + quiet_band(position);
        groups[8] = [BIAS, TABLE + table, quiet, BIAS].map(|feature| feature as u64);

        let union = |quad: Quad<S>| quad.words().into_iter().fold(0, |all, word| all | word);
        Self {
            threats,
            groups,
            contested: (by & prey).others().words(),
            guarded: union(by & own),
            heirs: if is_modern {
                !living & !of_kind(Kind::King) & board.occupied().0
            } else {
                union(heirs(simd, pieces))
            },
            board: *board,
            mover: position.seat(),
        }
    }

    /// Lists every feature that holds.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, active: &mut Active) {
        // The last word of the groups is unused.
        let (squares, groups) = (self.board.occupied().0, (1 << (4 * GROUPS.len() - 1)) - 1);
        let mut all = Selection { squares, groups, ways: 0, threats: self.threats };
        for way in 0..WAYS {
            all.ways |= Quad::new(simd, self.threats[way]).seats() << (4 * way);
        }
        self.write(&mut all, active);
    }

    /// Lists the features that hold here and not in `old`, and the other way round. Both positions
    /// must have the same mover.
    #[inline(always)]
    pub fn changes<S: Simd>(&self, simd: S, old: &Self, gained: &mut Active, lost: &mut Active) {
        let (quad, moved) = (|words| Quad::new(simd, words), self.board.differences(&old.board).0);
        let mut groups = 0;
        for group in 0..GROUPS.len() {
            groups |= (quad(self.groups[group]) ^ quad(old.groups[group])).seats() << (4 * group);
        }
        let select = |of: &Self| {
            let squares = (moved | self.heirs ^ old.heirs) & of.board.occupied().0;
            Selection { squares, groups, ways: 0, threats: [[0; 4]; WAYS] }
        };
        let (mut come, mut gone) = (select(self), select(old));
        // A threat that stays is another feature if its victim or the victim's guard has changed.
        let (contested, was_contested) = (quad(self.contested), quad(old.contested));
        let renamed_once = contested ^ was_contested | (moved | self.guarded ^ old.guarded);
        let renamed_twice = (contested | self.guarded) ^ (was_contested | old.guarded) | moved;
        for way in 0..WAYS {
            let (now, before) = (quad(self.threats[way]), quad(old.threats[way]));
            let changed = now ^ before | if way < 5 { renamed_once } else { renamed_twice };
            (come.threats[way], gone.threats[way]) =
                ((now & changed).words(), (before & changed).words());
            come.ways |= (now & changed).seats() << (4 * way);
            gone.ways |= (before & changed).seats() << (4 * way);
        }
        self.write(&mut come, gained);
        old.write(&mut gone, lost);
    }

    #[inline(always)]
    fn write(&self, selection: &mut Selection, active: &mut Active) {
        let (mover, mut count) = (self.mover.index(), 0);
        let mut push = |feature: usize| {
            active.features[count % 1024] = feature as u16;
            count += 1;
        };
        let place = |seat: usize| seat.wrapping_sub(mover) % 4;
        for square in Bitboard(selection.squares) {
            let (seat, kind) = self.board.indices_at(square);
            let plane =
                6 * place(seat) + if self.heirs >> square.index() & 1 == 0 { kind } else { 5 };
            push(PIECES + 64 * plane + square.seen_from(self.mover).index());
        }
        for word in Bitboard(selection.groups).into_iter().map(Square::index) {
            let ((first, stride), state) = (GROUPS[word / 4], self.groups.as_flattened()[word]);
            push(first + stride * place(word) + state as usize);
        }
        // Each round takes one victim from every word, so that no step waits for the one before.
        while selection.ways != 0 {
            for word in Bitboard(std::mem::take(&mut selection.ways)).into_iter().map(Square::index)
            {
                let victims = &mut selection.threats.as_flattened_mut()[word];
                let square = Square::from_index(victims.trailing_zeros() as usize % 64);
                *victims &= victims.wrapping_sub(1);
                selection.ways |= u64::from(*victims != 0) << word;
                let bit = |squares: u64| (squares >> square.index() & 1) as usize;
                let watch = 2 * bit(self.guarded) + bit(self.contested[word % 4]);
                let (first, table) = ATTACKERS[mover][word];
                let victim = Piece::code(self.board.at(square));
                push(
                    usize::from(first)
                        + usize::from(VICTIMS[usize::from(table % 8)][victim][watch]),
                );
            }
        }
        active.count = count;
    }
}

/// Lists the features of a position.
#[cfg(any(test, feature = "tools"))]
pub struct Listing<'a> {
    pub position: &'a Position,
    pub active: &'a mut Active,
}

#[cfg(any(test, feature = "tools"))]
impl super::Kernel for Listing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        Features::of(simd, self.position).list(simd, self.active);
    }
}

#[inline(always)]
fn counts<S: Simd>(quad: Quad<S>) -> [u64; 4] {
    quad.words().map(|word| u64::from(word.count_ones()))
}

/// The pawns whose line's piece is gone.
#[inline(always)]
fn heirs<S: Simd>(simd: S, pieces: [Quad<S>; 5]) -> Quad<S> {
    let mut vacant_lines = Quad::new(simd, [0; 4]);
    for kind in Kind::OFFICERS {
        let (files, ranks) =
            (Board::lines_of(Seat::Red, kind).0, Board::lines_of(Seat::Blue, kind).0);
        vacant_lines = vacant_lines
            | pieces[kind.index()].none() & Quad::new(simd, [files, ranks, files, ranks]);
    }
    pieces[0] & vacant_lines
}

/// Each seat's state in the groups of material, kings, points and mobility.
#[inline(always)]
fn historic_states<S: Simd>(
    simd: S,
    position: &Position,
    pieces: [Quad<S>; 5],
    slides: Quad<S>,
) -> [[u64; 4]; 4] {
    let ([pawns, boat, horse, elephant, king], quad) = (pieces, |words| Quad::new(simd, words));
    let (mut kings, mut has_king) = (king.then(1), king.then(1));
    let taken = quad([position.kings_taken().bits().into(); 4]);
    for bits in [[1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]] {
        let is_taken = taken >> quad(bits) & 1;
        has_king = has_king.next_seat();
        kings = kings.times_three() + is_taken + (is_taken | has_king);
    }
    let officers = boat.then(1) | horse.then(2) | elephant.then(4) | king.then(8);
    let points = position.points().map(|points| u64::from(points / 3).min(15));
    [(quad(counts(pawns)) << 4 | officers).words(), kings.words(), points, counts(slides)]
}

/// The same groups in `modern`: pawns × bishop × knight × up to two boats, or else out with or without a
/// king; the gap in points to the next seat; the lead over the opposite one; and half the sliding moves.
#[inline(always)]
fn modern_states<S: Simd>(
    position: &Position,
    pieces: [Quad<S>; 5],
    slides: Quad<S>,
) -> [[u64; 4]; 4] {
    let [pawns, bishop, knight, boats, _] = pieces;
    let officers =
        (bishop.then(1) + knight.then(2) + boats.then(4) + (boats & (boats + !0)).then(4)).words();
    let (pawns, slides, points) = (counts(pawns), counts(slides), position.points().map(i64::from));
    let mut states = [[0; 4]; 4];
    for seat in Seat::ALL {
        let (own, gap) =
            (seat.index(), |steps| points[seat.index()] - points[seat.plus(steps).index()]);
        states[0][own] = match position.out().contains(seat) {
            true => 12 + u64::from(position.board().has(seat, Kind::King)),
            false => pawns[own].min(4) << 4 | officers[own],
        };
        states[1][own] = (26 + gap(1).clamp(-26, 26)) as u64;
        states[2][own] = gap(2).min(8 + (gap(2) - 8).max(0) / 3).clamp(0, 15) as u64;
        states[3][own] = (slides[own] / 2).min(14);
    }
    states
}

/// In hundredths of the limit: bands of eight at first, and of two or three near the end.
#[inline(always)]
fn quiet_band(position: &Position) -> usize {
    let turns = match (usize::from(position.quiet_turns()), position.rules().family) {
        (turns, Family::Historic) => turns,
        (turns, Family::Modern) => 100 * turns / usize::from(position.quiet_limit()),
    };
    if turns < 64 { turns / 8 } else { (8 + (turns - 64) * 4 / 9).min(23) }
}
