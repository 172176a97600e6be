//! Giving new random weights to units that have died as the network learned. What little they did is
//! first handed to the biases or to another unit, so the network judges as before.

use rand::Rng as Random;

use super::backprop::pairs_of;
use super::learner::Learner;
use super::weights::{Weights, scatter};
use crate::eval::nnue::shape::{HIDDEN, OUTPUTS, PAIRS, Span};
use crate::selfplay::Example;

/// With fewer examples than this, a unit that seems dead may only be rare.
const LEAST_EXAMPLES: usize = 5000;
const LEAST_EXAMPLES_OF_HEAD: usize = 1000;
/// A pair whose product, from 0 to 1, never varies by this much is dead.
const LEAST_RANGE: f32 = 0.01;
/// A pair repeats another if that explains this share of its variance, over so many examples. One with less
/// than the least variance is seldom on, and could match by chance.
const REPEATING_SHARE: f32 = 0.995;
const REPEATING_EXAMPLES: usize = 4096;
const LEAST_VARIANCE: f32 = 1e-4;

/// What can stand in for a pair: a constant, and perhaps a multiple of another pair.
struct Substitute {
    constant: f32,
    other: Option<(usize, f32)>,
}

impl Learner {
    /// Returns how many units were revived.
    pub fn revive(&mut self, examples: &[Example], random: &mut impl Random) -> usize {
        if examples.len() < LEAST_EXAMPLES {
            return 0;
        }
        let set = self.weights.shape.features;
        let products = |example: &Example| pairs_of(set, self.rows(), &example.position);
        let inputs: Vec<_> = examples.iter().map(products).collect();
        let weights = &mut self.weights;
        let mut revived = 0;
        for head in 0..weights.shape.heads {
            let is_own =
                |(example, _): &(&Example, _)| weights.shape.head_for(&example.position) == head;
            let own: Vec<_> =
                examples.iter().zip(&inputs).filter(is_own).map(|(_, it)| it).collect();
            if own.len() >= LEAST_EXAMPLES_OF_HEAD {
                revived += revive_hidden(weights, head, &own, random);
            }
        }
        for (pair, substitute) in substitutes(&inputs) {
            hand_over(weights, pair, &substitute);
            weights.scatter_pair(pair, random);
            revived += 1;
        }
        self.requantise();
        revived
    }
}

/// Revives the hidden units of a head that are never above zero.
fn revive_hidden(
    weights: &mut Weights,
    head: usize,
    inputs: &[&Vec<f32>],
    random: &mut impl Random,
) -> usize {
    let hidden = weights.shape.hidden(head);
    let output = weights.shape.output(head);
    let [floats, ..] = &mut weights.floats;
    let is_dead = |unit: &usize| {
        let column: Vec<_> =
            floats[hidden.weights()][*unit..].iter().step_by(HIDDEN).copied().collect();
        inputs.iter().all(|pairs| dot(pairs, &column) + floats[hidden.biases()][*unit] <= 0.0)
    };
    let dead: Vec<_> = (0..HIDDEN).filter(is_dead).collect();
    for &unit in &dead {
        let incoming = floats[hidden.weights()][unit..].iter_mut().step_by(HIDDEN);
        scatter(incoming, (6.0 / hidden.inputs as f32).sqrt(), random);
        floats[hidden.biases()][unit] = 0.3;
        floats[output.weights()][unit * OUTPUTS..][..OUTPUTS].fill(0.0);
    }
    dead.len()
}

/// The pairs that are constant or repeat an earlier one.
fn substitutes(inputs: &[Vec<f32>]) -> Vec<(usize, Substitute)> {
    let mut found = Vec::new();
    // Those that stay: the pair, its mean, and its values less that.
    let mut kept = Vec::<(usize, f32, Vec<f32>, f32)>::new();
    for pair in 0..inputs[0].len() {
        let values = || inputs.iter().map(|pairs| pairs[pair]);
        let sample: Vec<_> = values().step_by(inputs.len().div_ceil(REPEATING_EXAMPLES)).collect();
        let mean = sample.iter().sum::<f32>() / sample.len() as f32;
        if values().fold(0.0, f32::max) - values().fold(1.0, f32::min) < LEAST_RANGE {
            found.push((pair, Substitute { constant: mean, other: None }));
            continue;
        }
        let centred: Vec<_> = sample.iter().map(|value| value - mean).collect();
        let squares = dot(&centred, &centred);
        if squares < LEAST_VARIANCE * sample.len() as f32 {
            continue;
        }
        let twin = kept.iter().find_map(|(other, other_mean, others, other_squares)| {
            let shared = dot(&centred, others);
            let slope = shared / other_squares;
            (slope * shared > REPEATING_SHARE * squares).then(|| Substitute {
                constant: mean - slope * other_mean,
                other: Some((*other, slope)),
            })
        });
        match twin {
            Some(twin) => found.push((pair, twin)),
            None => kept.push((pair, mean, centred, squares)),
        }
    }
    found
}

/// Moves a pair's weights in the next layers to its substitute.
fn hand_over(weights: &mut Weights, pair: usize, substitute: &Substitute) {
    let shape = weights.shape;
    debug_assert!(pair < shape.blocks * PAIRS);
    let layers = (0..shape.heads).map(|head| shape.hidden(head));
    let layers: Vec<Span> = layers.chain(shape.has_policy.then(|| shape.policy())).collect();
    let [floats, ..] = &mut weights.floats;
    for layer in layers {
        for unit in 0..HIDDEN {
            let weight = std::mem::take(&mut floats[layer.weights()][pair * HIDDEN + unit]);
            floats[layer.biases()][unit] += substitute.constant * weight;
            if let Some((other, slope)) = substitute.other {
                floats[layer.weights()][other * HIDDEN + unit] += slope * weight;
            }
        }
    }
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
