//! A run's state on disk: `CHATRUN3`; the length of a header, and that header in JSON; each network's
//! weights and then their two moments, as floats; and the CRC-32 of all before it. Numbers are
//! little-endian and have 32 bits.

mod header;
mod old;

use super::learner::Learner;
use super::run::TrainingRun;
use crate::game::Variant;
use header::{Header, Layout};

/// A digit for the version follows it.
pub const MAGIC: &[u8] = b"CHATRUN";
/// A checkpoint has 11 MB for each block of each network.
pub const MOST_BYTES: usize = 256 << 20;

pub fn encode(run: &mut TrainingRun) -> Vec<u8> {
    let &mut TrainingRun { schedule, origin, data, done, planned, is_calibrated, .. } = run;
    let layout = |it: &Learner| Layout::new(&it.weights.variants, it.weights.shape, it.step);
    let networks = run.learners.iter().map(layout).collect();
    let curves = run.curves.clone();
    let header = Header { schedule, origin, data, done, planned, is_calibrated, curves, networks };
    let header = serde_json::to_vec(&header).expect("the header has no map");
    let mut bytes = [MAGIC, b"3", &(header.len() as u32).to_le_bytes(), &header].concat();
    for learner in &mut run.learners {
        let add = |part: &mut [f32]| bytes.extend(part.iter().flat_map(|it| it.to_le_bytes()));
        learner.weights.for_each_part(add);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The run in a checkpoint of any version, unless that is damaged.
pub fn decode(bytes: &[u8]) -> Option<TrainingRun> {
    let (content, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(content).to_le_bytes() != *checksum {
        return None;
    }
    let (version, mut rest) = content.strip_prefix(MAGIC)?.split_first()?;
    let header = match version {
        b'1' => old::first(&mut rest)?,
        b'2' => old::second(&mut rest)?,
        b'3' => {
            let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
            serde_json::from_slice(rest.split_off(..length as usize)?).ok()?
        }
        _ => return None,
    };
    let Header { schedule, origin, data, done, planned, is_calibrated, curves, networks } = header;
    let is_sound = done <= planned
        && (1..=Variant::ALL.len()).contains(&networks.len())
        && curves.iter().all(|progress| progress.network < networks.len());
    let (mut floats, []) = rest.as_chunks() else { return None };
    let learners = networks.iter().map(|layout| is_sound.then(|| layout.learner(&mut floats))?);
    let learners = learners.collect::<Option<_>>()?;
    let run =
        TrainingRun { schedule, origin, data, done, planned, is_calibrated, curves, learners };
    (is_sound && floats.is_empty()).then_some(run)
}
