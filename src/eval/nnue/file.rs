//! The net file, all little-endian:
//!
//! - the eight bytes `CHATRNET`;
//! - six 32-bit numbers: the version, the number of networks, and the sizes of the inputs, the
//!   first layer, the hidden layer and the outputs;
//! - for each network, the first layer's rows in 16-bit integers, then the head in 32-bit floats;
//! - the CRC-32 of all before it.

use std::io;
use std::sync::{Arc, LazyLock};

use super::features::FEATURES;
use super::layers::{HIDDEN, Head, Network, OUTPUTS, PAIRS, Row, WIDTH};
use super::{NETWORKS, Net};

pub const MAGIC: &[u8; 8] = b"CHATRNET";
const HEADER: [(&str, usize); 6] = [
    ("version", 1),
    ("number of networks", NETWORKS),
    ("number of inputs", FEATURES),
    ("first layer size", WIDTH),
    ("hidden layer size", HIDDEN),
    ("number of outputs", OUTPUTS),
];
const HEADER_BYTES: usize = MAGIC.len() + 4 * HEADER.len();
const ROWS_BYTES: usize = 2 * FEATURES * WIDTH;
const NETWORK_BYTES: usize = ROWS_BYTES + 4 * ((PAIRS + 1) * HIDDEN + (HIDDEN + 1) * OUTPUTS);
const FILE_BYTES: usize = HEADER_BYTES + NETWORKS * NETWORK_BYTES + 4;
/// No trained weight comes near this, and below it no sum can overflow.
const LARGEST_WEIGHT: f32 = 1000.0;

#[derive(Debug, thiserror::Error)]
pub enum NetError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Chaturaji net: it does not start with CHATRNET")]
    NotANet,
    #[error("its {field} is {found}, and this program knows only {known}")]
    Unknown { field: &'static str, found: u32, known: usize },
    #[error("it is damaged: its length is not the {FILE_BYTES} bytes that its header implies")]
    Length,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    #[error("it is damaged: a weight is not a number from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}")]
    Weight,
}

impl Net {
    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Net>> = LazyLock::new(|| {
            let net = Net::from_bytes(include_bytes!("default.net"));
            Arc::new(net.expect("the embedded net is tested to be sound"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// `read` gives the bytes of a file, up to as many as it is asked for.
    pub fn load(read: impl FnOnce(usize) -> io::Result<Vec<u8>>) -> Result<Self, NetError> {
        Self::from_bytes(&read(FILE_BYTES + 1)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetError> {
        let (numbers, _) = bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?.as_chunks();
        for (&(field, known), &found) in HEADER.iter().zip(numbers) {
            let found = u32::from_le_bytes(found);
            if found as usize != known {
                return Err(NetError::Unknown { field, found, known });
            }
        }
        if bytes.len() != FILE_BYTES {
            return Err(NetError::Length);
        }
        let (content, stored) = bytes.split_at(FILE_BYTES - 4);
        let checksum = crc32fast::hash(content);
        if stored != checksum.to_le_bytes() {
            return Err(NetError::Checksum);
        }
        let networks: [Network; NETWORKS] = std::array::from_fn(|index| {
            read_network(&content[HEADER_BYTES + index * NETWORK_BYTES..][..NETWORK_BYTES])
        });
        let sane = |weight: &f32| weight.abs() <= LARGEST_WEIGHT;
        if !networks.iter().flat_map(|network| network.head.parts()).flatten().all(sane) {
            return Err(NetError::Weight);
        }
        Ok(Self { networks, is_sharpened: true, checksum })
    }

    /// The file that holds these networks.
    pub fn encode(networks: &[Network; NETWORKS]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(FILE_BYTES);
        bytes.extend(MAGIC);
        bytes.extend(HEADER.iter().flat_map(|&(_, number)| (number as u32).to_le_bytes()));
        for Network { rows, head } in networks {
            for Row(row) in rows {
                bytes.extend(row.map(i16::to_le_bytes).as_flattened());
            }
            bytes
                .extend(head.parts().into_iter().flatten().flat_map(|weight| weight.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn read_network(bytes: &[u8]) -> Network {
    let (rows, floats) = bytes.split_at(ROWS_BYTES);
    let (rows, _) = rows.as_chunks::<2>().0.as_chunks::<WIDTH>();
    let rows = rows.iter().map(|row| Row(row.map(i16::from_le_bytes))).collect();
    let mut head = Box::new(Head::ZERO);
    for (weight, &bytes) in head.parts_mut().into_iter().flatten().zip(floats.as_chunks().0) {
        *weight = f32::from_le_bytes(bytes);
    }
    Network { rows, head }
}
