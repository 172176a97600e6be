//! The file of self-play games: a header, and then blocks that each stand alone. `docs/training.md`
//! has the layout.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use super::player::{Finding, SearchedGame};
use crate::eval::Forecast;
use crate::game::{History, Position, Roll, Turn, Variant};

pub const MAGIC: &[u8; 8] = b"CHATGAME";
const VERSION: u32 = 1;
pub const BLOCK_GAMES: usize = 64;
/// Each of 128 captures and pawn moves could follow 199 quiet turns, at under 150 bytes a turn.
const MOST_BLOCK_BYTES: usize = BLOCK_GAMES * (4 << 20);
const NAME_BYTES: usize = 16;
const HEADER_BYTES: usize = MAGIC.len() + NAME_BYTES + 32;
const BLOCK_HEADER_BYTES: usize = 16;
/// The steps of a point, of a certain win and of a place.
const SCALES: [f32; 3] = [256.0, 65535.0, 8192.0];
/// The count of a turn's losses stands for more from this on.
const MANY_LOSSES: usize = 63;

#[derive(Debug, thiserror::Error)]
pub enum GamesError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file of `chaturaji selfplay`: it does not start with CHATGAME")]
    NotGames,
    #[error("its version is {0}, and this program knows only {VERSION}")]
    Version(u32),
    #[error("it is for a variant that this program does not know")]
    Variant,
    #[error(
        "it is damaged from byte {0} on; cut it off there, and selfplay can play the rest again"
    )]
    Damaged(u64),
}

/// All that decides which games are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub variant: Variant,
    pub seed: u64,
    /// This shard's number, from 1, and the count of shards.
    pub shard: (u32, u32),
    pub nodes: u32,
    /// The checksum of the net.
    pub net: u32,
}

/// Where a block lies in its file.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    start: u64,
    length: usize,
    pub games: u32,
    checksum: u32,
}

/// The whole blocks of a file.
pub struct Contents {
    pub header: Header,
    pub blocks: Vec<Block>,
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The 32-bit numbers that some bytes end in, if the last is the checksum of all before it.
fn checked<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    let numbers = content.as_rchunks().1.last_chunk()?.map(u32::from_le_bytes);
    (crc32fast::hash(content).to_le_bytes() == *checksum).then_some(numbers)
}

impl Header {
    pub fn encode(&self) -> Vec<u8> {
        with_checksum(self.fields())
    }

    /// Whether the two files play some of the same games, if both are long enough. Shards meet when
    /// their numbers differ by a multiple of the greatest common divisor of their counts.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (mut divisor, mut rest) = (self.shard.1, other.shard.1);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        *self == Self { shard: self.shard, ..*other }
            && self.shard.0.abs_diff(other.shard.0).is_multiple_of(divisor)
    }

    /// Its bytes without their checksum.
    pub fn fields(&self) -> Vec<u8> {
        let name = format!("{:NAME_BYTES$}", self.variant.name());
        let (seed, (number, count)) = (self.seed, self.shard);
        let numbers = [seed as u32, (seed >> 32) as u32, number, count, self.nodes, self.net];
        let numbers = numbers.map(u32::to_le_bytes);
        [MAGIC, &VERSION.to_le_bytes()[..], name.as_bytes(), numbers.as_flattened()].concat()
    }

    fn decode(bytes: &[u8]) -> Result<Self, GamesError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(GamesError::NotGames)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(GamesError::Damaged(0))?;
        if u32::from_le_bytes(version) != VERSION {
            return Err(GamesError::Version(u32::from_le_bytes(version)));
        }
        let numbers = checked(bytes).filter(|_| bytes.len() == HEADER_BYTES);
        let [low, high, number, count, nodes, net] = numbers.ok_or(GamesError::Damaged(0))?;
        let name = String::from_utf8_lossy(&rest[..NAME_BYTES]);
        let variant = name.trim_end().parse().map_err(|_| GamesError::Variant)?;
        let seed = u64::from(high) << 32 | u64::from(low);
        Ok(Self { variant, seed, shard: (number, count), nodes, net })
    }
}

/// The flags that ask for it.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, seed, shard: (number, count), nodes, net } = self;
        write!(f, "--variant {variant} --seed {seed} --shard {number}/{count} --nodes {nodes}")?;
        write!(f, " and the net {net:08x}")
    }
}

fn read_up_to(file: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count.min(1 << 20));
    file.take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
}

impl Contents {
    /// Lists the blocks, and checks each. The last may be torn, or hold the zeros that a power cut leaves; it is then
    /// left out.
    pub fn read(file: &mut (impl Read + Seek)) -> Result<Self, GamesError> {
        let size = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        let header = Header::decode(&read_up_to(file, HEADER_BYTES)?)?;
        let mut contents = Self { header, blocks: Vec::new() };
        while contents.length() + BLOCK_HEADER_BYTES as u64 <= size {
            let start = file.seek(SeekFrom::Start(contents.length()))?;
            let bytes = read_up_to(file, BLOCK_HEADER_BYTES)?;
            let block = checked(&bytes).map(|[length, games, checksum]| Block {
                start,
                length: length as usize,
                games,
                checksum,
            });
            match block.filter(|block| block.length <= MOST_BLOCK_BYTES) {
                Some(block) if block.end() > size => break,
                Some(block) if block.bytes(file)?.is_some() => contents.blocks.push(block),
                Some(block) if block.end() == size => break,
                // A header that was only partly written is followed by zeros too.
                None if size - start <= MOST_BLOCK_BYTES as u64
                    && read_up_to(file, MOST_BLOCK_BYTES)?.iter().all(|&byte| byte == 0) =>
                {
                    break;
                }
                _ => return Err(GamesError::Damaged(start)),
            }
        }
        Ok(contents)
    }

    /// Where the last whole block ends.
    pub fn length(&self) -> u64 {
        self.blocks.last().map_or(HEADER_BYTES as u64, Block::end)
    }

    pub fn games(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.games)).sum()
    }
}

impl Block {
    pub fn encode(games: &[SearchedGame]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let counts_places = games.first().is_some_and(|game| game.end.rules().counts_places);
        for Finding { turn, before, after, losses } in games.iter().flat_map(|game| &game.findings)
        {
            let differs = after.filter(|after| !losses.is_empty() && after == before).is_none();
            let kind = u8::from(after.is_some()) + u8::from(after.is_some() && differs);
            bytes.extend(&turn.pack().to_le_bytes()[..3]);
            bytes.push(kind << 6 | losses.len().min(MANY_LOSSES) as u8);
            for Forecast { points, wins, places } in
                [Some(*before), after.filter(|_| differs)].into_iter().flatten()
            {
                let second = if counts_places { (places, SCALES[2]) } else { (wins, SCALES[1]) };
                for (numbers, scale) in [(points, SCALES[0]), second] {
                    let steps = numbers.map(|number| ((number * scale + 0.5) as u16).to_le_bytes());
                    bytes.extend(steps.as_flattened());
                }
            }
            bytes.extend(losses);
        }
        let numbers = [bytes.len() as u32, games.len() as u32, crc32fast::hash(&bytes)];
        [with_checksum(numbers.map(u32::to_le_bytes).concat()), bytes].concat()
    }

    fn end(&self) -> u64 {
        self.start + (BLOCK_HEADER_BYTES + self.length) as u64
    }

    fn bytes(&self, file: &mut (impl Read + Seek)) -> io::Result<Option<Vec<u8>>> {
        file.seek(SeekFrom::Start(self.start + BLOCK_HEADER_BYTES as u64))?;
        let bytes = read_up_to(file, self.length)?;
        Ok((crc32fast::hash(&bytes) == self.checksum).then_some(bytes))
    }

    /// Its games, each replayed under the rules.
    pub fn read(
        &self,
        file: &mut (impl Read + Seek),
        variant: Variant,
    ) -> Result<Vec<SearchedGame>, GamesError> {
        let games = self.bytes(file)?.and_then(|bytes| {
            let mut rest = &bytes[..];
            let games: Option<_> =
                (0..self.games).map(|_| decode_game(&mut rest, variant)).collect();
            games.filter(|_| rest.is_empty())
        });
        games.ok_or(GamesError::Damaged(self.start))
    }
}

fn decode_game(rest: &mut &[u8], variant: Variant) -> Option<SearchedGame> {
    let (mut position, mut findings) = (Position::start(variant), Vec::new());
    let mut history = History::default();
    while !position.is_over() {
        let bits = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
        let (turn, count) = (Turn::unpack(bits & 0xff_ffff), (bits >> 24) as usize % 64);
        let before = decode_forecast(rest, variant)?;
        let after = match bits >> 30 {
            0 => None,
            1 => Some(before),
            _ => Some(decode_forecast(rest, variant)?),
        };
        let (stated, count) =
            (count, if count > 0 { position.begin(Roll::FREE).count_moves() } else { 0 });
        if stated != count.min(MANY_LOSSES) {
            return None;
        }
        findings.push(Finding {
            turn,
            before,
            after,
            losses: rest.split_off(..count)?.try_into().ok()?,
        });
        position = history.advance(&position, position.play(Roll::FREE, turn).ok()?);
    }
    Some(SearchedGame { findings, end: position })
}

/// Where places count, they are stored and the chances are not.
fn decode_forecast(rest: &mut &[u8], variant: Variant) -> Option<Forecast> {
    let steps = rest.split_off(..16)?.as_chunks().0;
    let four = |half: usize, scale: f32| {
        std::array::from_fn(|seat| f32::from(u16::from_le_bytes(steps[4 * half + seat])) / scale)
    };
    let mut forecast = Forecast { points: four(0, SCALES[0]), ..Forecast::default() };
    match variant.rules().counts_places {
        true => forecast.places = four(1, SCALES[2]),
        false => forecast.wins = four(1, SCALES[1]),
    }
    Some(forecast)
}
