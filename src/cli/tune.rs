//! `chaturaji tune`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde::{Deserialize, Serialize};

use super::error::{Error, Misuse};
use super::net::NetFlag;
use super::search_flags::pool;
use super::terminal::{progress_bar, say, show};
use crate::arena::{Arena, Terms, movetime, unit};
use crate::eval::Model;
use crate::game::Variant;
use crate::host::files::{FileError, is_dash};
use crate::host::interrupt;
use crate::host::native::{Native, read_file};
use crate::host::output::{Content, Guard};
use crate::notation::counted;
use crate::parallel::PerThread;
use crate::params::{Overrides, PARAMS, index_of};
use crate::render::table::{Column, Table};
use crate::search::{Limits, MAX_THREADS, Opponents, Settings};
use crate::stats::{ONE, Possible};
use crate::tune::{PERTURBATION, Spsa, Tuner, rounded};

const FORMAT: &str = "chaturaji tune 1";
/// What a stored tuning starts with.
const STORED: Content = Content::Marked(b"{\n  \"format\": \"chaturaji tune ");
const MOST_BYTES: usize = 1 << 20;
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// It is there for rivals with another net. Among seats that share one it only costs, so tuning would turn it off.
const TUNED_ONLY_BY_NAME: &str = "rival_cpuct";

/// Tune the numbers of the search by SPSA, in games of the engine against itself
///
/// It prints a value for the engine's option Params, which a match can then test. Run the same command
/// again to go on, with more --games if you like.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  chaturaji tune --list --variant modern\n  \
    chaturaji tune modern.json --variant modern --games 10000")]
pub struct TuneArgs {
    /// The file that keeps the state of the tuning
    #[arg(required_unless_present = "list")]
    file: Option<PathBuf>,
    /// Only print the numbers that the search has, with their values and meanings
    #[arg(long, conflicts_with_all = ["file", "only", "games", "movetime", "nodes", "seed", "threads", "path"])]
    list: bool,
    /// chaturaji, cubic, diceless or modern
    #[arg(long, default_value = "chaturaji")]
    variant: Variant,
    /// The search to tune, as in the engine's option
    #[arg(long, default_value = "auto", value_parser = PossibleValuesParser::new(Opponents::ALL.map(Opponents::name)).map(opponents))]
    opponents: Opponents,
    /// The numbers to tune [default: all that the search has, but for rival_cpuct]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = index_of)]
    only: Vec<usize>,
    /// Values to start from in place of the variant's own
    #[arg(long, value_name = "NAME=VALUE,…")]
    params: Option<Overrides>,
    #[command(flatten)]
    net: NetFlag,
    /// How many games to play in all
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The time for each turn
    #[arg(long, value_name = "MS", default_value_t = 5, value_parser = value_parser!(u32).range(1..=60_000))]
    movetime: u32,
    /// The nodes for each turn, in place of a time. That is blind to what a number costs in speed
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Fixes the dice and the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The games at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

fn opponents(name: String) -> Opponents {
    Opponents::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default()
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    /// The flags that ask for it.
    flags: String,
    spsa: Spsa,
}

impl TuneArgs {
    pub fn run(&self) -> Result<(), Error> {
        let overrides = self.params.unwrap_or_default();
        let model = Model { overrides, ..self.net.model_for(self.variant)? };
        let settings = Settings { opponents: self.opponents, ..Settings::new(model) };
        let values = settings.model.params(self.variant).values();
        let numbers = self.numbers(&settings)?.into_iter().map(|index| (index, values[index]));
        let Some(path) = &self.file else { return list(numbers) };
        let mut stored = self.resume(path, Spsa::new(numbers), &settings.model)?;
        let indices = stored
            .spsa
            .indices()
            .map_err(|cause| Error::Tuning(path.clone(), cause.to_string()))?;

        let pool = &pool(self.threads)?;
        let limits = match self.nodes {
            Some(nodes) => Limits { nodes: Some(nodes), ..Limits::default() },
            // A limit of nodes keeps to the search that is tuned, however short the time.
            None => Limits { nodes: Some(u64::MAX), ..movetime(self.movetime) },
        };
        let terms = Terms { variant: self.variant, limits, seed: self.seed };
        let arenas = PerThread::new(pool, || Arena::new(&Native, &settings.model));
        let tuner = Tuner { pool, arenas, terms, settings, indices };
        let bar = progress_bar(
            "{bar:20} {pos}/{len} games, {eta} left",
            stored.spsa.games.into(),
            self.games.into(),
        );
        let interrupt = interrupt::catch();
        self.save(path, &stored)?;
        while stored.spsa.games < self.games && !interrupt.is_raised() {
            let saved = Instant::now();
            while stored.spsa.games < self.games
                && !interrupt.is_raised()
                && saved.elapsed() < SAVE_EVERY
            {
                tuner.advance(&mut stored.spsa, self.games, &|| interrupt.is_raised());
                bar.set_position(stored.spsa.games.into());
            }
            self.save(path, &stored)?;
        }
        drop(bar);
        if stored.spsa.games > 0 {
            self.report(&stored.spsa, stored.spsa.result(&tuner.indices, overrides))?;
        }
        if stored.spsa.games < self.games { Err(Error::Suspended) } else { Ok(()) }
    }

    /// The places in [`PARAMS`] of those to tune.
    fn numbers(&self, settings: &Settings) -> Result<Vec<usize>, Misuse> {
        let algorithm = settings.algorithm(self.variant);
        let is_read = |index: &usize| PARAMS[*index].is_read_by(algorithm, self.variant);
        if let Some(&index) = self.only.iter().find(|index| !is_read(index)) {
            return Err(Misuse::UnreadParam(PARAMS[index].name, self.variant));
        }
        let is_asked = |index: &usize| match self.only.is_empty() {
            true => self.list || PARAMS[*index].name != TUNED_ONLY_BY_NAME,
            false => self.only.contains(index),
        };
        Ok((0..PARAMS.len()).filter(is_read).filter(is_asked).collect())
    }

    /// The tuning in the file, or else the new one.
    fn resume(&self, path: &Path, spsa: Spsa, model: &Model) -> Result<Stored, Error> {
        if is_dash(path) {
            return Err(Misuse::Dash("tune").into());
        }
        Guard::new(&self.net.path).admit(path, STORED)?;
        let names: Vec<_> = spsa.numbers.iter().map(|number| &*number.name).collect();
        let limit = self
            .nodes
            .map_or(format!("--movetime {}", self.movetime), |it| format!("--nodes {it}"));
        let params = self.params.map(|params| format!(" --params {params}")).unwrap_or_default();
        let flags = format!(
            "--variant {} --opponents {} --only {}{params} {limit} --seed {} and the {}",
            self.variant,
            self.opponents.name(),
            names.join(","),
            self.seed,
            model.name(self.variant)
        );
        let bytes = if path.is_file() {
            read_file(path, MOST_BYTES).map_err(FileError::at(path))?
        } else {
            Vec::new()
        };
        if bytes.is_empty() {
            return Ok(Stored { format: FORMAT.to_owned(), flags, spsa });
        }
        let refused = |cause| Error::Tuning(path.into(), cause);
        let stored: Stored = serde_json::from_slice(&bytes)
            .map_err(|cause| refused(format!("it is damaged: {cause}")))?;
        match stored {
            _ if stored.format != FORMAT => Err(refused("its version is unknown".to_owned())),
            _ if stored.flags != flags => {
                Err(refused(format!("it was begun with {}", stored.flags.escape_debug())))
            }
            _ => Ok(stored),
        }
    }

    fn save(&self, path: &Path, stored: &Stored) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(stored).expect("a tuning has no map") + "\n";
        Ok(Guard::new(&self.net.path).admit(path, STORED)?.draft()?.finish_with(text)?)
    }

    fn report(&self, spsa: &Spsa, result: Overrides) -> Result<(), Error> {
        let [start, tuned, effect] = ["start", "tuned", "effect"].map(Column::Figure);
        let mut table = Table::new(&[Column::Text("number"), start, tuned, effect]);
        for number in &spsa.numbers {
            let [start, tuned] =
                [number.start, rounded(number.mean)].map(|value| value.to_string());
            table.push(
                None,
                [
                    number.name.clone(),
                    start,
                    tuned,
                    format!(
                        "{:+.2}",
                        number
                            .effect
                            .unless_flat(number.effect.mean(ONE))
                            .within(Possible::ANYTHING)
                    ),
                ],
            );
        }
        say(format_args!(
            "{table}\nThe effect is what a seat gained, in {}, with the number multiplied by {PERTURBATION} rather \
             than divided.\nAfter {}, test this in a match:\n\noption.Params={result}",
            unit(self.variant),
            counted(spsa.games, "game"),
        ))
    }
}

fn list(numbers: impl Iterator<Item = (usize, f32)>) -> Result<(), Error> {
    let columns = [
        Column::Text("number"),
        Column::Figure("value"),
        Column::Text("range"),
        Column::Text("meaning"),
    ];
    let mut table = Table::new(&columns);
    for (index, value) in numbers {
        let param = &PARAMS[index];
        let range = format!("{} to {}", param.range.start(), param.range.end());
        table.push(
            None,
            [param.name.to_owned(), value.to_string(), range, param.meaning.to_owned()],
        );
    }
    show(table).map(drop)
}
