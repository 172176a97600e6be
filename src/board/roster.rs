//! The engines on offer: ours, and those of the command line. Nothing else is ever run.

use std::io;

use super::action::Refusal;
use crate::client::{EngineSpec, SpecError};
use crate::notation::Quoted;
use crate::search::FULL_SKILL;

pub const OWN_NAME: &str = "Chaturaji";

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub spec: EngineSpec,
    /// Only our own engine has levels.
    pub top_level: Option<u8>,
}

pub struct Roster(Vec<Entry>);

#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error("--engine: {0}")]
    Spec(#[from] SpecError),
    #[error("two engines are called {0}; give one another name with name=")]
    Twice(Quoted),
    #[error("this program cannot find its own file: {0}")]
    Own(#[from] io::Error),
}

impl Roster {
    /// `engines` holds the words of each `--engine`.
    pub fn new(engines: &[Vec<String>]) -> Result<Self, RosterError> {
        let (name, top_level) = (OWN_NAME.to_owned(), Some(FULL_SKILL));
        let mut roster = Self(vec![Entry { name, spec: EngineSpec::own()?, top_level }]);
        for words in engines {
            let spec = EngineSpec::parse(words)?;
            let file = spec.command.file_name().unwrap_or(spec.command.as_os_str());
            let name = spec.name.clone().unwrap_or_else(|| file.to_string_lossy().into_owned());
            if roster.find(&name).is_ok() {
                return Err(RosterError::Twice(Quoted::new(&name)));
            }
            roster.0.push(Entry { name, spec, top_level: None });
        }
        Ok(roster)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub fn find(&self, name: &str) -> Result<&Entry, Refusal> {
        let entry = self.iter().find(|entry| entry.name == name);
        entry.ok_or_else(|| Refusal::NoSuchEngine(Quoted::new(name)))
    }
}
