//! A run's state on disk: `CHATRUN` and a digit for the version, then little-endian numbers of 32
//! bits, of which the last is the CRC-32 of all before it.
//!
//! Both versions start with the work done and planned, the seed's two halves and the rate, and end
//! with each network's weights and their two moments. Between them version 2 has the origin, the
//! passes and the width, the checksum of the data, the networks' variants and shapes, and the curves.
//! Version 1 always has generations, and the two networks of a net of version 1.
//!
//! Examples are not kept; a resumed run of generations plays new games.

use super::learner::Learner;
use super::progress::Progress;
use super::run::{Length, Origin, Schedule, TrainingRun};
use super::weights::Weights;
use crate::eval::nnue::file::FIRST_VARIANTS;
use crate::eval::nnue::shape::{MOST_BLOCKS, MOST_HEADS, Shape};
use crate::game::Variant;

pub const MAGIC: &[u8] = b"CHATRUN";

pub fn encode(run: &mut TrainingRun) -> Vec<u8> {
    let Schedule { length, seed, rate } = run.schedule;
    let mut numbers = vec![run.done, run.planned, seed as u32, (seed >> 32) as u32, rate.to_bits()];
    numbers.extend(match run.origin {
        Origin::Unknown => [0, 0],
        Origin::Random => [1, 0],
        Origin::Net(checksum) => [2, checksum],
    });
    numbers.extend(match length {
        Length::Generations(_) => [0, 0],
        Length::Passes { passes, blocks } => [passes, blocks],
    });
    numbers.extend([run.learners.len() as u32, run.curves.len() as u32, run.data]);
    for learner in &run.learners {
        let Weights { variants, shape, .. } = &learner.weights;
        numbers.push(variants.iter().fold(0, |set, &variant| set | 1 << variant as u32));
        numbers.extend([shape.blocks as u32, shape.heads as u32, shape.has_policy.into()]);
        numbers.push(learner.step as u32);
    }
    for &Progress { network, passes, errors: [a, b], divergences: [c, d] } in &run.curves {
        numbers.push(network as u32);
        numbers.extend([passes, a, b, c, d].map(f32::to_bits));
    }
    let mut bytes = [MAGIC, b"2"].concat();
    bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
    for learner in &mut run.learners {
        learner
            .weights
            .for_each_part(|part| bytes.extend(part.iter().flat_map(|it| it.to_le_bytes())));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn take<const N: usize>(rest: &mut &[[u8; 4]]) -> Option<[u32; N]> {
    Some(rest.split_off(..N)?.first_chunk()?.map(u32::from_le_bytes))
}

/// The run in a checkpoint, unless that is damaged.
pub fn decode(bytes: &[u8]) -> Option<TrainingRun> {
    let (content, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(content).to_le_bytes() != *checksum {
        return None;
    }
    let (version, numbers) = content.strip_prefix(MAGIC)?.split_first()?;
    let (mut rest, []) = numbers.as_chunks() else { return None };
    let [done, planned, low, high, rate] = take(&mut rest)?;
    let [origin, net, passes, blocks, networks, points, data] = match version {
        b'1' => [0; 7],
        b'2' => take(&mut rest)
            .filter(|numbers: &[u32; 7]| numbers[4] as usize <= Variant::ALL.len())?,
        _ => return None,
    };
    let layouts: Vec<_> = match version {
        b'1' => FIRST_VARIANTS.map(|variants| (variants.to_vec(), Shape::FIRST, 1)).into(),
        _ => (0..networks).map(|_| layout(take(&mut rest)?)).collect::<Option<_>>()?,
    };
    let point = |_| {
        let network = take::<1>(&mut rest).filter(|[network]| *network < networks)?[0] as usize;
        let [passes, a, b, c, d] = take(&mut rest)?.map(f32::from_bits);
        Some(Progress { network, passes, errors: [a, b], divergences: [c, d] })
    };
    let curves = (0..points).map(point).collect::<Option<_>>()?;
    let (mut learners, mut is_short) = (Vec::new(), false);
    for (variants, shape, step) in layouts {
        let mut weights = Weights::zero(variants, shape);
        weights.for_each_part(|part| match rest.split_off(..part.len()) {
            Some(stored) => {
                part.iter_mut().zip(stored).for_each(|(it, &four)| *it = f32::from_le_bytes(four))
            }
            None => is_short = true,
        });
        learners.push(Learner::new(weights, step));
    }
    let length =
        if passes == 0 { Length::Generations(planned) } else { Length::Passes { passes, blocks } };
    let schedule = Schedule {
        length,
        seed: u64::from(high) << 32 | u64::from(low),
        rate: f32::from_bits(rate),
    };
    let origin = *[Origin::Unknown, Origin::Random, Origin::Net(net)].get(origin as usize)?;
    let run = TrainingRun { schedule, origin, data, done, planned, curves, learners };
    (rest.is_empty() && !is_short && done <= planned).then_some(run)
}

fn layout([set, blocks, heads, policy, step]: [u32; 5]) -> Option<(Vec<Variant>, Shape, i16)> {
    let variants = Variant::ALL.into_iter().filter(|&variant| set >> variant as u32 & 1 != 0);
    let shape = Shape { blocks: blocks as usize, heads: heads as usize, has_policy: policy != 0 };
    let is_known = (1..=MOST_BLOCKS).contains(&shape.blocks)
        && (1..=MOST_HEADS).contains(&shape.heads)
        && (1..=16).contains(&step);
    is_known.then(|| (variants.collect(), shape, step as i16))
}
