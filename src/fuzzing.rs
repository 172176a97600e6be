//! What the targets in `fuzz` run: each parser on any bytes, and what it accepts once more as written.

use crate::eval::Model;
use crate::eval::nnue::Net;
use crate::game::{Position, Variant, perft};
use crate::notation::{Fen4, parse_fen};
use crate::protocol::{Command, LineReader, Reply};
use crate::record::{Pgn4, PositionList, Reader, Record};

pub fn commands(bytes: &[u8]) {
    for (line, variant) in LineReader::new(bytes)
        .flatten()
        .flat_map(|it| [(it.clone(), Variant::Cubic), (it, Variant::Modern)])
    {
        if let Ok(command) = Command::parse(&line, variant) {
            assert_eq!(Command::parse(&command.to_string(), variant), Ok(command));
        }
    }
}

pub fn replies(bytes: &[u8]) {
    for reply in LineReader::new(bytes).flatten().flat_map(|line| Reply::parse(&line)) {
        assert!(Reply::parse(&reply.to_string()).is_ok());
    }
}

fn check_position(position: Position) {
    assert_eq!(parse_fen(&position.to_string(), position.variant()), Ok(position));
    assert_eq!(perft(&position, 1, &mut || true) == Some(0), position.is_over());
}

pub fn fen(bytes: &[u8]) {
    for variant in [Variant::Chaturaji, Variant::Modern] {
        parse_fen(&String::from_utf8_lossy(bytes), variant).into_iter().for_each(check_position);
    }
    PositionList::new(bytes, Variant::default())
        .flat_map(|(_, listed)| listed)
        .for_each(|it| check_position(it.position));
}

pub fn fen4(bytes: &[u8]) {
    if let Ok(position) = parse_fen(&String::from_utf8_lossy(bytes), Variant::Modern) {
        check_position(position);
        assert_eq!(
            parse_fen(&Fen4(&position).to_string(), Variant::Modern).map(|it| it.key()),
            Ok(position.key())
        );
    }
}

fn read_back(text: &str) -> Record {
    Reader::new(text.as_bytes(), "written").next().expect("a game").expect("a sound game")
}

pub fn records(bytes: &[u8]) {
    for record in Reader::new(bytes, "fuzz").flatten() {
        let text = record.to_string();
        assert_eq!(read_back(&text).to_string(), text);
    }
}

pub fn pgn4(bytes: &[u8]) {
    let is_modern = |record: &Record| record.game.start().variant() == Variant::Modern;
    for record in Reader::new(bytes, "fuzz").flatten().filter(is_modern) {
        record.dispute();
        assert_eq!(read_back(&Pgn4(&record).to_string()).game.turns(), record.game.turns());
    }
}

/// A net is too large to guess, so the bytes are also taken as changes to a sound one: three for a
/// place, and one for its value.
pub fn net(bytes: &[u8]) {
    Net::from_bytes(bytes).ok();
    let mut file = include_bytes!("eval/nnue/modern.net").to_vec();
    let length = file.len() - 4;
    for &[low, middle, high, value] in bytes.as_chunks().0 {
        // The header and the floats are at the two ends.
        let offset = usize::from(middle) << 8 | usize::from(low);
        file[[usize::from(low) % 64, length - 1 - 4 * offset % length, offset * 61 % length]
            [usize::from(high) % 3]] = value;
    }
    let checksum = crc32fast::hash(&file[..length]);
    file[length..].copy_from_slice(&checksum.to_le_bytes());
    if let Ok(net) = Net::from_bytes(&file) {
        let forecast = Model::from(net).forecast(&Position::start(Variant::Modern));
        assert!(forecast.points.iter().chain(&forecast.wins).all(|figure| figure.is_finite()));
    }
}
