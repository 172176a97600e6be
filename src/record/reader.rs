//! Reading the games of a file, one at a time.

use std::io::Read;

use super::Record;
use super::builder::Builder;
use super::error::{Doubt, Flaw, Located, RecordError, Warning};
use super::forms::starts_position;
use super::kind::in_place_of_games;
use super::text::CharStream;
use super::token::{Spacing, Token};
use super::word::{has_moves, starts_turns};
use crate::game::Variant;
use crate::notation::{Quoted, TurnError};

/// The first word of the protocol's answer to `record`, which may so be read as it is.
const ANSWER: &str = "record";

/// The games of a text, each replayed under the rules. A bad game is an error in its place, and
/// the games after it are still read. Only one game is in memory at a time.
pub struct Reader<'a> {
    text: CharStream<'a>,
    file: String,
    usual: Variant,
    is_strict: bool,
    /// A token that turned out to start the next game, with its line.
    held: Option<(u64, Token, Spacing)>,
    games: u64,
    first_line: u64,
    closed_at: Option<u64>,
    warnings: Vec<Warning>,
}

/// How far the reading of one game has come.
enum Stage {
    Before,
    /// With the first word of the title, and the line that it has come to.
    Title(String, u64),
    Tags,
    Turns,
}

impl Stage {
    /// Whether a word on this line is part of a title.
    fn is_title(&self, word: &str, line: u64) -> bool {
        match self {
            Self::Title(_, last) if *last == line => !has_moves(word),
            Self::Before | Self::Title(..) => !starts_turns(word),
            Self::Tags | Self::Turns => false,
        }
    }
}

impl<'a> Reader<'a> {
    /// Errors call the source `file`.
    pub fn new(source: impl Read + 'a, file: &str) -> Self {
        Self::of(CharStream::new(source), file)
    }

    /// For a file that is to be added to. It is [strict](Self::strict), and takes no UTF-16, so that
    /// [`Self::closed_at`] is a place in the source.
    pub fn utf8(source: impl Read + 'a, file: &str) -> Self {
        Self::of(CharStream::utf8(source), file).strict()
    }

    fn of(text: CharStream<'a>, file: &str) -> Self {
        Self {
            text,
            file: file.to_owned(),
            usual: Variant::default(),
            is_strict: false,
            held: None,
            games: 0,
            first_line: 1,
            closed_at: None,
            warnings: Vec::new(),
        }
    }

    /// Takes a game that names no variant to be of this one.
    pub fn of_variant(self, usual: Variant) -> Self {
        Self { usual, ..self }
    }

    /// Refuses a game rather than leave out a mark or a word at its end.
    pub fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Those about the game last read.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    /// The offset of the byte after the `*` of the game last read, if it had one.
    pub fn closed_at(&self) -> Option<u64> {
        self.closed_at
    }

    /// The line on which the game last read starts.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    fn token(&mut self) -> Option<(u64, Token, Spacing)> {
        self.held.take().or_else(|| {
            let previous = self.text.line();
            self.text.skip_space();
            let line = self.text.line();
            let token = self.text.token()?;
            let before_dots =
                matches!(token, Token::Word(_)) && matches!(self.text.peek(), Some('.' | '…'));
            Some((line, token, Spacing { after_gap: line > previous + 1, before_dots }))
        })
    }

    /// Reads to the end of a game, also past a flaw, so that the next game starts in step.
    fn game(&mut self, doubts: &mut Vec<(u64, Doubt)>) -> Option<Result<Record, Located>> {
        let mut builder = Builder::new(self.usual, self.is_strict, doubts);
        let mut stage = Stage::Before;
        let mut flaw = None;
        let mut title_has_position = false;
        let no_turn =
            |line, word: &str| Some((line, TurnError::NotATurn(Quoted::new(word)).into()));
        while let Some((line, token, spacing)) = self.token() {
            let starts_the_next = match &token {
                Token::Tag(tag) => {
                    let repeated = tag.as_ref().is_ok_and(|(name, _)| builder.header.has(name));
                    matches!(stage, Stage::Turns) || (spacing.after_gap && repeated)
                }
                Token::Word(word) => builder.is_next_game(word, spacing),
                _ => false,
            };
            if starts_the_next {
                self.held = Some((line, token, spacing));
                return Some(flaw.map_or_else(|| builder.finish(), Err));
            }
            flaw = flaw.or(self.text.take_flaw());
            if matches!(stage, Stage::Before) {
                self.first_line = line;
            }
            let title = match (&token, &stage) {
                (Token::Word(word), Stage::Before) if word == ANSWER => continue,
                (Token::Word(word) | Token::End(Some(word)), _) => {
                    Some(&**word).filter(|it| stage.is_title(it, line))
                }
                (Token::Open, Stage::Title(..)) => Some("("),
                (Token::Close, Stage::Title(..)) => Some(")"),
                _ => None,
            };
            if let Some(word) = title {
                title_has_position |= starts_position(word);
                flaw = flaw.or(builder.comment(word).err().map(|flaw| (line, flaw)));
                stage = Stage::Title(
                    if let Stage::Title(first, _) = stage { first } else { word.to_owned() },
                    line,
                );
                continue;
            }
            stage = match (&token, stage) {
                (Token::Comment(_) | Token::RestOfLine(_), stage) => stage,
                (Token::Tag(_), _) => Stage::Tags,
                (token, Stage::Title(first, last))
                    if last == line || matches!(token, Token::End(_)) =>
                {
                    flaw = flaw.or(no_turn(self.first_line, &first));
                    Stage::Turns
                }
                (_, Stage::Title(..)) if title_has_position => {
                    flaw = flaw.or(Some((self.first_line, Flaw::PositionAsTitle)));
                    Stage::Turns
                }
                _ => Stage::Turns,
            };
            let is_last = matches!(token, Token::End(_));
            self.closed_at = matches!(token, Token::End(None)).then(|| self.text.offset());
            flaw = flaw.or_else(|| builder.take(line, token, spacing).err());
            if is_last {
                break;
            }
        }
        match (flaw.or(self.text.take_flaw()), stage) {
            (Some(flaw), _) => Some(Err(flaw)),
            (None, Stage::Before) => None,
            (None, Stage::Title(first, _)) => no_turn(self.first_line, &first).map(Err),
            (None, _) => Some(builder.finish()),
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut doubts = Vec::new();
        self.text.begin_game();
        self.closed_at = None;
        self.warnings.clear();
        let mut read = self.game(&mut doubts);
        if self.games == 0
            && !matches!(read, Some(Ok(_) | Err((_, Flaw::PositionAsTitle))))
            && let Some(kind) = in_place_of_games(self.text.head())
        {
            self.text.stop();
            self.held = None;
            doubts.clear();
            read = Some(Err((1, Flaw::Foreign(kind))));
        }
        let read = read?;
        self.games += 1;
        let file = &self.file;
        let game = self.games;
        let warning = |(line, doubt)| Warning { file: file.clone(), line, game, doubt };
        self.warnings = doubts.into_iter().map(warning).collect();
        Some(read.map_err(|(line, flaw)| RecordError { file: file.clone(), line, game, flaw }))
    }
}
