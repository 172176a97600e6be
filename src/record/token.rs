//! The pieces of a record: tags, comments, words, parentheses and the end of a game.

use super::error::Flaw;
use super::limits::{MOST_COMMENT_BYTES, MOST_TAG_BYTES, MOST_WORD_BYTES};
use super::tags::is_in_name;
use super::text::CharStream;
use super::word::is_result;
use crate::notation::Quoted;

pub(super) enum Token {
    Tag(Result<(String, String), Flaw>),
    Comment(String),
    /// A comment that the end of the file or the next game cuts off.
    OpenComment(String),
    /// A comment after `;` or `%`.
    RestOfLine(String),
    Word(String),
    Open,
    Close,
    /// A result, or else a star.
    End(Option<String>),
}

/// What stands round a token.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// Whether a blank line comes before it.
    pub after_gap: bool,
    /// Whether the dots of PGN4 follow it.
    pub before_dots: bool,
}

/// Byte-order marks turn up wherever files were joined, DOS ends a file with Ctrl-Z, and web pages hold
/// spaces of no width and marks of direction.
fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{FEFF}' | '\u{1A}' | '\u{200B}' | '\u{200E}' | '\u{200F}')
}

/// Keeps a little more than `most` bytes, so that the excess shows.
fn keep(text: &mut String, character: char, most: usize) {
    if text.len() <= most {
        text.push(character);
    }
}

impl CharStream<'_> {
    pub fn skip_space(&mut self) {
        while self.next_if(is_space).is_some() {}
    }

    /// The token that starts at the next character.
    pub fn token(&mut self) -> Option<Token> {
        Some(match self.next()? {
            '*' => Token::End(None),
            '(' => Token::Open,
            ')' => Token::Close,
            '[' => Token::Tag(self.tag()),
            '{' => self.comment(),
            ';' | '%' => {
                Token::RestOfLine(self.run(String::new(), MOST_COMMENT_BYTES, |c| c != '\n'))
            }
            first => {
                let within =
                    |c| !is_space(c) && !matches!(c, '*' | '[' | '{' | ';' | '(' | ')' | '$');
                let word = self.run(first.into(), MOST_WORD_BYTES, within);
                self.skip_blanks();
                if !is_result(&word) {
                    return Some(Token::Word(word));
                }
                self.next_if(|c| c == '*');
                Token::End(Some(word))
            }
        })
    }

    fn run(&mut self, mut text: String, most: usize, within: impl Fn(char) -> bool) -> String {
        while let Some(character) = self.next_if(&within) {
            keep(&mut text, character, most);
        }
        text
    }

    fn skip_blanks(&mut self) -> String {
        self.run(String::new(), MOST_TAG_BYTES, |c| c != '\n' && c.is_whitespace())
    }

    fn tag(&mut self) -> Result<(String, String), Flaw> {
        self.skip_space();
        let name = self.run(String::new(), MOST_WORD_BYTES, is_in_name);
        let line = self.line();
        self.skip_space();
        let is_named = (1..=MOST_WORD_BYTES).contains(&name.len());
        let Some(opener) = self.next_if(|c| is_named && matches!(c, '"' | '“' | '„' | '”' | '«'))
        else {
            let rest = match self.line() == line {
                true => self.run(String::new(), MOST_WORD_BYTES, |c| c != '\n'),
                false => String::new(),
            };
            return Err(Flaw::NotATag(Quoted::new(&format!("[{name} {rest}"))));
        };
        match self.tag_value(if opener == '"' { "\"" } else { "\"“”»" }) {
            Ok(value) if value.len() > MOST_TAG_BYTES => Err(Flaw::LongTag(Quoted::new(&name))),
            Ok(value) => Ok((name, value)),
            Err(value) => Err(Flaw::NotATag(Quoted::new(&format!("[{name} \"{value}")))),
        }
    }

    /// The text up to the closing quote and `]`, or as an error, up to where the tag is plainly over.
    fn tag_value(&mut self, closers: &str) -> Result<String, String> {
        let mut value = String::new();
        while let Some(character) = self.next() {
            match character {
                '\\' => {
                    let escaped = self.next_if(|c| matches!(c, '"' | '\\'));
                    keep(&mut value, escaped.unwrap_or('\\'), MOST_TAG_BYTES);
                }
                _ if closers.contains(character) => {
                    let blanks = self.skip_blanks();
                    if self.next_if(|c| c == ']').is_some() {
                        return Ok(value);
                    }
                    // A lost quote must not swallow the next tag of the line.
                    if value
                        .rsplit_once('[')
                        .is_some_and(|(before, _)| before.trim_end().ends_with(']'))
                    {
                        self.run(String::new(), 0, |c| !matches!(c, ']' | '\n'));
                        self.next_if(|c| c == ']');
                        break;
                    }
                    [character].into_iter().chain(blanks.chars()).for_each(|c| {
                        keep(&mut value, c, MOST_TAG_BYTES);
                    });
                }
                '\n' => {
                    self.skip_blanks();
                    // The rows of a FEN4 may have been pasted with blank lines between them.
                    if value.trim_end().ends_with("x/") {
                        self.skip_space();
                    }
                    if matches!(self.peek(), None | Some('\n' | '[')) {
                        break;
                    }
                    if !value.ends_with(' ') {
                        keep(&mut value, ' ', MOST_TAG_BYTES);
                    }
                }
                _ => keep(&mut value, character, MOST_TAG_BYTES),
            }
        }
        Err(value)
    }

    /// A lost `}` must not swallow the later games, so a `[` that starts a line after a line that
    /// ends with `*` is taken to start the next game.
    fn comment(&mut self) -> Token {
        let mut text = String::new();
        let mut after_star = false;
        let mut line_start = false;
        while let Some(mut character) = self.next_if(|c| !(c == '[' && after_star && line_start)) {
            match character {
                '}' => return Token::Comment(text),
                '\\' => character = self.next_if(|c| matches!(c, '}' | '\\')).unwrap_or('\\'),
                _ => {}
            }
            line_start = character == '\n';
            if !character.is_whitespace() {
                after_star = character == '*';
            }
            keep(&mut text, character, MOST_COMMENT_BYTES);
        }
        Token::OpenComment(text)
    }
}
