//! The options: their names, their values, and what a value asks for.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::refusal::Refusal;
use crate::eval::{EvaluatorKind, SOLVER_MEGABYTES};
use crate::game::Variant;
use crate::notation::Quoted;
use crate::params::Overrides;
use crate::protocol::{OptionKind, OptionSpec};
use crate::search::{FULL_SKILL, MAX_THREADS, Objective, Opponents};

pub const DEFAULT_HASH_MEGABYTES: usize = 16;
pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

/// An option with a value that is in range.
#[derive(Clone)]
pub enum Setting {
    Variant(Variant),
    HashMegabytes(usize),
    ClearHash,
    SolverMegabytes(usize),
    Threads(usize),
    MultiPv(usize),
    Overhead(Duration),
    Skill(u8),
    Seed(u64),
    Objective(Objective),
    Opponents(Opponents),
    Selective(bool),
    Evaluator(EvaluatorKind),
    /// A path, or `None` for the net in the program.
    EvalFile(Option<String>),
    Params(Box<Overrides>),
}

/// The values that an option takes. Numbers are never negative.
enum Values {
    Number {
        default: i64,
        range: RangeInclusive<i64>,
        setting: fn(i64) -> Setting,
    },
    Choice {
        default: &'static str,
        choices: Vec<(&'static str, Setting)>,
    },
    Switch {
        default: bool,
        setting: fn(bool) -> Setting,
    },
    Path(fn(Option<String>) -> Setting),
    /// Any of the numbers of the search, which share one option so that a GUI does not list them.
    Params,
    Nothing(Setting),
}

fn number(default: i64, range: RangeInclusive<i64>, setting: fn(i64) -> Setting) -> Values {
    Values::Number { default, range, setting }
}

fn choice<T: Copy + Default>(
    all: &[T],
    name: fn(T) -> &'static str,
    setting: fn(T) -> Setting,
) -> Values {
    let choices = all.iter().map(|&choice| (name(choice), setting(choice))).collect();
    Values::Choice { default: name(T::default()), choices }
}

fn table() -> [(&'static str, Values); 15] {
    let (hash, overhead) = (DEFAULT_HASH_MEGABYTES as i64, DEFAULT_OVERHEAD.as_millis() as i64);
    let (threads, skill) = (MAX_THREADS as i64, i64::from(FULL_SKILL));
    let set_overhead = |time| Setting::Overhead(Duration::from_millis(time as u64));
    let set_solver = |size| Setting::SolverMegabytes(size as usize);
    [
        ("UCI_Variant", choice(&Variant::ALL, Variant::name, Setting::Variant)),
        ("Hash", number(hash, 1..=16384, |size| Setting::HashMegabytes(size as usize))),
        ("Clear Hash", Values::Nothing(Setting::ClearHash)),
        ("SolverMemory", number(SOLVER_MEGABYTES as i64, 0..=16384, set_solver)),
        ("Threads", number(1, 1..=threads, |count| Setting::Threads(count as usize))),
        ("MultiPV", number(1, 1..=500, |count| Setting::MultiPv(count as usize))),
        ("Move Overhead", number(overhead, 0..=5000, set_overhead)),
        ("Skill Level", number(skill, 0..=skill, |level| Setting::Skill(level as u8))),
        ("Seed", number(0, 0..=i64::MAX, |seed| Setting::Seed(seed as u64))),
        ("Objective", choice(&Objective::ALL, Objective::name, Setting::Objective)),
        ("Opponents", choice(&Opponents::ALL, Opponents::name, Setting::Opponents)),
        ("Selective", Values::Switch { default: true, setting: Setting::Selective }),
        ("Evaluator", choice(&EvaluatorKind::ALL, EvaluatorKind::name, Setting::Evaluator)),
        ("EvalFile", Values::Path(Setting::EvalFile)),
        ("Params", Values::Params),
    ]
}

/// `a, b or c`
fn any_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let list = names.collect::<Vec<_>>().join(", ");
    list.rsplit_once(", ").map_or(list.clone(), |(rest, last)| format!("{rest} or {last}"))
}

impl Values {
    fn read(&self, option: &'static str, text: &str) -> Result<Setting, Refusal> {
        let string =
            Some(text).filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case(OptionKind::EMPTY));
        let setting = match self {
            Self::Number { range, setting, .. } => {
                text.parse().ok().filter(|number| range.contains(number)).map(setting)
            }
            Self::Choice { choices, .. } => {
                let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
                chosen.map(|(_, setting)| setting.clone())
            }
            Self::Switch { setting, .. } => text.to_ascii_lowercase().parse().ok().map(setting),
            Self::Path(setting) => Some(setting(string.map(str::to_owned))),
            Self::Params => Some(Setting::Params(Box::new(string.unwrap_or_default().parse()?))),
            Self::Nothing(setting) => text.is_empty().then(|| setting.clone()),
        };
        let expected = self.expected();
        setting.ok_or(match text {
            "" => Refusal::NoOptionValue { option, expected },
            _ => Refusal::OptionValue { option, value: Quoted::new(text), expected },
        })
    }

    fn expected(&self) -> String {
        match self {
            Self::Number { range, .. } => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Self::Choice { choices, .. } => any_of(choices.iter().map(|&(name, _)| name)),
            Self::Switch { .. } => "true or false".to_owned(),
            Self::Path(_) | Self::Params => "a text".to_owned(),
            Self::Nothing(_) => "no value".to_owned(),
        }
    }

    fn kind(self) -> OptionKind {
        match self {
            Self::Number { default, range, .. } => {
                OptionKind::Spin { default, min: *range.start(), max: *range.end() }
            }
            Self::Choice { default, choices } => OptionKind::Combo {
                default: default.to_owned(),
                choices: choices.into_iter().map(|(name, _)| name.to_owned()).collect(),
            },
            Self::Switch { default, .. } => OptionKind::Check { default },
            Self::Path(_) | Self::Params => OptionKind::String { default: String::new() },
            Self::Nothing(_) => OptionKind::Button,
        }
    }
}

/// The options as `uci` lists them.
pub fn specs() -> [OptionSpec; 15] {
    table().map(|(name, values)| OptionSpec { name: name.to_owned(), kind: values.kind() })
}

impl Setting {
    pub fn parse(name: &str, value: Option<&str>) -> Result<Self, Refusal> {
        let table = table();
        let Some(&(option, ref values)) =
            table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let expected = any_of(table.iter().map(|&(known, _)| known));
            return Err(Refusal::UnknownOption { name: Quoted::new(name), expected });
        };
        values.read(option, value.unwrap_or_default())
    }
}
