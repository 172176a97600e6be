//! The net file. `docs/dev/net.md` has its layout.

use std::io;

use bytemuck::{cast_slice, cast_slice_mut};

use super::Network;
use super::features::FEATURES;
use super::layers::Row;
use super::moves::MOVE_FEATURES;
use super::shape::{BLOCK, FeatureSet, HIDDEN, MOST_BLOCKS, MOST_HEADS, OUTPUTS, Shape};
use crate::eval::{Calibration, Variants};
use crate::game::Variant;
use crate::notation::Quoted;

pub const MAGIC: &[u8; 8] = b"CHATRNET";
/// More than a file of the largest shapes has.
pub const MOST_BYTES: usize = 32 << 20;
const VERSION: usize = 3;
/// The variants of the two networks of version 1.
pub const FIRST_VARIANTS: [&[Variant]; 2] =
    [&[Variant::Chaturaji, Variant::Cubic], &[Variant::Diceless]];
/// No trained weight comes near this, and below it no sum of floats can overflow.
const LARGEST_WEIGHT: f32 = 1000.0;

#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Chaturaji net: it does not start with CHATRNET")]
    NotANet,
    #[error("its {field} is {found}, and this program knows only {known}")]
    Unknown { field: &'static str, found: usize, known: String },
    #[error("it is for the variant {0}, which this program does not know")]
    Variant(Quoted),
    #[error("it learned other features ({0:08x}) than this program gives a net")]
    Features(u32),
    #[error("it is damaged: its calibration is not a number from {} to {}", Calibration::POWERS.start(), Calibration::POWERS.end())]
    Calibration,
    #[error("it is damaged: its length is not what its header implies")]
    Length,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("it is damaged: a weight is not a number from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}")]
    Weight,
}

/// The bytes that are still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], NetError> {
        self.0.split_off(..count).ok_or(NetError::Length)
    }

    fn number(&mut self) -> Result<usize, NetError> {
        Ok(u32::from_le_bytes(self.take(4)?.as_chunks().0[0]) as usize)
    }

    /// A number that must be one of `known`.
    fn field(
        &mut self,
        field: &'static str,
        known: impl IntoIterator<Item = usize> + Clone,
    ) -> Result<usize, NetError> {
        let found = self.number()?;
        known.clone().into_iter().find(|&number| number == found).ok_or_else(|| {
            let known: Vec<_> = known.into_iter().map(|number| number.to_string()).collect();
            NetError::Unknown { field, found, known: known.join(", ") }
        })
    }

    fn shape(&mut self, version: usize) -> Result<Shape, NetError> {
        let most_blocks = if version == 1 { 1 } else { MOST_BLOCKS };
        self.field("number of inputs", [FEATURES])?;
        let width =
            self.field("first layer size", (1..=most_blocks).map(|blocks| blocks * BLOCK))?;
        self.field("hidden layer size", [HIDDEN])?;
        self.field("number of outputs", [OUTPUTS])?;
        if version == 1 {
            return Ok(Shape::FIRST);
        }
        let heads = self.field("number of heads", 1..=MOST_HEADS)?;
        let has_policy = self.field("number of inputs for a move", [0, MOVE_FEATURES])? > 0;
        Ok(Shape { blocks: width / BLOCK, heads, has_policy, ..Shape::FIRST })
    }

    fn variants(&mut self) -> Result<Vec<Variant>, NetError> {
        let length = self.number()?;
        let known = |name: &str| name.parse().map_err(|_| NetError::Variant(Quoted::new(name)));
        String::from_utf8_lossy(self.take(length)?).split(' ').map(known).collect()
    }

    fn calibration(&mut self) -> Result<Calibration, NetError> {
        let mut power = || {
            let power = f32::from_bits(self.number()? as u32);
            Calibration::POWERS.contains(&power).then_some(power).ok_or(NetError::Calibration)
        };
        Ok(Calibration { wins: power()?, places: power()? })
    }

    /// What a file of version 2 or later says of a network before the weights.
    fn header(&mut self, version: usize) -> Result<(Variants, Shape), NetError> {
        let variants = self.variants()?;
        let shape = self.shape(version)?;
        if version == 2 {
            return Ok((Variants::of_old_file(variants, shape.heads), shape));
        }
        let hash = self.number()? as u32;
        let features = FeatureSet::ALL.into_iter().find(|set| set.hash() == hash);
        let shape = Shape { features: features.ok_or(NetError::Features(hash))?, ..shape };
        let calibrated = variants.into_iter().map(|variant| Ok((variant, self.calibration()?)));
        Ok((Variants(calibrated.collect::<Result<_, NetError>>()?), shape))
    }

    fn network(
        &mut self,
        version: usize,
        (variants, shape): (Variants, Shape),
    ) -> Result<Network, NetError> {
        let bytes = self.take(shape.blocks * FEATURES * size_of::<Row>())?;
        let mut rows = vec![Row::ZERO; shape.blocks * FEATURES];
        let weights = cast_slice_mut::<_, i16>(&mut rows).iter_mut();
        if version == 1 {
            weights
                .zip(bytes.as_chunks().0)
                .for_each(|(weight, &two)| *weight = i16::from_le_bytes(two));
        } else {
            let (low, high) = bytes.split_at(bytes.len() / 2);
            for ((weight, &low), &high) in weights.zip(low).zip(high) {
                *weight = i16::from(low as i8).wrapping_add(i16::from(high) << 8);
            }
        }
        let floats = self.take(4 * shape.floats())?.as_chunks().0.iter();
        Ok(Network::new(
            variants,
            shape,
            rows,
            floats.map(|&four| f32::from_le_bytes(four)).collect(),
        ))
    }
}

/// The networks of a file, and its checksum.
pub fn decode(bytes: &[u8]) -> Result<(Vec<Network>, u32), NetError> {
    let mut rest = Rest(bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?);
    let version = rest.field("version", 1..=VERSION)?;
    let headers: Vec<_> = if version == 1 {
        rest.field("number of networks", [FIRST_VARIANTS.len()])?;
        let shape = rest.shape(version)?;
        FIRST_VARIANTS.map(|variants| (Variants::of_old_file(variants.to_vec(), 1), shape)).into()
    } else {
        let count = rest.field("number of networks", 1..=Variant::ALL.len())?;
        (0..count).map(|_| rest.header(version)).collect::<Result<_, _>>()?
    };
    let networks = headers.into_iter().map(|header| rest.network(version, header));
    let networks = networks.collect::<Result<Vec<_>, _>>()?;
    let stored = rest.number()? as u32;
    if !rest.0.is_empty() {
        return Err(NetError::Length);
    }
    if stored != crc32fast::hash(&bytes[..bytes.len() - 4]) {
        return Err(NetError::Checksum);
    }
    let mut floats = networks.iter().flat_map(|network| &network.floats);
    if !floats.all(|weight| weight.abs() <= LARGEST_WEIGHT) {
        return Err(NetError::Weight);
    }
    Ok((networks, stored))
}

/// The file that holds these networks.
pub fn encode<'a>(networks: impl IntoIterator<Item = &'a Network>) -> Vec<u8> {
    let networks = Vec::from_iter(networks);
    let numbers = |numbers: &[usize]| -> Vec<u8> {
        numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
    };
    let mut bytes = [&MAGIC[..], &numbers(&[VERSION, networks.len()])].concat();
    for Network { variants, shape, .. } in &networks {
        let names = variants.iter().map(Variant::name).collect::<Vec<_>>().join(" ");
        let moves = if shape.has_policy { MOVE_FEATURES } else { 0 };
        bytes.extend(numbers(&[names.len()]));
        bytes.extend(names.as_bytes());
        bytes.extend(numbers(&[
            FEATURES,
            shape.blocks * BLOCK,
            HIDDEN,
            OUTPUTS,
            shape.heads,
            moves,
            shape.features.hash() as usize,
        ]));
        for (_, Calibration { wins, places }) in &variants.0 {
            bytes.extend([wins.to_le_bytes(), places.to_le_bytes()].as_flattened());
        }
    }
    for network in networks {
        // Most weights fit in a signed byte, so the second plane is nearly all zeros.
        let weights = cast_slice::<_, i16>(&network.rows).iter();
        bytes.extend(weights.clone().map(|&weight| weight as u8));
        bytes
            .extend(weights.map(|&weight| (weight.wrapping_sub((weight as i8).into()) >> 8) as u8));
        bytes.extend(network.floats.iter().flat_map(|weight| weight.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
