//! What a checkpoint says before its weights.

use serde::{Deserialize, Serialize};

use crate::eval::nnue::shape::{FeatureSet, MOST_BLOCKS, MOST_HEADS, Shape};
use crate::eval::{Calibration, Variants};
use crate::game::Variant;
use crate::train::learner::Learner;
use crate::train::weights::Weights;
use crate::train::{Origin, Progress, Schedule};

/// All of a run but its weights.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub schedule: Schedule,
    pub origin: Origin,
    pub data: u32,
    pub done: u32,
    pub planned: u32,
    pub is_calibrated: bool,
    pub curves: Vec<Progress>,
    pub networks: Vec<Layout>,
}

#[derive(Serialize, Deserialize)]
pub struct Layout {
    /// Each name, with the powers for the wins and for the places.
    variants: Vec<(String, f32, f32)>,
    #[serde(default)]
    features: FeatureSet,
    blocks: usize,
    heads: usize,
    has_policy: bool,
    step: i16,
}

impl Layout {
    pub fn new(variants: &Variants, shape: Shape, step: i16) -> Self {
        let Shape { features, blocks, heads, has_policy } = shape;
        let named = |&(variant, Calibration { wins, places }): &(Variant, _)| {
            (variant.name().to_owned(), wins, places)
        };
        Self {
            variants: variants.0.iter().map(named).collect(),
            features,
            blocks,
            heads,
            has_policy,
            step,
        }
    }

    /// Takes the network's weights from `rest`.
    pub fn learner(&self, rest: &mut &[[u8; 4]]) -> Option<Learner> {
        let &Self { features, blocks, heads, has_policy, step, .. } = self;
        let is_known = (1..=MOST_BLOCKS).contains(&blocks)
            && (1..=MOST_HEADS).contains(&heads)
            && (1..=16).contains(&step)
            && !self.variants.is_empty();
        let known = |&(ref name, wins, places): &(String, _, _)| {
            Some((name.parse().ok()?, Calibration { wins, places }))
        };
        let variants =
            self.variants.iter().map(known).collect::<Option<_>>().filter(|_| is_known)?;
        let mut weights =
            Weights::zero(Variants(variants), Shape { features, blocks, heads, has_policy });
        let mut is_whole = true;
        weights.for_each_part(|part| match rest.split_off(..part.len()) {
            Some(stored) => {
                part.iter_mut().zip(stored).for_each(|(it, &four)| *it = f32::from_le_bytes(four))
            }
            None => is_whole = false,
        });
        is_whole.then(|| Learner::new(weights, step))
    }
}
