//! One network, ready to run.

use pulp::cast;

use super::byte_rows::ByteRow;
use super::dense::{OutputLayer, PairLayer};
use super::features::{BIAS, FEATURES};
use super::layers::{Lanes, ONE, Pairs, Row, round_small};
use super::moves::MoveFeatures;
use super::shape::{HIDDEN, OUTPUTS, Shape};
use super::simd::Simd;
use crate::eval::Variants;
use crate::game::Position;

pub struct Network {
    pub variants: Variants,
    pub shape: Shape,
    /// For each block, a row for each of the [`FEATURES`].
    pub rows: Vec<Row>,
    /// The other weights as they were trained, in the order that `shape` gives.
    pub floats: Vec<f32>,
    /// The same rows, if they all fit. That of the bias, which no move changes, need not.
    byte_rows: Option<Vec<ByteRow>>,
    heads: Vec<(PairLayer, OutputLayer)>,
    policy: Option<Policy>,
}

pub struct Policy {
    layer: PairLayer,
    rows: Vec<Lanes>,
}

impl Network {
    pub fn new(variants: Variants, shape: Shape, rows: Vec<Row>, floats: Vec<f32>) -> Self {
        let on_pairs = |span| PairLayer::new(&floats, span);
        let head =
            |head| (on_pairs(shape.hidden(head)), OutputLayer::new(&floats, shape.output(head)));
        let heads = (0..shape.heads).map(head).collect();
        let policy = shape.has_policy.then(|| {
            let round = |weight| round_small(weight * f32::from(ONE)) as i16;
            let rows = floats[shape.move_rows()].as_chunks::<HIDDEN>().0.iter();
            let rows = rows.map(|row| Lanes(row.map(round))).collect();
            Policy { layer: on_pairs(shape.policy()), rows }
        });
        let in_bytes =
            |(place, row)| ByteRow::of(if place % FEATURES == BIAS { &Row::ZERO } else { row });
        let byte_rows = rows.iter().enumerate().map(in_bytes).collect();
        Self { variants, shape, rows, floats, byte_rows, heads, policy }
    }

    pub fn blocks(&self) -> &[[Row; FEATURES]] {
        self.rows.as_chunks().0
    }

    pub fn blocks_of_bytes(&self) -> Option<&[[ByteRow; FEATURES]]> {
        Some(self.byte_rows.as_ref()?.as_chunks().0)
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    #[inline(always)]
    pub fn outputs<S: Simd>(
        &self,
        simd: S,
        pairs: &[Pairs],
        position: &Position,
    ) -> [f32; OUTPUTS] {
        let (hidden, output) = &self.heads[self.shape.head_for(position)];
        output.apply(simd, &hidden.apply(simd, pairs, true))
    }
}

impl Policy {
    /// What the position makes of each unit of a move.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, simd: S, pairs: &[Pairs]) -> Lanes {
        self.layer.apply(simd, pairs, false)
    }

    #[inline(always)]
    pub fn logit<S: Simd>(&self, simd: S, weights: Lanes, features: MoveFeatures) -> f32 {
        let zero = simd.splat(0);
        let mut units = zero;
        for feature in features {
            units = simd.add(units, cast(self.rows[usize::from(feature)]));
        }
        let products = simd.dot(zero, simd.max(units, zero), cast(weights));
        simd.total(products) as f32 / (f32::from(ONE) * f32::from(ONE))
    }
}
