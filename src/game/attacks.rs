//! The squares that each piece attacks, from tables made at compile time.

use std::hint::select_unpredictable;

use super::{Bitboard, Kind, Piece, Seat, Square};

const fn leaps(steps: &[(i8, i8)]) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        let (from, (right, up)) = (index % 64, steps[index / 64]);
        let (file, rank) = ((from % 8) as i8 + right, (from / 8) as i8 + up);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            table[from].0 |= 1 << (rank * 8 + file);
        }
        index += 1;
    }
    table
}

/// What a piece attacks whatever stands between: the pawns by seat, and then the other kinds.
#[rustfmt::skip]
static LEAPS: [[Bitboard; 64]; 8] = [
    leaps(&[(-1, 1), (1, 1)]),
    leaps(&[(1, 1), (1, -1)]),
    leaps(&[(-1, -1), (1, -1)]),
    leaps(&[(-1, 1), (-1, -1)]),
    leaps(&[(2, 2), (2, -2), (-2, 2), (-2, -2)]),
    leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]),
    leaps(&[]),
    leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]),
];

/// The reach along one line of eight, by place on the line and by its six inner squares.
/// `stride` is the distance in bits between neighbours on the line.
const fn slides(stride: usize) -> [[u64; 64]; 8] {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 * 8 {
        let (from, inner, to) = (index / 512, index / 8 % 64, index % 8);
        let (low, high) = if from < to { (from, to) } else { (to, from) };
        if from != to && (inner << 1) & ((1 << high) - (2 << low)) == 0 {
            table[from][inner] |= 1 << (to * stride);
        }
        index += 1;
    }
    table
}

static ALONG_RANK: [[u64; 64]; 8] = slides(1);
static ALONG_FILE: [[u64; 64]; 8] = slides(8);

/// Multiplying file a by this gathers ranks 1 to 8 into the top byte.
const GATHER_FILE: u64 = 0x0102_0408_1020_4080;

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        table[from][0] |= ((from % 8 + to / 8 == to % 8 + from / 8) as u64) << to;
        table[from][1] |= ((from % 8 + from / 8 == to % 8 + to / 8) as u64) << to;
        index += 1;
    }
    table
};

/// The squares that any of `seat`'s `pawns` attacks.
#[inline(always)]
pub fn pawns(seat: Seat, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(seat);
    ahead.forward(seat.plus(1)) | ahead.forward(seat.plus(3))
}

#[inline(always)]
pub fn elephant(from: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (usize::from(from.file()), usize::from(from.rank()));
    let on_rank = occupied.0 >> (rank * 8 + 1) & 63;
    let on_file = (occupied.0 >> file & Bitboard::FILE_A.0).wrapping_mul(GATHER_FILE) >> 57 & 63;
    Bitboard(
        ALONG_RANK[file][on_rank as usize] << (rank * 8)
            | ALONG_FILE[rank][on_file as usize] << file,
    )
}

/// A diagonal has one square of a file, so it can be folded into a rank and spread out again.
#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let along = |diagonal: u64| {
        let inner = (occupied.0 & diagonal).wrapping_mul(Bitboard::FILE_A.0) >> 57 & 63;
        ALONG_RANK[usize::from(from.file())][inner as usize].wrapping_mul(Bitboard::FILE_A.0)
            & diagonal
    };
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(along(rising) | along(falling))
}

/// The squares to which `piece` can move from `from`, if its army stands on `own`.
#[inline(always)]
pub fn targets(piece: Piece, from: Square, occupied: Bitboard, own: Bitboard) -> Bitboard {
    let attacked = of(piece, from, occupied) & !own;
    let of_pawn = attacked & occupied | Bitboard::of(from).forward(piece.seat()) & !occupied;
    select_unpredictable(piece.kind_index() == Kind::Pawn.index(), of_pawn, attacked)
}

/// The squares on which `piece`, standing on `from`, could capture. A branch on the kind would be hard to
/// predict, so every way of moving is worked out, unless the compiler knows the kind.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let is_elephant = piece.kind_index() == Kind::Elephant.index();
    let attacked = select_unpredictable(is_elephant, elephant(from, occupied), leap(piece, from));
    select_unpredictable(piece.kind() == Kind::Bishop, bishop(from, occupied), attacked)
}

/// The same for a piece of the historic game. This does branch, which is quicker in a loop over one piece's squares.
#[inline(always)]
pub fn of_historic(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    if piece.kind() == Kind::Elephant { elephant(from, occupied) } else { leap(piece, from) }
}

#[inline(always)]
fn leap(piece: Piece, from: Square) -> Bitboard {
    let kind = piece.kind_index();
    let row = select_unpredictable(kind == Kind::Pawn.index(), piece.seat().index(), 3 + kind);
    LEAPS[row % 8][from.index()]
}
