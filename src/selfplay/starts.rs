//! Where games of self-play begin. Good play from the usual start never reaches many positions that
//! people set up or blunder into, and a net that has not met them judges them badly.

use crate::game::{
    Bitboard, Board, Family, Kind, Piece, Position, Rng, Seat, Setup, Square, Variant,
};

/// The chance that a piece is lost is counted in these.
const PARTS: usize = 32;

/// The per cents of the games that do not begin at the usual start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Starts {
    /// The armies are at home, and some have lost far more pieces than others.
    pub lopsided: u32,
    /// The pieces that are left stand anywhere.
    pub random: u32,
}

impl Starts {
    pub fn draw(self, variant: Variant, rng: &mut Rng) -> Position {
        let ticket = if self == Self::default() { 0 } else { rng.below(100) as u32 };
        if ticket >= self.lopsided + self.random {
            return Position::start(variant);
        }
        loop {
            let setup = match ticket < self.lopsided {
                true => after_losses(variant, lopsided_losses(rng), rng),
                false => scattered(after_losses(variant, heavy_losses(rng), rng), variant, rng),
            };
            let setup = Setup { seat: Seat::from_index(rng.below(4)), ..setup };
            if let Some(position) = setup.validate(variant).ok().filter(|it| !it.is_over()) {
                return position;
            }
        }
    }
}

/// Each seat's chance to have lost a piece, which is low for most.
fn lopsided_losses(rng: &mut Rng) -> [usize; 4] {
    [(); 4].map(|()| rng.below(PARTS).min(rng.below(PARTS)))
}

/// The same, and high for most, so that many games begin in an ending.
fn heavy_losses(rng: &mut Rng) -> [usize; 4] {
    let least = rng.below(PARTS).max(rng.below(PARTS));
    [(); 4].map(|()| least + rng.below(PARTS + 1 - least))
}

/// The usual start without the lost pieces, which the others have scored. One seat has taken most.
fn after_losses(variant: Variant, losses: [usize; 4], rng: &mut Rng) -> Setup {
    let start = Position::start(variant);
    let is_modern = variant.rules().family == Family::Modern;
    let hunter = Seat::from_index(rng.below(4));
    let mut setup = start.setup();
    for (square, piece) in start.board().iter() {
        let seat = piece.seat();
        let is_king = piece.kind() == Kind::King;
        // A modern army dies with its king, so the king is lost less often.
        let parts = if is_king && is_modern { 3 * PARTS } else { PARTS };
        if rng.below(parts) >= losses[seat.index()] {
            continue;
        }
        let by_hunter = hunter != seat && rng.below(2) == 0;
        let captor = if by_hunter { hunter } else { seat.plus(1 + rng.below(3)) };
        setup.board.take(square);
        setup.points[captor.index()] += u16::from(start.prize(piece));
        if is_king && !is_modern {
            setup.kings_taken.insert(captor, seat);
        }
    }
    setup
}

/// Puts each piece on any square. Some pawns have promoted, and some games are near the quiet limit.
fn scattered(setup: Setup, variant: Variant, rng: &mut Rng) -> Setup {
    let rules = variant.rules();
    let mut board = Board::EMPTY;
    for (_, mut piece) in setup.board.iter() {
        let seat = piece.seat();
        if piece.kind() == Kind::Pawn && rules.family == Family::Modern && rng.below(6) == 0 {
            piece = Piece::new(seat, Kind::Rook);
        }
        let mut barred = board.occupied();
        if piece.kind() == Kind::Pawn {
            barred |= Bitboard::far_edge(seat) | Bitboard::far_edge(seat.plus(2));
        }
        let free: Vec<Square> = (!barred).into_iter().collect();
        board.put(free[rng.below(free.len())], piece);
    }
    let quiet_turns = if rng.below(4) == 0 { rng.below(rules.quiet_limit.into()) } else { 0 };
    Setup { board, quiet_turns: quiet_turns as u8, ..setup }
}
