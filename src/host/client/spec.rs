//! How to start an engine: `cmd=./engine name=New option.Hash=64`.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use crate::notation::{Quoted, one_line};

const MOST_NAME_CHARACTERS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineSpec {
    pub command: PathBuf,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
    pub name: Option<String>,
    /// Names and values, set in this order.
    pub options: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("{0} is not of the form key=value; put quotes round a key or value with a space")]
    NotAPair(Quoted),
    #[error("unknown key {0}; expected {1}")]
    UnknownKey(Quoted, &'static str),
    #[error("{0} is not valid; expected {1}")]
    Value(Quoted, &'static str),
    #[error("an engine has no cmd=PATH")]
    NoCommand,
}

impl SpecError {
    /// Splits `key=value`.
    pub fn pair(word: &str) -> Result<(&str, &str), Self> {
        word.split_once('=').ok_or_else(|| Self::NotAPair(Quoted::new(word)))
    }
}

impl EngineSpec {
    /// This program as an engine.
    pub fn own() -> io::Result<Self> {
        Ok(Self { command: std::env::current_exe()?, ..Self::default() })
    }

    /// Reads `key=value` words. A later one overrides an earlier one.
    pub fn parse(words: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, SpecError> {
        let mut spec = Self::default();
        words.into_iter().try_for_each(|word| spec.set(word.as_ref()))?;
        if spec.command.as_os_str().is_empty() { Err(SpecError::NoCommand) } else { Ok(spec) }
    }

    fn set(&mut self, word: &str) -> Result<(), SpecError> {
        let (key, value) = SpecError::pair(word)?;
        let invalid = |expected| SpecError::Value(Quoted::new(word), expected);
        match (key, key.strip_prefix("option.")) {
            ("cmd", _) => self.command = value.into(),
            ("args", _) => self.args = split(value).ok_or_else(|| invalid("a closing quote"))?,
            ("arg", _) => self.args.push(value.to_owned()),
            ("dir", _) => self.dir = Some(value.into()),
            ("name", _) => self.name = Some(tidy_name(value).ok_or_else(|| invalid("a name"))?),
            ("proto", _) if value.eq_ignore_ascii_case("uci") => {}
            ("proto", _) => return Err(invalid("proto=uci")),
            (_, Some(_)) if word.contains(['\n', '\r']) => return Err(invalid("one line")),
            (_, Some(name)) => {
                self.options.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
                self.options.push((name.to_owned(), value.to_owned()));
            }
            _ => {
                let expected = "cmd, args, dir, name or option.NAME";
                return Err(SpecError::UnknownKey(Quoted::new(key), expected));
            }
        }
        Ok(())
    }

    /// The program is looked for in `dir`, then as the shell would, and last in the current directory.
    pub(super) fn to_command(&self) -> io::Result<Command> {
        let find = |dir: &Path| {
            let mut suffixed = dir.join(&self.command).into_os_string();
            suffixed.push(env::consts::EXE_SUFFIX);
            [dir.join(&self.command), suffixed.into()].into_iter().find(|program| program.is_file())
        };
        let is_installed = || {
            env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .any(|dir| find(&dir).is_some())
        };
        let is_path = self.command.parent().is_some_and(|parent| parent != Path::new(""));
        let here = || find(Path::new(".")).filter(|_| is_path || !is_installed());
        let found = self.dir.as_deref().and_then(find).or_else(here);
        let mut command = Command::new(found.map_or(Ok(self.command.clone()), path::absolute)?);
        command.args(&self.args);
        if let Some(dir) = &self.dir {
            if !dir.is_dir() {
                return Err(io::Error::other(format!("{} is not a directory", dir.display())));
            }
            command.current_dir(dir);
        }
        Ok(command)
    }
}

/// A name that is safe to print and fits a tag, if anything is left of it.
pub(super) fn tidy_name(text: &str) -> Option<String> {
    let printable = one_line(text.trim());
    let name: String = printable.take(MOST_NAME_CHARACTERS).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// Words, which quotes may hold together. A backslash is no escape, since Windows paths have them.
fn split(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        match (quote, character) {
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (Some(open), _) if open == character => quote = None,
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_keys_override_and_quotes_group() {
        let words =
            ["cmd=a", "option.Hash=1", "cmd=b", r#"args=-n "C:\my net" ''"#, "option.hash=2"];
        let spec = EngineSpec::parse(words).unwrap();
        assert_eq!(spec.command, Path::new("b"));
        assert_eq!(spec.args, ["-n", r"C:\my net", ""]);
        assert_eq!(spec.options, [("hash".to_owned(), "2".to_owned())]);
    }

    #[test]
    fn a_bad_word_is_named() {
        for word in ["cmd", "comd=x", "args='x", "name= ", "proto=xboard", "option.A=1\nquit"] {
            let error = EngineSpec::parse(["cmd=x", word]).unwrap_err().to_string();
            assert!(error.contains(&word[..3]), "{error}");
        }
        assert_eq!(EngineSpec::parse(["name=x"]), Err(SpecError::NoCommand));
    }
}
