//! The limits on a record, which bound the memory that reading takes.

/// The most tags in one game.
pub const MOST_TAGS: usize = 256;
/// The most bytes in the value of a tag.
pub const MOST_TAG_BYTES: usize = 4096;
/// The most bytes in all the comments of one game.
pub const MOST_COMMENT_BYTES: usize = 4 << 20;
/// The most turns in all the side lines of one game.
pub const MOST_SIDE_TURNS: usize = 10_000;
/// Of the doubts about one game, no more than these are told.
pub const MOST_WARNINGS: usize = 10;
/// Reading gives up on a file in which no game ends for this many bytes.
pub const MOST_GAME_BYTES: u64 = 64 << 20;

/// More than any turn or tag name needs, and than an error quotes.
pub const MOST_WORD_BYTES: usize = 256;

/// The most bytes in a line of a list of positions.
pub const MOST_LINE_BYTES: usize = 64 << 10;
/// The most lines that quotes may join into one row of such a list.
pub const MOST_ROW_LINES: usize = 100;
/// So much of a file tells its kind.
pub const HEAD_BYTES: usize = 4096;
