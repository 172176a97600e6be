//! Game records: PGN, as near as four seats and dice allow, and the PGN4 of chess.com.

mod builder;
mod cells;
mod columns;
mod entry;
mod error;
mod foreign;
mod forms;
mod header;
mod kind;
mod leftover;
mod limits;
mod lines;
mod listed;
mod marks;
mod movetext;
mod operations;
mod pgn4;
mod positions;
mod reader;
mod tags;
mod text;
mod token;
mod turns;
mod word;
mod writer;

#[cfg(test)]
mod import_tests;
#[cfg(test)]
mod pgn4_tests;
#[cfg(test)]
mod saved_tests;
#[cfg(test)]
mod tests;

pub use entry::{Forfeit, OUT_OF_TIME, Place, Record, SideTurn, UNNAMED_GUEST, add_words};
pub use error::{Flaw, RecordError, TextError, Warning};
pub use foreign::Foreign;
pub use kind::{is_position_list, starts_position_list};
pub use limits::{HEAD_BYTES, MOST_COMMENT_BYTES, MOST_SIDE_TURNS};
pub use listed::{ListError, Listed};
pub use marks::Marks;
pub use pgn4::Pgn4;
pub use positions::PositionList;
pub use reader::Reader;
pub use tags::Tags;
pub use text::decode;
