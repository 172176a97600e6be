//! The numbering of a phase's positions, as *nodes*.
//!
//! Each officer is an axis of an array. Positions that are mirror images of each other share a node: the
//! first axis holds one square of each set of mirrored ones, which is 10 of 64 if all symmetries hold.

use super::phase::{Address, Range, Squares};
use crate::game::{Bitboard, Square};

const SYMMETRIES: usize = 8;

fn mirrored(square: Square, symmetry: usize) -> Square {
    let flip = |line: u8, bit: usize| if symmetry & bit == 0 { line } else { 7 - line };
    let file = flip(square.file(), 1);
    let rank = flip(square.rank(), 2);
    if symmetry & 4 == 0 { Square::new(file, rank) } else { Square::new(rank, file) }
}

pub struct Layout {
    /// For each officer, the squares along its axis.
    axes: Vec<Vec<Square>>,
    /// For each symmetry and officer, what each square adds to the node.
    offsets: Vec<[u32; 64]>,
    /// For each square of the first officer, a bit for each symmetry that takes it onto its axis.
    folds: [u8; 64],
    /// One of the positions, for the squares of the pawns.
    example: Squares,
    pieces: usize,
    size: usize,
}

impl Layout {
    pub fn new(address: &Address) -> Self {
        let ranges = Vec::from_iter(address.phase.members.iter().map(|member| member.range));
        let keeps = |range: &Range, symmetry| match range {
            Range::Fixed(..) => symmetry == 0,
            _ => range
                .squares()
                .into_iter()
                .all(|it| range.squares().contains(mirrored(it, symmetry))),
        };
        let holds = |&symmetry: &usize| ranges.iter().all(|range| keeps(range, symmetry));
        let symmetries = Vec::from_iter((0..SYMMETRIES).filter(holds));
        let lowest = |square| symmetries.iter().map(|&it| mirrored(square, it)).min();

        let officers = ranges.iter().filter(|range| !matches!(range, Range::Fixed(..)));
        let mut axes = Vec::from_iter(officers.map(|range| Vec::from_iter(range.squares())));
        if let Some(first) = axes.first_mut() {
            first.retain(|&square| lowest(square) == Some(square));
        }
        let mut folds = [0; 64];
        for square in Square::all() {
            for (index, &symmetry) in symmetries.iter().enumerate() {
                let is_lowest = Some(mirrored(square, symmetry)) == lowest(square);
                folds[square.index()] |= u8::from(is_lowest) << index;
            }
        }

        let mut size = 1;
        let mut plain = vec![[0; 64]; axes.len()];
        for (axis, offsets) in axes.iter().zip(&mut plain).rev() {
            for (index, square) in axis.iter().enumerate() {
                offsets[square.index()] = (index * size) as u32;
            }
            size *= axis.len();
        }
        let seen_by = |symmetry, offsets: &[u32; 64]| {
            std::array::from_fn(|at| offsets[mirrored(Square::from_index(at), symmetry).index()])
        };
        let offsets = symmetries.iter().flat_map(|&it| plain.iter().map(move |of| seen_by(it, of)));
        let offsets = offsets.collect();
        Self { axes, offsets, folds, example: address.squares, pieces: ranges.len(), size }
    }

    /// The number of nodes. Some are of no position.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn officers(&self) -> usize {
        self.axes.len()
    }

    #[inline(always)]
    pub fn node(&self, squares: &Squares) -> usize {
        let mut folds = self.folds[squares[0].index()];
        let mut least = u32::MAX;
        while folds != 0 {
            let offsets = &self.offsets[folds.trailing_zeros() as usize * self.officers()..];
            let parts = offsets.iter().zip(&squares[..self.officers()]);
            least = least.min(parts.map(|(offsets, square)| offsets[square.index()]).sum());
            folds &= folds - 1;
        }
        least as usize
    }

    /// The position of a node, unless two pieces share a square or a mirror image has a lower node.
    #[inline(always)]
    pub fn squares(&self, node: usize) -> Option<Squares> {
        let mut squares = self.example;
        let mut rest = node;
        for (officer, axis) in self.axes.iter().enumerate().rev() {
            // The lengths of all but the first are powers of two.
            squares[officer] = axis[if officer == 0 { rest } else { rest & (axis.len() - 1) }];
            rest >>= axis.len().trailing_zeros();
        }
        let is_own = self.folds[squares[0].index()] == 1 || self.node(&squares) == node;
        (self.occupied(&squares).len() == self.pieces && is_own).then_some(squares)
    }

    #[inline(always)]
    pub fn occupied(&self, squares: &Squares) -> Bitboard {
        squares[..self.pieces].iter().fold(Bitboard::EMPTY, |all, &at| all | Bitboard::of(at))
    }
}
