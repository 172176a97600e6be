//! Setting options: only those that the engine listed, and only to values that it listed.

use super::failure::printable;
use super::{EngineClient, Failure, Fault};
use crate::game::Variant;
use crate::notation::Quoted;
use crate::protocol::{Command, OptionKind, OptionSpec};

const VARIANT: &str = "UCI_Variant";

fn same_words(one: &str, other: &str) -> bool {
    let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
    words(one) == words(other)
}

/// The value as the engine spells it, or what was expected instead.
fn spell(kind: &OptionKind, value: &str) -> Result<Option<String>, String> {
    let among = |choices: &[String]| match choices.iter().find(|known| same_words(known, value)) {
        Some(choice) => Ok(Some(choice.clone())),
        None => Err(printable(&choices.join(" or "))),
    };
    match kind {
        OptionKind::Check { .. } => among(&["true".into(), "false".into()]),
        OptionKind::Combo { choices, .. } => among(choices),
        OptionKind::Spin { min, max, .. } => match value.trim().parse::<i64>() {
            Ok(number) if (min..=max).contains(&&number) => Ok(Some(number.to_string())),
            _ => Err(format!("{min} to {max}")),
        },
        OptionKind::Button => Ok(None),
        OptionKind::String { .. } if value.is_empty() => Ok(Some(OptionKind::EMPTY.into())),
        OptionKind::String { .. } if value.contains(['\n', '\r']) => Err("one line".into()),
        OptionKind::String { .. } => Ok(Some(value.into())),
    }
}

impl EngineClient {
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }

    /// The option that the engine listed under this name, in any letter case.
    pub fn option(&self, name: &str) -> Option<&OptionSpec> {
        self.options.iter().find(|option| same_words(&option.name, name))
    }

    /// Sets an option, and waits until the engine has taken it.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let Some(OptionSpec { name: listed, kind }) = self.option(name) else {
            return Err(self.fail(Fault::NoOption(Quoted::new(name))));
        };
        match spell(kind, value) {
            Ok(None) if value.eq_ignore_ascii_case("false") => Ok(()),
            Ok(value) => self.order(Command::SetOption { name: listed.clone(), value }),
            Err(expected) => {
                let (name, value) = (Quoted::new(name), Quoted::new(value));
                Err(self.fail(Fault::OptionValue { name, value, expected }))
            }
        }
    }

    /// An engine that lists no variants plays the default one.
    pub fn plays(&self, variant: Variant) -> bool {
        match self.option(VARIANT) {
            Some(option) => spell(&option.kind, variant.name()).is_ok(),
            None => variant == Variant::default(),
        }
    }

    pub(super) fn set_variant(&mut self, variant: Variant) -> Result<(), Failure> {
        if self.variant.replace(variant) == Some(variant) {
            Ok(())
        } else if !self.plays(variant) {
            Err(self.fail(Fault::NoVariant(variant)))
        } else if self.option(VARIANT).is_some() {
            self.set_option(VARIANT, variant.name())
        } else {
            Ok(())
        }
    }
}
