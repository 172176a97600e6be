//! For every placing of two hunters, the squares on which the bare king is lost, as one bitboard.
//!
//! A dead piece is taken to block the hunters' lines for ever, though it may be captured. That can only
//! hinder them, so a win that is found here is a win whichever dead pieces go.

use crate::game::{Bitboard, Kind, Piece, Position, Square, attacks};

/// All that a hunt depends on.
#[derive(Clone, PartialEq, Eq)]
pub struct Terms {
    /// Only the second may be a pawn.
    pub movers: [Piece; 2],
    /// The squares that such a pawn stands on before it promotes.
    pub path: Bitboard,
    /// The hunter's other pieces.
    pub standing: Vec<(Square, Piece)>,
    pub dead: Bitboard,
    /// The dead kings that the bare king must not reach.
    pub barred: Bitboard,
    /// By [`Kind::index`]: whether the hunter can afford to lose such a piece as it takes the king.
    pub is_spare: [bool; 5],
    /// If there are any, the aim is to take one of these dead pieces in safety.
    pub goals: Bitboard,
}

/// What holds for one placing of the two movers.
#[derive(Clone, Copy)]
struct Placing {
    index: usize,
    /// The quiet moves of each.
    targets: [Bitboard; 2],
    /// The placing after a pawn's step.
    advanced: Option<usize>,
    own: Bitboard,
    /// Where the king is taken at once, and where it escapes whatever follows.
    caught: Bitboard,
    escaped: Bitboard,
}

pub struct Hunt {
    pub terms: Terms,
    placings: Vec<Placing>,
    /// By the hunter's moves that are needed, and by placing: where the king is lost if it is to move.
    lost: Vec<Vec<Bitboard>>,
    is_finished: bool,
}

fn index(first: Square, second: Square, is_pawn: bool) -> usize {
    (usize::from(is_pawn) * 64 + second.index()) * 64 + first.index()
}

impl Terms {
    fn placing(&self, squares: [Square; 2], second: Piece) -> Option<Placing> {
        let movers = [(squares[0], self.movers[0]), (squares[1], second)];
        let pieces = || movers.iter().chain(&self.standing);
        let own = pieces().fold(Bitboard::EMPTY, |all, &(square, _)| all | Bitboard::of(square));
        if own.len() < 2 + self.standing.len() {
            return None;
        }
        let reach =
            |&(square, piece): &(Square, Piece)| attacks::of(piece, square, own | self.dead);
        let attacked = pieces().fold(Bitboard::EMPTY, |all, piece| all | reach(piece));
        let mut escaped = self.barred;
        for &(square, piece) in pieces() {
            if !self.is_spare[piece.kind().index()] || !attacked.contains(square) {
                escaped |= Bitboard::of(square);
            }
        }
        let is_pawn = second.kind() == Kind::Pawn;
        let mut targets = movers.each_ref().map(|mover| reach(mover) & !own);
        let mut advanced = None;
        if is_pawn {
            let ahead = Bitboard::of(squares[1]).forward(second.seat()) & !(own | self.dead);
            advanced = ahead.first().map(|to| index(squares[0], to, self.path.contains(to)));
            targets[1] = Bitboard::EMPTY;
        }
        let index = index(squares[0], squares[1], is_pawn);
        Some(Placing { index, targets, advanced, own, caught: attacked, escaped })
    }

    /// The line of a pawn, up to the edge.
    pub fn path_of(pawn: Piece, square: Square) -> Bitboard {
        let seat = pawn.seat();
        let line =
            Square::all().filter(|it| it.seen_from(seat).file() == square.seen_from(seat).file());
        line.fold(Bitboard::EMPTY, |all, it| all | Bitboard::of(it)) & !Bitboard::far_edge(seat)
    }

    /// The second mover, when it is no pawn any more.
    fn officer(&self) -> Piece {
        let second = self.movers[1];
        if second.kind() == Kind::Pawn { Piece::new(second.seat(), Kind::Rook) } else { second }
    }
}

impl Hunt {
    pub fn new(terms: Terms) -> Self {
        let as_officer = Square::all().map(|square| (square, terms.officer()));
        let seconds = as_officer.chain(terms.path.into_iter().map(|at| (at, terms.movers[1])));
        let mut placings = Vec::with_capacity(64 * 72);
        for (square, second) in seconds {
            placings
                .extend(Square::all().filter_map(|first| terms.placing([first, square], second)));
        }
        let size = 64 * 64 * (1 + usize::from(!terms.path.is_empty()));
        let mut hunt = Self { terms, placings, lost: Vec::new(), is_finished: false };
        let mut reached = vec![Bitboard::EMPTY; size];
        if !hunt.terms.goals.is_empty() {
            let safe = hunt.safe(size);
            for placing in hunt.placings.iter().filter(|it| !(it.own & hunt.terms.goals).is_empty())
            {
                reached[placing.index] = safe[placing.index];
            }
        }
        hunt.lost.push(reached);
        hunt
    }

    /// Where the king can never win anything.
    fn safe(&self, size: usize) -> Vec<Bitboard> {
        let mut safe = vec![!Bitboard::EMPTY; size];
        loop {
            let fewer = self.a_move_earlier(&safe);
            if fewer == safe {
                return safe;
            }
            safe = fewer;
        }
    }

    /// Where every move of the king lets the hunter take it, or move to where it is `lost`.
    fn a_move_earlier(&self, lost: &[Bitboard]) -> Vec<Bitboard> {
        let mut earlier = vec![Bitboard::EMPTY; lost.len()];
        for &Placing { index, targets, advanced, own, caught, escaped } in &self.placings {
            let mut won = advanced.map_or(Bitboard::EMPTY, |index| lost[index]);
            for to in targets[0] {
                won |= lost[index / 64 * 64 + to.index()];
            }
            for to in targets[1] {
                won |= lost[to.index() * 64 + index % 64];
            }
            let free = !(won & !own | caught) | escaped;
            earlier[index] = !(free.neighbours() | own);
        }
        earlier
    }

    /// Looks one move further, unless that can find no more.
    pub fn deepen(&mut self) {
        let last = &self.lost[self.depth()];
        let mut next = self.a_move_earlier(last);
        next.iter_mut().zip(last).for_each(|(next, &last)| *next |= last);
        self.is_finished = next == *last;
        self.lost.extend((!self.is_finished).then_some(next));
    }

    pub fn depth(&self) -> usize {
        self.lost.len() - 1
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.placings[..]) + self.lost.len() * size_of_val(&self.lost[0][..])
    }

    /// The placing of a position, if only the two movers have moved.
    pub fn placing(&self, position: &Position) -> Option<usize> {
        let Terms { movers, standing, .. } = &self.terms;
        let board = position.board();
        let mut moved = board.army(movers[0].seat());
        for &(square, piece) in standing {
            board.at(square).filter(|&found| found == piece)?;
            moved ^= Bitboard::of(square);
        }
        let first = (moved & board.of_kind(movers[0].kind())).first()?;
        let second = (moved ^ Bitboard::of(first)).first()?;
        let is_pawn = board.at(second) != Some(self.terms.officer());
        (!is_pawn || self.terms.path.contains(second)).then(|| index(first, second, is_pawn))
    }

    /// Whether a king that is to move is lost within so many of the hunter's moves, as far as is known.
    pub fn is_lost(&self, placing: usize, king: Square, moves: usize) -> bool {
        self.lost[moves.min(self.depth())][placing].contains(king)
    }
}
