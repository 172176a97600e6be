//! Game records: PGN, as near as four seats and dice allow.

mod builder;
mod entry;
mod error;
mod limits;
mod reader;
mod tags;
mod text;
mod token;
mod writer;

#[cfg(test)]
mod tests;

pub use entry::{Forfeit, Record};
pub use error::{Flaw, RecordError, TextError};
pub use reader::Reader;
pub use tags::Tags;
pub use text::decode;
