//! Reading the games of a file, one at a time.

use std::io::Read;

use super::Record;
use super::builder::Builder;
use super::error::{Flaw, Located, RecordError};
use super::text::CharStream;
use super::token::Token;

/// The games of a text, each replayed under the rules. A bad game is an error in its place, and
/// the games after it are still read. Only one game is in memory at a time.
pub struct Reader<'a> {
    text: CharStream<'a>,
    file: String,
    /// A token that turned out to start the next game, with its line.
    held: Option<(u64, Token)>,
    games: u64,
    first_line: u64,
    closed_at: Option<u64>,
}

/// How far the reading of one game has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Before,
    Tags,
    Turns,
}

impl<'a> Reader<'a> {
    /// Errors call the source `file`.
    pub fn new(source: impl Read + 'a, file: &str) -> Self {
        Self::of(CharStream::new(source), file)
    }

    /// Takes no UTF-16, so that [`Self::closed_at`] is a place in the source.
    pub fn utf8(source: impl Read + 'a, file: &str) -> Self {
        Self::of(CharStream::utf8(source), file)
    }

    fn of(text: CharStream<'a>, file: &str) -> Self {
        Self { text, file: file.to_owned(), held: None, games: 0, first_line: 1, closed_at: None }
    }

    /// The offset of the byte after the `*` of the game last read, if it had one.
    pub fn closed_at(&self) -> Option<u64> {
        self.closed_at
    }

    /// The line on which the game last read starts.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    fn error(&self, (line, flaw): Located) -> RecordError {
        RecordError { file: self.file.clone(), line, game: self.games, flaw }
    }

    /// The next token with its line, and whether a blank line comes before it.
    fn token(&mut self) -> Option<(u64, Token, bool)> {
        if let Some((line, token)) = self.held.take() {
            return Some((line, token, false));
        }
        let previous = self.text.line();
        self.text.skip_space();
        let line = self.text.line();
        Some((line, self.text.token()?, line > previous + 1))
    }

    /// Reads to the end of a game, also past a flaw, so that the next game starts in step.
    fn game(&mut self) -> Option<Result<Record, Located>> {
        let (mut builder, mut stage, mut flaw) = (Builder::new(), Stage::Before, None);
        while let Some((line, token, after_gap)) = self.token() {
            let starts_the_next = match &token {
                Token::Tag(tag) => {
                    let repeated = tag.as_ref().is_ok_and(|(name, _)| builder.has_tag(name));
                    stage == Stage::Turns || (after_gap && repeated)
                }
                Token::Word(word) => builder.is_next_game(word),
                _ => false,
            };
            if starts_the_next {
                self.held = Some((line, token));
                return Some(flaw.map_or_else(|| builder.finish(), Err));
            }
            if stage == Stage::Before {
                self.first_line = line;
            }
            stage = match token {
                Token::Comment(_) => stage,
                Token::Tag(_) => Stage::Tags,
                _ => Stage::Turns,
            };
            flaw = flaw.or(self.text.take_flaw());
            flaw = match token {
                Token::Star => {
                    self.closed_at = Some(self.text.offset());
                    break;
                }
                _ if flaw.is_some() => flaw,
                Token::Tag(Ok((name, value))) => builder.tag(line, name, value).err(),
                Token::Tag(Err(flaw)) => Some((line, flaw)),
                Token::Comment(text) => builder.comment(line, &text).err(),
                Token::OpenComment => Some((line, Flaw::OpenComment)),
                Token::Word(word) => builder.word(line, &word).err(),
            };
        }
        match flaw.or(self.text.take_flaw()) {
            Some(flaw) => Some(Err(flaw)),
            None => (stage != Stage::Before).then(|| builder.finish()),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.text.begin_game();
        self.closed_at = None;
        let game = self.game()?;
        self.games += 1;
        Some(game.map_err(|flaw| self.error(flaw)))
    }
}
