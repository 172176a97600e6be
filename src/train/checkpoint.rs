//! A run's state on disk, all little-endian: the eight bytes `CHATRUN1`, the generations done and
//! planned (32 bits each), the seed (64), the rate (a float), each network's weights and their two
//! moments as floats, and the CRC-32 of all before it.
//!
//! The samples are not kept; a resumed run plays new ones.

use super::run::{Plan, Run};

const MAGIC: &[u8; 8] = b"CHATRUN1";

fn numbers(run: &mut Run) -> impl Iterator<Item = &mut f32> {
    let all = run.learners.iter_mut().flat_map(|learner| {
        let [mean, square] = &mut learner.moments;
        [&mut learner.weights, mean, square]
    });
    all.flat_map(|weights| weights.numbers_mut())
}

pub fn encode(run: &mut Run) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(run.generation.to_le_bytes());
    bytes.extend(run.plan.generations.to_le_bytes());
    bytes.extend(run.plan.seed.to_le_bytes());
    bytes.extend(run.plan.rate.to_le_bytes());
    numbers(run).for_each(|number| bytes.extend(number.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The run in a checkpoint, unless that is damaged.
pub fn decode(bytes: &[u8]) -> Option<Run> {
    let (content, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(content).to_le_bytes() != *checksum {
        return None;
    }
    let (&generation, rest) = content.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (&generations, rest) = rest.split_first_chunk()?;
    let (&seed, rest) = rest.split_first_chunk()?;
    let (&rate, mut rest) = rest.split_first_chunk()?;
    let plan = Plan {
        generations: u32::from_le_bytes(generations),
        seed: u64::from_le_bytes(seed),
        rate: f32::from_le_bytes(rate),
    };
    let mut run = Run { generation: u32::from_le_bytes(generation), ..Run::new(plan, None) };
    for number in numbers(&mut run) {
        let (&bytes, after) = rest.split_first_chunk()?;
        (*number, rest) = (f32::from_le_bytes(bytes), after);
    }
    rest.is_empty().then_some(run)
}
