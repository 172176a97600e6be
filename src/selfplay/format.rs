//! The file of self-play games: a header, and then blocks that each stand alone. `docs/dev/training.md`
//! has the layout.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};

use super::player::{Finding, SearchedGame};
use super::starts::Starts;
use crate::eval::Forecast;
use crate::game::{History, Position, Roll, Turn, Variant};
use crate::notation::parse_fen;

pub const MAGIC: &[u8; 8] = b"CHATGAME";
/// Version 2 adds other starts than the usual one, and games that end in a solved position.
pub const VERSION: u32 = 2;
pub const BLOCK_GAMES: usize = 64;
/// Each of 128 captures and pawn moves could follow 199 quiet turns, at under 150 bytes a turn.
const MOST_BLOCK_BYTES: usize = BLOCK_GAMES * (4 << 20);
const NAME_BYTES: usize = 16;
/// By version.
pub const HEADER_BYTES: [usize; 2] = [56, 64];
const BLOCK_HEADER_BYTES: usize = 16;
/// The steps of a point, of a certain win and of a place.
const SCALES: [f32; 3] = [256.0, 65535.0, 8192.0];
/// The count of a turn's losses stands for more from this on.
const MANY_LOSSES: usize = 63;
/// Top bits that no turn has. The rest of the number is the length of a FEN that follows.
const FEN_FOLLOWS: u32 = 3 << 30;
/// With them, it says that the position is solved, and that its value follows the FEN.
const SOLVED: u32 = 1 << 29;
/// With both, it says that another solved position follows that.
const MORE: u32 = 1 << 28;

#[derive(Debug, thiserror::Error)]
pub enum GamesError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a file of `chaturaji selfplay`: it does not start with CHATGAME")]
    NotGames,
    #[error("its version is {0}, and this program knows only those up to {VERSION}")]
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
    pub version: u32,
    pub variant: Variant,
    pub seed: u64,
    /// This shard's number, from 1, and the count of shards.
    pub shard: (u32, u32),
    pub nodes: u32,
    /// The checksum of the net.
    pub net: u32,
    pub starts: Starts,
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
        *self == Self { version: self.version, shard: self.shard, ..*other }
            && self.shard.0.abs_diff(other.shard.0).is_multiple_of(divisor)
    }

    /// Its bytes without their checksum.
    pub fn fields(&self) -> Vec<u8> {
        let name = format!("{:NAME_BYTES$}", self.variant.name());
        let (seed, (number, count)) = (self.seed, self.shard);
        let numbers = [seed as u32, (seed >> 32) as u32, number, count, self.nodes, self.net];
        let numbers = numbers.map(u32::to_le_bytes);
        let starts = [self.starts.lopsided, self.starts.random].map(u32::to_le_bytes);
        let starts = if self.version == 1 { &[] } else { starts.as_flattened() };
        let version = self.version.to_le_bytes();
        [MAGIC, &version[..], name.as_bytes(), starts, numbers.as_flattened()].concat()
    }

    pub fn read(file: &mut impl Read) -> Result<Self, GamesError> {
        let bytes = &read_up_to(file, HEADER_BYTES[1])?[..];
        let rest = bytes.strip_prefix(MAGIC).ok_or(GamesError::NotGames)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(GamesError::Damaged(0))?;
        let version = u32::from_le_bytes(version);
        if !(1..=VERSION).contains(&version) {
            return Err(GamesError::Version(version));
        }
        let numbers = bytes.get(..HEADER_BYTES[version as usize - 1]).and_then(checked);
        let [lopsided, random, low, high, number, count, nodes, net] =
            numbers.ok_or(GamesError::Damaged(0))?;
        let starts = if version == 1 { Starts::default() } else { Starts { lopsided, random } };
        let name = String::from_utf8_lossy(&rest[..NAME_BYTES]);
        let variant = name.trim_end().parse().map_err(|_| GamesError::Variant)?;
        let seed = u64::from(high) << 32 | u64::from(low);
        Ok(Self { version, variant, seed, shard: (number, count), nodes, net, starts })
    }
}

/// The flags that ask for it.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, seed, shard: (number, count), nodes, net, starts, .. } = self;
        write!(f, "--variant {variant} --seed {seed} --shard {number}/{count} --nodes {nodes}")?;
        if *starts != Starts::default() {
            write!(f, " --lopsided {} --random {}", starts.lopsided, starts.random)?;
        }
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
        let header = Header::read(file)?;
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
        let header = HEADER_BYTES[self.header.version as usize - 1];
        self.blocks.last().map_or(header as u64, Block::end)
    }

    pub fn games(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.games)).sum()
    }
}

impl Block {
    pub fn encode(games: &[SearchedGame]) -> Vec<u8> {
        let mut bytes = Vec::new();
        games.iter().for_each(|game| encode_game(game, &mut bytes));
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

fn encode_game(game: &SearchedGame, bytes: &mut Vec<u8>) {
    let variant = game.start.variant();
    if game.start != Position::start(variant) {
        encode_position(&game.start, 0, bytes);
    }
    for Finding { turn, before, after, losses } in &game.findings {
        let differs = after.filter(|after| !losses.is_empty() && after == before).is_none();
        let kind = u8::from(after.is_some()) + u8::from(after.is_some() && differs);
        bytes.extend(&turn.pack().to_le_bytes()[..3]);
        bytes.push(kind << 6 | losses.len().min(MANY_LOSSES) as u8);
        for forecast in [Some(*before), after.filter(|_| differs)].iter().flatten() {
            encode_forecast(forecast, variant, bytes);
        }
        bytes.extend(losses);
    }
    for (number, (position, value)) in (1..).zip(&game.solved) {
        encode_position(
            position,
            SOLVED | if number < game.solved.len() { MORE } else { 0 },
            bytes,
        );
        encode_forecast(value, variant, bytes);
    }
}

fn encode_position(position: &Position, flags: u32, bytes: &mut Vec<u8>) {
    let fen = position.to_string();
    bytes.extend((FEN_FOLLOWS | flags | fen.len() as u32).to_le_bytes());
    bytes.extend(fen.as_bytes());
}

fn encode_forecast(
    &Forecast { points, wins, places }: &Forecast,
    variant: Variant,
    bytes: &mut Vec<u8>,
) {
    let second =
        if variant.rules().counts_places { (places, SCALES[2]) } else { (wins, SCALES[1]) };
    for (numbers, scale) in [(points, SCALES[0]), second] {
        let steps = numbers.map(|number| ((number * scale + 0.5) as u16).to_le_bytes());
        bytes.extend(steps.as_flattened());
    }
}

/// Whether the next number has all of these bits.
fn starts_with(rest: &[u8], bits: u32) -> bool {
    rest.first_chunk().is_some_and(|&first| u32::from_le_bytes(first) & bits == bits)
}

fn decode_position(rest: &mut &[u8], variant: Variant) -> Option<Position> {
    let length = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?) % MORE;
    parse_fen(str::from_utf8(rest.split_off(..length as usize)?).ok()?, variant).ok()
}

fn decode_game(rest: &mut &[u8], variant: Variant) -> Option<SearchedGame> {
    let start = match starts_with(rest, FEN_FOLLOWS) {
        true => decode_position(rest, variant)?,
        false => Position::start(variant),
    };
    let mut position = start;
    let mut findings = Vec::new();
    let mut history = History::default();
    while !position.is_over() && !starts_with(rest, FEN_FOLLOWS | SOLVED) {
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
    let mut solved = Vec::new();
    let mut has_more = !position.is_over();
    while has_more {
        has_more = starts_with(rest, MORE);
        let sample = decode_position(rest, variant).filter(|sample| !sample.is_over())?;
        solved.push((sample, decode_forecast(rest, variant)?));
    }
    Some(SearchedGame { start, findings, end: position, solved })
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
