//! A run's state on disk, all little-endian: the eight bytes `CHATRUN2`, the generations done and
//! planned (32 bits each), the seed (64), the rate (a float), the origin (64), each network's weights
//! and their two moments as floats, and the CRC-32 of all before it. `CHATRUN1` has no origin.
//!
//! The samples are not kept; a resumed run plays new ones.

use super::run::{Origin, Schedule, TrainingRun};

/// The version follows it, as one digit.
pub const MAGIC: &[u8] = b"CHATRUN";
/// An origin that is not a net's checksum.
const RANDOM: u64 = 1 << 32;
const UNKNOWN: u64 = 2 << 32;

fn numbers(run: &mut TrainingRun) -> impl Iterator<Item = &mut f32> {
    let all = run.learners.iter_mut().flat_map(|learner| {
        let [mean, square] = &mut learner.moments;
        [&mut learner.weights, mean, square]
    });
    all.flat_map(|weights| weights.numbers_mut())
}

pub fn encode(run: &mut TrainingRun) -> Vec<u8> {
    let mut bytes = [MAGIC, b"2"].concat();
    bytes.extend(run.generation.to_le_bytes());
    bytes.extend(run.schedule.generations.to_le_bytes());
    bytes.extend(run.schedule.seed.to_le_bytes());
    bytes.extend(run.schedule.rate.to_le_bytes());
    bytes.extend(u64::to_le_bytes(match run.origin {
        Origin::Unknown => UNKNOWN,
        Origin::Random => RANDOM,
        Origin::Net(checksum) => checksum.into(),
    }));
    numbers(run).for_each(|number| bytes.extend(number.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The run in a checkpoint, unless that is damaged.
pub fn decode(bytes: &[u8]) -> Option<TrainingRun> {
    let (content, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(content).to_le_bytes() != *checksum {
        return None;
    }
    let (version, rest) = content.strip_prefix(MAGIC)?.split_first()?;
    let (&generation, rest) = rest.split_first_chunk()?;
    let (&generations, rest) = rest.split_first_chunk()?;
    let (&seed, rest) = rest.split_first_chunk()?;
    let (&rate, rest) = rest.split_first_chunk()?;
    let (origin, mut rest) = match version {
        b'1' => (UNKNOWN, rest),
        b'2' => {
            rest.split_first_chunk().map(|(&origin, rest)| (u64::from_le_bytes(origin), rest))?
        }
        _ => return None,
    };
    let origin = match origin {
        UNKNOWN => Origin::Unknown,
        RANDOM => Origin::Random,
        checksum => Origin::Net(checksum as u32),
    };
    let schedule = Schedule {
        generations: u32::from_le_bytes(generations),
        seed: u64::from_le_bytes(seed),
        rate: f32::from_le_bytes(rate),
    };
    let mut run = TrainingRun {
        origin,
        generation: u32::from_le_bytes(generation),
        ..TrainingRun::new(schedule, None)
    };
    for number in numbers(&mut run) {
        let (&bytes, after) = rest.split_first_chunk()?;
        (*number, rest) = (f32::from_le_bytes(bytes), after);
    }
    rest.is_empty().then_some(run)
}
