//! The quiet moves of one officer, from every position of a phase at once.
//!
//! A *line* is the positions that differ only in where the officer stands. It is a board of keys, and
//! the best move from each square is a filter over that board. Several lines are filtered side by side.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::layout::Layout;
use super::phase::{Address, Squares};
use super::progress::Progress;
use super::value::{Key, NO_KEY, better};
use super::{Unsolved, vectorized};
use crate::game::{Bitboard, Kind, Piece, Square, attacks};

const LANES: usize = 8;
/// The keys of one square in each of several lines.
type Row = [Key; LANES];
/// About the nodes between two looks at the clock.
pub const CHUNK: usize = 1 << 13;
const NO_KEYS: Row = [NO_KEY; LANES];

pub struct Moves {
    officer: usize,
    /// The squares of a line.
    line: Vec<Square>,
    /// For each few lines, the nodes of each square. A square that is taken has the node after the last.
    nodes: Vec<[u32; LANES]>,
    /// The same without the triumphs, which are no quiet moves, if there can be any.
    targets: Option<Vec<[u32; LANES]>>,
    /// The squares that a leaper reaches from each, by their places in the line. The elephant has none.
    leaps: Vec<ArrayVec<u8, 8>>,
    /// While the lines are being listed: how many there are, and whether each node is in one.
    lines: usize,
    is_listed: Vec<bool>,
}

impl Moves {
    /// It has no lines until they are [listed](Self::list).
    pub fn new(address: &Address, layout: &Layout, officer: usize) -> Self {
        let piece = address.pieces[officer];
        let line = Vec::from_iter(address.phase.members[officer].range.squares());
        let leaps_from = |&from| {
            let reached = attacks::of(piece, from, Bitboard::EMPTY).into_iter();
            reached.filter_map(|to| line.binary_search(&to).ok()).map(|place| place as u8).collect()
        };
        let leapers = if piece.kind() == Kind::Elephant { &[] } else { &line[..] };
        Self {
            officer,
            leaps: leapers.iter().map(leaps_from).collect(),
            line,
            nodes: Vec::with_capacity(layout.size() / LANES + 64),
            targets: may_triumph(&address.pieces, piece).then(Vec::new),
            lines: 0,
            is_listed: vec![false; layout.size()],
        }
    }

    pub fn list(
        &mut self,
        address: &Address,
        layout: &Layout,
        progress: &mut Progress<'_>,
    ) -> Result<(), Unsolved> {
        // Each of the first nodes may start a line of its own.
        progress.chunks(layout.size(), CHUNK / 16, |nodes| {
            for node in nodes {
                let unlisted = if self.is_listed[node] { None } else { layout.squares(node) };
                unlisted.into_iter().for_each(|squares| self.add_line(address, layout, squares));
            }
        })?;
        self.is_listed = Vec::new();
        Ok(())
    }

    fn add_line(&mut self, address: &Address, layout: &Layout, mut squares: Squares) {
        let lane = self.lines % LANES;
        self.lines += 1;
        if lane == 0 {
            let nowhere = [layout.size() as u32; LANES];
            self.nodes.resize(self.nodes.len() + self.line.len(), nowhere);
            self.targets.iter_mut().for_each(|targets| targets.resize(self.nodes.len(), nowhere));
        }
        let others = layout.occupied(&squares) ^ Bitboard::of(squares[self.officer]);
        let rows = (self.nodes.len() - self.line.len()..).zip(&self.line);
        for (row, &square) in rows.filter(|&(_, &square)| !others.contains(square)) {
            squares[self.officer] = square;
            let node = layout.node(&squares);
            self.is_listed[node] = true;
            self.nodes[row][lane] = node as u32;
            if let Some(targets) = &mut self.targets
                && !is_triumph(&address.pieces, &squares)
            {
                targets[row][lane] = node as u32;
            }
        }
    }

    /// Raises each node's key in `best` to the highest of the `keys` that a move from it reaches. Both have
    /// one more key than there are nodes, which is [`NO_KEY`].
    pub fn raise(
        &self,
        best: &mut [Key],
        keys: &[Key],
        progress: &mut Progress<'_>,
    ) -> Result<(), Unsolved> {
        let keys = &keys[..best.len()];
        progress.chunks(self.nodes.len(), CHUNK / LANES, |rows| {
            let sources = self.nodes[rows.clone()].chunks_exact(self.line.len());
            let targets = self.targets.as_ref().unwrap_or(&self.nodes);
            let batches = sources.zip(targets[rows].chunks_exact(self.line.len()));
            let best = &mut *best;
            vectorized(
                #[inline(always)]
                move || {
                    let mut board = [NO_KEYS; 64];
                    let mut reached = [NO_KEYS; 64];
                    for (sources, targets) in batches {
                        for (row, nodes) in board.iter_mut().zip(targets) {
                            for lane in 0..LANES {
                                row[lane] = keys[nodes[lane] as usize];
                            }
                        }
                        self.filter(&board, &mut reached);
                        for (row, nodes) in reached.iter().zip(sources) {
                            for lane in 0..LANES {
                                let known = &mut best[nodes[lane] as usize];
                                *known = better(row[lane], *known);
                            }
                        }
                    }
                    best[best.len() - 1] = NO_KEY;
                },
            );
        })
    }

    #[inline(always)]
    fn filter(&self, board: &[Row; 64], reached: &mut [Row; 64]) {
        if self.leaps.is_empty() {
            *reached = [NO_KEYS; 64];
            for line in 0..8 {
                slide(board, reached, |step| 8 * line + step);
                slide(board, reached, |step| 8 * line + 7 - step);
                slide(board, reached, |step| 8 * step + line);
                slide(board, reached, |step| 8 * (7 - step) + line);
            }
        }
        for (row, leaps) in reached.iter_mut().zip(&self.leaps) {
            let mut best = NO_KEYS;
            for &to in leaps {
                best = better_row(&best, &board[usize::from(to % 64)]);
            }
            *row = best;
        }
    }
}

/// Goes along a rank or a file, and offers each square the best behind it, back to the last one that is taken.
#[inline(always)]
fn slide(board: &[Row; 64], reached: &mut [Row; 64], square: impl Fn(usize) -> usize) {
    let mut behind = NO_KEYS;
    for step in 0..8 {
        let here = &board[square(step)];
        reached[square(step)] = better_row(&reached[square(step)], &behind);
        let raised = better_row(&behind, here);
        behind = from_fn(|lane| if here[lane] == NO_KEY { NO_KEY } else { raised[lane] });
    }
}

#[inline(always)]
fn better_row(one: &Row, other: &Row) -> Row {
    from_fn(|lane| better(one[lane], other[lane]))
}

pub fn may_triumph(pieces: &[Piece], mover: Piece) -> bool {
    mover.kind() == Kind::Boat && pieces.iter().filter(|it| it.kind() == Kind::Boat).count() == 4
}

/// Whether a boat that has just moved has triumphed.
pub fn is_triumph(pieces: &[Piece], squares: &Squares) -> bool {
    let boats = pieces.iter().zip(squares).filter(|(piece, _)| piece.kind() == Kind::Boat);
    boats.fold(Bitboard::EMPTY, |all, (_, &square)| all | Bitboard::of(square)).is_block()
}
