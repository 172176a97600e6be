//! One network in floats, with the moments of Adam, as the learner holds it.

use rand::Rng as Random;

use crate::eval::Variants;
use crate::eval::nnue::Network;
use crate::eval::nnue::features::{BIAS, FEATURES};
use crate::eval::nnue::layers::{ONE, Row, round_small};
use crate::eval::nnue::shape::{BLOCK, HIDDEN, PAIRS, Shape};

/// The first layer is trained in tiles of this many pairs, so that a batch's slopes for one tile stay
/// in the processor's cache.
pub const TILE: usize = 32;
pub const TILES: usize = PAIRS / TILE;

/// Weights, the running mean of their gradient, and that of its square.
pub type WithMoments<T> = [T; 3];
/// The moments start as if the gradient had been large, so that the first steps are small.
const FIRST_MOMENTS: WithMoments<f32> = [0.0, 0.0, 1.0];

/// The limit on the bias and on the weights of the later layers, which keeps their sums far from overflowing.
pub const LARGEST_WEIGHT: f32 = 4.0;

/// The limit on a feature's weights. Those that a move can change must fit a
/// [`ByteRow`](crate::eval::nnue::byte_rows::ByteRow).
#[inline(always)]
pub fn largest_weight(feature: usize) -> f32 {
    if feature == BIAS { LARGEST_WEIGHT } else { 0.48 }
}

/// The left and the right halves of a tile's pairs, for one feature.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Tile(pub WithMoments<[[f32; TILE]; 2]>);

impl Tile {
    /// Writes the weights into their place in a row, as multiples of `step`.
    #[inline(always)]
    pub fn quantise(&self, tile: usize, step: i16, row: &mut Row) {
        for (half, weights) in self.0[0].iter().enumerate() {
            for (rounded, weight) in row.0[half * TILES + tile].iter_mut().zip(weights) {
                *rounded = (round_small(weight * f32::from(ONE / step)) as i16).wrapping_mul(step);
            }
        }
    }
}

pub struct Weights {
    pub variants: Variants,
    pub shape: Shape,
    /// In the order of a network's rows.
    pub rows: Vec<[Tile; TILES]>,
    pub floats: WithMoments<Vec<f32>>,
}

pub fn scatter<'a>(
    numbers: impl IntoIterator<Item = &'a mut f32>,
    size: f32,
    random: &mut impl Random,
) {
    numbers.into_iter().for_each(|number| *number = random.random_range(-size..size));
}

impl Weights {
    pub fn zero(variants: Variants, shape: Shape) -> Self {
        let row = [Tile(FIRST_MOMENTS.map(|number| [[number; TILE]; 2])); TILES];
        let floats = FIRST_MOMENTS.map(|number| vec![number; shape.floats()]);
        Self { variants, shape, rows: vec![row; shape.blocks * FEATURES], floats }
    }

    /// Small random weights, with every unit in the range where it learns.
    pub fn random(variants: Variants, random: &mut impl Random) -> Self {
        let (mut weights, shape) = (Self::zero(variants, Shape::FIRST), Shape::FIRST);
        (0..PAIRS).for_each(|pair| weights.scatter_pair(pair, random));
        let [floats, ..] = &mut weights.floats;
        scatter(&mut floats[shape.hidden(0).weights()], (6.0 / PAIRS as f32).sqrt(), random);
        scatter(&mut floats[shape.output(0).weights()], (1.0 / HIDDEN as f32).sqrt(), random);
        floats[shape.hidden(0).biases()].fill(0.3);
        weights
    }

    pub fn of(network: &Network) -> Self {
        let mut weights = Self::zero(network.variants.clone(), network.shape);
        for (tiles, Row(row)) in weights.rows.iter_mut().zip(&network.rows) {
            for (index, lanes) in row.iter().enumerate() {
                let widened = lanes.map(|weight| f32::from(weight) / f32::from(ONE));
                tiles[index % TILES].0[0][index / TILES] = widened;
            }
        }
        weights.floats[0].clone_from(&network.floats);
        weights
    }

    /// Gives a pair small random weights, with both of its sums in the range where they learn.
    pub fn scatter_pair(&mut self, pair: usize, random: &mut impl Random) {
        let rows = self.rows[pair / PAIRS * FEATURES..][..FEATURES].iter_mut();
        for (feature, tiles) in rows.enumerate() {
            let Tile([weights, mean, square]) = &mut tiles[pair % PAIRS / TILE];
            for half in 0..2 {
                let weight = if feature == BIAS { 0.4 } else { random.random_range(-0.02..0.02) };
                weights[half][pair % TILE] = weight;
                mean[half][pair % TILE] = FIRST_MOMENTS[1];
                square[half][pair % TILE] = FIRST_MOMENTS[2];
            }
        }
    }

    /// Brings the first layer within [`largest_weight`], which a net of version 0.1.0 exceeds.
    pub fn clip_rows(&mut self) {
        for (place, tiles) in self.rows.iter_mut().enumerate() {
            let largest = largest_weight(place % FEATURES);
            let weights =
                tiles.iter_mut().flat_map(|Tile([weights, ..])| weights.as_flattened_mut());
            weights.for_each(|weight| *weight = weight.clamp(-largest, largest));
        }
    }

    /// The same judgement in a shape that is nowhere smaller, and in which each head is split into as
    /// many. With other features it is only much the same. A new block is random, and has no weight in the next layer yet. A copy of an
    /// old block would stay nearly the same as that.
    pub fn grown(&self, shape: Shape, random: &mut impl Random) -> Self {
        let (old, mut new) = (self.shape, Self::zero(self.variants.clone(), shape));
        new.rows[..self.rows.len()].copy_from_slice(&self.rows);
        (old.blocks * PAIRS..shape.blocks * PAIRS).for_each(|pair| new.scatter_pair(pair, random));
        let ([from, ..], [to, ..]) = (&self.floats, &mut new.floats);
        let mut layers = Vec::new();
        for head in 0..shape.heads {
            let parent = head * old.heads / shape.heads;
            let source = old.output(parent);
            let copy = shape.output(head);
            to[copy.weights()].copy_from_slice(&from[source.weights()]);
            to[copy.biases()].copy_from_slice(&from[source.biases()]);
            layers.push((old.hidden(parent), shape.hidden(head)));
        }
        if old.has_policy {
            to[shape.move_rows()].copy_from_slice(&from[old.move_rows()]);
            layers.push((old.policy(), shape.policy()));
        } else if shape.has_policy {
            scatter(&mut to[shape.move_rows()], 0.2, random);
            scatter(&mut to[shape.policy().biases()], 0.3, random);
        }
        for (source, copy) in layers {
            to[copy.biases()].copy_from_slice(&from[source.biases()]);
            to[copy.weights()][..source.weights().len()].copy_from_slice(&from[source.weights()]);
        }
        new
    }

    /// The first layer, in multiples of `step`.
    pub fn quantised_rows(&self, step: i16) -> Vec<Row> {
        let mut rows = vec![Row::ZERO; self.rows.len()];
        for (row, tiles) in rows.iter_mut().zip(&self.rows) {
            tiles.iter().enumerate().for_each(|(index, tile)| tile.quantise(index, step, row));
        }
        rows
    }

    /// Visits all weights in the order of a net file, and then each of their moments likewise.
    pub fn for_each_part(&mut self, mut visit: impl FnMut(&mut [f32])) {
        for (part, floats) in self.floats.iter_mut().enumerate() {
            for tiles in &mut self.rows {
                for index in 0..BLOCK / TILE {
                    visit(&mut tiles[index % TILES].0[part][index / TILES]);
                }
            }
            visit(floats);
        }
    }
}
