//! Game records: PGN, as near as four seats and dice allow, and the PGN4 of chess.com.

mod builder;
mod entry;
mod error;
mod limits;
mod pgn4;
mod reader;
mod tags;
mod text;
mod token;
mod writer;

#[cfg(test)]
mod pgn4_tests;
#[cfg(test)]
mod tests;

pub use entry::{Forfeit, OUT_OF_TIME, Record};
pub use error::{Flaw, RecordError, TextError};
pub use pgn4::Pgn4;
pub use reader::Reader;
pub use tags::Tags;
pub use text::decode;
