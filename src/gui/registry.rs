//! The engines on offer, by name.

use super::refusal::ActionError;
use crate::notation::Quoted;
use crate::search::FULL_SKILL;

pub const OWN_NAME: &str = "Chaturaji";

pub struct EngineInfo {
    pub name: String,
    /// Only our own engine has levels.
    pub top_level: Option<u8>,
}

pub struct Registry(Vec<EngineInfo>);

impl Registry {
    pub fn new(names: Vec<String>) -> Self {
        let info = |name| EngineInfo { top_level: (name == OWN_NAME).then_some(FULL_SKILL), name };
        Self(names.into_iter().map(info).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &EngineInfo> {
        self.0.iter()
    }

    pub fn find(&self, name: &str) -> Result<&EngineInfo, ActionError> {
        let entry = self.iter().find(|entry| entry.name == name);
        entry.ok_or_else(|| ActionError::NoSuchEngine(Quoted::new(name)))
    }
}
