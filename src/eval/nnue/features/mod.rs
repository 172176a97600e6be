//! What the network is told about a position.
//!
//! Each feature is a fact that holds or does not. Seats are counted from the mover, and the board is
//! turned to put the mover in Red's place. The facts are worked out for all four seats at once, as
//! bitboards and small numbers, and only those that differ from another position's are listed.
//!
//! A network of `modern` has the same layout. Its kinds stand in the places of the historic ones, by
//! `Kind::index`, and the comments say where else it differs.
//!
//! A change of meaning here changes [`FeatureSet::hash`], and stored nets then need a migration.

mod active;
mod change;
mod compress;
mod listing;

pub use active::Active;
pub use change::{Change, Lists};

use pulp::cast;

use super::quad::Quad;
use super::shape::FeatureSet;
use super::simd::{LANES, Simd};
use crate::game::{Board, Family, Kind, Position, Seat};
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

/// Groups of features of which exactly one holds for each seat. For each: its first feature, and how far on
/// that of the next seat is.
const GROUPS: [(usize, usize); 8] = [
    (SAFETY, 4 * 49),
    (SAFETY + 49, 4 * 49),
    (SAFETY + 2 * 49, 4 * 49),
    (SAFETY + 3 * 49, 4 * 49),
    (MATERIAL, 5 * 16),
    (KINGS, 2 * 27),
    (POINTS, 16),
    (MOBILITY, 15),
];
/// By mover: each seat's first feature in each group. A seat's word has four groups, of 16 bits each.
static FIRST_STATES: [[[u64; 4]; 2]; 4] = {
    let mut table = [[[0; 4]; 2]; 4];
    let mut index = 0;
    while index < 16 * GROUPS.len() {
        let (group, seat, mover) = (index / 16, index / 4 % 4, index % 4);
        let (first, stride) = GROUPS[group];
        let feature = first + stride * ((4 + seat - mover) % 4);
        table[mover][group / 4][seat] |= (feature as u64) << (16 * (group % 4));
        index += 1;
    }
    table
};
/// The ways to attack: each kind in one move, each in two, and the uncovered elephant.
const WAYS: usize = 11;

/// The facts of one position. The arrays of four go by [`Seat::index`].
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Features {
    /// The feature of each seat in each of the [`GROUPS`].
    states: [u16; LANES],
    /// For each way and attacker, the victims.
    threats: [[u64; 4]; WAYS],
    /// For each attacker, the pieces that a third seat attacks.
    contested: [u64; 4],
    /// The pieces that their own seat guards.
    guarded: u64,
    heirs: u64,
    board: Board,
    /// The features of the table and of the quiet turns.
    stage: [u16; 2],
    mover: Seat,
}

impl Features {
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, position: &Position, set: FeatureSet) -> Self {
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
        let by = once[0] | once[1] | once[2] | once[3] | once[4];
        let safe_squares = !(own | by.others());
        // Where an officer may make the first of two moves, and the victims of the second.
        let (stops, far_prey) = match set {
            FeatureSet::Full => (!own, prey),
            FeatureSet::Lean => (safe_squares, prey & !of_kind(Kind::Pawn)),
        };
        let twice = [
            (once[0] & prey | pawns.forward() & empty).pawn(),
            if is_modern { (diagonal & stops).bishop(empty) } else { (diagonal & stops).boat() },
            (once[2] & stops).horse(),
            (once[3] & stops).elephant(empty),
            (once[4] & stops).king(),
        ];
        // One move of a seat's own piece uncovers its elephant. In `modern`, any seat's may do so in time.
        let uncovered = match is_modern {
            true => {
                elephant.elephant(empty | once[3] & living) & !once[3]
                    | boat.bishop(empty | diagonal & living) & !diagonal
            }
            false => elephant.elephant(empty | once[3] & own) & !once[3],
        };
        let mut threats = [(uncovered & far_prey).words(); WAYS];
        for kind in 0..5 {
            threats[kind] = (once[kind] & prey).words();
            threats[5 + kind] = (twice[kind] & far_prey & !once[kind]).words();
        }

        let by_next = by.next_seat();
        let by_opposite = by_next.next_seat();
        let by_last = by_opposite.next_seat();
        let mut safety = [quad([0; 4]); 4];
        for index in 0..4 {
            let (piece, safe) = (pieces[index + 1], once[index + 1] & safe_squares);
            let watchers = (piece & by).then(3)
                + (piece & by_next).then(6)
                + (piece & by_opposite).then(12)
                + (piece & by_last).then(24);
            let exits = safe.then(1) + (safe & (safe + !0)).then(1);
            safety[index] = piece.then(1) + watchers + exits;
        }
        let holdings = match is_modern {
            true => modern_states(simd, position, pieces, (diagonal | once[3]) & !own),
            false => historic_states(simd, position, pieces, once[3] & !own),
        };
        let table =
            5 * Profile::of(position.variant()).net_input + own.seats().count_ones() as usize;
        let [first_safety, first_holdings] = FIRST_STATES[position.seat().index()];
        let states = [packed(safety) + quad(first_safety), packed(holdings) + quad(first_holdings)];

        Self {
            states: cast(states.map(Quad::words)),
            threats,
            contested: (by & prey).others().words(),
            guarded: (by & own).union(),
            heirs: if is_modern {
                !living & !of_kind(Kind::King) & board.occupied().0
            } else {
                heirs(simd, pieces).union()
            },
            board: *board,
            stage: [(TABLE + table) as u16, (QUIET + quiet_band(position)) as u16],
            mover: position.seat(),
        }
    }
}

/// Four small numbers in each seat's word.
#[inline(always)]
fn packed<S: Simd>([first, second, third, fourth]: [Quad<S>; 4]) -> Quad<S> {
    first | second << 16 | third << 32 | fourth << 48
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
) -> [Quad<S>; 4] {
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
    [quad(counts(pawns)) << 4 | officers, kings, quad(points), quad(counts(slides))]
}

/// The same groups in `modern`: pawns × bishop × knight × up to two boats, or else out with or without a
/// king; the gap in points to the next seat; the lead over the opposite one; and half the sliding moves.
#[inline(always)]
fn modern_states<S: Simd>(
    simd: S,
    position: &Position,
    pieces: [Quad<S>; 5],
    slides: Quad<S>,
) -> [Quad<S>; 4] {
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
    states.map(|words| Quad::new(simd, words))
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
