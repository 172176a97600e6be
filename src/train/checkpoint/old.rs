//! The headers of the checkpoints of earlier releases, which are lists of 32-bit numbers.
//!
//! Both start with the work done and planned, the seed's two halves and the rate. Version 1 then has the
//! weights of the two networks of a net of version 1. Version 2 first has the origin, the passes and the
//! width, the checksum of the data, the networks' variants and shapes, and the curves.

use super::header::{Header, Layout};
use crate::eval::Variants;
use crate::eval::nnue::file::FIRST_VARIANTS;
use crate::eval::nnue::shape::Shape;
use crate::game::Variant;
use crate::train::{Origin, Progress, Schedule};

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u32; N]> {
    Some(rest.split_off(..4 * N)?.as_chunks().0.first_chunk()?.map(u32::from_le_bytes))
}

pub fn first(rest: &mut &[u8]) -> Option<Header> {
    let [done, planned, low, high, rate] = take(rest)?;
    let seed = u64::from(high) << 32 | u64::from(low);
    let schedule =
        Schedule { passes: 0, blocks: 1, seed, rate: f32::from_bits(rate), weight_decay: 0.0 };
    let layout = |variants: &[Variant]| {
        Layout::new(&Variants::of_old_file(variants.to_vec(), 1), Shape::FIRST, 1)
    };
    let networks = FIRST_VARIANTS.map(layout).into();
    Some(Header {
        schedule,
        origin: Origin::Random,
        data: 0,
        done,
        planned,
        is_calibrated: done == planned,
        curves: Vec::new(),
        networks,
    })
}

pub fn second(rest: &mut &[u8]) -> Option<Header> {
    let start = first(rest)?;
    let [origin, net, passes, blocks, networks, points, data] = take(rest)?;
    let layout = |_| {
        let [set, blocks, heads, policy, step] = take(rest)?;
        let variants = Variant::ALL.into_iter().filter(|&variant| set >> variant as u32 & 1 != 0);
        let shape = Shape {
            blocks: blocks as usize,
            heads: heads as usize,
            has_policy: policy != 0,
            ..Shape::FIRST
        };
        Some(Layout::new(&Variants::of_old_file(variants, shape.heads), shape, step as i16))
    };
    let networks = (0..networks).map(layout).collect::<Option<_>>()?;
    let point = |_| {
        let [network] = take(rest)?;
        let [passes, a, b, c, d] = take(rest)?.map(f32::from_bits);
        Some(Progress { network: network as usize, passes, errors: [a, b], divergences: [c, d] })
    };
    let curves = (0..points).map(point).collect::<Option<_>>()?;
    let origin = if origin == 2 { Origin::Net(net) } else { Origin::Random };
    let schedule = Schedule { passes, blocks, ..start.schedule };
    Some(Header { schedule, origin, data, curves, networks, ..start })
}
