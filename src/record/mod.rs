//! Game records: PGN, as near as four seats and dice allow, and the PGN4 of chess.com.

mod builder;
mod entry;
mod error;
mod header;
mod limits;
mod lines;
mod marks;
mod movetext;
mod pgn4;
mod positions;
mod reader;
mod tags;
mod text;
mod token;
mod word;
mod writer;

#[cfg(test)]
mod import_tests;
#[cfg(test)]
mod pgn4_tests;
#[cfg(test)]
mod tests;

pub use entry::{Forfeit, OUT_OF_TIME, Place, Record, SideTurn, add_words};
pub use error::{Flaw, RecordError, TextError, Warning};
pub use limits::{MOST_COMMENT_BYTES, MOST_SIDE_TURNS};
pub use marks::Marks;
pub use pgn4::Pgn4;
pub use positions::{ListError, Listed, PositionList, is_position_list};
pub use reader::Reader;
pub use tags::Tags;
pub use text::decode;
