//! The flags of `match`, which follow fastchess and cutechess-cli.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::foreign::ForeignFlags;

use crate::cli::engine_args::EngineArgs;
use crate::cli::error::{Error, Misuse};
use crate::cli::shard::Shard;
use crate::cli::terminal::tell;
use crate::game::Variant;
use crate::host::client::SpecError;
use crate::notation::Quoted;
use crate::referee::{Openings, Rotation};
use crate::stats::Sprt;

const DEFAULT_ROUNDS: u32 = 100;

const AFTER_HELP: &str = "\
Keys for --engine and --each:
  cmd=PATH  args='A B'  dir=PATH  name=NAME  option.NAME=VALUE
  tc=[TURNS/]SECONDS[+INCREMENT]  st=SECONDS  nodes=N  depth=N    (one at least)
  timemargin=MS    how far a turn may overstep its time [default: 0, or 100 with st]
  timeout=SECONDS  how long an answer may take when no clock runs [default: 20]
  restart=on       new processes for every game

Example:
  chaturaji match --engine cmd=./new name=New --engine cmd=./old name=Old \\
    --each tc=10+0.1 --sprt elo0=0 elo1=20 --concurrency 2 --pgnout games.pgn";

#[derive(Args)]
#[command(after_help = AFTER_HELP, version)]
pub struct MatchArgs {
    #[command(flatten)]
    pub(super) engines: EngineArgs,
    /// Keys for all engines; an engine's own override them
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    pub(super) each: Vec<String>,
    /// Deals of dice to play, each from every seat [default: 100; with --sprt, no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub(super) concurrency: u16,
    /// The seed of the dice and openings [default: random, or that of the resumed match]
    #[arg(long, value_name = "N")]
    pub(super) srand: Option<u64>,
    /// chaturaji, cubic, diceless or modern
    #[arg(long, default_value_t)]
    pub(super) variant: Variant,
    /// How two engines share the four seats [default: 1v3]
    #[arg(long, value_parser = ["1v3", "2v2"])]
    seating: Option<String>,
    /// All against all, or the first engines against each of the others
    #[arg(long, value_name = "KIND", value_parser = tournament, default_value = "roundrobin")]
    tournament: Tournament,
    /// How many engines run the gauntlet [default: 1]
    #[arg(long, value_name = "N")]
    seeds: Option<usize>,
    /// For the records' tag Event
    #[arg(long, value_name = "NAME")]
    pub(super) event: Option<String>,
    /// For their tag Site
    #[arg(long, value_name = "NAME")]
    pub(super) site: Option<String>,
    /// Start positions: file=PATH (a FEN a line, or records), order=sequential|random, plies=N, start=N
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    openings: Vec<String>,
    #[command(flatten)]
    pub(super) result: ResultArgs,
    /// Write each game to this file as it ends; - is stdout
    #[arg(long, num_args = 1.., value_name = "PATH")]
    pgnout: Vec<String>,
    /// Add every line to and from the engines to this file
    #[arg(long, num_args = 1.., value_name = "file=PATH")]
    log: Vec<String>,
    /// Go on with the match in the --pgnout file
    #[arg(long, requires = "pgnout")]
    pub(super) resume: bool,
    /// Play only every Nth round, from round K
    #[arg(long, value_name = "K/N", requires = "srand")]
    shard: Option<Shard>,
    /// Accepted for the sake of other referees' command lines: engines are always restarted.
    #[arg(long, hide = true)]
    recover: bool,
    /// Likewise: a deal is always repeated.
    #[arg(long, hide = true, num_args = 0..=1, default_missing_value = "2")]
    repeat: Option<u32>,
    /// Likewise: a round stands for two of their games.
    #[arg(long, hide = true, value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    pub(super) foreign: ForeignFlags,
}

#[derive(Clone, Copy, PartialEq)]
enum Tournament {
    RoundRobin,
    Gauntlet,
}

fn tournament(kind: &str) -> Result<Tournament, &'static str> {
    match kind {
        "roundrobin" | "round-robin" => Ok(Tournament::RoundRobin),
        "gauntlet" => Ok(Tournament::Gauntlet),
        _ => Err("expected roundrobin or gauntlet, since every engine plays every deal"),
    }
}

/// What `match` and `report` make of the games.
#[derive(Args)]
pub struct ResultArgs {
    /// Test the first engine: elo0= elo1= (normalised Elo), alpha= beta= [default: 0.05]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    sprt: Vec<String>,
    /// Write the result to this file as JSON; - is stdout
    #[arg(long, value_name = "PATH", value_parser = file_path)]
    pub(super) json: Option<PathBuf>,
}

fn file_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = text.strip_prefix("file=").unwrap_or(text);
    if path.is_empty() { Err("expected a path") } else { Ok(path.into()) }
}

/// The path among the words of `--pgnout` or `--log`. The other keys that fastchess has for them
/// only shape the file, and are passed over.
fn file_among(flag: &'static str, words: &[String]) -> Result<Option<PathBuf>, Misuse> {
    const KEYS: &str = "append compress engine hashfull latency level match_line min nodes notation \
        nps pv realtime seldepth tbhits timeleft";
    let is_key = |word: &&String| {
        word.split_once('=').is_some_and(|(key, _)| KEYS.split(' ').any(|known| known == key))
            || words.first() != Some(word) && matches!(word.as_str(), "min" | "fi")
    };
    let (keys, paths): (Vec<_>, Vec<_>) = words.iter().partition(is_key);
    let path = match paths[..] {
        [] if keys.is_empty() => return Ok(None),
        [path] => file_path(path).ok(),
        _ => None,
    };
    let path = path.ok_or(Misuse::Missing(flag, "one file, as in file=PATH"))?;
    keys.iter().for_each(|key| tell(format_args!("note: {flag} ignores {}", Quoted::new(key))));
    Ok(Some(path))
}

/// Passes each `key=value` to `take`, which says whether the value is valid, or `None` for an
/// unknown key.
fn read_pairs<'a>(
    (flag, expected): (&'static str, &'static str),
    words: &'a [String],
    mut take: impl FnMut(&'a str, &'a str) -> Option<bool>,
) -> Result<(), Misuse> {
    let read = words.iter().try_for_each(|word| {
        let (key, value) = SpecError::pair(word)?;
        match take(key, value) {
            Some(true) => Ok(()),
            Some(false) => Err(SpecError::Value(Quoted::new(word), expected)),
            None => Err(SpecError::UnknownKey(Quoted::new(key), expected)),
        }
    });
    read.map_err(|cause| Misuse::Word(flag, cause))
}

impl ResultArgs {
    /// `--sprt` takes every word up to the next flag, and so also files that follow its keys.
    pub(super) fn without_files(&self) -> (Self, Vec<PathBuf>) {
        let keys = self.sprt.iter().skip(1).take_while(|word| word.contains('=')).count() + 1;
        let (sprt, files) = self.sprt.split_at(keys.min(self.sprt.len()));
        let result = Self { sprt: sprt.to_vec(), json: self.json.clone() };
        (result, files.iter().map(PathBuf::from).collect())
    }

    pub(super) fn sprt(&self) -> Result<Option<Sprt>, Misuse> {
        if self.sprt.iter().any(|word| word.starts_with("model=") && word != "model=normalized") {
            return Err(Misuse::ForeignKey(
                "model",
                "the test is of points and not of wins, so its bounds are in normalised Elo",
            ));
        }
        let mut values = [None, None, Some(0.05), Some(0.05)];
        read_pairs(("--sprt", "elo0=N, elo1=N, alpha=P or beta=P"), &self.sprt, |key, value| {
            if key == "model" {
                return Some(true);
            }
            let index = ["elo0", "elo1", "alpha", "beta"].iter().position(|&known| known == key)?;
            values[index] = value.parse().ok();
            Some(values[index].is_some())
        })?;
        match values {
            _ if self.sprt.is_empty() => Ok(None),
            [Some(elo0), Some(elo1), Some(alpha), Some(beta)] => {
                Ok(Some(Sprt::new([elo0, elo1], alpha, beta)?))
            }
            _ => Err(Misuse::Missing("--sprt", "elo0= and elo1=")),
        }
    }
}

impl MatchArgs {
    pub(super) fn pgnout(&self) -> Result<Option<PathBuf>, Misuse> {
        file_among("--pgnout", &self.pgnout)
    }

    pub(super) fn log(&self) -> Result<Option<PathBuf>, Misuse> {
        file_among("--log", &self.log)
    }

    pub(super) fn rotation(&self) -> Result<Rotation, Misuse> {
        let seeds = self.seeds.unwrap_or(1).max(1);
        match (self.engines.0.len(), self.seating.as_deref()) {
            (0 | 1, _) => Err(Misuse::TooFewEngines),
            _ if self.tournament != Tournament::Gauntlet && seeds > 1 => {
                Err(Misuse::Missing("--seeds", "--tournament gauntlet"))
            }
            (engines, _) if self.tournament == Tournament::Gauntlet && seeds >= engines => {
                Err(Misuse::Seeds(engines))
            }
            (2, Some("2v2")) => Ok(Rotation::TwoAgainstTwo),
            (2, _) => Ok(Rotation::OneAgainstThree),
            (engines, _) if !self.result.sprt.is_empty() => {
                Err(Misuse::NotTwoEngines("--sprt", engines))
            }
            (engines, seating) if self.tournament == Tournament::Gauntlet => {
                Ok(Rotation::Gauntlet { engines, seeds, in_pairs: seating == Some("2v2") })
            }
            (engines, Some(_)) => Err(Misuse::NotTwoEngines("--seating", engines)),
            (engines, None) => Ok(Rotation::Tournament(engines)),
        }
    }

    /// The files that the keys name: programs, their arguments, nets and openings.
    pub(super) fn named_files(&self) -> impl Iterator<Item = &Path> {
        let words = self.engines.0.iter().flatten().chain(&self.each).chain(&self.openings);
        let values = words.filter_map(|word| Some(word.split_once('=')?.1));
        let names = values.flat_map(|value| value.split_whitespace().chain([value]));
        names.map(Path::new).filter(|path| path.is_file())
    }

    /// The number of the last round, unless only a verdict ends the match.
    pub(super) fn last_round(&self) -> Option<u32> {
        let many = self
            .games
            .filter(|&games| games > 2)
            .map(|games| self.rounds.unwrap_or(1).saturating_mul(games.div_ceil(2)));
        many.or(self.rounds).or(self.result.sprt.is_empty().then_some(DEFAULT_ROUNDS))
    }

    /// Says what becomes of the flags by which other referees count games.
    pub(super) fn note_counts(&self) {
        const ROUND: &str = "a round plays its deal from every seat";
        match (self.games, self.last_round()) {
            (Some(games @ 3..), Some(rounds)) => {
                tell(format_args!("note: -games {games} makes {rounds} rounds; {ROUND}"))
            }
            (Some(_), _) => tell(format_args!("note: -games is ignored: {ROUND}")),
            (None, _) => {}
        }
        if self.repeat.is_some_and(|times| times != 2) {
            tell(format_args!("note: the count of -repeat is ignored: {ROUND}"));
        }
    }

    /// The rounds of this shard.
    pub(super) fn rounds(&self) -> impl Iterator<Item = u32> + Send + use<> {
        self.shard.unwrap_or(Shard::WHOLE).numbers(self.last_round().unwrap_or(u32::MAX))
    }

    pub(super) fn openings(&self, srand: u64) -> Result<Openings, Error> {
        let mut file = None;
        let mut order = "sequential";
        let mut plies = Ok(usize::MAX);
        let mut start = Ok(1);
        let keys = ("--openings", "file=PATH, order=sequential|random, plies=N or start=N");
        read_pairs(keys, &self.openings, |key, value| {
            match key {
                "file" => file = Some(value),
                "order" => order = value,
                "plies" => plies = value.parse(),
                // The content tells the format.
                "format" => {}
                "start" => start = value.parse(),
                "policy" => tell("note: policy is ignored: each round has the next opening"),
                _ => return None,
            }
            Some(
                plies.is_ok()
                    && matches!(start, Ok(1..))
                    && matches!(order, "sequential" | "random"),
            )
        })?;
        let mut openings = match file {
            Some(file) => {
                Openings::load(file.as_ref(), self.variant, plies.unwrap_or_default(), &|doubt| {
                    tell(format_args!("warning: {doubt}"))
                })?
            }
            None if self.openings.is_empty() => Openings::standard(self.variant),
            None => return Err(Misuse::Missing("--openings", "file=PATH").into()),
        };
        if order == "random" {
            openings.shuffle(srand);
        }
        openings.start_at(start.unwrap_or(1));
        Ok(openings)
    }
}

/// The program's arguments, with a second dash for each flag of `match` or `report` that has one.
pub fn with_long_flags(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|subcommand| subcommand == "match" || subcommand == "report") {
        let is_word = |name: &&str| {
            name.len() > 1
                && name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '-')
        };
        for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
            let name = argument.to_str().and_then(|text| text.strip_prefix('-'));
            if let Some(name) = name.filter(is_word) {
                *argument = format!("--{name}").into();
            }
        }
    }
    arguments
}
