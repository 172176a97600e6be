//! One network, ready to run.

use pulp::cast;

use super::features::FEATURES;
use super::layers::{Dense, Lanes, ONE, PAIR_ONE, Row, requantise, round_small};
use super::moves::MoveFeatures;
use super::shape::{HIDDEN, OUTPUTS, Shape};
use super::simd::{LANES, Simd};
use crate::eval::Variants;
use crate::game::Position;

pub struct Network {
    pub variants: Variants,
    pub shape: Shape,
    /// For each block, a row for each of the [`FEATURES`].
    pub rows: Vec<Row>,
    /// The other weights as they were trained, in the order that `shape` gives.
    pub floats: Vec<f32>,
    heads: Vec<(Dense<2>, Dense<1>)>,
    policy: Option<Policy>,
}

pub struct Policy {
    layer: Dense<2>,
    rows: Vec<Lanes>,
}

impl Network {
    pub fn new(variants: Variants, shape: Shape, rows: Vec<Row>, floats: Vec<f32>) -> Self {
        let on_pairs = |span| Dense::new(&floats, span, PAIR_ONE, PAIR_ONE);
        let head = |head| {
            (on_pairs(shape.hidden(head)), Dense::new(&floats, shape.output(head), ONE, i16::MAX))
        };
        let heads = (0..shape.heads).map(head).collect();
        let policy = shape.has_policy.then(|| {
            let round = |weight| round_small(weight * f32::from(ONE)) as i16;
            let rows = floats[shape.move_rows()].as_chunks::<HIDDEN>().0.iter();
            let rows = rows.map(|row| Lanes(row.map(round))).collect();
            Policy { layer: on_pairs(shape.policy()), rows }
        });
        Self { variants, shape, rows, floats, heads, policy }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Row; FEATURES]> {
        self.rows.as_chunks().0.iter()
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    #[inline(always)]
    pub fn outputs<S: Simd>(
        &self,
        simd: S,
        pairs: &[Lanes],
        position: &Position,
    ) -> [f32; OUTPUTS] {
        let (hidden, output) = &self.heads[self.shape.head_for(position)];
        let [outputs] = output.apply(simd, &[requantise(&hidden.apply(simd, pairs), 0.0)]);
        std::array::from_fn(|index| outputs[index])
    }
}

impl Policy {
    /// What the position makes of each unit of a move.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, simd: S, pairs: &[Lanes]) -> Lanes {
        requantise(&self.layer.apply(simd, pairs), -31.0)
    }

    #[inline(always)]
    pub fn logit<S: Simd>(&self, simd: S, weights: Lanes, features: MoveFeatures) -> f32 {
        let zero = simd.splat([0; 2]);
        let mut units = zero;
        for feature in features {
            units = simd.add(units, cast(self.rows[usize::from(feature)]));
        }
        let products: [i32; LANES / 2] = cast(simd.dot(zero, simd.max(units, zero), cast(weights)));
        products.into_iter().fold(0, i32::wrapping_add) as f32 / (f32::from(ONE) * f32::from(ONE))
    }
}
